//! Reads where the joints go in an FBX animation.

use anyhow::{Context, Result, anyhow, ensure};
use glam::Vec3;

use animation::{Bone, CLIP_HZ, clip_bones, plain_name};

const LONGEST_S: f64 = 300.0;

/// For each frame, the places of `clip_bones` in metres.
pub fn read(bytes: &[u8]) -> Result<Vec<Vec<Vec3>>> {
    let damaged = |error: ufbx::Error| anyhow!("it is not an FBX file, or is damaged ({})", error.description);
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ignore_geometry: true,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(damaged)?;
    let find = |bone: Bone| {
        let [_, name] = bone.names();
        let found = scene.nodes.iter().position(|node| plain_name(&node.element.name) == plain_name(&name));
        found.with_context(|| format!("it has no bone `{}`", name.trim()))
    };
    let nodes = clip_bones().into_iter().map(find).collect::<Result<Vec<_>>>()?;
    let (begin_s, length_s) = (scene.anim.time_begin, scene.anim.time_end - scene.anim.time_begin);
    ensure!((0.0..LONGEST_S).contains(&length_s), "it lasts {length_s} s");
    let frame = |number: u32| {
        let time_s = begin_s + f64::from(number) / f64::from(CLIP_HZ);
        let posed = ufbx::evaluate_scene(&scene, &scene.anim, time_s, Default::default()).map_err(damaged)?;
        let place = |matrix: &ufbx::Matrix| Vec3::new(matrix.m03 as f32, matrix.m13 as f32, matrix.m23 as f32);
        Ok(nodes.iter().map(|&node| place(&posed.nodes[node].node_to_world)).collect())
    };
    (0..=(length_s * f64::from(CLIP_HZ)).round() as u32).map(frame).collect()
}
