//! One reaction of the dog's, and its words.

use super::dogmate::Intent;
use animation::dog::Emotion;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub intent: Intent,
    /// Its index in the sidekick's targets.
    pub target: usize,
    pub emotion: Emotion,
    pub began_s: f32,
}

impl Reaction {
    pub const LASTS_S: f32 = 2.8;

    /// What the dog thinks. Happy and confused approve of the intent; surprised and angry do not.
    pub fn words(&self) -> &'static str {
        let [happy, confused, surprised, angry] = match self.intent {
            Intent::Attack => [
                "Yes! You can take this one!",
                "Go on, tag that guard. Why slow down?",
                "Phew, easy does it. You are too weak for this.",
                "No! You are in no shape to take on a guard!",
            ],
            Intent::Flee => [
                "Good. Keep clear until you feel better.",
                "Further, please. That guard is still too near.",
                "Oh, second thoughts? You could win this.",
                "Running away? You are fit enough for that one!",
            ],
            Intent::Open => [
                "The door! That's our way out!",
                "We were going to the door... weren't we?",
                "Phew, no hurry. The door won't budge yet.",
                "Not the door! It isn't ready yet.",
            ],
            Intent::Avoid => [
                "Right, we'll come back to the door later.",
                "Are we just going to hang about by the door?",
                "Oh, have you remembered the door?",
                "Wrong way! The door is waiting!",
            ],
            Intent::Talk => [
                "Someone new! Let's say hello!",
                "Weren't we going to say hello?",
                "Phew. We have met that one already.",
                "That one again? We have met already!",
            ],
            Intent::View => [
                "Ooh, what's that? Let's have a look!",
                "Don't you want a closer look?",
                "Phew. We have seen that already.",
                "Not that again! We have seen it!",
            ],
            Intent::Leave => [
                "Done here. On we go!",
                "I thought we were moving on?",
                "Oh, are we going back after all?",
                "Hey! We haven't been over there yet!",
            ],
            Intent::Threaten => [
                "Here comes a guard. Get ready!",
                "That guard is holding back. Why?",
                "Phew, that guard is easing off.",
                "Look out! A guard is coming!",
            ],
            Intent::Withdraw => [
                "That guard is off. Good riddance!",
                "Is that guard leaving or not?",
                "Oh! That guard may be coming back.",
                "That guard is getting away!",
            ],
        };
        match self.emotion {
            Emotion::Happy => happy,
            Emotion::Confused => confused,
            Emotion::Surprised => surprised,
            Emotion::Angry => angry,
        }
    }
}
