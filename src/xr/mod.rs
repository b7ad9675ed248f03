//! The headset, through OpenXR 1.0 on Vulkan. This is the only module with `unsafe` code.
#![allow(unsafe_code)]

mod controllers;
mod eyes;
mod headset;
mod lifecycle;
mod loader;
mod pacing;
mod process;
mod profiles;
mod runtime;
mod stereo;
mod swapchain;
mod vulkan;

use glam::{Quat, Vec3};
use openxr as xr;

use crate::space::Pose;
pub use headset::{Headset, Preferences};
pub use loader::load_loader;
pub use process::{end_process, outlast_the_console};
pub use runtime::{Connection, Runtime};
pub use stereo::Stereo;

const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

fn pose(xr::Posef { position: at, orientation: turn }: xr::Posef) -> Pose {
    let rotation = Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w);
    Pose {
        position: Vec3::new(at.x, at.y, at.z),
        rotation: if rotation.length() > 0.5 { rotation.normalize() } else { Quat::IDENTITY },
    }
}

fn valid_pose(location: xr::SpaceLocation) -> Option<Pose> {
    let valid = xr::SpaceLocationFlags::POSITION_VALID | xr::SpaceLocationFlags::ORIENTATION_VALID;
    location.location_flags.contains(valid).then(|| pose(location.pose))
}
