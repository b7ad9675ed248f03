//! The guide's side of an exchange: it stops talking, listens, thinks, and then answers or does as it is asked.

use hecs::World;

use crate::actions::{Action, ActionState};
use crate::attention::{GazeRequests, Reason};
use crate::event::{DialogueEvent, Event};
use crate::guide::Guide;
use crate::guide::leading::Lead;
use crate::narration::{Narration, POINT_S};
use crate::systems::Context;
use crate::{Simulation, Snapshot};
use animation::Expression;
use base::clock::TICK_S;
use scene::repertoire::{Heard, Repertoire, Request};

const FACING_DEG: f32 = 50.0;
const LISTENING_POSE_S: f32 = 3.0;
const THINKING_FACE_S: f32 = 0.8;
/// If nothing has been made of the speech by then, nothing will be.
const LONGEST_THOUGHT_S: f32 = 8.0;
/// The commentary waits this long for a further question.
const FOLLOW_UP_S: f32 = 4.0;
/// Once it has had its say, it invites a question during these seconds.
const INVITING_S: std::ops::Range<f32> = 0.8..7.0;
const CALLS_AFTER_S: f32 = 3.0;

/// The exchange at one tick, as the rest of the program sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DialogueState {
    /// The user is near enough to ask.
    pub is_near: bool,
    /// They also face the guide or its exhibit.
    pub hears_user: bool,
    /// They did so at some time during their latest speech.
    pub is_addressed: bool,
    /// The exhibit that this speech was about, or else the object of interest.
    pub exhibit: Option<usize>,
    /// It has just been stopped by a noise, and now talks on through anything but a request that it knows.
    pub is_wary: bool,
    pub invites: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Listening,
    Thinking,
    /// One of the scene's utterances.
    Saying(usize),
}

#[derive(Default)]
pub struct Dialogue {
    state: DialogueState,
    phase: Phase,
    /// On the simulation's clock.
    phase_began_s: f32,
    commentary_waits_until_s: f32,
    /// An answer that the user's voice has cut off.
    cut_off: Option<usize>,
    /// None if the commentary has come since.
    last_answer: Option<usize>,
    quiet_s: f32,
    has_called: bool,
}

/// The rest of the guide, and the scene round it.
struct Speaker<'a> {
    guide: &'a mut Guide,
    narration: &'a mut Narration,
    actions: &'a mut ActionState,
    known: &'a Repertoire,
    now: &'a Snapshot,
    events: &'a mut Vec<Event>,
}

impl Simulation {
    /// It takes effect on the next tick.
    pub fn hear(&mut self, heard: Heard) {
        match heard {
            Heard::VoiceStarts | Heard::VoiceEnds => self.context.now.is_user_speaking = heard == Heard::VoiceStarts,
            Heard::Asks(_) | Heard::Noise => {}
        }
        self.context.heard.push(heard);
    }
}

pub(crate) fn converse(world: &mut World, Context { now, heard, events, .. }: &mut Context) {
    let heard = std::mem::take(heard);
    for (dialogue, guide, narration, actions, requests) in
        world.query_mut::<(&mut Dialogue, &mut Guide, &mut Narration, &mut ActionState, &mut GazeRequests)>()
    {
        let Some(known) = &now.scene.repertoire else { return };
        let speaker = &mut Speaker { guide, narration, actions, known, now, events };
        dialogue.watch(speaker);
        for &heard in &heard {
            dialogue.hear(heard, speaker);
        }
        dialogue.go_on(speaker);
        dialogue.lead(speaker);
        requests.dialogue = match dialogue.phase {
            Phase::Idle => None,
            Phase::Listening => Some(Reason::Listening),
            Phase::Thinking => Some(Reason::Thinking),
            Phase::Saying(_) => Some(Reason::Speaking),
        };
        now.dialogue = Some(dialogue.state);
    }
}

impl Dialogue {
    fn enter(&mut self, phase: Phase, now: &Snapshot) {
        self.phase = phase;
        self.phase_began_s = now.now_s();
    }

    fn watch(&mut self, Speaker { guide, narration, now, .. }: &Speaker) {
        let (user, interest) = (now.user.place, guide.state.interest);
        let position = now.agents[guide.state.agent].place.position;
        let faces_exhibit = interest.is_some_and(|it| user.faces(now.scene.exhibits[it].anchor(), FACING_DEG));
        let is_talking = narration.is_speaking() || matches!(self.phase, Phase::Saying(_));
        let state = &mut self.state;
        state.is_near = user.position.distance(position) <= now.scene.dialogue.within_m;
        state.hears_user = state.is_near && (faces_exhibit || user.faces(position, FACING_DEG));
        state.is_wary &= is_talking || self.quiet_s < 1.0;
        if !matches!(self.phase, Phase::Listening | Phase::Thinking) && state.exhibit != interest {
            state.exhibit = interest;
            self.quiet_s = 0.0;
        }
        self.quiet_s = if is_talking || self.phase != Phase::Idle { 0.0 } else { self.quiet_s + TICK_S };
        self.last_answer.take_if(|_| narration.is_speaking());
        let has_questions = interest.is_some() && now.scene.questions().iter().any(|it| it.exhibit == interest);
        let is_free = guide.lead.is_none() && !narration.has_more_to_say(&now.scene);
        state.invites = state.hears_user && has_questions && is_free && INVITING_S.contains(&self.quiet_s);
    }

    fn hear(&mut self, heard: Heard, speaker: &mut Speaker) {
        match heard {
            Heard::VoiceStarts => self.state.is_addressed = false,
            Heard::VoiceEnds if self.phase == Phase::Listening => self.think(speaker),
            Heard::Noise if matches!(self.phase, Phase::Listening | Phase::Thinking) => self.resume(speaker),
            Heard::Asks(request) => self.respond(request, speaker),
            Heard::VoiceEnds | Heard::Noise => {}
        }
    }

    fn go_on(&mut self, speaker: &mut Speaker) {
        let (now, since_s) = (speaker.now, speaker.now.now_s() - self.phase_began_s);
        let is_spoken_to = now.is_user_speaking && self.state.hears_user;
        self.state.is_addressed |= is_spoken_to;
        match self.phase {
            Phase::Listening => {}
            _ if is_spoken_to && !self.state.is_wary => self.listen(speaker),
            Phase::Thinking if since_s > LONGEST_THOUGHT_S => self.resume(speaker),
            Phase::Saying(line) if since_s >= now.scene.utterances[line].length_s() => {
                self.commentary_waits_until_s = now.now_s() + FOLLOW_UP_S;
                self.enter(Phase::Idle, now);
            }
            _ => {}
        }
        let is_busy = self.phase != Phase::Idle || speaker.guide.lead.is_some();
        speaker.narration.is_held = is_busy || now.now_s() < self.commentary_waits_until_s;
    }

    fn fall_silent(&mut self, speaker: &mut Speaker) {
        speaker.narration.break_off(speaker.events);
        speaker.actions.obey(Action::Listen, speaker.now.now_s(), LISTENING_POSE_S);
    }

    fn listen(&mut self, speaker: &mut Speaker) {
        match self.phase {
            Phase::Saying(line) => self.cut_off = Some(line),
            Phase::Idle => self.cut_off = None,
            Phase::Listening | Phase::Thinking => {}
        }
        self.fall_silent(speaker);
        speaker.events.push(Event::Dialogue(DialogueEvent::Listens));
        self.enter(Phase::Listening, speaker.now);
    }

    fn think(&mut self, speaker: &mut Speaker) {
        // The inner brows rise and draw together, and the lips press.
        let face = Expression::coded(|unit| match unit {
            1 | 4 => 0.35,
            17 | 24 => 0.4,
            _ => 0.0,
        });
        speaker.actions.begin(Action::Express(face), speaker.now.now_s(), THINKING_FACE_S);
        speaker.events.push(Event::Dialogue(DialogueEvent::Thinks));
        self.enter(Phase::Thinking, speaker.now);
    }

    /// A cough must not cost anyone the rest of an answer.
    fn resume(&mut self, speaker: &mut Speaker) {
        self.state.is_wary = self.cut_off.is_some() || speaker.narration.has_more_to_say(&speaker.now.scene);
        self.enter(Phase::Idle, speaker.now);
        if let Some(line) = self.cut_off.take() {
            self.say(line, speaker);
        }
    }

    fn say(&mut self, line: usize, Speaker { narration, actions, now, events, .. }: &mut Speaker) {
        narration.break_off(events);
        actions.obey(Action::Talk(Some(line)), now.now_s(), now.scene.utterances[line].length_s());
        self.enter(Phase::Saying(line), now);
    }

    fn respond(&mut self, request: Request, speaker: &mut Speaker) {
        let (now, known) = (speaker.now, speaker.known);
        self.cut_off = None;
        self.state.is_wary = false;
        match (request, self.last_answer) {
            (Request::Question(index), _) => {
                self.last_answer = Some(known.questions[index].answer);
                self.say(known.questions[index].answer, speaker);
            }
            (Request::Again, Some(answer)) => self.say(answer, speaker),
            (Request::Again, None) if speaker.narration.has_a_commentary(&now.scene) => {
                self.fall_silent(speaker);
                speaker.narration.start_over();
                self.commentary_waits_until_s = 0.0;
                self.enter(Phase::Idle, now);
            }
            (Request::Again | Request::Unknown, _) => self.say(known.no_answer, speaker),
            (Request::Stop, _) => {
                self.fall_silent(speaker);
                speaker.narration.leave_off();
                speaker.end_lead();
                speaker.actions.begin(Action::Nod, now.now_s(), 0.8);
                self.enter(Phase::Idle, now);
            }
            (Request::Show(exhibit), _) => self.show(exhibit, speaker),
        }
    }

    fn show(&mut self, index: usize, speaker: &mut Speaker) {
        let (now, user) = (speaker.now, speaker.now.user.place.position);
        let (exhibit, Some(settings)) = (&now.scene.exhibits[index], &now.scene.guide) else { return };
        speaker.end_lead();
        let lead = Lead::new(index, exhibit, settings, &now.ground, user);
        if lead.is_over(user, speaker.guide.state.interest) {
            self.fall_silent(speaker);
            speaker.actions.obey(Action::Point(exhibit.focus()), now.now_s(), POINT_S);
            return self.enter(Phase::Idle, now);
        }
        speaker.guide.lead = Some(lead);
        speaker.events.push(Event::Dialogue(DialogueEvent::Leads(index)));
        self.say(speaker.known.follow_me, speaker);
    }

    fn lead(&mut self, speaker: &mut Speaker) {
        let Some(lead) = &mut speaker.guide.lead else { return };
        lead.is_held = self.phase != Phase::Idle;
        self.has_called &= lead.waited_s > 0.0;
        if lead.is_over(speaker.now.user.place.position, speaker.guide.state.interest) {
            self.commentary_waits_until_s = 0.0;
            speaker.end_lead();
        } else if lead.waited_s > CALLS_AFTER_S && !lead.is_held && !self.has_called {
            self.has_called = true;
            speaker.events.push(Event::Dialogue(DialogueEvent::Waits(lead.exhibit)));
            self.say(speaker.known.this_way, speaker);
        }
    }
}

impl Speaker<'_> {
    fn end_lead(&mut self) {
        self.events.extend(self.guide.lead.take().map(|lead| Event::Dialogue(DialogueEvent::HasLed(lead.exhibit))));
    }
}
