//! The dog in a scene.

use glam::Vec2;

use crate::Simulation;
use crate::event::Event;
use crate::sidekick::dogmate::Intent;
use crate::sidekick::{DogState, Reaction};
use animation::dog::Emotion;
use base::clock::{TICK_HZ, TICK_S};
use base::space::{Placement, direction};
use scene::testing::{scene, try_scene};

fn dog(simulation: &Simulation) -> DogState {
    simulation.dog.unwrap()
}

#[test]
fn it_keeps_near_in_view_out_from_underfoot_and_out_of_walls() {
    let text = "sidekick = {}\nobstacle = [{ polygon = [[0.7, 4], [3, 4], [3, 6], [0.7, 6]] }]";
    let (mut simulation, mut user) = (Simulation::new(scene(text), 0), Placement::default());
    // Seconds, speed and rate of turning: straight on, an about-turn, a bend, a stop, and a look round.
    let legs =
        [(8, 1.2, 0.0), (1, 0.3, 3.1), (7, 1.2, 0.0), (6, 0.8, 0.4), (4, 0.0, 0.0), (1, 0.0, 2.5), (6, 0.0, 0.0)];
    for (for_s, speed_mps, turn_rps) in legs {
        for _ in 0..for_s * TICK_HZ {
            user.heading_rad += turn_rps * TICK_S;
            user.position += direction(user.heading_rad) * speed_mps * TICK_S;
            simulation.tick(user);
            let at = dog(&simulation).place.position;
            assert!((0.7..5.0).contains(&at.distance(user.position)), "{at} by {user:?}");
            let nose = dog(&simulation).place.point(Vec2::Y * 0.5);
            assert!(!simulation.ground.walls[0].touches(at, 0.25) && !simulation.ground.walls[0].contains(nose));
        }
        assert!(for_s == 1 || user.faces(dog(&simulation).place.position, 46.0), "{:?} by {user:?}", dog(&simulation));
    }
    let at_rest = dog(&simulation);
    assert!(at_rest.velocity == Vec2::ZERO && at_rest.place.faces(user.position, 76.0), "{at_rest:?}");
}

#[test]
fn left_far_behind_it_turns_up_out_of_sight() {
    let (mut simulation, user) =
        (Simulation::new(scene("[sidekick]"), 0), Placement { position: Vec2::Y * 60.0, heading_rad: 0.0 });
    simulation.tick(user);
    let at = dog(&simulation).place.position;
    assert!(at.distance(user.position) < 3.5 && !user.faces(at, 90.0), "{at}");
}

#[test]
fn in_any_scene_it_reacts_in_the_events_and_in_words() {
    let mut simulation = Simulation::new(scene("sidekick = {}\nexhibit = [{ id = 'vase', position = [0, 9] }]"), 0);
    let mut events = Vec::new();
    for tick in 0..5 * TICK_HZ {
        simulation
            .tick(Placement { position: Vec2::Y * 1.2 * (tick as f32 * TICK_S - 3.0).max(0.0), heading_rad: 0.0 });
        events.extend_from_slice(simulation.events());
    }
    assert!(matches!(
        events[..],
        [Event::Dog(Reaction { intent: Intent::View, target: 0, emotion: Emotion::Happy, .. })]
    ));
    assert!(simulation.captions().unwrap().contains("Let's have a look"));
}

#[test]
fn a_mistake_is_named_with_its_place_and_remedy() {
    for (keys, words) in [
        ("sidekick.target = [{ id = 'ana', affords = 'talk' }]", "did you mean `anna`?"),
        ("sidekick.target = [{ id = 'anna', affords = 'atack' }]", "did you mean `attack`?"),
        ("sidekick.target = [{ id = 'anna', affords = 'talk' }, { id = 'anna', affords = 'talk' }]", "already"),
        ("sidekick.dogmate.k = 2", "from 0 to 1"),
        ("sidekick.position = [8, 8]", "inside an obstacle"),
        ("sidekick.histroy = true", "did you mean `history`?"),
        ("game = { guards = ['anna'] }", "has no door"),
        ("game = { door.position = [8, 7] }", "no room before"),
        ("game = { door.position = [0, 9], guards = ['Anna'] }", "did you mean `anna`?"),
        ("game = { door.position = [0, 9], bolts = 0 }", "from 1 to 8"),
    ] {
        let rest = "agent = [{ id = 'anna', position = [0, 3] }]\nobstacle = [{ polygon = [[7,7],[9,7],[8,9]] }]";
        let message = try_scene(&format!("{rest}\n{keys}")).unwrap_err().to_string();
        assert!(message.contains("test.toml:3:") && message.contains(words), "{message}");
    }
}
