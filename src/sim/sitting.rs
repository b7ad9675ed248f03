//! Sitting down and rising, for guests and for those whose `actions` say so.

use super::Simulation;
use super::conduct::Conduct;
use crate::body::SITTING_DOWN_S;
use crate::clock::TICK_S;
use crate::scene::Agent;

/// How one with scripted actions is found when the scene begins.
pub fn first_conduct(agent: &Agent) -> Conduct {
    Conduct { is_seated: agent.is_seated_at(0.0), has_mug: agent.drinks(), ..Conduct::default() }
}

impl Simulation {
    pub(super) fn sit_and_rise(&mut self, time_s: f32) {
        let most = TICK_S / SITTING_DOWN_S;
        for (agent, conduct) in self.scene.agents.iter().zip(&mut self.conducts) {
            if agent.sits() {
                conduct.is_seated = agent.is_seated_at(time_s);
            }
            conduct.sitting += (f32::from(conduct.is_seated) - conduct.sitting).clamp(-most, most);
        }
    }
}
