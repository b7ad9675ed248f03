//! One study's folder, `DATA/<study>/`, and where its sessions lie in it.

use std::fs::{self};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::json_lines::JsonLines;
use super::{disk, id};
use crate::format::{FORMAT_VERSION, Header, JournalEntry, JournalRecord};
use crate::progress::Progress;
use assets::source::check_writable;
use base::check::suggestion;

pub const JOURNAL: &str = "journal.jsonl";

/// Holds a study's register, its participants' sessions and its copies of assets.
#[derive(Clone)]
pub struct StudyFolder {
    pub path: PathBuf,
}

pub fn open_session(folder: &Path) -> Result<(JsonLines<JournalRecord>, Progress)> {
    let path = folder.join(JOURNAL);
    let (journal, records) = JsonLines::<JournalRecord>::open(&path)?;
    let Some(JournalEntry::Started { header, .. }) = records.first().map(|record| &record.entry) else {
        bail!(
            "`{}` is missing or has no first record. Restore it from a backup, or move its folder away",
            path.display()
        );
    };
    ensure!(
        header.format <= FORMAT_VERSION,
        "`{}` has format {}. Use a later Copresence",
        path.display(),
        header.format
    );
    Ok((journal, Progress::of(&records)))
}

/// Where a session keeps the copies of what it ran from its `launch`, counted from 1, if that brought changes.
pub(super) fn files_of_launch(session: &Path, launch: usize) -> PathBuf {
    if launch > 1 { session.join(format!("files-{launch}")) } else { session.join("files") }
}

/// The copies that a session went by after this many launches.
pub fn files_after(session: &Path, launches: usize) -> PathBuf {
    let mut changed = (2..=launches).rev().map(|launch| files_of_launch(session, launch));
    changed.find(|folder| folder.is_dir()).unwrap_or_else(|| files_of_launch(session, 1))
}

pub(super) fn subfolders(folder: &Path) -> Vec<String> {
    let folders = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
    let mut names: Vec<_> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

impl StudyFolder {
    /// Makes the folder, and proves that it takes data.
    pub fn create(data: &Path, study: &str) -> Result<Self> {
        let is_one_name = matches!(Path::new(study).components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        ensure!(is_one_name, "`{study}` cannot name a folder. Rename the study's file");
        let path = data.join(study);
        check_writable(&path)?;
        let probe = || {
            fs::create_dir_all(&path)?;
            let mut file = tempfile::tempfile_in(&path)?;
            file.write_all(&[0; 1 << 16]).and_then(|()| file.sync_data()).and_then(|()| disk::sync_parent(&path))
        };
        probe().with_context(|| {
            format!("cannot write to the data folder `{}`. Choose another, or free some space", path.display())
        })?;
        Ok(Self { path })
    }

    pub fn existing(data: &Path, study: &str) -> Result<Self> {
        let help = suggestion(study, &subfolders(data));
        ensure!(data.join(study).is_dir(), "`{}` has no data of a study `{study}`: {help}", data.display());
        // No proof that it takes data, as an erasure has to work on a full disk.
        Ok(Self { path: data.join(study) })
    }

    /// Other folders, such as an analysis or a copy that Windows has named, are left alone.
    pub fn participants(&self) -> Vec<String> {
        subfolders(&self.path)
            .into_iter()
            .filter(|name| id::check(name).is_ok() && !self.sessions(name).is_empty())
            .collect()
    }

    /// The numbers of a participant's sessions, in order.
    pub fn sessions(&self, participant: &str) -> Vec<u32> {
        let names = subfolders(&self.path.join(participant));
        let mut numbers: Vec<_> = names.iter().filter_map(|name| name.strip_prefix("session-")?.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    pub fn session(&self, participant: &str, number: u32) -> PathBuf {
        self.path.join(participant).join(format!("session-{number}"))
    }

    /// That of the participant's latest session.
    pub(super) fn header(&self, participant: &str) -> Result<Option<Header>> {
        let latest = self.sessions(participant).pop();
        latest.map(|number| Ok(open_session(&self.session(participant, number))?.1.header)).transpose()
    }
}
