//! How well the user's gaze and course fit their meaning one person.

use glam::FloatExt;

use super::cues::Cues;
use crate::perception::Percept;
use base::space::{heading, wrap};
use scene::parameters::joint::Parameters;

/// Nobody counts as nearer than this.
const BODY_M: f32 = 0.12;
/// How wide of someone a user walks.
const BERTH_M: f32 = 0.6;
/// How much of the angle that would cut off a passer-by a user is expected to take, at most.
const LEAD: f32 = 0.3;
/// From the last who is near to the first who is far.
const NEAR_TO_FAR_M: f32 = 0.5;
/// How much a passing gaze at someone far counts, beside one at someone near.
const FAR_GAZE: f32 = 0.2;

/// 1 for no error. It falls as a Cauchy density does, because real people are often far off.
pub(super) fn fit(error_rad: f32, spread_rad: f32) -> f32 {
    1.0 / (1.0 + (wrap(error_rad) / spread_rad).powi(2))
}

/// The same as a Gaussian, for what either is so or is not.
fn close_fit(error_rad: f32, spread_rad: f32) -> f32 {
    (-0.5 * (wrap(error_rad) / spread_rad).powi(2)).exp()
}

/// Someone in view, as the user sees them.
pub(super) struct Sighting {
    distance_m: f32,
    bearing_rad: f32,
    across_mps: f32,
    closing_mps: f32,
    /// How far to their side a way past them leads.
    berth_rad: f32,
    /// From 0 for far to 1 for near.
    nearness: f32,
    /// From 0 towards 1, the longer the user has looked at them.
    interest: f32,
}

impl Sighting {
    pub fn of(model: &Parameters, percept: &Percept, dwell_s: f32) -> Self {
        let offset = percept.agent.position - percept.user.place.position;
        let distance_m = offset.length().max(BODY_M);
        let closing_mps = (-percept.agent_velocity.dot(offset) / distance_m).max(0.0);
        // One who comes will soon be near.
        let soon_m = distance_m - model.foresight_s * closing_mps;
        Self {
            distance_m,
            bearing_rad: heading(offset),
            across_mps: percept.agent_velocity.perp_dot(offset) / distance_m,
            closing_mps,
            berth_rad: (BERTH_M / distance_m).min(1.0).asin(),
            nearness: (1.0 - (soon_m - model.near_m) / NEAR_TO_FAR_M).clamp(0.0, 1.0),
            interest: dwell_s / (dwell_s + model.half_dwell_s),
        }
    }

    /// From 0 to 1, how likely the user is to come to mean them.
    pub fn prior(&self, model: &Parameters) -> f32 {
        (model.far_take_up * self.interest).lerp(1.0, self.nearness)
    }

    /// How far a gaze that is smoothed over `lag_s` is off them.
    fn gaze_error_rad(&self, gaze_rad: f32, lag_s: f32) -> f32 {
        gaze_rad - self.bearing_rad + self.across_mps / self.distance_m * lag_s
    }

    /// From 0 to 1, how much of this moment counts as looking at them.
    pub fn dwelt_on(&self, model: &Parameters, cues: &Cues) -> f32 {
        fit(self.gaze_error_rad(cues.stare_rad, model.stare_s), model.dwell_spread_deg.to_radians())
    }

    /// From 0 to 1, how well a gaze that is smoothed over `lag_s` is on them.
    fn gazed_at(&self, model: &Parameters, cues: &Cues, gaze_rad: f32, lag_s: f32) -> f32 {
        let width_m = model.walking_gaze_width_m * cues.walking;
        let spread_rad = model.gaze_spread_deg.to_radians().hypot(width_m / self.distance_m);
        fit(self.gaze_error_rad(gaze_rad, lag_s), spread_rad)
    }

    /// From 0 to 1, how well the course leads to them.
    fn headed_for(&self, model: &Parameters, cues: &Cues, stared_at: f32, everyone: &[Option<Self>]) -> f32 {
        // Anything from trailing someone who moves to cutting them off is a way to them.
        let lag_rad = -self.across_mps / self.distance_m * model.course_smoothing_s;
        let lead_rad = LEAD * (self.across_mps / cues.speed_mps.max(0.5)).clamp(-1.0, 1.0);
        let off_rad = wrap(cues.course_rad - self.bearing_rad);
        let error_rad = off_rad - off_rad.max(lag_rad.min(lead_rad)).min(lag_rad.max(lead_rad));
        let spread_rad = model.course_spread_deg.to_radians().hypot(model.sway_mps / cues.speed_mps.max(0.1));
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

    fn gaze_evidence_hz(&self, model: &Parameters, cues: &Cues, stared_at: f32) -> f32 {
        let gazed_at = self.gazed_at(model, cues, cues.gaze_rad, model.gaze_smoothing_s).max(stared_at);
        // A walker looks where they go whatever they mean, so such a look adds little to what their course says.
        let ahead = model.looking_ahead
            * cues.walking
            * close_fit(cues.gaze_rad - cues.course_rad, model.gaze_spread_deg.to_radians());
        let ratio = (model.glancing + gazed_at.max(ahead)) / (model.glancing + model.idle_gaze.max(ahead));
        (cues.steadiness * model.standing_gaze_weight_hz).lerp(model.gaze_weight_hz, cues.walking) * ratio.ln()
    }

    fn near_walk_evidence_hz(&self, model: &Parameters, cues: &Cues, stared_at: f32, everyone: &[Option<Self>]) -> f32 {
        let headed_for = self.headed_for(model, cues, stared_at, everyone);
        let ratio = (model.straying + headed_for) / (model.straying + model.idle_course);
        // A user who does not mean someone who comes at them turns aside early.
        let meeting_mps = cues.speed_mps + model.oncoming_weight * self.closing_mps;
        model.course_weight_hz * meeting_mps.powf(model.course_speed_power) * ratio.ln()
    }

    /// Far people are often ahead of a walker by chance, so it takes a lasting look to single one out.
    fn far_walk_evidence_hz(&self, model: &Parameters, cues: &Cues, stared_at: f32) -> f32 {
        let headed_for = fit(cues.course_rad - self.bearing_rad, model.far_course_spread_deg.to_radians());
        let gaze_hz = model.far_gaze_weight_hz * cues.speed_mps.powf(model.far_speed_power) * stared_at;
        (-model.far_doubt_hz).lerp(gaze_hz + model.far_course_weight_hz * headed_for, self.interest)
    }

    /// The log-odds that they gain in a second, against the user's meaning nobody.
    pub fn evidence_hz(&self, model: &Parameters, cues: &Cues, everyone: &[Option<Self>]) -> f32 {
        let stared_at = self.gazed_at(model, cues, cues.stare_rad, model.stare_s);
        let gaze_hz =
            (FAR_GAZE * self.interest).lerp(1.0, self.nearness) * self.gaze_evidence_hz(model, cues, stared_at);
        let mut walk_hz = self.far_walk_evidence_hz(model, cues, stared_at);
        if self.nearness > 0.0 {
            walk_hz = walk_hz.lerp(self.near_walk_evidence_hz(model, cues, stared_at, everyone), self.nearness);
        }
        gaze_hz + cues.walking * walk_hz
    }
}
