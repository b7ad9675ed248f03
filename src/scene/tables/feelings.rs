//! Who is who to an agent.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Agent, Scene};

/// An agent's gender, as other agents see it.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    /// The agent counts as a woman.
    Woman,
    /// The agent counts as a man.
    Man,
}

/// What an agent thinks of a person, by its `likes` and `dislikes`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feeling {
    Like,
    Neutral,
    Dislike,
}

impl Feeling {
    pub fn liking(self) -> f32 {
        f32::from(self == Self::Like) - f32::from(self == Self::Dislike)
    }
}

impl Agent {
    pub fn feeling_for(&self, id: &str) -> Feeling {
        if self.likes.iter().any(|liked| liked == id) {
            Feeling::Like
        } else if self.dislikes.iter().any(|disliked| disliked == id) {
            Feeling::Dislike
        } else {
            Feeling::Neutral
        }
    }
}

impl Scene {
    pub fn protagonist(&self) -> Option<usize> {
        self.agents.iter().position(|agent| Some(&agent.id) == self.attention.protagonist.as_ref())
    }
}
