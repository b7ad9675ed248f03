//! Walking to goals with ORCA (van den Berg, Guy, Lin and Manocha, *Reciprocal n-Body Collision
//! Avoidance*).

use std::borrow::Cow;

use dodgy_2d as orca;
use glam::Vec2;
use serde::Deserialize;

use super::perception::User;
use super::route::{Route, Router};
use crate::clock::TICK_S;
use crate::scene::{Goal, Polygon};
use crate::source::{Checked, check_range};
use crate::space::{Placement, heading, turn_towards};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub radius_m: f32,
    pub user_radius_m: f32,
    pub horizon_s: f32,
    /// Short, so that someone who stands gives way only when about to be walked into.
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

pub struct Walker {
    pub place: Placement,
    pub velocity: Vec2,
    /// Has reached its goal, or has none.
    pub arrived: bool,
    /// Where it stands if it has no goal.
    home: Placement,
    goal: Goal,
    speed_mps: f32,
    /// A slight pull to the right, different for everyone. ORCA deadlocks in perfect symmetry.
    keep_right_rad: f32,
    route: Route,
}

impl Walker {
    const ARRIVED_WITHIN_M: f32 = 0.1;
    /// Someone who has arrived sets off again only from this far.
    const DISPLACED_BY_M: f32 = 0.15;
    const BRAKING_MPS2: f32 = 1.5;

    /// `quirk` is a number from 0 to 1 that tells this walker from the others.
    pub fn new(place: Placement, goal: Goal, speed_mps: f32, quirk: f32) -> Self {
        Self {
            place,
            velocity: Vec2::ZERO,
            arrived: goal == Goal::Stand,
            home: place,
            goal,
            speed_mps,
            keep_right_rad: 0.3 + 0.3 * quirk,
            route: Route::default(),
        }
    }

    fn preferred_velocity(&mut self, ground: &Ground, user: &User) -> Vec2 {
        let (goal, short_m) = match self.goal {
            Goal::Stand => (self.home.position, 0.0),
            Goal::Point(point) => (point, 0.0),
            Goal::User => (user.place.position, ground.parameters.talking_distance_m),
        };
        let position = self.place.position;
        let left_m = position.distance(goal) - short_m;
        self.arrived = left_m < if self.arrived { Self::DISPLACED_BY_M } else { Self::ARRIVED_WITHIN_M };
        if self.arrived {
            return Vec2::ZERO;
        }
        let toward = (self.route.next_point(&ground.router, position, goal) - position).normalize_or_zero();
        toward * self.speed_mps.min((2.0 * Self::BRAKING_MPS2 * left_m).sqrt())
    }

    fn stands(&self) -> bool {
        self.arrived || self.goal == Goal::Stand || self.speed_mps == 0.0
    }

    fn wanted_heading(&self, user: &User) -> f32 {
        let strayed_m = self.place.position.distance(self.home.position);
        match self.goal {
            Goal::Stand if strayed_m < 1.0 => self.home.heading_rad,
            Goal::User if self.arrived => heading(user.place.position - self.place.position),
            _ if self.velocity.length() > 0.2f32.min(self.speed_mps / 2.0) && !self.arrived => heading(self.velocity),
            _ => self.place.heading_rad,
        }
    }
}

fn to_orca(vector: Vec2) -> orca::Vec2 {
    vector.to_array().into()
}

/// The scene as walkers meet it.
pub struct Ground {
    pub router: Router,
    parameters: Parameters,
}

impl Ground {
    const OBSTACLE_HORIZON_S: f32 = 0.5;
    /// Anyone can step aside this fast, whatever their own pace.
    const DODGING_MPS: f32 = 1.5;

    pub fn new(footprints: Vec<Polygon>, parameters: Parameters) -> Self {
        Self { router: Router::new(footprints, parameters.radius_m), parameters }
    }

    /// Moves everyone by one tick. All choose from the same moment, so their order does not matter.
    pub fn step(&self, walkers: &mut [&mut Walker], user: &User) {
        let preferred: Vec<_> = walkers.iter_mut().map(|walker| walker.preferred_velocity(self, user)).collect();
        let discs: Vec<_> = walkers
            .iter()
            .map(|walker| orca::Agent {
                position: to_orca(walker.place.position),
                velocity: to_orca(walker.velocity),
                radius: self.parameters.radius_m,
                avoidance_responsibility: if walker.stands() { 0.02 } else { 1.0 },
            })
            .collect();
        for (index, walker) in walkers.iter_mut().enumerate() {
            let wanted = self.avoiding_velocity(walker, index, &discs, user, preferred[index]);
            walker.velocity = walker.velocity.move_towards(wanted, self.parameters.acceleration_mps2 * TICK_S);
            walker.place.position = self.kept_out_of_walls(walker.place.position + walker.velocity * TICK_S);
            let most_rad = self.parameters.turn_rate_dps.to_radians() * TICK_S;
            walker.place.heading_rad = turn_towards(walker.place.heading_rad, walker.wanted_heading(user), most_rad);
        }
    }

    fn avoiding_velocity(
        &self,
        walker: &Walker,
        index: usize,
        discs: &[orca::Agent],
        user: &User,
        preferred: Vec2,
    ) -> Vec2 {
        let (me, parameters) = (&discs[index], &self.parameters);
        let distance = |other: &orca::Agent| other.position.distance(me.position);
        let mut near: Vec<_> = (discs.iter().enumerate())
            .filter(|&(other, disc)| other != index && distance(disc) < parameters.neighbour_range_m)
            .map(|(other, disc)| (other, Cow::Borrowed(disc)))
            .collect();
        near.sort_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
        near.truncate(parameters.neighbours as usize);
        // Someone who walks up to the user does not swerve to avoid them.
        if walker.goal != Goal::User || walker.arrived {
            let disc = orca::Agent {
                position: to_orca(user.place.position),
                velocity: to_orca(user.velocity),
                radius: parameters.user_radius_m,
                avoidance_responsibility: 0.0, // the agent takes the whole share
            };
            near.push((usize::MAX, Cow::Owned(disc)));
        }
        // dodgy draws an unseeded direction for two discs that end a step on one spot.
        let neighbours: Vec<_> = (near.into_iter())
            .map(|(other, mut disc)| {
                if (disc.position - me.position - (me.velocity - disc.velocity) * TICK_S).length() < 1e-4 {
                    disc.to_mut().position.x += if other > index { 1e-3 } else { -1e-3 };
                }
                disc
            })
            .collect();

        let fastest_mps = walker.speed_mps.max(Self::DODGING_MPS);
        let reach_m = parameters.radius_m + fastest_mps * Self::OBSTACLE_HORIZON_S;
        let position = walker.place.position;
        let walls = self.walls_near(position, reach_m);
        let options = orca::AvoidanceOptions {
            obstacle_margin: parameters.radius_m * 0.9,
            time_horizon: if walker.stands() { parameters.standing_horizon_s } else { parameters.horizon_s },
            obstacle_time_horizon: Self::OBSTACLE_HORIZON_S,
        };
        let solve = |preferred| {
            let velocity =
                me.compute_avoiding_velocity(&neighbours, &walls, to_orca(preferred), fastest_mps, TICK_S, &options);
            Vec2::from(velocity.to_array())
        };
        let straight = solve(preferred);
        let push = straight - preferred;
        if push.length() < 1e-3 {
            return straight;
        }
        if preferred == Vec2::ZERO {
            // Step out of the way, rather than be pushed along ahead of someone.
            let side = push.perp();
            return solve(side * side.dot(position - user.place.position).signum() * 2.0);
        }
        let held_up = (-push.dot(preferred) / preferred.length_squared() * 4.0).clamp(0.0, 1.5);
        solve(Vec2::from_angle(walker.keep_right_rad * held_up).rotate(preferred))
    }

    /// Each edge as the half-plane through its nearest point.
    /// Given whole outlines, dodgy can hold a walker still beside a corner.
    fn walls_near(&self, position: Vec2, reach_m: f32) -> Vec<Cow<'static, orca::Obstacle>> {
        let near = self.router.footprints.iter().filter(|polygon| polygon.is_near(position, position, reach_m));
        let points = near.flat_map(|polygon| polygon.nearest_on_edges(position));
        let half_plane = |point: Vec2| {
            let along = (point - position).try_normalize()?.perp() * 10.0;
            Some(Cow::Owned(orca::Obstacle::Open { vertices: [point + along, point - along].map(to_orca).into() }))
        };
        points.filter(|point| point.distance(position) < reach_m).filter_map(half_plane).collect()
    }

    /// Limited acceleration can carry a walker past what ORCA allowed.
    fn kept_out_of_walls(&self, position: Vec2) -> Vec2 {
        let gap_m = self.parameters.radius_m * 0.8;
        self.router.footprints.iter().fold(position, |position, polygon| {
            if !polygon.is_near(position, position, gap_m) {
                return position;
            }
            let wall = polygon.nearest_on_outline(position);
            let outward = if polygon.contains(position) { wall - position } else { position - wall };
            if outward.length() < gap_m { wall + outward.normalize_or_zero() * gap_m } else { position }
        })
    }
}
