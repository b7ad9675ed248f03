//! The headset, through OpenXR 1.0 on Vulkan. This is the only module with `unsafe` code.
#![allow(unsafe_code)]

mod controllers;
mod discard;
mod eyes;
#[expect(clippy::disallowed_methods, reason = "the display's clock is checked against the computer's")]
mod headset;
mod jumps;
mod lifecycle;
mod loader;
mod pacing;
mod process;
mod profiles;
mod runtime;
mod stereo;
mod stillness;
mod swapchain;
mod vulkan;

use glam::{Quat, Vec3};
use openxr as xr;

use base::space::Pose;
pub use discard::{CLOSING_TIME, discard};
pub use headset::{Headset, Preferences};
pub use loader::load_loader;
#[cfg(windows)]
pub use process::keep_display_awake;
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

/// A runtime goes on giving valid poses for what it has lost sight of.
fn is_tracked(location: xr::SpaceLocation) -> bool {
    let tracked = xr::SpaceLocationFlags::POSITION_TRACKED | xr::SpaceLocationFlags::ORIENTATION_TRACKED;
    valid_pose(location).is_some() && location.location_flags.contains(tracked)
}
