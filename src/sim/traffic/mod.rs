//! Vehicles that keep to their lanes, obey the signals and stop for anybody in their way.

mod driver;
mod people;
#[cfg(test)]
mod tests;
mod vehicle;

use glam::Vec2;
use hecs::World;

use super::event::Event;
use crate::systems::Context;
use assets::model::SignalAspect;
use base::clock::TICK_S;
use base::seed::{self, Stream};
use driver::{Ahead, FIRM_MPS2, STANDING_GAP_M};
pub use people::round;
use people::{Bystander, Person};
use scene::{FAR_OFF_M, Junction, Lane, Polygon, Scene};
use vehicle::FROM_LINE_M;
pub use vehicle::{BusStopState, Vehicle};

/// The traffic runs for this long before a scene begins, in coarse steps, so that no road begins empty.
const WARM_UP_STEPS: u32 = 400;
const WARM_UP_STEP_S: f32 = 0.125;
/// A lane that is blocked does not fill up with ever more to draw.
const MOST_IN_A_LANE: usize = 10;
const ENTRY_GAP_M: f32 = 20.0;
/// Drivers heed a junction from this far.
const HEEDED_M: f32 = 70.0;
/// Crossing lanes take turns once one has waited this much longer than the other.
const PATIENCE_S: f32 = 8.0;

/// What is on one lane.
struct LaneTraffic {
    /// The foremost first.
    vehicles: Vec<Vehicle>,
    chance: Stream,
    /// When the next car and the next bus are due.
    car_s: f64,
    bus_s: f64,
}

pub struct Traffic {
    /// For each lane.
    flows: Vec<LaneTraffic>,
    entered: u64,
    /// Of the vehicles, in their order.
    pub outlines: Vec<Polygon>,
}

pub(crate) fn drive(_: &mut World, Context { now, traffic, events, .. }: &mut Context) {
    let (scene, user) = (&*now.scene, now.user);
    if scene.lanes.is_empty() {
        return;
    }
    let agents = now.agents.iter().filter(|agent| agent.is_present);
    let agents = agents.map(|agent| Person::agent(agent.place.position, agent.velocity, scene));
    let people: Vec<_> = [Person::user(user.place.position, user.velocity)].into_iter().chain(agents).collect();
    traffic.advance(scene, &people, &bystanders(scene, &people), base::clock::seconds(now.ticks), TICK_S, events);
    traffic.outlines = traffic.vehicles().map(Vehicle::outline).collect();
    now.vehicles = traffic.vehicles().cloned().collect();
}

impl Traffic {
    const TALL_M: f32 = 1.8;

    pub fn new(scene: &Scene, seed: u64) -> Self {
        let began_s = -f64::from(WARM_UP_STEPS as f32 * WARM_UP_STEP_S);
        let flow = |lane: &Lane| {
            let mut chance = seed::stream(seed, format!("lane {}", lane.id));
            let car_s = began_s + f64::from(chance() * 30.0 / lane.per_minute);
            LaneTraffic {
                vehicles: Vec::new(),
                chance,
                car_s,
                bus_s: lane.bus.as_ref().map_or(0.0, |bus| bus.first_s.into()),
            }
        };
        let mut traffic =
            Self { flows: scene.lanes.iter().map(flow).collect(), entered: seed % 1000, outlines: Vec::new() };
        if !scene.lanes.is_empty() {
            let spots = [scene.user.position].into_iter().chain(scene.agents.iter().map(|agent| agent.position));
            let people: Vec<_> = spots.map(|position| Person::user(position, Vec2::ZERO)).collect();
            let near = bystanders(scene, &people);
            for step in 1..=WARM_UP_STEPS {
                traffic.advance(
                    scene,
                    &people,
                    &near,
                    began_s + f64::from(step as f32 * WARM_UP_STEP_S),
                    WARM_UP_STEP_S,
                    &mut Vec::new(),
                );
            }
            traffic.outlines = traffic.vehicles().map(Vehicle::outline).collect();
            traffic.hold();
        }
        traffic
    }

    /// Of the vans and buses, which nobody sees over.
    pub fn tall_outlines(&self) -> impl Iterator<Item = &Polygon> {
        let is_tall = |vehicle: &Vehicle| vehicle.make.shape.bounds.1.y > Self::TALL_M;
        self.vehicles().zip(&self.outlines).filter_map(move |(vehicle, outline)| is_tall(vehicle).then_some(outline))
    }

    pub fn vehicles(&self) -> impl Iterator<Item = &Vehicle> {
        self.flows.iter().flat_map(|flow| &flow.vehicles)
    }

    /// Stills their picture.
    pub fn hold(&mut self) {
        for vehicle in self.flows.iter_mut().flat_map(|flow| &mut flow.vehicles) {
            vehicle.before = (vehicle.place, vehicle.front_m);
        }
    }

    /// The first of `people` is the user.
    fn advance(
        &mut self,
        scene: &Scene,
        people: &[Person],
        near: &[Vec<Bystander>],
        time_s: f64,
        dt_s: f32,
        events: &mut Vec<Event>,
    ) {
        for (index, lane) in scene.lanes.iter().enumerate() {
            let [entry_is_seen, exit_is_seen] =
                [0.0, lane.course.length_m].map(|end_m| lane.course.at(end_m).distance(people[0].position) < FAR_OFF_M);
            let access = |junction: &Junction| Access {
                is_green: junction.signal.is_none_or(|signal| scene.signals[signal].aspect(time_s) == SignalAspect::Go),
                rival_s: (junction.crossed_by.iter())
                    .map(|&(other, along_m)| self.flows[other].claim_s(&scene.lanes[other], along_m))
                    .fold(0.0, f32::max),
            };
            let access: Vec<_> = lane.junctions.iter().map(access).collect();
            let flow = &mut self.flows[index];
            let entry = lane.course.at(0.0);
            if !entry_is_seen && people.iter().all(|person| person.position.distance(entry) > ENTRY_GAP_M) {
                flow.let_in(lane, time_s, &mut self.entered);
            }
            let road = Road { lane, access: &access, people, near: &near[index], ends: exit_is_seen };
            flow.drive(index, &road, dt_s, events);
            flow.vehicles.retain(|vehicle| exit_is_seen || vehicle.front_m < lane.course.length_m);
        }
    }
}

/// For each lane.
fn bystanders(scene: &Scene, people: &[Person]) -> Vec<Vec<Bystander>> {
    let near = |lane| people.iter().filter_map(|person| Bystander::of(person, lane)).collect();
    scene.lanes.iter().map(near).collect()
}

#[derive(Clone, Copy)]
struct Access {
    is_green: bool,
    /// The strongest claim of a crossing lane.
    rival_s: f32,
}

/// A lane at one moment.
struct Road<'a> {
    lane: &'a Lane,
    /// For each junction.
    access: &'a [Access],
    people: &'a [Person],
    near: &'a [Bystander],
    /// The user is at its end, so vehicles wait there rather than vanish.
    ends: bool,
}

impl Road<'_> {
    /// Lets it into the next junction if it can get out again, given that it may have to stop at `limit_m`, and takes
    /// that back while it can still stop. Returns the line to wait at.
    fn admit(&self, vehicle: &mut Vehicle, limit_m: f32, dt_s: f32) -> Option<Ahead> {
        let junctions = &self.lane.junctions;
        let next = junctions.partition_point(|junction| junction.along_m[0] < vehicle.front_m);
        let next = next.min(vehicle.admitted);
        let junction = junctions.get(next)?;
        let line = vehicle.line_at(junction.along_m[0], FROM_LINE_M);
        let is_committed = vehicle.admitted > next && driver::needed_mps2(vehicle.speed_mps, &line) > FIRM_MPS2;
        let Access { is_green, rival_s } = self.access[next];
        let could_go = is_green && line.gap_m < HEEDED_M && limit_m - 2.0 * vehicle.make.half.y >= junction.along_m[1];
        let may_go = could_go && (vehicle.admitted > next || rival_s <= vehicle.waited_s + PATIENCE_S);
        vehicle.waited_s = if could_go && !may_go { vehicle.waited_s + dt_s } else { 0.0 };
        vehicle.admitted = next + usize::from(may_go || is_committed);
        let waits_at = junctions.get(vehicle.admitted)?;
        Some(vehicle.line_at(waits_at.along_m[0], FROM_LINE_M)).filter(|line| line.gap_m < HEEDED_M)
    }
}

impl LaneTraffic {
    /// The longest wait for the junction at this place. It is endless while a vehicle is let in and not yet out.
    fn claim_s(&self, lane: &Lane, along_m: f32) -> f32 {
        let index = lane.junctions.partition_point(|junction| junction.along_m[1] + 5.0 < along_m);
        let Some(junction) = lane.junctions.get(index) else { return 0.0 };
        let concerned = self.vehicles.iter().filter(|it| it.admitted >= index && it.rear_m() < junction.along_m[1]);
        concerned.map(|it| if it.admitted > index { f32::INFINITY } else { it.waited_s }).fold(0.0, f32::max)
    }

    fn let_in(&mut self, lane: &Lane, time_s: f64, entered: &mut u64) {
        if self.vehicles.len() >= MOST_IN_A_LANE || self.vehicles.last().is_some_and(|last| last.rear_m() < ENTRY_GAP_M)
        {
            return;
        }
        let mut draw = |count: usize| ((self.chance)() * count as f32) as usize;
        let (make, halt) = match &lane.bus {
            Some(bus) if time_s >= self.bus_s => {
                self.bus_s = (self.bus_s + f64::from(bus.every_s)).max(time_s + f64::from(bus.every_s) / 2.0);
                (&bus.make, BusStopState::Due)
            }
            _ if time_s >= self.car_s && !lane.makes.is_empty() => {
                self.car_s = time_s + f64::from(60.0 / lane.per_minute) * (0.4 + 1.2 * draw(1000) as f64 / 1000.0);
                (&lane.makes[draw(lane.makes.len())], BusStopState::Nowhere)
            }
            _ => return,
        };
        let place = vehicle::place(lane, make, 0.0);
        let wanted_mps = lane.speed * (0.9 + 0.1 * (self.chance)());
        *entered += 1;
        self.vehicles.push(Vehicle {
            number: *entered,
            make: make.clone(),
            place,
            before: (place, 0.0),
            speed_mps: wanted_mps / 2.0,
            halt,
            front_m: 0.0,
            wanted_mps,
            waited_s: 0.0,
            admitted: 0,
        });
    }

    fn drive(&mut self, lane: usize, road: &Road, dt_s: f32, events: &mut Vec<Event>) {
        // The rear and speed of the vehicle in front, and how far the queue behind it can get if it has to stop.
        let (mut leader, mut queue_m) = (None, f32::INFINITY);
        for vehicle in &mut self.vehicles {
            let mut ahead: Vec<_> = road.near.iter().filter_map(|bystander| vehicle.yielding_to(bystander)).collect();
            ahead.extend(vehicle.halt_ahead(road.lane));
            ahead.extend(road.ends.then(|| vehicle.line_at(road.lane.course.length_m, FROM_LINE_M)));
            let front_m = vehicle.front_m;
            let limit_m =
                |ahead: &[Ahead]| ahead.iter().map(|it| front_m + it.gap_m - it.short_m).fold(queue_m, f32::min);
            ahead.extend(road.admit(vehicle, limit_m(&ahead), dt_s));
            queue_m = limit_m(&ahead) - 2.0 * vehicle.make.half.y - STANDING_GAP_M;
            ahead.extend(
                leader.map(|(rear_m, speed_mps)| Ahead {
                    speed_mps,
                    ..vehicle.line_at(rear_m - 0.5, STANDING_GAP_M - 0.5)
                }),
            );
            let waited = matches!(vehicle.halt, BusStopState::Waiting { .. });
            vehicle.drive(road.lane, &ahead, road.people, dt_s);
            if waited != matches!(vehicle.halt, BusStopState::Waiting { .. }) {
                events.push(if waited { Event::BusLeaves { lane } } else { Event::BusArrives { lane } });
            }
            leader = Some((vehicle.rear_m(), vehicle.speed_mps));
        }
    }
}
