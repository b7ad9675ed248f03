//! The guide's commentaries: finding their clips, timing their sentences and lips, and having Piper make them.

mod build;
mod clip;
mod clip_store;
pub mod loudness;
mod phonemes;
mod piper;
mod prose;
mod reading;
mod receipt;
mod script;
#[cfg(test)]
mod tests;
mod waveform;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use base::hash::fingerprint;
pub use build::{Build, BuildOutcome};
pub use clip::Clip;
pub use clip_store::{ClipRequest, ClipStore};
pub use prose::tidy;
use receipt::Receipt;
pub use script::Script;
pub use waveform::{Waveform, gain};

/// A spoken text with its timing and its clip: what the guide says of one exhibit, or one line of another agent.
#[derive(Clone, Debug)]
pub struct Commentary {
    pub script: Script,
    pub clip: Option<Arc<Clip>>,
    pub origin: VoiceSource,
}

#[derive(Clone, Debug)]
pub enum VoiceSource {
    /// Piper made its clip or, if there is none, is yet to. One that is stale has a clip of another text or voice, or of
    /// another reading of its text.
    Piper { request: ClipRequest, is_stale: bool },
    /// The user's own recording.
    Own(Receipt),
    /// The guide is only to mouth it.
    Unvoiced,
}

/// Why a commentary may not sound as its text reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipWarning {
    NeverBuilt,
    Stale,
    OwnIsOlderThanText,
    OwnIsOlderThanScene,
}

impl Commentary {
    pub fn built(request: ClipRequest, store: &ClipStore) -> Result<Self> {
        let (script, clip, is_stale) = match store.open(&request)? {
            Some(built) => (built.script, Some(built.clip), built.is_misread),
            None => (Script::estimated(&request.text), None, store.has_older_clip(&request)),
        };
        Ok(Self { script, clip, origin: VoiceSource::Piper { request, is_stale } })
    }

    /// `reference` is the recording's path from the scene's folder.
    pub fn own(
        reference: &Path,
        ClipRequest { text, scene_file, .. }: &ClipRequest,
        store: &ClipStore,
    ) -> Result<Self> {
        let (path, clip) = (scene_file.with_file_name("").join(reference), Clip::open(reference, scene_file, store)?);
        let is_copy = store.copy(&reference.to_string_lossy())?.is_some();
        let script = loudness::script(&*clip.recording()?, text);
        let mut receipt = Receipt::new(&clip, &path, text, scene_file);
        if is_copy {
            receipt.warning = None;
        }
        Ok(Self { script, origin: VoiceSource::Own(receipt), clip: Some(clip) })
    }

    pub fn unvoiced(text: &str) -> Self {
        Self { script: Script::estimated(text), clip: None, origin: VoiceSource::Unvoiced }
    }

    /// Its clip's name, and a fingerprint of the sound and of where Piper's sentences end.
    pub fn pin(&self) -> Option<(&str, String)> {
        let clip = self.clip.as_ref()?;
        // Those of a user's recording follow from its sound and its text.
        let timed = self.script.sentences.iter().filter(|_| matches!(self.origin, VoiceSource::Piper { .. }));
        let ends: String = timed.map(|sentence| format!(" {:.3}", sentence.end_s)).collect();
        Some((&clip.name, fingerprint(format!("{}{ends}", clip.fingerprint).as_bytes())))
    }

    pub fn warning(&self) -> Option<ClipWarning> {
        match &self.origin {
            VoiceSource::Piper { is_stale: true, .. } => Some(ClipWarning::Stale),
            VoiceSource::Piper { .. } => self.clip.is_none().then_some(ClipWarning::NeverBuilt),
            VoiceSource::Own(receipt) => receipt.warning,
            VoiceSource::Unvoiced => None,
        }
    }
}

/// Where a scene's clips are kept.
pub fn speech_folder(scene_file: &Path) -> PathBuf {
    scene_file.with_file_name("speech")
}
