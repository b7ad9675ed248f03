use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;

use super::{BusStopState, Vehicle};
use crate::Simulation;
use crate::event::Event;
use assets::model::SignalAspect;
use base::clock::{TICK_HZ, TICK_S, seconds};
use base::locomotion::LocomotionMethod;
use base::seed;
use base::space::{Placement, direction};
use scene::Scene;
use scene::testing::{built_in_scene, scene, try_scene};

const LANE: &str = "id = 'a', path = [[-100, 0], [100, 0]], vehicles = ['vehicles/saloon'], per_minute = 10";
const ASIDE: Vec2 = Vec2::new(0.0, 10.0);

fn road(lane: &str, rest: &str) -> Simulation {
    Simulation::new(scene(&format!("user.position = {ASIDE}\nlane = [{{ {LANE} {lane} }}]\n{rest}")), 0)
}

fn stand(simulation: &mut Simulation, position: Vec2) {
    simulation.tick_moved_by(Placement { position, heading_rad: 0.0 }, simulation.context.moved_by);
}

/// The worst of a run, and how much got through.
#[derive(Debug, Default)]
struct Tally {
    /// From a moving vehicle to the user's middle, and from any vehicle to an agent's.
    user_gap_m: f32,
    agent_gap_m: f32,
    vehicle_gap_m: f32,
    /// From the user, of a vehicle that appeared or vanished.
    nearest_change_m: f32,
    hardest_braking_mps2: f32,
    /// Stop lines passed, on red among them.
    passed: u32,
    ran_red: u32,
}

impl Tally {
    fn of(simulation: &mut Simulation, duration_s: u64, mut user: impl FnMut(&mut Simulation) -> Vec2) -> Self {
        let far_m = f32::INFINITY;
        let mut tally = Self {
            user_gap_m: far_m,
            agent_gap_m: far_m,
            vehicle_gap_m: far_m,
            nearest_change_m: far_m,
            ..Self::default()
        };
        for _ in 0..duration_s * TICK_HZ {
            let before: Vec<Vec<_>> = simulation.traffic().flows.iter().map(|flow| flow.vehicles.clone()).collect();
            let position = user(simulation);
            stand(simulation, position);
            tally.add_gaps(simulation);
            (0..before.len()).for_each(|lane| tally.add_lane(simulation, lane, &before[lane]));
        }
        tally
    }

    fn add_gaps(&mut self, simulation: &Simulation) {
        let (outlines, user) = (&simulation.traffic().outlines, simulation.user.place.position);
        for (index, (vehicle, outline)) in simulation.vehicles.iter().zip(outlines).enumerate() {
            let gap_m = |point: Vec2| if outline.is_near(point, point, 3.0) { outline.distance(point) } else { 3.0 };
            // Anybody can walk up to a vehicle's back as it leaves.
            if vehicle.speed_mps > 0.0 && vehicle.place.inverse().point(user).y > -vehicle.make.half.y {
                self.user_gap_m = self.user_gap_m.min(gap_m(user));
            }
            self.agent_gap_m =
                simulation.agents.iter().map(|agent| gap_m(agent.place.position)).fold(self.agent_gap_m, f32::min);
            let (low, high) = outline.bounds();
            for other in outlines[..index].iter().filter(|other| other.is_near(low, high, 2.0)) {
                let gaps_m = other.corners().iter().map(|&corner| outline.distance(corner));
                let gaps_m = gaps_m.chain(outline.corners().iter().map(|&corner| other.distance(corner)));
                let crosses = other.edges().any(|(from, to)| outline.blocks(from, to, 0.0));
                self.vehicle_gap_m = if crosses { 0.0 } else { gaps_m.fold(self.vehicle_gap_m, f32::min) };
            }
        }
    }

    fn add_lane(&mut self, simulation: &Simulation, lane: usize, before: &[Vehicle]) {
        let (now, scene) = (&simulation.traffic().flows[lane].vehicles, &simulation.scene);
        let same = |vehicle: &Vehicle, among: &[Vehicle]| among.iter().position(|other| other.number == vehicle.number);
        let changed = before
            .iter()
            .filter(|it| same(it, now).is_none())
            .chain(now.iter().filter(|it| same(it, before).is_none()));
        let distances_m = changed.map(|vehicle| vehicle.place.position.distance(simulation.user.place.position));
        self.nearest_change_m = distances_m.fold(self.nearest_change_m, f32::min);
        for (was, is) in now.iter().filter_map(|vehicle| Some((&before[same(vehicle, before)?], vehicle))) {
            self.hardest_braking_mps2 = self.hardest_braking_mps2.max((was.speed_mps - is.speed_mps) / TICK_S);
            for junction in
                scene.lanes[lane].junctions.iter().filter(|it| (was.front_m..is.front_m).contains(&it.along_m[0]))
            {
                let aspect = junction.signal.map(|signal| scene.signals[signal].aspect(seconds(simulation.ticks)));
                self.passed += 1;
                self.ran_red += u32::from(aspect == Some(SignalAspect::Stop));
            }
        }
    }

    fn assert_safe(&self) {
        assert!(self.user_gap_m > 0.3 && self.agent_gap_m > 0.19 && self.vehicle_gap_m > 0.3, "{self:?}");
        assert!(self.ran_red == 0 && self.nearest_change_m > 25.0, "{self:?}");
    }
}

/// Walks, runs and stands about within `reach` of the origin, and now and then teleports, with no regard for anything.
fn wanderer(seed: u64, reach: Vec2) -> impl FnMut(&mut Simulation) -> Vec2 {
    let (mut chance, mut velocity) = (seed::stream(seed, "wanderer"), Vec2::ZERO);
    move |simulation| {
        let at = simulation.user.place.position;
        simulation.context.moved_by = None;
        if chance() < TICK_S / 10.0 {
            simulation.context.moved_by = Some(LocomotionMethod::Teleport);
            return (Vec2::new(chance(), chance()) * 2.0 - 1.0) * reach;
        }
        if chance() < TICK_S / 3.0 {
            velocity = direction(chance() * std::f32::consts::TAU) * [0.0, 1.2, 1.2, 3.0][(chance() * 4.0) as usize];
        }
        (at + velocity * TICK_S).clamp(-reach, reach)
    }
}

fn wander(name: &str, reach: Vec2, seed: u64, duration_s: u64) -> Tally {
    Tally::of(&mut Simulation::new(Arc::new(built_in_scene(name)), seed), duration_s, wanderer(seed, reach))
}

#[test]
fn a_queue_waits_at_red_and_leaves_on_green_without_hard_braking() {
    let signal = "signal = [{ id = 's', first_s = 10, on_s = 15, caution_s = 3, off_s = 20 }]";
    let mut simulation = road(", signal = 's', stop_line = [-5, 0], clear_at = [5, 0]", signal);
    let first = simulation.vehicles.first().unwrap();
    assert!(first.speed_mps < 0.01 && (first.place.position.x + first.make.half.y + 5.8).abs() < 0.1);
    assert_eq!(Tally::of(&mut simulation, 9, |_| ASIDE).passed, 0);
    let tally = Tally::of(&mut simulation, 140, |_| ASIDE);
    tally.assert_safe();
    assert!((20..=30).contains(&tally.passed) && tally.hardest_braking_mps2 < 3.5, "{tally:?}");
}

#[test]
fn a_driver_stops_gently_for_somebody_in_the_lane_and_at_once_for_one_who_appears() {
    let mut simulation = road("", "");
    while !simulation.vehicles.iter().all(|vehicle| !(-25.0..5.0).contains(&vehicle.place.position.x)) {
        stand(&mut simulation, ASIDE);
    }
    let tally = Tally::of(&mut simulation, 30, |_| Vec2::ZERO);
    assert!((2.3..2.7).contains(&tally.user_gap_m) && tally.hardest_braking_mps2 < 3.1, "{tally:?}");
    Tally::of(&mut simulation, 8, |_| ASIDE);
    let fastest = simulation.vehicles.iter().max_by(|a, b| a.speed_mps.total_cmp(&b.speed_mps)).unwrap();
    let spot = fastest.place.point(Vec2::new(0.5, fastest.make.half.y + 0.6));
    assert!(fastest.speed_mps > 6.0 && fastest.bears_down_on(spot));
    Tally::of(&mut simulation, 10, |_| spot).assert_safe();
}

#[test]
fn lanes_that_cross_without_a_signal_take_turns() {
    let mut simulation =
        road("}, { id = 'b', path = [[20, -90], [20, 90]], vehicles = ['vehicles/van'], per_minute = 6", "");
    let first = simulation.traffic().entered;
    let tally = Tally::of(&mut simulation, 120, |_| ASIDE);
    assert!(simulation.vehicles.iter().all(|vehicle| vehicle.number > first), "neither lane is starved");
    tally.assert_safe();
    assert!(tally.passed >= 20 && tally.hardest_braking_mps2 < 3.5, "{tally:?}");
}

#[test]
fn nothing_appears_or_vanishes_beside_a_user_at_a_lanes_end() {
    for x in [-100.0, 100.0] {
        Tally::of(&mut road("", ""), 40, |_| Vec2::new(x, 5.0)).assert_safe();
    }
}

#[test]
fn people_walk_round_a_waiting_bus() {
    let bus = ", bus = { model = 'vehicles/bus', halt = [0, 0], wait_s = 200, every_s = 300 }";
    let people = "agent = [
        { id = 'a', position = [0, 6], state = 'wait' },
        { id = 'b', position = [3, 5], state = 'wait' },
        { id = 'c', position = [-2, 7], state = 'wait' },
    ]
    state = [{ id = 'wait', do = 'wait', for_s = 30, next = 'go' }, { id = 'go', do = 'go', to = [0, -8] }]";
    let mut simulation = road(bus, people);
    Tally::of(&mut simulation, 60, |_| ASIDE).assert_safe();
    assert!(simulation.vehicles.iter().any(|bus| bus.place.position.length() < 0.5 && bus.speed_mps == 0.0));
    assert!(simulation.agents.iter().all(|agent| agent.place.position.y < -6.0), "{:?}", simulation.agents);
}

#[test]
fn the_streets_bus_arrives_at_its_stop_waits_and_leaves() {
    let mut simulation = Simulation::new(Arc::new(built_in_scene("street")), 0);
    let (start, mut log, mut buses) = (simulation.scene.user.position, Vec::new(), BTreeSet::new());
    for tick in 1..=100 * TICK_HZ {
        stand(&mut simulation, start);
        log.extend(
            simulation
                .events()
                .iter()
                .filter(|it| !matches!(it, Event::Agent(..)))
                .map(|&event| (event, seconds(tick))),
        );
        for bus in simulation.vehicles.iter().filter(|vehicle| matches!(vehicle.halt, BusStopState::Waiting { .. })) {
            assert!(bus.place.position.distance(Vec2::new(15.5, 2.0)) < 0.5 && bus.speed_mps < 0.25);
            buses.insert(bus.number);
        }
    }
    let [(Event::BusArrives { .. }, arrived_s), (Event::BusLeaves { .. }, left_s)] = log[..] else { panic!("{log:?}") };
    assert!(arrived_s < 60.0 && (left_s - arrived_s - 14.0).abs() < 0.1, "{log:?}");
    assert!(simulation.vehicles.iter().all(|bus| !buses.contains(&bus.number) || bus.place.position.x > 50.0));
}

#[test]
fn nobody_is_hit_while_a_user_wanders_over_the_roads() {
    for (name, reach) in [("street", Vec2::new(25.0, 6.0)), ("crosswalk", Vec2::splat(16.0))] {
        let tally = wander(name, reach, 1, 100);
        tally.assert_safe();
        assert!(tally.passed > 5, "{name}: {tally:?}");
    }
}

#[test]
fn the_same_seed_gives_the_same_traffic() {
    let scene = Arc::new(built_in_scene("street"));
    let places = |seed| Simulation::new(scene.clone(), seed).vehicles.iter().map(|it| it.place).collect::<Vec<_>>();
    assert!(places(1) == places(1) && places(1) != places(2) && places(1).len() > 2);
}

#[test]
fn a_bad_lane_is_explained() {
    let cars = "vehicles = ['vehicles/van']";
    for (lane, words) in [
        (format!("path = [[-9, 0], [90, 0]], {cars}"), "before the user's eyes"),
        (format!("path = [[-90, 0], [90, 0], [-90, 1]], {cars}"), "cannot be driven"),
        (format!("path = [[-90, 0]], {cars}"), "has 1 points"),
        ("path = [[-90, 0], [90, 0]]".into(), "has 0 vehicles"),
        ("path = [[-90, 0], [90, 0]], vehicles = ['street/avenue']".into(), "cannot drive"),
        (format!("path = [[-90, 0], [90, 0]], {cars}, signal = 'cars'"), "go together"),
        (
            format!("path = [[-90, 0], [90, 0]], {cars}, signal = 'car', stop_line = [0, 0], clear_at = [5, 0]"),
            "did you mean `cars`",
        ),
        (
            format!("path = [[-90, 0], [90, 0]], {cars}, signal = 'cars', stop_line = [0, 9], clear_at = [5, 0]"),
            "9.0 m off the lane",
        ),
        (
            format!("path = [[-90, 0], [90, 0]], {cars} }}, {{ id = 'b', path = [[-90, 1], [90, 1]], {cars}"),
            "as soon as it begins",
        ),
    ] {
        let text = format!("signal = [{{ id = 'cars', on_s = 5, off_s = 5 }}]\nlane = [{{ id = 'a', {lane} }}]");
        let error = try_scene(&text).unwrap_err().to_string();
        assert!(error.contains("test.toml:2") && error.contains(words), "{error}");
    }
}

/// The figures in docs/models/benchmarks.md: `cargo test long_runs -- --ignored --nocapture`.
#[test]
#[ignore = "takes minutes"]
fn long_runs_stay_safe() {
    for (name, reach) in [("street", Vec2::new(25.0, 6.0)), ("crosswalk", Vec2::splat(16.0))] {
        let scene: Arc<Scene> = Arc::new(built_in_scene(name));
        let aside = if name == "street" { scene.user.position } else { Vec2::splat(-13.0) };
        for seed in 0..3 {
            let calm = Tally::of(&mut Simulation::new(scene.clone(), seed), 600, |_| aside);
            for (user, tally) in [("standing", calm), ("wandering", wander(name, reach, seed, 600))] {
                println!("{name} {seed} {user}: {tally:?}");
                tally.assert_safe();
            }
        }
    }
}
