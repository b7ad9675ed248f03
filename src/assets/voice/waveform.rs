//! A sound that is held in memory.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use rodio::{Decoder, Source};

/// The factor on the amplitude.
pub fn gain(level_db: f32) -> f32 {
    10f32.powf(level_db / 20.0)
}

pub struct Waveform {
    /// One channel.
    pub samples: Vec<f32>,
    pub rate_hz: u32,
}

impl Waveform {
    pub const LONGEST_S: f32 = 600.0;
    /// The rate at which the participant's voice is recognised and kept.
    pub const MICROPHONE_HZ: u32 = 16_000;
    /// The level of every voice at 1 m, pauses aside. It leaves room for the peaks of one close to the ear.
    pub const SPEECH_DB: f32 = -24.0;
    /// What is this far below the loud syllables is a pause.
    const PAUSE_DB: f32 = 25.0;
    const MOST_PADDING_S: f32 = 0.3;
    const SILENT_DB: f32 = -70.0;

    /// Reads speech from a WAV, MP3 or Ogg Vorbis file. An error reads on from the file's name.
    pub fn decode(file: Vec<u8>) -> Result<Self> {
        Self::decode_at_own_level(file)?.at_speech_level()
    }

    pub fn at_speech_level(mut self) -> Result<Self> {
        let level_db = self.speech_db().context("is silent. Check that it is the right file")?;
        let gain = gain(Self::SPEECH_DB - level_db);
        for sample in &mut self.samples {
            *sample *= gain;
        }
        Ok(self)
    }

    /// For a stimulus, whose loudness may be what a study compares.
    pub fn decode_at_own_level(file: Vec<u8>) -> Result<Self> {
        let trimmed = Self::read(file.clone(), true)?;
        if file.starts_with(b"RIFF") || file.starts_with(b"OggS") {
            return Ok(trimmed);
        }
        // An encoder's padding is trimmed by the length in the header, which in a joined file is only the first part's.
        let whole = Self::read(file, false)?;
        Ok(if whole.length_s() > trimmed.length_s() + Self::MOST_PADDING_S { whole } else { trimmed })
    }

    fn read(file: Vec<u8>, trims: bool) -> Result<Self> {
        let decoder = Decoder::builder().with_gapless(trims).with_byte_len(file.len() as u64);
        let decoder = decoder.with_data(Cursor::new(file)).build();
        let decoder = decoder.context("is not a sound that can be read. Save it as WAV, MP3 or Ogg Vorbis")?;
        let (channels, rate_hz) = (usize::from(decoder.channels().get()), decoder.sample_rate().get());
        ensure!((4000..=192_000).contains(&rate_hz), "has {rate_hz} samples a second. Save it with 44100 or 48000");
        let (most, mut samples) = (Self::LONGEST_S as usize * rate_hz as usize, Vec::new());
        for (index, sample) in decoder.take((most + 1) * channels).enumerate() {
            samples.resize(index / channels + 1, 0.0);
            samples[index / channels] +=
                if sample.is_finite() { sample.clamp(-8.0, 8.0) / channels as f32 } else { 0.0 };
        }
        ensure!(samples.len() <= most, "is over the limit of {} minutes. Shorten it", Self::LONGEST_S / 60.0);
        Ok(Self { samples, rate_hz })
    }

    pub fn length_s(&self) -> f32 {
        self.samples.len() as f32 / self.rate_hz as f32
    }

    /// The level of each stretch of `frame_s`, below full scale. A microphone's steady offset is left out.
    pub fn levels_db(&self, frame_s: f32) -> Vec<f32> {
        let start = |frame: usize| (frame as f64 * f64::from(frame_s) * f64::from(self.rate_hz)) as usize;
        let level_db = |frame: usize| {
            let samples = &self.samples[start(frame)..start(frame + 1).min(self.samples.len())];
            let mean = samples.iter().sum::<f32>() / samples.len() as f32;
            10.0 * (samples.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / samples.len() as f32 + 1e-12).log10()
        };
        (0..).take_while(|&frame| start(frame) < self.samples.len()).map(level_db).collect()
    }

    fn speech_db(&self) -> Option<f32> {
        let mut levels_db = self.levels_db(0.04);
        levels_db.retain(|&level_db| level_db > Self::SILENT_DB);
        levels_db.sort_by(|a, b| b.total_cmp(a));
        let loud_db = *levels_db.get(levels_db.len() / 20)?;
        levels_db.retain(|&level_db| level_db > loud_db - Self::PAUSE_DB);
        Some(10.0 * (levels_db.iter().map(|&it| gain(it).powi(2)).sum::<f32>() / levels_db.len() as f32).log10())
    }
}
