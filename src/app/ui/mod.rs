//! egui: the participant's panel in the scene, and the operator's desk in the window.

mod bar;
pub mod billboard;
pub mod desk;
mod layout;
mod map;
mod menu;
pub mod panel;
mod pointer;
pub mod posters;
mod subtitle;
#[cfg(test)]
mod tests;
pub mod timeline;
mod typeset;
mod widgets;
