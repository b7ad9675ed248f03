//! What the guide says, and where it looks meanwhile.
//!
//! Its words go by the user and the object of interest alone, and never by where the guide is. So the same walk hears
//! the same sentences at the same times under every method. Only the point waits until the guide stands.

use hecs::World;

use super::guide::{Guide, GuideState};
use super::perception::User;
use crate::attention::GazeRequests;
use crate::event::{Event, NarrationEvent};
use crate::systems::Context;
use assets::voice::{Commentary, Script};
use base::clock::TICK_S;
use scene::Scene;
use scene::target::Target;

/// Someone who stands and faces an exhibit is not just passing it.
const FACING_DEG: f32 = 75.0;
/// Whoever has stayed this much longer than `wait_s` is spoken to, however they move.
const PATIENCE_S: f32 = 8.0;
/// The guide meets the user's eyes before it points.
const POINT_AFTER_S: f32 = 1.0;
pub const POINT_S: f32 = 2.2;
/// The eyes are back on the user before the arm is down.
const POINTING_LOOK_S: f32 = 1.7;
/// Speakers look away as they begin a sentence, and at their listener as they end it.
const GLANCE_S: f32 = 1.3;
/// Its eyes stay on the user this long after its last word.
const AFTERGLOW_S: f32 = 2.0;

/// One stretch of speech, from its start or its resumption.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speaking {
    pub exhibit: usize,
    /// When it began on the simulation's clock, and how far into the clip.
    pub began_s: f32,
    pub from_s: f32,
    pub sentence: usize,
    pub pointed_s: Option<f32>,
    pub looks_at_exhibit: bool,
}

impl Speaking {
    pub fn commentary<'a>(&self, scene: &'a Scene) -> &'a Commentary {
        scene.exhibits[self.exhibit].spoken.as_ref().expect("only an exhibit with a commentary is spoken of")
    }

    pub fn clip_time_s(&self, time_s: f32) -> f32 {
        self.from_s + (time_s - self.began_s).max(0.0)
    }
}

#[derive(Default)]
pub struct Narration {
    /// It does not begin while the guide is busy with a question.
    pub(crate) is_held: bool,
    speaking: Option<Speaking>,
    last_spoke_s: Option<f32>,
    /// For each exhibit, how many sentences have been said.
    said: Vec<usize>,
    visit: Visit,
}

/// The user's stay at the object of interest.
#[derive(Clone, Copy, Default)]
struct Visit {
    exhibit: Option<usize>,
    stayed_s: f32,
    /// The part of it in which they faced the exhibit and were not just passing.
    lingered_s: f32,
    /// They have told the guide to stop.
    wants_quiet: bool,
}

pub(crate) fn narrate(world: &mut World, Context { now, events, .. }: &mut Context) {
    for (narration, guide, requests) in world.query_mut::<(&mut Narration, &Guide, &mut GazeRequests)>() {
        narration.advance(&now.scene, guide.state, &now.user, now.now_s(), events);
        requests.narration = narration.looks_at();
        now.speaking = narration.speaking;
    }
}

impl Narration {
    pub fn new(scene: &Scene) -> Self {
        Self { said: vec![0; scene.exhibits.len()], ..Self::default() }
    }

    pub(crate) fn is_speaking(&self) -> bool {
        self.speaking.is_some()
    }

    /// Of the exhibit that the user is at.
    fn script<'a>(&self, scene: &'a Scene) -> Option<(usize, &'a Script)> {
        let exhibit = self.visit.exhibit?;
        Some((exhibit, &scene.exhibits[exhibit].spoken.as_ref()?.script))
    }

    pub(crate) fn has_a_commentary(&self, scene: &Scene) -> bool {
        self.script(scene).is_some()
    }

    pub(crate) fn has_more_to_say(&self, scene: &Scene) -> bool {
        let is_unfinished = |(exhibit, script): (usize, &Script)| self.said[exhibit] < script.sentences.len();
        !self.visit.wants_quiet && self.script(scene).is_some_and(is_unfinished)
    }

    /// At once. The sentence will be begun anew.
    pub(crate) fn break_off(&mut self, events: &mut Vec<Event>) {
        let what = NarrationEvent::BreaksOff;
        events.extend(self.speaking.take().map(|Speaking { exhibit, .. }| Event::Narration { exhibit, what }));
    }

    /// Until the user comes to the exhibit again.
    pub(crate) fn leave_off(&mut self) {
        self.visit.wants_quiet = true;
    }

    pub(crate) fn start_over(&mut self) {
        self.visit = Visit { lingered_s: f32::INFINITY, wants_quiet: false, ..self.visit };
        if let Some(exhibit) = self.visit.exhibit {
            self.said[exhibit] = 0;
        }
    }

    fn advance(&mut self, scene: &Scene, guide: GuideState, user: &User, time_s: f32, events: &mut Vec<Event>) {
        self.watch(scene, guide.interest, user);
        self.speaking = match self.speaking {
            Some(speaking) => self.go_on(scene, speaking, guide, time_s, events),
            None => self.begin(scene, time_s, events),
        };
        self.last_spoke_s = self.speaking.map(|_| time_s).or(self.last_spoke_s.filter(|it| time_s - it < AFTERGLOW_S));
    }

    /// None while that is left to the model of intent.
    fn looks_at(&self) -> Option<Target> {
        let exhibit = self.speaking.filter(|speaking| speaking.looks_at_exhibit).map(|it| Target::Exhibit(it.exhibit));
        exhibit.or(self.last_spoke_s.map(|_| Target::User))
    }

    fn watch(&mut self, scene: &Scene, interest: Option<usize>, user: &User) {
        if interest != self.visit.exhibit {
            self.visit = Visit { exhibit: interest, ..Visit::default() };
        }
        let faces = interest.is_some_and(|exhibit| user.place.faces(scene.exhibits[exhibit].anchor(), FACING_DEG));
        self.visit.stayed_s += TICK_S;
        self.visit.lingered_s += if faces && !user.is_walking() { TICK_S } else { 0.0 };
    }

    fn begin(&mut self, scene: &Scene, time_s: f32, events: &mut Vec<Event>) -> Option<Speaking> {
        let (Visit { stayed_s, lingered_s, .. }, (exhibit, script)) = (self.visit, self.script(scene)?);
        let sentence = self.said[exhibit];
        if self.is_held || !self.has_more_to_say(scene) || lingered_s.max(stayed_s - PATIENCE_S) < scene.speech.wait_s {
            return None;
        }
        let what = if sentence == 0 { NarrationEvent::Starts } else { NarrationEvent::Resumes };
        events.push(Event::Narration { exhibit, what });
        let from_s = script.start_s(sentence);
        Some(Speaking { exhibit, began_s: time_s, from_s, sentence, pointed_s: None, looks_at_exhibit: false })
    }

    fn go_on(
        &mut self,
        scene: &Scene,
        mut speaking: Speaking,
        guide: GuideState,
        time_s: f32,
        events: &mut Vec<Event>,
    ) -> Option<Speaking> {
        let (exhibit, script, at_s) =
            (speaking.exhibit, &speaking.commentary(scene).script, speaking.clip_time_s(time_s));
        let mut report = |what| events.push(Event::Narration { exhibit, what });
        let is_attended = guide.interest == Some(exhibit);
        if at_s >= script.sentences[speaking.sentence].end_s {
            speaking.sentence += 1;
            self.said[exhibit] = speaking.sentence;
            report(NarrationEvent::EndsSentence);
            let is_over = speaking.sentence == script.sentences.len();
            if is_over || !is_attended {
                report(if is_over { NarrationEvent::Ends } else { NarrationEvent::BreaksOff });
                // It takes a breath before it turns to the next exhibit.
                self.visit.lingered_s = self.visit.lingered_s.min(scene.speech.wait_s / 2.0);
                return None;
            }
        }
        let has_time = time_s - speaking.began_s >= POINT_AFTER_S && script.length_s() - at_s >= POINT_S;
        if speaking.pointed_s.is_none() && is_attended && guide.is_in_place && has_time {
            speaking.pointed_s = Some(time_s);
            report(NarrationEvent::Points);
        }
        let is_pointing = speaking.pointed_s.is_some_and(|pointed_s| time_s - pointed_s < POINTING_LOOK_S);
        Some(Speaking { looks_at_exhibit: is_pointing || is_attended && glances(script, &speaking, at_s), ..speaking })
    }
}

/// At the start of each sentence but the first, for no more than a third of it.
fn glances(script: &Script, speaking: &Speaking, at_s: f32) -> bool {
    let (start_s, end_s) = (script.start_s(speaking.sentence), script.sentences[speaking.sentence].end_s);
    let has_just_pointed = speaking.pointed_s.is_some_and(|pointed_s| {
        // Or the eyes would dart to the user and straight back.
        (0.0..POINTING_LOOK_S + 1.0).contains(&(start_s - speaking.clip_time_s(pointed_s)))
    });
    start_s > speaking.from_s && !has_just_pointed && at_s - start_s < GLANCE_S.min((end_s - start_s) / 3.0)
}
