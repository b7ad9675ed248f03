//! The table `[user]`.

use std::borrow::Cow;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::point;

/// The user's start and task.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct User {
    /// The position of the start tile, where the user begins.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub position: Vec2,
    /// The direction that the user faces at the start, in degrees.
    #[schemars(range(min = -720, max = 720))]
    pub heading_deg: f32,
    /// The id of the agent whom the user is to approach. All other agents are then bystanders.
    pub target: Option<String>,
    /// The walking speed of scripted users, in metres per second. Without this key, each scripted user has a pace that is
    /// drawn from those of real people in a headset, between 0.37 and 0.75.
    #[schemars(range(min = 0.05, max = 5))]
    pub speed: Option<f32>,
    /// The body that the user sees as their own. Give a character's name or file, `true` for the character `kenji`, or
    /// `false` for no body. Without this key, the user has the body of `kenji` in a headset and no body in a window.
    /// With a name or `true`, the body is shown in a window too.
    pub avatar: Avatar,
}

impl Default for User {
    fn default() -> Self {
        Self { position: Vec2::ZERO, heading_deg: 0.0, target: None, speed: None, avatar: Avatar::default() }
    }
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

impl JsonSchema for Avatar {
    fn schema_name() -> Cow<'static, str> {
        "Avatar".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, { "type": "boolean" }] })
    }
}
