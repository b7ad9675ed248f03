//! What is allowed in a table, but is more often a mistake that would change the results unnoticed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answers, COLUMNS, Entry};
use crate::data::{Observation, VERSUS};
use study::item::ItemKind;

/// The row to look at, and why.
pub type Slip<'a> = Option<(&'a Entry<'a>, String)>;

/// Names the first slip of each kind.
pub fn cautions(rows: &[Entry], tables: &[Answers]) -> Vec<String> {
    let items = by_item(rows);
    let slips = (1..=3).map(|column| stray_name(rows, column)).chain([
        items.values().find_map(|item| in_two_groups(item)),
        items.values().find_map(|item| answered_twice(item)),
        items.values().find_map(|item| both_ways_round(item)),
    ]);
    slips.flatten().map(|(entry, message)| tables[entry.table].error(entry.row, message).to_string()).collect()
}

/// The rows that have a value.
pub fn by_item<'a>(rows: &'a [Entry<'a>]) -> BTreeMap<&'a str, Vec<&'a Entry<'a>>> {
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for entry in rows.iter().filter(|entry| entry.observation.value.is_some()) {
        items.entry(entry.name.as_str()).or_default().push(entry);
    }
    items
}

pub fn value(entry: &Entry) -> f64 {
    entry.observation.value.unwrap_or_default()
}

/// A slip of the finger makes a scene, condition or item of its own, and takes an answer from the right one.
fn stray_name<'a>(rows: &'a [Entry], column: usize) -> Slip<'a> {
    let mut users = BTreeMap::<_, (BTreeSet<_>, _)>::new();
    for entry @ Entry { name, observation: Observation { participant, scene, condition, .. }, .. } in rows {
        users.entry([scene, condition, name][column - 1]).or_insert((BTreeSet::new(), entry)).0.insert(participant);
    }
    let is_crowded = users.values().any(|(people, _)| people.len() > 3);
    let (name, (_, entry)) = users.iter().find(|(_, (people, _))| is_crowded && people.len() == 1)?;
    Some((entry, format!("only one participant has the {} `{name}`. Check its spelling", COLUMNS[column])))
}

/// One id that two people were given, or rows that were pasted twice.
fn answered_twice<'a>(item: &[&'a Entry]) -> Slip<'a> {
    let (mut cells, mut repeaters) = (BTreeSet::new(), BTreeMap::new());
    for &entry in item.iter().filter(|entry| entry.kind != ItemKind::Multiple) {
        let Observation { participant, scene, condition, step, session, repetition, .. } = &entry.observation;
        if !cells.insert((participant, scene, condition, step, session, repetition)) {
            repeaters.entry(participant).or_insert(entry);
        }
    }
    let people: BTreeSet<_> = cells.iter().map(|cell| cell.0).collect();
    let (participant, entry) = repeaters.first_key_value().filter(|_| 4 * repeaters.len() <= people.len())?;
    let help = "The answers are averaged. If they are two people's, give each an id";
    Some((entry, format!("`{participant}` answers `{}` again here, though most answer it once. {help}", entry.name)))
}

/// One id in two groups turns a design between subjects into one within.
fn in_two_groups<'a>(item: &[&'a Entry]) -> Slip<'a> {
    let (mut groups, mut strays) = (BTreeMap::new(), BTreeMap::new());
    for &entry in item.iter().filter(|entry| entry.kind != ItemKind::Comparison) {
        let Observation { participant, condition, .. } = &entry.observation;
        if *groups.entry(participant).or_insert(condition) != condition {
            strays.entry(participant).or_insert(entry);
        }
    }
    let (participant, entry) = strays.first_key_value().filter(|_| 4 * strays.len() <= groups.len())?;
    let message = format!(
        "`{participant}` has a second condition, though most have one, so `{}` is tested within subjects. \
         If these are separate groups, correct the id or use `--exclude`",
        entry.name
    );
    Some((entry, message))
}

fn both_ways_round<'a>(item: &[&'a Entry]) -> Slip<'a> {
    let mut pairs = BTreeSet::new();
    item.iter().find_map(|&entry| {
        let (first, second) = entry.observation.condition.split_once(VERSUS).filter(|(one, other)| one != other)?;
        pairs.insert((first, second));
        pairs.contains(&(second, first)).then(|| {
            let help = "To test them as one, name them alike and mirror the values of one about the midpoint";
            (entry, format!("`{first} vs {second}` is tested apart from `{second} vs {first}`. {help}"))
        })
    })
}
