//! What content needs in order to hear its user.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use audio::{Input, Microphone};
use base::hash::Pins;
use recognition::Interpreter;
use recognition::models::ModelFolder;
use scene::Scene;
use study::{MicrophoneUse, Study};

#[derive(Default)]
pub enum Listening {
    /// Nobody has asked for the microphone.
    #[default]
    Off,
    /// There are no models where no guide takes questions.
    Ready(Option<Arc<Interpreter>>),
    /// Why not. The microphone stays closed.
    Unable(String),
}

fn interpreter<'a>(scenes: impl IntoIterator<Item = &'a Scene>) -> Result<Option<Arc<Interpreter>>> {
    Ok(Interpreter::open(&ModelFolder::in_home()?, scenes)?.map(Arc::new))
}

impl Listening {
    /// For scenes that can do without.
    pub fn to<'a>(scenes: impl IntoIterator<Item = &'a Scene>) -> Self {
        interpreter(scenes).map_or_else(|error| Self::Unable(format!("{error:#}")), Self::Ready)
    }

    /// A study cannot, as its participants would then not all do the same. It adds what it uses to `pins`.
    pub fn for_study(study: &Study, input: &Input, pins: &mut Pins) -> Result<Self> {
        if study.microphone == MicrophoneUse::Off {
            return Ok(Self::Off);
        }
        let refuse = |error: anyhow::Error| anyhow!("`{}` has to hear its participants, but {error:#}", study.name);
        let interpreter = interpreter(study.scenes().map(|(scene, _)| &**scene)).map_err(refuse)?;
        Microphone::open(input.clone()).wait().map_err(refuse)?;
        pins.extend(interpreter.iter().flat_map(|interpreter| interpreter.pins.clone()));
        pins.insert("voice source".into(), if matches!(input, Input::File(_)) { "file" } else { "microphone" }.into());
        Ok(Self::Ready(interpreter))
    }
}
