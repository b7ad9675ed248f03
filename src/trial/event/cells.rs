//! An event as the `source`, `kind` and `subject` of its row. These words are the stored format.

use std::collections::BTreeMap;

use super::{Event, GuideEvent, UserEvent, stimulus};
use crate::Outcome;
use animation::dog::Emotion;
use assets::model::SignalAspect;
use scene::repertoire::Heard as Speech;
use scene::target::Target;
use scene::{Game, Scene, Sidekick};
use sim::event::{AgentEvent, DialogueEvent, Event as Simulated, GameEvent, GuestChoice, NarrationEvent};
use sim::game::Verdict;
use sim::sidekick::Reaction;
use sim::sidekick::dogmate::{Actor, Intent};

const CHOICES: [(GuestChoice, &str); 6] = [
    (GuestChoice::Counter, "counter"),
    (GuestChoice::Seat, "seat"),
    (GuestChoice::Meeting, "meeting"),
    (GuestChoice::StepAside, "step_aside"),
    (GuestChoice::Protest, "protest"),
    (GuestChoice::Laugh, "laugh"),
];
const INTENTS: [(Intent, &str); 9] = [
    (Intent::Attack, "attack"),
    (Intent::Flee, "flee"),
    (Intent::Open, "open"),
    (Intent::Avoid, "avoid"),
    (Intent::Talk, "talk"),
    (Intent::View, "view"),
    (Intent::Leave, "leave"),
    (Intent::Threaten, "threaten"),
    (Intent::Withdraw, "withdraw"),
];
const EMOTIONS: [(Emotion, &str); 4] = [
    (Emotion::Happy, "happy"),
    (Emotion::Surprised, "surprised"),
    (Emotion::Confused, "confused"),
    (Emotion::Angry, "angry"),
];

fn word<T: PartialEq>(words: &[(T, &'static str)], value: T) -> &'static str {
    words.iter().find(|(known, _)| *known == value).map_or("", |(_, word)| word)
}

fn value<T: Copy>(words: &[(T, &str)], word: &str) -> Option<T> {
    words.iter().find(|(_, known)| *known == word).map(|(value, _)| *value)
}

impl Event {
    pub fn source<'a>(&self, scene: &'a Scene) -> &'a str {
        match *self {
            Self::Start | Self::End(_) => "trial",
            Self::Rule(_) | Self::Stimulus(_) => "rule",
            Self::User(_) => "user",
            Self::Signal { .. } => "signal",
            Self::Guide { .. } | Self::Simulation(Simulated::Narration { .. } | Simulated::Dialogue(_)) => "guide",
            Self::Simulation(Simulated::Agent(agent, _)) => &scene.agents[agent].id,
            Self::Simulation(Simulated::Turn { by, .. }) => by.id(scene),
            Self::Simulation(Simulated::BusArrives { .. } | Simulated::BusLeaves { .. }) => "traffic",
            Self::Simulation(Simulated::Game(_)) => Game::ID,
            Self::Simulation(Simulated::Dog(_)) => Sidekick::ID,
        }
    }

    pub fn kind(&self) -> &'static str {
        match *self {
            Self::Start => "start",
            Self::End(_) => "end",
            Self::Rule(_) => "fire",
            Self::Stimulus(stimulus) => stimulus::kind(stimulus),
            Self::User(what) => user_kind(what),
            Self::Guide { what: GuideEvent::InterestStarts, .. } => "interest_start",
            Self::Guide { what: GuideEvent::InterestEnds, .. } => "interest_end",
            Self::Guide { what: GuideEvent::TakesItsPlace, .. } => "in_place",
            Self::Signal { aspect: SignalAspect::Go, .. } => "on",
            Self::Signal { aspect: SignalAspect::Caution, .. } => "caution",
            Self::Signal { aspect: SignalAspect::Stop, .. } => "off",
            Self::Simulation(Simulated::Agent(_, what)) => agent_kind(what),
            Self::Simulation(Simulated::Turn { .. }) => "turn",
            Self::Simulation(Simulated::Narration { what, .. }) => narration_kind(what),
            Self::Simulation(Simulated::Dialogue(what)) => dialogue_kind(what),
            Self::Simulation(Simulated::BusArrives { .. }) => "bus_arrive",
            Self::Simulation(Simulated::BusLeaves { .. }) => "bus_leave",
            Self::Simulation(Simulated::Game(what)) => game_kind(what),
            Self::Simulation(Simulated::Dog(reaction)) if reaction.intent.actor() == Actor::User => "intent",
            Self::Simulation(Simulated::Dog(_)) => "alert",
        }
    }

    pub fn subject(&self, scene: &Scene) -> String {
        match *self {
            Self::Start => scene.name.clone(),
            Self::End(outcome) => outcome.name(),
            Self::Rule(rule) => scene.experiment.rules[rule].id.clone(),
            Self::Stimulus(stimulus) => stimulus::subject(stimulus, scene).into(),
            Self::User(UserEvent::Teleports { distance_m }) => format!("{distance_m:.2}"),
            Self::User(UserEvent::SnapTurns { is_to_the_left }) => if is_to_the_left { "left" } else { "right" }.into(),
            Self::User(UserEvent::PicksUp(item) | UserEvent::PutsDown(item)) => scene.items[item].id.clone(),
            Self::User(UserEvent::Heard(Speech::Asks(request)) | UserEvent::Picks(request)) => request.subject(scene),
            Self::User(_) => String::new(),
            Self::Simulation(Simulated::Dialogue(what)) => match what {
                DialogueEvent::Listens | DialogueEvent::Thinks => "user".into(),
                DialogueEvent::Leads(to) | DialogueEvent::Waits(to) | DialogueEvent::HasLed(to) => {
                    scene.exhibits[to].id.clone()
                }
            },
            Self::Signal { signal, .. } => scene.signals[signal].id.clone(),
            Self::Guide { exhibit, .. } | Self::Simulation(Simulated::Narration { exhibit, .. }) => {
                scene.exhibits[exhibit].id.clone()
            }
            Self::Simulation(Simulated::Agent(_, what)) => agent_subject(what, scene).into(),
            Self::Simulation(Simulated::Turn { conversation, line, .. }) => {
                format!("{} {line}", scene.conversations[conversation].id)
            }
            Self::Simulation(Simulated::BusArrives { lane } | Simulated::BusLeaves { lane }) => {
                scene.lanes[lane].id.clone()
            }
            Self::Simulation(Simulated::Game(what)) => game_subject(what, scene),
            Self::Simulation(Simulated::Dog(Reaction { intent, target, emotion, .. })) => {
                let target = scene.sidekick.as_ref().map_or("", |dog| &dog.targets[target].id);
                format!("{} {target} {}", word(&INTENTS, intent), word(&EMOTIONS, emotion))
            }
        }
    }

    /// Its three cells, as in `anna engage user`.
    pub fn describe(&self, scene: &Scene) -> String {
        format!("{} {} {}", self.source(scene), self.kind(), self.subject(scene))
    }
}

fn user_kind(event: UserEvent) -> &'static str {
    use UserEvent::*;
    match event {
        Teleports { .. } => "teleport",
        SnapTurns { .. } => "snap_turn",
        StartsGliding => "smooth_start",
        StopsGliding => "smooth_end",
        StartsReset => "reset_start",
        EndsReset => "reset_end",
        PicksUp(_) => "pick_up",
        PutsDown(_) => "put_down",
        TrackingLost => "tracking_lost",
        TrackingFound => "tracking_found",
        FocusLost => "focus_lost",
        FocusFound => "focus_found",
        Heard(Speech::VoiceStarts) => "voice_start",
        Heard(Speech::VoiceEnds) => "voice_end",
        Heard(Speech::Noise) => "noise",
        Heard(Speech::Asks(_)) => "ask",
        OpensMenu => "menu_open",
        ClosesMenu => "menu_close",
        Picks(_) => "pick",
    }
}

fn agent_kind(event: AgentEvent) -> &'static str {
    use AgentEvent::*;
    match event {
        EntersState(_) => "state",
        Enters => "enter",
        Leaves => "leave",
        Arrives => "arrive",
        StopsShort => "stop_short",
        SetsOff => "set_off",
        Sits => "sit",
        Rises => "rise",
        Engages => "engage",
        Disengages => "disengage",
        StartsLooking => "look_start",
        StopsLooking => "look_end",
        StartsResponding => "respond_start",
        StopsResponding => "respond_end",
        Greets => "greet",
        Identifies(_) => "identify",
        IsStartled(_) => "startle",
        Averts(_) => "avert",
        Waves(_) => "wave",
        Nods(_) => "nod",
        Chooses(_) => "choose",
        Says(_) => "say",
        HasSaid(_) => "speech_end",
        Eats => "eat",
        Drinks => "drink",
    }
}

fn agent_subject(event: AgentEvent, scene: &Scene) -> &str {
    use AgentEvent::*;
    match event {
        EntersState(state) => state.map_or("", |state| &scene.states[state].id),
        Enters | Leaves | Arrives | StopsShort | SetsOff | Sits | Rises | Eats | Drinks => "",
        Engages | Disengages | StartsLooking | StopsLooking | StartsResponding | StopsResponding | Greets => "user",
        Identifies(target) | IsStartled(target) | Averts(target) | Waves(target) | Nods(target) => target.id(scene),
        Chooses(choice) => word(&CHOICES, choice),
        Says(utterance) | HasSaid(utterance) => &scene.utterances[utterance].id,
    }
}

fn narration_kind(event: NarrationEvent) -> &'static str {
    match event {
        NarrationEvent::Starts => "speech_start",
        NarrationEvent::Resumes => "speech_resume",
        NarrationEvent::EndsSentence => "sentence",
        NarrationEvent::Points => "point",
        NarrationEvent::BreaksOff => "speech_break",
        NarrationEvent::Ends => "speech_end",
    }
}

fn dialogue_kind(event: DialogueEvent) -> &'static str {
    match event {
        DialogueEvent::Listens => "listen",
        DialogueEvent::Thinks => "think",
        DialogueEvent::Leads(_) => "lead_start",
        DialogueEvent::Waits(_) => "lead_wait",
        DialogueEvent::HasLed(_) => "lead_end",
    }
}

fn game_kind(event: GameEvent) -> &'static str {
    match event {
        GameEvent::Chase(_) => "chase",
        GameEvent::Tag(_) => "tag",
        GameEvent::Catch(_) => "catch",
        GameEvent::Patrol(_) => "patrol",
        GameEvent::Health(_) => "health",
        GameEvent::DoorReady => "ready",
        GameEvent::BoltDrawn { .. } => "bolt",
        GameEvent::Over(Verdict::Won) => "won",
        GameEvent::Over(Verdict::Lost) => "lost",
        GameEvent::Over(Verdict::Late) => "late",
    }
}

fn game_subject(event: GameEvent, scene: &Scene) -> String {
    use GameEvent::*;
    match event {
        Chase(guard) | Tag(guard) | Catch(guard) | Patrol(guard) => scene.agents[guard].id.clone(),
        Health(count) | BoltDrawn { bolts_left: count } => count.to_string(),
        DoorReady => Game::DOOR.into(),
        Over(_) => String::new(),
    }
}

/// Reads rows back. It lists the events that a row's source and subject allow, and takes the one of the row's kind,
/// so that each kind is spelt once.
pub struct EventParser<'a> {
    scene: &'a Scene,
    agents: BTreeMap<&'a str, usize>,
}

impl<'a> EventParser<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, agents: scene.agents.iter().map(|agent| agent.id.as_str()).zip(0..).collect() }
    }

    /// None for a row that names something which the scene does not have.
    pub fn parse(&self, source: &str, kind: &str, subject: &str, time_s: f32) -> Option<Event> {
        let mut possible = match source {
            "trial" => [Event::Start].into_iter().chain(Outcome::named(subject).map(Event::End)).collect(),
            "rule" => {
                let rule = self.scene.experiment.rules.iter().position(|rule| rule.id == subject).map(Event::Rule);
                stimulus::with_subject(subject, self.scene).map(Event::Stimulus).chain(rule).collect()
            }
            "user" => self.of_user(subject),
            "guide" => self.of_guide(subject),
            "signal" => self.of_signal(subject),
            "traffic" => self.of_traffic(subject),
            Game::ID => self.of_game(subject),
            Sidekick::ID => self.of_dog(subject, time_s).into_iter().collect(),
            _ => Vec::new(),
        };
        possible.extend(self.turn(source, subject));
        if let Some(&agent) = self.agents.get(source) {
            possible.extend(self.of_agent(subject).into_iter().map(|what| Event::of_agent(agent, what)));
        }
        possible.into_iter().find(|event| event.kind() == kind)
    }

    /// What has no id of its own is read as a spot.
    fn target(&self, id: &str) -> Target {
        let agent = || self.agents.get(id).map(|&agent| Target::Agent(agent));
        let object = || self.scene.objects.iter().position(|object| object.id == id).map(Target::Object);
        let exhibit = || self.scene.exhibits.iter().position(|exhibit| exhibit.id == id).map(Target::Exhibit);
        (id == "user")
            .then_some(Target::User)
            .or_else(agent)
            .or_else(object)
            .or_else(exhibit)
            .unwrap_or(Target::Elsewhere)
    }

    fn turn(&self, source: &str, subject: &str) -> Option<Event> {
        let (id, line) = subject.split_once(' ')?;
        let conversation = self.scene.conversations.iter().position(|conversation| conversation.id == id)?;
        Some(Event::Simulation(Simulated::Turn { by: self.target(source), conversation, line: line.parse().ok()? }))
    }

    fn of_user(&self, subject: &str) -> Vec<Event> {
        use UserEvent::*;
        let mut events = vec![StartsGliding, StopsGliding, StartsReset, EndsReset];
        events.extend([TrackingLost, TrackingFound, FocusLost, FocusFound, OpensMenu, ClosesMenu]);
        events.extend([Speech::VoiceStarts, Speech::VoiceEnds, Speech::Noise].map(Heard));
        if let Some(request) = self.scene.requests().into_iter().find(|it| it.subject(self.scene) == subject) {
            events.extend([Heard(Speech::Asks(request)), Picks(request)]);
        }
        events.push(SnapTurns { is_to_the_left: subject == "left" });
        events.extend(subject.parse().ok().map(|distance_m| Teleports { distance_m }));
        if let Some(item) = self.scene.items.iter().position(|item| item.id == subject) {
            events.extend([PicksUp(item), PutsDown(item)]);
        }
        events.into_iter().map(Event::User).collect()
    }

    fn of_agent(&self, subject: &str) -> Vec<AgentEvent> {
        use AgentEvent::*;
        let mut events =
            vec![Enters, Leaves, Arrives, StopsShort, SetsOff, Sits, Rises, Eats, Drinks, Engages, Disengages];
        events.extend([StartsLooking, StopsLooking, StartsResponding, StopsResponding, Greets]);
        let target = self.target(subject);
        events.extend([Identifies(target), IsStartled(target), Averts(target), Waves(target), Nods(target)]);
        events.push(EntersState(self.scene.states.iter().position(|state| state.id == subject)));
        events.extend(value(&CHOICES, subject).map(Chooses));
        let line = self.scene.utterances.iter().position(|utterance| utterance.id == subject);
        events.extend(line.into_iter().flat_map(|line| [Says(line), HasSaid(line)]));
        events
    }

    fn of_guide(&self, subject: &str) -> Vec<Event> {
        use GuideEvent::*;
        use NarrationEvent::*;
        let of_dialogue = |what| Event::Simulation(Simulated::Dialogue(what));
        let Some(exhibit) = self.scene.exhibits.iter().position(|it| it.id == subject) else {
            return [DialogueEvent::Listens, DialogueEvent::Thinks].map(of_dialogue).into();
        };
        let leading = [DialogueEvent::Leads, DialogueEvent::Waits, DialogueEvent::HasLed].map(|what| what(exhibit));
        let placing = [InterestStarts, InterestEnds, TakesItsPlace].map(|what| Event::Guide { exhibit, what });
        let speech = [Starts, Resumes, EndsSentence, Points, BreaksOff, Ends];
        placing
            .into_iter()
            .chain(speech.map(|what| Event::Simulation(Simulated::Narration { exhibit, what })))
            .chain(leading.map(of_dialogue))
            .collect()
    }

    fn of_signal(&self, subject: &str) -> Vec<Event> {
        let Some(signal) = self.scene.signals.iter().position(|it| it.id == subject) else { return Vec::new() };
        [SignalAspect::Go, SignalAspect::Caution, SignalAspect::Stop]
            .map(|aspect| Event::Signal { signal, aspect })
            .into()
    }

    fn of_traffic(&self, subject: &str) -> Vec<Event> {
        let Some(lane) = self.scene.lanes.iter().position(|it| it.id == subject) else { return Vec::new() };
        [Simulated::BusArrives { lane }, Simulated::BusLeaves { lane }].map(Event::Simulation).into()
    }

    fn of_game(&self, subject: &str) -> Vec<Event> {
        use GameEvent::*;
        let mut events = vec![DoorReady, Over(Verdict::Won), Over(Verdict::Lost), Over(Verdict::Late)];
        if let Some(&guard) = self.agents.get(subject) {
            events.extend([Chase(guard), Tag(guard), Catch(guard), Patrol(guard)]);
        }
        if let Ok(count) = subject.parse() {
            events.extend([Health(count), BoltDrawn { bolts_left: count }]);
        }
        events.into_iter().map(|what| Event::Simulation(Simulated::Game(what))).collect()
    }

    fn of_dog(&self, subject: &str, began_s: f32) -> Option<Event> {
        let [intent, id, emotion] = subject.split(' ').collect::<Vec<_>>()[..] else { return None };
        let target = self.scene.sidekick.as_ref()?.targets.iter().position(|target| target.id == id)?;
        let (intent, emotion) = (value(&INTENTS, intent)?, value(&EMOTIONS, emotion)?);
        Some(Event::Simulation(Simulated::Dog(Reaction { intent, target, emotion, began_s })))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use super::*;
    use crate::scripted::ScriptedUser;
    use crate::{Ending, Trial};
    use base::input::UserInput;
    use scene::testing::built_in_scene;

    #[test]
    fn every_event_of_the_built_in_scenes_is_read_back_as_it_was_written() {
        let mut kinds = BTreeSet::new();
        for name in ["sidekick", "museum", "beer-garden", "street", "interview"] {
            let scene = Arc::new(built_in_scene(name));
            let (mut user, parser) = (ScriptedUser::new(&scene, 0), EventParser::new(&scene));
            let mut trial = Trial::new(scene.clone(), 1, Ending { after_s: Some(30.0), ..Ending::default() });
            while trial.outcome.is_none() {
                for event in trial.tick(&UserInput::standing(user.step(&trial.simulation))).events {
                    let read = parser.parse(event.source(&scene), event.kind(), &event.subject(&scene), 0.0);
                    assert_eq!(read.map(|read| read.describe(&scene)), Some(event.describe(&scene)));
                    kinds.insert(event.kind());
                }
            }
            assert_eq!(parser.parse(Sidekick::ID, "intent", "flee nobody happy", 0.0), None);
        }
        assert!(kinds.len() >= 25, "{kinds:?}");
        kinds.retain(|kind| !scene::experiment::EVENT_KINDS.split_whitespace().any(|known| known == *kind));
        assert_eq!(kinds, ["end"].into(), "a rule can wait for any other");
    }
}
