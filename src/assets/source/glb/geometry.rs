//! A primitive's triangles, in its mesh's own frame.

use anyhow::{Result, bail, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3};
use gltf::Semantic;
use gltf::mesh::Mode;
use serde::Deserialize;

use super::{File, damaged};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct MeshVertex {
    pub position: Vec3,
    /// Of any length.
    pub normal: Vec3,
    /// From the image's top left.
    pub uv: Vec2,
    /// Linear.
    pub color: [u8; 4],
}

pub struct Geometry {
    pub corners: Vec<MeshVertex>,
    /// Anticlockwise, three a triangle.
    pub indices: Vec<u32>,
}

impl Geometry {
    /// `None` for points and lines.
    pub fn read(file: &File, primitive: &gltf::Primitive) -> Result<Option<Geometry>> {
        match primitive.mode() {
            Mode::Triangles => {}
            Mode::TriangleStrip | Mode::TriangleFan => bail!("it has triangle strips or fans. Export plain triangles"),
            _ => return Ok(None),
        }
        let plain = MeshVertex { color: [255; 4], ..MeshVertex::zeroed() };
        let positions = attribute(file, primitive, Semantic::Positions)?;
        let mut corners: Vec<_> = positions.into_iter().map(|it| MeshVertex { position: it.into(), ..plain }).collect();
        let (uv_set, to_image) = uv_mapping(file, &primitive.material());
        for (corner, normal) in corners.iter_mut().zip(attribute(file, primitive, Semantic::Normals)?) {
            corner.normal = normal.into();
        }
        for (corner, uv) in corners.iter_mut().zip(attribute(file, primitive, Semantic::TexCoords(uv_set))?) {
            corner.uv = Some(to_image.transform_point2(uv.into())).filter(|uv| uv.is_finite()).unwrap_or_default();
        }
        for (corner, color) in corners.iter_mut().zip(attribute(file, primitive, Semantic::Colors(0))?) {
            corner.color = color.map(|channel| (channel * 255.0).round() as u8);
        }

        let count = corners.len() as u32;
        let mut indices: Vec<_> = match primitive.indices() {
            Some(accessor) => file.read(&accessor)?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..count).collect(),
        };
        indices.truncate(indices.len() / 3 * 3);
        ensure!(indices.iter().all(|&index| index < count), damaged("a triangle's corner is missing"));
        if primitive.get(&Semantic::Normals).is_none() {
            add_normals(&mut corners, &indices);
        }
        Ok((!indices.is_empty()).then_some(Geometry { corners, indices }))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [&MeshVertex; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|three| three.map(|index| &self.corners[index as usize]))
    }
}

/// Only the vertices that `indices` use, as primitives may share one list.
pub fn compact<T: Copy>(vertices: &[T], indices: &[u32]) -> (Vec<T>, Vec<u32>) {
    let mut renumbered = vec![None; vertices.len()];
    let mut used = Vec::new();
    let mut renumber = |index: usize| {
        *renumbered[index].get_or_insert_with(|| {
            used.push(vertices[index]);
            used.len() as u32 - 1
        })
    };
    let indices = indices.iter().map(|&index| renumber(index as usize)).collect();
    (used, indices)
}

/// Empty if the primitive lacks it.
pub fn attribute<const N: usize>(
    file: &File,
    primitive: &gltf::Primitive,
    semantic: Semantic,
) -> Result<Vec<[f32; N]>> {
    primitive.get(&semantic).map_or(Ok(Vec::new()), |accessor| file.read(&accessor))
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

/// Smooth normals, weighted by area.
fn add_normals(corners: &mut [MeshVertex], indices: &[u32]) {
    for three in indices.as_chunks::<3>().0 {
        let [a, b, c] = three.map(|index| corners[index as usize].position);
        for &index in three {
            corners[index as usize].normal += (b - a).cross(c - a);
        }
    }
}
