//! Turns soundscapes into samples. It knows no device.

use std::sync::Arc;

use glam::Vec3;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::background::Background;
use super::engine::Engine;
use super::filter::{ease, ramp, seeded_rng};
use super::footstep::footstep;
use super::murmur::Murmur;
use super::one_shot::{OneShot, Part};
use super::panner::{Hrtf, Panner};
use super::playhead::Playhead;
use super::reverb::Reverb;
use super::{BLOCK, Emitter, Mono, SoundSource, Soundscape, Stereo};
use scene::Ambience;

/// Only the nearest are played, which bounds the work in a crowd.
const MOST_EMITTERS: usize = 12;
const MAX_ONE_SHOTS: usize = 20;
const FOOTSTEPS_WITHIN_M: f32 = 14.0;
/// Of one sound, and of everything.
const FADE_S: f32 = 0.02;
const PAUSE_S: f32 = 0.06;
const BACKGROUND_RISE_S: f32 = 0.6;
/// A recording that is further than this from the mouth's time is taken up afresh.
const MOST_DRIFT_S: f32 = 0.12;
/// With no word from the frames for this long, the picture has frozen, and the sound stops too.
const STALE_AFTER_S: f32 = 1.0;
/// Above this, peaks are rounded off and never reach full scale.
const KNEE: f32 = 0.7;

enum Generator {
    Murmur(Box<Murmur>),
    Engine(Engine),
    Recording(Playhead),
}

struct Channel {
    emitter: Emitter,
    generator: Generator,
    panner: Panner,
    is_wanted: bool,
    gain: f32,
}

impl Channel {
    fn new(emitter: &Emitter, rate_hz: f32, hrtf: &Arc<Hrtf>) -> Self {
        let generator = match &emitter.source {
            SoundSource::Murmur { .. } => Generator::Murmur(Box::new(Murmur::new(rate_hz, emitter.id))),
            SoundSource::Engine { .. } => Generator::Engine(Engine::new(rate_hz, emitter.id)),
            SoundSource::Recording { recording, at_s, .. } => {
                Generator::Recording(Playhead::new(recording.clone(), *at_s, rate_hz))
            }
        };
        // A recording that plays from its start keeps its own onset.
        let gain = f32::from(matches!(emitter.source, SoundSource::Recording { at_s: 0.0, .. }));
        Self { emitter: emitter.clone(), generator, panner: Panner::new(hrtf), is_wanted: true, gain }
    }

    fn continues(&self, emitter: &Emitter) -> bool {
        let is_same_source = match (&self.generator, &emitter.source) {
            (Generator::Murmur(_), SoundSource::Murmur { .. }) | (Generator::Engine(_), SoundSource::Engine { .. }) => {
                true
            }
            (Generator::Recording(playhead), SoundSource::Recording { recording, at_s, .. }) => {
                Arc::ptr_eq(&playhead.recording, recording) && (playhead.at_s() - at_s).abs() < MOST_DRIFT_S
            }
            _ => false,
        };
        self.is_wanted && self.emitter.id == emitter.id && is_same_source
    }

    fn play(&mut self, fade_step: f32) -> Mono {
        let mut sound = [0.0; BLOCK];
        match (&mut self.generator, &self.emitter.source) {
            (Generator::Murmur(murmur), &SoundSource::Murmur { viseme, pitch_hz }) => {
                murmur.add(viseme, pitch_hz, &mut sound)
            }
            (Generator::Engine(engine), &SoundSource::Engine { speed_mps, is_heavy }) => {
                engine.add(speed_mps, is_heavy, &mut sound)
            }
            (Generator::Recording(playhead), &SoundSource::Recording { until_s, .. }) => {
                playhead.add(until_s, &mut sound)
            }
            _ => {}
        }
        fade([&mut sound], &mut self.gain, self.is_wanted, fade_step);
        sound
    }
}

/// Moves `gain` a step towards 1 or 0, over a block.
fn fade<'a>(sounds: impl IntoIterator<Item = &'a mut Mono>, gain: &mut f32, is_wanted: bool, step: f32) {
    let before = std::mem::replace(gain, (*gain + if is_wanted { step } else { -step }).clamp(0.0, 1.0));
    for sound in sounds.into_iter().filter(|_| before + *gain < 2.0) {
        for (sample, gain) in sound.iter_mut().zip(ramp(before, *gain)) {
            *sample *= ease(gain);
        }
    }
}

struct PlacedOneShot {
    shot: OneShot,
    position: Vec3,
    panner: Panner,
}

/// Makes stereo samples, a block at a time, from the latest soundscape.
pub struct Mixer {
    rate_hz: f32,
    hrtf: Arc<Hrtf>,
    latest: Soundscape,
    since_update_s: f32,
    /// The ambience and seed that are sounding. They change only in silence.
    place: (Ambience, u64),
    background: Background,
    background_gain: f32,
    reverb: Reverb,
    channels: Vec<Channel>,
    one_shots: Vec<PlacedOneShot>,
    gain: f32,
    rng: ChaCha8Rng,
}

impl Mixer {
    pub fn new(rate_hz: u32) -> Self {
        let (hrtf, rate_hz) = (Hrtf::at(rate_hz), rate_hz as f32);
        Self {
            rate_hz,
            hrtf,
            latest: Soundscape::default(),
            since_update_s: 0.0,
            place: (Ambience::None, 0),
            background: Background::new(Ambience::None, 0, rate_hz),
            background_gain: 0.0,
            reverb: Reverb::new(rate_hz),
            channels: Vec::with_capacity(2 * MOST_EMITTERS),
            one_shots: Vec::with_capacity(MAX_ONE_SHOTS),
            gain: 0.0,
            rng: seeded_rng(0),
        }
    }

    pub fn set_soundscape(&mut self, mut soundscape: Soundscape) {
        // One NaN would stay in the filters for good.
        let is_placed = soundscape.listener.position.is_finite() && soundscape.listener.rotation.is_finite();
        if !soundscape.is_running || !is_placed {
            self.latest.is_running = false;
            return;
        }
        let away_m = |position: Vec3| position.distance(soundscape.listener.position);
        soundscape.emitters.retain(|emitter| emitter.position.is_finite());
        // A recording is never the one that is left out.
        let rank =
            |it: &Emitter| if matches!(it.source, SoundSource::Recording { .. }) { 0.0 } else { away_m(it.position) };
        soundscape.emitters.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        soundscape.emitters.truncate(MOST_EMITTERS);
        soundscape.footfalls.retain(|footfall| away_m(footfall.position) < FOOTSTEPS_WITHIN_M);
        soundscape.footfalls.sort_by(|a, b| away_m(a.position).total_cmp(&away_m(b.position)));
        self.latest = soundscape;
        self.since_update_s = 0.0;
        if self.gain == 0.0 {
            self.reset();
        }
        self.update_channels();
        for footfall in std::mem::take(&mut self.latest.footfalls) {
            // The further off, the less room it may take, so that a crowd never crowds out a neighbour.
            let room = 1.0 - 0.7 * footfall.position.distance(self.latest.listener.position) / FOOTSTEPS_WITHIN_M;
            if (self.one_shots.len() as f32) < room * MAX_ONE_SHOTS as f32 {
                let parts = footstep(self.place.0, footfall.speed_mps, &mut self.rng);
                self.play_once(parts, footfall.position);
            }
        }
    }

    fn reset(&mut self) {
        let place = (self.latest.ambience, self.latest.seed);
        if place != self.place {
            self.place = place;
            self.background = Background::new(place.0, place.1, self.rate_hz);
        }
        self.reverb.enter(place.0);
        self.channels.clear();
        self.one_shots.clear();
        self.background_gain = 0.0;
    }

    fn update_channels(&mut self) {
        for channel in &mut self.channels {
            match self.latest.emitters.iter().find(|emitter| channel.continues(emitter)) {
                Some(emitter) => channel.emitter = emitter.clone(),
                None => channel.is_wanted = false,
            }
        }
        for emitter in &self.latest.emitters {
            if !self.channels.iter().any(|channel| channel.continues(emitter)) {
                self.channels.push(Channel::new(emitter, self.rate_hz, &self.hrtf));
            }
        }
    }

    fn play_once(&mut self, parts: Vec<Part>, position: Vec3) {
        if self.one_shots.len() < MAX_ONE_SHOTS {
            let shot = OneShot::new(parts, self.rate_hz, self.rng.random());
            self.one_shots.push(PlacedOneShot { shot, position, panner: Panner::new(&self.hrtf) });
        }
    }

    pub fn block(&mut self) -> Stereo {
        let mut out = [[0.0; BLOCK]; 2];
        let block_s = BLOCK as f32 / self.rate_hz;
        self.since_update_s += block_s;
        let is_here = self.place == (self.latest.ambience, self.latest.seed);
        let is_wanted = self.latest.is_running && is_here && self.since_update_s < STALE_AFTER_S;
        if !is_wanted && self.gain == 0.0 {
            return out;
        }
        self.background.add(&mut out);
        fade(&mut out, &mut self.background_gain, true, block_s / BACKGROUND_RISE_S);
        if let Some((mut parts, way)) = self.background.next_event() {
            for part in parts.iter_mut() {
                part.level_db += 20.0 * Background::DISTANCE_M.log10();
            }
            self.play_once(parts, self.latest.listener.position + way * Background::DISTANCE_M);
        }
        self.add_sources(block_s, &mut out);
        fade(&mut out, &mut self.gain, is_wanted, block_s / if is_wanted { FADE_S } else { PAUSE_S });
        for sample in out.as_flattened_mut().iter_mut().filter(|sample| sample.abs() > KNEE) {
            let over = (sample.abs() - KNEE) / (0.99 - KNEE);
            *sample = (KNEE + (0.99 - KNEE) * over.tanh()).copysign(*sample);
        }
        out
    }

    fn add_sources(&mut self, block_s: f32, out: &mut Stereo) {
        let mut echoing = [0.0; BLOCK];
        let listener = self.latest.listener;
        let mut place = |sound: &Mono, position: Vec3, panner: &mut Panner| {
            panner.add(sound, position, &listener, out);
            for (sum, sample) in echoing.iter_mut().zip(sound) {
                *sum += sample;
            }
        };
        self.channels.retain_mut(|channel| {
            place(&channel.play(block_s / FADE_S), channel.emitter.position, &mut channel.panner);
            channel.is_wanted || channel.gain > 0.0
        });
        self.one_shots.retain_mut(|PlacedOneShot { shot, position, panner }| {
            let mut sound = [0.0; BLOCK];
            let goes_on = shot.add(&mut sound);
            place(&sound, *position, panner);
            goes_on
        });
        self.reverb.add(&echoing, out);
    }
}
