//! The folder that an analysis writes.

mod codebook;
mod results;
mod tidy;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gather::Found;
use super::views::{Row, csv_line};
use crate::analysis::data::Dataset;
use crate::analysis::findings::Analysis;
use crate::analysis::report::Report;
use crate::source::check_writable;

pub const REPORT: &str = "report.html";
const FIGURES: &str = "figures";
const FILES: [&str; 9] = [
    codebook::FILE,
    REPORT,
    "stats.csv",
    "descriptives.csv",
    "answers.csv",
    "scores.csv",
    "trials.csv",
    "participants.csv",
    "means.csv",
];

/// A CSV file whose first row names its columns.
struct Sheet {
    name: &'static str,
    columns: Vec<String>,
    bytes: Vec<u8>,
}

impl Sheet {
    fn new(name: &'static str, columns: Vec<String>) -> Self {
        Self { name, bytes: csv_line(columns.iter().map(|column| super::text_cell(column))), columns }
    }

    fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        self.bytes.extend(csv_line(cells));
    }

    /// `blank` is any row, and gives the header.
    fn of(name: &'static str, blank: Row, rows: impl Iterator<Item = Row>) -> Self {
        let mut sheet = Self::new(name, blank.into_iter().map(|(column, _)| column.into()).collect());
        rows.for_each(|row| sheet.add(row.into_iter().map(|(_, cell)| cell)));
        sheet
    }
}

/// Twelve digits, which is short of where rounding shows.
fn number(value: impl Into<Option<f64>>) -> String {
    let rounded = value.into().and_then(|value| format!("{value:.11e}").parse::<f64>().ok());
    let text =
        |value: f64| if value != 0.0 && value.abs() < 1e-6 { format!("{value:e}") } else { (value + 0.0).to_string() };
    rounded.map(text).unwrap_or_default()
}

pub fn is_analysis(folder: &Path) -> bool {
    fs::read(folder.join(codebook::FILE)).is_ok_and(|bytes| codebook::is_ours(&bytes))
}

/// The folder of the analysis whose list of participants this is.
pub fn analysis_of(table: &Path) -> Option<&Path> {
    table.parent().filter(|folder| table.ends_with("participants.csv") && is_analysis(folder))
}

/// Deletes what an analysis wrote, and leaves any other file.
pub fn remove(folder: &Path) -> Result<()> {
    for path in Destination(folder.into()).earlier_files().into_iter().chain([folder.join(codebook::FILE)]) {
        let help = "Close any program that has it open, and delete the analysis by hand";
        fs::remove_file(&path).with_context(|| format!("cannot delete `{}`. {help}", path.display()))?;
    }
    // Only empty folders go.
    drop((fs::remove_dir(folder.join(FIGURES)), fs::remove_dir(folder)));
    Ok(())
}

/// A folder in which nothing but an earlier analysis can be overwritten.
pub struct Destination(PathBuf);

impl Destination {
    pub fn new(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        check_writable(folder)?;
        let help = "Give `--out` a folder of its own";
        let is_ours = is_analysis(folder);
        ensure!(!folder.is_file(), "`{}` is a file. {help}", folder.display());
        for path in FILES.iter().map(|name| folder.join(name)).filter(|path| path.exists()) {
            let is_input = inputs.iter().any(|input| input.canonicalize().ok() == path.canonicalize().ok());
            ensure!(is_ours && !is_input, "the analysis would overwrite `{}`. {help}", path.display());
        }
        Ok(Self(folder.into()))
    }

    /// `sessions` is empty for a table.
    pub fn write(&self, data: &Dataset, analyses: &[Analysis], sessions: &[Found], report: Report) -> Result<()> {
        let mut sheets = tidy::sheets(data, sessions);
        sheets.extend([results::stats(data, analyses), results::descriptives(data, analyses)]);
        sheets.push(results::means(data, analyses));
        // The codebook marks the folder as an analysis, so it comes first.
        sheets.insert(0, codebook::sheet(data, &sheets));
        let figures = report.figures.into_iter().map(|(name, svg)| (Path::new(FIGURES).join(name), svg.into_bytes()));
        let files = sheets.into_iter().map(|sheet| (PathBuf::from(sheet.name), sheet.bytes));
        let files: Vec<_> = files.chain(figures).chain([(REPORT.into(), report.html.into_bytes())]).collect();
        let help = "Close any program that has it open, or choose another place with `--out`";
        for path in self.earlier_files() {
            fs::remove_file(&path).with_context(|| format!("cannot replace `{}`. {help}", path.display()))?;
        }
        for (name, bytes) in files {
            let path = self.0.join(name);
            let write = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
            write().with_context(|| format!("cannot write `{}`. {help}", path.display()))?;
        }
        Ok(())
    }

    /// What is left of an earlier analysis could show someone who has since withdrawn.
    fn earlier_files(&self) -> Vec<PathBuf> {
        let figures = fs::read_dir(self.0.join(FIGURES)).into_iter().flatten().flatten().map(|entry| entry.path());
        let figures = figures.filter(|path| fs::read_to_string(path).is_ok_and(|text| Report::drew(&text)));
        FILES[1..].iter().map(|name| self.0.join(name)).filter(|path| path.exists()).chain(figures).collect()
    }
}
