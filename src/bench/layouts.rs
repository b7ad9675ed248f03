//! Scenes drawn from a seed. In a new one, the first agent is the target.

use glam::Vec2;

use base::seed;
use base::space::{direction, heading};
use scene::{Agent, Goal, Scene};

fn scene(people: impl IntoIterator<Item = (Vec2, f32, Goal)>) -> Scene {
    let agent = |(index, (position, heading_rad, goal)): (usize, (Vec2, f32, Goal))| {
        let mut agent = Agent::standing(index.to_string(), position, heading_rad.to_degrees());
        agent.goal = goal;
        agent
    };
    let mut scene = Scene { agents: people.into_iter().enumerate().map(agent).collect(), ..Scene::default() };
    scene.user.target = Some("0".into());
    scene
}

/// By turns a standing row, an oncoming row, a corridor of people, and a scatter.
pub fn tight(seed: u64) -> Scene {
    let mut chance = seed::stream(seed, "layout");
    let mut between = |least: f32, most: f32| least + (most - least) * chance();
    let (gap_m, target) = (between(0.65, 1.1), Vec2::new(between(-1.0, 1.0), between(4.5, 10.0)));
    let comes = seed % 4 == 1 || seed % 4 > 1 && between(0.0, 1.0) < 0.4;
    let mut people = vec![(target, heading(-target), if comes { Goal::User } else { Goal::Stand })];
    let count = if seed % 4 < 2 { between(2.0, 7.0) } else { between(6.0, 15.0) } as usize;
    for index in 0..count {
        let (side, rank) = (if index % 2 == 0 { 1.0 } else { -1.0 }, (index / 2 + 1) as f32);
        let in_row = target + Vec2::new(side * rank * gap_m, between(-0.4, 0.4));
        let (position, goal) = match seed % 4 {
            0 => (in_row, Goal::Stand),
            1 => (in_row, Goal::Point(in_row.with_y(-6.0))),
            2 => (target * (0.1 + rank / 8.0) + Vec2::X * side * (gap_m + 0.1), Goal::Stand),
            _ => (Vec2::new(between(-3.0, 3.0), between(1.5, target.y + 1.5)), Goal::Stand),
        };
        let facing_rad = heading(-position) + if goal == Goal::Stand { between(-0.5, 0.5) } else { 0.0 };
        if people.iter().all(|(other, ..)| other.distance(position) >= 0.64) {
            people.push((position, facing_rad, goal));
        }
    }
    scene(people)
}

/// One to three who stand 0.9 to 2 m beside a straight way, and face the user. Nobody is the target.
pub fn wayside(seed: u64) -> Scene {
    let mut chance = seed::stream(seed, "pass");
    let mut scene = scene((0..=seed % 3).map(|rank| {
        let aside_m = (0.9 + 1.1 * chance()) * (chance() - 0.5).signum();
        let position = Vec2::new(aside_m, 2.5 + 3.0 * rank as f32 + 2.0 * chance());
        (position, heading(-position), Goal::Stand)
    }));
    scene.user.target = None;
    scene
}

/// Four who stand facing the user, 1.2 to 2.5 m apart and about `distance_m` away. The first two are neighbours.
pub fn arc(seed: u64, distance_m: f32) -> Scene {
    let mut chance = seed::stream(seed, "arc");
    let apart_rad = (1.2 + 1.3 * chance()) / distance_m * (chance() - 0.5).signum();
    scene([0.0, 1.0, -1.0, 2.0].map(|place| {
        let position = direction(place * apart_rad) * (distance_m - 0.6 * chance());
        (position, heading(-position), Goal::Stand)
    }))
}

/// The target comes amid an oncoming group, and others cross the way from both sides.
pub fn throng(seed: u64) -> Scene {
    let mut chance = seed::stream(seed, "throng");
    let mut between = |least: f32, most: f32| least + (most - least) * chance();
    let target = Vec2::new(between(-2.0, 2.0), between(12.0, 20.0));
    let mut people = vec![(target, heading(-target), Goal::User)];
    for index in 0..between(14.0, 32.0) as usize {
        let side = between(-1.0, 1.0).signum();
        let (position, way) = if index % 3 == 0 {
            (Vec2::new(side * between(4.0, 11.0), between(4.0, 10.0)), Vec2::new(-side, between(-0.4, 0.4)))
        } else {
            (target + Vec2::new(between(-2.5, 2.5), between(-5.0, 1.0)), Vec2::new(between(-0.2, 0.2), -1.0))
        };
        if people.iter().all(|(other, ..)| other.distance(position) >= 0.7) {
            people.push((position, heading(way), Goal::Point(position + way * 30.0)));
        }
    }
    scene(people)
}

/// The same people, with the whole stretched and each moved a little.
pub fn shaken(original: &Scene, seed: u64) -> Scene {
    let (mut scene, mut chance) = (original.clone(), seed::stream(seed, "shake"));
    let mut offset = || Vec2::new(chance(), chance()) - 0.5;
    let stretch = 1.0 + offset() * 0.4;
    for agent in &mut scene.agents {
        agent.position = agent.position * stretch + offset() * 0.5;
        if let Goal::Point(goal) = &mut agent.goal {
            *goal = *goal * stretch + offset();
        }
    }
    scene
}
