use glam::{Quat, Vec3};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::actor::{Actor, Span, vertices};
use super::fixtures::{self, HEIGHT_M, MIXAMO, ROCKETBOX, edited_glb};
use super::{Cast, built_in, empty_library, refusal};
use crate::body::{Bone, Side};
use crate::cast::{Surface, glb};

pub fn check_meshes(cast: &Cast) {
    for (name, character) in cast {
        for part in &character.parts {
            assert!(part.indices.iter().all(|&index| (index as usize) < part.vertices.len()), "{name}");
            let images = [part.material.base_color_image, part.material.normal_image];
            assert!(images.into_iter().flatten().all(|index| index < character.images.len()), "{name}");
        }
        for vertex in vertices(character) {
            assert!(vertex.joints.iter().all(|&joint| usize::from(joint) < character.rig.joint_count()), "{name}");
            assert!((vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{name}");
        }
        for surface in [Surface::Cloth, Surface::Skin, Surface::Eye] {
            assert!(character.parts.iter().any(|part| part.material.surface == surface), "{name} has no {surface:?}");
        }
    }
}

#[test]
fn built_in_characters_are_ready_to_draw() {
    check_meshes(built_in());
}

#[test]
fn a_t_pose_lowers_its_arms_under_any_naming() {
    for (prefix, naming) in [("", MIXAMO), ("mixamorig:", MIXAMO), ("", ROCKETBOX), ("Bip02_", ROCKETBOX)] {
        let character = glb::load(&fixtures::glb(fixtures::joints(prefix, naming))).unwrap();
        let hand = Actor::new(&character, 0).joint(Bone::Hand(Side::Left));
        assert!(hand.y < 0.9 && (0.15..0.35).contains(&hand.x), "{prefix}: {hand}");
    }
}

#[test]
fn a_figure_in_centimetres_or_off_the_ground_is_stood_at_life_size() {
    for (key, value) in [("scale", json!([100, 100, 100])), ("translation", json!([3, 0, 1]))] {
        let character = glb::load(&edited_glb(|file| file["nodes"][0][key] = value)).unwrap();
        let (actor, mut height_m) = (Actor::new(&character, 0), Span::EMPTY);
        vertices(&character).for_each(|vertex| height_m.see(vertex.position[1]));
        assert!(height_m.low.abs() < 1e-4 && (height_m.high - HEIGHT_M).abs() < 1e-3, "{key}: {height_m:?}");
        assert!(actor.joint(Bone::Head).distance(Vec3::Y * 1.55) < 0.06);
    }
}

#[test]
fn missing_normals_and_indices_are_made_up() {
    let bytes = edited_glb(|file| {
        let primitive = file["meshes"][0]["primitives"][0].as_object_mut().unwrap();
        primitive.remove("indices");
        primitive["attributes"].as_object_mut().unwrap().remove("NORMAL");
    });
    let part = &glb::load(&bytes).unwrap().parts[0];
    assert_eq!((part.indices.as_slice(), part.vertices[0].normal), ([0, 1, 2].as_slice(), [0.0, 0.0, 1.0]));
}

#[test]
fn a_refusal_names_the_file_the_cause_and_the_remedy() {
    let whole = edited_glb(|_| {});
    let set = |list: &str, index: usize, key: &str, value: Value| edited_glb(|file| file[list][index][key] = value);
    let requiring = |extension: &str| edited_glb(|file| file["extensionsRequired"] = json!([extension]));
    let unskinned = edited_glb(|file| file["nodes"].as_array_mut().unwrap().last_mut().unwrap()["skin"] = Value::Null);
    let cases = [
        (Vec::new(), "not a glTF file. Export"),
        (b"{\"asset\": {}}".into(), "text, not binary glTF. Export"),
        (whole[..whole.len() / 2].into(), "cut short"),
        (b"glTF\x02\0\0\0\x03\0\0\0".into(), "cut short"),
        (requiring("KHR_draco_mesh_compression"), "Draco compression, which Copresence cannot read. Export"),
        (requiring("EXT_meshopt_compression"), "meshopt"),
        (requiring("KHR_mesh_quantization"), "quantised"),
        (set("accessors", 1, "componentType", json!(5122)), "quantised"),
        (set("accessors", 1, "count", json!(1000)), "damaged (accessor 1 does not fit its data). Export"),
        (set("buffers", 0, "uri", json!("mesh.bin")), "in other files. Export"),
        (unskinned, "no skinned mesh. Export"),
        (set("nodes", 2, "name", json!("Kopf")), "no bone for Head. Name"),
        (set("nodes", 0, "rotation", json!(Quat::from_rotation_y(3.0))), "does not face +Z"),
        (set("nodes", 0, "rotation", json!(Quat::from_rotation_x(1.6))), "standing upright. Export"),
        (set("nodes", 0, "scale", json!([10, 10, 10])), "not life size. Export"),
    ];
    let (home, library) = empty_library();
    let path = home.path().join("guest.glb");
    for (bytes, expected) in cases {
        std::fs::write(&path, bytes).unwrap();
        let message = refusal(library.load(path.to_str().unwrap()));
        assert!(message.contains("guest.glb") && message.contains(expected), "{message}");
    }
}

#[test]
fn an_unknown_name_gets_a_suggestion_and_the_remedy() {
    let (_home, library) = empty_library();
    let name = &library.built_in()[0];
    let message = refusal(library.load(&format!("{name}x")));
    assert!(message.contains(&format!("did you mean `{name}`")) && message.contains("cast import"), "{message}");
    assert!(refusal(library.load("nobody.glb")).contains("there is no file `nobody.glb`"));
    assert!(refusal(library.load("Anna.FBX")).contains("cast import"));
}

#[test]
fn a_library_can_be_shared_between_threads() {
    let (_home, library) = empty_library();
    let shared = std::sync::Arc::new(library.clone());
    let listed = std::thread::spawn(move || shared.built_in()).join().unwrap();
    assert_eq!(listed, library.built_in());
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(crate::testing::cases(400))]

    #[test]
    fn a_file_with_any_number_wrong_is_refused_or_animates(
        which: prop::sample::Index,
        wrong in prop::sample::select(vec![0, 1, 2, 5, 13, 200, 5121, 5125, u64::from(u32::MAX), u64::MAX]),
    ) {
        let bytes = edited_glb(|file| **which.get_mut(&mut numbers(file)) = wrong.into());
        if let Ok(character) = glb::load(&bytes) {
            let mut actor = Actor::new(&character, 0);
            actor.go(0.1, glam::Vec2::Y, 0.0, |_| {});
            prop_assert!(actor.skinning.iter().all(|matrix| matrix.is_finite()));
        }
    }
}
