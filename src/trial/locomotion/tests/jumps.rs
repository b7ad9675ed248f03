//! Teleports, snap turns and smooth movement.

use glam::{Vec2, Vec3};
use proptest::prelude::*;

use super::{Visitor, WALL_AND_TABLE};
use crate::event::Event;
use crate::files::TrialFiles;
use crate::track::Track;
use crate::{Ending, Trial};
use assets::source::{Kind, Source};
use base::clock::Ticker;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::space::{Pose, at_height};

const ALL: &str = "teleport,snap-turn,smooth";
/// Of a level throw at 8.5 m/s from 1.2 m: 8.5 * sqrt(2 * 1.2 / 9.8).
const LEVEL_M: f32 = 4.206;

#[test]
fn a_teleport_lands_where_a_throw_would_and_jumps_in_the_dark() {
    let mut visitor = Visitor::new("user = { position = [5, 1], heading_deg = 90 }", ALL);
    visitor.input.hands[1].aim = Some(Pose::facing(Vec3::Y * 1.2, 0.0, 0.0));
    visitor.input.hands[1].stick = Vec2::Y;
    visitor.wait(40);
    visitor.input.hands[1].stick = Vec2::ZERO;
    let frames: Vec<_> =
        (0..30).map(|_| (visitor.wait(1), visitor.seen().position.x, visitor.brightness(Vec3::Y))).collect();
    let jump = frames.iter().position(|frame| frame.1 > 6.0).unwrap();
    assert_eq!([frames[0].2, frames[jump - 1].2, frames[jump].2, frames[29].2], [1.0, 0.0, 0.0, 1.0]);
    assert!(visitor.seen().position.distance(Vec2::new(5.0 + LEVEL_M, 1.0)) < 0.01);
    assert_eq!(visitor.events(), ["teleport 4.21"]);
}

#[test]
fn a_teleport_goes_only_onto_free_floor_that_can_be_walked_to() {
    let pen = "obstacle = [
        { polygon = [[-2, 3], [2, 3], [2, 3.1], [-2, 3.1]], height_m = 0.3 },
        { polygon = [[-2, 6], [2, 6], [2, 6.1], [-2, 6.1]], height_m = 0.3 },
        { polygon = [[-2, 3], [-2, 6], [-2.1, 6], [-2.1, 3]], height_m = 0.3 },";
    let shut = format!("{pen} {{ polygon = [[2, 3], [2, 6], [2.1, 6], [2.1, 3]], height_m = 0.3 }}]");
    for (text, pitch_deg, lands) in [
        (&format!("{pen}]")[..], 0.0, true),
        (&shut, 0.0, false),
        (WALL_AND_TABLE, 0.0, false),
        (WALL_AND_TABLE, -45.0, true),
        ("agent = [{ id = 'a', position = [0.4, 4.2] }]", 0.0, false),
        ("agent = [{ id = 'a', position = [0.7, 4.2] }]", 0.0, true),
        ("exhibit = [{ id = 'a', position = [0, 4.5] }]", 0.0, false),
        ("place = 'courtyard'\nuser.position = [0, 9]", 40.0, false),
        ("", 75.0, false),
    ] {
        let mut visitor = Visitor::new(text, ALL);
        visitor.teleport(pitch_deg);
        assert_eq!(visitor.events().len(), usize::from(lands), "{text} at {pitch_deg}");
    }
}

#[test]
fn nothing_moves_a_user_that_is_not_allowed_or_was_meant_for_the_panel() {
    let mut visitor = Visitor::new("", "reset");
    visitor.teleport(0.0);
    [0, 1].into_iter().for_each(|hand| visitor.push(hand, Vec2::X, 20));
    assert!(visitor.events().is_empty() && visitor.seen().position == visitor.real().position);

    let mut visitor = Visitor::new("", ALL);
    visitor.input.hands.iter_mut().for_each(|hand| (hand.aim, hand.stick) = (Some(visitor.input.head), Vec2::Y));
    visitor.trial.pause(&visitor.input);
    visitor.wait(20);
    visitor.input.hands.iter_mut().for_each(|hand| hand.stick = Vec2::ZERO);
    visitor.wait(30);
    // The runtime's menu takes the sticks away in the middle of an aim.
    visitor.input.hands[1].stick = Vec2::Y;
    visitor.wait(20);
    (visitor.input.focused, visitor.input.hands[1].stick) = (false, Vec2::ZERO);
    visitor.wait(30);
    assert!(visitor.events().is_empty(), "{:?}", visitor.events());
}

#[test]
fn a_snap_turn_is_one_step_about_the_head_however_the_stick_springs_back() {
    let mut visitor = Visitor::new("", ALL);
    (0..90).for_each(|_| visitor.step(Vec2::new(0.01, 0.005), 0.0));
    for (x, ticks) in [(1.0, 90), (0.0, 1), (-0.6, 2), (0.0, 20)] {
        visitor.input.hands[1].stick = Vec2::X * x;
        visitor.wait(ticks);
    }
    assert_eq!(visitor.events(), ["snap_turn right"]);
    assert!(visitor.seen().position.distance(visitor.real().position) < 1e-5);
    let right = visitor.input.head.rotation * Vec3::X;
    assert!((at_height(visitor.seen().forward(), 0.0).dot(right) - 0.5).abs() < 1e-4);
}

#[test]
fn smooth_movement_is_a_walk_that_slides_along_a_wall() {
    let mut visitor = Visitor::new(WALL_AND_TABLE, ALL);
    visitor.push(0, Vec2::Y, 90);
    assert!(visitor.seen().position.distance(Vec2::Y * 1.4) < 1e-3);
    assert!((visitor.trial.measures().path_length_m - 1.4).abs() < 1e-3);
    visitor.push(0, Vec2::ONE.normalize(), 180);
    let end = visitor.seen().position;
    assert!((end.x + 1.98).abs() < 0.01 && (end.y - 1.76).abs() < 0.015, "{end}");
    assert_eq!(visitor.events(), ["smooth_start", "smooth_end", "smooth_start", "smooth_end"]);
}

#[test]
fn no_jump_is_a_velocity_or_a_path_and_none_when_replayed() {
    let text = "agent = [{ id = 'a', position = [0.3, 3], heading_deg = 180 }]";
    let mut visitor = Visitor::new(text, ALL);
    // The first is so short that it would pass for a step.
    for pitch_deg in [-88.0, -86.0, -60.0] {
        visitor.teleport(pitch_deg);
        visitor.push(1, Vec2::NEG_X, 7);
        assert!(visitor.trial.simulation.user.velocity.length() < 1e-4);
    }
    assert_eq!(visitor.events()[..2], ["teleport 0.04", "snap_turn left"]);
    assert!(visitor.trial.measures().path_length_m < 1e-4);

    let folder = tempfile::tempdir().unwrap();
    let mut files = TrialFiles::new(folder.path(), vec!["a".into()]);
    visitor.samples.iter().for_each(|sample| files.add(0.0, sample));
    files.sync().unwrap();
    let recording = std::fs::read_to_string(folder.path().join("user.csv")).unwrap();
    let track = Track::read(&Source::inline(Kind::Table, "user.csv", &recording)).unwrap();
    let mut replay = Trial::new(visitor.trial.simulation.scene.clone(), 0, Ending::default());
    for (tick, sample) in visitor.samples.iter().enumerate() {
        let rows = |events: &[Event]| events.iter().map(|event| event.describe(&sample.scene)).collect::<Vec<_>>();
        assert_eq!(rows(&replay.tick(&track.input(tick as u64)).events), rows(&sample.events));
        assert!(replay.simulation.user.velocity.length() < 1e-4);
    }
    assert!(replay.measures().path_length_m < 1e-4);
}

#[test]
fn a_track_written_by_hand_waits_for_its_teleport() {
    let read = |text| Track::read(&Source::inline(Kind::Table, "t.csv", text));
    let track = read("time_s;x;z;heading_deg;Moved by\n0;0;0;0;\n1;0;2;0;Teleport\n2;0;3;0;").unwrap();
    assert_eq!([89, 90, 135].map(|tick| track.input(tick).head.position.z), [0.0, 2.0, 2.5]);
    assert_eq!([89, 90, 91].map(|tick| track.input(tick).moved_by.is_some()), [false, true, false]);
    let error = read("time_s,x,z,heading_deg,moved_by\n0,0,0,0,teleprot").err().unwrap().to_string();
    assert!(error.contains("t.csv:2") && error.contains("did you mean `teleport`"), "{error}");
}

#[test]
fn the_same_gestures_end_in_the_same_place_at_any_frame_rate() {
    let ends = [45, 80, 90, 144].map(|fps| {
        let trial = Trial::new(scene::testing::scene(""), 0, Ending::default());
        let (mut trial, mut ticker) = (trial.allowing(&AllowedLocomotion::parse(ALL).unwrap()), Ticker::default());
        for frame in 0..=5 * fps {
            let (time_s, mut input) = (f64::from(frame) / f64::from(fps), UserInput::default());
            let during = |from_s: f64, to_s: f64| f32::from(from_s < time_s && time_s <= to_s);
            input.hands[1].aim = Some(Pose::facing(Vec3::Y * 1.2, 0.0, 0.0));
            input.hands[1].stick = Vec2::new(during(0.5, 0.7), during(1.0, 1.5));
            input.hands[0].stick = Vec2::Y * during(3.0, 4.0);
            ticker.resample(time_s, input).for_each(|(_, input)| drop(trial.tick(&input)));
        }
        trial.simulation.user.place.position
    });
    let expected = base::space::direction(-30f32.to_radians()) * (LEVEL_M + 1.4);
    assert!(ends.iter().all(|end| end.distance(expected) < 0.01), "{ends:?}");
}

proptest! {
    #![proptest_config(base::testing::cases(12))]

    #[test]
    fn no_gestures_carry_anyone_into_a_wall_or_out_of_a_room(
        gestures in prop::collection::vec((-3.0f32..3.0, -60.0f32..60.0, any::<bool>()), 12),
    ) {
        let room = "obstacle = [
            { polygon = [[-4, 3], [4, 3], [4, 3.1], [-4, 3.1]] },
            { polygon = [[-4, -3], [4, -3], [4, -3.1], [-4, -3.1]] },
            { polygon = [[4, -3], [4, 3], [4.1, 3], [4.1, -3]] },
            { polygon = [[-4, -3], [-4, 3], [-4.1, 3], [-4.1, -3]] },
            { polygon = [[1, 1], [3.9, 2.9], [1, 2]], height_m = 0.8 },
        ]";
        let mut visitor = Visitor::new(room, ALL);
        for (turn_rad, pitch_deg, glides) in gestures {
            visitor.step(Vec2::ZERO, turn_rad);
            if glides { visitor.push(0, Vec2::Y, 250) } else { visitor.teleport(pitch_deg) }
        }
        for at in visitor.samples.iter().map(|sample| sample.input.head.on_ground().position) {
            prop_assert!(at.abs().cmplt(Vec2::new(4.0, 3.0)).all());
            prop_assert!(visitor.trial.simulation.ground.walls.iter().all(|wall| wall.distance(at) > 0.2));
        }
    }
}
