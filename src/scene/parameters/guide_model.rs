//! What the preliminary study found (section 4): the 24 coefficients, and the baselines' fixed spots.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};
use base::space::{Placement, heading};

/// As the user sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// `local` is in a frame whose +x is to the user's right.
    pub fn of(local: Vec2) -> Self {
        if local.x < 0.0 { Self::Left } else { Self::Right }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sides<T> {
    pub left: T,
    pub right: T,
}

impl<T> std::ops::Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        if side == Side::Left { &self.left } else { &self.right }
    }
}

/// The paper's frame: its origin at the exhibit, +z towards the user and +x to the user's right.
pub fn frame(exhibit: Vec2, user: Placement) -> Placement {
    Placement { position: exhibit, heading_rad: heading((user.position - exhibit).normalize_or(-user.forward())) }
}

/// One side's coefficients, W.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Curves {
    /// λ1 to λ3.
    pub x: [f32; 3],
    /// λ4 to λ6.
    pub z: [f32; 3],
    /// ω1 to ω6.
    pub theta: [f32; 6],
}

/// What λ multiplies in Eq. 1 and 2.
pub fn position_terms(distance_m: f32) -> [f32; 3] {
    [distance_m * distance_m, distance_m, 1.0]
}

/// What ω multiplies in Eq. 3.
pub fn orientation_terms(Vec2 { x, y: z }: Vec2) -> [f32; 6] {
    [x * x, z * z, x * z, x, z, 1.0]
}

fn dot<const N: usize>(coefficients: [f32; N], terms: [f32; N]) -> f32 {
    coefficients.iter().zip(terms).map(|(coefficient, term)| coefficient * term).sum()
}

impl Curves {
    /// X(d) and Z(d) (Eq. 1, 2), in the paper's frame.
    pub fn position(&self, distance_m: f32) -> Vec2 {
        Vec2::new(dot(self.x, position_terms(distance_m)), dot(self.z, position_terms(distance_m)))
    }

    /// Θ(x, z) (Eq. 3), from +z towards +x.
    pub fn orientation_rad(&self, local: Vec2) -> f32 {
        dot(self.theta, orientation_terms(local))
    }
}

/// A baseline's spot, in the frame that it is fixed to.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Offset {
    pub x: f32,
    pub z: f32,
    pub heading_deg: f32,
}

impl Offset {
    pub fn within(&self, frame: &Placement) -> Placement {
        let position = frame.point(Vec2::new(self.x, self.z));
        Placement { position, heading_rad: frame.heading_rad + self.heading_deg.to_radians() }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct GuideModel {
    pub paval: Sides<Curves>,
    /// From the exhibit, with +z to its front.
    pub frt: Sides<Offset>,
    /// From the user, with +z to their back: the paper's frame, moved to their feet.
    pub fru: Sides<Offset>,
}

impl Default for GuideModel {
    fn default() -> Self {
        let left = Curves {
            x: [0.0472, -0.3242, -0.7462],
            z: [-0.1452, 1.2666, -1.0927],
            theta: [0.1254, -0.0511, 0.0010, -0.4685, -0.2975, 0.5856],
        };
        // The paper prints ω4 and ω5 with the other signs, against its own symmetry (section 4.4).
        let right = Curves {
            x: [-0.1104, 0.5739, 0.6276],
            z: [-0.1556, 1.3632, -1.2280],
            theta: [-0.0814, 0.1142, -0.0508, -0.4264, 0.3342, -0.6457],
        };
        // The baselines' spots are unpublished. These are the curves' means, FRU's for an exhibit 2 m ahead.
        let means = |ahead_m: f32| Sides {
            left: Offset { x: -1.18, z: 0.79 - ahead_m, heading_deg: 59.0 },
            right: Offset { x: 1.28, z: 0.80 - ahead_m, heading_deg: -58.0 },
        };
        Self { paval: Sides { left, right }, frt: means(0.0), fru: means(2.0) }
    }
}

impl GuideModel {
    const FARTHEST_M: f32 = 20.0;

    pub fn check(&self) -> Checked {
        for side in Side::BOTH {
            let (Curves { x, z, theta }, name) = (&self.paval[side], side.name());
            for (key, values) in [("x", &x[..]), ("z", z), ("theta", theta)] {
                let key = format!("paval.{name}.{key}");
                values.iter().try_for_each(|&value| check_range(&key, value, -1000.0..=1000.0))?;
            }
            for (method, Offset { x, z, heading_deg }) in [("frt", self.frt[side]), ("fru", self.fru[side])] {
                check_range(format!("{method}.{name}.x"), x, -Self::FARTHEST_M..=Self::FARTHEST_M)?;
                check_range(format!("{method}.{name}.z"), z, -Self::FARTHEST_M..=Self::FARTHEST_M)?;
                check_range(format!("{method}.{name}.heading_deg"), heading_deg, -720.0..=720.0)?;
            }
        }
        Ok(())
    }
}
