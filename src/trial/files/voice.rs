//! The participant's voice, in a WAV file whose time is the session's clock from the trial's first row on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};

use assets::voice::Waveform;

pub const VOICE_FILE: &str = "voice.wav";
const RATE_HZ: f64 = Waveform::MICROPHONE_HZ as f64;
/// Samples come in bursts. Further off the clock than this, some were lost, or the device's own clock has drifted.
const MOST_DRIFT_S: f64 = 0.08;

/// It is a whole WAV file after each `sync`. What a full disk refuses waits in memory.
pub struct VoiceFile {
    path: PathBuf,
    /// Of the file's first sample.
    start_s: f64,
    /// Those on disk, and those that wait.
    count: usize,
    pending: Vec<i16>,
    is_on_disk: bool,
}

impl VoiceFile {
    pub fn new(path: PathBuf, start_s: f64) -> Self {
        Self { path, start_s, count: 0, pending: Vec::new(), is_on_disk: false }
    }

    /// The last of `samples` was heard at `session_s`. A gap is filled with silence.
    pub fn add(&mut self, session_s: f64, samples: &[f32]) {
        let due = ((session_s - self.start_s) * RATE_HZ).round() as i64 - samples.len() as i64;
        let late = due - self.count as i64;
        let is_in_step = self.count > 0 && (late.abs() as f64) < MOST_DRIFT_S * RATE_HZ;
        let (silence, skipped) = if is_in_step { (0, 0) } else { (late.max(0) as usize, (-late).max(0) as usize) };
        let before = self.pending.len();
        self.pending.resize(before + silence, 0);
        self.pending.extend(samples.iter().skip(skipped).map(|sample| (sample * 32_768.0).round() as i16));
        self.count += self.pending.len() - before;
    }

    pub fn sync(&mut self) -> Result<()> {
        self.write().with_context(|| format!("cannot write `{}`", self.path.display()))
    }

    fn write(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        if !self.is_on_disk {
            let sample_rate = Waveform::MICROPHONE_HZ;
            let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
            WavWriter::create(&self.path, spec).and_then(WavWriter::finalize).map_err(as_io)?;
            self.is_on_disk = true;
        }
        let mut writer = WavWriter::append(&self.path).map_err(as_io)?;
        // A write that failed may have left some of them.
        let written = (writer.len() as usize).saturating_sub(self.count - self.pending.len());
        self.pending.iter().skip(written).try_for_each(|&sample| writer.write_sample(sample)).map_err(as_io)?;
        writer.finalize().map_err(as_io)?;
        self.pending.clear();
        Ok(std::fs::File::options().append(true).open(&self.path)?.sync_data()?)
    }
}

/// The recorder tells a full disk by the kind of this error.
fn as_io(error: hound::Error) -> std::io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => std::io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stays_at_its_time_through_bursts_a_gap_and_a_fast_clock_and_the_file_is_always_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(VOICE_FILE);
        let mut file = VoiceFile::new(path.clone(), 100.0);
        // Each sample tells when it was heard. The device runs 1% fast, and is silent from 3 to 5 s.
        for burst in (0..1000).filter(|burst| !(300..500).contains(burst)) {
            let heard_s = |index: u32| f64::from(burst * 160 + index) / RATE_HZ / 1.01 - 0.004;
            let samples = Vec::from_iter((0..160).map(|index| (heard_s(index) / 10.0) as f32));
            file.add(100.0 + heard_s(160) + 0.01 * f64::from(burst % 3), &samples);
            if burst % 250 == 249 {
                file.sync().unwrap();
                assert!((f64::from(hound::WavReader::open(&path).unwrap().len()) / RATE_HZ - heard_s(160)).abs() < 0.1);
            }
        }
        let samples: Vec<i16> = hound::WavReader::open(&path).unwrap().samples().map(Result::unwrap).collect();
        for time_s in [0.5, 2.9, 5.1, 9.7] {
            let told_s = f64::from(samples[(time_s * RATE_HZ) as usize]) / 3276.8;
            assert!((told_s - time_s).abs() < 0.08, "{told_s} at {time_s} s");
        }
        assert!(samples[50_000..78_000].iter().all(|&sample| sample == 0));
    }
}
