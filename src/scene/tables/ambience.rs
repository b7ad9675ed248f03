//! What a place sounds like.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a place sounds like.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ambience {
    /// There is no sound, not even of footsteps. Only spoken text and the dog are still heard.
    #[default]
    None,
    /// There are footsteps on concrete, voices and vehicles, with no background.
    Quiet,
    /// The background is ventilation, at −52 dB. The floor is carpet, and the echo lasts 0.45 s.
    Room,
    /// The background is ventilation and a distant door, at −49 dB. The floor is stone, and the echo lasts 1.5 s.
    Hall,
    /// The background is motors, steel and compressed air, at −40 dB. The floor is concrete, and the echo lasts 1.3 s.
    Factory,
    /// The background is ventilation, a ball and weights, at −48 dB. The floor is wood, and the echo lasts 1.0 s.
    Gym,
    /// The background is wind, leaves, birds, mugs and distant talk, at −46 dB. The ground is gravel.
    Garden,
    /// The background is distant cars and birds, at −43 dB. The ground is concrete.
    Street,
    /// The background is traffic, a crowd and a distant horn, at −38 dB. The ground is concrete.
    City,
}
