//! The dog's bones, in the order in which tools/dog/rig.py writes them.

use anyhow::{Result, ensure};
use glam::Vec3;

use crate::{Joint, Side};

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
pub const JAW: usize = 5;
pub const TONGUE: usize = 6;
pub const LIP: usize = 7;
pub const TAIL: std::ops::Range<usize> = 8..12;
pub const BONES: usize = MIDDLE.len() + 2 * PAIRED.len();

const MIDDLE: [&str; 12] =
    ["Hips", "Spine", "Chest", "Neck", "Head", "Jaw", "Tongue", "Lip", "Tail1", "Tail2", "Tail3", "Tail4"];
const PAIRED: [&str; 10] = ["Ear", "Lid", "Arm", "Forearm", "Pastern", "Forepaw", "Thigh", "Shin", "Hock", "Hindpaw"];

pub fn ear(side: Side) -> usize {
    MIDDLE.len() + side as usize * PAIRED.len()
}

pub fn lid(side: Side) -> usize {
    ear(side) + 1
}

#[derive(Clone, Copy)]
pub struct Leg {
    pub side: Side,
    pub is_fore: bool,
}

impl Leg {
    /// In the order in which a walking dog lifts them.
    pub const ALL: [Self; 4] = [
        Self { side: Side::Left, is_fore: false },
        Self { side: Side::Left, is_fore: true },
        Self { side: Side::Right, is_fore: false },
        Self { side: Side::Right, is_fore: true },
    ];

    /// From the shoulder or hip down to the paw.
    pub fn bones(self) -> [usize; 4] {
        std::array::from_fn(|link| ear(self.side) + if self.is_fore { 2 } else { 6 } + link)
    }
}

pub struct DogRig {
    /// Each joint in the bind pose.
    pub bind: [Vec3; BONES],
}

impl DogRig {
    pub fn new(joints: &[Joint]) -> Result<Self> {
        let paired = ["Left", "Right"].into_iter().flat_map(|side| PAIRED.map(|name| format!("{side}{name}")));
        let names = MIDDLE.map(String::from).into_iter().chain(paired);
        ensure!(names.eq(joints.iter().take(BONES).map(|joint| joint.name.clone())), "these are not the dog's bones");
        Ok(Self { bind: std::array::from_fn(|bone| joints[bone].position) })
    }
}
