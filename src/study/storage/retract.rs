//! Withdrawing and erasing a participant, wherever in the data folder their sessions lie.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;

use super::consent::{Consent, Retracted};
use super::folder::{Hold, StudyFolder, open_session};
use super::register::{Change, Register};
use super::survey::{FolderScan, Identity};
use super::{analysis_folder, intact, views};
use crate::entry::{Entry, Record, Status};
use assets::source::{Kind, Source, Table, has_extension};
use base::check::suggestion;

/// All that the data folder has of one participant.
struct Holdings {
    sessions: Vec<Identity>,
    /// Those of other people, in the study's folder.
    others: Vec<Identity>,
    /// Outside the sessions, the tables that have rows of theirs.
    tables: Vec<PathBuf>,
    /// Why a part of the data folder could not be searched.
    failures: Vec<String>,
    _hold: Hold,
}

impl Holdings {
    fn starts(&self) -> Vec<(u32, Timestamp)> {
        Vec::from_iter(self.sessions.iter().map(|it| (it.number, it.began)).collect::<BTreeSet<_>>())
    }
}

/// `study` is left empty by most tables, and an analysis of several stations writes `STATION/ID`.
fn has_rows_of(path: &Path, participant: &str, studies: &BTreeSet<String>) -> bool {
    let Ok(source) = Source::open(Kind::Table, path, Path::new("")) else { return false };
    let mut found = false;
    drop(Table::stream(&source, ["participant", "study"], 1, |_, row| {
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
    intact::check(folder, &progress)?;
    if progress.status != Some(Status::Withdrawn) {
        let logged = Entry::Logged { source: "operator".into(), what: "withdraw".into(), detail: String::new() };
        for entry in [logged, Entry::Ended { status: Status::Withdrawn }] {
            journal.append(&Record { session_s: progress.session_s_at(Timestamp::now()), entry })?;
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
    fn holdings(&self, participant: &str, register: &Register) -> Result<Holdings> {
        let home = dunce::canonicalize(&self.path)?;
        let survey = FolderScan::of(self.path.parent().filter(|data| data.is_dir()).unwrap_or(&home))?;
        let all: Vec<_> = survey.sessions.iter().filter_map(|folder| Identity::read(folder)).collect();
        let consent = Consent::read(std::slice::from_ref(&home), &all)?;
        let inside = all.iter().filter(|session| session.folder.starts_with(&home));
        let name = home.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let studies: BTreeSet<_> = inside.clone().map(|session| session.study.to_lowercase()).chain([name]).collect();
        let known = register.participants.keys().cloned().chain(inside.map(|session| session.participant.clone()));
        let mut known: Vec<_> = known.chain(self.participants()).collect();

        let enrolled = consent.enrolments(&home, participant);
        let is_copy = |session: &Identity| {
            let mut own = all.iter().filter(|it| it.home() == Some(&home) && it.participant == session.participant);
            own.any(|own| own.began_at(session.began))
        };
        let is_theirs = |session: &Identity| {
            // Without an enrolment to compare, what another register holds is another's.
            let is_elsewhere = enrolled.is_empty() && session.home().is_some_and(|other| other != home);
            session.participant == participant
                && studies.contains(&session.study.to_lowercase())
                && (is_copy(session) || !is_elsewhere && !consent.is_namesake(session, &enrolled))
        };
        let (sessions, others): (Vec<_>, Vec<_>) = all.iter().cloned().partition(is_theirs);
        known.extend(sessions.iter().map(|session| session.participant.clone()));
        let (folder, help) = (self.path.display(), suggestion(participant, &known));
        ensure!(known.iter().any(|id| id == participant), "`{folder}` has no participant `{participant}`: {help}");

        let mut present: Vec<_> =
            sessions.iter().filter(|it| consent.of(it, false) != Some(Retracted::Erased)).collect();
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
        let tables = survey.other_files.into_iter().filter(|path| has_extension(path, "csv"));
        let tables = tables.filter(|path| has_rows_of(path, participant, &studies)).collect();
        Ok(Holdings { sessions, others, tables, failures: survey.failures, _hold: self.hold_id(participant)? })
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
        let holdings = self.holdings(participant, &register)?;
        register.record(Change::Withdrawn { participant: participant.into(), sessions: holdings.starts() })?;
        if holdings.sessions.is_empty() {
            return Err(self.not_found(
                participant,
                "withdrawn",
                "If you have moved it, put it back and withdraw again",
            ));
        }
        let failures = holdings.sessions.iter().filter_map(|session| mark_withdrawn(&session.folder).err());
        let mut notes: Vec<_> = failures
            .map(|error| format!("the register has the withdrawal, but a session does not: {error:#}"))
            .collect();
        let analyses = holdings.tables.iter().filter_map(|table| analysis_folder::analysis_of(table));
        notes.extend(analyses.map(|folder| format!("the analysis in `{}` has them. Analyse again", folder.display())));
        Ok(notes)
    }

    /// Deletes a participant's sessions, and the analyses that hold them. The register keeps the id and the dates.
    /// Returns what the operator should know.
    pub fn erase(&self, participant: &str) -> Result<Vec<String>> {
        let mut register = Register::open(&self.path)?;
        let holdings = self.holdings(participant, &register)?;
        let own = self.path.join(participant);
        let is_lost = holdings.sessions.is_empty() && !own.exists() && !register.erased.contains(participant);
        let erased = || Change::Erased { participant: participant.into(), sessions: holdings.starts() };
        // First, so that a kill cannot leave a backup that counts. A full disk has room for it only afterwards.
        let is_recorded = register.record(erased()).is_ok();
        let deleted = self.delete_sessions(&own, &holdings);
        if !is_recorded {
            register
                .record(erased())
                .context("the erasure is not in the register yet. Put this right, and erase again")?;
        }
        let mut notes = [deleted?, holdings.failures.clone()].concat();
        for folder in holdings.tables.iter().filter_map(|table| analysis_folder::analysis_of(table)) {
            analysis_folder::remove(folder)?;
            notes.push(format!("the analysis in `{}` had their data, and is deleted. Analyse again", folder.display()));
        }
        let is_analysed = |table: &&PathBuf| table.parent().is_some_and(analysis_folder::is_analysis);
        let left = holdings.tables.iter().filter(|table| table.exists() && !is_analysed(table));
        notes.extend(left.map(|table| format!("`{}` has rows with this id. Delete them by hand", table.display())));
        if is_lost {
            return Err(self.not_found(participant, "erased", "If you have moved it, delete it where it is"));
        }
        Ok(notes)
    }

    /// Returns notes on what is left.
    fn delete_sessions(&self, own: &Path, holdings: &Holdings) -> Result<Vec<String>> {
        holdings.sessions.iter().try_for_each(|session| delete(&session.folder))?;
        let is_shared = |folder: &Path| holdings.others.iter().any(|other| other.folder.starts_with(folder));
        // The folder of their name goes whole, with any session that is too damaged to tell whose it is.
        if dunce::canonicalize(own).is_ok_and(|own| !is_shared(&own)) {
            delete(own)?;
        }
        let home = dunce::canonicalize(&self.path)?;
        let parents: BTreeSet<_> = holdings.sessions.iter().filter_map(|session| session.folder.parent()).collect();
        let parents = parents.into_iter().filter(|it| it.exists() && !home.starts_with(it) && !is_shared(it));
        let left = parents.filter(|parent| fs::remove_dir(parent).is_err());
        Ok(left
            .map(|it| format!("`{}` held a session of theirs, and has other files. Check them", it.display()))
            .collect())
    }
}
