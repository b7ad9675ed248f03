//! From the start tile to a trial's end.

use std::sync::Arc;

use super::{ActiveTrial, AfterSave, MicrophoneState, OPEN_ENDED_S, Phase, Session, SessionOutput};
use crate::extensions::{guide, joint_fit};
use crate::extra_files;
use crate::format::{DataQuality, JournalEntry, Outcome, TrialEnd, TrialStart};
use crate::plan::{Task, short_seed};
use crate::portable::stand_in;
use base::clock::seconds;
use base::input::UserInput;
use base::space::wrap;
use scene::Scene;
use trial::Trial;
use trial::event::{Event, UserEvent};

/// A head within this distance of the tile's middle is on it.
pub const TILE_RADIUS_M: f32 = 0.35;
const FACING_WITHIN_DEG: f32 = 45.0;

impl Session {
    pub(super) fn prepare_trial(&self, planned: &Scene, seed: u64) -> Box<ActiveTrial> {
        let step = self.step();
        let mut ending = step.end.clone();
        if self.progress.header.simulated {
            ending.least_s = ending.least_s.min(OPEN_ENDED_S);
        }
        // A repeated trial gets new values too, or the participant would know them.
        let chance = base::seed::derive(self.plan.seed, self.progress.header.session);
        let occasion = format!("{} {}", self.task, self.progress.last_attempt(self.task..self.task + 1));
        let drawn = step.drawn(|name| base::seed::unit(chance, format!("draw {name} {occasion}")));
        let mut scene = match drawn[..] {
            [] => planned.clone(),
            _ => planned.with_drawn(&drawn).expect("the study has been checked with the least and the most"),
        };
        // The two trials of a pair differ in their condition alone.
        let (first, attempt) = (self.plan.tasks[self.task].repeated_with.start, self.next_attempt());
        let has_waits = scene.wait_seed == 0 && !scene.states.is_empty();
        let wait_seed = has_waits.then(|| 1 + short_seed(chance, format!("waits {first} {attempt}")));
        scene.wait_seed = wait_seed.unwrap_or(scene.wait_seed);
        Box::new(ActiveTrial {
            cast: scene.casting(&self.cast, seed),
            trial: Trial::new(Arc::new(scene), seed, ending).allowing(self.study.locomotion(step)),
            quality: DataQuality::default(),
            drawn,
            wait_seed,
            gap_s: f64::from(step.gap_s().at(base::seed::unit(chance, format!("gap {occasion}")))),
        })
    }

    /// The trials of a pair share their attempt's number, as its answers do.
    fn next_attempt(&self) -> u32 {
        let together = self.plan.tasks[self.task].repeated_with.clone();
        self.progress.last_attempt(together.clone()).max(self.progress.last_attempt(self.task..together.end) + 1)
    }

    pub(super) fn is_able(&self) -> bool {
        self.input.tracked && self.input.focused && !self.is_held() && self.microphone == MicrophoneState::Ready
    }

    /// A sway does not take someone off the tile who has been on it.
    pub(super) fn is_near_tile(&self) -> bool {
        self.input.head.on_ground().position.length() <= TILE_RADIUS_M + 0.15
    }

    /// Call it on each frame. What a scene's rules show is timed, so its trial waits for the picture to fade in.
    pub fn report_picture(&mut self, is_ready: bool) {
        self.is_picture_ready = is_ready;
    }

    pub(super) fn wait_for_start(&mut self, pulled: bool) {
        let place = self.input.head.on_ground();
        let (is_able, is_near, is_automatic) = (self.is_able(), self.is_near_tile(), self.step().starts_by_itself());
        let Phase::Ready { on_tile, active } = &mut self.phase else { return };
        let is_facing = wrap(place.heading_rad).abs().to_degrees() <= FACING_WITHIN_DEG;
        let in_place = place.position.length() <= TILE_RADIUS_M && is_facing;
        let was_on_tile = std::mem::replace(on_tile, in_place || *on_tile && is_near);
        let is_asked_for = pulled && is_able && was_on_tile && *on_tile && is_facing;
        let may_be_seen = self.is_picture_ready || !active.trial.simulation.scene.experiment.has_rules();
        if is_automatic && (is_asked_for || *on_tile && !self.has_just_resumed) {
            self.enter_gap();
        } else if was_on_tile != *on_tile {
            self.serial += 1;
        } else if is_asked_for && may_be_seen {
            self.run_first_tick();
        }
    }

    /// Another phase has to follow at once.
    pub(super) fn take_trial(&mut self) -> Box<ActiveTrial> {
        match std::mem::replace(&mut self.phase, Phase::Page) {
            Phase::Ready { active, .. } | Phase::Gap { active, .. } | Phase::Running(active) => active,
            _ => unreachable!("only these phases lead on with their trial"),
        }
    }

    pub(super) fn run_first_tick(&mut self) {
        self.start_trial(true);
        self.run_trial(&self.input.clone());
    }

    pub(super) fn start_trial(&mut self, with_files: bool) {
        let active = self.take_trial();
        self.has_just_resumed = false;
        let setup = self.plan.tasks[self.task].setup.clone();
        let attempt = self.next_attempt();
        let training = self.plan.tasks[..=self.task].iter().filter(|task| task.is_trial() && task.setup.trial == 0);
        let folder = match setup.trial {
            _ if !with_files => String::new(),
            0 => format!("training-{}-attempt-{attempt}", training.count()),
            trial => format!("trial-{trial:02}-attempt-{attempt}"),
        };
        let simulation = &active.trial.simulation;
        let agents = simulation.scene.agents.iter().map(|agent| agent.id.clone()).collect();
        let cast = active.cast.iter().map(|name| self.labels.get(name).unwrap_or(name).clone()).collect();
        let task = self.task;
        let seed = simulation.seed;
        let [guide_fit, joint_fit] = [guide::FILE_KEY, joint_fit::FILE_KEY]
            .map(|key| extra_files::name_in(&simulation.scene, key, &self.study.extra_files));
        let Task { variables, listed, block, .. } = self.plan.tasks[task].clone();
        let values = listed.iter().flat_map(|listed| &listed.values);
        let cells = simulation.scene.experiment.variable_cells().into_iter();
        let start = TrialStart {
            task,
            setup,
            attempt,
            seed,
            folder,
            agents,
            cast,
            guide_fit,
            joint_fit,
            variables,
            scene_variables: cells.map(|(name, text)| (name, stand_in(&text).unwrap_or(text))).collect(),
            drawn: active.drawn.clone(),
            listed: values
                .filter_map(|(name, value)| Some((name.clone(), serde_json::to_value(value).ok()?)))
                .collect(),
            list_row: listed.as_ref().map(|listed| listed.row),
            block,
            wait_seed: active.wait_seed,
            ..TrialStart::default()
        };
        self.write(JournalEntry::TrialStarted(start));
        self.show(Phase::Running(active));
    }

    pub(super) fn run_trial(&mut self, before: &UserInput) {
        let held = self.is_held();
        let Phase::Running(active) = &mut self.phase else { return };
        let input = self.input.moved(&active.trial.simulation.scene.start());
        let mut events = Vec::new();
        for (was, is, [found, lost]) in [
            (before.tracked, input.tracked, [UserEvent::TrackingFound, UserEvent::TrackingLost]),
            (before.focused, input.focused, [UserEvent::FocusFound, UserEvent::FocusLost]),
        ] {
            if was != is {
                events.push(Event::User(if is { found } else { lost }));
            }
        }
        let tick_if = |holds: bool| seconds(u64::from(holds));
        active.quality.lost_tracking_s += tick_if(!input.tracked);
        active.quality.lost_focus_s += tick_if(!input.focused);
        active.quality.paused_s += tick_if(held);
        let mut sample = if held || !input.focused {
            active.trial.pause(&input)
        } else {
            active.quality.eye_gaze_s += tick_if(input.eyes.is_some());
            active.trial.tick(&input)
        };
        sample.events.splice(..0, events);
        self.outbox.push(SessionOutput::Sample { session_s: self.now_s, sample });
        if let Some(outcome) = active.trial.outcome {
            self.end_trial(outcome.into());
        }
    }

    /// Does nothing unless a trial is running.
    pub(super) fn end_trial(&mut self, outcome: Outcome) {
        let (Phase::Running(active), None) = (&self.phase, &self.after_save) else { return };
        let measures = active.trial.measures().into();
        let quality = active.quality.clone();
        self.write(JournalEntry::TrialEnded(TrialEnd { task: self.task, outcome, measures, quality }));
        let is_judged = self.step().feedback && outcome.is_complete();
        self.after_save = Some(if is_judged { AfterSave::Feedback } else { AfterSave::NextTask });
    }

    /// The tile has been put under the participant.
    pub fn return_to_tile(&mut self) {
        if let Phase::Running(active) = &mut self.phase {
            active.trial.locomotion.return_to_tile();
        }
    }

    /// For the operator, if the latest training trial or the latest trial of any kind was jerky.
    pub fn frame_warning(&self) -> Option<String> {
        let mut ended =
            self.progress.trials.iter().rev().filter_map(|trial| Some((trial.is_training(), trial.end.as_ref()?)));
        let latest = ended.clone().next().filter(|(_, end)| end.is_jerky());
        let (is_training, end) =
            latest.or(ended.find(|(is_training, _)| *is_training).filter(|(_, end)| end.is_jerky()))?;
        Some(format!(
            "the {} trial missed {} frames in {:.0} s. Close other programs. `copresence doctor STUDY` tells which \
             quality this computer holds",
            if is_training { "training" } else { "last" },
            end.quality.missed_frames,
            end.measures.duration_s
        ))
    }

    pub fn count_missed_frames(&mut self, frames: u64) {
        if let Phase::Running(active) = &mut self.phase {
            active.quality.missed_frames += frames;
        }
    }

    /// The trial that the participant is in; without one they stand in the waiting place.
    pub fn active_trial(&self) -> Option<&ActiveTrial> {
        match &self.phase {
            Phase::Ready { active, on_tile: true } | Phase::Running(active) => Some(active),
            Phase::Gap { active, .. } | Phase::Feedback { active, .. } => Some(active),
            _ => None,
        }
    }

    pub fn running_trial(&self) -> Option<&Trial> {
        if let Phase::Running(active) = &self.phase { Some(&active.trial) } else { None }
    }

    /// Whether a trial is next, and has not begun.
    pub fn awaits_trial(&self) -> bool {
        matches!(self.phase, Phase::Ready { .. } | Phase::Gap { .. })
    }

    pub fn shows_tile(&self) -> bool {
        matches!(self.phase, Phase::Ready { .. })
    }
}
