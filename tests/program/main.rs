//! The whole program, run as a user or a script would. The tests are one program, as each more would be linked apart.

mod analysis;
mod cast;
mod claims;
mod commands;
mod consent;
mod demo;
mod doctor;
mod durability;
mod experiment;
mod factorial;
mod frames;
mod guide;
mod kept;
mod layers;
mod manual;
mod open_data;
mod places;
mod planning;
mod questionnaires;
mod questions;
mod replay;
mod schema;
mod sidekick;
mod sidekick_study;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(unix)]
mod speech;
mod stimulus;
#[path = "../support/mod.rs"]
mod support;
mod users_files;
mod walks;
#[cfg(target_os = "linux")]
mod window;
