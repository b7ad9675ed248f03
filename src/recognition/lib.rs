//! Hears what the user says, on the CPU. `echo` and `detector` find their speech in the microphone's samples, `whisper`
//! turns it into words, `matcher` finds the request that these mean, and `listener` runs them off the frame's thread.

mod detector;
mod echo;
mod interpreter;
mod listener;
mod matcher;
mod mel;
pub mod models;
mod sentence_encoder;
#[cfg(test)]
mod tests;
mod transformer;
mod weights;
mod whisper;

pub use detector::{Detection, SpeechDetector};
pub use interpreter::{Interpreter, Situation};
pub use listener::Listener;
pub use matcher::{Match, Matcher};

const RATE_HZ: usize = assets::voice::Waveform::MICROPHONE_HZ as usize;
