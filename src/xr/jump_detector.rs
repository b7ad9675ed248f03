//! Notices a play area that has moved unannounced, by a head that jumps as no head can.
//!
//! SteamVR's own Recenter moves STAGE (ValveSoftware/SteamVR-for-Linux 900), and may send no event.

use std::f32::consts::PI;

use base::space::{Pose, wrap};

/// What a head can do along a line, in metres, or about an axis, in degrees.
struct Limits {
    /// The speed that a head is granted after a long wait, each second.
    max_speed: f32,
    acceleration: f32,
    /// Tracking itself can jump by this much.
    slack: f32,
    /// How near a recentring puts the head to the origin.
    centred: f32,
    /// The slack for a head that lands there.
    centred_slack: f32,
}

const MOVING: Limits = Limits { max_speed: 3.0, acceleration: 15.0, slack: 0.15, centred: 0.02, centred_slack: 0.08 };
const TURNING: Limits =
    Limits { max_speed: 700.0, acceleration: 5000.0, slack: 15.0, centred: 2.0, centred_slack: 5.0 };
/// After this long unseen, a head could be anywhere in the room.
const GAP_S: f32 = 0.5;

#[derive(Default)]
pub struct JumpDetector {
    /// As last tracked.
    head: Option<Pose>,
    unseen_s: f32,
    /// Of moving and of turning.
    speeds: [f32; 2],
}

/// A recentring puts the origin under the head, and forwards where it faces.
fn is_centred(head: &Pose) -> bool {
    let place = head.on_ground();
    place.position.length() < MOVING.centred && wrap(place.heading_rad - PI).abs().to_degrees() < TURNING.centred
}

impl JumpDetector {
    /// `head` is absent while it is not tracked. Returns whether it has jumped.
    pub fn update(&mut self, head: Option<Pose>, dt_s: f32) -> bool {
        self.unseen_s += dt_s;
        let Some(head) = head else { return false };
        let dt_s = std::mem::take(&mut self.unseen_s).max(1e-3);
        let Some(before) = self.head.replace(head) else {
            self.speeds = [MOVING.max_speed, TURNING.max_speed];
            return false;
        };
        // A recentring turns the room only about the vertical, so a nod at the origin is none.
        let turn_rad = if is_centred(&head) {
            wrap(head.on_ground().heading_rad - before.on_ground().heading_rad).abs()
        } else {
            before.rotation.angle_between(head.rotation)
        };
        let ways = [before.position.distance(head.position), turn_rad.to_degrees()];
        let mut has_jumped = false;
        for ((limits, way), speed) in [MOVING, TURNING].iter().zip(ways).zip(&mut self.speeds) {
            let reach = dt_s * (*speed + limits.acceleration * dt_s).min(speed.max(limits.max_speed));
            let is_too_far = if !is_centred(&head) {
                way > reach + limits.slack
            } else if dt_s > GAP_S {
                way > limits.slack
            } else {
                way > reach + limits.centred_slack
            };
            *speed = if is_too_far { limits.max_speed } else { way / dt_s };
            has_jumped |= is_too_far;
        }
        has_jumped
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};
    use proptest::prelude::*;

    use super::*;
    use base::space::Placement;

    #[test]
    fn a_nod_at_the_origin_in_a_slow_frame_is_no_recentring_but_a_turn_to_it_is() {
        for (heading_rad, pitch_rad, has_jumped) in [(PI, -0.6, false), (PI - 0.6, 0.0, true)] {
            let mut jump_detector = JumpDetector::default();
            let eyes = Vec3::Y * 1.7;
            jump_detector.update(Some(Pose::facing(eyes, heading_rad, pitch_rad)), 0.01);
            assert_eq!(jump_detector.update(Some(Pose::facing(eyes, PI, 0.0)), 0.7), has_jumped);
        }
    }

    /// The frames, of two seconds, on which a jump is noticed.
    fn noticed(fps: u32, head_at: impl Fn(f32) -> Option<Pose>) -> Vec<u32> {
        let mut jump_detector = JumpDetector::default();
        let dt_s = 1.0 / fps as f32;
        (0..2 * fps).filter(|&frame| jump_detector.update(head_at(frame as f32 / fps as f32), dt_s)).collect()
    }

    fn standing(x: f32, heading_rad: f32) -> Pose {
        Pose::facing(Vec3::new(x, 1.6, 0.0), heading_rad, -0.2)
    }

    #[test]
    fn f48_running_and_whipping_the_head_round_are_no_jumps_even_unseen() {
        for fps in [10, 45, 90, 144] {
            let head = |time_s: f32| standing(0.9 * (3.0 * time_s).sin(), 1.4 * (8.0 * time_s).sin());
            assert_eq!(noticed(fps, |time_s| Some(head(time_s))), [0; 0]);
            assert_eq!(noticed(fps, |time_s| (!(0.3..1.0).contains(&time_s)).then(|| head(time_s))), [0; 0]);
        }
    }

    #[test]
    fn f48_a_recentring_is_noticed_though_it_is_small_or_happens_unseen() {
        let recentred = |before: Pose, unseen_s: f32| {
            noticed(90, |time_s| match time_s {
                1.0.. => Some(standing(0.0, PI)),
                _ => (time_s < 1.0 - unseen_s).then_some(before),
            })
        };
        assert_eq!(recentred(standing(0.1, PI), 0.0), [90]);
        assert_eq!(recentred(standing(0.0, PI - 0.12), 0.0), [90]);
        assert_eq!(recentred(standing(1.0, 1.0), 0.8), [90]);
        assert_eq!(recentred(standing(0.05, PI), 0.8), [0; 0]);
    }

    proptest! {
        #![proptest_config(base::testing::cases(200))]

        #[test]
        fn f48_a_shift_or_turn_of_the_room_is_noticed_once_in_the_middle_of_a_walk(
            fps in 45u32..145, way_rad in -PI..PI, shift_m in 0.25f32..3.0, turn_rad in 0.35f32..PI, shifts: bool,
        ) {
            let moved = if shifts { Placement { position: Vec2::from_angle(way_rad) * shift_m, heading_rad: 0.0 } } else { Placement { position: Vec2::ZERO, heading_rad: turn_rad.copysign(way_rad) } };
            let head = |time_s: f32| standing(time_s - 1.0, 1.0);
            let frames = noticed(fps, |time_s| Some(if time_s < 1.0 { head(time_s) } else { moved.pose(&head(time_s)) }));
            prop_assert_eq!(frames, [fps]);
        }
    }
}
