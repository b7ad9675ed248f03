//! Crowds, drawn for real.

use glam::{Mat4, Vec2, Vec3};
use image::RgbImage;

use super::*;
use animation::{Body, Bone, Motion};
use assets::cast::{Character, Library};
use base::space::Pose;
use scene::scenery::SceneryData;

/// What a pixel of an Index covers, a metre off.
const PIXEL_M: f32 = 2.8 / 2240.0;

struct Harness {
    renderer: Renderer,
    sky: Scenery,
    character: Character,
    model: CharacterModel,
}

impl Harness {
    fn new() -> Self {
        let mut renderer = Renderer::new(&Gpu::open().unwrap(), COLOR, 1, 100);
        let character = Library::open().unwrap().load("anna").unwrap();
        let model = renderer.upload_character(&CharacterMesh::of_person(&character));
        let sky = renderer.upload_scenery(&SceneryData::default());
        Self { renderer, sky, character, model }
    }

    /// In mid-stride, towards the sun.
    fn skinning(&self, position: Vec2) -> Vec<Mat4> {
        let motion = Motion { position, heading_rad: 3.0, velocity: Vec2::NEG_Y * 1.2, look_at: None };
        let mut joints = Vec::new();
        Body::new(&self.character.rig, &motion, 3).write_skinning(&self.character.rig, &mut joints);
        joints
    }

    /// Through the middle of an Index's view, along +Z. Each person has their first joint, level and distance.
    fn render(&mut self, people: &[(usize, Option<usize>, bool)], joints: &[Mat4], size: [u32; 2]) -> RgbImage {
        let [right, top] = size.map(|side| side as f32 / 2.0 * PIXEL_M);
        let eyes = [Eye { pose: Pose::facing(Vec3::Y * 0.9, 0.0, 0.0), edges: [-right, right, -top, top] }];
        let person = |&(first, level, is_distant)| Person { level, is_distant, ..Person::new(&self.model, first) };
        let people = people.iter().map(person).collect::<Vec<_>>();
        let gpu = self.renderer.gpu.clone();
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.device.create_texture(&texture_descriptor(size, 1, COLOR, usage));
        let mut encoder = gpu.encoder();
        let picture = DrawList { people: &people, joints, ..DrawList::of(&self.sky, &eyes) };
        self.renderer.draw(&mut encoder, &picture, &[target.create_view(&Default::default())]);
        gpu.queue.submit([encoder.finish()]);
        read_picture(&gpu, &target).unwrap()
    }

    /// One person who fills the picture.
    fn portrait(&mut self, position: Vec2, level: usize, is_distant: bool) -> RgbImage {
        let mut joints = self.skinning(position);
        let size = [0.9, 1.9].map(|m| (m / PIXEL_M / position.y) as u32);
        joints.truncate(if is_distant { Bone::LARGE } else { Bone::COUNT });
        self.render(&[(0, Some(level), is_distant)], &joints, size)
    }
}

fn change(one: &RgbImage, other: &RgbImage) -> f64 {
    one.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

#[test]
fn a_change_of_detail_alters_the_picture_less_than_half_as_much_as_a_shift_of_one_pixel() {
    let mut harness = Harness::new();
    let errors_m = harness.model.errors_m.clone();
    let tolerance_px = Preset::High.detail().tolerance_px * crowd::DISTANT_TOLERANCE;
    assert!(errors_m.len() > 4);
    for (level, error_m) in errors_m.into_iter().enumerate().skip(1).filter(|(_, error_m)| *error_m > 0.003) {
        let at = Vec2::Y * (error_m / tolerance_px / PIXEL_M + harness.model.reach_m / 2.0);
        let before = harness.portrait(at, level - 1, false);
        let shifted = change(&before, &harness.portrait(at.with_x(at.y * PIXEL_M), level - 1, false));
        let popped = change(&before, &harness.portrait(at, level, false));
        println!("level {level} at {:.1} m: {popped:.2} against {shifted:.2}", at.y);
        assert!(popped > 0.0 && popped < 0.5 * shifted, "level {level} at {} m: {popped} against {shifted}", at.y);
    }
}

#[test]
fn a_person_with_the_large_bones_alone_looks_the_same_from_six_metres() {
    let mut harness = Harness::new();
    let at = Vec2::Y * 6.0;
    let whole = harness.portrait(at, 0, false);
    let shifted = change(&whole, &harness.portrait(at.with_x(at.y * PIXEL_M), 0, false));
    let folded = change(&whole, &harness.portrait(at, 0, true));
    assert!(shifted > 0.5 && folded < 0.02 * shifted, "{folded} against {shifted}");
}

#[test]
fn a_crowd_takes_no_more_draw_calls_than_two_people_and_each_stands_in_their_own_place() {
    let mut harness = Harness::new();
    let mut crowd = |count: usize| {
        let place = |at: usize| Vec2::new(if at == 0 { 0.3 } else { -0.5 }, 7.0 + 3.0 * at as f32);
        let joints: Vec<_> = (0..count).flat_map(|at| harness.skinning(place(at))).collect();
        let people: Vec<_> = (0..count).map(|at| (at * Bone::COUNT, None, at > 0)).collect();
        let picture = harness.render(&people, &joints, [200, 200]);
        (harness.renderer.stats, image::imageops::crop_imm(&picture, 0, 0, 95, 200).to_image())
    };
    let [(_, nobody), (two, near), (many, among_many)] = [0, 2, 60].map(&mut crowd);
    assert_eq!((many.people_in_view, many.view.draw_calls), (60, two.view.draw_calls));
    assert!(many.view.batches > two.view.batches && many.view.triangles < 10 * two.view.triangles);
    // The first alone is on the left, which is +X.
    assert!(change(&near, &among_many) < 0.1 * change(&near, &nobody));
}
