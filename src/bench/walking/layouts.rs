//! The corridors, gaps and circles in which crowds are measured. Everyone walks towards +z, unless they come back.

use std::f32::consts::TAU;

use glam::Vec2;

use base::seed::{self, Stream};
use base::space::{direction, heading};
use scene::{Agent, Goal, Obstacle, Polygon, Scene};

pub const CORRIDOR_WIDTH_M: f32 = 1.8;
pub const CORRIDOR_LENGTH_M: f32 = 42.0;
/// From z = 0, as in the experiment at Jülich.
pub const GAP_LENGTH_M: f32 = 1.06;
const FREE_SPEED_MPS: f32 = 1.34;
const FREE_SPEED_SD_MPS: f32 = 0.2;

struct Layout {
    scene: Scene,
    chance: Stream,
}

impl Layout {
    fn new(seed: u64) -> Self {
        let mut scene = Scene::default();
        scene.user.position = Vec2::splat(-500.0);
        Self { scene, chance: seed::stream(seed, "walking") }
    }

    fn wall(&mut self, from: Vec2, to: Vec2) {
        let polygon = Polygon::new(vec![from, from.with_x(to.x), to, to.with_x(from.x)]);
        self.scene.obstacles.push(Obstacle { polygon, height_m: 2.0, drawn: true });
    }

    fn walker(&mut self, position: Vec2, goal: Vec2) {
        let mut agent =
            Agent::standing(self.scene.agents.len().to_string(), position, heading(goal - position).to_degrees());
        agent.goal = Goal::Point(goal);
        agent.speed = FREE_SPEED_MPS + FREE_SPEED_SD_MPS * seed::normal(&mut self.chance).clamp(-2.5, 2.5);
        self.scene.agents.push(agent);
    }

    fn scatter(&mut self, most: Vec2) -> Vec2 {
        (Vec2::new((self.chance)(), (self.chance)()) * 2.0 - 1.0) * most
    }

    fn wall_with_gap(&mut self, width_m: f32, length_m: f32) {
        for side in [-1.0, 1.0] {
            self.wall(Vec2::X * side * width_m / 2.0, Vec2::new(side * 40.0, length_m));
        }
    }
}

/// Filled evenly from z = 0, in three staggered lanes.
pub fn corridor(people_per_m2: f32, seed: u64) -> Scene {
    let (mut layout, step_m) = (Layout::new(seed), 1.0 / (people_per_m2 * CORRIDOR_WIDTH_M));
    for side in [-1.0, 1.0] {
        layout.wall(Vec2::new(side * CORRIDOR_WIDTH_M / 2.0, -5.0), Vec2::new(side * 2.0, 200.0));
    }
    for index in 0..(CORRIDOR_LENGTH_M / step_m) as usize {
        let lane = Vec2::new(0.58 * ((index % 3) as f32 - 1.0), index as f32 * step_m);
        let position = lane + layout.scatter(Vec2::new(0.04, 1.5 * step_m - 0.26));
        layout.walker(position, position.with_y(190.0));
    }
    layout.scene
}

/// They wait before the gap at 2.4 to the square metre, and spread out again far beyond it.
pub fn gap(width_m: f32, people: usize, seed: u64) -> Scene {
    const COLUMNS: usize = 11;
    let mut layout = Layout::new(seed);
    layout.wall_with_gap(width_m, GAP_LENGTH_M);
    for index in 0..people {
        let cell = Vec2::new((index % COLUMNS) as f32 - (COLUMNS / 2) as f32, -2.0 - (index / COLUMNS) as f32);
        let position = cell * 0.65 + layout.scatter(Vec2::splat(0.06));
        layout.walker(position, cell * 1.3 + Vec2::Y * 45.0);
    }
    layout.scene
}

/// Twelve from each side of a thin wall, each bound for a spot of its own on the other.
pub fn doorway(width_m: f32, seed: u64) -> Scene {
    let mut layout = Layout::new(seed);
    layout.wall_with_gap(width_m, 0.2);
    for (index, side) in (0..12).flat_map(|index| [(index, -1.0), (index, 1.0)]) {
        let cell = Vec2::new((index % 4) as f32 - 1.5, side * (3.0 + (index / 4) as f32));
        let position = cell * 0.9 + layout.scatter(Vec2::splat(0.1));
        layout.walker(position, cell.with_y(cell.y - side * 12.0));
    }
    layout.scene
}

/// Each goes to the opposite point.
pub fn circle(people: usize, seed: u64) -> Scene {
    let mut layout = Layout::new(seed);
    for index in 0..people {
        let position = direction(TAU * index as f32 / people as f32) * 0.12 * people as f32;
        layout.walker(position, -position);
    }
    layout.scene
}
