//! The lobby's gallery, and the menu of a scene that was chosen from it.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use super::{Activity, AppState};
use crate::content::free_trial;
use crate::ui::posters::POSTERS;
use crate::{LoadedContent, OperatorCommand};
use base::input::{Hand, UserInput};
use scene::Scene;
use study::page::{Control, Menu, Page};
use trial::Outcome;

const START_OVER: Control = Control::Type('r');
const BELIEFS: Control = Control::Type('b');

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MenuState {
    #[default]
    Closed,
    /// The scene waits for its start.
    Opening,
    /// The scene runs on behind it.
    Live,
}

impl AppState {
    pub(super) fn lobby_page(&self) -> Page {
        if self.loading.is_some() || !self.has_lobby {
            Page::notice(0, "", "One moment…")
        } else if self.offers_scenes {
            let how = if self.room.is_real { "Point at a scene and pull the trigger" } else { "Click a scene" };
            Page { menu: Some(Menu::Gallery), ..Page::notice(1, "Copresence", how) }
        } else {
            Page::notice(2, "Welcome to Copresence", "Studies and scenes are started from the window on the desktop.")
        }
    }

    pub(super) fn pick_scene(&mut self, index: usize) {
        let is_walked = !self.locomotion.outgrows_the_room();
        self.load(move || {
            let production = LoadedContent::scene(Scene::built_in(POSTERS[index].scene)?, 0)?;
            Ok(if is_walked { production.with_walks() } else { production })
        });
    }

    pub(super) fn menu_page(&self, scene: &Scene) -> Option<Page> {
        let keys = vec![
            (if self.has_lobby { "Lobby" } else { "Leave" }, Control::Back, false),
            ("Start over", START_OVER, false),
            (if self.shows_overlay { "☑ Beliefs" } else { "☐ Beliefs" }, BELIEFS, false),
            (if self.menu == MenuState::Opening { "Start" } else { "Close" }, Control::Next, true),
        ];
        let how = match self.room.is_real {
            true => "Hold the trigger to see this again",
            false => "Press M to see this again",
        };
        let menu = Some(Menu::Conditions { switches: scene.switches(), keys });
        (self.menu != MenuState::Closed).then(|| Page { menu, ..Page::notice(3, &scene.title, how) })
    }

    pub(super) fn press_menu(&mut self, scene: Arc<Scene>, control: Control) -> Result<()> {
        match control {
            Control::Pick(index) => {
                let chosen = scene.switches().into_iter().flat_map(|switch| switch.choices).nth(index);
                chosen.map_or(Ok(()), |&(_, condition)| self.obey(OperatorCommand::Switch(condition)))
            }
            Control::Back => self.obey(OperatorCommand::Leave),
            BELIEFS => self.obey(OperatorCommand::ShowOverlay(!self.shows_overlay)),
            START_OVER => self.obey(OperatorCommand::StartOver),
            Control::Next => self.obey(OperatorCommand::ToggleMenu),
            _ => Ok(()),
        }
    }

    pub(super) fn toggle_menu(&mut self) {
        self.menu = if self.menu == MenuState::Closed { MenuState::Live } else { MenuState::Closed };
    }

    /// Ticks a scene on its own. `ticks` are in the room's frame.
    pub(super) fn play_scene(&mut self, ticks: impl Iterator<Item = UserInput>) -> Result<()> {
        let (Activity::Scene { trial, .. }, is_free) = (&mut self.activity, self.menu == MenuState::Closed) else {
            return Ok(());
        };
        let start = trial.simulation.scene.start();
        // While the menu is up, the buttons are its own.
        let idle = |hand| if is_free { hand } else { Hand { trigger: false, stick: Vec2::ZERO, ..hand } };
        let mut inputs = ticks.map(|input| UserInput { hands: input.hands.map(idle), ..input }.moved(&start));
        match inputs.find_map(|input| (trial.tick(&input), trial.outcome).1) {
            None => Ok(()),
            Some(_) if !self.has_lobby => self.obey(OperatorCommand::StartOver),
            Some(Outcome::Choice) => self.obey(OperatorCommand::ToggleMenu),
            Some(_) => self.obey(OperatorCommand::Leave),
        }
    }

    pub(super) fn start_over(&mut self) {
        let Activity::Scene { trial, .. } = &mut self.activity else { return };
        *trial = free_trial(trial.simulation.scene.clone(), trial.simulation.seed);
        self.meet_user();
        (self.calls_to_tile, self.fresh_starts, self.menu) = (true, self.fresh_starts + 1, MenuState::Closed);
    }

    /// Whoever chose a scene in the lobby meets it from where they stand, unless they have to walk all of it.
    pub(super) fn meet_user(&mut self) {
        let Activity::Scene { trial, .. } = &mut self.activity else { return };
        trial.locomotion.allowed.clone_from(&self.locomotion);
        if self.has_lobby && self.room.is_real && self.locomotion.outgrows_the_room() {
            trial.locomotion.start_from(&trial.simulation.scene, self.input.head.on_ground());
        }
    }
}
