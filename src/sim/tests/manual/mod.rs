//! The examples of docs/adding-a-model.md.

mod beside;
mod dwell;
mod keep_distance;

use glam::Vec2;

use crate::Simulation;
use crate::guide::Guide;
use crate::systems::{SYSTEMS, System};
use base::clock::TICK_HZ;
use base::space::Placement;
use scene::testing::scene;

#[test]
fn the_page_shows_the_very_code_that_is_tested_here() {
    let page = include_str!("../../../../docs/adding-a-model.md").replace("\r\n", "\n");
    let shown: Vec<_> = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let tested = [include_str!("keep_distance.rs"), include_str!("dwell.rs"), include_str!("beside.rs")];
    assert_eq!(shown, tested.map(|code| code.replace("\r\n", "\n")));
}

#[test]
fn a_new_behaviour_needs_only_its_place_in_the_list() {
    let nearest_m = |systems: &[System]| {
        let mut simulation = Simulation::new(scene("agent = [{ id = 'a', position = [0, 0.6] }]"), 0);
        for _ in 0..3 * TICK_HZ {
            simulation.tick_with(systems, Placement::default(), None);
        }
        simulation.agents[0].place.position.length()
    };
    let with_it = [&[keep_distance::steer as System], SYSTEMS].concat();
    assert!(nearest_m(SYSTEMS) < 0.61 && nearest_m(&with_it) > 0.9, "{}", nearest_m(&with_it));
}

#[test]
fn a_new_model_of_intent_turns_an_agents_eyes() {
    let mut simulation =
        Simulation::new(scene("intent = 'pedvr'\nagent = [{ id = 'a', position = [0, 3], heading_deg = 180 }]"), 0);
    simulation.context.intent = Box::new(dwell::Dwell);
    let looks_from = (1..=2 * TICK_HZ).find(|_| {
        simulation.tick(Placement::default());
        simulation.agents[0].belief.looks_at_user
    });
    assert!(looks_from.is_some_and(|tick| tick.abs_diff(TICK_HZ) <= 1), "{looks_from:?}");
}

#[test]
fn a_new_way_to_guide_has_its_walking_done_for_it() {
    let mut simulation =
        Simulation::new(scene("exhibit = [{ id = 'v', position = [0, 2] }]\nguide.position = [4, 0]"), 0);
    simulation.component::<Guide>(0).unwrap().method = Some(Box::new(beside::Beside));
    for _ in 0..10 * TICK_HZ {
        simulation.tick(Placement::default());
    }
    let guide = simulation.agents[0].place;
    assert!(guide.position.distance(Vec2::new(1.0, 2.0)) < 0.2 && guide.faces(Vec2::ZERO, 10.0), "{guide:?}");
}
