//! egui: the participant's panel in the scene, and the controls in the window.
//!
//! Each part is given plain data to show, and returns what was asked for. None of them changes the program's state.

mod commands;
pub mod gallery;
mod operator;
mod overview;
pub mod panel;
pub mod spectator_text;
pub mod timeline;

pub use commands::{OperatorCommand, ReplayCommand, SessionRequest, Viewpoint};
pub use operator::OperatorWindow;
pub use overview::{Alert, Overview};
