//! The strategies of gaze in conversation, and the table `[attention.talk]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Span;
use base::check::{Checked, require};

/// How an agent looks at the other person in a conversation.
// The help of the command line and the report quote a value's `help`, or else its doc comment.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum GazeStrategy {
    /// The agent looks at the other more in listening than in speaking, as most people do.
    #[default]
    Natural,
    /// The agent's eyes follow the other wherever they go, and never look away.
    MonaLisa,
    /// The agent's eyes stay on one spot, 16° beside where the other first stood, and do not follow them.
    #[value(help = "The agent's eyes stay on one spot beside where the other first stood, and do not follow them")]
    MonaLisaOff,
    /// The agent holds eye contact while speaking. In listening it looks at the other and past them by turns, with
    /// a level head.
    Dominant,
    /// The agent only glances at the other, and between glances looks down and aside, for longer while speaking.
    Submissive,
}

/// The durations of eye contact and of looking away in a conversation.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How long a submissive agent holds eye contact, whether it speaks or listens. The value is ours.
    submissive_contact_s: Span,
    /// How long a submissive agent looks down while it speaks. The value is from the survey of Das and Hasan.
    submissive_speaking_averted_s: Span,
    /// How long a submissive agent looks down while it listens. The value is from the survey of Das and Hasan.
    submissive_listening_averted_s: Span,
    /// How long a dominant agent holds eye contact while it listens. The value is ours.
    dominant_listening_contact_s: Span,
    /// How long a dominant agent looks past the other person while it listens. The value is ours.
    dominant_listening_averted_s: Span,
    /// How long an agent with the natural strategy holds eye contact while it speaks. The value is ours.
    natural_speaking_contact_s: Span,
    /// How long an agent with the natural strategy looks away while it speaks. The value is ours.
    natural_speaking_averted_s: Span,
    /// How long an agent with the natural strategy holds eye contact while it listens. The value is ours.
    natural_listening_contact_s: Span,
    /// How long an agent with the natural strategy looks away while it listens. The value is ours.
    natural_listening_averted_s: Span,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            submissive_contact_s: Span(0.5, 0.9),
            submissive_speaking_averted_s: Span(3.0, 4.0),
            submissive_listening_averted_s: Span(1.8, 2.8),
            dominant_listening_contact_s: Span(1.5, 3.5),
            dominant_listening_averted_s: Span(1.0, 2.5),
            natural_speaking_contact_s: Span(1.0, 2.5),
            natural_speaking_averted_s: Span(1.5, 3.0),
            natural_listening_contact_s: Span(3.0, 6.0),
            natural_listening_averted_s: Span(1.0, 2.0),
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("submissive_contact_s", self.submissive_contact_s),
            ("submissive_speaking_averted_s", self.submissive_speaking_averted_s),
            ("submissive_listening_averted_s", self.submissive_listening_averted_s),
            ("dominant_listening_contact_s", self.dominant_listening_contact_s),
            ("dominant_listening_averted_s", self.dominant_listening_averted_s),
            ("natural_speaking_contact_s", self.natural_speaking_contact_s),
            ("natural_speaking_averted_s", self.natural_speaking_averted_s),
            ("natural_listening_contact_s", self.natural_listening_contact_s),
            ("natural_listening_averted_s", self.natural_listening_averted_s),
        ]
        .into_iter()
        .try_for_each(|(key, span)| {
            span.check(key, 600.0)?;
            require(span.0 >= 0.1, key, "no look is shorter than 0.1 s", "give 0.1 or more")
        })
    }

    /// How long contact and aversion last. None is contact throughout.
    pub fn timings(&self, strategy: GazeStrategy, is_speaking: bool) -> Option<[Span; 2]> {
        Some(match (strategy, is_speaking) {
            (GazeStrategy::MonaLisa | GazeStrategy::MonaLisaOff, _) | (GazeStrategy::Dominant, true) => return None,
            (GazeStrategy::Dominant, false) => [self.dominant_listening_contact_s, self.dominant_listening_averted_s],
            (GazeStrategy::Submissive, true) => [self.submissive_contact_s, self.submissive_speaking_averted_s],
            (GazeStrategy::Submissive, false) => [self.submissive_contact_s, self.submissive_listening_averted_s],
            (GazeStrategy::Natural, true) => [self.natural_speaking_contact_s, self.natural_speaking_averted_s],
            (GazeStrategy::Natural, false) => [self.natural_listening_contact_s, self.natural_listening_averted_s],
        })
    }
}
