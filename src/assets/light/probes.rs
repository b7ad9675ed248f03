//! The light that arrives at each point of the grid, from the sky, the lamps and all that they shine on.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Daylight, Grid};
use crate::model::scatter;
use crate::model::{Lamp, Tracer};

const RAYS: usize = 48;
const BOUNCES: usize = 4;
/// Leaves out a lamp's own housing.
const HOUSING_M: f32 = 0.15;
/// So that a closed room without lamps can be seen. Exposure makes up for how faint it is.
const GLOW: f32 = 1e-4;

/// The light on a white face towards +X, -X, +Y, -Y, +Z and -Z (Mitchell, McTaggart and Green's ambient cube).
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Cube(pub [Vec3; 6]);

impl Cube {
    fn add_ray(&mut self, towards: Vec3, light: Vec3) {
        for axis in 0..3 {
            self.0[2 * axis + usize::from(towards[axis] < 0.0)] += light * towards[axis].abs();
        }
    }

    pub fn facing(&self, normal: Vec3) -> Vec3 {
        (0..3).map(|axis| self.0[2 * axis + usize::from(normal[axis] < 0.0)] * normal[axis].powi(2)).sum()
    }

    fn plus(&self, other: &Cube) -> Cube {
        Cube(std::array::from_fn(|face| self.0[face] + other.0[face]))
    }

    fn mean<'a>(cubes: impl Iterator<Item = &'a Cube>) -> Option<Cube> {
        let (sum, count) = cubes.fold((Cube::default(), 0.0), |(sum, count), cube| (sum.plus(cube), count + 1.0));
        (count > 0.0).then(|| Cube(sum.0.map(|face| face / count)))
    }
}

/// A surface that a probe sees, and the probe that lights it in turn.
struct Bounce {
    towards: Vec3,
    normal: Vec3,
    albedo: Vec3,
    lit_by: usize,
}

#[derive(Default)]
struct Probe {
    /// It lies inside something, and takes its neighbours' light.
    is_buried: bool,
    clearance_m: f32,
    /// The sky, and what the sun shines on.
    daylight: Cube,
    baked_lamps: Cube,
    live_lamps: Cube,
    sun: Cube,
    bounces: Vec<Bounce>,
    /// Its neighbours on the same side of any wall.
    beside: Vec<usize>,
}

pub struct Lit {
    pub cubes: Vec<Cube>,
    /// The mean of all light, in all directions. In a room, patches of sun do not count.
    pub at_eye_height: Vec3,
    pub viewpoint: Vec3,
}

/// `lamps` are the baked ones, then the live ones, of which only the bounced light is kept.
pub fn light(tracer: &Tracer, grid: &Grid, daylight: &Daylight, lamps: [&[Lamp]; 2]) -> Lit {
    let probes: Vec<_> =
        (0..grid.count()).into_par_iter().map(|index| probe(tracer, grid, index, daylight, lamps)).collect();
    let mut cubes = vec![Cube::default(); probes.len()];
    for _ in 0..BOUNCES {
        let all = probes.iter().zip(&cubes).map(|(probe, cube)| cube.plus(&probe.baked_lamps).plus(&probe.live_lamps));
        let all = unburied(grid, &probes, all.collect());
        let gather = |probe: &Probe| {
            let mut cube = probe.daylight;
            for bounce in &probe.bounces {
                cube.add_ray(bounce.towards, bounce.albedo * all[bounce.lit_by].facing(bounce.normal));
            }
            cube
        };
        cubes = smoothed(&probes, &probes.par_iter().map(gather).collect::<Vec<_>>());
    }
    // Few rays find a window or a patch of sun, so what they bring is noisy. The lamps' light is exact.
    cubes = (0..3).fold(cubes, |cubes, _| smoothed(&probes, &cubes));
    let cubes: Vec<_> = cubes.iter().zip(&probes).map(|(cube, probe)| cube.plus(&probe.baked_lamps)).collect();
    let cubes = unburied(grid, &probes, smoothed(&probes, &cubes));

    let middle = grid.low.midpoint(grid.high).with_y(1.6);
    let layer = grid.cell(grid.nearest(middle)).y;
    let is_at_eyes =
        |&index: &usize| grid.cell(index).y == layer && grid.is_close(grid.cell(index)) && !probes[index].is_buried;
    let at_eyes: Vec<_> = (0..probes.len()).filter(is_at_eyes).collect();
    let sun = |at: usize| if grid.has_roof { Cube::default() } else { probes[at].sun };
    let all: Vec<_> = at_eyes.iter().map(|&at| cubes[at].plus(&probes[at].live_lamps).plus(&sun(at))).collect();
    let mean = Cube::mean(all.iter()).map_or(Vec3::ONE, |mean| mean.0.iter().sum::<Vec3>() / 6.0);
    let position = |index: usize| grid.position(grid.cell(index));
    let merit = |&index: &usize| probes[index].clearance_m.min(2.0) - 0.2 * position(index).xz().distance(middle.xz());
    let viewpoint = at_eyes.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map_or(middle, position);
    Lit { cubes, at_eye_height: mean, viewpoint }
}

fn probe(tracer: &Tracer, grid: &Grid, index: usize, daylight: &Daylight, lamps: [&[Lamp]; 2]) -> Probe {
    // Each ray stands for 4 pi / RAYS of the sphere, and a white face gives back 1 / pi of what it gets.
    const SHARE: f32 = 4.0 / RAYS as f32;
    let from = grid.position(grid.cell(index));
    let mut probe = Probe { clearance_m: f32::MAX, ..Probe::default() };
    let (mut backs, mut near_backs) = (0, 0);
    for ray in 0..RAYS {
        let towards = spiral(ray, index);
        let Some(hit) = tracer.hit(from, towards, 500.0) else {
            probe.daylight.add_ray(towards, SHARE * if towards.y > 0.0 { daylight.above } else { daylight.below });
            continue;
        };
        backs += usize::from(hit.is_from_behind && !hit.two_sided);
        near_backs += usize::from(hit.is_from_behind && hit.distance_m < 1.0);
        if towards.y.abs() < 0.5 {
            probe.clearance_m = probe.clearance_m.min(hit.distance_m);
        }
        let (point, albedo) =
            (from + towards * hit.distance_m + hit.normal * 0.02, hit.albedo.min(Vec3::splat(0.9)) * SHARE);
        let facing = hit.normal.dot(daylight.to_sun);
        let is_sunlit = facing > 0.0 && tracer.is_clear(point, daylight.to_sun, 500.0);
        let sun = if is_sunlit { daylight.sun * facing } else { Vec3::ZERO };
        probe.daylight.add_ray(towards, albedo * (sun + GLOW * (1.0 - 0.4 * hit.normal.y)));
        let lit_by = grid.nearest(point + hit.normal * 0.5 * grid.cell_m().x);
        probe.bounces.push(Bounce { towards, normal: hit.normal, albedo, lit_by });
    }
    // Blender makes every face two-sided. The back of one may be a room's wall, but not when it is close all round.
    if backs > RAYS / 4 || near_backs > RAYS * 2 / 3 {
        return Probe { is_buried: true, ..Probe::default() };
    }
    if tracer.is_clear(from, daylight.to_sun, 500.0) {
        probe.sun.add_ray(daylight.to_sun, daylight.sun);
    }
    [probe.baked_lamps, probe.live_lamps] = lamps.map(|lamps| lamplight(tracer, from, grid.cell_m().x, lamps));
    let is_beside = |&other: &usize| {
        let cell = grid.cell(other);
        grid.is_close(cell) == grid.is_close(grid.cell(index)) && tracer.sees(from, grid.position(cell))
    };
    probe.beside = grid.neighbours(index, false).filter(is_beside).collect();
    probe
}

/// Directions spread evenly over the sphere, and turned for each probe so that their errors differ.
fn spiral(ray: usize, probe: usize) -> Vec3 {
    let height = 1.0 - 2.0 * (ray as f32 + 0.25 + 0.5 * scatter(probe * probe)) / RAYS as f32;
    let (sin, cos) = (ray as f32 * PI * (3.0 - 5f32.sqrt()) + scatter(probe) * TAU).sin_cos();
    let across = (1.0 - height * height).sqrt();
    Vec3::new(across * cos, height, across * sin)
}

fn lamplight(tracer: &Tracer, at: Vec3, cell_m: f32, lamps: &[Lamp]) -> Cube {
    let arrival = |lamp: &Lamp| {
        let (towards, distance_m) = (lamp.position - at).normalize_and_length();
        // A probe stands for its whole cell, which is not all that near the lamp.
        let light = lamp.intensity * lamp.beam(-towards) / distance_m.max(0.5 + 0.5 * cell_m).powi(2);
        (towards, distance_m, light)
    };
    let arrivals: Vec<_> = lamps.iter().map(arrival).collect();
    let faintest = 0.002 * arrivals.iter().map(|(.., light)| light.element_sum()).sum::<f32>();
    let mut cube = Cube::default();
    for (towards, distance_m, light) in arrivals {
        if light.element_sum() > faintest && tracer.is_clear(at, towards, (distance_m - HOUSING_M).max(0.0)) {
            cube.add_ray(towards, light);
        }
    }
    cube
}

fn smoothed(probes: &[Probe], cubes: &[Cube]) -> Vec<Cube> {
    let smooth = |(probe, own): (&Probe, &Cube)| {
        let beside = probe.beside.iter().filter(|&&other| !probes[other].is_buried).map(|&other| &cubes[other]);
        Cube::mean(beside.chain([own, own])).unwrap_or(*own)
    };
    probes.iter().zip(cubes).map(smooth).collect()
}

/// Gives buried probes the light of the nearest free ones, or their darkness would seep out.
fn unburied(grid: &Grid, probes: &[Probe], cubes: Vec<Cube>) -> Vec<Cube> {
    let mut known: Vec<_> =
        cubes.into_iter().zip(probes).map(|(cube, probe)| (!probe.is_buried).then_some(cube)).collect();
    loop {
        let borrowed = |index: usize| {
            // The light outside a room is no guide to the light in it.
            let is_fit = |&other: &usize| grid.is_close(grid.cell(other)) || !grid.is_close(grid.cell(index));
            let free = grid.neighbours(index, true).filter(is_fit).filter_map(|other| known[other].as_ref());
            Some((index, Cube::mean(free)?))
        };
        let found: Vec<_> = (0..known.len()).filter(|&index| known[index].is_none()).filter_map(borrowed).collect();
        if found.is_empty() {
            return known.into_iter().map(Option::unwrap_or_default).collect();
        }
        found.into_iter().for_each(|(index, cube)| known[index] = Some(cube));
    }
}
