//! Finds sessions and registers by what they hold, whatever their folders are called.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::folder::JOURNAL;
use super::register::REGISTER;
use super::views;
use crate::columns::{BEGAN_UTC, PARTICIPANT, SESSION, STUDY};
use crate::format::{JournalEntry, JournalRecord};
use crate::progress::Progress;
use assets::source::{Kind, Source, Table};

/// Well past `stations/a/backup/data/study/done/participant/session-1`.
const DEEPEST: usize = 12;

/// What lies under one folder.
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
        let mut walk = walk.into_iter().filter_entry(|it| it.depth() == 0 || is_shown(it));
        let mut scan = Self::default();
        while let Some(entry) = walk.next() {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    scan.failures.push(format!("A folder could not be searched: {error}"));
                    continue;
                }
            };
            // One that has lost its journal is found too, so that it is not dropped in silence.
            if path.join(JOURNAL).is_file() || path.join(views::SESSION).is_file() {
                walk.skip_current_dir();
                scan.sessions.push(path);
            } else if path.join(REGISTER).is_file() {
                scan.registers.push(path);
            } else if path.is_file() {
                scan.other_files.push(path);
            }
        }
        Ok(scan)
    }
}

/// Whose a session is. Its copies have the same `participant`, `number` and `began`.
#[derive(Clone, Debug)]
pub struct SessionIdentity {
    pub folder: PathBuf,
    pub study: String,
    pub participant: String,
    pub number: u32,
    pub began: Timestamp,
}

impl SessionIdentity {
    pub fn of(folder: &Path, progress: &Progress) -> Self {
        let header = &progress.header;
        Self {
            folder: folder.into(),
            study: header.study.clone(),
            participant: header.participant.clone(),
            number: header.session,
            began: progress.launches.first().map(|(_, launch)| launch.utc).unwrap_or_default(),
        }
    }

    /// From the journal's first line or else from `session.csv`, so that a damaged session is still found.
    pub fn read(folder: &Path) -> Option<Self> {
        Self::by_journal(folder).or_else(|| Self::by_view(folder))
    }

    fn by_journal(folder: &Path) -> Option<Self> {
        let line = BufReader::new(File::open(folder.join(JOURNAL)).ok()?).split(b'\n').next()?.ok()?;
        let record: JournalRecord = serde_json::from_str(&encoding_rs::UTF_8.decode(&line).0).ok()?;
        matches!(record.entry, JournalEntry::Started { .. }).then(|| Self::of(folder, &Progress::of(&[record])))
    }

    fn by_view(folder: &Path) -> Option<Self> {
        let source = Source::open(Kind::Table, &folder.join(views::SESSION), Path::new("")).ok()?;
        let table = Table::read(&source, [STUDY, PARTICIPANT, SESSION, BEGAN_UTC].map(|column| column.name)).ok()?;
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
