//! The guide stands 1 m to the side of the exhibit, and faces the user.

use crate::guide::{Positioning, Situation};
use base::space::{Placement, heading};

pub struct Beside;

impl Positioning for Beside {
    fn stance(&mut self, situation: &Situation) -> Option<Placement> {
        let (_, exhibit) = situation.interest?;
        let (middle, user) = (exhibit.anchor(), situation.user.position);
        let position = situation.floor.nearest_free(middle + (user - middle).normalize_or_zero().perp())?;
        Some(Placement { position, heading_rad: heading(user - position) })
    }
}
