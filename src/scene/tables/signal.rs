//! The table `[[signal]]`: the lights and bells that people and vehicles wait for.

use schemars::JsonSchema;
use serde::Deserialize;

use assets::model::SignalAspect;
use base::check::{Checked, check_range};

/// A signal that goes on and off, over and over.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    /// The signal's name in other keys. A model's material named `signal:ID:go`, `signal:ID:caution` or
    /// `signal:ID:stop` glows only while the signal with that id is on, at caution or off.
    pub id: String,
    /// How long the signal stays on, in seconds.
    #[schemars(range(min = 0.1, max = 86_400))]
    pub(crate) on_s: f64,
    /// How long the signal then stays off, in seconds.
    #[schemars(range(min = 0, max = 86_400))]
    pub(crate) off_s: f64,
    /// How long the first part of `off_s` lasts, in seconds, in which vehicles stop only if they can. This is the
    /// yellow of a traffic light, and it cannot be longer than `off_s`.
    #[serde(default)]
    #[schemars(range(min = 0, max = 86_400))]
    pub(crate) caution_s: f64,
    /// When the signal first comes on, in seconds from the start of the scene. A negative time is before the start.
    #[serde(default)]
    #[schemars(range(min = -86_400, max = 86_400))]
    pub(crate) first_s: f64,
}

impl Signal {
    pub fn aspect(&self, time_s: f64) -> SignalAspect {
        match (time_s - self.first_s) % (self.on_s + self.off_s) {
            _ if time_s < self.first_s => SignalAspect::Stop,
            since_s if since_s < self.on_s => SignalAspect::Go,
            since_s if since_s < self.on_s + self.caution_s => SignalAspect::Caution,
            _ => SignalAspect::Stop,
        }
    }

    pub fn is_on(&self, time_s: f64) -> bool {
        self.aspect(time_s) == SignalAspect::Go
    }

    pub(crate) fn check(&self) -> Checked {
        check_range("on_s", self.on_s, 0.1..=86_400.0)?;
        check_range("off_s", self.off_s, 0.0..=86_400.0)?;
        check_range("caution_s", self.caution_s, 0.0..=self.off_s)?;
        check_range("first_s", self.first_s, -86_400.0..=86_400.0)
    }
}
