//! After a game, the participant sees the dog's reactions again and says what they had meant (DogMate, section 6.1).

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Wording;
use super::item::Item;
use base::check::{Checked, check_range};
use sim::sidekick::dogmate::Intent;
use trial::{Measures, Recognition};

/// The paper's first four options, in order. The fifth is none of them.
pub const OPTIONS: [Intent; 4] = [Intent::Attack, Intent::Flee, Intent::Open, Intent::Avoid];
/// The answers' item.
pub const ITEM: &str = "meant";

/// In a review, the participant sees a clip of each of the dog's reactions again, and says what they had meant to do.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Review {
    /// Each clip starts this many seconds before the reaction, from 1 to 30.
    #[schemars(range(min = 1.0, max = 30.0))]
    before_s: f64,
    /// Each clip ends this many seconds after the reaction, from 0.5 to 30. It ends earlier if the next reaction comes
    /// first.
    #[schemars(range(min = 0.5, max = 30.0))]
    after_s: f64,
    /// The largest number of reactions that are reviewed, from 1 to 1,000. If the dog reacted more often, this many
    /// reactions are taken, spread evenly over the game.
    #[schemars(range(min = 1, max = 1000))]
    most: usize,
}

impl Default for Review {
    fn default() -> Self {
        Self { before_s: 4.0, after_s: 2.0, most: 100 }
    }
}

impl Review {
    pub fn check(&self) -> Checked {
        check_range("before_s", self.before_s, 1.0..=30.0)?;
        check_range("after_s", self.after_s, 0.5..=30.0)?;
        check_range("most", self.most, 1..=1000)
    }

    /// Those that an option can match. Too many are thinned evenly.
    pub fn reactions<'a>(&self, measures: &'a Measures) -> Vec<&'a Recognition> {
        let all: Vec<_> = measures.recognitions.iter().filter(|it| OPTIONS.contains(&it.intent)).collect();
        let count = all.len().min(self.most);
        (0..count).map(|index| all[(2 * index + 1) * all.len() / (2 * count)]).collect()
    }

    /// It stops short of the next reaction, so that the one to judge is the last that was seen.
    pub fn span_s(&self, reaction: &Recognition, measures: &Measures) -> Range<f64> {
        let next_s = measures.recognitions.iter().map(|it| it.time_s).find(|&time_s| time_s > reaction.time_s);
        let limit_s = next_s.map_or(measures.duration_s, |next_s| next_s - 0.05);
        (reaction.time_s - self.before_s).max(0.0)..(reaction.time_s + self.after_s).min(limit_s)
    }
}

pub fn item(wording: &Wording) -> Item {
    let options =
        [&wording.meant_attack, &wording.meant_flee, &wording.meant_open, &wording.meant_avoid, &wording.meant_other];
    let mut item = Item::menu(options.map(String::clone).into());
    (item.id, item.text) = (ITEM.into(), wording.meant.clone());
    item
}

/// The intent that an answer's value stands for, unless it is the fifth.
pub fn meant(value: f64) -> Option<Intent> {
    OPTIONS.get((value as usize).checked_sub(1)?).copied()
}
