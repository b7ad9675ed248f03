//! What a frame does in a headset, in a window and off screen alike.

use anyhow::Result;

use crate::hearing::Hearing;
use crate::overlay::protagonist;
use crate::presenter::{Presenter, SoundOutput};
use crate::state::AppState;
use crate::ui::OperatorCommand;
use audio::Output;
use base::input::UserInput;
use base::preset::Preset;
use render::{Eye, Renderer, Target};

/// The state, with its picture and its sound. A display gives it input, and asks it to draw.
pub struct App {
    pub state: AppState,
    pub presenter: Presenter,
    pub sound: SoundOutput,
    pub hearing: Hearing,
    /// Outside a study.
    pub quality: Preset,
    pub frames_per_s: f64,
}

impl App {
    /// The lobby is loaded only if it is `with_lobby`.
    pub fn new(state: AppState, renderer: Renderer, sound: Output, with_lobby: bool) -> Self {
        Self {
            hearing: Hearing::new(state.microphone.clone()),
            state,
            presenter: Presenter::new(renderer, with_lobby),
            sound: SoundOutput::new(sound),
            quality: Preset::default(),
            frames_per_s: 0.0,
        }
    }

    /// Since the first frame.
    pub fn time_s(&self) -> f64 {
        self.state.time_s()
    }

    /// `input` is in the play area's frame. Returns the strength of a vibration in each hand.
    pub fn advance(
        &mut self,
        dt_s: f64,
        input: &UserInput,
        missed_frames: u64,
        typed: &str,
    ) -> Result<[Option<f32>; 2]> {
        self.frames_per_s += (1.0 / dt_s.max(1e-3) - self.frames_per_s) * (2.0 * dt_s).min(1.0);
        self.state.advance(self.time_s() + dt_s, input, missed_frames)?;
        self.hearing.update(&mut self.state, &self.sound);
        self.presenter.renderer.preset = self.state.session().map_or(self.quality, |session| session.study.quality);

        let panel_vibration = update_panel(&mut self.state, typed, dt_s as f32)?;
        let mut vibrations = self.presenter.update(&mut self.state, dt_s as f32)?;
        let soundscape = self.presenter.soundscape(&self.state);
        self.sound.update(soundscape, self.state.session_mut());

        if panel_vibration.is_some() {
            vibrations[self.state.panel.pointing_hand()] = panel_vibration;
        }
        Ok(vibrations)
    }

    /// `eyes` are in the play area's frame.
    pub fn draw(&mut self, eyes: &[Eye], targets: &[Target]) {
        self.presenter.draw(&self.state, eyes, targets);
    }

    pub fn draw_spectator_view(&mut self, target: &wgpu::TextureView) {
        self.presenter.draw_spectator_view(&self.state, target);
    }
}

/// Shows the state's page or words on the panel, and passes on what is pressed or typed. Returns the strength of a
/// vibration in the pointing hand.
fn update_panel(state: &mut AppState, typed: &str, dt_s: f32) -> Result<Option<f32>> {
    let response = state.panel.update(state.time_s(), state.page(), &state.input);

    let viewpoint = state.viewpoint();
    if let Some(caption) = state.demo_caption() {
        state.panel.caption(&caption.heading, &caption.text, &viewpoint, dt_s);
    } else if let Some(words) = state.scene_with_overlay().and_then(|scene| protagonist::words(scene.snapshot)) {
        state.panel.note(&words, &viewpoint, dt_s);
    } else {
        state.panel.subtitle(state.subtitle().as_deref(), &viewpoint, dt_s);
    }

    let keys: Vec<_> = typed.chars().filter_map(|letter| state.panel.key(letter)).collect();
    for control in response.control.into_iter().chain(keys) {
        state.press(control)?;
    }
    if typed.contains(['m', 'M']) {
        state.execute(OperatorCommand::ToggleMenu)?;
    }
    Ok(response.vibration)
}
