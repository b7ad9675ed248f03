//! Reads the sessions of one or more stations for analysis. Nothing in their folders is locked or written.

mod courses;
mod maps;
mod search;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use crate::conduct::Conduct;
use crate::data::Dataset;
use crate::flags;
use crate::inclusion::{InclusionRules, SessionSummary};
use assets::source::{Kind, Source};
use study::Protocol;
use study::entry::Status;
use study::progress::Progress;
use study::storage::pins;

pub use search::sessions;

pub struct Found {
    /// The id, after the station if another station has it too.
    pub participant: String,
    /// Empty if there is only one.
    pub station: String,
    pub folder: PathBuf,
    pub progress: Progress,
}

impl Found {
    /// The copy of its study that the session went by after this many starts.
    fn study(&self, starts: usize) -> Result<Source> {
        let later = (2..=starts).rev().map(|start| self.folder.join(format!("files-{start}")));
        let files = later.into_iter().find(|folder| folder.is_dir()).unwrap_or(self.folder.join("files"));
        Source::open(Kind::Study, format!("{}.toml", self.progress.header.study).as_ref(), &files.join("study"))
    }

    fn sitting(&self) -> SessionSummary {
        let Progress { header, done, status, .. } = &self.progress;
        let gives_data = |line: &String| line.starts_with("trial:") || line.starts_with("questions:");
        let has_all = header.outline.iter().enumerate().all(|(task, line)| !gives_data(line) || done.contains(&task));
        let mut flags = flags::of(&self.progress);
        flags.extend((header.session > 1).then(|| "had taken part before".into()));
        SessionSummary {
            participant: self.participant.clone(),
            session: header.session,
            status: *status,
            is_complete: *status == Some(Status::Finished) || has_all,
            simulated: header.simulated,
            flags,
            left_out: None,
        }
    }
}

/// A session that counts, with the study as it ran it.
type Counted<'a> = (&'a Found, Option<Rc<Protocol>>);

/// Returns the sessions too, in the order of the dataset's roll.
pub fn read(folders: &[PathBuf], rules: &InclusionRules, midpoint: Option<f64>) -> Result<(Dataset, Vec<Found>)> {
    let mut cautions = Vec::new();
    let mut sessions = search::sessions(folders, &mut cautions)?;
    sessions.iter_mut().for_each(variables::score_last_page);
    let mut roll: Vec<_> = sessions.iter().map(Found::sitting).collect();
    rules.apply(&mut roll)?;
    let included = sessions.iter().zip(&roll).filter(|(_, sitting)| sitting.left_out.is_none()).map(|it| it.0);
    let counted = with_protocols(included, &mut cautions);
    cautions.extend(changes(&counted));
    let starts = counted.iter().filter_map(|(found, _)| Some(found.progress.runs.first()?.0.utc));
    let settings =
        |(found, _): &Counted| found.progress.valid_trials().map(|it| it.0.what.start.setting.clone()).collect();
    let conduct = Conduct {
        protocol: counted.iter().find_map(|(_, protocol)| protocol.clone()),
        period: starts.clone().min().zip(starts.max()).map(Into::into),
        tallies: tallies(&counted),
        trials: counted.iter().map(settings).collect(),
        trial_counts: courses::trial_counts(&counted),
        maps: maps::draw(&counted, &mut cautions),
        judgements: counted.iter().flat_map(|(found, _)| variables::judgements(found)).collect(),
    };
    let title = conduct.protocol.as_ref().map(|protocol| &protocol.title).filter(|title| !title.is_empty());
    let title = title.unwrap_or(&sessions[0].progress.header.study).clone();
    let variables = variables::collect(&counted).finish(midpoint);
    let attrition = courses::attrition(&sessions, &roll);
    Ok((Dataset { title, roll, variables, attrition, cautions, conduct: Some(conduct) }, sessions))
}

fn with_protocols<'a>(sessions: impl Iterator<Item = &'a Found>, cautions: &mut Vec<String>) -> Vec<Counted<'a>> {
    let mut known = BTreeMap::new();
    let mut read = |found: &Found| {
        let source = found.study(found.progress.runs.len()).ok()?;
        known.entry(source.bytes.clone()).or_insert_with(|| Protocol::read(source).ok().map(Rc::new)).clone()
    };
    let mut counted: Vec<_> = sessions.map(|found| (found, read(found))).collect();
    if let Some((found, _)) = counted.iter().find(|(_, protocol)| protocol.is_none()) {
        let other = counted.iter().find_map(|(_, protocol)| protocol.clone());
        let remedy = if other.is_some() { "Another session's stands in" } else { "Give the scale by `--midpoint`" };
        cautions
            .push(format!("The study cannot be read from `files` in the session of `{}`. {remedy}", found.participant));
        counted.iter_mut().for_each(|(_, protocol)| *protocol = protocol.take().or(other.clone()));
    }
    counted
}

/// How each later version of the study differs from the first. Another seed only gives other orders.
fn changes(counted: &[Counted]) -> Vec<String> {
    let mut versions: Vec<(_, BTreeSet<&str>)> = Vec::new();
    for (found, _) in counted {
        for (_, run) in &found.progress.runs {
            let mut pins = run.pins.clone();
            pins.remove("seed");
            match versions.iter_mut().find(|(known, _)| *known == pins) {
                Some((_, people)) => people.extend([found.participant.as_str()]),
                None => versions.push((pins, [found.participant.as_str()].into())),
            }
        }
    }
    let some = |people: &BTreeSet<&str>| {
        let more = if people.len() > 3 { format!(" and {} more", people.len() - 3) } else { String::new() };
        people.iter().take(3).copied().collect::<Vec<_>>().join(", ") + &more
    };
    let caution = |(pins, people): &(_, _)| {
        let (first, theirs) = &versions[0];
        let differences = pins::differences(first, pins).join("; ");
        format!(
            "{} met another version of the study than {}: {differences}. Their data is pooled where the questions and scales agree",
            some(people),
            some(theirs)
        )
    };
    versions.iter().skip(1).map(caution).collect()
}

fn tallies(counted: &[Counted]) -> Vec<(&'static str, BTreeMap<String, usize>)> {
    let mut tallies = ["Group", "Station", "Headset", "Gaze from", "Copresence"].map(|name| (name, BTreeMap::new()));
    for (Found { station, progress, .. }, _) in counted {
        let Some((_, run)) = progress.runs.first() else { continue };
        let saw_eyes = progress.valid_trials().any(|(.., quality)| quality.eye_gaze_s > 0.0);
        let gaze = if saw_eyes { "eyes" } else { &run.equipment.gaze_source };
        let values = [&progress.header.group, station, &run.equipment.headset, gaze, &run.program];
        for ((_, tally), value) in tallies.iter_mut().zip(values).filter(|(_, value)| !value.is_empty()) {
            *tally.entry(value.to_owned()).or_insert(0) += 1;
        }
    }
    tallies.into_iter().filter(|(_, tally)| !tally.is_empty()).collect()
}
