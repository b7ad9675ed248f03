//! The participant places the guide (section 4.2).
//!
//! A trigger sends it to where that hand points on the floor, and a stick turns it. Holding the trigger with the
//! hand on the exhibit confirms.

pub(crate) mod bisquare;
pub mod fit;

use glam::{Vec2, Vec3Swizzles};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use base::clock::TICK_S;
use base::input::UserInput;
use base::space::{Placement, Pose, wrap};
use scene::parameters::guide_model;
use scene::{Exhibit, Scene};
use sim::Simulation;
use sim::guide::floor::FreeFloor;
use sim::guide::{Guide, frt};

const TURN_DPS: f32 = 60.0;
/// A stick at rest is never quite in the middle.
const STICK_SLACK: f32 = 0.3;
const CONFIRM_S: f32 = 1.0;
/// The exhibit as something to point at: an upright cylinder.
const EXHIBIT_RADIUS_M: f32 = 0.35;
const EXHIBIT_HEIGHTS_M: std::ops::Range<f32> = 0.3..3.0;
/// From the hand.
const REACH_M: f32 = 8.0;
/// Steadies the hand, and keeps the jolt of letting go out of the answer.
const SMOOTHING_S: f32 = 0.1;

/// The method that a placement is for.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlacementMethod {
    /// The spot is recorded from the exhibit, along the line to the participant, for PAVAL's curves.
    Paval,
    /// The spot is recorded from the exhibit's front, for FRT.
    Frt,
    /// The spot is recorded from the participant's feet, for FRU.
    Fru,
}

impl PlacementMethod {
    pub const ALL: [Self; 3] = [Self::Paval, Self::Frt, Self::Fru];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The frame that its method works in.
    pub fn frame(self, exhibit: &Exhibit, user: Placement) -> Placement {
        match self {
            Self::Paval => guide_model::frame(exhibit.anchor(), user),
            Self::Frt => frt::frame(exhibit),
            Self::Fru => Placement { position: user.position, ..guide_model::frame(exhibit.anchor(), user) },
        }
    }
}

/// One placement, in its method's frame.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct GuideSpot {
    pub method: PlacementMethod,
    /// From the user to the exhibit.
    pub distance_m: f32,
    pub x: f32,
    pub z: f32,
    pub heading_deg: f32,
}

impl GuideSpot {
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}

/// What a hand points at, and how far along its aim that is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Floor(Vec2, f32),
    Exhibit(f32),
    Nothing,
}

pub struct PlacementTask {
    pub purpose: PlacementMethod,
    pub exhibit: Exhibit,
    /// Where the guide is to be.
    pub spot: Placement,
    /// The hand that was used last.
    pub hand: usize,
    pub placed: Option<GuideSpot>,
    has_moved: bool,
    /// What the pull that is under way began on. The one that started the trial does nothing.
    pulls: [Option<Aim>; 2],
    confirming_s: f32,
}

impl PlacementTask {
    /// At the exhibit nearest to the start. None without an exhibit or a guide.
    pub fn new(purpose: PlacementMethod, scene: &Scene) -> Option<Self> {
        let distance_m = |exhibit: &&Exhibit| exhibit.anchor().distance(scene.user.position);
        Some(Self {
            purpose,
            exhibit: scene.exhibits.iter().min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))?.clone(),
            spot: scene.agents[scene.guide_index()?].place(),
            hand: 1,
            placed: None,
            has_moved: false,
            pulls: [Some(Aim::Nothing); 2],
            confirming_s: 0.0,
        })
    }

    fn on_floor(aim: &Pose) -> Aim {
        let along_m = -aim.position.y / aim.forward().y;
        let point = (aim.position + aim.forward() * along_m).xz();
        if (0.0..REACH_M).contains(&along_m) { Aim::Floor(point, along_m) } else { Aim::Nothing }
    }

    pub fn aim(&self, aim: &Pose) -> Aim {
        let (level, to_exhibit) = (aim.forward().xz(), self.exhibit.anchor() - aim.position.xz());
        let along_m = to_exhibit.dot(level) / level.length_squared().max(1e-6);
        let nearest = aim.position + aim.forward() * along_m;
        let is_on_exhibit = along_m > 0.0
            && nearest.xz().distance(self.exhibit.anchor()) < EXHIBIT_RADIUS_M
            && EXHIBIT_HEIGHTS_M.contains(&nearest.y);
        let is_carrying = matches!(self.pulls[self.hand], Some(Aim::Floor(..)));
        if is_on_exhibit && !is_carrying { Aim::Exhibit(along_m) } else { Self::on_floor(aim) }
    }

    /// A guide who has not been moved is nobody's choice.
    pub fn may_confirm(&self) -> bool {
        self.has_moved
    }

    pub fn share_confirmed(&self) -> f32 {
        (self.confirming_s / CONFIRM_S).min(1.0)
    }

    /// `input` is in the scene's frame.
    pub fn tick(&mut self, input: &UserInput, simulation: &mut Simulation) {
        let (user, mut is_confirming) = (input.head.on_ground(), false);
        for (index, hand) in input.hands.iter().enumerate() {
            let is_new = hand.trigger && self.pulls[index].is_none();
            self.hand = if is_new { index } else { self.hand };
            let aim = hand.aim.map_or(Aim::Nothing, |aim| self.aim(&aim));
            self.pulls[index] = hand.trigger.then(|| self.pulls[index].unwrap_or(aim));
            match (self.pulls[index].filter(|_| index == self.hand), aim) {
                (Some(Aim::Floor(..)), Aim::Floor(point, _)) => {
                    let share = if is_new { 1.0 } else { TICK_S / SMOOTHING_S };
                    self.carry(self.spot.position.lerp(point, share), user.position, simulation);
                }
                (Some(Aim::Exhibit(_)), Aim::Exhibit(_)) => is_confirming = self.may_confirm(),
                _ => {}
            }
            // Pushed to the right, it turns the guide clockwise as seen from above.
            let push = (hand.stick.x.abs() - STICK_SLACK).max(0.0).copysign(hand.stick.x) / (1.0 - STICK_SLACK);
            self.spot.heading_rad = wrap(self.spot.heading_rad - push * TURN_DPS.to_radians() * TICK_S);
        }
        self.confirming_s = if is_confirming { self.confirming_s + TICK_S } else { 0.0 };
        let Some(agent) = simulation.guide.map(|guide| guide.agent) else { return };
        if let Some(mut guide) = simulation.component::<Guide>(agent) {
            guide.sent_to = Some(self.spot);
        }
        // What counts is what the participant has seen.
        let seen = simulation.agents[agent];
        let is_still = seen.arrived && wrap(seen.place.heading_rad - self.spot.heading_rad).abs() < 0.01;
        if self.confirming_s >= CONFIRM_S && is_still && input.tracked {
            let frame = self.purpose.frame(&self.exhibit, user);
            let Vec2 { x, y: z } = frame.inverse().point(seen.place.position);
            let heading_deg = wrap(seen.place.heading_rad - frame.heading_rad).to_degrees();
            let distance_m = user.position.distance(self.exhibit.anchor());
            self.placed = Some(GuideSpot { method: self.purpose, distance_m, x, z, heading_deg });
        }
    }

    /// Anywhere will do where a body fits.
    fn carry(&mut self, point: Vec2, user: Vec2, simulation: &Simulation) {
        let walking = &simulation.scene.walking;
        let floor = FreeFloor::new(&simulation.ground.walls, user, walking.radius_m + 0.02);
        let floor = floor.keeping_off(user, walking.radius_m + walking.user_radius_m + 0.05).unscreened();
        if let Some(position) = floor.nearest_free(point) {
            self.spot.position = position;
            self.has_moved = true;
        }
    }
}
