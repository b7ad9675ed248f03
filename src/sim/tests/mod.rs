//! The systems together.

mod manual;

use glam::Vec2;

use crate::Simulation;
use crate::arbiter::{Priority, SteeringRequests};
use crate::event::{Event, GameEvent};
use crate::sidekick::DogState;
use crate::sidekick::dogmate::Intent;
use crate::walker::SteeringGoal;
use animation::dog::Emotion;
use base::clock::{TICK_HZ, TICK_S};
use base::space::Placement;
use scene::testing::{built_in_scene, scene};

#[test]
fn an_outranked_request_is_never_worked_out_and_a_declined_one_blocks_nothing() {
    let (mut requests, mut asked) = (SteeringRequests::default(), Vec::new());
    for (priority, wants) in [(50, false), (30, true), (30, true), (10, true), (40, true)] {
        requests.make(Priority(priority), || {
            asked.push(priority);
            wants.then(SteeringGoal::default)
        });
    }
    assert_eq!(asked, [50, 30, 40]);
}

#[test]
fn how_agents_are_grouped_by_components_changes_nothing() {
    struct Marked;
    for name in ["beer-garden", "sidekick", "street"] {
        let scene = std::sync::Arc::new(built_in_scene(name));
        let [mut plain, mut regrouped] = [(); 2].map(|()| Simulation::new(scene.clone(), 3));
        for agent in (0..scene.agents.len()).rev().step_by(2) {
            regrouped.insert(agent, Marked);
        }
        for tick in 0..15 * TICK_HZ {
            plain.tick(scene.start());
            regrouped.tick(scene.start());
            assert!(plain.agents == regrouped.agents && plain.events() == regrouped.events(), "{name} at {tick}");
        }
    }
}

#[test]
fn health_flips_the_dogs_counsel_as_in_table_1() {
    let text = "agent = [{ id = 'g', position = [0, 8], heading_deg = 180 }]
        sidekick.target = [{ id = 'g', affords = 'attack' }]
        game = { guards = ['g'], door = { position = [8, 0], heading_deg = -90 } }";
    for (health, way, expected) in [
        (6, 1.0, (Intent::Attack, Emotion::Happy)),
        (2, 1.0, (Intent::Attack, Emotion::Angry)),
        (6, -1.0, (Intent::Flee, Emotion::Angry)),
        (2, -1.0, (Intent::Flee, Emotion::Happy)),
    ] {
        let (mut simulation, mut reactions) = (Simulation::new(scene(text), 0), Vec::new());
        simulation.context.now.game.as_mut().unwrap().note(GameEvent::Health(health), 0.0);
        for tick in 1..=5 * TICK_HZ {
            let walked_m = 1.2 * tick.saturating_sub(3 * TICK_HZ) as f32 * TICK_S;
            simulation.tick(Placement { position: Vec2::Y * way * walked_m, heading_rad: 0.0 });
            for event in simulation.events() {
                if let Event::Dog(reaction) = event {
                    reactions.push((reaction.began_s > 3.0, (reaction.intent, reaction.emotion)));
                }
            }
        }
        assert_eq!(reactions, [(true, expected)]);
    }
}

#[test]
fn the_dog_looks_at_the_user_only_as_far_round_as_its_head_turns() {
    let mut simulation = Simulation::new(scene("[sidekick]"), 0);
    let mut looks = |turned_rad: f32| {
        for dog in simulation.world.query_mut::<&mut DogState>() {
            dog.place.heading_rad += turned_rad;
        }
        simulation.tick(Placement::default());
        simulation.dog.unwrap().looks_at_user
    };
    assert_eq!([looks(0.0), looks(std::f32::consts::PI)], [true, false]);
}
