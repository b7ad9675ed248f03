//! The controls that a tour can teach.

use schemars::JsonSchema;
use serde::Deserialize;

use scene::repertoire::Heard;
use trial::event::{Event, UserEvent};

/// A control that a tour can teach.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    /// The visitor learns to pull the trigger.
    Trigger,
    /// The visitor learns to turn with the stick or the trackpad.
    Turn,
    /// The visitor learns to teleport.
    Teleport,
    /// The visitor learns to pick up an item.
    PickUp,
    /// The visitor learns to ask the guide a question.
    Ask,
}

impl Lesson {
    /// They hold for a Vive wand's trackpad and for a stick.
    pub fn words(self, in_headset: bool, is_heard: bool) -> &'static str {
        match (self, in_headset) {
            (Self::Trigger, true) => "Pull the trigger under your forefinger.",
            (Self::Trigger, false) => "Click the left mouse button.",
            (Self::Turn, true) => "To turn, press the pad or push the stick under your thumb to the left or right.",
            (Self::Turn, false) => {
                "Walk with W, A, S and D, and look round with the right mouse button. Press Q or E to turn."
            }
            (Self::Teleport, true) => {
                "To move, hold the pad or stick forwards. Aim the blue arc at the floor, and let go."
            }
            (Self::Teleport, false) => "To jump to a spot, hold T, aim the mouse at the floor, and let go.",
            (Self::PickUp, true) => "To pick something up, reach out to it and hold the trigger.",
            (Self::PickUp, false) => "To pick something up, go close and drag it with the mouse.",
            (Self::Ask, true) if is_heard => "Ask the guide a question aloud, or pull the trigger for a list.",
            (Self::Ask, true) => "Ask the guide a question. Pull the trigger, then point at one and pull again.",
            (Self::Ask, false) if is_heard => "Ask the guide a question aloud, or click for a list.",
            (Self::Ask, false) => "Ask the guide a question. Click for a list.",
        }
    }

    pub fn shown_by(event: &Event) -> Option<Self> {
        match event {
            Event::User(UserEvent::SnapTurns { .. }) => Some(Self::Turn),
            Event::User(UserEvent::Teleports { .. }) => Some(Self::Teleport),
            Event::User(UserEvent::PicksUp(_)) => Some(Self::PickUp),
            Event::User(UserEvent::Heard(Heard::Asks(_))) => Some(Self::Ask),
            _ => None,
        }
    }
}
