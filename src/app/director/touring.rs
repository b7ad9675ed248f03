//! The director's side of a demo.

use anyhow::Result;

use super::{Activity, AppState};
use crate::content::Programme;
use crate::demo::{Caption, Phase};
use crate::demo_run::{Demo, Prepared};
use crate::ui::billboard::{Billboard, Key};
use base::clock::Ticker;
use study::Wording;

/// A stop's people wait until the lights are up.
const SETTLING_S: f64 = 0.8;

impl AppState {
    pub fn demo(&self) -> Option<&Demo> {
        self.demo.as_deref()
    }

    /// A demo has onlookers to attract, and does not wait for the headset to wake.
    pub fn open_demo_early(&mut self, time_s: f64) -> Result<()> {
        let demo = self.waiting.take_if(|production| matches!(production.programme, Programme::Demo(_)));
        demo.map_or(Ok(()), |demo| self.open(demo, time_s, None))
    }

    /// One that opened early has yet to learn it, and may only while nobody would see the room move.
    pub(super) fn demo_lacks_play_area(&self) -> bool {
        self.room.play_area().is_none() && self.demo().is_some_and(|demo| !demo.tour.phase.has_visitor())
    }

    /// Call it while `input` is still the real one.
    pub(super) fn follow_tour(&mut self, dt_s: f64) -> Result<()> {
        let Some(demo) = &mut self.demo else { return Ok(()) };
        // In the play area's frame, where no new tile is taken for a move.
        demo.tour.follow(&self.input.moved(&self.room.tile), dt_s);
        demo.preload()?;
        let Some(prepared) = demo.move_on(&self.locomotion) else { return Ok(()) };
        self.activity = match prepared {
            Some(Prepared { mut trial, cast, assets }) => {
                if demo.tour.phase.has_visitor() {
                    trial.locomotion.start_from(&trial.simulation.scene, self.input.head.on_ground());
                }
                self.arrivals = assets.or(self.arrivals.take());
                Activity::Scene { trial, cast }
            }
            None => Activity::Lobby,
        };
        (self.ticker, self.began_s) = (Ticker::default(), self.time_s + SETTLING_S);
        self.fresh_starts += 1;
        Ok(())
    }

    /// Whether the demo's next stop is due, and has yet to load.
    pub fn waits_for_a_stop(&mut self) -> Result<bool> {
        self.demo.as_mut().map_or(Ok(false), |demo| demo.preload().map(|()| demo.is_late()))
    }

    /// Whether the desktop shows the demo from outside, as it does unless its visitor sits at the window.
    pub fn has_onlookers(&self) -> bool {
        self.demo().is_some_and(|demo| self.room.is_real || !demo.tour.phase.has_visitor())
    }

    pub fn caption(&self) -> Option<Caption> {
        self.demo().filter(|_| self.room_check.is_none())?.tour.caption()
    }

    pub fn billboard(&self) -> Option<Billboard> {
        let tour = &self.demo()?.tour;
        if !self.has_onlookers() {
            return Some(Billboard::default());
        }
        if self.room_check.is_some() {
            let (title, caption) = (tour.playlist.title.clone(), Wording::default().paused);
            return Some(Billboard { title, caption, ..Billboard::default() });
        }
        let (stop, has_visitor) = (tour.stop(), tour.phase.has_visitor());
        let read = || self.caption().map(|caption| caption.text).or_else(|| self.captions()).unwrap_or_default();
        Some(Billboard {
            title: stop.map_or(&tour.playlist.title, |stop| &stop.title).clone(),
            about: stop.map(|stop| stop.about.clone()).unwrap_or_default(),
            corner: if matches!(tour.phase, Phase::Attract(_)) { "Simulated visitor".into() } else { tour.progress() },
            caption: if has_visitor { read() } else { tour.invitation().into() },
            invites: !has_visitor,
            legend: stop.map(|stop| Key::all_in(&stop.scene)).unwrap_or_default(),
        })
    }
}
