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
mod density;
mod detour;
pub mod dialogue;
mod entities;
pub mod event;
pub mod game;
pub mod grid;
mod group;
pub mod guide;
pub mod intent;
pub mod life;
pub mod narration;
mod orders;
pub mod perception;
mod performing;
pub mod presented;
mod publish;
mod queue;
pub mod reach;
pub mod response;
mod right_of_way;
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
pub mod thread_pool;
pub mod traffic;
mod velocity;
mod walker;
pub mod walking;

pub use simulation::Simulation;
pub use snapshot::{AgentState, Snapshot};
