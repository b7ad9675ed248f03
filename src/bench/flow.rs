//! `bench flow`: whether a crowd keeps moving, calmly, clear of obstacles and of each other.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::Table;
use base::clock::{TICK_HZ, TICK_S};
use base::space::wrap;
use scene::Scene;
use sim::{AgentState, Simulation};
use trial::scripted::ScriptedUser;

/// The worst that any agent did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flow {
    pub overlap_m: f32,
    /// Its middle's distance from an obstacle.
    pub wall_gap_m: f32,
    /// The longest that it was under way without getting 1 m further.
    pub held_up_s: f32,
    /// The longest that its velocity swung back by over 0.2 m/s, or its heading by over 10°, four times a second.
    pub jitter_s: f32,
    pub walked_m: f32,
}

/// Counts the turning points of a value that go deeper than a threshold.
#[derive(Default)]
struct Swings {
    extreme: f32,
    is_rising: bool,
    ticks: VecDeque<u64>,
}

impl Swings {
    /// Returns how many lie within the last second.
    fn add(&mut self, tick: u64, value: f32, threshold: f32) -> usize {
        let onward = if self.is_rising { value - self.extreme } else { self.extreme - value };
        if onward < -threshold {
            self.is_rising = !self.is_rising;
            self.ticks.push_back(tick);
        }
        if !(-threshold..0.0).contains(&onward) {
            self.extreme = value;
        }
        self.ticks.retain(|earlier| earlier + TICK_HZ > tick);
        self.ticks.len()
    }
}

#[derive(Default)]
pub struct AgentFlow {
    anchor: Vec2,
    pub held_up_s: f32,
    pub jitter_s: f32,
    turned_rad: f32,
    swings: [Swings; 3],
    walked_m: f32,
}

impl AgentFlow {
    /// Returns how long it has been held up, `dt_s` after the last call.
    pub fn note_way(&mut self, now: &AgentState, dt_s: f32) -> f32 {
        self.held_up_s += dt_s;
        if now.arrived || !now.is_present || now.place.position.distance(self.anchor) > 1.0 {
            self.anchor = now.place.position;
            self.held_up_s = 0.0;
        }
        self.held_up_s
    }

    pub fn add(&mut self, tick: u64, was: &AgentState, now: &AgentState) {
        let position = now.place.position;
        self.note_way(now, TICK_S);
        let step = if was.is_present { position - was.place.position } else { Vec2::ZERO };
        self.walked_m += step.length();
        self.turned_rad += wrap(now.place.heading_rad - was.place.heading_rad);
        let values = [(step.x / TICK_S, 0.2), (step.y / TICK_S, 0.2), (self.turned_rad, 10f32.to_radians())];
        let counts = self.swings.iter_mut().zip(values).map(|(swings, (value, least))| swings.add(tick, value, least));
        self.jitter_s = if counts.max() >= Some(4) { self.jitter_s + TICK_S } else { 0.0 };
    }
}

/// The scripted user walks to the target, and then stands in everybody's way.
pub fn watch(scene: &Arc<Scene>, seed: u64, seconds: u64) -> Flow {
    let (mut user, mut simulation) = (ScriptedUser::new(scene, seed), Simulation::new(scene.clone(), seed));
    let mut watches: Vec<_> = scene.agents.iter().map(|_| AgentFlow::default()).collect();
    let mut flow = Flow { wall_gap_m: 1.0, ..Flow::default() };
    for tick in 0..seconds * TICK_HZ {
        let before = simulation.agents.to_vec();
        simulation.tick(user.step(&simulation));
        let agents = &simulation.agents;
        for (index, watch) in watches.iter_mut().enumerate() {
            watch.add(tick, &before[index], &agents[index]);
            flow.jitter_s = flow.jitter_s.max(watch.jitter_s);
            flow.held_up_s = flow.held_up_s.max(watch.held_up_s);
        }
        // The feet of those who sit belong under a table.
        let afoot = agents.iter().filter(|agent| agent.is_present && !agent.actions.is_seated);
        let places: Vec<_> = afoot.map(|agent| agent.feet().position).collect();
        for (index, &place) in places.iter().enumerate() {
            let nearest_m =
                places[..index].iter().map(|other| other.distance_squared(place)).fold(f32::MAX, f32::min).sqrt();
            flow.overlap_m = flow.overlap_m.max(2.0 * scene.walking.radius_m - nearest_m);
            let near = simulation.ground.walls.iter().filter(|wall| wall.is_near(place, place, 1.0));
            flow.wall_gap_m = near.map(|wall| wall.distance(place)).fold(flow.wall_gap_m, f32::min);
        }
    }
    Flow { walked_m: watches.iter().map(|watch| watch.walked_m).sum::<f32>() / watches.len().max(1) as f32, ..flow }
}

pub fn run(scene: Scene, seeds: Range<u64>, seconds: u64) -> Vec<Table> {
    let title = format!("The worst of any agent in {seconds} s of `{}`, and the mean way walked", scene.name);
    let columns = &["overlap_cm", "wall_gap_cm", "held_up_s", "jitter_s", "walked_m"];
    let (mut table, scene) = (Table::new("flow", &title, &["seed"], columns), Arc::new(scene));
    for seed in seeds {
        let Flow { overlap_m, wall_gap_m, held_up_s, jitter_s, walked_m } = watch(&scene, seed, seconds);
        let figures = [overlap_m * 100.0, wall_gap_m * 100.0, held_up_s, jitter_s, walked_m];
        table.add(&[&seed.to_string()], figures.map(|figure| Some(f64::from(figure))));
    }
    vec![table]
}
