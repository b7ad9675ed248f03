//! Getting into a seat and out of it, which no walker could: turn round, sit, and swing the legs under the table.

use glam::Vec2;

use animation::{SETBACK_M, SITTING_DOWN_S};
use base::space::Placement;
use scene::Seat;

const TURNING_S: f32 = 1.5;
const SWINGING_S: f32 = 1.8;
/// From here on, the guest is seated.
pub const SITS_AT_S: f32 = TURNING_S;
pub const SEATED_AT_S: f32 = TURNING_S + SITTING_DOWN_S + SWINGING_S;
/// In getting out, the times run backwards, and rising begins here.
pub const RISES_AT_S: f32 = TURNING_S + SITTING_DOWN_S;

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Where the feet are, `time_s` after arriving at `from`.
pub fn feet(seat: &Seat, from: Placement, time_s: f32) -> Placement {
    let hips = seat.entered().lerp(&seat.place(), ease((time_s - RISES_AT_S) / SWINGING_S));
    let feet = Placement { position: hips.point(Vec2::Y * SETBACK_M), ..hips };
    from.lerp(&feet, ease(time_s / TURNING_S))
}
