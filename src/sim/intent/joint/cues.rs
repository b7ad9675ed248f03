//! The user's gaze and course, with the sway of each step smoothed out.

use glam::Vec2;

use super::evidence::fit;
use crate::perception::User;
use base::space::heading;
use scene::parameters::joint::Parameters;

/// The user counts as standing up to the first speed of the smoothed course, and as walking from the second.
const WALKING_MPS: [f32; 2] = [0.05, 0.2];

#[derive(Clone, Copy)]
pub(super) struct Smoothed {
    gaze: Vec2,
    /// The gaze over a longer time, in which a swaying head and a noisy tracker average out.
    stare: Vec2,
    course: Vec2,
}

/// What one tick tells of the user.
pub(super) struct Cues {
    pub gaze_rad: f32,
    pub stare_rad: f32,
    /// From 0 for a gaze that sweeps past, to 1 for one that rests.
    pub steadiness: f32,
    pub course_rad: f32,
    pub speed_mps: f32,
    /// From 0 for standing to 1.
    pub walking: f32,
}

impl Smoothed {
    pub fn new(user: &User) -> Self {
        Self { gaze: user.place.forward(), stare: user.place.forward(), course: Vec2::ZERO }
    }

    pub fn follow(&mut self, model: &Parameters, user: &User, dt_s: f32) -> Cues {
        let share = |lag_s: f32| 1.0 - (-dt_s / lag_s).exp();
        self.gaze = self.gaze.lerp(user.place.forward(), share(model.gaze_smoothing_s));
        self.stare = self.stare.lerp(user.place.forward(), share(model.stare_s));
        self.course = self.course.lerp(user.velocity, share(model.course_smoothing_s));
        let [gaze_rad, stare_rad, course_rad] = [self.gaze, self.stare, self.course].map(heading);
        let speed_mps = self.course.length();
        let walking = ((speed_mps - WALKING_MPS[0]) / (WALKING_MPS[1] - WALKING_MPS[0])).clamp(0.0, 1.0);
        Cues {
            gaze_rad,
            stare_rad,
            steadiness: fit(gaze_rad - stare_rad, model.steady_deg.to_radians()),
            course_rad,
            speed_mps,
            walking,
        }
    }
}
