//! `study analyze`: statistics, tidy files and a report.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use analysis::export::Destination;
use analysis::inclusion::InclusionRules;
use analysis::report::Report;
use analysis::words::plural;
use analysis::{gather, table};
use assets::source::{Kind, Source, has_extension};
use base::console::{say, warn};
use study::storage::analysis_folder::REPORT;

/// Test a study's answers, and write a report, figures and tidy CSV files
#[derive(Args)]
#[command(after_help = "Example:\n  copresence study analyze data/atom --out analysis")]
pub struct Analyze {
    /// A data folder from each station, or tables with the columns participant,scene,condition,item,value
    #[arg(value_name = "DIR|TABLE.csv", required = true)]
    data: Vec<PathBuf>,
    /// The folder to write. An earlier analysis in it is replaced
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    tables: table::TableOptions,
    #[command(flatten)]
    rules: InclusionRules,
}

fn open_table(path: &Path) -> Result<Source> {
    let is_workbook = ["xlsx", "xlsm", "xls", "ods"].iter().any(|extension| has_extension(path, extension));
    ensure!(!is_workbook, "`{}` is a workbook. Save its sheet as CSV UTF-8", path.display());
    Source::open(Kind::Table, path, Path::new(""))
}

impl Analyze {
    pub fn run(self) -> Result<()> {
        if let Some(path) = self.data.iter().find(|path| !path.exists()) {
            bail!("there is no folder or table `{}`. Check its name", path.display());
        }
        let destination = Destination::new(&self.out, &self.data)?;
        let (data, sessions) = match self.data.iter().filter(|path| path.is_dir()).count() {
            0 => {
                let sources = self.data.iter().map(|path| open_table(path)).collect::<Result<Vec<_>>>()?;
                (table::read(&sources, &self.rules, &self.tables)?, Vec::new())
            }
            folders if folders == self.data.len() => {
                gather::read(&self.data, &self.rules, self.tables.common_midpoint())?
            }
            _ => bail!("folders and tables cannot be analysed together. Give only folders, or only tables"),
        };
        if !self.tables.midpoint.is_empty() && data.details.as_ref().is_some_and(|details| details.study.is_some()) {
            warn("`--midpoint` is for tables. Each item is tested against the midpoint of its scale in the study");
        }
        ensure!(
            self.tables.missing.is_none() || data.details.is_none(),
            "`--missing` is for tables. A session records a blank answer as blank, so leave it out"
        );
        data.cautions.iter().for_each(warn);
        let analyses = analysis::analyse(&data)?;
        destination.write(&data, &analyses, &sessions, Report::new(&data, &analyses))?;
        let people = plural(
            data.participants().len(),
            if data.is_rehearsal() { "simulated participant" } else { "participant" },
        );
        let left_out = plural(data.sessions.len() - data.included().count(), "session");
        say(format!("Analysed {people}, leaving out {left_out}. Open {}", self.out.join(REPORT).display()));
        Ok(())
    }
}
