//! What a head, a hand, an arc or an item can run into.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::surfaces::Surfaces;
use base::space::Placement;
use scene::{Polygon, Scene};
use sim::Simulation;

/// The user is not carried nearer than this to anybody's middle.
pub const ARMS_LENGTH_M: f32 = 0.6;
/// Nor further than this from what the scene holds.
const OUTSKIRTS_M: f32 = 30.0;
const FROM_WALLS_M: f32 = 0.2;
const PLINTH_M: f32 = 1.0;
/// As deep as it is high.
const HOUSE_M: f32 = 8.0;
/// A model's floor, kerbs and mats stop no arc.
const FLOOR_M: f32 = 0.06;

struct Prism {
    outline: Polygon,
    height_m: f32,
    /// One that is not drawn keeps heads and arcs out, but is not felt and carries nothing.
    is_drawn: bool,
}

pub struct Colliders {
    blocks: Vec<Prism>,
    models: Surfaces,
    /// Opposite corners.
    ground: (Vec2, Vec2),
}

/// The four rows of houses round a square.
fn houses((low, high): (Vec2, Vec2)) -> [Prism; 4] {
    let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
        let row = Placement { position: middle + way * (half + HOUSE_M / 2.0), heading_rad: 0.0 };
        let outline = Polygon::rectangle(&row, way.abs() * HOUSE_M / 2.0 + way.perp().abs() * (half + HOUSE_M));
        Prism { outline, height_m: HOUSE_M, is_drawn: true }
    })
}

fn distance_to<'a>(blocks: impl Iterator<Item = (&'a Polygon, f32)>, point: Vec3, most_m: f32) -> f32 {
    let near = blocks.filter(|(outline, _)| outline.is_near(point.xz(), point.xz(), most_m));
    near.map(|(outline, height_m)| outline.distance(point.xz()).hypot((point.y - height_m).max(0.0)))
        .fold(most_m, f32::min)
}

impl Colliders {
    pub fn new(scene: &Scene) -> Self {
        let obstacles = scene.obstacles.iter().map(|it| Prism {
            outline: it.polygon.clone(),
            height_m: it.height_m,
            is_drawn: it.drawn,
        });
        let vases = scene.exhibits.iter().filter(|exhibit| exhibit.placed.is_none());
        let plinths = vases.map(|exhibit| Prism { outline: exhibit.plinth(), height_m: PLINTH_M, is_drawn: true });
        let (low, high) = scene.bounds();
        Self {
            blocks: obstacles.chain(plinths).chain(scene.courtyard_bounds().into_iter().flat_map(houses)).collect(),
            models: Surfaces::new(scene),
            ground: scene.courtyard_bounds().unwrap_or((low - OUTSKIRTS_M, high + OUTSKIRTS_M)),
        }
    }

    /// Each outline with its height.
    fn blocks<'a>(&'a self, simulation: &'a Simulation, also_unseen: bool) -> impl Iterator<Item = (&'a Polygon, f32)> {
        let still = self.blocks.iter().filter(move |block| block.is_drawn || also_unseen);
        let heights_m = simulation.vehicles.iter().map(|vehicle| vehicle.make.shape.bounds.1.y);
        still.map(|block| (&block.outline, block.height_m)).chain(simulation.traffic().outlines.iter().zip(heights_m))
    }

    /// Of all that is not walked through.
    pub fn outlines<'a>(&'a self, simulation: &'a Simulation) -> impl Iterator<Item = &'a Polygon> {
        self.blocks(simulation, true).map(|(outline, _)| outline).chain(&simulation.ground.walls)
    }

    /// From a head. Zero inside, and `most_m` at most.
    pub fn distance(&self, point: Vec3, most_m: f32, simulation: &Simulation) -> f32 {
        distance_to(self.blocks(simulation, true), point, self.models.distance(point, most_m, &simulation.scene))
    }

    /// The same for a hand.
    pub fn felt_distance(&self, point: Vec3, most_m: f32, simulation: &Simulation) -> f32 {
        distance_to(self.blocks(simulation, false), point, self.models.distance(point, most_m, &simulation.scene))
    }

    pub fn is_filled(&self, point: Vec3, simulation: &Simulation) -> bool {
        self.felt_distance(point, 1e-3, simulation) == 0.0
    }

    /// For a short segment.
    pub fn stops(&self, from: Vec3, to: Vec3, simulation: &Simulation) -> bool {
        let mut tall = self.blocks(simulation, true).filter(|(_, height_m)| *height_m > from.y.min(to.y));
        tall.any(|(outline, _)| outline.contains(to.xz()) || outline.blocks(from.xz(), to.xz(), 0.0))
            || self.models.first_hit(from, to).is_some_and(|hit| hit.y > FLOOR_M)
    }

    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        let mut walls = self.blocks.iter().filter(|block| block.is_drawn && block.height_m > from.y.max(to.y));
        walls.any(|wall| wall.outline.blocks(from.xz(), to.xz(), 0.0)) || self.models.first_hit(from, to).is_some()
    }

    /// Its height.
    pub fn surface_below(&self, point: Vec3) -> f32 {
        let below = self.blocks.iter().filter(|block| block.is_drawn && block.height_m <= point.y);
        let tops_m = below.filter(|block| block.outline.contains(point.xz())).map(|block| block.height_m);
        tops_m.chain(self.models.first_hit(point, point.with_y(0.0)).map(|hit| hit.y)).fold(0.0, f32::max)
    }

    /// Free floor, which can be walked to from the start.
    pub fn may_land(&self, spot: Vec2, simulation: &Simulation) -> bool {
        let mut people = simulation.agents.iter().filter(|agent| agent.is_present);
        spot.clamp(self.ground.0, self.ground.1) == spot
            && people.all(|agent| agent.place.position.distance(spot) >= ARMS_LENGTH_M)
            && !self.outlines(simulation).any(|outline| outline.touches(spot, FROM_WALLS_M))
            && !simulation.vehicles.iter().any(|vehicle| vehicle.bears_down_on(spot))
            && simulation.ground.router.connects(simulation.scene.user.position, spot)
    }
}
