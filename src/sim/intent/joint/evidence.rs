//! How well the user's gaze, course and distance fit their meaning one person.

use glam::FloatExt;

use super::cues::Cues;
use crate::perception::Percept;
use base::space::{heading, wrap};
use scene::parameters::joint::Parameters;

/// Nobody counts as nearer than this.
const BODY_M: f32 = 0.12;
/// How wide of someone a user walks.
const BERTH_M: f32 = 0.6;
/// What is left of the sway of a walking head after smoothing.
const SWAY_MPS: f32 = 0.0431;
/// How much of the angle that would cut off a passer-by a user is expected to take, at most.
const LEAD: f32 = 0.3;
/// A line leads to someone half as well if they move across it at this speed.
const STILL_MPS: f32 = 0.0288;

/// 1 for no error. It falls as a Cauchy density does, because real people are often far off.
pub(super) fn fit(error_rad: f32, spread_rad: f32) -> f32 {
    1.0 / (1.0 + (wrap(error_rad) / spread_rad).powi(2))
}

/// The same as a Gaussian, for what either is so or is not.
pub(super) fn close_fit(error_rad: f32, spread_rad: f32) -> f32 {
    (-0.5 * (wrap(error_rad) / spread_rad).powi(2)).exp()
}

/// Someone in view, as the user sees them.
pub(super) struct Sighting {
    pub distance_m: f32,
    bearing_rad: f32,
    across_mps: f32,
    closing_mps: f32,
    /// How far to their side a way past them leads.
    berth_rad: f32,
}

impl Sighting {
    pub fn of(percept: &Percept) -> Self {
        let offset = percept.agent.position - percept.user.place.position;
        let distance_m = offset.length().max(BODY_M);
        Self {
            distance_m,
            bearing_rad: heading(offset),
            across_mps: percept.agent_velocity.perp_dot(offset) / distance_m,
            closing_mps: (-percept.agent_velocity.dot(offset) / distance_m).max(0.0),
            berth_rad: (BERTH_M / distance_m).min(1.0).asin(),
        }
    }

    /// From 0 to 1, how well a gaze that is smoothed over `lag_s` is on them.
    fn gazed_at(&self, model: &Parameters, cues: &Cues, gaze_rad: f32, lag_s: f32) -> f32 {
        let lagging_rad = self.bearing_rad - self.across_mps / self.distance_m * lag_s;
        let width_m = model.walking_gaze_width_m * cues.walking;
        fit(gaze_rad - lagging_rad, model.gaze_spread_deg.to_radians().hypot(width_m / self.distance_m))
    }

    /// From 0 to 1, how well the course leads to them.
    fn headed_for(&self, model: &Parameters, cues: &Cues, stared_at: f32, everyone: &[Option<Self>]) -> f32 {
        // Anything from trailing someone who moves to cutting them off is a way to them.
        let lag_rad = -self.across_mps / self.distance_m * model.course_smoothing_s;
        let lead_rad = LEAD * (self.across_mps / cues.speed_mps.max(0.5)).clamp(-1.0, 1.0);
        let off_rad = wrap(cues.course_rad - self.bearing_rad);
        let error_rad = off_rad - off_rad.max(lag_rad.min(lead_rad)).min(lag_rad.max(lead_rad));
        let spread_rad = model.course_spread_deg.to_radians().hypot(SWAY_MPS / cues.speed_mps.max(0.1));
        // A wide allowance is met by chance more often.
        let straight = fit(error_rad, spread_rad) / (1.0 + (lead_rad - lag_rad).abs() / (2.5 * spread_rad));
        // Someone who keeps their eyes on a person need not walk straight at them.
        let curved = model.curving * stared_at * close_fit(error_rad, model.curve_deg.to_radians());
        let direct = straight.max(curved);
        let is_passed = |other: &Self| self.is_behind(other) && other.is_passed_by(cues.course_rad, spread_rad);
        if direct < model.giving_way && everyone.iter().flatten().any(is_passed) { model.giving_way } else { direct }
    }

    fn is_behind(&self, other: &Self) -> bool {
        other.distance_m < self.distance_m - BODY_M
            && wrap(self.bearing_rad - other.bearing_rad).abs() < other.berth_rad
    }

    fn is_passed_by(&self, course_rad: f32, spread_rad: f32) -> bool {
        (wrap(course_rad - self.bearing_rad).abs() - self.berth_rad).abs() < 2.0 * spread_rad + self.berth_rad / 3.0
    }

    /// What it says for them that the user has kept to one line. That tells neighbours apart even in a slow walk.
    fn straight_walk_hz(&self, model: &Parameters, cues: &Cues) -> f32 {
        let spread_rad = model.course_spread_deg.to_radians();
        let on_line = fit(cues.leg_course_rad - self.bearing_rad, spread_rad)
            * fit(cues.course_rad - cues.leg_course_rad, spread_rad);
        let gazed_at = fit(cues.leg_gaze_rad - self.bearing_rad, model.gaze_spread_deg.to_radians());
        let weight = cues.straightness / (1.0 + (self.across_mps / STILL_MPS).powi(2));
        weight * (model.straight_course_weight_hz * on_line + model.straight_gaze_weight_hz * gazed_at)
    }

    /// The log-likelihood a second that the user means them, less that of the user's meaning nobody.
    pub fn evidence_hz(&self, model: &Parameters, cues: &Cues, everyone: &[Option<Self>]) -> f32 {
        let stared_at = self.gazed_at(model, cues, cues.stare_rad, model.stare_s);
        let gazed_at = self.gazed_at(model, cues, cues.gaze_rad, model.gaze_smoothing_s).max(stared_at);
        // A walker looks where they go whatever they mean, so such a look adds little to what their course says.
        let ahead = model.looking_ahead
            * cues.walking
            * close_fit(cues.gaze_rad - cues.course_rad, model.gaze_spread_deg.to_radians());
        let by_gaze = (model.glancing + gazed_at.max(ahead)) / (model.glancing + model.idle_gaze.max(ahead));
        let gaze_hz = (cues.steadiness * model.standing_gaze_weight_hz).lerp(model.gaze_weight_hz, cues.walking);

        let headed_for = self.headed_for(model, cues, stared_at, everyone);
        let by_course = (model.straying + headed_for) / (model.straying + model.idle_course);
        // A user who does not mean someone who comes at them turns aside early.
        let meeting_mps = cues.speed_mps + model.oncoming_share * self.closing_mps;
        let course_hz = model.course_weight_hz * cues.walking * meeting_mps.powf(model.course_speed_power);

        // Far people are ahead of a walker by chance more often than near ones. One who comes will soon be near.
        let soon_m = self.distance_m - model.foresight_s * self.closing_mps;
        let by_distance = (model.near_m / soon_m.max(BODY_M)).min(1.0);
        // A straight walk leads to someone far as well as near.
        let distance_hz =
            (1.0 - cues.straightness) * model.standing_distance_weight_hz.lerp(model.distance_weight_hz, cues.walking);

        gaze_hz * by_gaze.ln()
            + course_hz * by_course.ln()
            + distance_hz * by_distance.ln()
            + self.straight_walk_hz(model, cues)
    }
}
