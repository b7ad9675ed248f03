//! A scene's rules and measures, with all that they name looked up. Numbers are indices into the scene's lists.

use glam::Vec3;

use crate::Subject;
use crate::stimulus::{Mount, Sign, Sound, Stimulus};
pub use crate::tables::measure::Summary;
pub use crate::tables::rule::Button;
use crate::target::Target;
use crate::values::plain;
use assets::cast::clips::PlayedClip;

/// The kinds of event that a rule can wait for, as `events.csv` has them.
pub const EVENT_KINDS: &str = "start teleport snap_turn smooth_start smooth_end reset_start reset_end pick_up put_down \
    interest_start interest_end in_place on caution off state enter leave arrive stop_short set_off sit rise engage \
    disengage look_start look_end respond_start respond_end greet identify startle avert wave nod choose say eat drink \
    turn speech_start speech_resume sentence point speech_break speech_end bus_arrive bus_leave chase tag catch patrol \
    health ready bolt won lost late intent alert show hide play pulse mark voice_start voice_end noise ask pick \
    menu_open menu_close listen think lead_start lead_wait lead_end";
/// Those that only a microphone can give.
pub const VOICE_EVENTS: [&str; 2] = ["voice_start", "voice_end"];

/// What makes a scene an experiment.
#[derive(Clone, Debug, Default)]
pub struct Experiment {
    /// With the values that this trial has.
    pub variables: toml::Table,
    /// Those of the file, and then one without an id for each agent whose own `actions` have orders.
    pub rules: Vec<Rule>,
    pub measures: Vec<Measure>,
    pub signs: Vec<Sign>,
    pub sounds: Vec<Sound>,
    pub clips: Vec<PlayedClip>,
    /// The texts of the actions `mark`.
    pub marks: Vec<String>,
    /// How many of the scene's utterances, at their end, are those of actions.
    pub(crate) lines: usize,
    /// The tables `sign`, `rule` and `measure` as written, so that they can be filled with other values.
    pub(crate) written: toml::Table,
    /// The variables that the rest of the scene uses.
    pub(crate) used_elsewhere: Vec<String>,
    /// Each crowd's id, with its members.
    pub(crate) crowds: Vec<(String, Vec<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub id: String,
    pub at_s: f32,
    /// The rule that arms it, and the seconds from then.
    pub after: Option<(usize, f32)>,
    pub trigger: Trigger,
    pub repeats: bool,
    /// How long after each firing it is due again.
    pub every_s: Option<f32>,
    pub actions: Vec<RuleAction>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Clock,
    Press(Vec<Button>),
    Near { thing: Target, within_m: f32 },
    Enters(usize),
    Touches(Target),
    LooksAt { gaze: Gaze, for_s: f32 },
    Event { source: Option<String>, kind: String, subject: Option<String> },
    Operator { label: String, key: Option<char> },
}

/// What counts as a look at something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    pub thing: Target,
    pub within_deg: f32,
}

#[derive(Clone, Debug)]
pub struct RuleAction {
    pub in_s: f32,
    pub agent: Option<usize>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Perform { action: animation::Action<usize>, for_s: f32 },
    Look { at: Sight, for_s: f32 },
    Turn(Subject),
    Go { to: Subject, within_m: f32, speed_mps: Option<f32> },
    Stop,
    State(usize),
    Show,
    Hide,
    Present(Stimulus),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Ahead,
    Thing(Target),
    Point(Vec3),
}

#[derive(Clone, Debug)]
pub struct Measure {
    pub id: String,
    /// For the codebook.
    pub meaning: String,
    pub quantity: Quantity,
    /// The rules between whose first firings something is added up.
    pub from: Option<usize>,
    pub until: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    DistanceAt { thing: Target, rule: usize },
    DistanceOver { thing: Target, summary: Summary, sector_deg: Option<[f32; 2]> },
    Time { from: usize, to: usize },
    Response { rule: usize },
    Correct { rule: usize, button: Button },
    GazeDwell { gaze: Gaze, is_mutual: bool },
    AreaDwell(usize),
    Count { rule: usize },
}

impl Experiment {
    pub fn can_end_a_trial(&self) -> bool {
        self.rules.iter().any(|rule| rule.end_in_s().is_some())
    }

    pub fn needs_a_walk(&self) -> bool {
        self.rules.iter().any(|rule| match rule.trigger {
            Trigger::Near { .. } | Trigger::Enters(_) | Trigger::Touches(_) => true,
            // Only one side of it can be read.
            Trigger::LooksAt { gaze: Gaze { thing: Target::Sign(sign), .. }, .. } => {
                !matches!(self.signs[sign].mount, Mount::InView(_))
            }
            _ => false,
        })
    }

    /// The rules that the operator fires, each with its label and key.
    pub fn operator_rules(&self) -> impl Iterator<Item = (usize, &str, Option<char>)> {
        self.rules.iter().enumerate().filter_map(|(index, rule)| match &rule.trigger {
            Trigger::Operator { label, key } => Some((index, label.as_str(), *key)),
            _ => None,
        })
    }

    pub fn has_rules(&self) -> bool {
        self.rules.iter().any(|rule| !rule.id.is_empty())
    }

    /// Whether a variable shapes more than the signs, rules and measures.
    pub fn shapes_the_scene(&self, variable: &str) -> bool {
        self.used_elsewhere.iter().any(|name| name == variable)
    }

    /// Each variable's name and value, as the data has them.
    pub fn variable_cells(&self) -> Vec<(String, String)> {
        self.variables.iter().map(|(name, value)| (name.clone(), plain(value))).collect()
    }
}

impl Rule {
    pub(crate) fn end_in_s(&self) -> Option<f32> {
        self.actions.iter().filter(|action| action.order == Order::End).map(|action| action.in_s).reduce(f32::min)
    }
}
