//! Reads a primitive's triangles into the pose of the file's nodes.

use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use gltf::Semantic;

use crate::cast::{Material, Part, Vertex, strongest_four};
use crate::source::glb::{self, File, Geometry, MeshVertex, attribute, damaged};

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
    let Some(Geometry { corners, indices }) = Geometry::read(file, primitive)? else { return Ok(None) };
    let vertex = |MeshVertex { position, normal, uv, color }| Vertex {
        position: position.into(),
        normal: normal.into(),
        uv: uv.into(),
        color,
        ..bytemuck::Zeroable::zeroed()
    };
    let mut vertices: Vec<_> = corners.into_iter().map(vertex).collect();
    if binding.is_skinned {
        for (vertex, joints) in vertices.iter_mut().zip(attribute(file, primitive, Semantic::Joints(0))?) {
            vertex.joints = joints.map(|joint| joint as u16);
        }
        for (vertex, weights) in vertices.iter_mut().zip(attribute(file, primitive, Semantic::Weights(0))?) {
            vertex.weights = weights;
        }
    }
    let mut part = compact(&vertices, &indices, material);
    part.vertices.iter_mut().try_for_each(|vertex| binding.apply(vertex))?;
    Ok(Some(part))
}

/// A part with only the vertices that `indices` use.
pub fn compact(vertices: &[Vertex], indices: &[u32], material: Material) -> Part {
    let (vertices, indices) = glb::compact(vertices, indices);
    Part { vertices, indices, material }
}
