//! What makes a scene usable.

use std::collections::BTreeSet;
use std::fmt::Display;

use glam::Vec2;

use super::{Goal, Scene};
use crate::source::{Checked, Problem, check_name, check_range, require};

const MOST_AGENTS: usize = 2000;
const MOST_CORNERS: usize = 2000;
const FARTHEST_M: f32 = 1000.0;

pub fn check_point(key: impl Display, point: Vec2) -> Checked {
    point.to_array().into_iter().try_for_each(|value| check_range(&key, value, -FARTHEST_M..=FARTHEST_M))
}

fn check_place(key: &str, position: Vec2, heading_deg: f32) -> Checked {
    check_point(format!("{key}.position"), position)?;
    check_range(format!("{key}.heading_deg"), heading_deg, -720.0..=720.0)
}

impl Scene {
    pub(super) fn check(&self) -> Checked {
        self.atom.check().map_err(|problem| problem.under("atom"))?;
        self.pedvr.check().map_err(|problem| problem.under("pedvr"))?;
        self.walking.check().map_err(|problem| problem.under("walking"))?;
        self.check_ground()?;
        self.check_people()
    }

    fn check_ground(&self) -> Checked {
        let corners: usize = self.footprints().iter().map(|polygon| polygon.corners().len()).sum();
        require(
            corners <= MOST_CORNERS,
            "obstacle",
            format!("the obstacles and exhibits have {corners} corners"),
            format!("the limit is {MOST_CORNERS}: merge or simplify some"),
        )?;
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            obstacle.polygon.check(format!("obstacle.{index}.polygon"))?;
            check_range(format!("obstacle.{index}.height_m"), obstacle.height_m, 0.01..=100.0)?;
        }
        let mut exhibits = self.exhibits.iter().enumerate();
        exhibits.try_for_each(|(index, it)| check_place(&format!("exhibit.{index}"), it.position, it.heading_deg))
    }

    fn check_people(&self) -> Checked {
        require(
            self.agents.len() <= MOST_AGENTS,
            "agent",
            format!("the scene has {} agents", self.agents.len()),
            format!("the limit is {MOST_AGENTS}: remove some"),
        )?;
        let footprints = self.footprints();
        let check_free = |key: String, point: Vec2| {
            let inside = footprints.iter().any(|polygon| polygon.contains(point));
            require(!inside, key, "this spot is inside an obstacle or an exhibit", "move one of the two")
        };
        check_place("user", self.user.position, self.user.heading_deg)?;
        check_free("user.position".into(), self.user.position)?;
        check_range("user.speed", self.user.speed, 0.05..=5.0)?;

        let mut ids = BTreeSet::from(["user"]);
        if let Some(guide) = &self.guide {
            check_place("guide", guide.position, guide.heading_deg)?;
            check_free("guide.position".into(), guide.position)?;
            ids.insert("guide");
        }
        let mut check_id = |key: String, id| {
            check_name(&key, id)?;
            require(ids.insert(id), key, format!("the id `{id}` is taken"), "give each agent and exhibit its own")
        };
        for (index, agent) in self.agents.iter().enumerate() {
            let key = format!("agent.{index}");
            check_id(format!("{key}.id"), &agent.id)?;
            check_place(&key, agent.position, agent.heading_deg)?;
            check_free(format!("{key}.position"), agent.position)?;
            check_range(format!("{key}.speed"), agent.speed, 0.0..=5.0)?;
            agent.check_actions().map_err(|problem| problem.under(&key))?;
            if let Goal::Point(goal) = agent.goal {
                check_point(format!("{key}.goal"), goal)?;
                check_free(format!("{key}.goal"), goal)?;
            }
        }
        for (index, exhibit) in self.exhibits.iter().enumerate() {
            check_id(format!("exhibit.{index}.id"), &exhibit.id)?;
        }
        let guide = self.guide.iter().map(|_| "guide");
        let people: Vec<_> = self.agents.iter().map(|agent| agent.id.as_str()).chain(guide).collect();
        match self.user.target.as_deref() {
            Some(target) if !people.contains(&target) => Err(Problem::unknown("user.target", "agent", target, &people)),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::source::Kind;
    use crate::testing::{built_in_scene, try_scene};

    #[test]
    fn every_built_in_scene_has_a_target() {
        let names = Kind::Scene.built_in();
        assert!(names.len() >= 5);
        for name in names {
            assert!(built_in_scene(&name).target().is_some(), "{name}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_place_and_remedy() {
        let anna = "[[agent]]\nid = 'anna'\nposition = [0, 6]\n";
        for (text, place, words) in [
            (format!("{anna}sped = 1"), "test.toml:4:1", "did you mean `speed`?"),
            (format!("{anna}speed = nan"), "test.toml:4:1", "from 0 to 5"),
            (format!("{anna}speed = 'fast'"), "test.toml:4:1", "expected a number"),
            (format!("{anna}speed = 1,2"), "test.toml:4:", "decimal comma"),
            (format!("{anna}goal = [1, 0, 2]"), "test.toml:4:1", "a goal is [x, z]"),
            (format!("{anna}{anna}"), "test.toml:5:1", "`anna` is taken"),
            (format!("{anna}[user]\ntarget = 'Ana'"), "test.toml:5:1", "did you mean `anna`?"),
            (format!("{anna}[[obstacle]]\npolygon = [[-1,5],[1,5],[0,9]]"), "test.toml:3:1", "inside an obstacle"),
            ("[[obstacle]]\npolygon = [[1,1],[3,2],[3,1],[1,3]]".into(), "test.toml:2:1", "crosses itself"),
            ("[[agent]]\nid = '=1+1'\nposition = [0, 1]".into(), "test.toml:2:1", "cannot be used as a name"),
            ("\n[[agent]]\nid = 'anna'".into(), "test.toml:2:1", "`position` is missing"),
            ("[user]\navatar = 1".into(), "test.toml:2:1", "true, false or a character's name"),
            ("intent = 'ATOM'".into(), "test.toml:1:1", "did you mean `atom`?"),
        ] {
            let message = try_scene(&text).unwrap_err().to_string();
            assert!(message.contains(place) && message.contains(words), "{message}");
        }
    }
}
