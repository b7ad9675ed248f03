//! The table `[speech]`, and the exhibits' commentaries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::{Exhibit, Scene};
use assets::voice::{ClipRequest, ClipStore, ClipWarning, Commentary, VoiceSource, speech_folder, tidy};
use base::check::{Checked, Problem, check_range, require};

const MOST_LETTERS: usize = 4000;
const MOST_RESPELLED: usize = 500;
const NO_VOICE: &str = "none";

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speech {
    pub(super) voice: String,
    speaker: u32,
    pace: f32,
    pronounce: BTreeMap<String, String>,
    pub subtitles: bool,
    /// How long the user has to linger at an exhibit before the guide begins.
    pub wait_s: f32,
}

impl Default for Speech {
    fn default() -> Self {
        Self {
            voice: "en_US-ljspeech-medium".into(),
            speaker: 0,
            pace: 1.0,
            pronounce: BTreeMap::new(),
            subtitles: false,
            wait_s: 1.5,
        }
    }
}

pub(super) fn check_voice(voice: &str) -> Checked {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    let is_name = voice.chars().all(is_plain) && voice.split('-').count() == 3;
    require(
        is_name || voice == NO_VOICE || voice.to_lowercase().ends_with(".onnx"),
        "voice",
        format!("`{voice}` is not a voice"),
        "give a Piper voice's name, such as \"de_DE-thorsten-medium\", the path of an .onnx file, or \"none\"",
    )
}

impl Speech {
    fn check(&self) -> Checked {
        check_voice(&self.voice)?;
        let (words, help) = (self.pronounce.len(), format!("the limit is {MOST_RESPELLED}: remove some"));
        require(words <= MOST_RESPELLED, "pronounce", format!("there are {words} words here"), help)?;
        check_range("pace", self.pace, 0.5..=2.0)?;
        check_range("wait_s", self.wait_s, 0.0..=60.0)
    }

    pub(super) fn order(&self, id: &str, text: String, voice: &str, file: &Path) -> ClipRequest {
        // A speaker's number means nothing in another voice.
        let (speaker, pronounce) = (if voice == self.voice { self.speaker } else { 0 }, self.pronounce.clone());
        ClipRequest {
            exhibit: id.into(),
            text,
            voice: voice.into(),
            speaker,
            pace: self.pace,
            pronounce,
            scene_file: file.into(),
        }
    }
}

pub(super) fn commentary(
    order: ClipRequest,
    own_clip: Option<&Path>,
    store: &ClipStore,
) -> Checked<Option<Commentary>> {
    let (letters, help) = (order.text.chars().count(), format!("the limit is {MOST_LETTERS}: shorten it"));
    require(letters <= MOST_LETTERS, "commentary", format!("this commentary has {letters} letters"), help)?;
    match own_clip {
        Some(clip) => {
            Commentary::own(clip, &order, store).map(Some).map_err(|error| Problem::from_error("clip", &error))
        }
        None if !order.text.contains(char::is_alphanumeric) => Ok(None),
        None if order.voice == NO_VOICE => Ok(Some(Commentary::unvoiced(&order.text))),
        None => Commentary::built(order, store).map(Some).map_err(|error| Problem::from_error("commentary", &error)),
    }
}

impl Scene {
    pub(super) fn open_commentaries(&mut self) -> Checked {
        self.speech.check().map_err(|problem| problem.under("speech"))?;
        if !self.exhibits.iter().any(Exhibit::is_narrated) {
            return Ok(());
        }
        let (speech, file, store) = (&self.speech, &self.path, ClipStore::beside(&self.path, &self.lookup.copies));
        for (index, exhibit) in self.exhibits.iter_mut().enumerate() {
            let text = tidy(exhibit.commentary.as_deref().unwrap_or_default());
            let commentary =
                commentary(speech.order(&exhibit.id, text, &speech.voice, file), exhibit.clip.as_deref(), &store);
            exhibit.spoken = commentary.map_err(|problem| problem.under(format!("exhibit.{index}")))?.map(Arc::new);
        }
        Ok(())
    }

    pub fn commentaries(&self) -> impl Iterator<Item = &Commentary> {
        self.spoken().map(|(.., commentary)| commentary)
    }

    /// All that is said, each with its key and its id.
    pub fn spoken(&self) -> impl Iterator<Item = (String, &str, &Commentary)> {
        let exhibits = self.exhibits.iter().enumerate();
        let exhibits = exhibits
            .filter_map(|(index, it)| Some((format!("exhibit.{index}.commentary"), &it.id[..], it.spoken.as_deref()?)));
        exhibits.chain(self.utterances.iter().map(|it| (it.key.clone(), &it.id[..], &*it.spoken)))
    }

    /// What a change to its clips would show in.
    pub fn speech_files(&self) -> impl Iterator<Item = PathBuf> {
        let own =
            self.exhibits.iter().filter_map(|exhibit| Some(self.path.with_file_name("").join(exhibit.clip.as_ref()?)));
        own.chain(self.commentaries().next().map(|_| speech_folder(&self.path)))
    }

    pub fn decode_clips(&self) -> anyhow::Result<()> {
        self.commentaries().flat_map(|commentary| &commentary.clip).try_for_each(|clip| clip.recording().map(drop))
    }

    /// The commentaries that may not sound as they read. `file` is the scene or study that the user named.
    pub fn speech_doubts(&self, file: &Path) -> Vec<(ClipWarning, Problem)> {
        let doubt = |(key, id, commentary): (String, &str, &Commentary)| {
            let noun = if key.starts_with("exhibit") { "commentary on" } else { "line" };
            let (doubt, run) = (commentary.doubt()?, format!("run `copresence voice build {}`", file.display()));
            let (message, help) = match (doubt, &commentary.origin) {
                (ClipWarning::NeverBuilt, _) => (format!("the {noun} `{id}` has no clip"), run),
                (ClipWarning::Stale, _) => (format!("the clip for `{id}` is older than its text or voice"), run),
                (ClipWarning::OwnIsOlderThanText, VoiceSource::Own(receipt)) => (
                    format!("the recording for `{id}` is older than its text"),
                    format!("record it again. If it still fits, delete `{}` and {run}", receipt.path.display()),
                ),
                _ => (
                    format!("the recording for `{id}` is older than the scene's file, and perhaps than its text"),
                    format!("if it says what the text does, {run} to note that"),
                ),
            };
            Some((doubt, Problem::new(key, message, help)))
        };
        self.spoken().filter_map(doubt).collect()
    }
}
