//! From the start tile to a trial's end.

use super::{Live, Onward, Output, Phase, Session};
use crate::entry::{Entry, TrialStart};
use base::clock::seconds;
use base::input::UserInput;
use base::space::wrap;
use trial::Outcome;
use trial::event::Event;
use trial::event::UserEvent;

/// A head within this distance of the tile's middle is on it.
pub const TILE_RADIUS_M: f32 = 0.35;
const FACING_WITHIN_DEG: f32 = 45.0;

impl Session {
    pub(super) fn wait_for_start(&mut self, pulled: bool) {
        let (place, able) = (self.input.head.on_ground(), self.input.tracked && self.input.focused && !self.is_held());
        let Phase::Ready { on_tile, .. } = &mut self.phase else { return };
        let (off_m, off_deg) = (place.position.length(), wrap(place.heading_rad).abs().to_degrees());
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
        let Phase::Ready { live, .. } = std::mem::replace(&mut self.phase, Phase::Page) else {
            unreachable!("a trial starts from its tile");
        };
        let (setting, unit) = (self.plan.tasks[self.task].setting.clone(), self.plan.tasks[self.task].unit.clone());
        // The trials of a pair share their attempt's number, as its answers do.
        let attempt = self.progress.last_attempt(unit.clone()).max(self.progress.last_attempt(self.task..unit.end) + 1);
        let training = self.plan.tasks[..=self.task].iter().filter(|task| task.is_trial() && task.setting.trial == 0);
        let folder = match setting.trial {
            _ if !with_files => String::new(),
            0 => format!("training-{}-attempt-{attempt}", training.count()),
            trial => format!("trial-{trial:02}-attempt-{attempt}"),
        };
        let simulation = &live.trial.simulation;
        let agents = simulation.scene.agents.iter().map(|agent| agent.id.clone()).collect();
        let cast = live.cast.iter().map(|name| self.labels.get(name).unwrap_or(name).clone()).collect();
        let (task, seed, fit) = (self.task, simulation.seed, self.study.fit_of(&simulation.scene));
        let variables = self.plan.tasks[task].variables.clone();
        let start =
            TrialStart { task, setting, attempt, seed, folder, agents, cast, fit, variables, ..TrialStart::default() };
        self.write(Entry::TrialStarted(start));
        self.show(Phase::Running(live));
    }

    pub(super) fn run_trial(&mut self, before: &UserInput) {
        let held = self.is_held();
        let Phase::Running(live) = &mut self.phase else { return };
        let input = self.input.moved(&live.trial.simulation.scene.start());
        let mut events = Vec::new();
        for (was, is, [found, lost]) in [
            (before.tracked, input.tracked, [UserEvent::TrackingFound, UserEvent::TrackingLost]),
            (before.focused, input.focused, [UserEvent::FocusFound, UserEvent::FocusLost]),
        ] {
            events.extend((was != is).then_some(Event::User(if is { found } else { lost })));
        }
        let tick_if = |holds: bool| seconds(u64::from(holds));
        live.quality.lost_tracking_s += tick_if(!input.tracked);
        live.quality.lost_focus_s += tick_if(!input.focused);
        live.quality.paused_s += tick_if(held);
        let mut sample = if held || !input.focused {
            live.trial.pause(&input)
        } else {
            live.quality.eye_gaze_s += tick_if(input.eyes.is_some());
            live.trial.tick(&input)
        };
        sample.events.splice(..0, events);
        self.outbox.push(Output::Sample { session_s: self.now_s, sample });
        if let Some(outcome) = live.trial.outcome {
            self.end_trial(outcome);
        }
    }

    /// Does nothing unless a trial is running.
    pub(super) fn end_trial(&mut self, outcome: Outcome) {
        let (Phase::Running(live), None) = (&self.phase, &self.onward) else { return };
        let (measures, quality) = (live.trial.measures(), live.quality.clone());
        self.write(Entry::TrialEnded { task: self.task, outcome, measures, quality });
        self.onward = Some(Onward::Task);
    }

    /// The tile has been put under the participant.
    pub fn return_to_tile(&mut self) {
        if let Phase::Running(live) = &mut self.phase {
            live.trial.locomotion.return_to_tile();
        }
    }

    pub fn count_missed_frames(&mut self, frames: u64) {
        if let Phase::Running(live) = &mut self.phase {
            live.quality.missed_frames += frames;
        }
    }

    /// The trial that the participant sees; without one they stand in the waiting place.
    pub fn live(&self) -> Option<&Live> {
        match &self.phase {
            Phase::Ready { live, on_tile: true } | Phase::Running(live) => Some(live),
            _ => None,
        }
    }

    pub fn shows_tile(&self) -> bool {
        matches!(self.phase, Phase::Ready { .. })
    }
}
