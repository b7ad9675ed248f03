//! Sound. Each frame describes what can be heard (`soundscape`), the `mixer` turns the latest description into
//! samples on the device's thread, and `device` alone knows rodio's output.

mod ambient_event;
mod background;
mod device;
mod dog;
mod engine;
mod filter;
mod footstep;
mod mixer;
mod murmur;
mod one_shot;
mod panner;
mod playhead;
mod reverb;
mod soundscape;
#[cfg(test)]
mod tests;

pub use device::{Output, Speakers, Status, device_names};
pub use dog::dog_voice;
pub use mixer::Mixer;
pub use soundscape::{Emitter, SoundSource, Soundscape};

/// Samples are made this many at a time, about 3 ms, and gains glide from one block to the next.
const BLOCK: usize = 128;

type Mono = [f32; BLOCK];
/// Left, then right.
type Stereo = [Mono; 2];
