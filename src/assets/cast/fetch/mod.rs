//! Downloads Rocketbox's avatars and clips, and imports them.
//!
//! Each one's files go to a temporary folder, so the library only ever gains whole characters.

mod catalogue;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

pub use catalogue::{MICROSOFT, all_names};

use super::Library;
use crate::mirror::{Failure, Mirror, RemoteFile};
use catalogue::{DEFAULT_AVATARS, Item};

pub struct Fetch<'a> {
    pub library: &'a Library,
    pub mirror: Mirror,
    /// Replaces what is installed already.
    pub again: bool,
    /// Gets a line for each import and each missing file.
    pub report: &'a mut dyn FnMut(&str),
}

impl Fetch<'_> {
    /// These avatars and clips, or with none the default avatars. Avatars come with the clips that they move by.
    pub fn run(mut self, names: &[String]) -> Result<()> {
        let names =
            if names.is_empty() { DEFAULT_AVATARS.into() } else { Vec::from_iter(names.iter().map(|name| &**name)) };
        let asked = names.into_iter().map(catalogue::item).collect::<Result<Vec<_>>>()?;
        let failed = self.items(&asked)?;
        if asked.iter().any(|item| !item.is_clip) {
            // Built-in motion stands in for any of these that cannot be had.
            let is_new = |clip: &Item| asked.iter().all(|item| item.name != clip.name);
            self.items(&Vec::from_iter(catalogue::clips().filter(is_new)))?;
        }
        ensure!(
            failed.is_empty(),
            "could not fetch {}. Run this again, or name a mirror with --from",
            failed.join(", ")
        );
        Ok(())
    }

    /// Goes on past the items that the mirror lacks or has wrong, and returns their names.
    fn items(&mut self, items: &[Item]) -> Result<Vec<String>> {
        let style = ProgressStyle::with_template("{prefix} {bar:24} {bytes:>10} of {total_bytes} {wide_msg}")?;
        let (bar, mut failed) = (ProgressBar::new(0).with_style(style), Vec::new());
        for (number, item) in (1..).zip(items) {
            let installed = if item.is_clip { self.library.imported_clips() } else { self.library.imported() };
            if installed.contains(&item.name) && !self.again {
                self.say(&bar, &format!("have {} already", item.name));
                continue;
            }
            bar.set_prefix(format!("[{number}/{}]", items.len()));
            let outcome = self.item(item, &bar).inspect_err(|_| bar.finish_and_clear())?;
            if let Err(error) = outcome {
                self.say(&bar, &format!("skipped {}: {error:#}", item.name));
                failed.push(item.name.clone());
            }
        }
        bar.finish_and_clear();
        Ok(failed)
    }

    /// The outer error ends the whole fetch, and the inner one only this item.
    fn item(&mut self, item: &Item, bar: &ProgressBar) -> Result<Result<()>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder. Make room for one")?;
        let save = |file: &RemoteFile, bytes| -> Result<PathBuf> {
            let path = folder.path().join(file.file_name());
            fs::write(&path, bytes).with_context(|| format!("cannot write `{}`. Make room there", path.display()))?;
            Ok(path)
        };
        let fbx = match self.mirror.download(&item.fbx, bar) {
            Ok(bytes) => save(&item.fbx, bytes)?,
            Err(failure) => return self.explain(failure, &item.fbx),
        };
        if let Some(facial) = &item.facial {
            match self.mirror.download(facial, bar) {
                Ok(bytes) => drop(save(facial, bytes)?),
                Err(Failure::Missing) => {
                    self.say(
                        bar,
                        &format!("the mirror has no {}, so that face moves by bones alone", facial.file_name()),
                    );
                }
                Err(failure) => return self.explain(failure, facial),
            }
        }
        for texture in &item.textures {
            match self.texture(texture, bar) {
                Ok((file, bytes)) => {
                    save(&file, bytes)?;
                }
                // The import says what is lost by it.
                Err(Failure::Missing) => {}
                Err(failure) => return self.explain(failure, texture),
            }
        }
        bar.set_message("importing");
        Ok(self.library.import(&fbx, &mut |line| bar.suspend(|| (self.report)(line))).map(drop))
    }

    /// A mirror may hold a lighter copy in the place of a TGA.
    fn texture(&mut self, tga: &RemoteFile, bar: &ProgressBar) -> Result<(RemoteFile, Vec<u8>), Failure> {
        let copies = ["png", "jpg"].map(|extension| {
            let path = Path::new(&tga.path).with_extension(extension).to_string_lossy().into();
            RemoteFile { path, checksum: None, ..*tga }
        });
        for file in [tga.clone()].into_iter().chain(copies) {
            let bytes = match self.mirror.download(&file, bar) {
                Err(Failure::Missing) => continue,
                outcome => outcome?,
            };
            if file.path != tga.path {
                self.say(bar, &format!("took {}, unchecked, as the mirror has no TGA of it", file.file_name()));
            }
            return Ok((file, bytes));
        }
        Err(Failure::Missing)
    }

    fn explain(&self, failure: Failure, file: &RemoteFile) -> Result<Result<()>> {
        let url = self.mirror.url(file);
        match failure {
            Failure::Missing => Ok(Err(anyhow!("there is no {url}"))),
            Failure::Different => Ok(Err(anyhow!("{url} is not the file that Microsoft published: its id differs"))),
            Failure::Unreachable(error) => Err(error),
        }
    }

    fn say(&mut self, bar: &ProgressBar, line: &str) {
        bar.suspend(|| (self.report)(line));
    }
}
