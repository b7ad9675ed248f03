//! Orders read from a CSV file, in the form that `study plan` prints.

use anyhow::Result;

use super::design::Design;
use crate::source::{Source, Table, suggestion};

/// One trial, or the two of a pair in the order shown.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Showing {
    pub scene: usize,
    pub treatments: Vec<usize>,
}

pub struct OrderTable {
    /// One for each participant of the file, as they first appear in it.
    pub orders: Vec<Vec<Showing>>,
}

impl OrderTable {
    const MOST_ROWS: usize = 100_000;

    pub fn read(source: &Source, scenes: &[&str], design: &Design, paired: bool) -> Result<Self> {
        let table = Table::read(source, ["participant", "trial", "scene", "condition"])?;
        if let Some(row) = table.rows.get(Self::MOST_ROWS) {
            return Err(
                table.error(row, format!("the limit is {} rows. Orders repeat, so list each once", Self::MOST_ROWS))
            );
        }
        let mut places = std::collections::BTreeMap::new();
        let mut lists = Vec::new();
        for row in &table.rows {
            let [participant, _, scene, condition] = &row.cells;
            if participant.is_empty() {
                return Err(table.error(row, "`participant` is empty. Fill it in on every row"));
            }
            let place = *places.entry(participant.to_lowercase()).or_insert_with(|| {
                lists.push(Vec::new());
                lists.len() - 1
            });
            // Groups take turns, so a participant's place in the file decides theirs.
            let group = place % design.group_count();
            let in_full =
                (0..design.treatment_count()).map(|treatment| design.name(design.condition(group, treatment)));
            let conditions: Vec<_> = design.treatment_names().into_iter().chain(in_full).collect();
            let find = |noun: &str, given: &str, known: &[&str]| {
                let found = known.iter().position(|name| name.to_lowercase() == given.to_lowercase());
                found.ok_or_else(|| table.error(row, format!("unknown {noun} `{given}`: {}", suggestion(given, known))))
            };
            let treatment = find("condition", condition, &conditions.iter().map(String::as_str).collect::<Vec<_>>())?;
            lists[place].push((
                table.number(row, 1)?,
                row,
                find("scene", scene, scenes)?,
                treatment % design.treatment_count(),
            ));
        }
        let mut orders: Vec<Vec<Showing>> = Vec::new();
        for mut list in lists {
            list.sort_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(twice) = list.windows(2).find(|two| two[0].0 == two[1].0) {
                return Err(table
                    .error(twice[1].1, format!("this participant has trial {} twice. Number each once", twice[1].0)));
            }
            let showing = |rows: &[(f64, _, usize, usize)]| match rows {
                [only] if !paired => Ok(Showing { scene: only.2, treatments: vec![only.3] }),
                [one, other] if one.2 == other.2 && one.3 != other.3 => {
                    Ok(Showing { scene: one.2, treatments: vec![one.3, other.3] })
                }
                _ => Err(table
                    .error(rows[0].1, "this trial and the next make a pair. Give them one scene and two conditions")),
            };
            let order: Vec<_> = list.chunks(1 + usize::from(paired)).map(showing).collect::<Result<_>>()?;
            if orders.first().is_some_and(|first| first.len() != order.len()) {
                return Err(table.error(
                    list[0].1,
                    "this participant has another number of trials than the first. Give all the same",
                ));
            }
            orders.push(order);
        }
        Ok(Self { orders })
    }
}
