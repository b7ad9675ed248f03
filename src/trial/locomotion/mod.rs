//! Getting around a scene that is larger than the room, and touching what is in it.
//!
//! All of it comes down to one *shift*: where the user has been carried from where their feet alone would be.

mod colliders;
mod items;
pub mod marks;
mod reset;
mod smooth;
mod sticks;
mod surfaces;
mod teleport;
#[cfg(test)]
mod tests;
pub mod touch;

use std::f32::consts::FRAC_PI_6;

use glam::{Vec2, Vec3};

use crate::event::Event;
use crate::event::UserEvent;
use assets::model::ModelInstance;
use base::clock::TICK_S;
use base::input::UserInput;
use base::locomotion::{AllowedLocomotion, LocomotionMethod};
use base::space::{Placement, Pose, wrap};
use colliders::Colliders;
use items::Items;
use reset::Resets;
pub use reset::SMALLEST_ROOM_M;
use scene::Scene;
use sim::Simulation;
use sticks::{StickCommand, StickInput};
use teleport::{TeleportArc, TeleportFade};

const SNAP_RAD: f32 = FRAC_PI_6;
/// From a solid, the distances at which the view is black and at which it is clear. The eyes sit beside the head's
/// middle, and must not get through.
const FADE_M: [f32; 2] = [0.08, 0.18];

/// What the user has to be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    TurnRound,
    StepBack,
}

pub struct Locomotion {
    pub allowed: AllowedLocomotion,
    colliders: Colliders,
    items: Items,
    pub shift: Placement,
    /// The latest tick's smooth step.
    glide: Vec2,
    sticks: StickInput,
    blink: Option<TeleportFade>,
    resets: Resets,
    /// The latest tick's input, in the scene. None before the first.
    latest: Option<UserInput>,
}

/// The shift that takes `from` to `to`.
fn carrying(from: Placement, to: Placement) -> Placement {
    to.place(&from.inverse())
}

fn turned(place: Placement, by_rad: f32) -> Placement {
    Placement { heading_rad: place.heading_rad + by_rad, ..place }
}

impl Locomotion {
    pub fn new(scene: &Scene) -> Self {
        Self {
            allowed: AllowedLocomotion::default(),
            colliders: Colliders::new(scene),
            items: Items::new(scene),
            shift: Placement::default(),
            glide: Vec2::ZERO,
            sticks: StickInput::default(),
            blink: None,
            resets: Resets::default(),
            latest: None,
        }
    }

    /// Takes the input as if the user had only ever walked, and returns it as it is in the scene.
    pub fn tick(&mut self, walked: &UserInput, simulation: &Simulation, events: &mut Vec<Event>) -> UserInput {
        self.glide = Vec2::ZERO;
        let moved_by = if walked.focused { self.carry(walked, simulation) } else { (self.let_go(), None).1 };
        // A recorded track brings its own.
        let input = UserInput { moved_by: moved_by.or(walked.moved_by), ..self.shifted(walked) };
        if let Some(before) = self.latest.replace(input) {
            report(&before, &input, events);
        }
        self.items.tick(&input, &self.colliders, simulation, events);
        input
    }

    /// Whether a trigger is pulled for anything but an item.
    pub fn leaves_a_trigger(&self, input: &UserInput) -> bool {
        self.items.leave_a_trigger(input)
    }

    /// The items, for drawing. `input` is this frame's, in the scene.
    pub fn instances(&self, input: &UserInput, simulation: &Simulation, share: f32) -> Vec<ModelInstance> {
        self.items.instances(input, &self.colliders, &simulation.scene.items, share)
    }

    /// Those that the latest tick has moved, by id.
    pub fn moved_items(&self, scene: &Scene) -> Vec<(String, Pose)> {
        self.items.moved().map(|(index, pose)| (scene.items[index].id.clone(), pose)).collect()
    }

    /// A tick in which time stands still.
    pub fn pause(&mut self, walked: &UserInput) -> UserInput {
        self.let_go();
        self.shifted(walked)
    }

    /// Puts the scene's start back on the real tile.
    pub fn return_to_tile(&mut self) {
        self.let_go();
        self.shift = Placement::default();
    }

    /// Puts the scene's start where the user stands and faces. `feet` is in the room's frame.
    pub fn start_from(&mut self, scene: &Scene, feet: Placement) {
        self.shift = carrying(scene.start().place(&feet), scene.start());
    }

    fn let_go(&mut self) {
        (self.sticks, self.resets, self.blink, self.glide) = Default::default();
    }

    fn shifted(&self, walked: &UserInput) -> UserInput {
        if self.shift == Placement::default() { *walked } else { walked.moved(&self.shift) }
    }

    fn carry(&mut self, walked: &UserInput, simulation: &Simulation) -> Option<LocomotionMethod> {
        let feet = walked.head.on_ground();
        let place = self.shift.place(&feet);
        let room = walked.play_area.filter(|_| self.allowed.allows(LocomotionMethod::Reset));
        if let Some(extra_rad) = room.and_then(|room| self.resets.follow(&room, feet, walked.tracked)) {
            (self.sticks, self.blink) = Default::default();
            self.shift = carrying(feet, turned(place, extra_rad));
            return Some(LocomotionMethod::Reset);
        }
        let gesture = self.sticks.follow(&walked.hands, &self.allowed);
        if let Some(blink) = &mut self.blink {
            let landing = blink.tick();
            self.blink.take_if(|blink| blink.is_over());
            // Somebody may have stepped there meanwhile.
            let position = landing.filter(|&spot| self.colliders.may_land(spot, simulation))?;
            self.shift = carrying(feet, Placement { position, ..place });
            return Some(LocomotionMethod::Teleport);
        }
        match gesture {
            Some(StickCommand::Turn { to_the_left }) => {
                self.shift = carrying(feet, turned(place, if to_the_left { SNAP_RAD } else { -SNAP_RAD }));
                return Some(LocomotionMethod::SnapTurn);
            }
            Some(StickCommand::Release { hand }) => {
                let throw = self.latest.and_then(|latest| TeleportArc::new(&latest, hand, &self.colliders, simulation));
                self.blink = throw.and_then(|throw| throw.landing).map(TeleportFade::to);
            }
            None => {}
        }
        let stick = self.sticks.gliding?;
        self.glide = smooth::step(place, stick, &self.colliders, simulation);
        self.shift.position += self.glide;
        Some(LocomotionMethod::Smooth)
    }

    /// The shift for drawing a frame that lies `share` of a tick on. A reset goes by this frame's own head, as a
    /// turn that lagged would judder.
    pub fn drawn_shift(&self, walked: &UserInput, share: f32) -> Placement {
        let shift = Placement { position: self.shift.position - self.glide * (1.0 - share), ..self.shift };
        let feet = walked.head.on_ground();
        match walked.play_area.and_then(|room| self.resets.extra_since_tick(&room, feet)) {
            Some(extra_rad) => carrying(feet, turned(shift.place(&feet), extra_rad)),
            None => shift,
        }
    }

    /// From 0 in a blink or inside a solid, to 1.
    pub fn brightness(&self, head: Vec3, simulation: &Simulation, share: f32) -> f32 {
        let [black_m, clear_m] = FADE_M;
        let clear = (self.colliders.distance(head, clear_m, simulation) - black_m) / (clear_m - black_m);
        clear.clamp(0.0, 1.0).powi(2) * self.blink.as_ref().map_or(1.0, |blink| blink.brightness(share * TICK_S))
    }

    pub fn prompt(&self, simulation: &Simulation) -> Option<Prompt> {
        let head = self.latest?.head.position;
        match self.resets.turn() {
            Some(_) => Some(Prompt::TurnRound),
            None => (self.colliders.distance(head, FADE_M[1], simulation) <= FADE_M[0]).then_some(Prompt::StepBack),
        }
    }
}

fn report(before: &UserInput, now: &UserInput, events: &mut Vec<Event>) {
    let lasting = [
        (LocomotionMethod::Reset, [UserEvent::StartsReset, UserEvent::EndsReset]),
        (LocomotionMethod::Smooth, [UserEvent::StartsGliding, UserEvent::StopsGliding]),
    ];
    for (means, [start, end]) in lasting {
        let [was, is] = [before, now].map(|input| input.moved_by == Some(means));
        events.extend((was != is).then_some(Event::User(if is { start } else { end })));
    }
    let [from, to] = [before, now].map(|input| input.head.on_ground());
    match now.moved_by {
        Some(LocomotionMethod::Teleport) => {
            events.push(Event::User(UserEvent::Teleports { distance_m: from.position.distance(to.position) }));
        }
        Some(LocomotionMethod::SnapTurn) => {
            let is_to_the_left = wrap(to.heading_rad - from.heading_rad) > 0.0;
            events.push(Event::User(UserEvent::SnapTurns { is_to_the_left }));
        }
        _ => {}
    }
}
