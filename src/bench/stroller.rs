//! A scripted user who, unlike the models' ideal, sways, glances at bystanders, pauses and strays.

use std::f32::consts::TAU;

use glam::Vec2;

use base::clock::TICK_S;
use base::seed::{self, Stream};
use base::space::{Placement, direction, heading, wrap};
use sim::Snapshot;
use sim::avoidance::{Avoidance, Disc};
use sim::route::Route;
use trial::scripted::{Gait, Sway, UserScript};

/// With none of these it walks steadily, and gazes the way that it goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    pub gait: Gait,
    /// How far the head turns from the way ahead to the target, from 0 to 1.
    pub fixation: f32,
    pub glances_hz: f32,
    pub pauses_hz: f32,
    pub detours_hz: f32,
    /// Always heads this far to one side, and so comes in a curve.
    pub curve_deg: f32,
}

impl Habits {
    /// The ATOM paper's avatar.
    pub fn steady() -> Self {
        Self { gait: Gait { speed_mps: 1.0, stops_at_m: 1.0, ..Gait::default() }, ..Self::default() }
    }

    /// With the gait of a person in a headset.
    pub fn lifelike(seed: u64) -> Self {
        let between = |label, least: f32, most: f32| least + (most - least) * seed::unit(seed, label);
        Self {
            gait: Gait::real(seed),
            fixation: between("fixation", 0.3, 1.0),
            glances_hz: between("glances", 0.2, 0.5),
            pauses_hz: 0.06,
            detours_hz: 0.08,
            curve_deg: 0.0,
        }
    }

    /// The same at the pace of a person in a street, or of one who moves with a thumbstick.
    pub fn brisk(seed: u64) -> Self {
        let between = |label, least: f32, most: f32| least + (most - least) * seed::unit(seed, label);
        let gait = Gait {
            speed_mps: between("speed", 0.8, 1.3),
            body_sway_m: between("body sway", 0.01, 0.04),
            head_sway_deg: between("head sway", 2.0, 8.0),
            stops_at_m: 1.0,
        };
        Self { gait, ..Self::lifelike(seed) }
    }

    pub fn at(self, speed_mps: f32) -> Self {
        Self { gait: Gait { speed_mps, ..self.gait }, ..self }
    }

    /// Keeps its eyes on the target, but does not walk straight at it.
    pub fn curving(seed: u64) -> Self {
        let side = seed::unit(seed, "curve") - 0.5;
        Self { fixation: 1.0, detours_hz: 0.0, curve_deg: 6.0 * side.signum() + 24.0 * side, ..Self::brisk(seed) }
    }
}

/// Something that a stroller does now and then, for a while.
#[derive(Default)]
struct RandomEpisode {
    left_s: f32,
    /// From 0 to 1, drawn as it begins.
    kind: f32,
}

impl RandomEpisode {
    /// Returns whether it has just begun.
    fn advance(&mut self, rate_hz: f32, [least_s, most_s]: [f32; 2], chance: &mut Stream) -> bool {
        self.left_s -= TICK_S;
        let begins = !self.is_on() && chance() < rate_hz * TICK_S;
        if begins {
            *self = Self { left_s: least_s + (most_s - least_s) * chance(), kind: chance() };
        }
        begins
    }

    fn is_on(&self) -> bool {
        self.left_s > 0.0
    }
}

pub struct Stroller {
    pub habits: Habits,
    /// The agent that it heads for. Without one, it heads for `spot`.
    pub target: Option<usize>,
    pub spot: Vec2,
    /// Without the sway.
    place: Placement,
    velocity: Vec2,
    course_rad: f32,
    sway: Sway,
    glance: RandomEpisode,
    glanced_at: Option<usize>,
    pause: RandomEpisode,
    detour: RandomEpisode,
    route: Route,
    chance: Stream,
}

impl Stroller {
    pub fn new(place: Placement, habits: Habits, seed: u64) -> Self {
        Self {
            habits,
            target: None,
            spot: place.position,
            place,
            velocity: Vec2::ZERO,
            course_rad: place.heading_rad,
            sway: Sway::starting_at(TAU * seed::unit(seed, "stride")),
            glance: RandomEpisode::default(),
            glanced_at: None,
            pause: RandomEpisode::default(),
            detour: RandomEpisode::default(),
            route: Route::default(),
            chance: seed::stream(seed, "stroller"),
        }
    }

    pub fn goal(&self, snapshot: &Snapshot) -> Vec2 {
        self.target.map_or(self.spot, |index| snapshot.agents[index].place.position)
    }

    fn walk(&mut self, snapshot: &Snapshot, goal: Vec2, target: Option<usize>) {
        let (position, ground, habits) = (self.place.position, &snapshot.ground, self.habits);
        self.pause.advance(habits.pauses_hz, [0.6, 1.6], &mut self.chance);
        self.detour.advance(habits.detours_hz, [0.8, 1.6], &mut self.chance);
        let side = self.detour.kind - 0.5;
        let astray_deg = if self.detour.is_on() { 15.0 * side.signum() + 40.0 * side } else { habits.curve_deg };
        let way_rad = heading(self.route.next_point(&ground.router, position, goal, TICK_S) - position);
        let speed_mps = if self.pause.is_on() { 0.0 } else { habits.gait.speed_mps };
        let disc = |position, velocity| Disc { position, velocity, radius_m: 0.25, responsibility: 1.0 };
        let others = snapshot.agents.iter().enumerate().filter(|(index, agent)| {
            Some(*index) != target && agent.is_present && agent.place.position.distance(position) < 3.0
        });
        let others = others.map(|(_, agent)| disc(agent.place.position, agent.velocity));
        let avoidance = Avoidance::new(
            disc(position, self.velocity),
            others,
            ground.router.bounds_at(position).iter(),
            1.5,
            speed_mps.max(0.01),
        );
        let wanted = avoidance.passing(direction(way_rad + astray_deg.to_radians()) * speed_mps, 0.4);
        self.velocity = self.velocity.move_towards(wanted, 2.5 * TICK_S);
        self.place.position += self.velocity * TICK_S;
        self.course_rad = if self.velocity.length() > 0.2 { heading(self.velocity) } else { way_rad };
    }

    fn look(&mut self, snapshot: &Snapshot, goal: Vec2, target: Option<usize>) {
        let (agents, body) = (&snapshot.agents, Placement { heading_rad: self.course_rad, ..self.place });
        if self.glance.advance(self.habits.glances_hz, [0.3, 0.9], &mut self.chance) {
            let in_view = |&index: &usize| {
                let at = agents[index].place.position;
                Some(index) != target && at.distance(body.position) < 7.0 && body.faces(at, 70.0)
            };
            let bystanders: Vec<_> = (0..agents.len()).filter(in_view).collect();
            self.glanced_at = bystanders.get((self.glance.kind * bystanders.len() as f32) as usize).copied();
        }
        let wanted_rad = match self.glanced_at.filter(|_| self.glance.is_on()) {
            Some(index) => heading(agents[index].place.position - body.position),
            None if target.is_none() => self.course_rad,
            None => self.course_rad + wrap(heading(goal - body.position) - self.course_rad) * self.habits.fixation,
        };
        self.place.heading_rad += wrap(wanted_rad - self.place.heading_rad) * TICK_S / 0.1;
    }
}

impl UserScript for Stroller {
    fn step(&mut self, snapshot: &Snapshot) -> Placement {
        let (goal, target) = (self.goal(snapshot), self.target);
        self.walk(snapshot, goal, target);
        self.look(snapshot, goal, target);
        let head = self.sway.add(&self.habits.gait, Placement { heading_rad: self.course_rad, ..self.place });
        Placement { heading_rad: self.place.heading_rad + head.heading_rad - self.course_rad, ..head }
    }
}
