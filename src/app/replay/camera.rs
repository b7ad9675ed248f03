//! From where a replay is seen. In a headset the view never moves by itself, but in a blink.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ViewerTransform;
use crate::ui::Viewpoint;
use base::input::UserInput;
use base::space::{Placement, Pose, at_height, wrap};

/// Roofs and crowns are cut away above this.
pub const CUT_M: f32 = 2.6;
/// In a headset the scene lies on the floor as a model this wide.
const MODEL_M: f32 = 2.5;
/// A headset's viewer is put back in the participant's place once that has moved or turned this far.
const STRAYED_M: f32 = 1.5;
const STRAYED_RAD: f32 = 1.0;
const HOP_M: f32 = 2.0;
/// A window's free camera is this many times as fast as a walk.
const SPEED_FACTOR: f32 = 3.0;

pub struct ReplayCamera {
    pub viewpoint: Viewpoint,
    pub viewer_transform: ViewerTransform,
    /// How often a headset's viewer has been put somewhere.
    pub blinks: u32,
    /// The middle of what happens, facing up the picture.
    field_middle: Placement,
    field_width_m: f32,
    /// Where the viewer was last put, or has flown to. None after a change of viewpoint.
    place: Option<Placement>,
    height_m: f32,
    /// At the frame before, in the room.
    before: UserInput,
}

fn is_pushed(stick: Vec2) -> bool {
    stick.length() > 0.6
}

impl ReplayCamera {
    /// `spots` are what the view from above has to take in.
    pub fn new(viewpoint: Viewpoint, start: Placement, spots: impl Iterator<Item = Vec2>) -> Self {
        let own = spots.map(|spot| start.inverse().point(spot));
        let (low, high) = own.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), spot| (low.min(spot), high.max(spot)));
        Self {
            viewpoint,
            viewer_transform: ViewerTransform::default(),
            blinks: 0,
            field_middle: Placement { position: start.point(low.midpoint(high)), ..start },
            field_width_m: (high - low).max_element().max(6.0) + 4.0,
            place: None,
            height_m: 0.0,
            before: UserInput::default(),
        }
    }

    pub fn choose(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
        self.place = None;
    }

    /// A window's camera. `input` is its user's, whose steps move it; Q and E lower and raise it.
    pub fn fly(&mut self, input: &UserInput, participant: &Pose, dt_s: f32) -> Pose {
        let before = std::mem::replace(&mut self.before, *input).head.on_ground();
        let step = before.inverse().place(&input.head.on_ground());
        let rise = input.hands[1].stick.x * dt_s;
        let is_top = self.viewpoint == Viewpoint::Top;
        let place = match self.place {
            Some(place) => {
                let speed_factor = if is_top { self.height_m / 2.0 } else { SPEED_FACTOR };
                place.place(&Placement { position: step.position * speed_factor, ..step })
            }
            None if is_top => {
                self.height_m = self.field_width_m * 0.5 / FRAC_PI_6.tan() + 1.0;
                self.field_middle
            }
            None => {
                self.height_m = 2.3;
                behind(participant)
            }
        };
        self.place = Some(place);
        self.height_m = (self.height_m * rise.exp()).clamp(if is_top { 2.0 * CUT_M } else { 0.2 }, 300.0);
        let pitch_rad = if is_top { -FRAC_PI_2 } else { input.head.forward().y.clamp(-1.0, 1.0).asin() - 0.25 };
        let camera = match self.viewpoint {
            Viewpoint::Participant => *participant,
            Viewpoint::Free | Viewpoint::Top => {
                Pose::facing(at_height(place.position, self.height_m), place.heading_rad, pitch_rad)
            }
        };
        self.viewer_transform = ViewerTransform::between(&input.head, &camera, 1.0);
        camera
    }

    /// A headset's viewer walks for real. A stick turns them, and hops forwards or back.
    pub fn walk(&mut self, input: &UserInput, participant: &Pose) {
        let before = std::mem::replace(&mut self.before, *input);
        let sticks = input.hands.iter().zip(before.hands).map(|(now, before)| (now.stick, before.stick));
        let push = sticks.into_iter().find(|&(now, before)| is_pushed(now) && !is_pushed(before)).map(|(now, _)| now);
        let scale = if self.viewpoint == Viewpoint::Top { self.field_width_m / MODEL_M } else { 1.0 };
        let theirs = participant.on_ground();
        let has_strayed = |place: Placement| {
            place.position.distance(theirs.position) > STRAYED_M
                || wrap(place.heading_rad - theirs.heading_rad).abs() > STRAYED_RAD
        };
        let place = match (self.viewpoint, self.place, push) {
            (Viewpoint::Participant, place, _) if place.is_none_or(has_strayed) => theirs,
            (Viewpoint::Participant, ..) | (_, Some(_), None) => return,
            (Viewpoint::Free, None, _) => behind(participant),
            (Viewpoint::Top, None, _) => self
                .field_middle
                .place(&Placement { position: Vec2::NEG_Y * self.field_width_m * 0.6, heading_rad: 0.0 }),
            (_, Some(_), Some(push)) => {
                let step = if push.x.abs() > push.y.abs() {
                    Placement { position: Vec2::ZERO, heading_rad: -push.x.signum() * FRAC_PI_6 }
                } else {
                    Placement { position: Vec2::Y * push.y.signum() * HOP_M * scale.sqrt(), heading_rad: 0.0 }
                };
                self.viewer_transform.apply(&input.head).on_ground().place(&step)
            }
        };
        self.place = Some(place);
        self.blinks += 1;
        self.viewer_transform = ViewerTransform::standing(&input.head, &place, scale);
    }

    /// Where flat marks are to face. In a window from above, that is the foot of the picture, so that all
    /// read the same way.
    pub fn marks_face(&self, eye: &Pose) -> Vec3 {
        match self.viewpoint {
            Viewpoint::Top if self.viewer_transform.scale == 1.0 => {
                at_height(eye.position.xz() - eye.on_ground().forward() * 1e3, 4e3)
            }
            _ => eye.position,
        }
    }
}

fn behind(head: &Pose) -> Placement {
    head.on_ground().place(&Placement { position: Vec2::NEG_Y * 3.0, heading_rad: 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headsets_view_stays_level_and_still_between_blinks() {
        let viewer = UserInput::standing(Placement { position: Vec2::new(0.4, -0.7), heading_rad: 2.0 });
        for viewpoint in [Viewpoint::Participant, Viewpoint::Free, Viewpoint::Top] {
            let mut camera = ReplayCamera::new(viewpoint, Placement::default(), [Vec2::Y * 10.0].into_iter());
            for tick in 0..900 {
                let before = (camera.viewer_transform, camera.blinks);
                let time_s = tick as f32 / 90.0;
                let participant = Pose::facing(Vec3::new(0.0, 1.7, time_s), 0.3 * time_s.sin(), -0.5);
                camera.walk(&viewer, &participant);
                assert!(camera.viewer_transform == before.0 || camera.blinks > before.1);
                assert!((camera.viewer_transform.pose.rotation * Vec3::Y).abs_diff_eq(Vec3::Y, 1e-5));
                assert!(camera.viewer_transform.pose.position.y.abs() < 1e-4);
                let apart_m =
                    camera.viewer_transform.apply(&viewer.head).position.xz().distance(participant.position.xz());
                assert!(viewpoint != Viewpoint::Participant || apart_m <= 1.501);
            }
            assert_eq!(camera.blinks, if viewpoint == Viewpoint::Participant { 7 } else { 1 });
        }
    }
}
