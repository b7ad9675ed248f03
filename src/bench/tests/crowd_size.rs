//! One model holds for crowds of every size.

use std::sync::Arc;

use crate::counterflow::Counterflow;
use base::clock::TICK_HZ;
use base::input::UserInput;
use scene::target::Target;
use sim::attention::Mind;
use sim::thread_pool::{BATCH, ThreadPool};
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
fn people_far_off_change_nothing_for_those_near() {
    let near = "area = [{ id = 'near', polygon = [[-3, 2], [3, 2], [3, 6], [-3, 6]] },
            { id = 'far', polygon = [[100, -9], [130, -9], [130, 9], [100, 9]] }]
        obstacle = [{ polygon = [[-1, 7], [1, 7], [1, 8], [-1, 8]] }]
        state = [{ id = 'out', do = 'go', to = [0, 11], for_s = 5, next = 'back' }, { id = 'back', do = 'go', to = 'near' }]
        [[crowd]]\nid = 'a'\ncount = 20\narea = 'near'\nstate = 'out'\ngaze = 'street'\n";
    let film = |extras: usize| {
        let text = format!("{near}[[crowd]]\nid = 'extra'\ncount = {extras}\narea = 'far'");
        let mut film = Film::of(&text, 1, 10, |time_s| trial::testing::at(0.0, 0.4 * time_s, 0.0));
        film.frames.iter_mut().for_each(|frame| frame.truncate(20));
        film
    };
    let few = film(1);
    assert!(few.events.len() > 100);
    for many in [44, 45, 200].map(film) {
        assert!(many.frames == few.frames && many.events == few.events);
    }
}

#[test]
fn agents_are_recorded_thirty_times_a_second_and_at_the_end() {
    for people in [4, 100] {
        let mut trial = counterflow(people, 0, Ending { after_s: Some(10.0 / 90.0), ..Ending::default() });
        let input = standing_user(&trial);
        let recorded: Vec<_> = (0..=10).filter(|_| !trial.tick(&input).agents.is_empty()).collect();
        assert_eq!(recorded, [0, 3, 6, 9, 10]);
    }
}

/// Many people, who stand far off.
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
