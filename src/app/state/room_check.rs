//! After the play area has moved, everything waits until the operator has seen it against the real boundary.
//!
//! A runtime tells only the area's size, and it is taken to lie round the origin. SteamVR's Recenter moves that origin,
//! so the tile, the walks and the resets could lead someone to a wall.

use super::room::Room;
use base::console;
use base::input::UserInput;
use study::Wording;
use study::page::Page;
use study::session::Session;

/// Without an operator window, both triggers are held for this long.
const CONFIRMING_S: f64 = 3.0;

pub struct RoomCheck {
    /// While a check is pending: how it showed that the play area has moved.
    cause: Option<&'static str>,
    /// For how long both triggers have been held since then.
    held_s: f64,
    /// Whether the head has ever been tracked.
    has_tracked: bool,
    has_operator_window: bool,
}

impl RoomCheck {
    pub fn new(has_operator_window: bool) -> Self {
        Self { cause: None, held_s: 0.0, has_tracked: false, has_operator_window }
    }

    pub fn is_pending(&self) -> bool {
        self.cause.is_some()
    }

    pub fn request(&mut self, cause: &'static str, room: &Room) {
        let was_pending = self.is_pending();
        self.cause = Some(cause);
        self.held_s = 0.0;
        if !was_pending {
            log::warn!("the play area needs a check, because {cause}");
            console::warn(self.instructions(cause, room));
        }
    }

    /// A runtime may announce its play area as it starts, and that needs no check.
    pub fn request_if_tracked(&mut self, cause: &'static str, room: &Room) {
        if self.has_tracked {
            self.request(cause, room);
        }
    }

    /// One frame. Returns whether the triggers have now been held for long enough to confirm.
    pub fn update(&mut self, input: &UserInput, dt_s: f64) -> bool {
        self.has_tracked |= input.tracked;
        let is_held = self.is_pending() && !self.has_operator_window && input.hands.iter().all(|hand| hand.trigger);
        self.held_s = if is_held { self.held_s + dt_s.min(1.0) } else { 0.0 };
        self.held_s >= CONFIRMING_S
    }

    /// Ends a pending check, and returns its cause.
    pub fn confirm(&mut self) -> Option<&'static str> {
        let cause = self.cause.take()?;
        console::say("The play area has been checked");
        Some(cause)
    }

    /// What the operator has to do, while a check is pending.
    pub fn alert(&self, room: &Room) -> Option<String> {
        Some(self.instructions(self.cause?, room))
    }

    fn instructions(&self, cause: &str, room: &Room) -> String {
        let see = match room.play_area() {
            Some(_) => "see that the green fence lies within SteamVR's boundary",
            None => "see that the floor round the green post, the middle of the play area, is clear",
        };
        let confirm = if self.has_operator_window {
            "press `The play area is right` in the operator window"
        } else {
            "hold both triggers for 3 s"
        };
        format!(
            "the play area may have moved, because {cause}. Put on the headset, and {see}. \
             If not, run SteamVR's room setup. Then {confirm}"
        )
    }

    /// Tells the user to stop. A session that has ended keeps its last page.
    pub fn page(&self, session: Option<&Session>) -> Option<Page> {
        if !self.is_pending() || session.is_some_and(|session| session.status().is_some()) {
            return None;
        }
        let wording = session.map_or_else(Wording::default, |session| session.study.wording.clone());
        Some(Page::notice(u64::MAX - 5, &wording.stop, &wording.paused))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding_both_triggers() -> UserInput {
        let mut input = UserInput { tracked: true, ..UserInput::default() };
        for hand in &mut input.hands {
            hand.trigger = true;
        }
        input
    }

    #[test]
    fn a_change_before_the_head_is_first_tracked_needs_no_check() {
        let room = Room::new(true);
        let mut check = RoomCheck::new(true);
        check.request_if_tracked("it was announced", &room);
        assert!(!check.is_pending());
        check.update(&holding_both_triggers(), 0.1);
        check.request_if_tracked("it was announced", &room);
        assert_eq!([check.confirm(), check.confirm()], [Some("it was announced"), None]);
    }

    #[test]
    fn the_triggers_confirm_after_three_seconds_and_only_without_an_operator_window() {
        for has_operator_window in [false, true] {
            let mut check = RoomCheck::new(has_operator_window);
            let input = holding_both_triggers();
            assert!((0..5).all(|_| !check.update(&input, 1.0)));
            check.request("the head jumped", &Room::new(true));
            assert_eq!([1.0, 60.0, 1.0].map(|dt_s| check.update(&input, dt_s)), [false, false, !has_operator_window]);
        }
    }
}
