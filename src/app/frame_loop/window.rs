//! What the window shows round the picture: the operator's controls or a replay's, and a hint on the keys.

use anyhow::Result;

use super::Settings;
use crate::app::App;
use crate::desktop::{Controls, MouseUser, Screen};
use crate::state::AppState;
use crate::ui::{Alert, OperatorCommand, OperatorWindow, Overview, timeline};

/// The spectators' view is drawn in the headset's time, so it gets no more lines than this.
const SPECTATOR_LINES: f32 = 720.0;

pub struct Window {
    pub screen: Screen,
    operator_window: OperatorWindow,
    /// What was done on the picture, as of the latest `present`.
    pub controls: Controls,
    pub render_scale: f32,
    pub presented_s: f64,
}

impl Window {
    pub fn new(screen: Screen, settings: &Settings) -> Self {
        Self {
            screen,
            operator_window: OperatorWindow::new(&settings.data),
            controls: Controls::default(),
            render_scale: settings.preferences.render_scale,
            presented_s: f64::MIN,
        }
    }

    /// Shows the latest picture with the controls, and executes what is asked for on them.
    pub fn present(&mut self, app: &mut App) -> Result<()> {
        if app.state.has_spectator_view() {
            self.draw_spectator_view(app);
        }
        self.screen.set_spectator_text(app.state.spectator_text());

        let mut overview = app.state.overview(app.frames_per_s);
        overview.alerts.extend(app.sound.notice().map(Alert::warning).into_iter().chain(app.hearing.alert()));
        let error = overview.alerts.iter().find(|alert| alert.is_error);
        // What stops the work has to be seen, but a participant at the window must not see the operator's controls.
        let hint = if !app.state.in_headset() && overview.session.is_some() {
            error.map(|alert| alert.text.clone()).unwrap_or_default()
        } else {
            self.screen.shows_operator_window |= error.is_some() || overview.room_alert.is_some();
            key_hint(&app.state)
        };

        let mut commands = Vec::new();
        self.controls = match app.state.replay() {
            Some(replay) => {
                let shown = replay.timeline();
                let mut asked = Vec::new();
                let controls = self.screen.present(&hint, true, |ui| timeline::show(ui, &shown, &mut asked));
                commands.extend(asked.into_iter().map(OperatorCommand::Replay));
                controls
            }
            None => self.screen.present(&hint, false, |ui| {
                if is_recentre_pressed(ui, &overview) {
                    commands.push(OperatorCommand::Recentre);
                }
                self.operator_window.show(ui, &overview, &mut commands);
            }),
        };
        self.presented_s = app.time_s();
        for command in commands {
            app.state.execute(command)?;
        }
        Ok(())
    }

    fn draw_spectator_view(&mut self, app: &mut App) {
        let [width, height] = self.screen.picture_size.map(|side| side as f32);
        let most = if app.state.in_headset() { SPECTATOR_LINES / height } else { 1.0 };
        let scale = most.min(self.render_scale).min(1.0);
        app.draw_spectator_view(&self.screen.picture([width, height].map(|side| ((side * scale) as u32).max(16))));
    }
}

fn is_recentre_pressed(ui: &egui::Ui, overview: &Overview) -> bool {
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::F2)) && overview.may_recentre
}

/// The keys that work for a user at the window.
fn key_hint(state: &AppState) -> String {
    if state.in_headset() || state.has_spectator_view() {
        String::new()
    } else if state.replay().is_some() {
        timeline::HINT.into()
    } else if state.steers().is_some() {
        format!("{}    P: steer the protagonist", MouseUser::HINT)
    } else {
        MouseUser::HINT.into()
    }
}
