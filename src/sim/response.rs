//! What an agent does beyond looking, once it believes that the user wants to talk to it.

use serde::Deserialize;

use super::conduct::{Act, Deed};
use super::steering;
use super::walker::{Walker, Wish};
use crate::body::Expression;
use crate::clock::TICK_S;
use crate::seed;
use crate::source::{Checked, check_range};
use crate::space::{Placement, heading};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Greeting {
    /// Some people nod and others wave.
    Either,
    Nod,
    Wave,
    None,
}

impl Greeting {
    /// How the person with this seed greets, if at all: a wave or a nod, with a smile.
    pub fn deeds(self, seed: u64, began_s: f32) -> Vec<Deed> {
        let waves = match self {
            Self::Either => seed::unit(seed, "greeting") < 0.5,
            Self::Nod => false,
            Self::Wave => true,
            Self::None => return Vec::new(),
        };
        let gesture = if waves { (Act::Wave, 1.6) } else { (Act::Nod, 0.7) };
        [gesture, (Act::Express(Expression::Smile), 3.0)].map(|(act, for_s)| Deed { act, began_s, for_s }).into()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub greeting: Greeting,
    /// A belief has to last this long first, so that nobody stops for a passing glance.
    pub after_s: f32,
    pub pace: f32,
    pub distance_m: f32,
    pub greeting_distance_m: f32,
    /// The user has left once they are this much further off than they were.
    pub leaving_m: f32,
    pub patience_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            greeting: Greeting::Either,
            after_s: 0.3,
            pace: 0.6,
            distance_m: 1.2,
            greeting_distance_m: 2.5,
            leaving_m: 1.5,
            patience_s: 3.0,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("after_s", self.after_s, 0.0..=60.0),
            ("pace", self.pace, 0.0..=1.0),
            ("distance_m", self.distance_m, 0.1..=20.0),
            ("greeting_distance_m", self.greeting_distance_m, 0.0..=100.0),
            ("leaving_m", self.leaving_m, 0.1..=100.0),
            ("patience_s", self.patience_s, 0.0..=3600.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Response {
    Unmoved {
        engaged_s: f32,
    },
    Attending {
        nearest_m: f32,
        ignored_s: f32,
        has_stopped: bool,
        has_greeted: bool,
    },
    /// A belief that outlasts the user's leaving must not start it all again.
    Parted,
}

impl Default for Response {
    fn default() -> Self {
        Self::Unmoved { engaged_s: 0.0 }
    }
}

impl Response {
    pub fn advance(&mut self, model: &Parameters, engaged: bool, me: &Placement, user: &Placement) {
        let distance_m = me.position.distance(user.position);
        *self = match *self {
            Self::Unmoved { .. } | Self::Parted if !engaged => Self::default(),
            Self::Parted => Self::Parted,
            Self::Unmoved { engaged_s } if engaged_s < model.after_s => Self::Unmoved { engaged_s: engaged_s + TICK_S },
            Self::Unmoved { .. } => {
                Self::Attending { nearest_m: distance_m, ignored_s: 0.0, has_stopped: false, has_greeted: false }
            }
            Self::Attending { nearest_m, ignored_s, has_stopped, has_greeted } => {
                // Before the two have met, a mistake is dropped sooner.
                let patience_s = if has_greeted || has_stopped { model.patience_s } else { model.patience_s / 4.0 };
                if distance_m > nearest_m + model.leaving_m || ignored_s > patience_s {
                    Self::Parted
                } else {
                    let may_greet = engaged && model.greeting != Greeting::None && me.faces(user.position, 30.0);
                    Self::Attending {
                        nearest_m: nearest_m.min(distance_m),
                        ignored_s: if engaged { 0.0 } else { ignored_s + TICK_S },
                        has_stopped: has_stopped || distance_m < model.distance_m + 0.05,
                        has_greeted: has_greeted || may_greet && distance_m <= model.greeting_distance_m,
                    }
                }
            }
        }
    }

    pub fn has_greeted(&self) -> bool {
        matches!(self, Self::Attending { has_greeted: true, .. })
    }

    /// What it wants in the place of its own errand. A walker comes on slowly; whoever stood only turns.
    pub fn wish(&self, model: &Parameters, speed_mps: f32, walker: &Walker, user: &Placement) -> Option<Wish> {
        let Self::Attending { has_stopped, .. } = self else { return None };
        let comes = !has_stopped && !walker.stands();
        Some(Wish {
            pull: comes.then(|| steering::arrive(user.position, model.distance_m)),
            speed_mps: speed_mps * model.pace,
            facing_rad: Some(heading(user.position - walker.place.position)),
            meets_user: true,
            only_shuffles: false,
        })
    }
}
