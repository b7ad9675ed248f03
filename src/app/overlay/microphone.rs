//! The sign that tells the user that the microphone is on.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use base::space::Pose;
use scene::mesh::{Finish, Mesh, Paint};

const RED: Paint = Paint(Finish::Glow, [0.8, 0.03, 0.03]);
const GREEN: Paint = Paint(Finish::Glow, [0.05, 0.9, 0.2]);
const WHITE: Paint = Paint(Finish::Glow, [1.0; 3]);
/// From the eyes: up and to the right, clear of faces and subtitles, and nearer than anything in a scene.
const AT_M: Vec3 = vec3(0.17, 0.17, -0.55);
const RADIUS_M: f32 = 0.014;

/// It has a green ring while it hears speech.
pub fn add(mesh: &mut Mesh, head: &Pose, hears_speech: bool) {
    let frame = head.matrix() * Mat4::from_translation(AT_M) * Mat4::from_scale(Vec3::splat(RADIUS_M));
    let mut face = |corners: &[Vec2], depth: f32, paint| {
        mesh.face(&Vec::from_iter(corners.iter().map(|corner| frame.transform_point3(corner.extend(depth)))), paint);
    };
    let arc = |middle: Vec2, radius: f32, from_rad: f32, span_rad: f32| {
        Vec::from_iter(
            (0..=16).map(|step| middle + Vec2::from_angle(from_rad + span_rad * step as f32 / 16.0) * radius),
        )
    };
    let bar = |low: Vec2, high: Vec2| [low, vec2(high.x, low.y), high, vec2(low.x, high.y)];
    if hears_speech {
        face(&arc(Vec2::ZERO, 1.5, 0.0, TAU), -0.1, GREEN);
    }
    face(&arc(Vec2::ZERO, 1.15, 0.0, TAU), -0.05, WHITE);
    face(&arc(Vec2::ZERO, 1.0, 0.0, TAU), 0.0, RED);
    face(&[arc(vec2(0.0, 0.42), 0.24, 0.0, PI), arc(Vec2::ZERO, 0.24, PI, PI)].concat(), 0.05, WHITE);
    let [outer, inner] = [0.48, 0.37].map(|radius| arc(Vec2::ZERO, radius, PI, PI));
    for (outer, inner) in outer.windows(2).zip(inner.windows(2)) {
        face(&[outer[0], outer[1], inner[1], inner[0]], 0.05, WHITE);
    }
    face(&bar(vec2(-0.05, -0.65), vec2(0.05, -0.45)), 0.05, WHITE);
    face(&bar(vec2(-0.25, -0.74), vec2(0.25, -0.64)), 0.05, WHITE);
}
