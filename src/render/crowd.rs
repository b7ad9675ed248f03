//! The people in one frame: who is drawn, and in how much detail. All who share a character share its draw calls.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::character_model::Part;
use super::pass::Pass;
use super::pipelines::Sides;
use super::{CharacterModel, Culler};
use animation::FaceWeights;
use assets::cast::{Appearance, Dyes, STATURES};

/// How many times the error is allowed in someone whose face is too small to read.
pub const DISTANT_TOLERANCE: f32 = 2.0;
/// The error that a mesh may have in each shadow layer, in its texels. The light is sampled two texels off the skin.
const SHADOW_ERROR_TEXELS: [f32; 2] = [1.1, 0.5];

/// One posed character in a draw list.
pub struct Person<'a> {
    pub model: &'a CharacterModel,
    /// The index of their first matrix in the draw list's joints.
    pub first_joint: u32,
    /// They have only the large bones' matrices there.
    pub is_distant: bool,
    pub appearance: Appearance,
    /// None for a face whose blend shapes are all at rest.
    pub face: Option<Box<FaceWeights>>,
    /// A level of detail to draw, whatever their size on screen.
    pub level: Option<usize>,
    pub mode: DrawMode,
}

impl<'a> Person<'a> {
    pub fn new(model: &'a CharacterModel, first_joint: usize) -> Self {
        let first_joint = first_joint as u32;
        Self {
            model,
            first_joint,
            is_distant: false,
            appearance: Appearance::default(),
            face: None,
            level: None,
            mode: DrawMode::Both,
        }
    }
}

/// The user's own body is drawn without its head, but its shadow has one.
#[derive(Clone, Copy, PartialEq)]
pub enum DrawMode {
    Both,
    OnlyBody,
    OnlyShadow,
}

/// As in `shaders/people.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    dyes: [[f32; 4]; 4],
    first_joint: u32,
    first_weight: u32,
    accessories: u32,
    stature: f32,
}

impl Instance {
    const NO_WEIGHTS: u32 = u32::MAX;

    fn of(&Entry { person, first_weight, .. }: &Entry) -> Self {
        let Appearance { dyes, stature, accessories } = person.appearance;
        Self {
            dyes: shader_dyes(dyes),
            first_joint: person.first_joint,
            first_weight,
            accessories,
            stature: STATURES[stature],
        }
    }
}

/// The fourth number says whether there is a dye.
pub fn shader_dyes(dyes: Dyes) -> [[f32; 4]; 4] {
    dyes.map(|dye| dye.map_or(Vec4::ZERO, |color| color.extend(1.0)).into())
}

/// One person in one pass.
struct Entry<'a> {
    person: &'a Person<'a>,
    first_weight: u32,
    level: usize,
    distance_m: f32,
}

/// Those who show one part of one character at the same level of detail.
struct Batch {
    indices: Range<u32>,
    base_vertex: i32,
    instances: Range<u32>,
}

/// One part of one character, for all who play it.
pub struct Call<'a> {
    model: &'a CharacterModel,
    material: &'a wgpu::BindGroup,
    sides: Sides,
    batches: Range<usize>,
}

#[derive(Default)]
pub struct Crowd<'a> {
    pub instances: Vec<Instance>,
    pub face_weights: Vec<f32>,
    batches: Vec<Batch>,
    pub in_view: Vec<Call<'a>>,
    pub people_in_view: usize,
    /// For each of the people's shadow layers.
    pub casting_shadows: [Vec<Call<'a>>; 2],
}

impl<'a> Crowd<'a> {
    pub fn new(people: &'a [Person<'a>], joints: &[Mat4], culler: &Culler, tolerance_px: f32) -> Self {
        let mut in_view = Vec::new();
        let mut casting = [Vec::new(), Vec::new()];
        let mut face_weights = Vec::new();
        for person in people {
            let first_weight = person.face.as_ref().map_or(Instance::NO_WEIGHTS, |_| face_weights.len() as u32);
            face_weights.extend(person.face.iter().flat_map(|weights| weights.iter()));
            // The first joint is the hips.
            let model = person.model;
            let hips = joints[person.first_joint as usize];
            let visibility = culler.visibility(hips.transform_point3(model.middle), model.reach_m);
            let tolerance_m = tolerance_px * visibility.pixel_m;
            let leeway = if person.is_distant { DISTANT_TOLERANCE } else { 1.0 };
            let level = |error_m| person.level.unwrap_or_else(|| model.level_within(leeway * error_m));
            let entry =
                |error_m| Entry { person, first_weight, level: level(error_m), distance_m: visibility.distance_m };
            for layer in (0..2).filter(|&layer| visibility.casts[layer] && person.mode != DrawMode::OnlyBody) {
                casting[layer].push(entry(tolerance_m.max(SHADOW_ERROR_TEXELS[layer] * culler.shadows[layer + 1].1)));
            }
            if visibility.is_in_view && person.mode != DrawMode::OnlyShadow {
                in_view.push(entry(tolerance_m));
            }
        }
        let mut crowd = Self { people_in_view: in_view.len(), face_weights, ..Self::default() };
        crowd.in_view = crowd.gather(in_view, |part| Some(&part.material));
        crowd.casting_shadows = casting.map(|entries| crowd.gather(entries, |part| part.shadow_material.as_ref()));
        crowd
    }

    fn gather(
        &mut self,
        mut entries: Vec<Entry<'a>>,
        material: fn(&Part) -> Option<&wgpu::BindGroup>,
    ) -> Vec<Call<'a>> {
        let mesh = |entry: &Entry| (entry.person.model.serial, entry.level, entry.person.is_distant);
        entries.sort_unstable_by_key(|entry| (mesh(entry), entry.distance_m.to_bits(), entry.person.first_joint));
        let mut casts: Vec<_> = entries.chunk_by(|a, b| mesh(a).0 == mesh(b).0).collect();
        // The near are drawn first, so that the depth test spares the pixels of those whom they hide.
        casts.sort_by(|a, b| a[0].distance_m.total_cmp(&b[0].distance_m));
        let mut calls = Vec::new();
        for cast in casts {
            let first_of_cast = self.instances.len() as u32;
            self.instances.extend(cast.iter().map(Instance::of));
            let model = cast[0].person.model;
            for part in &model.parts {
                let Some(material) = material(part) else { continue };
                let start = self.batches.len();
                let mut first_instance = first_of_cast;
                for run in cast.chunk_by(|a, b| mesh(a) == mesh(b)) {
                    let indices = &part.levels[run[0].level];
                    let instances = first_instance..first_instance + run.len() as u32;
                    first_instance = instances.end;
                    let is_worn = run.iter().any(|entry| part.accessory & !entry.person.appearance.accessories == 0);
                    if is_worn && !indices.is_empty() {
                        let base_vertex = if run[0].person.is_distant { model.first_distant_vertex } else { 0 };
                        self.batches.push(Batch { indices: indices.clone(), base_vertex, instances });
                    }
                }
                if self.batches.len() > start {
                    calls.push(Call { model, material, sides: part.sides, batches: start..self.batches.len() });
                }
            }
        }
        calls
    }

    /// `pipelines` are for each way of drawing their `Sides`.
    pub fn draw(
        &self,
        pass: &mut Pass,
        calls: &[Call],
        instances: &wgpu::Buffer,
        pipelines: &[wgpu::RenderPipeline; 3],
    ) {
        pass.set_vertex_buffer(1, instances.slice(..));
        let mut bound = None;
        for (pipeline, sides) in pipelines.iter().zip(Sides::ALL) {
            pass.set_pipeline(pipeline);
            for Call { model, material, batches, .. } in calls.iter().filter(|call| call.sides == sides) {
                if bound.replace(model.serial) != Some(model.serial) {
                    pass.set_mesh(&model.vertices, &model.indices);
                }
                pass.set_bind_group(1, *material, &[]);
                for Batch { indices, base_vertex, instances } in &self.batches[batches.clone()] {
                    pass.draw_indexed(indices.clone(), *base_vertex, instances.clone());
                }
            }
        }
    }
}
