//! The user's side of an exchange with the guide: what they are heard to say, and the menu of questions.

use crate::event::{Event, UserEvent};
use base::clock::TICK_HZ;
use scene::repertoire::{Heard, Request};
use sim::{Simulation, Snapshot};

/// A longer pull may be meant to end the trial.
const LONGEST_CLICK_TICKS: u64 = 6 * TICK_HZ / 10;
/// A menu that nobody asked for goes away by itself.
const OFFERED_TICKS: u64 = 15 * TICK_HZ;

#[derive(Clone, Copy)]
struct Menu {
    exhibit: Option<usize>,
    closes_tick: u64,
}

#[derive(Default)]
pub struct Asking {
    /// For the next tick.
    pending: Vec<UserEvent>,
    is_speaking: bool,
    menu: Option<Menu>,
    /// For how long a trigger has been down that may open the menu. None until all are up while it is closed.
    pulled_ticks: Option<u64>,
}

impl Asking {
    /// From the microphone. Speech that was not for the guide is no request.
    pub fn hear(&mut self, heard: Heard, now: &Snapshot) {
        let dialogue = now.dialogue.filter(|dialogue| dialogue.is_addressed);
        let heard = match heard {
            Heard::VoiceStarts | Heard::VoiceEnds => {
                let is_speaking = heard == Heard::VoiceStarts;
                (std::mem::replace(&mut self.is_speaking, is_speaking) != is_speaking).then_some(heard)
            }
            Heard::Asks(Request::Unknown) => dialogue.map(|it| if it.is_wary { Heard::Noise } else { heard }),
            Heard::Asks(_) | Heard::Noise => dialogue.map(|_| heard),
        };
        self.pending.extend(heard.map(UserEvent::Heard));
    }

    pub(crate) fn fall_silent(&mut self, now: &Snapshot) {
        if self.is_speaking {
            self.hear(Heard::VoiceEnds, now);
            self.hear(Heard::Noise, now);
        }
    }

    /// What the open menu offers.
    pub fn menu(&self, now: &Snapshot) -> Option<Vec<Request>> {
        self.menu.map(|menu| now.scene.menu_at(menu.exhibit))
    }

    pub fn pick(&mut self, request: Request) {
        self.close_menu();
        self.pending.extend([UserEvent::Picks(request), UserEvent::Heard(Heard::Asks(request))]);
    }

    pub fn close_menu(&mut self) {
        self.pending.extend(self.menu.take().map(|_| UserEvent::ClosesMenu));
    }

    /// Has the user do again what a recorded trial has them do, if that is to speak or to use the menu.
    pub fn reenact(&mut self, event: UserEvent) {
        match event {
            UserEvent::Heard(_) | UserEvent::Picks(_) => self.pending.push(event),
            UserEvent::ClosesMenu => self.close_menu(),
            _ => {}
        }
    }

    /// Comes before the simulation's tick.
    pub(crate) fn advance(&mut self, is_pulled: bool, simulation: &mut Simulation, events: &mut Vec<Event>) {
        self.follow_trigger(is_pulled, simulation);
        let dialogue = simulation.dialogue.unwrap_or_default();
        let is_left = |menu: Menu| !dialogue.is_near || menu.exhibit != dialogue.exhibit;
        if self.menu.is_some_and(|menu| is_left(menu) || simulation.ticks >= menu.closes_tick) {
            self.close_menu();
        }
        for event in std::mem::take(&mut self.pending) {
            events.push(Event::User(event));
            let UserEvent::Heard(heard) = event else { continue };
            simulation.hear(heard);
            match heard {
                Heard::Asks(Request::Unknown) => self.open_menu(simulation.ticks + OFFERED_TICKS, simulation),
                Heard::Asks(_) => self.close_menu(),
                _ => {}
            }
        }
    }

    fn open_menu(&mut self, closes_tick: u64, now: &Snapshot) {
        let before = self.menu.replace(Menu { exhibit: now.dialogue.and_then(|it| it.exhibit), closes_tick });
        self.pending.extend(before.is_none().then_some(UserEvent::OpensMenu));
    }

    fn follow_trigger(&mut self, is_pulled: bool, now: &Snapshot) {
        let was_a_click = self.pulled_ticks.is_some_and(|ticks| (1..=LONGEST_CLICK_TICKS).contains(&ticks));
        if !is_pulled && was_a_click && self.menu.is_none() && now.dialogue.is_some_and(|it| it.hears_user) {
            self.open_menu(u64::MAX, now);
        }
        self.pulled_ticks = if is_pulled { self.pulled_ticks.map(|ticks| ticks + 1) } else { Some(0) };
        self.pulled_ticks.take_if(|_| self.menu.is_some());
    }
}
