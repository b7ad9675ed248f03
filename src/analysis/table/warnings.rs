//! What is allowed in a table, but is more often a mistake that would change the results unnoticed.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::{AnswerTable, COLUMNS, ParsedRow};
use crate::data::{Observation, VERSUS};
use study::item::ItemKind;

/// The row to look at, and why.
pub type SuspectRow<'a> = Option<(&'a ParsedRow<'a>, String)>;

/// Names the first slip of each kind.
pub fn cautions(rows: &[ParsedRow], tables: &[AnswerTable]) -> Vec<String> {
    let items = by_item(rows);
    let suspects = (1..=3).map(|column| stray_name(rows, column)).chain([
        items.values().find_map(|item| in_two_groups(item)),
        items.values().find_map(|item| answered_twice(item)),
        items.values().find_map(|item| both_ways_round(item)),
    ]);
    suspects.flatten().map(|(parsed, message)| tables[parsed.table].error(parsed.row, message).to_string()).collect()
}

/// The rows that have a value.
pub fn by_item<'a>(rows: &'a [ParsedRow<'a>]) -> BTreeMap<&'a str, Vec<&'a ParsedRow<'a>>> {
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for parsed in rows.iter().filter(|parsed| parsed.observation.value.is_some()) {
        items.entry(parsed.name.as_str()).or_default().push(parsed);
    }
    items
}

pub fn value(parsed: &ParsedRow) -> f64 {
    parsed.observation.value.unwrap_or_default()
}

/// A slip of the finger makes a scene, condition or item of its own, and takes an answer from the right one.
fn stray_name<'a>(rows: &'a [ParsedRow], column: usize) -> SuspectRow<'a> {
    let mut users = BTreeMap::<_, (BTreeSet<_>, _)>::new();
    for parsed @ ParsedRow { name, observation: Observation { participant, scene, condition, .. }, .. } in rows {
        users.entry([scene, condition, name][column - 1]).or_insert((BTreeSet::new(), parsed)).0.insert(participant);
    }
    let is_crowded = users.values().any(|(people, _)| people.len() > 3);
    let (name, (_, parsed)) = users.iter().find(|(_, (people, _))| is_crowded && people.len() == 1)?;
    Some((parsed, format!("only one participant has the {} `{name}`. Check its spelling", COLUMNS[column])))
}

/// One id that two people were given, or rows that were pasted twice.
fn answered_twice<'a>(item: &[&'a ParsedRow]) -> SuspectRow<'a> {
    let mut cells = BTreeSet::new();
    let mut repeaters = BTreeMap::new();
    for &parsed in item.iter().filter(|parsed| parsed.kind != ItemKind::Multiple) {
        let Observation { participant, scene, condition, step, session, repetition, .. } = &parsed.observation;
        if !cells.insert((participant, scene, condition, step, session, repetition)) {
            repeaters.entry(participant).or_insert(parsed);
        }
    }
    let people: BTreeSet<_> = cells.iter().map(|cell| cell.0).collect();
    let (participant, parsed) = repeaters.first_key_value().filter(|_| 4 * repeaters.len() <= people.len())?;
    let help = "The answers are averaged. If they are two people's, give each an id";
    Some((parsed, format!("`{participant}` answers `{}` again here, though most answer it once. {help}", parsed.name)))
}

/// One id in two groups turns a design between subjects into one within.
fn in_two_groups<'a>(item: &[&'a ParsedRow]) -> SuspectRow<'a> {
    let mut groups = BTreeMap::new();
    let mut strays = BTreeMap::new();
    for &parsed in item.iter().filter(|parsed| parsed.kind != ItemKind::Comparison) {
        let Observation { participant, condition, .. } = &parsed.observation;
        if *groups.entry(participant).or_insert(condition) != condition {
            strays.entry(participant).or_insert(parsed);
        }
    }
    let (participant, parsed) = strays.first_key_value().filter(|_| 4 * strays.len() <= groups.len())?;
    let message = format!(
        "`{participant}` has a second condition, though most have one, so `{}` is tested within subjects. \
         If these are separate groups, correct the id or use `--exclude`",
        parsed.name
    );
    Some((parsed, message))
}

fn both_ways_round<'a>(item: &[&'a ParsedRow]) -> SuspectRow<'a> {
    let mut pairs = BTreeSet::new();
    item.iter().find_map(|&parsed| {
        let (first, second) = parsed.observation.condition.split_once(VERSUS).filter(|(one, other)| one != other)?;
        pairs.insert((first, second));
        pairs.contains(&(second, first)).then(|| {
            let help = "To test them as one, name them alike and mirror the values of one about the midpoint";
            (parsed, format!("`{first} vs {second}` is tested apart from `{second} vs {first}`. {help}"))
        })
    })
}
