//! A visitor and a guide who takes questions. The clips are missing, so a text lasts 65 ms for each of its letters.

use super::*;
use crate::files::TrialFiles;
use crate::recording::Recording;
use scene::repertoire::Heard::{self, *};
use scene::repertoire::Request;
use scene::target::Target;
use scene::testing::{scene, try_scene};
use sim::attention::Reason;

const HALL: &str = "
speech.voice = 'none'
guide = { position = [1.2, 0.5] }
question = [{ id = 'name', ask = 'Who are you?', answer = 'A guide.' }]
[[exhibit]]
id = 'vase'
position = [0, 2]
heading_deg = 180
commentary = 'This is a vase, and a very fine one it is too. It has two handles, one on each of its sides.'
question = [{ id = 'age', ask = ['How old is it?', 'When was it made?'], answer = 'It is about two thousand years old.' }]
[[exhibit]]
id = 'urn'
position = [14, 2]
heading_deg = 180
commentary = 'An urn.'
";
const AGE: Heard = Asks(Request::Question(1));

fn speech(from_s: f32, outcome: Heard) -> [(f32, Heard); 3] {
    [(from_s, VoiceStarts), (from_s + 1.5, VoiceEnds), (from_s + 2.0, outcome)]
}

fn tick_at(time_s: f32) -> u64 {
    (time_s * TICK_HZ as f32).round() as u64
}

/// With the trial's files.
fn film(
    text: &str,
    seconds: u64,
    heard: &[(f32, Heard)],
    user: impl Fn(f32) -> UserInput,
) -> (Film, tempfile::TempDir) {
    let (mut trial, folder) = (Trial::new(scene(text), 0, Ending::default()), tempfile::tempdir().unwrap());
    let mut files =
        TrialFiles::new(folder.path(), trial.simulation.scene.agents.iter().map(|it| it.id.clone()).collect());
    let mut film = Film { frames: Vec::new(), events: Vec::new() };
    for tick in 0..=seconds * TICK_HZ {
        for &(_, heard) in heard.iter().filter(|(time_s, _)| tick_at(*time_s) == tick) {
            trial.asking.hear(heard, &trial.simulation);
        }
        let (time_s, sample) = (tick as f32 * TICK_S, trial.tick(&user(tick as f32 * TICK_S)));
        files.add(time_s.into(), &sample);
        film.events.extend(sample.events.iter().map(|it| (time_s, it.describe(&trial.simulation.scene))));
        film.frames.push(trial.simulation.agents.to_vec());
    }
    files.sync().unwrap();
    (film, folder)
}

fn at_the_vase(_: f32) -> UserInput {
    UserInput::standing(at(0.0, 0.3, 0.0))
}

/// What is said and heard.
fn exchange(film: &Film) -> String {
    let kinds = [
        "speech_start",
        "speech_resume",
        "speech_break",
        "listen",
        "think",
        "ask",
        "say",
        "noise",
        "menu_open",
        "menu_close",
        "lead_start",
        "lead_wait",
        "lead_end",
    ];
    let events = film.events.iter().map(|(_, event)| event.split_once(' ').unwrap().1.trim());
    Vec::from_iter(events.filter(|event| kinds.contains(&event.split(' ').next().unwrap()))).join(", ")
}

#[test]
fn the_guide_stops_looks_thinks_answers_and_later_takes_up_its_sentence_again() {
    let (film, _) = film(HALL, 16, &speech(4.0, AGE), at_the_vase);
    assert_eq!(
        exchange(&film),
        "speech_start vase, listen user, speech_break vase, think user, ask vase/age, say vase.age, speech_start vase"
    );
    assert_eq!([film.times("guide speech_break vase"), film.times("guide say vase.age")], [[4.0], [6.0]]);
    let looks = [4.5, 5.8, 6.5].map(|time_s| film.agent(0, time_s).look).map(|it| (it.target, it.reason));
    let user = Target::User;
    assert_eq!(looks, [(user, Reason::Listening), (Target::Elsewhere, Reason::Thinking), (user, Reason::Speaking)]);
}

#[test]
fn someone_who_is_far_off_or_faces_away_is_not_listened_to() {
    let standing = HALL.replace("[1.2, 0.5] }", "[4.5, 3], method = 'stand' }");
    for (text, heading_deg) in [(HALL, 200.0), (&standing, 0.0)] {
        let user = |time_s| UserInput::standing(at(0.0, 0.3, if time_s < 3.5 { 0.0 } else { heading_deg }));
        let (film, _) = film(text, 8, &speech(4.0, AGE), user);
        assert_eq!((exchange(&film).as_str(), film.times("user voice_start")), ("speech_start vase", vec![4.0]));
    }
}

#[test]
fn a_cough_costs_no_answer_and_a_second_one_does_not_stop_it() {
    let heard = [speech(1.5, AGE), speech(4.0, Noise), speech(6.2, Asks(Request::Unknown))].concat();
    let (film, _) = film(HALL, 10, &heard, at_the_vase);
    assert!(
        exchange(&film).ends_with("say vase.age, listen user, think user, noise, say vase.age, noise"),
        "{}",
        exchange(&film)
    );
    assert_eq!(film.times("guide speech_end vase.age").len(), 1);
}

#[test]
fn it_repeats_stops_and_offers_its_menu_when_it_has_no_answer() {
    let after = |heard: &[(f32, Heard)]| {
        let said = exchange(&film(HALL, 24, heard, at_the_vase).0);
        said.rsplit_once("think user, ").unwrap().1.to_owned()
    };
    assert_eq!(after(&speech(7.0, Asks(Request::Again))), "ask again, speech_start vase");
    assert_eq!(after(&[speech(12.0, AGE), speech(18.0, Asks(Request::Again))].concat()), "ask again, say vase.age");
    assert_eq!(after(&speech(4.0, Asks(Request::Stop))), "ask stop");
    let offered = "ask none, say dialogue.no_answer, menu_open, speech_start vase, menu_close";
    assert_eq!(after(&speech(4.0, Asks(Request::Unknown))), offered);
}

#[test]
fn it_leads_the_way_and_waits_for_a_visitor_who_lags_under_every_method() {
    for method in ["paval", "frt", "fru", "stand"] {
        let text = HALL.replace("[1.2, 0.5] }", &format!("[1.2, 0.5], method = '{method}' }}"));
        let x = |time_s: f32| (0.6 * (time_s - 20.0)).clamp(0.0, 14.0);
        let user =
            |time_s| UserInput::standing(at(x(time_s), 0.3, if (20.0..43.0).contains(&time_s) { 90.0 } else { 0.0 }));
        let (film, _) = film(&text, 50, &speech(4.0, Asks(Request::Show(1))), user);
        let led = "lead_start urn, say dialogue.follow_me, lead_wait urn, say dialogue.this_way, lead_end urn, speech_start urn";
        assert!(exchange(&film).ends_with(led), "{method}: {}", exchange(&film));
        let ahead_m = |time_s: f32| film.agent(0, time_s).place.position.x - x(time_s);
        assert!((19..38).all(|time_s| (1.0..4.2).contains(&ahead_m(time_s as f32))), "{method}");
    }
}

#[test]
fn a_short_pull_opens_the_menu_and_neither_a_long_one_nor_the_pull_that_picks_does() {
    let mut trial = Trial::new(scene(HALL), 0, Ending::default());
    let pull = |trial: &mut Trial, for_s: f32| {
        for tick in 0..tick_at(for_s + 2.0) {
            let mut input = at_the_vase(0.0);
            input.hands[1].trigger = tick < tick_at(for_s);
            if tick == 5
                && let Some(offered) = trial.asking.menu(&trial.simulation)
            {
                trial.asking.pick(offered[0]);
            }
            trial.tick(&input);
        }
        trial
            .asking
            .menu(&trial.simulation)
            .map(|menu| menu.iter().map(|it| it.label(&trial.simulation.scene)).collect::<Vec<_>>())
    };
    assert_eq!([pull(&mut trial, 0.2), pull(&mut trial, 0.8)], [None, None]);
    assert_eq!(
        pull(&mut trial, 0.2).unwrap(),
        ["How old is it?", "Who are you?", "Say that again", "Stop", "Show me the urn"]
    );
    assert_eq!(pull(&mut trial, 0.2), None);
    assert_eq!(trial.simulation.sentence(), Some("It is about two thousand years old."));
}

#[test]
fn rules_fire_on_speech_and_on_a_question() {
    let rules = "rule = [
        { id = 'spoke', when = { event = 'user voice_end' } },
        { id = 'asked', when = { event = 'user ask vase/age' } },
        { id = 'other', when = { event = 'user ask name' } },
    ]";
    let (film, _) = film(&format!("{rules}{HALL}"), 7, &speech(4.0, AGE), at_the_vase);
    let fired = ["spoke", "asked", "other"]
        .map(|id| Vec::from_iter(film.times(&format!("rule fire {id}")).into_iter().map(tick_at)));
    assert_eq!(fired, [vec![tick_at(5.5) + 1], vec![tick_at(6.0) + 1], vec![]]);
    let error = try_scene(&format!("{}{HALL}", rules.replace("vase/age", "age"))).unwrap_err().to_string();
    assert!(error.contains("unknown question `age`") && error.contains("vase/age"), "{error}");
}

#[test]
fn an_interviewer_waits_through_pauses_until_the_answer_is_over() {
    let next_turn_s = |keys: &str, spans_s: &[(f32, f32)]| {
        let text = format!(
            "agent = [{{ id = 'a', position = [0, 1.3] }}]
            conversation = [{{ id = 'c', between = ['a', 'user'], {keys} lines = [{{ by = 'user', for_s = 10 }}, {{ by = 'a', for_s = 1 }}] }}]"
        );
        // The end of speech is told 0.6 s after it.
        let heard =
            Vec::from_iter(spans_s.iter().flat_map(|&(from_s, to_s)| [(from_s, VoiceStarts), (to_s + 0.6, VoiceEnds)]));
        (10.0 * film(&text, 30, &heard, at_the_vase).0.times("a turn c 2")[0]).round() / 10.0
    };
    assert_eq!(next_turn_s("", &[]), 10.3);
    assert_eq!(next_turn_s("", &[(1.0, 4.0)]), 6.0);
    assert_eq!(next_turn_s("", &[(1.0, 1.4), (4.5, 9.0), (10.5, 22.0)]), 24.0);
    assert_eq!(next_turn_s("waits_for_user = false,", &[(1.0, 22.0)]), 10.3);
}

#[test]
fn a_replay_has_the_question_and_says_what_the_guide_said() {
    let heard = [speech(4.0, AGE), speech(13.5, Asks(Request::Again))].concat();
    let (hall, (_, folder)) = (scene(HALL), film(HALL, 18, &heard, at_the_vase));
    let (recording, mut snapshot) =
        (Recording::read(folder.path(), &hall).unwrap(), sim::Simulation::new(hall, 0).into_snapshot());
    assert!(recording.events.iter().all(|recorded| recorded.event.is_some()));
    let said = [3.5, 5.0, 7.0, 13.2, 17.0].map(|time_s| {
        recording.show(tick_at(time_s), &mut snapshot);
        snapshot.sentence().unwrap_or_default().chars().take(9).collect::<String>()
    });
    assert_eq!(said, ["This is a", "", "It is abo", "This is a", "This is a"]);
    assert_eq!(recording.latest_request(tick_at(7.0)), Some((Request::Question(1), tick_at(6.0))));
}
