//! Seeing the dog's reactions again.

use super::*;
use crate::session::Command;
use crate::testing::{study, try_study};
use trial::Recognition;

fn with(review: &str, seconds: f32) -> String {
    format!(
        "[[step]]\ntype = 'trials'\nscenes = ['sidekick']\nend.after_s = {seconds}\nreview = {{ {review} }}
        set.sidekick = {{ history = false, field_of_view = false }}
        item = [{{ id = 'fun', type = 'likert', text = 'Fun?' }}]"
    )
}

impl Bench {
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
    let mut bench = Bench::new(&study, 0);
    bench.rehearse_until("review of");
    let all = bench.session.progress.trials[0].what.end.clone().unwrap().1.recognitions;
    assert!(all.len() >= 3, "{all:?}");
    for (index, reaction) in all.iter().enumerate() {
        bench = Bench::resumed(&study, 0, bench.journal);
        bench.press([Control::Next]);
        // Nothing can be answered unseen, or left blank.
        bench.press([Control::Pick(0), Control::Next]);
        let clip = bench.session.rerun().unwrap().clip.unwrap();
        assert!(clip.runs && clip.span_s.contains(&reaction.time_s) && bench.session.page().is_none());
        assert!(all.get(index + 1).is_none_or(|next| next.time_s > clip.span_s.end));
        bench.session.finish_clip();
        bench.press([Control::Next, Control::Back]);
        assert_eq!(bench.reviewed().len(), index);
        assert_ne!(bench.session.rerun().unwrap().clip.unwrap().showing, clip.showing);
        bench.judge(index % 5);
    }
    bench.save();
    assert_eq!(bench.state(), "question fun");
    let expected: Vec<_> = all.into_iter().zip((1..=5).map(f64::from).map(Some).cycle()).collect();
    assert_eq!((bench.reviewed(), bench.trials()), (expected, vec!["1.1 time".to_owned()]));
}

#[test]
fn the_next_clip_waits_for_the_disk_and_the_operator_can_pause_repeat_and_skip() {
    let mut bench = Bench::new(&study(&with("most = 2", 25.0)), 0);
    bench.rehearse_until("review of 2 reactions");
    bench.press([Control::Next]);
    bench.session.command(Command::Pause);
    assert!(!bench.session.rerun().unwrap().clip.unwrap().runs);
    bench.session.command(Command::Continue);
    bench.session.finish_clip();
    bench.press([Control::Pick(1)]);
    bench.session.press(Control::Next);
    bench.session.report_saved(bench.saved, false);
    assert_eq!(bench.state(), "question on reaction 1 of 2");
    bench.save();
    assert_eq!(bench.state(), "watching reaction 2 of 2");

    bench.session.command(Command::Repeat);
    bench.rehearse_until("watching reaction 1");
    assert!(bench.reviewed().is_empty() && bench.session.rerun().unwrap().start.attempt == 2);
    bench.judge(4);
    bench.session.command(Command::Skip);
    bench.save();
    assert_eq!((bench.state(), bench.reviewed().len()), ("question fun".into(), 1));
}

#[test]
fn a_game_without_a_reaction_has_no_review_and_a_scene_without_a_dog_is_refused() {
    let mut bench = Bench::new(&study(&with("", 0.5)), 0);
    bench.rehearse_until("question fun");
    assert!(bench.reviewed().is_empty());
    let refusal = |text: &str| try_study(text).err().unwrap().to_string();
    let dogless = "step = [{ type = 'trials', scenes = ['training-room'], review = {} }]";
    assert!(refusal(dogless).contains("no dog in `training-room`"));
    assert!(refusal(&with("most = 0", 1.0)).contains("out of range"));
    assert!(refusal(&with("", 1.0).replace("'fun'", "'Meant'")).contains("rename the item"));
}
