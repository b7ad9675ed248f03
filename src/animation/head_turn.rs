//! The ways in which a head goes after the eyes.

use super::math::{DEG, decay, soft_clamp};

pub(super) const HEAD_YAW_LIMIT_RAD: f32 = 72.0 * DEG;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HeadTurn {
    #[default]
    Plain,
    Slow,
    Sudden,
    /// In passing: the lids close before the head turns.
    Glance,
    /// Away from someone in talk, mostly with the eyes.
    Aside,
}

impl HeadTurn {
    /// The head's share of a look. A look at someone is meant to be seen, so it is more than a reader's.
    pub fn head_share(self) -> f32 {
        if matches!(self, Self::Glance | Self::Aside) { 0.6 } else { 0.82 }
    }

    pub(super) fn lag_s(self) -> f32 {
        match self {
            Self::Plain => 0.19,
            Self::Slow => 0.42,
            Self::Sudden => 0.11,
            Self::Glance | Self::Aside => 0.26,
        }
    }

    /// Roughly where the head points next, for the simulation, which has no bodies. Both are from the heading.
    pub fn follow(self, head_rad: f32, look_rad: f32, dt_s: f32) -> f32 {
        head_rad + (soft_clamp(look_rad * self.head_share(), HEAD_YAW_LIMIT_RAD) - head_rad) * decay(dt_s, self.lag_s())
    }
}

/// How far round from its heading a person can look.
pub const MAX_LOOK_RAD: f32 = 100f32.to_radians();
