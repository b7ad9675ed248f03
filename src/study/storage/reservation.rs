//! Starting or resuming a session: the id, its order, and the study's pins.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;

use super::assets::AssetList;
use super::folder::{StudyFolder, open_session};
use super::locks::FileLock;
use super::recorder::Recorder;
use super::register::Register;
use super::writer::Writer;
use super::{id, pins, truncation};
use crate::Study;
use crate::allocator::Allocator;
use crate::entry::Equipment;
use crate::format::{FORMAT_VERSION, Header, JournalEntry, JournalRecord, Launch};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::session::Session;
use assets::source::Asset;
use base::hash::Pins;

/// What the operator means by an id.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Visit {
    #[default]
    First,
    Resume,
    NewSession,
}

/// Who is to have a session, and with which version of the study.
#[derive(Clone, Debug, Default)]
pub struct ReservationRequest {
    pub participant: String,
    pub visit: Visit,
    pub simulated: bool,
    pub accept_changes: bool,
    pub pins: Pins,
}

/// A refusal that the operator can get past by making a choice.
#[derive(Clone, Debug, PartialEq)]
pub enum StartRefusal {
    Known { participant: String, last: u32, resumable: bool },
    Changed(Vec<String>),
    RoomTooSmall(String),
}

impl fmt::Display for StartRefusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Known { participant, last, resumable: true } => {
                write!(out, "`{participant}` has not finished session {last}")
            }
            Self::Known { participant, last, .. } => write!(out, "`{participant}` has already had session {last}"),
            Self::Changed(changes) => {
                write!(out, "the study differs from what earlier participants met: {}", changes.join("; "))
            }
            Self::RoomTooSmall(why) => out.write_str(why),
        }
    }
}

impl std::error::Error for StartRefusal {}

/// An id and an order, held against other programs. Nothing about it is on disk yet.
pub struct Reservation {
    pub(super) study: Arc<Study>,
    pub(super) folder: StudyFolder,
    pub(super) header: Header,
    pub plan: Plan,
    pub(super) pins: Pins,
    pub(super) assets: AssetList,
    pub(super) accepted: Vec<String>,
    pub(super) progress: Progress,
    /// Until the register has the slot.
    pub(super) slot_lock: Option<FileLock>,
    _id_lock: FileLock,
}

fn changes(register: &Register, pins: &Pins, simulated: bool, accept: bool) -> Result<Vec<String>> {
    let changes = register.pins[usize::from(simulated)]
        .as_ref()
        .map(|pinned| pins::differences(pinned, pins))
        .unwrap_or_default();
    ensure!(accept || changes.is_empty(), StartRefusal::Changed(changes));
    Ok(changes)
}

impl StudyFolder {
    /// What sessions of this kind are pinned to, once there has been one.
    pub fn pinned(&self, simulated: bool) -> Result<Option<Pins>> {
        Ok(self.register()?.pins[usize::from(simulated)].take())
    }

    pub fn check_pins(&self, pins: &Pins, simulated: bool, accept_changes: bool) -> Result<()> {
        changes(&self.register()?, pins, simulated, accept_changes).map(drop)
    }

    pub fn claim(&self, study: &Arc<Study>, request: ReservationRequest) -> Result<Reservation> {
        let ReservationRequest { participant, visit, simulated, accept_changes, pins } = request;
        let id_lock = self.lock_id(&participant)?;
        ensure!(
            simulated == id::is_simulated(&participant),
            "ids that start with `sim-` are kept for rehearsals. Use another than `{participant}`"
        );
        let register = self.register()?;
        let mut known = register.participants.keys().cloned().chain(self.participants());
        if let Some(other) = known.find(|other| *other != participant && other.eq_ignore_ascii_case(&participant)) {
            bail!(
                "`{participant}` differs from `{other}` only in case, and Windows would mix up their folders. Use `{other}` for the same person, or another id"
            );
        }
        if let Some(moved) = self.moved(&participant, &register)? {
            bail!(
                "`{participant}` has a session in `{}`. Move it back to `{}`, or use another id",
                moved.display(),
                self.path.join(&participant).display()
            );
        }
        ensure!(
            !register.erased.contains(&participant) || self.sessions(&participant).is_empty(),
            "`{}` is back although it was erased. Run `study erase` again",
            self.path.join(&participant).display()
        );
        let enrolled = register.participants.get(&participant).copied().flatten();
        let (session, progress) = self.session_for(&participant, visit, enrolled.is_some())?;
        let accepted = changes(&register, &pins, simulated, accept_changes)?;
        // Someone who comes back keeps their group and order, even after a withdrawal.
        let earlier = self.header(&participant).or_else(|error| enrolled.map(|_| None).ok_or(error))?;
        let (slot, slot_lock) = match earlier.as_ref().map(|header| header.slot).or(enrolled) {
            Some(slot) => (slot, None),
            None => self.lock_slot(&register, simulated)?,
        };
        let plan = match earlier.as_ref().and_then(|header| study.plan_of(header)) {
            Some(plan) => plan,
            None if progress.launches.is_empty() => self.allocate(study, &register, (slot, earlier), simulated),
            None => bail!(
                "session {session} of `{participant}` cannot be resumed, because the study's steps or trials have \
                 changed. Put back the files kept in `{}`, or start a new session",
                self.session(&participant, session).join("files").display()
            ),
        };
        let header = Header {
            format: FORMAT_VERSION,
            study: study.name.clone(),
            participant,
            session,
            simulated,
            slot,
            order: plan.order,
            group: plan.group.clone(),
            seed: plan.seed,
            outline: plan.outline(study),
        };
        Ok(Reservation {
            study: study.clone(),
            folder: self.clone(),
            header,
            plan,
            pins,
            assets: AssetList::default(),
            accepted,
            progress,
            slot_lock,
            _id_lock: id_lock,
        })
    }

    /// The session's number, and what it holds so far.
    fn session_for(&self, participant: &str, visit: Visit, enrolled: bool) -> Result<(u32, Progress)> {
        let Some(&last) = self.sessions(participant).last() else {
            ensure!(
                visit != Visit::Resume || enrolled,
                "`{}` has no session of `{participant}` to resume. Check the id and the data folder",
                self.path.display()
            );
            return Ok((1, Progress::default()));
        };
        if visit == Visit::NewSession {
            return Ok((last + 1, Progress::default()));
        }
        let progress = open_session(&self.session(participant, last))?.1;
        if visit == Visit::Resume {
            truncation::check(&self.session(participant, last), &progress)?;
        }
        let resumable = enrolled && progress.status.is_none();
        if visit != Visit::Resume || !resumable {
            bail!(StartRefusal::Known { participant: participant.into(), last, resumable });
        }
        Ok((last, progress))
    }

    /// The plan for a slot, in view of the orders that others were really given. `own` is the holder's earlier session.
    fn allocate(
        &self,
        study: &Study,
        register: &Register,
        (slot, own): (usize, Option<Header>),
        simulated: bool,
    ) -> Plan {
        let alike = register.participants.iter().filter(|(other, _)| id::is_simulated(other) == simulated);
        let holders: BTreeMap<_, _> = alike.filter_map(|(other, slot)| Some(((*slot)?, other))).collect();
        // A damaged journal must not keep the next participant waiting.
        let stored = |other| if other == slot { own.clone() } else { self.header(holders.get(&other)?).ok()? };
        Allocator::after(study, &stored).plan(slot)
    }

    /// The first free one, so that what a withdrawal leaves unbalanced is made up for at once.
    fn lock_slot(&self, register: &Register, simulated: bool) -> Result<(usize, Option<FileLock>)> {
        let alike = register.participants.iter().filter(|(other, _)| id::is_simulated(other) == simulated);
        let taken: BTreeSet<_> = alike.filter_map(|(_, slot)| *slot).collect();
        for slot in (0..usize::MAX).filter(|slot| !taken.contains(slot)) {
            // Someone at another station may be reading the consent page with this order in hand.
            if let Some(lock) = self.try_lock(&format!("{}slot-{slot}", if simulated { "sim-" } else { "" }))? {
                return Ok((slot, Some(lock)));
            }
        }
        unreachable!("slots never run out")
    }
}

impl Reservation {
    /// Copies into the study's folder what it lacks. That is nobody's data, so it need not wait for consent.
    pub fn with_copies(self, assets: &[Asset]) -> Result<Self> {
        let _alone = Register::open(&self.folder.path)?;
        Ok(Self { assets: AssetList::store(&self.folder.path, assets)?, ..self })
    }

    pub(super) fn session_folder(&self) -> std::path::PathBuf {
        self.folder.session(&self.header.participant, self.header.session)
    }

    /// Starts the session's clock. `cast` fills the scenes that name none.
    pub fn begin(self, equipment: Equipment, cast: Vec<String>) -> (Session, Recorder) {
        let utc = Timestamp::now();
        let equipment = Equipment { quality: equipment.quality.and(Some(self.study.quality)), ..equipment };
        let launch = Launch {
            utc,
            program: env!("CARGO_PKG_VERSION").into(),
            equipment: equipment.into(),
            pins: self.pins.clone(),
        };
        let entry = if self.progress.launches.is_empty() {
            JournalEntry::Started { header: self.header.clone(), launch }
        } else {
            JournalEntry::Resumed { launch }
        };
        let opening = JournalRecord { session_s: self.progress.session_s_at(utc), entry };
        let mut session = Session::new(self.study.clone(), self.plan.clone(), self.progress.clone(), opening, cast);
        for change in &self.accepted {
            session.log("operator", "accept_change", change);
        }
        (session, Recorder::spawn(Writer::new(self)))
    }
}
