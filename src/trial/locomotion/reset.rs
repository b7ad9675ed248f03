//! The forced reset at the room's edge: the 2:1 turn of Williams and others, *Exploring Large Virtual Environments
//! with an HMD when Physical Space is Limited*. The user turns half round, and sees a full turn.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use base::input::PlayArea;
use base::space::{Placement, direction, heading, wrap};

/// In a smaller room there is hardly a step between two resets.
pub const SMALLEST_ROOM_M: f32 = 1.8;
/// A reset begins this far from the edge, which leaves a step to stop in.
const MARGIN_M: f32 = 0.5;
/// Someone who is within the margin already, as after a reset, has to go this much further out.
const LEEWAY_M: f32 = 0.15;
/// The way that someone walks is taken over this distance, which a sway does not fill.
const TRAIL_M: f32 = 0.3;
/// A turn that falls this short counts as done.
const NEAR_ENOUGH_RAD: f32 = 10.0 * PI / 180.0;
const STEP_RAD: f32 = 15.0 * PI / 180.0;

#[derive(Default)]
pub struct Resets {
    watch: Option<ResetState>,
    turn: Option<Turn>,
}

/// In the play area's frame.
struct ResetState {
    /// The box that the user may move in.
    low: Vec2,
    high: Vec2,
    trail: Vec2,
}

#[derive(Clone, Copy)]
pub struct Turn {
    /// The real turn that ends it, to the left. The rest of the circle ends it to the right.
    left_rad: f32,
    turned_rad: f32,
    heading_rad: f32,
}

/// Half the size of the room within the margin.
fn inner(room: &PlayArea) -> Vec2 {
    room.size / 2.0 - MARGIN_M.min(room.size.min_element() / 4.0)
}

/// How far one can walk on this heading or a little off it.
fn run_m(from: Vec2, heading_rad: f32, half: Vec2) -> f32 {
    let ways = [-STEP_RAD, STEP_RAD].map(|off_rad| direction(heading_rad + off_rad));
    let run_m =
        |way: Vec2| ((half - from.clamp(-half, half) * way.signum()) / way.abs().max(Vec2::splat(1e-6))).min_element();
    run_m(ways[0]).min(run_m(ways[1]))
}

impl Turn {
    /// Half a turn, unless that leads along an edge or across a corner, and so straight into the next reset.
    fn new(place: Placement, walking_rad: f32, half: Vec2) -> Self {
        let turns = (0..=6).flat_map(|steps| [1.0, -1.0].map(|way| PI + way * steps as f32 * STEP_RAD));
        let runs: Vec<_> = turns.map(|turn| (turn, run_m(place.position, walking_rad + turn, half))).collect();
        let enough_m = (runs.iter().map(|(_, run_m)| *run_m).fold(0.0, f32::max) / 2.0).min(2.0);
        let left_rad = runs.into_iter().find(|(_, run_m)| *run_m >= enough_m).map_or(PI, |(turn, _)| turn);
        Self { left_rad, turned_rad: 0.0, heading_rad: place.heading_rad }
    }

    fn following(self, heading_rad: f32) -> Self {
        Self { turned_rad: self.turned_rad + wrap(heading_rad - self.heading_rad), heading_rad, ..self }
    }

    fn goal_rad(&self) -> f32 {
        if self.turned_rad >= 0.0 { self.left_rad } else { self.left_rad - TAU }
    }

    pub fn share_done(&self) -> f32 {
        (self.turned_rad.abs() / (self.goal_rad().abs() - NEAR_ENOUGH_RAD)).min(1.0)
    }

    /// What is shown on top of the real turn.
    fn extra_rad(&self) -> f32 {
        (TAU.copysign(self.goal_rad()) - self.goal_rad()) * self.share_done()
    }

    /// The way that the user has taken, or else the longer one, on which the scene turns less.
    pub fn is_to_the_left(&self) -> bool {
        if self.turned_rad.abs() > 2.0 * STEP_RAD { self.turned_rad > 0.0 } else { self.left_rad >= PI }
    }

    /// As the user sees it.
    pub fn shown_rad(&self) -> f32 {
        self.turned_rad + self.extra_rad()
    }
}

impl Resets {
    /// During a reset, returns the turn to add on this tick.
    pub fn follow(&mut self, room: &PlayArea, head: Placement, is_tracked: bool) -> Option<f32> {
        let (place, half) = (room.middle.inverse().place(&head), inner(room));
        let at = place.position;
        if let Some(before) = self.turn {
            let turn = before.following(place.heading_rad);
            // Nobody is held in a reset: walking back into the room ends it too.
            let has_left = (half - at.abs()).min_element() > MARGIN_M.min(0.8 * half.min_element());
            self.turn = (turn.share_done() < 1.0 && !has_left).then_some(turn);
            return Some(turn.extra_rad() - before.extra_rad());
        }
        let watch = self.watch.get_or_insert(ResetState { low: Vec2::MIN, high: Vec2::MAX, trail: at });
        watch.low = watch.low.max(at - LEEWAY_M).min(-half);
        watch.high = watch.high.min(at + LEEWAY_M).max(half);
        watch.trail = at + (watch.trail - at).clamp_length_max(TRAIL_M);
        if !is_tracked || at.clamp(watch.low, watch.high) == at {
            return None;
        }
        self.turn = Some(Turn::new(place, heading(at - watch.trail), half));
        self.watch = None;
        Some(0.0)
    }

    pub fn extra_since_tick(&self, room: &PlayArea, head: Placement) -> Option<f32> {
        let turn = self.turn?;
        Some(turn.following(room.middle.inverse().place(&head).heading_rad).extra_rad() - turn.extra_rad())
    }

    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }
}
