//! The present leg of the user's walk: all of it since they last stood or turned. Over that time, sway, glances and
//! detours average out.

use glam::Vec2;

use super::evidence::close_fit;
use crate::perception::User;
use base::space::heading;
use scene::parameters::joint::Parameters;

/// A course this far from the leg's begins a new leg.
const TURN_DEG: f32 = 60.0;
/// How far from their way someone who walks straight at a goal looks, on the whole.
const ALONG_DEG: f32 = 14.1;

/// Sums over time, which fade.
#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    gaze: Vec2,
    course: Vec2,
    straight_s: f32,
    fading_hz: f32,
}

impl Leg {
    /// `course_rad` is the present course, and `walking` is from 0 for standing to 1.
    pub fn extend(&mut self, model: &Parameters, user: &User, course_rad: f32, walking: f32, dt_s: f32) {
        let kept = (-self.fading_hz * dt_s).exp();
        self.gaze = self.gaze * kept + user.place.forward() * dt_s;
        self.course = self.course * kept + user.velocity * dt_s;
        let off_rad = course_rad - self.course_rad();
        let looks_along = close_fit(self.gaze_rad() - self.course_rad(), ALONG_DEG.to_radians());
        let is_straight = walking * close_fit(off_rad, model.straight_deg.to_radians()) * looks_along;
        self.straight_s = self.straight_s * kept + is_straight * dt_s;
        let goes_on = walking * close_fit(off_rad, TURN_DEG.to_radians());
        self.fading_hz = 1.0 / model.straight_memory_s + model.straight_forgetting_hz * (1.0 - goes_on);
    }

    pub fn gaze_rad(&self) -> f32 {
        heading(self.gaze)
    }

    pub fn course_rad(&self) -> f32 {
        heading(self.course)
    }

    /// From 0 to 1 for someone who has kept to one line for a while, and looked along it.
    pub fn straightness(&self, model: &Parameters) -> f32 {
        (self.straight_s / model.straight_s).min(1.0).powi(2)
    }
}
