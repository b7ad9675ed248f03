use crate::plan::TaskKind;
use crate::room::RequiredWalks;
use crate::testing::{PAIRS, study, try_study};
use base::clock::{TICK_HZ, TICK_S};
use scene::target::Target;
use sim::Simulation;
use sim::attention::Reason;
use trial::testing::at;

/// `count` treatments crossed with `groups` groups.
pub fn design(count: usize, groups: usize, step: &str) -> String {
    let levels = |count: usize, prefix: &str, key: &str| {
        (0..count)
            .map(|level| format!("{{ name = '{prefix}{level}', set.{key} = {} }}", level + 1))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let within = levels(count, "w", "atom.sight_range_m");
    let between = levels(groups, "g", "pedvr.sight_range_m");
    format!(
        "factor = [{{ name = 'w', level = [{within}] }}, {{ name = 'g', between = true, level = [{between}] }}]\n[[step]]\n{step}"
    )
}

#[test]
fn a_condition_sets_its_scene_and_a_pair_shares_a_seed() {
    let plan =
        study(&design(2, 2, "type = 'pairs'\nscenes = ['training-room']\nrepetitions = 2\nset.user.speed = 0.5"))
            .plan(1);
    let mut seeds = Vec::new();
    for task in &plan.tasks {
        let TaskKind::Trial { scene, seed } = &task.activity else { continue };
        let level = |first: &str| if task.setup.condition.contains(first) { 1.0 } else { 2.0 };
        let expected = (level("w0"), level("g0"), Some(0.5));
        assert_eq!((scene.atom.sight_range_m, scene.pedvr.sight_range_m, scene.user.speed), expected);
        seeds.push(*seed);
    }
    assert!(seeds[0] == seeds[1] && seeds[2] == seeds[3] && seeds[1] != seeds[2]);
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

#[test]
fn a_study_or_a_step_chooses_and_only_plain_walks_must_fit() {
    let walks = |top: &str, own: &str| {
        let walks = RequiredWalks::of(&study(&format!(
            "{top}\n[[step]]\ntype = 'training'\nscenes = ['training-room']\n{own}"
        )));
        (walks.reach_m() > 1.0, walks.has_resets)
    };
    assert_eq!(walks("", ""), (true, false));
    assert_eq!(walks("locomotion = ['reset']", ""), (false, true));
    assert_eq!(walks("locomotion = ['reset']", "locomotion = ['snap-turn']"), (true, false));
    assert_eq!(walks("", "locomotion = ['teleport']"), (false, false));
    let error = try_study("locomotion = ['resets']\n[[step]]\ntype = 'break'").err().unwrap().to_string();
    assert!(error.contains("test.toml:1") && error.contains("did you mean `reset`"), "{error}");
}

#[test]
fn where_intent_is_a_studys_condition_nothing_else_turns_an_agent_to_the_user() {
    let looks = |factor: &str| {
        let study = study(&format!(
            "{factor}\nstep = [{{ type = 'trials', scenes = ['beer-garden', 'interview', 'street'], end.after_s = 5 }}]"
        ));
        let mut reasons = Vec::new();
        for (scene, _) in study.scenes() {
            let mut simulation = Simulation::new(scene.clone(), 0);
            for tick in 0..45 * TICK_HZ {
                simulation.tick(scene.start().place(&at(
                    0.0,
                    ((tick as f32 * TICK_S - 1.0) * 1.2).clamp(0.0, 5.0),
                    0.0,
                )));
                let looking = simulation.agents.iter().filter(|agent| agent.look.target == Target::User);
                reasons.extend(looking.map(|agent| agent.look.reason));
            }
        }
        reasons
    };
    let reasons =
        looks("factor = [{ name = 'f', level = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }] }]");
    assert!(!reasons.is_empty() && reasons.iter().all(|&reason| reason == Reason::Intent));
    let reasons = looks("");
    assert!(
        [Reason::Fixating, Reason::Speaking, Reason::Passing].iter().all(|reason| reasons.contains(reason)),
        "{:?}",
        reasons.chunk_by(|a, b| a == b).map(|launch| launch[0]).take(20).collect::<Vec<_>>()
    );
}
