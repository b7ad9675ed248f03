//! A commentary in time: its sentences, and the shapes of the mouth.

use std::collections::BTreeMap;

use super::phonemes;
use animation::Speech;

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 9] = ["Dr", "Mr", "Mrs", "Ms", "Prof", "St", "Mt", "No", "Nr"];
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

pub(super) fn sentences_of(text: &str) -> Vec<&str> {
    let is_stop = |letter: char| ".!?…。！？؟।".contains(letter);
    let is_closing = |letter: char| is_stop(letter) || "\"'”“’»«)」』".contains(letter);
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (at, stop) in text.char_indices().filter(|&(_, letter)| is_stop(letter)) {
        let (Some(before), after) = (text.get(start..at), text[at..].trim_start_matches(is_closing)) else { continue };
        let word = before.rsplit([' ', '.']).next().unwrap_or_default();
        let is_initial = word.chars().count() == 1 && word.chars().all(char::is_uppercase);
        let is_cut_short = stop == '.' && (is_initial || ABBREVIATIONS.contains(&word));
        let goes_on = stop.is_ascii() && !after.starts_with(' ') || after.trim_start().starts_with(char::is_lowercase);
        let has_words = |text: &str| text.contains(char::is_alphanumeric);
        if !is_cut_short && !goes_on && has_words(before) && has_words(after) {
            let end = text.len() - after.len();
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences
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
