//! The presets of picture quality. None of them changes what the agents do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A preset of picture quality.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Every pixel is drawn, with soft and fine shadows.
    #[default]
    High,
    /// 56% of the pixels are drawn and then enlarged, with the same shadows.
    Medium,
    /// 30% of the pixels are drawn and then enlarged, with hard shadows.
    Low,
}

/// What a preset means to the renderer.
pub struct Detail {
    /// Of the target's width and height. The picture is then enlarged to fill it.
    pub resolution: f32,
    /// A level of detail is used once its error is this small on screen. The worst spots are a few times the estimate.
    pub tolerance_px: f32,
    pub anisotropy: u16,
    /// Soft edges to shadows, and a fine map for those within reach.
    pub has_fine_shadows: bool,
}

impl Preset {
    pub fn name(self) -> &'static str {
        match self {
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        }
    }

    pub fn detail(self) -> Detail {
        match self {
            Self::High => Detail { resolution: 1.0, tolerance_px: 0.5, anisotropy: 8, has_fine_shadows: true },
            Self::Medium => Detail { resolution: 0.75, tolerance_px: 0.6, anisotropy: 4, has_fine_shadows: true },
            Self::Low => Detail { resolution: 0.55, tolerance_px: 0.7, anisotropy: 2, has_fine_shadows: false },
        }
    }
}
