//! The dog and its game, as a script would run them.

use crate::support::{Lab, columns, number, rows};

/// A short game, with nothing to draw.
const GAME: &str = "
sidekick = {}
user.speed = 1.2
agent = [{ id = 'guard', position = [-5, 5], heading_deg = 135 }]
game = { door = { position = [0, 8], heading_deg = 180 }, guards = ['guard'], bolts = 2, lock_s = 12 }
";

#[test]
fn a_game_is_played_to_its_end_and_its_walk_gives_the_same_game_again() {
    let lab = Lab::new();
    lab.write("tag.toml", GAME);
    lab.succeeds("simulate tag.toml --out first");
    assert_eq!(lab.rows("first/trial.csv")[0]["outcome"], "game");
    let events = columns(&lab.rows("first/events.csv"), &["source", "kind", "subject"]);
    for expected in ["sidekick intent open door happy", "game bolt 1", "game won"] {
        assert!(events.iter().any(|event| event.trim() == expected), "{events:?}");
    }
    let agents = lab.rows("first/agents.csv");
    let dog: Vec<_> = agents.iter().filter(|row| row["agent"] == "sidekick").collect();
    assert!(2 * dog.len() == agents.len() && dog.iter().any(|row| number(row, "z") > 6.0));
    lab.succeeds("simulate tag.toml --user first/user.csv --out again");
    assert!(lab.read("first/agents.csv") == lab.read("again/agents.csv"));
}

#[test]
fn a_study_ends_its_trial_with_the_game_and_refuses_a_scene_without_one() {
    let lab = Lab::new();
    lab.write("tag.toml", GAME);
    let study = |scene: &str| format!("step = [{{ type = 'trials', scenes = ['{scene}'], end.game = true }}]");
    lab.write("play.toml", study("tag.toml"));
    lab.succeeds("study rehearse play.toml --participants 1 --data data");
    let participant = std::fs::read_dir(lab.path("data/play")).unwrap().flatten();
    let trials = participant.filter_map(|it| std::fs::read_to_string(it.path().join("session-1/trials.csv")).ok());
    assert_eq!(columns(&rows(&trials.collect::<String>()), &["outcome", "valid"]), ["game 1"]);
    lab.write("none.toml", study("training-room"));
    lab.refuses("check none.toml", &["none.toml:1:", "has none", "[game]"]);
    let cell = "[[-3,6],[3,6],[3,6.2],[-3,6.2]] }, { polygon = [[-3,6],[-2.8,6],[0,12],[-0.2,12]] }, { polygon = [[3,6],[2.8,6],[-0.2,12],[0,12]]";
    lab.write("shut.toml", format!("{GAME}obstacle = [{{ polygon = {cell} }}]"));
    lab.refuses("check shut.toml", &["shut.toml:5:", "the user cannot get there"]);
}

#[test]
fn the_benchmark_compares_the_options_and_says_that_its_players_are_simulated() {
    let lab = Lab::new();
    let (table, _) = lab.succeeds("bench sidekick --seeds 3 --csv");
    let metrics = rows(&table);
    let metric = |name: &str| number(metrics.iter().find(|row| row["metric"] == name).unwrap(), "value");
    assert!(metric("recognition.both.right_pct") > metric("recognition.paper.right_pct") + 10.0, "{table}");
    assert!(metric("recognition.both.false_per_min") < metric("recognition.paper.false_per_min"), "{table}");
    assert!(metric("cost.paper.us_per_s") > 0.0);
    lab.write("tag.toml", GAME);
    assert!(lab.succeeds("bench sidekick tag.toml --seeds 1").0.contains("not comparable with the paper's 61%"));
    lab.refuses("bench sidekick training-room", &["[game]", "[sidekick]"]);
}
