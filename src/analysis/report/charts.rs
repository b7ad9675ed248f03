//! A variable's figures, with their captions.

use maud::{Markup, html};

use super::ReportBuilder;
use crate::data::{VERSUS, Variable};
use crate::figure::boxes::{Axis, MOST_DOTS};
use crate::figure::{self, RowGroup};
use crate::findings::{Analysis, Breakdown, Sample, Scope, TestDesign};

/// With more, a figure leaves out the single scenes.
const MOST_ROWS: usize = 48;

pub fn scene_name(scene: &str) -> &str {
    if scene.is_empty() { "no scene" } else { scene }
}

/// What the lowest and the highest value stand for. Either may be empty.
fn ends(variable: &Variable) -> [String; 2] {
    let first = &variable.observations[0].condition;
    let is_alone = variable.observations.iter().all(|observation| observation.condition == *first);
    match first.split_once(VERSUS).filter(|_| variable.is_comparison()) {
        Some(pair) if is_alone => [pair.0.into(), pair.1.into()],
        Some(_) => ["the first named".into(), "the second named".into()],
        None => {
            [variable.points.first(), variable.points.last()].map(|end| end.map(|it| it.1.clone()).unwrap_or_default())
        }
    }
}

/// How to read the variable's values, if its scale is known.
pub fn key(variable: &Variable) -> Option<String> {
    let [low, high] = ends(variable);
    let end = |code: f64, label: &str| if label.is_empty() { code.to_string() } else { format!("{code} ({label})") };
    let scale = match (variable.range, variable.midpoint) {
        (None, Some(midpoint)) if variable.is_comparison() => {
            format!("Below {midpoint} is towards {low}, and above it towards {high}.")
        }
        (range, _) => range.map(|[min, max]| format!("From {} to {}.", end(min, &low), end(max, &high)))?,
    };
    Some(scale + if variable.is_reversed { " The answers are reverse-scored." } else { "" })
}

fn groups<'a>(
    analysis: &'a Analysis,
    is_wanted: fn(&Breakdown) -> bool,
    values: fn(&Sample) -> Vec<f64>,
) -> Vec<RowGroup<'a>> {
    let is_shown = |breakdown: &&Breakdown| {
        breakdown.factor.is_none() && breakdown.scope != Scope::Pooled && !breakdown.samples.is_empty()
    };
    let mut breakdowns: Vec<_> =
        analysis.breakdowns.iter().filter(is_shown).filter(|breakdown| is_wanted(breakdown)).collect();
    if breakdowns.iter().map(|breakdown| breakdown.samples.len() + 1).sum::<usize>() > MOST_ROWS {
        breakdowns.truncate(1);
    }
    let lead = &analysis.breakdowns[0];
    let overall = if lead.scene != "all" {
        scene_name(&lead.scene)
    } else if lead.coverage.omitted.is_empty() {
        "All scenes"
    } else {
        "The scenes that all conditions have"
    };
    let heading =
        |breakdown: &'a Breakdown| if breakdown.scope == Scope::Scene { scene_name(&breakdown.scene) } else { overall };
    let is_alone =
        |breakdown: &&Breakdown| breakdown.samples.iter().all(|it| it.condition == breakdowns[0].samples[0].condition);
    if breakdowns.len() > 1 && breakdowns.iter().all(is_alone) {
        let rows = breakdowns.iter().map(|breakdown| (heading(breakdown), values(&breakdown.samples[0]))).collect();
        return vec![RowGroup { heading: breakdowns[0].samples[0].condition.clone(), rows }];
    }
    let group = |breakdown: &&'a Breakdown| RowGroup {
        heading: if breakdowns.len() > 1 || breakdown.scope == Scope::Scene { heading(breakdown) } else { "" }.into(),
        rows: breakdown.samples.iter().map(|sample| (sample.condition.as_str(), values(sample))).collect(),
    };
    breakdowns.iter().map(group).collect()
}

pub fn bars(report: &mut ReportBuilder, analysis: &Analysis) -> Option<Markup> {
    let variable = analysis.variable;
    let codes: Vec<_> = variable.points.iter().map(|(code, _)| *code).collect();
    let centre = variable.midpoint.unwrap_or(codes.first()?.midpoint(*codes.last()?));
    let groups = groups(
        analysis,
        |breakdown| !breakdown.coverage.is_uneven,
        |sample| sample.answers.iter().map(|(_, answer)| *answer).collect(),
    );
    groups.first()?;
    let caption = html! {
        "The share of answers on either side of " (centre)
        @if variable.midpoint.is_none() { ", the middle of those given" } ". A segment’s number is a count."
    };
    let drawing = figure::bars::draw(&groups, &codes, centre, &ends(variable));
    Some(report.figure(
        &format!("{}-bars", variable.name),
        &format!("{}: all answers", variable.name),
        &drawing,
        caption,
    ))
}

pub fn boxes(report: &mut ReportBuilder, analysis: &Analysis) -> Markup {
    let variable = analysis.variable;
    let points = variable.points.first().zip(variable.points.last()).map(|(low, high)| [low.0, high.0]);
    let midpoint = variable.midpoint.filter(|_| analysis.breakdowns[0].design == TestDesign::Midpoint);
    let axis = Axis { range: variable.range.or(points), midpoint, ends: ends(variable) };
    let groups = groups(analysis, |_| true, |sample| sample.values.clone());
    if groups.is_empty() {
        return html! {};
    }
    let drawing = figure::boxes::draw(&groups, &axis);
    let title = format!("{}: participants’ means", variable.name);
    let is_crowded = analysis.breakdowns[0].samples.iter().any(|sample| sample.values.len() > MOST_DOTS);
    let caption = html! {
        "Dots are participants" @if is_crowded { ", and of more than " (MOST_DOTS) " only the outliers" }
        ". A box spans the quartiles, with a bar at the median and a diamond at the mean."
    };
    report.figure(&format!("{}-boxes", variable.name), &title, &drawing, caption)
}
