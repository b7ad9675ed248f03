//! Faces are judged by the skin that their bones move.

use glam::Vec3;

use super::acting::timed;
use super::actor::{Actor, vertices};
use super::{Cast, built_in, fixtures};
use crate::cast::{Vertex, glb};
use animation::{Action, Bone, Expression, Side, Speech, Viseme};

/// How far the skin that a bone holds most firmly has moved on the head.
fn moved_mm(actor: &Actor, bone: Bone) -> Vec3 {
    let weight = |vertex: &&Vertex| {
        let slot = vertex.joints.iter().position(|&joint| usize::from(joint) == bone.index());
        slot.map_or(0.0, |slot| vertex.weights[slot])
    };
    let vertex = vertices(actor.character).max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap();
    let on_head = actor.skinning[Bone::Head.index()].inverse().transform_point3(actor.skinned(vertex));
    (on_head - Vec3::from(vertex.position)) * 1e3
}

pub fn check_faces(cast: &Cast) {
    for (name, character) in cast {
        let (corner, brow) = (Bone::MouthCorner(Side::Left), Bone::InnerBrow(Side::Right));
        let speech = Speech(vec![(0.0, Viseme::Aa), (0.3, Viseme::Pp), (0.6, Viseme::Ou), (0.9, Viseme::Ih)]);
        let mut actor = Actor::scripted(character, 1, &[timed(0.0, 1.2, Action::Talk(Some(speech)))]);
        let mut after = |seconds, bone| (actor.wait(seconds, |_| {}), moved_mm(&actor, bone)).1;
        let open_mm = -after(0.15, Bone::LowerLip).y;
        println!("{name}: the lower lip drops {open_mm:.1} mm for `aa`");
        assert!((6.0..20.0).contains(&open_mm), "{name} opens {open_mm} mm");
        assert!(after(0.3, Bone::LowerLip).y > -0.5, "{name}'s lips do not close for `pp`");
        assert!(after(0.3, corner).x < -3.0, "{name}'s lips do not round for `ou`");
        assert!(after(0.3, corner).x > 1.5, "{name}'s lips do not spread for `ih`");
        assert!(after(0.3, Bone::LowerLip).length() < 0.01, "{name}'s mouth stays open");

        for (expression, bone, way) in [
            (Expression::Smile, corner, 1.0),
            (Expression::Sad, corner, -1.0),
            (Expression::Angry, brow, -1.0),
            (Expression::Surprised, brow, 1.0),
        ] {
            let mut actor = Actor::scripted(character, 1, &[timed(0.0, 1.0, Action::Express(expression))]);
            actor.wait(0.5, |_| {});
            assert!(moved_mm(&actor, bone).y * way > 2.5, "{name} does not look {expression:?}");
        }
    }
}

#[test]
fn mouths_shape_sounds_and_faces_show_feelings() {
    check_faces(built_in());
}

#[test]
fn talk_without_visemes_opens_the_jaw_a_few_times_a_second() {
    let mut actor = Actor::scripted(&built_in()[0].1, 1, &[timed(0.0, 10.0, Action::Talk(None))]);
    let mut jaw_rad = Vec::new();
    actor.wait(10.0, |actor| jaw_rad.push((actor.front(Bone::Jaw) - actor.front(Bone::Head)).length()));
    let crosses = |pair: &&[f32]| pair[0] < 0.05 && pair[1] >= 0.05;
    let syllables = jaw_rad.windows(2).filter(crosses).count();
    assert!((15..50).contains(&syllables), "{syllables} in 10 s");
}

#[test]
fn a_figure_without_face_bones_keeps_a_still_face() {
    let character = glb::load(&fixtures::edited_glb(|_| {})).unwrap();
    let [plain, surprised] = [&[][..], &[timed(0.0, 2.0, Action::Express(Expression::Surprised))]].map(|script| {
        let mut actor = Actor::scripted(&character, 1, script);
        actor.wait(1.0, |_| {});
        vertices(&character).map(|vertex| actor.skinned(vertex)).collect::<Vec<_>>()
    });
    assert_eq!(plain, surprised);
}
