//! The answers, scores and measures of the sessions that count.

use super::{Counted, Found};
use crate::conduct::Judgement;
use crate::data::{Collector, Observation, Role, Variable};
use crate::glossary;
use study::entry::{Answer, Status, TrialSetup};
use study::item::ItemKind;
use study::storage::views::trial_row;
use study::{Protocol, StepKind, form, meanings, review};
use trial::Outcome;
use trial::placement::PlacementMethod;

pub fn collect(counted: &[Counted]) -> Collector {
    let (mut collector, mut skipped) = (Collector::default(), Vec::new());
    for (found, latest) in counted {
        let protocols = Protocols::of(found, latest.as_deref());
        answers(found, &protocols, &mut collector);
        scores(found, &protocols, &mut collector);
        measures(found, &mut collector);
        recognition(found, &mut collector);
        let starts = found.progress.trials.iter().filter(|kept| kept.voided.is_none());
        let starts = starts.filter(|kept| matches!(kept.what.end, Some((Outcome::Skipped, ..))));
        skipped
            .extend(starts.map(|it| Observation { is_skipped: true, ..observed(found, &it.what.start.setting, None) }));
    }
    collector.add_skipped(&skipped);
    collector
}

/// The study at each start of a session. One that was resumed with changes may have given an id another meaning.
struct Protocols<'a> {
    /// Each with the time at which the next start replaced it.
    earlier: Vec<(f64, Protocol)>,
    latest: Option<&'a Protocol>,
}

impl<'a> Protocols<'a> {
    fn of(found: &Found, latest: Option<&'a Protocol>) -> Self {
        let runs = &found.progress.runs;
        let changes = (1..runs.len()).filter(|&start| runs[start].1.pins != runs[start - 1].1.pins);
        let before = |start: usize| Some((runs[start].0.session_s, Protocol::read(found.study(start).ok()?).ok()?));
        Self { earlier: changes.filter_map(before).collect(), latest }
    }

    fn at(&self, session_s: f64) -> Option<&Protocol> {
        self.earlier.iter().find(|(until_s, _)| session_s <= *until_s).map(|(_, protocol)| protocol).or(self.latest)
    }
}

/// An answer that stops a session leaves its questions unconfirmed, but the subscales before it are finished.
pub fn score_last_page(found: &mut Found) {
    let progress = &found.progress;
    let Some(last) = progress.answers.last().filter(|_| progress.status == Some(Status::Stopped)) else { return };
    let Ok(protocol) = found.study(progress.runs.len()).and_then(Protocol::read) else { return };
    let task = last.what.task;
    let mut scores = form::scores(protocol.items(last.what.setting.step), &Vec::from_iter(progress.answers_to(task)));
    scores.retain(|score| score.answered == score.items);
    found.progress.scores.insert(task, scores);
}

fn observed(found: &Found, setting: &TrialSetup, value: Option<f64>) -> Observation {
    let TrialSetup { step, scene, condition, trial, repetition, .. } = setting.clone();
    let (participant, session) = (found.participant.clone(), found.progress.header.session);
    Observation { participant, scene, condition, step, session, trial, repetition, value, ..Observation::default() }
}

fn answers(found: &Found, protocols: &Protocols, collector: &mut Collector) {
    let all = &found.progress.answers;
    for (index, kept) in all.iter().enumerate().filter(|(_, kept)| kept.voided.is_none()) {
        let (answer, protocol) = (&kept.what, protocols.at(kept.at.session_s));
        let step = protocol.and_then(|protocol| protocol.step(answer.setting.step));
        let mut items = step.into_iter().flat_map(|step| &step.items);
        let item = items.find(|item| item.id == answer.item && item.kind == answer.item_type);
        let reviewed = protocol.filter(|_| answer.about.is_some()).map(|protocol| review::item(&protocol.wording));
        // Without the question at hand, nothing shows that an id means the same in two steps.
        let unknown = || Variable { meaning: format!("step {}", answer.setting.step), ..Variable::default() };
        let variable = Variable {
            id: answer.item.clone(),
            kind: answer.item_type,
            is_demographic: step.is_some_and(|step| step.kind == StepKind::Demographics),
            ..item.or(reviewed.as_ref()).map_or_else(unknown, Variable::of_item)
        };
        let is_stop = found.progress.status == Some(Status::Stopped) && index + 1 == all.len();
        for row in &answer.rows {
            let observation = observed(found, &answer.setting, row.value);
            collector.add(&variable, Observation { label: row.label.clone(), is_stop, ..observation });
        }
    }
}

fn scores(found: &Found, protocols: &Protocols, collector: &mut Collector) {
    for (&task, scores) in found.progress.scores.iter().filter(|(_, scores)| !scores.is_empty()) {
        let Some(last) = found.progress.answers.iter().rfind(|kept| kept.what.task == task) else { continue };
        let setting = &last.what.setting;
        let asked = protocols.at(last.at.session_s).map_or(&[][..], |protocol| protocol.items(setting.step));
        for score in scores {
            let items: Vec<_> = asked.iter().filter(|item| item.subscale.as_ref() == Some(&score.subscale)).collect();
            let ids = items.iter().map(|item| item.id.as_str()).collect::<Vec<_>>().join(", ");
            // A mean of items on different scales has no midpoint.
            let shared = items.first().filter(|first| {
                items.iter().all(|item| (item.kind, item.min, item.max) == (first.kind, first.min, first.max))
            });
            let plain = || Variable { kind: ItemKind::Number, ..Variable::default() };
            let variable = Variable {
                id: score.subscale.clone(),
                meaning: meanings::of_subscale(asked, &score.subscale),
                text: if ids.is_empty() { "The mean of a subscale".into() } else { format!("The mean of {ids}") },
                role: Role::Score,
                points: Vec::new(),
                is_reversed: false,
                ..shared.map_or_else(plain, |item| Variable::of_item(item))
            };
            // Items differ in level, so a mean over those that were answered would move with the blanks.
            let value = (score.answered == score.items).then(|| score.sum / score.items as f64);
            collector.add(&variable, observed(found, setting, value));
        }
    }
}

fn measures(found: &Found, collector: &mut Collector) {
    for (trial, measures, _) in found.progress.valid_trials() {
        let (row, start) = (trial_row(&found.progress, trial), &trial.what.start);
        let is_tour = measures.guide.is_some() && start.agents.len() == 1;
        let is_about_guide = |column: &str| column.contains("guide") || column.contains("exhibits");
        let applies = |(column, _): &(&str, _)| match measures.placed {
            Some(_) => column.starts_with("placed_"),
            None if is_tour => is_about_guide(column) || ["duration_s", "path_length_m"].contains(column),
            None if start.agents.len() == 1 && (column.contains("bystander") || column.starts_with("false_")) => false,
            None => !column.starts_with("placed_"),
        };
        for (column, meaning) in glossary::measures().filter(applies) {
            let cell = row.iter().find(|(name, _)| *name == column).and_then(|(_, cell)| cell.parse::<f64>().ok());
            // Left and right mirror each other, and a mean of both would put the guide where nobody did.
            let value = if ["placed_x", "placed_heading_deg"].contains(&column) { cell.map(f64::abs) } else { cell };
            // Each method has a frame of its own.
            let baseline =
                measures.placed.map(|placed| placed.method).filter(|&method| method != PlacementMethod::Paval);
            let suffix = baseline.map(|method| format!(" for {}", method.name())).unwrap_or_default();
            let (id, text) = (format!("{column}{suffix}"), meaning.into());
            let variable = Variable { id, text, role: Role::Measure, kind: ItemKind::Number, ..Variable::default() };
            collector.add(&variable, observed(found, &start.setting, value));
        }
    }
}

pub fn judgements(found: &Found) -> Vec<Judgement> {
    let answers = found.progress.answers.iter().filter(|kept| kept.voided.is_none()).map(|kept| &kept.what);
    let judgement = |answer: &Answer| {
        Some(Judgement {
            participant: found.participant.clone(),
            setting: answer.setting.clone(),
            recognised: answer.about.as_ref()?.intent,
            meant: review::meant(answer.rows.first()?.value?),
        })
    };
    answers.filter_map(judgement).collect()
}

/// One value a game, so that conditions are compared as for any other measure.
fn recognition(found: &Found, collector: &mut Collector) {
    let (id, text) = (Judgement::MEASURE.into(), "Share of the dog's reactions that matched what was meant (%)".into());
    let variable = Variable { id, text, role: Role::Measure, kind: ItemKind::Number, ..Variable::default() };
    for game in judgements(found).chunk_by(|one, next| one.setting == next.setting) {
        collector.add(&variable, observed(found, &game[0].setting, Judgement::percent_matched(game)));
    }
}
