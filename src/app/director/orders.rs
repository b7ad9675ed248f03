//! What the user presses on the panel, and what the operator asks for at the desk.

use anyhow::Result;

use super::{Activity, AppState};
use crate::demo::Playlist;
use crate::ui::panel::Panel;
use crate::{DemoContent, LoadedContent, OperatorCommand};
use study::page::Control;

impl AppState {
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

    pub fn obey(&mut self, order: OperatorCommand) -> Result<()> {
        match (order, &mut self.activity) {
            (OperatorCommand::NextStop, _) => self.demo.iter_mut().for_each(|demo| demo.tour.cut_short()),
            (OperatorCommand::ConfirmRoom, _) => self.confirm_room(),
            // A demo keeps to its playlist.
            (order, _) if self.demo.is_some() && !matches!(order, OperatorCommand::Leave) => {}
            (OperatorCommand::BeginDemo, Activity::Lobby) => {
                self.load(|| {
                    LoadedContent::demo(DemoContent::new(&Playlist::document(Playlist::BUILT_IN.as_ref())?, 0)?)
                });
            }
            (OperatorCommand::Begin(booking), Activity::Lobby) if self.saving.is_none() => {
                let in_headset = self.room.is_real;
                self.offers_scenes &= !in_headset;
                self.load(move || LoadedContent::study(&booking, in_headset));
            }
            (OperatorCommand::Session(command), Activity::Study(sitting)) => sitting.session.command(command),
            (OperatorCommand::StartOver, _) => self.start_over(),
            (OperatorCommand::Switch(condition), Activity::Scene { trial, .. }) => trial.simulation.switch(condition),
            (OperatorCommand::ToggleMenu, Activity::Scene { .. }) => self.toggle_menu(),
            (OperatorCommand::Steer(steers), _) => self.steer(steers),
            (OperatorCommand::Replay(request), Activity::Replay(replay)) => replay.obey(request),
            (OperatorCommand::OfferScenes(offered), _) => self.offers_scenes = offered,
            (OperatorCommand::ShowOverlay(shown), _) => self.shows_overlay = shown,
            (OperatorCommand::Recentre, activity) => {
                self.room.recentre(&self.input.head);
                match activity {
                    Activity::Lobby | Activity::Replay(_) => {}
                    Activity::Scene { trial, .. } => trial.locomotion.return_to_tile(),
                    Activity::Study(sitting) => {
                        sitting.session.return_to_tile();
                        self.room.log(&mut sitting.session, "recentre");
                    }
                }
            }
            (OperatorCommand::Leave, _) => {
                self.leave("the operator stopped it");
                (self.is_done, self.panel) = (!self.has_lobby, Panel::new(None, Default::default())?);
            }
            _ => {}
        }
        Ok(())
    }
}
