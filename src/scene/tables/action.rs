//! An agent's timed list of actions, as a scene file has it.

use glam::{Vec3, Vec3Swizzles};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{Agent, check_point};
use animation::{Action, Expression, SITTING_DOWN_S, Speech, TimedAction};
use base::check::{Checked, Problem, check_range, require};

const LATEST_S: f32 = 3600.0;
/// Something that an agent does with its body at a set time.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ActionEntry {
    /// When the action begins, in seconds from the start of the scene. This clock stops while a trial is paused.
    #[schemars(range(min = 0, max = 3600))]
    at_s: f32,
    /// What the agent does.
    #[serde(rename = "do")]
    kind: ActionKind,
    /// How long the action lasts, in seconds. It then fades out within a second. Without this key, it lasts as long as
    /// is given for its value of `do`. The actions `sit` and `stand` take no `for_s`.
    #[schemars(range(min = 0.1, max = 3600))]
    for_s: Option<f32>,
    /// The place that the agent points at, in metres. The action `point` needs this key, and no other action takes it.
    #[schemars(length(equal = 3), title = "[x, height, z]")]
    at: Option<Vec<f32>>,
    /// The expression that the agent shows. The action `expression` needs this key, and no other action takes it.
    #[schemars(default, schema_with = "expression_schema")]
    show: Option<Expression>,
    /// The shapes of the mouth for a `talk` action, in order of time, as in `[[0, "kk"], [0.08, "e"]]`. Each pair gives
    /// the seconds into the talk at which a shape begins. Neighbouring shapes blend over 0.1 s, and the talk ends 0.2 s
    /// after the last shape. Without this key, the agent mouths random syllables.
    #[schemars(default, schema_with = "visemes_schema")]
    visemes: Option<Speech>,
}

/// What an agent can do with its body.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ActionKind {
    /// The agent moves its mouth, head and brows, and changes among seven gestures. In a scene with an `ambience`, it
    /// has a voice without words. This lasts 5 s by default.
    Talk,
    /// The agent tilts its head, folds its hands and nods now and then. This lasts 5 s by default.
    Listen,
    /// The agent nods, about twice a second. This lasts 1 s by default.
    Nod,
    /// The agent waves with its right hand. This lasts 2.2 s by default.
    Wave,
    /// The agent points at the place `at` with its nearer free arm. An agent who does not walk must face that place
    /// within 110°. This lasts 2.5 s by default.
    Point,
    /// The agent sits down, which takes 1.8 s, and stays seated until a `stand` action. Its chair stands 0.4 m behind
    /// its `position`, and the agent is recorded there. With `at_s = 0` it starts seated. An agent with a `goal` or a
    /// `state` cannot sit.
    Sit,
    /// The agent stands up, which takes 1.8 s.
    Stand,
    /// The agent bites a bread roll every 4 s, and chews. This lasts 7.5 s by default.
    Eat,
    /// The agent drinks from a mug, which its left hand holds throughout the scene. This lasts 3 s by default.
    Drink,
    /// The agent's face shows the expression `show`. This lasts 3 s by default.
    Expression,
}

impl ActionKind {
    fn changes_posture(self) -> bool {
        matches!(self, Self::Sit | Self::Stand)
    }
}

// `animation` knows nothing of schemas, so its values are described here.
const EXPRESSIONS: [(&str, &str); 4] = [
    ("smile", "The agent smiles."),
    ("sad", "The agent looks sad."),
    ("angry", "The agent looks angry."),
    ("surprised", "The agent looks surprised."),
];
const VISEMES: [(&str, &str); 15] = [
    ("sil", "The mouth is at rest, as in silence."),
    ("pp", "The mouth forms p, b or m."),
    ("ff", "The mouth forms f or v."),
    ("th", "The mouth forms th."),
    ("dd", "The mouth forms t or d."),
    ("kk", "The mouth forms k or g."),
    ("ch", "The mouth forms ch or sh."),
    ("ss", "The mouth forms s or z."),
    ("nn", "The mouth forms n or l."),
    ("rr", "The mouth forms r."),
    ("aa", "The mouth forms the vowel in “car”."),
    ("e", "The mouth forms the vowel in “bed”."),
    ("ih", "The mouth forms the vowel in “tip”."),
    ("oh", "The mouth forms the vowel in “for”."),
    ("ou", "The mouth forms the vowel in “too”."),
];

fn one_of(values: &[(&str, &str)]) -> Schema {
    let values: Vec<_> = values
        .iter()
        .map(|(name, meaning)| json_schema!({ "type": "string", "const": name, "description": meaning }))
        .collect();
    json_schema!({ "oneOf": values })
}

fn expression_schema(_: &mut SchemaGenerator) -> Schema {
    one_of(&EXPRESSIONS)
}

fn visemes_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "array",
        "minItems": 1,
        "items": {
            "title": "[seconds, shape]",
            "type": "array",
            "items": [{ "type": "number", "minimum": 0 }, one_of(&VISEMES)],
            "minItems": 2,
            "maxItems": 2,
        },
    })
}

impl ActionEntry {
    pub(crate) fn timed(&self) -> Checked<TimedAction> {
        check_range("at_s", self.at_s, 0.0..=LATEST_S)?;
        self.check_keys()?;
        let (action, usual_s) = match self.kind {
            ActionKind::Talk => (Action::Talk(self.visemes.clone()), self.visemes.as_ref().map_or(Ok(5.0), speech_s)?),
            ActionKind::Listen => (Action::Listen, 5.0),
            ActionKind::Nod => (Action::Nod, 1.0),
            ActionKind::Wave => (Action::Wave, 2.2),
            ActionKind::Point => (Action::Point(self.target()?), 2.5),
            ActionKind::Sit => (Action::Sit, SITTING_DOWN_S),
            ActionKind::Stand => (Action::Stand, SITTING_DOWN_S),
            ActionKind::Eat => (Action::Eat, 7.5),
            ActionKind::Drink => (Action::Drink, 3.0),
            ActionKind::Expression => {
                let help = "add `show = \"smile\"`, or sad, angry or surprised";
                let expression = self.show.ok_or_else(|| Problem::new("do", "which expression is not said", help))?;
                (Action::Express(expression), 3.0)
            }
        };
        let for_s = self.for_s.unwrap_or(usual_s);
        check_range("for_s", for_s, 0.1..=LATEST_S)?;
        Ok(TimedAction { at_s: self.at_s, for_s, action })
    }

    fn check_keys(&self) -> Checked {
        let only_for = |key: &str, is_given: bool, takes_it: bool, name: &str| {
            require(!is_given || takes_it, key, format!("only `{name}` takes `{key}`"), "remove it")
        };
        only_for("at", self.at.is_some(), self.kind == ActionKind::Point, "point")?;
        only_for("show", self.show.is_some(), self.kind == ActionKind::Expression, "expression")?;
        only_for("visemes", self.visemes.is_some(), self.kind == ActionKind::Talk, "talk")?;
        require(
            self.for_s.is_none() || !self.kind.changes_posture(),
            "for_s",
            "`sit` and `stand` take no `for_s`",
            "remove it: an agent sits until its next `stand`",
        )
    }

    fn target(&self) -> Checked<Vec3> {
        let Some(&[x, y, z]) = self.at.as_deref() else {
            let key = if self.at.is_some() { "at" } else { "do" };
            return Err(Problem::new(key, "`point` needs a place of three numbers", "write `at = [x, height, z]`"));
        };
        let target = Vec3::new(x, y, z);
        check_point("at", target.xz())?;
        check_range("at", y, -1000.0..=1000.0)?;
        Ok(target)
    }
}

/// How long it takes to say.
fn speech_s(Speech(visemes): &Speech) -> Checked<f32> {
    require(!visemes.is_empty(), "visemes", "there are no visemes", "add some, such as [0.1, \"aa\"], or remove it")?;
    let mut last_s = 0.0;
    for (index, &(time_s, _)) in visemes.iter().enumerate() {
        let key = format!("visemes.{index}");
        check_range(&key, time_s, 0.0..=LATEST_S - 1.0)?;
        require(time_s >= last_s, key, "this viseme is earlier than the one before", "list them in order of time")?;
        last_s = time_s;
    }
    Ok(last_s + 0.2)
}

impl Agent {
    pub fn talk(&mut self, at_s: f32, for_s: f32) {
        let kind = ActionKind::Talk;
        self.actions.push(ActionEntry { at_s, kind, for_s: Some(for_s), at: None, show: None, visemes: None });
    }

    /// The actions of a scene that has passed its checks.
    pub fn script(&self) -> Vec<TimedAction> {
        self.actions.iter().filter_map(|entry| entry.timed().ok()).collect()
    }

    pub fn sits(&self) -> bool {
        self.actions.iter().any(|entry| entry.kind == ActionKind::Sit)
    }

    /// From beginning to sit down until beginning to rise.
    pub fn is_seated_at(&self, time_s: f32) -> bool {
        let change = self.actions.iter().rfind(|it| it.at_s <= time_s && it.kind.changes_posture());
        change.is_some_and(|change| change.kind == ActionKind::Sit)
    }

    pub fn drinks(&self) -> bool {
        self.actions.iter().any(|entry| entry.kind == ActionKind::Drink)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values that the reader lists when it refuses another.
    fn values_read<T: for<'de> Deserialize<'de>>() -> Vec<String> {
        let error = T::deserialize(toml::Value::from("?")).err().unwrap();
        error.message().split('`').skip(3).step_by(2).map(String::from).collect()
    }

    #[test]
    fn the_schema_lists_the_expressions_and_visemes_that_are_read() {
        assert_eq!(values_read::<Expression>(), EXPRESSIONS.map(|(name, _)| name));
        assert_eq!(values_read::<animation::Viseme>(), VISEMES.map(|(name, _)| name));
    }
}
