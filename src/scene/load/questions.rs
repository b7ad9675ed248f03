//! Checks the guide's questions, and finds the clips of its answers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::repertoire::{Question, Repertoire, Request};
use crate::tables::dialogue::QuestionEntry;
use crate::{Line, OneOrMore, Scene};
use assets::voice::ClipStore;
use base::check::{Checked, Problem, check_name, check_range, require};

const MOST_QUESTIONS: usize = 1000;
const MOST_WORDINGS: usize = 50;
const LONGEST_WORDING: usize = 200;

#[derive(Deserialize)]
struct Phrases {
    no_answer: Line,
    follow_me: Line,
    this_way: Line,
    again: Vec<String>,
    stop: Vec<String>,
    show: Vec<String>,
    question_words: Vec<Vec<String>>,
}

static PHRASES: LazyLock<BTreeMap<String, Phrases>> =
    LazyLock::new(|| toml::from_str(include_str!("phrases.toml")).expect("the built-in phrases are sound"));

fn check_wordings(key: &str, wordings: &[String]) -> Checked {
    let help = format!("give 1 to {MOST_WORDINGS}");
    require(
        (1..=MOST_WORDINGS).contains(&wordings.len()),
        key,
        format!("there are {} wordings", wordings.len()),
        help,
    )?;
    for wording in wordings {
        require(wording.contains(char::is_alphanumeric), key, "a wording has no words", "add some, or remove it")?;
        let (letters, help) = (wording.chars().count(), format!("the limit is {LONGEST_WORDING}: shorten it"));
        require(letters <= LONGEST_WORDING, key, format!("a wording has {letters} letters"), help)?;
    }
    Ok(())
}

/// Its letters and digits, which are all that can be heard of it.
fn as_heard(wording: &str) -> String {
    wording.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

impl Scene {
    /// Once the guide is among the agents.
    pub(super) fn open_questions(&mut self) -> Checked {
        check_range("dialogue.within_m", self.dialogue.within_m, 0.5..=20.0)?;
        check_range("dialogue.least_similarity", self.dialogue.least_similarity, 0.0..=1.0)?;
        let entries = self.take_question_entries();
        let Some((first_key, ..)) = entries.first().filter(|_| self.dialogue.questions) else { return Ok(()) };
        let no_guide = || Problem::new(first_key, "nobody can answer this", "add a [guide], or remove the question");
        let guide = self.guide_index().ok_or_else(no_guide)?;
        let (message, help) =
            (format!("there are {} questions", entries.len()), format!("the limit is {MOST_QUESTIONS}"));
        require(entries.len() <= MOST_QUESTIONS, first_key, message, help)?;
        for (index, exhibit) in self.exhibits.iter().enumerate().filter(|(_, it)| !it.also_called.is_empty()) {
            check_wordings(&format!("exhibit.{index}.also_called"), &exhibit.also_called)?;
        }
        let (store, mut questions) = (ClipStore::beside(&self.path, &self.lookup.copies), Vec::new());
        for (key, exhibit, entry) in entries {
            check_question(&entry, exhibit, &questions).map_err(|problem| problem.under(&key))?;
            let owner = exhibit.map_or("question", |exhibit| &self.exhibits[exhibit].id);
            let line = format!("{owner}.{}", entry.id);
            let is_new = self.utterances.iter().all(|other| other.id != line);
            require(is_new, format!("{key}.id"), format!("two clips would be called `{line}`"), "choose another id")?;
            let answer = self.add_utterance(line, format!("{key}.answer"), &entry.answer, guide, &store)?;
            questions.push(Question { id: entry.id, exhibit, wordings: entry.ask.0, answer });
        }
        self.repertoire = Some(self.with_phrases(questions, guide, &store)?);
        Ok(())
    }

    /// Each with its key and its exhibit.
    fn take_question_entries(&mut self) -> Vec<(String, Option<usize>, QuestionEntry)> {
        let general = std::mem::take(&mut self.general_questions).into_iter().enumerate();
        let mut entries = Vec::from_iter(general.map(|(number, entry)| (format!("question.{number}"), None, entry)));
        for (index, exhibit) in self.exhibits.iter_mut().enumerate() {
            let own = std::mem::take(&mut exhibit.questions).into_iter().enumerate();
            entries
                .extend(own.map(|(number, entry)| (format!("exhibit.{index}.question.{number}"), Some(index), entry)));
        }
        entries
    }

    fn with_phrases(&mut self, questions: Vec<Question>, guide: usize, store: &ClipStore) -> Checked<Repertoire> {
        let given = self.dialogue.clone();
        let voice = self.voice_of(guide).rsplit(['/', '\\']).next().unwrap_or_default();
        let of_voice = voice.split_once('_').map(|(code, _)| code).filter(|code| code.len() == 2);
        let language = given.language.as_deref().or(of_voice).unwrap_or("en").to_lowercase();
        let is_a_code = (2..=3).contains(&language.len()) && language.chars().all(|it| it.is_ascii_lowercase());
        let message = format!("`{language}` is not a language's code");
        require(is_a_code, "dialogue.language", message, "write two letters, such as \"en\" or \"de\"")?;
        let usual = PHRASES.get(&language);
        let missing = |key: &str| {
            let help = "under [dialogue], give no_answer, follow_me, this_way, again, stop and show in that language";
            Problem::new("dialogue", format!("the guide has no `{key}` of its own in `{language}`"), help)
        };
        let mut line = |key: &str, given: Option<Line>, usual: Option<&Line>| {
            let line = given.as_ref().or(usual).ok_or_else(|| missing(key))?;
            self.add_utterance(format!("dialogue.{key}"), format!("dialogue.{key}"), line, guide, store)
        };
        let wordings = |key: &str, given: Option<OneOrMore<String>>, usual: Option<&Vec<String>>| {
            let wordings = given.map(|it| it.0).or(usual.cloned()).ok_or_else(|| missing(key))?;
            check_wordings(&format!("dialogue.{key}"), &wordings).map(|()| wordings)
        };
        Ok(Repertoire {
            no_answer: line("no_answer", given.no_answer, usual.map(|it| &it.no_answer))?,
            follow_me: line("follow_me", given.follow_me, usual.map(|it| &it.follow_me))?,
            this_way: line("this_way", given.this_way, usual.map(|it| &it.this_way))?,
            again: wordings("again", given.again, usual.map(|it| &it.again))?,
            stop: wordings("stop", given.stop, usual.map(|it| &it.stop))?,
            show: wordings("show", given.show, usual.map(|it| &it.show))?,
            question_words: usual.map(|it| it.question_words.clone()).unwrap_or_default(),
            questions,
            language,
        })
    }
}

/// Its id and wordings have to differ from those of the `earlier` questions that can be asked at the same spot.
fn check_question(entry: &QuestionEntry, exhibit: Option<usize>, earlier: &[Question]) -> Checked {
    check_name("id", &entry.id)?;
    check_wordings("ask", &entry.ask.0)?;
    let rivals = || earlier.iter().filter(|other| other.exhibit.is_none() || other.exhibit == exhibit);
    let mut taken = rivals().map(|other| &other.id[..]).chain(Request::RESERVED_IDS);
    let is_new = !taken.any(|id| id.eq_ignore_ascii_case(&entry.id));
    require(is_new, "id", format!("the id `{}` is taken", entry.id), "give this question another")?;
    for (wording, heard) in entry.ask.0.iter().map(|wording| (wording, as_heard(wording))) {
        if let Some(other) = rivals().find(|other| other.wordings.iter().any(|it| as_heard(it) == heard)) {
            let message = format!("`{wording}` is a wording of `{}` too", other.id);
            return Err(Problem::new("ask", message, "the guide can give only one answer: remove one of the two"));
        }
    }
    Ok(())
}
