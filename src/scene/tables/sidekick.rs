//! The table `[sidekick]`: the scene's dog, and what it takes the user's moves to be about.

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::GroundPoint;
use crate::parameters::dogmate::{Affordance, Parameters};

/// A dog that goes with the user.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sidekick {
    /// Where the dog starts. Without this key, it starts ahead of the user.
    pub position: Option<GroundPoint>,
    /// With `true`, the dog's thoughts are shown as text. They are in English.
    pub subtitles: bool,
    /// With `true`, the dog ignores for 8 s the intent that it last reacted to. It also ignores that the user gets away
    /// from one thing while they set out for another, and for 4 s afterwards. This option is from the future work that
    /// the paper's authors propose.
    pub history: bool,
    /// With `true`, the dog ignores an approach to something that is over 30° from the user's gaze. It also ignores
    /// that the user gets away from something that was not within that angle in the last 3 s. An approach straight
    /// ahead counts four times as much as one at the edge. This option is from the future work that the paper's authors
    /// propose.
    pub field_of_view: bool,
    /// The parameters of DogMate, the model of Doirado and Martinho. Four times a second, it predicts each target's
    /// distance from the user, and takes an error that is larger than expected for a new action. The paper gives none
    /// of these values, so all are ours.
    pub dogmate: Parameters,
    /// Something that the dog watches the user approach or leave. There may be up to 2,000 targets. Without any, every
    /// agent but the guide affords `"talk"` and every exhibit `"view"`, while a game's guards afford `"attack"` and its
    /// door `"open"`. A list of your own replaces all of those.
    #[serde(rename = "target")]
    pub(crate) declared: Vec<TargetEntry>,
    #[serde(skip)]
    pub targets: Vec<SidekickTarget>,
}

impl Default for Sidekick {
    fn default() -> Self {
        Self {
            position: None,
            subtitles: true,
            history: false,
            field_of_view: false,
            dogmate: Parameters::default(),
            declared: Vec::new(),
            targets: Vec::new(),
        }
    }
}

impl Sidekick {
    /// In the data.
    pub const ID: &str = "sidekick";
}

/// Something that the dog watches the user approach or leave.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TargetEntry {
    /// The id of an agent or an exhibit, or `"door"` for the door of a game. With a `position`, it can be any name.
    pub(crate) id: String,
    /// What the user can do with the target.
    pub(crate) affords: Affordance,
    /// Where the target is, for a spot that the scene does not otherwise name.
    pub(crate) position: Option<GroundPoint>,
}

/// Something that the dog watches the user approach or leave.
#[derive(Clone, Debug)]
pub struct SidekickTarget {
    pub id: String,
    pub affords: Affordance,
    pub spot: TargetSpot,
}

/// Where a dog's target is: on the ground, or wherever the agent with this index goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TargetSpot {
    Fixed(Vec2),
    Agent(usize),
}
