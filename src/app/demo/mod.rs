//! The unattended demo: its playlist, and the tour that it gives to whoever puts the headset on.

pub mod camera;
mod lesson;
mod playlist;
mod presence;
mod prompter;
pub mod stranger;
#[cfg(test)]
mod tests;
mod tour;

pub use lesson::Lesson;
pub use playlist::Playlist;
pub use tour::{Caption, Phase, Tour};
