//! Rules fire when they should, agents obey them, and measures have the values that were played.

use glam::Vec2;

use crate::scripted::{Gait, ScriptedUser};
use crate::testing::{Film, at};
use crate::{Cause, Ending, Outcome, OwnMeasure, Trial};
use base::clock::{TICK_HZ, TICK_S, Ticker};
use base::input::UserInput;
use scene::stimulus::Display;
use scene::target::Target;
use scene::testing::scene;

const ANNA: &str = "agent = [{ id = 'anna', position = [0, 3], heading_deg = 180, speed = 0.5 }]\n";

/// For up to `seconds`, with the input of each tick.
fn play(text: &str, seconds: u64, input: impl Fn(u64) -> UserInput) -> Trial {
    let mut trial = Trial::new(scene(text), 0, Ending::default());
    for tick in 0..=seconds * TICK_HZ {
        trial.tick(&input(tick));
        if trial.outcome.is_some() {
            break;
        }
    }
    trial
}

fn pressing(left: bool, right: bool) -> UserInput {
    let mut input = UserInput::default();
    (input.hands[0].trigger, input.hands[1].trigger) = (left, right);
    input
}

fn numbers(trial: &Trial) -> Vec<Option<f64>> {
    trial.measures().own.iter().map(|it| it.number.map(|number| (number * 100.0).round() / 100.0)).collect()
}

#[test]
fn a_press_stops_an_agent_and_its_distance_and_time_are_taken() {
    let text = format!(
        "{ANNA}rule = [
            {{ id = 'onset', when.at_s = 1, then = [{{ agent = 'anna', do = 'go', to = 'user', within_m = 0.2 }}] }},
            {{ id = 'stop', when = {{ after = 'onset', press = 'trigger' }}, then = [{{ agent = 'anna', do = 'stop' }}, {{ do = 'end', in_s = 1 }}] }}]
        measure = [{{ id = 'stop_m', type = 'distance', to = 'anna', at = 'stop' }}, {{ id = 'rt_s', type = 'time', from = 'onset', to = 'stop' }}]"
    );
    // Neither a press before the onset nor one that is held across it counts.
    let trial = play(&text, 20, |tick| pressing(false, tick < 20 || (60..120).contains(&tick) || tick >= 360));
    let [Some(stop_m), rt_s] = numbers(&trial)[..] else { panic!() };
    assert!((1.5..1.65).contains(&stop_m) && rt_s == Some(3.0), "{stop_m} {rt_s:?}");
    assert_eq!((trial.outcome, trial.time_s()), (Some(Outcome::Rule), 5.0));
    let anna = trial.simulation.agents[0];
    assert!(anna.velocity == Vec2::ZERO && !anna.arrived && (stop_m - f64::from(anna.place.position.y)).abs() < 0.12);

    let unpressed = play(&text, 10, |_| UserInput::default());
    assert_eq!((unpressed.outcome, numbers(&unpressed)), (None, vec![None, None]));
    assert!((unpressed.simulation.agents[0].place.position.y - 0.2).abs() < 0.01);
}

#[test]
fn a_response_is_named_and_judged_and_presses_are_counted() {
    let text = "rule = [{ id = 'answer', when.press = ['left_trigger', 'right_trigger'], repeat = true }]
        measure = [{ id = 'key', type = 'response', rule = 'answer', correct = 'left' }, { id = 'n', type = 'count', rule = 'answer' }]";
    for (first, word, correct, count) in [
        ([true, false], "left_trigger", 1.0, 2.0),
        ([false, true], "right_trigger", 0.0, 2.0),
        ([true, true], "several", 0.0, 2.0),
    ] {
        let trial =
            play(text, 1, |tick| if tick == 10 { pressing(first[0], first[1]) } else { pressing(false, tick > 50) });
        assert_eq!(
            (trial.measures().own[0].word.as_deref(), numbers(&trial)),
            (Some(word), vec![None, Some(correct), Some(count)])
        );
    }
    assert_eq!(numbers(&play(text, 1, |_| pressing(true, false))), [None, None, Some(0.0)]);
}

#[test]
fn a_press_in_a_pause_is_none() {
    let mut trial = play("rule = [{ id = 'a', when.press = 'trigger' }]", 1, |_| UserInput::default());
    trial.pause(&pressing(true, false));
    trial.tick(&pressing(true, false));
    assert!(trial.measures().fired.is_empty());
}

const YARD: &str = "area = [{ id = 'mat', polygon = [[-2, 1], [2, 1], [2, 2], [-2, 2]] }]\n";

#[test]
fn rules_fire_by_place_look_event_and_clock() {
    let text = format!(
        "{ANNA}{YARD}rule = [
            {{ id = 'same', when.after = 'mat' }},
            {{ id = 'mat', when.enters = 'mat' }},
            {{ id = 'near', when = {{ near = 'anna', within_m = 1 }}, then = [{{ agent = 'anna', do = 'go', to = [2, 3] }}] }},
            {{ id = 'look', when = {{ looks_at = 'anna', for_s = 0.5 }} }},
            {{ id = 'late', when = {{ after = 'look', delay_s = 2 }} }},
            {{ id = 'there', when.event = 'anna arrive' }}]"
    );
    let film =
        Film::of(&text, 0, 12, |time_s| at(0.0, (0.5 * time_s).min(2.2), if time_s < 0.995 { 60.0 } else { 0.0 }));
    let arrived_s = film.times("anna arrive")[0];
    for (rule, expected_s) in
        [("mat", 2.0), ("same", 2.0), ("near", 4.0), ("look", 1.5), ("late", 3.5), ("there", arrived_s)]
    {
        let times = film.times(&format!("rule fire {rule}"));
        assert!(times.len() == 1 && (times[0] - expected_s).abs() < 1.5 * TICK_S, "{rule}: {times:?}");
    }
    assert_eq!(film.times("rule fire same"), film.times("rule fire mat"));
}

#[test]
fn distances_and_dwells_keep_to_their_sector_and_span() {
    let text = format!(
        "{ANNA}{YARD}rule = [{{ id = 'a', when.at_s = 1.5, then = [{{ agent = 'anna', do = 'look', at = 'ahead' }}] }},
            {{ id = 'never', when.press = 'grip' }}]
        measure = [
            {{ id = 'front', type = 'distance', to = 'anna', over = 'min', sector_deg = [-45, 45] }},
            {{ id = 'behind', type = 'distance', to = 'anna', over = 'max', sector_deg = [90, 270] }},
            {{ id = 'early', type = 'distance', to = 'anna', over = 'max', until = 'a' }},
            {{ id = 'mat', type = 'dwell', in = 'mat' }},
            {{ id = 'mat_late', type = 'dwell', in = 'mat', from = 'a' }},
            {{ id = 'gaze', type = 'dwell', on = 'anna', within_deg = 45 }},
            {{ id = 'mutual', type = 'dwell', on = 'anna', within_deg = 45, mutual = true, from = 'a' }},
            {{ id = 'unfinished', type = 'dwell', in = 'mat', until = 'never' }}]"
    );
    // Past her at 1 m/s, 1 m to the side.
    let trial = play(&text, 5, |tick| UserInput::standing(at(1.0, tick as f32 * TICK_S, 0.0)));
    let expected = [2f64.sqrt(), 5f64.sqrt(), 10f64.sqrt(), 1.0, 0.5, 2.0, 0.0];
    let found = numbers(&trial);
    assert!(found.iter().zip(expected).all(|(found, expected)| (found.unwrap() - expected).abs() < 0.025), "{found:?}");
    assert_eq!(found[7], None);
}

#[test]
fn a_whole_crowd_obeys_and_an_agents_own_actions_have_the_same_orders() {
    let text = "area = [{ id = 'hall', polygon = [[-3, 3], [3, 3], [3, 6], [-3, 6]] }]
        crowd = [{ id = 'guest', count = 4, area = 'hall' }]
        state = [{ id = 'home', do = 'go', to = [8, 0] }]
        rule = [{ id = 'a', when.at_s = 1, then = [{ agent = 'guest', do = 'turn', to = 'user' }, { agent = 'guest', do = 'look', at = 'user', for_s = 3 },
            { agent = ['guest-1', 'bo'], do = 'wave', in_s = 1.5 }] }]
        [[agent]]\nid = 'bo'\nposition = [5, 0]\nhidden = true
        actions = [{ at_s = 2, do = 'show' }, { at_s = 3, do = 'state', to = 'home' }, { at_s = 7, do = 'hide' }]";
    let film = Film::of(text, 0, 8, |_| at(0.0, 0.0, 180.0));
    for guest in 1..5 {
        let [looking, later] = [3.5, 4.5].map(|time_s| film.agent(guest, time_s));
        assert!(
            looking.place.faces(Vec2::ZERO, 2.0)
                && looking.look.target == Target::User
                && later.look.target != Target::User
        );
    }
    assert_eq!(
        [film.times("bo enter"), film.times("bo state home"), film.times("bo leave")].map(|it| it[0].round()),
        [2.0, 3.0, 7.0]
    );
    assert!(film.agent(0, 8.0).place.position.distance(Vec2::X * 8.0) < 0.15);

    let mut trial = Trial::new(scene(text), 0, Ending::default());
    let acts: Vec<_> = (0..300)
        .flat_map(|_| trial.tick(&UserInput::default()).acts)
        .map(|it| (it.agent, it.timed.at_s, it.cause))
        .collect();
    assert_eq!(acts, [(0, 2.5, Cause::Rule), (1, 2.5, Cause::Rule)]);
}

#[test]
fn a_scripted_user_does_what_the_rules_ask() {
    let text = format!(
        "{ANNA}{YARD}object = [{{ id = 'lamp', position = [3, 1], height_m = 2.5 }}]
        rule = [
            {{ id = 'mat', when.enters = 'mat' }},
            {{ id = 'look', when = {{ after = 'mat', looks_at = 'lamp', for_s = 1 }} }},
            {{ id = 'touch', when = {{ after = 'look', touches = 'anna' }} }},
            {{ id = 'press', when = {{ after = 'touch', press = ['left_grip', 'right_grip'] }}, then = [{{ do = 'end' }}] }}]
        measure = [{{ id = 'key', type = 'response', rule = 'press' }}]"
    );
    let keys = (0..6).map(|seed| {
        let mut trial = Trial::new(scene(&text), seed, Ending { after_s: Some(30.0), ..Ending::at_target() });
        let mut user = ScriptedUser::for_trial(&trial, Gait::real(seed), seed);
        while trial.outcome.is_none() {
            trial.tick(&user.input(&trial));
        }
        assert_eq!(trial.outcome, Some(Outcome::Rule), "{:?}", trial.measures().fired);
        let OwnMeasure { word, .. } = trial.measures().own.remove(0);
        word.unwrap()
    });
    assert_eq!(keys.collect::<std::collections::BTreeSet<_>>().len(), 2);
}

const TIMED: &str = "sign = [{ id = 'dot', text = 'o', in_view_deg = [0, 0], hidden = true }]
    rule = [{ id = 'on', when.at_s = 0.537, then = [{ do = 'show', sign = 'dot' }] },
        { id = 'press', when = { after = 'on', press = 'trigger' }, then = [{ do = 'end' }] }]
    measure = [{ id = 'rt_s', type = 'time', from = 'on', to = 'press' }]";

/// As a headset plays it: each frame is made 25 ms before it is shown. The press comes `rt_s` after the first frame that
/// shows the sign, and the frame with the number `dropped` is never made.
fn play_frames(hz: f64, rt_s: f64, dropped: u32) -> Trial {
    let (mut trial, mut ticker, mut onset_s) =
        (Trial::new(scene(TIMED), 0, Ending::default()), Ticker::default(), None);
    for frame in (0..3 * hz as u32).filter(|&frame| frame != dropped) {
        let shown_s = f64::from(frame) / hz;
        let pressed_s = onset_s.map(|onset_s| onset_s + rt_s).filter(|&pressed_s| pressed_s <= shown_s - 0.025);
        let mut input =
            UserInput { follows_missed_frame: frame == dropped + 1, ..pressing(false, pressed_s.is_some()) };
        input.hands[1].pressed_ago_s = pressed_s.map_or(9.0, |pressed_s| (shown_s - pressed_s) as f32);
        for (_, input) in ticker.resample(shown_s, input) {
            trial.tick(&input);
            if trial.outcome.is_some() {
                return trial;
            }
        }
        onset_s = onset_s.or(trial.simulation.shows_sign(0).then_some(shown_s));
    }
    panic!("the press never counted")
}

#[test]
fn a_reaction_time_is_from_the_display_to_the_press_at_any_frame_rate() {
    for (hz, step) in [45.0, 89.6, 90.0, 120.0, 144.0].into_iter().flat_map(|hz| (0..40).map(move |step| (hz, step))) {
        let rt_s = 0.2 + 0.0013 * f64::from(step);
        let measured_s = play_frames(hz, rt_s, 9999).measures().own[0].number.unwrap();
        assert!((measured_s - rt_s).abs() < 3e-4, "{measured_s} for {rt_s} at {hz} Hz");
    }
}

#[test]
fn a_frame_that_is_missed_near_an_onset_flags_the_trial() {
    for hz in [45.0, 90.0, 144.0] {
        for dropped in 1..hz as u32 {
            let from_onset_s = (f64::from(dropped) / hz - 0.533).abs();
            let is_flagged = play_frames(hz, 0.6, dropped).measures().missed_onset.unwrap();
            assert!(is_flagged == (from_onset_s < 0.1) || (from_onset_s - 0.1).abs() < 0.04, "{dropped} at {hz} Hz");
        }
    }
}

#[test]
fn a_pulse_is_felt_after_a_frame_that_has_outlasted_it() {
    let text = "rule = [{ id = 'a', when.at_s = 0.5, then = [{ do = 'pulse', hand = 'left' }] }]";
    let now = play(text, 1, |_| UserInput::default()).simulation;
    assert_eq!([0.6, 0.3].map(|frame_s| now.pulses(frame_s)[0]), [Some(0.8), None]);
}

#[test]
fn signs_models_and_pulses_come_and_go_as_the_rules_say() {
    let text = "agent = [{ id = 'anna', position = [0, 2] }]
        model = [{ id = 'room', file = 'lobby/room' }]
        sign = [{ id = 'label', text = 'A', worn_by = 'anna', hidden = true }]
        rule = [{ id = 'a', when.at_s = 1, then = [{ do = 'show', sign = 'label' }, { do = 'hide', model = 'room' },
            { do = 'pulse', hand = 'left', for_s = 0.5 }, { do = 'hide', agent = 'anna', in_s = 1 }] }]";
    let state = |seconds| {
        let now = play(text, seconds, |_| UserInput::default()).simulation;
        (now.shows_sign(0), now.presented.shows(Display::Model(0)), now.pulses(0.0))
    };
    assert_eq!(
        [0, 1, 2].map(state),
        [(false, true, [None; 2]), (true, false, [Some(0.8), None]), (false, false, [None; 2])]
    );
}
