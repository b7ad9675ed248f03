//! From the start tile to a trial's end.

use super::{ActiveTrial, AfterSave, Phase, Session, SessionOutput};
use crate::extensions::{guide, joint_fit};
use crate::extra_files;
use crate::format::{JournalEntry, Outcome, TrialEnd, TrialStart};
use crate::portable::stand_in;
use base::clock::seconds;
use base::input::UserInput;
use base::space::wrap;
use trial::event::{Event, UserEvent};

/// A head within this distance of the tile's middle is on it.
pub const TILE_RADIUS_M: f32 = 0.35;
const FACING_WITHIN_DEG: f32 = 45.0;

impl Session {
    pub(super) fn wait_for_start(&mut self, pulled: bool) {
        let place = self.input.head.on_ground();
        let able = self.input.tracked && self.input.focused && !self.is_held();
        let Phase::Ready { on_tile, .. } = &mut self.phase else { return };
        let off_m = place.position.length();
        let off_deg = wrap(place.heading_rad).abs().to_degrees();
        let in_place = off_m <= TILE_RADIUS_M && off_deg <= FACING_WITHIN_DEG;
        // A sway or a look round does not take the scene away again.
        let was_on_tile = std::mem::replace(on_tile, in_place || *on_tile && off_m <= TILE_RADIUS_M + 0.15);
        if was_on_tile != *on_tile {
            self.serial += 1;
        } else if pulled && able && *on_tile && off_deg <= FACING_WITHIN_DEG {
            self.start_trial(true);
            self.run_trial(&self.input.clone());
        }
    }

    pub(super) fn start_trial(&mut self, with_files: bool) {
        let Phase::Ready { active, .. } = std::mem::replace(&mut self.phase, Phase::Page) else {
            unreachable!("a trial starts from its tile");
        };
        let setup = self.plan.tasks[self.task].setup.clone();
        let together = self.plan.tasks[self.task].repeated_with.clone();
        // The trials of a pair share their attempt's number, as its answers do.
        let attempt =
            self.progress.last_attempt(together.clone()).max(self.progress.last_attempt(self.task..together.end) + 1);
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
        let variables = self.plan.tasks[task].variables.clone();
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
        self.after_save = Some(AfterSave::NextTask);
    }

    /// The tile has been put under the participant.
    pub fn return_to_tile(&mut self) {
        if let Phase::Running(active) = &mut self.phase {
            active.trial.locomotion.return_to_tile();
        }
    }

    pub fn count_missed_frames(&mut self, frames: u64) {
        if let Phase::Running(active) = &mut self.phase {
            active.quality.missed_frames += frames;
        }
    }

    /// The trial that the participant sees; without one they stand in the waiting place.
    pub fn active_trial(&self) -> Option<&ActiveTrial> {
        match &self.phase {
            Phase::Ready { active, on_tile: true } | Phase::Running(active) => Some(active),
            _ => None,
        }
    }

    pub fn shows_tile(&self) -> bool {
        matches!(self.phase, Phase::Ready { .. })
    }
}
