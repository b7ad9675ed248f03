//! Orders read from a CSV file, in the form that `study plan` prints.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::design::Design;
use super::format::OrderFileCells;
use super::step::Step;
use assets::source::{Row, Source, Table};
use base::check::suggestion;

/// One trial, or the two of a pair in the order shown.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Presentation {
    pub scene: usize,
    pub treatments: Vec<usize>,
}

/// Its JSON is what a study's pin is made from, so the names of its fields and of `Presentation`'s must stay.
#[derive(Default, serde::Serialize)]
pub struct OrderFile {
    /// One for each participant of the file, as they first appear in it.
    pub orders: Vec<Vec<Presentation>>,
    /// Each one's group, if the file names conditions with their between factors. Else empty.
    pub groups: Vec<usize>,
    /// By participant and trial, if the file has further columns. Else empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Vec<OrderFileCells>>,
}

struct OrderRow<'a> {
    row: &'a Row<4>,
    trial: f64,
    scene: usize,
    treatment: usize,
    group: Option<usize>,
}

/// The rows of each participant, in the order of their trials.
fn by_participant<'a>(table: &'a Table<4>, scenes: &[&str], design: &Design) -> Result<Vec<Vec<OrderRow<'a>>>> {
    let in_full = (0..design.condition_count()).filter(|_| design.group_count() > 1).map(|index| design.name(index));
    let conditions: Vec<_> = design.treatment_names().into_iter().chain(in_full).collect();
    let conditions: Vec<_> = conditions.iter().map(String::as_str).collect();
    let mut places = BTreeMap::new();
    let mut lists = Vec::<Vec<_>>::new();
    for row in &table.rows {
        let [participant, _, scene, condition] = &row.cells;
        if participant.is_empty() {
            return Err(table.error(row, "`participant` is empty. Fill it in on every row"));
        }
        let find = |noun: &str, given: &str, known: &[&str]| {
            let found = known.iter().position(|name| name.to_lowercase() == given.to_lowercase());
            found.ok_or_else(|| table.error(row, format!("unknown {noun} `{given}`: {}", suggestion(given, known))))
        };
        let found = find("condition", condition, &conditions)?;
        let count = design.treatment_count();
        let trial = table.number(row, 1)?;
        let scene = find("scene", scene, scenes)?;
        let place = *places.entry(participant.to_lowercase()).or_insert(lists.len());
        lists.resize_with(places.len(), Vec::new);
        lists[place].push(OrderRow {
            row,
            trial,
            scene,
            treatment: found % count,
            group: (found / count).checked_sub(1),
        });
    }
    lists.iter_mut().for_each(|list| list.sort_by(|a, b| a.trial.total_cmp(&b.trial)));
    Ok(lists)
}

impl OrderFile {
    const MOST_ROWS: usize = 100_000;

    pub fn read(source: &Source, scenes: &[&str], design: &Design, step: &Step) -> Result<Self> {
        let table = Table::read(source, ["participant", "trial", "scene", "condition"])?;
        let refuse = |listed: &OrderRow, message: &str| table.error(listed.row, message);
        if let Some(row) = table.rows.get(Self::MOST_ROWS) {
            return Err(
                table.error(row, format!("the limit is {} rows. Orders repeat, so list each once", Self::MOST_ROWS))
            );
        }
        let lists = by_participant(&table, scenes, design)?;
        let size = step.units[0].len();
        let mut read = Self::default();
        for list in &lists {
            if let Some(twice) = list.windows(2).find(|two| two[0].trial == two[1].trial) {
                return Err(refuse(&twice[1], "this participant has this trial twice. Number each once"));
            }
            let is_odd = |listed: &&OrderRow| {
                listed.group != list[0].group || listed.group.is_some() != lists[0][0].group.is_some()
            };
            if let Some(odd) = list.iter().find(is_odd) {
                return Err(refuse(
                    odd,
                    "name the between factors on every row or on none, and give a participant one level of each",
                ));
            }
            if list.len() != lists[0].len() {
                return Err(refuse(
                    &list[0],
                    "this participant has another number of trials than the first. Give all the same",
                ));
            }
            let presentation = |rows: &[OrderRow]| {
                let treatments: Vec<_> = rows.iter().map(|listed| listed.treatment).collect();
                if rows.len() < size || size == 2 && (rows[0].scene != rows[1].scene || treatments[0] == treatments[1])
                {
                    return Err(refuse(
                        &rows[0],
                        "this trial and the next make a pair. Give them one scene and two conditions",
                    ));
                }
                step.unit_of(&treatments).ok_or_else(|| {
                    refuse(&rows[0], "the step's `conditions` or `pairs` leave this out. Change one of the two")
                })?;
                Ok(Presentation { scene: rows[0].scene, treatments })
            };
            read.orders.push(list.chunks(size).map(presentation).collect::<Result<_>>()?);
            read.groups.extend(list[0].group);
            read.variables.push(list.iter().map(|listed| table.other_cells(listed.row)).collect());
        }
        if read.variables.iter().flatten().all(Vec::is_empty) {
            read.variables.clear();
        }
        Ok(read)
    }

    /// Why these orders would bias a study however many take part, if they would.
    pub fn imbalance(&self, design: &Design) -> Option<String> {
        let trials = |order: &[Presentation]| -> Vec<_> {
            order
                .iter()
                .flat_map(|presentation| {
                    presentation.treatments.iter().map(|&treatment| (presentation.scene, treatment))
                })
                .collect()
        };
        let sorted = |order: &[Presentation]| {
            let mut trials = trials(order);
            trials.sort_unstable();
            trials
        };
        let first = sorted(&self.orders[0]);
        if let Some(odd) = self.orders.iter().position(|order| sorted(order) != first) {
            return Some(format!("its participant number {} has other trials than its first", odd + 1));
        }
        let mut counts = BTreeMap::new();
        for (index, order) in self.orders.iter().enumerate() {
            for (place, (_, treatment)) in trials(order).into_iter().enumerate() {
                *counts.entry((self.groups.get(index), place, treatment)).or_insert(0) += 1;
            }
        }
        let treatments = first.iter().map(|(_, treatment)| treatment).collect::<BTreeSet<_>>().len();
        let cells = first.len() * treatments * if self.groups.is_empty() { 1 } else { design.group_count() };
        let even = counts.len() == cells && counts.values().collect::<BTreeSet<_>>().len() == 1;
        (!even).then(|| "its conditions do not take each place equally often".into())
    }
}
