//! The key `place`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The ground and the surroundings of a scene.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// The scene is on open, paved ground.
    #[default]
    Open,
    /// The scene is in a town square, whose houses stand at least 5 m clear of everyone.
    Courtyard,
    /// No ground is drawn. Use this with models that bring their own floor.
    Bare,
}
