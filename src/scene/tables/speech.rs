//! The table `[speech]`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// The voice and the subtitles of all spoken text.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Speech {
    /// The name of a voice of the speech synthesiser Piper, the path of an `.onnx` voice file, or `"none"` for moving
    /// lips and subtitles without sound. A named voice is downloaded on first use. An agent's own `voice` goes before
    /// this one.
    pub(crate) voice: String,
    /// The number of the speaker, in a voice that has several.
    pub(crate) speaker: u32,
    /// The speed of speech, as a multiple of the voice's own. Higher is faster.
    #[schemars(range(min = 0.5, max = 2))]
    pub(crate) pace: f32,
    /// Up to 500 words, each with what Piper is to say for it. Give another spelling, or phonemes in double brackets,
    /// as in `{ Moai = "Mo-ai", Nike = "[[ nˈiːkə ]]" }`. Subtitles keep the word as it is written.
    pub(crate) pronounce: BTreeMap<String, String>,
    /// With `true`, the sentence that is being said is shown as text. The flag `--subtitles` turns this on.
    pub subtitles: bool,
    /// How long the user has to linger at an exhibit before the guide begins to speak, in seconds.
    #[schemars(range(min = 0, max = 60))]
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
