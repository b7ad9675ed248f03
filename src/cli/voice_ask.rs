//! `voice fetch` and `voice ask`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};

use audio::{at_microphone_rate, read_speech};
use base::check::suggestion;
use base::console::say;
use recognition::models::{self, HUGGING_FACE, ModelFolder, Origin};
use recognition::{Interpreter, Matcher, Situation};
use scene::Scene;

/// Install the models with which the guide understands spoken questions. They take about 380 MB
#[derive(Args)]
#[command(after_help = "Example:\n  copresence voice fetch\n  copresence voice fetch --multilingual --from E:\\models")]
pub struct Fetch {
    /// The speech recogniser [default: the one that is installed or in the folder, or else whisper-base]
    #[arg(long, ignore_case = true)]
    model: Option<Recogniser>,
    /// Also get the model for other languages than English, which takes 480 MB
    #[arg(long)]
    multilingual: bool,
    /// A mirror of Hugging Face, or a folder that holds the models
    #[arg(long, value_name = "URL|DIR", default_value = HUGGING_FACE)]
    from: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Recogniser {
    /// The more accurate
    #[value(alias = "base", alias = "openai/whisper-base")]
    WhisperBase,
    /// Twice as quick, for a slow computer
    #[value(alias = "tiny", alias = "openai/whisper-tiny")]
    WhisperTiny,
}

impl Fetch {
    pub fn run(self) -> Result<()> {
        let (folder, origin) = (ModelFolder::in_home()?, Origin::new(&self.from)?);
        let recogniser = match self.model {
            Some(Recogniser::WhisperBase) => &models::WHISPER_BASE,
            Some(Recogniser::WhisperTiny) => &models::WHISPER_TINY,
            None => origin.recogniser(folder.recogniser()),
        };
        for model in
            [recogniser, &models::ENGLISH].into_iter().chain(self.multilingual.then_some(&models::MULTILINGUAL))
        {
            let is_new = folder.fetch(model, &origin)?;
            say(if is_new { format!("Installed {}", model.name) } else { format!("Have {} already", model.name) });
        }
        say(format!("The models are in {}. Try `copresence run museum --listen`", folder.0.display()));
        Ok(())
    }
}

/// Try a question on the guide. It prints the question's id or `none`, and then the nearest wordings
#[derive(Args)]
#[command(after_help = "Example:\n  copresence voice ask museum --exhibit cat --text \"How ancient is this?\"")]
pub struct Ask {
    /// A scene file, or a built-in scene
    scene: PathBuf,
    /// The exhibit that the visitor is at [default: none]
    #[arg(long, value_name = "ID")]
    exhibit: Option<String>,
    /// What the visitor says
    #[arg(long, value_name = "WORDS", required_unless_present = "audio", allow_hyphen_values = true)]
    text: Option<String>,
    /// Or a WAV, MP3 or Ogg file of that, of up to 20 seconds
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    audio: Option<PathBuf>,
}

impl Ask {
    pub fn run(self) -> Result<()> {
        let scene = Arc::new(Scene::open(&self.scene)?);
        let help = "Give it a [guide] and an [[exhibit.question]] with id, ask and answer";
        ensure!(scene.repertoire.is_some(), "`{}` has no questions. {help}", self.scene.display());
        let ids = Vec::from_iter(scene.exhibits.iter().map(|exhibit| &exhibit.id));
        let find = |id: &String| {
            let found = ids.iter().position(|known| *known == id);
            found.ok_or_else(|| anyhow!("`{}` has no exhibit `{id}`: {}", scene.name, suggestion(id, &ids)))
        };
        let (exhibit, folder) = (self.exhibit.as_ref().map(find).transpose()?, ModelFolder::in_home()?);
        let (matcher, text) = match &self.audio {
            Some(file) => {
                let sound = read_speech(file)?;
                let most_s = Interpreter::LONGEST_S;
                ensure!(
                    sound.length_s() <= most_s as f32,
                    "`{}` is over {most_s} s long. Cut the question out of it",
                    file.display()
                );
                let interpreter = Interpreter::open(&folder, [&*scene])?.context(help)?;
                let situation = Situation { scene: scene.clone(), exhibit, ..Situation::default() };
                let text = interpreter.transcribe_recording(&at_microphone_rate(&sound), &situation)?;
                (interpreter.matcher, text)
            }
            None => {
                let mut matcher = Matcher::default();
                matcher.prepare(&folder, &scene)?;
                (matcher, self.text.clone().unwrap_or_default())
            }
        };
        say(matcher.best(&scene, exhibit, &text)?.id(&scene));
        if self.audio.is_some() {
            say(format!("Heard: {}", if text.is_empty() { "no words" } else { &text }));
        }
        for near in matcher.rank(&scene, exhibit, &text)?.into_iter().take(3) {
            say(format!("  {:.2}  {}: {}", near.similarity, near.request.subject(&scene), near.wording));
        }
        say(format!(
            "A match needs {:.2}, which is `least_similarity` under [dialogue]",
            scene.dialogue.least_similarity
        ));
        Ok(())
    }
}
