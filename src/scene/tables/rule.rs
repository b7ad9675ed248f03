//! The table `[[rule]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::action::ActionEntry;
use crate::values::OneOrMore;
use base::input::{Hand, PadSide, UserInput};

/// When something happens, something is done.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleEntry {
    /// The rule's name in other rules, in measures and in the data.
    pub id: String,
    /// When the rule fires. With `at_s` or `after` alone, it fires by the clock. Beside another key, those two only arm
    /// the rule, so that it cannot fire earlier. Give at most one of `press`, `near`, `enters`, `touches`, `looks_at`,
    /// `event` and `operator`.
    pub when: When,
    /// What is done when the rule fires. A rule without actions only marks a moment.
    #[serde(default)]
    #[schemars(schema_with = "super::action::rule_list_schema")]
    pub then: Vec<ActionEntry>,
    /// With `true`, the rule fires each time that its condition comes about. Otherwise it fires once in a trial.
    #[serde(default)]
    pub repeat: bool,
}

/// When a rule fires.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct When {
    /// The time from the start of the trial, in seconds. This clock stops while the trial is paused.
    #[schemars(range(min = 0, max = 7200))]
    pub at_s: Option<f32>,
    /// The id of a rule that has to fire first.
    pub after: Option<String>,
    /// How long to wait once the rule `after` has fired, in seconds.
    #[schemars(range(min = 0, max = 7200))]
    pub delay_s: Option<f32>,
    /// Fires a rule that goes by the clock again and again, each time after this many seconds.
    #[schemars(range(min = 0.1, max = 7200))]
    pub every_s: Option<f32>,
    /// The button that the user presses, or a list of buttons. One that is already down when the rule is armed does not
    /// count.
    pub press: Option<OneOrMore<Button>>,
    /// The id of an agent, object, exhibit or sign that the user comes near to. This needs `within_m`.
    pub near: Option<String>,
    /// The distance for `near`, in metres. It is measured on the ground, from the user's head to the middle of the thing.
    #[schemars(range(min = 0.05, max = 1000))]
    pub within_m: Option<f32>,
    /// The id of an area that the user's head is over.
    pub enters: Option<String>,
    /// The id of an agent, object or sign that the tip of a controller touches. It has to come within 0.3 m of the upright
    /// line through an agent's middle, or within 0.15 m of the middle of an object or sign.
    pub touches: Option<String>,
    /// The id of an agent, object, exhibit or sign that the user looks at. For an agent, this means its face. A sign
    /// counts only from within 60° of its front.
    pub looks_at: Option<String>,
    /// How long the look has to last without a break, in seconds. Without this key, a moment is enough.
    #[schemars(range(min = 0, max = 600))]
    pub for_s: Option<f32>,
    /// How far the gaze may be off and still count as a look, in degrees. Without this key, it is 15.
    #[schemars(range(min = 0.5, max = 90))]
    pub within_deg: Option<f32>,
    /// An event as `events.csv` has it. Give its kind, such as `"arrive"`, or its source and kind, such as
    /// `"anna arrive"`. The subject may follow, as in `"anna state home"`. The user's speech is `"user voice_start"` and
    /// `"user voice_end"`, and a question is `"user ask"` or `"user ask cat/age"`. The rule fires on the next tick.
    pub event: Option<String>,
    /// The label of a button in the operator window, which fires the rule.
    pub operator: Option<String>,
    /// The letter or digit on the operator's keyboard that does the same as the button. Without this key, the scene's
    /// buttons take the digits from 1 to 9 in turn.
    pub key: Option<char>,
}

/// A button of the controllers.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    /// Either trigger. In a window, it is the space bar or a key of one of the two triggers.
    Trigger,
    /// The left hand's trigger. In a window, it is the key F.
    LeftTrigger,
    /// The right hand's trigger. In a window, it is the key J or the left mouse button.
    RightTrigger,
    /// Either grip.
    Grip,
    /// The left hand's grip. In a window, it is the key G.
    LeftGrip,
    /// The right hand's grip. In a window, it is the key H.
    RightGrip,
    /// The left side of either trackpad, or either stick pushed to the left. In a window, it is the key Q.
    TrackpadLeft,
    /// The right side of either trackpad, or either stick pushed to the right. In a window, it is the key E.
    TrackpadRight,
    /// The top of either trackpad, or either stick pushed forwards. In a window, it is the key T.
    TrackpadUp,
    /// The bottom of either trackpad, or either stick pulled back. In a window, it is the key X.
    TrackpadDown,
}

impl Button {
    pub fn name(self) -> &'static str {
        match self {
            Self::Trigger => "trigger",
            Self::LeftTrigger => "left_trigger",
            Self::RightTrigger => "right_trigger",
            Self::Grip => "grip",
            Self::LeftGrip => "left_grip",
            Self::RightGrip => "right_grip",
            Self::TrackpadLeft => "trackpad_left",
            Self::TrackpadRight => "trackpad_right",
            Self::TrackpadUp => "trackpad_up",
            Self::TrackpadDown => "trackpad_down",
        }
    }

    /// The hands that have it, of which 0 is the left.
    pub fn hands(self) -> std::ops::Range<usize> {
        match self {
            Self::LeftTrigger | Self::LeftGrip => 0..1,
            Self::RightTrigger | Self::RightGrip => 1..2,
            _ => 0..2,
        }
    }

    pub fn push(self, hand: &mut Hand) {
        match self {
            Self::Trigger | Self::LeftTrigger | Self::RightTrigger => hand.trigger = true,
            Self::Grip | Self::LeftGrip | Self::RightGrip => hand.grip = true,
            Self::TrackpadLeft => hand.stick = PadSide::Left.direction(),
            Self::TrackpadRight => hand.stick = PadSide::Right.direction(),
            Self::TrackpadUp => hand.stick = PadSide::Up.direction(),
            Self::TrackpadDown => hand.stick = PadSide::Down.direction(),
        }
    }

    /// How long ago it went down, if it has between two inputs. A thumb that rolls to another side makes no new press.
    pub fn pressed_ago_s(self, before: &UserInput, now: &UserInput) -> Option<f32> {
        let mut pushed = Hand::default();
        self.push(&mut pushed);
        let control = pushed.new_press(&Hand::default())?;
        let is_pressed = |&hand: &usize| {
            let is_on_its_side = pushed.pad_side().is_none_or(|side| now.hands[hand].pad_side() == Some(side));
            now.hands[hand].buttons()[control] && !before.hands[hand].buttons()[control] && is_on_its_side
        };
        self.hands().filter(is_pressed).map(|hand| now.hands[hand].pressed_ago_s).reduce(f32::max)
    }
}
