//! The table `[life]`: where guests go, how fast their needs grow, and what they say.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use super::check::check_place;
use super::{Line, Scene, point};
use crate::parameters::attention::GazeMode;
use assets::model::StaticModel;
use assets::source::Lookup;
use base::check::{Checked, Problem, check_range, require};
use base::space::Placement;

const MOST_SPOTS: usize = 500;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    /// How long each need takes to grow from 0 to 1.
    pub hunger_s: f32,
    pub thirst_s: f32,
    pub sociability_s: f32,
    pub earshot_m: f32,
    mug: Option<String>,
    #[serde(skip)]
    pub mug_shape: Option<Arc<StaticModel>>,
    pub counters: Vec<Counter>,
    pub seats: Vec<Seat>,
    pub meetings: Vec<Meeting>,
    pub lines: Lines,
}

impl Default for Life {
    fn default() -> Self {
        Self {
            hunger_s: 420.0,
            thirst_s: 180.0,
            sociability_s: 90.0,
            earshot_m: 6.0,
            mug: None,
            mug_shape: None,
            counters: Vec::new(),
            seats: Vec::new(),
            meetings: Vec::new(),
            lines: Lines::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    /// Each is a few lines for guests to say in turn.
    pub topics: Vec<Vec<Line>>,
    pub orders: Vec<Line>,
    pub greetings: Vec<Line>,
    pub protests: Vec<Line>,
}

/// Where one customer stands.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    #[serde(deserialize_with = "point")]
    position: Vec2,
    #[serde(default)]
    heading_deg: f32,
}

impl Counter {
    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.to_radians() }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    /// Of the hips.
    #[serde(deserialize_with = "point")]
    pub position: Vec2,
    #[serde(default)]
    heading_deg: f32,
    /// The side that a guest comes from, where a table is in the way.
    from_deg: Option<f32>,
    /// False where a model has a bench there.
    #[serde(default = "super::yes")]
    pub drawn: bool,
}

impl Seat {
    const APPROACH_M: f32 = 0.65;

    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.to_radians() }
    }

    /// As a guest first sits on it.
    pub fn entered(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.from_deg.unwrap_or(self.heading_deg).to_radians() }
    }

    pub fn approach(&self) -> Placement {
        Placement { position: self.entered().point(Vec2::Y * Self::APPROACH_M), ..self.entered() }
    }
}

/// Where up to four stand and talk.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    #[serde(deserialize_with = "point")]
    position: Vec2,
    #[serde(default)]
    heading_deg: f32,
}

impl Meeting {
    const RADIUS_M: f32 = 0.7;

    pub fn stances(&self) -> [Placement; 4] {
        [0.0, PI, FRAC_PI_2, -FRAC_PI_2].map(|turn_rad| {
            let facing = Placement { position: self.position, heading_rad: self.heading_deg.to_radians() + turn_rad };
            Placement { position: facing.point(Vec2::NEG_Y * Self::RADIUS_M), ..facing }
        })
    }
}

impl Scene {
    pub(super) fn open_life(&mut self, lookup: &Lookup) -> Checked {
        self.check_life().map_err(|problem| problem.under("life"))?;
        for (index, agent) in self.agents.iter().enumerate() {
            let (Some(needs), key) = (agent.needs, format!("agent.{index}.needs")) else { continue };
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
        let counters = life
            .counters
            .iter()
            .enumerate()
            .map(|(index, it)| (format!("counters.{index}"), it.position, it.heading_deg));
        let meetings = life
            .meetings
            .iter()
            .enumerate()
            .map(|(index, it)| (format!("meetings.{index}"), it.position, it.heading_deg));
        counters
            .chain(meetings)
            .try_for_each(|(key, position, heading_deg)| check_place(&key, position, heading_deg))?;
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

impl Life {
    /// All that guests walk to, each with its key.
    pub fn standing_room(&self) -> impl Iterator<Item = (String, Vec2)> {
        let counters = self.counters.iter().enumerate().map(|(index, it)| (format!("counters.{index}"), it.position));
        let seats = self.seats.iter().enumerate().map(|(index, it)| (format!("seats.{index}"), it.approach().position));
        let meetings = self.meetings.iter().enumerate();
        counters
            .chain(seats)
            .chain(meetings.flat_map(|(index, it)| it.stances().map(|at| (format!("meetings.{index}"), at.position))))
    }
}
