//! Playlists, and a demo with simulated visitors. `window/demo.rs` and `tests/headset/demo.rs` take the tour.

use crate::support::Lab;

#[test]
fn a_new_playlist_is_sound_and_a_mistake_in_it_is_pointed_at() {
    let lab = Lab::new();
    lab.succeeds("new playlist day");
    assert!(lab.succeeds("check day.toml").0.contains("sound playlist, with 2 stops"));
    let text = lab.read("day.toml");
    let place = |words: &str| format!("day.toml:{}:", text.lines().position(|line| line.contains(words)).unwrap() + 1);
    for (right, wrong, words) in [
        ("\"joint\"", "\"jiont\"", "did you mean `joint`"),
        ("Look at the person", "見て", "the font lacks glyphs"),
        ("for_s = 30", "for_s = 3", "raise `for_s`"),
    ] {
        lab.write("day.toml", text.replace(right, wrong));
        let place = place(if right.starts_with("for_s") { "Look at the person" } else { right });
        // It is refused before any display is looked for.
        for command in ["check", "demo", "demo --keep-running"] {
            lab.refuses(&format!("{command} day.toml"), &[words, &place]);
        }
    }
    lab.refuses("demo tuor", &["did you mean `tour`"]);
}

#[test]
fn simulated_visitors_take_the_tour_past_a_stop_that_fails_to_load() {
    let lab = Lab::new();
    lab.write("nobody.gltf", r#"{ "asset": { "version": "2.0" } }"#);
    lab.write("one.toml", "agent = [{ id = 'a', position = [0, 3], character = 'anna' }]");
    lab.write(
        "day.toml",
        "stop = [
  { scene = 'one', for_s = 2, set.agent.a.character = 'nobody.gltf' },
  { scene = 'one', title = 'Lessons', captions = [{ teach = 'turn' }, { teach = 'teleport' }] },
  { scene = 'one', title = 'Staring', for_s = 2, set.intent = 'pedvr' },
]",
    );
    lab.refuses("check day.toml", &["nobody.gltf"]);
    let (out, err) = lab.succeeds("demo day.toml --rehearse 2");
    let mut lines = out.lines();
    for words in ["attract loop", "has come", "Stop 1 of 2: Lessons", "Stop 2 of 2: Staring", "has gone", "most_mb"] {
        assert!(lines.any(|line| line.contains(words)), "no `{words}` in its turn:\n{out}");
    }
    assert_eq!(err.matches("goes on without stop 1").count(), 1, "{err}");
    assert!(!lab.path("data").exists());
}
