//! The tables `[dialogue]`, `[[question]]` and `[[exhibit.question]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Line, OneOrMore};

/// A question that the guide can answer.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuestionEntry {
    /// The question's name in rules and in the data. Two exhibits may use the same one.
    pub id: String,
    /// One wording of the question, or a list of up to 50, each of up to 200 letters. The menu shows the first. Speech
    /// is compared with all of them by meaning, so add those that differ in sense and not just in a word.
    pub ask: OneOrMore<String>,
    /// What the guide answers. `copresence voice build` makes a clip of it.
    pub answer: Line,
}

/// How the guide takes questions.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dialogue {
    /// With `false`, the guide takes no questions and no requests, as if the scene had none.
    pub(crate) questions: bool,
    /// The language that the visitor speaks, as a code such as `"en"` or `"de"`. Without this key, it is the language
    /// of the guide's voice. The guide's own phrases exist in English and German. For any other language, give the six
    /// keys from `no_answer` to `show`.
    pub(crate) language: Option<String>,
    /// The guide listens to a visitor within this distance who faces it or its exhibit, in metres.
    #[schemars(range(min = 0.5, max = 20))]
    pub within_m: f32,
    /// How close in meaning speech has to be to a wording, from 0 to 1. A higher value gives fewer wrong answers, and
    /// more questions without an answer.
    #[schemars(range(min = 0, max = 1))]
    pub least_similarity: f32,
    /// What the guide says when it has no answer. The menu of its questions opens with it.
    pub(crate) no_answer: Option<Line>,
    /// What the guide says as it sets off to show an exhibit.
    pub(crate) follow_me: Option<Line>,
    /// What the guide calls to a visitor who lags behind.
    pub(crate) this_way: Option<Line>,
    /// The ways of asking the guide to say something again. The menu shows the first.
    pub(crate) again: Option<OneOrMore<String>>,
    /// The ways of telling the guide to stop talking or leading. The menu shows the first.
    pub(crate) stop: Option<OneOrMore<String>>,
    /// The ways of asking to be shown an exhibit. Each is the words before its name, such as `"Show me the"`. The menu
    /// shows the first.
    pub(crate) show: Option<OneOrMore<String>>,
}

impl Default for Dialogue {
    fn default() -> Self {
        Self {
            questions: true,
            language: None,
            within_m: 4.0,
            least_similarity: 0.48,
            no_answer: None,
            follow_me: None,
            this_way: None,
            again: None,
            stop: None,
            show: None,
        }
    }
}
