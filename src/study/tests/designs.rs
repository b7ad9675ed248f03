use crate::study::plan::Activity;
use crate::testing::{PAIRS, study, try_study};

/// `count` treatments crossed with `groups` groups.
pub fn design(count: usize, groups: usize, step: &str) -> String {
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

#[test]
fn a_condition_sets_its_scene_and_a_pair_shares_a_seed() {
    let plan =
        study(&design(2, 2, "type = 'pairs'\nscenes = ['training-room']\nrepetitions = 2\nset.user.speed = 0.5"))
            .plan(1);
    let mut seeds = Vec::new();
    for task in &plan.tasks {
        let Activity::Trial { scene, seed } = &task.activity else { continue };
        let level = |first: &str| if task.setting.condition.contains(first) { 1.0 } else { 2.0 };
        let expected = (level("w0"), level("g0"), 0.5);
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
