//! The table `[[state]]`: the behavioural state machine, as a scene file has it.

use std::borrow::Cow;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use toml::Value;

use crate::parameters::attention::GazePattern;
use crate::{GroundPoint, Scene, Span, point};
use base::check::{Checked, Problem};

/// What an agent does in a state.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
#[schemars(transform = add_arrive)]
pub enum Task {
    /// The agent walks to `to` and slows to a stop, at talking distance if `to` is a person. The state ends when it is
    /// there.
    #[serde(alias = "arrive")]
    Go,
    /// The agent follows the `waypoints`, and returns to their line after giving way. The state ends when it passes the
    /// last one.
    Path,
    /// The agent stands. It faces `to`, if the state has that key.
    Wait,
    /// The agent only draws its next state from `next`. The state ends at once.
    Choose,
    /// The agent vanishes where it stands, so send it out of sight first. When the state ends and there is room, it
    /// comes back at `to`, or else where it left.
    Leave,
    /// The agent walks to `to` without slowing down. The state ends when it is within 0.5 m of the spot, or of talking
    /// distance from a person.
    Seek,
    /// The agent walks away from `to`, along the nearest open way.
    Flee,
    /// The agent seeks the spot where the person `to` will be, up to 2 s ahead. The state ends as for `"seek"`.
    Pursue,
    /// The agent flees from the spot where the person `to` will be.
    Evade,
    /// The agent strolls about. It stays within the area `to`, if the state has that key.
    Wander,
    /// The agent keeps 1 m behind the person `to` while they walk, and stays near them while they stand.
    Follow,
}

/// A task for agents, with its endings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = add_from)]
pub struct State {
    /// The state's name in other keys and in `events.csv`.
    pub id: String,
    /// What an agent does in this state.
    #[serde(rename = "do")]
    pub task: Task,
    /// The place or person that the task is about: a position, `"user"`, or the id of an area or an agent. For an area,
    /// a free spot in it is drawn for each visit.
    #[serde(alias = "from")]
    pub(crate) to: Option<SubjectKey>,
    /// The positions that a `path` leads through, up to 1,000. No other task takes this key.
    #[serde(default)]
    pub waypoints: Vec<GroundPoint>,
    /// The walking speed in this state, in metres per second. Without this key, each agent keeps its own speed.
    #[schemars(range(min = 0.05, max = 5))]
    pub speed: Option<f32>,
    /// The state ends after this many seconds, up to 86,400. With `[least, most]`, a time is drawn for each visit.
    pub for_s: Option<Span>,
    /// The id of a `[[signal]]`. The state ends 0.2 to 1.2 s after the agent sees that this signal is on.
    pub(crate) until: Option<String>,
    /// The state ends when `to` is this near, in metres.
    #[schemars(range(min = 0, max = 1000))]
    pub within_m: Option<f32>,
    /// The state ends when `to` is this far away, in metres.
    #[schemars(range(min = 0, max = 1000))]
    pub beyond_m: Option<f32>,
    /// A pattern of looking for the time in this state. Without this key, the agent looks as its own `gaze` says.
    pub gaze: Option<GazePattern>,
    /// The state that comes next. Give one id, a list of ids to draw from with equal chances, or ids with weights, as
    /// in `{ rest = 1, stroll = 3 }`. Without this key, the agent keeps at its task, and stands once `for_s`, `until`,
    /// `within_m` or `beyond_m` ends it.
    #[serde(default)]
    pub(crate) next: NextStates,
}

// schemars leaves serde's aliases out, so these two put them in.
fn add_arrive(task: &mut Schema) {
    let arrive =
        json_schema!({ "type": "string", "const": "arrive", "description": "This is another name for `\"go\"`." });
    if let Some(values) = task.get_mut("oneOf").and_then(|values| values.as_array_mut()) {
        values.insert(1, arrive.into());
    }
}

fn add_from(state: &mut Schema) {
    if let Some(keys) = state.get_mut("properties") {
        keys["from"] = keys["to"].clone();
        keys["from"]["description"] =
            "This is another name for `to`, which reads better with `\"flee\"` and `\"evade\"`. Give only one of the two.".into();
    }
}

/// The value of `to`, before it is looked up.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum SubjectKey {
    Point(Vec2),
    Id(String),
}

impl TryFrom<Value> for SubjectKey {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(id) => Ok(Self::Id(id)),
            _ => point(value).map(Self::Point).map_err(|_| "give [x, z], \"user\", or the id of an area or agent"),
        }
    }
}

impl JsonSchema for SubjectKey {
    fn schema_name() -> Cow<'static, str> {
        "Subject".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<GroundPoint>(), { "type": "string" }] })
    }
}

/// States by id, each with its weight.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct NextStates(pub(crate) Vec<(String, f32)>);

impl TryFrom<Value> for NextStates {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let weighted = |(id, weight): (String, Value)| Some((id, f32::deserialize(weight).ok()?));
        let choices = match value {
            Value::String(id) => Some(vec![(id, 1.0)]),
            Value::Array(ids) => ids.iter().map(|id| Some((id.as_str()?.into(), 1.0))).collect(),
            Value::Table(weights) => weights.into_iter().map(weighted).collect(),
            _ => None,
        };
        choices.map(Self).ok_or("give a state's id, a list of ids, or weights as in { rest = 1, stroll = 3 }")
    }
}

impl JsonSchema for NextStates {
    fn schema_name() -> Cow<'static, str> {
        "NextStates".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [
                { "type": "string" },
                { "type": "array", "items": { "type": "string" } },
                { "type": "object", "additionalProperties": { "type": "number", "minimum": 0 } },
            ],
        })
    }
}

/// What a state is about. Areas and agents are counted in the scene's order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Point(Vec2),
    Area(usize),
    Agent(usize),
    User,
}

/// A state's references, looked up.
#[derive(Clone, Debug)]
pub struct StateLinks {
    pub subject: Option<Subject>,
    pub until: Option<usize>,
    pub next: Vec<(usize, f32)>,
}

pub(crate) fn find_id<'a>(
    key: &str,
    noun: &str,
    id: &str,
    ids: impl Iterator<Item = &'a str> + Clone,
) -> Checked<usize> {
    ids.clone().position(|known| known == id).ok_or_else(|| Problem::unknown(key, noun, id, &ids.collect::<Vec<_>>()))
}

impl Scene {
    pub fn find_state(&self, key: &str, id: &str) -> Checked<usize> {
        find_id(key, "state", id, self.states.iter().map(|state| state.id.as_str()))
    }
}
