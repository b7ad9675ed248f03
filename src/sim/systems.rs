//! What happens on a tick, and in what order.

use std::sync::Arc;

use hecs::World;

use crate::attention::{self, VisibleThings};
use crate::conversation::{self, Conversations};
use crate::event::Event;
use crate::game::{self, Timers};
use crate::intent::{self, IntentModel};
use crate::life::{self, Venue};
use crate::thread_pool::ThreadPool;
use crate::traffic::{self, Traffic};
use crate::{
    Snapshot, actions, arbiter, avatar, dialogue, group, guide, narration, orders, performing, publish, response,
    sidekick, state_machine, walking,
};
use base::locomotion::LocomotionMethod;
use scene::Scene;
use scene::repertoire::Heard;

pub type System = fn(&mut World, &mut Context);

/// Agents decide by what they inferred on the tick before, and infer from where this tick's steps have taken them.
pub const SYSTEMS: &[System] = &[
    traffic::drive,
    // Decide.
    attention::clear_requests,
    conversation::take_turns,
    life::make_small_talk,
    group::talk,
    life::meet_needs,
    actions::sit_and_rise,
    // Steer, from the highest priority down, so that whatever is outranked stands still.
    avatar::steer,
    guide::steer,
    performing::steer,
    orders::steer,
    game::steer,
    response::steer,
    life::steer,
    group::steer,
    state_machine::steer,
    arbiter::choose_goals,
    group::wait_for_stragglers,
    // Walk.
    walking::walk,
    performing::travel,
    avatar::follow_user,
    life::keep_in_seats,
    publish::bodies,
    // Infer, and look.
    intent::infer,
    orders::request_gaze,
    performing::request_gaze,
    response::request_gaze,
    state_machine::request_gaze,
    game::request_gaze,
    dialogue::converse,
    narration::narrate,
    attention::look,
    publish::minds,
    publish::protagonist,
    // React.
    game::play,
    sidekick::accompany,
    publish::dog,
];

/// What the systems share, and belongs to no one agent.
pub struct Context {
    /// Until `publish` has run, its agents are those of the tick before.
    pub now: Snapshot,
    /// What moves the user on this tick, other than their feet.
    pub moved_by: Option<LocomotionMethod>,
    /// Since the tick before.
    pub heard: Vec<Heard>,
    pub events: Vec<Event>,
    pub pool: ThreadPool,
    pub traffic: Traffic,
    pub intent: Box<dyn IntentModel>,
    pub sights: VisibleThings,
    pub venue: Venue,
    pub conversations: Conversations,
    pub game_timers: Timers,
}

impl Context {
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        Self {
            moved_by: None,
            heard: Vec::new(),
            events: Vec::new(),
            pool: ThreadPool::default(),
            traffic: Traffic::new(&scene, seed),
            intent: intent::build(scene.intent, &scene),
            sights: VisibleThings::default(),
            venue: Venue::new(&scene, seed),
            conversations: Conversations::new(&scene),
            game_timers: Timers::default(),
            now: Snapshot::empty(scene, seed),
        }
    }
}
