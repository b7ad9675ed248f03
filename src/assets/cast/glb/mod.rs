//! glTF and VRM. The pose that a file's nodes are in becomes the bind pose, which absorbs its
//! inverse bind matrices, its joints' axes and any number of skins.

mod bone_map;
mod material;
mod mesh;
mod naming;
mod normalise;
mod write;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3};
use serde::Deserialize;
use serde_json::json;

pub use write::{Model, Piece, Texture};

use super::{Character, Material, Part, Surface, Vertex, detail, strongest_four};
use crate::source::glb::{Container, File, damaged, extras};
use crate::source::read;
use animation::{Bone, Joint, Rig, Skeleton, SkinPoint, plain_name};
use material::Materials;

const EYE_ROUGHNESS: f32 = 0.15;

/// Makes `bytes`, which came from `path`, stand alone: its side files and its bone map go into it.
pub fn self_contained(mut bytes: Vec<u8>, path: &Path) -> Result<Vec<u8>> {
    let mut container = Container::parse(&bytes)?;
    if container.gather(&|name| read(&path.with_file_name(name)))? {
        bytes = container.to_glb()?;
    }
    let map_path = path.with_extension("bones.toml");
    if map_path.exists() {
        let map = bone_map::parse(&read(&map_path)?, &naming::own_names(&File::parse(&bytes)?))
            .with_context(|| format!("in `{}`", map_path.display()))?;
        container.json.insert("extras".into(), json!({ naming::BONE_MAP_KEY: map }));
        bytes = container.to_glb()?;
    }
    Ok(bytes)
}

/// The vertices' joints are node indices.
fn read_parts(file: &File, nodes: &Nodes) -> Result<(Vec<Part>, Vec<image::RgbaImage>)> {
    let mut materials = Materials::new(file);
    let mut parts = Vec::new();
    for node in file.document.nodes().filter(|node| nodes.is_worn(node)) {
        let Some(mesh) = node.mesh() else { continue };
        let binding = mesh::Binding::new(file, &node, &nodes.to_world)?;
        for primitive in mesh.primitives() {
            if let Some(material) = materials.read(&primitive.material())? {
                parts.extend(mesh::read(file, &primitive, &binding, material)?);
            }
        }
    }
    ensure!(!parts.is_empty(), "it has no skinned mesh. Export the person's mesh together with its skeleton");

    Ok((parts, materials.images))
}

/// For a model of our own that is no person: its parts, its images, and its nodes as joints.
pub fn load_non_human(bytes: &[u8]) -> Result<(Vec<Part>, Vec<image::RgbaImage>, Vec<Joint>)> {
    let file = File::parse(bytes)?;
    let nodes = Nodes::new(&file.document);
    let (parts, images) = read_parts(&file, &nodes)?;
    Ok((parts, images, nodes.joints(&file.document, naming::own_names(&file), Mat4::IDENTITY)))
}

pub fn load(bytes: &[u8]) -> Result<Character> {
    let file = File::parse(bytes)?;
    let nodes = Nodes::new(&file.document);
    let (mut parts, images) = read_parts(&file, &nodes)?;
    let (names, mut warnings) = (naming::names(&file), Vec::new());
    let position = |bone: Bone| {
        let usual = bone.names().map(|name| plain_name(&name));
        Some(nodes.to_world[names.iter().position(|name| usual.contains(&plain_name(name)))?].w_axis.truncate())
    };
    let to_standard = normalise::to_standard(&parts, position, &mut warnings);
    ensure!(to_standard.is_finite(), damaged("its mesh has no height"));
    let skeleton = Skeleton::recognise(&nodes.joints(&file.document, names, to_standard))?;
    for vertex in parts.iter_mut().flat_map(|part| &mut part.vertices) {
        vertex.position = to_standard.transform_point3(vertex.position.into()).into();
        vertex.normal = to_standard.transform_vector3(vertex.normal.into()).normalize_or(Vec3::Y).into();
        let on_bones = vertex.joints.map(|node| skeleton.palette_index(node.into())).into_iter().zip(vertex.weights);
        (vertex.joints, vertex.weights) = strongest_four(on_bones).unwrap_or_default();
    }
    let parts: Vec<_> = parts.into_iter().flat_map(with_eyes_apart).collect();
    let vertices = parts.iter().flat_map(|part| &part.vertices);
    let surface: Vec<_> = vertices
        .map(|&Vertex { position, joints, weights, .. }| SkinPoint { position: position.into(), joints, weights })
        .collect();
    if !surface.iter().any(|point| Skeleton::is_eye(point.joints[0])) {
        warnings.push(
            "it has no eye bones, so it looks with its head alone, which weakens eye contact. Skin its eyeballs to \
             bones called `LeftEye` and `RightEye`"
                .into(),
        );
    }
    Ok(Character { rig: Rig::new(skeleton, &surface), levels: detail::levels(&parts), parts, images, warnings })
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
            for child in node.children() {
                nodes.parents[child.index()] = Some(node.index());
            }
        }
        for joint in document.skins().flat_map(|skin| skin.joints()) {
            nodes.is_joint[joint.index()] = true;
        }
        let local: Vec<_> = document.nodes().map(|node| Mat4::from_cols_array_2d(&node.transform().matrix())).collect();
        let to_world = |node| nodes.ancestors(node).fold(Mat4::IDENTITY, |below, at| local[at] * below);
        nodes.to_world = (0..count).map(to_world).collect();
        nodes
    }

    /// A node and its ancestors. It ends even if the hierarchy loops.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.parents[at]).take(self.parents.len())
    }

    /// Skinned, or hung on a bone like a hat: a floor that was exported by mistake is neither.
    fn is_worn(&self, node: &gltf::Node) -> bool {
        node.skin().is_some() || self.ancestors(node.index()).any(|at| self.is_joint[at])
    }

    fn joints(&self, document: &gltf::Document, names: Vec<String>, to_standard: Mat4) -> Vec<Joint> {
        #[derive(Deserialize)]
        struct Lid {
            closed_deg: f32,
        }
        let joint = |(node, name): (gltf::Node, String)| Joint {
            name,
            parent: self.parents[node.index()],
            position: (to_standard * self.to_world[node.index()]).transform_point3(Vec3::ZERO),
            closed_deg: extras::<Lid>(node.extras()).map(|lid| lid.closed_deg),
        };
        document.nodes().zip(names).map(joint).collect()
    }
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
