//! The last resort against overlap, as limited acceleration can carry a walker past what ORCA allowed.

use glam::Vec2;

use super::walker::Walker;
use crate::scene::Polygon;

pub fn kept_out_of_walls(position: Vec2, radius_m: f32, walls: &[Polygon]) -> Vec2 {
    let gap_m = radius_m * 0.8;
    walls.iter().fold(position, |position, polygon| {
        if !polygon.is_near(position, position, gap_m) {
            return position;
        }
        let wall = polygon.nearest_on_outline(position);
        let outward = if polygon.contains(position) { wall - position } else { position - wall };
        if outward.length() < gap_m { wall + outward.normalize_or_zero() * gap_m } else { position }
    })
}

/// Those who press into each other are eased apart, a few millimetres at a time.
pub fn keep_apart(walkers: &mut [&mut Walker], radius_m: f32, walls: &[Polygon]) {
    let gap_m = 2.0 * radius_m - 0.02;
    let mut across: Vec<_> = (0..walkers.len()).collect();
    across.sort_by(|&a, &b| walkers[a].place.position.x.total_cmp(&walkers[b].place.position.x));
    for _ in 0..4 {
        let mut is_calm = true;
        for (rank, &one) in across.iter().enumerate() {
            for &other in &across[rank + 1..] {
                let offset = walkers[other].place.position - walkers[one].place.position;
                if offset.x > gap_m {
                    break;
                }
                if offset.length_squared() < gap_m * gap_m {
                    let push = offset.normalize_or(Vec2::X) * ((gap_m - offset.length()) / 2.0).min(0.005);
                    for (index, push) in [(one, -push), (other, push)] {
                        walkers[index].place.position =
                            kept_out_of_walls(walkers[index].place.position + push, radius_m, walls);
                    }
                    is_calm = false;
                }
            }
        }
        if is_calm {
            break;
        }
    }
}
