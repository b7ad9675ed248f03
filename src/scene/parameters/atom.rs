//! The table `[atom]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

/// docs/models.md says which values are the paper's and which are ours.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// β_m
    pub motion_rationality: f32,
    /// β_g
    pub gaze_rationality: f32,
    /// R_g
    pub gaze_reward: f32,
    /// s_max
    pub max_speed_mps: f32,
    /// θ_GI
    pub gaze_half_angle_deg: f32,
    /// θ_GR
    pub response_half_angle_deg: f32,
    /// α
    pub threshold: f32,
    pub public_distance_m: f32,
    pub update_hz: f32,
    pub prior: f32,
    pub min_belief: f32,
    pub max_belief: f32,
    pub sight_range_m: f32,
    pub sight_half_angle_deg: f32,
    pub relax_s: f32,
    pub standing_speed_mps: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            motion_rationality: 0.1,
            gaze_rationality: 0.05,
            gaze_reward: 1.0,
            max_speed_mps: 1.5,
            gaze_half_angle_deg: 30.0,
            response_half_angle_deg: 30.0,
            threshold: 0.8,
            public_distance_m: 3.7,
            update_hz: 60.0,
            prior: 0.5,
            min_belief: 0.01,
            max_belief: 0.99,
            sight_range_m: 5.0,
            sight_half_angle_deg: 60.0,
            relax_s: 2.0,
            standing_speed_mps: 0.15,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("motion_rationality", self.motion_rationality, 0.0..=100.0),
            ("gaze_rationality", self.gaze_rationality, 0.0..=100.0),
            ("gaze_reward", self.gaze_reward, 0.0..=100.0),
            ("max_speed_mps", self.max_speed_mps, 0.01..=100.0),
            ("gaze_half_angle_deg", self.gaze_half_angle_deg, 0.0..=180.0),
            ("response_half_angle_deg", self.response_half_angle_deg, 0.0..=180.0),
            ("threshold", self.threshold, 0.0..=1.0),
            ("public_distance_m", self.public_distance_m, 0.0..=f32::INFINITY),
            ("update_hz", self.update_hz, 1.0..=1000.0),
            ("min_belief", self.min_belief, 0.000001..=0.5),
            ("max_belief", self.max_belief, 0.5..=0.999999),
            ("prior", self.prior, self.min_belief..=self.max_belief),
            ("sight_range_m", self.sight_range_m, 0.0..=f32::INFINITY),
            ("sight_half_angle_deg", self.sight_half_angle_deg, 0.0..=180.0),
            ("relax_s", self.relax_s, 0.001..=f32::INFINITY),
            ("standing_speed_mps", self.standing_speed_mps, 0.0..=10.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
