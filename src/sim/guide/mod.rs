//! Where the guide stands (Ye, Chen, Wang and Yang, *PAVAL: Position-Aware Virtual Agent Locomotion for Assisted
//! Virtual Reality Navigation*). Each method is one file behind [`Positioning`]; all else is shared between them.

pub mod annealing;
pub mod company;
mod eq8;
pub mod floor;
pub mod frt;
pub mod fru;
pub mod interest;
pub(crate) mod leading;
pub mod moving;
mod passing;
pub mod paval;
mod search;
#[cfg(test)]
mod tests;
pub mod warnings;

use hecs::World;

use super::perception::User;
use super::walker::{SteeringGoal, Walker};
use super::walking::WalkingArea;
use crate::arbiter::{Priority, SteeringRequests};
use crate::systems::Context;
use base::clock::TICK_S;
use base::space::Placement;
use company::Escort;
use floor::FreeFloor;
use interest::Interest;
use leading::Lead;
use moving::Mobility;
use scene::parameters::method::GuideMethod;
use scene::{Exhibit, Scene};

fn positioning(guide: &scene::Guide, seed: u64) -> Option<Box<dyn Positioning>> {
    match guide.method {
        GuideMethod::Frt => Some(Box::new(frt::Frt::new(guide.model.frt))),
        GuideMethod::Fru => Some(Box::new(fru::Fru::new(guide.fru, guide.model.fru, guide.moving.interval_s))),
        GuideMethod::Paval => Some(Box::new(paval::Paval::new(guide, seed))),
        GuideMethod::Stand => None,
    }
}

/// What a method can go by.
pub struct Situation<'a> {
    pub user: Placement,
    pub guide: Placement,
    /// The object of interest, with its index in the scene.
    pub interest: Option<(usize, &'a Exhibit)>,
    /// Where the guide may stand, for the user to see it.
    pub floor: &'a FreeFloor<'a>,
}

pub trait Positioning: Send + Sync {
    /// Where the guide is to stand, and how it is to face where it stands now. With none it accompanies the user.
    /// Called every `interval_s`.
    fn stance(&mut self, situation: &Situation) -> Option<Placement>;
}

/// The guide at one tick, as the rest of the program sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuideState {
    /// Its index among the scene's agents.
    pub agent: usize,
    /// The object of interest, by its index among the scene's exhibits.
    pub interest: Option<usize>,
    /// It has reached its spot since `interest` began. That holds while it moves on round the same exhibit.
    pub has_arrived: bool,
    /// It stands at its spot now.
    pub is_in_place: bool,
}

pub struct Guide {
    pub state: GuideState,
    /// Where a participant has sent it, which overrules its method.
    pub sent_to: Option<Placement>,
    /// It overrules the method too.
    pub(crate) lead: Option<Lead>,
    pub(crate) method: Option<Box<dyn Positioning>>,
    interest: Interest,
    company: Escort,
    mobility: Mobility,
    stance: Placement,
    stance_due_s: f32,
}

impl Guide {
    pub fn new(scene: &Scene, seed: u64) -> Option<Self> {
        let (guide, agent) = (scene.guide.as_ref()?, scene.guide_index()?);
        let state = GuideState { agent, ..GuideState::default() };
        Some(Self {
            state,
            sent_to: None,
            lead: None,
            method: positioning(guide, seed),
            interest: Interest::new(scene),
            company: Escort::default(),
            mobility: Mobility::default(),
            stance: scene.agents[agent].place(),
            stance_due_s: 0.0,
        })
    }

    /// False while it is placed, by the scene or by a participant.
    fn follows_user(&self) -> bool {
        self.method.is_some() && self.sent_to.is_none()
    }

    /// One tick, in the order of guideline DG2: the object of interest, then position, then orientation.
    /// Returns nothing for a guide who only stands.
    fn advance(&mut self, scene: &Scene, ground: &WalkingArea, seen: &User, me: &mut Walker) -> Option<SteeringGoal> {
        let (guide, user) = (scene.guide.as_ref()?, seen.place);
        let interest = self.interest.advance(&guide.interest, scene, user);
        let was = self.state;
        self.state = GuideState { interest, has_arrived: interest.is_some(), is_in_place: true, ..was };
        if let Some(spot) = self.sent_to {
            return Some(moving::exactly_to(spot, guide.speed, me));
        }
        if let Some(lead) = &mut self.lead {
            self.state = GuideState { has_arrived: false, is_in_place: false, ..self.state };
            self.company = Escort::default();
            self.mobility = Mobility::default();
            self.stance_due_s = 0.0;
            return Some(lead.goal(guide, user.position, me));
        }
        let (method, is_new) = (self.method.as_mut()?, interest != was.interest);
        self.stance_due_s -= TICK_S;
        if is_new || self.stance_due_s < TICK_S / 2.0 {
            self.stance_due_s = guide.moving.interval_s;
            let floor = FreeFloor::new(&ground.walls, user.position, guide.moving.clearance_m)
                .keeping_off(user.position, guide.moving.personal_space_m);
            let interest = interest.map(|index| (index, &scene.exhibits[index]));
            let situation = Situation { user, guide: me.place, interest, floor: &floor };
            self.company.watch(&guide.company, &situation);
            self.stance = match method.stance(&situation) {
                Some(stance) => self.company.part(stance),
                None => self.company.stance(&guide.company, &situation),
            };
        }
        let goal = self.mobility.advance(guide, &ground.router, self.stance, seen, me);
        self.state.is_in_place = self.mobility.is_in_place();
        self.state.has_arrived &= self.state.is_in_place || was.has_arrived && !is_new;
        Some(goal)
    }
}

pub(crate) fn steer(world: &mut World, Context { now, .. }: &mut Context) {
    for (guide, walker, requests) in world.query_mut::<(&mut Guide, &mut Walker, &mut SteeringRequests)>() {
        requests.make(Priority::GUIDING, || {
            walker.gives_way = now.scene.agents[guide.state.agent].gives_way(guide.follows_user());
            guide.advance(&now.scene, &now.ground, &now.user, walker)
        });
    }
}
