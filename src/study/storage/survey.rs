//! Finds sessions and registers by what they hold, whatever their folders are called.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::folder::JOURNAL;
use super::register::REGISTER;
use crate::entry::{Entry, Record};
use crate::progress::Progress;
use assets::source::{Kind, Source, Table};

/// Well past `stations/a/backup/data/study/done/participant/session-1`.
const DEEPEST: usize = 12;

#[derive(Default)]
pub struct FolderScan {
    pub sessions: Vec<PathBuf>,
    /// The folders that hold a register.
    pub registers: Vec<PathBuf>,
    /// Outside the sessions.
    pub other_files: Vec<PathBuf>,
    /// Why a part could not be searched.
    pub failures: Vec<String>,
}

impl FolderScan {
    pub fn of(root: &Path) -> Result<Self> {
        let whole = dunce::canonicalize(root).with_context(|| format!("cannot read `{}`", root.display()))?;
        let walk = walkdir::WalkDir::new(whole).max_depth(DEEPEST).follow_links(true).sort_by_file_name();
        let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', '$']);
        let (mut walk, mut survey) =
            (walk.into_iter().filter_entry(|it| it.depth() == 0 || is_shown(it)), Self::default());
        while let Some(entry) = walk.next() {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    survey.failures.push(format!("A folder could not be searched: {error}"));
                    continue;
                }
            };
            // One that has lost its journal is found too, so that it is not dropped in silence.
            if path.join(JOURNAL).is_file() || path.join("session.csv").is_file() {
                walk.skip_current_dir();
                survey.sessions.push(path);
            } else if path.join(REGISTER).is_file() {
                survey.registers.push(path);
            } else if path.is_file() {
                survey.other_files.push(path);
            }
        }
        Ok(survey)
    }
}

/// Whose a session is. Its copies have the same `participant`, `number` and `began`.
#[derive(Clone, Debug)]
pub struct Identity {
    pub folder: PathBuf,
    pub study: String,
    pub participant: String,
    pub number: u32,
    pub began: Timestamp,
}

impl Identity {
    pub fn of(folder: &Path, progress: &Progress) -> Self {
        let header = &progress.header;
        Self {
            folder: folder.into(),
            study: header.study.clone(),
            participant: header.participant.clone(),
            number: header.session,
            began: progress.runs.first().map(|(_, run)| run.utc).unwrap_or_default(),
        }
    }

    /// From the journal's first line or else from `session.csv`, so that a damaged session is still found.
    pub fn read(folder: &Path) -> Option<Self> {
        Self::by_journal(folder).or_else(|| Self::by_view(folder))
    }

    fn by_journal(folder: &Path) -> Option<Self> {
        let line = BufReader::new(File::open(folder.join(JOURNAL)).ok()?).split(b'\n').next()?.ok()?;
        let record: Record = serde_json::from_str(&encoding_rs::UTF_8.decode(&line).0).ok()?;
        matches!(record.entry, Entry::Started { .. }).then(|| Self::of(folder, &Progress::of(&[record])))
    }

    fn by_view(folder: &Path) -> Option<Self> {
        let source = Source::open(Kind::Table, &folder.join("session.csv"), Path::new("")).ok()?;
        let table = Table::read(&source, ["study", "participant", "session", "utc"]).ok()?;
        let [study, participant, number, began] = table.rows[0].cells.clone();
        Some(Self {
            folder: folder.into(),
            study,
            participant,
            number: number.parse().ok()?,
            began: began.parse().ok()?,
        })
    }

    /// `session.csv` has the time to a millisecond.
    pub fn began_at(&self, moment: Timestamp) -> bool {
        self.began.as_millisecond().abs_diff(moment.as_millisecond()) <= 1
    }

    /// The folder of the register that the session lies under.
    pub fn home(&self) -> Option<&Path> {
        self.folder.ancestors().find(|folder| folder.join(REGISTER).is_file())
    }
}
