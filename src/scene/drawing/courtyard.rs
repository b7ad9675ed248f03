//! A town square with houses on four sides, sized to leave a scene's ground free.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3};

use super::mesh::{Finish, Mesh, Paint};
use base::seed;
use base::space::{Placement, at_height};

const STONE: Paint = Paint(Finish::Stone, [0.46, 0.43, 0.38]);
const TRIM: Paint = Paint(Finish::Plain, [0.74, 0.72, 0.67]);
const GLASS: Paint = Paint(Finish::Glass, [0.02, 0.025, 0.03]);
const IRON: Paint = Paint(Finish::Plain, [0.025, 0.03, 0.03]);
const TIMBER: Paint = Paint(Finish::Wood, [0.24, 0.13, 0.06]);
const ROOF: Paint = Paint(Finish::Brick, [0.24, 0.08, 0.05]);
const WALLS: [Paint; 6] = [
    Paint(Finish::Plaster, [0.68, 0.55, 0.35]),
    Paint(Finish::Brick, [0.33, 0.13, 0.08]),
    Paint(Finish::Plaster, [0.66, 0.63, 0.56]),
    Paint(Finish::Plaster, [0.55, 0.31, 0.21]),
    Paint(Finish::Plaster, [0.42, 0.48, 0.44]),
    Paint(Finish::Brick, [0.42, 0.29, 0.17]),
];
const SHUTTERS: [[f32; 3]; 3] = [[0.04, 0.12, 0.08], [0.08, 0.13, 0.2], [0.16, 0.07, 0.04]];
const STOREY_M: f32 = 3.1;

/// Every room-sized scene gets the same square, so that it does not change between trials.
pub fn extent((low, high): (Vec2, Vec2)) -> (Vec2, Vec2) {
    ((low - 5.0).min(Vec2::new(-11.0, -11.0)), (high + 5.0).max(Vec2::new(11.0, 15.0)))
}

pub fn build(mesh: &mut Mesh, (low, high): (Vec2, Vec2)) {
    let (centre, size) = (low.midpoint(high), high - low);
    for side in 0..4 {
        let (length_m, across_m) = if side % 2 == 0 { (size.x, size.y) } else { (size.y, size.x) };
        let inward = Placement { position: centre, heading_rad: side as f32 * FRAC_PI_2 };
        let houses = (length_m / 7.5).round().clamp(1.0, 24.0);
        let width_m = length_m / houses;
        for house in 0..houses as usize {
            let position = inward.point(Vec2::new((house as f32 + 0.5) * width_m - length_m / 2.0, -across_m / 2.0));
            let (front, number) = (Placement { position, ..inward }, side * 5 + house);
            add_house(mesh, &front, width_m, number);
            let before = |x: f32, z: f32| Placement { position: front.point(Vec2::new(x, z)), ..front };
            if house > 0 {
                add_tree(mesh, &before(-width_m / 2.0, 2.6), number as u64);
            }
            if number % 2 == 0 { add_bench(mesh, &before(1.6, 0.9)) } else { add_lamp(mesh, &before(1.4, 1.8)) }
        }
    }
}

/// `front` is the middle of the house's front at ground level, facing the square.
fn add_house(mesh: &mut Mesh, front: &Placement, width_m: f32, number: usize) {
    let storeys = 2 + usize::from(number % 3 != 1);
    let (half_m, top_m) = (width_m / 2.0, storeys as f32 * STOREY_M + 0.6 + 0.3 * (number % 4) as f32);
    mesh.block(front, [-half_m, 0.0, -8.0], [half_m, top_m, 0.0], WALLS[number % WALLS.len()]);
    mesh.block(front, [-half_m, 0.0, 0.0], [half_m, 0.55, 0.05], STONE);
    mesh.block(front, [-half_m, STOREY_M + 0.1, 0.0], [half_m, STOREY_M + 0.25, 0.07], TRIM);
    mesh.block(front, [-half_m, top_m - 0.25, 0.0], [half_m, top_m, 0.25], TRIM);
    mesh.block(
        front,
        [-half_m + 0.08, 0.0, 0.06],
        [-half_m + 0.17, top_m - 0.25, 0.15],
        Paint(Finish::Plain, [0.13, 0.14, 0.15]),
    );
    let at = |x: f32, y: f32, z: f32| at_height(front.point(Vec2::new(x, z)), top_m + y);
    mesh.face(&[at(-half_m, 0.0, 0.3), at(half_m, 0.0, 0.3), at(half_m, 3.0, -4.0), at(-half_m, 3.0, -4.0)], ROOF);
    mesh.face(&[at(half_m, 0.0, 0.3), at(half_m, 0.0, -8.0), at(half_m, 3.0, -4.0)], WALLS[2]);
    mesh.face(&[at(-half_m, 0.0, -8.0), at(-half_m, 0.0, 0.3), at(-half_m, 3.0, -4.0)], WALLS[2]);
    let shutters = Paint(Finish::Wood, SHUTTERS[number % SHUTTERS.len()]);
    for (storey, bay) in (0..storeys).flat_map(|storey| (0..3).map(move |bay| (storey, bay))) {
        let middle = Placement { position: front.point(Vec2::X * (bay as f32 - 1.0) * width_m * 0.3), ..*front };
        if storey == 0 && bay == number % 2 {
            add_door(mesh, &middle, shutters);
        } else {
            add_window(mesh, &middle, storey as f32 * STOREY_M + 1.0, (number % 3 != 2).then_some(shutters));
        }
    }
}

fn add_window(mesh: &mut Mesh, middle: &Placement, sill_m: f32, shutters: Option<Paint>) {
    let top_m = sill_m + 1.55;
    mesh.block(middle, [-0.48, sill_m, 0.0], [0.48, top_m, 0.02], GLASS);
    mesh.block(middle, [-0.62, sill_m - 0.09, 0.0], [0.62, sill_m, 0.14], STONE);
    mesh.block(middle, [-0.58, top_m, 0.0], [0.58, top_m + 0.14, 0.1], TRIM);
    mesh.block(middle, [-0.48, top_m - 0.5, 0.0], [0.48, top_m - 0.45, 0.04], TRIM);
    for (x, half_m, out_m) in [(-0.5, 0.045, 0.08), (0.0, 0.03, 0.05), (0.5, 0.045, 0.08)] {
        mesh.block(middle, [x - half_m, sill_m, 0.0], [x + half_m, top_m, out_m], TRIM);
    }
    let Some(paint) = shutters else { return };
    for side in [-1.0, 1.0] {
        mesh.block(middle, [side * 0.57, sill_m + 0.02, 0.0], [side * 0.98, top_m - 0.02, 0.05], paint);
    }
}

fn add_door(mesh: &mut Mesh, middle: &Placement, paint: Paint) {
    mesh.block(middle, [-0.55, 0.14, 0.0], [0.55, 2.25, 0.07], paint);
    mesh.block(middle, [-0.55, 2.25, 0.0], [0.55, 2.6, 0.03], GLASS);
    mesh.block(middle, [-0.85, 0.0, 0.0], [0.85, 0.14, 0.45], STONE);
    mesh.block(middle, [-0.8, 2.6, 0.0], [0.8, 2.8, 0.2], STONE);
    mesh.block(middle, [0.38, 1.1, 0.07], [0.42, 1.3, 0.12], Paint(Finish::Plain, [0.5, 0.38, 0.12]));
    for side in [-1.0, 1.0] {
        mesh.block(middle, [side * 0.55, 0.14, 0.0], [side * 0.73, 2.6, 0.13], STONE);
    }
}

fn add_bench(mesh: &mut Mesh, place: &Placement) {
    for slat in [0.0, 1.0, 2.0] {
        mesh.block(place, [-0.85, 0.42, slat * 0.15 - 0.2], [0.85, 0.46, slat * 0.15 - 0.07], TIMBER);
        mesh.block(place, [-0.85, 0.53 + slat * 0.12, -0.25], [0.85, 0.63 + slat * 0.12, -0.22], TIMBER);
    }
    for x in [-0.7, 0.66] {
        mesh.block(place, [x, 0.0, -0.29], [x + 0.04, 0.87, -0.25], IRON);
        mesh.block(place, [x, 0.0, 0.16], [x + 0.04, 0.38, 0.2], IRON);
        mesh.block(place, [x, 0.38, -0.25], [x + 0.04, 0.42, 0.2], IRON);
    }
}

fn add_lamp(mesh: &mut Mesh, place: &Placement) {
    let post = [(0.12, 0.0), (0.11, 0.25), (0.07, 0.35), (0.06, 0.9), (0.04, 1.0), (0.03, 3.0), (0.1, 3.1)];
    mesh.lathe(&place.matrix(), &post, 10, IRON);
    mesh.lathe(&place.matrix(), &[(0.09, 3.1), (0.17, 3.5)], 6, TRIM);
    mesh.lathe(&place.matrix(), &[(0.0, 3.5), (0.22, 3.5), (0.04, 3.68), (0.0, 3.8)], 6, IRON);
}

fn add_tree(mesh: &mut Mesh, place: &Placement, seed: u64) {
    let bark = Paint(Finish::Wood, [0.11, 0.085, 0.06]);
    mesh.lathe(&place.matrix(), &[(0.75, 0.0), (0.75, 0.14), (0.62, 0.14), (0.62, 0.08)], 16, STONE);
    mesh.lathe(&place.matrix(), &[(0.62, 0.08), (0.0, 0.1)], 16, Paint(Finish::Plaster, [0.06, 0.04, 0.025]));
    mesh.lathe(&place.matrix(), &[(0.19, 0.0), (0.13, 0.4), (0.11, 2.3), (0.03, 4.4)], 8, bark);
    let random = |label: (usize, usize)| {
        let bits = seed::derive(seed, format!("{label:?}"));
        Vec3::from([0, 16, 32].map(|shift| f32::from((bits >> shift) as u16) / 32768.0 - 1.0))
    };
    let fork = at_height(place.position, 2.2);
    for bough in 0..14 {
        let reach = random((bough, 0)).normalize_or(Vec3::Y) * Vec3::new(1.15, 1.0, 1.15) + Vec3::Y * 1.7;
        let along = Mat4::from_rotation_translation(glam::Quat::from_rotation_arc(Vec3::Y, reach.normalize()), fork);
        mesh.lathe(&along, &[(0.05, 0.0), (0.012, reach.length())], 4, bark);
        for leaf in 1..=70 {
            let offset = random((bough, leaf)).clamp_length_max(1.0) * 0.7;
            let (side, tip) = (random((bough, leaf + 100)).with_y(0.0) + Vec3::Y * 0.2 + offset)
                .normalize_or(Vec3::Y)
                .any_orthonormal_pair();
            let corners =
                [tip * 0.2, side * 0.12, tip * -0.2, side * -0.12].map(|corner| fork + reach + offset + corner);
            let shade = 0.75 + 0.3 * offset.y + 0.25 * side.x.abs();
            let paint = Paint(Finish::Leaves, [0.1 * shade, 0.2 * shade, 0.035 * shade]);
            mesh.face(&corners, paint);
            mesh.face(&[corners[3], corners[2], corners[1], corners[0]], paint);
        }
    }
}
