//! Reads a primitive's triangles into the pose of the file's nodes.

use anyhow::{Result, bail, ensure};
use glam::{Mat4, Vec3};
use gltf::Semantic;
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;

use super::file::{File, damaged};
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
        if let Some(accessor) = skin.inverse_bind_matrices() {
            file.check(&accessor, &[Dimensions::Mat4], &[F32])?;
        }
        let mut inverse_binds = skin.reader(|_| Some(file.binary())).read_inverse_bind_matrices().into_iter().flatten();
        let joints = skin.joints().map(|joint| {
            let inverse_bind =
                inverse_binds.next().map_or(Mat4::IDENTITY, |columns| Mat4::from_cols_array_2d(&columns));
            (joint.index() as u16, to_world[joint.index()] * inverse_bind)
        });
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
        Mode::Triangles => check(file, primitive)?,
        Mode::TriangleStrip | Mode::TriangleFan => bail!("it has triangle strips or fans. Export plain triangles"),
        _ => return Ok(None),
    }
    let reader = primitive.reader(|_| Some(file.binary()));
    let plain = Vertex { color: [255; 4], ..bytemuck::Zeroable::zeroed() };
    let mut vertices: Vec<_> =
        reader.read_positions().into_iter().flatten().map(|position| Vertex { position, ..plain }).collect();
    fill(&mut vertices, reader.read_normals(), |vertex| &mut vertex.normal);
    fill(&mut vertices, reader.read_tex_coords(0).map(|uvs| uvs.into_f32()), |vertex| &mut vertex.uv);
    fill(&mut vertices, reader.read_colors(0).map(|colors| colors.into_rgba_u8()), |vertex| &mut vertex.color);
    if binding.is_skinned {
        fill(&mut vertices, reader.read_joints(0).map(|joints| joints.into_u16()), |vertex| &mut vertex.joints);
        fill(&mut vertices, reader.read_weights(0).map(|weights| weights.into_f32()), |vertex| &mut vertex.weights);
    }

    let count = vertices.len() as u32;
    let mut indices: Vec<_> = reader.read_indices().map_or_else(|| (0..count).collect(), |it| it.into_u32().collect());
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

fn check(file: &File, primitive: &gltf::Primitive) -> Result<()> {
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => file.check(&accessor, &[Vec3], &[F32])?,
            Semantic::TexCoords(0) => file.check(&accessor, &[Vec2], &[U8, U16, F32])?,
            Semantic::Colors(0) => file.check(&accessor, &[Vec3, Vec4], &[U8, U16, F32])?,
            Semantic::Joints(0) => file.check(&accessor, &[Vec4], &[U8, U16])?,
            Semantic::Weights(0) => file.check(&accessor, &[Vec4], &[U8, U16, F32])?,
            _ => {}
        }
    }
    primitive.indices().map_or(Ok(()), |accessor| file.check(&accessor, &[Scalar], &[U8, U16, U32]))
}

fn fill<T>(vertices: &mut [Vertex], values: Option<impl Iterator<Item = T>>, field: fn(&mut Vertex) -> &mut T) {
    for (vertex, value) in vertices.iter_mut().zip(values.into_iter().flatten()) {
        *field(vertex) = value;
    }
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
