//! The ways of getting around other than by walking, and which of them are allowed.

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::Deserialize;

/// A way of getting around besides real walking.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LocomotionMethod {
    /// The user aims an arc at the floor, up to 8.5 m away, and jumps there.
    Teleport,
    /// The user turns by 30° at a time, with the stick or the trackpad.
    SnapTurn,
    /// The user glides at up to 1.4 m/s with the left stick or trackpad. This makes some people sick.
    Smooth,
    /// At the edge of the play area, the user is asked to turn half round and sees a full turn, so that they can walk
    /// on. The play area must be at least 1.8 m each way.
    Reset,
}

impl LocomotionMethod {
    /// As in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Teleport => "teleport",
            Self::SnapTurn => "snap-turn",
            Self::Smooth => "smooth",
            Self::Reset => "reset",
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        Self::from_str(&name.trim().replace('_', "-"), true).map_err(|_| {
            let known: Vec<_> = Self::value_variants().iter().map(|method| method.name()).collect();
            format!("`{name}` is no way of getting around: {}", crate::check::suggestion(name, &known))
        })
    }

    /// It is over within one tick.
    pub fn is_jump(self) -> bool {
        matches!(self, Self::Teleport | Self::SnapTurn)
    }
}

/// What a user may do besides walking. The default is nothing.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(transparent)]
pub struct AllowedLocomotion(pub Vec<LocomotionMethod>);

impl AllowedLocomotion {
    /// For a scene on its own.
    pub const USUAL: &str = "teleport,snap-turn";

    /// Reads a list with commas, or `none`.
    pub fn parse(list: &str) -> Result<Self, String> {
        if list.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        list.split(',').map(LocomotionMethod::named).collect::<Result<_, _>>().map(Self)
    }

    pub fn allows(&self, method: LocomotionMethod) -> bool {
        self.0.contains(&method)
    }

    /// Whether the user can go further than the room is long.
    pub fn reaches_beyond_room(&self) -> bool {
        self.0.iter().any(|&method| method != LocomotionMethod::SnapTurn)
    }
}
