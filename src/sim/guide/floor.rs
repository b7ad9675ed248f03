//! Where someone may stand: clear of the walls, and in plain view from one point.

use glam::Vec2;

use super::search;
use scene::Polygon;

#[derive(Clone)]
pub struct FreeFloor<'a> {
    walls: Vec<&'a Polygon>,
    /// The walls that do not hold the viewpoint. A spot behind one might be in another room.
    screens: Vec<&'a Polygon>,
    viewpoint: Vec2,
    clearance_m: f32,
    /// A disc to keep out of.
    taken: (Vec2, f32),
}

impl<'a> FreeFloor<'a> {
    /// How far a blocked spot may be moved.
    pub const REACH_M: f32 = 3.0;

    pub fn new(walls: impl IntoIterator<Item = &'a Polygon>, viewpoint: Vec2, clearance_m: f32) -> Self {
        let walls: Vec<_> = walls.into_iter().collect();
        let screens = walls.iter().copied().filter(|wall| !wall.touches(viewpoint, 0.05)).collect();
        Self { walls, screens, viewpoint, clearance_m, taken: (viewpoint, 0.0) }
    }

    pub fn keeping_off(self, person: Vec2, distance_m: f32) -> Self {
        Self { taken: (person, distance_m), ..self }
    }

    /// The same floor with nobody on it, from another point.
    pub fn seen_from(&self, viewpoint: Vec2) -> Self {
        Self::new(self.walls.iter().copied(), viewpoint, self.clearance_m)
    }

    /// The same floor with somebody on it, wherever it is seen from.
    pub fn unscreened(&self) -> Self {
        Self { screens: Vec::new(), ..self.clone() }
    }

    pub fn is_free(&self, point: Vec2) -> bool {
        point.distance(self.taken.0) >= self.taken.1
            && !self.walls.iter().any(|wall| wall.touches(point, self.clearance_m))
            && !self.screens.iter().any(|wall| wall.blocks(self.viewpoint, point, 0.0))
    }

    pub fn nearest_free(&self, point: Vec2) -> Option<Vec2> {
        search::nearest(point, Self::REACH_M, |other| self.is_free(other))
    }
}

/// How far `point` lies from the user's line of sight to `exhibit`, and at what share of that line.
pub fn off_sight_line(point: Vec2, user: Vec2, exhibit: Vec2) -> (f32, f32) {
    let line = exhibit - user;
    let share = (point - user).dot(line) / line.length_squared().max(1e-6);
    (point.distance(user + line * share.clamp(0.0, 1.0)), share)
}
