//! An agent's timed list of actions, as a scene file has it.

use glam::{Vec3, Vec3Swizzles};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Agent, check_point};
use animation::{Action, Expression, SITTING_DOWN_S, Speech, TimedAction};
use base::check::{Checked, Problem, check_range, require};

const MOST_ACTIONS: usize = 1000;
const LATEST_S: f32 = 3600.0;
/// How far round an arm points without the body's turning.
const WIDEST_POINT_DEG: f32 = 110.0;
/// The arm that has to cross the body, when the other holds a mug, reaches less far.
const WIDEST_CROSSING_DEG: f32 = 45.0;

/// The values of `do`.
const ACTIONS: [&str; 10] = ["talk", "listen", "nod", "wave", "point", "sit", "stand", "eat", "drink", "expression"];

/// The action still lacks what the entry's other keys say.
fn action_named<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Action, D::Error> {
    use Action::*;
    let name = String::deserialize(deserializer)?;
    let actions =
        [Talk(None), Listen, Nod, Wave, Point(Vec3::ZERO), Sit, Stand, Eat, Drink, Express(Expression::Smile)];
    let found = ACTIONS.into_iter().zip(actions).find(|(known, _)| *known == name);
    found.map(|(_, action)| action).ok_or_else(|| D::Error::unknown_variant(&name, &ACTIONS))
}

/// An entry of an agent's `actions`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionEntry {
    at_s: f32,
    #[serde(rename = "do", deserialize_with = "action_named")]
    action: Action,
    for_s: Option<f32>,
    at: Option<Vec<f32>>,
    show: Option<Expression>,
    visemes: Option<Speech>,
}

impl ActionEntry {
    fn timed(&self) -> Checked<TimedAction> {
        check_range("at_s", self.at_s, 0.0..=LATEST_S)?;
        self.check_keys()?;
        let (action, usual_s) = match self.action {
            Action::Talk(_) => (Action::Talk(self.visemes.clone()), self.visemes.as_ref().map_or(Ok(5.0), speech_s)?),
            Action::Listen => (Action::Listen, 5.0),
            Action::Nod => (Action::Nod, 1.0),
            Action::Wave => (Action::Wave, 2.2),
            Action::Point(_) => (Action::Point(self.target()?), 2.5),
            Action::Sit => (Action::Sit, SITTING_DOWN_S),
            Action::Stand => (Action::Stand, SITTING_DOWN_S),
            Action::Eat => (Action::Eat, 7.5),
            Action::Drink => (Action::Drink, 3.0),
            Action::Express(_) => {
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
        only_for("at", self.at.is_some(), matches!(self.action, Action::Point(_)), "point")?;
        only_for("show", self.show.is_some(), matches!(self.action, Action::Express(_)), "expression")?;
        only_for("visemes", self.visemes.is_some(), matches!(self.action, Action::Talk(_)), "talk")?;
        require(
            self.for_s.is_none() || !matches!(self.action, Action::Sit | Action::Stand),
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
        check_range("at", y, -1000.0..=1000.0).map(|()| target)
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
        let action = Action::Talk(None);
        self.actions.push(ActionEntry { at_s, action, for_s: Some(for_s), at: None, show: None, visemes: None });
    }

    /// The actions of a scene that has passed its checks.
    pub fn script(&self) -> Vec<TimedAction> {
        self.actions.iter().filter_map(|entry| entry.timed().ok()).collect()
    }

    pub fn sits(&self) -> bool {
        self.actions.iter().any(|entry| entry.action == Action::Sit)
    }

    /// From beginning to sit down until beginning to rise.
    pub fn is_seated_at(&self, time_s: f32) -> bool {
        let change =
            self.actions.iter().rfind(|it| it.at_s <= time_s && matches!(it.action, Action::Sit | Action::Stand));
        change.is_some_and(|change| change.action == Action::Sit)
    }

    pub fn drinks(&self) -> bool {
        self.actions.iter().any(|entry| entry.action == Action::Drink)
    }

    pub(super) fn check_actions(&self) -> Checked {
        let (count, help) = (self.actions.len(), format!("the limit is {MOST_ACTIONS}: remove some"));
        require(count <= MOST_ACTIONS, "actions", format!("the agent has {count} actions"), help)?;
        let mut earlier = Vec::new();
        for (index, entry) in self.actions.iter().enumerate() {
            let timed = entry.timed().and_then(|timed| self.check_timing(&timed, &earlier).map(|()| timed));
            earlier.push(timed.map_err(|problem| problem.under(format!("actions.{index}")))?);
        }
        Ok(())
    }

    fn check_timing(&self, timed: &TimedAction, earlier: &[TimedAction]) -> Checked {
        let in_order = earlier.last().is_none_or(|last| last.at_s <= timed.at_s);
        require(in_order, "at_s", "this action is earlier than the one before", "list them in order of time")?;
        let last = |is_alike: fn(&Action) -> bool| earlier.iter().rfind(|other| is_alike(&other.action));
        let wait_for = |other: Option<&TimedAction>, why: &str| {
            let free_s = other.map_or(0.0, |other| other.at_s + other.for_s);
            require(timed.at_s > free_s - 1e-3, "at_s", why, format!("start this at {free_s:.2} s or later"))
        };
        match timed.action {
            Action::Sit | Action::Stand => {
                let help = "remove its `goal` or `state`, or this action";
                require(self.stays(), "do", "an agent that walks somewhere has no seat", help)?;
                let change = last(|action| matches!(action, Action::Sit | Action::Stand));
                let state =
                    if timed.action == Action::Sit { "the agent sits already" } else { "the agent stands already" };
                let before = change.map_or(&Action::Stand, |change| &change.action);
                require(*before != timed.action, "do", state, "let `sit` and `stand` take turns, `sit` first")?;
                wait_for(change.filter(|change| change.at_s > 0.0), "the agent is still sitting down or standing up")
            }
            Action::Talk(_) | Action::Eat | Action::Drink => wait_for(
                last(|action| matches!(action, Action::Talk(_) | Action::Eat | Action::Drink)),
                "the agent is still talking, eating or drinking",
            ),
            Action::Point(target) if self.stays() => {
                let local = self.place().inverse().point(target.xz());
                let widest_deg = if self.drinks() && local.x > 0.0 { WIDEST_CROSSING_DEG } else { WIDEST_POINT_DEG };
                require(
                    self.place().faces(target.xz(), widest_deg),
                    "at",
                    format!("this place is over {widest_deg}° round, which the agent's free arm cannot reach"),
                    "change the agent's `heading_deg`, or point at something else",
                )
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::try_scene;

    const ANNA: &str = "[[agent]]\nid = 'anna'\nposition = [0, 2]\n";

    #[test]
    fn a_mistaken_action_is_named_with_its_line_and_remedy() {
        for (first, second, words) in [
            ("do = 'nod'", "at_s = 2, do = 'waev'", "did you mean `wave`?"),
            ("do = 'nod'", "do = 'wave'", "`at_s` is missing"),
            ("do = 'nod'", "at_s = nan, do = 'wave'", "from 0 to 3600"),
            ("do = 'nod'", "at_s = 0, do = 'wave'", "in order of time"),
            ("do = 'nod'", "at_s = 2, do = 'wave', for_s = 0", "from 0.1 to 3600"),
            ("do = 'nod'", "at_s = 2, do = 'wave', at = [1, 1, 1]", "only `point` takes `at`"),
            ("do = 'nod'", "at_s = 2, do = 'point', at = [1, 1]", "at = [x, height, z]"),
            ("do = 'nod'", "at_s = 2, do = 'point', at = [0, 1, -4]", "over 110° round"),
            ("do = 'drink'", "at_s = 2, do = 'point', at = [3, 1, 2]", "over 45° round"),
            ("do = 'nod'", "at_s = 2, do = 'expression'", "show = \"smile\""),
            ("do = 'nod'", "at_s = 2, do = 'expression', show = 'smiel'", "did you mean `smile`?"),
            ("do = 'nod'", "at_s = 2, do = 'talk', visemes = [[0, 'AA']]", "did you mean `aa`?"),
            ("do = 'nod'", "at_s = 2, do = 'talk', visemes = [[1, 'aa'], [0, 'oh']]", "in order of time"),
            ("do = 'nod'", "at_s = 2, do = 'stand'", "stands already"),
            ("do = 'sit'", "at_s = 2, do = 'stand'", "at 2.80 s or later"),
            ("do = 'talk'", "at_s = 2, do = 'drink'", "still talking"),
        ] {
            let text = format!("{ANNA}actions = [\n{{ at_s = 1, {first} }},\n{{ {second} }},\n]");
            let message = try_scene(&text).unwrap_err().to_string();
            assert!(message.contains("test.toml:6:") && message.contains(words), "{message}");
        }
        let walker = format!("{ANNA}goal = [0, 9]\nactions = [{{ at_s = 1, do = 'sit' }}]");
        assert!(try_scene(&walker).unwrap_err().to_string().contains("remove its `goal`"));
    }
}
