//! The participant's recorded voice, on the trial's clock.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::series::Series;
use crate::files::cells::Cells;
use crate::files::columns::{SESSION_TIME, TIME, joined};
use assets::source::{Source, Table};
use assets::voice::Waveform;
use base::clock::{TICK_HZ, seconds};

pub struct RecordedVoice {
    pub sound: Arc<Waveform>,
    /// How far the file has run ahead of the trial, which stands still in a pause.
    ahead_s: Series<f64>,
}

impl RecordedVoice {
    /// `user` is the trial's `user.csv`.
    pub(super) fn read(path: &Path, user: &Source) -> Result<Self> {
        let unreadable = || format!("cannot read `{}`. Restore it from a backup, or move it away", path.display());
        let mut reader = hound::WavReader::open(path).with_context(unreadable)?;
        let (rate_hz, channels) = (reader.spec().sample_rate, usize::from(reader.spec().channels));
        // A power cut may have left the file shorter than its header says.
        let samples = reader.samples::<i16>().step_by(channels).map_while(Result::ok);
        let samples = samples.map(|sample| f32::from(sample) / 32_768.0).collect();
        let (mut ahead_s, mut start_s, mut latest_s) = (Series::default(), None, 0.0);
        Table::stream(user, joined::<2>(&[&TIME, &SESSION_TIME]), 0, |table, row| {
            let mut cells = Cells::new(table, &row);
            let (tick, session_s) = (cells.tick()?, table.number(&row, 1)?);
            let now_s = session_s - *start_s.get_or_insert(session_s) - seconds(tick);
            if (now_s - latest_s).abs() > 0.005 {
                latest_s = now_s;
                ahead_s.push(tick + 1, now_s);
            }
            Ok(())
        })?;
        Ok(Self { sound: Arc::new(Waveform { samples, rate_hz: rate_hz.max(1) }), ahead_s })
    }

    /// How far into the sound this moment of the trial lies.
    pub fn at_s(&self, time_s: f64) -> f32 {
        (time_s + self.ahead_s.latest((time_s * TICK_HZ as f64) as u64).unwrap_or(&0.0)) as f32
    }
}
