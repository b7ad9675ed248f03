//! What every agent perceives, and looks at. [`mind`] decides; the other files are its sources.

mod crossing;
mod look;
mod memory;
mod mind;
mod parameters;
pub mod passing;
mod patterns;
mod senses;
mod sights;
mod stimuli;
mod strategy;
mod view;
pub mod waiting;

use glam::{Vec2, Vec3};

use super::AgentState;
use super::conduct::Conduct;
use super::grid::{Grid, Search};
use super::perception::User;
use super::throng::{self, BATCH, Crew};
use super::traffic::Traffic;
use super::trial::Event;
use crate::clock;
use crate::input::DEFAULT_EYE_HEIGHT_M;
use crate::scene::{Polygon, Scene};
use crate::space::at_height;
pub use look::{Look, Reason, Target};
pub use mind::{Claims, Mind};
pub use parameters::{Gaze, Parameters, Pattern};

pub use senses::Threat;
use sights::Sights;
pub use strategy::{Role, Strategy};
#[cfg(test)]
pub use view::REACH_RAD;
use view::View;

/// Ten times a second, and not everyone on the same tick.
const MONITOR_EVERY_TICKS: u64 = 9;
/// Whoever is this near when a scene begins is company, and no news.
const COMPANY_M: f32 = 3.0;
const SEATED_EYE_HEIGHT_M: f32 = 1.2;
/// In a throng, an agent heeds so many of the others: the nearest, who hide the rest.
const HEEDED: usize = 24;
const HEEDED_WITHIN_M: f32 = 60.0;
const CELL_M: f32 = 2.0;

/// What there is to see on one tick.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub scene: &'a Scene,
    /// What keeps things from being noticed, and the part of it that no look gets past.
    pub screens: &'a [Polygon],
    pub walls: &'a [Polygon],
    pub tick: u64,
    pub user: &'a User,
    /// The agent who is the user's avatar, and is seen in their place.
    pub steered: Option<usize>,
    pub traffic: &'a Traffic,
    pub crew: &'a Crew,
}

pub struct Attention {
    /// In the scene's order.
    pub minds: Vec<Mind>,
    /// For each mind.
    heeded: Vec<Heeded>,
    sights: Sights,
}

/// The agents whom one may notice and look at.
#[derive(Clone, Default)]
struct Heeded {
    /// In the scene's order.
    agents: Vec<u32>,
    within_m: f32,
}

/// A guess, as the simulation does not know who plays an agent.
pub fn eyes(agent: &AgentState) -> Vec3 {
    match agent.conduct.is_seated {
        true => at_height(agent.feet().point(Vec2::NEG_Y * crate::body::SETBACK_M), SEATED_EYE_HEIGHT_M),
        false => at_height(agent.place.position, DEFAULT_EYE_HEIGHT_M),
    }
}

impl Attention {
    pub fn new(scene: &Scene, seed: u64) -> Self {
        let mut minds: Vec<_> = scene.agents.iter().map(|agent| Mind::new(agent, seed)).collect();
        let grid = Grid::new(scene.agents.iter().map(|agent| agent.position).enumerate(), CELL_M);
        for (agent, mind) in scene.agents.iter().zip(&mut minds).filter(|(agent, _)| agent.gaze != Gaze::Intent) {
            let company = grid.within(agent.position, COMPANY_M).take(throng::MOST_IN_A_GROUP);
            company.for_each(|index| mind.senses.know(Target::Agent(index), 0.0));
        }
        let agents = if throng::is_throng(scene) { Vec::new() } else { (0..minds.len() as u32).collect() };
        Self { heeded: vec![Heeded { agents, within_m: COMPANY_M }; minds.len()], minds, sights: Sights::default() }
    }

    /// Gives each agent its look, and the gestures that go with it.
    pub fn advance(
        &mut self,
        moment: &Moment,
        agents: &mut [AgentState],
        claims: &[Claims],
        conducts: &mut [Conduct],
        events: &mut Vec<Event>,
    ) {
        let (Moment { scene, screens, walls, traffic, tick, crew, .. }, time_s) =
            (*moment, clock::seconds(moment.tick) as f32);
        self.sights.survey(moment, agents, &self.minds, time_s);
        let present = agents.iter().enumerate().filter(|(_, agent)| agent.is_present);
        let grid = throng::is_throng(scene)
            .then(|| Grid::new(present.map(|(index, agent)| (index, agent.place.position)), CELL_M));
        let sights = &self.sights;
        let batches = (self.minds.chunks_mut(BATCH).zip(self.heeded.chunks_mut(BATCH)))
            .zip(agents.chunks_mut(BATCH).zip(conducts.chunks_mut(BATCH)));
        let told = crew.run(batches.enumerate(), |(batch, ((minds, heeded), (states, conducts)))| {
            let (mut events, mut near) = (Vec::new(), Vec::new());
            for (index, ((mind, heeded), (state, conduct))) in
                (batch * BATCH..).zip(minds.iter_mut().zip(heeded).zip(states.iter_mut().zip(conducts)))
            {
                let (agent, AgentState { place, velocity, is_present, .. }) = (&scene.agents[index], *state);
                let monitors = is_present
                    && agent.gaze != Gaze::Intent
                    && (tick + index as u64).is_multiple_of(MONITOR_EVERY_TICKS);
                if let Some(grid) = grid.as_ref().filter(|_| monitors) {
                    let search = Search { index, position: place.position, count: HEEDED, range_m: HEEDED_WITHIN_M };
                    grid.nearest(search, &mut heeded.within_m, &mut near);
                    heeded.agents.clear();
                    heeded.agents.extend(near.iter().map(|other| other.index() as u32));
                    heeded.agents.sort_unstable();
                }
                let (me, head_rad, heeded) = (Target::Agent(index), place.heading_rad + mind.head_rad, &heeded.agents);
                let view = View {
                    scene,
                    sights,
                    heeded,
                    screens,
                    walls,
                    traffic,
                    me,
                    place,
                    velocity,
                    eyes: eyes(state),
                    head_rad,
                };
                if monitors {
                    let identified = mind.senses.monitor(&scene.attention, &view, time_s, &mut mind.chance);
                    events.extend(identified.iter().map(|target| Event::new(&agent.id, "identify", target.id(scene))));
                }
                state.look = Look::default();
                if is_present {
                    state.look = mind.attend(agent, &view, &claims[index], conduct, time_s);
                    events.extend(
                        mind.stimuli.reaction.map(|(kind, target)| Event::new(&agent.id, kind, target.id(scene))),
                    );
                }
                state.belief.looks_at_user = state.look.target == Target::User;
            }
            events
        });
        events.extend(told.into_iter().flatten());
    }

    /// False before the first tick, and in a replay, which has no minds.
    pub fn is_awake(&self) -> bool {
        !self.sights.agents.is_empty()
    }

    /// Where an entity was on the latest tick.
    pub fn whereabouts(&self, target: Target) -> Option<Vec3> {
        self.sights.find(target).map(|entity| entity.point)
    }
}
