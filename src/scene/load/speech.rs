//! Checks the table `[speech]`, and finds the clips of the exhibits' commentaries.

use std::path::Path;
use std::sync::Arc;

use crate::tables::speech::Speech;
use crate::{Exhibit, Scene};
use assets::voice::{ClipRequest, ClipStore, Commentary, tidy};
use base::check::{Checked, Problem, check_range, require};

const MOST_LETTERS: usize = 4000;
const MOST_RESPELLED: usize = 500;
const NO_VOICE: &str = "none";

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

    pub(super) fn clip_request(&self, id: &str, text: String, voice: &str, file: &Path) -> ClipRequest {
        // A speaker's number means nothing in another voice.
        let speaker = if voice == self.voice { self.speaker } else { 0 };
        ClipRequest {
            id: id.into(),
            text,
            voice: voice.into(),
            speaker,
            pace: self.pace,
            pronounce: self.pronounce.clone(),
            scene_file: file.into(),
        }
    }
}

pub(super) fn open_commentary(
    request: ClipRequest,
    own_clip: Option<&Path>,
    store: &ClipStore,
) -> Checked<Option<Commentary>> {
    let (letters, help) = (request.text.chars().count(), format!("the limit is {MOST_LETTERS}: shorten it"));
    require(letters <= MOST_LETTERS, "commentary", format!("this commentary has {letters} letters"), help)?;
    match own_clip {
        Some(clip) => {
            Commentary::own(clip, &request, store).map(Some).map_err(|error| Problem::from_error("clip", &error))
        }
        None if !request.text.contains(char::is_alphanumeric) => Ok(None),
        None if request.voice == NO_VOICE => Ok(Some(Commentary::unvoiced(&request.text))),
        None => Commentary::built(request, store).map(Some).map_err(|error| Problem::from_error("commentary", &error)),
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
            let commentary = open_commentary(
                speech.clip_request(&exhibit.id, text, &speech.voice, file),
                exhibit.clip.as_deref(),
                &store,
            );
            exhibit.spoken = commentary.map_err(|problem| problem.under(format!("exhibit.{index}")))?.map(Arc::new);
        }
        Ok(())
    }
}
