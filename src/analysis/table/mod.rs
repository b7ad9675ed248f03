//! Answers from tables: a session's own, or anyone's with the same five columns.

mod doubts;
mod options;
mod slips;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::attrition::{Attrition, Course};
use super::counted;
use super::data::{Collector, Dataset, Observation, VERSUS, Variable};
use super::inclusion::{InclusionRules, Reason, SessionSummary};
use assets::source::{Row, Source, Table};
use base::check::suggestion;
pub use options::Options;
use study::entry::Status;
use study::item::ItemKind;

const COLUMNS: [&str; 15] = [
    "participant",
    "scene",
    "condition",
    "item",
    "value",
    "type",
    "label",
    "step",
    "repetition",
    "analysed_as",
    "answered",
    "items",
    "session",
    "status",
    "simulated",
];
const REQUIRED: usize = 5;
const ITEM: usize = 3;
const VALUE: usize = 4;
const REPETITION: usize = 8;
const ANALYSED_AS: usize = 9;
/// As R, Excel in several languages, SPSS and people write that there is no answer.
const BLANKS: [&str; 12] = ["", "na", "n/a", "#n/a", "#nv", "#n/d", "#n/b", "nan", "null", "#null!", "-", "."];
const LARGEST: f64 = 1e15;

type Answers = Table<{ COLUMNS.len() }>;
type AnswerRow = Row<{ COLUMNS.len() }>;

/// The participant, the session, and whether it is simulated.
type Key = (String, u32, bool);

/// A row, understood.
struct Entry<'a> {
    table: usize,
    row: &'a AnswerRow,
    key: Key,
    name: String,
    kind: ItemKind,
    observation: Observation,
}

/// Spreadsheets ignore letter case and people double spaces or add a stop, so each name keeps the spelling that it first had.
#[derive(Default)]
struct Spellings(BTreeMap<(usize, String), String>);

impl Spellings {
    fn of(&mut self, row: &AnswerRow, column: usize) -> String {
        let is_versus = |word: &str| ["vs", "vs."].contains(&word.to_lowercase().as_str());
        let words = unguarded(&row.cells[column]).split_whitespace();
        let name = words.map(|word| if is_versus(word) { VERSUS.trim() } else { word }).collect::<Vec<_>>().join(" ");
        let plain = name.to_lowercase().split('+').map(str::trim).collect::<Vec<_>>().join("+");
        self.0.entry((column, plain.replace(char::is_control, "").trim_end_matches('.').into())).or_insert(name).clone()
    }
}

/// Without the apostrophe that keeps it from running as a formula.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// The value of an enum that a cell names. Anyone's table may have a `type` or `status` that means something else.
fn named<T: serde::de::DeserializeOwned>(cell: &str) -> Option<T> {
    serde_json::from_value(cell.to_lowercase().into()).ok()
}

fn sitting(participant: String, row: &AnswerRow) -> SessionSummary {
    let [.., session, status, simulated] = &row.cells;
    let (is_unfinished, status) = (status.eq_ignore_ascii_case("unfinished"), named::<Status>(status));
    let id = participant.rsplit('/').next().unwrap_or_default().to_lowercase();
    SessionSummary {
        simulated: id.starts_with("sim-") || simulated == "1" || simulated.eq_ignore_ascii_case("true"),
        participant,
        session: session.parse().ok().filter(|_| is_unfinished || status.is_some()).unwrap_or(1),
        status: status.or((!is_unfinished).then_some(Status::Finished)),
        is_complete: !is_unfinished && status.is_none_or(|status| status == Status::Finished),
        ..SessionSummary::default()
    }
}

/// The items that mostly hold words. Among numbers, a word is a mistake to point at.
fn wordy_items(tables: &[Answers], spellings: &mut Spellings) -> Vec<String> {
    let mut leads = BTreeMap::new();
    for row in tables.iter().flat_map(|table| &table.rows) {
        if !is_blank(&row.cells[VALUE]) && named::<ItemKind>(&row.cells[5]).is_none() {
            let is_word = !row.cells[VALUE].trim_start_matches(['-', '+', '−', '.', ',']).starts_with(char::is_numeric);
            *leads.entry(spellings.of(row, ITEM)).or_insert(0) += if is_word { 1 } else { -1 };
        }
    }
    leads.into_iter().filter(|(_, lead)| *lead > 0).map(|(item, _)| item).collect()
}

/// One id in two tables is one person, unless that would have them answer the same question in both.
fn check_overlap(rows: &[Entry], tables: &[Answers]) -> Result<()> {
    let mut homes = BTreeMap::new();
    for Entry { table, row, key, name, observation, .. } in rows {
        if homes.entry((key, name, &observation.scene, &observation.condition)).or_insert(table) != &table {
            let help = "Give two people two ids, and keep one person's repeats in one table";
            return Err(tables[*table].error(row, format!("`{}` answers this in an earlier table too. {help}", key.0)));
        }
    }
    Ok(())
}

fn entries<'a>(
    tables: &'a [Answers],
    options: &Options,
    wordy: &[String],
    spellings: &mut Spellings,
) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let mark = table.decimal_mark(VALUE);
        for row in &table.rows {
            if let Some(column) = [0, ITEM].into_iter().find(|&column| row.cells[column].is_empty()) {
                let help = "Fill it in on every row, and merge no cells";
                return Err(table.error(row, format!("`{}` is empty. {help}", COLUMNS[column])));
            }
            let [participant, scene, condition, name] = [0, 1, 2, ITEM].map(|column| spellings.of(row, column));
            let [.., value, kind, label, step, repetition, analysed_as, answered, items, _, _, _] = &row.cells;
            let known = named::<ItemKind>(kind);
            let kind = known.unwrap_or(match () {
                () if wordy.binary_search(&name).is_ok() => ItemKind::Text,
                () if condition.contains(VERSUS) => ItemKind::Comparison,
                () => ItemKind::Likert,
            });
            let label = unguarded(if kind == ItemKind::Text { value } else { label }).into();
            let value =
                (kind != ItemKind::Text && !is_blank(value)).then(|| table.amount(row, VALUE, mark)).transpose()?;
            if value.is_some_and(|value| value.abs() > LARGEST) {
                return Err(table.error(row, format!("`value` is beyond {LARGEST:e}. Leave a missing answer empty")));
            }
            let is_partial_score =
                matches!((answered.parse::<u32>(), items.parse()), (Ok(some), Ok(all)) if some < all);
            let sitting = sitting(participant.clone(), row);
            let observation = Observation {
                participant: participant.clone(),
                scene,
                condition,
                step: step.parse().ok().filter(|_| known.is_some() || !items.is_empty()).unwrap_or(0),
                session: sitting.session,
                repetition: repetition.parse().unwrap_or(0),
                value: value.filter(|&value| !is_partial_score && !options.is_missing(value)),
                label,
                ..Observation::default()
            };
            let name = if analysed_as.is_empty() { name } else { unguarded(analysed_as).into() };
            let key = (participant, sitting.session, sitting.simulated);
            entries.push(Entry { table: index, row, key, name, kind, observation });
        }
    }
    if entries.iter().any(|entry| entry.row.cells[REPETITION] == "0") {
        // Counted from 0, which here would mean that it is not known.
        let numbered = entries.iter_mut().filter(|entry| entry.row.cells[REPETITION].parse::<u16>().is_ok());
        numbered.for_each(|entry| entry.observation.repetition += 1);
    }
    Ok(entries)
}

/// Each session, with how far it got. Marks the rating that stopped it, which is its last of sickness.
fn sessions(rows: &mut [Entry], rules: &InclusionRules) -> Result<(BTreeMap<Key, SessionSummary>, Attrition)> {
    let mut sessions = BTreeMap::<_, (SessionSummary, Vec<usize>)>::new();
    for (index, Entry { row, key, .. }) in rows.iter().enumerate() {
        let sitting = sitting(key.0.clone(), row);
        let (first, own) = sessions.entry(key.clone()).or_insert((sitting.clone(), Vec::new()));
        if sitting.status != Some(Status::Finished) && first.status != Some(Status::Withdrawn) {
            *first = sitting;
        }
        own.push(index);
    }
    let mut roll: Vec<_> = sessions.values().map(|(sitting, _)| sitting.clone()).collect();
    rules.apply(&mut roll)?;
    let mut attrition = Attrition::default();
    for (sitting, (_, own)) in roll.iter().zip(sessions.values()) {
        let stop = own.iter().rfind(|&&index| rows[index].kind == ItemKind::Sickness);
        if let Some(&index) = stop.filter(|_| sitting.status == Some(Status::Stopped)) {
            rows[index].observation.is_stop = true;
        }
        let observations = own.iter().map(|&index| &rows[index].observation);
        let has_trials = observations.clone().any(|it| !it.is_outside_trials());
        let mut met = observations.filter(|it| !has_trials || !it.is_outside_trials()).map(|it| it.condition.as_str());
        let conditions = met.clone().map(|condition| (condition, Vec::new())).collect();
        attrition.add(sitting, &Course { group: "", conditions, last: met.next_back() });
    }
    Ok((sessions.into_keys().zip(roll).collect(), attrition))
}

/// The items that several steps ask under one condition. Only the study could tell if they ask the same.
fn asked_again(rows: &[Entry]) -> BTreeSet<String> {
    let mut firsts = BTreeMap::new();
    let unsure = rows.iter().filter(|it| it.row.cells[ANALYSED_AS].is_empty() && !it.observation.is_outside_trials());
    let again = unsure.filter(|Entry { name, observation: Observation { condition, step, .. }, .. }| {
        *firsts.entry((name, condition)).or_insert(step) != step
    });
    again.map(|entry| entry.name.clone()).collect()
}

/// Takes out the items that are in doubt, and says why.
fn withhold(rows: &mut Vec<Entry>, tables: &[Answers], options: &Options) -> Result<Vec<String>> {
    let mut doubtful = BTreeMap::new();
    for (name, item) in slips::by_item(rows) {
        if let Some((entry, why)) = doubts::of_item(&item, tables, options) {
            let message = tables[entry.table].error(entry.row, format!("`{name}` is not analysed: {why}"));
            doubtful.insert(name.to_owned(), message.to_string());
        }
    }
    rows.retain(|entry| !doubtful.contains_key(&entry.name));
    let messages: Vec<_> = doubtful.into_values().collect();
    ensure!(
        messages.is_empty() || rows.iter().any(|entry| entry.observation.value.is_some()),
        "{}",
        messages.join("\n")
    );
    Ok(messages)
}

pub fn read(sources: &[Source], rules: &InclusionRules, options: &Options) -> Result<Dataset> {
    let read = |source| Table::read_with_optional(source, COLUMNS, COLUMNS.len() - REQUIRED);
    let tables = sources.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut spellings = Spellings::default();
    let wordy = wordy_items(&tables, &mut spellings);
    let mut rows = entries(&tables, options, &wordy, &mut spellings)?;
    check_overlap(&rows, &tables)?;
    let names = Vec::from_iter(rows.iter().map(|entry| entry.name.to_lowercase()).collect::<BTreeSet<_>>());
    for item in options.midpoint.iter().filter_map(|midpoint| midpoint.item.as_ref()) {
        let help = suggestion(item, &names);
        ensure!(names.contains(&item.to_lowercase()), "`--midpoint` names `{item}`, which is not in the table: {help}");
    }
    let (sessions, attrition) = sessions(&mut rows, rules)?;
    doubts::check_ids(rows.iter().filter(|it| sessions[&it.key].left_out != Some(Reason::Excluded)), &tables)?;
    rows.retain(|entry| sessions[&entry.key].left_out.is_none());
    let mut cautions = withhold(&mut rows, &tables, options)?;
    cautions.extend(slips::cautions(&rows, &tables));
    if let Some(first) = wordy.first() {
        let items = counted(wordy.len(), "item");
        cautions.push(format!("{items}, such as `{first}`, held mostly words: listed as text, and not tested"));
    }
    let again = asked_again(&rows);
    if let Some(first) = again.first() {
        let help = "Analyse the data folder, which holds the questions, to average those that are the same";
        cautions.push(format!("`{first}` is asked in several steps, and each is analysed apart. {help}"));
    }
    let mut collector = Collector::default();
    for Entry { name, kind, observation, .. } in rows {
        let is_apart = again.contains(&name) && !observation.is_outside_trials();
        let meaning = if is_apart { observation.step.to_string() } else { String::new() };
        let midpoint = options.own_midpoint(&name);
        collector.add(&Variable { id: name, meaning, kind, midpoint, ..Variable::default() }, observation);
    }
    let title = sources.iter().map(Source::stem).collect::<Vec<_>>().join(", ");
    let (roll, variables) = (sessions.into_values().collect(), collector.finish(options.common_midpoint()));
    let mut data = Dataset { title, roll, variables, attrition, cautions, conduct: None };
    check_midpoint(&mut data)?;
    Ok(data)
}

fn check_midpoint(data: &mut Dataset) -> Result<()> {
    for variable in data.variables.iter().filter(|variable| variable.is_rating() && variable.midpoint.is_none()) {
        let (name, first) = (&variable.name, &variable.observations[0].condition);
        let help = "Add `--midpoint`, such as `--midpoint 4` for a scale from 1 to 7";
        ensure!(!variable.is_comparison(), "`{name}` compares `{first}`, and a table does not tell its scale. {help}");
        if variable.observations.iter().all(|observation| observation.condition == *first) {
            data.cautions.push(format!("`{name}` has one condition, so it is described but not tested. {help}"));
        }
    }
    Ok(())
}
