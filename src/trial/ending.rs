//! When a trial ends, and how it did.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::placement::PlacementMethod;
use base::check::{Checked, check_range, require};
use scene::{Polygon, Scene};

/// A trial ends on the first of these to happen.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ending {
    /// Nobody asked for the two distances, so they give way to a scene that ends by a rule.
    #[serde(skip)]
    pub is_default: bool,
    /// Ends the trial when the participant comes within this distance of the target.
    pub within_m: Option<f32>,
    /// Ends the trial when the participant has walked up to the target, and has stood facing it for 2 s within this
    /// distance. People in a headset stop 1 to 2 m from a person.
    pub stops_within_m: Option<f32>,
    /// Ends the trial after this many seconds.
    pub after_s: Option<f64>,
    /// Ends the trial when the participant enters this area, which is a list of `[x, z]` corners.
    #[schemars(with = "Option<Vec<[f32; 2]>>")]
    pub area: Option<Polygon>,
    /// Lets the participant end the trial by holding a trigger for a second.
    pub choice: bool,
    /// The participant's choice counts only after this many seconds.
    pub least_s: f64,
    /// Ends the trial when the participant has placed the guide, for this method, at the exhibit nearest to the start.
    pub placement: Option<PlacementMethod>,
    /// Ends the trial when the scene's game is over.
    pub game: bool,
}

impl Ending {
    pub const TALKING_DISTANCE_M: f32 = 1.0;

    /// For a step that says nothing of its end.
    pub fn at_target() -> Self {
        Self {
            is_default: true,
            within_m: Some(Self::TALKING_DISTANCE_M),
            stops_within_m: Some(2.0),
            ..Self::default()
        }
    }

    pub fn in_scene(&self, scene: &Scene) -> Self {
        match self.is_default && scene.experiment.can_end_a_trial() {
            true => Self { within_m: None, stops_within_m: None, ..self.clone() },
            false => self.clone(),
        }
    }

    pub fn check(&self) -> Checked {
        self.stops_within_m.map_or(Ok(()), |within_m| check_range("stops_within_m", within_m, 0.1..=100.0))?;
        self.within_m.map_or(Ok(()), |within_m| check_range("within_m", within_m, 0.1..=100.0))?;
        self.after_s.map_or(Ok(()), |after_s| check_range("after_s", after_s, 0.1..=7200.0))?;
        check_range("least_s", self.least_s, 0.0..=7200.0)?;
        require(self.choice || self.least_s == 0.0, "least_s", "this only delays a choice", "add `choice = true`")?;
        let help = "the trigger cannot do both: remove one";
        require(!self.choice || self.placement.is_none(), "choice", "there is a `placement` too", help)?;
        self.area.as_ref().map_or(Ok(()), |area| area.check("area"))
    }

    pub fn needs_a_target(&self) -> bool {
        self.within_m.or(self.stops_within_m).is_some()
    }

    /// The user has to get somewhere.
    pub fn needs_a_walk(&self) -> bool {
        self.needs_a_target() || self.area.is_some() || self.game
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Proximity,
    Time,
    Area,
    Choice,
    Placement,
    Game,
    Rule,
    Skipped,
    Repeated,
    Interrupted,
}

impl Outcome {
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Skipped | Self::Repeated | Self::Interrupted)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(name)).ok()
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
