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
        let folder = |order: &ClipRequest| self.out.map_or_else(|| speech_folder(&order.scene_file), Into::into);
        let (mut orders, out) = (Vec::<&ClipRequest>::new(), self.out.map(ClipStore::only));
        for commentary in commentaries {
            match (&commentary.origin, &commentary.clip) {
                (VoiceSource::Own(receipt), Some(clip)) if receipt.write()? => {
                    tell(BuildOutcome::Receipt { clip: &clip.name })
                }
                (VoiceSource::Piper { order, .. }, clip) => {
                    let is_there =
                        out.as_ref().map_or(Ok(clip.is_some()), |out| out.take(order).map(|it| it.is_some()))?;
                    let is_ordered =
                        orders.iter().any(|other| other.hash() == order.hash() && folder(other) == folder(order));
                    orders.extend((!is_there && !is_ordered).then_some(order));
                }
                _ => {}
            }
        }
        if orders.is_empty() {
            return Ok(0);
        }
        let piper = Piper::find(self.python, self.home)?;
        let voice = |order: &ClipRequest| (piper.model(order), order.speaker, order.pace.to_bits());
        orders.sort_by_key(|order| voice(order));
        for batch in orders.chunk_by(|a, b| voice(a) == voice(b)) {
            if batch[0].model_file().is_none() && !piper.model(batch[0]).exists() {
                tell(BuildOutcome::Download { voice: &batch[0].voice });
            }
            piper.speak(batch, |order, timings, sound| {
                let unheard =
                    |_| anyhow!("Piper made nothing of the text on `{}`. Give a voice of its language", order.exhibit);
                let length_s = Waveform::decode(sound.clone()).map_err(unheard)?.length_s();
                tell(BuildOutcome::Clip {
                    path: clip_store::store(order, &folder(order), &timings, &sound)?,
                    length_s,
                });
                Ok(())
            })?;
        }
        Ok(orders.len())
    }
}
