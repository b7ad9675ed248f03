//! The forms that users' own characters come in.

use std::fs;

use base64::Engine;
use glam::{Quat, Vec2, Vec3};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::fixtures::{self, MIXAMO, edited_glb};
use super::{empty_library, refusal};
use crate::cast::{Character, glb};
use animation::{Bone, Side};

/// The stick figure's bones, in its order.
const VRM_NAMES: &str = "hips spine head leftUpperArm leftLowerArm leftHand leftUpperLeg leftLowerLeg leftFoot \
                         rightUpperArm rightLowerArm rightHand rightUpperLeg rightLowerLeg rightFoot";
/// The stick figure with UVs and a red WebP texture, written by glTF-Transform and packed by `gltfpack -cc`.
const PACKED: &[u8] = include_bytes!("stick-figure.meshopt.glb");

fn assert_is_stick_figure(character: &Character) {
    let plain = glb::load(&edited_glb(|_| {})).unwrap();
    for bone in Bone::all() {
        assert!(character.rig.bind_position(bone).abs_diff_eq(plain.rig.bind_position(bone), 1e-3), "{bone:?}");
    }
    for corner in &plain.parts[0].vertices {
        let near = |position| Vec3::from(position).distance(corner.position.into()) < 1e-3;
        assert!(character.parts[0].vertices.iter().any(|vertex| near(vertex.position) && vertex.normal[2] > 0.99));
    }
}

/// Numbers the bones, and gives one of them another's usual name.
fn rename_bones(file: &mut Value) {
    (0..15).for_each(|node| file["nodes"][node]["name"] = format!("bone {node}").into());
    file["nodes"][1]["name"] = "Head".into();
}

#[test]
fn both_versions_of_vrm_name_the_bones() {
    let bones = || VRM_NAMES.split(' ').zip(0..);
    let old = edited_glb(|file| {
        rename_bones(file);
        let list: Vec<_> = bones().map(|(bone, node)| json!({ "bone": bone, "node": node })).collect();
        file["extensions"] = json!({ "VRM": { "humanoid": { "humanBones": list } } });
        file["nodes"][0]["rotation"] = json!(Quat::from_rotation_y(std::f32::consts::PI));
    });
    let new = edited_glb(|file| {
        rename_bones(file);
        let map: Value = bones().map(|(bone, node)| (bone, json!({ "node": node }))).collect();
        file["extensions"] = json!({ "VRMC_vrm": { "humanoid": { "humanBones": map } } });
        file["extensionsRequired"] = json!(["VRMC_vrm", "KHR_materials_unlit"]);
    });
    [old, new].iter().for_each(|bytes| assert_is_stick_figure(&glb::load(bytes).unwrap()));
}

#[test]
fn vrm_1_counts_the_thumb_from_its_metacarpal() {
    let bytes = edited_glb(|file| {
        let nodes = file["nodes"].as_array_mut().unwrap();
        let first = nodes.len();
        nodes.extend([0.75, 0.78, 0.81].map(|x| json!({ "translation": [x, 1.4, 0.03] })));
        let thumb = ["Metacarpal", "Proximal", "Distal"].into_iter().zip(first..);
        let map: Value = thumb.map(|(bone, node)| (format!("leftThumb{bone}"), json!({ "node": node }))).collect();
        file["extensions"] = json!({ "VRMC_vrm": { "humanoid": { "humanBones": map } } });
    });
    let rig = glb::load(&bytes).unwrap().rig;
    assert_eq!([0, 1, 2].map(|segment| rig.bind_position(Bone::Finger(Side::Left, 0, segment)).x), [0.75, 0.78, 0.81]);
}

#[test]
fn a_bone_map_names_the_bones_and_travels_with_an_import() {
    let (home, library) = empty_library();
    let (path, map_path) = (home.path().join("guest.glb"), home.path().join("guest.bones.toml"));
    fs::write(&path, edited_glb(rename_bones)).unwrap();
    let load = || library.load(path.to_str().unwrap());
    assert!(refusal(load()).contains("NAME.bones.toml"));

    let lines = fixtures::joints("", MIXAMO).into_iter().zip(0..);
    let map: String = lines.map(|(joint, node)| format!("{} = \"bone {node}\"\r\n", joint.name)).collect();
    let map = format!("\u{feff}{}", map.replace("\"bone 1\"", "\"Head\""));
    for (from, to, expected) in [
        ("LeftHand", "LeftHnad", "line 6: `LeftHnad` is not one of Mixamo's bone names: did you mean `LeftHand`?"),
        ("bone 5", "bone 55", "line 6: the rig has no bone `bone 55`: did you mean `bone 5`?"),
        ("bone 5", "bone 4", "line 6: `bone 4` is given for two bones"),
        ("\"bone 5\"", "bone 5", "line 6"),
    ] {
        fs::write(&map_path, map.replace(from, to)).unwrap();
        let message = refusal(load());
        assert!(message.contains("guest.bones.toml") && message.contains(expected), "{message}");
    }
    fs::write(&map_path, map).unwrap();
    assert_is_stick_figure(&load().unwrap());
    library.import(&path, &mut |_| {}).unwrap();
    fs::remove_file(map_path).unwrap();
    assert_is_stick_figure(&library.load("guest").unwrap());
}

#[test]
fn a_gltf_file_brings_its_side_files_and_embedded_data() {
    let (home, library) = empty_library();
    let (path, bytes) = (home.path().join("guest.gltf"), edited_glb(|_| {}));
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    let (mut file, binary): (Value, _) = (serde_json::from_slice(&glb.json).unwrap(), glb.bin.unwrap());
    let embedded = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&binary));
    let buffer = |uri: &str| json!({ "uri": uri, "byteLength": binary.len() });
    file["buffers"] = json!([buffer(&embedded), buffer("the%20mesh.bin")]);
    file["bufferViews"][1]["buffer"] = 1.into();
    file["images"] = json!([{ "uri": "skin.png" }]);
    file["textures"] = json!([{ "source": 0 }]);
    file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    fs::write(&path, file.to_string()).unwrap();
    let load = || library.load(path.to_str().unwrap());

    fs::write(home.path().join("the mesh.bin"), &binary[..100]).unwrap();
    assert!(refusal(load()).contains("its .bin file is cut short"));
    fs::write(home.path().join("the mesh.bin"), &binary).unwrap();
    assert!(refusal(load()).contains("it needs `skin.png` beside it"));
    image::RgbImage::from_pixel(2, 2, image::Rgb([9, 8, 7])).save(home.path().join("skin.png")).unwrap();
    library.import(&path, &mut |_| {}).unwrap();
    for character in [load().unwrap(), library.load("guest").unwrap()] {
        assert_is_stick_figure(&character);
        assert_eq!(character.images[0].get_pixel(1, 1).0, [9, 8, 7, 255]);
    }
}

#[test]
fn f47_meshopt_quantisation_and_webp_are_read() {
    let character = glb::load(PACKED).unwrap();
    assert_is_stick_figure(&character);
    for vertex in &character.parts[0].vertices {
        let painted = Vec2::new(0.5 + vertex.position[0], 0.1 + vertex.position[1] / 2.0);
        assert!(painted.abs_diff_eq(vertex.uv.into(), 1e-3), "{vertex:?}");
    }
    assert!(character.images[0].pixels().all(|pixel| pixel[0] > 190 && pixel[2] < 60));
}

#[test]
fn only_a_rig_without_eye_bones_gets_that_warning() {
    assert!(glb::load(PACKED).unwrap().warnings.concat().contains("no eye bones, so it looks with its head"));
    assert!(super::built_in().iter().all(|(_, character)| character.warnings.is_empty()));
}

proptest! {
    #![proptest_config(base::testing::cases(1000))]

    #[test]
    fn a_compressed_file_with_any_byte_wrong_is_refused_or_whole(
        which in 0..PACKED.len(),
        wrong in prop_oneof![b'0'..=b'9', any::<u8>()],
    ) {
        let mut bytes = PACKED.to_vec();
        bytes[which] = wrong;
        for part in glb::load(&bytes).map_or(Vec::new(), |character| character.parts) {
            prop_assert!(part.indices.iter().all(|&index| Vec3::from(part.vertices[index as usize].position).is_finite()));
        }
    }
}
