//! A folder of walks, each a scene and a track, with an index that says who was meant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::{Reader, RecordedWalk, TimedWalk};
use crate::walk::{Frame, Walk};
use assets::source::{Kind, Source, Table};
use base::check::suggestion;
use base::clock::TICK_S;
use scene::Scene;
use trial::track::Track;
use trial::{Ending, Trial};

pub const INDEX: &str = "index.csv";
const MOST_WALKS: usize = 20_000;
const LONGEST_S: f64 = 600.0;
/// An index may round the arrival to past the track's end by this much.
const ROUNDING_S: f32 = 0.1;

/// A row of the index.
#[derive(Clone)]
struct Entry {
    /// The index's name and the row's line, for messages.
    place: String,
    folder: PathBuf,
    target: String,
    excused: String,
    start_s: f32,
    arrival_s: f32,
}

impl Entry {
    fn agent(&self, scene: &Scene, column: &str, id: &str) -> Result<Option<usize>> {
        let ids: Vec<_> = scene.agents.iter().map(|agent| &agent.id).collect();
        match ids.iter().position(|own| own.eq_ignore_ascii_case(id)) {
            None if !id.is_empty() => {
                bail!("`{column}` is `{id}`, whom its scene does not have: {}", suggestion(id, &ids))
            }
            found => Ok(found),
        }
    }

    /// As `simulate --user` plays it.
    fn play(&self, track_name: &str) -> Result<TimedWalk> {
        let scene = Scene::open(&self.folder.join("scene.toml"))?;
        let (target, excused) =
            (self.agent(&scene, "target", &self.target)?, self.agent(&scene, "excused", &self.excused)?);
        ensure!(target.is_none() || target != excused, "`target` and `excused` are the same person. Empty one");
        let track = Track::read(&Source::open(Kind::Table, &self.folder.join(track_name), Path::new(""))?)?;
        let end_s = track.end_s();
        ensure!(
            end_s <= LONGEST_S,
            "its {track_name} lasts {end_s:.0} s. The limit is {LONGEST_S} s, so cut it to one walk"
        );
        ensure!(
            self.arrival_s <= end_s as f32 + ROUNDING_S,
            "`walk_to_s` is {}, but its {track_name} ends at {end_s:.2} s. Give the times as the track has them",
            self.arrival_s
        );
        let mut trial = Trial::new(Arc::new(scene), 0, Ending { after_s: Some(end_s), ..Ending::default() });
        let mut frames = Vec::new();
        trial.tick(&track.input(0));
        while trial.outcome.is_none() {
            trial.tick(&track.input(frames.len() as u64 + 1));
            frames.push(Frame::of(&trial.simulation));
        }
        let mut walk = Walk::new(&trial.simulation, frames, target);
        walk.arrival_s = self.arrival_s.max(TICK_S);
        walk.excused = excused;
        Ok(TimedWalk { walk, start_s: self.start_s })
    }

    fn reader(&self, track_name: &'static str) -> Reader {
        let entry = self.clone();
        Box::new(move || entry.play(track_name).map(Some).with_context(|| entry.place.clone()))
    }
}

pub fn read_folder(folder: &Path) -> Result<Vec<RecordedWalk>> {
    let source = Source::open(Kind::Table, &folder.join(INDEX), Path::new(""))?;
    let columns = ["set", "id", "walker", "target", "walk_from_s", "walk_to_s", "excused"];
    let table = Table::read_with_optional(&source, columns, 1)?;
    let (file, count) = (source.path.display(), table.rows.len());
    ensure!(count <= MOST_WALKS, "{file} has {count} walks. The limit is {MOST_WALKS}");
    let (mut walks, mut seen) = (Vec::new(), BTreeSet::new());
    for row in &table.rows {
        let [set, id, walker, target, _, _, excused] = row.cells.clone();
        if let Some(empty) = row.cells[..3].iter().position(String::is_empty) {
            return Err(table.error(row, format!("`{}` is empty. Fill it in", columns[empty])));
        }
        let own = folder.join(&set).join(&id);
        if !own.is_dir() {
            let help = "Each walk needs a folder SET/ID, with a scene.toml and a track.csv";
            return Err(table.error(row, format!("there is no folder `{}`. {help}", own.display())));
        }
        if !seen.insert(own.clone()) {
            return Err(table.error(row, format!("the walk `{set}/{id}` is listed twice. Remove one row")));
        }
        // Where nobody is meant, nothing is timed.
        let time_s = |column| if target.is_empty() { Ok(0.0) } else { table.number(row, column).map(|it| it as f32) };
        let (start_s, arrival_s) = (time_s(4)?, time_s(5)?);
        if start_s < 0.0 || arrival_s < start_s {
            return Err(
                table.error(row, "the times are out of order. Give `walk_from_s` from 0, and `walk_to_s` after it")
            );
        }
        let has_eyes = own.join("track-eyes.csv").is_file();
        let entry = Entry { place: table.error(row, id).to_string(), folder: own, target, excused, start_s, arrival_s };
        let read_with_eyes = has_eyes.then(|| entry.reader("track-eyes.csv"));
        walks.push(RecordedWalk {
            set,
            walker: walker.to_lowercase(),
            read: entry.reader("track.csv"),
            read_with_eyes,
        });
    }
    Ok(walks)
}
