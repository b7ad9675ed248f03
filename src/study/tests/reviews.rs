//! Seeing the dog's reactions again.

use super::*;
use crate::format::Recognition;
use crate::session::SessionCommand;
use crate::testing::{study, try_study};

fn with(review: &str, seconds: f32) -> String {
    format!(
        "[[step]]\ntype = 'trials'\nscenes = ['sidekick']\nend.after_s = {seconds}\nreview = {{ {review} }}
        set.sidekick = {{ history = false, field_of_view = false }}
        item = [{{ id = 'fun', type = 'likert', text = 'Fun?' }}]"
    )
}

impl MemorySession {
    fn reviewed(&self) -> Vec<(Recognition, Option<f64>)> {
        let progress = Progress::of(&self.journal);
        progress.answers_to(1).map(|answer| (answer.about.clone().unwrap(), answer.rows[0].value)).collect()
    }

    fn judge(&mut self, option: usize) {
        self.session.finish_clip();
        self.press([Control::Pick(option), Control::Next]);
    }
}

#[test]
fn each_reaction_is_shown_and_asked_about_once_whenever_the_program_dies() {
    let study = study(&with("", 25.0));
    let mut test = MemorySession::new(&study, 0);
    test.rehearse_until("review of");
    let all = test.session.progress.trials[0].end.clone().unwrap().measures.recognitions;
    assert!(all.len() >= 3, "{all:?}");
    for (index, reaction) in all.iter().enumerate() {
        test = MemorySession::resumed(&study, 0, test.journal);
        test.press([Control::Next]);
        // Nothing can be answered unseen, or left blank.
        test.press([Control::Pick(0), Control::Next]);
        let clip = test.session.reviewed().unwrap().clip.unwrap();
        assert!(clip.runs && clip.span_s.contains(&reaction.time_s) && test.session.page().is_none());
        assert!(all.get(index + 1).is_none_or(|next| next.time_s > clip.span_s.end));
        test.session.finish_clip();
        test.press([Control::Next, Control::Back]);
        assert_eq!(test.reviewed().len(), index);
        assert_ne!(test.session.reviewed().unwrap().clip.unwrap().showing, clip.showing);
        test.judge(index % 5);
    }
    test.save();
    assert_eq!(test.state(), "question fun");
    let expected: Vec<_> = all.into_iter().zip((1..=5).map(f64::from).map(Some).cycle()).collect();
    assert_eq!((test.reviewed(), test.trials()), (expected, vec!["1.1 time".to_owned()]));
}

#[test]
fn the_next_clip_waits_for_the_disk_and_the_operator_can_pause_repeat_and_skip() {
    let mut test = MemorySession::new(&study(&with("most = 2", 25.0)), 0);
    test.rehearse_until("review of 2 reactions");
    test.press([Control::Next]);
    test.session.command(SessionCommand::Pause);
    assert!(!test.session.reviewed().unwrap().clip.unwrap().runs);
    test.session.command(SessionCommand::Continue);
    test.session.finish_clip();
    test.press([Control::Pick(1)]);
    test.session.press(Control::Next);
    test.session.report_saved(test.saved, false);
    assert_eq!(test.state(), "question on reaction 1 of 2");
    test.save();
    assert_eq!(test.state(), "watching reaction 2 of 2");

    test.session.command(SessionCommand::Repeat);
    test.rehearse_until("watching reaction 1");
    assert!(test.reviewed().is_empty() && test.session.reviewed().unwrap().start.attempt == 2);
    test.judge(4);
    test.session.command(SessionCommand::Skip);
    test.save();
    assert_eq!((test.state(), test.reviewed().len()), ("question fun".into(), 1));
}

#[test]
fn a_game_without_a_reaction_has_no_review_and_a_scene_without_a_dog_is_refused() {
    let mut test = MemorySession::new(&study(&with("", 0.5)), 0);
    test.rehearse_until("question fun");
    assert!(test.reviewed().is_empty());
    let refusal = |text: &str| try_study(text).err().unwrap().to_string();
    let dogless = "step = [{ type = 'trials', scenes = ['training-room'], review = {} }]";
    assert!(refusal(dogless).contains("no dog in `training-room`"));
    assert!(refusal(&with("most = 0", 1.0)).contains("out of range"));
    assert!(refusal(&with("", 1.0).replace("'fun'", "'Meant'")).contains("rename the item"));
}
