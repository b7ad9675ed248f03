//! The scene's scripted conversations. They go by the clock alone, so every condition hears the same.

use hecs::World;

use crate::actions::{Action, ActionState};
use crate::attention::{ConversationRole, GazeRequests};
use crate::entities::in_scene_order;
use crate::event::Event;
use crate::systems::Context;
use scene::Scene;
use scene::target::Target;

/// Between one turn and the next.
const BREATH_S: f32 = 0.3;

/// How far each of the scene's conversations has got.
pub struct Conversations(Vec<Progress>);

struct Progress {
    next_line: usize,
    due_s: f32,
}

impl Conversations {
    pub fn new(scene: &Scene) -> Self {
        Self(scene.conversations.iter().map(|it| Progress { next_line: 0, due_s: it.at_s }).collect())
    }
}

/// What talk changes in an agent.
pub struct Talker<'a> {
    pub actions: &'a mut ActionState,
    pub gaze: &'a mut GazeRequests,
}

/// Everyone, by their index in the scene.
pub fn talkers(world: &mut World) -> Vec<Talker<'_>> {
    let agents = in_scene_order::<(&mut ActionState, &mut GazeRequests)>(world);
    agents.into_iter().map(|(_, (actions, gaze))| Talker { actions, gaze }).collect()
}

pub fn take_turns(world: &mut World, Context { now, conversations, events, .. }: &mut Context) {
    if conversations.0.is_empty() {
        return;
    }
    let (time_s, mut talkers) = (now.now_s(), talkers(world));
    for (index, (conversation, progress)) in now.scene.conversations.iter().zip(&mut conversations.0).enumerate() {
        let (people, turns) = (conversation.people, &conversation.turns);
        let begins = time_s >= progress.due_s && (progress.next_line < turns.len() || conversation.repeat);
        if begins {
            let line = progress.next_line % turns.len();
            *progress = Progress { next_line: line + 1, due_s: time_s + turns[line].for_s + BREATH_S };
            events.push(Event::Turn { by: turns[line].by, conversation: index, line: line + 1 });
        }
        // Before the first line and after the last, each listens for the other.
        let turn = progress.next_line.checked_sub(1).filter(|_| time_s < progress.due_s).map(|line| turns[line]);
        for (person, partner) in [(people[0], people[1]), (people[1], people[0])] {
            let Target::Agent(agent) = person else { continue };
            let is_speaking = turn.is_some_and(|turn| turn.by == person);
            talkers[agent].gaze.role = Some(ConversationRole { partner, is_speaking });
            if let Some(turn) = turn.filter(|_| begins) {
                let action = if is_speaking { Action::Talk(turn.utterance) } else { Action::Listen };
                talkers[agent].actions.begin(action, time_s, turn.for_s);
            }
        }
    }
}
