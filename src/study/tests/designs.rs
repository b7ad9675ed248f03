use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::study::Study;
use crate::study::plan::Activity;
use crate::testing::{PAIRS, cases, study, try_study};

/// `count` treatments crossed with `groups` groups.
fn design(count: usize, groups: usize, step: &str) -> String {
    let levels = |count: usize, prefix: &str, key: &str| {
        (0..count)
            .map(|level| format!("{{ name = '{prefix}{level}', set.{key} = {} }}", level + 1))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let (within, between) = (levels(count, "w", "atom.sight_range_m"), levels(groups, "g", "pedvr.sight_range_m"));
    format!(
        "factor = [{{ name = 'w', level = [{within}] }}, {{ name = 'g', between = true, level = [{between}] }}]\n[[step]]\n{step}"
    )
}

fn order_of(study: &Study, slot: usize) -> Vec<(String, String)> {
    study.plan(slot).trials().map(|trial| (trial.scene.clone(), trial.condition.clone())).collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn over_one_cycle_every_scene_and_condition_takes_every_place_equally_often(
        count in 2usize..5, groups in 1usize..3, scenes in 1usize..4, repetitions in 1usize..3, kind in 0usize..3,
    ) {
        let (kind, order) = [("trials", "latin"), ("trials", "permutations"), ("pairs", "latin")][kind];
        let names = &["training-room", "standing-agents", "crossing-flow"][..scenes];
        let study = study(&design(count, groups, &format!("type = '{kind}'\norder = '{order}'\nrepetitions = {repetitions}\nscenes = {names:?}")));
        let mut seen = BTreeMap::new();
        for slot in 0..study.cycle() {
            let order = order_of(&study, slot);
            prop_assert_eq!(order.len(), scenes * repetitions * count * if kind == "pairs" { count - 1 } else { 1 });
            let group = format!("+g{}", slot % groups);
            prop_assert!(order.iter().all(|(_, condition)| condition.ends_with(&group)));
            order.into_iter().enumerate().for_each(|cell| *seen.entry(cell).or_insert(0) += 1);
        }
        prop_assert_eq!(seen.len(), order_of(&study, 0).len() * scenes * count * groups);
        prop_assert_eq!(seen.values().collect::<BTreeSet<_>>().len(), 1);
        prop_assert!(study.imbalance(2 * study.cycle()).is_none() && study.imbalance(study.cycle() + 1).is_some());
    }
}

#[test]
fn the_atom_study_draws_all_eight_orders_about_equally_often() {
    let (atom, mut seen) = (Study::open("atom".as_ref()).unwrap(), BTreeMap::new());
    (0..800).for_each(|slot| *seen.entry(order_of(&atom, slot)).or_insert(0) += 1);
    assert!(seen.len() == 8 && seen.values().all(|count| (70..130).contains(count)), "{seen:?}");
}

#[test]
fn a_condition_sets_its_scene_and_a_pair_shares_a_seed() {
    let plan =
        study(&design(2, 2, "type = 'pairs'\nscenes = ['training-room']\nrepetitions = 2\nset.user.speed = 0.5"))
            .plan(1);
    let mut seeds = Vec::new();
    for task in &plan.tasks {
        let Activity::Trial { scene, seed } = &task.activity else { continue };
        let expected = if task.setting.condition == "w0+g1" { 1.0 } else { 2.0 };
        assert_eq!((scene.atom.sight_range_m, scene.pedvr.sight_range_m, scene.user.speed), (expected, 2.0, 0.5));
        seeds.push(*seed);
    }
    assert!(seeds[0] == seeds[1] && seeds[2] == seeds[3] && seeds[1] != seeds[2]);
}

#[test]
fn the_next_participant_takes_the_least_used_order() {
    let study = study(PAIRS);
    assert_eq!(study.cycle(), 4);
    for (taken, next) in [(&[][..], 0), (&[0, 1, 2, 3], 4), (&[0, 2, 3], 1), (&[2, 3, 4, 6, 7], 1)] {
        assert_eq!(study.next_slot(&taken.iter().copied().collect()), next, "{taken:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_place_and_remedy() {
    let factor = "[[factor]]\nname = 'f'\nlevel = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }]\n";
    let trials = format!("{factor}[[step]]\ntype = 'trials'\nscenes = ['training-room']\n");
    let item = "[[step]]\ntype = 'questionnaire'\n[[step.item]]\nid = 'q'\ntext = 'Q?'\n";
    for (text, line, words) in [
        (String::new(), 1, "has no steps"),
        ("[[step]]\ntype = 'trails'".into(), 2, "did you mean `trials`?"),
        (format!("{trials}conditions = ['pedrv']"), 7, "did you mean `pedvr`?"),
        (format!("{trials}order = 'latim'"), 7, "did you mean `latin`?"),
        (format!("{trials}order = 'none.csv'"), 7, "there is no table file"),
        (format!("{trials}seconds = 3"), 7, "`trials` has no `seconds`"),
        (format!("{trials}end = {{}}"), 7, "would never end"),
        (format!("{trials}end.within_m = 9"), 7, "would end as they begin"),
        (format!("{trials}repetitions = 0"), 7, "from 1 to 1000"),
        (trials.replace("set.intent", "set.intnet"), 3, "did you mean `intent`?"),
        (trials.replace("'training-room'", "'trainingroom'"), 6, "did you mean `training-room`?"),
        (trials.replace("name = 'pedvr'", "name = 'ATOM'"), 3, "used twice"),
        (format!("{trials}[[step]]\ntype = 'consent'\ntext = 'OK?'"), 7, "consent comes too late"),
        (format!("{item}type = 'comparison'"), 6, "needs a pair"),
        (format!("{item}type = 'likert'\npoints = 6\nanchors = ['a', 'b', 'c']"), 8, "cannot be spread evenly"),
        (format!("{item}type = 'slider'\nstep = 7"), 7, "do not end at `max`"),
        (format!("{item}type = 'choice'"), 3, "there are 0 options"),
    ] {
        let message = try_study(&text).err().unwrap().to_string();
        assert!(message.contains(&format!("test.toml:{line}:")) && message.contains(words), "{message}");
    }
}

#[test]
fn conditions_that_do_not_differ_get_a_warning() {
    assert!(study(PAIRS).warnings.is_empty());
    assert!(
        study(&PAIRS.replace(", set.intent = 'pedvr'", "")).warnings[0].contains("`atom` and `pedvr` are the same")
    );
}
