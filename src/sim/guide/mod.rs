//! Where the guide stands (Ye, Chen, Wang and Yang, *PAVAL: Position-Aware Virtual Agent Locomotion for Assisted
//! Virtual Reality Navigation*). Each method is one file behind [`Positioning`]; all else is shared between them.

pub mod annealing;
mod bisquare;
pub mod company;
mod eq8;
pub mod fit;
pub mod floor;
mod frt;
pub mod fru;
pub mod interest;
pub mod measures;
pub mod model;
pub mod moving;
mod passing;
pub mod paval;
pub mod placer;
pub mod placing;
mod search;
#[cfg(test)]
mod tests;
pub mod warnings;

use serde::Deserialize;

use super::perception::User;
use super::walker::{Walker, Wish};
use super::walking::Ground;
use crate::clock::TICK_S;
use crate::scene::{self, Exhibit, Scene};
use crate::space::Placement;
use company::Company;
use floor::Floor;
use interest::Interest;
use moving::Legs;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Fixed relative to the target: one spot at each exhibit
    Frt,
    /// Fixed relative to the user: one spot in their view
    Fru,
    /// A spot that suits where the user stands at the exhibit
    #[default]
    Paval,
    /// The guide stays where the scene puts it
    Stand,
}

impl Method {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn build(self, guide: &scene::Guide, seed: u64) -> Option<Box<dyn Positioning>> {
        match self {
            Self::Frt => Some(Box::new(frt::Frt::new(guide.model.frt))),
            Self::Fru => Some(Box::new(fru::Fru::new(guide.fru, guide.model.fru, guide.moving.interval_s))),
            Self::Paval => Some(Box::new(paval::Paval::new(guide, seed))),
            Self::Stand => None,
        }
    }
}

/// What a method can go by.
pub struct Situation<'a> {
    pub user: Placement,
    pub guide: Placement,
    /// The object of interest, with its index in the scene.
    pub interest: Option<(usize, &'a Exhibit)>,
    /// Where the guide may stand, for the user to see it.
    pub floor: &'a Floor<'a>,
}

pub trait Positioning: Send {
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
    /// At the tick before.
    pub was: GuideState,
    /// Where a participant has sent it, which overrules its method.
    pub sent_to: Option<Placement>,
    method: Option<Box<dyn Positioning>>,
    interest: Interest,
    company: Company,
    legs: Legs,
    stance: Placement,
    stance_due_s: f32,
}

impl Guide {
    pub fn new(scene: &Scene, seed: u64) -> Option<Self> {
        let (guide, agent) = (scene.guide.as_ref()?, scene.guide_index()?);
        let state = GuideState { agent, ..GuideState::default() };
        Some(Self {
            state,
            was: state,
            sent_to: None,
            method: guide.method.build(guide, seed),
            interest: Interest::new(scene),
            company: Company::default(),
            legs: Legs::default(),
            stance: scene.agents[agent].place(),
            stance_due_s: 0.0,
        })
    }

    /// False while it is placed, by the scene or by a participant.
    pub fn follows_user(&self) -> bool {
        self.method.is_some() && self.sent_to.is_none()
    }

    /// One tick, in the order of guideline DG2: the object of interest, then position, then orientation.
    /// Returns nothing for a guide who only stands.
    pub fn advance(&mut self, scene: &Scene, ground: &Ground, seen: &User, me: &mut Walker) -> Option<Wish> {
        let (guide, user) = (scene.guide.as_ref()?, seen.place);
        let interest = self.interest.advance(&guide.interest, scene, user);
        self.was = self.state;
        self.state = GuideState { interest, has_arrived: interest.is_some(), is_in_place: true, ..self.was };
        if let Some(spot) = self.sent_to {
            return Some(moving::exactly_to(spot, guide.speed, me));
        }
        let (method, is_new) = (self.method.as_mut()?, interest != self.was.interest);
        self.stance_due_s -= TICK_S;
        if is_new || self.stance_due_s < TICK_S / 2.0 {
            self.stance_due_s = guide.moving.interval_s;
            let floor = Floor::new(&ground.walls, user.position, guide.moving.clearance_m)
                .keeping_off(user.position, guide.moving.personal_space_m);
            let interest = interest.map(|index| (index, &scene.exhibits[index]));
            let situation = Situation { user, guide: me.place, interest, floor: &floor };
            self.company.watch(&guide.company, &situation);
            self.stance = match method.stance(&situation) {
                Some(stance) => self.company.part(stance),
                None => self.company.stance(&guide.company, &situation),
            };
        }
        let wish = self.legs.advance(guide, &ground.router, self.stance, seen, me);
        self.state.is_in_place = self.legs.is_in_place();
        self.state.has_arrived &= self.state.is_in_place || self.was.has_arrived && !is_new;
        Some(wish)
    }
}
