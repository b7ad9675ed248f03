//! Checks the table `[life]` and the guests' needs, and opens their mug.

use crate::Scene;
use crate::parameters::attention::GazeMode;
use crate::values::check_place;
use assets::model::StaticModel;
use assets::source::Lookup;
use base::check::{Checked, Problem, check_range, require};

const MOST_SPOTS: usize = 500;

impl Scene {
    pub(super) fn open_life(&mut self, lookup: &Lookup) -> Checked {
        self.check_life().map_err(|problem| problem.under("life"))?;
        for (index, agent) in self.agents.iter().enumerate() {
            let Some(needs) = agent.needs else { continue };
            let key = format!("agent.{index}.needs");
            for (name, need) in [("hunger", needs.hunger), ("thirst", needs.thirst), ("sociability", needs.sociability)]
            {
                check_range(format!("{key}.{name}"), need, 0.0..=1.0)?;
            }
            let help = "remove its `goal`, `state` and `actions`";
            require(agent.stays() && agent.actions.is_empty(), &key, "an agent with needs decides for itself", help)?;
            require(agent.gaze != GazeMode::Intent, &key, "this agent has no senses", "add `gaze = \"autonomous\"`")?;
            let has_room = !self.life.seats.is_empty() || !self.life.meetings.is_empty();
            require(has_room, &key, "there is nowhere to go", "give [life] some `seats` or `meetings`")?;
        }
        let shape = self.life.mug.as_ref().map(|mug| StaticModel::open(mug, lookup)).transpose();
        self.life.mug_shape = shape.map_err(|error| Problem::from_error("life.mug", &error))?;
        Ok(())
    }

    fn check_life(&self) -> Checked {
        let life = &self.life;
        for (key, full_s) in
            [("hunger_s", life.hunger_s), ("thirst_s", life.thirst_s), ("sociability_s", life.sociability_s)]
        {
            check_range(key, full_s, 1.0..=1e6)?;
        }
        check_range("earshot_m", life.earshot_m, 0.0..=1000.0)?;
        for (key, count) in
            [("counters", life.counters.len()), ("seats", life.seats.len()), ("meetings", life.meetings.len())]
        {
            require(
                count <= MOST_SPOTS,
                key,
                format!("there are {count}"),
                format!("the limit is {MOST_SPOTS}: remove some"),
            )?;
        }
        for (index, counter) in life.counters.iter().enumerate() {
            check_place(&format!("counters.{index}"), counter.position, counter.heading_deg)?;
        }
        for (index, meeting) in life.meetings.iter().enumerate() {
            check_place(&format!("meetings.{index}"), meeting.position, meeting.heading_deg)?;
        }
        for (index, seat) in life.seats.iter().enumerate() {
            check_place(&format!("seats.{index}"), seat.position, seat.heading_deg)?;
            check_range(format!("seats.{index}.from_deg"), seat.from_deg.unwrap_or(0.0), -720.0..=720.0)?;
            let is_apart = life.seats[..index].iter().all(|other| other.position.distance(seat.position) >= 0.45);
            require(
                is_apart,
                format!("seats.{index}"),
                "this seat is within 0.45 m of another",
                "move one of the two",
            )?;
        }
        life.standing_room().try_for_each(|(key, spot)| {
            self.check_spot(key, spot).map_err(|mut problem| {
                problem.message =
                    format!("a guest has to stand at [{:.2}, {:.2}] for this, but {}", spot.x, spot.y, problem.message);
                problem
            })
        })
    }
}
