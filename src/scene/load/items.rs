//! Checks a scene's items, and opens their models.

use crate::values::check_place;
use crate::{Item, Scene};
use assets::model::StaticModel;
use assets::source::Lookup;
use base::check::{Checked, Problem, check_name, check_range, require};

const MOST_ITEMS: usize = 200;
const LARGEST_M: f32 = 1.5;
const MOST_TRIANGLES: usize = 50_000;

impl Item {
    fn open(&mut self, lookup: &Lookup) -> Checked {
        check_name("id", &self.id)?;
        check_range("elevation_m", self.elevation_m, 0.0..=10.0)?;
        self.shape = StaticModel::open(&self.model, lookup).map_err(|error| Problem::from_error("model", &error))?;
        let across_m = (self.shape.bounds.1 - self.shape.bounds.0).max_element();
        let triangles = self.shape.triangle_count();
        require(
            across_m <= LARGEST_M && triangles <= MOST_TRIANGLES,
            "model",
            format!("this model is {across_m:.1} m across, with {triangles} triangles"),
            format!("an item has {LARGEST_M} m and {MOST_TRIANGLES} triangles at most: place it as a [[model]]"),
        )
    }
}

impl Scene {
    pub(super) fn open_items(&mut self, lookup: &Lookup) -> Checked {
        let (count, help) = (self.items.len(), format!("the limit is {MOST_ITEMS}: remove some"));
        require(count <= MOST_ITEMS, "item", format!("the scene has {count} items"), help)?;
        for index in 0..count {
            let key = format!("item.{index}");
            let (earlier, later) = self.items.split_at_mut(index);
            let item = &mut later[0];
            if item.id.is_empty() {
                item.id = format!("item-{}", index + 1);
            }
            let is_new = earlier.iter().all(|other| other.id != item.id);
            require(is_new, format!("{key}.id"), format!("the id `{}` is taken", item.id), "give each item its own")?;
            check_place(&key, item.position, item.heading_deg)?;
            item.open(lookup).map_err(|problem| problem.under(&key))?;
        }
        Ok(())
    }
}
