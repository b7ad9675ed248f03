//! Where the light is sampled: closely where people are, and in two rings for what is seen beyond.

use glam::{USizeVec3, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::model::Tracer;
use crate::model::scatter;
use base::space::at_height;

/// As in `shaders/light.wgsl`. Walls stand within the first distance, and must get no light from outside.
const BEYOND_M: [f32; 3] = [0.8, 2.8, 12.0];
const RINGS: usize = 2;
const LAYERS: usize = 6;
const LOWEST_M: f32 = 0.25;
const MOST_COLUMNS: f32 = 1100.0;
const OPEN_TOP_M: f32 = 14.0;

#[derive(Deserialize, Serialize)]
pub struct Grid {
    /// Of the close part.
    pub low: Vec3,
    pub high: Vec3,
    /// With the rings.
    pub size: USizeVec3,
    pub has_roof: bool,
}

impl Grid {
    pub(super) fn new(tracer: &Tracer, (low, high): (Vec2, Vec2)) -> Self {
        const TRIES: usize = 100;
        let upwards = |index: usize| {
            let spot = low + (high - low) * Vec2::new(scatter(index), (index as f32 + 0.5) / TRIES as f32);
            tracer
                .hit(at_height(spot, 2.0), Vec3::Y, 30.0)
                .filter(|hit| hit.two_sided || !hit.is_from_behind)
                .map(|hit| 2.0 + hit.distance_m)
        };
        let mut ceilings_m: Vec<_> = (0..TRIES).filter_map(upwards).collect();
        ceilings_m.sort_by(f32::total_cmp);
        let has_roof = ceilings_m.len() > TRIES / 2;
        let top_m = if has_roof { ceilings_m[ceilings_m.len() / 3] - 0.3 } else { OPEN_TOP_M };
        let cell_m = ((high - low).element_product() / MOST_COLUMNS).sqrt().max(0.55);
        let columns = ((high - low) / cell_m).ceil().as_usizevec2() + 1 + 2 * RINGS;
        let size = USizeVec3::new(columns.x, LAYERS, columns.y);
        Self { low: at_height(low, LOWEST_M), high: at_height(high, top_m), size, has_roof }
    }

    pub fn count(&self) -> usize {
        self.size.element_product()
    }

    /// Between neighbours in the close part.
    pub fn cell_m(&self) -> Vec2 {
        (self.high - self.low).xz() / (self.size.xz() - 1 - 2 * RINGS).as_vec2()
    }

    /// X runs fastest, then Z.
    pub fn index(&self, cell: USizeVec3) -> usize {
        (cell.y * self.size.z + cell.z) * self.size.x + cell.x
    }

    pub fn cell(&self, index: usize) -> USizeVec3 {
        USizeVec3::new(index % self.size.x, index / self.size.x / self.size.z, index / self.size.x % self.size.z)
    }

    pub fn is_close(&self, cell: USizeVec3) -> bool {
        [0, 2].into_iter().all(|axis| (RINGS..self.size[axis] - RINGS).contains(&cell[axis]))
    }

    pub fn position(&self, cell: USizeVec3) -> Vec3 {
        let along = |axis: usize, cell_m: f32| match (cell[axis], self.size[axis] - 1 - cell[axis]) {
            (step @ ..RINGS, _) => self.low[axis] - BEYOND_M[RINGS - step],
            (_, step @ ..RINGS) => self.high[axis] + BEYOND_M[RINGS - step],
            (step, _) => self.low[axis] + (step - RINGS) as f32 * cell_m,
        };
        // Layers lie closer near the floor.
        let height = (cell.y as f32 / (LAYERS - 1) as f32).powf(1.5);
        Vec3::new(
            along(0, self.cell_m().x),
            self.low.y + (self.high.y - self.low.y) * height,
            along(2, self.cell_m().y),
        )
    }

    pub fn nearest(&self, point: Vec3) -> usize {
        let inside = point.clamp(self.low, self.high);
        let beyond = (point - inside).xz();
        let rings = beyond.signum() * beyond.abs().map(|out_m| f32::from(out_m > 1.5) + f32::from(out_m > 7.0));
        let across = (inside - self.low).xz() / self.cell_m() + RINGS as f32 + rings;
        let up = ((inside.y - self.low.y) / (self.high.y - self.low.y)).powf(1.0 / 1.5) * (LAYERS - 1) as f32;
        self.index(at_height(across, up).round().as_usizevec3().min(self.size - 1))
    }

    /// Those beside it and, if asked for, above and below.
    pub(super) fn neighbours(&self, index: usize, upright: bool) -> impl Iterator<Item = usize> {
        let cell = self.cell(index);
        let steps = [0, 2, 1].into_iter().take(if upright { 3 } else { 2 }).flat_map(|axis| [(axis, -1), (axis, 1)]);
        steps.filter_map(move |(axis, step)| {
            let mut next = cell;
            next[axis] = cell[axis].checked_add_signed(step).filter(|&at| at < self.size[axis])?;
            Some(self.index(next))
        })
    }
}
