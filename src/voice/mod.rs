//! The guide's commentaries: finding their clips, timing their sentences and lips, and having Piper make them.

mod build;
mod clip;
mod loudness;
mod own;
mod phonemes;
mod piper;
mod script;
mod shelf;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::record::pins::fingerprint;
pub use build::{Build, Made};
pub use clip::Clip;
pub use script::Script;
pub use shelf::{Order, Shelf};

/// What the guide has to say of one exhibit.
#[derive(Clone, Debug)]
pub struct Commentary {
    pub script: Script,
    pub clip: Option<Arc<Clip>>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// Piper made its clip or, if there is none, is yet to. One that is stale has a clip of another text or voice.
    Piper { order: Order, is_stale: bool },
    /// The user's own recording.
    Own(own::Receipt),
    /// The guide is only to mouth it.
    Unvoiced,
}

/// Why a commentary may not sound as its text reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    NeverBuilt,
    Stale,
    OwnIsOlderThanText,
    OwnIsOlderThanScene,
}

impl Commentary {
    pub fn built(order: Order, shelf: &Shelf) -> Result<Self> {
        let (script, clip) = match shelf.take(&order)? {
            Some((script, clip)) => (script, Some(clip)),
            None => (Script::estimated(&order.text), None),
        };
        let is_stale = clip.is_none() && shelf.has_other_take(&order);
        Ok(Self { script, clip, origin: Origin::Piper { order, is_stale } })
    }

    /// `reference` is the recording's path from the scene's folder.
    pub fn own(reference: &Path, Order { text, scene_file, .. }: &Order, shelf: &Shelf) -> Result<Self> {
        let (path, copy) = (scene_file.with_file_name("").join(reference), shelf.copy(&reference.to_string_lossy())?);
        let is_copy = copy.is_some();
        let clip = match copy {
            Some(bytes) => Clip::new(&path.file_name().unwrap_or_default().to_string_lossy(), bytes.into()),
            None => Clip::open(&path)?,
        };
        let script = loudness::script(&*clip.recording()?, text);
        let mut receipt = own::Receipt::new(&clip, &path, text, scene_file);
        receipt.doubt = receipt.doubt.filter(|_| !is_copy);
        Ok(Self { script, origin: Origin::Own(receipt), clip: Some(clip) })
    }

    pub fn unvoiced(text: &str) -> Self {
        Self { script: Script::estimated(text), clip: None, origin: Origin::Unvoiced }
    }

    /// Its clip's name, and a fingerprint of the sound and of where Piper's sentences end.
    pub fn pin(&self) -> Option<(&str, String)> {
        let clip = self.clip.as_ref()?;
        // Those of a user's recording follow from its sound and its text.
        let timed = self.script.sentences.iter().filter(|_| matches!(self.origin, Origin::Piper { .. }));
        let ends: String = timed.map(|sentence| format!(" {:.3}", sentence.end_s)).collect();
        Some((&clip.name, fingerprint(format!("{}{ends}", clip.fingerprint).as_bytes())))
    }

    pub fn doubt(&self) -> Option<Doubt> {
        match &self.origin {
            Origin::Piper { is_stale: true, .. } => Some(Doubt::Stale),
            Origin::Piper { .. } => self.clip.is_none().then_some(Doubt::NeverBuilt),
            Origin::Own(receipt) => receipt.doubt,
            Origin::Unvoiced => None,
        }
    }
}

/// Where a scene's clips are kept.
pub fn speech_folder(scene_file: &Path) -> PathBuf {
    scene_file.with_file_name("speech")
}

/// A new line in a text, or a second space, changes nothing that is said.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
