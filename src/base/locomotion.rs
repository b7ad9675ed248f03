//! The ways of getting around other than by walking, and which of them are allowed.

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LocomotionMethod {
    Teleport,
    SnapTurn,
    Smooth,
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
            let known: Vec<_> = Self::value_variants().iter().map(|means| means.name()).collect();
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

    pub fn allows(&self, means: LocomotionMethod) -> bool {
        self.0.contains(&means)
    }

    /// Whether the user can go further than the room is long.
    pub fn outgrows_the_room(&self) -> bool {
        self.0.iter().any(|&means| means != LocomotionMethod::SnapTurn)
    }
}
