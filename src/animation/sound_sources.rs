//! What can be heard of a person.

use glam::Vec3;

use super::{Action, Body, Rig, Viseme};
use base::space::{at_height, direction};

/// For an adult: from between the eyes down to the lips, and from the neck's axis out to them.
const LIPS_BELOW_EYES_M: f32 = 0.07;
const LIPS_AHEAD_M: f32 = 0.11;

/// A foot that has just come down.
#[derive(Clone, Copy, Debug)]
pub struct Footfall {
    pub position: Vec3,
    pub speed_mps: f32,
}

impl Body {
    /// The foot that came down in the latest `advance`, if one did.
    pub fn footfall(&self) -> Option<Footfall> {
        let position = at_height(self.gait.steps.landed?, 0.0);
        Some(Footfall { position, speed_mps: self.trajectory.velocity.length() })
    }

    /// To within a few centimetres, without the cost of a pose.
    pub fn mouth(&self, rig: &Rig) -> Vec3 {
        let ahead = direction(self.trajectory.heading_rad + self.gaze.head_yaw_rad.value) * LIPS_AHEAD_M * rig.size;
        at_height(self.trajectory.position + ahead, rig.eye_height_m - LIPS_BELOW_EYES_M * rig.size) + self.gaze.shift
    }

    /// Where others look to meet its eyes.
    pub fn eyes(&self, rig: &Rig) -> Vec3 {
        self.mouth(rig) + Vec3::Y * LIPS_BELOW_EYES_M * rig.size
    }

    /// The mouth's shape in a `talk` action.
    pub fn viseme(&self) -> Option<Viseme> {
        let sounds = self.actions.active_actions().filter_map(|active| match &active.timed.action {
            Action::Talk(Some(speech)) if active.since_s < active.timed.for_s => Some(speech.at(active.since_s)),
            _ => None,
        });
        sounds.last()
    }
}
