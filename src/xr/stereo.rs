//! The two ways to draw two eyes.

use anyhow::{Result, ensure};

use render::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Stereo {
    /// Both eyes in one pass, into one swapchain of two layers
    Multiview,
    /// A pass and a swapchain for each eye
    PerEye,
}

impl Stereo {
    pub fn choose(wanted: Option<Self>, runtime: &str, features: wgpu::Features) -> Result<Self> {
        let has_multiview = features.contains(Gpu::STEREO_FEATURES);
        ensure!(has_multiview || wanted != Some(Self::Multiview), "the GPU has no multiview. Leave out `--stereo`");
        // SteamVR reads a swapchain's second layer in the wrong layout, and Vulkan leaves open what that shows.
        let is_safe = has_multiview && !runtime.starts_with("SteamVR");
        Ok(wanted.unwrap_or(if is_safe { Self::Multiview } else { Self::PerEye }))
    }

    /// Of each swapchain, and so of each pass.
    pub fn layers(self) -> u32 {
        if self == Self::Multiview { 2 } else { 1 }
    }

    pub fn describe(self) -> &'static str {
        if self == Self::Multiview { "both eyes in one pass" } else { "a pass for each eye" }
    }
}
