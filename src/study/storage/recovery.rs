//! Makes up for a lost register, moved sessions and stale views, from the journals.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::folder::{StudyFolder, open_session, subfolders};
use super::register::Register;
use super::retractions::{Retracted, Retractions};
use super::scan::{FolderScan, SessionIdentity};
use super::{truncation, views, withdrawal};
use crate::format::{RegisterEntry, Status};
use crate::progress::Progress;

impl StudyFolder {
    /// The sessions that lie in the study's folder under other names than they were given, or that nobody enrolled.
    fn strays(&self, register: &Register) -> Result<Vec<SessionIdentity>> {
        let home = dunce::canonicalize(&self.path)?;
        let mut strays = Vec::new();
        for name in subfolders(&self.path).iter().filter(|name| !register.participants.contains_key(*name)) {
            strays.extend(
                FolderScan::of(&self.path.join(name))?.sessions.iter().filter_map(|it| SessionIdentity::read(it)),
            );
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
            let launches = sessions.iter().filter(|it| it.header.simulated == simulated).flat_map(|it| &it.launches);
            let latest = launches.map(|(_, launch)| launch).max_by_key(|launch| launch.utc);
            changes.extend(latest.map(|launch| RegisterEntry::Pinned {
                simulated,
                pins: launch.pins.clone(),
                accepted: Vec::new(),
            }));
        }
        for (SessionIdentity { participant, number, began, .. }, progress) in strays.into_iter().zip(sessions) {
            changes.push(RegisterEntry::Enrolled {
                participant: participant.clone(),
                slot: progress.header.slot,
                rebuilt: true,
            });
            match progress.status {
                Some(Status::Withdrawn) => {
                    changes.push(RegisterEntry::Withdrawn { participant, sessions: vec![(number, began)] })
                }
                Some(Status::Stopped) if number == 1 => changes.push(RegisterEntry::Stopped { participant }),
                _ => {}
            }
        }
        for change in changes {
            if is_lost { register.record(change)? } else { register.apply(change) }
        }
        Ok(register)
    }

    /// Writes a participant's CSV views again from the journals, and returns each session's state.
    pub fn rebuild(&self, participant: &str) -> Result<Vec<Progress>> {
        let sessions = self.sessions(participant);
        let _lock = if sessions.is_empty() { None } else { Some(self.lock_id(participant)?) };
        let rebuild = |number| {
            let folder = dunce::canonicalize(self.session(participant, number))?;
            let progress = open_session(&folder)?.1;
            let session = SessionIdentity::of(&folder, &progress);
            // The folder may have come back from a backup.
            match Retractions::read(&[], [&session])?.of(&session, progress.status == Some(Status::Stopped)) {
                Some(Retracted::Erased) => {
                    bail!("`{}` is back although it was erased. Run `study erase` again", folder.display())
                }
                Some(Retracted::Withdrawn) => withdrawal::mark_withdrawn(&folder)?,
                None => truncation::check(&folder, &progress).and_then(|()| views::rebuild(&folder, &progress))?,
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
