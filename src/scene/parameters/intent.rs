//! The key `intent`, which chooses a model of intent.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum IntentKind {
    /// Agents look whenever they see the user nearby
    Pedvr,
    /// Agents infer the user's intent from gaze and motion
    #[default]
    Atom,
    /// Agents infer it together, so that evidence for one rules out the others
    Joint,
}
