//! The game's door, the signs over its guards, and the user's hearts.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use base::space::{Placement, Pose, at_height};
use scene::Game;
use scene::mesh::{Finish, Mesh, Paint};
use sim::Snapshot;
use sim::game::{Duty, GameState, Verdict};

const OAK: Paint = Paint(Finish::Wood, [0.2, 0.1, 0.04]);
const IRON: Paint = Paint(Finish::Plain, [0.03, 0.03, 0.035]);
const BRASS: Paint = Paint(Finish::Plain, [0.75, 0.52, 0.14]);
const GREEN: Paint = Paint(Finish::Glow, [0.05, 1.0, 0.2]);
const RED: Paint = Paint(Finish::Glow, [0.9, 0.04, 0.04]);
const BLUE: Paint = Paint(Finish::Glow, [0.15, 0.5, 1.0]);
const SPENT: Paint = Paint(Finish::Glow, [0.22, 0.22, 0.24]);
/// Half its width, and its height.
const DOOR_M: Vec2 = vec2(0.65, 2.2);
const OPENS_S: f32 = 1.5;
const ABOVE_HEADS_M: f32 = 2.05;
/// From the eyes: above the view's middle, and nearer than any guard.
const HEARTS: Vec3 = vec3(0.0, 0.3, -0.7);
const HEART_M: f32 = 0.013;
/// As with subtitles, what is fixed to the head would be hard to look at.
const LAG_S: f32 = 0.25;

/// The game as it is to be drawn next.
pub struct GameView {
    state: GameState,
    props: Mesh,
    /// The head as the hearts trail it, and the time since it was last seen.
    head: Option<Pose>,
    unseen_s: f32,
}

impl GameView {
    pub fn update(before: Option<Self>, snapshot: &Snapshot, share: f32, dt_s: f32) -> Option<Self> {
        let state = snapshot.game?;
        let rules = snapshot.scene.game.as_ref()?;
        let mut props = Mesh::default();
        add_door(&mut props, &state, rules, snapshot.time_s(share));
        for (index, agent) in snapshot.between_ticks(share).enumerate().filter(|(_, agent)| agent.is_present) {
            let above = Mat4::from_translation(at_height(agent.place.position, ABOVE_HEADS_M));
            match state.duty(index) {
                // An exclamation mark, and a ring.
                Some(Duty::Chase) => {
                    props.lathe(&above, &[(0.0, 0.0), (0.035, 0.03), (0.0, 0.06)], 10, RED);
                    props.lathe(&above, &[(0.0, 0.09), (0.02, 0.1), (0.045, 0.3), (0.0, 0.32)], 10, RED);
                }
                Some(Duty::Out) => {
                    props.lathe(&above, &[(0.16, 0.0), (0.16, 0.04), (0.13, 0.04), (0.13, 0.0), (0.16, 0.0)], 20, BLUE)
                }
                _ => {}
            }
        }
        let (head, unseen_s) = before.map_or((None, 0.0), |before| (before.head, before.unseen_s + dt_s));
        Some(Self { state, props, head, unseen_s })
    }

    pub fn add(&mut self, mesh: &mut Mesh, head: Option<Pose>) {
        mesh.vertices.extend_from_slice(&self.props.vertices);
        let Some(head) = head else { return };
        let level = Pose::facing(head.position, head.on_ground().heading_rad, head.forward().y.clamp(-1.0, 1.0).asin());
        let share = 1.0 - (-std::mem::take(&mut self.unseen_s) / LAG_S).exp();
        let trailing = Pose { position: head.position, ..self.head.map_or(level, |before| before.lerp(&level, share)) };
        let frame = self.head.insert(trailing).matrix()
            * Mat4::from_translation(HEARTS)
            * Mat4::from_scale(Vec3::splat(HEART_M));
        for heart in 0..GameState::FULL_HEALTH {
            let middle = Vec2::X * 3.0 * (f32::from(heart) - f32::from(GameState::FULL_HEALTH - 1) / 2.0);
            let at = |point: Vec2| frame.transform_point3((middle + point).extend(0.0));
            let paint = if heart < self.state.health { RED } else { SPENT };
            // A square on its corner, with a disc on each upper side.
            mesh.face(&[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(at), paint);
            for lobe in [vec2(-0.5, 0.5), vec2(0.5, 0.5)] {
                let rim: [_; 16] =
                    std::array::from_fn(|step| at(lobe + Vec2::from_angle(step as f32 * TAU / 16.0) * lobe.length()));
                mesh.face(&rim, paint);
            }
        }
    }
}

fn add_door(mesh: &mut Mesh, state: &GameState, rules: &Game, time_s: f32) {
    let opened = match state.result {
        Some((Verdict::Won, at_s)) => ((time_s - at_s) / OPENS_S).clamp(0.0, 1.0),
        _ => 0.0,
    };
    let door = rules.door();
    let width_m = 2.0 * DOOR_M.x;
    let leaf =
        door.place(&Placement { position: vec2(-DOOR_M.x, -0.1), heading_rad: FRAC_PI_2 * opened * (2.0 - opened) });
    for plank in 0..7 {
        let from_m = plank as f32 * width_m / 7.0;
        mesh.block(&leaf, [from_m + 0.004, 0.01, -0.04], [from_m + width_m / 7.0 - 0.004, DOOR_M.y, 0.0], OAK);
    }
    mesh.block(&leaf, [0.0, 0.01, -0.05], [width_m, DOOR_M.y, -0.02], IRON);
    for strap_m in [0.3, 1.95] {
        mesh.block(&leaf, [0.0, strap_m, 0.0], [0.75 * width_m, strap_m + 0.07, 0.012], IRON);
    }
    for bolt in 0..rules.bolts {
        let y_m = 0.75 + 0.14 * f32::from(bolt);
        let is_shot = bolt < state.bolts_left;
        let (end_m, paint) = if is_shot { (width_m, BRASS) } else { (width_m - 0.22, IRON) };
        mesh.block(&leaf, [width_m - 0.58, y_m - 0.02, 0.0], [width_m - 0.02, y_m + 0.055, 0.008], IRON);
        mesh.block(&leaf, [end_m - 0.34, y_m, 0.008], [end_m, y_m + 0.035, 0.045], paint);
        mesh.block(&leaf, [end_m - 0.3, y_m, 0.045], [end_m - 0.265, y_m + 0.035, 0.09], paint);
    }
    // The lamp grows as well as turns green, for those who do not tell red from green.
    let is_green = state.is_ready || opened > 0.0;
    let (radius_m, paint) = if is_green { (0.15, GREEN) } else { (0.07, RED) };
    let lamp = Mat4::from_translation(at_height(door.point(Vec2::Y * 0.2), DOOR_M.y + 0.55));
    let ball: [_; 7] =
        std::array::from_fn(|step| (Vec2::from_angle(step as f32 * TAU / 12.0 - FRAC_PI_2) * radius_m).into());
    mesh.lathe(&lamp, &ball, 14, paint);
    mesh.block(&door, [-0.03, DOOR_M.y + 0.52, 0.0], [0.03, DOOR_M.y + 0.58, 0.2], IRON);
}
