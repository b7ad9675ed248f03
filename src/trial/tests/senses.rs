//! Perception: the field of view, identification, the blind cone, hearing and forgetting.

use glam::Vec2;

use super::{Film, at};
use base::clock::TICK_HZ;
use base::space::direction;
use scene::target::Target;
use scene::testing::scene;
use sim::Simulation;
use sim::attention::{Mind, Reason};

const WATCHER: &str = "agent = [{ id = 'eve', position = [0, 0], gaze = 'stationary' }]\nuser.position = [0, 30]\n";

/// The share of 600 seeds in which the user has been identified after each stop, of a quarter of a second.
fn identified(stops_m: &[f32]) -> Vec<f32> {
    let (scene, mut counts) = (scene(WATCHER), vec![0.0; stops_m.len()]);
    for seed in 0..600 {
        let mut simulation = Simulation::new(scene.clone(), seed);
        for (count, &distance_m) in counts.iter_mut().zip(stops_m) {
            (0..TICK_HZ / 4).for_each(|_| _ = simulation.tick(at(0.0, distance_m, 0.0)));
            let mind = simulation.component::<Mind>(0).unwrap();
            let trace = mind.senses.memory.get(&Target::User);
            *count += f32::from(trace.is_some_and(|trace| trace.is_identified)) / 600.0;
        }
    }
    counts
}

/// Three standard errors of a half.
fn is_about(share: f32, expected: f32) -> bool {
    (share - expected).abs() < 0.061
}

#[test]
fn each_area_identifies_with_its_odds() {
    for (distance_m, odds) in [(2.9, 1.0), (3.1, 0.75), (8.0, 0.5), (11.9, 0.25), (12.1, 0.0)] {
        let share = identified(&[distance_m])[0];
        assert!(
            is_about(share, odds) && (odds % 1.0 > 0.0 || (share - odds).abs() < 1e-4),
            "{share} at {distance_m} m"
        );
    }
}

#[test]
fn a_failure_is_tried_again_only_in_a_nearer_area() {
    // Staying, coming nearer within the area, going further off, leaving the view and coming back change nothing.
    let shares = identified(&[8.0, 8.0, 6.5, 11.0, 20.0, 8.0, 5.0, 8.0, 5.0, 2.0]);
    assert!(is_about(shares[0], 0.5) && shares[..6].iter().all(|&share| share == shares[0]), "{shares:?}");
    assert!(is_about(shares[6], 1.0 - 0.5 * 0.25) && shares[8] == shares[6] && shares[9] > 0.9999, "{shares:?}");
}

#[test]
fn the_field_of_view_has_edges_and_does_not_pass_walls() {
    let wall = "obstacle = [{ polygon = [[-1, 1], [1, 1], [1, 1.2], [-1, 1.2]] }]";
    for (bearing_deg, more, sees) in [(29.0f32, "", true), (-29.0, "", true), (31.0, "", false), (0.0, wall, false)] {
        let user = direction(bearing_deg.to_radians()) * 2.5;
        let film = Film::of(&format!("{WATCHER}{more}"), 0, 1, |_| at(user.x, user.y, bearing_deg));
        assert_eq!(film.times("eve identify user").len(), usize::from(sees), "at {bearing_deg}°");
    }
}

#[test]
fn the_field_of_view_turns_with_the_head() {
    // The look at the one brings the other into view.
    let objects = "object = [{ id = 'near', position = [1.1, 2.2] }, { id = 'beyond', position = [1.8, 1.7] }]";
    let film = Film::of(&format!("{WATCHER}{objects}"), 0, 3, |_| at(0.0, 30.0, 0.0));
    let [near, beyond] = ["near", "beyond"].map(|id| film.times(&format!("eve identify {id}"))[0]);
    assert!(near < 0.11 && beyond > near + 0.1, "{near} {beyond}");
}

#[test]
fn movement_catches_the_corner_of_the_eye_and_behind_only_sound_does() {
    let turns = |more: &str, from: Vec2, velocity: Vec2| {
        let place = |time_s: f32| (from + velocity * time_s, heading_away(from));
        let film = Film::of(&format!("{WATCHER}{more}"), 0, 1, |time_s| {
            at(place(time_s).0.x, place(time_s).0.y, place(time_s).1)
        });
        film.frames.iter().any(|frame| frame[0].look.reason == Reason::Fixating)
    };
    let (beside, behind, close_behind) = (Vec2::new(2.5, 0.0), Vec2::new(-0.5, -2.5), Vec2::new(-0.5, -1.0));
    assert!(!turns("", beside, Vec2::ZERO) && turns("", beside, Vec2::Y * 0.8));
    assert!(!turns("", behind, Vec2::X) && turns("attention.blind_half_angle_deg = 0", behind, Vec2::X));
    assert!(turns("", close_behind, Vec2::X * 1.2) && !turns("", close_behind, Vec2::X * 0.3));
}

fn heading_away(position: Vec2) -> f32 {
    base::space::heading(position).to_degrees()
}

#[test]
fn speech_is_heard_by_its_distance() {
    for (distance_m, is_heard) in [(3.5, true), (4.5, false)] {
        let text = format!(
            "agent = [{{ id = 'eve', position = [0, 0], gaze = 'stationary' }}, {{ id = 'a', position = [0, -{distance_m}] }},
            {{ id = 'b', position = [0, -6] }}]
            conversation = [{{ id = 'c', between = ['a', 'b'], at_s = 1, lines = [{{ by = 'a', for_s = 2 }}] }}]"
        );
        let film = Film::without_user(&text, 0, 2);
        assert_eq!(film.agent(0, 0.9).look.reason, Reason::Ahead);
        assert_eq!(film.agent(0, 1.5).look.reason == Reason::Fixating, is_heard);
    }
}

#[test]
fn whoever_has_been_gone_for_long_is_forgotten_and_met_anew() {
    for (gone_s, meetings) in [(4.0, 1), (6.0, 2)] {
        let user = |time_s: f32| at(0.0, if (1.0..1.0 + gone_s).contains(&time_s) { 30.0 } else { 2.0 }, 0.0);
        let film = Film::of(&format!("{WATCHER}attention.forget_s = 5"), 0, 8, user);
        assert_eq!(film.times("eve identify user").len(), meetings);
    }
}
