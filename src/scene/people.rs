//! The tables `[user]` and `[[agent]]`.

use glam::Vec2;
use serde::Deserialize;

use super::{Gender, actions, point};
use crate::parameters::attention;
use crate::parameters::needs::Needs;
use crate::parameters::strategy::GazeStrategy;
use base::space::Placement;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct User {
    #[serde(deserialize_with = "point")]
    pub position: Vec2,
    pub heading_deg: f32,
    pub target: Option<String>,
    /// The pace expected of a participant, which scripted users keep.
    pub speed: f32,
    pub avatar: Avatar,
}

/// The body that the user sees as their own.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(try_from = "toml::Value")]
pub enum Avatar {
    #[default]
    InHeadset,
    Hidden,
    Shown(String),
}

impl Avatar {
    const USUAL_CHARACTER: &str = "kenji";

    pub fn character(&self, in_headset: bool) -> Option<&str> {
        match self {
            Self::InHeadset => in_headset.then_some(Self::USUAL_CHARACTER),
            Self::Hidden => None,
            Self::Shown(character) => Some(character),
        }
    }
}

impl TryFrom<toml::Value> for Avatar {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::Boolean(false) => Ok(Self::Hidden),
            toml::Value::Boolean(true) => Ok(Self::Shown(Self::USUAL_CHARACTER.into())),
            toml::Value::String(character) => Ok(Self::Shown(character)),
            _ => Err("an avatar is true, false or a character's name"),
        }
    }
}

impl Default for User {
    fn default() -> Self {
        Self { position: Vec2::ZERO, heading_deg: 0.0, target: None, speed: 1.0, avatar: Avatar::default() }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub id: String,
    #[serde(deserialize_with = "point")]
    pub position: Vec2,
    #[serde(default)]
    pub heading_deg: f32,
    #[serde(default)]
    pub goal: Goal,
    /// The state that it starts in, in the place of a goal.
    pub state: Option<String>,
    #[serde(default = "walking_speed")]
    pub speed: f32,
    /// While it stands, it steps aside for the user and for walkers. See [`Agent::gives_way`].
    pub gives_way: Option<bool>,
    pub character: Option<String>,
    #[serde(default)]
    pub(super) actions: Vec<actions::ActionEntry>,
    #[serde(default)]
    pub gaze: attention::GazeMode,
    #[serde(default)]
    pub strategy: GazeStrategy,
    pub gender: Option<Gender>,
    #[serde(default)]
    pub(super) likes: Vec<String>,
    #[serde(default)]
    pub(super) dislikes: Vec<String>,
    pub(super) voice: Option<String>,
    pub needs: Option<Needs>,
}

impl Agent {
    pub fn standing(id: String, position: Vec2, heading_deg: f32) -> Self {
        Self { id, position, heading_deg, speed: walking_speed(), ..Self::default() }
    }

    pub fn stays(&self) -> bool {
        self.goal == Goal::Stand && self.state.is_none()
    }

    /// Unless its author says, only one who chooses its own spots does: a guest, or a guide who `follows` the user.
    pub fn gives_way(&self, follows: bool) -> bool {
        self.gives_way.unwrap_or(follows || self.needs.is_some()) && !self.sits()
    }

    /// Where it starts.
    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.to_radians() }
    }
}

pub(super) fn walking_speed() -> f32 {
    1.2
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(try_from = "toml::Value")]
pub enum Goal {
    #[default]
    Stand,
    User,
    Point(Vec2),
}

impl TryFrom<toml::Value> for Goal {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value.as_str() {
            Some("user") => Ok(Self::User),
            Some("stand") => Ok(Self::Stand),
            _ => point(value).map(Self::Point).map_err(|_| "a goal is [x, z], \"user\" or \"stand\""),
        }
    }
}
