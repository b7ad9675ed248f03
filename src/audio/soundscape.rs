//! What can be heard at one moment, as plain values in the scene's frame.

use std::sync::Arc;

use glam::Vec3;

use animation::{Footfall, Viseme};
use assets::voice::Waveform;
use base::space::Pose;
use scene::Ambience;

/// What one frame tells the mixer.
#[derive(Clone, Default)]
pub struct Soundscape {
    /// False while a trial waits or is paused, and between scenes.
    pub is_running: bool,
    pub ambience: Ambience,
    /// Decides the background's chance events.
    pub seed: u64,
    pub listener: Pose,
    pub emitters: Vec<Emitter>,
    /// Since the last soundscape.
    pub footfalls: Vec<Footfall>,
}

/// Something that sounds for as long as each soundscape lists it.
#[derive(Clone)]
pub struct Emitter {
    /// Tells it from others with the same kind of source.
    pub id: u64,
    pub position: Vec3,
    pub source: SoundSource,
}

/// What an emitter plays.
#[derive(Clone)]
pub enum SoundSource {
    /// A voice without words.
    Murmur {
        viseme: Viseme,
        pitch_hz: f32,
    },
    Engine {
        speed_mps: f32,
        is_heavy: bool,
    },
    /// It is `at_s` into the recording, which must not be heard past `until_s`.
    Recording {
        recording: Arc<Waveform>,
        at_s: f32,
        until_s: f32,
    },
}
