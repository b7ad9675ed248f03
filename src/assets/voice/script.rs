//! A commentary in time: its sentences, and the shapes of the mouth.

use std::collections::BTreeMap;

use super::phonemes;
use super::prose::sentences_of;
use animation::Speech;

/// From here up, Unicode has the scripts in which one sign is a syllable.
const FIRST_SYLLABLE_SIGN: char = '\u{2e80}';

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// There is at least one.
    pub sentences: Vec<Sentence>,
    pub visemes: Speech,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    pub text: String,
    /// In the pause after it. The next begins here.
    pub end_s: f32,
}

impl Script {
    /// For a text with no clip: its letters stand in for phonemes, at a speaker's pace.
    pub(super) fn estimated(text: &str) -> Self {
        let (mut time_s, mut letters, mut sentences) = (0.0, Vec::new(), Vec::new());
        for text in sentences_of(text) {
            time_s += 0.2;
            for letter in text.to_lowercase().chars().chain(['$']) {
                let sounds =
                    if letter >= FIRST_SYLLABLE_SIGN && letter.is_alphabetic() { &['n', 'a'][..] } else { &[letter] };
                for sound in sounds {
                    letters.push((time_s, sound.to_string()));
                    time_s += 0.065;
                }
            }
            time_s += 0.2;
            sentences.push(Sentence { text: text.into(), end_s: time_s });
        }
        Self { sentences, visemes: phonemes::visemes(&letters) }
    }

    pub fn start_s(&self, sentence: usize) -> f32 {
        sentence.checked_sub(1).map_or(0.0, |before| self.sentences[before].end_s)
    }

    pub fn length_s(&self) -> f32 {
        self.start_s(self.sentences.len())
    }
}

/// Replaces whole words, the longest entry first. Scripts that are written without spaces match anywhere.
pub(super) fn respell(text: &str, spellings: &BTreeMap<String, String>) -> String {
    let joins = |letter: char| letter.is_alphanumeric() && letter < FIRST_SYLLABLE_SIGN;
    let (mut spoken, mut rest, mut is_in_word) = (String::new(), text, false);
    while let Some(letter) = rest.chars().next() {
        let is_here = |word: &str| !word.is_empty() && rest.strip_prefix(word).is_some_and(|it| !it.starts_with(joins));
        let entry = spellings.iter().rev().find(|(word, _)| !is_in_word && is_here(word));
        let (written, said) =
            entry.map_or((&rest[..letter.len_utf8()], None), |(word, said)| (&word[..], Some(&said[..])));
        spoken.push_str(said.unwrap_or(written));
        is_in_word = written.ends_with(joins);
        rest = &rest[written.len()..];
    }
    spoken
}
