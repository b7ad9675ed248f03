//! Sound. Each frame describes what can be heard (`soundscape`), the `mixer` turns the latest description into
//! samples on the device's thread, and `speakers` plays them. `microphone` goes the other way.

mod ambient_event;
mod background;
mod connection;
mod dog;
mod engine;
mod filter;
mod footstep;
mod microphone;
mod mixer;
mod murmur;
mod one_shot;
mod panner;
mod playhead;
mod reverb;
mod soundscape;
mod speakers;
mod tap;
#[cfg(test)]
mod tests;

pub use connection::Status;
pub use dog::dog_voice;
pub use microphone::{Input, Microphone, microphone_names, read_speech};
pub use mixer::Mixer;
pub use soundscape::{Emitter, SoundSource, Soundscape};
pub use speakers::{Output, Speakers, device_names};
pub use tap::at_microphone_rate;

/// Samples are made this many at a time, about 3 ms, and gains glide from one block to the next.
const BLOCK: usize = 128;

type Mono = [f32; BLOCK];
/// Left, then right.
type Stereo = [Mono; 2];
