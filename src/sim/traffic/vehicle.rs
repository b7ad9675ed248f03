//! One vehicle on its lane.

use glam::{Vec2, Vec3};

use super::driver::{self, Ahead, FIRM_MPS2};
use super::people::{Bystander, NEAREST_M, Person};
use assets::model::ModelInstance;
use base::space::{Placement, heading};
use scene::{Lane, Polygon, VehicleModel};

/// The gaps that a driver leaves to a stop line and to a person's middle.
pub const FROM_LINE_M: f32 = 0.8;
const FROM_PEOPLE_M: f32 = 2.5;
const CORNERING_MPS2: f32 = 2.5;
const SLOWING_MPS2: f32 = 1.2;
const HARD_MPS2: f32 = 8.0;
/// A bus that creeps this slowly, this near to its halt, is there.
const HALTED: (f32, f32) = (0.25, 0.4);
/// Linear, and dealt in turn. White and silver come twice, as they are the most common.
const PAINTS: [[f32; 3]; 9] = [
    [0.8, 0.8, 0.78],
    [0.02, 0.07, 0.28],
    [0.42, 0.44, 0.46],
    [0.015, 0.015, 0.018],
    [0.8, 0.8, 0.78],
    [0.4, 0.02, 0.02],
    [0.1, 0.11, 0.12],
    [0.42, 0.44, 0.46],
    [0.03, 0.13, 0.09],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BusStopState {
    /// It has none, or has left it.
    Nowhere,
    Due,
    Waiting {
        left_s: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Vehicle {
    /// Its own for as long as the simulation runs.
    pub number: u64,
    pub make: VehicleModel,
    /// Of its middle, at the latest tick and the one before.
    pub place: Placement,
    pub(super) before: (Placement, f32),
    pub speed_mps: f32,
    pub halt: BusStopState,
    /// Along the lane's course.
    pub front_m: f32,
    pub(super) wanted_mps: f32,
    /// For its turn at a junction.
    pub(super) waited_s: f32,
    /// How many of the lane's junctions it has been let into.
    pub(super) admitted: usize,
}

/// Both axles keep to the course.
pub(super) fn place(lane: &Lane, make: &VehicleModel, front_m: f32) -> Placement {
    let [front, rear] = [0.4, 1.6].map(|share| lane.course.at(front_m - share * make.half.y));
    Placement { position: front.midpoint(rear), heading_rad: heading(front - rear) }
}

impl Vehicle {
    /// Only to be seen and heard. Each of `before` and `now` is its place, and how far it has driven.
    pub fn recorded(number: u64, make: VehicleModel, [before, now]: [(Placement, f32); 2], speed_mps: f32) -> Self {
        let ((place, front_m), halt) = (now, BusStopState::Nowhere);
        Self { number, make, place, before, speed_mps, halt, front_m, wanted_mps: 0.0, waited_s: 0.0, admitted: 0 }
    }

    pub fn rear_m(&self) -> f32 {
        self.front_m - 2.0 * self.make.half.y
    }

    pub fn outline(&self) -> Polygon {
        Polygon::rectangle(&self.place, self.make.half)
    }

    /// Whether it could not come to a firm stop before somebody who appeared here.
    pub fn bears_down_on(&self, spot: Vec2) -> bool {
        let (own, reach) = (self.place.inverse().point(spot), self.make.half + 2.0 * NEAREST_M);
        let stopping_m = self.speed_mps.powi(2) / (2.0 * FIRM_MPS2);
        own.x.abs() < reach.x && (-reach.y..reach.y + stopping_m).contains(&own.y)
    }

    /// `share` of the way from the previous tick to the latest.
    pub fn instance(&self, share: f32) -> ModelInstance {
        let (place, front_m) = self.before;
        let rolled_m = front_m + (self.front_m - front_m) * share;
        let tint = Vec3::from(PAINTS[self.number as usize % PAINTS.len()]);
        ModelInstance {
            tint,
            rolled_m,
            ..ModelInstance::new(&self.make.shape, place.lerp(&self.place, share).matrix())
        }
    }

    pub(super) fn line_at(&self, along_m: f32, short_m: f32) -> Ahead {
        Ahead { gap_m: along_m - self.front_m, speed_mps: 0.0, short_m }
    }

    pub(super) fn halt_ahead(&self, lane: &Lane) -> Option<Ahead> {
        let bus = lane.bus.as_ref().filter(|_| self.halt != BusStopState::Nowhere)?;
        Some(self.line_at(bus.halt_m + self.make.half.y + HALTED.1, HALTED.1 / 2.0))
    }

    /// Where to stop for them. If it is too late to stop before them, it is to stand by the time they come.
    pub(super) fn yielding_to(&self, bystander: &Bystander) -> Option<Ahead> {
        let in_s = bystander.in_the_way_s(self)?;
        let before = self.line_at(bystander.along_m - 2.0 * NEAREST_M, FROM_PEOPLE_M - 2.0 * NEAREST_M);
        let is_too_late = before.gap_m <= 0.0 || in_s > 0.0 && driver::needed_mps2(self.speed_mps, &before) > HARD_MPS2;
        let anyhow_m = (self.speed_mps * in_s / 2.0).max(before.gap_m).max(1e-3);
        Some(if is_too_late {
            Ahead { gap_m: anyhow_m.max(self.speed_mps.powi(2) / (2.0 * HARD_MPS2)), ..before }
        } else {
            before
        })
    }

    /// Its own pace, or less before and in a bend.
    pub(super) fn cruising_mps(&self, lane: &Lane) -> f32 {
        let bends = lane.course.bends.iter().filter(|bend| bend.along_m[1] > self.rear_m());
        let squares = bends.map(|bend| {
            CORNERING_MPS2 * bend.radius_m.max(1.0) + 2.0 * SLOWING_MPS2 * (bend.along_m[0] - self.front_m).max(0.0)
        });
        squares.fold(self.wanted_mps.powi(2), f32::min).sqrt()
    }

    pub(super) fn drive(&mut self, lane: &Lane, in_the_way: &[Ahead], people: &[Person], dt_s: f32) {
        let (speed_mps, wanted_mps) = (self.speed_mps, self.cruising_mps(lane));
        let following = in_the_way.iter().map(|ahead| driver::behind(speed_mps, wanted_mps, ahead));
        let acceleration_mps2 = following.fold(driver::on_a_free_road(speed_mps, wanted_mps), f32::min);
        let room_m = in_the_way.iter().map(|ahead| ahead.gap_m).fold(f32::INFINITY, f32::min);
        self.speed_mps = (speed_mps + acceleration_mps2 * dt_s).min(room_m / dt_s).max(0.0);
        self.keep_timetable(lane, dt_s);
        self.before = (self.place, self.front_m);
        if self.speed_mps > 0.0 {
            let front_m = self.front_m + self.speed_mps * dt_s;
            let next = place(lane, &self.make, front_m);
            if self.would_touch(&next, people) {
                self.speed_mps = 0.0
            } else {
                (self.place, self.front_m) = (next, front_m)
            }
        }
    }

    /// It drives away from somebody who is behind it.
    fn would_touch(&self, place: &Placement, people: &[Person]) -> bool {
        let (half, ahead) = (self.make.half, place.forward());
        people.iter().map(|person| person.position - place.position).any(|offset| {
            offset.perp_dot(ahead).abs() < half.x + NEAREST_M
                && (-half.y..half.y + NEAREST_M).contains(&offset.dot(ahead))
        })
    }

    fn keep_timetable(&mut self, lane: &Lane, dt_s: f32) {
        let (Some(bus), Some(ahead)) = (&lane.bus, self.halt_ahead(lane)) else { return };
        self.halt = match self.halt {
            BusStopState::Due if self.speed_mps < HALTED.0 && ahead.gap_m < 2.0 * HALTED.1 => {
                BusStopState::Waiting { left_s: bus.wait_s }
            }
            BusStopState::Waiting { left_s } if left_s > 0.0 => BusStopState::Waiting { left_s: left_s - dt_s },
            BusStopState::Waiting { .. } => BusStopState::Nowhere,
            other => other,
        };
        if matches!(self.halt, BusStopState::Waiting { .. }) {
            self.speed_mps = (self.speed_mps - FIRM_MPS2 * dt_s).max(0.0);
        }
    }
}
