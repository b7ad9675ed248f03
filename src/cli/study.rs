//! The `study` commands.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, Subcommand, value_parser};

use super::DisplayArgs;
use super::rehearse::Rehearse;
use app::{Display, LoadedContent, SessionRequest};
use base::console::{say, warn};
use study::Study;
use study::allocator::Allocator;
use study::storage::{Choices, StartKind, StartRefusal, StudyFolder};
use trial::files::csv_line;
use trial::files::text_cell;

pub const MOST_PARTICIPANTS: i64 = 10_000;

#[derive(Subcommand)]
pub enum Command {
    Run(Run),
    Rehearse(Rehearse),
    Plan(Plan),
    Power(super::power::Power),
    #[command(alias = "analyse")]
    Analyze(super::analyze::Analyze),
    Export(super::export::Export),
    Fit(super::fit::Fit),
    /// Mark a participant as withdrawn, and give their order to the next. Their data stays
    #[command(after_help = "Example:\n  copresence study withdraw atom --participant P07")]
    Withdraw {
        #[command(flatten)]
        stored: DataArgs,
        /// The id that the participant was run under
        #[arg(long, value_name = "ID")]
        participant: String,
    },
    /// Delete all of a participant's data, at their request. This cannot be undone
    #[command(after_help = "Example:\n  copresence study erase atom --participant P07 --confirm P07")]
    Erase {
        #[command(flatten)]
        stored: DataArgs,
        /// The id that the participant was run under
        #[arg(long, value_name = "ID")]
        participant: String,
        /// The same id again
        #[arg(long, value_name = "ID")]
        confirm: String,
    },
    /// Write every session's CSV files again from its journal, and list the sessions
    #[command(after_help = "Example:\n  copresence study rebuild atom --data data")]
    Rebuild(DataArgs),
}

#[derive(Args)]
pub struct StudyArgs {
    /// A study file, or the name of a built-in study, such as atom or paval
    pub study: PathBuf,
    /// Decides the sequence of orders and groups, and the casts [default: the study's, which is 0 unless it says otherwise]
    #[arg(long)]
    pub seed: Option<u64>,
}

impl StudyArgs {
    pub fn open(&self) -> Result<Study> {
        let study = Study::open(&self.study)?.seeded(self.seed);
        study.warnings.iter().for_each(warn);
        Ok(study)
    }
}

#[derive(Args)]
pub struct DataArgs {
    /// The study's name or file
    study: PathBuf,
    /// The data folder
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

impl DataArgs {
    fn open(&self) -> Result<StudyFolder> {
        let is_file = self.study.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let name = if is_file { self.study.file_stem() } else { self.study.file_name() };
        StudyFolder::existing(&self.data, &name.unwrap_or_default().to_string_lossy())
    }
}

/// Adds the flags that get past an obstacle.
fn with_way_out(error: anyhow::Error) -> anyhow::Error {
    let flags = match error.downcast_ref() {
        Some(StartRefusal::Known { resumable: true, .. }) => {
            "Add `--resume` to go on with it, or `--new-session` to start another"
        }
        Some(StartRefusal::Known { next_visit: Some(next), .. }) => {
            &format!("Add `--visit {next}` to go on to the next, or `--new-session` to repeat it")
        }
        Some(StartRefusal::NeedsGroup(_)) => "Name it with `--group`",
        Some(StartRefusal::NeedsLanguage(_)) => "Name it with `--language`",
        Some(StartRefusal::Known { .. }) => "Use another id, or add `--new-session` if this is the same person",
        Some(StartRefusal::Changed(_)) => {
            "Undo that, use another data folder, or add `--accept-changes`, which is logged"
        }
        Some(StartRefusal::RoomTooSmall(_)) => "`--ignore-play-area` starts anyway, and is logged",
        None => return error,
    };
    anyhow!("{error}. {flags}")
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Run(command) => command.run().map_err(with_way_out),
            Self::Rehearse(command) => command.run().map_err(with_way_out),
            Self::Plan(command) => command.run(),
            Self::Power(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Withdraw { stored, participant } => {
                stored.open()?.withdraw(&participant)?.iter().for_each(warn);
                say(format!("{participant} is withdrawn, and their order is free"));
                Ok(())
            }
            Self::Erase { stored, participant, confirm } => {
                ensure!(
                    confirm == participant,
                    "`--confirm {confirm}` does not repeat the id `{participant}`. Nothing was deleted"
                );
                stored.open()?.erase(&participant)?.iter().for_each(warn);
                say(format!(
                    "The data of {participant} is deleted. Remember the backups and analyses outside the data folder"
                ));
                Ok(())
            }
            Self::Rebuild(stored) => rebuild(&stored.open()?),
        }
    }
}

/// One damaged or running session does not keep the others from being rebuilt.
fn rebuild(folder: &StudyFolder) -> Result<()> {
    let mut failures = 0;
    if let Err(error) = folder.rebuild_register() {
        warn(format!("{error:#}"));
    }
    for participant in folder.participants() {
        let sessions = match folder.rebuild(&participant) {
            Ok(sessions) => sessions,
            Err(error) => {
                warn(format!("{error:#}"));
                failures += 1;
                continue;
            }
        };
        for progress in sessions {
            let header = &progress.header;
            let status = progress.status_name();
            say(format!("{participant} session {}: order {}, {status}", header.session, header.order));
        }
    }
    ensure!(failures == 0, "{failures} participants' files could not be rebuilt, as told above");
    Ok(())
}

/// Run one participant's session. It never falls back from the headset to a window
#[derive(Args)]
#[command(after_help = "Example:\n  copresence study run atom --participant P01")]
pub struct Run {
    #[command(flatten)]
    study: StudyArgs,
    /// Letters, digits, - and _
    #[arg(long, value_name = "ID")]
    participant: String,
    /// The data folder
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Go on with this id's unfinished session
    #[arg(long, conflicts_with = "new_session")]
    resume: bool,
    /// Start a further session for a known id
    #[arg(long)]
    new_session: bool,
    /// Which visit to start, in a study that has several [default: the first]
    #[arg(long, value_name = "N")]
    visit: Option<u32>,
    /// A new participant's level of the study's assigned factor. Join the levels of several with +
    #[arg(long, value_name = "LEVEL")]
    group: Option<String>,
    /// One of the study's languages [default: the one that the participant had before]
    #[arg(long)]
    language: Option<String>,
    /// Start although the study differs from what earlier participants met
    #[arg(long)]
    accept_changes: bool,
    /// Start although the walk does not fit the play area
    #[arg(long)]
    ignore_play_area: bool,
    #[command(flatten)]
    display: DisplayArgs,
}

impl Run {
    fn run(self) -> Result<()> {
        let Self {
            study: StudyArgs { study, seed },
            participant,
            data,
            resume,
            new_session,
            visit,
            group,
            language,
            accept_changes,
            ignore_play_area,
            display,
        } = self;
        let start = if resume {
            StartKind::Resume
        } else if new_session {
            StartKind::NewSession
        } else {
            StartKind::First
        };
        if let Some(preset) = display.quality {
            bail!(
                "a study fixes its quality, so that all participants see the same. Leave `--quality` out, and write \
                 `quality = \"{}\"` at the top of the study's file",
                preset.name()
            );
        }
        let choices = Choices { visit, group, language };
        let request =
            SessionRequest { study, data, participant, seed, start, choices, accept_changes, ignore_play_area };
        let content = LoadedContent::study(&request, !display.desktop, &display.microphone.input())?;
        let screen = if display.desktop { Display::window()? } else { Display::headset()? };
        screen.run(Some(content), display.settings())
    }
}

/// Print the participants' orders as CSV
#[derive(Args)]
#[command(after_help = "Example:\n  copresence study plan atom --participants 12 > orders.csv")]
pub struct Plan {
    #[command(flatten)]
    study: StudyArgs,
    /// How many to plan for
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_PARTICIPANTS))]
    participants: u32,
}

impl Plan {
    fn run(self) -> Result<()> {
        let study = self.study.open()?;
        let count = self.participants as usize;
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        let mut print = || {
            let visits = study.visit_count();
            writeln!(out, "participant,trial,scene,condition{}", if visits > 1 { ",visit" } else { "" })?;
            let mut allocator = Allocator::new(&study);
            for (slot, visit) in (0..count).flat_map(|slot| (1..=visits).map(move |visit| (slot, visit))) {
                allocator.visit = visit;
                for trial in allocator.unnumbered_plan(slot).trials() {
                    let cells = [
                        (slot + 1).to_string(),
                        trial.trial.to_string(),
                        text_cell(&trial.scene),
                        trial.condition.clone(),
                    ];
                    out.write_all(&csv_line(cells.into_iter().chain((visits > 1).then(|| visit.to_string()))))?;
                }
            }
            out.flush()
        };
        match print() {
            // Whoever reads has seen enough.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {}
            other => other?,
        }
        if let Some(warning) = study.imbalance(count) {
            warn(warning);
        }
        Ok(())
    }
}
