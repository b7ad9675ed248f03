use std::sync::Arc;

use glam::Vec2;

use crate::event::Event;
use crate::scripted::ScriptedUser;
use crate::{Ending, Outcome, Trial};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use base::space::Placement;
use scene::testing::{built_in_scene, scene};
use sim::Simulation;
use sim::game::{Duty, GameState, Verdict};

/// One guard stands 8 m ahead of the start, and the door is 8 m to its left.
fn game(keys: &str) -> Simulation {
    let text = format!(
        "agent = [{{ id = 'g', position = [0, 8], heading_deg = 180 }}]
        sidekick.target = [{{ id = 'g', affords = 'attack' }}]
        [game]\nguards = ['g']\ndoor = {{ position = [8, 0], heading_deg = -90 }}\n{keys}"
    );
    Simulation::new(scene(&text), 0)
}

fn state(simulation: &Simulation) -> GameState {
    simulation.game.unwrap()
}

/// Returns the kind and subject of each event from `source`.
fn walk(simulation: &mut Simulation, source: &str, velocity: Vec2, heading_deg: f32, for_s: u64) -> Vec<String> {
    let mut events = Vec::new();
    for _ in 0..for_s * TICK_HZ {
        let position = simulation.user.place.position + velocity * TICK_S;
        simulation.tick(Placement { position, heading_rad: heading_deg.to_radians() });
        let own = simulation
            .events()
            .iter()
            .map(|&it| Event::Simulation(it))
            .filter(|it| it.source(&simulation.scene) == source);
        events.extend(
            own.map(|event| format!("{} {}", event.kind(), event.subject(&simulation.scene)).trim().to_owned()),
        );
    }
    events
}

#[test]
fn a_guard_who_is_faced_is_tagged_stands_out_its_time_and_health_returns() {
    let mut simulation = game("out_s = 6\nheal_s = 4");
    assert_eq!(walk(&mut simulation, "game", Vec2::Y * 0.5, 0.0, 10), ["chase g", "tag g", "health 5"]);
    assert_eq!(state(&simulation).duty(0), Some(Duty::Out));
    let tagged_at = simulation.agents[0].place.position;
    assert_eq!(walk(&mut simulation, "game", Vec2::NEG_Y, 180.0, 4), ["health 6"]);
    assert!(simulation.agents[0].place.position.distance(tagged_at) < 0.4);
    assert_eq!(walk(&mut simulation, "game", Vec2::NEG_Y, 180.0, 3), ["patrol g"]);
}

#[test]
fn a_guard_catches_whoever_looks_away_and_is_outrun_by_whoever_goes() {
    let mut simulation = game("sight_m = 9\nchase_speed = 2\nheal_s = 600");
    let events = walk(&mut simulation, "game", Vec2::ZERO, 180.0, 60);
    assert_eq!(events[..3], ["chase g", "catch g", "health 4"]);
    assert_eq!(events[events.len() - 2..], ["health 0", "lost"]);
    let mut simulation = game("sight_m = 9");
    assert_eq!(walk(&mut simulation, "game", Vec2::ZERO, 180.0, 7), ["chase g"]);
    assert_eq!(walk(&mut simulation, "game", Vec2::NEG_Y * 1.2, 180.0, 10), ["patrol g"]);
}

#[test]
fn the_door_takes_its_bolts_in_time_and_only_from_someone_who_faces_it() {
    let mut simulation = game("bolts = 2\nlock_s = 5");
    assert!(walk(&mut simulation, "game", Vec2::X, 180.0, 7).is_empty());
    assert_eq!(walk(&mut simulation, "game", Vec2::ZERO, 90.0, 4), ["bolt 1"]);
    assert_eq!(walk(&mut simulation, "game", Vec2::ZERO, 90.0, 4), ["ready door", "bolt 0", "won"]);
    assert!(simulation.captions().unwrap().contains("door is open"));
    assert_eq!(walk(&mut game("limit_s = 2"), "game", Vec2::ZERO, 0.0, 4), ["late"]);
}

#[test]
fn the_scripted_player_wins_the_built_in_game_in_two_to_three_minutes() {
    let scene = Arc::new(built_in_scene("sidekick"));
    let mut trial = Trial::new(scene.clone(), 0, Ending { game: true, ..Ending::default() });
    let mut user = ScriptedUser::new(&scene, 0);
    let (mut intents, mut in_view) = (0, 0.0);
    while trial.outcome.is_none() {
        let sample = trial.tick(&UserInput::standing(user.step(&trial.simulation)));
        intents += sample.events.iter().filter(|event| event.kind() == "intent").count();
        let dog = trial.simulation.dog.unwrap().place.position;
        assert!((0.5..7.0).contains(&dog.distance(user.place.position)), "at {} s", sample.time_s);
        in_view += f64::from(user.place.faces(dog, 55.0)) / TICK_HZ as f64;
    }
    let result = state(&trial.simulation).result;
    assert_eq!(trial.outcome, Some(Outcome::Game));
    assert!(matches!(result, Some((Verdict::Won, 115.0..175.0))), "{result:?}");
    assert!(intents > 8 && in_view > 0.55 * trial.time_s(), "{intents} intents, in view for {in_view} s");
}
