//! A scene's rules and measures, with all that they name looked up. Numbers are indices into the scene's lists.

use glam::Vec3;

use crate::Subject;
pub use crate::tables::measure::Summary;
pub use crate::tables::rule::Button;
use crate::target::Target;

/// The kinds of event that a rule can wait for, as `events.csv` has them.
pub const EVENT_KINDS: &str = "start teleport snap_turn smooth_start smooth_end reset_start reset_end pick_up put_down \
    interest_start interest_end in_place on caution off state enter leave arrive stop_short set_off sit rise engage \
    disengage look_start look_end respond_start respond_end greet identify startle avert wave nod choose say eat drink \
    turn speech_start speech_resume sentence point speech_break speech_end bus_arrive bus_leave chase tag catch patrol \
    health ready bolt won lost late intent alert";

/// What makes a scene an experiment.
#[derive(Clone, Debug, Default)]
pub struct Experiment {
    /// With the values that this trial has.
    pub variables: toml::Table,
    /// Those of the file, and then one without an id for each agent whose own `actions` have orders.
    pub rules: Vec<Rule>,
    pub measures: Vec<Measure>,
    /// The tables `rule` and `measure` as written, so that they can be filled with other values.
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
    pub agents: Vec<usize>,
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
        self.rules
            .iter()
            .any(|rule| matches!(rule.trigger, Trigger::Near { .. } | Trigger::Enters(_) | Trigger::Touches(_)))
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

/// Text is without its quotes.
pub(crate) fn plain(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Float(number) => number.to_string(),
        other => other.to_string(),
    }
}
