//! The rules of a game of tag with a door to get out by.

use glam::Vec2;
use serde::Deserialize;

use super::check::check_place;
use super::{Scene, point};
use base::check::{Checked, Problem, check_range, require};
use base::space::Placement;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    door: Option<Door>,
    /// Agents' ids. Their own goals or states are their patrols.
    pub guards: Vec<String>,
    pub bolts: u8,
    /// From drawing one bolt until the next is free.
    pub lock_s: f32,
    /// What each tag takes off that wait.
    pub tag_bonus_s: f32,
    /// How long a tagged guard stands still.
    pub out_s: f32,
    pub sight_m: f32,
    pub chase_speed: f32,
    /// The time to regain one point of health.
    pub heal_s: f32,
    pub limit_s: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Door {
    #[serde(deserialize_with = "point")]
    position: Vec2,
    #[serde(default)]
    heading_deg: f32,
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

    pub(super) fn check(&self, scene: &Scene) -> Checked {
        let help = "add `door = { position = [x, z], heading_deg = 180 }`";
        let door = self.door.ok_or_else(|| Problem::new("door", "the game has no door", help))?;
        check_place("door", door.position, door.heading_deg)?;
        scene.check_spot("door", self.doorstep()).map_err(|problem| Problem {
            message: "there is no room before this door".into(),
            help: "turn it with `heading_deg` to face the open ground".into(),
            ..problem
        })?;
        check_range("guards", self.guards.len(), 0..=Self::MOST_GUARDS)?;
        let ids: Vec<_> = scene.agents.iter().map(|agent| &agent.id).collect();
        for (index, id) in self.guards.iter().enumerate() {
            let key = format!("guards.{index}");
            if !ids.contains(&id) {
                return Err(Problem::unknown(key, "agent", id, &ids));
            }
            require(!self.guards[..index].contains(id), key, format!("`{id}` is a guard already"), "remove one")?;
        }
        check_range("bolts", self.bolts, 1..=8)?;
        [
            ("lock_s", self.lock_s, 1.0..=600.0),
            ("tag_bonus_s", self.tag_bonus_s, 0.0..=600.0),
            ("out_s", self.out_s, 1.0..=600.0),
            ("sight_m", self.sight_m, 0.0..=100.0),
            ("chase_speed", self.chase_speed, 0.05..=5.0),
            ("heal_s", self.heal_s, 1.0..=7200.0),
            ("limit_s", self.limit_s, 1.0..=590.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
