//! The studies of the guide.

use std::collections::BTreeMap;
use std::path::Path;

use super::MemorySession;
use crate::Study;
use crate::format::{JournalEntry, word};
use crate::plan::TaskKind;
use crate::testing::{study, tick, try_study};
use base::input::UserInput;
use scene::Avatar;

#[test]
fn paval_balances_scenes_and_methods_over_eighteen_participants() {
    let study = Study::open(Path::new("paval")).unwrap();
    assert!(study.cycle() == 18 && study.warnings.is_empty(), "{:?}", study.warnings);
    let mut counts = BTreeMap::new();
    for plan in (0..18).map(|slot| study.plan(slot)) {
        let trials: Vec<_> = plan.trials().collect();
        for (block, trials) in trials.chunks(3).enumerate() {
            let scene = &trials[0].scene;
            let methods = trials.iter().map(|it| &it.condition[..]).collect::<Vec<_>>();
            assert!(trials.iter().all(|trial| trial.scene == *scene));
            for key in [format!("{scene} {block}"), format!("{scene} {methods:?}"), format!("{block} {methods:?}")] {
                *counts.entry(key).or_insert(0) += 1;
            }
        }
        for task in plan.tasks.iter().filter(|task| task.setup.trial > 0) {
            let TaskKind::Trial { scene, .. } = &task.activity else { continue };
            assert_eq!(scene.guide.as_ref().unwrap().method.name(), task.setup.condition);
            assert_eq!(scene.user.avatar, Avatar::Hidden);
        }
    }
    // Each scene six times in each block, and each order of the methods three times in each scene and each block.
    assert_eq!(counts.len(), 9 + 18 + 18);
    assert!(counts.iter().all(|(key, &count)| count == if key.contains('[') { 3 } else { 6 }), "{counts:?}");
}

#[test]
fn a_trial_cannot_be_ended_before_its_least_time_and_says_so() {
    let study = study("step = [{ type = 'trials', scenes = ['training-room'], end = { choice = true, least_s = 8 } }]");
    let mut test = MemorySession::new(&study, 0);
    let mut pulled = UserInput::default();
    pulled.hands[0].trigger = true;
    test.rehearse_until("running");
    let mut act = |seconds: u64, input: &UserInput| {
        tick(&mut test.session, seconds * 90, input);
        test.save();
        test.save();
        test.session.page().map(|page| page.text)
    };
    assert_eq!(act(1, &UserInput::default()), None);
    assert_eq!(act(3, &pulled).as_ref(), Some(&study.wording.too_soon));
    assert_eq!(act(5, &UserInput::default()).as_ref(), Some(&study.wording.may_end));
    assert_eq!(act(4, &UserInput::default()), None);
    assert_eq!(act(2, &pulled).as_ref(), Some(&study.wording.finished));
}

#[test]
fn placements_are_in_the_journal_and_a_kill_costs_only_the_one_under_way() {
    let study = std::sync::Arc::new(Study::open(Path::new("paval-placement")).unwrap());
    let placed = |test: &MemorySession| -> Vec<_> {
        let measures = test.journal.iter().filter_map(|record| match &record.entry {
            JournalEntry::TrialEnded(end) => end.measures.placed,
            _ => None,
        });
        measures.skip(1).map(|placed| format!("{} {:.1}", word(placed.method), placed.distance_m)).collect()
    };
    let mut test = MemorySession::new(&study, 0);
    test.rehearse_until("running trial 3:");
    assert_eq!(placed(&test).len(), 2);
    let mut test = MemorySession::resumed(&study, 0, test.journal);
    (3..=22).for_each(|trial| test.rehearse_until(&format!("running trial {trial}:")));
    test.rehearse_until("finished");
    let mut found = placed(&test);
    assert_eq!(found.split_off(20), ["frt 2.0", "fru 2.0"]);
    assert!(!found[..5].is_sorted() || !found[5..10].is_sorted());
    found.sort();
    assert_eq!(found, ["1.0", "1.5", "2.0", "2.5", "3.0"].map(|d| vec![format!("paval {d}"); 4]).concat());
}

#[test]
fn an_ending_that_cannot_work_is_refused() {
    for (end, words) in [
        ("placement = 'paval'", "no guide to place"),
        ("placement = 'pavel'", "did you mean `paval`?"),
        ("placement = 'frt', choice = true", "cannot do both"),
        ("after_s = 9, least_s = 3", "add `choice = true`"),
    ] {
        let text = format!("step = [{{ type = 'trials', scenes = ['training-room'], end = {{ {end} }} }}]");
        let message = try_study(&text).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}
