//! What is shown but not tested: paths, choices and free text.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::ReportBuilder;
use crate::data::{Dataset, Role, Variable};
use crate::figure;
use crate::words::plural;
use study::item::ItemKind;

const MOST_TEXTS: usize = 500;

pub fn paths(report: &mut ReportBuilder) -> Option<Markup> {
    let data = report.data;
    let maps: Vec<_> = data.details.as_ref()?.maps.iter().filter(|map| !map.walks.is_empty()).collect();
    let mut figures = Vec::new();
    for scene in data.sorted(maps.iter().map(|map| map.scene.as_str())) {
        let own: BTreeMap<_, _> =
            maps.iter().filter(|it| it.scene == scene).map(|&it| (it.condition.as_str(), it)).collect();
        let panels: Vec<_> = data.sorted(own.keys().copied()).into_iter().map(|condition| own[condition]).collect();
        let caption = html! {
            "Seen from above. Each path runs from a ring to a dot. "
            @if panels.iter().any(|map| !map.obstacles.is_empty()) { "Obstacles are grey. " }
            @if panels.iter().any(|map| map.shows_one_crowd) { "The agents are those of one trial." }
        };
        figures.push(report.figure(
            &format!("{scene}-paths"),
            &format!("Paths in {scene}"),
            &figure::paths::draw(&panels),
            caption,
        ));
    }
    (!figures.is_empty()).then(|| html! { @for figure in figures { (figure) } })
}

pub fn answers(report: &mut ReportBuilder) -> Option<Markup> {
    let is_untested = |it: &&Variable| !it.is_numeric() || it.values().next().is_none();
    let variables = report.data.variables.iter().filter(|it| it.role != Role::Measure && !it.is_demographic);
    let variables: Vec<_> = variables.filter(is_untested).collect();
    (!variables.is_empty()).then(|| {
        html! {
            @for variable in variables {
                h3 { (variable.name) }
                @if !variable.text.is_empty() { p.question { (variable.text) } }
                (tally(report.data, variable))
            }
        }
    })
}

/// How often each option was chosen, or what was typed.
pub fn tally(data: &Dataset, variable: &Variable) -> Markup {
    if variable.kind == ItemKind::Text {
        return texts(variable);
    }
    let mut options: Vec<_> = variable.points.iter().map(|(_, label)| label.clone()).collect();
    let mut counts = BTreeMap::new();
    for observation in &variable.observations {
        let Some(value) = observation.value else { continue };
        let option = if observation.label.is_empty() { value.to_string() } else { observation.label.clone() };
        let is_chosen = variable.kind != ItemKind::Multiple || value != 0.0;
        *counts.entry((option.clone(), observation.condition.as_str())).or_insert(0) += usize::from(is_chosen);
        if !options.contains(&option) && options.len() < MOST_TEXTS {
            options.push(option);
        }
    }
    let conditions = data.sorted(counts.keys().map(|(_, condition)| *condition));
    html! {
        @if counts.is_empty() {
            p { "Nobody answered." }
        } @else {
            table.numbers {
                @if conditions != [""] { tr { th {} @for condition in &conditions { th { (condition) } } } }
                @for option in options {
                    tr {
                        td { (option) }
                        @for &condition in &conditions {
                            td { (counts.get(&(option.clone(), condition)).unwrap_or(&0)) }
                        }
                    }
                }
            }
        }
    }
}

fn texts(variable: &Variable) -> Markup {
    let mut writers: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for observation in variable.observations.iter().filter(|observation| !observation.label.is_empty()) {
        let place = [&observation.participant, &observation.scene, &observation.condition].map(String::as_str);
        let place: Vec<_> = place.into_iter().filter(|part| !part.is_empty()).collect();
        writers.entry(&observation.label).or_default().push(place.join(", "));
    }
    html! {
        @if writers.is_empty() { p { "Nobody answered." } }
        ul {
            @for (text, writers) in writers.iter().take(MOST_TEXTS) {
                li {
                    "“" bdi { (text) } "” "
                    span.form {
                        @if writers.len() > 3 { (plural(writers.len(), "time")) } @else { (writers.join("; ")) }
                    }
                }
            }
        }
        @if writers.len() > MOST_TEXTS { p { "The other " (writers.len() - MOST_TEXTS) " are in answers.csv." } }
    }
}
