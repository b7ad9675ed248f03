//! Finds the sessions under some folders, and tells people from copies of their data.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Found;
use crate::analysis::counted;
use crate::record::folder::{JOURNAL, open_session};
use crate::study::entry::Status;

/// As deep as `stations/a/data/study/participant/session-1`.
const DEEPEST: usize = 5;

/// The sessions in one participant's folder, in order.
type Person = Vec<Found>;

/// At least one, sorted by participant and session.
pub fn sessions(roots: &[PathBuf], cautions: &mut Vec<String>) -> Result<Vec<Found>> {
    let mut folders = BTreeSet::new();
    for root in roots {
        let found = session_folders(root)?;
        let help = "Give the data folder, or a study's folder in it";
        ensure!(!found.is_empty(), "there are no sessions under `{}`. {help}", root.display());
        folders.extend(found);
    }
    let (mut people, mut damaged) = (BTreeMap::<_, Person>::new(), Vec::new());
    for folder in folders {
        match open_session(&folder) {
            Ok((_, progress)) => {
                let participant = progress.header.participant.clone();
                let person = people.entry((ancestor(&folder, 1).to_owned(), participant.clone())).or_default();
                person.push(Found { participant, station: String::new(), folder, progress });
            }
            Err(error) => damaged.push(format!("A session is left out: {error:#}")),
        }
    }
    ensure!(!people.is_empty(), "no session can be read. {}", damaged.join("\n"));
    cautions.extend(damaged);
    check_one_study(people.values().flatten())?;
    let mut people = without_copies(people.into_values().collect(), cautions);
    name(&mut people, cautions);
    let mut sessions: Vec<_> = people.into_iter().flatten().collect();
    sessions.sort_by_cached_key(|found| (found.participant.clone(), found.progress.header.session));
    Ok(sessions)
}

fn ancestor(folder: &Path, steps: usize) -> &Path {
    folder.ancestors().nth(steps).unwrap_or(folder)
}

fn session_folders(root: &Path) -> Result<Vec<PathBuf>> {
    let context = || format!("cannot read `{}`", root.display());
    let walk =
        walkdir::WalkDir::new(dunce::canonicalize(root).with_context(context)?).max_depth(DEEPEST).follow_links(true);
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', '$']);
    let mut walk = walk.into_iter().filter_entry(|it| it.depth() == 0 || it.file_type().is_dir() && is_shown(it));
    let mut folders = Vec::new();
    while let Some(entry) = walk.next() {
        let folder = entry.with_context(context)?.into_path();
        // One that has lost its journal is found too, so that it is not dropped in silence.
        if folder.join(JOURNAL).is_file() || folder.join("session.csv").is_file() {
            walk.skip_current_dir();
            folders.push(folder);
        }
    }
    Ok(folders)
}

fn check_one_study<'a>(sessions: impl Iterator<Item = &'a Found>) -> Result<()> {
    let studies: BTreeMap<_, _> = sessions.map(|it| (it.progress.header.study.to_lowercase(), &it.folder)).collect();
    let names = studies.keys().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    let example = studies.values().next().map(|folder| ancestor(folder, 2).display().to_string()).unwrap_or_default();
    ensure!(studies.len() == 1, "this is the data of several studies: {names}. Give one's folder, such as `{example}`");
    Ok(())
}

/// Two folders whose first sessions began at the same instant are one person's. The one that got further stays.
fn without_copies(mut people: Vec<Person>, cautions: &mut Vec<String>) -> Vec<Person> {
    for person in &mut people {
        person.sort_by_key(|found| (found.progress.header.session, -found.progress.latest.utc.as_nanosecond()));
        person.dedup_by_key(|found| found.progress.header.session);
    }
    let reach = |person: &Person| {
        let withdrew = person.iter().any(|found| found.progress.status == Some(Status::Withdrawn));
        (withdrew, person.len(), person.iter().map(|found| found.progress.latest.utc).max())
    };
    people.sort_by_cached_key(|person| std::cmp::Reverse(reach(person)));
    let (mut seen, all) = (BTreeSet::new(), people.len());
    people.retain(|person| seen.insert((person[0].participant.clone(), person[0].progress.runs[0].0.utc)));
    if people.len() < all {
        let copies = counted(all - people.len(), "participant folder");
        cautions.push(format!("Copies are passed over: {copies}. Each person is counted once, by their latest data"));
    }
    people
}

/// Names each station by what tells its path from the others', and each person by their id unless it is shared.
fn name(people: &mut [Person], cautions: &mut Vec<String>) {
    let parts = |person: &Person| -> Vec<String> {
        let parts = ancestor(&person[0].folder, 2).components().filter(|part| *part != Component::RootDir);
        parts.map(|part| part.as_os_str().to_string_lossy().into()).collect()
    };
    let stations: Vec<_> = Vec::from_iter(people.iter().map(parts).collect::<BTreeSet<_>>());
    let shortest = stations.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let first = &stations[0];
    let start = (0..shortest).take_while(|&at| stations.iter().all(|it| it[at] == first[at])).count();
    let agree = |&back: &usize| stations.iter().all(|it| it[it.len() - back] == first[first.len() - back]);
    let end = (1..=shortest - start).take_while(agree).count();
    let mut holders = BTreeMap::new();
    people.iter().for_each(|person| *holders.entry(person[0].participant.to_lowercase()).or_insert(0) += 1);
    let mut shared = BTreeSet::new();
    for person in people {
        let (path, id) = (parts(person), person[0].participant.clone());
        let station = if stations.len() > 1 { path[start..path.len() - end].join("/") } else { String::new() };
        let mut participant = id.clone();
        if holders[&id.to_lowercase()] > 1 {
            let own = ancestor(&person[0].folder, 1).file_name().unwrap_or_default().to_string_lossy();
            participant = if station.is_empty() { own.into() } else { format!("{station}/{own}") };
            shared.insert((id, participant.clone()));
        }
        person.iter_mut().for_each(|found| (found.participant, found.station) = (participant.clone(), station.clone()));
    }
    if let [(_, one), (_, other), ..] = &Vec::from_iter(shared)[..] {
        cautions.push(format!(
            "Some ids were given out twice. They are taken for different people, such as `{one}` and `{other}`. \
             If one person came twice, leave a visit out with `--exclude`"
        ));
    }
}
