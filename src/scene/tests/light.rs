use glam::{Vec2, Vec3};

use super::models::{beside, cube, cubes};
use assets::light::*;
use assets::model::{Facet, Lamp};

const GROUND: (Vec2, Vec2) = (Vec2::splat(-2.7), Vec2::splat(2.7));

fn facets(blocks: &[([f32; 3], [f32; 3])], albedo: f32) -> Vec<Facet> {
    let model = cubes(blocks.iter().map(|&(middle, size)| cube(middle, size)).collect());
    let scene = beside(model, "model = [{ file = 'room.gltf', solid = false }]").unwrap();
    let facets = scene.models[0].shape.triangles(Default::default());
    facets.map(|facet| Facet { albedo: Vec3::splat(albedo), ..facet }).collect()
}

/// 6 by 6 by 3 m inside.
fn room(albedo: f32) -> Vec<Facet> {
    let pair = |sign: f32| {
        let ends = [([3.1 * sign, 1.5, 0.0], [0.2, 3.4, 6.4]), ([0.0, 1.5, 3.1 * sign], [6.4, 3.4, 0.2])];
        [ends[0], ends[1], ([0.0, 1.5 + 1.6 * sign, 0.0], [6.4, 0.2, 6.4])]
    };
    facets(&[pair(1.0), pair(-1.0)].concat(), albedo)
}

fn bulb(kilocandela: f32) -> Lamp {
    Lamp { position: Vec3::Y * 2.5, direction: Vec3::NEG_Y, intensity: Vec3::splat(kilocandela), cone: [-1.5, -2.0] }
}

fn light(bake: &Bake, at: Vec3, normal: Vec3) -> f32 {
    bake.cubes[bake.grid.nearest(at)].facing(normal).y
}

fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found / expected - 1.0).abs() < share, "{found} is not {expected}");
}

#[test]
fn open_ground_gives_back_its_share_of_sun_and_sky() {
    let day = Daylight::default();
    let bake = Bake::new(facets(&[([0.0, -0.5, 0.0], [900.0, 1.0, 900.0])], 0.3), Vec::new(), &day, GROUND);
    assert!(!bake.grid.has_roof);
    assert_near(light(&bake, Vec3::Y * 1.5, Vec3::Y), day.above.y, 0.03);
    assert_near(light(&bake, Vec3::Y * 1.5, Vec3::NEG_Y), 0.3 * (day.above.y + day.sun.y * day.to_sun.y), 0.03);
    assert!(bake.floor.image.pixels().all(|texel| texel.0 >= [254]));
}

#[test]
fn a_lamp_follows_the_inverse_square_and_cosine_laws() {
    let bake = Bake::new(room(0.0), vec![bulb(4.0)], &Daylight::default(), GROUND);
    for x_m in [0.0, 1.1, 2.1] {
        let probe = bake.grid.position(bake.grid.cell(bake.grid.nearest(Vec3::X * x_m)));
        let to_lamp = Vec3::Y * 2.5 - probe;
        assert_near(light(&bake, probe, Vec3::Y), 4.0 * to_lamp.normalize().y / to_lamp.length_squared(), 0.06);
    }
}

/// Sumpner's principle: in a closed room, bounced light is the flux over the area, times albedo / (1 - albedo).
#[test]
fn light_bounces_round_a_room_as_in_an_integrating_sphere() {
    let lamp = Lamp { position: Vec3::Y * 1.5, ..bulb(1.0) };
    let [black, grey] = [0.0, 0.4].map(|albedo| Bake::new(room(albedo), vec![lamp], &Daylight::default(), GROUND));
    let mean = |bake: &Bake| {
        let inside: Vec<_> = (0..bake.cubes.len()).filter(|&index| bake.grid.is_close(bake.grid.cell(index))).collect();
        inside.iter().map(|&index| bake.cubes[index].0.iter().sum::<Vec3>().y / 6.0).sum::<f32>() / inside.len() as f32
    };
    assert_near(mean(&grey) - mean(&black), 4.0 * std::f32::consts::PI / 144.0 * 0.4 / 0.6, 0.25);
}

#[test]
fn no_daylight_leaks_into_a_closed_room_and_exposure_makes_any_lamp_look_alike() {
    let shown = |lamps: Vec<Lamp>| {
        let bake = Bake::new(room(0.5), lamps, &Daylight::default(), GROUND);
        assert!(bake.grid.has_roof && light(&bake, Vec3::new(9.0, 1.0, 0.0), Vec3::Y) > 0.3);
        let by_the_wall = light(&bake, Vec3::new(2.9, 2.9, 2.9), Vec3::NEG_X);
        (by_the_wall, by_the_wall * bake.exposure)
    };
    let (dark, dim, bright) = (shown(Vec::new()), shown(vec![bulb(0.1)]), shown(vec![bulb(500.0)]));
    assert!(dark.0 < 1e-3 && dark.1 > 0.3, "{dark:?}");
    assert_near(dim.1, bright.1, 0.05);
}

#[test]
fn the_floor_darkens_under_a_table_by_its_view_factor() {
    let table = [([0.0, -0.5, 0.0], [50.0, 1.0, 50.0]), ([1.0, 0.3, -1.0], [2.0, 0.04, 2.0])];
    let floor = Bake::new(facets(&table, 0.5), Vec::new(), &Daylight::default(), GROUND).floor;
    let openness = |at: Vec2| {
        let texel = (at - floor.low) / (floor.high - floor.low) * glam::UVec2::from(floor.image.dimensions()).as_vec2();
        f32::from(floor.image.get_pixel(texel.x as u32, texel.y as u32).0[0]) / 255.0
    };
    // Under a plane, 1 - cover is q (1 - ln q), where q is the square of its height over the rays' reach.
    let q = (0.245f32 / 1.1).powi(2);
    assert_near(openness(Vec2::new(1.0, -1.0)), q * (1.0 - q.ln()), 0.1);
    assert!(openness(Vec2::new(-1.5, 1.5)) > 0.99);
}

#[test]
fn only_narrow_spots_are_live_and_the_brightest_of_them_come_first() {
    let spot =
        |number: usize, outer_deg: f32| Lamp { cone: [1.0, outer_deg.to_radians().cos()], ..bulb(number as f32) };
    let lamps = (1..=30).map(|number| spot(number, 30.0)).chain([spot(99, 70.0), bulb(99.0)]).collect();
    let bake = Bake::new(room(0.5), lamps, &Daylight::default(), GROUND);
    assert_eq!(
        bake.live_spots.iter().map(|spot| spot.intensity.x as usize).collect::<Vec<_>>(),
        (7..=30).rev().collect::<Vec<_>>()
    );
}

#[test]
fn a_bake_comes_back_whole_from_the_caches_json() {
    let spot = Lamp { cone: [0.9, 0.8], ..bulb(1.0) };
    let bake = Bake::new(room(0.3), vec![bulb(1.0), spot], &Daylight::default(), (Vec2::splat(1.5), Vec2::splat(2.7)));
    let kept: Bake = serde_json::from_slice(&serde_json::to_vec(&bake).unwrap()).unwrap();
    assert!(kept.cubes.iter().map(|cube| cube.0).eq(bake.cubes.iter().map(|cube| cube.0)));
    assert_eq!((kept.floor.image, kept.live_spots.len(), kept.exposure), (bake.floor.image, 1, bake.exposure));
}
