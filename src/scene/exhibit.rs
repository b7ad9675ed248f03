//! The things that a visitor comes to see.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::check::check_place;
use super::models::Shelf;
use super::{Corner, PlacedModel, Polygon, check_point, outline, point};
use assets::voice::Commentary;
use base::check::{Checked, Problem};
use base::space::{Placement, at_height};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibit {
    pub id: String,
    pub title: Option<String>,
    #[serde(deserialize_with = "point")]
    pub position: Vec2,
    /// The way that its front faces, if it has one.
    pub heading_deg: Option<f32>,
    /// Without one, it is a vase on a plinth.
    model: Option<String>,
    anchor: Option<Corner>,
    /// What the guide says of it.
    pub commentary: Option<String>,
    /// The user's own recording of that.
    pub(super) clip: Option<PathBuf>,
    #[serde(skip)]
    pub spoken: Option<Arc<Commentary>>,
    #[serde(skip)]
    pub placed: Option<PlacedModel>,
}

impl Exhibit {
    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.unwrap_or(0.0).to_radians() }
    }

    pub fn is_narrated(&self) -> bool {
        self.commentary.is_some() || self.clip.is_some()
    }

    /// The spot that stands for it: its middle, or for a large one a point on its edge.
    pub fn anchor(&self) -> Vec2 {
        self.anchor.map_or(self.position, |Corner(anchor)| anchor)
    }

    /// What to look and point at.
    pub fn focus(&self) -> Vec3 {
        let top_m = self.placed.as_ref().map_or(1.5, |placed| placed.shape.bounds.1.y);
        at_height(self.anchor().midpoint(self.position), (0.82 * top_m).min(1.7))
    }

    /// The ground that it takes up.
    pub fn plinth(&self) -> Polygon {
        let hull = self.placed.as_ref().and_then(|placed| placed.footprints.first());
        hull.cloned().unwrap_or_else(|| Polygon::rectangle(&self.place(), Vec2::splat(0.25)))
    }

    pub(super) fn open_model(&mut self, key: &str, shelf: &mut Shelf) -> Checked {
        let Some(file) = &self.model else { return Ok(()) };
        self.check(key)?;
        let mut placed = PlacedModel::at(file, &self.place());
        placed.open(shelf).map_err(|problem| Problem { key: format!("{key}.model"), ..problem })?;
        // Nobody is to walk between its legs.
        placed.footprints = outline::hull(&placed.footprints).into_iter().collect();
        self.placed = Some(placed);
        Ok(())
    }

    pub(super) fn check(&self, key: &str) -> Checked {
        check_place(key, self.position, self.heading_deg.unwrap_or(0.0))?;
        check_point(format!("{key}.anchor"), self.anchor())
    }
}
