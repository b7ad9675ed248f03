//! The program's own words to a participant. A study replaces any of them under `[wording]`.

use schemars::JsonSchema;
use serde::Deserialize;

macro_rules! wording {
    ($($(#[$doc:meta])* $key:ident: $text:literal,)*) => {
        /// The program's own words to the participant. Each can be replaced.
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Wording {
            $($(#[$doc])* pub $key: String,)*
        }

        impl Default for Wording {
            fn default() -> Self {
                Self { $($key: $text.into(),)* }
            }
        }

        impl Wording {
            pub fn phrases(&self) -> impl Iterator<Item = (&'static str, &str)> {
                [$((stringify!($key), self.$key.as_str()),)*].into_iter()
            }
        }
    };
}

wording! {
    /// The button that goes on to the next page.
    next: "Next",
    /// The button that goes back to the previous question.
    back: "Back",
    /// The button that confirms the last answer of a questionnaire, or an answer in a review.
    confirm: "Confirm",
    /// The button that passes an optional question without an answer.
    leave_blank: "Leave blank",
    /// The button that gives consent.
    agree: "I agree",
    /// The button that refuses consent.
    decline: "I do not agree",
    /// The text of a `calibration` step that has no `text` of its own.
    calibration: "Hold yourself upright and look straight ahead. Then point at the button and pull the trigger.",
    /// The text of a break between blocks, and of a `break` step that has no `text` of its own.
    rest: "Take a break. Go on when you feel ready.",
    /// Shown before a trial, until the participant stands on the start tile.
    go_to_tile: "Please find the red tile on the floor.\nStand on it, and face the way its arrow points.",
    /// Shown on the start tile, to say how to start the trial.
    start: "Pull the trigger to start.",
    /// Shown on the start tile if the participant may end the trial (`choice = true`).
    hold_to_end: "Hold the trigger for a second when you have finished.",
    /// Shown if the participant tries to end a trial before `least_s` seconds have passed.
    too_soon: "Please go on a little longer.",
    /// Shown briefly when `least_s` seconds have passed and the participant may end the trial.
    may_end: "Go on as long as you like. Hold the trigger when you have finished.",
    /// Shown on the start tile of a trial in which the participant places the guide.
    place_guide: "Trigger on the floor: place. Stick: turn.\nHold the trigger on the exhibit: done.",
    /// Shown when the guide is ready for a question, and the microphone is off.
    ask_by_menu: "Pull the trigger briefly to ask the guide a question.",
    /// Shown when the guide is ready for a question, and the microphone is on.
    ask_aloud: "Ask the guide a question aloud, or pull the trigger briefly for a list.",
    /// The heading of the guide's menu of questions.
    questions: "Ask the guide",
    /// The button that closes the guide's menu of questions.
    close: "Close",
    /// The heading of the notice that tells the participant to stop walking, at a reset or when the play area has
    /// moved.
    stop: "Stop",
    /// Shown during a reset, when the participant has reached the edge of the room.
    turn_round: "Turn round on the spot until the arrows vanish.",
    /// Shown when the view fades because the participant's head is too near something solid.
    step_back: "You have walked into something. Please step back.",
    /// The heading on the start tile before the first trial of a pair.
    first_trial: "First simulation",
    /// The heading on the start tile before the second trial of a pair.
    second_trial: "Second simulation",
    /// The first label of a `comparison` item that has no `anchors` of its own.
    prefer_first: "Strongly the first",
    /// The middle label of a `comparison` item that has an odd number of points and no `anchors` of its own.
    no_preference: "No preference",
    /// The last label of a `comparison` item that has no `anchors` of its own.
    prefer_second: "Strongly the second",
    /// The question of a `sickness` step or item that has no `text` of its own.
    sickness: "How queasy or dizzy do you feel right now?",
    /// The label at 0 on the sickness scale, unless the item has `anchors` of its own.
    not_sick: "Not at all",
    /// The label at 20 on the sickness scale, unless the item has `anchors` of its own.
    very_sick: "As bad as it could be",
    /// The introduction to a review of the dog's reactions.
    review: "You will now see short parts of your game again, from the side. You are the figure in the blue ring.\n\nEach part ends as the dog reacts. Say what you yourself meant to do just then, whatever the dog thought.\n\nYou can stay where you are.",
    /// The question after each clip of a review.
    meant: "What did you mean to do as the dog reacted?",
    /// The first option in a review. It has the value 1, and matches the dog's `attack`.
    meant_attack: "Go for a guard",
    /// The second option in a review. It has the value 2, and matches the dog's `flee`.
    meant_flee: "Get away from a guard",
    /// The third option in a review. It has the value 3, and matches the dog's `open`.
    meant_open: "Open the door",
    /// The fourth option in a review. It has the value 4, and matches the dog's `avoid`.
    meant_avoid: "Keep away from the door",
    /// The fifth option in a review. It has the value 5, and matches none of the dog's intents.
    meant_other: "None of these",
    /// The button that plays a clip of a review again.
    see_again: "See it again",
    /// The `feedback` after a correct response.
    correct: "Correct",
    /// The `feedback` after a wrong response.
    wrong: "Wrong",
    /// The `feedback` after a trial without a response.
    no_response: "Too slow",
    /// The rows of the keyboard for an item of type `text` that has no `keys` of its own, with spaces between them.
    keyboard: "1234567890- qwertyuiop' asdfghjkl?! zxcvbnm,.",
    /// Shown while the session is paused.
    paused: "Paused. Please wait a moment.",
    /// Shown when the participant has finished the session.
    finished: "That was everything. Thank you! You can take the headset off.",
    /// Shown when an answer has stopped the session, or the operator has withdrawn the participant.
    stopped: "We will stop here. Please take the headset off and talk to the researcher.",
    /// Shown when the participant has refused consent.
    declined: "Nothing has been kept. You can take the headset off.",
}
