//! The walk up to the target in a recorded trial.

use std::sync::Arc;

use super::TimedWalk;
use crate::walk::{Frame, Walk};
use base::clock::{TICK_HZ, TICK_S};
use base::locomotion::LocomotionMethod;
use scene::Scene;
use sim::Simulation;
use sim::perception::User;
use trial::recording::Recording;

/// Someone who stays further from the target has not walked up to it.
const NEAR_M: f32 = 2.0;
/// They have arrived once they are this close to the nearest that they come.
const ARRIVED_M: f32 = 0.1;
const LONGEST_TICKS: u64 = 600 * TICK_HZ;

/// None if the scene has no target, or the participant never came near it. The agents move as they were recorded.
pub fn approach_in(scene: Scene, seed: u64, recording: &Recording) -> Option<TimedWalk> {
    let (target, track) = (scene.target()?, &recording.track);
    let mut snapshot = Simulation::new(Arc::new(scene), seed).into_snapshot();
    let mut user = User { place: track.input(0).gaze_on_ground(), velocity: glam::Vec2::ZERO };
    let mut frames = Vec::new();
    for tick in 1..=((track.end_s() * TICK_HZ as f64).round() as u64).min(LONGEST_TICKS) {
        recording.show(tick, &mut snapshot);
        let input = track.input(tick);
        match input.moved_by {
            None | Some(LocomotionMethod::Smooth) => drop(user.follow(input.gaze_on_ground())),
            Some(means) => user.put(input.gaze_on_ground(), means),
        }
        frames.push(Frame { user, ..Frame::of(&snapshot) });
        if let Some(paused) = track.pause_after(tick) {
            user = User { place: paused.gaze_on_ground(), velocity: glam::Vec2::ZERO };
        }
    }
    let distance_m = |frame: &Frame| {
        frame.agents[target].map_or(f32::INFINITY, |(place, _)| place.position.distance(frame.user.place.position))
    };
    let nearest_m = frames.iter().map(distance_m).reduce(f32::min).filter(|&nearest_m| nearest_m <= NEAR_M)?;
    frames.truncate(frames.iter().position(|frame| distance_m(frame) <= nearest_m + ARRIVED_M)? + 1);
    let start_s = frames.iter().position(|frame| frame.user.is_walking()).unwrap_or(0) as f32 * TICK_S;
    Some(TimedWalk { walk: Walk::new(&snapshot, frames, Some(target)), start_s })
}
