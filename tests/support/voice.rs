//! A simulated visitor's voice, and the models that understand it.

use std::path::{Path, PathBuf};

use rodio::Source;

use super::{Lab, run};

/// "Can you tell me how ancient this figure is?"
const QUESTION: &[u8] = include_bytes!("../fixtures/speech/question.ogg");

/// One channel, and its rate.
pub fn decoded(file: Vec<u8>) -> (Vec<f32>, u32) {
    let decoder = rodio::Decoder::new(std::io::Cursor::new(file)).unwrap();
    let rate_hz = decoder.sample_rate().get();
    (decoder.collect(), rate_hz)
}

/// A WAV file in which the question begins at each of these seconds.
pub fn write_question(lab: &Lab, name: &str, times_s: impl IntoIterator<Item = u32>) {
    let ((question, sample_rate), mut samples) = (decoded(QUESTION.into()), Vec::new());
    for time_s in times_s {
        samples.resize((time_s * sample_rate) as usize, 0.0);
        samples.extend(&question);
    }
    let spec =
        hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::create(lab.path(name), spec).unwrap();
    samples.iter().for_each(|sample| writer.write_sample((sample * 32_767.0) as i16).unwrap());
    writer.finalize().unwrap();
}

/// Downloads them once for all tests, and returns their folder.
pub fn models(flags: &str) -> PathBuf {
    let (lab, home) = (Lab::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("voice-home"));
    let (code, out, err) = run(lab.command(&format!("voice fetch {flags}")).env("COPRESENCE_HOME", &home));
    assert_eq!(code, Some(0), "{out}{err}");
    home.join("models")
}

/// Installs those that `models` has downloaded.
pub fn install_models(lab: &Lab, flags: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("voice-home/models");
    let (code, out, err) = run(lab.command(&format!("voice fetch {flags} --from")).arg(folder));
    assert_eq!(code, Some(0), "{out}{err}");
}

/// The level of each 20 ms, as an amplitude.
pub fn envelope(samples: &[f32], rate_hz: u32) -> Vec<f32> {
    let level = |part: &[f32]| (part.iter().map(|sample| sample * sample).sum::<f32>() / part.len() as f32).sqrt();
    samples.chunks(rate_hz as usize / 50).map(level).collect()
}

/// The best correlation of `part` with any stretch of `whole`, and where that begins.
pub fn best_match(whole: &[f32], part: &[f32]) -> (f32, usize) {
    let centred = |values: &[f32]| {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        Vec::from_iter(values.iter().map(|value| value - mean))
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let part = centred(part);
    let correlation =
        |stretch: Vec<f32>| dot(&stretch, &part) / (dot(&stretch, &stretch) * dot(&part, &part)).sqrt().max(1e-9);
    whole.windows(part.len()).map(centred).map(correlation).zip(0..).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn question_envelope() -> Vec<f32> {
    let (samples, rate_hz) = decoded(QUESTION.into());
    envelope(&samples, rate_hz)
}
