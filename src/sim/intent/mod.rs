//! Models of whether the user means to talk to an agent. Each is one file behind [`IntentModel`].

pub mod atom;
pub mod joint;
pub mod pedvr;

use hecs::World;

use super::perception::Percept;
use crate::entities::AgentIndex;
use crate::systems::Context;
use base::clock::TICK_S;
use base::locomotion::LocomotionMethod;
use scene::Scene;
use scene::parameters::intent::IntentKind;

/// The half-angle and range in which the user's gaze can engage an agent. PedVR ignores gaze.
pub fn gaze_cone(scene: &Scene) -> Option<(f32, f32)> {
    match scene.intent {
        IntentKind::Pedvr => None,
        IntentKind::Atom => Some((scene.atom.gaze_half_angle_deg, scene.atom.sight_range_m)),
        IntentKind::Joint => Some((scene.joint.gaze_spread_deg, scene.joint.sight_range_m)),
    }
}

/// With the parameters that the scene gives it.
pub fn build(model: IntentKind, scene: &Scene) -> Box<dyn IntentModel> {
    match model {
        IntentKind::Pedvr => Box::new(pedvr::Pedvr(scene.pedvr)),
        IntentKind::Joint => Box::new(joint::Joint::new(scene.joint.clone(), scene.agents.len())),
        IntentKind::Atom => Box::new(atom::Atom::new(scene.atom, scene.agents.len())),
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

pub(crate) fn infer(world: &mut World, Context { now, intent, moved_by, .. }: &mut Context) {
    // The turn of a reset means nothing, so beliefs are held through it.
    if *moved_by == Some(LocomotionMethod::Reset) {
        return;
    }
    let mut percepts: Vec<_> = now.agents.iter().map(|agent| agent.percept(&now.user, &now.sight_blockers)).collect();
    if let Some(avatar) = now.avatar {
        percepts[avatar].is_present = false;
    }
    let mut beliefs: Vec<_> = now.agents.iter().map(|agent| agent.belief).collect();
    intent.update(&percepts, TICK_S, &mut beliefs);
    for (&AgentIndex(index), belief) in world.query_mut::<(&AgentIndex, &mut Belief)>() {
        *belief = beliefs[index];
    }
}
