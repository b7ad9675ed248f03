//! The file that a scene may name for an extension. A study pins it, and each session keeps a copy.

use std::path::Path;

use toml::{Table, Value};

use crate::extensions::EXTENSIONS;
use assets::source::{Kind, Source};
use scene::Scene;

pub struct ExtraFile {
    /// The file's stem, numbered if another of the study's has the same.
    pub name: String,
    pub source: Source,
    /// Of what it means, so that a comment may change freely.
    pub fingerprint: String,
}

/// The journal has room for one such file a trial.
fn file_in(scene: &Scene) -> Option<(&Source, String)> {
    EXTENSIONS.iter().find_map(|extension| extension.file(scene))
}

pub fn source_in(scene: &Scene) -> Option<&Source> {
    file_in(scene).map(|(source, _)| source)
}

/// Each once.
pub fn of_scenes<'a>(scenes: impl Iterator<Item = &'a Scene>) -> Vec<ExtraFile> {
    let mut files: Vec<ExtraFile> = Vec::new();
    for (source, fingerprint) in scenes.filter_map(file_in) {
        let namesakes: Vec<_> = files.iter().filter(|other| other.source.stem() == source.stem()).collect();
        if namesakes.iter().all(|other| other.fingerprint != fingerprint) {
            let number = if namesakes.is_empty() { String::new() } else { format!("-{}", namesakes.len() + 1) };
            files.push(ExtraFile { name: source.stem() + &number, source: source.clone(), fingerprint });
        }
    }
    files
}

/// The name that the scene's file has among `files`. Empty if it has none.
pub fn name_in(scene: &Scene, files: &[ExtraFile]) -> String {
    let Some((_, fingerprint)) = file_in(scene) else { return String::new() };
    files.iter().find(|file| file.fingerprint == fingerprint).map(|file| file.name.clone()).unwrap_or_default()
}

/// The file's path in a scene's table or in a `set`, where its key may be written as one dotted name.
pub fn path_in(table: &mut Table) -> Option<(Kind, &mut String)> {
    let mut keys = EXTENSIONS.iter().filter_map(|extension| extension.file_key());
    let (key, kind) = keys.find(|(key, _)| value_at(table, key).is_some())?;
    match value_at(table, key)? {
        Value::String(path) => Some((kind, path)),
        _ => None,
    }
}

fn value_at<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut Value> {
    if table.contains_key(key) {
        return table.get_mut(key);
    }
    let (outer, inner) = key.split_once('.')?;
    table.get_mut(outer)?.get_mut(inner)
}

/// The study's table with each such path that it sets made to start from `folder`, rather than from a scene's.
pub fn with_absolute_paths(study: &Table, folder: &Path) -> Table {
    let make_absolute = |owner: &mut Table| {
        if let Some((_, path)) = owner.get_mut("set").and_then(Value::as_table_mut).and_then(path_in)
            && let Ok(absolute) = std::path::absolute(folder.join(&*path))
        {
            *path = absolute.to_string_lossy().into();
        }
    };
    let mut study = study.clone();
    tables(&mut study, "step").for_each(make_absolute);
    tables(&mut study, "factor").flat_map(|factor| tables(factor, "level")).for_each(make_absolute);
    study
}

fn tables<'a>(table: &'a mut Table, key: &str) -> impl Iterator<Item = &'a mut Table> + use<'a> {
    table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_table_mut)
}
