//! Takes a production from the loader to the stage.

use anyhow::Result;
use glam::Vec2;

use super::{ActiveSession, Activity, AppState, MenuState, Room};
use crate::Reloads;
use crate::content::{LoadedContent, Programme};
use crate::demo_run::Demo;
use crate::loading::Loading;
use base::clock::Ticker;
use base::console;
use study::storage::StartRefusal;

impl AppState {
    pub(super) fn load(&mut self, prepare: impl FnOnce() -> Result<LoadedContent> + Send + 'static) {
        if self.loading.is_none() {
            (self.loading, self.refusal) = (Some(Loading::start(prepare)), None);
        }
    }

    /// Opens a production that is ready. Call it only when the play area can be known.
    pub fn open_what_is_ready(&mut self, time_s: f64, play_area: impl FnOnce() -> Option<Vec2>) -> Result<()> {
        if self.demo_lacks_play_area() {
            self.room.refit(play_area());
            return Ok(());
        }
        if let Some(reloaded) = self.reloads.as_ref().and_then(Reloads::latest) {
            let shift = self.trial().map(|trial| trial.locomotion.shift);
            self.refusal = reloaded.and_then(|production| self.open(production, time_s, play_area())).err();
            // Whoever edits a scene wants to see the change from where they stand.
            self.calls_to_tile = false;
            if let (Activity::Scene { trial, .. }, Some(shift)) = (&mut self.activity, shift) {
                trial.locomotion.shift = shift;
            }
            return Ok(());
        }
        let loaded = Loading::take(&mut self.loading);
        let Some(production) = self.waiting.take().map(Ok).or(loaded) else { return Ok(()) };
        match production.and_then(|production| self.open(production, time_s, play_area())) {
            Err(error) if self.has_lobby => self.refusal = Some(error),
            other => other?,
        }
        Ok(())
    }

    pub(super) fn open(&mut self, production: LoadedContent, time_s: f64, play_area: Option<Vec2>) -> Result<()> {
        let LoadedContent { programme, cast, assets, walks, panel, reloads } = production;
        self.reloads = reloads.or(self.reloads.take());
        let is_scene = matches!(programme, Programme::Scene(_));
        let walks = if is_scene { Room::walks_for(walks, &self.locomotion, play_area) } else { walks };
        let head = self.room.tile.pose(&self.input.head);
        let cramped = self.room.lay_out(walks, play_area);
        self.input.head = self.room.tile.inverse().pose(&head);
        self.menu = if is_scene && self.has_lobby { MenuState::Opening } else { MenuState::Closed };
        self.activity = match programme {
            Programme::Scene(trial) => {
                cramped.into_iter().for_each(console::warn);

                Activity::Scene { cast: trial.simulation.scene.casting(&cast, trial.simulation.seed), trial }
            }
            Programme::Replay(replay) => Activity::Replay(replay),
            Programme::Demo(bill) => {
                (self.demo, self.shows_overlay) = (Some(Box::new(Demo::new(bill, self.room.is_real))), false);
                Activity::Lobby
            }
            Programme::Study { ignore_play_area: false, .. } if cramped.is_some() => {
                return Err(StartRefusal::Cramped(cramped.unwrap_or_default()).into());
            }
            Programme::Study { claim, .. } => {
                let mut sitting = ActiveSession::new(claim.begin(self.equipment.clone(), cast));
                self.room.log(&mut sitting.session, "play_area");
                cramped.inspect(|why| sitting.session.log("operator", "ignore_play_area", why));
                Activity::Study(Box::new(sitting))
            }
        };
        self.meet_user();
        (self.panel, self.arrivals, self.calls_to_tile) = (panel, Some(assets), self.demo.is_none());
        // A scene on its own waits a moment, so that its start is not lost to loading.
        let wait_s = if self.session().is_some() { 0.0 } else { 2.0 };
        (self.ticker, self.began_s) = (Ticker::default(), time_s + wait_s);
        Ok(())
    }
}
