//! An agent's part on the stage.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::pace::{Pace, remoteness};
use super::{Actor, SceneView};
use animation::{Body, Motion};
use assets::cast::Dyes;
use base::seed;
use base::space::at_height;
use render::{Culler, Person};
use scene::Agent;
use scene::target::Target;
use sim::actions::CueFeed;
use sim::{AgentState, Snapshot};

pub struct AgentView {
    pub actor: Arc<Actor>,
    pub body: Body,
    pub seed: u64,
    /// As of the body's latest advance.
    pub agent: AgentState,
    pub pace: Pace,
    /// On this frame.
    position: Vec2,
    /// Since the body's latest advance, on the simulation's clock.
    passed_s: f32,
    outfit: Dyes,
    cues: CueFeed,
    is_guide: bool,
}

/// `eyes` are the user's.
fn motion(agent: &AgentState, eyes: Vec3, players: &[AgentView]) -> Motion {
    let look_at = match agent.look.target {
        Target::Nothing => None,
        Target::User => Some(eyes),
        Target::Agent(index) => players.get(index).map(AgentView::eyes),
        _ => Some(agent.look.point),
    };
    let feet = agent.feet();
    Motion { position: feet.position, heading_rad: feet.heading_rad, velocity: agent.velocity, look_at }
}

impl SceneView {
    pub(super) fn players(&self, snapshot: &Snapshot, cast: &[String], eyes: Vec3) -> Vec<AgentView> {
        let mut wardrobes = BTreeMap::new();
        let player = |(index, agent): (usize, &Agent)| {
            let (name, seed) = (&cast[index], seed::derive(snapshot.seed, &agent.id));
            let (actor, state) = (&self.actors[name], snapshot.agents[index]);
            // A seat in the scene's file is behind where the file has the agent.
            let state = if agent.needs.is_some() {
                state
            } else {
                AgentState { place: agent.place(), setback_m: 0.0, ..state }
            };
            let is_guide = snapshot.scene.guide_index() == Some(index);
            let body = Body::new(&actor.rig, &motion(&state, eyes, &[]), seed).with_still_chest(is_guide);
            let outfits = || actor.model.wardrobe.outfits(seed::derive(snapshot.seed, name));
            AgentView {
                actor: actor.clone(),
                body: body.with_clips(self.motion.clips_for(snapshot.scene.motion, name, &actor.rig), seed),
                seed,
                agent: state,
                pace: Pace::new(seed::unit(seed, "pace")),
                position: state.feet().position,
                passed_s: 0.0,
                outfit: wardrobes.entry(name).or_insert_with(outfits).next().unwrap_or_default(),
                cues: CueFeed::new(snapshot, index),
                is_guide,
            }
        };
        snapshot.scene.agents.iter().enumerate().map(player).collect()
    }

    /// `passed_s` is on the simulation's clock, and infinite after a jump in it.
    pub(super) fn move_players(&mut self, snapshot: &Snapshot, share: f32, eyes: Vec3, [dt_s, passed_s]: [f32; 2]) {
        let (scene, time_s) = (&snapshot.scene, snapshot.time_s(share));
        for (index, agent) in snapshot.between_ticks(share).enumerate() {
            let player = &mut self.players[index];
            player.position = agent.feet().position;
            player.passed_s += passed_s;
            let is_forced = passed_s.is_infinite() || agent.is_present != player.agent.is_present;
            let Some(dt_s) = player.pace.due(dt_s, is_forced) else { continue };
            let motion = motion(&agent, eyes, &self.players);
            let player = &mut self.players[index];
            player.body.set_time(time_s);
            let passed_s = std::mem::take(&mut player.passed_s);
            if passed_s.is_infinite() {
                player.cues.forget_actions();
            }
            for cue in player.cues.take(snapshot, time_s) {
                player.body.cue(cue);
            }
            if scene.agents[index].needs.is_some() {
                player.body.update_seat_and_mug(agent.actions.is_seated, agent.actions.has_mug, passed_s);
            }
            player.body.set_turn(agent.look.turn());
            let advance = if player.pace.is_full() { Body::advance } else { Body::advance_roughly };
            advance(&mut player.body, &player.actor.rig, &motion, dt_s);
            player.agent = agent;
        }
    }
}

impl AgentView {
    pub fn eyes(&self) -> Vec3 {
        self.body.eyes(&self.actor.rig)
    }

    /// Appends their skinning, unless neither they nor their shadow can be seen.
    pub fn pose(&mut self, culler: &Culler, joints: &mut Vec<Mat4>) -> Option<(Person<'_>, &Self)> {
        let Actor { rig, model, .. } = &*self.actor;
        let regard = culler.visibility(at_height(self.position, model.middle.y), model.reach_m);
        let is_watched = self.agent.look.target == Target::User || self.is_guide || self.body.is_acting();
        let remoteness = remoteness(&regard, is_watched);
        self.pace.regard(remoteness);
        if !regard.is_drawn() {
            return None;
        }
        let (first_joint, is_distant, solved_at) = (joints.len(), remoteness > 1.0, self.agent.feet().position);
        if is_distant {
            self.pace.write_skinning(|| self.body.large_skinning(rig), solved_at, self.position, joints);
        } else {
            self.body.write_skinning(rig, joints);
            // One who has only now come into view is still a few frames behind.
            let behind = at_height(self.position - solved_at, 0.0).extend(0.0);
            joints[first_joint..].iter_mut().for_each(|joint| joint.w_axis += behind);
        }
        Some((Person { is_distant, outfit: self.outfit, ..Person::new(model, first_joint) }, self))
    }
}
