//! The one route from an agent's actions to its body, whether they are scripted, a greeting, narration or its own choice.

use super::{ActionState, TimedAction};
use crate::narration::{POINT_S, Speaking};
use crate::response::greeting_actions;
use crate::{AgentState, Snapshot};
use animation::{Action, Cue, Speech};
use base::seed;
use scene::Scene;

/// Remembers what one agent's body has been told.
pub struct CueFeed {
    agent: usize,
    seed: u64,
    is_guide: bool,
    /// Not yet passed on.
    cues: Vec<Cue>,
    actions: ActionState,
    has_greeted: bool,
    speaking: Option<Speaking>,
}

impl CueFeed {
    pub fn new(snapshot: &Snapshot, agent: usize) -> Self {
        let (declared, state) = (&snapshot.scene.agents[agent], &snapshot.agents[agent]);
        let seed = seed::derive(snapshot.seed, &declared.id);
        Self {
            agent,
            seed,
            is_guide: snapshot.scene.guide_index() == Some(agent),
            cues: Cue::scripted(declared.script(), seed),
            actions: state.actions,
            has_greeted: state.has_greeted,
            speaking: None,
        }
    }

    /// After a jump in time, the actions under way are cued again.
    pub fn forget_actions(&mut self) {
        self.actions = ActionState::default();
    }

    /// The cues that have come up since the last call. `time_s` is the moment that is drawn.
    pub fn take(&mut self, snapshot: &Snapshot, time_s: f32) -> Vec<Cue> {
        let (scene, state) = (&*snapshot.scene, &snapshot.agents[self.agent]);
        self.greet(scene, state, time_s);
        if self.is_guide {
            self.narrate(scene, snapshot.speaking, time_s);
        }
        self.act(scene, state.actions, time_s);
        std::mem::take(&mut self.cues)
    }

    fn greet(&mut self, scene: &Scene, state: &AgentState, time_s: f32) {
        if state.has_greeted && !self.has_greeted {
            let actions = greeting_actions(scene.response.greeting, &state.actions, self.seed, time_s);
            self.cues.extend(actions.into_iter().map(|timed| cue(timed, scene, self.seed)));
        }
        self.has_greeted = state.has_greeted;
    }

    fn narrate(&mut self, scene: &Scene, now: Option<Speaking>, time_s: f32) {
        let mut before = std::mem::replace(&mut self.speaking, now);
        if before.take_if(|before| now.is_none_or(|now| now.began_s != before.began_s)).is_some() {
            self.cues.push(Cue::StopTalking);
        }
        let Some(speaking) = now else { return };
        let exhibit = &scene.exhibits[speaking.exhibit];
        if before.is_none() {
            let script = &speaking.commentary(scene).script;
            let rest = script.visemes.0.iter().map(|&(time_s, viseme)| (time_s - speaking.from_s, viseme));
            let action = Action::Talk(Some(Speech(rest.filter(|(time_s, _)| *time_s >= 0.0).collect())));
            let talk =
                animation::TimedAction { at_s: speaking.began_s, for_s: script.length_s() - speaking.from_s, action };
            // Not the trial's seed: a commentary has the same gestures for everyone, under each method.
            self.cues.push(Cue::spontaneous(talk, seed::derive(0, &exhibit.id)));
        }
        if speaking.pointed_s.is_some() && before.is_none_or(|before| before.pointed_s.is_none()) {
            let point = TimedAction { at_s: time_s, for_s: POINT_S, action: Action::Point(exhibit.focus()) };
            self.cues.push(cue(point, scene, 0));
        }
    }

    fn act(&mut self, scene: &Scene, now: ActionState, time_s: f32) {
        let earlier = std::mem::replace(&mut self.actions, now);
        for mut timed in now.since(&earlier) {
            // A body chooses its arm for a point only before that begins.
            if matches!(timed.action, Action::Point(_)) && time_s - timed.at_s < 0.5 {
                timed.at_s = timed.at_s.max(time_s);
            }
            // Not the trial's seed: a line has the same gestures in every condition.
            let seed = match timed.action {
                Action::Talk(Some(utterance)) => seed::derive(0, &scene.utterances[utterance].id),
                _ => seed::derive(self.seed, (timed.at_s * 10.0).round()),
            };
            if matches!(timed.action, Action::Talk(_) | Action::Listen) && earlier.is_speaking(timed.at_s) {
                self.cues.push(Cue::StopTalking);
            }
            self.cues.push(cue(timed, scene, seed));
        }
    }
}

fn cue(TimedAction { at_s, for_s, action }: TimedAction, scene: &Scene, seed: u64) -> Cue {
    let action = action.map_words(|utterance| scene.utterances[utterance].spoken.script.visemes.clone());
    Cue::spontaneous(animation::TimedAction { at_s, for_s, action }, seed)
}
