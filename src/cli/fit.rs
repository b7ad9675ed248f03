//! `study fit`: the guide's coefficients, from participants' placements.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::fitting::{Sessions, check_out, write_fit};
use assets::source::{Kind, Source, Table};
use base::check::suggestion;
use base::console::{say, warn};
use scene::read_fit;
use trial::placement::fit::Fit as Fitted;
use trial::placement::{GuideSpot, PlacementMethod};

const MOST_PLACEMENTS: usize = 1_000_000;
const FARTHEST_M: f64 = 20.0;

/// Fit the guide's 24 coefficients, and its baselines' spots, to participants' placements
#[derive(Args)]
#[command(after_help = "Example:\n  copresence study fit data/paval-placement -o my-fit.toml")]
pub struct Fit {
    /// A study's data folder, or a table with the columns distance_m,x,z,heading_deg and optionally method
    #[arg(value_name = "DIR|TABLE.csv")]
    placements: PathBuf,
    /// The file to write, for `fit` under a scene's [guide]
    #[arg(short, long, value_name = "FILE.toml")]
    out: PathBuf,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let from = self.placements.display();
        let out = self.out.display();
        check_out(&self.out, || read_fit(&self.out, Path::new("")).is_ok())?;
        let read = if self.placements.is_dir() { from_sessions } else { from_table };
        let (placements, origin) = read(&self.placements)?;
        let count = placements.len();
        ensure!(count <= MOST_PLACEMENTS, "`{from}` has {count} placements. The limit is {MOST_PLACEMENTS}");
        let mut fit = Fitted::of(&placements).with_context(|| format!("`{from}` has {count} placements"))?;
        fit.report.insert(0, format!("Fitted to {count} placements {origin}"));
        write_fit(&self.out, &fit.text())?;
        fit.report.iter().for_each(say);
        fit.warnings.iter().for_each(warn);
        say(format!("Wrote {out}. Name it as `fit` under a scene's [guide]"));
        Ok(())
    }
}

fn from_sessions(path: &Path) -> Result<(Vec<GuideSpot>, String)> {
    let Sessions { kept, origin } = Sessions::under(path)?;
    let placements = kept.iter().flat_map(|it| it.progress.valid_trials()).filter_map(|(_, end)| end.measures.placed);
    Ok((placements.map(GuideSpot::from).collect(), origin))
}

fn from_table(path: &Path) -> Result<(Vec<GuideSpot>, String)> {
    let source = Source::open(Kind::Table, path, Path::new(""))?;
    let table = Table::read_with_optional(&source, ["distance_m", "x", "z", "heading_deg", "method"], 1)?;
    let names = PlacementMethod::ALL.map(PlacementMethod::name);
    let placements = table.rows.iter().map(|row| {
        let name = if row.cells[4].is_empty() { &names[0] } else { &row.cells[4] };
        let Some(method) = PlacementMethod::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name))
        else {
            return Err(table.error(row, format!("unknown method `{name}`: {}", suggestion(name, &names))));
        };
        // The baselines' spots do not depend on the distance.
        let distance_m = if method == PlacementMethod::Paval { table.number(row, 0)? } else { 0.0 };
        let x = table.number(row, 1)?;
        let z = table.number(row, 2)?;
        let heading_deg = table.number(row, 3)? % 360.0;
        if distance_m < 0.0 || distance_m.max(x.abs()).max(z.abs()) > FARTHEST_M {
            return Err(table.error(row, format!("give `distance_m` from 0, and all in metres, up to {FARTHEST_M}")));
        }
        Ok(GuideSpot {
            method,
            distance_m: distance_m as f32,
            x: x as f32,
            z: z as f32,
            heading_deg: heading_deg as f32,
        })
    });
    Ok((placements.collect::<Result<_>>()?, "from a table".into()))
}
