//! The behavioural state machine, as a scene file has it.

use glam::Vec2;
use serde::Deserialize;
use toml::Value;

use super::polygon::Corner;
use super::{Scene, point};
use crate::parameters::attention::GazePattern;
use base::check::{Checked, Problem, check_range, require};

const MOST_WAYPOINTS: usize = 1000;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[serde(alias = "arrive")]
    Go,
    Path,
    Wait,
    Choose,
    Leave,
    Seek,
    Flee,
    Pursue,
    Evade,
    Wander,
    Follow,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub id: String,
    #[serde(rename = "do")]
    pub task: Task,
    #[serde(alias = "from")]
    to: Option<Named>,
    #[serde(default)]
    pub waypoints: Vec<Corner>,
    pub speed: Option<f32>,
    pub for_s: Option<Span>,
    until: Option<String>,
    pub within_m: Option<f32>,
    pub beyond_m: Option<f32>,
    pub gaze: Option<GazePattern>,
    #[serde(default)]
    next: Choices,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
enum Named {
    Point(Vec2),
    Id(String),
}

impl TryFrom<Value> for Named {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(id) => Ok(Self::Id(id)),
            _ => point(value).map(Self::Point).map_err(|_| "give [x, z], \"user\", or the id of an area or agent"),
        }
    }
}

/// A number, or the least and the most to draw one from.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Span(pub f32, pub f32);

impl TryFrom<Value> for Span {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let both = f32::deserialize(value.clone()).map(Vec2::splat).or_else(|_| point(value));
        both.map(|both| Self(both.x, both.y)).map_err(|_| "give a number, or [least, most]")
    }
}

impl Span {
    pub fn at(self, share: f32) -> f32 {
        self.0 + (self.1 - self.0) * share
    }

    pub fn check(self, key: &str, most: f32) -> Checked {
        check_range(key, self.0, 0.0..=most)?;
        check_range(key, self.1, self.0..=most)
    }
}

/// States by id, each with its weight.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
struct Choices(Vec<(String, f32)>);

impl TryFrom<Value> for Choices {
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

fn find<'a>(key: &str, noun: &str, id: &str, ids: impl Iterator<Item = &'a str> + Clone) -> Checked<usize> {
    ids.clone().position(|known| known == id).ok_or_else(|| Problem::unknown(key, noun, id, &ids.collect::<Vec<_>>()))
}

impl Scene {
    pub fn find_state(&self, key: &str, id: &str) -> Checked<usize> {
        find(key, "state", id, self.states.iter().map(|state| state.id.as_str()))
    }

    fn find_subject(&self, named: &Named) -> Checked<Subject> {
        let id = match named {
            Named::Point(point) => return self.check_spot("to", *point).map(|()| Subject::Point(*point)),
            Named::Id(id) => id,
        };
        let (areas, agents) = (self.areas.iter().map(|it| &it.id[..]), self.agents.iter().map(|it| &it.id[..]));
        Ok(match find("to", "area or agent", id, ["user"].into_iter().chain(areas).chain(agents))? {
            0 => Subject::User,
            found if found <= self.areas.len() => Subject::Area(found - 1),
            found => Subject::Agent(found - 1 - self.areas.len()),
        })
    }

    pub(super) fn link(&self, state: &State) -> Checked<StateLinks> {
        let signal = |id: &String| find("until", "signal", id, self.signals.iter().map(|signal| signal.id.as_str()));
        let choice = |(id, weight): &(String, f32)| {
            check_range("next", *weight, 0.0..=1e6)?;
            Ok((self.find_state("next", id)?, *weight))
        };
        let mut links = StateLinks {
            subject: state.to.as_ref().map(|named| self.find_subject(named)).transpose()?,
            until: state.until.as_ref().map(signal).transpose()?,
            next: state.next.0.iter().map(choice).collect::<Checked<_>>()?,
        };
        links.next.retain(|(_, weight)| *weight > 0.0);
        check_range("waypoints", state.waypoints.len(), 0..=MOST_WAYPOINTS)?;
        let mut waypoints = state.waypoints.iter().enumerate();
        waypoints.try_for_each(|(index, Corner(point))| self.check_spot(format!("waypoints.{index}"), *point))?;
        state.check(&links).map(|()| links)
    }
}

impl State {
    fn check(&self, links: &StateLinks) -> Checked {
        use Task::*;
        let task = format!("{:?}", self.task).to_lowercase();
        let is_person = matches!(links.subject, Some(Subject::Agent(_) | Subject::User));
        let (fits, wanted) = match self.task {
            Go | Seek | Flee => (links.subject.is_some(), "a point, an area, an agent or \"user\""),
            Pursue | Evade | Follow => (is_person, "an agent's id or \"user\""),
            Leave => (!is_person, "a point or an area, or leave it out"),
            Wander => (matches!(links.subject, None | Some(Subject::Area(_))), "an area, or leave it out"),
            Path | Wait | Choose => (true, ""),
        };
        let key = if self.to.is_some() { "to" } else { "do" };
        require(fits, key, format!("`{task}` needs a fitting `to`"), format!("set `to` to {wanted}"))?;
        let help = "give `do = \"path\"` together with `waypoints = [[x, z], ...]`";
        require(
            self.waypoints.is_empty() != (self.task == Path),
            "do",
            "only a path has waypoints, and needs them",
            help,
        )?;
        for (key, distance_m) in [("within_m", self.within_m), ("beyond_m", self.beyond_m)] {
            let Some(distance_m) = distance_m else { continue };
            check_range(key, distance_m, 0.0..=1000.0)?;
            require(links.subject.is_some(), key, format!("`{key}` is measured to nothing"), "add `to`")?;
        }
        self.speed.map_or(Ok(()), |speed| check_range("speed", speed, 0.05..=5.0))?;
        self.for_s.map_or(Ok(()), |span| span.check("for_s", 86_400.0))?;
        let ends = matches!(self.task, Go | Path | Choose | Seek | Pursue)
            || [self.within_m, self.beyond_m, self.for_s.map(|span| span.0)].iter().any(Option::is_some)
            || self.until.is_some();
        let help = "add `for_s`, `until`, `within_m` or `beyond_m`";
        require(ends || links.next.is_empty(), "next", format!("this `{task}` never ends"), help)?;
        let help = "add `next = [\"one\", \"other\"]`";
        require(self.task != Choose || !links.next.is_empty(), "do", "there is nothing to choose from", help)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::try_scene;

    #[test]
    fn a_mistaken_state_is_named_with_its_line_and_remedy() {
        let rest = "area = [{ id = 'yard', polygon = [[2,2],[5,2],[5,5]] }]
            signal = [{ id = 'walk', on_s = 1, off_s = 1 }]\nobstacle = [{ polygon = [[7,7],[9,7],[8,9]] }]";
        for (keys, words) in [
            ("do = 'wandr'", "did you mean `wander`?"),
            ("do = 'go'", "set `to` to a point"),
            ("do = 'go', to = 'yards'", "did you mean `yard`?"),
            ("do = 'go', to = [1, 2, 3]", "give [x, z]"),
            ("do = 'go', to = [8, 8]", "inside an obstacle"),
            ("do = 'pursue', to = 'yard'", "an agent's id"),
            ("do = 'path'", "waypoints = "),
            ("do = 'path', waypoints = [[0, nan]]", "out of range"),
            ("do = 'wait', until = 'Walk'", "did you mean `walk`?"),
            ("do = 'wait', for_s = [3, 2]", "from 3 to"),
            ("do = 'wait', within_m = 2", "add `to`"),
            ("do = 'wait', next = 'rest'", "never ends"),
            ("do = 'wait', for_s = 1, next = ['rest', 'rst']", "did you mean `rest`?"),
            ("do = 'choose', next = { rest = -1 }", "out of range"),
            ("do = 'choose', next = { rest = 0 }", "nothing to choose"),
        ] {
            let message = try_scene(&format!("state = [\n{{ id = 'rest', {keys} }}]\n{rest}")).unwrap_err().to_string();
            assert!(message.contains("test.toml:2:") && message.contains(words), "{message}");
        }
    }
}
