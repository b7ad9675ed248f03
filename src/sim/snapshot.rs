//! What the rest of the program sees of the agents. A simulation writes it on each tick, and a replay fills it in from
//! a trial's files, so whatever draws it cannot tell the two apart.

use std::sync::Arc;

use glam::Vec2;

use crate::actions::ActionState;
use crate::attention::{Awareness, Look};
use crate::dialogue::DialogueState;
use crate::game::GameState;
use crate::guide::GuideState;
use crate::intent::{self, Belief};
use crate::narration::Speaking;
use crate::perception::{Percept, User};
use crate::presented::Presented;
use crate::sidekick::DogState;
use crate::steering::Mover;
use crate::traffic::Vehicle;
use crate::walking::WalkingArea;
use base::clock::{self, TICK_S};
use base::space::{Placement, direction};
use scene::{PolygonIndex, Scene, SidekickTarget, TargetSpot};

/// An agent at one tick, as the rest of the program sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AgentState {
    /// The middle of its body, which for one who sits is on the seat.
    pub place: Placement,
    /// How far that lies behind its feet.
    pub setback_m: f32,
    /// Of its feet.
    pub velocity: Vec2,
    /// It is as near to its goal as it can get, or has none.
    pub arrived: bool,
    pub has_stopped_short: bool,
    pub belief: Belief,
    /// False between leaving the scene and coming back.
    pub is_present: bool,
    /// Its state's index in the scene, and how many it has entered.
    pub state: (Option<usize>, u32),
    pub is_responding: bool,
    pub has_greeted: bool,
    pub look: Look,
    pub actions: ActionState,
}

impl AgentState {
    /// Where it stands, or stood to sit down.
    pub fn feet(&self) -> Placement {
        Placement { position: self.place.point(Vec2::Y * self.setback_m), ..self.place }
    }

    pub(crate) fn mover(&self) -> Mover {
        Mover { place: self.place, velocity: self.velocity }
    }

    pub fn percept<'a>(&self, user: &'a User, obstacles: &'a PolygonIndex) -> Percept<'a> {
        Percept { user, agent: self.place, agent_velocity: self.velocity, is_present: self.is_present, obstacles }
    }
}

/// A scene and everyone in it, at the latest tick and the one before.
pub struct Snapshot {
    pub scene: Arc<Scene>,
    pub seed: u64,
    pub ground: WalkingArea,
    /// What keeps things from being noticed, and the part of it that no look gets past.
    pub sight_blockers: PolygonIndex,
    pub walls_at_eye_height: PolygonIndex,
    pub ticks: u64,
    /// Time stands still, before the first tick or in a pause.
    pub is_held: bool,
    pub user: User,
    /// The agent who goes where the user goes.
    pub avatar: Option<usize>,
    /// In the scene's order.
    pub agents: Vec<AgentState>,
    pub previous_agents: Vec<AgentState>,
    pub vehicles: Vec<Vehicle>,
    pub guide: Option<GuideState>,
    pub speaking: Option<Speaking>,
    /// None if the guide takes no questions, and in a replay.
    pub dialogue: Option<DialogueState>,
    pub is_user_speaking: bool,
    pub dog: Option<DogState>,
    pub previous_dog: Option<DogState>,
    pub game: Option<GameState>,
    pub presented: Presented,
    /// None before the first tick, and in a replay.
    pub protagonist: Option<Awareness>,
}

impl Snapshot {
    /// With nobody in it yet.
    pub(crate) fn empty(scene: Arc<Scene>, seed: u64) -> Self {
        Self {
            seed,
            ground: WalkingArea::new(&scene),
            sight_blockers: scene.sight_blockers().into(),
            walls_at_eye_height: scene.walls_at_eye_height().into(),
            ticks: 0,
            is_held: true,
            user: User { place: scene.start(), velocity: Vec2::ZERO },
            avatar: None,
            agents: vec![AgentState::default(); scene.agents.len()],
            previous_agents: vec![AgentState::default(); scene.agents.len()],
            vehicles: Vec::new(),
            guide: None,
            speaking: None,
            dialogue: None,
            is_user_speaking: false,
            dog: None,
            previous_dog: None,
            game: scene.game.as_ref().map(|rules| GameState::new(&scene, rules)),
            presented: Presented::new(&scene),
            protagonist: None,
            scene,
        }
    }

    /// The time of the latest tick.
    pub(crate) fn now_s(&self) -> f32 {
        clock::seconds(self.ticks) as f32
    }

    /// The time that `between_ticks` shows.
    pub fn time_s(&self, share: f32) -> f32 {
        (self.ticks as f32 - if self.is_held { 0.0 } else { 1.0 - share }) * TICK_S
    }

    /// The agents for drawing, `share` of the way from the previous tick to the latest.
    pub fn between_ticks(&self, share: f32) -> impl Iterator<Item = AgentState> {
        self.previous_agents.iter().zip(&self.agents).map(move |(from, to)| AgentState {
            place: if from.is_present { from.place.lerp(&to.place, share) } else { to.place },
            setback_m: from.setback_m + (to.setback_m - from.setback_m) * share,
            velocity: from.velocity.lerp(to.velocity, share),
            ..*to
        })
    }

    pub fn dog_between_ticks(&self, share: f32) -> Option<DogState> {
        let (from, to) = self.previous_dog.zip(self.dog)?;
        let velocity = from.velocity.lerp(to.velocity, share);
        Some(DogState { place: from.place.lerp(&to.place, share), velocity, ..to })
    }

    /// Where one of the dog's targets is now.
    pub fn locate(&self, target: &SidekickTarget) -> Vec2 {
        match target.spot {
            TargetSpot::Fixed(position) => position,
            TargetSpot::Agent(index) => self.agents[index].place.position,
        }
    }

    /// A line on the ground from the user, round their gaze cone, and back. Empty if the model has no cone.
    pub fn gaze_cone(&self) -> Vec<Vec2> {
        let Some((half_angle_deg, range_m)) = intent::gaze_cone(&self.scene) else { return Vec::new() };
        let (user, step_rad) = (self.user.place, half_angle_deg.to_radians() / 8.0);
        let arc = (-8..=8).map(|step| user.point(direction(step as f32 * step_rad) * range_m.min(100.0)));
        [user.position].into_iter().chain(arc).chain([user.position]).collect()
    }
}
