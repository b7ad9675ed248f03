//! Turns what each agent wishes into steps that keep clear of the others, the user and the walls.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::avoidance::{Avoidance, Disc};
use super::contact::{keep_apart, kept_out_of_walls};
use super::grid::{Grid, Neighbour, Search};
use super::perception::User;
use super::route::{Planning, Router};
use super::throng::{BATCH, Crew, is_throng};
use super::traffic;
use super::walker::Walker;
use crate::clock::TICK_S;
use crate::scene::{Polygon, Scene};
use crate::source::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub radius_m: f32,
    pub user_radius_m: f32,
    pub horizon_s: f32,
    /// Short, so that someone who gives way does so only when about to be walked into.
    pub standing_horizon_s: f32,
    pub neighbour_range_m: f32,
    pub neighbours: u32,
    pub acceleration_mps2: f32,
    pub turn_rate_dps: f32,
    /// How near an agent whose goal is the user comes.
    pub talking_distance_m: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            radius_m: 0.25,
            user_radius_m: 0.3,
            horizon_s: 2.0,
            standing_horizon_s: 0.3,
            neighbour_range_m: 5.0,
            neighbours: 10,
            acceleration_mps2: 3.0,
            turn_rate_dps: 180.0,
            talking_distance_m: 0.8,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("neighbours", self.neighbours, 1..=100)?;
        [
            ("radius_m", self.radius_m, 0.05..=2.0),
            ("user_radius_m", self.user_radius_m, 0.05..=2.0),
            ("horizon_s", self.horizon_s, 0.05..=20.0),
            ("standing_horizon_s", self.standing_horizon_s, 0.05..=20.0),
            ("neighbour_range_m", self.neighbour_range_m, 0.5..=50.0),
            ("acceleration_mps2", self.acceleration_mps2, 0.1..=100.0),
            ("turn_rate_dps", self.turn_rate_dps, 10.0..=1000.0),
            ("talking_distance_m", self.talking_distance_m, 0.1..=20.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}

/// A walker as the others see it.
struct Seen {
    disc: Disc,
    arrived: bool,
    pressing: Option<Vec2>,
}

/// What moves in the walkers' way on one tick, counted from 1.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    pub user: &'a User,
    pub vehicles: &'a [Polygon],
    pub tick: u64,
}

/// The scene as walkers meet it.
pub struct Ground {
    pub router: Router,
    pub walls: Vec<Polygon>,
    parameters: Parameters,
    /// How far two discs may press into each other. In a throng that is common, so they give less.
    give_m: f32,
}

impl Ground {
    /// Velocities are chosen at 30 Hz, which is still far quicker than people react.
    const CHOOSE_EVERY_TICKS: u64 = 3;
    /// In a throng each may search for a path only this often, so that a signal does not set off all searches at once.
    const PLAN_EVERY_TICKS: u64 = 15 * Self::CHOOSE_EVERY_TICKS;
    const CELL_M: f32 = 1.5;
    /// Anyone can step aside this fast, whatever their own pace.
    const DODGING_MPS: f32 = 1.5;

    pub fn new(scene: &Scene) -> Self {
        let give_m = if is_throng(scene) { 0.003 } else { 0.02 };
        Self { router: Router::new(scene), walls: scene.footprints(), parameters: scene.walking, give_m }
    }

    pub fn kept_off_walls(&self, position: Vec2) -> Vec2 {
        kept_out_of_walls(position, self.parameters.radius_m, &self.walls)
    }

    /// Moves everyone on by a tick. All who choose on it do so from the same moment.
    pub fn step(&self, walkers: &mut [&mut Walker], meeting: Meeting, crew: &Crew) {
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
            Seen { disc, arrived: walker.arrived, pressing: walker.pressing }
        };
        let crowd: Vec<_> = walkers.iter_mut().map(see).collect();
        let grid = Grid::new(crowd.iter().map(|seen| seen.disc.position).enumerate(), Self::CELL_M);
        crew.run(walkers.chunks_mut(BATCH).enumerate(), |(batch, walkers)| {
            let mut near = Vec::new();
            for (index, walker) in (batch * BATCH..).zip(walkers) {
                if walker.has_turn(meeting.tick, Self::CHOOSE_EVERY_TICKS) {
                    let search = Search { index, position: walker.place.position, count: neighbours as usize, range_m };
                    grid.nearest(search, &mut walker.neighbours_within_m, &mut near);
                    let is_partner = |other: &Seen| other.arrived && walker.comes_up_to(other.disc.position);
                    near.retain(|other: &Neighbour| !is_partner(&crowd[other.index()]));
                    let near = near.iter().map(|other| &crowd[other.index()]);
                    self.choose_velocity(walker, crowd[index].disc, near, meeting);
                }
                walker.move_on(&self.parameters);
                if !walker.is_planted() {
                    walker.place.position = self.kept_off_walls(walker.place.position);
                }
            }
        });
        keep_apart(walkers, radius_m, self.give_m, &self.walls);
        for walker in walkers.iter_mut().filter(|walker| !walker.is_planted()) {
            walker.place.position = kept_out_of_walls(walker.place.position, radius_m, meeting.vehicles);
        }
    }

    fn choose_velocity<'a>(
        &self,
        walker: &mut Walker,
        me: Disc,
        near: impl Iterator<Item = &'a Seen> + Clone,
        Meeting { user, vehicles, tick }: Meeting,
    ) {
        let parameters = &self.parameters;
        // The agents take the whole share of avoiding the user.
        let (position, mut radius_m) = (user.place.position, parameters.user_radius_m);
        if let Some(pull) = walker.wish.pull.filter(|_| walker.wish.meets_user && walker.arrived) {
            // It does not shrink from the very distance that it was told to come to.
            let told_m = pull.stop_short_m.unwrap_or(0.0) + pull.point.distance(position);
            radius_m = radius_m.min(0.8 * told_m - parameters.radius_m);
        }
        let user = Disc { position, velocity: user.velocity, radius_m, responsibility: 0.0 };
        let avoids_user = !walker.wish.meets_user || walker.arrived;
        let arrived = near.clone().filter(|other| other.arrived).map(|other| other.disc);
        let (mut standing, user) = (arrived.collect::<Vec<_>>(), walker.widened(user, parameters.radius_m));
        let agents = standing.len();
        standing.extend((!walker.wish.meets_user && user.velocity.length() < 0.3).then_some(user));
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
            (walker.wanted, walker.pressing) = (Vec2::ZERO, None);
            return;
        }
        // Those who give way also do so for someone who cannot get by.
        let heeded = |other: &Seen| match other.pressing.filter(|_| walker.stands()) {
            Some(velocity) => Disc { velocity, responsibility: 0.0, ..other.disc },
            None => other.disc,
        };
        let others = near.map(heeded).chain(avoids_user.then_some(user));
        let horizon_s = if walker.stands() { parameters.standing_horizon_s } else { parameters.horizon_s };
        let fastest_mps = walker.wish.speed_mps.max(Self::DODGING_MPS);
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
