//! The columns that a study's order files add to `trials.csv`.

use super::rows::trial_row;
use crate::columns::STATION;
use crate::progress::TrialAttempt;
use trial::files::text_cell;

/// Each column's name, and how many before it in its file have the same.
pub struct OrderFileColumns(Vec<(String, usize)>);

fn columns(trial: &TrialAttempt) -> impl Iterator<Item = ((String, usize), &str)> {
    let variables = &trial.start.variables;
    variables.iter().enumerate().map(|(index, (name, cell))| {
        let namesakes = variables[..index].iter().filter(|(other, _)| other == name).count();
        ((name.clone(), namesakes), cell.as_str())
    })
}

impl OrderFileColumns {
    pub fn of<'a>(trials: impl IntoIterator<Item = &'a TrialAttempt>) -> Self {
        let mut found = Vec::new();
        for (column, _) in trials.into_iter().flat_map(columns) {
            if !found.contains(&column) {
                found.push(column);
            }
        }
        Self(found)
    }

    /// A name that is taken gets `list_` before it.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let own = trial_row(&Default::default(), &TrialAttempt::default());
        let mut taken: Vec<String> =
            own.into_iter().map(|(column, _)| column.name).chain([STATION.name]).map(Into::into).collect();
        self.0.iter().map(move |(name, _)| {
            let mut name = name.clone();
            while taken.contains(&name) {
                name.insert_str(0, "list_");
            }
            taken.push(name.clone());
            name
        })
    }

    pub fn cells(&self, trial: &TrialAttempt) -> impl Iterator<Item = String> {
        let cell = |wanted| columns(trial).find(|(column, _)| column == wanted).map_or("", |(_, cell)| cell);
        // A negative number is no formula.
        self.0.iter().map(cell).map(|cell| if cell.parse::<f64>().is_ok() { cell.into() } else { text_cell(cell) })
    }
}
