//! The orders of one step, in balanced sets.
//!
//! A *candidate* is one order of a set, which one participant of each group will get. A set crosses each first scene
//! with each first condition, or with each first pair both ways round, so it is balanced by itself. Later sets go on
//! to the other Latin squares.

use std::collections::BTreeMap;

use super::balance::Features;
use super::counterbalancing::Counterbalancing;
use super::order_file::Presentation;
use super::step::Step;
use base::seed;

pub fn least_common_multiple(one: usize, other: usize) -> usize {
    let mut divisor = one;
    let mut rest = other;
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other)
}

impl Step {
    /// Of the ways round a pair, of the units and of the scenes.
    fn turns(&self) -> [usize; 3] {
        [self.units[0].len(), self.units.len(), self.scenes.len()].map(|count| self.order.turns(count))
    }

    fn squares(&self) -> usize {
        least_common_multiple(self.order.squares(self.units.len()), self.order.squares(self.scenes.len()))
    }

    /// A set holds two squares if there are several, so that a Williams square is allocated along with its mirror.
    pub(super) fn order_set_size(&self) -> usize {
        self.turns().iter().product::<usize>() * self.squares().min(2)
    }

    /// The participants of one group after whom the step is balanced.
    pub(super) fn cycle(&self) -> usize {
        self.turns().iter().product::<usize>() * self.squares()
    }
}

/// The squares and rows that make up a candidate.
struct SquareRows {
    side: usize,
    unit: usize,
    scene: usize,
    unit_square: usize,
    scene_square: usize,
}

pub struct OrderSet<'a> {
    pub step: &'a Step,
    /// From 0.
    pub number: usize,
    /// The same for all sets of the step.
    pub seed: u64,
}

impl OrderSet<'_> {
    fn drawn(&self, label: impl std::fmt::Display) -> usize {
        (seed::derive(self.seed, label) % 1_000_000_007) as usize
    }

    fn rows(&self, candidate: usize) -> SquareRows {
        let step = self.step;
        let [sides, units, scenes] = self.step.turns();
        let square = self.number * step.squares().min(2) + candidate / (sides * units * scenes);
        SquareRows {
            side: candidate % sides,
            unit: candidate / sides % units,
            scene: candidate / (sides * units) % scenes,
            unit_square: square + self.drawn("unit square"),
            // One further with each cycle, so that in time every square of the scenes meets every one of the units.
            scene_square: square + square / step.squares() + self.drawn("scene square"),
        }
    }

    /// What is added to a candidate's row in a scene, so that nobody meets one order in every block. It is the same for
    /// all candidates, which leaves each scene as balanced as the candidates are.
    fn shift(&self, scene: usize, part: usize, label: impl std::fmt::Display) -> usize {
        match self.step.order {
            // Of two sets, the second turns every other scene round.
            Counterbalancing::Random => {
                self.drawn(format!("{}/{scene}/{label}", self.number / 2)) + self.number % 2 * scene
            }
            _ => scene + part,
        }
    }

    /// Scenes come in blocks, and each block runs every unit. `own` seeds what a random order leaves to chance.
    pub fn presentations(&self, candidate: usize, own: u64) -> impl Iterator<Item = Presentation> {
        let Step { order, units, scenes, repetitions, .. } = self.step;
        let SquareRows { side, unit, scene, unit_square, scene_square } = self.rows(candidate);
        let row = move |count: usize, square: usize, row: usize, round: usize, seed: u64| match order {
            Counterbalancing::Random if round > 0 => seed::shuffled(seed, "order", count),
            _ => order.row(count, square + round / count, row + round, seed),
        };
        let blocks = (0..*repetitions as usize).flat_map(move |round| {
            let scenes = row(scenes.len(), scene_square, scene, round, seed::derive(own, round));
            scenes.into_iter().map(move |scene| (round, scene))
        });
        blocks.flat_map(move |(round, scene)| {
            let own = seed::derive(own, format!("{round}/{scene}"));
            let block = row(units.len(), unit_square, unit + self.shift(scene, 0, "units"), round, own);
            block.into_iter().map(move |unit| {
                let mut treatments = units[unit].clone();
                let turn = side + round + self.shift(scene, unit, format!("{unit}/{}", round / 2));
                treatments.rotate_left(turn % order.turns(units[unit].len()));
                Presentation { scene, treatments }
            })
        })
    }

    /// Of each candidate.
    pub fn features(&self) -> Vec<Features> {
        let Step { order, units, scenes, .. } = self.step;
        let mut starts = BTreeMap::new();
        let features = |candidate| {
            let rows = self.rows(candidate);
            let first = self.presentations(candidate, 0).next().expect("a step has a trial");
            let next = starts.len();
            let start = *starts.entry((first.scene, first.treatments[0])).or_insert(next);
            let first_unit = order.row(units.len(), rows.unit_square, rows.unit, 0)[0];
            let unit_row = rows.unit_square % order.squares(units.len()) * units.len() + rows.unit;
            let scene_row = rows.scene_square % order.squares(scenes.len()) * scenes.len() + rows.scene;
            // The third decides, in every scene, the way round each pair or the first condition.
            let in_each_scene = if units[0].len() == 2 { rows.side } else { first_unit };
            Features {
                required: vec![first.scene, first.treatments[0], in_each_scene],
                wanted: vec![first_unit, start, scene_row, unit_row],
            }
        };
        (0..self.step.order_set_size()).map(features).collect()
    }
}
