//! Turns the dog's state into bones, with no memory of its own.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Quat, Vec3, vec3};

use super::Dog;
use super::gait::{Paw, home};
use super::posture::DogPosture;
use super::rig::{self, BONES, CHEST, DogRig, HEAD, HIPS, JAW, LIP, Leg, NECK, SPINE, TAIL, TONGUE};
use crate::Side;
use crate::math::{DEG, ease, lerp, middle_joint, turn};
use base::space::{at_height, wrap};

/// Between the shoulders. The trunk pitches about it.
const PIVOT: Vec3 = vec3(0.0, 0.41, 0.2);
const TRUNK_M: f32 = 0.4;
const SEATED_M: f32 = 0.265;
const LEG_M: f32 = 0.4;

/// In the dog's own frame: each joint, and its bone's turn from the bind pose.
pub struct Pose<'a> {
    rig: &'a DogRig,
    pub at: [Vec3; BONES],
    turns: [Quat; BONES],
}

impl<'a> Pose<'a> {
    pub fn solve(rig: &'a DogRig, dog: &Dog) -> Self {
        let posture = dog.feeling.map_or(dog.posture, |(emotion, since_s)| dog.posture.voicing(emotion, since_s));
        let mut pose = Self { rig, at: rig.bind, turns: [Quat::IDENTITY; BONES] };
        pose.trunk(dog, &posture);
        pose.head(dog, &posture);
        pose.tail(dog, &posture);
        for (leg, paw) in Leg::ALL.into_iter().zip(&dog.gait.paws) {
            pose.leg(dog, &posture, leg, paw);
        }
        pose
    }

    pub fn skinning(&self) -> impl Iterator<Item = Mat4> {
        let matrix = |bone: usize| {
            Mat4::from_rotation_translation(self.turns[bone], self.at[bone] - self.turns[bone] * self.rig.bind[bone])
        };
        (0..BONES).map(matrix)
    }

    /// Where a bone's joint is if it moves with `parent`.
    fn carried(&self, bone: usize, parent: usize) -> Vec3 {
        self.at[parent] + self.turns[parent] * (self.rig.bind[bone] - self.rig.bind[parent])
    }

    fn hang(&mut self, bone: usize, parent: usize, turn: Quat) {
        self.at[bone] = self.carried(bone, parent);
        self.turns[bone] = turn;
    }

    fn trunk(&mut self, dog: &Dog, posture: &DogPosture) {
        let gait = &dog.gait;
        let sitting = dog.sitting();
        let pace = ease(0.05, 1.0, gait.speed_mps);
        let stride_rad = TAU * gait.phase;
        // It is lowest in the middle of each stance.
        let bounce_m = pace * lerp(0.003, 0.009, gait.trot) * (2.0 * stride_rad).cos();
        let breath_m = 0.0015 * (TAU * 0.4 * dog.time_s).sin();
        let fore_m = posture.fore_m * (1.0 - sitting);
        let hind_m = lerp(posture.hind_m, SEATED_M, sitting);
        let pitch_rad = ((fore_m - hind_m) / TRUNK_M).asin();
        let bend_rad = (0.07 * gait.turn_rps).clamp(-0.25, 0.25);
        let sway_rad =
            pace * lerp(4.0, 1.5, gait.trot) * DEG * stride_rad.cos() + 0.1 * posture.wag * DEG * dog.wag_rad.sin();
        let tuck_rad = -18.0 * DEG * sitting - 2.5 * (posture.hind_m - 0.02).max(0.0);
        self.turns[CHEST] = turn(0.5 * bend_rad, pitch_rad + 5.0 * DEG * sitting, 0.4 * pace * sway_rad);
        self.turns[SPINE] = turn(-0.3 * bend_rad, pitch_rad - 4.0 * DEG * sitting, 0.0);
        self.turns[HIPS] = turn(sway_rad - bend_rad, pitch_rad + tuck_rad, -sway_rad);
        let bind = &self.rig.bind;
        self.at[CHEST] = PIVOT + Vec3::Y * (bounce_m + breath_m - fore_m) + self.turns[CHEST] * (bind[CHEST] - PIVOT);
        for (bone, child) in [(SPINE, CHEST), (HIPS, SPINE)] {
            self.at[bone] = self.at[child] - self.turns[bone] * (bind[child] - bind[bone]);
        }
    }

    fn head(&mut self, dog: &Dog, posture: &DogPosture) {
        let yaw_rad = dog.look[0].value;
        let look_rad = dog.look[1].value * posture.look_share;
        let neck_rad = (posture.neck - 14.0 * dog.sitting()) * DEG + 0.25 * look_rad;
        self.hang(
            NECK,
            CHEST,
            turn(0.3 * yaw_rad, neck_rad, 0.0) * Quat::from_axis_angle(vec3(0.0, 0.8, 0.6), 0.2 * yaw_rad),
        );
        let pitch_rad = posture.head * DEG + look_rad;
        let head = turn(yaw_rad, pitch_rad, posture.tilt * DEG);
        self.hang(HEAD, NECK, head);
        self.hang(JAW, HEAD, head * Quat::from_rotation_x(posture.jaw * DEG));
        self.hang(TONGUE, JAW, self.turns[JAW] * Quat::from_rotation_x(32.0 * DEG * posture.tongue));
        self.at[TONGUE] += self.turns[JAW] * vec3(0.0, 0.004, 0.036) * posture.tongue;
        self.hang(LIP, HEAD, head);
        self.at[LIP] += head * vec3(0.0, 0.012, -0.003) * posture.snarl;
        let flap_deg =
            7.0 * dog.gait.speed_mps.min(2.0) * dog.gait.trot * (0.6 + (2.0 * TAU * dog.gait.phase - 1.0).cos());
        for side in Side::BOTH {
            // Ears hang, however the head is held.
            let out_rad = (posture.ears_out + flap_deg + (-side.sign() * posture.tilt).max(0.0)).max(0.0) * DEG;
            let back_rad = posture.ears_back * DEG - 0.5 * pitch_rad;
            self.hang(rig::ear(side), HEAD, head * turn(0.0, back_rad, side.sign() * out_rad));
            let shut_rad = lerp(posture.lids, 80.0, dog.blink()) * DEG;
            let slant = Quat::from_rotation_z(side.sign() * 22.0 * DEG * posture.snarl);
            let hinge = Quat::from_rotation_y(side.sign() * 20.0 * DEG) * Vec3::X;
            self.hang(rig::lid(side), HEAD, head * slant * Quat::from_axis_angle(hinge, shut_rad));
        }
    }

    fn tail(&mut self, dog: &Dog, posture: &DogPosture) {
        for (link, bone) in TAIL.enumerate() {
            let seated_deg = [-24.0, -8.0, 3.0, 12.0][link];
            let up_rad = lerp(posture.tail + posture.curl * link as f32, seated_deg, dog.sitting()) * DEG;
            // A wave runs down it.
            let wag_rad = posture.wag * DEG * (0.7 + 0.3 * link as f32) * (dog.wag_rad - 0.55 * link as f32).sin();
            let parent = if link == 0 { HIPS } else { bone - 1 };
            self.hang(bone, parent, Quat::from_rotation_x(up_rad) * Quat::from_rotation_y(wag_rad));
        }
    }

    fn leg(&mut self, dog: &Dog, posture: &DogPosture, leg: Leg, paw: &Paw) {
        let bind = &self.rig.bind;
        let [upper, lower, cannon, foot] = leg.bones();
        let footprint = dog.gait.place.inverse().place(&paw.footprint);
        let toes = at_height(footprint.position, bind[foot].y + dog.gait.lift_m(paw));
        let ahead_m = toes.z - home(self.rig, leg, dog.sitting()).y;
        // In the air the wrist or the hock folds early, and opens again for the landing.
        let folded = paw.swing_share().map_or(0.0, |share| (PI * share.powf(0.75)).sin())
            * (0.45 + 0.55 * ease(0.0, 1.2, dog.gait.speed_mps));
        let leaning_rad = -(ahead_m / LEG_M).atan();
        let pitch_rad = if leg.is_fore {
            leaning_rad + 80.0 * DEG * folded - 3.0 * posture.fore_m
        } else {
            lerp(1.2 * leaning_rad + 20.0 * DEG * folded - 4.0 * posture.hind_m, -80.0 * DEG, dog.sitting())
        };
        let yaw_rad = wrap(footprint.heading_rad).clamp(-0.7, 0.7);
        self.turns[foot] = turn(yaw_rad, if leg.is_fore { 95.0 } else { 50.0 } * DEG * folded, 0.0);
        self.turns[cannon] = turn(yaw_rad, pitch_rad, 0.0);
        let wrist = toes + self.turns[cannon] * (bind[cannon] - bind[foot]);
        // A shoulder blade slides over the ribs, and either root gives way sooner than let a paw slip.
        let (parent, slide) = if leg.is_fore { (CHEST, 0.25) } else { (HIPS, 0.05) };
        let [upper_m, lower_m] = [(upper, lower), (lower, cannon)].map(|(from, to)| bind[from].distance(bind[to]));
        let root = self.carried(upper, parent) + Vec3::Z * slide * ahead_m;
        let root = wrist + (root - wrist).clamp_length_max(0.99 * (upper_m + lower_m));
        let way = if leg.is_fore { Vec3::NEG_Z } else { vec3(leg.side.sign() * (0.1 + 0.3 * dog.sitting()), 0.3, 1.0) };
        let middle = middle_joint(root, wrist, way, upper_m, lower_m);
        self.at[upper] = root;
        self.at[lower] = middle;
        self.at[cannon] = wrist;
        self.at[foot] = toes;
        for (bone, next) in [(upper, lower), (lower, cannon)] {
            let [from, to] = [bind, &self.at].map(|joints| (joints[next] - joints[bone]).normalize());
            self.turns[bone] = Quat::from_rotation_arc(from, to);
        }
    }
}
