//! The conditions of a scene that can be switched while it runs.

use super::Scene;
use crate::parameters::intent::IntentKind;
use crate::parameters::method::GuideMethod;
use crate::parameters::strategy::GazeStrategy;
use crate::target::Target;

/// One setting of a switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    Intent(IntentKind),
    Respond(bool),
    Guide(GuideMethod),
    Subtitles(bool),
    /// Of whoever converses with the user.
    Strategy(GazeStrategy),
    /// Both of the dog's options.
    DogOptions(bool),
}

/// A choice that the user is offered in a scene on its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub name: &'static str,
    pub choices: &'static [(&'static str, Condition)],
    /// None where the scene's file has something that is not on offer.
    pub chosen: Option<Condition>,
}

const INTENTS: &[(&str, Condition)] = &[
    ("PedVR", Condition::Intent(IntentKind::Pedvr)),
    ("ATOM", Condition::Intent(IntentKind::Atom)),
    ("Joint", Condition::Intent(IntentKind::Joint)),
];
const RESPONSES: &[(&str, Condition)] =
    &[("Only look", Condition::Respond(false)), ("Stop and greet", Condition::Respond(true))];
const METHODS: &[(&str, Condition)] = &[
    ("FRT", Condition::Guide(GuideMethod::Frt)),
    ("FRU", Condition::Guide(GuideMethod::Fru)),
    ("PAVAL", Condition::Guide(GuideMethod::Paval)),
];
const SUBTITLES: &[(&str, Condition)] = &[("Off", Condition::Subtitles(false)), ("On", Condition::Subtitles(true))];
const STRATEGIES: &[(&str, Condition)] = &[
    ("Natural", Condition::Strategy(GazeStrategy::Natural)),
    ("Dominant", Condition::Strategy(GazeStrategy::Dominant)),
    ("Submissive", Condition::Strategy(GazeStrategy::Submissive)),
    ("Mona Lisa", Condition::Strategy(GazeStrategy::MonaLisa)),
    ("Mona Lisa off", Condition::Strategy(GazeStrategy::MonaLisaOff)),
];
const DOGS: &[(&str, Condition)] =
    &[("As published", Condition::DogOptions(false)), ("With history and view", Condition::DogOptions(true))];

impl Scene {
    /// The indices of the agents who converse with the user.
    fn partners(&self) -> Vec<usize> {
        let people = self.conversations.iter().map(|it| it.people).filter(|people| people.contains(&Target::User));
        people.flatten().filter_map(|it| if let Target::Agent(index) = it { Some(index) } else { None }).collect()
    }

    /// Those that make a difference here.
    pub fn switches(&self) -> Vec<Switch> {
        let (partners, guide) = (self.partners(), self.guide.as_ref());
        let is_bystander = |index| Some(index) != self.guide_index() && !partners.contains(&index);
        let has_bystanders = self.game.is_none() && (0..self.agents.len()).any(is_bystander);
        let dog_options = |dog: &super::Sidekick| (dog.history == dog.field_of_view).then_some(dog.history);
        let offers = [
            ("Intent", INTENTS, has_bystanders.then_some(Some(Condition::Intent(self.intent)))),
            ("Response", RESPONSES, has_bystanders.then_some(Some(Condition::Respond(self.respond)))),
            ("Guide", METHODS, guide.map(|guide| Some(Condition::Guide(guide.method)))),
            ("Gaze", STRATEGIES, partners.first().map(|&it| Some(Condition::Strategy(self.agents[it].strategy)))),
            ("Dog", DOGS, self.sidekick.as_ref().map(|dog| dog_options(dog).map(Condition::DogOptions))),
            (
                "Subtitles",
                SUBTITLES,
                self.commentaries().next().map(|_| Some(Condition::Subtitles(self.speech.subtitles))),
            ),
        ];
        offers
            .into_iter()
            .filter_map(|(name, choices, chosen)| Some(Switch { name, choices, chosen: chosen? }))
            .collect()
    }

    pub fn with_condition(&self, condition: Condition) -> Self {
        let mut scene = self.clone();
        match condition {
            Condition::Intent(model) => scene.intent = model,
            Condition::Respond(responds) => scene.respond = responds,
            Condition::Guide(method) => {
                if let Some(guide) = &mut scene.guide {
                    guide.method = method;
                }
            }
            Condition::Subtitles(shown) => scene.speech.subtitles = shown,
            Condition::Strategy(strategy) => {
                for index in self.partners() {
                    scene.agents[index].strategy = strategy;
                }
            }
            Condition::DogOptions(on) => {
                if let Some(dog) = &mut scene.sidekick {
                    dog.history = on;
                    dog.field_of_view = on;
                }
            }
        }
        scene
    }
}
