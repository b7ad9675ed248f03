//! Finding the OpenXR loader, the runtime and the headset.

use anyhow::{Context, Result, ensure};
use openxr as xr;

use super::{STEREO, eyes, vulkan};
use crate::render::Gpu;
use crate::study::entry::EyeTracker;

pub struct Runtime {
    pub gpu: Gpu,
    handles: vulkan::Handles,
    system: xr::SystemId,
    pub name: String,
    pub headset: String,
    pub eye_tracker: EyeTracker,
    instance: xr::Instance,
}

#[cfg(feature = "static-loader")]
fn load_loader() -> Result<xr::Entry> {
    Ok(xr::Entry::linked(&())?)
}

/// Windows has no loader of its own, but SteamVR brings one.
#[cfg(not(feature = "static-loader"))]
fn load_loader() -> Result<xr::Entry> {
    const STEAMVR: u32 = 250_820;
    let of_steamvr = || {
        let (app, library) = steamlocate::locate().ok()?.find_app(STEAMVR).ok()??;
        let file = if cfg!(windows) { "bin/win64/openxr_loader.dll" } else { "bin/linux64/libopenxr_loader.so" };
        Some(library.resolve_app_dir(&app).join(file))
    };
    // SAFETY: a library of this name, or at this place in SteamVR, is trusted to be an OpenXR loader.
    let entry = unsafe { xr::Entry::load(&()).ok().or_else(|| xr::Entry::load_from(&of_steamvr()?, &()).ok()) };
    entry.context("no OpenXR loader was found. Install SteamVR, or on Linux the package `libopenxr-loader1`")
}

impl Runtime {
    pub fn open() -> Result<Self> {
        let no_runtime =
            "no OpenXR runtime answers. Start SteamVR, and make it the OpenXR runtime under Settings > OpenXR";
        let entry = load_loader()?;
        let mut extensions = xr::ExtensionSet::default();
        let offered = entry.enumerate_extensions().context(no_runtime)?;
        extensions.khr_vulkan_enable2 = offered.khr_vulkan_enable2;
        extensions.ext_eye_gaze_interaction = offered.ext_eye_gaze_interaction;
        // SteamVR refuses 1.1.
        let application = xr::ApplicationInfo {
            application_name: "Copresence",
            api_version: xr::Version::new(1, 0, 0),
            ..Default::default()
        };
        let instance = entry.create_instance(&application, &extensions, &[], &()).context(no_runtime)?;
        let properties = instance.properties()?;
        let name = format!("{} {}", properties.runtime_name, properties.runtime_version);
        ensure!(
            extensions.khr_vulkan_enable2,
            "the OpenXR runtime `{name}` lacks XR_KHR_vulkan_enable2. Make SteamVR the OpenXR runtime"
        );
        let system = instance
            .system(xr::FormFactor::HEAD_MOUNTED_DISPLAY)
            .with_context(|| format!("the OpenXR runtime `{name}` finds no headset. Check its cables and power"))?;
        let (gpu, handles) =
            vulkan::open(&instance, system).context("cannot use the headset's GPU. Update the graphics driver")?;
        let (headset, eye_tracker) =
            (instance.system_properties(system)?.system_name, eyes::find_tracker(&instance, system));
        Ok(Self { gpu, handles, system, name, headset, eye_tracker, instance })
    }

    /// The instance lives for as long as this does.
    pub fn keep_alive(&self) -> impl Sized + use<> {
        self.instance.clone()
    }

    pub(super) fn create_session(
        &self,
    ) -> Result<(xr::Session<xr::Vulkan>, xr::FrameWaiter, xr::FrameStream<xr::Vulkan>)> {
        let guard = Box::new(self.gpu.device.clone());
        // SAFETY: the handles are those of `gpu`, which the guard keeps alive as long as the session.
        let created = unsafe { self.instance.create_session_with_guard(self.system, &self.handles.binding(), guard) };
        created.with_context(|| format!("`{}` refuses a session. Close other VR programs and restart it", self.name))
    }

    pub(super) fn eye_size(&self, scale: f32) -> Result<[u32; 2]> {
        let views = self.instance.enumerate_view_configuration_views(self.system, STEREO)?;
        let view = views.first().context("the headset has no stereo view")?;
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let sizes = [
            (view.recommended_image_rect_width, view.max_image_rect_width),
            (view.recommended_image_rect_height, view.max_image_rect_height),
        ];
        Ok(sizes.map(|(advised, most)| ((advised as f32 * scale) as u32).max(16).min(most).min(largest)))
    }
}
