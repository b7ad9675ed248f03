//! Tells whether a user's own recording has fallen behind its text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::prose::on_one_line;
use super::{Clip, ClipWarning, speech_folder};

/// A note of the text that a recording had when `voice build` first met it. Unlike a date, it survives a copy.
#[derive(Clone, Debug)]
pub struct Receipt {
    pub path: PathBuf,
    text: String,
    pub warning: Option<ClipWarning>,
}

impl Receipt {
    pub fn new(clip: &Clip, clip_file: &Path, text: &str, scene_file: &Path) -> Self {
        let path = speech_folder(scene_file).join(format!("own-{}.txt", clip.fingerprint));
        let saved = |file: &Path| fs::metadata(file).and_then(|it| it.modified()).ok();
        let warning = match fs::read_to_string(&path) {
            _ if text.is_empty() => None,
            Ok(noted) => (on_one_line(noted.trim_start_matches('\u{feff}')) != on_one_line(text))
                .then_some(ClipWarning::OwnIsOlderThanText),
            Err(_) => (saved(clip_file) < saved(scene_file)).then_some(ClipWarning::OwnIsOlderThanScene),
        };
        Self { path, text: text.into(), warning }
    }

    /// Returns whether there was none before.
    pub fn write(&self) -> Result<bool> {
        if self.text.is_empty() || self.path.exists() {
            return Ok(false);
        }
        let written =
            self.path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&self.path, &self.text));
        written.with_context(|| format!("cannot write `{}`", self.path.display()))?;
        Ok(true)
    }
}
