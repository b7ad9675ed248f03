//! Gliding by the stick, the way that the head faces.

use glam::Vec2;

use super::colliders::{ARMS_LENGTH_M, Colliders};
use base::clock::TICK_S;
use base::space::Placement;
use sim::Simulation;

const SPEED_MPS: f32 = 1.4;
const FROM_WALLS_M: f32 = 0.25;

/// One tick's step. It slides along walls and people, and can always lead away from them.
pub fn step(place: Placement, stick: Vec2, colliders: &Colliders, simulation: &Simulation) -> Vec2 {
    let (at, ahead) = (place.position, place.forward());
    let walls = colliders.outlines(simulation).filter(|wall| wall.touches(at, FROM_WALLS_M)).flat_map(|wall| {
        let way_out = wall.contains(at).then(|| wall.nearest_on_outline(at) - at);
        let faces = wall.nearest_on_edges(at).filter(move |_| way_out.is_none());
        faces.map(move |point| at - point).filter(|away| away.length() < FROM_WALLS_M).chain(way_out)
    });
    let people = simulation.agents.iter().filter(|agent| agent.is_present).map(|agent| at - agent.place.position);
    let people = people.filter(|away| away.length() < ARMS_LENGTH_M);
    let normals: Vec<_> = walls.chain(people).filter_map(Vec2::try_normalize).collect();
    let wanted = (ahead * stick.y + ahead.perp() * stick.x) * SPEED_MPS * TICK_S;
    let slides = normals.iter().map(|&normal| wanted.reject_from_normalized(normal));
    let is_free = |step: &Vec2| normals.iter().all(|normal| step.dot(*normal) > -1e-6);
    [wanted].into_iter().chain(slides).find(is_free).unwrap_or_default()
}
