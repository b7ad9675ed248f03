//! Whole walks, tick by tick, with and without the options.

use glam::{Vec2, vec2};

use crate::sidekick::TrackedHead;
use crate::stroller::Habits;
use base::clock::{TICK_HZ, TICK_S};
use base::space::{Placement, heading};
use scene::parameters::dogmate::{Affordance, Parameters};
use sim::sidekick::dogmate::{Desire, Entity, Intent};
use sim::sidekick::mind::DogMind;

const PAPER: [bool; 2] = [false, false];
const HISTORY: [bool; 2] = [true, false];
const VIEW: [bool; 2] = [false, true];

/// The reactions to a user who keeps each velocity for so many seconds, among doors, with their times.
fn reactions(legs: &[(Vec2, u64)], doors: &[Vec2], [history, view]: [bool; 2], seed: u64) -> Vec<(Intent, usize, f32)> {
    let door = |&position| {
        Some(Entity { position, is_intentional: false, affordance: Affordance::Open, desire: Desire::Desired(0.0) })
    };
    let is_brisk = legs.iter().any(|(velocity, _)| velocity.length() > 0.75);
    let gait = if is_brisk { Habits::brisk(seed) } else { Habits::lifelike(seed) }.gait;
    let (doors, mut wobble) = (doors.iter().map(door).collect::<Vec<_>>(), TrackedHead::new(gait, seed));
    let (mut mind, mut user) = (DogMind::new(Parameters::default(), history, view, doors.len()), Placement::default());
    let velocities = legs.iter().flat_map(|&(velocity, for_s)| (0..for_s * TICK_HZ).map(move |_| velocity));
    let react = |(tick, velocity): (usize, Vec2)| {
        user.position += velocity * TICK_S;
        user.heading_rad = velocity.try_normalize().map_or(user.heading_rad, heading);
        mind.tick(&wobble.add(user), &doors).map(|action| (action.intent, action.entity, tick as f32 * TICK_S))
    };
    velocities.enumerate().filter_map(react).collect()
}

fn intents(legs: &[(Vec2, u64)], doors: &[Vec2], options: [bool; 2]) -> Vec<(Intent, usize)> {
    reactions(legs, doors, options, 0).into_iter().map(|(intent, door, _)| (intent, door)).collect()
}

#[test]
fn a_steady_walk_with_sway_and_jitter_raises_no_intent_but_a_turn_does() {
    let doors = [vec2(0.0, 19.0), vec2(4.0, 6.0), vec2(-2.5, 9.0), vec2(1.0, -3.0), vec2(9.0, 12.0)];
    for (seed, speed_mps) in (0..24).zip([0.6, 0.8, 1.0, 1.2, 1.4, 0.0].into_iter().cycle()) {
        let found = reactions(&[(Vec2::Y * speed_mps, 12)], &doors, PAPER, seed);
        // A slow walker is taken to have set off as the scene began.
        assert!(found.iter().all(|&(.., time_s)| speed_mps == 0.6 && time_s < 2.0), "seed {seed}: {found:?}");
    }
    let turned = reactions(&[(Vec2::Y * 1.2, 10), (Vec2::X * 1.2, 2)], &doors[4..], PAPER, 0);
    assert!(matches!(turned[..], [(Intent::Open, 0, 10.0..11.0)]), "{turned:?}");
}

#[test]
fn a_teleport_counts_as_a_move() {
    let door = [Some(Entity {
        position: Vec2::Y * 9.0,
        is_intentional: false,
        affordance: Affordance::Open,
        desire: Desire::Desired(0.0),
    })];
    let mut mind = DogMind::new(Parameters::default(), false, false, 1);
    let at = |tick| Placement { position: Vec2::Y * if tick < 400 { 0.0 } else { 3.0 }, heading_rad: 0.0 };
    let intents: Vec<_> =
        (0..1200).filter_map(|tick| mind.tick(&at(tick), &door)).map(|action| action.intent).collect();
    assert_eq!(intents, [Intent::Open]);
}

#[test]
fn the_most_relevant_intent_is_chosen() {
    let doors = [vec2(6.0, 6.0), vec2(0.0, 9.0), vec2(-6.0, -6.0)];
    assert_eq!(intents(&[(Vec2::ZERO, 4), (Vec2::Y * 1.2, 2)], &doors, PAPER), [(Intent::Open, 1)]);
}

#[test]
fn history_drops_a_repeat_and_a_side_effect() {
    let (hurrying, door) = ([(Vec2::ZERO, 4), (Vec2::Y * 0.9, 4), (Vec2::Y * 2.0, 2)], [Vec2::Y * 15.0]);
    assert_eq!(intents(&hurrying, &door, PAPER), [(Intent::Open, 0); 2]);
    assert_eq!(intents(&hurrying, &door, HISTORY), [(Intent::Open, 0)]);
    let (setting_off, doors) = ([(Vec2::ZERO, 4), (Vec2::Y * 1.2, 2)], [vec2(0.0, -5.0), vec2(3.0, 9.0)]);
    assert_eq!(intents(&setting_off, &doors, PAPER), [(Intent::Avoid, 0)]);
    assert_eq!(intents(&setting_off, &doors, HISTORY), [(Intent::Open, 1)]);
}

#[test]
fn the_field_of_view_tells_which_target_is_meant() {
    // The turn brings the user nearer to both doors, but only the first is ahead.
    let (turning, doors) = ([(Vec2::NEG_X * 1.2, 5), (Vec2::Y * 1.2, 2)], [vec2(-6.5, 9.0), vec2(-1.0, 7.0)]);
    assert_eq!(intents(&turning, &doors[1..], PAPER), [(Intent::Open, 0)]);
    assert_eq!(intents(&turning, &doors[1..], VIEW), []);
    assert_eq!(intents(&turning, &doors, VIEW), [(Intent::Open, 0)]);
    let (leaving, door) = ([(Vec2::ZERO, 4), (Vec2::NEG_Y * 1.2, 2)], |at| [at]);
    assert_eq!(intents(&leaving, &door(vec2(0.0, 4.0)), VIEW), [(Intent::Avoid, 0)]);
    assert_eq!(intents(&leaving, &door(vec2(4.0, 4.0)), VIEW), [], "it was never seen");
}

#[test]
fn an_approach_at_the_pace_of_a_headset_is_recognised() {
    for (seed, options) in (0..24).zip([PAPER, [true, true]].into_iter().cycle()) {
        let found = reactions(&[(Vec2::ZERO, 4), (Vec2::Y * 0.4, 8)], &[Vec2::Y * 6.0], options, seed);
        assert!(matches!(found[..], [(Intent::Open, 0, 4.0..6.0)]), "seed {seed}: {found:?}");
    }
}

#[test]
fn someone_who_only_sways_is_ignored() {
    let door = [Some(Entity {
        position: Vec2::Y * 3.0,
        is_intentional: false,
        affordance: Affordance::Open,
        desire: Desire::Desired(0.0),
    })];
    for (sway_m, sway_hz) in [(0.03, 1.0), (0.05, 0.5), (0.08, 0.8), (0.1, 0.3), (0.15, 0.2)] {
        let mut mind = DogMind::new(Parameters::default(), false, false, 1);
        let at = |tick: u64| Vec2::Y * sway_m * (std::f32::consts::TAU * sway_hz * tick as f32 * TICK_S).sin();
        let mut reactions =
            (0..60 * TICK_HZ).filter_map(|tick| mind.tick(&Placement { position: at(tick), heading_rad: 0.0 }, &door));
        assert!(reactions.next().is_none(), "{sway_m} m at {sway_hz} Hz");
    }
}
