//! Finding the OpenXR loader.

use anyhow::Result;
use openxr as xr;

#[cfg(feature = "static-loader")]
pub fn load_loader() -> Result<xr::Entry> {
    Ok(xr::Entry::linked(&())?)
}

/// Windows has no loader of its own, but SteamVR brings one.
#[cfg(not(feature = "static-loader"))]
pub fn load_loader() -> Result<xr::Entry> {
    use anyhow::Context;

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
