//! Finding and reading files: tables, glTF models, characters, light and clips.

pub mod cache;
pub mod cast;
pub mod light;
pub mod mirror;
pub mod model;
pub mod source;
pub mod voice;
