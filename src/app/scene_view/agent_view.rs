//! An agent as it is drawn: its character, and the body that follows its state.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::animation_lod::{AnimationLod, remoteness};
use super::{SceneView, UploadedCharacter};
use animation::{Body, Motion, Rig, Stance, SwitchedOff};
use assets::cast::{Accessory, Appearance};
use base::seed;
use base::space::at_height;
use render::{Culler, Person, Visibility};
use scene::target::Target;
use scene::{Agent, Habit};
use sim::actions::CueFeed;
use sim::{AgentState, Snapshot};

pub struct AgentView {
    pub character: Arc<UploadedCharacter>,
    pub body: Body,
    pub seed: u64,
    /// As of the body's latest advance.
    pub state: AgentState,
    pub lod: AnimationLod,
    /// On this frame.
    position: Vec2,
    /// Since the body's latest advance, on the simulation's clock.
    passed_s: f32,
    appearance: Appearance,
    cues: CueFeed,
    is_guide: bool,
}

/// `eyes` are the user's.
fn motion(agent: &AgentState, eyes: Vec3, agents: &[AgentView]) -> Motion {
    let look_at = match agent.look.target {
        Target::Nothing => None,
        Target::User => Some(eyes),
        Target::Agent(index) => agents.get(index).map(AgentView::eyes),
        _ => Some(agent.look.point),
    };
    let feet = agent.feet();
    Motion { position: feet.position, heading_rad: feet.heading_rad, velocity: agent.velocity, look_at }
}

/// Others sit and drink by a script that their body knows ahead.
fn is_posed_by_simulation(agent: &Agent) -> bool {
    agent.needs.is_some() || agent.is_posed_by_rules()
}

/// One who is cast by name may be a study's stimulus, and gets only other clothes. A bag would be in a chair's way.
fn suited(appearance: Appearance, agent: &Agent) -> Appearance {
    let unsuited = match agent.sits() || agent.needs.is_some() || agent.drinks() {
        true => Accessory::Backpack.bit() | Accessory::Bag.bit() | Accessory::Phone.bit(),
        false => 0,
    };
    match agent.character {
        Some(_) => appearance.clothes_alone(),
        None => Appearance { accessories: appearance.accessories & !unsuited, ..appearance },
    }
}

fn stance(agent: &Agent, appearance: Appearance, is_guide: bool, seed: u64) -> Stance {
    if is_guide || agent.switch_off.contains(&Habit::Stance) {
        Stance::Hanging
    } else if appearance.has(Accessory::Phone) {
        Stance::Phone
    } else {
        Stance::drawn(seed, !appearance.has(Accessory::Backpack) && !appearance.has(Accessory::Bag))
    }
}

impl SceneView {
    pub(super) fn create_agents(&self, snapshot: &Snapshot, cast: &[String], eyes: Vec3) -> Vec<AgentView> {
        let mut wardrobes = BTreeMap::new();
        let create = |(index, agent): (usize, &Agent)| {
            let name = &cast[index];
            let seed = seed::derive(snapshot.seed, &agent.id);
            let character = &self.characters[name];
            let state = snapshot.agents[index];
            // A seat in the scene's file is behind where the file has the agent.
            let state = if is_posed_by_simulation(agent) {
                state
            } else {
                AgentState { place: agent.place(), setback_m: 0.0, ..state }
            };
            let [nods, gestures, blinks] =
                [Habit::Nods, Habit::Gestures, Habit::Blinks].map(|it| agent.switch_off.contains(&it));
            let is_guide = snapshot.scene.guide_index() == Some(index);
            let appearances = || character.model.wardrobe.appearances(seed::derive(snapshot.seed, name));
            let appearance =
                suited(wardrobes.entry(name).or_insert_with(appearances).next().unwrap_or_default(), agent);
            let body = Body::new(&character.rigs[appearance.stature], &motion(&state, eyes, &[]), seed)
                .with_still_chest(is_guide)
                .with_stance(stance(agent, appearance, is_guide, seed))
                .with_performances(snapshot.scene.experiment.clips.iter().map(|it| it.performance.clone()).collect())
                .without(SwitchedOff { nods, gestures, blinks });
            AgentView {
                character: character.clone(),
                body: body.with_clips(self.motion.clips_for(snapshot.scene.motion, name, &character.rigs[0]), seed),
                seed,
                state,
                lod: AnimationLod::new(seed::unit(seed, "pace")),
                position: state.feet().position,
                passed_s: 0.0,
                appearance,
                cues: CueFeed::new(snapshot, index),
                is_guide,
            }
        };
        snapshot.scene.agents.iter().enumerate().map(create).collect()
    }

    /// `passed_s` is on the simulation's clock, and infinite after a jump in it.
    pub(super) fn animate_agents(&mut self, snapshot: &Snapshot, share: f32, eyes: Vec3, [dt_s, passed_s]: [f32; 2]) {
        let scene = &snapshot.scene;
        let time_s = snapshot.time_s(share);
        for (index, agent) in snapshot.between_ticks(share).enumerate() {
            let view = &mut self.agents[index];
            view.position = agent.feet().position;
            view.passed_s += passed_s;
            let is_forced = passed_s.is_infinite() || agent.is_present != view.state.is_present;
            let Some(dt_s) = view.lod.due(dt_s, is_forced) else { continue };
            let motion = motion(&agent, eyes, &self.agents);
            let view = &mut self.agents[index];
            view.body.set_time(time_s);
            let passed_s = std::mem::take(&mut view.passed_s);
            if passed_s.is_infinite() {
                view.cues.forget_actions();
            }
            for cue in view.cues.take(snapshot, time_s) {
                view.body.cue(cue);
            }
            if is_posed_by_simulation(&scene.agents[index]) {
                view.body.update_seat_and_mug(
                    agent.actions.is_seated,
                    agent.actions.has_mug,
                    agent.actions.sips,
                    passed_s,
                );
            }
            view.body.set_turn(agent.look.turn());
            let advance = if view.lod.is_full() { Body::advance } else { Body::advance_roughly };
            advance(&mut view.body, &view.character.rigs[view.appearance.stature], &motion, dt_s);
            view.state = agent;
        }
    }
}

impl AgentView {
    pub fn rig(&self) -> &Rig {
        &self.character.rigs[self.appearance.stature]
    }

    pub fn eyes(&self) -> Vec3 {
        self.body.eyes(self.rig())
    }

    /// Appends their skinning, unless neither they nor their shadow can be seen.
    pub fn pose(&mut self, culler: &Culler, joints: &mut Vec<Mat4>) -> Option<(Person<'_>, Visibility, &Self)> {
        let (rig, model) = (&self.character.rigs[self.appearance.stature], &self.character.model);
        let visibility = culler.visibility(at_height(self.position, model.middle.y), model.reach_m);
        let is_watched = self.state.look.target == Target::User || self.is_guide || self.body.is_acting();
        let remoteness = remoteness(&visibility, is_watched);
        self.lod.observe(remoteness);
        if !visibility.is_drawn() {
            return None;
        }
        let first_joint = joints.len();
        let is_distant = remoteness > 1.0;
        let solved_at = self.state.feet().position;
        if is_distant {
            self.lod.write_skinning(|| self.body.large_skinning(rig), solved_at, self.position, joints);
        } else {
            self.body.write_skinning(rig, joints);
            // One who has only now come into view is still a few frames behind.
            let behind = at_height(self.position - solved_at, 0.0).extend(0.0);
            for joint in &mut joints[first_joint..] {
                joint.w_axis += behind;
            }
        }
        let face = if is_distant { None } else { self.body.face_weights(rig).map(Box::new) };
        Some((
            Person { is_distant, face, appearance: self.appearance, ..Person::new(model, first_joint) },
            visibility,
            self,
        ))
    }
}
