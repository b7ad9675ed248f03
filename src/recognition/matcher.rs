//! Finds the request whose wording is nearest in meaning to what was said.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use crate::echo::words;
use crate::models::{self, Model, ModelFolder};
use crate::sentence_encoder::{SentenceEncoder, similarity};
use scene::repertoire::{Question, Repertoire, Request};
use scene::{Exhibit, Scene};

const BATCH: usize = 64;
// These were chosen on tests/fixtures/questions/tuning.csv.
/// An answer often has words that its question's wordings lack. It is seldom as near as a wording, so it gets a start.
const ANSWERS_SHARE: f32 = 0.4;
const ANSWERS_START: f32 = 0.2;
/// The models go by the subject more than by what is asked about it, and take "how many" for "who".
const SAME_KIND: f32 = 0.05;
const OTHER_KIND: f32 = -0.2;
const UNKNOWN_KIND: f32 = -0.1;
/// "Show me the cat" is mostly the exhibit's name, which any question about it may have too.
const SHOWING: f32 = -0.15;
/// Unless the very words "show me" were said.
const ASKED_TO_SHOW: f32 = 0.05;
const SHOWING_THIS_ONE: f32 = -0.3;
/// For the questions of another exhibit, which count only if that is named in the place of this one.
const NAMED: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Match {
    pub request: Request,
    pub wording: String,
    pub similarity: f32,
}

struct Meanings {
    encoder: SentenceEncoder,
    /// Only those of the scenes' own texts are kept.
    known: BTreeMap<String, Vec<f32>>,
}

impl Meanings {
    /// Without punctuation, which Whisper can only guess.
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let is_a_mark = |letter: char| letter.is_ascii_punctuation() && letter != '\'';
        let bare = Vec::from_iter(texts.iter().map(|text| text.replace(is_a_mark, " ")));
        self.encoder.encode(&Vec::from_iter(bare.iter().map(String::as_str)))
    }
}

#[derive(Default)]
pub struct Matcher {
    /// By the model's name.
    meanings: BTreeMap<&'static str, Meanings>,
}

/// Every wording, with its request. For a request to be shown an exhibit, it is one of the exhibit's names.
fn wordings(scene: &Scene, known: &Repertoire) -> Vec<(Request, String)> {
    let mut all = Vec::new();
    for (index, question) in known.questions.iter().enumerate() {
        all.extend(question.wordings.iter().map(|wording| (Request::Question(index), wording.clone())));
    }
    for (request, wordings) in [(Request::Again, &known.again), (Request::Stop, &known.stop)] {
        all.extend(wordings.iter().map(|wording| (request, wording.clone())));
    }
    for (index, exhibit) in scene.exhibits.iter().enumerate() {
        all.extend(exhibit.names().into_iter().map(|name| (Request::Show(index), name)));
    }
    all
}

impl Matcher {
    /// Loads the model for the scene's language, and learns its wordings.
    pub fn prepare(&mut self, folder: &ModelFolder, scene: &Scene) -> Result<Option<&'static Model>> {
        let Some(known) = &scene.repertoire else { return Ok(None) };
        let model = models::for_sentences(&known.language);
        if !self.meanings.contains_key(model.name) {
            let encoder = SentenceEncoder::new(&folder.read(model)?)?;
            self.meanings.insert(model.name, Meanings { encoder, known: BTreeMap::new() });
        }
        let meanings = self.meanings.get_mut(model.name).expect("it has just been loaded");
        let answers = known.questions.iter().map(|it| answer(scene, it.answer));
        let shows = scene.exhibits.iter().flat_map(Exhibit::names).map(|name| format!("{} {name}", known.show[0]));
        let texts: BTreeSet<_> =
            wordings(scene, known).into_iter().map(|(_, text)| text).chain(answers).chain(shows).collect();
        let new = Vec::from_iter(texts.iter().filter(|text| !meanings.known.contains_key(*text)).map(String::as_str));
        for batch in new.chunks(BATCH) {
            let encoded = meanings.encode(batch)?;
            meanings.known.extend(batch.iter().map(|&text| text.into()).zip(encoded));
        }
        Ok(Some(model))
    }

    /// The best wording of each request, the nearest first.
    pub fn rank(&self, scene: &Scene, exhibit: Option<usize>, text: &str) -> Result<Vec<Match>> {
        let known = scene.repertoire.as_ref().context("the guide takes no questions")?;
        let meanings = self.meanings.get(models::for_sentences(&known.language).name).context("no model is loaded")?;
        let (meaning, said) = (meanings.encode(&[text])?.remove(0), words(text));
        let to_show = asked_to_show(&said, known).map(|name| meanings.encode(&[&name])).transpose()?;
        let between =
            |meaning: &[f32], text: &str| meanings.known.get(text).map_or(0.0, |other| similarity(meaning, other));
        let nearness = |text: &str| between(&meaning, text);
        let is_named = |exhibit: usize| scene.exhibits[exhibit].names().iter().any(|name| has_phrase(&said, name));
        let mut matches = Vec::new();
        for (request, wording) in wordings(scene, known) {
            let near = nearness(&wording);
            let similarity = match request {
                Request::Question(index) => {
                    let question = &known.questions[index];
                    let elsewhere = question.exhibit.filter(|own| Some(*own) != exhibit);
                    if elsewhere.is_some_and(|own| !is_named(own) || exhibit.is_some_and(is_named)) {
                        continue;
                    }
                    let by_answer = nearness(&answer(scene, question.answer)) + ANSWERS_START;
                    near + ANSWERS_SHARE * (by_answer - near).max(0.0)
                        + agreement_in_kind(&said, question, known)
                        + elsewhere.map_or(0.0, |_| NAMED)
                }
                Request::Show(shown) => {
                    let by_name = to_show.as_ref().map_or(0.0, |name| between(&name[0], &wording) + ASKED_TO_SHOW);
                    let as_a_whole = nearness(&format!("{} {wording}", known.show[0])) + SHOWING;
                    by_name.max(as_a_whole) + if Some(shown) == exhibit { SHOWING_THIS_ONE } else { 0.0 }
                }
                _ => near,
            };
            matches.push(Match { request, wording, similarity });
        }
        matches.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let mut seen = Vec::new();
        matches.retain(|it| {
            let is_first = !seen.contains(&it.request);
            seen.push(it.request);
            is_first && !said.is_empty()
        });
        Ok(matches)
    }

    pub fn best(&self, scene: &Scene, exhibit: Option<usize>, text: &str) -> Result<Request> {
        let best = self.rank(scene, exhibit, text)?.into_iter().next();
        Ok(best.filter(|it| it.similarity >= scene.dialogue.least_similarity).map_or(Request::Unknown, |it| it.request))
    }
}

fn has_phrase(said: &[String], phrase: &str) -> bool {
    let phrase = words(phrase);
    !phrase.is_empty() && said.windows(phrase.len()).any(|run| run == phrase)
}

/// The words after "show me" or the like, if that was said.
fn asked_to_show(said: &[String], known: &Repertoire) -> Option<String> {
    let end = |wording: &String| {
        let mut opening = words(wording);
        // The visitor may say another article, or none.
        let length = opening.len();
        opening.pop_if(|last| length > 2 && last.len() <= 3);
        Some(said.windows(opening.len()).position(|run| run == opening)? + opening.len())
    };
    known.show.iter().filter_map(end).max().map(|end| said[end..].join(" "))
}

/// By the question words of what was said, and of the question's wordings.
fn agreement_in_kind(said: &[String], question: &Question, known: &Repertoire) -> f32 {
    let kinds = |words: &[String]| -> BTreeSet<usize> {
        let is_asked = |kind: &usize| known.question_words[*kind].iter().any(|phrase| has_phrase(words, phrase));
        (0..known.question_words.len()).filter(is_asked).collect()
    };
    let (asked, answered) =
        (kinds(said), BTreeSet::from_iter(question.wordings.iter().flat_map(|it| kinds(&words(it)))));
    match (asked.is_empty(), answered.is_empty()) {
        (true, _) => 0.0,
        (false, true) => UNKNOWN_KIND,
        (false, false) if asked.is_disjoint(&answered) => OTHER_KIND,
        (false, false) => SAME_KIND,
    }
}

fn answer(scene: &Scene, utterance: usize) -> String {
    Vec::from_iter(scene.utterances[utterance].spoken.script.sentences.iter().map(|it| &it.text[..])).join(" ")
}
