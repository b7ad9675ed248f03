//! A simulated participant, who goes through a session as a real one would.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Study;
use super::item::{Draft, Item, ItemKind};
use super::page::Control;
use super::plan::{Plan, Task, TaskKind};
use super::progress::Progress;
use super::session::{OPEN_ENDED_S, Session, SessionCommand};
use base::clock::{TICK_HZ, seconds};
use base::input::UserInput;
use base::seed;
use trial::scripted::{Gait, ScriptedUser, shifted, talk};

const GIVES_UP_AFTER_S: f64 = 600.0;

/// The kind of the line in a session's log that tells of a planted effect.
pub const PLANTED: &str = "planted_effect";

/// An effect that simulated participants are to show.
pub trait PlantedEffect {
    /// By how many standard deviations to raise the value of this item, or else the times and distances of the trial.
    fn shift(&self, plan: &Plan, task: &Task, item: Option<&Item>) -> f32;
}

#[derive(Default)]
pub struct Rehearser {
    effect: Option<Arc<dyn PlantedEffect>>,
    ticks: u64,
    user: Option<ScriptedUser>,
}

impl Rehearser {
    pub fn with(effect: Option<Arc<dyn PlantedEffect>>) -> Self {
        Self { effect, ..Self::default() }
    }

    /// Acts for one tick of a trial, or for one press on a page.
    pub fn act(&mut self, session: &mut Session) -> Result<()> {
        let mut input = UserInput::default();
        let mut page = None;
        // Their second visit is no copy of their first.
        let chance = session.plan.seed + u64::from(session.plan.visit - 1) * 1_000_000_000;
        let shift = |session: &Session, item: Option<&Item>| {
            let task = &session.plan.tasks[session.describe().0];
            let shift = self.effect.as_ref().map_or(0.0, |effect| effect.shift(&session.plan, task, item));
            let swapped = matches!(task.activity, TaskKind::Questions { swapped: true, .. });
            if item.is_some_and(|item| item.is_mirrored(swapped)) { -shift } else { shift }
        };
        if let Some(rule) = session.running_trial().and_then(ScriptedUser::cue) {
            session.command(SessionCommand::Cue(rule));
        }
        if let Some(trial) = session.live_trial() {
            talk(trial);
        }
        if session.awaits_trial() || session.hides_scene() {
            self.ticks += 1;
            self.user = None;
            input.hands[1].trigger = self.ticks.is_multiple_of(TICK_HZ);
        } else if let Some(trial) = session.running_trial() {
            let scene = &trial.simulation.scene;
            let seed = || seed::derive(chance, session.describe().0);
            let user = self.user.get_or_insert_with(|| {
                ScriptedUser::for_trial(trial, Gait::real(session.plan.seed), seed()).with_shift(shift(session, None))
            });
            input = user.input(trial).moved(&scene.start().inverse());
            input.hands[1].trigger |= trial.ending.choice && trial.time_s() >= OPEN_ENDED_S - 1.0;
            ensure!(
                trial.ending.after_s.is_some() || trial.time_s() < GIVES_UP_AFTER_S,
                "a trial in `{}` has not ended after {GIVES_UP_AFTER_S} s: its target, area or last rule cannot be reached. \
                 Change it, or add `after_s` to the step's `end`",
                scene.name
            );
        } else {
            session.finish_clip();
            page = session.page();
        }
        session.tick(session.now_s() + seconds(if page.is_some() { TICK_HZ } else { 1 }), &input);
        if let Some(page) = page {
            if let Some((item, Draft::Blank)) = &page.question {
                let reaction = if session.reviewed().is_some() { &page.corner[..] } else { "" };
                let label = format!("{}/{}{reaction}", session.describe().0, item.id);
                for control in presses(item, shifted(seed::unit(chance, label), shift(session, Some(item)))) {
                    session.press(control);
                }
            }
            session.press(Control::Next);
        }
        Ok(())
    }
}

/// Says which rules fired in none of these sessions' trials, and which measures stayed empty in all.
pub fn unused(study: &Study, sessions: &[Progress]) -> Vec<String> {
    let mut found = BTreeSet::new();
    for (scene, _) in study.scenes() {
        let trials =
            sessions.iter().flat_map(|progress| &progress.trials).filter(|trial| trial.start.setup.scene == scene.name);
        let ends: Vec<_> = trials.filter_map(|trial| trial.end.as_ref()).map(|end| &end.measures).collect();
        if ends.is_empty() {
            continue;
        }
        for id in scene.experiment.rules.iter().map(|rule| &rule.id).filter(|id| !id.is_empty()) {
            if !ends.iter().any(|measures| measures.fired.contains(id)) {
                found.insert(format!("the rule `{id}` of `{}` never fired", scene.name));
            }
        }
        for id in scene.experiment.measures.iter().map(|measure| &measure.id) {
            let mut values = ends.iter().flat_map(|measures| &measures.own).filter(|own| own.id == *id);
            if !values.any(|own| own.number.is_some() || own.word.as_ref().is_some_and(|word| !word.is_empty())) {
                found.insert(format!("the measure `{id}` of `{}` stayed empty", scene.name));
            }
        }
    }
    found.into_iter().collect()
}

/// The answer at this share of the scale. It never stops the session.
fn presses(item: &Item, chance: f32) -> Vec<Control> {
    let is_safe = |point: &usize| {
        let stops = |stop_at| item.coded(&Draft::Point(*point), false)[0].value >= Some(stop_at);
        !item.stop_at.is_some_and(stops)
    };
    let drawn = ((f64::from(chance) * item.point_count() as f64) as usize).min(item.point_count() - 1);
    let point = [drawn, drawn / 4, 0].into_iter().find(is_safe).unwrap_or(item.point_count() - 1);
    match item.kind {
        ItemKind::Number => item.code(point).to_string().chars().map(Control::Type).collect(),
        ItemKind::Text => "simulated".chars().map(Control::Type).collect(),
        _ => vec![Control::Pick(point)],
    }
}
