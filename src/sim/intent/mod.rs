//! Models of whether the user means to talk to an agent. Each is one file behind [`IntentModel`].

pub mod atom;
pub mod joint;
pub mod pedvr;

use serde::Deserialize;

use super::perception::Percept;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Agents look whenever they see the user nearby
    Pedvr,
    /// Agents infer the user's intent from gaze and motion
    #[default]
    Atom,
    /// Agents infer it together, so that evidence for one rules out the others
    Joint,
}

impl Model {
    /// The half-angle and range in which the user's gaze counts for an agent. PedVR ignores gaze.
    pub fn gaze_cone(self, scene: &Scene) -> Option<(f32, f32)> {
        match self {
            Self::Pedvr => None,
            Self::Atom => Some((scene.atom.gaze_half_angle_deg, scene.atom.sight_range_m)),
            Self::Joint => Some((2.0 * scene.joint.gaze_spread_deg, scene.joint.sight_range_m)),
        }
    }

    pub fn build(self, scene: &Scene) -> Box<dyn IntentModel> {
        match self {
            Self::Pedvr => Box::new(scene.pedvr),
            Self::Joint => Box::new(joint::Joint::new(scene.joint, scene.agents.len())),
            Self::Atom => Box::new(atom::Atom::new(scene.atom, scene.agents.len())),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Belief {
    pub p_interact: f32,
    /// The agent infers that the user wants to interact with it.
    pub engaged: bool,
    pub looks_at_user: bool,
}

pub trait IntentModel: Send {
    /// Each agent's `p_interact` before it has seen anything.
    fn prior(&self) -> f32;

    /// Takes one tick's evidence. Both slices have one entry an agent, in the scene's order.
    fn update(&mut self, percepts: &[Percept], dt_s: f32, beliefs: &mut [Belief]);
}
