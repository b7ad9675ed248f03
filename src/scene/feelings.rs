//! Who is who to an agent.

use serde::Deserialize;

use super::{Agent, Scene};
use crate::parameters::attention::GazeMode;
use crate::target::Target;
use base::check::{Checked, Problem, require};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    Woman,
    Man,
}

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
        match [&self.likes, &self.dislikes].map(|ids| ids.iter().any(|listed| listed == id)) {
            [true, _] => Feeling::Like,
            [_, true] => Feeling::Dislike,
            _ => Feeling::Neutral,
        }
    }
}

impl Scene {
    /// The user, or an agent.
    pub(super) fn find_person(&self, key: impl std::fmt::Display, id: &str) -> Checked<Target> {
        let agent = self.agents.iter().position(|agent| agent.id == id).map(Target::Agent);
        agent.or((id == "user").then_some(Target::User)).ok_or_else(|| {
            let ids: Vec<_> = self.agents.iter().map(|agent| &agent.id[..]).chain(["user"]).collect();
            Problem::unknown(key, "person", id, &ids)
        })
    }

    pub fn protagonist(&self) -> Option<usize> {
        self.agents.iter().position(|agent| Some(&agent.id) == self.attention.protagonist.as_ref())
    }

    /// Once the crowds and the guide have joined the agents.
    pub(super) fn check_feelings(&self) -> Checked {
        for (index, agent) in self.agents.iter().enumerate() {
            for (key, ids) in [("likes", &agent.likes), ("dislikes", &agent.dislikes)] {
                let (key, help) = (format!("agent.{index}.{key}"), "add `gaze = \"autonomous\"` or `\"stationary\"`");
                let can_tell = matches!(agent.gaze, GazeMode::Stationary | GazeMode::Autonomous);
                require(ids.is_empty() || can_tell, &key, "this agent does not look to see who people are", help)?;
                ids.iter().try_for_each(|id| self.find_person(&key, id).map(drop))?;
            }
            if let Some(id) = agent.likes.iter().find(|id| agent.dislikes.contains(id)) {
                return Err(Problem::new(
                    format!("agent.{index}.dislikes"),
                    format!("`{id}` is liked too"),
                    "remove one",
                ));
            }
        }
        let Some(id) = &self.attention.protagonist else { return Ok(()) };
        let key = "attention.protagonist";
        let can_be = match self.find_person(key, id)? {
            Target::Agent(index) => {
                self.agents[index].gaze == GazeMode::Autonomous && self.agents[index].needs.is_none()
            }
            _ => false,
        };
        require(
            can_be,
            key,
            format!("`{id}` cannot be steered"),
            "name an agent with `gaze = \"autonomous\"` and no `needs`",
        )
    }
}
