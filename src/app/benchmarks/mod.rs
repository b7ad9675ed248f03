//! Measurements of the whole program, off screen: the cost of a frame, and memory over a long demo.

mod background_load;
mod figures;
#[expect(clippy::disallowed_methods, reason = "it measures real time")]
mod frame;
mod gpu_timer;
mod soak;

pub use frame::FrameBench;
pub use soak::soak_test;
