//! What each column and each item means.

use super::Sheet;
use crate::data::{Dataset, Role, Variable};
use crate::glossary;
use study::item::ItemKind;
use study::storage::analysis_folder::{CODEBOOK, CODEBOOK_COLUMNS};
use trial::files::text_cell;

pub fn sheet(data: &Dataset, sheets: &[Sheet]) -> Sheet {
    let mut codebook = Sheet::new(CODEBOOK, CODEBOOK_COLUMNS.map(String::from).into());
    for Sheet { name, columns, .. } in sheets {
        for (index, column) in columns.iter().enumerate() {
            let meaning = match *name {
                "means.csv" if index > 0 => {
                    "The participant's mean of this item under this condition, over the scenes in descriptives.csv's averaged_over; empty if they lack one"
                }
                "trials.csv" if columns[..index].iter().any(|column| column == "station") => {
                    "A column of the study's order file"
                }
                _ => glossary::meaning(name, column).unwrap_or_default(),
            };
            codebook.add([*name, column, "", meaning, ""].map(text_cell));
        }
    }
    for variable in &data.variables {
        let file = match variable.role {
            Role::Answer => "answers.csv",
            Role::Score => "scores.csv",
            Role::Measure => continue,
        };
        codebook.add([file, "value", &variable.name, &variable.text, &values(variable)].map(text_cell));
    }
    codebook
}

fn values(variable: &Variable) -> String {
    let mut parts = vec![variable.kind.name()];
    parts.extend(variable.range.map(|[low, high]| format!("from {low} to {high}")));
    let labelled = variable.points.iter().filter(|(_, label)| !label.is_empty());
    parts.extend(labelled.map(|(code, label)| format!("{code} = {label}")));
    parts.extend(variable.is_reversed.then(|| "reverse-scored".into()));
    match variable.kind {
        ItemKind::Comparison => parts.push("low values favour the first condition named".into()),
        ItemKind::Multiple => parts.push("a row for each option, named in `label`: 1 if it was ticked, else 0".into()),
        _ => {}
    }
    parts.join("; ")
}
