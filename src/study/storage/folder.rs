//! One study's folder, `DATA/<study>/`, and what can be done to it between sessions.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::consent::{Consent, Retracted};
use super::journal::{self, Journal};
use super::register::{Change, Register};
use super::survey::{FolderScan, Identity};
use super::{id, intact, retract, views};
use crate::entry::{Entry, FORMAT_VERSION, Header, Record, Status};
use crate::progress::Progress;
use assets::source::check_writable;
use base::check::suggestion;
use base::seed;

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
            fs::create_dir_all(&path)?;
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

    /// The sessions that lie in the study's folder under other names than they were given, or that nobody enrolled.
    fn strays(&self, register: &Register) -> Result<Vec<Identity>> {
        let (home, mut strays) = (dunce::canonicalize(&self.path)?, Vec::new());
        for name in subfolders(&self.path).iter().filter(|name| !register.participants.contains_key(*name)) {
            strays.extend(FolderScan::of(&self.path.join(name))?.sessions.iter().filter_map(|it| Identity::read(it)));
        }
        // A backup, or another station's data, has a register of its own.
        strays.retain(|stray| stray.home().is_none_or(|other| other == home || !other.starts_with(&home)));
        Ok(strays)
    }

    /// Where a participant's sessions are, if their folder has been moved or renamed.
    pub(super) fn moved(&self, participant: &str, register: &Register) -> Result<Option<PathBuf>> {
        let is_here = !self.sessions(participant).is_empty() || !register.participants.contains_key(participant);
        let strays = if is_here { Vec::new() } else { self.strays(register)? };
        Ok(strays.into_iter().find(|stray| stray.participant == participant).map(|stray| stray.folder))
    }

    /// The register, with all added that only the journals have. A lost register is written again.
    pub(super) fn register(&self) -> Result<Register> {
        let mut register = Register::open(&self.path)?;
        let is_lost = register.participants.is_empty();
        let mut strays = self.strays(&register)?;
        strays.retain(|stray| !register.participants.contains_key(&stray.participant));
        strays.sort_by_key(|stray| stray.began);
        let sessions = strays.iter().map(|stray| open_session(&stray.folder).map(|(_, progress)| progress));
        let sessions = sessions.collect::<Result<Vec<_>>>()?;
        let mut changes = Vec::new();
        for simulated in [false, true].into_iter().filter(|&it| register.pins[usize::from(it)].is_none()) {
            let runs = sessions.iter().filter(|it| it.header.simulated == simulated).flat_map(|it| &it.runs);
            let latest = runs.map(|(_, run)| run).max_by_key(|run| run.utc);
            changes.extend(latest.map(|run| Change::Pinned {
                simulated,
                pins: run.pins.clone(),
                accepted: Vec::new(),
            }));
        }
        for (Identity { participant, number, began, .. }, progress) in strays.into_iter().zip(sessions) {
            changes.push(Change::Enrolled {
                participant: participant.clone(),
                slot: progress.header.slot,
                rebuilt: true,
            });
            match progress.status {
                Some(Status::Withdrawn) => {
                    changes.push(Change::Withdrawn { participant, sessions: vec![(number, began)] })
                }
                Some(Status::Stopped) if number == 1 => changes.push(Change::Stopped { participant }),
                _ => {}
            }
        }
        for change in changes {
            if is_lost { register.record(change)? } else { register.apply(change) }
        }
        Ok(register)
    }

    /// None if another program has it.
    pub(super) fn hold(&self, name: &str) -> Result<Option<Hold>> {
        let path = self.path.join(".holds").join(name);
        let context = || format!("cannot lock `{}`", path.display());
        fs::create_dir_all(self.path.join(".holds")).with_context(context)?;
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

    /// Writes a participant's CSV views again from the journals, and returns each session's state.
    pub fn rebuild(&self, participant: &str) -> Result<Vec<Progress>> {
        let sessions = self.sessions(participant);
        let _hold = if sessions.is_empty() { None } else { Some(self.hold_id(participant)?) };
        let rebuild = |number| {
            let folder = dunce::canonicalize(self.session(participant, number))?;
            let progress = open_session(&folder)?.1;
            let session = Identity::of(&folder, &progress);
            // The folder may have come back from a backup.
            match Consent::read(&[], [&session])?.of(&session, progress.status == Some(Status::Stopped)) {
                Some(Retracted::Erased) => {
                    bail!("`{}` is back although it was erased. Run `study erase` again", folder.display())
                }
                Some(Retracted::Withdrawn) => retract::mark_withdrawn(&folder)?,
                None => intact::check(&folder, &progress).and_then(|()| views::rebuild(&folder, &progress))?,
            }
            Ok(open_session(&folder)?.1)
        };
        sessions.into_iter().map(rebuild).collect()
    }

    /// Writes the register again if it is lost.
    pub fn rebuild_register(&self) -> Result<()> {
        self.register().map(drop)
    }
}
