//! Checks a scene's game.

use crate::values::check_place;
use crate::{Game, Scene};
use base::check::{Checked, Problem, check_range, require};

impl Game {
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
