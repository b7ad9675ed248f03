//! Checks a scene's dog, and looks up its targets.

use crate::parameters::dogmate::Affordance;
use crate::tables::sidekick::TargetEntry;
use crate::{Game, GroundPoint, Scene, Sidekick, SidekickTarget, TargetSpot, check_point};
use base::check::{Checked, Problem, check_name, require};

const MOST_DECLARED: usize = 2000;

impl Scene {
    /// Call it once all agents have joined.
    pub(super) fn link_sidekick(&mut self) -> Checked {
        let Some(mut sidekick) = self.sidekick.take() else { return Ok(()) };
        sidekick.dogmate.check().map_err(|problem| problem.under("dogmate"))?;
        if let Some(GroundPoint(position)) = sidekick.position {
            self.check_spot("position", position)?;
        }
        let is_free = self.agents.iter().all(|agent| agent.id != Sidekick::ID);
        require(is_free, "position", "an agent has the dog's id, `sidekick`", "give that agent another")?;
        sidekick.targets = self.find_targets(&sidekick.declared)?;
        self.sidekick = Some(sidekick);
        Ok(())
    }

    /// All that has a name, with what it affords unless the file says otherwise.
    fn default_targets(&self) -> Vec<SidekickTarget> {
        let target = |id: &str, affords, spot| SidekickTarget { id: id.into(), affords, spot };
        let agents = self.agents.iter().enumerate().filter(|(index, _)| self.guide_index() != Some(*index));
        let agents = agents.map(|(index, agent)| {
            let is_guard = self.game.as_ref().is_some_and(|game| game.guards.contains(&agent.id));
            target(&agent.id, if is_guard { Affordance::Attack } else { Affordance::Talk }, TargetSpot::Agent(index))
        });
        let exhibits = self.exhibits.iter().map(|it| target(&it.id, Affordance::View, TargetSpot::Fixed(it.anchor())));
        let door = self
            .game
            .as_ref()
            .map(|game| target(Game::DOOR, Affordance::Open, TargetSpot::Fixed(game.door().position)));
        agents.chain(exhibits).chain(door).collect()
    }

    fn find_targets(&self, declared: &[TargetEntry]) -> Checked<Vec<SidekickTarget>> {
        let (usual, count) = (self.default_targets(), declared.len());
        let help = format!("the limit is {MOST_DECLARED}: remove some");
        require(count <= MOST_DECLARED, "target", format!("the sidekick has {count} targets"), help)?;
        let target = |(index, TargetEntry { id, affords, position }): (usize, &TargetEntry)| {
            let key = format!("target.{index}.id");
            check_name(&key, id)?;
            let is_new = declared[..index].iter().all(|other| other.id != *id);
            require(is_new, &key, format!("`{id}` is a target already"), "remove one of the two")?;
            let spot = match (position, usual.iter().find(|it| it.id == *id)) {
                (Some(GroundPoint(at)), _) => {
                    check_point(format!("target.{index}.position"), *at)?;
                    TargetSpot::Fixed(*at)
                }
                (None, Some(known)) => known.spot,
                (None, None) => {
                    let ids: Vec<_> = usual.iter().map(|it| &it.id).collect();
                    let unknown = Problem::unknown(key, "agent or exhibit", id, &ids);
                    return Err(Problem { help: format!("give it a `position`, or: {}", unknown.help), ..unknown });
                }
            };
            Ok(SidekickTarget { id: id.clone(), affords: *affords, spot })
        };
        if declared.is_empty() { Ok(usual) } else { declared.iter().enumerate().map(target).collect() }
    }
}
