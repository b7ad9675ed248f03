//! How a scripted user walks, drawn from how real people do in a headset. docs/models/walking.md has the method.

use std::f32::consts::TAU;

use glam::Vec2;

use base::clock::TICK_S;
use base::seed;
use base::space::Placement;
use scene::Scene;

/// The 2.5th, 25th, 50th, 75th and 97.5th percentiles of 132 walks up to a virtual person.
type Percentiles = [f32; 5];
const SPEED_MPS: Percentiles = [0.37, 0.46, 0.53, 0.60, 0.75];
const BODY_SWAY_M: Percentiles = [0.026, 0.040, 0.047, 0.054, 0.076];
const HEAD_SWAY_DEG: Percentiles = [1.2, 2.5, 3.8, 5.9, 17.5];
const STOPS_AT_M: Percentiles = [1.01, 1.21, 1.42, 1.60, 1.96];

#[derive(Clone, Copy, Debug, Default)]
pub struct Gait {
    /// Once under way.
    pub speed_mps: f32,
    /// How far the head moves to each side with a stride, and the deviation of its heading.
    pub body_sway_m: f32,
    pub head_sway_deg: f32,
    /// From a person whom they walk up to.
    pub stops_at_m: f32,
}

impl Gait {
    pub fn real(seed: u64) -> Self {
        let draw = |label, percentiles: Percentiles| {
            let place = 4.0 * seed::unit(seed, label);
            let (low, high) = (percentiles[place as usize], percentiles[place as usize + 1]);
            low + (high - low) * place.fract()
        };
        Self {
            speed_mps: draw("speed", SPEED_MPS),
            body_sway_m: draw("body sway", BODY_SWAY_M),
            head_sway_deg: draw("head sway", HEAD_SWAY_DEG),
            stops_at_m: draw("stop", STOPS_AT_M),
        }
    }

    /// The slowest that is drawn, and someone who strides as in a street. Each comes as near as any, and neither sways.
    pub fn extremes() -> [Self; 2] {
        [SPEED_MPS[0], 1.2].map(|speed_mps| Self { speed_mps, stops_at_m: STOPS_AT_M[0], ..Self::default() })
    }

    /// At the pace that the scene sets, if it sets one.
    pub fn in_scene(self, scene: &Scene) -> Self {
        Self { speed_mps: scene.user.speed.unwrap_or(self.speed_mps), ..self }
    }
}

/// Adds the sway of each stride to a steady walk. It dies away when the walker stands.
#[derive(Default)]
pub struct Sway {
    before: Option<Vec2>,
    stride_rad: f32,
    pace_mps: f32,
}

impl Sway {
    const FULL_FROM_MPS: f32 = 0.3;
    const SETTLING_S: f32 = 0.4;

    pub fn starting_at(stride_rad: f32) -> Self {
        Self { stride_rad, ..Self::default() }
    }

    /// Takes one tick's place.
    pub fn add(&mut self, gait: &Gait, place: Placement) -> Placement {
        let step_m = self.before.replace(place.position).map_or(0.0, |before| before.distance(place.position));
        self.pace_mps += (step_m / TICK_S - self.pace_mps) * TICK_S / Self::SETTLING_S;
        self.stride_rad += TAU * (0.3 + 0.55 * self.pace_mps) * TICK_S;
        let share = (self.pace_mps / Self::FULL_FROM_MPS).min(1.0);
        // Two waves, so that the head does not turn like clockwork.
        let turn = self.stride_rad.cos() + (0.37 * self.stride_rad).sin();
        Placement {
            position: place.point(Vec2::X * share * gait.body_sway_m * self.stride_rad.sin()),
            heading_rad: place.heading_rad + share * gait.head_sway_deg.to_radians() * turn,
        }
    }
}
