//! `bench voice`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::values;
use app::VoiceBench;
use base::console::say;
use scene::Scene;

#[derive(Args)]
pub struct Options {
    /// A table of sound files, with the columns file, exhibit and expected, and perhaps speaker
    #[arg(value_name = "RECORDINGS.csv")]
    recordings: PathBuf,
    /// The scene whose guide is asked
    #[arg(long, default_value = "museum")]
    scene: PathBuf,
    /// How much softer than the speech the scene's background is, in decibels
    #[arg(long, value_name = "DB", default_value_t = 15.0, value_parser = values::within(0.0, 80.0))]
    snr: f64,
    /// How many questions of the first exhibit to ask in real time as well
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u32).range(..=60))]
    timed: u32,
    /// Print `metric,value` rows
    #[arg(long)]
    csv: bool,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let bench =
            VoiceBench { scene: Scene::open(&self.scene)?, snr_db: self.snr as f32, timed: self.timed as usize };
        let tables = bench.run(&self.recordings, |mistake| {
            if !self.csv {
                say(mistake);
            }
        })?;
        super::bench::print(&tables, self.csv, "With the scene's background added");
        Ok(())
    }
}
