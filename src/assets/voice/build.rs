//! Makes the clips that are missing, and no others.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::clip_store::{self, ClipStore};
use super::piper::Piper;
use super::{ClipRequest, Commentary, VoiceSource, speech_folder};
use crate::voice::Waveform;

pub struct Build<'a> {
    pub python: Option<&'a Path>,
    /// Holds Piper and its voices.
    pub home: &'a Path,
    /// In the place of the folder beside each scene. Clips that are elsewhere then do not count.
    pub out: Option<&'a Path>,
}

/// News of a build under way.
pub enum BuildOutcome<'a> {
    Download { voice: &'a str },
    Clip { path: PathBuf, length_s: f32 },
    Receipt { clip: &'a str },
}

impl Build<'_> {
    /// Returns how many clips it made.
    pub fn run<'a>(
        &self,
        commentaries: impl Iterator<Item = &'a Commentary>,
        tell: impl Fn(BuildOutcome),
    ) -> Result<usize> {
        let folder = |request: &ClipRequest| self.out.map_or_else(|| speech_folder(&request.scene_file), Into::into);
        let (mut requests, out) = (Vec::<&ClipRequest>::new(), self.out.map(ClipStore::only));
        for commentary in commentaries {
            match (&commentary.origin, &commentary.clip) {
                (VoiceSource::Own(receipt), Some(clip)) if receipt.write()? => {
                    tell(BuildOutcome::Receipt { clip: &clip.name })
                }
                (VoiceSource::Piper { request, is_stale }, clip) => {
                    let is_there = match &out {
                        Some(out) => out.open(request)?.is_some_and(|built| !built.is_misread),
                        None => clip.is_some() && !is_stale,
                    };
                    let is_requested =
                        requests.iter().any(|other| other.hash() == request.hash() && folder(other) == folder(request));
                    if !is_there && !is_requested {
                        requests.push(request);
                    }
                }
                _ => {}
            }
        }
        if requests.is_empty() {
            return Ok(0);
        }
        let piper = Piper::find(self.python, self.home)?;
        let voice = |request: &ClipRequest| (piper.model(request), request.speaker, request.pace.to_bits());
        requests.sort_by_key(|request| voice(request));
        for batch in requests.chunk_by(|a, b| voice(a) == voice(b)) {
            if batch[0].model_file().is_none() && !piper.model(batch[0]).exists() {
                tell(BuildOutcome::Download { voice: &batch[0].voice });
            }
            piper.speak(batch, |request, timings, sound| {
                let unheard =
                    |_| anyhow!("Piper made nothing of the text on `{}`. Give a voice of its language", request.id);
                let length_s = Waveform::decode(sound.clone()).map_err(unheard)?.length_s();
                tell(BuildOutcome::Clip {
                    path: clip_store::store(request, &folder(request), &timings, &sound)?,
                    length_s,
                });
                Ok(())
            })?;
        }
        Ok(requests.len())
    }
}
