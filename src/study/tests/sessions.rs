use glam::Vec2;

use super::MemorySession;
use crate::Study;
use crate::format::EyeTracker::{NoExtension, Supported, Unsupported};
use crate::format::{Status, TrialEnd};
use crate::page::Control::{Decline, Next, Pick};
use crate::session::{SessionCommand, SessionOutput};
use crate::testing::{PAIRS, study, tick};
use base::clock::Ticker;
use base::input::UserInput;
use base::space::Placement;

fn pulling(x: f32, heading_deg: f32) -> UserInput {
    let mut input = UserInput::standing(Placement { position: Vec2::X * x, heading_rad: heading_deg.to_radians() });
    input.hands[1].trigger = true;
    input
}

#[test]
fn the_next_question_waits_until_the_answer_is_on_disk() {
    let mut test = MemorySession::new(&study(PAIRS), 0);
    test.rehearse_until("question look");
    test.press([Pick(0)]);
    for control in [Next, Pick(5), Next] {
        test.session.press(control);
        tick(&mut test.session, 90, &UserInput::default());
        test.session.report_saved(test.saved, false);
    }
    assert_eq!((test.state().as_str(), test.values().len()), ("question look", 1));
    test.save();
    assert_eq!(test.state(), "question ease");
}

#[test]
fn a_trial_starts_on_a_fresh_pull_on_the_tile_and_until_then_nobody_looks() {
    let mut test = MemorySession::new(&study(PAIRS), 1);
    for (x, heading_deg) in [(0.6, 0.0), (0.0, 90.0)] {
        tick(&mut test.session, 5, &UserInput { hands: Default::default(), ..pulling(x, heading_deg) });
        tick(&mut test.session, 5, &pulling(x, heading_deg));
        assert!(test.state().starts_with("to the tile") && test.session.active_trial().is_none());
    }
    tick(&mut test.session, 200, &pulling(0.1, 10.0));
    assert_eq!(test.state(), "ready for trial 1: standing-agents-room, pedvr");
    assert!(
        test.session.active_trial().unwrap().trial.simulation.agents.iter().all(|agent| !agent.belief.looks_at_user)
    );
    tick(&mut test.session, 1, &UserInput::default());
    tick(&mut test.session, 1, &pulling(0.1, 10.0));
    assert!(test.state().starts_with("running") && test.session.page().is_none());
}

#[test]
fn the_participant_is_never_shown_a_condition() {
    let mut test = MemorySession::new(&Study::open("atom".as_ref()).unwrap().into(), 0);
    let mut pages = std::collections::BTreeSet::new();
    while test.session.status().is_none() {
        pages.extend(test.session.page().map(|page| format!("{page:?}").to_lowercase()));
        test.rehearser.act(&mut test.session).unwrap();
        test.save();
    }
    assert!(pages.len() > 15 && pages.iter().all(|page| !page.contains("atom") && !page.contains("pedvr")));
    assert_eq!(test.trials(), ["0.1 proximity", "1.1 proximity", "2.1 proximity", "3.1 proximity", "4.1 proximity"]);
}

#[test]
fn f11_a_kill_after_any_record_resumes_to_the_same_answers_from_whole_pairs() {
    let study = study(PAIRS);
    let mut whole = MemorySession::new(&study, 3);
    whole.rehearse_until("finished");
    for kept in 1..whole.journal.len() {
        let mut test = MemorySession::resumed(&study, 3, whole.journal[..kept].to_vec());
        test.rehearse_until("finished");
        assert_eq!(test.values(), whole.values());
        let counted = |test: &MemorySession| -> Vec<_> {
            let trials = test.session.progress.trials.iter().filter(|it| it.voided.is_none() && it.end.is_some());
            trials.map(|it| (it.start.setup.clone(), it.start.seed, it.start.cast.clone())).collect()
        };
        assert_eq!(counted(&test), counted(&whole));
        if kept == 2 {
            assert_eq!(test.trials()[..3], ["1.1 killed", "1.2 time", "2.2 time"]);
        }
        if kept == 4 {
            assert_eq!(
                test.trials(),
                ["1.1 time void", "2.1 killed void", "1.2 time", "2.2 time", "3.1 time", "4.1 time"]
            );
        }
    }
}

#[test]
fn a_repeated_pair_starts_again_and_voids_its_answers() {
    for (moment, second) in [
        ("running trial 2", "2.1 repeated void"),
        ("question ease", "2.1 time void"),
        ("tile for trial 3", "2.1 time void"),
    ] {
        let mut test = MemorySession::new(&study(PAIRS), 0);
        test.rehearse_until(moment);
        for _ in 0..2 {
            test.session.command(SessionCommand::Repeat);
            test.save();
        }
        test.rehearse_until("finished");
        assert_eq!(test.trials(), ["1.1 time void", second, "1.2 time", "2.2 time", "3.1 time", "4.1 time"]);
        let counted = test.session.progress.answers.iter().filter(|it| it.voided.is_none());
        assert_eq!(counted.map(|it| it.answer.attempt).collect::<Vec<_>>(), [2, 2, 1, 1]);
    }
}

#[test]
fn a_second_click_on_repeat_leaves_the_pair_before_alone() {
    let mut test = MemorySession::new(&study(PAIRS), 0);
    test.rehearse_until("running trial 3");
    test.session.command(SessionCommand::Repeat);
    test.save();
    assert!(!test.session.allows(&SessionCommand::Repeat) && test.values().len() == 2);
}

#[test]
fn a_skipped_trial_voids_its_pairs_questions() {
    for (moment, expected) in
        [("tile for trial 1", ["1.1 skipped", "2.1 time"]), ("running trial 2", ["1.1 time", "2.1 skipped"])]
    {
        let mut test = MemorySession::new(&study(PAIRS), 0);
        test.rehearse_until(moment);
        test.session.command(SessionCommand::Skip);
        test.rehearse_until("finished");
        assert_eq!(test.trials()[..2], expected);
        assert_eq!(test.session.progress.answers.iter().map(|it| it.answer.setup.trial).collect::<Vec<_>>(), [4, 4]);
    }
}

#[test]
fn the_operator_is_warned_of_a_jerky_trial_and_of_a_jerky_training_for_the_rest_of_the_session() {
    let text = "step = [{ type = 'training', scenes = ['training-room'], end.after_s = 2 },
        { type = 'trials', scenes = ['training-room'], repetitions = 3, end.after_s = 2 }]";
    let warnings = |missed: [u64; 3]| {
        let mut test = MemorySession::new(&study(text), 0);
        missed.map(|frames| {
            test.rehearse_until("running");
            test.session.count_missed_frames(frames);
            test.rehearse_until("to the tile");
            test.session.frame_warning().map(|warning| warning.split('.').next().unwrap().to_owned())
        })
    };
    assert_eq!(warnings([9, 10, 0]), [None, Some("the last trial missed 10 frames in 2 s".into()), None]);
    assert_eq!(warnings([10, 0, 0]), [(); 3].map(|()| Some("the training trial missed 10 frames in 2 s".into())));
}

#[test]
fn a_pause_or_lost_focus_stops_the_trials_time_and_is_flagged() {
    let mut test = MemorySession::new(&study(PAIRS), 0);
    test.rehearse_until("running");
    test.session.command(SessionCommand::Pause);
    tick(&mut test.session, 180, &UserInput::default());
    test.session.command(SessionCommand::Continue);
    tick(&mut test.session, 90, &UserInput { focused: false, ..UserInput::default() });
    tick(&mut test.session, 9, &UserInput { tracked: false, ..UserInput::default() });
    test.session.count_missed_frames(3);
    test.rehearse_until("trial 2");
    let TrialEnd { measures, quality, .. } = test.session.progress.trials[0].end.clone().unwrap();
    let tenths = [measures.duration_s, quality.paused_s, quality.lost_focus_s, quality.lost_tracking_s]
        .map(|seconds| (seconds * 10.0).round());
    assert_eq!((tenths, quality.missed_frames), ([5.0, 20.0, 10.0, 1.0], 3));
    let logged: Vec<_> = test
        .session
        .progress
        .log
        .iter()
        .filter(|(_, line)| line.source == "operator")
        .map(|(_, line)| &line.kind)
        .collect();
    assert_eq!(logged, ["pause", "continue"]);
}

#[test]
fn nothing_is_handed_out_before_consent() {
    let study = study(
        "step = [{ type = 'instructions', text = 'Hello' }, { type = 'consent', text = 'OK?' }, { type = 'break', seconds = 3 }]",
    );
    let mut declining = MemorySession::new(&study, 0);
    declining.session.command(SessionCommand::Note("early".into()));
    declining.press([Next, Decline, Next]);
    assert_eq!((declining.session.status(), declining.journal.len()), (Some(Status::Declined), 0));
    let mut agreeing = MemorySession::new(&study, 0);
    agreeing.press([Next, Next, Next, Next]);
    assert_eq!(agreeing.state(), "break", "a break lasts its seconds");
    agreeing.press([Next, Next]);
    assert!(agreeing.session.status() == Some(Status::Finished) && agreeing.journal.len() == 6);
}

#[test]
fn f16_a_session_gives_the_same_ticks_at_any_frame_rate() {
    let study = study(&PAIRS.replace("end.after_s = 0.5", "end.within_m = 1"));
    let ticks_at = |fps: u32| {
        let mut test = MemorySession::new(&study, 0);
        let mut ticker = Ticker::default();
        test.rehearse_until("running");
        let began_s = test.session.now_s();
        for time_s in (0..5 * fps).map(|frame| f64::from(frame) / f64::from(fps)) {
            let input = UserInput::standing(Placement { position: Vec2::Y * time_s as f32 * 0.93, heading_rad: 0.0 });
            ticker.resample(time_s, input).for_each(|(tick_s, input)| test.session.tick(began_s + tick_s, &input));
        }
        let samples = test.session.take_output().into_iter().filter_map(|output| match output {
            SessionOutput::Sample { sample, .. } => Some((sample.time_s, sample.events)),
            SessionOutput::Record(_) | SessionOutput::Voice { .. } => None,
        });
        samples.collect::<Vec<_>>()
    };
    let at_90 = ticks_at(90);
    assert!(at_90.len() > 300 && at_90 == ticks_at(45) && at_90 == ticks_at(144));
}

#[test]
fn f22_f42_eye_gaze_is_used_only_if_asked_for_and_valid_and_its_lack_is_told() {
    let aside = UserInput { eyes: Some(glam::Quat::from_rotation_y(0.5)), ..UserInput::default() };
    for (key, asked) in [("", false), ("gaze = 'eyes'", true)] {
        let mut test = MemorySession::new(&study(&format!("{key}\n{PAIRS}")), 0);
        test.rehearse_until("running");
        for (input, heading_rad) in [(aside, if asked { 0.5 } else { 0.0 }), (UserInput::default(), 0.0)] {
            tick(&mut test.session, 9, &input);
            assert!(
                (test.session.active_trial().unwrap().trial.simulation.user.place.heading_rad - heading_rad).abs()
                    < 1e-4
            );
        }
        test.rehearse_until("trial 2");
        let TrialEnd { quality, .. } = test.session.progress.trials[0].end.clone().unwrap();
        assert_eq!((quality.eye_gaze_s * 90.0).round(), if asked { 9.0 } else { 0.0 });
        for (tracker, words) in
            [(NoExtension, "lacks XR_EXT"), (Unsupported, "no eye tracker"), (Supported, "no valid")]
        {
            test.session.progress.launches[0].1.equipment.eye_tracker = tracker;
            assert_eq!(test.session.eye_warning().map(|warning| warning.contains(words)), asked.then_some(true));
        }
    }
}
