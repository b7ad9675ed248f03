//! The key `guide.method`, which chooses how the guide takes its place.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A way for the guide to choose where to stand.
// The help of the command line and the report quote a value's `help`, or else its doc comment.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum GuideMethod {
    /// The spot is fixed relative to the target: the guide takes one spot at each exhibit, fixed to its front. With no
    /// exhibit near, it walks beside the user.
    #[value(help = "Fixed relative to the target: one spot at each exhibit")]
    Frt,
    /// The spot is fixed relative to the user: the guide keeps to one spot in their view, with or without an exhibit.
    #[value(help = "Fixed relative to the user: one spot in their view")]
    Fru,
    /// The guide's spot and heading depend on where the user stands at the exhibit. With no exhibit near, it walks
    /// beside the user.
    #[default]
    #[value(help = "A spot that suits where the user stands at the exhibit")]
    Paval,
    /// The guide stays where the scene puts it.
    Stand,
}

impl GuideMethod {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
