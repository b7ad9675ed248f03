//! Turns a glTF file's nodes into pieces and lamps.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use serde_json::Value;

use super::{Lamp, MOST_TRIANGLES, Material, Node, Piece, StaticModel};
use crate::source::glb::{File, Geometry, compact, damaged};

pub fn load(file: &File) -> Result<StaticModel> {
    let (mut copies, mut lamps) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (node, placed) in nodes(file)? {
        lamps.extend(lamp(file, node.index()).map(|lamp| lamp.moved(&placed.matrix)));
        if let Some(mesh) = node.mesh() {
            copies.entry(mesh.index()).or_default().push(placed);
        }
    }
    let (mut model, mut materials) = (StaticModel { lamps, ..StaticModel::default() }, BTreeMap::new());
    let mut triangles = 0;
    for (mesh, copies) in file.document.meshes().filter_map(|mesh| copies.get(&mesh.index()).map(|it| (mesh, it))) {
        for primitive in mesh.primitives() {
            let Some(Geometry { corners, indices }) = Geometry::read(file, &primitive)? else { continue };
            triangles += indices.len() / 3 * copies.len();
            ensure!(triangles <= MOST_TRIANGLES, "it has over {MOST_TRIANGLES} triangles. Simplify it");
            let (corners, indices) = compact(&corners, &indices);
            let material = match materials.entry(primitive.material().index()) {
                Entry::Vacant(entry) => entry.insert(Arc::new(Material::read(file, &primitive.material())?)).clone(),
                Entry::Occupied(entry) => entry.get().clone(),
            };
            model.pieces.push(Piece { geometry: Geometry { corners, indices }, material, copies: copies.clone() });
        }
    }
    ensure!(!model.pieces.is_empty(), "it has no triangles. Export it with its meshes selected and visible");
    model.bounds = (Vec3::MAX, Vec3::MIN);
    for piece in &model.pieces {
        for (node, corner) in
            piece.copies.iter().flat_map(|node| piece.geometry.corners.iter().map(move |it| (node, it)))
        {
            let position = node.matrix.transform_point3(corner.position);
            ensure!(position.is_finite(), damaged("a position is not a number"));
            model.bounds = (model.bounds.0.min(position), model.bounds.1.max(position));
        }
    }
    Ok(model)
}

/// Those of the file's scene, each with its place in the model.
fn nodes(file: &File) -> Result<Vec<(gltf::Node<'_>, Node)>> {
    let scene = file.document.default_scene().or_else(|| file.document.scenes().next());
    let root = Node { matrix: Mat4::IDENTITY, axle: None };
    let mut waiting: Vec<_> = scene.iter().flat_map(gltf::Scene::nodes).map(|node| (node, root)).collect();
    let mut found = Vec::new();
    while let Some((node, parent)) = waiting.pop() {
        ensure!(found.len() < file.document.nodes().len(), damaged("a node is its own ancestor"));
        let matrix = parent.matrix * Mat4::from_cols_array_2d(&node.transform().matrix());
        let is_wheel = node.name().is_some_and(|name| name.starts_with("wheel"));
        let placed = Node { matrix, axle: parent.axle.or(is_wheel.then(|| matrix.w_axis.truncate())) };
        waiting.extend(node.children().map(|child| (child, placed)));
        found.push((node, placed));
    }
    Ok(found)
}

/// A node's point or spot light, in its own frame. The sun is the scene's, so a directional light is left out.
fn lamp(file: &File, node: usize) -> Option<Lamp> {
    const LIGHTS: &str = "KHR_lights_punctual";
    let index = file.json["nodes"][node]["extensions"][LIGHTS]["light"].as_u64()?;
    let light = &file.json["extensions"][LIGHTS]["lights"][index as usize];
    let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |value| value.clamp(0.0, 1e9) as f32);
    let cone = match light["type"].as_str()? {
        "point" => [-1.5, -2.0],
        "spot" => [("innerConeAngle", 0.0), ("outerConeAngle", FRAC_PI_4)]
            .map(|(key, usual)| number(&light["spot"][key], usual).cos()),
        _ => return None,
    };
    let color = Vec3::from([0, 1, 2].map(|channel| number(&light["color"][channel], 1.0).min(1.0)));
    let intensity = color * number(&light["intensity"], 1.0) / 1000.0;
    Some(Lamp { position: Vec3::ZERO, direction: Vec3::NEG_Z, intensity, cone })
}
