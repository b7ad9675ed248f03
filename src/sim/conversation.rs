//! The scene's scripted conversations. They go by the clock, unless a microphone tells when the user has finished.

use hecs::World;

use crate::actions::{Action, ActionState};
use crate::attention::{ConversationRole, GazeRequests};
use crate::entities::in_scene_order;
use crate::event::Event;
use crate::systems::Context;
use base::clock::TICK_S;
use scene::Scene;
use scene::repertoire::SPEECH_ENDS_AFTER_S;
use scene::target::Target;

/// Between one turn and the next.
const BREATH_S: f32 = 0.3;
const LONGEST_ANSWER_S: f32 = 600.0;
/// Less speech than this may be only a "well", before the answer itself.
const HESITATION_S: f32 = 1.0;
const LISTENS_ON_S: f32 = 10.0;

/// How far each of the scene's conversations has got.
pub struct Conversations(Vec<Progress>);

#[derive(Default)]
struct Progress {
    next_line: usize,
    due_s: f32,
    /// For how long the user has spoken in this turn.
    spoken_s: f32,
}

impl Progress {
    /// On each tick of the user's turn on which they speak.
    fn wait_for_user(&mut self, silence_s: f32, time_s: f32) {
        self.spoken_s += TICK_S;
        let is_hesitant = self.spoken_s < HESITATION_S + SPEECH_ENDS_AFTER_S;
        if self.spoken_s < LONGEST_ANSWER_S {
            self.due_s = time_s + silence_s * if is_hesitant { 2.0 } else { 1.0 } - SPEECH_ENDS_AFTER_S + 2.0 * TICK_S;
        }
    }
}

impl Conversations {
    pub fn new(scene: &Scene) -> Self {
        Self(scene.conversations.iter().map(|it| Progress { due_s: it.at_s, ..Progress::default() }).collect())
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
            *progress = Progress { next_line: line + 1, due_s: time_s + turns[line].for_s + BREATH_S, spoken_s: 0.0 };
            events.push(Event::Turn { by: turns[line].by, conversation: index, line: line + 1 });
        }
        // Before the first line and after the last, each listens for the other.
        let turn = progress.next_line.checked_sub(1).filter(|_| time_s < progress.due_s).map(|line| turns[line]);
        let is_answered =
            conversation.waits_for_user && now.is_user_speaking && turn.is_some_and(|it| it.by == Target::User);
        if is_answered {
            progress.wait_for_user(conversation.silence_s, time_s);
        }
        for (person, partner) in [(people[0], people[1]), (people[1], people[0])] {
            let Target::Agent(agent) = person else { continue };
            let is_speaking = turn.is_some_and(|turn| turn.by == person);
            talkers[agent].gaze.role = Some(ConversationRole { partner, is_speaking });
            if let Some(turn) = turn.filter(|_| begins) {
                let action = if is_speaking { Action::Talk(turn.utterance) } else { Action::Listen };
                talkers[agent].actions.begin(action, time_s, turn.for_s);
            } else if is_answered && !talkers[agent].actions.is_doing(Action::Listen, time_s) {
                talkers[agent].actions.begin(Action::Listen, time_s, LISTENS_ON_S);
            }
        }
    }
}
