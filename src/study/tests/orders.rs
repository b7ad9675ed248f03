//! Counterbalancing, at whole cycles and wherever a lab stops.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::designs::design;
use crate::Study;
use crate::allocator::Allocator;
use crate::format::Header;
use crate::plan::Plan;
use crate::testing::{PAIRS, study};
use base::testing::cases;

const SCENES: [&str; 4] = ["training-room", "standing-agents-room", "crossing-flow-room", "interview"];

/// The scene and condition of each trial.
type Trials = Vec<(String, String)>;

fn trials(plan: &Plan) -> Trials {
    plan.trials().map(|trial| (trial.scene.clone(), trial.condition.clone())).collect()
}

fn orders(study: &Study, count: usize) -> Vec<Trials> {
    let mut allocator = Allocator::new(study);
    (0..count).map(|slot| trials(&allocator.unnumbered_plan(slot))).collect()
}

fn step(kind: &str, order: &str, scenes: usize, repetitions: usize) -> String {
    let scenes = &SCENES[..scenes];
    format!("type = '{kind}'\norder = '{order}'\nrepetitions = {repetitions}\nscenes = {scenes:?}\nend.after_s = 1")
}

fn treatment(condition: &str) -> String {
    condition.split('+').next().unwrap().into()
}

/// The widest that the counts of `values` ever differ, as participants are added. `values` gives each with its family.
fn widest_gap(orders: &[Trials], values: impl Fn(&Trials) -> Vec<(String, String)>) -> usize {
    let mut counts = BTreeMap::<String, BTreeMap<String, usize>>::new();
    for (family, value) in orders.iter().flat_map(&values) {
        counts.entry(family).or_default().insert(value, 0);
    }
    let gap_after = |order| {
        for (family, value) in values(order) {
            *counts.get_mut(&family).unwrap().get_mut(&value).unwrap() += 1;
        }
        counts.values().map(|counts| counts.values().max().unwrap() - counts.values().min().unwrap()).max().unwrap()
    };
    orders.iter().map(gap_after).max().unwrap()
}

/// Of first scenes and first conditions and, for pairs, of the ways round in each scene: over all and in each group.
fn widest_gaps(orders: &[Trials], is_paired: bool) -> usize {
    widest_gap(orders, |order| {
        let (scene, condition) = &order[0];
        let group = condition.split_once('+').map_or("", |(_, group)| group);
        let mut values = vec![("scene".to_owned(), scene.clone()), ("condition".into(), treatment(condition))];
        for pair in order.chunks(2).filter(|_| is_paired) {
            let named = BTreeSet::from([treatment(&pair[0].1), treatment(&pair[1].1)]);
            values.push((format!("{} {named:?}", pair[0].0), treatment(&pair[0].1)));
        }
        let in_group = values.clone().into_iter().map(|(family, value)| (format!("{family} in {group}"), value));
        values.into_iter().chain(in_group).chain([("in full".into(), condition.clone())]).collect()
    })
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn over_each_cycle_every_scene_and_condition_takes_every_place_equally_often(
        count in 2usize..5, groups in 1usize..3, scenes in 1usize..4, repetitions in 1usize..3, kind in 0usize..3, seed in 0u32..,
    ) {
        let (kind, order) = [("trials", "latin"), ("trials", "permutations"), ("pairs", "latin")][kind];
        let study = study(&format!("seed = {seed}\n{}", design(count, groups, &step(kind, order, scenes, repetitions))));
        let length = scenes * repetitions * count * if kind == "pairs" { count - 1 } else { 1 };
        for cycle in orders(&study, 2 * study.cycle()).chunks(study.cycle()) {
            let mut seen = BTreeMap::new();
            cycle.iter().flat_map(|order| order.iter().enumerate()).for_each(|cell| *seen.entry(cell).or_insert(0) += 1);
            prop_assert_eq!(seen.len(), length * scenes * count * groups);
            prop_assert_eq!(seen.values().collect::<BTreeSet<_>>().len(), 1);
            prop_assert_eq!(cycle.iter().collect::<BTreeSet<_>>().len(), cycle.len(), "an order comes twice");
        }
        prop_assert!(study.imbalance(2 * study.cycle()).is_none() && study.imbalance(study.cycle() + 1).is_some());
    }

    #[test]
    fn at_any_number_of_participants_the_counts_are_within_two(
        count in 2usize..6, groups in 1usize..5, scenes in 1usize..5, repetitions in 1usize..4,
        is_paired: bool, order in 0usize..3, seed in 0u32..,
    ) {
        let (kind, count) = if is_paired { ("pairs", count.min(4)) } else { ("trials", count) };
        let step = step(kind, ["latin", "permutations", "random"][order], scenes, repetitions);
        let study = study(&format!("seed = {seed}\n{}", design(count, groups, &step)));
        let orders = orders(&study, (2 * study.steps[0].order_set_size() * groups).max(24));
        prop_assert!(widest_gaps(&orders, is_paired) <= 2);
        let starts: BTreeSet<_> = orders.iter().map(|order| &order[0]).collect();
        prop_assert_eq!(starts.len(), scenes * count * groups, "a first scene limits the first condition");
    }
}

#[test]
fn eight_groups_are_within_two_where_the_first_search_finds_no_way() {
    let study = study(&format!("seed = 4\n{}", design(3, 8, &step("trials", "latin", 3, 1))));
    assert!(widest_gaps(&orders(&study, study.cycle()), false) <= 2);
}

#[test]
fn the_built_in_studies_are_nearly_balanced_at_any_number_with_any_seed() {
    for (name, is_paired, starts) in
        [("atom", true, 4), ("atom-joint", true, 6), ("paval", false, 9), ("gaze-strategies", false, 4)]
    {
        let mut study = Study::open(name.as_ref()).unwrap();
        for seed in 0..20 {
            study = study.seeded(Some(seed));
            let orders = orders(&study, 48);
            assert!(widest_gaps(&orders, is_paired) <= 2, "{name} with seed {seed}");
            assert_eq!(orders[..12].iter().map(|order| &order[0]).collect::<BTreeSet<_>>().len(), starts, "{name}");
        }
    }
}

#[test]
fn the_order_file_for_copies_of_paval_has_the_orders_of_the_study_itself() {
    let step =
        "type = 'trials'\nscenes = ['museum', 'factory', 'gym']\norder = 'bundled/paval-orders.csv'\nend.after_s = 1";
    let levels = ["frt", "fru", "paval"].map(|name| format!("{{ name = '{name}', set.guide.method = '{name}' }}"));
    let copy = study(&format!("factor = [{{ name = 'method', level = [{}] }}]\n[[step]]\n{step}", levels.join(", ")));
    assert_eq!(orders(&copy, 18), orders(&Study::open("paval".as_ref()).unwrap(), 18));
}

#[test]
fn every_eight_participants_of_atom_have_its_eight_orders() {
    let all = orders(&Study::open("atom".as_ref()).unwrap(), 48);
    assert!(all.chunks(8).all(|eight| eight.iter().collect::<BTreeSet<_>>().len() == 8));
}

#[test]
fn the_sequence_of_orders_and_of_groups_follows_the_seed_and_no_pattern() {
    for (count, groups) in [(2, 1), (1, 2)] {
        let text = design(count, groups, &step("trials", "latin", 1, 1));
        let sequences: Vec<_> = (0..8).map(|seed| orders(&study(&format!("seed = {seed}\n{text}")), 40)).collect();
        assert_eq!(sequences.iter().collect::<BTreeSet<_>>().len(), 8);
        assert!(sequences.iter().all(|orders| orders.windows(2).any(|two| two[0] == two[1])), "strictly in turn");
        assert_eq!(sequences[0], orders(&study(&text), 40));
    }
}

#[test]
fn participants_share_the_number_of_an_order_only_if_they_share_the_order() {
    let study = study(PAIRS);
    let mut seen = BTreeMap::new();
    for plan in (0..16).map(|slot| study.plan(slot)) {
        assert_eq!(*seen.entry(plan.order).or_insert(trials(&plan)), trials(&plan));
    }
    assert_eq!(seen.into_keys().collect::<Vec<_>>(), [1, 2, 3, 4]);
}

fn header(study: &Study, slot: usize, plan: &Plan) -> Header {
    let order = plan.order;
    let group = plan.group.clone();
    let seed = plan.seed;
    Header { slot, order, group, seed, outline: plan.outline(study), ..Header::default() }
}

#[test]
fn a_stored_session_has_its_own_plan_whatever_would_be_dealt_now() {
    let text = design(3, 2, &step("pairs", "random", 2, 2));
    let then = study(&text);
    let now = study(&format!("seed = 5\n{text}"));
    for (slot, plan) in (0..6).map(|slot| then.plan(slot)).enumerate() {
        let kept = now.plan_of(&header(&then, slot, &plan)).unwrap();
        assert_eq!((trials(&kept), kept.seed, kept.order), (trials(&plan), plan.seed, plan.order));
        assert_ne!(trials(&kept), trials(&now.plan(slot)));
    }
    let shorter = study(&design(3, 2, &step("pairs", "random", 2, 1)));
    assert!(shorter.plan_of(&header(&then, 0, &then.plan(0))).is_none());
}

#[test]
fn later_participants_make_up_for_stored_orders_that_were_one_sided() {
    let study = study(&design(3, 1, &step("pairs", "latin", 2, 1)));
    let plans = (0..24).map(|slot| study.plan(slot)).filter(|plan| trials(plan)[0].0 == SCENES[0]);
    let mut headers: Vec<_> = plans.enumerate().map(|(slot, plan)| header(&study, slot, &plan)).collect();
    assert_eq!(headers.len(), 12);
    for slot in 12..24 {
        let plan = Allocator::after(&study, &|slot| headers.get(slot).cloned()).plan(slot);
        assert_eq!(trials(&plan)[0].0, SCENES[1]);
        headers.push(header(&study, slot, &plan));
    }
    assert_eq!(headers.iter().map(|header| &header.outline).collect::<BTreeSet<_>>().len(), 24);
}
