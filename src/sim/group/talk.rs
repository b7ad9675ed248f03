//! A group talks in bouts, without words.

use hecs::World;

use crate::Snapshot;
use crate::actions::ActionState;
use crate::attention::GazeRequests;
use crate::conversation::Talker;
use crate::entities::in_scene_order;
use crate::life::{Circle, Setting};
use crate::systems::Context;
use base::seed::{self, Stream};
use scene::target::Target;
use scene::{Span, Surface};

/// Those further from the leader are out of the talk.
const EARSHOT_M: f32 = 2.0;
const BOUT_S: Span = Span(5.0, 14.0);
const SILENCE_S: Span = Span(3.0, 12.0);

pub(super) struct Talk {
    /// The leader first.
    members: Vec<usize>,
    /// None between bouts.
    circle: Option<Circle>,
    change_at_s: f32,
    chance: Stream,
}

impl Talk {
    /// None if the scene's author has a script for any of them.
    pub fn new(members: Vec<usize>, now: &Snapshot) -> Option<Self> {
        let scene = &*now.scene;
        let is_scripted = |&member: &usize| {
            !scene.agents[member].script().is_empty()
                || scene.conversations.iter().any(|it| it.people.contains(&Target::Agent(member)))
        };
        let mut chance = seed::stream(now.seed, format!("{} group", scene.agents[members[0]].id));
        let change_at_s = SILENCE_S.at(chance()) / 2.0;
        (!members.iter().any(is_scripted)).then_some(Self { members, circle: None, change_at_s, chance })
    }

    fn advance(&mut self, now: &Snapshot, talkers: &mut [Talker]) {
        let (scene, time_s, leader) = (&*now.scene, now.now_s(), &now.agents[self.members[0]]);
        if time_s >= self.change_at_s {
            // Nobody begins while they have the traffic to watch.
            let is_on_road = scene.surfaces(Surface::Road).any(|road| road.contains(leader.place.position));
            self.circle = (self.circle.is_none() && !is_on_road).then(Circle::default);
            self.change_at_s = time_s + if self.circle.is_some() { BOUT_S } else { SILENCE_S }.at((self.chance)());
        }
        let Some(circle) = &mut self.circle else { return };
        let joins = |&member: &usize| {
            let agent = &now.agents[member];
            agent.is_present && !agent.is_responding && agent.place.position.distance(leader.place.position) < EARSHOT_M
        };
        let members: Vec<_> = self.members.iter().copied().filter(joins).collect();
        let setting = Setting { scene, time_s, members: &members, is_overheard: false };
        circle.advance(&setting, &mut 0, talkers, &mut self.chance);
    }
}

pub(crate) fn talk(world: &mut World, Context { now, .. }: &mut Context) {
    if world.query_mut::<&Talk>().into_iter().next().is_none() {
        return;
    }
    let (mut talkers, mut talks) = (Vec::new(), Vec::new());
    for (_, (actions, gaze, talk)) in in_scene_order::<(&mut ActionState, &mut GazeRequests, Option<&mut Talk>)>(world)
    {
        talkers.push(Talker { actions, gaze });
        talks.extend(talk);
    }
    for talk in talks {
        talk.advance(now, &mut talkers);
    }
}
