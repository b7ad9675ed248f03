//! Answers from tables: a session's own, or anyone's with the same five columns.

mod ambiguities;
mod options;
mod rows;
mod sessions;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use crate::collector::VariableCollector;
use crate::data::{Dataset, Observation, Variable};
use crate::inclusion::{ExclusionReason, InclusionRules};
use crate::words::plural;
use assets::source::{Source, Table};
use base::check::suggestion;
pub use options::TableOptions;
use rows::{ANALYSED_AS, AnswerTable, COLUMNS, ParsedRow, REQUIRED, Spellings, wordy_items};

/// One id in two tables is one person, unless that would have them answer the same question in both.
fn check_overlap(rows: &[ParsedRow], tables: &[AnswerTable]) -> Result<()> {
    let mut homes = BTreeMap::new();
    for ParsedRow { table, row, key, name, observation, .. } in rows {
        if homes.entry((key, name, &observation.scene, &observation.condition)).or_insert(table) != &table {
            let help = "Give two people two ids, and keep one person's repeats in one table";
            return Err(tables[*table].error(row, format!("`{}` answers this in an earlier table too. {help}", key.0)));
        }
    }
    Ok(())
}

/// The items that several steps ask under one condition. Only the study could tell if they ask the same.
fn asked_again(rows: &[ParsedRow]) -> BTreeSet<String> {
    let mut firsts = BTreeMap::new();
    let unsure = rows.iter().filter(|it| it.row.cells[ANALYSED_AS].is_empty() && !it.observation.is_outside_trials());
    let again = unsure.filter(|ParsedRow { name, observation: Observation { condition, step, .. }, .. }| {
        *firsts.entry((name, condition)).or_insert(step) != step
    });
    again.map(|parsed| parsed.name.clone()).collect()
}

/// Takes out the items that are in doubt, and says why.
fn withhold(rows: &mut Vec<ParsedRow>, tables: &[AnswerTable], options: &TableOptions) -> Result<Vec<String>> {
    let mut doubtful = BTreeMap::new();
    for (name, item) in warnings::by_item(rows) {
        if let Some((parsed, why)) = ambiguities::of_item(&item, tables, options) {
            let message = tables[parsed.table].error(parsed.row, format!("`{name}` is not analysed: {why}"));
            doubtful.insert(name.to_owned(), message.to_string());
        }
    }
    rows.retain(|parsed| !doubtful.contains_key(&parsed.name));
    let messages: Vec<_> = doubtful.into_values().collect();
    ensure!(
        messages.is_empty() || rows.iter().any(|parsed| parsed.observation.value.is_some()),
        "{}",
        messages.join("\n")
    );
    Ok(messages)
}

pub fn read(sources: &[Source], rules: &InclusionRules, options: &TableOptions) -> Result<Dataset> {
    let read = |source| Table::read_with_optional(source, COLUMNS, COLUMNS.len() - REQUIRED);
    let tables = sources.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut spellings = Spellings::default();
    let wordy = wordy_items(&tables, &mut spellings);
    let mut rows = rows::parse(&tables, options, &wordy, &mut spellings)?;
    check_overlap(&rows, &tables)?;
    let names = Vec::from_iter(rows.iter().map(|parsed| parsed.name.to_lowercase()).collect::<BTreeSet<_>>());
    for item in options.midpoint.iter().filter_map(|midpoint| midpoint.item.as_ref()) {
        let help = suggestion(item, &names);
        ensure!(names.contains(&item.to_lowercase()), "`--midpoint` names `{item}`, which is not in the table: {help}");
    }
    let (sessions, attrition) = sessions::of(&mut rows, rules)?;
    ambiguities::check_ids(
        rows.iter().filter(|it| sessions[&it.key].left_out != Some(ExclusionReason::Excluded)),
        &tables,
    )?;
    rows.retain(|parsed| sessions[&parsed.key].left_out.is_none());
    let mut cautions = withhold(&mut rows, &tables, options)?;
    cautions.extend(warnings::cautions(&rows, &tables));
    if let Some(first) = wordy.first() {
        let items = plural(wordy.len(), "item");
        cautions.push(format!("{items}, such as `{first}`, held mostly words: listed as text, and not tested"));
    }
    let again = asked_again(&rows);
    if let Some(first) = again.first() {
        let help = "Analyse the data folder, which holds the questions, to average those that are the same";
        cautions.push(format!("`{first}` is asked in several steps, and each is analysed apart. {help}"));
    }
    let mut collector = VariableCollector::default();
    for ParsedRow { name, kind, observation, .. } in rows {
        let is_apart = again.contains(&name) && !observation.is_outside_trials();
        let meaning = if is_apart { observation.step.to_string() } else { String::new() };
        let midpoint = options.own_midpoint(&name);
        collector.add(&Variable { id: name, meaning, kind, midpoint, ..Variable::default() }, observation);
    }
    let title = sources.iter().map(Source::stem).collect::<Vec<_>>().join(", ");
    let sessions = sessions.into_values().collect();
    let variables = collector.finish(options.common_midpoint());
    let mut data = Dataset { title, sessions, variables, attrition, cautions, details: None };
    check_midpoint(&mut data)?;
    Ok(data)
}

fn check_midpoint(data: &mut Dataset) -> Result<()> {
    for variable in data.variables.iter().filter(|variable| variable.is_rating() && variable.midpoint.is_none()) {
        let name = &variable.name;
        let first = &variable.observations[0].condition;
        let help = "Add `--midpoint`, such as `--midpoint 4` for a scale from 1 to 7";
        ensure!(!variable.is_comparison(), "`{name}` compares `{first}`, and a table does not tell its scale. {help}");
        if variable.observations.iter().all(|observation| observation.condition == *first) {
            data.cautions.push(format!("`{name}` has one condition, so it is described but not tested. {help}"));
        }
    }
    Ok(())
}
