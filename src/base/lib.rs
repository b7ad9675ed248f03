//! What every other crate builds on: space, time, seeds, user input, checks of values and fingerprints.

pub mod check;
pub mod clock;
pub mod console;
pub mod hash;
pub mod input;
pub mod locomotion;
pub mod preset;
pub mod seed;
pub mod space;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod write_queue;
