//! From one stretch of the user's speech to what they want of the guide.

use std::sync::Arc;

use anyhow::Result;

use crate::echo::is_quoted;
use crate::matcher::Matcher;
use crate::models::ModelFolder;
use crate::whisper::Whisper;
use crate::{RATE_HZ, SpeechDetector};
use base::hash::Pins;
use scene::Scene;
use scene::repertoire::{Heard, Request};

/// The guide falls silent when it hears speech, so an echo of it is over by then. It counts the silence round it.
const LONGEST_SCRAP: usize = RATE_HZ * 3 / 2;

/// What is going on as the user speaks.
#[derive(Clone, Default)]
pub struct Situation {
    pub scene: Arc<Scene>,
    pub exhibit: Option<usize>,
    /// Other speech is not turned into words at all.
    pub is_for_guide: bool,
    /// The sentences that agents have said meanwhile, and just before.
    pub overheard: Vec<String>,
}

pub struct Interpreter {
    whisper: Whisper,
    pub matcher: Matcher,
    /// Of the models that it runs.
    pub pins: Pins,
}

impl Interpreter {
    pub const LONGEST_S: usize = Whisper::LONGEST_S;

    /// For all of these scenes. None if no guide in them takes questions.
    pub fn open<'a>(folder: &ModelFolder, scenes: impl IntoIterator<Item = &'a Scene>) -> Result<Option<Self>> {
        let scenes = Vec::from_iter(scenes.into_iter().filter_map(|scene| Some((scene, scene.repertoire.as_ref()?))));
        if scenes.is_empty() {
            return Ok(None);
        }
        let recogniser = folder.recogniser();
        let (whisper, mut matcher) = (Whisper::new(&folder.read(recogniser)?)?, Matcher::default());
        let mut pins = Pins::from([("speech recogniser".into(), recogniser.pin())]);
        for (scene, known) in scenes {
            whisper.check_language(&known.language)?;
            let model = matcher.prepare(folder, scene)?;
            pins.extend(model.map(|model| (format!("sentence model for {}", known.language), model.pin())));
        }
        Ok(Some(Self { whisper, matcher, pins }))
    }

    /// The words of all the speech that is detected in a whole recording. Whisper would invent some for silence.
    pub fn transcribe_recording(&self, samples: &[f32], situation: &Situation) -> Result<String> {
        let spoken =
            SpeechDetector::utterances(samples).into_iter().map(|it| self.transcribe(&it, situation, &|| true));
        Ok(spoken.collect::<Result<Vec<_>>>()?.join(" ").trim().into())
    }

    /// Empty if the sound has no words.
    fn transcribe(&self, samples: &[f32], situation: &Situation, is_wanted: &dyn Fn() -> bool) -> Result<String> {
        let language = situation.scene.repertoire.as_ref().map_or("en", |known| &known.language);
        // Whisper would make one of the hint's questions of a scrap.
        let hint = if situation.may_be_an_echo(samples) { String::new() } else { situation.hint() };
        self.whisper.transcribe(samples, language, &hint, is_wanted)
    }

    /// The words go no further than this.
    pub fn interpret(&self, samples: &[f32], situation: &Situation, is_wanted: &dyn Fn() -> bool) -> Result<Heard> {
        let text = self.transcribe(samples, situation, is_wanted)?;
        if text.is_empty() || is_quoted(&text, &situation.overheard) {
            return Ok(Heard::Noise);
        }
        Ok(match self.matcher.best(&situation.scene, situation.exhibit, &text)? {
            Request::Unknown if situation.may_be_an_echo(samples) => Heard::Noise,
            request => Heard::Asks(request),
        })
    }
}

impl Situation {
    fn may_be_an_echo(&self, samples: &[f32]) -> bool {
        !self.overheard.is_empty() && samples.len() < LONGEST_SCRAP
    }

    /// Words that are likely at this exhibit, and that Whisper would else take for commoner ones. Only the start of a
    /// long hint counts, so every question's first wording comes before any second.
    fn hint(&self) -> String {
        let Some(exhibit) = self.exhibit else { return String::new() };
        let own = self.scene.questions().iter().filter(|question| question.exhibit == Some(exhibit));
        let mut wordings = Vec::from_iter(own.flat_map(|question| question.wordings.iter().enumerate()));
        wordings.sort_by_key(|(number, _)| *number);
        let wordings = Vec::from_iter(wordings.into_iter().map(|(_, wording)| &wording[..]));
        format!("{}. {}", self.scene.exhibits[exhibit].names().join(", "), wordings.join(" "))
    }
}
