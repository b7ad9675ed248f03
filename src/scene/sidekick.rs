//! The scene's dog, and what it takes the user's moves to be about.

use glam::Vec2;
use serde::Deserialize;

use super::{Corner, Game, Scene, check_point};
use crate::parameters::dogmate::{Affordance, Parameters};
use base::check::{Checked, Problem, check_name, require};

const MOST_DECLARED: usize = 2000;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sidekick {
    /// Without it, the dog starts by the user.
    pub position: Option<Corner>,
    pub subtitles: bool,
    pub history: bool,
    pub field_of_view: bool,
    pub dogmate: Parameters,
    #[serde(rename = "target")]
    declared: Vec<Declared>,
    #[serde(skip)]
    pub targets: Vec<SidekickTarget>,
}

impl Default for Sidekick {
    fn default() -> Self {
        let (dogmate, declared, targets) = Default::default();
        Self { position: None, subtitles: true, history: false, field_of_view: false, dogmate, declared, targets }
    }
}

impl Sidekick {
    /// In the data.
    pub const ID: &str = "sidekick";
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Declared {
    id: String,
    affords: Affordance,
    /// For something that the scene does not otherwise name.
    position: Option<Corner>,
}

#[derive(Clone, Debug)]
pub struct SidekickTarget {
    pub id: String,
    pub affords: Affordance,
    pub spot: TargetSpot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TargetSpot {
    Fixed(Vec2),
    Agent(usize),
}

impl Scene {
    /// Call it once all agents have joined.
    pub(super) fn link_sidekick(&mut self) -> Checked {
        let Some(mut sidekick) = self.sidekick.take() else { return Ok(()) };
        sidekick.dogmate.check().map_err(|problem| problem.under("dogmate"))?;
        sidekick.position.map_or(Ok(()), |Corner(position)| self.check_spot("position", position))?;
        let is_free = self.agents.iter().all(|agent| agent.id != Sidekick::ID);
        require(is_free, "position", "an agent has the dog's id, `sidekick`", "give that agent another")?;
        sidekick.targets = self.targets(&sidekick.declared)?;
        self.sidekick = Some(sidekick);
        Ok(())
    }

    /// All that has a name, with what it affords unless the file says otherwise.
    fn usual_targets(&self) -> Vec<SidekickTarget> {
        let target = |id: &str, affords, spot| SidekickTarget { id: id.into(), affords, spot };
        let agents = self.agents.iter().enumerate().filter(|(index, _)| self.guide_index() != Some(*index));
        let agents = agents.map(|(index, agent)| {
            let is_guard = self.game.as_ref().is_some_and(|game| game.guards.contains(&agent.id));
            target(&agent.id, if is_guard { Affordance::Attack } else { Affordance::Talk }, TargetSpot::Agent(index))
        });
        let exhibits = self.exhibits.iter().map(|it| target(&it.id, Affordance::View, TargetSpot::Fixed(it.anchor())));
        let door =
            self.game.iter().map(|game| target(Game::DOOR, Affordance::Open, TargetSpot::Fixed(game.door().position)));
        agents.chain(exhibits).chain(door).collect()
    }

    fn targets(&self, declared: &[Declared]) -> Checked<Vec<SidekickTarget>> {
        let (usual, count) = (self.usual_targets(), declared.len());
        let help = format!("the limit is {MOST_DECLARED}: remove some");
        require(count <= MOST_DECLARED, "target", format!("the sidekick has {count} targets"), help)?;
        let target = |(index, Declared { id, affords, position }): (usize, &Declared)| {
            let key = format!("target.{index}.id");
            check_name(&key, id)?;
            let is_new = declared[..index].iter().all(|other| other.id != *id);
            require(is_new, &key, format!("`{id}` is a target already"), "remove one of the two")?;
            let spot = match (position, usual.iter().find(|it| it.id == *id)) {
                (Some(Corner(at)), _) => {
                    check_point(format!("target.{index}.position"), *at).map(|()| TargetSpot::Fixed(*at))?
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
