//! One participant's way through a study: a flat list of tasks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Study;
use super::dealer::{Allocation, Dealer};
use super::entry::{Header, TrialSetup, Variables};
use super::order_table::Showing;
use super::step::{Step, StepKind};
use base::seed;
use scene::Scene;

#[derive(Clone)]
pub enum Activity {
    /// A page to read, agree to, or be measured at.
    Page,
    Trial {
        scene: Arc<Scene>,
        seed: u64,
    },
    /// The dog's reactions in the trial before are shown again.
    Review,
    /// `shown_first` is set for a pair; `swapped`, if that is not the first named.
    Form {
        shown_first: String,
        swapped: bool,
    },
}

#[derive(Clone)]
pub struct Task {
    pub step: usize,
    pub activity: Activity,
    pub setting: TrialSetup,
    pub variables: Variables,
    /// The tasks that are repeated together: a trial or pair, with its questions.
    pub unit: Range<usize>,
}

#[derive(Clone)]
pub struct Plan {
    /// The number that the data gives this order, from 1.
    pub order: usize,
    pub group: String,
    pub seed: u64,
    pub tasks: Vec<Task>,
}

/// Short enough to survive a spreadsheet.
pub(super) fn short_seed(seed: u64, label: impl std::fmt::Display) -> u64 {
    seed::derive(seed, label) % 1_000_000_000
}

fn trial_line(scene: &str, condition: &str) -> String {
    format!("trial: {scene}, {condition}")
}

impl Study {
    /// The plan of a slot if all others have theirs, which is what `study plan` prints.
    pub fn plan(&self, slot: usize) -> Plan {
        Dealer::new(self).plan(slot)
    }

    /// The plan that a stored session began with, unless the study's steps or trials have changed since.
    pub fn plan_of(&self, header: &Header) -> Option<Plan> {
        let plan = self.lay_out(&self.allocation_of(header)?, header.order, header.seed);
        (plan.outline(self) == header.outline).then_some(plan)
    }

    /// The group and orders of a stored session, read from its outline.
    pub(super) fn allocation_of(&self, header: &Header) -> Option<Allocation> {
        let group = self.design.find_group(&header.group)?;
        let mut lines = header.outline.iter().filter(|line| line.starts_with("trial: "));
        let mut allocation = Allocation { slot: header.slot, group, orders: Vec::new() };
        for (index, step) in self.steps.iter().enumerate() {
            let mut known = BTreeMap::new();
            for (scene, versions) in self.scenes[index].iter().enumerate() {
                for &treatment in step.units.iter().flatten() {
                    let line = trial_line(&versions[0].name, &self.condition_name(step, group, treatment));
                    known.insert(line, (scene, treatment));
                }
            }
            let listed = self.order_tables.get(&index).map(|table| table.orders[0].len());
            let mut order = Vec::new();
            for _ in 0..listed.unwrap_or(step.units.len() * step.scenes.len() * step.repetitions as usize) {
                let trials = step.units[0].iter().map(|_| known.get(lines.next()?).copied());
                let (scenes, treatments): (Vec<_>, Vec<_>) = trials.collect::<Option<_>>()?;
                order.push(Showing { scene: scenes[0], treatments });
            }
            allocation.orders.push(order);
        }
        Some(allocation)
    }

    fn condition_name(&self, step: &Step, group: usize, treatment: usize) -> String {
        match step.kind {
            StepKind::Training => "training".into(),
            _ => self.design.name(self.design.condition(group, treatment)),
        }
    }

    pub(super) fn lay_out(&self, allocation: &Allocation, order: usize, seed: u64) -> Plan {
        let Allocation { slot, group, orders } = allocation;
        let mut plan = Plan { order, group: self.design.group_name(*group), seed, tasks: Vec::new() };
        for (index, step) in self.steps.iter().enumerate() {
            if step.units.is_empty() {
                let form = Activity::Form { shown_first: String::new(), swapped: false };
                let setting = TrialSetup {
                    step: index + 1,
                    condition: plan.group.clone(),
                    position: 1,
                    repetition: 1,
                    ..TrialSetup::default()
                };
                plan.add_unit(index, vec![(if step.items.is_empty() { Activity::Page } else { form }, setting)]);
                continue;
            }
            self.plan_trials(&mut plan, index, *group, &orders[index]);
            if let Some(table) = self.order_tables.get(&index) {
                let listed = self.listed_participant(table, *slot, *group);
                let variables = table.variables.get(listed).filter(|_| table.orders[listed] == orders[index]);
                let trials = plan.tasks.iter_mut().filter(|task| task.step == index && task.is_trial());
                for (task, variables) in trials.zip(variables.into_iter().flatten()) {
                    task.variables.clone_from(variables);
                }
            }
        }
        plan
    }

    fn plan_trials(&self, plan: &mut Plan, index: usize, group: usize, showings: &[Showing]) {
        let step = &self.steps[index];
        let training = step.kind == StepKind::Training;
        let condition = |treatment| if training { 0 } else { self.design.condition(group, treatment) };
        let name = |treatment| self.condition_name(step, group, treatment);
        let (mut repetitions, mut positions) = (BTreeMap::new(), BTreeMap::new());
        let mut trial = plan.trials().count();
        for Showing { scene, treatments } in showings {
            let named = step.unit_of(treatments).unwrap_or(treatments).to_vec();
            let repetition = *repetitions.entry((scene, named.clone())).and_modify(|count| *count += 1).or_insert(1);
            let position = *positions.entry((scene, repetition)).and_modify(|count| *count += 1).or_insert(1);
            let versions = &self.scenes[index][*scene];
            let mut setting =
                TrialSetup { step: index + 1, scene: versions[0].name.clone(), repetition, ..TrialSetup::default() };
            // The conditions of a block share a seed, and with it a cast.
            let seed = short_seed(plan.seed, format!("{index}/{scene}/{repetition}"));
            let mut unit = Vec::new();
            for (side, &treatment) in treatments.iter().enumerate() {
                trial += usize::from(!training);
                setting.trial = if training { 0 } else { trial };
                setting.position = if treatments.len() == 2 { side + 1 } else { position };
                setting.condition = name(treatment);
                unit.push((Activity::Trial { scene: versions[condition(treatment)].clone(), seed }, setting.clone()));
            }
            unit.extend(step.review.map(|_| (Activity::Review, setting.clone())));
            if !step.items.is_empty() {
                let shown_first = if treatments.len() == 2 { name(treatments[0]) } else { String::new() };
                let condition = named.iter().map(|&treatment| name(treatment)).collect::<Vec<_>>().join(" vs ");
                unit.push((
                    Activity::Form { shown_first, swapped: named != *treatments },
                    TrialSetup { condition, position, ..setting },
                ));
            }
            plan.add_unit(index, unit);
        }
    }
}

impl Plan {
    fn add_unit(&mut self, step: usize, parts: Vec<(Activity, TrialSetup)>) {
        let unit = self.tasks.len()..self.tasks.len() + parts.len();
        self.tasks.extend(parts.into_iter().map(|(activity, setting)| Task {
            step,
            activity,
            setting,
            variables: Variables::new(),
            unit: unit.clone(),
        }));
    }

    /// The trials that count, which leaves out training.
    pub fn trials(&self) -> impl Iterator<Item = &TrialSetup> {
        self.tasks.iter().filter(|task| task.is_trial() && task.setting.trial > 0).map(|task| &task.setting)
    }

    /// A line a task. The journal keeps it, and with it the participant's order.
    pub fn outline(&self, study: &Study) -> Vec<String> {
        let line = |task: &Task| {
            let (step, TrialSetup { scene, condition, .. }) = (&study.steps[task.step], &task.setting);
            match task.activity {
                Activity::Page => step.kind.name(),
                Activity::Trial { .. } => trial_line(scene, condition),
                Activity::Review => format!("questions: {}, for each reaction", super::review::ITEM),
                Activity::Form { .. } => {
                    format!(
                        "questions: {}",
                        step.items.iter().map(|item| item.id.as_str()).collect::<Vec<_>>().join(", ")
                    )
                }
            }
        };
        self.tasks.iter().map(line).collect()
    }
}

impl Task {
    pub fn is_trial(&self) -> bool {
        matches!(self.activity, Activity::Trial { .. })
    }
}
