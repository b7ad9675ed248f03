//! Four paws that stay where they were put down, and step in the rhythm of a walk or a trot.

use std::f32::consts::PI;

use glam::{Vec2, Vec3Swizzles};

use super::rig::{DogRig, Leg};
use crate::math::{decay, ease, lerp};
use base::space::{Placement, wrap};

/// When each of `Leg::ALL` lifts, as a share of a stride. A walk has four beats, and a trot moves diagonal pairs.
const WALK: [f32; 4] = [0.0, 0.2, 0.5, 0.7];
const TROT: [f32; 4] = [0.0, 0.5, 0.5, 1.0];
/// The share of a stride that a paw is down, in each.
const DUTY: [f32; 2] = [0.64, 0.48];
/// It breaks into a trot at the second, and falls back at the first.
const CHANGES_MPS: [f32; 2] = [0.85, 1.05];
/// How far the body moves on over a paw that is down.
const LONGEST_STANCE_M: f32 = 0.33;
/// At rest a paw may be this far from its place. At the second it steps, even out of turn.
const SLACK_M: [f32; 2] = [0.03, 0.24];
/// Where the hind paws go for sitting, from where they stand.
const TUCKED: Vec2 = Vec2::new(0.03, 0.3);

#[derive(Clone, Copy)]
pub struct Paw {
    pub footprint: Placement,
    /// Where it left the ground, and how far through the air it is, from 0 to 1.
    swing: Option<(Placement, f32)>,
    beat: f32,
}

impl Paw {
    pub fn swing_share(&self) -> Option<f32> {
        self.swing.map(|(_, share)| share)
    }
}

pub struct Gait {
    pub paws: [Paw; 4],
    pub place: Placement,
    pub speed_mps: f32,
    pub turn_rps: f32,
    /// Through the stride, from 0 to 1.
    pub phase: f32,
    /// From 0, a walk, to 1.
    pub trot: f32,
    trots: bool,
}

/// A paw's place under the body.
pub fn home(rig: &DogRig, leg: Leg, sitting: f32) -> Vec2 {
    let tucked = if leg.is_fore { Vec2::ZERO } else { TUCKED * Vec2::new(leg.side.sign(), 1.0) };
    rig.bind[leg.bones()[3]].xz() + tucked * sitting
}

impl Gait {
    pub fn new(rig: &DogRig, place: Placement) -> Self {
        let paw = |leg| Paw {
            footprint: Placement { position: place.point(home(rig, leg, 0.0)), ..place },
            swing: None,
            beat: 0.9,
        };
        Self { paws: Leg::ALL.map(paw), place, speed_mps: 0.0, turn_rps: 0.0, phase: 0.95, trot: 0.0, trots: false }
    }

    /// How high a paw is lifted now.
    pub fn lift_m(&self, paw: &Paw) -> f32 {
        paw.swing_share().map_or(0.0, |share| (0.03 + 0.028 * self.speed_mps.min(2.0)) * (PI * share).sin())
    }

    pub fn advance(&mut self, rig: &DogRig, place: Placement, velocity: Vec2, sits: bool, dt_s: f32) {
        let turned_rad = wrap(place.heading_rad - std::mem::replace(&mut self.place, place).heading_rad);
        self.turn_rps = lerp(self.turn_rps, turned_rad / dt_s, decay(dt_s, 0.08));
        self.speed_mps = velocity.length();
        let pace_mps = self.speed_mps + 0.3 * self.turn_rps.abs();
        self.trots = pace_mps > CHANGES_MPS[usize::from(!self.trots)];
        self.trot = lerp(self.trot, f32::from(self.trots), decay(dt_s, 0.15));
        let strides_hz = 1.45 + 0.6 * pace_mps;
        let stance_s = (lerp(DUTY[0], DUTY[1], self.trot) / strides_hz).min(LONGEST_STANCE_M / pace_mps.max(0.01));
        let swing_s = strides_hz.recip() - stance_s;
        self.phase = (self.phase + strides_hz * dt_s).fract();
        for (index, (paw, leg)) in self.paws.iter_mut().zip(Leg::ALL).enumerate() {
            let home = home(rig, leg, f32::from(sits));
            let beat = (self.phase - lerp(WALK[index], TROT[index], self.trot)).rem_euclid(1.0);
            let is_due = beat + 0.5 < std::mem::replace(&mut paw.beat, beat);
            let off_m = paw.footprint.position.distance(place.point(home));
            let steps = if is_due { pace_mps > 0.1 || off_m > SLACK_M[0] } else { off_m > SLACK_M[1] };
            if paw.swing.is_none() && steps {
                paw.swing = Some((paw.footprint, 0.0));
            }
            let Some((from, share)) = paw.swing else { continue };
            let share = (share + dt_s / swing_s).min(1.0);
            // It lands where its place will be halfway through its time on the ground.
            let ahead_s = (1.0 - share) * swing_s + stance_s / 2.0;
            let heading_rad = place.heading_rad + (self.turn_rps * ahead_s).clamp(-0.6, 0.6);
            let body = Placement { position: place.position + velocity * ahead_s, heading_rad };
            let narrowed = home * Vec2::new(1.0 - 0.3 * ease(0.2, 1.5, self.speed_mps), 1.0);
            paw.footprint =
                from.lerp(&Placement { position: body.point(narrowed), heading_rad }, ease(0.0, 1.0, share));
            paw.swing = (share < 1.0).then_some((from, share));
        }
    }
}
