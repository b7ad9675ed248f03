//! The `bench` commands.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand, value_parser};

use base::console::say;
use bench::Table;
use scene::Scene;
use trial::files::{csv_line, text_cell};

#[derive(Subcommand)]
pub enum Command {
    /// The models of intent on the ATOM paper's Table 2 and on harder walks, or on recorded ones
    #[command(
        after_help = "Example:\n  copresence bench intent --csv > intent.csv\n  copresence bench intent --walks data/pilot"
    )]
    Intent(super::bench_intent::Intent),
    /// The ATOM paper's section 5.3: inference time by cue, noise and rationality
    #[command(after_help = "Example:\n  copresence bench noise -o figure.svg")]
    Noise {
        #[command(flatten)]
        runs: Runs,
        /// Where to draw the paper's Figure 5
        #[arg(short, long, value_name = "FILE.svg", default_value = "bench-noise.svg")]
        out: PathBuf,
    },
    /// Fits joint to recorded walks, and to scripted ones other than those of `bench intent`. It takes minutes
    #[command(after_help = "Example:\n  copresence bench fit --walks data/pilot -o my-joint.toml")]
    Fit(super::bench_intent::Fit),
    /// Crowds in corridors, gaps and jams, beside the figures of real people
    #[command(after_help = "Example:\n  copresence bench walking --seeds 1", mut_arg("seeds", |seeds| seeds.default_value("3")))]
    Walking(Runs),
    /// Scripted visitors tour with the guide under FRT, FRU and PAVAL
    #[command(after_help = "Example:\n  copresence bench guide museum my-scene.toml --seeds 5")]
    Guide {
        /// Scene files or built-in scenes, each with a guide and exhibits
        #[arg(default_values = ["museum", "factory", "gym"])]
        scenes: Vec<PathBuf>,
        #[command(flatten)]
        runs: Runs,
    },
    /// What people in a street look at, against the survey's two tables, and eye contact under each strategy
    #[command(after_help = "Example:\n  copresence bench gaze --seeds 3", mut_arg("seeds", |seeds| seeds.default_value("1")))]
    Gaze {
        /// A scene file or a built-in scene, in which the user can stroll 45 m straight on
        #[arg(default_value = "street")]
        scene: PathBuf,
        /// How long to simulate each seed
        #[arg(long, value_name = "S", default_value_t = 3600, value_parser = value_parser!(u64).range(1..=86_400))]
        seconds: u64,
        #[command(flatten)]
        runs: Runs,
    },
    /// How often the dog is right about scripted players, with and without its options, and what its mind costs
    #[command(after_help = "Example:\n  copresence bench sidekick --seeds 50")]
    Sidekick {
        /// A scene file or a built-in scene, with a game and a sidekick
        #[arg(default_value = "sidekick")]
        scene: PathBuf,
        #[command(flatten)]
        runs: Runs,
    },
    /// What a tick of a large crowd costs, and how well it walks
    #[command(after_help = "Example:\n  copresence bench crowd --agents 1000 --threads 1 --csv")]
    Crowd(super::bench_crowd::Options),
    Frame(super::bench_frame::Options),
    /// How long scenes take to load, the first time and from the cache
    #[command(after_help = "Example:\n  copresence bench load museum my-scene.toml")]
    Load(super::bench_load::Options),
    /// How often the guide understands recorded questions, and how soon it answers
    #[command(after_help = "Example:\n  copresence bench voice pilot/recordings.csv --scene my-museum.toml")]
    Voice(super::bench_voice::Options),
    /// Whether a scene's crowd gets stuck, jitters, enters obstacles or overlaps
    #[command(after_help = "Example:\n  copresence bench flow my-scene.toml --seconds 120 --seeds 5")]
    Flow {
        /// A scene file, or a built-in scene
        #[arg(default_value = "crosswalk")]
        scene: PathBuf,
        /// How long to simulate each seed
        #[arg(long, value_name = "S", default_value_t = 600, value_parser = value_parser!(u64).range(1..=86_400))]
        seconds: u64,
        #[command(flatten)]
        runs: Runs,
    },
}

#[derive(Args)]
pub struct Runs {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many seeds to run
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=200))]
    seeds: u64,
    /// Print `metric,value` rows
    #[arg(long)]
    pub csv: bool,
}

impl Runs {
    pub fn seeds(&self) -> Range<u64> {
        u64::from(self.seed)..u64::from(self.seed) + self.seeds
    }

    pub fn print(&self, tables: &[Table]) {
        let Range { start, end } = self.seeds();
        self.print_with(tables, &format!("Simulated, on seeds {start} to {}", end - 1));
    }

    pub fn print_with(&self, tables: &[Table], source: &str) {
        print(tables, self.csv, source);
    }
}

/// `source` is a sentence that says where the figures are from.
pub fn print(tables: &[Table], as_csv: bool, source: &str) {
    if as_csv {
        say("metric,value");
        tables.iter().flat_map(Table::metrics).for_each(|(metric, value)| {
            say(String::from_utf8_lossy(&csv_line([text_cell(&metric), format!("{value:.4}")])).trim_end())
        });
    } else {
        tables.iter().for_each(|table| say(table.text()));
        say(format!("{source}. docs/models/benchmarks.md explains each figure."));
    }
}

/// Tells the seconds since it was made.
fn stopwatch() -> impl Fn() -> f64 + Sync {
    #[expect(clippy::disallowed_methods, reason = "a cost is real time")]
    let began = std::time::Instant::now();
    move || began.elapsed().as_secs_f64()
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Intent(options) => options.run()?,
            Self::Fit(options) => options.run()?,
            Self::Walking(runs) => runs.print(&bench::walking::run(runs.seeds())),
            Self::Flow { scene, seconds, runs } => {
                runs.print(&bench::flow::run(Scene::open(&scene)?, runs.seeds(), seconds));
            }
            Self::Gaze { scene, seconds, runs } => {
                runs.print(&bench::gaze::run(Scene::open(&scene)?, runs.seeds(), seconds)?)
            }
            Self::Guide { scenes, runs } => {
                let scenes = scenes.iter().map(|scene| Scene::open(scene)).collect::<Result<Vec<_>>>()?;
                runs.print(&bench::guide::run(&scenes, runs.seeds())?);
            }
            Self::Sidekick { scene, runs } => {
                runs.print(&bench::sidekick::run(Scene::open(&scene)?, runs.seeds(), &stopwatch())?);
            }
            Self::Crowd(options) => options.run(&stopwatch())?,
            Self::Frame(options) => options.run()?,
            Self::Voice(options) => options.run()?,
            Self::Load(options) => options.run(&stopwatch())?,
            Self::Noise { runs, out } => {
                let is_svg = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
                anyhow::ensure!(is_svg, "`{}` is not an SVG's name. End it in .svg", out.display());
                let panels = bench::noise::run(runs.seeds());
                runs.print(&bench::noise::tables(&panels));
                std::fs::write(&out, bench::figure::svg(&panels)?)
                    .with_context(|| format!("cannot write `{}`. Choose another place with `-o`", out.display()))?;
                if !runs.csv {
                    say(format!("Wrote {}", out.display()));
                }
            }
        }
        Ok(())
    }
}
