//! One study's folder, `DATA/<study>/`, and what can be done to it between sessions.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;

use super::journal::Journal;
use super::register::{Change, Register};
use super::{id, journal, views};
use crate::seed;
use crate::source::{check_writable, suggestion};
use crate::study::entry::{Entry, FORMAT_VERSION, Header, Record, Status};
use crate::study::progress::Progress;

pub const JOURNAL: &str = "journal.jsonl";

#[derive(Clone)]
pub struct StudyFolder {
    pub path: PathBuf,
}

/// Keeps other programs off an id or a slot. The system lets go of it if the program dies.
pub struct Hold {
    _file: File,
}

pub fn open_session(folder: &Path) -> Result<(Journal<Record>, Progress)> {
    let path = folder.join(JOURNAL);
    let (journal, records) = Journal::<Record>::open(&path)?;
    let Some(Entry::Started { header, .. }) = records.first().map(|record| &record.entry) else {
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

fn subfolders(folder: &Path) -> Vec<String> {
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
            fs::create_dir_all(path.join(".holds"))?;
            let mut file = tempfile::tempfile_in(&path)?;
            file.write_all(&[0; 1 << 16]).and_then(|()| file.sync_data()).and_then(|()| journal::sync_parent(&path))
        };
        probe().with_context(|| {
            format!("cannot write to the data folder `{}`. Choose another, or free some space", path.display())
        })?;
        Ok(Self { path })
    }

    pub fn existing(data: &Path, study: &str) -> Result<Self> {
        let help = suggestion(study, &subfolders(data));
        ensure!(data.join(study).is_dir(), "`{}` has no data of a study `{study}`: {help}", data.display());
        Self::create(data, study)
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

    /// The register, with anyone added whose folder was copied here.
    pub(super) fn register(&self) -> Result<Register> {
        let mut register = Register::open(&self.path)?;
        for participant in self.participants() {
            if let (false, Some(&last)) =
                (register.participants.contains_key(&participant), self.sessions(&participant).last())
            {
                let progress = open_session(&self.session(&participant, last))?.1;
                let gave_up = matches!(progress.status, Some(Status::Withdrawn | Status::Stopped));
                register.participants.insert(participant, (!gave_up).then_some(progress.header.slot));
            }
        }
        Ok(register)
    }

    /// None if another program has it.
    pub(super) fn hold(&self, name: &str) -> Result<Option<Hold>> {
        let path = self.path.join(".holds").join(name);
        let context = || format!("cannot lock `{}`", path.display());
        let file = File::options().write(true).create(true).truncate(false).open(&path).with_context(context)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Hold { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).with_context(context),
        }
    }

    /// The file is named by a hash, so that an id is not left behind by someone who declines.
    pub(super) fn hold_id(&self, participant: &str) -> Result<Hold> {
        id::check(participant)?;
        self.hold(&format!("id-{:08x}", seed::derive(0, participant.to_lowercase()) as u32))?.with_context(|| {
            format!("`{participant}` is in a session right now, in another Copresence. Close that, or use another id")
        })
    }

    fn hold_known(&self, participant: &str, register: &Register) -> Result<Hold> {
        let known: Vec<_> = register.participants.keys().collect();
        let (folder, help) = (self.path.display(), suggestion(participant, &known));
        ensure!(
            register.participants.contains_key(participant),
            "`{folder}` has no participant `{participant}`: {help}"
        );
        self.hold_id(participant)
    }

    /// Keeps the data, marks it, and frees the order for the next participant.
    pub fn withdraw(&self, participant: &str) -> Result<()> {
        let mut register = self.register()?;
        let _hold = self.hold_known(participant, &register)?;
        register.record(Change::Withdrawn { participant: participant.into() })?;
        for number in self.sessions(participant) {
            let folder = self.session(participant, number);
            let (mut journal, progress) = open_session(&folder)?;
            if progress.status != Some(Status::Withdrawn) {
                let logged =
                    Entry::Logged { source: "operator".into(), what: "withdraw".into(), detail: String::new() };
                for entry in [logged, Entry::Ended { status: Status::Withdrawn }] {
                    journal.append(&Record { session_s: progress.session_s_at(Timestamp::now()), entry })?;
                }
            }
            views::rebuild(&folder, &open_session(&folder)?.1)?;
        }
        Ok(())
    }

    /// Deletes all of a participant's data. The register keeps the id and the date.
    pub fn erase(&self, participant: &str) -> Result<()> {
        let mut register = Register::open(&self.path)?;
        // A damaged journal must not stand in the way, so none is read.
        register.participants.extend(self.participants().into_iter().map(|name| (name, None)));
        let _hold = self.hold_known(participant, &register)?;
        register.record(Change::Erased { participant: participant.into() })?;
        let folder = self.path.join(participant);
        if folder.exists() {
            let help = "Close what has its files open, and erase again";
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot delete all of `{}`. {help}", folder.display()))?;
        }
        let is_theirs = |name: &&String| {
            let mut sessions = self.sessions(name).into_iter().map(|number| open_session(&self.session(name, number)));
            sessions.any(|session| session.is_ok_and(|(_, progress)| progress.header.participant == participant))
        };
        match subfolders(&self.path).iter().find(is_theirs) {
            Some(copy) => bail!(
                "their own folder is deleted, but `{}` holds a copy. Delete that too",
                self.path.join(copy).display()
            ),
            None => Ok(()),
        }
    }

    /// Each session's state, with nothing locked or written.
    pub fn read(&self, participant: &str) -> Result<Vec<Progress>> {
        let sessions = self.sessions(participant).into_iter();
        sessions.map(|number| Ok(open_session(&self.session(participant, number))?.1)).collect()
    }

    /// Writes a participant's CSV views again from the journals, and returns each session's state.
    pub fn rebuild(&self, participant: &str) -> Result<Vec<Progress>> {
        let sessions = self.sessions(participant);
        let _hold = if sessions.is_empty() { None } else { Some(self.hold_id(participant)?) };
        let rebuild = |number| {
            let folder = self.session(participant, number);
            let progress = open_session(&folder)?.1;
            views::rebuild(&folder, &progress).map(|()| progress)
        };
        sessions.into_iter().map(rebuild).collect()
    }
}
