//! One person on foot: their goal, and the way that they would take if nobody else moved.

use glam::Vec2;

use super::avoidance::Disc;
use super::density::CrowdAhead;
use super::detour::Detour;
use super::queue::{Progress, Queue, Stander};
use super::right_of_way::{Course, RightOfWay};
use super::route::{Route, Router};
use super::steering::Pull;
use base::clock::TICK_S;
use base::space::{Placement, heading, turn_towards};
use scene::parameters::walking::Parameters;

/// The default is to stay wherever one is.
#[derive(Clone, Copy, Debug, Default)]
pub struct SteeringGoal {
    pub pull: Option<Pull>,
    pub speed_mps: f32,
    /// The way to face while standing.
    pub facing_rad: Option<f32>,
    /// Someone who walks up to the user does not swerve to avoid them.
    pub meets_user: bool,
    /// Goes without turning, as one does who steps back into place.
    pub only_shuffles: bool,
    /// It is in the area that it was sent to, and so stops behind anyone who stands.
    pub any_spot_will_do: bool,
}

pub struct Walker {
    pub place: Placement,
    pub velocity: Vec2,
    pub goal: SteeringGoal,
    /// Is as near to its point as it can get, or has none.
    pub arrived: bool,
    /// Others or a wall have kept it well away from its point.
    pub has_stopped_short: bool,
    /// While it stands, it steps aside for others.
    pub gives_way: bool,
    /// What is left of the way once it has arrived, so that it stops on the very spot.
    last_step: Vec2,
    /// That step is towards a person, and may end nearer to them than two discs allow.
    steps_up_to_someone: bool,
    /// Its velocity if it were alone, and among the others.
    pub preferred: Vec2,
    pub wanted: Vec2,
    /// None while it stands.
    pub course: Option<Course>,
    braking_mps2: f32,
    quirk: f32,
    route: Route,
    pub detour: Detour,
    queue: Queue,
    pub ahead: CrowdAhead,
    pub right_of_way: RightOfWay,
    /// How long it has made little way.
    held_up_s: f32,
    pub is_impatient: bool,
    /// The way that it would go if others made room, once it has lost patience.
    pub pressing: Option<Vec2>,
    /// For someone whose way often leads past the user: how far to keep from them. It never queues behind them.
    pub keeps_from_user_m: Option<f32>,
    /// Nobody else is sent to its points, so there is no queue to join.
    pub has_own_spots: bool,
    /// Its place in the round. Walkers take turns to choose, so that no tick is long.
    pub turn: u64,
    /// How far it had to look for its neighbours last time.
    pub neighbours_within_m: f32,
}

impl Walker {
    const ARRIVED_WITHIN_M: f32 = 0.1;
    /// Someone who has arrived sets off again only from this far.
    const DISPLACED_BY_M: f32 = 0.15;
    const BRAKING_MPS2: f32 = 1.5;
    const CREEPING_MPS: f32 = 0.05;
    const CROWDED_PER_M2: f32 = 1.1;
    const SQUEEZE_M: f32 = 0.035;
    const PATIENCE_S: f32 = 1.0;
    /// To stop further than this from its point is not to arrive there.
    const SHORT_BY_M: f32 = 0.5;
    /// A small change of mind takes this long, so that a flicker in ORCA's answer does not shake the walker.
    const SETTLING_S: f32 = 0.2;

    /// `quirk` is a number from 0 to 1 that tells this walker from the others.
    pub fn new(place: Placement, arrived: bool, quirk: f32) -> Self {
        Self {
            place,
            velocity: Vec2::ZERO,
            goal: SteeringGoal::default(),
            arrived,
            has_stopped_short: false,
            gives_way: false,
            last_step: Vec2::ZERO,
            steps_up_to_someone: false,
            preferred: Vec2::ZERO,
            wanted: Vec2::ZERO,
            course: None,
            braking_mps2: Self::BRAKING_MPS2,
            quirk,
            route: Route::with_berth(2.5 * quirk),
            detour: Detour::default(),
            queue: Queue::default(),
            ahead: CrowdAhead::default(),
            right_of_way: RightOfWay::default(),
            held_up_s: 0.0,
            is_impatient: false,
            pressing: None,
            keeps_from_user_m: None,
            has_own_spots: false,
            turn: 0,
            neighbours_within_m: 2.0,
        }
    }

    pub fn reappear(&mut self, position: Vec2) {
        let place = Placement { position, ..self.place };
        *self = Self { turn: self.turn, gives_way: self.gives_way, ..Self::new(place, true, self.quirk) };
    }

    pub fn has_turn(&self, tick: u64, every_ticks: u64) -> bool {
        (tick + self.turn) % every_ticks == 1
    }

    /// A slight pull to the right, different for everyone, unless it would work against a detour.
    pub fn keep_right_rad(&self) -> f32 {
        (0.3 + 0.3 * self.quirk) * if self.detour.is_to_the_left() { -1.0 } else { 1.0 }
    }

    /// The user as someone to get round. A berth that is not there yet is not made in a leap.
    pub fn widened(&self, user: Disc, radius_m: f32) -> Disc {
        let wanted_m = self.keeps_from_user_m.filter(|_| !self.stands() && !self.is_impatient).unwrap_or(0.0);
        let apart_m = wanted_m.min(self.place.position.distance(user.position) - 0.01);
        Disc { radius_m: user.radius_m.max(apart_m - radius_m), ..user }
    }

    /// One who has trouble getting by those who stand turns its shoulders, and needs this much less room.
    pub fn squeeze_m(&self) -> f32 {
        if self.queue.is_struggling() || self.is_impatient { Self::SQUEEZE_M } else { 0.0 }
    }

    pub fn stands(&self) -> bool {
        self.arrived || self.goal.only_shuffles || self.goal.speed_mps == 0.0
    }

    /// It stands, and does not step aside.
    pub fn holds_ground(&self) -> bool {
        !self.gives_way && (self.arrived || self.goal.speed_mps == 0.0)
    }

    /// It is on its spot or takes its last step up to someone, and nothing pushes it off.
    pub fn is_planted(&self) -> bool {
        self.holds_ground() && (self.velocity == Vec2::ZERO || self.steps_up_to_someone && self.last_step != Vec2::ZERO)
    }

    /// Whether someone there is the person whom it is told to stop before.
    pub fn comes_up_to(&self, position: Vec2) -> bool {
        let is_short = |pull: &Pull| pull.stop_short_m.is_some_and(|short_m| short_m > 0.0);
        self.goal.pull.filter(is_short).is_some_and(|pull| pull.point.distance(position) < 0.05)
    }

    fn short_of_m(&self, pull: &Pull) -> f32 {
        self.place.position.distance(pull.point) - pull.stop_short_m.unwrap_or(0.0)
    }

    /// How far there is still to go, to the point or to the end of a way that does not reach it.
    fn left_m(&self, pull: &Pull) -> f32 {
        let to_end_m = self.route.end().map_or(f32::INFINITY, |end| self.place.position.distance(end));
        self.short_of_m(pull).min(to_end_m)
    }

    pub fn note_arrival(&mut self) {
        let pull = self.goal.pull;
        self.queue.keep_only_for(pull.map(|pull| pull.point));
        self.route.keep_only_for(pull.map(|pull| pull.point));
        let within_m = if self.arrived { Self::DISPLACED_BY_M } else { Self::ARRIVED_WITHIN_M };
        let was_under_way = !self.arrived;
        self.arrived = self.queue.waits_for.is_some() || pull.is_none_or(|pull| self.left_m(&pull) < within_m);
        if was_under_way {
            let is_far = |pull: Pull| self.short_of_m(&pull) > Self::SHORT_BY_M;
            self.has_stopped_short = self.arrived && !self.goal.any_spot_will_do && pull.is_some_and(is_far);
        }
        if !self.arrived {
            self.has_stopped_short = false;
            self.last_step = Vec2::ZERO;
        } else if was_under_way && (!self.gives_way || self.goal.meets_user) {
            self.last_step = self.rest_of_way().unwrap_or_default();
            self.steps_up_to_someone = pull.is_some_and(|pull| self.comes_up_to(pull.point));
        }
    }

    /// None unless it is about to come to its point itself, and not to a queue or a wall.
    fn rest_of_way(&self) -> Option<Vec2> {
        let pull = self.goal.pull.filter(|_| self.queue.waits_for.is_none() && self.goal.speed_mps > 0.0)?;
        let toward = pull.point - self.place.position;
        // A hair too far, so that a trial which ends at that very distance does end.
        let left_m = toward.length() - (pull.stop_short_m? - 1e-4).max(0.0);
        (0.0..Self::DISPLACED_BY_M).contains(&left_m).then(|| toward.normalize_or_zero() * left_m)
    }

    pub fn choose_way(&mut self, router: &Router, may_search: bool, me: &Disc, standing: &[Disc], dt_s: f32) {
        self.course = None;
        self.preferred = self.goal.pull.map_or(Vec2::ZERO, |pull| {
            let toward = self.route.next_point_in_turn(may_search, router, me.position, pull.point) - me.position;
            let (way, bound_for) = (toward.normalize_or_zero(), (pull.point - me.position).normalize_or_zero());
            self.course = (!self.stands()).then_some(Course {
                way,
                bound_for,
                is_crowded: self.is_impatient || self.ahead.people_per_m2 > Self::CROWDED_PER_M2,
            });
            let left_m = self.short_of_m(&pull);
            let toward = self.detour.turn(me, toward, left_m, standing, |point| router.is_unwalled(me.position, point));
            let room_m = (self.left_m(&pull) - self.velocity.length() * Self::SETTLING_S).max(0.0);
            let braking_mps = pull.stop_short_m.map(|_| (2.0 * self.braking_mps2 * room_m).sqrt());
            let speed_mps = if self.arrived { 0.0 } else { self.goal.speed_mps.min(braking_mps.unwrap_or(f32::MAX)) };
            // People turn before they pick up speed.
            let along = toward.normalize_or_zero();
            let turned = if self.goal.only_shuffles {
                1.0
            } else {
                (0.7 + 0.6 * along.dot(self.place.forward())).clamp(0.15, 1.0)
            };
            along * (speed_mps * turned).min(self.ahead.fastest_mps())
        });
        let is_held_up = self.velocity.dot(self.preferred) < 0.25 * self.preferred.length_squared();
        self.held_up_s = (self.held_up_s + if is_held_up { dt_s } else { -dt_s }).clamp(0.0, Self::PATIENCE_S);
        self.is_impatient = if self.is_impatient { self.held_up_s > 0.0 } else { self.held_up_s >= Self::PATIENCE_S };
    }

    pub fn queue(&mut self, me: &Disc, others: &[Stander], dt_s: f32) {
        let progress = match (self.arrived, self.is_impatient) {
            (true, _) => Progress::Arrived,
            (false, true) => Progress::HeldUp,
            (false, false) => Progress::Walking,
        };
        if !self.has_own_spots {
            self.queue.consider(&self.goal, me, progress, others, dt_s);
        }
    }

    /// Takes a tick's step towards the velocity that it wants.
    pub fn move_on(&mut self, parameters: &Parameters) {
        self.braking_mps2 = Self::BRAKING_MPS2.min(parameters.acceleration_mps2 / 2.0);
        if self.wanted != Vec2::ZERO && self.gives_way && self.preferred == Vec2::ZERO {
            self.last_step = Vec2::ZERO;
        }
        if self.last_step == Vec2::ZERO {
            let eager_mps2 = (self.velocity.distance(self.wanted) / Self::SETTLING_S).max(0.3);
            let most_mps = eager_mps2.min(parameters.acceleration_mps2) * TICK_S;
            self.velocity = self.velocity.move_towards(self.wanted, most_mps);
            self.place.position += self.velocity * TICK_S;
        } else {
            self.take_last_step();
        }
        let most_rad = parameters.turn_rate_dps.to_radians() * TICK_S;
        self.place.heading_rad = turn_towards(self.place.heading_rad, self.wanted_heading(), most_rad);
    }

    fn take_last_step(&mut self) {
        let braked_mps = (2.0 * Self::BRAKING_MPS2 * self.last_step.length()).sqrt();
        let speed_mps = self.velocity.length().max(Self::CREEPING_MPS).min(braked_mps);
        let step = self.last_step.clamp_length_max(speed_mps * TICK_S);
        self.place.position += step;
        self.last_step -= step;
        self.velocity = if self.last_step == Vec2::ZERO { Vec2::ZERO } else { step / TICK_S };
        self.wanted = Vec2::ZERO;
    }

    fn wanted_heading(&self) -> f32 {
        if self.stands() {
            self.goal.facing_rad.unwrap_or(self.place.heading_rad)
        } else {
            // Someone who is held up or pushed aside still faces their way.
            (self.velocity + self.preferred * 0.5).try_normalize().map_or(self.place.heading_rad, heading)
        }
    }
}
