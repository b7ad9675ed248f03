//! The forced reset at the room's edge.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use proptest::prelude::*;

use super::Visitor;
use crate::locomotion::Prompt;
use base::input::UserInput;
use base::space::{Placement, wrap};

const PACE: Vec2 = Vec2::new(0.0, 1.0 / 90.0);
const DEG: f32 = PI / 180.0;

impl Visitor {
    fn is_told_to_turn(&self) -> bool {
        self.trial.locomotion.prompt(&self.trial.simulation) == Some(Prompt::TurnRound)
    }

    /// Returns how far that was.
    fn walk_to_the_edge(&mut self, pace: Vec2) -> f32 {
        let ticks = (1..2000).find(|_| (self.step(pace, 0.0), self.is_told_to_turn()).1);
        ticks.expect("the edge is reached") as f32 * pace.length()
    }

    /// Until they face in the scene as they did. Returns how far they really turned.
    fn turn_as_told(&mut self, by_rad: f32) -> f32 {
        let (mut real_rad, mut seen_rad) = (0.0, 0.0f32);
        while seen_rad.abs() < TAU - 1e-3 {
            let (before, left_rad) = (self.seen(), TAU - seen_rad.abs());
            let by_rad = by_rad.clamp(-left_rad, left_rad);
            self.step(Vec2::ZERO, by_rad);
            real_rad += by_rad;
            seen_rad += wrap(self.seen().heading_rad - before.heading_rad);
            assert!(self.seen().position.distance(before.position) < 1e-3);
        }
        assert!(!self.is_told_to_turn());
        real_rad
    }
}

#[test]
fn a_real_half_turn_either_way_is_shown_as_a_full_one() {
    for way in [1.0, -1.0] {
        let mut visitor =
            Visitor::new("user = { position = [3, 3], heading_deg = 90 }", "reset").in_room(Vec2::splat(4.0));
        assert!((visitor.walk_to_the_edge(PACE) - 1.5).abs() < 0.02);
        assert!((visitor.turn_as_told(way * 2.0 * DEG) - way * PI).abs() < 0.1 * DEG);
        assert!((visitor.walk_to_the_edge(PACE) - 3.0).abs() < 0.03);
        assert!(visitor.seen().position.distance(Vec2::new(7.5, 3.0)) < 0.04);
        assert!((visitor.trial.measures().path_length_m - 4.5).abs() < 0.04);
        assert_eq!(visitor.events(), ["reset_start", "reset_end", "reset_start"]);
    }
}

#[test]
fn a_frame_between_ticks_turns_with_its_own_head() {
    let mut visitor = Visitor::new("", "reset").in_room(Vec2::splat(4.0));
    visitor.walk_to_the_edge(PACE);
    (0..20).for_each(|_| visitor.step(Vec2::ZERO, 2.0 * DEG));
    let ahead = Placement { heading_rad: visitor.real().heading_rad + DEG, ..visitor.real() };
    let frame = UserInput { head: UserInput::standing(ahead).head, ..visitor.input };
    let drawn = visitor.trial.locomotion.drawn_shift(&frame, 0.5).place(&ahead);
    visitor.step(Vec2::ZERO, DEG);
    assert!(wrap(drawn.heading_rad - visitor.seen().heading_rad).abs() < 1e-4);
    assert!(drawn.position.distance(visitor.seen().position) < 1e-4);
}

#[test]
fn the_agents_perception_is_held_meanwhile() {
    let text = "agent = [{ id = 'aside', position = [2.5, 1.5], heading_deg = -90 }]";
    let mut visitor = Visitor::new(text, "reset").in_room(Vec2::splat(4.0));
    visitor.walk_to_the_edge(PACE);
    let belief = |visitor: &Visitor| visitor.trial.simulation.agents[0].belief;
    let before = belief(&visitor);
    (0..42).for_each(|_| visitor.step(Vec2::ZERO, DEG));
    visitor.wait(400);
    assert!(visitor.seen().faces(Vec2::new(2.5, 1.5), 10.0));
    assert!(belief(&visitor) == before && !before.engaged);
    assert!(visitor.trial.simulation.user.place.heading_rad.abs() < 1e-3);
    // The same look counts once the reset is over.
    (0..90).for_each(|_| visitor.step(Vec2::new(0.011, 0.0), 0.0));
    visitor.wait(400);
    assert!(belief(&visitor).engaged);
}

#[test]
fn walking_back_ends_a_reset_and_swaying_at_the_edge_starts_none() {
    let mut visitor = Visitor::new("", "reset").in_room(Vec2::splat(4.0));
    visitor.walk_to_the_edge(PACE);
    (0..50).for_each(|_| visitor.step(-PACE, 0.0));
    assert!(!visitor.is_told_to_turn());
    visitor.walk_to_the_edge(PACE);
    (0..25).for_each(|_| visitor.step(PACE, 0.0));
    visitor.turn_as_told(3.0 * DEG);
    (0..900).for_each(|tick| visitor.step(Vec2::ONE * 0.003 * (tick as f32 * 0.05).cos(), 0.0));
    assert_eq!(visitor.events().len(), 4);
}

proptest! {
    #![proptest_config(base::testing::cases(60))]

    /// Also for someone who walks sideways or backwards, and takes a step to stop.
    #[test]
    fn from_anywhere_resets_lead_straight_on_and_never_loop_in_a_corner(
        width in 1.8f32..6.0, depth in 1.8f32..6.0, x in -1.0f32..1.0, z in -1.0f32..1.0,
        heading_rad in -PI..PI, gait_rad in -PI..PI, stopping in 0..25, way in prop::sample::select(vec![-3.0, 3.0]),
    ) {
        let (size, pace) = (Vec2::new(width, depth), Vec2::from_angle(gait_rad).rotate(PACE));
        let (mut visitor, inner) = (Visitor::new("", "reset"), size - 1.0);
        visitor.step(Vec2::new(x, z) * inner / 2.0, heading_rad);
        let (mut visitor, mut walked_m) = (visitor.in_room(size), 0.0);
        let start = visitor.seen();
        for reset in 0..8 {
            let run_m = visitor.walk_to_the_edge(pace);
            prop_assert!(reset == 0 || run_m > (0.45 * inner.min_element()).min(2.0), "{run_m}");
            (0..stopping).for_each(|_| visitor.step(pace, 0.0));
            prop_assert!(visitor.real().position.abs().cmplt(size / 2.0).all());
            visitor.turn_as_told(way * DEG);
            walked_m += run_m + stopping as f32 * pace.length();
        }
        prop_assert!(visitor.seen().position.distance(start.point(pace.normalize() * walked_m)) < 0.1);
    }
}
