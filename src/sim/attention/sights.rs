//! All that there is to see on one tick, gathered once for everyone.

use glam::{Vec2, Vec3};

use super::look::Target;
use super::{Mind, Moment, eyes};
use crate::input::DEFAULT_EYE_HEIGHT_M;
use crate::sim::AgentState;
use crate::sim::conduct::Act;
use crate::space::at_height;

const WINDSCREEN_M: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Entity {
    pub target: Target,
    pub point: Vec3,
    pub velocity: Vec2,
    pub is_speaking: bool,
}

impl Entity {
    pub fn still(target: Target, point: Vec3) -> Self {
        Self { target, point, velocity: Vec2::ZERO, is_speaking: false }
    }
}

#[derive(Default)]
pub struct Sights {
    pub user: Option<Entity>,
    /// In the scene's order. None for one who is away.
    pub agents: Vec<Option<Entity>>,
    /// In the order of their targets.
    pub things: Vec<Entity>,
    /// Who waves, and at whom.
    pub waves: Vec<(Target, Target)>,
}

impl Sights {
    pub fn find(&self, target: Target) -> Option<&Entity> {
        match target {
            Target::User => self.user.as_ref(),
            Target::Agent(index) => self.agents.get(index)?.as_ref(),
            _ => self.things.binary_search_by_key(&target, |thing| thing.target).ok().map(|index| &self.things[index]),
        }
    }

    pub fn survey(&mut self, moment: &Moment, agents: &[AgentState], minds: &[Mind], time_s: f32) {
        let &Moment { scene, user, steered, traffic, .. } = moment;
        let head = at_height(user.place.position, DEFAULT_EYE_HEIGHT_M);
        self.user = steered.is_none().then(|| Entity { velocity: user.velocity, ..Entity::still(Target::User, head) });
        self.agents.clear();
        self.waves.clear();
        for (index, (agent, mind)) in agents.iter().zip(minds).enumerate() {
            let (target, is_speaking) = (Target::Agent(index), agent.conduct.is_speaking(time_s));
            let entity = Entity { target, point: eyes(agent), velocity: agent.velocity, is_speaking };
            self.agents.push(agent.is_present.then_some(entity));
            if agent.is_present && agent.conduct.is_doing(Act::Wave, time_s) {
                self.waves.extend(mind.stimuli.greeted().map(|greeted| (target, greeted)));
            }
        }
        let objects =
            scene.objects.iter().enumerate().map(|(index, it)| Entity::still(Target::Object(index), it.point()));
        let exhibits =
            scene.exhibits.iter().enumerate().map(|(index, it)| Entity::still(Target::Exhibit(index), it.focus()));
        let vehicles = traffic.vehicles().map(|it| Entity {
            velocity: it.place.forward() * it.speed_mps,
            ..Entity::still(Target::Vehicle(it.number), at_height(it.place.position, WINDSCREEN_M))
        });
        self.things.clear();
        self.things.extend(objects.chain(exhibits).chain(vehicles));
        self.things[scene.objects.len() + scene.exhibits.len()..].sort_by_key(|vehicle| vehicle.target);
    }
}
