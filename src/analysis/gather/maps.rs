//! Paths for the report. Motion files are streamed, so that their length costs no memory.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;

use super::IncludedSession;
use crate::departures;
use crate::path_map::{PathMap, Trail};
use crate::words::plural;
use assets::source::decode;
use scene::Scene;
use study::storage::TrialOrigin;

/// More would only blot a map.
const MOST_WALKS: usize = 60;
const MOST_AGENTS: usize = 100;
/// This many agents keep the participant company, and are drawn for each walk. A crowd is drawn for one.
const COMPANY: usize = 2;

pub fn draw(sessions: &[IncludedSession], cautions: &mut Vec<String>) -> Vec<PathMap> {
    let mut cells: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for IncludedSession { session, .. } in sessions {
        for start in session.progress.valid_trials().map(|(trial, _)| &trial.start) {
            cells.entry((&start.setup.scene, &start.setup.condition)).or_default().push((session, start));
        }
    }
    let mut maps = Vec::new();
    let mut unread = Vec::new();
    for ((scene, condition), trials) in cells {
        let mut folders = trials.iter().map(|(session, start)| session.folder.join(&start.folder));
        let ground = folders.find(|folder| folder.is_dir()).and_then(|folder| ground(&folder)).unwrap_or_default();
        let mut map = PathMap { scene: scene.clone(), condition: condition.clone(), trials: trials.len(), ..ground };
        let count = trials.len().min(MOST_WALKS);
        for (session, start) in (0..count).map(|index| trials[index * trials.len() / count]) {
            let folder = session.folder.join(&start.folder);
            let Some(walk) = trails(&folder.join("user.csv")).filter(|trails| !trails.is_empty()) else {
                unread.push(format!("{} of `{}`", start.folder, session.participant));
                continue;
            };
            map.shows_one_crowd |= start.agents.len() > COMPANY;
            if map.walks.is_empty() || !map.shows_one_crowd {
                map.agents.extend(trails(&folder.join("agents.csv")).unwrap_or_default());
            }
            map.walks.extend(walk);
        }
        maps.push(map);
    }
    if let Some(first) = unread.first() {
        let trials = plural(unread.len(), "trial");
        cautions.push(format!("The motion of {trials} cannot be read, such as {first}. Only the paths lack it"));
    }
    maps
}

fn ground(trial: &Path) -> Option<PathMap> {
    let document = TrialOrigin::find(trial).ok()??.document(None).ok()?;
    let whole = Scene::from_document(&document).ok();
    // A session of format 1 has no copy of the researcher's own models, but the rest can be drawn without them.
    let scene = whole.or_else(|| decode(document.table).ok())?;
    Some(PathMap {
        obstacles: scene.footprints().iter().map(|polygon| polygon.corners().to_vec()).collect(),
        exhibits: scene.exhibits.iter().map(|exhibit| exhibit.position).collect(),
        departures: departures::of(&scene),
        ..PathMap::default()
    })
}

/// One for each agent in the file, or one for the user.
fn trails(path: &Path) -> Option<Vec<Trail>> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path).ok()?;
    let header = reader.headers().ok()?.clone();
    let [x, z, agent] = ["x", "z", "agent"].map(|name| header.iter().position(|column| column == name));
    let mut trails = BTreeMap::<String, Trail>::new();
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row).ok()? {
        let number = |column: Option<usize>| row.get(column?)?.parse().ok().filter(|it: &f32| it.is_finite());
        let (Some(x), Some(z)) = (number(x), number(z)) else { continue };
        let who = agent.and_then(|column| row.get(column)).unwrap_or_default();
        if !trails.contains_key(who) && trails.len() < MOST_AGENTS {
            trails.insert(who.into(), Trail::default());
        }
        if let Some(trail) = trails.get_mut(who) {
            trail.extend(Vec2::new(x, z));
        }
    }
    Some(trails.into_values().collect())
}
