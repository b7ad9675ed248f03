//! How often, and with how many bones, a person is animated. The smaller they look, the less it takes.

use glam::{Mat4, Vec2};

use animation::Bone;
use base::space::at_height;
use render::Visibility;

/// A person is near while a pixel covers less than an iris, and on any display as far as a gaze is a study's concern.
const IRIS_M: f32 = 0.01;
const NEAR_M: f32 = 6.0;
/// How many times further off a person counts who is out of view, and how many times nearer one whose face matters.
const UNSEEN: f32 = 3.0;
const WATCHED: f32 = 2.5;
/// It is reached at three times the distance at which a person stops being near.
const LONGEST_PERIOD_S: f32 = 0.05;
/// A spectator's picture is drawn less often than the headset's, and must count for that long.
const MEMORY_S: f32 = 0.1;

/// The large bones, from the place where the person stands.
type KeyPose = [Mat4; Bone::LARGE];

/// One person's level of detail in time: when their body advances, and their limbs in between.
#[derive(Default)]
pub struct AnimationLod {
    /// Between advances of the body. 0 is every frame.
    period_s: f32,
    observed_s_ago: f32,
    /// Through the period. People begin at different phases, so that each frame has as many to advance.
    phase: f32,
    /// Since the latest advance, and between the two before.
    since_s: f32,
    interval_s: f32,
    /// The two latest poses, and how many advances there have been since.
    keys: Option<(Box<[KeyPose; 2]>, u32)>,
}

/// Above 1, a person's face and fingers are too small to move.
pub fn remoteness(visibility: &Visibility, is_watched: bool) -> f32 {
    let size = (visibility.pixel_m / IRIS_M).min(visibility.distance_m / NEAR_M);
    size * if !visibility.is_in_view {
        UNSEEN
    } else if is_watched {
        WATCHED.recip()
    } else {
        1.0
    }
}

impl AnimationLod {
    pub fn new(phase: f32) -> Self {
        Self { phase, ..Self::default() }
    }

    /// Of the pictures that were drawn lately, the one that shows the person largest sets the rate.
    pub fn observe(&mut self, remoteness: f32) {
        let period_s = LONGEST_PERIOD_S * ((remoteness - 1.0) / 2.0).clamp(0.0, 1.0);
        if period_s <= self.period_s || self.observed_s_ago > MEMORY_S {
            self.period_s = period_s;
            self.observed_s_ago = 0.0;
        }
    }

    pub fn is_full(&self) -> bool {
        self.period_s == 0.0
    }

    pub fn has_just_advanced(&self) -> bool {
        self.since_s == 0.0
    }

    /// The time by which the body is to advance on this frame, if it is.
    pub fn due(&mut self, dt_s: f32, is_forced: bool) -> Option<f32> {
        self.observed_s_ago += dt_s;
        self.since_s += dt_s;
        if dt_s < self.period_s && dt_s > 0.0 && !is_forced {
            self.phase += dt_s / self.period_s;
            if self.phase < 1.0 {
                return None;
            }
            self.phase -= 1.0;
        }
        self.interval_s = std::mem::take(&mut self.since_s);
        if let Some((_, advances)) = &mut self.keys {
            *advances = advances.saturating_add(1 + u32::from(is_forced));
        }
        Some(self.interval_s)
    }

    /// Appends the large bones of someone who is now at `position`. The limbs are a period behind, between two poses,
    /// so they move on every frame and a planted foot stays put. `solve` gives the latest pose, at `solved_at`.
    pub fn write_skinning(
        &mut self,
        solve: impl Fn() -> KeyPose,
        solved_at: Vec2,
        position: Vec2,
        out: &mut Vec<Mat4>,
    ) {
        let moved = |matrix: Mat4, by: Vec2| Mat4 { w_axis: matrix.w_axis + at_height(by, 0.0).extend(0.0), ..matrix };
        let key = || solve().map(|matrix| moved(matrix, -solved_at));
        let (keys, advances) = self.keys.get_or_insert_with(|| (Box::new([key(); 2]), 0));
        match std::mem::take(advances) {
            0 => {}
            1 => **keys = [keys[1], key()],
            _ => **keys = [key(); 2],
        }
        let share = (1.0 + (self.since_s - self.period_s) / self.interval_s.max(1e-4)).clamp(-1.0, 1.5);
        out.extend(keys[0].iter().zip(&keys[1]).map(|(from, to)| moved(*from * (1.0 - share) + *to * share, position)));
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_distant_walkers_limbs_move_evenly_and_a_planted_foot_stays_put_at_any_frame_rate() {
        for (hz, remoteness) in [(80.0, 9.0), (90.0, 1.7), (144.0, 2.3), (144.0, 9.0)] {
            let mut lod = AnimationLod::new(0.3);
            let mut solved_s = 0.0;
            let mut advances = 0;
            let mut shown = Vec::new();
            for frame in 1..=hz as u32 {
                let time_s = frame as f32 / hz;
                let mut out = Vec::new();
                if lod.due(1.0 / hz, false).is_some() {
                    solved_s = time_s;
                    advances += 1;
                }
                // The first bone is planted, and the second swings at 3 m/s.
                let solve =
                    || std::array::from_fn(|bone| Mat4::from_translation(Vec3::X * 3.0 * bone as f32 * solved_s));
                lod.observe(remoteness);
                lod.write_skinning(solve, Vec2::X * 1.4 * solved_s, Vec2::X * 1.4 * time_s, &mut out);
                shown.push([out[0].w_axis.x, out[1].w_axis.x]);
            }
            assert!((advances as f32) < 0.7 * hz, "{advances} at {hz} Hz");
            for pair in shown[shown.len() / 4..].windows(2) {
                assert!((pair[1][0] - pair[0][0]).abs() < 1e-4, "{pair:?} at {hz} Hz");
                assert!((pair[1][1] - pair[0][1] - 3.0 / hz).abs() < 1e-4, "{pair:?} at {hz} Hz");
            }
        }
    }

    #[test]
    fn a_crowd_that_slows_down_together_is_spread_evenly_over_the_frames() {
        let mut crowd: Vec<_> = (0..1000).map(|index| AnimationLod::new(base::seed::unit(0, index))).collect();
        for frame in 0..60 {
            let due = crowd
                .iter_mut()
                .filter_map(|lod| {
                    lod.observe(9.0);
                    lod.due(1.0 / 144.0, false)
                })
                .count();
            assert!(frame < 20 || (100..180).contains(&due), "{due} on frame {frame}");
        }
    }

    #[test]
    fn whoever_is_within_six_metres_and_in_view_is_near_on_the_coarsest_display() {
        let visibility = |distance_m, is_in_view| Visibility { distance_m, pixel_m: 1.0, is_in_view, casts: [true; 2] };
        assert!(remoteness(&visibility(5.9, true), false) < 1.0 && remoteness(&visibility(14.0, true), true) < 1.0);
        assert!(remoteness(&visibility(6.1, true), false) > 1.0 && remoteness(&visibility(3.0, false), true) > 1.0);
    }
}
