//! What was compared, and what a session consisted of.

use std::collections::BTreeSet;

use clap::ValueEnum;
use maud::{Markup, html};

use super::{Page, listed, with_code};
use crate::counted;
use crate::data::Dataset;
use scene::parameters::intent::IntentKind;
use scene::parameters::method::GuideMethod;
use scene::parameters::strategy::GazeStrategy;
use study::{Order, Protocol, Step, StepKind};
use trial::Ending;

pub fn conditions(page: &mut Page) -> Option<Markup> {
    let conduct = page.data.conduct.as_ref();
    let Some(protocol) = conduct.and_then(|conduct| conduct.protocol.as_deref()) else { return as_found(page.data) };
    Some(html! {
        (factors(protocol))
        @if protocol.factors().is_empty() { p { "The study has no factors: everyone met the same one condition." } }
    })
}

pub fn departures(page: &mut Page) -> Option<Markup> {
    let departures: BTreeSet<_> = page.data.conduct.as_ref()?.maps.iter().flat_map(|map| &map.departures).collect();
    (!departures.is_empty()).then(|| {
        html! {
            p { "These shape what participants met, and belong in any comparison with the published results." }
            ul { @for (_, text) in departures { li { (with_code(text)) } } }
        }
    })
}

pub fn procedure(page: &mut Page) -> Option<Markup> {
    let conduct = page.data.conduct.as_ref()?;
    let trials = |number: usize, step: &Step| match step.order {
        Order::Table(_) => conduct.trial_counts.get(&number).copied().unwrap_or(0),
        _ => step.trial_count(),
    };
    let steps = (1..).zip(&conduct.protocol.as_ref()?.steps);
    Some(html! { ol { @for (number, step) in steps { li { (self::step(step, trials(number, step))) } } } })
}

fn as_found(data: &Dataset) -> Option<Markup> {
    let observations = data.variables.iter().flat_map(|variable| &variable.observations);
    let scenes = data.sorted(observations.clone().map(|it| it.scene.as_str()).filter(|name| !name.is_empty()));
    let conditions = data.sorted(observations.map(|it| it.condition.as_str()).filter(|name| !name.is_empty()));
    let items: Vec<_> = data.variables.iter().map(|variable| variable.name.as_str()).collect();
    (!items.is_empty()).then(|| {
        html! {
            p {
                "The study’s file is not at hand, so the design is read from the answers. Conditions that share "
                "participants are tested within subjects."
            }
            table {
                @for (title, names) in [("Conditions", conditions), ("Scenes", scenes), ("Items", items)] {
                    @if !names.is_empty() { tr { th { (title) } td { (listed(&names)) } } }
                }
            }
        }
    })
}

fn factors(protocol: &Protocol) -> Markup {
    html! {
        @for factor in protocol.factors() {
            p {
                "The factor " b { (factor.name) } " has " (counted(factor.levels.len(), "level")) ", "
                @if factor.between { "compared between subjects." } @else { "compared within subjects." }
            }
            table {
                @for level in &factor.levels {
                    @let settings = settings("", &level.set);
                    tr {
                        th { (level.name) }
                        td {
                            @if settings.is_empty() { "The scenes as they are" }
                            @for (key, value) in settings {
                                div {
                                    @if let Some(words) = model(&key, value) { (words) ". " }
                                    code { (key) " = " (value.to_string()) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn settings<'a>(prefix: &str, table: &'a toml::Table) -> Vec<(String, &'a toml::Value)> {
    let flat = table.iter().flat_map(|(key, value)| match value.as_table() {
        Some(inner) => settings(&format!("{prefix}{key}."), inner),
        None => vec![(format!("{prefix}{key}"), value)],
    });
    flat.collect()
}

/// What a model does, in the words of `--help`.
fn model(key: &str, value: &toml::Value) -> Option<String> {
    fn help<T: ValueEnum>(name: &str) -> Option<String> {
        Some(T::from_str(name, true).ok()?.to_possible_value()?.get_help()?.to_string())
    }
    match key {
        "intent" => help::<IntentKind>(value.as_str()?),
        "guide.method" => help::<GuideMethod>(value.as_str()?),
        _ if key.starts_with("agent.") && key.ends_with(".strategy") => help::<GazeStrategy>(value.as_str()?),
        _ => None,
    }
}

fn step(step: &Step, trials: usize) -> Markup {
    let name = step.kind.name();
    let (scenes, items): (Vec<_>, Vec<_>) =
        (step.scene_names().collect(), step.items.iter().map(|it| &it.id).collect());
    let order = match step.order {
        Order::Latin => "ordered by a balanced Latin square",
        Order::Random => "in random order",
        Order::Permutations => "in every order over the participants",
        Order::Fixed => "in a fixed order",
        Order::Table(_) => "in orders listed beforehand",
    };
    let after = if step.kind == StepKind::Pairs { "pair" } else { "trial" };
    html! {
        b { (name[..1].to_uppercase()) (&name[1..]) }
        @if !scenes.is_empty() {
            ": " (counted(trials, "trial")) " in " (listed(&scenes))
            @if trials > 1 { ", " (order) }
            ". A trial ended " (ending(&step.end)) "."
            @if step.review.is_some() { " The participant then saw the dog’s reactions again, and said what they had meant." }
            @if !items.is_empty() { " Asked after each " (after) ": " (listed(&items)) "." }
        } @else if !items.is_empty() {
            ": " (listed(&items)) "."
        } @else if step.kind == StepKind::Instructions {
            ": " span.quoted { "“" (step.text.trim()) "”" }
        }
    }
}

fn ending(ending: &Ending) -> String {
    let earliest = if ending.least_s > 0.0 { format!(", after at least {} s", ending.least_s) } else { String::new() };
    let ways = [
        ending.within_m.map(|within_m| format!("{within_m} m from the target")),
        ending.after_s.map(|after_s| format!("after {after_s} s")),
        ending.area.as_ref().map(|_| "on reaching an area".into()),
        ending.choice.then(|| format!("when the participant chose{earliest}")),
        ending.game.then(|| "with the game".into()),
        ending.placement.map(|_| "once the guide was placed".into()),
    ];
    ways.into_iter().flatten().collect::<Vec<_>>().join(" or ")
}
