//! Binary glTF. The pose that a file's nodes are in becomes the bind pose, which absorbs its
//! inverse bind matrices, its joints' axes and any number of skins.

mod file;
mod material;
mod mesh;
mod write;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use serde::Deserialize;

pub use write::{Model, Piece, Texture};

use super::{Character, Material, Part, Surface, Vertex, strongest_four};
use crate::body::{Joint, Rig, Skeleton, SkinPoint};
use file::File;
use material::Materials;

/// A person between these heights was exported in centimetres.
const HEIGHT_CM: std::ops::Range<f32> = 50.0..300.0;
const EYE_ROUGHNESS: f32 = 0.15;

pub fn load(bytes: &[u8]) -> Result<Character> {
    let file = File::parse(bytes)?;
    let nodes = Nodes::new(&file.document);
    let mut materials = Materials::new(&file);
    let mut parts = Vec::new();
    for node in file.document.nodes().filter(|node| nodes.is_worn(node)) {
        let Some(mesh) = node.mesh() else { continue };
        let binding = mesh::Binding::new(&file, &node, &nodes.to_world)?;
        for primitive in mesh.primitives() {
            if let Some(material) = materials.read(&primitive.material())? {
                parts.extend(mesh::read(&file, &primitive, &binding, material)?);
            }
        }
    }
    ensure!(!parts.is_empty(), "it has no skinned mesh. Export the person's mesh together with its skeleton");

    let to_life = life_size(&parts);
    let skeleton = Skeleton::recognise(&nodes.joints(&file.document, to_life))?;
    for vertex in parts.iter_mut().flat_map(|part| &mut part.vertices) {
        vertex.position = to_life.transform_point3(vertex.position.into()).into();
        let on_bones = vertex.joints.map(|node| skeleton.palette_index(node.into())).into_iter().zip(vertex.weights);
        (vertex.joints, vertex.weights) = strongest_four(on_bones).unwrap_or_default();
    }
    let parts: Vec<_> = parts.into_iter().flat_map(with_eyes_apart).collect();
    let vertices = parts.iter().flat_map(|part| &part.vertices);
    let surface: Vec<_> = vertices
        .map(|&Vertex { position, joints, weights, .. }| SkinPoint { position: position.into(), joints, weights })
        .collect();
    Ok(Character { rig: Rig::new(skeleton, &surface), parts, images: materials.images })
}

/// By node index.
struct Nodes {
    parents: Vec<Option<usize>>,
    to_world: Vec<Mat4>,
    is_joint: Vec<bool>,
}

impl Nodes {
    fn new(document: &gltf::Document) -> Nodes {
        let count = document.nodes().len();
        let mut nodes = Nodes { parents: vec![None; count], to_world: Vec::new(), is_joint: vec![false; count] };
        for node in document.nodes() {
            node.children().for_each(|child| nodes.parents[child.index()] = Some(node.index()));
        }
        for skin in document.skins() {
            skin.joints().for_each(|joint| nodes.is_joint[joint.index()] = true);
        }
        let local: Vec<_> = document.nodes().map(|node| Mat4::from_cols_array_2d(&node.transform().matrix())).collect();
        let to_world = |node| nodes.lineage(node).fold(Mat4::IDENTITY, |below, at| local[at] * below);
        nodes.to_world = (0..count).map(to_world).collect();
        nodes
    }

    /// A node and its ancestors. It ends even if the hierarchy loops.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.parents[at]).take(self.parents.len())
    }

    /// Skinned, or hung on a bone like a hat: a floor that was exported by mistake is neither.
    fn is_worn(&self, node: &gltf::Node) -> bool {
        node.skin().is_some() || self.lineage(node.index()).any(|at| self.is_joint[at])
    }

    fn joints(&self, document: &gltf::Document, to_life: Mat4) -> Vec<Joint> {
        #[derive(Deserialize)]
        struct Lid {
            closed_deg: f32,
        }
        let joint = |node: gltf::Node| Joint {
            // A mesh that is called `Head` is not that bone.
            name: node.name().filter(|_| node.mesh().is_none()).unwrap_or_default().into(),
            parent: self.parents[node.index()],
            position: (to_life * self.to_world[node.index()]).transform_point3(Vec3::ZERO),
            closed_deg: file::extras::<Lid>(node.extras()).map(|lid| lid.closed_deg),
        };
        document.nodes().map(joint).collect()
    }
}

/// Puts the soles on the ground, in metres.
fn life_size(parts: &[Part]) -> Mat4 {
    let heights = parts.iter().flat_map(|part| &part.vertices).map(|vertex| vertex.position[1]);
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let scale = if HEIGHT_CM.contains(&(high - low)) { 0.01 } else { 1.0 };
    Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(Vec3::NEG_Y * low)
}

/// Rocketbox paints the eyes in the head's material, where they would get no catchlight.
fn with_eyes_apart(part: Part) -> Vec<Part> {
    let is_eye = |vertex: &Vertex| Skeleton::is_eye(vertex.joints[0]);
    if part.material.surface != Surface::Skin || !part.vertices.iter().any(is_eye) {
        return vec![part];
    }
    let (eyes, skin): (Vec<_>, Vec<_>) = (part.indices.as_chunks::<3>().0.iter().copied())
        .partition(|corners| corners.iter().all(|&index| is_eye(&part.vertices[index as usize])));
    let wet = Material { surface: Surface::Eye, normal_image: None, roughness: EYE_ROUGHNESS, ..part.material };
    let halves = [(skin, part.material), (eyes, wet)].into_iter().filter(|(triangles, _)| !triangles.is_empty());
    halves.map(|(triangles, material)| mesh::compact(&part.vertices, triangles.as_flattened(), material)).collect()
}
