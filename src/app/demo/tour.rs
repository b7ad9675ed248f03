//! The demo as a state machine. It says what is due, and is told when that has been shown.

use std::sync::Arc;

use super::captions::CaptionSequence;
use super::playlist::Stop;
use super::presence::Presence;
use super::{Lesson, Playlist};
use base::input::UserInput;

/// The welcome waits this long for a trigger, and the farewell for the headset to be passed on.
const WAITING_S: f64 = 20.0;
/// A hand that closes round a controller pulls its trigger, and that must not skip the welcome.
const IGNORES_TRIGGER_S: f64 = 2.0;
/// Of each stop, in the attract loop.
const ATTRACT_STOP_S: f64 = 20.0;
const EDGE_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Nobody is there, and the attract loop has yet to begin.
    Idle,
    /// A scripted visitor plays this stop.
    Attract(usize),
    Welcome,
    Stop(usize),
    Farewell,
}

/// What the visitor reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub heading: String,
    pub text: String,
    /// The control to point out.
    pub lesson: Option<Lesson>,
}

/// Which phase a demo is in, and what its visitor has learnt.
pub struct Tour {
    pub playlist: Arc<Playlist>,
    pub phase: Phase,
    /// In this phase, and not counting while the headset is off.
    pub time_s: f64,
    /// The microphone is on.
    pub is_heard: bool,
    in_headset: bool,
    presence: Presence,
    captions: CaptionSequence,
    /// By this visitor.
    learnt: Vec<Lesson>,
    is_cut_short: bool,
    /// Stops that could not be loaded.
    broken: Vec<usize>,
    before: UserInput,
}

impl Phase {
    pub fn stop(self) -> Option<usize> {
        if let Self::Attract(index) | Self::Stop(index) = self { Some(index) } else { None }
    }

    pub fn has_visitor(self) -> bool {
        !matches!(self, Self::Idle | Self::Attract(_))
    }
}

impl Tour {
    pub fn new(playlist: Arc<Playlist>, in_headset: bool) -> Self {
        Self {
            presence: Presence::new(in_headset, playlist.put_down_s, playlist.idle_s),
            playlist,
            phase: Phase::Idle,
            time_s: 0.0,
            is_heard: false,
            in_headset,
            captions: CaptionSequence::default(),
            learnt: Vec::new(),
            is_cut_short: false,
            broken: Vec::new(),
            before: UserInput::default(),
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.phase.stop().map(|index| &self.playlist.stops[index])
    }

    pub fn update(&mut self, input: &UserInput, dt_s: f64) {
        // A stall must neither swallow a caption nor count as lying still.
        let dt_s = dt_s.min(1.0);
        self.presence.update(input, dt_s);
        if input.focused || !self.phase.has_visitor() {
            self.time_s += dt_s;
        }
        let is_pulled = input.trigger() && !self.before.trigger();
        self.before = *input;
        match self.phase {
            Phase::Welcome | Phase::Farewell => self.is_cut_short |= is_pulled && self.time_s > IGNORES_TRIGGER_S,
            Phase::Stop(index) => {
                if is_pulled {
                    self.mark_learnt(Lesson::Trigger);
                }
                let has_hands = !self.in_headset || input.hands.iter().any(|hand| hand.aim.is_some());
                let is_needless = |lesson| self.learnt.contains(&lesson) || !has_hands;
                self.captions.update(&self.playlist.stops[index].captions, self.time_s, is_needless);
            }
            Phase::Idle | Phase::Attract(_) => {}
        }
    }

    /// The visitor has just used this control.
    pub fn mark_learnt(&mut self, lesson: Lesson) {
        if !self.learnt.contains(&lesson) {
            self.learnt.push(lesson);
        }
    }

    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
    }

    /// Leaves a stop out from now on. Returns whether any is left.
    pub fn skip_stop(&mut self, stop: usize) -> bool {
        self.broken.push(stop);
        self.working_stops().next().is_some()
    }

    fn working_stops(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.playlist.stops.len()).filter(|index| !self.broken.contains(index))
    }

    /// What follows this phase, as things stand.
    pub fn next(&self) -> Phase {
        let is_later = |index: &usize| self.phase.stop().is_none_or(|now| *index > now);
        match (self.phase, self.presence.is_there) {
            (Phase::Idle | Phase::Attract(_), true) => Phase::Welcome,
            (Phase::Idle | Phase::Attract(_), false) => {
                let mut peopled = self.working_stops().filter(|&index| self.playlist.stops[index].is_peopled());
                peopled.clone().find(is_later).or(peopled.next()).map_or(Phase::Idle, Phase::Attract)
            }
            (_, false) => Phase::Idle,
            (_, true) => self.working_stops().find(is_later).map_or(Phase::Farewell, Phase::Stop),
        }
    }

    /// Whether it is time for the next phase.
    pub fn is_due(&self) -> bool {
        let is_over = match (self.phase, self.stop()) {
            (Phase::Attract(_), Some(stop)) => self.time_s >= stop.lasts_s().min(ATTRACT_STOP_S),
            (_, Some(stop)) => {
                stop.for_s.map_or(self.captions.is_through(&stop.captions), |for_s| self.time_s >= for_s)
            }
            (Phase::Idle, _) => self.next() != Phase::Idle,
            _ => self.time_s >= WAITING_S,
        };
        is_over || self.is_cut_short || self.presence.is_there != self.phase.has_visitor()
    }

    pub fn enter(&mut self, phase: Phase) {
        if phase.stop().is_none() {
            self.learnt.clear();
        }
        self.phase = phase;
        self.time_s = 0.0;
        self.captions = CaptionSequence::default();
        self.is_cut_short = false;
    }

    /// Such as "2 of 7".
    pub fn progress(&self) -> String {
        let Phase::Stop(index) = self.phase else { return String::new() };
        format!("{} of {}", self.working_stops().filter(|&stop| stop <= index).count(), self.working_stops().count())
    }

    pub fn invitation(&self) -> &str {
        let usual = if self.in_headset { "Put on the headset and try it" } else { "Click to try it" };
        self.playlist.invitation.as_deref().unwrap_or(usual)
    }

    /// What the visitor reads.
    pub fn caption(&self) -> Option<Caption> {
        let Playlist { title, welcome, farewell, at_the_edge, .. } = &*self.playlist;
        let act = if self.in_headset { "Pull the trigger under your forefinger" } else { "Click" };
        let (text, lesson) = match self.phase {
            Phase::Idle | Phase::Attract(_) => return None,
            _ if self.is_at_the_edge() => (at_the_edge.clone(), None),
            Phase::Welcome | Phase::Farewell if self.is_due() => ("…".into(), None),
            Phase::Welcome => {
                let usual = || format!("Meet virtual people who notice you.\n{act} to begin.");
                (welcome.clone().unwrap_or_else(usual), Some(Lesson::Trigger))
            }
            Phase::Farewell => {
                let leave = if self.in_headset { " Please take off the headset." } else { "" };
                let usual = || format!("That was the tour. Thank you!{leave}\n{act} to go again.");
                (farewell.clone().unwrap_or_else(usual), None)
            }
            Phase::Stop(index) => {
                let line = self.captions.shown(&self.playlist.stops[index].captions)?;
                let usual = line
                    .teach
                    .filter(|_| line.text.is_empty())
                    .map(|lesson| lesson.words(self.in_headset, self.is_heard));
                let text = usual.unwrap_or(&line.text);
                let is_learnt = line.teach.is_some_and(|lesson| self.learnt.contains(&lesson));
                if is_learnt { (format!("✔ {text}"), None) } else { (text.into(), line.teach) }
            }
        };
        let heading = self.stop().map_or(title.clone(), |stop| format!("{}  ·  {}", stop.title, self.progress()));
        Some(Caption { heading, text, lesson })
    }

    /// In a scene that is. The headset may well be put on outside the play area.
    fn is_at_the_edge(&self) -> bool {
        let Some(area) = self.before.play_area.filter(|_| self.stop().is_some()) else { return false };
        let feet = area.middle.inverse().point(self.before.head.on_ground().position);
        (area.size / 2.0 - feet.abs()).min_element() < EDGE_M.min(area.size.min_element() / 8.0)
    }
}
