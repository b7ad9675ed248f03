//! The table `[life]`: where guests go, how fast their needs grow, and what they say.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Line, point};
use assets::model::StaticModel;
use base::space::Placement;

/// Where guests go, how fast their needs grow, and what they say.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    /// How long hunger takes to grow from 0 to 1, in seconds.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub hunger_s: f32,
    /// How long thirst takes to grow from 0 to 1, in seconds.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub thirst_s: f32,
    /// How long sociability takes to grow from 0 to 1, in seconds.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub sociability_s: f32,
    /// Groups further from the user than this, in metres, talk without words. The user thus hears few lines twice.
    #[schemars(range(min = 0, max = 1000))]
    pub earshot_m: f32,
    /// The model of the guests' mug, with its handle towards −x: a path, or a built-in model's name. Without this key,
    /// they have a plain mug.
    pub(crate) mug: Option<String>,
    #[serde(skip)]
    pub mug_shape: Option<Arc<StaticModel>>,
    /// A spot where one customer stands to order. Guests order from any agent who stands within 3 m and has no `needs`.
    /// There may be up to 500 counters.
    pub counters: Vec<Counter>,
    /// A seat for one guest. Guests on seats within 1.3 m of each other talk. A guest who starts 0.65 m from a seat, on
    /// its open side, is seated there with a mug. There may be up to 500 seats, at least 0.45 m apart.
    pub seats: Vec<Seat>,
    /// A circle in which up to four guests stand and talk. There may be up to 500 of them.
    pub meetings: Vec<Meeting>,
    /// What the guests say. `copresence voice build` makes a clip of each line in the voice of each guest.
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

/// What the guests say.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    /// The topics of small talk. Each topic is a list of lines that the guests of a group say in turn.
    pub topics: Vec<Vec<Line>>,
    /// The lines with which a guest orders at a counter.
    pub orders: Vec<Line>,
    /// The lines with which a guest greets someone.
    pub greetings: Vec<Line>,
    /// The lines with which a guest protests when someone rushes at it.
    pub protests: Vec<Line>,
}

/// A spot where one customer stands.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    /// Where the customer stands.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub(crate) position: Vec2,
    /// The direction that the customer faces, in degrees.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub(crate) heading_deg: f32,
}

impl Counter {
    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.to_radians() }
    }
}

/// A seat for one guest.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    /// Where the hips of the seated guest are.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub position: Vec2,
    /// The direction that the seated guest faces, in degrees.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub(crate) heading_deg: f32,
    /// For a seat at a table, the side from which a guest comes, as a heading in degrees. The guest sits down facing
    /// that way, and then swings round. Without this key, the guest comes from the front.
    #[schemars(range(min = -720, max = 720))]
    pub(crate) from_deg: Option<f32>,
    /// With `false`, no chair is drawn. Use this where a model has a bench.
    #[serde(default = "crate::values::yes")]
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

/// A circle in which up to four guests stand and talk.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    /// The middle of the circle.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub(crate) position: Vec2,
    /// How far the circle is turned, in degrees.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub(crate) heading_deg: f32,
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
