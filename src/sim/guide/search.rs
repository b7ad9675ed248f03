//! The best allowed point of a function that falls in every direction from one peak.
//!
//! If the peak is not allowed, the best point is where some ray from it first becomes so.

use std::f32::consts::TAU;

use glam::Vec2;

const RAYS: usize = 48;
/// A gap narrower than this may be missed.
const STEP_M: f32 = 0.1;
/// Of a step, and of the angle between two rays.
const HALVINGS: i32 = 8;

#[derive(Clone, Copy)]
struct Candidate {
    point: Vec2,
    value: f64,
    angle_rad: f32,
}

pub fn best(peak: Vec2, reach_m: f32, value: impl Fn(Vec2) -> f64, allows: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    if allows(peak) {
        return Some(peak);
    }
    // Goes outwards on all of `rays` at once, so that an early find cuts the others short.
    let sweep = |mut rays: Vec<f32>, mut best: Option<Candidate>| {
        for step in 1..=(reach_m / STEP_M).ceil() as u32 {
            rays.retain(|&angle_rad| {
                let along = Vec2::from_angle(angle_rad) * STEP_M;
                let (mut barred, mut point) = (peak + along * (step - 1) as f32, peak + along * step as f32);
                if best.is_some_and(|best| best.value >= value(barred)) {
                    return false;
                }
                if !allows(point) {
                    return true;
                }
                for _ in 0..HALVINGS {
                    let middle = barred.midpoint(point);
                    *(if allows(middle) { &mut point } else { &mut barred }) = middle;
                }
                let find = Candidate { point, value: value(point), angle_rad };
                best = best.filter(|best| best.value >= find.value).or(Some(find));
                false
            });
        }
        best
    };
    let between_rad = TAU / RAYS as f32;
    let mut best = sweep((0..RAYS).map(|ray| ray as f32 * between_rad).collect(), None)?;
    for halving in 1..=HALVINGS {
        let turn_rad = between_rad / 2f32.powi(halving);
        best = sweep(vec![best.angle_rad - turn_rad, best.angle_rad + turn_rad], Some(best))?;
    }
    Some(best.point)
}

pub fn nearest(point: Vec2, reach_m: f32, allows: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    best(point, reach_m, |other| -f64::from(other.distance(point)), allows)
}
