//! Named pieces of ground, and the signals that people and vehicles wait for.

use serde::Deserialize;

use super::Polygon;
use assets::model::Aspect;
use base::check::{Checked, check_range};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub id: String,
    pub polygon: Polygon,
    pub surface: Option<Surface>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// No path is planned over it, but along its crossings.
    Road,
    Crossing,
}

/// On, then off, over and over.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    pub id: String,
    on_s: f64,
    off_s: f64,
    /// The first part of `off_s`.
    #[serde(default)]
    caution_s: f64,
    /// When it first comes on, which may be before the scene begins.
    #[serde(default)]
    first_s: f64,
}

impl Signal {
    pub fn aspect(&self, time_s: f64) -> Aspect {
        match (time_s - self.first_s) % (self.on_s + self.off_s) {
            _ if time_s < self.first_s => Aspect::Stop,
            since_s if since_s < self.on_s => Aspect::Go,
            since_s if since_s < self.on_s + self.caution_s => Aspect::Caution,
            _ => Aspect::Stop,
        }
    }

    pub fn is_on(&self, time_s: f64) -> bool {
        self.aspect(time_s) == Aspect::Go
    }

    pub(super) fn check(&self) -> Checked {
        check_range("on_s", self.on_s, 0.1..=86_400.0)?;
        check_range("off_s", self.off_s, 0.0..=86_400.0)?;
        check_range("caution_s", self.caution_s, 0.0..=self.off_s)?;
        check_range("first_s", self.first_s, -86_400.0..=86_400.0)
    }
}
