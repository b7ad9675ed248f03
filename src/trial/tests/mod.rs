//! The crowd as a whole.

mod attention;
mod dialogue;
mod game;
mod guide;
mod joint;
mod life;
mod looks;
mod narration;
mod performing;
mod response;
mod rules;
mod senses;
mod standing;
mod states;
mod steering;
mod talk;

use std::sync::Arc;

use glam::Vec2;
use proptest::prelude::*;

use super::scripted::{Gait, ScriptedUser};
use super::{Ending, Measures, Outcome, Trial};
use crate::testing::{AWAY, Film, at};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use base::space::Placement;
use base::testing::cases;
use scene::parameters::intent::IntentKind;
use scene::testing::{built_in_scene, scene};
use scene::{Obstacle, Polygon, Scene};
use sim::Simulation;

fn play(scene: Arc<Scene>, ending: Ending) -> (Option<Outcome>, Measures) {
    let (mut user, mut trial) = (ScriptedUser::until(&scene, &ending, Gait::real(0)), Trial::new(scene, 0, ending));
    while trial.outcome.is_none() && trial.time_s() < 30.0 {
        trial.tick(&UserInput::standing(user.step(&trial.simulation)));
    }
    (trial.outcome, trial.measures())
}

/// Runs with a user who walks at `velocity`, and returns the least gaps: between agents, and to the user.
fn least_gaps(simulation: &mut Simulation, seconds: u64, velocity: Vec2) -> (f32, f32) {
    let (mut user, mut gaps) = (simulation.scene.start(), (f32::MAX, f32::MAX));
    let footprints = simulation.scene.footprints();
    for _ in 0..seconds * TICK_HZ {
        user.position += velocity * TICK_S;
        simulation.tick(user);
        let places: Vec<_> = simulation.agents.iter().map(|agent| agent.place.position).collect();
        for (index, &place) in places.iter().enumerate() {
            gaps.0 = places[..index].iter().map(|other| other.distance(place)).fold(gaps.0, f32::min);
            gaps.1 = gaps.1.min(place.distance(user.position));
            assert!(
                footprints
                    .iter()
                    .all(|wall| !wall.contains(place) && wall.nearest_on_outline(place).distance(place) > 0.19)
            );
        }
    }
    gaps
}

#[test]
fn bystanders_look_less_under_atom_in_every_built_in_crowd() {
    for name in ["standing-agents", "standing-agents-room", "crossing-flow", "crossing-flow-room"] {
        let [atom, pedvr] = [IntentKind::Atom, IntentKind::Pedvr].map(|intent| {
            let mut scene = built_in_scene(name);
            scene.intent = intent;
            let (outcome, measures) = play(Arc::new(scene), Ending { within_m: Some(1.0), ..Ending::default() });
            assert!(outcome == Some(Outcome::Proximity) && measures.target_look_s > 0.5, "{name}: {measures:?}");
            measures
        });
        assert!(atom.bystander_look_s < pedvr.bystander_look_s / 2.0, "{name}: {atom:?} {pedvr:?}");
        assert_eq!(atom.duration_s, pedvr.duration_s, "only the looks may differ");
    }
}

#[test]
fn a_trial_ends_on_time_or_in_an_area() {
    let timed = play(scene(""), Ending { after_s: Some(2.0), ..Ending::default() });
    assert_eq!((timed.0, timed.1.duration_s), (Some(Outcome::Time), 2.0));
    let (outcome, measures) = play(scene(""), toml::from_str("area = [[-1, 2], [1, 2], [1, 3], [-1, 3]]").unwrap());
    assert!(outcome == Some(Outcome::Area) && (2.0..2.1).contains(&measures.path_length_m), "{measures:?}");
}

#[test]
fn the_pull_that_starts_a_trial_does_not_end_it() {
    let mut trial = Trial::new(scene(""), 0, Ending { choice: true, ..Ending::default() });
    let mut hold = |trigger, ticks| {
        let mut input = UserInput::default();
        input.hands[0].trigger = trigger;
        (0..ticks).for_each(|_| drop(trial.tick(&input)));
        trial.outcome
    };
    assert_eq!(
        [hold(true, 200), hold(false, 1), hold(true, 89), hold(true, 1)],
        [None, None, None, Some(Outcome::Choice)]
    );
}

#[test]
fn a_walker_takes_the_whole_share_of_avoiding_the_user() {
    for speed in [0.0, 1.0] {
        let mut simulation =
            Simulation::new(scene("agent = [{ id = 'a', position = [0, 8], heading_deg = 180, goal = [0, -4] }]"), 0);
        let (_, gap) = least_gaps(&mut simulation, 14, Vec2::Y * speed);
        assert!(gap > 0.52 && simulation.agents[0].arrived, "{gap} m at {speed} m/s");
    }
}

#[test]
fn a_walker_finds_the_way_out_of_a_dead_end() {
    let cup = "obstacle = [{ polygon = [[-2,0],[-2,3],[2,3],[2,0],[1.8,0],[1.8,2.8],[-1.8,2.8],[-1.8,0]] }]";
    let mut simulation =
        Simulation::new(scene(&format!("{AWAY}{cup}\nagent = [{{ id = 'a', position = [0, 2], goal = [0, 5] }}]")), 0);
    least_gaps(&mut simulation, 14, Vec2::ZERO);
    assert!(simulation.agents[0].place.position.distance(Vec2::Y * 5.0) < 0.15);
}

#[test]
fn a_wall_hides_the_user_from_every_model() {
    for (intent, wall) in ["atom", "pedvr", "joint"].into_iter().flat_map(|intent| [(intent, true), (intent, false)]) {
        let obstacle = if wall { "obstacle = [{ polygon = [[-1,1],[1,1],[1,2],[-1,2]] }]" } else { "" };
        let text =
            format!("intent = '{intent}'\nagent = [{{ id = 'a', position = [0, 3], heading_deg = 180 }}]\n{obstacle}");
        let mut simulation = Simulation::new(scene(&text), 0);
        (0..TICK_HZ).for_each(|_| _ = simulation.tick(Placement::default()));
        assert_eq!(simulation.agents[0].belief.looks_at_user, !wall, "{intent}");
    }
}

#[test]
fn people_on_one_spot_part_in_the_same_way_every_time() {
    let part = || {
        let mut simulation = Simulation::new(
            scene(
                "agent = [{ id = 'a', position = [0, 0], goal = [0, 3] }, { id = 'b', position = [0, 0], goal = [1, 3] }]",
            ),
            0,
        );
        least_gaps(&mut simulation, 8, Vec2::ZERO);
        simulation.agents.to_vec()
    };
    assert!(part() == part() && part().iter().all(|agent| agent.arrived));
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_walker_gets_past_any_scatter_of_blocks(blocks in prop::array::uniform9((0.0f32..3.0, 0.2f32..0.8, 0.05f32..0.8))) {
        let mut scene = (*scene(&format!("{AWAY}agent = [{{ id = 'a', position = [-5, -5], goal = [5, 4] }}]"))).clone();
        for (index, (heading_rad, wide, deep)) in blocks.into_iter().enumerate() {
            let position = Vec2::new((index % 3) as f32 - 1.0, (index / 3) as f32 - 1.0) * 2.5;
            let polygon = Polygon::rectangle(&Placement { position, heading_rad }, Vec2::new(wide, deep));
            scene.obstacles.push(Obstacle { polygon, height_m: 1.0, drawn: true });
        }
        let mut simulation = Simulation::new(Arc::new(scene), 0);
        least_gaps(&mut simulation, 20, Vec2::ZERO);
        prop_assert!(simulation.agents[0].arrived);
    }

    #[test]
    fn a_ring_crosses_over_without_overlap_or_deadlock(count in 2usize..12, seed in 0u64..1000) {
        let agent = |index: usize| {
            let Vec2 { x, y } = Vec2::from_angle(index as f32 / count as f32 * std::f32::consts::TAU) * 4.0;
            format!("[[agent]]\nid = 'a{index}'\nposition = [{x:.4}, {y:.4}]\ngoal = [{:.4}, {:.4}]\n", -x, -y)
        };
        let mut simulation = Simulation::new(scene(&(AWAY.to_owned() + &(0..count).map(agent).collect::<String>())), seed);
        let (gap, _) = least_gaps(&mut simulation, 25, Vec2::ZERO);
        prop_assert!(gap > 0.45, "{gap}");
        prop_assert!(simulation.agents.iter().all(|agent| agent.arrived));
    }
}
