//! Crowds that are large enough to take turns.

use std::sync::Arc;

use crate::counterflow::Counterflow;
use base::clock::TICK_HZ;
use base::input::UserInput;
use scene::target::Target;
use sim::Simulation;
use sim::attention::Mind;
use sim::large_crowd::{BATCH, MOST_IN_A_GROUP, ThreadPool};
use trial::testing::{AWAY, Film};
use trial::{Ending, Trial};

fn counterflow(people: usize, seed: u64, ending: Ending) -> Trial {
    Trial::new(Arc::new(Counterflow::new(people, seed).scene().unwrap()), seed, ending)
}

fn standing_user(trial: &Trial) -> UserInput {
    UserInput::standing(trial.simulation.scene.start())
}

#[test]
fn threads_change_nothing_that_is_recorded() {
    let [mut alone, mut shared] = [1, 3].map(|threads| {
        let mut trial = counterflow(3 * BATCH + 7, 5, Ending::default());
        trial.simulation.set_pool(ThreadPool::new(threads).unwrap());
        trial
    });
    let (input, mut events) = (standing_user(&alone), 0);
    for tick in 0..TICK_HZ {
        let (one, other) = (alone.tick(&input), shared.tick(&input));
        assert!(one.agents == other.agents && one.events == other.events, "on tick {tick}");
        events += one.events.len();
    }
    assert!(events > 1000 && alone.measures() == shared.measures(), "{events}");
}

#[test]
fn a_third_of_a_large_crowd_sets_off_on_each_tick_and_a_smaller_crowd_together() {
    for (people, expected) in [(90, [30, 60, 90]), (MOST_IN_A_GROUP, [MOST_IN_A_GROUP; 3])] {
        let scene = Arc::new(Counterflow::new(people, 0).scene().unwrap());
        let mut simulation = Simulation::new(scene.clone(), 0);
        let moving = [(); 3].map(|()| {
            simulation.tick(scene.start());
            simulation.agents.iter().filter(|agent| agent.velocity.length() > 0.0).count()
        });
        assert_eq!(moving, expected);
    }
}

#[test]
fn a_large_crowd_is_recorded_thirty_times_a_second_and_at_the_end() {
    let mut trial = counterflow(100, 0, Ending { after_s: Some(10.0 / 90.0), ..Ending::default() });
    let input = standing_user(&trial);
    let recorded: Vec<_> = (0..=10).filter(|_| !trial.tick(&input).agents.is_empty()).collect();
    assert_eq!(recorded, [0, 3, 6, 9, 10]);
}

/// Enough people to make a large crowd, who stand far off.
const EXTRAS: &str = "area = [{ id = 'far', polygon = [[20, -9], [35, -9], [35, 9], [20, 9]] }]
    crowd = [{ id = 'extra', count = 70, area = 'far' }]";

#[test]
fn someone_in_a_large_crowd_finds_the_way_out_of_a_dead_end() {
    let cup = "obstacle = [{ polygon = [[-2,0],[-2,3],[2,3],[2,0],[1.8,0],[1.8,2.8],[-1.8,2.8],[-1.8,0]] }]";
    let film = Film::without_user(
        &format!("{EXTRAS}\n{cup}\nagent = [{{ id = 'a', position = [0, 2], goal = [0, 5] }}]"),
        0,
        14,
    );
    assert!(film.agent(0, 14.0).place.position.distance(glam::Vec2::Y * 5.0) < 0.15);
}

#[test]
fn friends_in_a_large_crowd_know_each_other() {
    let friends = "agent = [{ id = 'a', position = [0, 0], gaze = 'stationary', likes = ['b'] },
        { id = 'b', position = [0, 9], heading_deg = 180, goal = [0, 2], gaze = 'stationary' }]";
    let film = Film::of(&format!("{AWAY}{EXTRAS}\n{friends}"), 0, 10, |_| trial::testing::at(50.0, 50.0, 0.0));
    assert!(film.times("a identify b").len() == 1 && film.times("a wave b").len() == 1, "{:?}", film.events);
}

#[test]
fn new_faces_push_the_oldest_out_of_a_memory() {
    let mut trial = counterflow(100, 0, Ending::default());
    for index in 1..100 {
        trial.simulation.component::<Mind>(0).unwrap().senses.know(Target::Agent(index), -0.1 * index as f32);
    }
    let input = standing_user(&trial);
    (0..=9).for_each(|_| drop(trial.tick(&input)));
    let memory = &trial.simulation.component::<Mind>(0).unwrap().senses.memory;
    assert!(memory.get(&Target::Agent(55)).is_some() && memory.get(&Target::Agent(75)).is_none());
}
