//! Checks the states, and looks up what they refer to.

use crate::tables::state::{SubjectKey, find_id};
use crate::{GroundPoint, Scene, State, StateLinks, Subject, Task};
use base::check::{Checked, check_range, require};

const MOST_WAYPOINTS: usize = 1000;

impl Scene {
    pub(super) fn link_states(&mut self) -> Checked {
        let link = |(index, state)| self.link(state).map_err(|problem| problem.under(format!("state.{index}")));
        self.links = self.states.iter().enumerate().map(link).collect::<Checked<_>>()?;
        Ok(())
    }

    pub(super) fn find_subject(&self, named: &SubjectKey) -> Checked<Subject> {
        let id = match named {
            SubjectKey::Point(point) => {
                self.check_spot("to", *point)?;
                return Ok(Subject::Point(*point));
            }
            SubjectKey::Id(id) => id,
        };
        let (areas, agents) = (self.areas.iter().map(|it| &it.id[..]), self.agents.iter().map(|it| &it.id[..]));
        Ok(match find_id("to", "area or agent", id, ["user"].into_iter().chain(areas).chain(agents))? {
            0 => Subject::User,
            found if found <= self.areas.len() => Subject::Area(found - 1),
            found => Subject::Agent(found - 1 - self.areas.len()),
        })
    }

    fn link(&self, state: &State) -> Checked<StateLinks> {
        let signal = |id: &String| find_id("until", "signal", id, self.signals.iter().map(|signal| signal.id.as_str()));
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
        for (index, GroundPoint(point)) in state.waypoints.iter().enumerate() {
            self.check_spot(format!("waypoints.{index}"), *point)?;
        }
        state.check(&links)?;
        Ok(links)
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
        if let Some(speed) = self.speed {
            check_range("speed", speed, 0.05..=5.0)?;
        }
        if let Some(span) = self.for_s {
            span.check("for_s", 86_400.0)?;
        }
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
