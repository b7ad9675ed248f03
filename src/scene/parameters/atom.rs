//! The table `[atom]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// The parameters of ATOM.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// The weight of the user's motion as evidence, β_m in Eq. 5 to 7. The value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub motion_rationality: f32,
    /// The weight of the user's gaze as evidence, β_g in Eq. 8 and 9. The value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub gaze_rationality: f32,
    /// The reward of gazing at the agent, R_g. Each update adds β_g times R_g to the log-odds of the belief if the
    /// agent is inside the user's gaze cone, and subtracts as much if it is not. The value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub gaze_reward: f32,
    /// The user's highest speed, s_max, in metres per second. Their speed towards the agent is divided by it. The value
    /// is the paper's.
    #[schemars(range(min = 0.01, max = 100))]
    pub max_speed_mps: f32,
    /// The half-angle of the user's gaze cone, θ_GI, in degrees. The value is ours, and departs from the paper: its
    /// value of 60 does not give its results here.
    #[schemars(range(min = 0, max = 180))]
    pub gaze_half_angle_deg: f32,
    /// An engaged agent looks at the user only if they are within this angle of straight ahead, θ_GR, in degrees. The
    /// value is the paper's.
    #[schemars(range(min = 0, max = 180))]
    pub response_half_angle_deg: f32,
    /// An agent is engaged once its belief reaches this probability, α. The value is the paper's.
    #[schemars(range(min = 0, max = 1))]
    pub threshold: f32,
    /// The user's motion counts as evidence only within this distance, in metres. The value is the paper's.
    #[schemars(range(min = 0))]
    pub public_distance_m: f32,
    /// How many updates of the belief there are in a second. The evidence is scaled from this rate to the simulation's
    /// 90 ticks a second. The value is ours.
    #[schemars(range(min = 1, max = 1000))]
    pub update_hz: f32,
    /// The belief with which an agent starts. It must lie between `min_belief` and `max_belief`. The value is ours.
    pub prior: f32,
    /// The lowest that a belief can fall. Without this bound, a belief could reach 0 and never change again. The value
    /// is ours.
    #[schemars(range(min = 0.000001, max = 0.5))]
    pub min_belief: f32,
    /// The highest that a belief can rise. Without this bound, a belief could reach 1 and never change again. The value
    /// is ours.
    #[schemars(range(min = 0.5, max = 0.999999))]
    pub max_belief: f32,
    /// How far an agent sees the user, in metres. Obstacles block sight, and people do not. The value is ours.
    #[schemars(range(min = 0))]
    pub sight_range_m: f32,
    /// How far to each side an agent sees the user, in degrees. The value is ours.
    #[schemars(range(min = 0, max = 180))]
    pub sight_half_angle_deg: f32,
    /// While the user is out of sight, a belief returns to 0.5 with this time constant, in seconds. The value is ours.
    #[schemars(range(min = 0.001))]
    pub relax_s: f32,
    /// Below this speed, in metres per second, the user's motion does not count as evidence, because a tracked head is
    /// never quite still. The value is ours.
    #[schemars(range(min = 0, max = 10))]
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
