//! Turns each agent's goal into steps that keep clear of the others, the user and the walls.

use glam::Vec2;
use hecs::{Without, World};

use super::avoidance::{Avoidance, Disc};
use super::contact::{keep_apart, kept_out_of_walls};
use super::grid::{Grid, Neighbour, Search};
use super::large_crowd::{BATCH, ThreadPool, is_large_crowd};
use super::perception::User;
use super::route::{Planning, Router};
use super::traffic;
use super::walker::Walker;
use crate::avatar::Avatar;
use crate::entities::in_scene_order;
use crate::state_machine::StateMachine;
use crate::systems::Context;
use base::clock::TICK_S;
use scene::parameters::walking::Parameters;
use scene::{Polygon, Scene};

pub(crate) fn walk(world: &mut World, Context { now, traffic, pool, .. }: &mut Context) {
    let agents = in_scene_order::<Without<(&mut Walker, &StateMachine), &Avatar>>(world);
    let present = agents.into_iter().filter(|(_, (_, machine))| machine.is_present(&now.scene));
    let mut walkers: Vec<_> = present.map(|(_, (walker, _))| walker).collect();
    now.ground.step(&mut walkers, Surroundings { user: &now.user, vehicles: &traffic.outlines, tick: now.ticks }, pool);
}

/// A walker as the others see it.
struct WalkerView {
    disc: Disc,
    arrived: bool,
    pressing: Option<Vec2>,
}

/// What moves in the walkers' way on one tick, counted from 1.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    user: &'a User,
    vehicles: &'a [Polygon],
    tick: u64,
}

/// The scene as walkers meet it.
pub struct WalkingArea {
    pub router: Router,
    pub walls: Vec<Polygon>,
    parameters: Parameters,
    /// How far two discs may press into each other. In a large crowd that is common, so they give less.
    give_m: f32,
}

impl WalkingArea {
    /// Velocities are chosen at 30 Hz, which is still far quicker than people react.
    const CHOOSE_EVERY_TICKS: u64 = 3;
    /// In a large crowd each may search for a path only this often, so that a signal does not set off all searches at once.
    const PLAN_EVERY_TICKS: u64 = 15 * Self::CHOOSE_EVERY_TICKS;
    const CELL_M: f32 = 1.5;
    /// Anyone can step aside this fast, whatever their own pace.
    const DODGING_MPS: f32 = 1.5;

    pub fn new(scene: &Scene) -> Self {
        let give_m = if is_large_crowd(scene) { 0.003 } else { 0.02 };
        Self { router: Router::new(scene), walls: scene.footprints(), parameters: scene.walking, give_m }
    }

    pub fn kept_off_walls(&self, position: Vec2) -> Vec2 {
        kept_out_of_walls(position, self.parameters.radius_m, &self.walls)
    }

    /// Moves everyone on by a tick. All who choose on it do so from the same moment.
    fn step(&self, walkers: &mut [&mut Walker], around: Surroundings, pool: &ThreadPool) {
        let Parameters { radius_m, neighbours, neighbour_range_m: range_m, .. } = self.parameters;
        let see = |walker: &mut &mut Walker| {
            walker.note_arrival();
            let (position, velocity) = (walker.place.position, walker.velocity);
            let responsibility = match (walker.holds_ground(), walker.stands()) {
                (true, _) => 0.0,
                (false, true) => 0.02,
                (false, false) => 1.0,
            };
            let disc = Disc { position, velocity, radius_m, responsibility };
            WalkerView { disc, arrived: walker.arrived, pressing: walker.pressing }
        };
        let crowd: Vec<_> = walkers.iter_mut().map(see).collect();
        let grid = Grid::new(crowd.iter().map(|seen| seen.disc.position).enumerate(), Self::CELL_M);
        pool.run(walkers.chunks_mut(BATCH).enumerate(), |(batch, walkers)| {
            let mut near = Vec::new();
            for (index, walker) in (batch * BATCH..).zip(walkers) {
                if walker.has_turn(around.tick, Self::CHOOSE_EVERY_TICKS) {
                    let search = Search { index, position: walker.place.position, count: neighbours as usize, range_m };
                    grid.nearest(search, &mut walker.neighbours_within_m, &mut near);
                    let is_partner = |other: &WalkerView| other.arrived && walker.comes_up_to(other.disc.position);
                    near.retain(|other: &Neighbour| !is_partner(&crowd[other.index()]));
                    let near = near.iter().map(|other| &crowd[other.index()]);
                    self.choose_velocity(walker, crowd[index].disc, near, around);
                }
                walker.move_on(&self.parameters);
                if !walker.is_planted() {
                    walker.place.position = self.kept_off_walls(walker.place.position);
                }
            }
        });
        keep_apart(walkers, radius_m, self.give_m, &self.walls);
        for walker in walkers.iter_mut().filter(|walker| !walker.is_planted()) {
            walker.place.position = kept_out_of_walls(walker.place.position, radius_m, around.vehicles);
        }
    }

    fn choose_velocity<'a>(
        &self,
        walker: &mut Walker,
        me: Disc,
        near: impl Iterator<Item = &'a WalkerView> + Clone,
        Surroundings { user, vehicles, tick }: Surroundings,
    ) {
        let parameters = &self.parameters;
        // The agents take the whole share of avoiding the user.
        let (position, mut radius_m) = (user.place.position, parameters.user_radius_m);
        if let Some(pull) = walker.goal.pull.filter(|_| walker.goal.meets_user && walker.arrived) {
            // It does not shrink from the very distance that it was told to come to.
            let told_m = pull.stop_short_m.unwrap_or(0.0) + pull.point.distance(position);
            radius_m = radius_m.min(0.8 * told_m - parameters.radius_m);
        }
        let user = Disc { position, velocity: user.velocity, radius_m, responsibility: 0.0 };
        let avoids_user = !walker.goal.meets_user || walker.arrived;
        let arrived = near.clone().filter(|other| other.arrived).map(|other| other.disc);
        let (mut standing, user) = (arrived.collect::<Vec<_>>(), walker.widened(user, parameters.radius_m));
        let agents = standing.len();
        standing.extend((!walker.goal.meets_user && user.velocity.length() < 0.3).then_some(user));
        walker.queue(walker.keeps_from_user_m.map_or(&standing, |_| &standing[..agents]), parameters.radius_m);
        let stalled = near.clone().filter(|other| other.pressing.is_some() && other.disc.velocity.length() < 0.2);
        standing.extend(stalled.map(|other| other.disc));
        let planning = match walker.turn {
            None => Planning::WhenDue,
            Some(_) if walker.has_turn(tick, Self::PLAN_EVERY_TICKS) => Planning::Now,
            Some(_) => Planning::Later,
        };
        walker.choose_way(&self.router, planning, &me, &standing, Self::CHOOSE_EVERY_TICKS as f32 * TICK_S);
        walker.preferred = traffic::round(vehicles, me.position, walker.preferred);
        if walker.holds_ground() {
            walker.wanted = Vec2::ZERO;
            walker.pressing = None;
            return;
        }
        // Those who give way also do so for someone who cannot get by.
        let heeded = |other: &WalkerView| match other.pressing.filter(|_| walker.stands()) {
            Some(velocity) => Disc { velocity, responsibility: 0.0, ..other.disc },
            None => other.disc,
        };
        let others = near.map(heeded).chain(avoids_user.then_some(user));
        let horizon_s = if walker.stands() { parameters.standing_horizon_s } else { parameters.horizon_s };
        let fastest_mps = walker.goal.speed_mps.max(Self::DODGING_MPS);
        // People step off a kerb or a crossing sooner than get stuck on it.
        let bounds = if walker.is_impatient || walker.detour.is_taken() {
            &self.walls
        } else {
            self.router.bounds_at(me.position)
        };
        let avoidance = Avoidance::new(me, others, bounds.iter().chain(vehicles), horizon_s, fastest_mps);
        walker.pressing = walker.is_impatient.then(|| avoidance.along_walls(walker.preferred));
        walker.wanted = if walker.preferred == Vec2::ZERO {
            // Step out of the way, rather than be pushed along ahead of someone.
            let side = avoidance.nearest_to(Vec2::ZERO).perp();
            let aside = side * side.dot(me.position - user.position).signum() * 2.0;
            if side == Vec2::ZERO { side } else { avoidance.nearest_to(aside) }
        } else {
            avoidance.passing(walker.preferred, walker.keep_right_rad())
        };
    }
}
