//! The agents. Each is an entity of a hecs world, and what it can do is the components that it has. `systems` lists
//! what happens on a tick, and a [`Snapshot`] is all that the rest of the program sees of it.

pub mod actions;
pub mod arbiter;
pub mod attention;
mod avatar;
pub mod avoidance;
mod captions;
pub mod contact;
mod conversation;
mod detour;
mod entities;
pub mod event;
pub mod game;
pub mod grid;
pub mod guide;
pub mod intent;
pub mod large_crowd;
pub mod life;
pub mod narration;
pub mod perception;
mod publish;
pub mod reach;
pub mod response;
pub mod route;
pub mod sidekick;
mod simulation;
mod snapshot;
mod state_machine;
pub mod steering;
mod switching;
mod systems;
#[cfg(test)]
mod tests;
pub mod traffic;
mod walker;
pub mod walking;

pub use simulation::Simulation;
pub use snapshot::{AgentState, Snapshot};
