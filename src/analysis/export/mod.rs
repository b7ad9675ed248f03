//! The folder that an analysis writes.

mod codebook;
mod results;
mod tidy;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::data::Dataset;
use crate::findings::Analysis;
use crate::report::Report;
use crate::stored_session::StoredSession;
use assets::source::check_writable;
use study::storage::analysis_folder::{FIGURES, FILES, REPORT, earlier_files, is_analysis};

/// Twelve digits, which is short of where rounding shows.
fn number(value: impl Into<Option<f64>>) -> String {
    let rounded = value.into().and_then(|value| format!("{value:.11e}").parse::<f64>().ok());
    let text =
        |value: f64| if value != 0.0 && value.abs() < 1e-6 { format!("{value:e}") } else { (value + 0.0).to_string() };
    rounded.map(text).unwrap_or_default()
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
    pub fn write(
        &self,
        data: &Dataset,
        analyses: &[Analysis],
        sessions: &[StoredSession],
        report: Report,
    ) -> Result<()> {
        let mut tables = tidy::files(data, sessions);
        tables.extend([results::stats(data, analyses), results::descriptives(data, analyses)]);
        tables.push(results::means(data, analyses));
        // The codebook marks the folder as an analysis, so it comes first.
        tables.insert(0, codebook::file(data, &tables));
        let figures = report.figures.into_iter().map(|(name, svg)| (Path::new(FIGURES).join(name), svg.into_bytes()));
        let files = tables.into_iter().map(|table| (PathBuf::from(table.name), table.bytes));
        let files: Vec<_> = files.chain(figures).chain([(REPORT.into(), report.html.into_bytes())]).collect();
        let help = "Close any program that has it open, or choose another place with `--out`";
        for path in earlier_files(&self.0) {
            fs::remove_file(&path).with_context(|| format!("cannot replace `{}`. {help}", path.display()))?;
        }
        for (name, bytes) in files {
            let path = self.0.join(name);
            let write = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
            write().with_context(|| format!("cannot write `{}`. {help}", path.display()))?;
        }
        Ok(())
    }
}
