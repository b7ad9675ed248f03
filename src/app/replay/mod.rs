//! A recorded trial, played back under the viewer's control.

mod camera;
mod clip_viewpoint;
mod panel_bar;
mod playback;
mod substitutes;
mod viewer_transform;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;

use crate::overlay::{self, participant};
use crate::scene_assets::SceneAssets;
use crate::scene_view::SceneView;
use crate::ui::timeline::Timeline;
use crate::ui::{ReplayCommand, Viewpoint};
use assets::cast::Library;
use audio::{Emitter, SoundSource};
use base::console::{say, warn};
use base::input::UserInput;
use base::space::Pose;
use camera::{CUT_M, ReplayCamera};
pub use playback::Playback;
use scene::Scene;
use scene::mesh::Mesh;
use study::storage::TrialOrigin;
use substitutes::{available_cast, available_motion};
use trial::recording::{RecordedEvent, Recording};
pub use viewer_transform::ViewerTransform;

/// A recording with the viewer's place in it: the time, the speed and the camera.
pub struct Replay {
    pub playback: Playback,
    pub camera: ReplayCamera,
    pub caption: String,
    pub time_s: f64,
    pub speed: f64,
    pub is_playing: bool,
    pub shows_overlay: bool,
    pub filter: String,
    /// The indices of the events that pass it.
    listed: Vec<usize>,
    path: Vec<(f64, Vec2)>,
    /// Whether the participant saw a body of their own.
    had_body: bool,
    /// A headset's grip puts its controls away, and brings them back.
    shows_bar: bool,
    was_gripped: bool,
}

impl Replay {
    pub const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
    /// Agents further than this from the walk are left out of the view from above.
    const NEAR_M: f32 = 8.0;

    /// `scene_file` is where the scene lies now, if it has moved.
    pub fn open(folder: &Path, scene_file: Option<&Path>, viewpoint: Viewpoint) -> Result<(Self, SceneAssets)> {
        let origin = TrialOrigin::open(folder)?;
        let scene = origin.document(scene_file).and_then(|document| Scene::from_document(&document));
        let help = "If the data lacks its models or clips, name the scene's file that lies beside them with `--scene`";
        let mut scene = scene.with_context(|| format!("cannot stage the scene `{}`. {help}", origin.scene))?;
        if let Some(why) = origin.difference(&scene) {
            warn(why);
        }
        let library = Library::open()?.with_copies(scene.lookup.copies.clone());
        let recording = Recording::read(folder, &scene)?;
        let cast = available_cast(&origin, &mut scene, &library);
        recording.gaps.iter().for_each(warn);
        let mut assets = SceneAssets::new(available_motion(&origin, &scene, &library));
        assets.add(&library, &scene, cast.clone())?;

        let track = &recording.track;
        let start = scene.start();
        let path = track.path(participant::PATH_STEP_M);
        let walked = path.iter().map(|(_, spot)| *spot);
        let is_near = |spot: &Vec2| walked.clone().any(|walked| walked.distance(*spot) < Self::NEAR_M);
        let spots = scene.agents.iter().map(|agent| agent.position).filter(is_near).chain(walked.clone());
        let replay = Self {
            camera: ReplayCamera::new(viewpoint, start, spots),
            caption: origin.caption,
            time_s: 0.0,
            speed: 1.0,
            is_playing: true,
            shows_overlay: false,
            filter: String::new(),
            listed: (0..recording.events.len()).collect(),
            had_body: scene.user.avatar.character(track.is_from_headset()).is_some(),
            shows_bar: true,
            was_gripped: false,
            path,
            playback: Playback::new(recording, Arc::new(scene), origin.seed, cast, origin.eye_height_m),
        };
        Ok((replay, assets))
    }

    pub fn end_s(&self) -> f64 {
        self.playback.recording.track.end_s()
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &RecordedEvent> {
        self.listed.iter().map(|&index| &self.playback.recording.events[index])
    }

    /// The indices of `events` before this time, and of the rest. A crowd has a million.
    fn split_events(&self, time_s: f64) -> (&[usize], &[usize]) {
        let events = &self.playback.recording.events;
        self.listed.split_at(self.listed.partition_point(|&index| events[index].time_s() < time_s))
    }

    /// The events of the latest moment that had any, in a line.
    pub fn news(&self) -> String {
        let all = &self.playback.recording.events;
        let Some(latest) = self.split_events(self.time_s + 1e-6).0.last().map(|&index| &all[index]) else {
            return String::new();
        };
        let events = self.split_events(latest.time_s()).1.iter().map(|&index| &all[index]);
        let events = events.take_while(|event| event.tick == latest.tick).map(RecordedEvent::to_string);
        format!("{:.2} s: {}", latest.time_s(), events.take(3).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn timeline(&self) -> Timeline<'_> {
        Timeline {
            caption: &self.caption,
            news: self.news(),
            time_s: self.time_s,
            end_s: self.end_s(),
            speed: self.speed,
            is_playing: self.is_playing,
            viewpoint: self.camera.viewpoint,
            shows_overlay: self.shows_overlay,
            filter: &self.filter,
            events: self.events().collect(),
        }
    }

    pub fn execute(&mut self, command: ReplayCommand) {
        match command {
            ReplayCommand::PlayOrPause if self.is_playing => self.pause_at(self.time_s),
            ReplayCommand::PlayOrPause => {
                self.is_playing = true;
                self.time_s %= self.end_s().max(1e-9);
            }
            ReplayCommand::Seek(time_s) => self.time_s = time_s.clamp(0.0, self.end_s()),
            ReplayCommand::Step(by_s) => self.pause_at(self.time_s + by_s),
            ReplayCommand::Event { later } => {
                let mut times_s = self.events().map(RecordedEvent::time_s);
                let time_s = if later {
                    times_s.find(|&time_s| time_s > self.time_s + 1e-6).unwrap_or(self.end_s())
                } else {
                    times_s.rfind(|&time_s| time_s < self.time_s - 1e-6).unwrap_or(0.0)
                };
                drop(times_s);
                self.pause_at(time_s);
            }
            ReplayCommand::Speed { faster: true } => {
                self.speed = Self::SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(self.speed)
            }
            ReplayCommand::Speed { faster: false } => {
                self.speed = Self::SPEEDS.into_iter().rfind(|&it| it < self.speed).unwrap_or(self.speed)
            }
            ReplayCommand::View(viewpoint) => self.camera.choose(viewpoint),
            ReplayCommand::Overlay => self.shows_overlay = !self.shows_overlay,
            ReplayCommand::Filter(filter) => {
                let words = filter.to_lowercase();
                let events = &self.playback.recording.events;
                let passes = |line: String| words.split_whitespace().all(|word| line.contains(word));
                self.listed =
                    (0..events.len()).filter(|&index| passes(events[index].to_string().to_lowercase())).collect();
                self.filter = filter;
            }
        }
    }

    fn pause_at(&mut self, time_s: f64) {
        self.is_playing = false;
        self.time_s = time_s.clamp(0.0, self.end_s());
        say(format!("Paused at {:.2} of {:.2} s. {}", self.time_s, self.end_s(), self.news()).trim_end());
    }

    pub(crate) fn participant(&self) -> UserInput {
        self.playback.recording.track.at(self.time_s)
    }

    /// `input` is the viewer's, in their room.
    pub fn advance(&mut self, dt_s: f64, input: &UserInput, in_headset: bool) {
        // Nothing is missed while the headset is off, or in a stall.
        let dt_s = if input.focused { dt_s.min(0.25) } else { 0.0 };
        if self.is_playing {
            self.time_s += dt_s * self.speed;
            if self.time_s >= self.end_s() {
                self.pause_at(self.time_s);
            }
        }
        let head = self.participant().head;
        let is_gripped = input.hands.iter().any(|hand| hand.grip);
        if is_gripped && !self.was_gripped {
            self.shows_bar = !self.shows_bar;
        }
        self.was_gripped = is_gripped;
        if !in_headset {
            self.camera.fly(input, &head, dt_s as f32);
        } else if input.tracked {
            self.camera.walk(input, &head);
        }
    }

    /// The participant's own, if it was recorded.
    pub(crate) fn voice(&self) -> Option<Emitter> {
        let (voice, head) = (self.playback.recording.voice.as_ref()?, self.participant().head);
        let source =
            SoundSource::Recording { recording: voice.sound.clone(), at_s: voice.at_s(self.time_s), until_s: f32::MAX };
        // A little before the face, so that it has a direction for a viewer in their place.
        Some(Emitter { id: u64::MAX, position: head.position + head.forward() * 0.3, source })
    }

    /// Sound cannot be sped up or stood still.
    pub fn is_heard(&self) -> bool {
        self.is_playing && self.speed == 1.0
    }

    pub fn show(&mut self, scene_view: &mut SceneView, in_headset: bool) {
        // A headset's viewer who stands in the participant's place would have that body in their face.
        let embodied = self.camera.viewpoint != Viewpoint::Participant || self.had_body && !in_headset;
        self.playback.show(scene_view, self.time_s, embodied);
        scene_view.cut_m = (self.camera.viewpoint == Viewpoint::Top).then_some(CUT_M);
    }

    /// `eye` is in the scene.
    pub fn add_marks(&self, mesh: &mut Mesh, eye: &Pose) {
        let user = self.participant();
        let is_own = self.camera.viewpoint == Viewpoint::Participant;
        if !is_own {
            participant::add_ring(mesh, &user);
        }
        if self.shows_overlay {
            overlay::beliefs::add(mesh, &self.playback.snapshot, self.playback.share, self.camera.marks_face(eye));
            participant::add_path(mesh, &self.path, self.time_s);
            participant::add_gaze(mesh, &user, is_own);
        }
    }
}
