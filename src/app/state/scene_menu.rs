//! The menu of a scene that runs on its own: its conditions, and the ways to start over and to leave.

use crate::ui::OperatorCommand;
use scene::Scene;
use study::page::{Control, Menu, Page};

const START_OVER: Control = Control::Type('r');
const BELIEFS: Control = Control::Type('b');

#[derive(Clone, Copy, PartialEq)]
pub enum SceneMenu {
    Closed,
    /// The scene waits until the menu is closed.
    BeforeStart,
    /// The scene runs on behind it.
    Open,
}

/// What the menu's labels depend on.
pub struct MenuContext {
    pub returns_to_lobby: bool,
    pub in_headset: bool,
    pub shows_overlay: bool,
}

impl SceneMenu {
    pub fn toggle(&mut self) {
        *self = if *self == Self::Closed { Self::Open } else { Self::Closed };
    }

    pub fn page(self, scene: &Scene, context: &MenuContext) -> Option<Page> {
        if self == Self::Closed {
            return None;
        }
        let keys = vec![
            (if context.returns_to_lobby { "Lobby" } else { "Leave" }, Control::Back, false),
            ("Start over", START_OVER, false),
            (if context.shows_overlay { "☑ Beliefs" } else { "☐ Beliefs" }, BELIEFS, false),
            (if self == Self::BeforeStart { "Start" } else { "Close" }, Control::Next, true),
        ];
        let how = if context.in_headset { "Hold the trigger to see this again" } else { "Press M to see this again" };
        let menu = Some(Menu::Conditions { switches: scene.switches(), keys });
        Some(Page { menu, ..Page::notice(3, &scene.title, how) })
    }

    /// What a press on its page asks for.
    pub fn command(control: Control, scene: &Scene, shows_overlay: bool) -> Option<OperatorCommand> {
        match control {
            Control::Pick(index) => {
                let &(_, condition) = scene.switches().into_iter().flat_map(|switch| switch.choices).nth(index)?;
                Some(OperatorCommand::Switch(condition))
            }
            Control::Back => Some(OperatorCommand::Leave),
            BELIEFS => Some(OperatorCommand::ShowOverlay(!shows_overlay)),
            START_OVER => Some(OperatorCommand::StartOver),
            Control::Next => Some(OperatorCommand::ToggleMenu),
            _ => None,
        }
    }
}
