//! Reads a primitive's triangles into the pose of the file's nodes.

use anyhow::{Result, bail, ensure};
use glam::{Affine2, Mat4, Vec2, Vec3};
use gltf::Semantic;
use gltf::mesh::Mode;
use serde::Deserialize;

use super::container::damaged;
use super::file::File;
use crate::cast::{Material, Part, Vertex, strongest_four};

/// What a mesh's joint numbers stand for.
pub struct Binding {
    /// A node, and the matrix from the mesh to the world that it applies.
    joints: Vec<(u16, Mat4)>,
    is_skinned: bool,
}

impl Binding {
    pub fn new(file: &File, node: &gltf::Node, to_world: &[Mat4]) -> Result<Binding> {
        let Some(skin) = node.skin() else {
            return Ok(Binding { joints: vec![(node.index() as u16, to_world[node.index()])], is_skinned: false });
        };
        let inverse_binds = skin.inverse_bind_matrices().map(|accessor| file.read::<16>(&accessor)).transpose()?;
        let mut inverse_binds = inverse_binds.iter().flatten().map(Mat4::from_cols_array);
        let joints = skin
            .joints()
            .map(|joint| (joint.index() as u16, to_world[joint.index()] * inverse_binds.next().unwrap_or_default()));
        Ok(Binding { joints: joints.collect(), is_skinned: true })
    }

    /// Moves a vertex into the world, and renumbers its joints as nodes.
    fn apply(&self, vertex: &mut Vertex) -> Result<()> {
        // Exporters leave the odd vertex without weights; any joint keeps it with the body.
        let (joints, weights) =
            strongest_four(vertex.joints.into_iter().zip(vertex.weights)).unwrap_or(([0; 4], [1.0, 0.0, 0.0, 0.0]));
        let mut to_world = Mat4::ZERO;
        for (slot, (joint, weight)) in joints.into_iter().zip(weights).enumerate() {
            let (node, matrix) = self.joints.get(usize::from(joint)).ok_or_else(|| damaged("a joint is missing"))?;
            vertex.joints[slot] = *node;
            to_world += *matrix * weight;
        }
        let position = to_world.transform_point3(vertex.position.into());
        ensure!(position.is_finite(), damaged("a position is not a number"));
        vertex.position = position.into();
        vertex.normal = to_world.transform_vector3(vertex.normal.into()).normalize_or(Vec3::Y).into();
        vertex.weights = weights;
        Ok(())
    }
}

/// `None` for points and lines. The vertices' joints are node indices.
pub fn read(file: &File, primitive: &gltf::Primitive, binding: &Binding, material: Material) -> Result<Option<Part>> {
    match primitive.mode() {
        Mode::Triangles => {}
        Mode::TriangleStrip | Mode::TriangleFan => bail!("it has triangle strips or fans. Export plain triangles"),
        _ => return Ok(None),
    }
    let plain = Vertex { color: [255; 4], ..bytemuck::Zeroable::zeroed() };
    let positions = attribute(file, primitive, Semantic::Positions)?;
    let mut vertices: Vec<_> = positions.into_iter().map(|position| Vertex { position, ..plain }).collect();
    let (uv_set, to_image) = uv_mapping(file, &primitive.material());
    fill(&mut vertices, attribute(file, primitive, Semantic::Normals)?, |vertex, normal| vertex.normal = normal);
    fill(&mut vertices, attribute(file, primitive, Semantic::TexCoords(uv_set))?, |vertex, uv| {
        vertex.uv = Some(to_image.transform_point2(uv.into())).filter(|uv| uv.is_finite()).unwrap_or_default().into();
    });
    fill(&mut vertices, attribute(file, primitive, Semantic::Colors(0))?, |vertex, color| {
        vertex.color = color.map(|channel| (channel * 255.0).round() as u8);
    });
    if binding.is_skinned {
        fill(&mut vertices, attribute(file, primitive, Semantic::Joints(0))?, |vertex, joints| {
            vertex.joints = joints.map(|joint| joint as u16);
        });
        fill(&mut vertices, attribute(file, primitive, Semantic::Weights(0))?, |vertex, it| vertex.weights = it);
    }

    let count = vertices.len() as u32;
    let mut indices: Vec<_> = match primitive.indices() {
        Some(accessor) => file.read(&accessor)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..count).collect(),
    };
    indices.truncate(indices.len() / 3 * 3);
    ensure!(indices.iter().all(|&index| index < count), damaged("a triangle's corner is missing"));
    if primitive.get(&Semantic::Normals).is_none() {
        add_normals(&mut vertices, &indices);
    }
    // Primitives may share one list of vertices.
    let mut part = compact(&vertices, &indices, material);
    part.vertices.iter_mut().try_for_each(|vertex| binding.apply(vertex))?;
    Ok((!part.indices.is_empty()).then_some(part))
}

/// A part with only the vertices that `indices` use.
pub fn compact(vertices: &[Vertex], indices: &[u32], material: Material) -> Part {
    let mut renumbered = vec![None; vertices.len()];
    let mut used = Vec::new();
    let mut renumber = |index: usize| {
        *renumbered[index].get_or_insert_with(|| {
            used.push(vertices[index]);
            used.len() as u32 - 1
        })
    };
    let indices = indices.iter().map(|&index| renumber(index as usize)).collect();
    Part { vertices: used, indices, material }
}

/// Empty if the primitive lacks it.
fn attribute<const N: usize>(file: &File, primitive: &gltf::Primitive, semantic: Semantic) -> Result<Vec<[f32; N]>> {
    primitive.get(&semantic).map_or(Ok(Vec::new()), |accessor| file.read(&accessor))
}

fn fill<T>(vertices: &mut [Vertex], values: Vec<T>, set: impl Fn(&mut Vertex, T)) {
    vertices.iter_mut().zip(values).for_each(|(vertex, value)| set(vertex, value));
}

/// The set of UVs that the colour map uses, and its `KHR_texture_transform`, by which gltfpack scales quantised ones.
fn uv_mapping(file: &File, material: &gltf::Material) -> (u32, Affine2) {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Transform {
        offset: Vec2,
        rotation: f32,
        scale: Option<Vec2>,
    }
    let Some(index) = material.index() else { return (0, Affine2::IDENTITY) };
    let material = &file.json["materials"][index];
    let texture = material["pbrMetallicRoughness"].get("baseColorTexture").unwrap_or(&material["normalTexture"]);
    let Transform { offset, rotation, scale } =
        Transform::deserialize(&texture["extensions"]["KHR_texture_transform"]).unwrap_or_default();
    let set = texture["texCoord"].as_u64().unwrap_or(0) as u32;
    (set, Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), -rotation, offset))
}

/// Smooth normals, weighted by area and not yet of unit length.
fn add_normals(vertices: &mut [Vertex], indices: &[u32]) {
    for corners in indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| Vec3::from(vertices[index as usize].position));
        for &index in corners {
            let normal = &mut vertices[index as usize].normal;
            *normal = (Vec3::from(*normal) + (b - a).cross(c - a)).into();
        }
    }
}
