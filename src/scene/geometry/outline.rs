//! The outlines that a model has on the ground, between two heights.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use geo::{Area, BooleanOps, BoundingRect, ConvexHull, SimplifyVwPreserve};
use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::Polygon;
use assets::model::StaticModel;

const FINEST_CELL_M: f32 = 0.03;
const MOST_CELLS_ACROSS: f32 = 2000.0;
/// Nobody fits through a narrower gap, so it is closed.
const NARROWEST_GAP_M: f32 = 0.3;
/// Well over what a furnished building has, and few enough to join in a second.
const MOST_BLOCKS: usize = 30_000;
/// A smaller yard is the inside of a pillar or a cupboard.
const SMALLEST_YARD_M2: f64 = 2.0;
const SMALLEST_DETAIL_M2: f64 = 0.005;

/// `band_m` is measured after `lift`. `None` if the model is too cluttered there to trace.
pub fn trace_model(shape: &StaticModel, lift: &Mat4, band_m: [f32; 2]) -> Option<Arc<[Polygon]>> {
    // A study opens each scene many times.
    static KNOWN: Mutex<BTreeMap<String, Option<Arc<[Polygon]>>>> = Mutex::new(BTreeMap::new());
    let trace = || {
        let slices = shape.triangles(*lift).map(|triangle| slice(triangle.corners, band_m));
        trace(&slices.filter(|it| !it.is_empty()).collect::<Vec<_>>()).map(Arc::from)
    };
    let key = format!("{} {lift} {band_m:?}", shape.fingerprint);
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(trace).clone()
}

pub fn hull(outlines: &[Polygon]) -> Option<Polygon> {
    let corners = outlines.iter().flat_map(Polygon::corners).map(|corner| corner.as_dvec2().to_array());
    (!outlines.is_empty()).then(|| polygon(geo::MultiPoint::from_iter(corners).convex_hull().exterior()))
}

pub fn polygon(ring: &geo::LineString) -> Polygon {
    Polygon::new(ring.coords().map(|corner| DVec2::new(corner.x, corner.y).as_vec2()).collect())
}

/// The corners, in no order, of the triangle's part within the band, as seen from above.
fn slice([a, b, c]: [Vec3; 3], band_m: [f32; 2]) -> Vec<Vec2> {
    let within = [a, b, c].into_iter().filter(|corner| (band_m[0]..=band_m[1]).contains(&corner.y));
    let crossings = [(a, b), (b, c), (c, a)].into_iter().flat_map(|(from, to)| {
        let shares = band_m.into_iter().map(move |height_m| (height_m - from.y) / (to.y - from.y));
        shares.filter(|share| (0.0..=1.0).contains(share)).map(move |share| from.lerp(to, share))
    });
    within.chain(crossings).map(Vec3::xz).collect()
}

/// Rasterising first keeps the work in bounds, however many triangles overlap.
fn trace(slices: &[Vec<Vec2>]) -> Option<Vec<Polygon>> {
    let corners = slices.iter().flatten();
    let Some((low, high)) = corners.map(|&at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Some(Vec::new());
    };
    let cell_m = FINEST_CELL_M.max((high - low).max_element() / MOST_CELLS_ACROSS);
    let size = ((high - low) / cell_m).as_uvec2() + 1;
    let mut rows = vec![vec![false; size.x as usize]; size.y as usize];
    for slice in slices {
        fill(&mut rows, &slice.iter().map(|&corner| (corner - low) / cell_m).collect::<Vec<_>>());
    }
    close_gaps(&mut rows, (NARROWEST_GAP_M / cell_m) as usize);
    let at = |cell: UVec2| (low + cell.as_vec2() * cell_m).as_dvec2().to_array();
    let blocks: Vec<_> = blocks(&rows).map(|(from, to)| geo::Rect::new(at(from), at(to)).to_polygon()).collect();
    let joined = (blocks.len() <= MOST_BLOCKS).then(|| geo::unary_union(&blocks))?;
    let simple = joined.iter().map(|shape| shape.simplify_vw_preserve(SMALLEST_DETAIL_M2));
    Some(simple.flat_map(|shape| without_yards(&shape)).collect())
}

/// Marks the cells between two marked ones that are near each other in a row, and then in a column.
fn close_gaps(rows: &mut [Vec<bool>], widest: usize) {
    for cells in rows.iter_mut() {
        let marked: Vec<_> = (0..cells.len()).filter(|&x| cells[x]).collect();
        marked
            .windows(2)
            .filter(|pair| pair[1] - pair[0] <= widest)
            .for_each(|pair| cells[pair[0]..pair[1]].fill(true));
    }
    let mut latest = vec![None; rows[0].len()];
    for y in 0..rows.len() {
        for (x, latest) in latest.iter_mut().enumerate() {
            if rows[y][x]
                && let Some(above) = latest.replace(y).filter(|above| y - above <= widest)
            {
                rows[above..y].iter_mut().for_each(|cells| cells[x] = true);
            }
        }
    }
}

/// Marks every cell that the convex shape with these corners touches.
fn fill(rows: &mut [Vec<bool>], corners: &[Vec2]) {
    let (first, last) = corners.iter().fold((f32::MAX, 0f32), |(first, last), at| (first.min(at.y), last.max(at.y)));
    for (row, cells) in rows.iter_mut().enumerate().take(last as usize + 1).skip(first as usize) {
        let (mut left, mut right) = (f32::MAX, 0f32);
        for (index, from) in corners.iter().enumerate() {
            for to in corners[index..].iter().filter(|to| from.y.min(to.y) <= row as f32 + 1.0) {
                if from.y.max(to.y) < row as f32 {
                    continue;
                }
                for (edge, level) in [(row as f32, 0.0), (row as f32 + 1.0, 1.0)] {
                    let share =
                        if from.y == to.y { level } else { ((edge - from.y) / (to.y - from.y)).clamp(0.0, 1.0) };
                    let x = from.x + (to.x - from.x) * share;
                    (left, right) = (left.min(x), right.max(x));
                }
            }
        }
        cells.iter_mut().take(right as usize + 1).skip(left as usize).for_each(|cell| *cell = true);
    }
}

/// The marked cells as rectangles: runs along a row, joined with the same run in the rows that follow.
fn blocks(rows: &[Vec<bool>]) -> impl Iterator<Item = (UVec2, UVec2)> {
    let mut blocks: Vec<(UVec2, UVec2)> = Vec::new();
    let mut latest = BTreeMap::new();
    for (y, row) in (0..).zip(rows) {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            let span = (x, x + run.len() as u32);
            x = span.1;
            if !run[0] {
                continue;
            }
            match latest.get(&span).map(|&index: &usize| &mut blocks[index].1.y).filter(|end| **end == y) {
                Some(end) => *end += 1,
                None => {
                    latest.insert(span, blocks.len());
                    blocks.push((UVec2::new(span.0, y), UVec2::new(span.1, y + 1)));
                }
            }
        }
    }
    blocks.into_iter()
}

/// Our polygons have no holes, so a room's ring of walls is cut into two that overlap a little.
fn without_yards(shape: &geo::Polygon) -> Vec<Polygon> {
    let is_yard =
        |ring: &&geo::LineString| geo::Polygon::new((*ring).clone(), Vec::new()).unsigned_area() > SMALLEST_YARD_M2;
    let yard = shape.interiors().iter().find(is_yard).and_then(BoundingRect::bounding_rect);
    let Some((yard, all)) = yard.zip(shape.bounding_rect()) else { return vec![polygon(shape.exterior())] };
    let (low, high, cut) = (all.min(), all.max(), yard.center().x);
    let halves = [(low.x - 1.0, cut + 0.02), (cut - 0.02, high.x + 1.0)];
    let pieces = halves.into_iter().flat_map(|(left, right)| {
        shape.intersection(&geo::Rect::new((left, low.y - 1.0), (right, high.y + 1.0)).to_polygon())
    });
    pieces.flat_map(|piece| without_yards(&piece)).collect()
}
