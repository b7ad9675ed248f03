//! A game of tag in the spirit of DogMate's K9. All of it goes by where the user stands and faces, so it plays alike
//! in a headset, in a window and from a track.

mod state;

use hecs::{With, World};

use crate::arbiter::{Priority, SteeringRequests};
use crate::attention::GazeRequests;
use crate::entities::AgentIndex;
use crate::event::{Event, GameEvent};
use crate::systems::Context;
use crate::walker::SteeringGoal;
use crate::{Snapshot, steering};
use base::clock::TICK_S;
use base::space::heading;
use scene::Game;
pub use state::{Duty, GameState, Verdict};

/// From the head. An arm and half a body, so that whoever reaches out touches the guard.
const TAG_M: f32 = 1.1;
const CATCH_M: f32 = 0.9;
const DOOR_M: f32 = 1.2;
const FACING_DEG: f32 = 50.0;
const GUARD_SEES_DEG: f32 = 70.0;
const TAG_COSTS: u8 = 1;
const CATCH_COSTS: u8 = 2;
/// A guard gives up after this long, or from this many times its range of sight.
const LONGEST_CHASE_S: f32 = 8.0;
const OUTRUN: f32 = 1.3;
/// At the start and back on patrol, a guard lets the user be for this long.
const CALM_S: f32 = 6.0;

/// An agent who chases the user. Its duty is in the [`GameState`].
pub(crate) struct Guard {
    /// Its place among the game's `guards`.
    number: usize,
    on_duty_s: f32,
}

#[derive(Default)]
pub(crate) struct Timers {
    /// Until the next bolt can be drawn.
    lock_s: f32,
    /// Since the user last won back a heart.
    rested_s: f32,
}

/// For guards who are off their patrol.
pub(crate) fn steer(world: &mut World, Context { now, .. }: &mut Context) {
    let Some((game, rules)) = now.game.as_ref().zip(now.scene.game.as_ref()) else { return };
    let user = now.user.place.position;
    for (&AgentIndex(index), requests) in world.query_mut::<With<(&AgentIndex, &mut SteeringRequests), &Guard>>() {
        requests.make(Priority::GUARDING, || match game.duty(index)? {
            Duty::Patrol => None,
            Duty::Chase if game.result.is_none() => Some(SteeringGoal {
                pull: Some(steering::arrive(user, CATCH_M - 0.2)),
                speed_mps: rules.chase_speed,
                facing_rad: Some(heading(user - now.agents[index].place.position)),
                meets_user: true,
                ..SteeringGoal::default()
            }),
            Duty::Chase | Duty::Out => Some(SteeringGoal::default()),
        });
    }
}

pub(crate) fn request_gaze(world: &mut World, Context { now, .. }: &mut Context) {
    for (&AgentIndex(index), requests) in world.query_mut::<With<(&AgentIndex, &mut GazeRequests), &Guard>>() {
        requests.chases_user = now.game.is_some_and(|game| game.duty(index) == Some(Duty::Chase));
    }
}

pub(crate) fn play(world: &mut World, Context { now, game_timers, events, .. }: &mut Context) {
    let Some((mut game, rules)) = now.game.zip(now.scene.game.as_ref()) else { return };
    let time_s = now.time_s(1.0);
    let happened = match game.result {
        Some(_) => return,
        None if time_s >= rules.limit_s => vec![GameEvent::Over(Verdict::Late)],
        None => {
            let mut guards: Vec<_> = world.query_mut::<(&AgentIndex, &mut Guard)>().into_iter().collect();
            guards.sort_by_key(|(_, guard)| guard.number);
            let turns =
                guards.into_iter().filter_map(|(&AgentIndex(index), guard)| guard.tick(index, &game, rules, now));
            game_timers.tick(turns.collect(), &game, rules, now)
        }
    };
    for event in happened {
        game.note(event, time_s);
        events.push(Event::Game(event));
    }
    now.game = Some(game);
}

impl Guard {
    pub fn new(number: usize) -> Self {
        Self { number, on_duty_s: 0.0 }
    }

    /// Returns the change in its duty, if there is one.
    fn tick(&mut self, agent: usize, game: &GameState, rules: &Game, now: &Snapshot) -> Option<GameEvent> {
        self.on_duty_s += TICK_S;
        let (for_s, user, at) = (self.on_duty_s, now.user.place, now.agents[agent].place.position);
        let percept = now.agents[agent].percept(&now.user, &now.sight_blockers);
        let event = match game.duty(agent)? {
            Duty::Out => (for_s >= rules.out_s).then_some(GameEvent::Patrol(agent)),
            // Turning on a guard who has just made a catch would cost a third heart at once.
            Duty::Patrol if for_s < CALM_S / 2.0 => None,
            _ if percept.is_in_view(TAG_M) && user.faces(at, FACING_DEG) => Some(GameEvent::Tag(agent)),
            Duty::Patrol => {
                let sees_user = for_s >= CALM_S && percept.sees_user(rules.sight_m, GUARD_SEES_DEG);
                sees_user.then_some(GameEvent::Chase(agent))
            }
            Duty::Chase if percept.is_in_view(CATCH_M) => Some(GameEvent::Catch(agent)),
            Duty::Chase => {
                let is_outrun = at.distance(user.position) > OUTRUN * rules.sight_m;
                (is_outrun || for_s >= LONGEST_CHASE_S).then_some(GameEvent::Patrol(agent))
            }
        }?;
        self.on_duty_s = 0.0;
        Some(event)
    }
}

impl Timers {
    /// Adds to the guards' `events` what follows for the user's health and for the door.
    fn tick(&mut self, mut events: Vec<GameEvent>, game: &GameState, rules: &Game, now: &Snapshot) -> Vec<GameEvent> {
        let mut health = game.health;
        for event in &events {
            match event {
                GameEvent::Tag(_) => {
                    health = health.saturating_sub(TAG_COSTS);
                    self.lock_s -= rules.tag_bonus_s;
                }
                GameEvent::Catch(_) => health = health.saturating_sub(CATCH_COSTS),
                _ => {}
            }
        }
        self.rested_s = if health < GameState::FULL_HEALTH { self.rested_s + TICK_S } else { 0.0 };
        if self.rested_s >= rules.heal_s && health > 0 {
            health += 1;
            self.rested_s = 0.0;
        }
        events.extend((health != game.health).then_some(GameEvent::Health(health)));
        self.lock_s -= TICK_S;
        let (door, user) = (rules.door().position, now.user.place);
        if health == 0 {
            events.push(GameEvent::Over(Verdict::Lost));
        } else if !game.is_ready {
            events.extend((self.lock_s <= 0.0).then_some(GameEvent::DoorReady));
        } else if user.position.distance(door) <= DOOR_M && user.faces(door, FACING_DEG) {
            self.lock_s = rules.lock_s;
            events.push(GameEvent::BoltDrawn { bolts_left: game.bolts_left - 1 });
            events.extend((game.bolts_left == 1).then_some(GameEvent::Over(Verdict::Won)));
        }
        events
    }
}
