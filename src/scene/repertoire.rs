//! All that a scene's guide can be asked. Numbers are indices into the scene's lists.

use crate::Scene;
use crate::experiment::{Trigger, VOICE_EVENTS};
use crate::target::Target;

/// A shorter silence is a pause within what the user says, so `Heard::VoiceEnds` comes this long after their last word.
pub const SPEECH_ENDS_AFTER_S: f32 = 0.6;

#[derive(Clone, Debug)]
pub struct Repertoire {
    pub language: String,
    pub questions: Vec<Question>,
    /// The wordings of the three requests that every guide understands.
    pub again: Vec<String>,
    pub stop: Vec<String>,
    pub show: Vec<String>,
    /// Each list asks for one kind of thing, such as a person or a time. It is empty in a language that we do not know.
    pub question_words: Vec<Vec<String>>,
    /// These three are among the scene's utterances.
    pub no_answer: usize,
    pub follow_me: usize,
    pub this_way: usize,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub id: String,
    /// None for a general one.
    pub exhibit: Option<usize>,
    /// There is at least one.
    pub wordings: Vec<String>,
    /// Among the scene's utterances.
    pub answer: usize,
}

/// What a visitor wants of the guide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Question(usize),
    Again,
    Stop,
    /// To be led to this exhibit.
    Show(usize),
    /// It has no answer to that.
    Unknown,
}

/// What the microphone or the menu tells of the user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heard {
    VoiceStarts,
    VoiceEnds,
    Asks(Request),
    /// The voice that has ended had no words for the guide.
    Noise,
}

impl Request {
    pub(crate) const RESERVED_IDS: [&str; 4] = ["again", "stop", "show", "none"];

    /// As `voice ask` prints it.
    pub fn id(self, scene: &Scene) -> String {
        match self {
            Self::Question(index) => scene.questions()[index].id.clone(),
            Self::Again => "again".into(),
            Self::Stop => "stop".into(),
            Self::Show(exhibit) => format!("show {}", scene.exhibits[exhibit].id),
            Self::Unknown => "none".into(),
        }
    }

    /// As `events.csv` has it, with a question's exhibit before its id.
    pub fn subject(self, scene: &Scene) -> String {
        match self {
            Self::Question(index) if let Some(exhibit) = scene.questions()[index].exhibit => {
                format!("{}/{}", scene.exhibits[exhibit].id, self.id(scene))
            }
            _ => self.id(scene),
        }
    }

    /// As the menu shows it.
    pub fn label(self, scene: &Scene) -> String {
        match (self, &scene.repertoire) {
            (Self::Question(index), Some(known)) => known.questions[index].wordings[0].clone(),
            (Self::Again, Some(known)) => known.again[0].clone(),
            (Self::Stop, Some(known)) => known.stop[0].clone(),
            (Self::Show(exhibit), Some(known)) => format!("{} {}", known.show[0], scene.exhibits[exhibit].names()[0]),
            _ => "?".into(),
        }
    }
}

impl Scene {
    pub fn questions(&self) -> &[Question] {
        self.repertoire.as_ref().map_or(&[], |known| &known.questions)
    }

    /// Every request, at any exhibit. It is empty if the guide takes none.
    pub fn requests(&self) -> Vec<Request> {
        let (questions, shows) = (0..self.questions().len(), 0..self.exhibits.len());
        let all = questions.map(Request::Question).chain([Request::Again, Request::Stop, Request::Unknown]);
        all.chain(shows.map(Request::Show)).filter(|_| self.repertoire.is_some()).collect()
    }

    /// What the menu offers at an exhibit, with that exhibit's own questions first.
    pub fn menu_at(&self, exhibit: Option<usize>) -> Vec<Request> {
        let rank = |request: &Request| match *request {
            Request::Question(index) if self.questions()[index].exhibit.is_none() => Some(1),
            Request::Question(index) => (self.questions()[index].exhibit == exhibit).then_some(0),
            Request::Again | Request::Stop => Some(2),
            Request::Show(other) => (Some(other) != exhibit).then_some(3),
            Request::Unknown => None,
        };
        let mut offered = self.requests();
        offered.retain(|request| rank(request).is_some());
        offered.sort_by_key(rank);
        offered
    }

    /// The first rule that only the user's voice can fire.
    pub fn rule_on_voice(&self) -> Option<&str> {
        let on_voice =
            |trigger: &Trigger| matches!(trigger, Trigger::Event { kind, .. } if VOICE_EVENTS.contains(&&kind[..]));
        self.experiment.rules.iter().find(|rule| on_voice(&rule.trigger)).map(|rule| &rule.id[..])
    }

    /// Whether a microphone changes anything in it.
    pub fn listens(&self) -> bool {
        let mut turns = self.conversations.iter().filter(|it| it.waits_for_user).flat_map(|it| &it.turns);
        self.repertoire.is_some() || self.rule_on_voice().is_some() || turns.any(|turn| turn.by == Target::User)
    }
}
