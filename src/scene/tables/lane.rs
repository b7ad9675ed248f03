//! The table `[[lane]]`: the lanes that vehicles drive along, and the junctions where they have to wait.

use std::sync::Arc;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::GroundPoint;
use crate::geometry::course::Course;
use assets::model::StaticModel;

/// No vehicle appears or vanishes nearer to the user than this.
pub const FAR_OFF_M: f32 = 30.0;
/// A lane that vehicles drive along.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    /// The lane's name. No two lanes may have the same id.
    pub id: String,
    /// The middle of the lane, as 2 to 32 positions in the order in which they are driven. A lane is 40 to 1,000 m
    /// long. Its corners are rounded, and a long vehicle swings out in them, so leave it room. Both ends must lie over
    /// 30 m from the user's start, and are best out of sight.
    pub(crate) path: Vec<GroundPoint>,
    /// Up to 32 models from which the vehicles are drawn. The built-in ones are `vehicles/hatchback`,
    /// `vehicles/saloon`, `vehicles/taxi`, `vehicles/van` and `vehicles/bus`. Your own model faces +z, with its origin
    /// on the ground at its middle. A lane needs `vehicles`, a `bus`, or both.
    #[serde(default)]
    pub(crate) vehicles: Vec<String>,
    /// How many vehicles enter the lane in a minute on average, if there is room. A lane holds at most 10 vehicles.
    #[serde(default = "usual_rate")]
    #[schemars(range(min = 0.1, max = 30))]
    pub per_minute: f32,
    /// The speed limit, in metres per second. Each driver keeps to 90 to 100% of it, and slows down for bends.
    #[serde(default = "town_speed")]
    #[schemars(range(min = 1, max = 14))]
    pub speed: f32,
    /// The id of the `[[signal]]` that the drivers obey. Give `signal`, `stop_line` and `clear_at` together, or none of
    /// them.
    pub(crate) signal: Option<String>,
    /// The point on the lane at which vehicles wait for the signal.
    pub(crate) stop_line: Option<GroundPoint>,
    /// The point on the lane at which the crossings that the signal guards end.
    pub(crate) clear_at: Option<GroundPoint>,
    /// A bus that keeps a timetable, and halts once on its way along the lane.
    pub bus: Option<Bus>,
    #[serde(skip)]
    pub course: Course,
    #[serde(skip)]
    pub makes: Vec<VehicleModel>,
    /// In the order in which they are met.
    #[serde(skip)]
    pub junctions: Vec<Junction>,
}

fn usual_rate() -> f32 {
    4.0
}

fn town_speed() -> f32 {
    8.0
}

/// A vehicle that keeps a timetable, and halts on its way.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bus {
    /// The model of the bus, such as `vehicles/bus`.
    pub(crate) model: String,
    /// The point on the lane at which the middle of the bus stops. It must not be in a junction or at an end of the
    /// lane.
    pub(crate) halt: GroundPoint,
    /// How long the bus waits at its halt, in seconds.
    #[schemars(range(min = 0, max = 3600))]
    pub wait_s: f32,
    /// The time from one bus to the next, in seconds.
    #[schemars(range(min = 10, max = 86_400))]
    pub every_s: f32,
    /// When the first bus enters the lane, in seconds from the start of the scene.
    #[serde(default)]
    #[schemars(range(min = 0, max = 86_400))]
    pub first_s: f32,
    #[serde(skip)]
    pub make: VehicleModel,
    /// Of its middle, along the course.
    #[serde(skip)]
    pub halt_m: f32,
}

/// A model that is fit to drive.
#[derive(Clone, Debug, Default)]
pub struct VehicleModel {
    pub shape: Arc<StaticModel>,
    /// Half its width and half its length, at the heights of a person.
    pub half: Vec2,
}

/// A stretch that is entered only if it can be left.
#[derive(Clone, Debug)]
pub struct Junction {
    pub along_m: [f32; 2],
    pub signal: Option<usize>,
    /// The other lanes that run through it, each with a place in it on their own course.
    pub crossed_by: Vec<(usize, f32)>,
}

impl Lane {
    pub fn all_vehicle_models(&self) -> impl Iterator<Item = &VehicleModel> {
        self.makes.iter().chain(self.bus.iter().map(|bus| &bus.make))
    }
}
