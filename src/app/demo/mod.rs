//! The unattended demo: its playlist, and the tour that it gives to whoever puts the headset on.

mod active;
pub(crate) mod arrows;
mod camera;
mod captions;
mod content;
mod lesson;
mod playlist;
mod preloader;
mod presence;
mod simulated_visitors;
#[cfg(test)]
mod tests;
mod tour;

pub(crate) use active::ActiveDemo;
pub(crate) use camera::SpectatorCamera;
pub use content::DemoContent;
pub use lesson::Lesson;
pub use playlist::Playlist;
pub(crate) use simulated_visitors::SimulatedVisitors;
pub(crate) use tour::Caption;
