//! The table `[[conversation]]`, and the lines that agents other than the guide say.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Scene;
use crate::target::Target;
use assets::voice::Commentary;

/// One line of speech.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Line(pub(crate) String);

/// One line in one voice.
#[derive(Clone, Debug)]
pub struct Utterance {
    /// It names the clip, and stands in the data.
    pub id: String,
    /// Of its text in the scene's file.
    pub key: String,
    pub(crate) text: String,
    pub(crate) voice: String,
    pub spoken: Arc<Commentary>,
}

impl Utterance {
    pub fn length_s(&self) -> f32 {
        self.spoken.script.length_s()
    }
}

/// A scripted conversation between two people.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conversation {
    /// The conversation's name, which its clips are named for.
    pub id: String,
    /// The two who talk: the ids of two agents, or of one agent and `"user"`.
    pub(crate) between: [String; 2],
    /// When the conversation begins, in seconds from the start of the scene.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3600))]
    pub at_s: f32,
    /// With `true`, the conversation starts again after its last line.
    #[serde(default)]
    pub repeat: bool,
    /// With a microphone, the agent waits until the user has finished speaking, for up to 10 minutes. With `false`,
    /// the user's turns keep their fixed times.
    #[serde(default = "crate::values::yes")]
    pub waits_for_user: bool,
    /// The silence after which the user counts as finished, in seconds. It is twice as long after less than a second
    /// of speech.
    #[serde(default = "usual_silence")]
    #[schemars(range(min = 0.6, max = 30))]
    pub silence_s: f32,
    /// One turn of the conversation. The turns are taken in the order in which you list them. An agent's turn has
    /// either `say` or `for_s`, and the user's turn has `for_s`.
    pub(crate) lines: Vec<ConversationLine>,
    #[serde(skip)]
    pub people: [Target; 2],
    #[serde(skip)]
    pub turns: Vec<Turn>,
}

fn usual_silence() -> f32 {
    2.0
}

/// One turn of a conversation.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConversationLine {
    /// Who speaks: one of the two ids in `between`.
    pub(crate) by: String,
    /// What the agent says. `copresence voice build` makes a clip of it.
    pub(crate) say: Option<Line>,
    /// How long the turn lasts, in seconds. An agent talks without words for this long. For the user, it is the time that
    /// they have to answer, or with a microphone the time that they have to begin.
    #[schemars(range(min = 0.1, max = 3600))]
    pub(crate) for_s: Option<f32>,
}

/// A line of a conversation, with its speaker and its clip looked up.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub by: Target,
    /// None for the user, and for talk without words.
    pub utterance: Option<usize>,
    pub for_s: f32,
}

impl Scene {
    pub(crate) fn voice_of(&self, agent: usize) -> &str {
        self.agents[agent].voice.as_deref().unwrap_or(&self.speech.voice)
    }

    /// The index of this line in that agent's voice.
    pub fn utterance(&self, line: &Line, agent: usize) -> Option<usize> {
        self.utterances.iter().position(|it| it.text == line.0 && it.voice == self.voice_of(agent))
    }
}
