//! Guests whom hunger, thirst and sociability drive to the counter, to a seat, and into talk with each other.

mod guest;
mod network;
mod seating;
mod small_talk;
mod venue;

use hecs::World;

use crate::actions::ActionState;
use crate::arbiter::{Priority, SteeringRequests};
use crate::attention::{GazeRequests, Mind};
use crate::entities::{AgentIndex, in_scene_order};
use crate::event::{AgentEvent, Event, GuestChoice};
use crate::systems::Context;
use crate::walker::Walker;
use base::clock::TICK_S;
use guest::Surroundings;
pub use guest::{Guest, Phase};
use network::{Choice, SpotKind};
use scene::Scene;
use small_talk::SmallTalk;
pub(crate) use small_talk::{Circle, Setting, make_small_talk};
use venue::Spot;

/// What the guests share.
pub(crate) struct Venue {
    pub spots: Vec<Spot>,
    small_talk: SmallTalk,
}

impl Venue {
    pub fn new(scene: &Scene, seed: u64) -> Self {
        let spots = venue::spots(scene);
        Self { small_talk: SmallTalk::new(spots.len(), seed), spots }
    }
}

/// Guests compete for spots, so they choose in the scene's order.
pub(crate) fn meet_needs(world: &mut World, Context { now, venue, events, .. }: &mut Context) {
    let mut around = Surroundings {
        scene: &now.scene,
        router: &now.ground.router,
        time_s: now.now_s(),
        user: now.user.place.position,
        agents: &now.agents,
        spots: &mut venue.spots,
    };
    let guests = in_scene_order::<(&mut Guest, &Mind, &GazeRequests, &mut ActionState)>(world);
    for (index, (guest, mind, gaze, actions)) in guests {
        let choice = match guest.advance(&mut around, mind.senses.threat, gaze.role.is_some(), actions) {
            Some(Choice::Go(spot)) => match around.spots[spot].kind {
                SpotKind::Counter => GuestChoice::Counter,
                SpotKind::Seat => GuestChoice::Seat,
                SpotKind::Stance => GuestChoice::Meeting,
            },
            Some(Choice::StepAside) => GuestChoice::StepAside,
            Some(Choice::Protest) => GuestChoice::Protest,
            Some(Choice::Laugh) => GuestChoice::Laugh,
            Some(Choice::Stay | Choice::Drink | Choice::Eat) | None => continue,
        };
        events.push(Event::Agent(index, AgentEvent::Chooses(choice)));
    }
}

pub(crate) fn steer(world: &mut World, Context { now, venue, .. }: &mut Context) {
    for (guest, walker, requests) in world.query_mut::<(&Guest, &Walker, &mut SteeringRequests)>() {
        let goal = || Some(guest.goal(&now.scene, &venue.spots, walker.place.position, now.user.place.position));
        requests.make(Priority::NEEDS, goal);
    }
}

/// Nobody can push a guest from a seat.
pub(crate) fn keep_in_seats(world: &mut World, Context { now, venue, .. }: &mut Context) {
    for (&AgentIndex(index), guest, walker) in world.query_mut::<(&AgentIndex, &Guest, &mut Walker)>() {
        if let Some(place) = guest.pinned(&venue.spots) {
            walker.place = place;
            walker.velocity = (place.position - now.agents[index].feet().position) / TICK_S;
        }
    }
}
