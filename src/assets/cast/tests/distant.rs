//! People who are animated seldom, and by their large bones.

use glam::Vec2;

use super::built_in;
use animation::{Body, Bone, Motion, Side};
use base::space::direction;

#[test]
fn at_twenty_advances_a_second_a_walker_keeps_about_their_cadence_their_height_and_a_foot_down() {
    for (name, character) in built_in() {
        let rig = &character.rig;
        let walk = |hz: u32| {
            let mut motion = Motion { position: Vec2::ZERO, heading_rad: 0.0, velocity: Vec2::ZERO, look_at: None };
            let (mut body, mut steps, mut lowest_m, mut highest_foot_m) =
                (Body::new(rig, &motion, 5), 0, f32::MAX, 0f32);
            for frame in 0..12 * hz {
                let time_s = frame as f32 / hz as f32;
                motion.heading_rad = (0.7 * time_s).sin();
                motion.velocity = direction(motion.heading_rad) * 1.3 * time_s.min(11.0 - time_s).clamp(0.0, 1.0);
                motion.position += motion.velocity / hz as f32;
                body.advance_roughly(rig, &motion, 1.0 / hz as f32);
                let skinning = body.large_skinning(rig);
                let rise_m = |bone: Bone| {
                    (skinning[bone.index()].transform_point3(rig.bind_position(bone)) - rig.bind_position(bone)).y
                };
                steps += i32::from(body.footfall().is_some());
                lowest_m = lowest_m.min(rise_m(Bone::Head));
                highest_foot_m =
                    highest_foot_m.max(rise_m(Bone::Toes(Side::Left)).min(rise_m(Bone::Toes(Side::Right))));
            }
            (steps, lowest_m, highest_foot_m)
        };
        let (fine, rough) = (walk(90), walk(20));
        assert!(fine.0 > 15 && (fine.0 - rough.0).abs() * 7 <= fine.0, "{name}: {fine:?} {rough:?}");
        assert!((fine.1 - rough.1).abs() < 0.02 && rough.2 < fine.2 + 0.02, "{name}: {fine:?} {rough:?}");
    }
}
