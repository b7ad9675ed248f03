//! Checks a scene's lanes, opens their vehicles, and finds their junctions.

use glam::{Mat4, Vec2};

use crate::geometry::course::Course;
use crate::geometry::outline;
use crate::{FAR_OFF_M, GroundPoint, Junction, Lane, Polygon, Scene, Signal, VehicleModel, check_point};
use assets::model::StaticModel;
use assets::source::Lookup;
use base::check::{Checked, Problem, check_name, check_range, require};

const MOST_LANES: usize = 16;
const MOST_POINTS: usize = 32;
const MOST_MODELS: usize = 32;
const LONGEST_M: f32 = 1000.0;
/// Junctions that lie closer are one, as there would be no room to wait between them.
const WAITING_ROOM_M: f32 = 20.0;

impl VehicleModel {
    fn open(reference: &str, lookup: &Lookup, key: &str) -> Checked<Self> {
        let shape = StaticModel::open(reference, lookup).map_err(|error| Problem::from_error(key, &error))?;
        let size = shape.bounds.1 - shape.bounds.0;
        let help = "a vehicle is up to 4 m wide and 20 m long, faces +Z, and stands on y = 0";
        let fits = size.x <= 4.0 && size.z <= 20.0;
        let outlines =
            fits.then(|| outline::trace_model(&shape, &Mat4::IDENTITY, [0.2, 1.8])).flatten().unwrap_or_default();
        let half = outlines.iter().flat_map(Polygon::corners).map(|corner| corner.abs()).fold(Vec2::ZERO, Vec2::max);
        let message = format!("this model, of {:.1} x {:.1} m, cannot drive", size.x, size.z);
        require(half.min_element() > 0.0 && half.x <= 2.1 && half.y <= 10.1, key, message, help)?;
        Ok(Self { shape, half })
    }
}

impl Lane {
    fn along_m(&self, key: &str, GroundPoint(point): GroundPoint) -> Checked<f32> {
        check_point(key, point)?;
        let beside = self.course.beside(point);
        let (off_m, help) = (beside.offset.length(), "give a point on the lane's `path`");
        require(off_m <= 2.0, key, format!("this point is {off_m:.1} m off the lane"), help)?;
        Ok(beside.along_m)
    }

    fn build_course(&mut self, start: Vec2) -> Checked {
        let path: Vec<_> = self.path.iter().map(|corner| corner.0).collect();
        let help = format!("give 2 to {MOST_POINTS}, in the order in which they are driven");
        require((2..=MOST_POINTS).contains(&path.len()), "path", format!("this path has {} points", path.len()), help)?;
        path.iter().try_for_each(|&point| check_point("path", point))?;
        let is_drivable = path.array_windows().all(|[from, to]| from.distance(*to) >= 1.0)
            && path.array_windows().all(|&[a, b, c]| (b - a).angle_to(c - b).abs() <= 135f32.to_radians());
        require(
            is_drivable,
            "path",
            "this path cannot be driven",
            "keep its points 1 m apart, and its turns within 135°",
        )?;
        self.course = Course::new(&path);
        let (length_m, help) = (self.course.length_m, format!("give one of 40 to {LONGEST_M} m"));
        require((40.0..=LONGEST_M).contains(&length_m), "path", format!("this path is {length_m:.0} m long"), help)?;
        require(
            [0.0, length_m].iter().all(|&end_m| self.course.at(end_m).distance(start) > FAR_OFF_M),
            "path",
            "vehicles would appear or vanish before the user's eyes",
            format!("begin and end the path over {FAR_OFF_M} m from the user, and best round a corner"),
        )
    }

    fn open(&mut self, lookup: &Lookup, start: Vec2, signals: &[Signal]) -> Checked {
        check_name("id", &self.id)?;
        check_range("per_minute", self.per_minute, 0.1..=30.0)?;
        check_range("speed", self.speed, 1.0..=14.0)?;
        self.build_course(start)?;
        let help = format!("list up to {MOST_MODELS} models, as in [\"vehicles/saloon\"], or give the lane a `bus`");
        let count = self.vehicles.len();
        require(
            count <= MOST_MODELS && (count > 0 || self.bus.is_some()),
            "vehicles",
            format!("this lane has {count} vehicles"),
            help,
        )?;
        let open = |(index, name): (usize, &String)| VehicleModel::open(name, lookup, &format!("vehicles.{index}"));
        self.makes = self.vehicles.iter().enumerate().map(open).collect::<Checked<_>>()?;
        if let Some(mut bus) = self.bus.take() {
            check_range("bus.wait_s", bus.wait_s, 0.0..=3600.0)?;
            check_range("bus.every_s", bus.every_s, 10.0..=86_400.0)?;
            check_range("bus.first_s", bus.first_s, 0.0..=86_400.0)?;
            bus.make = VehicleModel::open(&bus.model, lookup, "bus.model")?;
            bus.halt_m = self.along_m("bus.halt", bus.halt)?;
            let is_within = (WAITING_ROOM_M..self.course.length_m - WAITING_ROOM_M / 2.0).contains(&bus.halt_m);
            require(is_within, "bus.halt", "this halt is at an end of the lane", "lengthen the `path`")?;
            self.bus = Some(bus);
        }
        match (&self.signal, self.stop_line, self.clear_at) {
            (None, None, None) => Ok(()),
            (Some(id), Some(line), Some(clear)) => {
                let ids: Vec<_> = signals.iter().map(|signal| &signal.id).collect();
                let signal = ids
                    .iter()
                    .position(|known| *known == id)
                    .ok_or_else(|| Problem::unknown("signal", "signal", id, &ids))?;
                let along_m = [self.along_m("stop_line", line)?, self.along_m("clear_at", clear)?];
                self.junctions.push(Junction { along_m, signal: Some(signal), crossed_by: Vec::new() });
                require(
                    along_m[0] < along_m[1],
                    "clear_at",
                    "this point comes before the stop line",
                    "swap the two, or reverse the `path`",
                )
            }
            _ => Err(Problem::new(
                "signal",
                "`signal`, `stop_line` and `clear_at` go together",
                "give all three, or none",
            )),
        }
    }

    /// With its signal's, the stretches on which its vehicles could touch those of another lane.
    fn find_junctions(&self, lanes: &[Lane]) -> Vec<Junction> {
        let half_width_m = |lane: &Lane| lane.all_vehicle_models().map(|make| make.half.x).fold(0.0, f32::max);
        let mut parts = self.junctions.clone();
        for (index, other) in lanes.iter().enumerate().filter(|(_, other)| other.id != self.id) {
            let apart_m = half_width_m(self) + half_width_m(other) + 0.2;
            for along_m in (0..=self.course.length_m as u32).map(|metre| metre as f32) {
                let beside = other.course.beside(self.course.at(along_m));
                if beside.offset.length() < apart_m {
                    let crossed_by = vec![(index, beside.along_m)];
                    parts.push(Junction { along_m: [along_m - 1.0, along_m + 1.0], signal: None, crossed_by });
                }
            }
        }
        parts.sort_by(|a, b| a.along_m[0].total_cmp(&b.along_m[0]));
        parts.dedup_by(|next, joined| {
            let is_joined = next.along_m[0] < joined.along_m[1] + WAITING_ROOM_M;
            if is_joined {
                joined.along_m[1] = joined.along_m[1].max(next.along_m[1]);
                joined.signal = joined.signal.or(next.signal);
                joined.crossed_by.append(&mut next.crossed_by);
            }
            is_joined
        });
        parts
    }
}

impl Scene {
    pub(super) fn open_lanes(&mut self, lookup: &Lookup) -> Checked {
        let (count, help) = (self.lanes.len(), format!("the limit is {MOST_LANES}: remove some"));
        require(count <= MOST_LANES, "lane", format!("the scene has {count} lanes"), help)?;
        for index in 0..count {
            let (key, id) = (format!("lane.{index}"), &self.lanes[index].id);
            let is_new = self.lanes[..index].iter().all(|other| other.id != *id);
            require(is_new, format!("{key}.id"), format!("the id `{id}` is taken"), "give each lane its own")?;
            self.lanes[index].open(lookup, self.user.position, &self.signals).map_err(|problem| problem.under(key))?;
        }
        for index in 0..count {
            self.lanes[index].junctions = self.lanes[index].find_junctions(&self.lanes);
            require(
                self.lanes[index].junctions.first().is_none_or(|first| first.along_m[0] >= WAITING_ROOM_M),
                format!("lane.{index}.path"),
                "this lane meets another, or its stop line, as soon as it begins",
                format!("give it {WAITING_ROOM_M} m to itself first. Lanes side by side need about 3 m between them"),
            )?;
            let Lane { bus: Some(bus), junctions, .. } = &self.lanes[index] else { continue };
            let is_clear = |Junction { along_m: [from_m, to_m], .. }: &Junction| {
                !(from_m - bus.make.half.y - 1.0..to_m + bus.make.half.y + 1.0).contains(&bus.halt_m)
            };
            let key = format!("lane.{index}.bus.halt");
            require(
                junctions.iter().all(is_clear),
                key,
                "the bus would halt in a junction",
                "move the halt further from it",
            )?;
        }
        Ok(())
    }
}
