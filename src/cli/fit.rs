//! `study fit`: the guide's coefficients, from participants' placements.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use analysis::gather;
use assets::source::{Kind, Source, Table};
use base::check::suggestion;
use base::console::{say, warn};
use scene::read_fit;
use study::format::Status;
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
        let is_toml = self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        ensure!(is_toml, "`{out}` is not a TOML file's name. End it in .toml");
        ensure!(
            !self.out.exists() || read_fit(&self.out, Path::new("")).is_ok(),
            "`{out}` is there already, and is not a fit. Choose another name"
        );
        let read = if self.placements.is_dir() { from_sessions } else { from_table };
        let (placements, origin) = read(&self.placements)?;
        let count = placements.len();
        ensure!(count <= MOST_PLACEMENTS, "`{from}` has {count} placements. The limit is {MOST_PLACEMENTS}");
        let mut fit = Fitted::of(&placements).with_context(|| format!("`{from}` has {count} placements"))?;
        fit.report.insert(0, format!("Fitted to {count} placements {origin}"));
        let write = || {
            self.out.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&self.out, fit.text())
        };
        write().with_context(|| format!("cannot write `{out}`. Choose another place"))?;
        fit.report.iter().for_each(say);
        fit.warnings.iter().for_each(warn);
        say(format!("Wrote {out}. Name it as `fit` under a scene's [guide]"));
        Ok(())
    }
}

/// The valid trials' placements, but for those of sessions that were withdrawn.
fn from_sessions(path: &Path) -> Result<(Vec<GuideSpot>, String)> {
    let mut cautions = Vec::new();
    let mut sessions: Vec<_> =
        gather::sessions(&[path.into()], &mut cautions)?.into_iter().map(|it| it.progress).collect();
    cautions.iter().for_each(warn);
    let all = sessions.len();
    let is_simulated = sessions.iter().all(|progress| progress.header.simulated);
    sessions.retain(|it| it.status != Some(Status::Withdrawn) && it.header.simulated == is_simulated);
    let placements = sessions.iter().flat_map(|it| it.valid_trials()).filter_map(|(_, end)| end.measures.placed);
    let kept = sessions.len();
    let simulated = if is_simulated { "simulated " } else { "" };
    let left_out = format!("{} withdrawn{}", all - kept, if is_simulated { "" } else { " or simulated" });
    Ok((placements.map(GuideSpot::from).collect(), format!("from {kept} {simulated}sessions, leaving out {left_out}")))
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
