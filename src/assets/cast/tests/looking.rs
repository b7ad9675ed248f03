use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::actor::{Actor, Span, TICK_S};
use super::{Cast, built_in, fixtures};
use crate::cast::{Surface, glb};
use animation::MAX_LOOK_RAD;
use animation::{Bone, Side};
use base::space::{at_height, direction, heading, wrap};

/// From the eyeball's centre through the pupil.
fn sight(actor: &Actor, side: Side) -> Vec3 {
    actor.skinning[Bone::Eye(side).index()].transform_vector3(actor.character.rig.bind_sight(side))
}

/// How far the worse eye is from `target`.
pub fn error_deg(actor: &Actor, target: Vec3) -> f32 {
    let [left, right] = Side::BOTH.map(|side| sight(actor, side).angle_between(target - actor.joint(Bone::Eye(side))));
    left.max(right).to_degrees()
}

fn yaw_deg(actor: &Actor, bone: Bone) -> f32 {
    wrap(heading(actor.front(bone).xz()) - actor.motion.heading_rad).to_degrees()
}

fn eye_yaw_deg(actor: &Actor) -> f32 {
    wrap(heading(sight(actor, Side::Left).xz()) - actor.motion.heading_rad).to_degrees()
}

fn at_bearing(bearing_deg: f32, distance_m: f32, height_m: f32) -> Vec3 {
    at_height(direction(bearing_deg.to_radians()) * distance_m, height_m)
}

pub fn check_convergence(cast: &Cast) {
    for (seed, (name, character)) in (0..).zip(cast) {
        let mut actor = Actor::new(character, seed);
        let mut worst_deg = Span::EMPTY;
        let near = at_bearing(0.0, 0.5, actor.joint(Bone::Head).y);
        for target in [near, at_bearing(40.0, 1.0, 1.9), at_bearing(-85.0, 3.0, 1.1), at_bearing(-10.0, 1.5, 0.2)] {
            actor.motion.look_at = Some(target);
            actor.wait(0.6, |_| {});
            actor.wait(0.6, |actor| worst_deg.see(error_deg(actor, target)));
        }
        let passer_by = vec3(1.0, 1.7, 3.0);
        actor.motion.look_at = Some(passer_by);
        actor.go(0.6, vec2(0.0, 1.2), 0.0, |_| {});
        actor.go(1.8, vec2(0.0, 1.2), 0.0, |actor| worst_deg.see(error_deg(actor, passer_by)));
        println!("{name}: gaze error {:.2} degrees", worst_deg.high);
        assert!(worst_deg.high < 1.0, "{name} misses by {worst_deg:?} degrees");
    }
}

#[test]
fn both_eyes_converge_on_the_target_standing_and_walking() {
    check_convergence(built_in());
}

#[test]
fn in_a_glance_the_lids_are_shut_before_the_head_turns() {
    let mut actor = Actor::new(&built_in()[0].1, 1);
    let lid_deg =
        |actor: &Actor| actor.front(Bone::UpperLid(Side::Left)).angle_between(actor.front(Bone::Head)).to_degrees();
    actor.body.set_turn(animation::HeadTurn::Glance);
    actor.wait(0.1, |_| {});
    actor.motion.look_at = Some(at_bearing(28.0, 3.0, 1.6));
    let open_deg = lid_deg(&actor);
    actor.wait(0.1, |_| {});
    assert!(lid_deg(&actor) > open_deg + 20.0 && yaw_deg(&actor, Bone::Head).abs() < 1.0, "{}", lid_deg(&actor));
    actor.wait(0.6, |_| {});
    assert!(yaw_deg(&actor, Bone::Head) > 12.0);
}

#[test]
fn the_eyes_lead_then_the_head_turns_and_the_chest_a_little() {
    let mut actor = Actor::new(&built_in()[0].1, 1);
    actor.motion.look_at = Some(at_bearing(40.0, 3.0, 1.6));
    actor.wait(0.12, |_| {});
    assert!(eye_yaw_deg(&actor) > 35.0 && yaw_deg(&actor, Bone::Head) < 10.0);
    actor.wait(1.0, |_| {});
    assert!((25.0..38.0).contains(&yaw_deg(&actor, Bone::Head)));
    assert!((0.5..8.0).contains(&yaw_deg(&actor, Bone::Spine2)));
    assert!(yaw_deg(&actor, Bone::Hips).abs() < 1.0);
}

#[test]
fn a_figure_without_eyes_looks_with_its_head() {
    let character = glb::load(&fixtures::edited_glb(|_| {})).unwrap();
    let mut actor = Actor::new(&character, 1);
    actor.motion.look_at = Some(at_bearing(40.0, 3.0, 1.6));
    actor.wait(1.5, |_| {});
    assert!((yaw_deg(&actor, Bone::Head) - 40.0).abs() < 1.0);
}

#[test]
fn nobody_looks_further_round_or_faster_than_a_person_can() {
    let mut actor = Actor::new(&built_in()[0].1, 1);
    let mut head = actor.front(Bone::Head);
    let overhead = actor.joint(Bone::Head) + Vec3::Y;
    let targets = [100.0, -100.0, -118.0, 180.0].map(|bearing_deg| at_bearing(bearing_deg, 2.0, 1.6));
    for target in targets.into_iter().chain([overhead, Vec3::ZERO, actor.joint(Bone::Eye(Side::Left))]) {
        actor.motion.look_at = Some(target);
        actor.wait(1.0, |actor| {
            let turned_deg = std::mem::replace(&mut head, actor.front(Bone::Head)).angle_between(head).to_degrees();
            assert!(turned_deg / TICK_S < 400.0, "the head turned at {} degrees a second", turned_deg / TICK_S);
            assert!(sight(actor, Side::Left).angle_between(head).to_degrees() < 55.0);
            assert!((yaw_deg(actor, Bone::Head) - yaw_deg(actor, Bone::Spine2)).abs() < 80.0);
        });
    }
}

#[test]
fn without_a_target_the_eyes_rest_ahead() {
    let mut actor = Actor::new(&built_in()[0].1, 1);
    let (mut yaw, mut height) = (Span::EMPTY, Span::EMPTY);
    for velocity in [Vec2::ZERO, vec2(0.0, 1.2)] {
        actor.go(10.0, velocity, 0.0, |actor| {
            yaw.see(eye_yaw_deg(actor));
            height.see(sight(actor, Side::Left).y.asin().to_degrees());
            assert!(yaw_deg(actor, Bone::Head).abs() < 1.0);
        });
    }
    assert!(yaw.low > -1.0 && yaw.high < 1.0, "{yaw:?}");
    assert!(height.width() < 1.0 && (-7.0..0.0).contains(&height.low), "{height:?}");
}

/// The other tests take the line of sight from the rig; this one checks it against the paint.
pub fn check_pupils(cast: &Cast) {
    for (name, character) in cast {
        let part = character.parts.iter().find(|part| part.material.surface == Surface::Eye).expect(name);
        let Some(image) = part.material.base_color_image.map(|index| &character.images[index]) else { continue };
        let brightness = |uv: Vec2| {
            let texel = (uv.fract_gl() * UVec2::from(image.dimensions()).as_vec2()).as_uvec2();
            image.get_pixel(texel.x, texel.y).0[..3].iter().copied().max().unwrap()
        };
        for side in Side::BOTH {
            let (centre, mut front) = (character.rig.bind_position(Bone::Eye(side)), Vec::new());
            for corners in part.indices.as_chunks::<3>().0 {
                let corners = corners.map(|index| part.vertices[index as usize]);
                let spokes = Mat3::from_cols_array_2d(&corners.map(|it| (Vec3::from(it.position) - centre).into()));
                if spokes.x_axis.length() > 0.03 || spokes.x_axis.normalize().z < 0.85 {
                    continue;
                }
                let area = (spokes.y_axis - spokes.x_axis).cross(spokes.z_axis - spokes.x_axis).length();
                for (a, b) in (0..8u8).flat_map(|a| (0..8 - a).map(move |b| (a, b))) {
                    let shares = (Vec3::from([a, b, 7 - a - b].map(f32::from)) + 1.0 / 3.0) / 8.0;
                    let uv: Vec2 = (0..3).map(|at| Vec2::from(corners[at].uv) * shares[at]).sum();
                    front.push((brightness(uv), spokes * shares * area));
                }
            }
            let darkest = front.iter().map(|sample| sample.0).min().expect(name);
            let pupil: Vec3 = front.iter().filter(|sample| sample.0 - darkest < 10).map(|sample| sample.1).sum();
            let off_deg = pupil.angle_between(character.rig.bind_sight(side)).to_degrees();
            println!("{name}: pupil off by {off_deg:.2} degrees");
            assert!(off_deg < 1.5, "{name}'s pupil is {off_deg} degrees off the line of sight");
        }
    }
}

#[test]
fn pupils_are_painted_on_the_line_of_sight() {
    check_pupils(built_in());
}

/// The solid surface that someone straight ahead sees at `point`.
fn seen_at(actor: &Actor, point: Vec3) -> Surface {
    let (mut nearest_m, mut surface) = (f32::MIN, Surface::Cloth);
    let eye = actor.character.rig.bind_position(Bone::Eye(Side::Left));
    for part in actor.character.parts.iter().filter(|part| !part.material.cutout) {
        let triangles = part.indices.as_chunks::<3>().0.iter();
        for corners in triangles.filter(|corners| (part.vertices[corners[0] as usize].position[1] - eye.y).abs() < 0.03)
        {
            let [a, b, c] = corners.map(|index| actor.skinned(&part.vertices[index as usize]) - point);
            let shares = vec3(b.xy().perp_dot(c.xy()), c.xy().perp_dot(a.xy()), a.xy().perp_dot(b.xy()));
            let ahead_m = shares.dot(vec3(a.z, b.z, c.z)) / shares.element_sum();
            if shares.min_element() >= 0.0 && ahead_m > nearest_m {
                (nearest_m, surface) = (ahead_m, part.material.surface);
            }
        }
    }
    surface
}

pub fn check_blinking(cast: &Cast) {
    for (seed, (name, character)) in (0..).zip(cast) {
        let mut actor = Actor::new(character, seed);
        let pupil = |actor: &Actor| actor.joint(Bone::Eye(Side::Left)) + sight(actor, Side::Left) * 0.015;
        assert_eq!(seen_at(&actor, pupil(&actor)), Surface::Eye, "{name}'s eyes are not open");
        let lid = |actor: &Actor| actor.front(Bone::UpperLid(Side::Left)).angle_between(actor.front(Bone::Head));
        let (open_rad, mut shut_rad, mut shut) = (lid(&actor), 0.0, Vec::new());
        for _ in 0..500 {
            actor.advance(0.02);
            if lid(&actor) > shut_rad {
                (shut_rad, shut) = (lid(&actor), actor.skinning.clone());
            } else if shut_rad > open_rad + 0.2 {
                break;
            }
        }
        actor.skinning = shut;
        for offset in [Vec3::ZERO, Vec3::X * 0.004, Vec3::NEG_X * 0.004, Vec3::Y * 0.003] {
            assert_eq!(seen_at(&actor, pupil(&actor) + offset), Surface::Skin, "{name}'s eye shows in a blink");
        }
    }
}

#[test]
fn a_blink_covers_the_pupil() {
    check_blinking(built_in());
}

#[test]
fn the_eyes_reach_as_far_round_as_the_simulation_counts_a_look() {
    for (seed, (name, character)) in (0..).zip(built_in()) {
        let (mut actor, target) = (Actor::new(character, seed), at_bearing(MAX_LOOK_RAD.to_degrees(), 1.5, 1.6));
        actor.motion.look_at = Some(target);
        actor.wait(1.0, |_| {});
        assert!(error_deg(&actor, target) < 2.0, "{name} misses by {} degrees", error_deg(&actor, target));
    }
}
