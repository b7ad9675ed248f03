//! Plays a recording at the device's rate, so that its pitch and length are the same at any.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use super::Mono;
use assets::voice::Waveform;

/// The samples on each side that make up one between them, and the steps of the table between two.
const REACH: usize = 12;
const STEPS: usize = 256;
/// It fades over this long where it has to stop.
const STOP_S: f32 = 0.015;

/// One side of a sinc under Hann's window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |step: usize| {
        let angle = PI * (step as f32 / STEPS as f32).max(1e-6);
        angle.sin() / angle * (0.5 + 0.5 * (angle / REACH as f32).cos())
    };
    (0..=REACH * STEPS).map(weight).collect()
});

pub struct Playhead {
    pub recording: Arc<Waveform>,
    at_s: f64,
    rate_hz: f32,
}

impl Playhead {
    pub fn new(recording: Arc<Waveform>, at_s: f32, rate_hz: f32) -> Self {
        Self { recording, at_s: at_s.into(), rate_hz }
    }

    pub fn at_s(&self) -> f32 {
        self.at_s as f32
    }

    pub fn add(&mut self, until_s: f32, out: &mut Mono) {
        let Waveform { samples, rate_hz } = &*self.recording;
        let kernel = &KERNEL[..];
        // For a slower device the kernel is widened, to take out what that cannot play.
        let squeeze = (self.rate_hz / *rate_hz as f32).min(1.0);
        let reach = (REACH as f32 / squeeze) as usize;
        for out in out {
            let at = self.at_s * f64::from(*rate_hz);
            let whole = at as usize;
            let part = at.fract() as f32;
            let mut sum = 0.0;
            for (index, sample) in
                samples.iter().enumerate().take(whole + reach + 1).skip((whole + 1).saturating_sub(reach))
            {
                let away = ((index as isize - whole as isize) as f32 - part).abs() * squeeze;
                sum += sample * kernel[(away * STEPS as f32 + 0.5) as usize];
            }
            *out += sum * squeeze * ((until_s - self.at_s as f32) / STOP_S).clamp(0.0, 1.0);
            self.at_s += f64::from(self.rate_hz).recip();
        }
    }
}
