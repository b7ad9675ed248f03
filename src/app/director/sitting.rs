//! A session under way, joined to its recorder and the terminal.

use anyhow::Result;

use super::recall::Recall;
use crate::logbook;
use base::console;
use base::input::UserInput;
use base::space::Pose;
use study::entry::Status;
use study::session::Session;
use study::storage::{Recorder, Report};

pub struct ActiveSession {
    pub session: Session,
    pub recall: Option<Recall>,
    recorder: Recorder,
    report: Report,
    /// The session's clock at its first tick here.
    began_s: f64,
    announced: (usize, String),
    announced_s: f64,
}

impl ActiveSession {
    /// How long the last page stays up.
    const GOODBYE_S: f64 = 4.0;

    pub fn new((session, recorder): (Session, Recorder)) -> Self {
        let began_s = session.now_s();
        logbook::conceal(&session.progress.header.participant);
        session.study.warnings.iter().cloned().chain(session.eye_warning()).for_each(console::warn);
        Self {
            session,
            recall: None,
            recorder,
            report: Report::default(),
            began_s,
            announced: Default::default(),
            announced_s: began_s,
        }
    }

    /// Returns whether a trial has just begun to wait on its tile.
    pub fn advance(&mut self, ticks: impl Iterator<Item = (f64, UserInput)>, missed_frames: u64) -> bool {
        self.session.count_missed_frames(missed_frames);
        for (time_s, input) in ticks {
            self.session.tick(self.began_s + time_s, &input);
        }
        let waited = self.session.shows_tile();
        self.save();
        !waited && self.session.shows_tile()
    }

    /// `head` is in the room's frame.
    pub fn review(&mut self, head: &Pose, dt_s: f64) {
        let was_troubled = self.recall.as_ref().and_then(Recall::trouble).is_some();
        self.recall = Recall::follow(self.recall.take(), &mut self.session, &self.recorder.folder, head, dt_s);
        self.recall.iter().filter_map(Recall::trouble).filter(|_| !was_troubled).for_each(console::warn);
    }

    fn save(&mut self) {
        let before = self.alerts();
        self.report = self.recorder.exchange(&mut self.session);
        self.alerts().into_iter().filter(|alert| !before.contains(alert)).for_each(|(text, _)| console::warn(text));
        let state = self.session.describe();
        if state != self.announced {
            let tasks = self.session.plan.tasks.len();
            console::say(format!("[{}/{tasks}] {}", tasks.min(state.0 + 1), state.1));
            (self.announced, self.announced_s) = (state, self.session.now_s());
        }
    }

    pub fn alerts(&self) -> Vec<(String, bool)> {
        let trouble =
            self.report.trouble.iter().map(|why| (format!("the session waits until it can save again: {why}"), true));
        let stopped = (self.session.status() == Some(Status::Stopped)).then(|| {
            ("an answer has stopped the session. See to the participant, and debrief them yourself".into(), true)
        });
        trouble
            .chain(stopped)
            .chain(self.recall.iter().filter_map(Recall::trouble).map(|why| (why, true)))
            .chain(self.report.warning.iter().chain(&self.session.study.warnings).map(|why| (why.clone(), false)))
            .chain(self.session.eye_warning().map(|why| (why, false)))
            .collect()
    }

    pub fn has_said_goodbye(&self) -> bool {
        self.session.status().is_some() && self.session.now_s() - self.announced_s >= Self::GOODBYE_S
    }

    /// It waits for the disk.
    pub fn finish(mut self, reason: &str) -> Result<()> {
        self.session.interrupt(reason);
        self.recorder.exchange(&mut self.session);
        let finished = self.recorder.finish();
        finished?.into_iter().for_each(console::warn);
        let folder = self.recorder.folder.display();
        console::say(match self.session.progress.status {
            _ if !self.recorder.folder.exists() => "Without consent, nothing was kept.".into(),
            Some(_) => format!("Saved in {folder}"),
            None => format!("Saved so far in {folder}. The same id can resume."),
        });
        Ok(())
    }
}
