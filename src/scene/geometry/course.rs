//! The line that a lane's vehicles follow: its path, with the corners rounded.

use glam::Vec2;

/// Of a right angle, where the legs leave room for it. A slighter bend begins as early, and so is wider.
const BEND_RADIUS_M: f32 = 8.0;
const BEND_SEGMENTS: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct Segment {
    from: Vec2,
    way: Vec2,
    start_m: f32,
    length_m: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub along_m: [f32; 2],
    pub radius_m: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Course {
    segments: Vec<Segment>,
    /// Opposite corners round each straight and each bend.
    boxes: Vec<(Vec2, Vec2)>,
    pub bends: Vec<Bend>,
    pub length_m: f32,
}

/// A point as seen from a course.
pub struct Projection {
    pub along_m: f32,
    /// From the course to the point.
    pub offset: Vec2,
    pub way: Vec2,
}

impl Course {
    /// `path` has two or more points, and none twice in a row.
    pub fn new(path: &[Vec2]) -> Self {
        let (mut course, mut at) = (Self::default(), path[0]);
        for &[before, corner, after] in path.array_windows() {
            let (into, out) = ((corner - before).normalize(), (after - corner).normalize());
            let turn_rad = into.angle_to(out);
            if turn_rad.abs() < 0.01 {
                course.extend(&mut at, corner);
                continue;
            }
            let slope = (turn_rad.abs() / 2.0).tan();
            let cut_m = (BEND_RADIUS_M * slope.max(1.0)).min(corner.distance(before).min(corner.distance(after)) / 2.0);
            let (entry, radius_m) = (corner - into * cut_m, cut_m / slope);
            course.extend(&mut at, entry);
            let (middle, from_m) = (entry + into.perp() * radius_m.copysign(turn_rad), course.length_m);
            for segment in 1..=BEND_SEGMENTS {
                let turn = Vec2::from_angle(turn_rad * segment as f32 / BEND_SEGMENTS as f32);
                course.extend(&mut at, middle + turn.rotate(entry - middle));
            }
            course.bends.push(Bend { along_m: [from_m, course.length_m], radius_m });
        }
        course.extend(&mut at, path[path.len() - 1]);
        let bend_of = |segment: &Segment| {
            course.bends.iter().position(|bend| (bend.along_m[0]..bend.along_m[1]).contains(&segment.start_m))
        };
        let bounds = |segments: &[Segment]| {
            let ends =
                segments.iter().flat_map(|segment| [segment.from, segment.from + segment.way * segment.length_m]);
            ends.fold((Vec2::MAX, Vec2::MIN), |(low, high), end| (low.min(end), high.max(end)))
        };
        course.boxes = course.segments.chunk_by(|a, b| bend_of(a) == bend_of(b)).map(bounds).collect();
        course
    }

    fn extend(&mut self, at: &mut Vec2, to: Vec2) {
        let (way, length_m) = (to - *at).normalize_and_length();
        if length_m > 1e-3 {
            self.segments.push(Segment { from: std::mem::replace(at, to), way, start_m: self.length_m, length_m });
            self.length_m += length_m;
        }
    }

    /// Straight on past either end.
    pub fn at(&self, along_m: f32) -> Vec2 {
        let segment =
            self.segments[self.segments.partition_point(|segment| segment.start_m <= along_m).saturating_sub(1)];
        segment.from + segment.way * (along_m - segment.start_m)
    }

    /// A quick test: false means that the point is surely further off than `reach_m`.
    pub fn is_near(&self, point: Vec2, reach_m: f32) -> bool {
        let (least, most) = (point - reach_m, point + reach_m);
        self.boxes.iter().any(|&(low, high)| most.cmpge(low).all() & least.cmple(high).all())
    }

    pub fn beside(&self, point: Vec2) -> Projection {
        let mut nearest = Projection { along_m: 0.0, offset: Vec2::MAX, way: Vec2::X };
        let mut least = f32::INFINITY;
        for Segment { from, way, start_m, length_m } in &self.segments {
            let along_m = (point - *from).dot(*way).clamp(0.0, *length_m);
            let offset = point - *from - *way * along_m;
            if offset.length_squared() < least {
                least = offset.length_squared();
                nearest = Projection { along_m: start_m + along_m, offset, way: *way };
            }
        }
        nearest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_becomes_a_quarter_circle() {
        for side in [1.0, -1.0] {
            let course = Course::new(&[Vec2::ZERO, Vec2::X * 20.0, Vec2::new(20.0, side * 30.0)]);
            let arc_m = 8.0 * std::f32::consts::FRAC_PI_2;
            assert!((course.length_m - (12.0 + arc_m + 22.0)).abs() < 0.03);
            assert!((course.at(12.0 + arc_m / 2.0).distance(Vec2::new(12.0, side * 8.0)) - 8.0).abs() < 0.01);
            let beside = course.beside(Vec2::new(21.0, side * 25.0));
            assert!((course.length_m - beside.along_m - 5.0).abs() < 1e-3 && beside.offset.abs_diff_eq(Vec2::X, 1e-3));
        }
    }
}
