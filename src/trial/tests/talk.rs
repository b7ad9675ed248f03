//! Scripted conversations, and the strategies of gaze in them.

use super::{Film, at};
use crate::scripted::ScriptedUser;
use base::clock::TICK_S;
use scene::target::Target;
use scene::testing::{built_in_scene, try_scene};
use sim::Simulation;
use sim::attention::Reason;

/// Eve speaks and listens by turns of 30 s. The user stares at her, and sways.
fn talk(strategy: &str, partner: &str) -> Film {
    let text = format!(
        "agent = [{{ id = 'eve', position = [0, 1.3], heading_deg = 180, strategy = '{strategy}' }}, {{ id = 'bob', position = [1, 0] }}]
        [[conversation]]\nid = 'c'\nbetween = ['eve', '{partner}']\nrepeat = true
        lines = [{{ by = 'eve', for_s = 30 }}, {{ by = '{partner}', for_s = 30 }}]"
    );
    Film::of(&text, 0, 121, |time_s| at(0.1 * time_s.sin(), 0.0, if partner == "user" { 0.0 } else { 180.0 }))
}

/// The lengths of the whole looks, at the partner or away, in one mode.
fn looks_s(film: &Film, mode: Reason, are_contact: bool) -> Vec<f32> {
    let looks: Vec<_> =
        film.frames.iter().map(|frame| (frame[0].look.reason, frame[0].look.target.is_person())).collect();
    let runs: Vec<_> = looks.chunk_by(|a, b| a == b).collect();
    let whole = runs.windows(2).filter(|two| two[0][0] == (mode, are_contact) && two[1][0].0 == mode);
    whole.map(|two| two[0].len() as f32 * TICK_S).collect()
}

fn contact(film: &Film, mode: Reason) -> f32 {
    let looks: Vec<_> = film.frames.iter().map(|frame| frame[0].look).filter(|look| look.reason == mode).collect();
    looks.iter().filter(|look| look.target.is_person()).count() as f32 / looks.len() as f32
}

#[test]
fn the_submissive_avert_for_the_surveys_times_and_the_dominant_hold_contact_in_speaking() {
    for partner in ["user", "bob"] {
        let [dominant, submissive] = ["dominant", "submissive"].map(|strategy| talk(strategy, partner));
        for (mode, range_s) in [(Reason::Speaking, 2.99..4.02), (Reason::Listening, 1.79..2.82)] {
            let (averted, brief) = (looks_s(&submissive, mode, false), looks_s(&submissive, mode, true));
            assert!(averted.len() > 10 && averted.iter().all(|it| range_s.contains(it)), "{averted:?}");
            assert!(brief.iter().all(|&it| it < 1.0));
        }
        assert!(contact(&dominant, Reason::Speaking) == 1.0 && looks_s(&dominant, Reason::Listening, false).len() > 8);
        let ratio = |film| contact(film, Reason::Speaking) / contact(film, Reason::Listening);
        assert!(ratio(&dominant) > 1.3 && ratio(&submissive) < 0.9);
        assert_eq!(dominant.agent(0, 5.0).look.target, if partner == "user" { Target::User } else { Target::Agent(1) });
    }
}

#[test]
fn mona_lisa_follows_the_user_and_when_off_never_does_whatever_she_infers() {
    let (on, off) = (talk("mona-lisa", "user"), talk("mona-lisa-off", "user"));
    assert!(on.frames[1..].iter().all(|frame| frame[0].belief.looks_at_user));
    assert!(off.frames.iter().any(|frame| frame[0].belief.engaged) && off.times("eve look_start user").is_empty());
    assert!(off.frames[1..].iter().all(|frame| frame[0].look.point == off.agent(0, 1.0).look.point));
    assert_eq!((on.times("eve turn c 1"), on.times("user turn c 2").len()), (off.times("eve turn c 1"), 2));
}

#[test]
fn every_built_in_line_has_its_clip_and_the_study_lets_the_interview_end() {
    for scene in ["interview", "beer-garden"].map(built_in_scene) {
        assert!(!scene.utterances.is_empty() && scene.clip_warnings("".as_ref()).is_empty());
    }
    let film = Film::of(include_str!("../../../scenes/interview.toml"), 0, 79, |_| at(0.0, 0.0, 0.0));
    assert!(film.times("interviewer say interview-7").len() == 1 && !film.agent(0, 78.5).actions.is_speaking(78.5));
}

#[test]
fn a_scripted_user_stays_to_be_interviewed() {
    let scene = built_in_scene("interview");
    let mut user = ScriptedUser::new(&scene, 0);
    let (start, simulation) = (scene.start(), Simulation::new(scene.into(), 0));
    assert!((0..90).all(|_| user.step(&simulation).position == start.position));
}

#[test]
fn a_mistaken_conversation_is_named_with_its_line_and_remedy() {
    for (keys, words) in [
        ("between = ['eve', 'usr'], lines = []", "did you mean `user`?"),
        ("between = ['eve', 'eve'], lines = []", "one person"),
        ("between = ['eve', 'user'], lines = []", "no lines"),
        ("between = ['eve', 'user'], lines = [{ by = 'Eve', for_s = 1 }]", "did you mean `eve`?"),
        ("between = ['eve', 'user'], lines = [{ by = 'user', say = 'Hi' }]", "the user `for_s`"),
        ("between = ['eve', 'user'], lines = [{ by = 'eve', say = ' ' }]", "no words"),
    ] {
        let text = format!("conversation = [{{ id = 'c', {keys} }}]\nagent = [{{ id = 'eve', position = [0, 1] }}]");
        let message = try_scene(&text).unwrap_err().to_string();
        assert!(message.contains("test.toml:1:") && message.contains(words), "{message}");
    }
}
