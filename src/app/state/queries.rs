//! What the user, the spectators and the operator are to be shown of the state.

use std::sync::Arc;

use glam::Vec2;

use super::scene_menu::MenuContext;
use super::{Activity, AppState, steering};
use crate::demo::{ActiveDemo, Caption};
use crate::replay::{Replay, ViewerTransform};
use crate::scene_view::SceneView;
use crate::ui::spectator_text::SpectatorText;
use crate::ui::{Alert, Overview};
use base::space::{Placement, Pose};
use scene::Polygon;
use scene::mesh::Mesh;
use sim::Snapshot;
use study::Wording;
use study::page::Page;
use study::session::Session;
use trial::Trial;

/// The simulation or recording that the user is in.
#[derive(Clone, Copy)]
pub struct VisibleScene<'a> {
    pub snapshot: &'a Snapshot,
    /// A character's name for each agent.
    pub cast: &'a [String],
    /// How far this frame lies past the latest tick, as a share of one.
    pub share: f32,
}

/// Tells one run of a scene from the next. The picture fades through black when it changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SceneKey {
    address: usize,
    seed: u64,
    cuts: u32,
}

impl AppState {
    /// Since the program's first frame.
    pub fn time_s(&self) -> f64 {
        self.clock.now_s()
    }

    pub fn in_headset(&self) -> bool {
        self.room.is_physical
    }

    pub fn awaits_room_check(&self) -> bool {
        self.room_check.is_pending()
    }

    pub fn session(&self) -> Option<&Session> {
        if let Activity::Study(study) = &self.activity { Some(&study.session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Activity::Study(study) = &mut self.activity { Some(&mut study.session) } else { None }
    }

    pub fn replay(&self) -> Option<&Replay> {
        if let Activity::Replay(replay) = &self.activity { Some(replay) } else { None }
    }

    pub fn is_demo(&self) -> bool {
        self.demo().is_some()
    }

    pub(super) fn demo(&self) -> Option<&ActiveDemo> {
        if let Activity::Demo(demo) = &self.activity { Some(demo) } else { None }
    }

    /// None during a room check, when a scene's walls would hide the fence.
    fn visible_activity(&self) -> Option<&Activity> {
        (!self.room_check.is_pending()).then_some(&self.activity)
    }

    /// None while the lobby is seen.
    pub fn scene(&self) -> Option<VisibleScene<'_>> {
        let activity = self.visible_activity()?;
        if let Some(playback) = activity.playback() {
            return Some(VisibleScene { snapshot: &playback.snapshot, cast: &playback.cast, share: playback.share });
        }
        let (trial, cast) = activity.trial()?;
        Some(VisibleScene { snapshot: &trial.simulation, cast, share: self.clock.share() })
    }

    /// Between trials that follow each other.
    pub fn hides_scene(&self) -> bool {
        self.scene().is_some() && self.session().is_some_and(Session::hides_scene)
    }

    pub fn scene_key(&self) -> Option<SceneKey> {
        let snapshot = self.scene()?.snapshot;
        Some(SceneKey { address: Arc::as_ptr(&snapshot.scene).addr(), seed: snapshot.seed, cuts: self.activity.cuts() })
    }

    /// The scene, if its agents' beliefs are to be drawn. A participant who saw them would know the condition.
    pub fn scene_with_overlay(&self) -> Option<VisibleScene<'_>> {
        self.scene().filter(|_| self.shows_overlay && self.session().is_none())
    }

    /// The trial that is in view and being simulated.
    pub fn trial(&self) -> Option<&Trial> {
        Some(self.visible_activity()?.trial()?.0)
    }

    /// Where the room lies in the scene on this frame.
    pub fn room_in_scene(&self) -> Placement {
        let (Some(trial), Some(scene)) = (self.trial(), self.scene()) else { return Placement::default() };
        let start = trial.simulation.scene.start();
        trial.locomotion.drawn_shift(&self.input.moved(&start), scene.share).place(&start)
    }

    pub fn is_heard(&self) -> bool {
        self.activity.is_heard()
    }

    /// Puts a recording that is in view into `scene_view`, and returns what takes the room into its scene.
    pub fn show_recording(&mut self, scene_view: &mut SceneView) -> Option<ViewerTransform> {
        if self.room_check.is_pending() {
            None
        } else {
            self.activity.show_recording(scene_view, self.room.is_physical)
        }
    }

    /// `eye` is in the scene.
    pub fn add_recording_marks(&self, mesh: &mut Mesh, eye: &Pose) {
        if let Some(activity) = self.visible_activity() {
            activity.add_recording_marks(mesh, eye);
        }
    }

    /// What the panel shows.
    pub fn page(&self) -> Option<Page> {
        if let Some(page) = self.room_check.page(self.session()) {
            return Some(page);
        }
        let in_headset = self.in_headset();
        match &self.activity {
            Activity::Lobby => Some(self.lobby.page(&self.loader, in_headset)),
            Activity::Scene(scene) => {
                let context =
                    MenuContext { returns_to_lobby: self.lobby.is_home, in_headset, shows_overlay: self.shows_overlay };
                let menu = scene.menu.page(&scene.trial.simulation.scene, &context);
                menu.or_else(|| Page::prompt(&scene.trial, &Wording::default()))
            }
            Activity::Study(study) => study.session.page(),
            Activity::Replay(replay) => replay.page().filter(|_| in_headset),
            Activity::Demo(demo) => Page::prompt(demo.trial()?.0, &Wording::default()),
        }
    }

    /// What is being said in the scene. None in a review, where the dog's words would give its guess away.
    pub fn subtitle(&self) -> Option<String> {
        let snapshot = self.scene().filter(|_| !self.activity.is_review())?.snapshot;
        self.replay()
            .map_or_else(|| snapshot.captions().or_else(|| self.invitation()), |replay| replay.playback.captions())
    }

    pub fn demo_caption(&self) -> Option<Caption> {
        self.demo().filter(|_| !self.room_check.is_pending())?.tour.caption()
    }

    /// Whether the window shows a demo from outside, as it does unless its visitor sits at the window.
    pub fn has_spectator_view(&self) -> bool {
        self.demo().is_some_and(|demo| self.in_headset() || !demo.has_visitor())
    }

    /// None outside a demo.
    pub fn spectator_text(&self) -> Option<SpectatorText> {
        let demo = self.demo()?;
        Some(if !self.has_spectator_view() {
            SpectatorText::default()
        } else if self.room_check.is_pending() {
            demo.paused_spectator_text()
        } else {
            demo.spectator_text()
        })
    }

    /// Whether the user steers the protagonist. None where there is nobody to steer.
    pub fn steers(&self) -> Option<bool> {
        match &self.activity {
            Activity::Scene(scene) if !self.in_headset() => steering::is_steering(&scene.trial),
            _ => None,
        }
    }

    fn steered_trial(&self) -> Option<&Trial> {
        self.trial().filter(|_| self.steers() == Some(true))
    }

    /// Where the user sees from, in the room's frame.
    pub fn viewpoint(&self) -> Pose {
        let head = self.input.head;
        self.steered_trial().map_or(head, |trial| steering::camera(trial, &head, &self.room_in_scene()))
    }

    /// The nearest spot to `position`, in the room's frame, at which the user can stand.
    pub fn free_spot(&self, position: Vec2) -> Vec2 {
        self.steered_trial().map_or(position, |trial| steering::free_spot(trial, position, &self.room_in_scene()))
    }

    pub fn overview(&self, frames_per_s: f64) -> Overview<'_> {
        let mut alerts = Vec::new();
        if let Some(error) = &self.error {
            alerts.push(Alert::error(format!("{error:#}")));
        }
        if let Activity::Study(study) = &self.activity {
            alerts.extend(study.alerts());
            alerts.extend(self.room.caution().map(Alert::warning));
        }
        // The map is drawn from the scene's start, wherever the room has been carried.
        let start = self.trial().map(|trial| trial.simulation.scene.start()).unwrap_or_default();
        let input = self.input.moved(&start.inverse().place(&self.room_in_scene()));
        Overview {
            session: self.session(),
            trial: self.trial(),
            has_lsl_recorder: matches!(&self.activity, Activity::Study(study) if study.has_lsl_recorder()),
            demo: self.demo().map(ActiveDemo::status),
            snapshot: self.scene().map(|scene| scene.snapshot),
            input,
            play_area: input.play_area.map(|area| Polygon::rectangle(&area.middle, area.size / 2.0)),
            may_recentre: self.room.is_physical,
            room_alert: self.room_check.alert(&self.room),
            frames_per_s,
            is_loading: self.loader.is_loading() || self.saving.is_some(),
            load_progress: self.loader.progress(),
            offers_scenes: self.lobby.offers_scenes,
            shows_overlay: self.shows_overlay,
            steers: self.steers(),
            refusal: self.error.as_ref().and_then(anyhow::Error::downcast_ref),
            alerts,
        }
    }
}
