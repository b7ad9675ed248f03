//! Puts a set of orders, the *candidates*, in a random sequence that is nearly balanced wherever it is cut off.
//!
//! Each place takes the candidate whose features have come up least so far, as in Pocock and Simon's minimisation. That
//! can leave a run of like candidates for the end, so candidates are then swapped until no count strays.

use std::collections::BTreeMap;
use std::ops::Range;

use base::seed::Stream;

/// By how much the counts of a required feature may differ.
const TOLERANCE: f64 = 2.0;
const MOST_SWAPS: usize = 100_000;
/// A search of many groups can end in a dead end, which a fresh start avoids.
const MOST_SEARCHES: usize = 4;
/// How far from a fault candidates are swapped, in candidates of one group.
const REACH: usize = 6;
/// One swap in so many may do harm.
const BOLD_SWAPS: usize = 10;
/// Bounds the time that a very large design takes, in candidates counted.
const MOST_WORK: usize = 40_000_000;

/// What a candidate counts towards, such as its first scene. Every candidate lists the same features in the same order.
pub struct Features {
    /// Kept within the tolerance, over all groups and within each.
    pub required: Vec<usize>,
    /// Evened out where the required features leave a choice.
    pub wanted: Vec<usize>,
}

/// A place in the sequence, and its candidate if that is settled already.
#[derive(Clone, Copy)]
pub struct Place {
    pub group: usize,
    pub candidate: Option<usize>,
}

/// The count of one feature's values.
struct Tally {
    required: bool,
    /// By group, then by candidate.
    values: Vec<Vec<usize>>,
    /// How much of the whole sequence has each value.
    shares: Vec<f64>,
    counts: Vec<f64>,
    total: f64,
}

impl Tally {
    fn new(
        required: bool,
        groups: usize,
        candidates: usize,
        value_of: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let mut numbers = BTreeMap::new();
        let mut shares = Vec::new();
        let mut values = vec![Vec::new(); groups];
        for (group, values) in values.iter_mut().enumerate() {
            for candidate in 0..candidates {
                let number = *numbers.entry(value_of(group, candidate)).or_insert(shares.len());
                shares.resize(numbers.len(), 0.0);
                shares[number] += 1.0 / (groups * candidates) as f64;
                values.push(number);
            }
        }
        Self { required, values, counts: vec![0.0; shares.len()], shares, total: 0.0 }
    }

    fn add(&mut self, group: usize, candidate: usize) {
        self.counts[self.values[group][candidate]] += 1.0;
        self.total += 1.0;
    }

    fn lead(&self, value: usize) -> f64 {
        self.counts[value] - self.total * self.shares[value]
    }

    fn cost(&self, group: usize, candidate: usize) -> f64 {
        let lead = self.lead(self.values[group][candidate]);
        (lead + 2.0 * lead * lead * lead) * if self.required { 1.0 } else { 0.1 }
    }

    fn excess(&self) -> f64 {
        let leads = (0..self.counts.len()).map(|value| self.lead(value));
        let (least, most) = leads.fold((0.0, 0.0), |(least, most), lead| (lead.min(least), lead.max(most)));
        (most - least - TOLERANCE - 1e-6).max(0.0)
    }
}

fn tallies(candidates: &[Features], groups: usize) -> Vec<Tally> {
    let values = |candidate: usize| candidates[candidate].required.iter().chain(&candidates[candidate].wanted);
    let mut tallies = Vec::new();
    for index in 0..values(0).count() {
        let required = index < candidates[0].required.len();
        let value = |candidate| values(candidate).nth(index).copied().unwrap_or(0);
        tallies.push(Tally::new(required, groups, candidates.len(), |group, candidate| (group, value(candidate))));
        if groups > 1 {
            tallies.push(Tally::new(required, groups, candidates.len(), |_, candidate| (0, value(candidate))));
        }
    }
    tallies
}

/// A candidate for each place. Each group must have as many places as there are candidates, and gets every candidate
/// once.
pub fn sequence(candidates: &[Features], places: &[Place], chance: &mut Stream) -> Vec<usize> {
    let mut best = search(candidates, places, chance);
    for _ in 1..MOST_SEARCHES {
        if best.excess == 0.0 {
            break;
        }
        let next = search(candidates, places, chance);
        if next.excess < best.excess {
            best = next;
        }
    }
    best.sequence
}

/// A sequence, and how far its counts stray in all.
struct Attempt {
    sequence: Vec<usize>,
    excess: f64,
}

fn search(candidates: &[Features], places: &[Place], chance: &mut Stream) -> Attempt {
    let groups = places.len() / candidates.len();
    let mut tallies = tallies(candidates, groups);
    let mut left = vec![Vec::from_iter(0..candidates.len()); groups];
    for place in places {
        left[place.group].retain(|&candidate| Some(candidate) != place.candidate);
    }
    let mut sequence = Vec::new();
    for &Place { group, candidate } in places {
        let candidate = candidate.unwrap_or_else(|| {
            let cost = |candidate| tallies.iter().map(|tally| tally.cost(group, candidate)).sum::<f64>();
            let costs = left[group].iter().map(|&candidate| cost(candidate) + 1e-4 * f64::from(chance()));
            let best = costs.enumerate().min_by(|one, other| one.1.total_cmp(&other.1));
            left[group].swap_remove(best.expect("a group has a candidate for each place").0)
        });
        tallies.iter_mut().for_each(|tally| tally.add(group, candidate));
        sequence.push(candidate);
    }
    tallies.retain(|tally| tally.required);
    let excess = repair(&mut sequence, places, &mut tallies, chance);
    Attempt { sequence, excess }
}

/// How far the counts stray after each place of `span`.
fn excesses(sequence: &[usize], places: &[Place], span: Range<usize>, tallies: &mut [Tally]) -> Vec<f64> {
    let mut excesses = vec![0.0; span.len()];
    for tally in tallies {
        tally.counts.fill(0.0);
        tally.total = 0.0;
        for index in 0..span.end {
            tally.add(places[index].group, sequence[index]);
            if index >= span.start {
                excesses[index - span.start] += tally.excess();
            }
        }
    }
    excesses
}

/// Swaps two candidates of one group near a fault. Now and then it keeps a swap that does harm, to get out of a dead
/// end. Returns how far the counts still stray.
fn repair(sequence: &mut [usize], places: &[Place], tallies: &mut [Tally], chance: &mut Stream) -> f64 {
    let mut below = |count: usize| (chance() * count as f32) as usize;
    let reach = REACH * tallies[0].values.len();
    let mut excess = excesses(sequence, places, 0..places.len(), tallies);
    let mut best = (excess.iter().sum::<f64>(), sequence.to_vec());
    for _ in 0..MOST_SWAPS.min(MOST_WORK / places.len()) {
        let faults: Vec<_> = (0..places.len()).filter(|&index| excess[index] > 0.0).collect();
        let Some(&fault) = faults.get(below(faults.len())) else { break };
        let near = fault.saturating_sub(reach)..places.len().min(fault + reach);
        let one = near.start + below(near.len());
        let is_free = |index: &usize| places[*index].candidate.is_none() && places[*index].group == places[one].group;
        if !is_free(&one) {
            continue;
        }
        let others: Vec<_> = near.filter(is_free).collect();
        let other = others[below(others.len())];
        let span = one.min(other)..one.max(other);
        sequence.swap(one, other);
        let after = excesses(sequence, places, span.clone(), tallies);
        let harm = after.iter().sum::<f64>() - excess[span.clone()].iter().sum::<f64>();
        if harm > if below(BOLD_SWAPS) == 0 { 1.5 } else { 1e-3 } {
            sequence.swap(one, other);
            continue;
        }
        excess[span].copy_from_slice(&after);
        if excess.iter().sum::<f64>() < best.0 {
            best = (excess.iter().sum(), sequence.to_vec());
        }
    }
    sequence.copy_from_slice(&best.1);
    best.0
}
