//! Outlines on the ground.

use std::borrow::Cow;
use std::fmt::Display;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{GroundPoint, check_point};
use base::check::{Checked, require};
use base::seed::Stream;
use base::space::Placement;

/// Its inside is to the left of each edge, in `(x, z)` taken as `(x, y)`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Vec<GroundPoint>")]
pub struct Polygon {
    corners: Vec<Vec2>,
    low: Vec2,
    high: Vec2,
}

impl From<Vec<GroundPoint>> for Polygon {
    fn from(corners: Vec<GroundPoint>) -> Self {
        Self::new(corners.into_iter().map(|GroundPoint(point)| point).collect())
    }
}

impl JsonSchema for Polygon {
    fn schema_name() -> Cow<'static, str> {
        "Polygon".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": generator.subschema_for::<GroundPoint>(), "minItems": 3 })
    }
}

fn nearest_on_segment(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

fn segment_distance((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> f32 {
    let straddles =
        |from: Vec2, to: Vec2, p: Vec2, q: Vec2| (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0;
    if straddles(a, b, c, d) && straddles(c, d, a, b) {
        return 0.0;
    }
    let gap = |point: Vec2, from, to| point.distance(nearest_on_segment(point, from, to));
    gap(a, c, d).min(gap(b, c, d)).min(gap(c, a, b)).min(gap(d, a, b))
}

impl Polygon {
    /// Takes the corners in either direction, with or without the first repeated at the end.
    pub fn new(mut corners: Vec<Vec2>) -> Self {
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        let low = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        let mut polygon = Self { corners, low, high };
        if polygon.area() < 0.0 {
            polygon.corners.reverse();
        }
        polygon
    }

    pub fn rectangle(centre: &Placement, half: Vec2) -> Self {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        Self::new(corners.map(|corner| centre.point(Vec2::from(corner) * half)).into())
    }

    pub fn check(&self, key: impl Display) -> Checked {
        self.corners.iter().try_for_each(|&corner| check_point(&key, corner))?;
        let edges: Vec<_> = self.edges().collect();
        let crosses = edges.iter().enumerate().any(|(index, &edge)| {
            let apart = edges.len() - usize::from(index == 0);
            edges[..apart].iter().skip(index + 2).any(|&other| segment_distance(edge, other) == 0.0)
        });
        require(!crosses, &key, "this outline crosses itself", "list the corners in order round the outline")?;
        require(
            self.area() > 1e-4,
            key,
            "this outline has no area",
            "give three or more corners that are not in one line",
        )
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    fn area(&self) -> f32 {
        self.edges().map(|(from, to)| (from - self.low).perp_dot(to - self.low)).sum::<f32>() / 2.0
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let crossed = |(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.is_near(point, point, 0.0) && self.edges().filter(crossed).count() % 2 == 1
    }

    /// Zero inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        if self.contains(point) { 0.0 } else { self.nearest_on_outline(point).distance(point) }
    }

    /// Whether a disc overlaps it.
    pub fn touches(&self, centre: Vec2, radius_m: f32) -> bool {
        let is_within = |(from, to)| nearest_on_segment(centre, from, to).distance(centre) < radius_m;
        self.is_near(centre, centre, radius_m)
            && (self.edges_near(centre, centre, radius_m).any(is_within) || radius_m > 0.0 && self.contains(centre))
    }

    /// Those whose bounding boxes come within `gap_m` of the segment's. A hall's outline has hundreds that do not.
    fn edges_near(&self, from: Vec2, to: Vec2, gap_m: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let (low, high) = (from.min(to) - gap_m, from.max(to) + gap_m);
        let overlaps = |a: f32, b: f32, low: f32, high: f32| (a >= low || b >= low) && (a <= high || b <= high);
        self.edges().filter(move |(a, b)| overlaps(a.x, b.x, low.x, high.x) && overlaps(a.y, b.y, low.y, high.y))
    }

    pub fn bounds(&self) -> (Vec2, Vec2) {
        (self.low, self.high)
    }

    /// Points drawn evenly from its inside. They run out, so that a sliver cannot hang the program.
    pub fn spots<'a>(&'a self, random: &'a mut Stream) -> impl Iterator<Item = Vec2> + 'a {
        let anywhere = (0..10_000).map(|_| self.low + (self.high - self.low) * Vec2::new(random(), random()));
        anywhere.filter(|&point| self.contains(point))
    }

    pub fn nearest_on_edges(&self, point: Vec2) -> impl Iterator<Item = Vec2> {
        self.edges().map(move |(from, to)| nearest_on_segment(point, from, to))
    }

    pub fn nearest_on_outline(&self, point: Vec2) -> Vec2 {
        let candidates = self.nearest_on_edges(point);
        candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// A quick test by bounding boxes: false means that the segment surely keeps `gap_m` away.
    pub fn is_near(&self, from: Vec2, to: Vec2, gap_m: f32) -> bool {
        from.min(to).cmple(self.high + gap_m).all() && from.max(to).cmpge(self.low - gap_m).all()
    }

    /// Whether its bounding box lies to one side of the line, by more than `gap_m`. A long slanting segment is near
    /// to far more boxes than it passes.
    pub fn is_beside(&self, from: Vec2, to: Vec2, gap_m: f32) -> bool {
        // The centimetre covers rounding.
        let (across, half) = ((to - from).perp(), (self.high - self.low) / 2.0 + (gap_m + 0.01));
        (self.low.midpoint(self.high) - from).dot(across).abs() > half.dot(across.abs())
    }

    /// Whether the segment comes within `gap_m` of the outline.
    pub fn blocks(&self, from: Vec2, to: Vec2, gap_m: f32) -> bool {
        self.is_near(from, to, gap_m)
            && !self.is_beside(from, to, gap_m)
            && self.edges_near(from, to, gap_m).any(|edge| segment_distance(edge, (from, to)) <= gap_m)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(base::testing::cases(500))]

        #[test]
        fn the_quick_tests_never_hide_an_edge(points in prop::array::uniform5((-5f32..5.0, -5f32..5.0)), gap_m in 0f32..1.0) {
            let [from, to, corners @ ..] = points.map(Vec2::from);
            let polygon = Polygon::new(corners.map(|corner| corner * 0.3).into());
            let is_within = polygon.edges().any(|edge| segment_distance(edge, (from, to)) <= gap_m);
            prop_assert_eq!(polygon.blocks(from, to, gap_m), is_within);
        }
    }
}
