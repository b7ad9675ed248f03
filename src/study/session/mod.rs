//! A session as a state machine: ticks and presses go in, records and pages come out.
//!
//! It moves on from an answer or a trial only once it is told that the record is on disk.

mod eyes;
mod gap;
mod operator;
mod pages;
mod review;
mod trials;
mod voice;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Study;
use crate::format::{DataQuality, JournalEntry, JournalRecord, LogLine, Status};
use crate::item::Item;
use crate::plan::{Plan, Task, TaskKind};
use crate::progress::Progress;
use crate::questionnaire::OpenQuestion;
use crate::step::{Step, StepKind};
use base::input::UserInput;
pub use operator::SessionCommand;
use review::ReviewPhase;
pub use review::{Clip, ReviewedTrial};
use trial::{Sample, Trial};
pub use trials::TILE_RADIUS_M;
pub use voice::MicrophoneState;

/// How long a rehearsed trial lasts that the participant ends, or that has no end in sight.
pub const OPEN_ENDED_S: f64 = 30.0;

/// What a session hands over to be stored.
pub enum SessionOutput {
    Record(JournalRecord),
    Sample {
        session_s: f64,
        sample: Sample,
    },
    /// The last of them was heard at this time.
    Voice {
        session_s: f64,
        samples: Vec<f32>,
    },
}

enum Phase {
    Page,
    Question(OpenQuestion),
    /// Waiting for the trigger. The scene appears once the participant is on the tile.
    Ready {
        active: Box<ActiveTrial>,
        on_tile: bool,
    },
    /// The scene is hidden, and its trial will begin by itself.
    Gap {
        active: Box<ActiveTrial>,
        until_s: f64,
    },
    Running(Box<ActiveTrial>),
    /// The participant reads how they did in the trial that has ended.
    Feedback {
        active: Box<ActiveTrial>,
        until_s: f64,
    },
    Review(ReviewPhase),
    Over(Status),
}

/// A trial that is running, or waits for its start.
pub struct ActiveTrial {
    pub trial: Trial,
    pub cast: Vec<String>,
    quality: DataQuality,
    drawn: Vec<(String, f64)>,
    wait_seed: Option<u64>,
    /// Before it, if it starts by itself.
    gap_s: f64,
}

/// What comes once all is saved.
enum AfterSave {
    NextTask,
    Feedback,
    Item(usize),
    NextReaction,
}

/// One participant's session while it runs. It touches no disk and no device.
pub struct Session {
    pub study: Arc<Study>,
    pub plan: Plan,
    pub progress: Progress,
    cast: Vec<String>,
    /// What the data calls each character.
    labels: BTreeMap<String, String>,
    task: usize,
    /// No task before this one is left to do.
    first_open: usize,
    consent_task: Option<usize>,
    phase: Phase,
    after_save: Option<AfterSave>,
    outbox: Vec<SessionOutput>,
    written: u64,
    saved: u64,
    now_s: f64,
    /// Counts pages and trials shown.
    serial: u64,
    shown_s: f64,
    input: UserInput,
    paused: bool,
    /// The play area has moved, and the operator has yet to see it.
    awaits_room_check: bool,
    /// The disk refuses to take the data.
    stalled: bool,
    microphone: MicrophoneState,
    /// Whether the display has the trial's scene in full, or would have but for a gap.
    is_picture_ready: bool,
    /// Someone who resumes has to say that they are ready, even for trials that start by themselves.
    has_just_resumed: bool,
    /// The latest step that was logged.
    announced_step: Option<usize>,
}

impl Session {
    /// `opening` is the record that starts or resumes it; `cast` fills scenes that name none.
    pub fn new(study: Arc<Study>, plan: Plan, progress: Progress, opening: JournalRecord, cast: Vec<String>) -> Self {
        let mut session = Self {
            labels: study.character_labels(&cast),
            consent_task: plan.tasks.iter().position(|task| study.steps[task.step].kind == StepKind::Consent),
            has_just_resumed: !progress.launches.is_empty(),
            study,
            plan,
            progress,
            cast,
            task: 0,
            first_open: 0,
            phase: Phase::Page,
            after_save: None,
            outbox: Vec::new(),
            written: 0,
            saved: 0,
            now_s: opening.session_s,
            serial: 0,
            shown_s: opening.session_s,
            input: UserInput::default(),
            paused: false,
            awaits_room_check: false,
            stalled: false,
            microphone: MicrophoneState::Ready,
            is_picture_ready: true,
            announced_step: None,
        };
        session.write(opening.entry);
        session.restart_broken_pair();
        session.enter_next_task();
        session
    }

    /// Two trials are only comparable if they follow each other at once.
    fn restart_broken_pair(&mut self) {
        let Some(task) = self.first_unfinished() else { return };
        let together = self.plan.tasks[task].repeated_with.clone();
        if self.plan.tasks[task].is_trial() && task > together.start && !self.progress.skipped.contains(&together.start)
        {
            self.write(JournalEntry::Restarted { tasks: together, reason: "interrupted".into() });
        }
    }

    fn first_unfinished(&self) -> Option<usize> {
        let is_void =
            |task: &Task| !task.is_trial() && self.progress.skipped.range(task.repeated_with.clone()).next().is_some();
        let mut tasks = self.first_open..self.plan.tasks.len();
        tasks.find(|&index| !self.progress.done.contains(&index) && !is_void(&self.plan.tasks[index]))
    }

    fn step(&self) -> &Step {
        &self.study.steps[self.plan.tasks[self.task].step]
    }

    fn write(&mut self, entry: JournalEntry) {
        let record = JournalRecord { session_s: self.now_s, entry };
        self.progress.apply(&record);
        self.outbox.push(SessionOutput::Record(record));
        self.written += 1;
    }

    pub fn log(&mut self, source: &str, kind: &str, detail: &str) {
        self.write(JournalEntry::Logged(LogLine::new(source, kind, detail)));
    }

    fn awaits_consent(&self) -> bool {
        self.consent_task.is_some_and(|task| !self.progress.done.contains(&task))
    }

    /// What is to be stored. Before consent that is nothing.
    pub fn take_output(&mut self) -> Vec<SessionOutput> {
        if self.awaits_consent() { Vec::new() } else { std::mem::take(&mut self.outbox) }
    }

    /// `records` of those handed out are on disk; `stalled` says that writing the rest fails.
    pub fn report_saved(&mut self, records: u64, stalled: bool) {
        self.saved = records;
        self.stalled = stalled;
        if self.is_saved() {
            match self.after_save.take() {
                Some(AfterSave::NextTask) => self.enter_next_task(),
                Some(AfterSave::Feedback) => self.enter_feedback(),
                Some(AfterSave::Item(index)) => self.enter_item(index),
                Some(AfterSave::NextReaction) => self.enter_review(true),
                None => {}
            }
        }
    }

    pub fn is_saved(&self) -> bool {
        self.saved >= self.written || self.awaits_consent()
    }

    fn show(&mut self, phase: Phase) {
        self.phase = phase;
        self.shown_s = self.now_s;
        self.serial += 1;
    }

    fn enter_next_task(&mut self) {
        if let Some(status) = self.progress.status {
            return self.show(Phase::Over(status));
        }
        let Some(task) = self.first_unfinished() else { return self.end(Status::Finished) };
        self.task = task;
        self.first_open = task;
        self.announce_step();
        match &self.plan.tasks[task].activity {
            TaskKind::Page | TaskKind::Break => self.show(Phase::Page),
            TaskKind::Review => self.enter_review(false),
            TaskKind::Questions { .. } => {
                let items = &self.step().items;
                // An answer that stops the session is put again if the stop was not recorded.
                let is_open = |item: &Item| {
                    let answer = self.progress.answers_to(task).find(|answer| answer.item == item.id);
                    answer.is_none_or(|answer| pages::stops(item, answer))
                };
                self.enter_item(items.iter().position(is_open).unwrap_or(items.len() - 1));
            }
            TaskKind::Trial { scene, seed } => self.enter_trial(self.prepare_trial(scene, *seed)),
        }
    }

    /// So that each marker of the Lab Streaming Layer is in the session's files too.
    fn announce_step(&mut self) {
        let step = self.plan.tasks[self.task].step;
        if self.study.lsl && self.announced_step.replace(step) != Some(step) {
            self.log("session", "step", &format!("{} {}", step + 1, self.step().kind.name()));
        }
    }

    fn enter_item(&mut self, index: usize) {
        self.show(Phase::Question(OpenQuestion::at(index, &self.step().items, self.progress.answers_to(self.task))));
    }

    fn end(&mut self, status: Status) {
        self.write(JournalEntry::Ended { status });
        self.after_save = Some(AfterSave::NextTask);
    }

    /// One 90 Hz tick. `input` is in the room's frame: the start tile at its origin, facing +Z.
    pub fn tick(&mut self, session_s: f64, input: &UserInput) {
        self.now_s = session_s;
        let input = &UserInput { eyes: input.eyes.filter(|_| self.wants_eyes()), ..*input };
        let before = std::mem::replace(&mut self.input, *input);
        match self.phase {
            Phase::Ready { .. } if self.after_save.is_none() => {
                self.wait_for_start(input.trigger() && !before.trigger())
            }
            Phase::Gap { .. } if self.after_save.is_none() => self.wait_in_gap(),
            Phase::Running(_) if self.after_save.is_none() => self.run_trial(&before),
            Phase::Feedback { until_s, .. } if self.after_save.is_none() && session_s >= until_s => {
                self.enter_next_task()
            }
            _ => {}
        }
    }

    fn is_held(&self) -> bool {
        self.paused || self.stalled || self.awaits_room_check || self.microphone == MicrophoneState::Lost
    }

    pub fn now_s(&self) -> f64 {
        self.now_s
    }

    pub fn status(&self) -> Option<Status> {
        if let Phase::Over(status) = self.phase { Some(status) } else { None }
    }

    /// The current task's index, and a line about it for the operator.
    pub fn describe(&self) -> (usize, String) {
        let setup = &self.plan.tasks[self.task].setup;
        let trial = || format!("trial {}: {}, {}", setup.trial, setup.scene, setup.condition);
        let line = match &self.phase {
            Phase::Page if self.is_at_a_break() => StepKind::Break.name(),
            Phase::Page => self.step().kind.name(),
            Phase::Question(question) => format!("question {}", self.step().items[question.index].id),
            Phase::Ready { on_tile: false, .. } => format!("to the tile for {}", trial()),
            Phase::Ready { on_tile: true, .. } => format!("ready for {}", trial()),
            Phase::Gap { .. } => format!("gap before {}", trial()),
            Phase::Running(_) => format!("running {}", trial()),
            Phase::Feedback { .. } => format!("feedback on {}", trial()),
            Phase::Review(review) => self.describe_review(review),
            Phase::Over(status) => return (self.plan.tasks.len(), status.name()),
        };
        (self.task, line)
    }
}
