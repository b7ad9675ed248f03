//! The arc that picks a spot, and the blink that hides the jump.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::colliders::Colliders;
use base::clock::TICK_S;
use base::input::UserInput;
use sim::Simulation;

/// It carries about 8.5 m from a hand at 1.2 m.
const THROW_MPS: f32 = 8.5;
const GRAVITY_MPS2: f32 = 9.8;
const STEP_S: f32 = 0.025;
/// Pointing higher is the way to call a teleport off.
const STEEPEST_DEG: f32 = 60.0;

pub struct TeleportArc {
    /// From the hand to where the arc is stopped.
    pub points: Vec<Vec3>,
    pub landing: Option<Vec2>,
}

impl TeleportArc {
    /// None while that hand is untracked.
    pub fn new(input: &UserInput, hand: usize, colliders: &Colliders, simulation: &Simulation) -> Option<Self> {
        let aim = input.hands[hand].aim?;
        let at = |time_s: f32| {
            aim.position + aim.forward() * THROW_MPS * time_s - Vec3::Y * GRAVITY_MPS2 * time_s * time_s / 2.0
        };
        let mut throw = Self { points: vec![aim.position], landing: None };
        // Someone whose head is in a wall has to be able to get out. Anyone else may not reach through one.
        let is_walled_in = colliders.distance(input.head.position, 0.01, simulation) == 0.0;
        let is_stopped = |from, to| !is_walled_in && colliders.stops(from, to, simulation);
        if aim.position.y <= 0.0 || is_stopped(input.head.position, aim.position) {
            return Some(throw);
        }
        let steps = if aim.forward().y > STEEPEST_DEG.to_radians().sin() { 3 } else { 120 };
        for step in 1..=steps {
            let (from, to) = (at((step - 1) as f32 * STEP_S), at(step as f32 * STEP_S));
            let (lands, to) = (to.y <= 0.0, if to.y <= 0.0 { from.lerp(to, from.y / (from.y - to.y)) } else { to });
            throw.points.push(to);
            if is_stopped(from, to) {
                break;
            }
            if lands {
                throw.landing = Some(to.xz()).filter(|&spot| colliders.may_land(spot, simulation));
                break;
            }
        }
        Some(throw)
    }
}

pub struct TeleportFade {
    landing: Vec2,
    ticks: u32,
}

impl TeleportFade {
    const CLOSING_TICKS: u32 = 8;
    const OPENING_TICKS: u32 = 14;

    pub fn to(landing: Vec2) -> Self {
        Self { landing, ticks: 0 }
    }

    /// Returns the landing on the tick of the jump.
    pub fn tick(&mut self) -> Option<Vec2> {
        self.ticks += 1;
        (self.ticks == Self::CLOSING_TICKS).then_some(self.landing)
    }

    pub fn is_over(&self) -> bool {
        self.ticks >= Self::CLOSING_TICKS + Self::OPENING_TICKS
    }

    /// It is black for a tick on each side of the jump.
    pub fn brightness(&self, past_tick_s: f32) -> f32 {
        let since = self.ticks as f32 + past_tick_s / TICK_S - Self::CLOSING_TICKS as f32;
        let ticks = if since < 0.0 { Self::CLOSING_TICKS } else { Self::OPENING_TICKS };
        ((since.abs() - 1.0) / (ticks - 1) as f32).clamp(0.0, 1.0).powi(2)
    }
}
