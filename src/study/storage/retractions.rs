//! Which sessions a withdrawal or an erasure covers, in any copy of the data.
//!
//! An id does not tell, because two stations may give one id to two people. So a register notes when each of the
//! person's sessions began. Where it has not, the id counts unless another register enrolled somebody else under it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;

use super::register;
use super::scan::SessionIdentity;
use crate::format::RegisterEntry;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Retracted {
    Withdrawn,
    Erased,
}

struct Retraction {
    kind: Retracted,
    utc: Timestamp,
    /// The number and the start of each session that was found.
    sessions: Vec<(u32, Timestamp)>,
    /// The person's enrolments before it, which a copy of the register has too.
    enrolled: BTreeSet<Timestamp>,
    /// Format 1 also says `withdrawn` when an answer stops a first session.
    may_be_stop: bool,
}

/// The withdrawals and erasures of some registers.
#[derive(Default)]
pub struct Retractions {
    /// By the register's folder, then by id.
    enrolments: BTreeMap<PathBuf, BTreeMap<String, BTreeSet<Timestamp>>>,
    retractions: BTreeMap<String, Vec<Retraction>>,
}

impl Retractions {
    /// Of the registers in these folders, and of those that the sessions lie under. Nothing is locked or written.
    pub fn read<'a>(registers: &'a [PathBuf], sessions: impl IntoIterator<Item = &'a SessionIdentity>) -> Result<Self> {
        let above = sessions.into_iter().flat_map(|session| session.folder.ancestors().skip(1));
        let folders: BTreeSet<_> = registers.iter().map(PathBuf::as_path).chain(above).collect();
        let mut retractions = Self::default();
        folders.into_iter().try_for_each(|folder| retractions.add(folder))?;
        Ok(retractions)
    }

    fn add(&mut self, folder: &Path) -> Result<()> {
        let enrolments = self.enrolments.entry(folder.into()).or_default();
        let mut active = BTreeSet::new();
        for (utc, change) in register::legible_changes(folder)? {
            let (kind, participant, sessions) = match change {
                RegisterEntry::Enrolled { participant, rebuilt, .. } => {
                    let times = enrolments.entry(participant.clone()).or_default();
                    if !rebuilt {
                        times.insert(utc);
                    }
                    active.insert(participant);
                    continue;
                }
                RegisterEntry::Stopped { participant } => {
                    active.remove(&participant);
                    continue;
                }
                RegisterEntry::Pinned { .. } => continue,
                RegisterEntry::Withdrawn { participant, sessions } => (Retracted::Withdrawn, participant, sessions),
                RegisterEntry::Erased { participant, sessions } => (Retracted::Erased, participant, sessions),
            };
            let may_be_stop = active.remove(&participant) && kind == Retracted::Withdrawn && sessions.is_empty();
            let enrolled = enrolments.get(&participant).cloned().unwrap_or_default();
            let retraction = Retraction { kind, utc, sessions, enrolled, may_be_stop };
            self.retractions.entry(participant).or_default().push(retraction);
        }
        Ok(())
    }

    /// When the register in `folder` enrolled this id.
    pub fn enrolments(&self, folder: &Path, participant: &str) -> BTreeSet<Timestamp> {
        self.enrolments.get(folder).and_then(|ids| ids.get(participant)).cloned().unwrap_or_default()
    }

    /// Whether the session's own register has its id for another person than the one who was `enrolled` then.
    pub fn is_namesake(&self, session: &SessionIdentity, enrolled: &BTreeSet<Timestamp>) -> bool {
        let own = session.home().map(|home| self.enrolments(home, &session.participant)).unwrap_or_default();
        !own.is_empty() && !enrolled.is_empty() && own.is_disjoint(enrolled)
    }

    /// `was_stopped` says that an answer stopped this session.
    pub fn of(&self, session: &SessionIdentity, was_stopped: bool) -> Option<Retracted> {
        let covers = |retraction: &&Retraction| {
            let noted: Vec<_> = retraction.sessions.iter().filter(|(number, _)| *number == session.number).collect();
            if !noted.is_empty() {
                return noted.iter().any(|(_, began)| session.began_at(*began));
            }
            let is_the_stop = retraction.may_be_stop && was_stopped && session.number == 1;
            session.began <= retraction.utc && !is_the_stop && !self.is_namesake(session, &retraction.enrolled)
        };
        self.retractions.get(&session.participant)?.iter().filter(covers).map(|retraction| retraction.kind).max()
    }
}
