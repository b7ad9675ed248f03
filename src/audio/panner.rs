//! Places a sound about the head, by the transfer functions that were measured on the dummy head KEMAR.
//!
//! tools/voice/hrtf.py makes their file, and names its source.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use sofar::reader::{Filter, OpenOptions, Sofar};
use sofar::render::{FilterTransition, Renderer, RendererPlan};

use super::filter::{approach, ramp};
use super::{BLOCK, Mono, Stereo};
use base::space::Pose;

const KEMAR: &[u8] = include_bytes!("../../assets/kemar.sofa");
/// The rest of each response in the file is silence.
const RESPONSE_S: f32 = 0.0026;
/// From the dummy head to the loudspeaker.
const MEASURED_AT_M: f32 = 1.4;
/// Levels are given at 1 m. Nearer than this, a sound grows no louder.
const NEAREST_M: f32 = 0.6;
/// Slow enough that a leap does not click.
const LAG_S: f32 = 0.015;
/// Nobody hears a smaller turn.
const LEAST_TURN_DEG: f32 = 0.7;
/// From one direction's filters to the next, in blocks.
const CROSSFADE: usize = 4;
/// More than the longest way round a head.
const MOST_DELAY_S: f32 = 0.002;

/// The head-related transfer functions at one sample rate.
pub struct Hrtf {
    measurements: Sofar,
    plan: RendererPlan,
    /// Resampling scales an impulse response, and this undoes it.
    gain: f32,
}

impl Hrtf {
    pub fn at(rate_hz: u32) -> Arc<Self> {
        static LOADED: Mutex<BTreeMap<u32, Arc<Hrtf>>> = Mutex::new(BTreeMap::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.entry(rate_hz).or_insert_with(|| Arc::new(Self::load(rate_hz as f32))).clone()
    }

    fn load(rate_hz: f32) -> Self {
        let resampled = |to_hz: f32| {
            let measurements = OpenOptions::new().sample_rate(to_hz).normalized(false).open_data(KEMAR).ok()?;
            let mut ahead = Filter::new((RESPONSE_S * to_hz) as usize);
            measurements.filter(MEASURED_AT_M, 0.0, 0.0, &mut ahead);
            let plan = RendererPlan::builder(ahead.left.len()).with_sample_rate(rate_hz).with_partition_len(BLOCK);
            let gain = Some(ahead.left.iter().sum::<f32>().recip()).filter(|gain| gain.is_finite())?;
            Some(Self { plan: plan.build().ok()?, measurements, gain })
        };
        // The reader gives silence at a rate that is no simple fraction of the file's.
        resampled(rate_hz)
            .or_else(|| resampled(1000.0 * (rate_hz / 1000.0).round()))
            .expect("a whole number of kHz will do")
    }
}

/// One sound's way to the ears.
pub struct Panner {
    hrtf: Arc<Hrtf>,
    renderer: Renderer,
    filter: Filter,
    /// Of the filter, in the head's frame, and how many blocks ago it was set. None until the sound is first heard.
    way: Option<(Vec3, usize)>,
    gain: Option<f32>,
}

impl Panner {
    pub fn new(hrtf: &Arc<Hrtf>) -> Self {
        let builder = Renderer::builder(&hrtf.plan).with_max_delay(MOST_DELAY_S);
        let renderer = builder.with_filter_transition(FilterTransition::crossfade(CROSSFADE * BLOCK)).build();
        Self {
            renderer: renderer.expect("these settings are sound"),
            filter: Filter::new(hrtf.plan.filter_len()),
            hrtf: hrtf.clone(),
            way: None,
            gain: None,
        }
    }

    /// Adds `sound`, made at `position`, to `out`.
    pub fn add(&mut self, sound: &Mono, position: Vec3, listener: &Pose, [left, right]: &mut Stereo) {
        let offset = listener.rotation.conjugate() * (position - listener.position);
        self.turn_to(offset.normalize_or(Vec3::NEG_Z));
        let wanted = self.hrtf.gain / offset.length().max(NEAREST_M);
        let before = self.gain.unwrap_or(wanted);
        let after = before + (wanted - before) * approach(LAG_S, self.hrtf.plan.sample_rate() / BLOCK as f32);
        self.gain = Some(after);
        let mut arriving = *sound;
        for (sample, gain) in arriving.iter_mut().zip(ramp(before, after)) {
            *sample *= gain;
        }
        self.renderer.process_block_add(&arriving, left, right).expect("all three are one block long");
    }

    fn turn_to(&mut self, way: Vec3) {
        if let Some((before, age)) = &mut self.way {
            *age += 1;
            if *age < CROSSFADE || before.angle_between(way) < LEAST_TURN_DEG.to_radians() {
                return;
            }
        }
        self.way = Some((way, 0));
        // SOFA's axes point ahead, to the left and up.
        let spot = way * MEASURED_AT_M;
        self.hrtf.measurements.filter(-spot.z, -spot.x, spot.y, &mut self.filter);
        self.renderer.set_filter(&self.filter).expect("the filter is of these measurements");
    }
}
