//! Picking an item up, carrying it and putting it down.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::colliders::Colliders;
use crate::event::{Event, UserEvent};
use assets::model::ModelInstance;
use base::clock::TICK_S;
use base::input::{Hand, UserInput};
use base::space::{Pose, at_height};
use scene::{Item, Scene};
use sim::Simulation;

/// The hand lies this far behind a controller's tip.
const HANDLE_M: f32 = 0.12;
/// A hand takes an item from this far outside it.
pub const GRASP_M: f32 = 0.05;
/// Nothing stops a hand at a table top, so an item that is let go this far into one still ends on it.
const SUNK_M: f32 = 0.15;
const GRAVITY_MPS2: f32 = 9.8;
const RIGHTING_RPS: f32 = 10.0;

#[derive(Clone, Copy)]
enum State {
    Resting,
    /// `grasp` is its pose in the hand's frame.
    Held {
        side: usize,
        grasp: Pose,
    },
    Settling {
        rest: Pose,
        falling_mps: f32,
    },
}

struct MovableItem {
    state: State,
    /// At the tick before, and the latest.
    poses: [Pose; 2],
    /// Where it last stood.
    home: Pose,
}

pub struct Items {
    /// In the scene's order.
    loose: Vec<MovableItem>,
    /// For each hand: its trigger and grip at the tick before.
    closed: [[bool; 2]; 2],
    /// For each hand: its trigger has had to do with an item since it was last let go.
    claimed: [bool; 2],
}

fn middle(item: &Item, pose: &Pose) -> Vec3 {
    pose.position + pose.rotation * item.shape.bounds.0.midpoint(item.shape.bounds.1)
}

/// Between a ball round the item and the line along which the hand takes things.
fn gap_m(item: &Item, pose: &Pose, hand: &Hand) -> Option<f32> {
    let (aim, middle) = (hand.aim?, middle(item, pose));
    let along_m = (middle - aim.position).dot(aim.forward()).clamp(-HANDLE_M, hand.reach_m);
    Some(
        middle.distance(aim.position + aim.forward() * along_m)
            - (item.shape.bounds.1 - item.shape.bounds.0).max_element() / 2.0,
    )
}

fn upright(rotation: Quat) -> Quat {
    (Quat::from_rotation_arc((rotation * Vec3::Y).normalize(), Vec3::Y) * rotation).normalize()
}

/// None while the hand is untracked. A mouse cannot tilt an item or lift it, so that stays upright and rides over
/// what is in its way.
fn carried(item: &Item, grasp: &Pose, input: &UserInput, side: usize, colliders: &Colliders) -> Option<Pose> {
    let (aim, is_mouse) = (input.hands[side].aim?, input.hands[side].reach_m > 0.0);
    let pose = Pose { position: aim.position + aim.rotation * grasp.position, rotation: aim.rotation * grasp.rotation };
    if !is_mouse {
        return Some(pose);
    }
    let lowest_m = colliders.surface_below(pose.position.with_y(input.head.position.y)) - item.shape.bounds.0.y;
    Some(Pose { position: pose.position.with_y(pose.position.y.max(lowest_m)), rotation: upright(pose.rotation) })
}

impl MovableItem {
    /// One that is let go inside a wall goes back to where it stood.
    fn let_go(&mut self, item: &Item, colliders: &Colliders, simulation: &Simulation) {
        let (pose, (low, high)) = (self.poses[1], item.shape.bounds);
        let (middle, rotation) = (middle(item, &pose), upright(pose.rotation));
        let above = middle.with_y(middle.y.max(0.0) + SUNK_M);
        let position =
            at_height(middle.xz() - (rotation * low.midpoint(high)).xz(), colliders.surface_below(above) - low.y);
        let rest = if colliders.is_filled(above, simulation) { self.home } else { Pose { position, rotation } };
        self.state = State::Settling { rest, falling_mps: 0.0 };
    }

    fn settle(&mut self, rest: Pose, falling_mps: f32) {
        let (pose, falling_mps) = (&mut self.poses[1], falling_mps + GRAVITY_MPS2 * TICK_S);
        pose.position = pose.position.move_towards(rest.position, falling_mps * TICK_S);
        pose.rotation = pose.rotation.rotate_towards(rest.rotation, RIGHTING_RPS * TICK_S);
        self.state = State::Settling { rest, falling_mps };
        if pose.position == rest.position && pose.rotation.angle_between(rest.rotation) < 0.01 {
            *pose = rest;
            self.home = rest;
            self.state = State::Resting;
        }
    }

    fn holder(&self) -> Option<usize> {
        if let State::Held { side, .. } = self.state { Some(side) } else { None }
    }
}

impl Items {
    pub fn new(scene: &Scene) -> Self {
        let loose = |item: &Item| MovableItem { state: State::Resting, poses: [item.pose(); 2], home: item.pose() };
        Self { loose: scene.items.iter().map(loose).collect(), closed: [[true; 2]; 2], claimed: [false; 2] }
    }

    /// `input` is in the scene's frame.
    pub fn tick(&mut self, input: &UserInput, colliders: &Colliders, simulation: &Simulation, events: &mut Vec<Event>) {
        let items = &simulation.scene.items;
        for (index, (item, loose)) in items.iter().zip(&mut self.loose).enumerate() {
            loose.poses[0] = loose.poses[1];
            match loose.state {
                State::Resting => {}
                State::Held { side, grasp } if input.hands[side].trigger || input.hands[side].grip => {
                    loose.poses[1] = carried(item, &grasp, input, side, colliders).unwrap_or(loose.poses[0]);
                }
                State::Held { .. } => {
                    loose.let_go(item, colliders, simulation);
                    events.push(Event::User(UserEvent::PutsDown(index)));
                }
                State::Settling { rest, falling_mps } => loose.settle(rest, falling_mps),
            }
        }
        for (side, hand) in input.hands.iter().enumerate() {
            let [trigger, grip] = std::mem::replace(&mut self.closed[side], [hand.trigger, hand.grip]);
            let closes = (hand.trigger && !trigger || hand.grip && !grip) && !self.holds(side);
            let is_in_view = |index: usize| {
                let middle = middle(&items[index], &self.loose[index].poses[1]);
                hand.reach_m == 0.0 || !colliders.hides(input.head.position, middle)
            };
            let nearest = closes.then(|| self.nearest(hand, items)).flatten();
            if let Some(((index, _), aim)) =
                nearest.filter(|&(index, gap_m)| gap_m < GRASP_M && is_in_view(index)).zip(hand.aim)
            {
                let (pose, into_hand) = (self.loose[index].poses[1], aim.rotation.inverse());
                let grasp =
                    Pose { position: into_hand * (pose.position - aim.position), rotation: into_hand * pose.rotation };
                self.loose[index].state = State::Held { side, grasp };
                events.push(Event::User(UserEvent::PicksUp(index)));
            }
            self.claimed[side] = hand.trigger && (self.claimed[side] || self.holds(side));
        }
    }

    pub fn moved(&self) -> impl Iterator<Item = (usize, Pose)> {
        let poses = self.loose.iter().map(|loose| loose.poses).enumerate();
        poses.filter(|(_, [before, now])| before != now).map(|(index, [_, now])| (index, now))
    }

    fn holds(&self, side: usize) -> bool {
        self.loose.iter().any(|loose| loose.holder() == Some(side))
    }

    /// With the gap to it. One that the other hand holds can be taken from it.
    pub fn nearest(&self, hand: &Hand, items: &[Item]) -> Option<(usize, f32)> {
        let gaps = items.iter().zip(&self.loose).map(|(item, loose)| gap_m(item, &loose.poses[1], hand));
        gaps.enumerate().filter_map(|(index, gap_m)| Some((index, gap_m?))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a trigger is pulled for anything but an item.
    pub fn leave_a_trigger(&self, input: &UserInput) -> bool {
        input.hands.iter().zip(self.claimed).any(|(hand, claimed)| hand.trigger && !claimed)
    }

    /// For drawing. What is held goes by this frame's own hand, as it would else trail behind it.
    pub fn instances(
        &self,
        input: &UserInput,
        colliders: &Colliders,
        items: &[Item],
        share: f32,
    ) -> Vec<ModelInstance> {
        let instance = |(item, loose): (&Item, &MovableItem)| {
            let held = if let State::Held { side, grasp } = loose.state {
                carried(item, &grasp, input, side, colliders)
            } else {
                None
            };
            ModelInstance::new(&item.shape, held.unwrap_or(loose.poses[0].lerp(&loose.poses[1], share)).matrix())
        };
        items.iter().zip(&self.loose).map(instance).collect()
    }
}
