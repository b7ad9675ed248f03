use glam::{Vec3, Vec3Swizzles};

use super::actor::{Actor, Span, vertices, vertices_of};
use super::{Cast, built_in};
use animation::{Bone, Side};

pub fn check_posture(cast: &Cast) {
    for (seed, (name, character)) in (0..).zip(cast) {
        let actor = Actor::new(character, seed);
        assert_eq!(actor.skinning.len(), character.rig.joint_count());
        let (mut bound_m, mut posed_m) = (Span::EMPTY, Span::EMPTY);
        for vertex in vertices(character).step_by(3) {
            bound_m.see(vertex.position[1]);
            posed_m.see(actor.skinned(vertex).y);
        }
        assert!((1.3..2.05).contains(&bound_m.high), "{name} is {bound_m:?} m tall");
        assert!((posed_m.high - bound_m.high).abs() < 0.025, "{name} stands {posed_m:?}, not {bound_m:?}");
        assert!(posed_m.low.abs() < 0.004, "{name} stands on y = {}", posed_m.low);
        for side in Side::BOTH {
            check_arm(name, &actor, side);
        }
    }
}

fn check_arm(name: &str, actor: &Actor, side: Side) {
    let bone = |from, to| actor.joint(to) - actor.joint(from);
    let (upper, lower) = (bone(Bone::UpperArm(side), Bone::Forearm(side)), bone(Bone::Forearm(side), Bone::Hand(side)));
    let hang_deg = upper.angle_between(Vec3::NEG_Y).to_degrees();
    let elbow_deg = upper.angle_between(lower).to_degrees();
    assert!(hang_deg < 20.0 && (5.0..30.0).contains(&elbow_deg), "{name}: arm at {hang_deg}, elbow at {elbow_deg}");

    let middle = |segment| Bone::Finger(side, 2, segment);
    let curl = bone(middle(1), middle(2)).normalize() - bone(middle(0), middle(1)).normalize();
    assert!(curl.x * side.sign() < -0.2, "{name}: the fingers do not curl towards the thigh");

    let knuckle = actor.joint(middle(0));
    let hip = vertices_of(actor.character, &[Bone::Hips, Bone::Thigh(side)]);
    let beside =
        hip.iter().map(|vertex| actor.skinned(vertex)).filter(|point| point.yz().distance(knuckle.yz()) < 0.05);
    let gap_m = beside.map(|point| (knuckle.x - point.x) * side.sign()).fold(f32::INFINITY, f32::min);
    assert!(gap_m > 0.01, "{name}: a hand is in the thigh ({gap_m} m)");
}

#[test]
fn people_stand_at_life_size_with_their_arms_down_and_hands_relaxed() {
    check_posture(built_in());
}

#[test]
fn someone_who_stands_breathes_and_shifts_weight_without_stepping() {
    let mut actor = Actor::new(&built_in()[0].1, 1);
    let foot = actor.joint(Bone::Foot(Side::Left));
    let (mut sway_m, mut chest, mut facing) = (Span::EMPTY, Vec::new(), Span::EMPTY);
    actor.wait(30.0, |actor| {
        sway_m.see(actor.joint(Bone::Hips).x);
        chest.push(actor.front(Bone::Spine2).y);
        facing.see(actor.front(Bone::Spine2).x);
        assert!(actor.joint(Bone::Foot(Side::Left)).distance(foot) < 0.001);
    });
    let mean = chest.iter().sum::<f32>() / chest.len() as f32;
    let breaths = chest.windows(2).filter(|pair| pair[0] < mean && pair[1] >= mean).count();
    assert!((5..=9).contains(&breaths), "{breaths} breaths in half a minute");
    assert!((0.01..0.08).contains(&sway_m.width()), "{sway_m:?}");
    assert!(facing.width() < 0.02, "{facing:?}");
}
