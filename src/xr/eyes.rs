//! The eyes' direction, by XR_EXT_eye_gaze_interaction.

use anyhow::Result;
use glam::Quat;
use openxr as xr;

use super::pose;
use base::input::EyeTracker;

pub const PROFILE: &str = "/interaction_profiles/ext/eye_gaze_interaction";
pub const GAZE: &str = "/user/eyes_ext/input/gaze_ext/pose";

pub fn find_tracker(instance: &xr::Instance, system: xr::SystemId) -> EyeTracker {
    if instance.exts().ext_eye_gaze_interaction.is_none() {
        return EyeTracker::NoExtension;
    }
    let mut gaze = xr::sys::SystemEyeGazeInteractionPropertiesEXT {
        ty: xr::sys::SystemEyeGazeInteractionPropertiesEXT::TYPE,
        next: std::ptr::null_mut(),
        supports_eye_gaze_interaction: false.into(),
    };
    let mut properties = xr::sys::SystemProperties::out((&raw mut gaze).cast());
    // SAFETY: both structures outlive the call, and the extension of the chained one is enabled.
    unsafe { (instance.fp().get_system_properties)(instance.as_raw(), system, properties.as_mut_ptr()) };
    if gaze.supports_eye_gaze_interaction.into() { EyeTracker::Supported } else { EyeTracker::Unsupported }
}

pub struct EyeGaze {
    /// A set of its own, which is active only for a study that asks for gaze.
    pub set: xr::ActionSet,
    space: xr::Space,
    _action: xr::Action<xr::Posef>,
}

impl EyeGaze {
    pub fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self> {
        let instance = session.instance();
        let set = instance.create_action_set("eyes", "Eyes", 0)?;
        let action = set.create_action::<xr::Posef>("gaze", "Gaze", &[])?;
        instance.suggest_interaction_profile_bindings(
            instance.string_to_path(PROFILE)?,
            &[xr::Binding::new(&action, instance.string_to_path(GAZE)?)],
        )?;
        Ok(Self { space: action.create_space(session, xr::Path::NULL, xr::Posef::IDENTITY)?, set, _action: action })
    }

    /// Relative to the head. A sample that is valid but not tracked is one that the runtime itself doubts.
    pub fn read(&self, head: &xr::Space, time: xr::Time) -> Option<Quat> {
        let required = xr::SpaceLocationFlags::ORIENTATION_VALID | xr::SpaceLocationFlags::ORIENTATION_TRACKED;
        let location = self.space.locate(head, time).ok()?;
        location.location_flags.contains(required).then(|| pose(location.pose).rotation)
    }
}
