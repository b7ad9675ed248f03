//! The baseline FRT (section 6.4): fixed relative to the target.

use std::collections::BTreeMap;

use glam::Vec2;

use super::floor::FreeFloor;
use super::{Positioning, Situation};
use base::space::Placement;
use scene::Exhibit;
use scene::parameters::guide_model::{Offset, Side, Sides};

pub struct Frt {
    offsets: Sides<Offset>,
    /// By exhibit, once it has been visited.
    spots: BTreeMap<usize, Placement>,
}

impl Frt {
    pub fn new(offsets: Sides<Offset>) -> Self {
        Self { offsets, spots: BTreeMap::new() }
    }
}

/// The exhibit's own frame, which does not turn with the user.
pub fn frame(exhibit: &Exhibit) -> Placement {
    Placement { position: exhibit.anchor(), ..exhibit.place() }
}

/// The side with the nearer free spot, or else the one whose spot has to move less.
pub fn choose_side(offsets: &Sides<Offset>, frame: &Placement, floor: &FreeFloor, guide: Vec2) -> Side {
    let cost = |side: Side| {
        let spot = offsets[side].within(frame).position;
        (floor.nearest_free(spot).map_or(f32::INFINITY, |free| free.distance(spot)), spot.distance(guide))
    };
    if cost(Side::Left) < cost(Side::Right) { Side::Left } else { Side::Right }
}

impl Positioning for Frt {
    fn stance(&mut self, situation: &Situation) -> Option<Placement> {
        let (index, exhibit) = situation.interest?;
        let spot = *self.spots.entry(index).or_insert_with(|| {
            let (frame, floor) = (frame(exhibit), situation.floor.seen_from(exhibit.anchor()));
            let spot =
                self.offsets[choose_side(&self.offsets, &frame, &floor, situation.guide.position)].within(&frame);
            Placement { position: floor.nearest_free(spot.position).unwrap_or(spot.position), ..spot }
        });
        // It gives way to a user who stands on its spot, but to no line of sight.
        Some(Placement { position: situation.floor.unscreened().nearest_free(spot.position)?, ..spot })
    }
}
