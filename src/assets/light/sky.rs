//! The sun and the sky, as a scene sets them.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};
use base::space::{at_height, direction};

/// The sky, the sun and the brightness of the picture.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lighting {
    /// The weather and the time of day.
    sky: Sky,
    /// The direction towards the sun, as a heading in degrees. Without this key it is 145, so that the sun is behind a
    /// user who faces +z. A model's own sun is ignored.
    #[schemars(range(min = -720, max = 720))]
    sun_heading_deg: Option<f32>,
    /// The height of the sun above the horizon, in degrees. Without this key it depends on the `sky`.
    #[schemars(range(min = 1, max = 89))]
    sun_elevation_deg: Option<f32>,
    /// How much brighter or darker the picture is than the automatic exposure makes it, in stops. Each stop doubles the
    /// brightness.
    #[schemars(range(min = -4, max = 4))]
    exposure: f32,
}

/// The weather and the time of day.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
enum Sky {
    /// It is a sunny day, and the sun is 43° high by default. The sun counts as 1,500 lux against the lamps of the
    /// models.
    #[default]
    Day,
    /// It is a cloudy day, and the sun is 50° high by default.
    Overcast,
    /// The light is warm, and the sun is 16° high by default.
    Evening,
    /// It is dark, with a faint light that is 40° high by default.
    Night,
}

/// Colours are linear.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    pub to_sun: Vec3,
    pub sun: Vec3,
    /// As they look.
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub cloud: Vec3,
    /// The share of the sky under cloud.
    pub cover: f32,
    /// As they light things: the sky from above, and open ground from below.
    pub above: Vec3,
    pub below: Vec3,
    /// How bright the place is to seem, against a day.
    pub mood: f32,
    /// The scene's own change to that.
    pub gain: f32,
}

impl Default for Daylight {
    fn default() -> Self {
        Self {
            // Behind the start tile, so that the people who face a participant are lit.
            to_sun: Vec3::new(0.42, 0.68, -0.6).normalize(),
            sun: Vec3::new(1.5, 1.38, 1.2),
            zenith: Vec3::new(0.13, 0.3, 0.75),
            horizon: Vec3::new(0.62, 0.74, 0.9),
            cloud: Vec3::splat(1.05),
            cover: 0.0,
            above: Vec3::new(0.42, 0.48, 0.6),
            below: Vec3::new(0.4, 0.35, 0.29),
            mood: 1.0,
            gain: 1.0,
        }
    }
}

impl Lighting {
    pub fn check(&self) -> Checked {
        check_range("sun_heading_deg", self.sun_heading_deg.unwrap_or(0.0), -720.0..=720.0)?;
        check_range("sun_elevation_deg", self.sun_elevation_deg.unwrap_or(45.0), 1.0..=89.0)?;
        check_range("exposure", self.exposure, -4.0..=4.0)
    }

    pub fn daylight(&self) -> Daylight {
        let day = Daylight::default();
        let with = |colors: [[f32; 3]; 6], cover, mood| {
            let [sun, zenith, horizon, cloud, above, below] = colors.map(Vec3::from);
            Daylight { sun, zenith, horizon, cloud, cover, above, below, mood, ..day }
        };
        #[rustfmt::skip]
        let (light, usual_deg) = match self.sky {
            Sky::Day => (day, day.to_sun.y.asin().to_degrees()),
            Sky::Overcast => (with([
                [0.2, 0.19, 0.18], [0.55, 0.6, 0.68], [0.72, 0.75, 0.79],
                [0.85, 0.86, 0.88], [0.9, 0.93, 1.0], [0.32, 0.3, 0.28],
            ], 0.3, 0.85), 50.0),
            Sky::Evening => (with([
                [1.5, 0.95, 0.5], [0.1, 0.2, 0.5], [0.85, 0.66, 0.52],
                [1.0, 0.68, 0.5], [0.36, 0.38, 0.5], [0.22, 0.17, 0.13],
            ], 0.0, 0.72), 16.0),
            Sky::Night => (with([
                [0.04, 0.05, 0.07], [0.003, 0.005, 0.016], [0.025, 0.028, 0.05],
                [0.03, 0.03, 0.04], [0.035, 0.042, 0.07], [0.02, 0.02, 0.025],
            ], 0.0, 0.3), 40.0),
        };
        let heading_rad = self.sun_heading_deg.map_or(day.to_sun.x.atan2(day.to_sun.z), f32::to_radians);
        let (sin, cos) = self.sun_elevation_deg.unwrap_or(usual_deg).to_radians().sin_cos();
        Daylight { to_sun: at_height(direction(heading_rad) * cos, sin), gain: self.exposure.exp2(), ..light }
    }
}
