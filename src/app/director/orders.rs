//! What the user presses on the panel, and what the operator asks for at the desk.

use anyhow::Result;

use super::{Activity, Director};
use crate::app::{Bill, Order, Production};
use crate::demo::Playlist;
use crate::study::page::Control;
use crate::ui::panel::Panel;

impl Director {
    pub fn press(&mut self, control: Control) -> Result<()> {
        match (&mut self.activity, control) {
            (Activity::Study(sitting), _) => sitting.session.press(control),
            (Activity::Replay(replay), _) => replay.press(control),
            (Activity::Lobby, Control::Pick(index)) => self.pick_scene(index),
            (Activity::Lobby, _) => {}
            (Activity::Scene { trial, .. }, _) => {
                let scene = trial.simulation.scene.clone();
                self.press_menu(scene, control)?;
            }
        }
        Ok(())
    }

    pub fn obey(&mut self, order: Order) -> Result<()> {
        match (order, &mut self.activity) {
            (Order::NextStop, _) => self.demo.iter_mut().for_each(|demo| demo.tour.cut_short()),
            (Order::ConfirmRoom, _) => self.confirm_room(),
            // A demo keeps to its playlist.
            (order, _) if self.demo.is_some() && !matches!(order, Order::Leave) => {}
            (Order::BeginDemo, Activity::Lobby) => {
                self.load(|| Production::demo(Bill::new(&Playlist::document(Playlist::BUILT_IN.as_ref())?, 0)?));
            }
            (Order::Begin(booking), Activity::Lobby) if self.saving.is_none() => {
                let in_headset = self.room.is_real;
                self.offers_scenes &= !in_headset;
                self.load(move || Production::study(&booking, in_headset));
            }
            (Order::Session(command), Activity::Study(sitting)) => sitting.session.command(command),
            (Order::StartOver, _) => self.start_over(),
            (Order::Switch(condition), Activity::Scene { trial, .. }) => trial.simulation.switch(condition),
            (Order::ToggleMenu, Activity::Scene { .. }) => self.toggle_menu(),
            (Order::Steer(steers), _) => self.steer(steers),
            (Order::Replay(request), Activity::Replay(replay)) => replay.obey(request),
            (Order::OfferScenes(offered), _) => self.offers_scenes = offered,
            (Order::ShowOverlay(shown), _) => self.shows_overlay = shown,
            (Order::Recentre, activity) => {
                self.room.recentre(&self.input.head);
                match activity {
                    Activity::Lobby | Activity::Replay(_) => {}
                    Activity::Scene { trial, .. } => trial.roaming.return_to_tile(),
                    Activity::Study(sitting) => {
                        sitting.session.return_to_tile();
                        self.room.log(&mut sitting.session, "recentre");
                    }
                }
            }
            (Order::Leave, _) => {
                self.leave("the operator stopped it");
                (self.is_done, self.panel) = (!self.has_lobby, Panel::new(None, Default::default())?);
            }
            _ => {}
        }
        Ok(())
    }
}
