//! The published models, and the folder that they are installed in.

mod fetch;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use tokenizers::Tokenizer;

use assets::cast::Library;
use base::hash::fingerprint;
pub use fetch::{HUGGING_FACE, Origin};

const FILES: [&str; 2] = ["tokenizer.json", "model.safetensors"];
/// It holds the name of the recogniser that was fetched last.
const CHOICE: &str = "recogniser.txt";

pub struct Model {
    publisher: &'static str,
    pub name: &'static str,
    commit: &'static str,
    /// The length and the fingerprint of each of `FILES`.
    files: [(u64, &'static str); 2],
}

pub static WHISPER_BASE: Model = Model {
    publisher: "openai",
    name: "whisper-base",
    commit: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    files: [(2_480_466, "27fc476bfe7f17299480be22"), (290_403_936, "07cadb9f25677c8d50df603e")],
};
pub static WHISPER_TINY: Model = Model {
    publisher: "openai",
    name: "whisper-tiny",
    commit: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    files: [(2_480_466, "27fc476bfe7f17299480be22"), (151_061_672, "7ebd0e69e78190ffe1438491")],
};
pub static ENGLISH: Model = Model {
    publisher: "sentence-transformers",
    name: "all-MiniLM-L6-v2",
    commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    files: [(466_247, "be50c3628f2bf5bb5e3a7f17"), (90_868_376, "53aa51172d142c89d9012cce")],
};
pub static MULTILINGUAL: Model = Model {
    publisher: "sentence-transformers",
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: [(9_081_518, "2c3387be76557bd40970cec1"), (470_641_600, "eaa086f0ffee582aeb45b36e")],
};
pub static RECOGNISERS: [&Model; 2] = [&WHISPER_BASE, &WHISPER_TINY];

pub fn for_sentences(language: &str) -> &'static Model {
    if language == "en" { &ENGLISH } else { &MULTILINGUAL }
}

impl Model {
    pub fn pin(&self) -> String {
        format!("{} ({})", self.name, self.files[1].1)
    }

    fn command(&self) -> &'static str {
        if self.name == MULTILINGUAL.name { "copresence voice fetch --multilingual" } else { "copresence voice fetch" }
    }
}

pub(crate) struct ModelFiles {
    tokenizer: Vec<u8>,
    pub weights: Vec<u8>,
}

impl ModelFiles {
    pub fn tokenizer(&self) -> Result<Tokenizer> {
        tokenizers::from_bytes(&self.tokenizer).map_err(|error| anyhow!("cannot read a model's tokenizer: {error}"))
    }
}

/// It has a folder for each model.
pub struct ModelFolder(pub PathBuf);

impl ModelFolder {
    pub fn in_home() -> Result<Self> {
        Ok(Self(Library::home()?.join("models")))
    }

    pub fn recogniser(&self) -> &'static Model {
        let chosen = fs::read_to_string(self.0.join(CHOICE)).unwrap_or_default();
        RECOGNISERS.into_iter().find(|model| model.name == chosen.trim()).unwrap_or(RECOGNISERS[0])
    }

    /// The files are those that were published, so nothing else has to be checked in them.
    pub(crate) fn read(&self, model: &Model) -> Result<ModelFiles> {
        Ok(ModelFiles { tokenizer: self.read_file(model, 0)?, weights: self.read_file(model, 1)? })
    }

    fn read_file(&self, model: &Model, index: usize) -> Result<Vec<u8>> {
        let (path, command) = (self.0.join(model.name).join(FILES[index]), model.command());
        ensure!(path.exists(), "the speech model {} is not installed. Run `{command}`", model.name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read `{}`. Run `{command}`", path.display()))?;
        ensure!(fingerprint(&bytes) == model.files[index].1, "`{}` is damaged. Run `{command}`", path.display());
        Ok(bytes)
    }
}
