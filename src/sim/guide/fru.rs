//! The baseline FRU (section 6.4): fixed relative to the user, whether or not an exhibit is near.

use std::collections::VecDeque;

use glam::Vec2;

use super::frt::choose_side;
use super::{Positioning, Situation};
use base::space::{Placement, heading};
use scene::parameters::fru::Parameters;
use scene::parameters::guide_model::{Offset, Side, Sides};

pub struct Fru {
    offsets: Sides<Offset>,
    /// Chosen once.
    side: Option<Side>,
    directions: VecDeque<Vec2>,
    remembered: usize,
}

impl Fru {
    pub fn new(parameters: Parameters, offsets: Sides<Offset>, interval_s: f32) -> Self {
        let remembered = ((parameters.smoothing_s / interval_s).round() as usize).max(1);
        Self { offsets, side: None, directions: VecDeque::new(), remembered }
    }
}

impl Positioning for Fru {
    fn stance(&mut self, &Situation { user, guide, floor, .. }: &Situation) -> Option<Placement> {
        self.directions.push_front(user.forward());
        self.directions.truncate(self.remembered);
        let ahead = self.directions.iter().sum::<Vec2>().normalize_or(user.forward());
        let frame = Placement { position: user.position, heading_rad: heading(-ahead) };
        let side = *self.side.get_or_insert_with(|| choose_side(&self.offsets, &frame, floor, guide.position));
        let spot = self.offsets[side].within(&frame);
        Some(Placement { position: floor.nearest_free(spot.position)?, ..spot })
    }
}
