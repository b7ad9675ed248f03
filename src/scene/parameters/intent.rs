//! The key `intent`, which chooses a model of intent.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A model of intent.
// The help of the command line and the report quote a value's `help`, or else its doc comment.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum IntentKind {
    /// Agents look whenever they see the user nearby.
    Pedvr,
    /// Agents infer the user's intent from gaze and motion.
    #[default]
    Atom,
    /// Agents infer the user's intent together, so that evidence for one agent rules out the others.
    #[value(help = "Agents infer it together, so that evidence for one rules out the others")]
    Joint,
}
