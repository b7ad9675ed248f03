//! Deals groups and orders to participants, in a random sequence that the study's seed decides.
//!
//! A *slot* is a place in that endless sequence, counted from 0.

use std::collections::{BTreeMap, BTreeSet};

use super::Study;
use super::balance::{self, Place};
use super::deck::{Deck, least_common_multiple};
use super::entry::Header;
use super::order::Order;
use super::order_table::{OrderTable, Showing};
use super::plan::{Plan, short_seed};
use base::seed;

/// What a slot is dealt.
pub(super) struct Allocation {
    pub slot: usize,
    pub group: usize,
    /// By step.
    pub orders: Vec<Vec<Showing>>,
}

/// The session that holds a slot, if there is one.
type Stored<'a> = &'a dyn Fn(usize) -> Option<Header>;

pub struct Dealer<'a> {
    study: &'a Study,
    stored: Stored<'a>,
    /// The number of the deck and the card in it, by step and slot.
    cards: BTreeMap<(usize, usize), (usize, usize)>,
}

impl<'a> Dealer<'a> {
    pub fn new(study: &'a Study) -> Self {
        Self::after(study, &|_| None)
    }

    /// Stored sessions may have other orders than would be dealt now, if the study's seed or steps have changed.
    /// The rest of their deck then makes up for them.
    pub fn after(study: &'a Study, stored: Stored<'a>) -> Self {
        Self { study, stored, cards: BTreeMap::new() }
    }

    /// Its order has the number of the first participant whom `study plan` gives the same.
    pub fn plan(&mut self, slot: usize) -> Plan {
        let (own, mut plain) = (self.allocate(slot), Dealer::new(self.study));
        let may_recur = self.study.steps.iter().all(|step| step.order != Order::Random);
        let is_same = |&other: &usize| plain.group(other) == own.group && plain.allocate(other).orders == own.orders;
        let earlier = if may_recur && self.study.is_as_planned(&own) { (0..slot).find(is_same) } else { None };
        self.study.lay_out(&own, earlier.unwrap_or(slot) + 1, short_seed(self.study.seed, slot))
    }

    /// Quicker, for a long list.
    pub fn unnumbered_plan(&mut self, slot: usize) -> Plan {
        self.study.lay_out(&self.allocate(slot), 0, short_seed(self.study.seed, slot))
    }

    /// Each run of as many slots as there are groups has every group once.
    fn group(&self, slot: usize) -> usize {
        let (design, count) = (&self.study.design, self.study.design.group_count());
        match &self.study.rota {
            Some(rota) => return rota[slot % rota.len()],
            None if count == 1 => return 0,
            None => {}
        }
        let first = slot - slot % count;
        let mut groups = seed::shuffled(self.study.seed, format!("groups/{}", slot / count), count);
        for place in 0..count {
            let held = (self.stored)(first + place).and_then(|header| design.find_group(&header.group));
            let Some(other) = groups.iter().position(|&group| Some(group) == held) else { continue };
            groups.swap(place, other);
            if first + place == slot {
                break;
            }
        }
        groups[slot % count]
    }

    fn allocate(&mut self, slot: usize) -> Allocation {
        let (study, group) = (self.study, self.group(slot));
        let order = |index: usize| match study.order_tables.get(&index) {
            Some(table) => table.orders[study.listed_participant(table, slot, group)].clone(),
            None if study.steps[index].units.is_empty() => Vec::new(),
            None => {
                if !self.cards.contains_key(&(index, slot)) {
                    self.deal_deck(index, slot, group);
                }
                let (number, card) = self.cards[&(index, slot)];
                study.deck(index, number).showings(card, study.own_seed(index, slot)).collect()
            }
        };
        Allocation { slot, group, orders: (0..study.steps.len()).map(order).collect() }
    }

    /// The number of a slot's deck, and all slots that share the deck, each with its hand. Every group has a hand of
    /// all cards, so that order and group are not confounded. Where a file names the groups, each is dealt by itself.
    fn table(&self, size: usize, slot: usize, group: usize) -> (usize, Vec<(usize, usize)>) {
        let number = self.study.turn(slot, group) / size;
        let Some(rota) = &self.study.rota else {
            let length = size * self.study.design.group_count();
            return (number, (number * length..(number + 1) * length).map(|it| (it, self.group(it))).collect());
        };
        let own: Vec<_> = (0..rota.len()).filter(|&place| rota[place] == group).collect();
        let turns = number * size..(number + 1) * size;
        (number, turns.map(|turn| (turn / own.len() * rota.len() + own[turn % own.len()], 0)).collect())
    }

    fn deal_deck(&mut self, index: usize, slot: usize, group: usize) {
        let (study, size) = (self.study, self.study.steps[index].deck_size());
        let (number, mut table) = self.table(size, slot, group);
        even_hands(&mut table, size);
        let deck = study.deck(index, number);
        let (traits, label) = (deck.traits(), format!("deck/{}", table[0].0));
        let deal = |places: &[Place]| balance::sequence(&traits, places, &mut seed::stream(deck.seed, &label));
        let mut places: Vec<_> = table.iter().map(|&(_, group)| Place { group, card: None }).collect();
        let mut cards = deal(&places);
        let showings = |card, slot| deck.showings(card, study.own_seed(index, slot)).collect::<Vec<_>>();
        let held = table.iter().enumerate().filter_map(|(place, &(slot, _))| {
            Some((place, slot, study.allocation_of(&(self.stored)(slot)?)?.orders.swap_remove(index)))
        });
        let held: Vec<_> = held.collect();
        if held.iter().any(|(place, slot, order)| showings(cards[*place], *slot) != *order) {
            let mut gone = BTreeSet::new();
            for (place, slot, order) in held {
                let left = (0..size).filter(|&card| !gone.contains(&(places[place].group, card)));
                places[place].card = left.max_by_key(|&card| likeness(&showings(card, slot), &order));
                gone.extend(places[place].card.map(|card| (places[place].group, card)));
            }
            cards = deal(&places);
        }
        self.cards.extend(table.iter().zip(cards).map(|(&(slot, _), card)| ((index, slot), (number, card))));
    }
}

/// Stored sessions can give a group a slot too many, which then takes its card from a hand that has one over.
fn even_hands(table: &mut [(usize, usize)], size: usize) {
    let mut left = vec![size; table.len() / size];
    for (_, hand) in table {
        if left[*hand] == 0 {
            *hand = left.iter().position(|&cards| cards > 0).unwrap_or(0);
        }
        left[*hand] -= 1;
    }
}

/// Greater for orders that have more in common, their start above all.
fn likeness(one: &[Showing], other: &[Showing]) -> (bool, bool, usize, usize) {
    let shared = one.iter().filter(|showing| other.contains(showing)).count();
    let in_place = one.iter().zip(other).filter(|(one, other)| one == other).count();
    (one[0].scene == other[0].scene, one[0] == other[0], shared, in_place)
}

impl Study {
    fn deck(&self, step: usize, number: usize) -> Deck<'_> {
        Deck { step: &self.steps[step], number, seed: seed::derive(self.seed, format!("step/{step}")) }
    }

    fn own_seed(&self, step: usize, slot: usize) -> u64 {
        seed::derive(short_seed(self.seed, slot), step)
    }

    fn is_as_planned(&self, allocation: &Allocation) -> bool {
        let planned = Dealer::new(self).allocate(allocation.slot);
        (planned.group, &planned.orders) == (allocation.group, &allocation.orders)
    }

    /// How many of the slots before `slot` belong to its group.
    fn turn(&self, slot: usize, group: usize) -> usize {
        let Some(rota) = &self.rota else { return slot / self.design.group_count() };
        let among = |count: usize| rota[..count].iter().filter(|&&other| other == group).count();
        slot / rota.len() * among(rota.len()) + among(slot % rota.len())
    }

    /// Which of an order file's participants a slot is. They are taken in turn, as their author has listed them.
    pub(super) fn listed_participant(&self, table: &OrderTable, slot: usize, group: usize) -> usize {
        (if table.groups.is_empty() { self.turn(slot, group) } else { slot }) % table.orders.len()
    }

    /// The number of participants after which all that is counterbalanced comes out even.
    pub fn cycle(&self) -> usize {
        let steps = self.steps.iter().enumerate().filter(|(_, step)| !step.units.is_empty());
        let turns = steps.map(|(index, step)| match self.order_tables.get(&index) {
            Some(table) if table.groups.is_empty() => table.orders.len(),
            Some(_) => 1,
            None => step.cycle(),
        });
        let turns = turns.fold(1, least_common_multiple);
        let Some(rota) = &self.rota else { return turns.saturating_mul(self.design.group_count()) };
        let shares = (0..self.design.group_count()).map(|group| self.turn(rota.len(), group));
        let rounds = shares.filter(|&share| share > 0).map(|share| least_common_multiple(turns, share) / share);
        rounds.fold(1, least_common_multiple).saturating_mul(rota.len())
    }

    /// Why the orders of this many participants are not exactly balanced, if they are not.
    pub fn imbalance(&self, participants: usize) -> Option<String> {
        let cycle = self.cycle();
        (!participants.is_multiple_of(cycle)).then(|| {
            let more = participants.next_multiple_of(cycle);
            format!(
                "{participants} participants leave the {cycle} orders unbalanced. For an exact balance, run a multiple of {cycle}, such as {more}"
            )
        })
    }
}
