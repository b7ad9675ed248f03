//! Marks that are drawn into a scene without being part of it. Each adds triangles to a mesh.

pub mod beliefs;
mod lines;
pub mod microphone;
pub mod participant;
pub mod placement;
pub mod play_area;
pub mod protagonist;
