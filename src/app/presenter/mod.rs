//! Turns the state into a picture and a soundscape, and fades through black from one scene to the next.

mod fade;
mod props;
mod sound;
mod spectator;

use anyhow::Result;

use crate::background::BackgroundTask;
use crate::overlay::{beliefs, microphone};
use crate::replay::{Replay, ViewerTransform};
use crate::scene_assets::LobbyAssets;
use crate::scene_view::{FrameView, SceneView};
use crate::state::{AppState, VisibleScene};
use audio::Soundscape;
use fade::Fade;
use render::{Eye, Renderer, Target};
pub use sound::SoundOutput;
use spectator::SpectatorView;
use trial::locomotion::touch::Touches;

pub struct Presenter {
    scene_view: SceneView,
    pub renderer: Renderer,
    /// Until it has loaded, there is only the sky between scenes.
    lobby: Option<BackgroundTask<LobbyAssets>>,
    fade: Fade,
    /// Takes the room into a recording that is being shown.
    viewer_transform: ViewerTransform,
    /// How much of the view's brightness a blink or a wall leaves.
    clearness: f32,
    touches: Touches,
    spectator: SpectatorView,
}

impl Presenter {
    pub fn new(mut renderer: Renderer, with_lobby: bool) -> Self {
        Self {
            scene_view: SceneView::new(&mut renderer),
            lobby: with_lobby.then(|| BackgroundTask::start(LobbyAssets::load)),
            renderer,
            fade: Fade::default(),
            viewer_transform: ViewerTransform::default(),
            clearness: 1.0,
            touches: Touches::default(),
            spectator: SpectatorView::default(),
        }
    }

    /// One frame, after the state's. Returns the strength of a vibration in each hand that has one.
    pub fn update(&mut self, state: &mut AppState, dt_s: f32) -> Result<[Option<f32>; 2]> {
        if let Some(egui_frame) = state.panel.repaint() {
            self.renderer.paint_panel(egui_frame);
        }
        self.update_fade(state, dt_s)?;
        let vibrations = if self.fade.is_current { self.update_scene(state, dt_s) } else { [None; 2] };
        self.scene_view.brightness = self.fade.brightness() * self.clearness;
        state.scene_in_full = self.fade.shown_in_full();
        if self.fade.brightness() == 0.0 {
            self.spectator.cut();
        }
        Ok(vibrations)
    }

    /// The lobby takes the place of the bare sky while the picture is black.
    fn update_fade(&mut self, state: &AppState, dt_s: f32) -> Result<()> {
        let scene = state.scene_key();
        self.fade.is_requested = scene.is_none() && self.lobby.as_ref().is_some_and(BackgroundTask::is_ready);
        let head = state.input.head.on_ground();
        if state.hides_scene() && self.scene_view.is_veiled {
            self.fade.cut_to(scene);
        }
        self.fade.update(scene, state.room_in_scene(), head, state.room.is_physical, dt_s);
        if self.fade.is_current
            && self.fade.is_requested
            && let Some(lobby) = BackgroundTask::take(&mut self.lobby)
        {
            self.scene_view.upload_lobby(&mut self.renderer, lobby?);
        }
        Ok(())
    }

    fn update_scene(&mut self, state: &mut AppState, dt_s: f32) -> [Option<f32>; 2] {
        if let Some(assets) = state.new_assets.take() {
            self.scene_view.receive(&mut self.renderer, assets);
        }
        self.scene_view.upload_some(&mut self.renderer, dt_s);
        if self.scene_view.is_uploading() && state.scene().is_some() {
            self.fade.hold_black();
            return [None; 2];
        }

        self.scene_view.cut_m = None;
        self.scene_view.is_veiled = state.hides_scene();
        if let Some(viewer_transform) = state.show_recording(&mut self.scene_view) {
            self.viewer_transform = viewer_transform;
            // Its viewer may stand at a wall, and must still see the panel.
            self.scene_view.is_panel_on_top = true;
            self.clearness = 1.0;
            return [None; 2];
        }
        if self.viewer_transform != ViewerTransform::default() {
            self.viewer_transform = ViewerTransform::default();
            // The same scene may follow live, and must not keep the recording's bodies.
            self.scene_view.clear();
        }
        self.update_live_scene(state, dt_s)
    }

    fn update_live_scene(&mut self, state: &AppState, dt_s: f32) -> [Option<f32>; 2] {
        let input = state.input.moved(&self.fade.room);
        let scene = state.scene();
        let share = scene.map_or(0.0, |scene| scene.share);
        self.scene_view.update(scene.map(|scene| (scene.snapshot, scene.cast)), share, input.head.position, dt_s);
        if state.steers() == Some(true) {
            self.scene_view.drop_user();
        } else {
            let eye_height_m = state.session().and_then(|session| session.progress.eye_height_m);
            self.scene_view.update_user(&input, state.in_headset() || state.has_spectator_view(), eye_height_m, dt_s);
        }

        let Some(trial) = state.trial() else {
            self.scene_view.is_panel_on_top = false;
            self.clearness = 1.0;
            return [None; 2];
        };
        let must_be_read = state.panel.is_open()
            && (state.session().is_none() || trial.asking.menu(&trial.simulation).is_some())
            || state.demo_caption().is_some()
            || state.hides_scene();
        self.scene_view.is_panel_on_top = must_be_read || trial.locomotion.prompt(&trial.simulation).is_some();
        self.scene_view.instances.extend(trial.locomotion.instances(&input, &trial.simulation, share));
        self.clearness = trial.locomotion.brightness(input.head.position, &trial.simulation, share);
        if state.hides_scene() {
            self.clearness = 1.0;
            return [None; 2];
        }
        let (pulses, touches) =
            (trial.simulation.pulses(dt_s), self.touches.follow(&input, &trial.locomotion, &trial.simulation));
        [0, 1].map(|hand| pulses[hand].or(touches[hand]))
    }

    /// None for silence.
    pub fn soundscape(&self, state: &AppState) -> Option<Soundscape> {
        let scene = state.scene().filter(|_| self.fade.is_current && state.is_heard())?;
        let ears = self.viewer_transform.apply(&self.fade.room.pose(&state.input.head));
        let soundscape = self.scene_view.soundscape(scene.snapshot, ears);
        let Some(voice) = state.replay().and_then(Replay::voice) else { return soundscape };
        let mut soundscape =
            soundscape.unwrap_or(Soundscape { is_running: true, listener: ears, ..Soundscape::default() });
        soundscape.emitters.push(voice);
        Some(soundscape)
    }

    /// `eyes` are in the play area's frame.
    pub fn draw(&mut self, state: &AppState, eyes: &[Eye], targets: &[Target]) {
        let room = self.fade.room;
        let in_scene = |eye: &Eye| {
            let in_room = state.room.tile.inverse().pose(&eye.pose);
            Eye { pose: self.viewer_transform.apply(&room.pose(&in_room)), ..*eye }
        };
        let eyes: Vec<_> = eyes.iter().map(in_scene).collect();

        let mut props = props::build(state, &self.fade);
        let to_scene = self.viewer_transform.matrix();
        if self.viewer_transform != ViewerTransform::default() {
            for vertex in &mut props.vertices {
                vertex.position = to_scene.transform_point3(vertex.position);
                vertex.normal = to_scene.transform_vector3(vertex.normal).normalize_or_zero();
            }
        }
        if self.fade.is_current {
            state.add_recording_marks(&mut props, &eyes[0].pose);
        }
        if let Some(VisibleScene { snapshot, share, .. }) = state.scene_with_overlay() {
            beliefs::add(&mut props, snapshot, share, eyes[0].pose.position);
        }
        if let Some(hears_speech) = state.microphone_hears_speech {
            microphone::add(&mut props, &eyes[0].pose.lerp(&eyes[eyes.len() - 1].pose, 0.5), hears_speech);
        }
        let panel = state.panel.matrix().map(|in_room| to_scene * room.matrix() * in_room);
        self.scene_view.draw(&mut self.renderer, FrameView { eyes: &eyes, props: &props, panel }, targets);
    }

    pub fn draw_spectator_view(&mut self, state: &AppState, target: &wgpu::TextureView) {
        self.spectator.draw(state, &self.fade, &mut self.scene_view, &mut self.renderer, target);
    }
}
