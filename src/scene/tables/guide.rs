//! The table `[guide]`.

use std::path::PathBuf;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::parameters::guide_model::GuideModel;
use crate::parameters::method::GuideMethod;
use crate::parameters::{annealing, company, fru, interest, moving, paval};
use crate::{Scene, point};
use assets::source::Source;

/// An agent who goes with the user and explains the exhibits.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    /// Where the guide starts.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub position: Vec2,
    /// The direction that the guide faces at the start, in degrees.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub heading_deg: f32,
    /// Who plays the guide: a character's name or file. Without this key, someone from the cast plays it.
    pub character: Option<String>,
    /// How the guide chooses where to stand. The flag `--guide` overrides this key, and a study's condition sets it as
    /// in `set = { guide.method = "frt" }`.
    #[serde(default)]
    pub method: GuideMethod,
    /// The guide's walking speed, in metres per second.
    #[serde(default = "brisk_speed")]
    #[schemars(range(min = 0.1, max = 5))]
    pub speed: f32,
    /// With `true`, the guide steps aside when it is about to be walked into. Without this key it does so, except under
    /// `method = "stand"` or where a participant has placed it.
    pub(crate) gives_way: Option<bool>,
    /// The path of a file of your own coefficients, which `copresence study fit` writes. Without this key, the guide
    /// uses the paper's coefficients.
    pub(crate) fit: Option<PathBuf>,
    #[serde(skip)]
    pub fit_source: Option<Source>,
    #[serde(skip)]
    pub model: GuideModel,
    /// How the guide decides which exhibit the user attends to, which the paper calls the object of interest. Of the
    /// exhibits in range, it takes the one with the highest score (Eq. 4 and 5 of the paper).
    #[serde(default)]
    pub interest: interest::Parameters,
    /// The parameters of the method `"paval"`. It predicts a spot on each side of the exhibit from the user's distance
    /// d, and weighs that against its last solution (Eq. 8 of the paper).
    #[serde(default)]
    pub paval: paval::Parameters,
    /// The parameters of the paper's simulated annealing, which applies with `solver = "annealing"` under
    /// `[guide.paval]`. All these values are the paper's.
    #[serde(default)]
    pub annealing: annealing::Parameters,
    /// The parameter of the method `"fru"`.
    #[serde(default)]
    pub fru: fru::Parameters,
    /// Where the guide walks while the user is at no exhibit, under the methods `"paval"` and `"frt"`. All these values
    /// are ours.
    #[serde(default)]
    pub company: company::Parameters,
    /// When the guide moves, and how much room it leaves. All these values are ours, and they are the same for every
    /// method.
    #[serde(default)]
    pub moving: moving::Parameters,
}

/// The guide has to gain on a user who walks.
fn brisk_speed() -> f32 {
    1.4
}

impl Guide {
    pub(crate) const ID: &str = "guide";
}

impl Scene {
    /// The guide's index among the agents.
    pub fn guide_index(&self) -> Option<usize> {
        self.guide.as_ref().and_then(|_| self.agents.iter().position(|agent| agent.id == Guide::ID))
    }
}
