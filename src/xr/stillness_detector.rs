//! Tells a headset that has been put down, where the runtime has no wear sensor: no worn one lies still.

use base::space::Pose;

/// Tracking jitters by less than these, and even someone who holds still sways by more.
const SWAY_M: f32 = 0.002;
const SWAY_DEG: f32 = 0.3;
const LYING_S: f32 = 5.0;

#[derive(Default)]
pub struct StillnessDetector {
    /// As of the last movement.
    rested: Pose,
    latest: Pose,
    still_s: f32,
}

impl StillnessDetector {
    /// Returns whether the headset is lying somewhere.
    pub fn update(&mut self, head: Pose, dt_s: f32) -> bool {
        // Real tracking always jitters. A pose that repeats exactly is simulated or stale, and tells nothing.
        let is_measured = std::mem::replace(&mut self.latest, head) != head;
        let turn_deg = ((self.rested.rotation.inverse() * head.rotation).xyz().length() * 2.0).to_degrees();
        if self.rested.position.distance(head.position) > SWAY_M || turn_deg > SWAY_DEG {
            self.rested = head;
            self.still_s = 0.0;
        } else if is_measured {
            self.still_s += dt_s.min(1.0);
        }
        self.still_s > LYING_S
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_headset_that_only_jitters_is_lying_until_it_is_lifted_and_one_that_sways_is_worn() {
        let mut stillness_detector = StillnessDetector::default();
        let mut lying_s = |swing_m: f32, hz: f32| {
            let head =
                |frame: u32| Vec3::new(swing_m * (frame as f32 / 90.0 * hz * std::f32::consts::TAU).sin(), 1.6, 0.0);
            (0..900).filter(|&frame| stillness_detector.update(Pose::facing(head(frame), 0.0, 0.0), 1.0 / 90.0)).count()
                / 89
        };
        assert_eq!([lying_s(0.0, 0.0), lying_s(0.0005, 17.0), lying_s(0.05, 5.0), lying_s(0.005, 0.3)], [0, 5, 0, 0]);
    }
}
