//! The key `guide.method`, which chooses how the guide takes its place.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum GuideMethod {
    /// Fixed relative to the target: one spot at each exhibit
    Frt,
    /// Fixed relative to the user: one spot in their view
    Fru,
    /// A spot that suits where the user stands at the exhibit
    #[default]
    Paval,
    /// The guide stays where the scene puts it
    Stand,
}

impl GuideMethod {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
