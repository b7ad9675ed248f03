//! How often each condition and scene took each place, in the sessions that count.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::ReportBuilder;
use crate::data::{Dataset, VERSUS};
use study::{Counterbalancing, StepKind};

/// For each name, its count at each place from 1.
type Places = BTreeMap<String, BTreeMap<usize, usize>>;

fn count(places: &mut Places, name: &str, place: usize) {
    *places.entry(name.into()).or_default().entry(place).or_default() += 1;
}

pub fn section(report: &mut ReportBuilder) -> Option<Markup> {
    let details = report.data.details.as_ref()?;
    let is_paired = |number| details.study.iter().filter_map(|it| it.step(number)).any(|it| it.kind == StepKind::Pairs);
    let mut steps = BTreeMap::<_, [Places; 3]>::new();
    for trials in details.trials.iter().flat_map(|trials| trials.chunk_by(|one, next| one.step == next.step)) {
        let [conditions, pairs, scenes] = steps.entry(trials[0].step).or_default();
        let mut met = BTreeSet::new();
        for trial in trials {
            count(conditions, &trial.condition, trial.position);
            if met.insert(&trial.scene) {
                count(scenes, &trial.scene, met.len());
            }
        }
        let blocks = trials.chunk_by(|one, next| (&one.scene, one.repetition) == (&next.scene, next.repetition));
        for block in blocks.filter(|block| is_paired(block[0].step)) {
            let units = block.chunk_by(|one, next| (one.position, next.position) == (1, 2));
            for (place, pair) in (1..).zip(units).filter(|(_, pair)| pair.len() == 2) {
                count(pairs, &report.data.sorted(pair.iter().map(|it| it.condition.as_str())).join(VERSUS), place);
            }
        }
    }
    let mut tables = Vec::new();
    for (&number, places) in &steps {
        let within = if is_paired(number) { " in a pair" } else { " in a scene" };
        let of_step = if steps.len() > 1 { format!(", in step {number}") } else { String::new() };
        for ((what, within), places) in
            [("condition", within), ("pair", " in a scene"), ("scene", "")].iter().zip(places)
        {
            tables.extend(table(
                report.data,
                &format!("How often each {what} took each place{within}{of_step}"),
                places,
            ));
        }
    }
    let mut planned = details.study.iter().flat_map(|study| &study.steps);
    (!tables.is_empty()).then(|| {
        html! {
            div.figures { @for table in tables { (table) } }
            @if planned.any(|step| step.order == Counterbalancing::Random) {
                p.note { "The study's orders are random. They balance the first places and the ways round a pair, and later places on average." }
            }
        }
    })
}

fn table(data: &Dataset, title: &str, places: &Places) -> Option<Markup> {
    let last = places.values().flat_map(BTreeMap::keys).copied().max().filter(|&last| last > 1)?;
    let row = |name: &str| (1..=last).map(|place| places[name].get(&place).copied().unwrap_or(0)).collect::<Vec<_>>();
    let rows: Vec<_> =
        data.sorted(places.keys().map(String::as_str)).into_iter().map(|name| (name, row(name))).collect();
    let gap = rows.iter().filter_map(|(_, counts)| Some(counts.iter().max()? - counts.iter().min()?)).max()?;
    Some(html! {
        div {
            h4 { (title) }
            table.numbers {
                tr { th {} @for place in 1..=last { th { (ordinal(place)) } } }
                @for (name, counts) in rows { tr { td { (name) } @for count in counts { td { (count) } } } }
            }
            @if gap == 0 {
                p { "Balanced: each took every place equally often." }
            } @else {
                p.assumes { "Not balanced: the counts in a row differ by up to " (gap) "." }
            }
        }
    })
}

fn ordinal(place: usize) -> String {
    let last = if place / 10 % 10 == 1 { 0 } else { place % 10 };
    format!("{place}{}", ["th", "st", "nd", "rd"].get(last).unwrap_or(&"th"))
}
