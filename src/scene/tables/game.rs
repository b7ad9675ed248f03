//! The table `[game]`: the rules of a game of tag with a door to get out by.

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::point;
use base::space::Placement;

/// The rules of a game of tag with a door to get out by.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["door"]))]
pub struct Game {
    /// The door that the user has to open. The program draws it, 1.3 m wide and 2.2 m high, and it blocks nobody. To
    /// draw a bolt, the user comes within 1.2 m and faces the door while its lamp is green.
    pub(crate) door: Option<Door>,
    /// The ids of up to 16 agents who are guards. Their own goals or states are their patrols. The user tags a guard by
    /// facing them from within 1.1 m.
    pub guards: Vec<String>,
    /// How many bolts the user has to draw. The last one opens the door.
    #[schemars(range(min = 1, max = 8))]
    pub bolts: u8,
    /// How long the user has to wait after drawing one bolt until the next is free, in seconds.
    #[schemars(range(min = 1, max = 600))]
    pub lock_s: f32,
    /// How many seconds each tag of a guard takes off that wait for the next bolt.
    #[schemars(range(min = 0, max = 600))]
    pub tag_bonus_s: f32,
    /// How long a tagged guard stands still, in seconds.
    #[schemars(range(min = 1, max = 600))]
    pub out_s: f32,
    /// How far a guard sees, in metres. A guard sees 70° to each side, and gives chase for up to 8 s.
    #[schemars(range(min = 0, max = 100))]
    pub sight_m: f32,
    /// The speed of a guard who gives chase, in metres per second.
    #[schemars(range(min = 0.05, max = 5))]
    pub chase_speed: f32,
    /// How long the user takes to regain one heart, in seconds.
    #[schemars(range(min = 1, max = 7200))]
    pub heal_s: f32,
    /// The game is lost after this many seconds.
    #[schemars(range(min = 1, max = 590))]
    pub limit_s: f32,
}

/// The door of a game.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Door {
    /// The middle of the door's threshold.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub(crate) position: Vec2,
    /// The direction that the door faces, in degrees. It has to face open ground.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub(crate) heading_deg: f32,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            door: None,
            guards: Vec::new(),
            bolts: 5,
            lock_s: 22.0,
            tag_bonus_s: 2.0,
            out_s: 15.0,
            sight_m: 5.0,
            chase_speed: 1.0,
            heal_s: 16.0,
            limit_s: 175.0,
        }
    }
}

impl Game {
    /// Its own and its door's ids in the data.
    pub const ID: &str = "game";
    pub const DOOR: &str = "door";
    pub const MOST_GUARDS: usize = 16;

    /// The middle of its threshold, facing the players.
    pub fn door(&self) -> Placement {
        let place = |door: Door| Placement { position: door.position, heading_rad: door.heading_deg.to_radians() };
        self.door.map(place).unwrap_or_default()
    }

    /// Where one stands to draw a bolt.
    pub fn doorstep(&self) -> Vec2 {
        self.door().point(Vec2::Y * 0.8)
    }
}
