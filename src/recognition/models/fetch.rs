//! Installs the models, from Hugging Face, a mirror of it or a folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::{CHOICE, FILES, Model, ModelFolder, RECOGNISERS};
use assets::mirror::{Checksum, Failure, Mirror, RemoteFile};
use base::hash::fingerprint;

pub const HUGGING_FACE: &str = "https://huggingface.co";
/// Deep enough for Hugging Face's own cache, and no search of a whole disk.
const MOST_DEPTH: usize = 6;
const MOST_ENTRIES: usize = 100_000;

pub enum Origin {
    Server(Mirror),
    /// With the length of each file in it. A model is known by its content, whatever its folder is called.
    Folder(PathBuf, Vec<(u64, PathBuf)>),
}

impl Origin {
    pub fn new(from: &str) -> Result<Self> {
        if from.contains("://") {
            return Ok(Self::Server(Mirror::new(from)?));
        }
        ensure!(
            Path::new(from).is_dir(),
            "there is no folder `{from}`. Give one that holds the models, or an https:// address"
        );
        let entries =
            walkdir::WalkDir::new(from).follow_links(true).max_depth(MOST_DEPTH).into_iter().take(MOST_ENTRIES);
        let files = entries.flatten().filter_map(|entry| Some((entry.metadata().ok()?.len(), entry.into_path())));
        Ok(Self::Folder(from.into(), files.collect()))
    }

    /// The `preferred` one, unless this is a folder that has only another.
    pub fn recogniser(&self, preferred: &'static Model) -> &'static Model {
        let Self::Folder(_, files) = self else { return preferred };
        let is_there = |model: &&Model| files.iter().any(|(length, _)| *length == model.files[1].0);
        [preferred].into_iter().chain(RECOGNISERS).find(is_there).unwrap_or(preferred)
    }

    fn get(&self, model: &Model, index: usize, bar: &ProgressBar) -> Result<Vec<u8>> {
        let (Model { publisher, name, commit, .. }, file, (length, expected)) =
            (model, FILES[index], model.files[index]);
        match self {
            Self::Server(mirror) => {
                let path = format!("{publisher}/{name}/resolve/{commit}/{file}");
                let remote = RemoteFile { commit, path, checksum: Some(Checksum::Fingerprint(expected)) };
                let (url, help) = (mirror.url(&remote), "Name a mirror or a folder with --from");
                mirror.download(&remote, bar).map_err(|failure| match failure {
                    Failure::Missing => anyhow!("there is no {url}. {help}"),
                    Failure::Different => anyhow!("{url} is not the file that {publisher} published. {help}"),
                    Failure::Unreachable(error) => error,
                })
            }
            Self::Folder(folder, files) => {
                let mut read = files.iter().filter(|(other, _)| *other == length).flat_map(|(_, path)| fs::read(path));
                read.find(|bytes| fingerprint(bytes) == expected).with_context(|| {
                    let folder = folder.display();
                    format!("`{folder}` lacks the whole {file} of {name}. Put it there, from {HUGGING_FACE}/{publisher}/{name}")
                })
            }
        }
    }
}

impl ModelFolder {
    /// Gets the files that are missing or damaged, and returns whether there were any.
    pub fn fetch(&self, model: &Model, origin: &Origin) -> Result<bool> {
        let style = ProgressStyle::with_template("{prefix} {bar:24} {bytes:>10} of {total_bytes} {wide_msg}")?;
        let (bar, folder) = (ProgressBar::new(0).with_style(style).with_prefix(model.name), self.0.join(model.name));
        let missing = Vec::from_iter((0..FILES.len()).filter(|&index| self.read_file(model, index).is_err()));
        for &index in &missing {
            let bytes = origin.get(model, index, &bar);
            bar.finish_and_clear();
            write_whole(&folder, FILES[index], &bytes?)?;
        }
        if RECOGNISERS.iter().any(|recogniser| recogniser.name == model.name) {
            write_whole(&self.0, CHOICE, model.name.as_bytes())?;
        }
        Ok(!missing.is_empty())
    }
}

fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        anyhow::Ok(file.persist(folder.join(name)).map(drop)?)
    };
    write().with_context(|| format!("cannot write `{}`. Make room there", folder.join(name).display()))
}
