//! Stopping for the user.

use glam::Vec2;

use super::{Film, at};
use base::space::Placement;

const PASSING: &str = "agent = [{ id = 'anna', position = [0.9, 9], heading_deg = 180, goal = [0.9, -20] }]";

/// Walks 2 m towards Anna, stays, and at 10 s turns and goes off to the side.
fn visitor(time_s: f32) -> Placement {
    let gone_m = (time_s - 10.0).max(0.0);
    at(0.1 * time_s.min(2.0) - gone_m, time_s.min(2.0), if gone_m > 0.0 { -90.0 } else { 12.0 })
}

#[test]
fn an_agent_slows_stops_greets_and_goes_on_once_the_user_leaves() {
    for intent in ["atom", "joint"] {
        let film = Film::of(&format!("respond = true\nintent = '{intent}'\n{PASSING}"), 0, 16, visitor);
        let [start_s, greet_s, end_s] = ["respond_start", "greet", "respond_end"].map(|kind| {
            let times = film.times(&format!("anna {kind} user"));
            assert_eq!(times.len(), 1, "{intent}: {:?}", film.events);
            times[0]
        });
        assert!(start_s < greet_s && greet_s < 9.0 && (10.5..13.0).contains(&end_s), "{:?}", film.events);
        assert!((0.5..0.8).contains(&film.agent(0, start_s + 0.5).velocity.length()));
        let (talking, user) = (film.agent(0, 9.9), visitor(9.9).position);
        assert!(talking.velocity == Vec2::ZERO && talking.place.faces(user, 2.0) && talking.belief.looks_at_user);
        assert!((talking.place.position.distance(user) - 1.2).abs() < 0.15, "{talking:?}");
        assert!(film.agent(0, 16.0).velocity.y < -1.1);
    }
}

#[test]
fn by_default_beliefs_move_nobody() {
    let [pedvr, atom, joint] = ["pedvr", "atom", "joint"].map(|intent| {
        let film = Film::of(&format!("intent = '{intent}'\n{PASSING}"), 0, 12, visitor);
        assert!(!film.times("anna engage user").is_empty() && film.times("anna greet user").is_empty());
        film.way(0).collect::<Vec<_>>()
    });
    assert!(pedvr == atom && atom == joint);
}

#[test]
fn someone_who_stands_turns_on_the_spot_and_back() {
    let text = "respond = true\nagent = [{ id = 'anna', position = [0.5, 4], heading_deg = 135 }]";
    let film = Film::of(text, 0, 18, visitor);
    assert!(film.agent(0, 9.0).place.faces(visitor(9.0).position, 2.0) && film.times("anna greet user").len() == 1);
    assert!((film.agent(0, 18.0).place.heading_rad.to_degrees() - 135.0).abs() < 1.0);
    assert!(film.way(0).all(|at| at == Vec2::new(0.5, 4.0)));
}
