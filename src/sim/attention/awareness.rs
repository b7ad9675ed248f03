//! What the protagonist has noticed, for the overlay to show.

use glam::Vec3;

use super::{Mind, VisibleThings};
use scene::target::Target;

/// The agent that the overlay tells of.
pub struct Protagonist;

#[derive(Clone, Debug)]
pub struct Awareness {
    pub agent: usize,
    /// To the left of its heading.
    pub head_rad: f32,
    /// The people in its field of view.
    pub noticed: Vec<Noticed>,
    pub last_identified: Option<Target>,
}

#[derive(Clone, Copy, Debug)]
pub struct Noticed {
    pub person: Target,
    /// Of the field of view, from 0 for the nearest.
    pub area: usize,
    pub is_identified: bool,
    /// None for someone who has since left.
    pub eyes: Option<Vec3>,
}

impl Awareness {
    pub(crate) fn new(agent: usize, mind: &Mind, sights: &VisibleThings) -> Self {
        let people = mind.senses.memory.iter().filter(|(target, _)| target.is_person());
        let noticed = people.filter_map(|(&person, trace)| {
            let eyes = sights.find(person).map(|seen| seen.point);
            Some(Noticed { person, area: trace.area?, is_identified: trace.is_identified, eyes })
        });
        Self {
            agent,
            head_rad: mind.head_rad,
            noticed: noticed.collect(),
            last_identified: mind.senses.last_identified,
        }
    }
}
