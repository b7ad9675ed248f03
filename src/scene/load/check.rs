//! What makes a scene usable.

use std::collections::BTreeSet;
use std::fmt::Display;

use glam::Vec2;

use crate::parameters::attention::GazeMode;
use crate::tables::crowd::Crowd;
use crate::target::Target;
use crate::values::{check_place, check_point};
use crate::{Goal, Scene};
use base::check::{Checked, Problem, check_name, check_range, require};

pub const MOST_AGENTS: usize = 2000;
const MOST_CORNERS: usize = 2000;
const MOST_OBJECTS: usize = 1000;
const MOST_ENTRIES: usize = 1000;
impl Scene {
    pub(super) fn check(&self, crowds: &[Crowd]) -> Checked {
        self.atom.check().map_err(|problem| problem.under("atom"))?;
        self.pedvr.check().map_err(|problem| problem.under("pedvr"))?;
        self.walking.check().map_err(|problem| problem.under("walking"))?;
        self.joint.check().map_err(|problem| problem.under("joint"))?;
        self.response.check().map_err(|problem| problem.under("response"))?;
        self.lighting.check().map_err(|problem| problem.under("lighting"))?;
        self.attention.check().map_err(|problem| problem.under("attention"))?;
        self.check_objects()?;
        self.check_ground()?;
        self.check_states()?;
        self.check_people(crowds)
    }

    /// Someone is to stand here.
    pub(super) fn check_spot(&self, key: impl Display, point: Vec2) -> Checked {
        check_point(&key, point)?;
        let inside = self.obstacles.iter().any(|obstacle| obstacle.polygon.contains(point))
            || self.exhibits.iter().any(|exhibit| exhibit.plinth().contains(point));
        require(!inside, &key, "this spot is inside an obstacle or an exhibit", "move one of the two")?;
        let model = self.models.iter().find(|model| model.footprints.iter().any(|outline| outline.contains(point)));
        let Some(model) = model else { return Ok(()) };
        let help =
            "move one of the two, or give the model `solid = false`. A floor must lie at height 0: see `elevation_m`";
        Err(Problem::new(key, format!("this spot is inside the model `{}`", model.file), help))
    }

    fn check_states(&self) -> Checked {
        let states: Vec<_> = self.states.iter().map(|state| &state.id).collect();
        for (noun, ids) in [("state", states), ("signal", self.signals.iter().map(|signal| &signal.id).collect())] {
            let (count, help) = (ids.len(), format!("the limit is {MOST_ENTRIES}: remove some"));
            require(count <= MOST_ENTRIES, noun, format!("the scene has {count} {noun}s"), help)?;
            for (index, id) in ids.iter().enumerate() {
                let key = format!("{noun}.{index}.id");
                check_name(&key, id)?;
                require(
                    !ids[..index].contains(id),
                    key,
                    format!("the id `{id}` is taken"),
                    format!("give each {noun} its own"),
                )?;
            }
        }
        for (index, signal) in self.signals.iter().enumerate() {
            signal.check().map_err(|problem| problem.under(format!("signal.{index}")))?;
        }
        Ok(())
    }

    fn check_ground(&self) -> Checked {
        let obstacles = self.obstacles.iter().map(|obstacle| &obstacle.polygon);
        let outlines = obstacles.chain(self.areas.iter().map(|area| &area.polygon));
        let corners = outlines.map(|polygon| polygon.corners().len()).sum::<usize>() + 4 * self.exhibits.len();
        require(
            corners <= MOST_CORNERS,
            "obstacle",
            format!("the obstacles, areas and exhibits have {corners} corners"),
            format!("the limit is {MOST_CORNERS}: merge or simplify some"),
        )?;
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            obstacle.polygon.check(format!("obstacle.{index}.polygon"))?;
            check_range(format!("obstacle.{index}.height_m"), obstacle.height_m, 0.01..=100.0)?;
        }
        for (index, area) in self.areas.iter().enumerate() {
            area.polygon.check(format!("area.{index}.polygon"))?;
        }
        for (index, exhibit) in self.exhibits.iter().enumerate() {
            exhibit.check(&format!("exhibit.{index}"))?;
        }
        Ok(())
    }

    fn check_people(&self, crowds: &[Crowd]) -> Checked {
        let count = crowds.iter().fold(self.agents.len(), |sum, crowd| sum.saturating_add(crowd.count));
        require(
            count <= MOST_AGENTS,
            if crowds.is_empty() { "agent" } else { "crowd" },
            format!("the scene has {count} agents"),
            format!("the limit is {MOST_AGENTS}: remove some"),
        )?;
        check_place("user", self.user.position, self.user.heading_deg)?;
        self.check_spot("user.position", self.user.position)?;
        self.user.speed.map_or(Ok(()), |speed| check_range("user.speed", speed, 0.05..=5.0))?;

        let in_crowds: Vec<Vec<_>> = crowds.iter().map(|crowd| crowd.ids().collect()).collect();
        let mut ids = BTreeSet::from(["user"]);
        if let Some(guide) = &self.guide {
            check_place("guide", guide.position, guide.heading_deg)?;
            self.check_spot("guide.position", guide.position)?;
            ids.insert("guide");
        }
        let mut check_id = |key: String, id| {
            check_name(&key, id)?;
            require(
                ids.insert(id),
                key,
                format!("the id `{id}` is taken"),
                "give each agent, area, exhibit and object its own",
            )
        };
        for (index, agent) in self.agents.iter().enumerate() {
            let key = format!("agent.{index}");
            check_id(format!("{key}.id"), &agent.id)?;
            check_place(&key, agent.position, agent.heading_deg)?;
            self.check_spot(format!("{key}.position"), agent.position)?;
            check_range(format!("{key}.speed"), agent.speed, 0.0..=5.0)?;
            agent.check_actions().map_err(|problem| problem.under(&key))?;
            if let Some(state) = &agent.state {
                let key = format!("{key}.state");
                require(agent.goal == Goal::Stand, &key, "this agent has both a `goal` and a `state`", "remove one")?;
                self.find_state(&key, state)?;
            }
            if let Goal::Point(goal) = agent.goal {
                self.check_spot(format!("{key}.goal"), goal)?;
            }
        }
        for (index, exhibit) in self.exhibits.iter().enumerate() {
            check_id(format!("exhibit.{index}.id"), &exhibit.id)?;
        }
        for (index, object) in self.objects.iter().enumerate() {
            check_id(format!("object.{index}.id"), &object.id)?;
        }
        for (index, area) in self.areas.iter().enumerate() {
            check_id(format!("area.{index}.id"), &area.id)?;
        }
        for (index, (crowd, ids)) in crowds.iter().zip(&in_crowds).enumerate() {
            crowd.check(self).map_err(|problem| problem.under(format!("crowd.{index}")))?;
            ids.iter().try_for_each(|id| check_id(format!("crowd.{index}.id"), id))?;
        }
        let others =
            self.guide.as_ref().map(|_| "guide").into_iter().chain(in_crowds.iter().flatten().map(String::as_str));
        let people: Vec<_> = self.agents.iter().map(|agent| agent.id.as_str()).chain(others).collect();
        match self.user.target.as_deref() {
            Some(target) if !people.contains(&target) => Err(Problem::unknown("user.target", "agent", target, &people)),
            _ => Ok(()),
        }
    }

    fn check_objects(&self) -> Checked {
        let (count, help) = (self.objects.len(), format!("the limit is {MOST_OBJECTS}: remove some"));
        require(count <= MOST_OBJECTS, "object", format!("the scene has {count} objects"), help)?;
        self.objects.iter().enumerate().try_for_each(|(index, object)| {
            check_point(format!("object.{index}.position"), object.position)?;
            check_range(format!("object.{index}.height_m"), object.height_m, 0.0..=100.0)
        })
    }

    /// The user, or an agent.
    pub(super) fn find_person(&self, key: impl Display, id: &str) -> Checked<Target> {
        let agent = self.agents.iter().position(|agent| agent.id == id).map(Target::Agent);
        agent.or((id == "user").then_some(Target::User)).ok_or_else(|| {
            let ids: Vec<_> = self.agents.iter().map(|agent| &agent.id[..]).chain(["user"]).collect();
            Problem::unknown(key, "person", id, &ids)
        })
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

#[cfg(test)]
mod tests {
    use crate::testing::{built_in_scene, try_scene};

    #[test]
    fn every_built_in_scene_of_the_atom_paper_has_a_target() {
        for name in ["standing-agents", "crossing-flow", "antipodal-circle", "crosswalk", "training-room"] {
            assert!(built_in_scene(name).target().is_some(), "{name}");
        }
    }

    #[test]
    fn a_scene_loads_at_each_limit_and_is_refused_past_it() {
        type Entry = fn(usize, usize) -> String;
        let agent: Entry = |x, z| format!("[[agent]]\nid = '{x}-{z}'\nposition = [{x}, {z}]\n");
        let obstacle: Entry =
            |x, z| format!("[[obstacle]]\npolygon = [[{x}, {z}], [{x}.5, {z}], [{x}.5, {z}.5], [{x}, {z}.5]]\n");
        for (entry, most, words) in [(agent, 2000, "2001 agents"), (obstacle, 500, "2004 corners")] {
            let text = |count: usize| (0..count).map(|index| entry(2 + index % 50, index / 50)).collect::<String>();
            try_scene(&text(most)).unwrap();
            let message = try_scene(&text(most + 1)).unwrap_err().to_string();
            assert!(message.contains(words) && message.contains("the limit is 2000"), "{message}");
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
