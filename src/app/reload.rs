//! Opens a scene again whenever its file, a model's or a clip's is saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::LoadedContent;
use super::content::Programme;
use super::loading::leaving_cores;
use base::console;

const POLL: Duration = Duration::from_millis(200);

pub struct Reloads {
    productions: Receiver<Result<LoadedContent>>,
    /// The watching ends when this is dropped.
    _wanted: Arc<()>,
}

impl Reloads {
    /// `open` gives the first production, and runs again off the frame's thread for each later one.
    pub fn watch(open: impl Fn() -> Result<LoadedContent> + Send + Sync + 'static) -> Result<LoadedContent> {
        let (first, wanted, (sender, productions)) = (open()?, Arc::new(()), channel());
        let (mut watched, still_wanted) = (files(&first), Arc::downgrade(&wanted));
        let mut known = stamps(&watched);
        std::thread::spawn(move || {
            while let Some(saved) = next_save(&watched, &known, &still_wanted) {
                let opened = leaving_cores(&open);
                known = saved;
                match opened.as_ref().map(files) {
                    Ok(files) => {
                        if files != watched {
                            // The scene's own stamp stays, or a save during loading would be missed.
                            known = known.into_iter().take(1).chain(stamps(&files).into_iter().skip(1)).collect();
                            watched = files;
                        }
                        console::say("Reloaded the scene");
                    }
                    Err(error) => {
                        console::fail(format!("{error:#}\nThe scene stays as it was until it is saved again."))
                    }
                }
                drop(sender.send(opened));
            }
        });
        Ok(LoadedContent { reloads: Some(Self { productions, _wanted: wanted }), ..first })
    }

    pub fn latest(&self) -> Option<Result<LoadedContent>> {
        self.productions.try_iter().last()
    }
}

/// The scene's own comes first.
fn files(production: &LoadedContent) -> Vec<PathBuf> {
    let Programme::Scene(trial) = &production.programme else { return Vec::new() };
    let scene = &trial.simulation.scene;
    [&scene.path]
        .into_iter()
        .chain(scene.shapes().flat_map(|shape| &shape.files))
        .cloned()
        .chain(scene.speech_files())
        .collect()
}

type Stamps = Vec<Option<(u64, SystemTime)>>;

fn stamps(files: &[PathBuf]) -> Stamps {
    files.iter().map(|file| file.metadata().and_then(|facts| Ok((facts.len(), facts.modified()?))).ok()).collect()
}

/// Waits until the files have changed and then come to rest, because an editor saves in several steps.
fn next_save(files: &[PathBuf], known: &Stamps, wanted: &Weak<()>) -> Option<Stamps> {
    let mut before = known.clone();
    while wanted.strong_count() > 0 {
        std::thread::sleep(POLL);
        let now = stamps(files);
        if now == before && now != *known {
            return Some(now);
        }
        before = now;
    }
    None
}
