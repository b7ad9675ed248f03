//! Places a sound about the head: by the level, the delay and the dullness at each ear.
//!
//! rodio's `Spatial` is not used, because it gives the far ear the larger gain.

use std::f32::consts::TAU;

use glam::Vec3;

use super::filter::{approach, flush, ramp};
use super::{BLOCK, Mono, Stereo};
use base::space::Pose;

const HEAD_RADIUS_M: f32 = 0.0875;
const SOUND_MPS: f32 = 343.0;
/// Levels are given at 1 m. Nearer than this, a sound grows no louder.
const NEAREST_M: f32 = 0.6;
/// The head shades what lies above this.
const SHADOW_HZ: f32 = 1400.0;
/// Slow enough that a snap turn does not click, and quick enough that sounds stay put as the head turns.
const LAG_S: f32 = 0.015;
/// Enough for the longest delay at 384 kHz.
const HISTORY: usize = 256;

#[derive(Clone, Copy, Default)]
struct Ear {
    low_gain: f32,
    high_gain: f32,
    delay_s: f32,
}

impl Ear {
    /// `side` is -1 for the left ear and 1 for the right; `offset` is in the head's frame, where +Z is behind.
    fn hearing(offset: Vec3, side: f32) -> Self {
        // Shorter than 1 inside the head, so that a sound which passes through it does not leap across.
        let way = offset / offset.length().max(2.0 * HEAD_RADIUS_M);
        let (near, far) = ((side * way.x).clamp(0.0, 1.0), (-side * way.x).clamp(0.0, 1.0));
        let spread = offset.length().max(NEAREST_M).recip();
        Self {
            low_gain: spread * (1.0 + 0.15 * near - 0.35 * far),
            high_gain: spread * (1.0 + 0.3 * near - 0.78 * far) * (1.0 - 0.45 * way.z.max(0.0)),
            // Woodworth's path round a sphere.
            delay_s: HEAD_RADIUS_M / SOUND_MPS * (far.asin() + far),
        }
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share;
        Self {
            low_gain: blend(self.low_gain, other.low_gain),
            high_gain: blend(self.high_gain, other.high_gain),
            delay_s: blend(self.delay_s, other.delay_s),
        }
    }
}

pub struct Panner {
    rate_hz: f32,
    /// None until it is first heard.
    ears: Option<[Ear; 2]>,
    lows: [f32; 2],
    /// Ends with the latest block.
    history: [f32; HISTORY + BLOCK],
}

impl Panner {
    pub fn new(rate_hz: f32) -> Self {
        Self { rate_hz, ears: None, lows: [0.0; 2], history: [0.0; HISTORY + BLOCK] }
    }

    /// Adds `sound`, made at `position`, to `out`.
    pub fn add(&mut self, sound: &Mono, position: Vec3, listener: &Pose, out: &mut Stereo) {
        self.history.copy_within(BLOCK.., 0);
        self.history[HISTORY..].copy_from_slice(sound);
        let offset = listener.rotation.conjugate() * (position - listener.position);
        let wanted = [-1.0, 1.0].map(|side| Ear::hearing(offset, side));
        let before = self.ears.unwrap_or(wanted);
        let share = approach(LAG_S, self.rate_hz / BLOCK as f32);
        let after = [0, 1].map(|ear| before[ear].lerp(wanted[ear], share));
        self.ears = Some(after);
        let shadow = approach((TAU * SHADOW_HZ).recip(), self.rate_hz);
        for (ear, (out, low)) in out.iter_mut().zip(&mut self.lows).enumerate() {
            for (index, (out, through)) in out.iter_mut().zip(ramp(0.0, 1.0)).enumerate() {
                let now = before[ear].lerp(after[ear], through);
                let delay = (now.delay_s * self.rate_hz).min(HISTORY as f32 - 1.0);
                let at = HISTORY + index - delay as usize;
                let heard = self.history[at] + (self.history[at - 1] - self.history[at]) * delay.fract();
                *low += (heard - *low) * shadow;
                *out += *low * now.low_gain + (heard - *low) * now.high_gain;
            }
            *low = flush(*low);
        }
    }
}
