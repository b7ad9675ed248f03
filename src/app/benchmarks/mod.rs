//! Measurements of the whole program, off screen: the cost of a frame, memory over a long demo, and the guide's answers.
#![expect(clippy::disallowed_methods, reason = "it measures real time")]

mod answer_time;
mod background_load;
mod figures;
mod frame;
mod gpu_queries;
mod heaviest_moment;
mod optics;
mod player;
mod soak;
mod voice;

pub use frame::FrameBench;
pub use heaviest_moment::{FrameCost, HeaviestMoment};
pub use optics::Optics;
pub use soak::soak_test;
pub use voice::VoiceBench;
