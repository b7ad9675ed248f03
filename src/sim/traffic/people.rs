//! How drivers see people, and how people get round a vehicle.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::Vehicle;
use scene::{Lane, Polygon, Scene, Surface};

/// From a vehicle to a person's middle. Nearer than this it does not move at all.
pub const NEAREST_M: f32 = 0.35;
/// Somebody this near to the strip that it sweeps is in its way.
const IN_THE_WAY_M: f32 = 0.45;
/// No strip reaches further from its lane's middle.
const WIDEST_M: f32 = 2.6;
/// A driver passes before somebody only with this much time to spare.
const SPARE_S: f32 = 0.7;
/// People keep this far from a vehicle that they go round, and heed one this far ahead.
const BERTH_M: f32 = 0.6;
const HEEDED_M: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Person {
    pub position: Vec2,
    pub velocity: Vec2,
    /// How far ahead drivers reckon with their walking on.
    foresight_s: f32,
}

impl Person {
    pub fn user(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, foresight_s: 2.5 }
    }

    /// One who walks up to a kerb will stop there.
    pub fn agent(position: Vec2, velocity: Vec2, scene: &Scene) -> Self {
        let mut roads = scene.surfaces(Surface::Road).peekable();
        let is_on_road = roads.peek().is_none() || roads.any(|road| road.contains(position));
        Self { position, velocity, foresight_s: if is_on_road { 4.0 } else { 0.4 } }
    }
}

/// A person near a lane.
pub struct Bystander {
    pub along_m: f32,
    off_m: f32,
    /// Towards the lane's middle.
    closing_mps: f32,
    foresight_s: f32,
}

impl Bystander {
    /// None for somebody who is too far off to matter.
    pub fn of(person: &Person, lane: &Lane) -> Option<Self> {
        if !lane.course.is_near(person.position, WIDEST_M + person.velocity.length() * person.foresight_s + 0.01) {
            return None;
        }
        let beside = lane.course.beside(person.position);
        let closing_mps = -person.velocity.dot(beside.offset.normalize_or_zero());
        // Somebody who walks to meet the traffic is nearer than they are.
        let along_m = beside.along_m + person.velocity.dot(beside.way).min(0.0) * 0.5;
        let (off_m, foresight_s) = (beside.offset.length(), person.foresight_s);
        (off_m - closing_mps.max(0.0) * foresight_s < WIDEST_M).then_some(Self {
            along_m,
            off_m,
            closing_mps,
            foresight_s,
        })
    }

    /// In how long they will be in its way, unless it is past by then.
    pub fn in_the_way_s(&self, vehicle: &Vehicle) -> Option<f32> {
        let to_pass_m = self.along_m - vehicle.rear_m();
        let to_go_m = self.off_m - vehicle.make.half.x - IN_THE_WAY_M;
        let in_s = if to_go_m <= 0.0 { 0.0 } else { to_go_m / self.closing_mps.max(1e-6) };
        let is_passed = to_pass_m < vehicle.speed_mps * (in_s - SPARE_S).max(0.0);
        (in_s <= self.foresight_s && !is_passed).then_some(in_s)
    }
}

/// `wanted`, or if a vehicle is in that way, the same pace past its nearer end.
pub fn round(vehicles: &[Polygon], from: Vec2, wanted: Vec2) -> Vec2 {
    let ahead = from + wanted.normalize_or_zero() * HEEDED_M;
    let Some(outline) = vehicles.iter().find(|outline| wanted != Vec2::ZERO && outline.blocks(from, ahead, NEAREST_M))
    else {
        return wanted;
    };
    let towards = (outline.nearest_on_outline(from) - from).normalize_or(Vec2::X);
    let edge_rad = |side: f32| {
        let past =
            |&corner: &Vec2| side * towards.angle_to(corner - from) + (BERTH_M / corner.distance(from)).min(1.0).asin();
        side * outline.corners().iter().map(past).fold(0.0, f32::max).min(1.2 * FRAC_PI_2)
    };
    let (wanted_rad, [one_rad, other_rad]) = (towards.angle_to(wanted), [-1.0, 1.0].map(edge_rad));
    if wanted_rad <= one_rad || wanted_rad >= other_rad {
        return wanted;
    }
    // The smaller swerve would lead to and fro along a bus, so the side is that on which the way passes its middle.
    let (low, high) = outline.bounds();
    let turn_rad = if (low.midpoint(high) - from).perp_dot(wanted) < 0.0 { one_rad } else { other_rad };
    Vec2::from_angle(turn_rad).rotate(towards) * wanted.length()
}
