//! Hands what the user presses, the operator asks for and the runtime reports to the part that it concerns.

use anyhow::Result;
use glam::Vec2;

use super::scene_menu::SceneMenu;
use super::{Activity, AppState, lobby, steering};
use crate::content::LoadedContent;
use crate::demo::{DemoContent, Playlist};
use crate::ui::OperatorCommand;
use crate::ui::panel::Panel;
use study::page::Control;
use study::session::SessionCommand;

impl AppState {
    /// A press on the panel.
    pub fn press(&mut self, control: Control) -> Result<()> {
        match &mut self.activity {
            Activity::Lobby => {
                if let Control::Pick(index) = control {
                    let is_walked = !self.locomotion.reaches_beyond_room();
                    self.load(move || lobby::load_scene(index, is_walked));
                }
            }
            Activity::Scene(scene) if scene.menu == SceneMenu::Closed => control.press_in(&mut scene.trial),
            Activity::Scene(scene) => {
                if let Some(command) = SceneMenu::command(control, &scene.trial.simulation.scene, self.shows_overlay) {
                    self.execute(command)?;
                }
            }
            Activity::Study(study) => study.session.press(control),
            Activity::Replay(replay) => replay.press(control),
            Activity::Demo(demo) => {
                if let Some(trial) = demo.trial_mut() {
                    control.press_in(trial);
                }
            }
        }
        Ok(())
    }

    /// A command that does not apply to what is going on does nothing.
    pub fn execute(&mut self, command: OperatorCommand) -> Result<()> {
        match (command, &mut self.activity) {
            (OperatorCommand::ConfirmRoom, _) => self.confirm_room(),
            (OperatorCommand::Leave, _) => {
                self.leave("the operator stopped it");
                self.panel = Panel::new(None, Default::default())?;
                self.is_done = !self.lobby.is_home;
            }
            (OperatorCommand::NextStop, Activity::Demo(demo)) => demo.tour.cut_short(),
            // A demo keeps to its playlist.
            (_, Activity::Demo(_)) => {}
            (OperatorCommand::StartDemo, Activity::Lobby) => self.load(load_built_in_demo),
            (OperatorCommand::StartSession(request), Activity::Lobby) if self.saving.is_none() => {
                let in_headset = self.room.is_physical;
                if in_headset {
                    self.lobby.offers_scenes = false;
                }
                let microphone = self.microphone.clone();
                self.load(move || LoadedContent::study(&request, in_headset, &microphone));
            }
            (OperatorCommand::Session(command), Activity::Study(study)) => study.session.command(command),
            (OperatorCommand::Replay(command), Activity::Replay(replay)) => replay.execute(command),
            (OperatorCommand::Switch(condition), Activity::Scene(scene)) => scene.trial.simulation.switch(condition),
            (OperatorCommand::Cue(rule), Activity::Study(study)) => study.session.command(SessionCommand::Cue(rule)),
            (OperatorCommand::Cue(rule), Activity::Scene(scene)) => scene.trial.cue(rule),
            (OperatorCommand::ToggleMenu, Activity::Scene(scene)) => scene.menu.toggle(),
            (OperatorCommand::StartOver, _) => self.start_over(),
            (OperatorCommand::Steer(steers), _) => self.steer(steers),
            (OperatorCommand::Recentre, _) => self.recentre(),
            (OperatorCommand::OfferScenes(offered), _) => self.lobby.offers_scenes = offered,
            (OperatorCommand::ShowOverlay(shown), _) => self.shows_overlay = shown,
            _ => {}
        }
        Ok(())
    }

    /// Only one thing is loaded at a time.
    fn load(&mut self, load: impl FnOnce() -> Result<LoadedContent> + Send + 'static) {
        if !self.loader.is_loading() {
            self.loader.start(load);
            self.error = None;
        }
    }

    fn start_over(&mut self) {
        let feet = self.scene_start();
        if let Activity::Scene(scene) = &mut self.activity {
            scene.start_over();
            scene.place_user(&self.locomotion, feet);
            self.wants_user_on_tile = true;
        }
    }

    fn steer(&mut self, steers: bool) {
        if self.steers() != Some(!steers) {
            return;
        }
        let camera = self.room_in_scene().pose(&self.viewpoint());
        if let Activity::Scene(scene) = &mut self.activity {
            steering::set_steering(&mut scene.trial, steers, &self.input.head, &camera);
        }
    }

    fn recentre(&mut self) {
        self.room.recentre(&self.input.head);
        match &mut self.activity {
            Activity::Scene(scene) => scene.trial.locomotion.return_to_tile(),
            Activity::Study(study) => {
                study.session.return_to_tile();
                self.room.log(&mut study.session, "recentre");
            }
            Activity::Lobby | Activity::Replay(_) | Activity::Demo(_) => {}
        }
    }

    /// The runtime has moved its origin, or the room was set up again. `cause` is how that showed.
    pub fn on_space_change(&mut self, cause: &'static str, play_area: Option<Vec2>) {
        self.room.move_to(play_area);
        if let Activity::Study(study) = &mut self.activity {
            self.room.log(&mut study.session, "space_change");
        }
        self.room_check.request_if_tracked(cause, &self.room);
    }

    pub fn request_room_check(&mut self, cause: &'static str) {
        self.room_check.request(cause, &self.room);
    }

    /// The scene has jumped round the user, so what was under way begins again.
    pub(super) fn confirm_room(&mut self) {
        let Some(cause) = self.room_check.confirm() else { return };
        match &mut self.activity {
            Activity::Study(study) => study.resume_after_room_check(cause, &self.room),
            Activity::Demo(demo) => demo.start_from(self.input.head.on_ground()),
            Activity::Scene(_) => {
                self.room.warn();
                self.start_over();
            }
            Activity::Lobby | Activity::Replay(_) => {}
        }
    }
}

fn load_built_in_demo() -> Result<LoadedContent> {
    let playlist = Playlist::document(Playlist::BUILT_IN.as_ref())?;
    Ok(LoadedContent::demo(DemoContent::new(&playlist, 0)?)?.listening())
}
