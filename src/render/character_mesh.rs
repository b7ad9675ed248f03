//! A character made ready for the GPU. That is slow, and needs no GPU, so the loader does it.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Mat4, Vec3};

use super::CompressedTexture;
use assets::cast::{self, Character, DogModel, Level, Material, ShapeOffset, Vertex, Wardrobe};

/// A person's or the dog's vertices and textures, ready to upload.
pub struct CharacterMesh {
    pub(super) wardrobe: Wardrobe,
    pub(super) bounds: (Vec3, Vec3),
    /// Those of all parts. For a person they come twice: for all the bones, and then for the large ones alone.
    pub(super) vertices: Vec<Vertex>,
    pub(super) first_distant_vertex: i32,
    pub(super) indices: Vec<u32>,
    pub(super) parts: Vec<MeshPart>,
    pub(super) shape_offsets: Vec<ShapeOffset>,
    /// By the image's index, and whether it holds colours.
    pub(super) pictures: BTreeMap<(usize, bool), CompressedTexture>,
    /// Of each level of detail, rising.
    pub(super) errors_m: Vec<f32>,
}

pub struct MeshPart {
    /// Where each level of detail is in the mesh's `indices`.
    pub levels: Vec<Range<u32>>,
    pub material: Material,
}

impl CharacterMesh {
    pub fn of_person(character: &Character) -> Self {
        let mut mesh = Self::new(&character.parts, &character.images, &character.levels);
        let bone_map = animation::large_bone_map(&character.rig);
        mesh.first_distant_vertex = mesh.vertices.len() as i32;
        mesh.vertices.extend_from_within(..);
        for vertex in &mut mesh.vertices[mesh.first_distant_vertex as usize..] {
            bind_to_large_bones(vertex, &bone_map);
        }
        Self { wardrobe: Wardrobe::of(character), shape_offsets: character.shape_offsets.clone(), ..mesh }
    }

    pub fn of_dog(dog: &DogModel) -> Self {
        Self::new(&dog.parts, &dog.images, &dog.levels)
    }

    fn new(parts: &[cast::Part], images: &[image::RgbaImage], details: &[Level]) -> Self {
        let mut pictures = BTreeMap::new();
        for Material { base_color_image, normal_image, .. } in parts.iter().map(|part| part.material) {
            for (image, is_color) in [(base_color_image, true), (normal_image, false)] {
                if let Some(index) = image {
                    pictures
                        .entry((index, is_color))
                        .or_insert_with(|| CompressedTexture::new(&images[index], is_color));
                }
            }
        }
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let append = |(number, part): (usize, &cast::Part)| {
            let first_vertex = vertices.len() as u32;
            vertices.extend(&part.vertices);
            let mut levels = Vec::new();
            for level in details {
                let start = indices.len() as u32;
                let ordered = meshopt::optimize_vertex_cache(&level.indices[number], part.vertices.len());
                indices.extend(ordered.iter().map(|index| first_vertex + index));
                levels.push(start..indices.len() as u32);
            }
            MeshPart { levels, material: part.material }
        };
        let bounds = cast::bounds(parts);
        let parts = parts.iter().enumerate().map(append).collect();
        Self {
            wardrobe: Wardrobe::default(),
            bounds,
            vertices,
            first_distant_vertex: 0,
            indices,
            parts,
            shape_offsets: Vec::new(),
            pictures,
            errors_m: details.iter().map(|level| level.error_m).collect(),
        }
    }
}

/// Hands a vertex over to the large bones, in the place where the small ones have it at rest.
fn bind_to_large_bones(vertex: &mut Vertex, bone_map: &[(u16, Mat4)]) {
    let pulls = vertex.joints.iter().zip(vertex.weights);
    let to_rest: Mat4 = pulls.map(|(&joint, weight)| bone_map[usize::from(joint)].1 * weight).sum();
    vertex.position = (to_rest * Vec3::from(vertex.position).extend(1.0)).truncate().into();
    vertex.normal = (to_rest * Vec3::from(vertex.normal).extend(0.0)).truncate().normalize_or(Vec3::Y).into();
    vertex.joints = vertex.joints.map(|joint| bone_map[usize::from(joint)].0);
}
