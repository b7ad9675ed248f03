//! The table `[joint]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

/// docs/models.md explains each, and how they were fitted.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub sight_range_m: f32,
    pub sight_half_angle_deg: f32,
    pub response_half_angle_deg: f32,
    pub threshold: f32,
    pub release: f32,
    pub hold_s: f32,
    pub take_up_hz: f32,
    pub give_up_hz: f32,
    pub newcomer_odds: f32,
    pub gaze_smoothing_s: f32,
    pub gaze_spread_deg: f32,
    pub glancing: f32,
    pub looking_ahead: f32,
    pub idle_gaze: f32,
    pub gaze_weight_hz: f32,
    pub standing_gaze_weight_hz: f32,
    pub course_smoothing_s: f32,
    pub course_spread_deg: f32,
    pub straying: f32,
    pub giving_way: f32,
    pub curving: f32,
    pub curve_deg: f32,
    pub stare_s: f32,
    pub idle_course: f32,
    pub course_weight_hz: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            sight_range_m: 5.0,
            sight_half_angle_deg: 60.0,
            response_half_angle_deg: 30.0,
            threshold: 0.8,
            release: 0.51,
            hold_s: 0.2,
            take_up_hz: 3.4,
            give_up_hz: 3.1,
            newcomer_odds: 1.0,
            gaze_smoothing_s: 0.09,
            gaze_spread_deg: 5.0,
            glancing: 0.15,
            looking_ahead: 0.32,
            idle_gaze: 0.035,
            gaze_weight_hz: 4.4,
            standing_gaze_weight_hz: 16.0,
            course_smoothing_s: 0.49,
            course_spread_deg: 4.3,
            straying: 0.57,
            giving_way: 0.28,
            curving: 0.8,
            curve_deg: 34.0,
            stare_s: 0.34,
            idle_course: 0.3,
            course_weight_hz: 34.0,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("sight_range_m", self.sight_range_m, 0.0..=f32::INFINITY),
            ("sight_half_angle_deg", self.sight_half_angle_deg, 0.0..=180.0),
            ("response_half_angle_deg", self.response_half_angle_deg, 0.0..=180.0),
            ("threshold", self.threshold, 0.0..=1.0),
            ("release", self.release, 0.0..=1.0),
            ("hold_s", self.hold_s, 0.0..=60.0),
            ("take_up_hz", self.take_up_hz, 0.0001..=10.0),
            ("give_up_hz", self.give_up_hz, 0.0001..=10.0),
            ("newcomer_odds", self.newcomer_odds, 0.0..=1.0),
            ("gaze_smoothing_s", self.gaze_smoothing_s, 0.001..=10.0),
            ("gaze_spread_deg", self.gaze_spread_deg, 0.5..=90.0),
            ("glancing", self.glancing, 0.001..=1.0),
            ("looking_ahead", self.looking_ahead, 0.0..=1.0),
            ("idle_gaze", self.idle_gaze, 0.0..=1.0),
            ("gaze_weight_hz", self.gaze_weight_hz, 0.0..=100.0),
            ("standing_gaze_weight_hz", self.standing_gaze_weight_hz, 0.0..=100.0),
            ("course_smoothing_s", self.course_smoothing_s, 0.001..=10.0),
            ("course_spread_deg", self.course_spread_deg, 0.5..=90.0),
            ("straying", self.straying, 0.001..=1.0),
            ("giving_way", self.giving_way, 0.0..=1.0),
            ("curving", self.curving, 0.0..=1.0),
            ("curve_deg", self.curve_deg, 0.5..=90.0),
            ("stare_s", self.stare_s, 0.001..=10.0),
            ("idle_course", self.idle_course, 0.0..=1.0),
            ("course_weight_hz", self.course_weight_hz, 0.0..=100.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
