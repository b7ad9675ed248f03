//! After the play area has moved, everything waits until the operator has seen it against the real boundary.
//!
//! A runtime tells only the area's size, and it is taken to lie round the origin. SteamVR's Recenter moves that origin,
//! so the tile, the walks and the resets could lead someone to a wall.

use glam::Vec2;

use super::{Activity, AppState};
use base::console;
use study::Wording;
use study::page::Page;
use study::session::Command;

/// Without a desk, both triggers are held for this long.
const CONFIRMING_S: f64 = 3.0;

/// What the operator has yet to see to.
pub struct RoomCheck {
    cause: &'static str,
    /// For how long both triggers have been held.
    held_s: f64,
}

impl AppState {
    /// The runtime has moved its origin, or the room was set up again. `cause` is how that showed.
    pub fn follow_space_change(&mut self, cause: &'static str, play_area: Option<Vec2>) {
        self.room.move_to(play_area);
        if let Activity::Study(sitting) = &mut self.activity {
            self.room.log(&mut sitting.session, "space_change");
        }
        // A runtime may announce its play area as it starts.
        if self.has_tracked {
            self.ask_for_room_check(cause);
        }
    }

    pub fn ask_for_room_check(&mut self, cause: &'static str) {
        if self.room_check.replace(RoomCheck { cause, held_s: 0.0 }).is_none() {
            log::warn!("the play area needs a check, because {cause}");
            self.room_alert().into_iter().for_each(console::warn);
        }
    }

    pub fn awaits_room_check(&self) -> bool {
        self.room_check.is_some()
    }

    /// One frame. Call it before the ticks, which must not see the jump.
    pub(super) fn follow_room_check(&mut self, dt_s: f64) {
        self.has_tracked |= self.input.tracked;
        let is_held = !self.has_desk && self.input.hands.iter().all(|hand| hand.trigger);
        if let Some(check) = &mut self.room_check {
            check.held_s = if is_held { check.held_s + dt_s.min(1.0) } else { 0.0 };
            if check.held_s >= CONFIRMING_S {
                self.confirm_room();
            }
        }
        if let Activity::Study(sitting) = &mut self.activity {
            sitting.session.await_room_check(self.room_check.is_some());
        }
    }

    /// The scene has jumped round the user, so what was under way begins again.
    pub(super) fn confirm_room(&mut self) {
        let Some(check) = self.room_check.take() else { return };
        console::say("The play area has been checked");
        match &mut self.activity {
            Activity::Study(sitting) => {
                sitting.session.go_on_after_room_check(check.cause);
                // The operator decides whether a walk that no longer fits goes on.
                if self.room.play_area().is_some() && self.room.caution().is_some() {
                    sitting.session.command(Command::Pause);
                }
            }
            Activity::Scene { trial, .. } if self.demo.is_some() => {
                if self.demo.as_ref().is_some_and(|demo| demo.tour.phase.has_visitor()) {
                    trial.locomotion.start_from(&trial.simulation.scene, self.input.head.on_ground());
                }
            }
            Activity::Scene { .. } => {
                self.room.caution().into_iter().for_each(console::warn);
                self.start_over();
            }
            Activity::Lobby | Activity::Replay(_) => {}
        }
    }

    pub(super) fn room_alert(&self) -> Option<String> {
        let cause = self.room_check.as_ref()?.cause;
        let see = match self.room.play_area() {
            Some(_) => "see that the green fence lies within SteamVR's boundary",
            None => "see that the floor round the green post, the middle of the play area, is clear",
        };
        let confirm = match self.has_desk {
            true => "press `The play area is right` at the desk",
            false => "hold both triggers for 3 s",
        };
        Some(format!(
            "the play area may have moved, because {cause}. Put on the headset, and {see}. \
             If not, run SteamVR's room setup. Then {confirm}"
        ))
    }

    pub(super) fn room_check_page(&self) -> Option<Page> {
        self.room_check.as_ref().filter(|_| self.session().is_none_or(|session| session.status().is_none()))?;
        let wording = self.session().map_or_else(Wording::default, |session| session.study.wording.clone());
        Some(Page::notice(u64::MAX - 5, &wording.stop, &wording.paused))
    }
}
