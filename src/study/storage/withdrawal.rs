//! Withdrawing and erasing a participant, wherever in the data folder their sessions lie.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;

use super::folder::{StudyFolder, open_session};
use super::locks::FileLock;
use super::register::Register;
use super::retractions::{Retracted, Retractions};
use super::scan::{FolderScan, SessionIdentity};
use super::{analysis_folder, truncation, views};
use crate::columns::{PARTICIPANT, STUDY};
use crate::format::{JournalEntry, JournalRecord, LogLine, RegisterEntry, Status};
use assets::source::{Kind, Source, Table, has_extension};
use base::check::suggestion;

/// All that the data folder has of one participant.
struct ParticipantData {
    sessions: Vec<SessionIdentity>,
    /// Those of other people, in the study's folder.
    others: Vec<SessionIdentity>,
    /// Outside the sessions, the tables that have rows of theirs.
    tables: Vec<PathBuf>,
    /// Why a part of the data folder could not be searched.
    failures: Vec<String>,
    _lock: FileLock,
}

impl ParticipantData {
    fn starts(&self) -> Vec<(u32, Timestamp)> {
        Vec::from_iter(self.sessions.iter().map(|it| (it.number, it.began)).collect::<BTreeSet<_>>())
    }
}

/// `study` is left empty by most tables, and an analysis of several stations writes `STATION/ID`.
fn has_rows_of(path: &Path, participant: &str, studies: &BTreeSet<String>) -> bool {
    let Ok(source) = Source::open(Kind::Table, path, Path::new("")) else { return false };
    let mut found = false;
    drop(Table::stream(&source, [PARTICIPANT.name, STUDY.name], 1, |_, row| {
        let [id, study] = &row.cells;
        found |=
            id.rsplit('/').next() == Some(participant) && (study.is_empty() || studies.contains(&study.to_lowercase()));
        Ok(())
    }));
    found
}

/// Ends a session as withdrawn, in its journal and its views.
pub(super) fn mark_withdrawn(folder: &Path) -> Result<()> {
    let (mut journal, progress) = open_session(folder)?;
    truncation::check(folder, &progress)?;
    if progress.status != Some(Status::Withdrawn) {
        let logged = JournalEntry::Logged(LogLine::new("operator", "withdraw", ""));
        for entry in [logged, JournalEntry::Ended { status: Status::Withdrawn }] {
            journal.append(&JournalRecord { session_s: progress.session_s_at(Timestamp::now()), entry })?;
        }
    }
    views::rebuild(folder, &open_session(folder)?.1)
}

/// Through a link too. One that is gone is no failure, as two paths may lead to it.
fn delete(folder: &Path) -> Result<()> {
    let Ok(folder) = dunce::canonicalize(folder) else { return Ok(()) };
    let help = "Close what has its files open, and erase again";
    fs::remove_dir_all(&folder).with_context(|| format!("cannot delete all of `{}`. {help}", folder.display()))
}

impl StudyFolder {
    fn find_data(&self, participant: &str, register: &Register) -> Result<ParticipantData> {
        let home = dunce::canonicalize(&self.path)?;
        let scan = FolderScan::of(self.path.parent().filter(|data| data.is_dir()).unwrap_or(&home))?;
        let all: Vec<_> = scan.sessions.iter().filter_map(|folder| SessionIdentity::read(folder)).collect();
        let retractions = Retractions::read(std::slice::from_ref(&home), &all)?;
        let inside = all.iter().filter(|session| session.folder.starts_with(&home));
        let name = home.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let studies: BTreeSet<_> = inside.clone().map(|session| session.study.to_lowercase()).chain([name]).collect();
        let known = register.participants.keys().cloned().chain(inside.map(|session| session.participant.clone()));
        let mut known: Vec<_> = known.chain(self.participants()).collect();

        let enrolled = retractions.enrolments(&home, participant);
        let is_copy = |session: &SessionIdentity| {
            let mut own = all.iter().filter(|it| it.home() == Some(&home) && it.participant == session.participant);
            own.any(|own| own.began_at(session.began))
        };
        let is_theirs = |session: &SessionIdentity| {
            // Without an enrolment to compare, what another register holds is another's.
            let is_elsewhere = enrolled.is_empty() && session.home().is_some_and(|other| other != home);
            session.participant == participant
                && studies.contains(&session.study.to_lowercase())
                && (is_copy(session) || !is_elsewhere && !retractions.is_namesake(session, &enrolled))
        };
        let (sessions, others): (Vec<_>, Vec<_>) = all.iter().cloned().partition(is_theirs);
        known.extend(sessions.iter().map(|session| session.participant.clone()));
        let folder = self.path.display();
        let help = suggestion(participant, &known);
        ensure!(known.iter().any(|id| id == participant), "`{folder}` has no participant `{participant}`: {help}");

        let mut present: Vec<_> =
            sessions.iter().filter(|it| retractions.of(it, false) != Some(Retracted::Erased)).collect();
        present.sort_by_key(|session| !session.folder.starts_with(&home));
        for one in &present {
            if let Some(other) = present.iter().find(|other| other.number == one.number && !other.began_at(one.began)) {
                bail!(
                    "two people seem to have the id `{participant}`: `{}` began at {:.0} and `{}` at {:.0}. Nothing was \
                     changed. Move the other person's folder out of the data folder, run this again, and move it back",
                    one.folder.display(),
                    one.began,
                    other.folder.display(),
                    other.began
                );
            }
        }
        let tables = scan.other_files.into_iter().filter(|path| has_extension(path, "csv"));
        let tables = tables.filter(|path| has_rows_of(path, participant, &studies)).collect();
        Ok(ParticipantData { sessions, others, tables, failures: scan.failures, _lock: self.lock_id(participant)? })
    }

    fn not_found(&self, participant: &str, done: &str, remedy: &str) -> anyhow::Error {
        anyhow::anyhow!(
            "`{participant}` is marked as {done} in the register of `{}`, and no analysis beside it will count them. \
             But the data folder has no session of theirs. {remedy}",
            self.path.display()
        )
    }

    /// Keeps the data, marks it, and frees the order for the next participant. Returns what the operator should know.
    pub fn withdraw(&self, participant: &str) -> Result<Vec<String>> {
        let mut register = self.register()?;
        let data = self.find_data(participant, &register)?;
        register.record(RegisterEntry::Withdrawn { participant: participant.into(), sessions: data.starts() })?;
        if data.sessions.is_empty() {
            return Err(self.not_found(
                participant,
                "withdrawn",
                "If you have moved it, put it back and withdraw again",
            ));
        }
        let failures = data.sessions.iter().filter_map(|session| mark_withdrawn(&session.folder).err());
        let mut notes: Vec<_> = failures
            .map(|error| format!("the register has the withdrawal, but a session does not: {error:#}"))
            .collect();
        let analyses = data.tables.iter().filter_map(|table| analysis_folder::analysis_of(table));
        notes.extend(analyses.map(|folder| format!("the analysis in `{}` has them. Analyse again", folder.display())));
        Ok(notes)
    }

    /// Deletes a participant's sessions, and the analyses that hold them. The register keeps the id and the dates.
    /// Returns what the operator should know.
    pub fn erase(&self, participant: &str) -> Result<Vec<String>> {
        let mut register = Register::open(&self.path)?;
        let data = self.find_data(participant, &register)?;
        let own = self.path.join(participant);
        let is_lost = data.sessions.is_empty() && !own.exists() && !register.erased.contains(participant);
        let erased = || RegisterEntry::Erased { participant: participant.into(), sessions: data.starts() };
        // First, so that a kill cannot leave a backup that counts. A full disk has room for it only afterwards.
        let is_recorded = register.record(erased()).is_ok();
        let deleted = self.delete_sessions(&own, &data);
        if !is_recorded {
            register
                .record(erased())
                .context("the erasure is not in the register yet. Put this right, and erase again")?;
        }
        let mut notes = [deleted?, data.failures.clone()].concat();
        for folder in data.tables.iter().filter_map(|table| analysis_folder::analysis_of(table)) {
            analysis_folder::remove(folder)?;
            notes.push(format!("the analysis in `{}` had their data, and is deleted. Analyse again", folder.display()));
        }
        let is_analysed = |table: &&PathBuf| table.parent().is_some_and(analysis_folder::is_analysis);
        let left = data.tables.iter().filter(|table| table.exists() && !is_analysed(table));
        notes.extend(left.map(|table| format!("`{}` has rows with this id. Delete them by hand", table.display())));
        if is_lost {
            return Err(self.not_found(participant, "erased", "If you have moved it, delete it where it is"));
        }
        Ok(notes)
    }

    /// Returns notes on what is left.
    fn delete_sessions(&self, own: &Path, data: &ParticipantData) -> Result<Vec<String>> {
        data.sessions.iter().try_for_each(|session| delete(&session.folder))?;
        let is_shared = |folder: &Path| data.others.iter().any(|other| other.folder.starts_with(folder));
        // The folder of their name goes whole, with any session that is too damaged to tell whose it is.
        if dunce::canonicalize(own).is_ok_and(|own| !is_shared(&own)) {
            delete(own)?;
        }
        let home = dunce::canonicalize(&self.path)?;
        let parents: BTreeSet<_> = data.sessions.iter().filter_map(|session| session.folder.parent()).collect();
        let parents = parents.into_iter().filter(|it| it.exists() && !home.starts_with(it) && !is_shared(it));
        let left = parents.filter(|parent| fs::remove_dir(parent).is_err());
        Ok(left
            .map(|it| format!("`{}` held a session of theirs, and has other files. Check them", it.display()))
            .collect())
    }
}
