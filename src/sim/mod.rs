//! The agents: a hecs world that advances in fixed ticks.

mod attending;
pub mod attention;
pub mod avoidance;
mod behaviour;
pub mod conduct;
mod contact;
mod conversation;
mod detour;
pub mod game;
pub mod grid;
pub mod guide;
pub mod intent;
pub mod life;
pub mod narration;
pub mod navmesh;
pub mod perception;
pub mod reach;
pub mod recording;
pub mod response;
pub mod route;
pub mod script;
pub mod sidekick;
mod sitting;
mod steering;
mod switching;
#[cfg(test)]
mod tests;
pub mod throng;
pub mod track;
pub mod traffic;
pub mod trial;
pub mod visitor;
mod walker;
pub mod walking;

use std::sync::Arc;

use glam::Vec2;

use crate::body::{SETBACK_M, backing};
use crate::clock::{self, TICK_S};
use crate::roam::Means;
use crate::scene::{Feeling, Goal, Polygon, Scene};
use crate::seed;
use crate::space::{Placement, direction};
use attention::{Attention, Claims, Look, Reason};
use behaviour::{Behaviour, Surroundings};
use conduct::Conduct;
use conversation::Conversations;
use guide::{Guide, GuideState};
use intent::{Belief, IntentModel};
use life::Life;
use narration::{Narration, Speaking};
use perception::{Percept, User};
use response::Response;
use steering::Mover;
use throng::Crew;
use traffic::Traffic;
use walker::Walker;
use walking::{Ground, Meeting};

/// An agent at one tick, as the rest of the program sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentState {
    /// The middle of its body, which for one who sits is on the seat.
    pub place: Placement,
    /// How far that lies behind its feet.
    pub setback_m: f32,
    /// Of its feet.
    pub velocity: Vec2,
    pub arrived: bool,
    pub belief: Belief,
    /// False between leaving the scene and coming back.
    pub is_present: bool,
    /// Its state's index in the scene, and how many it has entered.
    pub state: (Option<usize>, u32),
    pub is_responding: bool,
    pub has_greeted: bool,
    pub look: Look,
    pub conduct: Conduct,
}

impl AgentState {
    /// Where it stands, or stood to sit down.
    pub fn feet(&self) -> Placement {
        Placement { position: self.place.point(Vec2::Y * self.setback_m), ..self.place }
    }

    fn mover(&self) -> Mover {
        Mover { place: self.place, velocity: self.velocity }
    }

    pub fn percept<'a>(&self, user: &'a User, obstacles: &'a [Polygon]) -> Percept<'a> {
        Percept { user, agent: self.place, agent_velocity: self.velocity, is_present: self.is_present, obstacles }
    }
}

pub struct Simulation {
    pub scene: Arc<Scene>,
    pub seed: u64,
    ticks: u64,
    is_held: bool,
    world: hecs::World,
    pub crew: Crew,
    pub ground: Ground,
    pub traffic: Traffic,
    pub sight_blockers: Vec<Polygon>,
    walls_at_eye_height: Vec<Polygon>,
    intent: Box<dyn IntentModel>,
    guide: Option<Guide>,
    narration: Narration,
    pub attention: Attention,
    pub life: Life,
    conversations: Conversations,
    /// For each agent.
    conducts: Vec<Conduct>,
    claims: Vec<Claims>,
    /// The agent who goes where the user goes, as their avatar.
    pub steered: Option<usize>,
    pub sidekick: Option<sidekick::Sidekick>,
    pub game: Option<game::Game>,
    /// Of the latest tick.
    pub events: Vec<trial::Event>,
    pub user: User,
    /// What moves the user on this tick, other than their feet. In a reset, the agents' perception is held.
    pub moved_by: Option<Means>,
    /// In the scene's order, at the latest tick and the one before.
    latest: Vec<AgentState>,
    previous: Vec<AgentState>,
}

impl Simulation {
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        let intent = scene.intent.build(&scene);
        let (mut world, ground) = (hecs::World::new(), Ground::new(&scene));
        let mut conducts = scene.agents.iter().map(sitting::first_conduct).collect::<Vec<_>>();
        let life = Life::new(&scene, &mut conducts, seed);
        conducts.iter_mut().for_each(|conduct| conduct.sitting = f32::from(conduct.is_seated));
        // All agents share one archetype, so queries meet them in the scene's order.
        for (index, agent) in scene.agents.iter().enumerate() {
            let place = life.pinned(index).unwrap_or(agent.place());
            let mut walker = Walker::new(place, agent.goal == Goal::Stand, seed::unit(seed, &agent.id));
            walker.has_own_spots = agent.needs.is_some();
            walker.turn = throng::is_throng(&scene).then_some(index as u64);
            let belief = Belief { p_interact: intent.prior(), ..Belief::default() };
            world.spawn((walker, Behaviour::new(agent, &scene, &ground.router, seed), belief, Response::default()));
        }
        let mut simulation = Self {
            seed,
            ticks: 0,
            is_held: true,
            sidekick: sidekick::Sidekick::new(&scene, &ground.router),
            game: game::Game::new(&scene),
            world,
            crew: Crew::default(),
            ground,
            traffic: Traffic::new(&scene, seed),
            sight_blockers: scene.sight_blockers(),
            walls_at_eye_height: scene.walls_at_eye_height(),
            intent,
            guide: Guide::new(&scene, seed),
            narration: Narration::new(&scene),
            attention: Attention::new(&scene, seed),
            life,
            conversations: Conversations::new(&scene),
            conducts,
            claims: Vec::new(),
            events: Vec::new(),
            steered: None,
            user: User { place: scene.start(), velocity: Vec2::ZERO },
            moved_by: None,
            latest: Vec::new(),
            previous: Vec::new(),
            scene,
        };
        simulation.publish();
        simulation.previous.clone_from(&simulation.latest);
        simulation
    }

    /// Puts the user somewhere without their having walked there, and stills the agents' picture.
    pub fn hold(&mut self, place: Placement) {
        self.user = User { place, velocity: Vec2::ZERO };
        self.is_held = true;
        self.traffic.hold();
        self.sidekick.iter_mut().for_each(sidekick::Sidekick::hold);
        self.latest.iter_mut().for_each(|agent| agent.velocity = Vec2::ZERO);
        self.previous.clone_from(&self.latest);
    }

    /// Whether its time stands still, before its first tick or in a pause.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Advances one tick, and returns how far the user walked.
    pub fn tick(&mut self, user: Placement) -> f32 {
        (self.ticks, self.is_held) = (self.ticks + 1, false);
        let walked_m = match self.moved_by {
            None | Some(Means::Smooth) => self.user.follow(user),
            Some(means) => (self.user.put(user, means), 0.0).1,
        };
        self.traffic.tick(&self.scene, &self.user, &self.latest, clock::seconds(self.ticks));
        self.mingle();
        self.sit_and_rise(clock::seconds(self.ticks) as f32);
        self.decide();
        let everyone = self.world.query_mut::<(&mut Walker, &Behaviour)>().into_iter().enumerate();
        let present = everyone
            .filter(|(index, (_, behaviour))| behaviour.is_present(&self.scene) && Some(*index) != self.steered);
        let mut walkers = Vec::with_capacity(self.latest.len());
        walkers.extend(present.map(|(_, (walker, _))| walker));
        let meeting = Meeting { user: &self.user, vehicles: &self.traffic.outlines, tick: self.ticks };
        self.ground.step(&mut walkers, meeting, &self.crew);
        self.carry();
        self.publish();
        self.infer_intent();
        self.attend();
        self.advance_game();
        self.advance_sidekick();
        walked_m
    }

    /// While an agent attends to the user, its states stand still.
    fn decide(&mut self) {
        let (scene, user) = (&*self.scene, Mover { place: self.user.place, velocity: self.user.velocity });
        let time_s = clock::seconds(self.ticks);
        let around = Surroundings { scene, router: &self.ground.router, time_s, user, agents: &self.latest };
        let minds = self.world.query_mut::<(&mut Walker, &mut Behaviour, &mut Response, &Belief)>();
        for (index, (agent, (walker, behaviour, response, belief))) in scene.agents.iter().zip(minds).enumerate() {
            if Some(index) == self.steered {
                *response = Response::default();
                continue;
            }
            let guide = self.guide.as_mut().filter(|guide| guide.state.agent == index);
            walker.gives_way = agent.gives_way(guide.as_ref().is_some_and(|guide| guide.follows_user()));
            let in_game = || self.game.as_ref()?.wish(index, &self.latest, scene, &self.user);
            if let Some(wish) =
                guide.and_then(|guide| guide.advance(scene, &self.ground, &self.user, walker)).or_else(in_game)
            {
                walker.wish = wish;
                continue;
            }
            let is_willing = scene.respond && agent.feeling_for("user") != Feeling::Dislike;
            let engaged = is_willing && belief.engaged && behaviour.is_present(scene);
            response.advance(&scene.response, engaged, &walker.place, &user.place);
            if self.latest[index].look.reason == Reason::Startled || self.life.is_weary_of_user(index) {
                *response = Response::Parted;
            }
            // Whoever has a seat greets from it.
            let sits = agent.sits() || self.life.pinned(index).is_some();
            let attending = response.wish(&scene.response, agent.speed, walker, &user.place).filter(|_| !sits);
            let living = || self.life.wish(index, scene, &walker.place, &self.user);
            walker.wish = attending.or_else(living).unwrap_or_else(|| behaviour.advance(agent, walker, &around));
        }
    }

    fn infer_intent(&mut self) {
        let mut percepts: Vec<_> =
            self.latest.iter().map(|agent| agent.percept(&self.user, &self.sight_blockers)).collect();
        self.steered.inspect(|&avatar| percepts[avatar].is_present = false);
        let mut beliefs: Vec<_> = self.latest.iter().map(|agent| agent.belief).collect();
        if self.moved_by != Some(Means::Reset) {
            self.intent.update(&percepts, TICK_S, &mut beliefs);
        }
        for ((belief, agent), updated) in
            self.world.query_mut::<&mut Belief>().into_iter().zip(&mut self.latest).zip(beliefs)
        {
            (*belief, agent.belief) = (updated, updated);
        }
    }

    fn publish(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.latest);
        self.latest.clear();
        let everyone = self.world.query_mut::<(&Walker, &Behaviour, &Response, &Belief)>();
        for ((walker, behaviour, response, &belief), &conduct) in everyone.into_iter().zip(&self.conducts) {
            let setback_m = SETBACK_M * backing(conduct.sitting);
            self.latest.push(AgentState {
                place: Placement { position: walker.place.point(Vec2::NEG_Y * setback_m), ..walker.place },
                setback_m,
                velocity: walker.velocity,
                arrived: walker.arrived,
                belief,
                is_present: behaviour.is_present(&self.scene),
                state: (behaviour.state(), behaviour.visits),
                is_responding: matches!(response, Response::Attending { .. }),
                has_greeted: response.has_greeted(),
                look: Look::default(),
                conduct,
            });
        }
    }

    /// A line on the ground from the user, round their gaze cone, and back. Empty if the model has no cone.
    pub fn gaze_cone(&self) -> Vec<Vec2> {
        let Some((half_angle_deg, range_m)) = self.scene.intent.gaze_cone(&self.scene) else { return Vec::new() };
        let (user, step_rad) = (self.user.place, half_angle_deg.to_radians() / 8.0);
        let arc = (-8..=8).map(|step| user.point(direction(step as f32 * step_rad) * range_m.min(100.0)));
        [user.position].into_iter().chain(arc).chain([user.position]).collect()
    }

    pub fn agents(&self) -> &[AgentState] {
        &self.latest
    }

    pub fn guide(&self) -> Option<GuideState> {
        self.guide.as_ref().map(|guide| guide.state)
    }

    pub fn speaking(&self) -> Option<Speaking> {
        self.narration.speaking
    }

    /// The time that `between_ticks` shows.
    pub fn time_s(&self, share: f32) -> f32 {
        (self.ticks as f32 - if self.is_held { 0.0 } else { 1.0 - share }) * TICK_S
    }

    /// The agents for drawing, `share` of the way from the previous tick to the latest.
    pub fn between_ticks(&self, share: f32) -> impl Iterator<Item = AgentState> {
        self.previous.iter().zip(&self.latest).map(move |(from, to)| AgentState {
            place: if from.is_present { from.place.lerp(&to.place, share) } else { to.place },
            setback_m: from.setback_m + (to.setback_m - from.setback_m) * share,
            velocity: from.velocity.lerp(to.velocity, share),
            ..*to
        })
    }
}
