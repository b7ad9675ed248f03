//! A recorded trial, played back under the viewer's control.

mod bar;
mod camera;
mod marks;
mod pictures;
mod playback;
mod stand_ins;
mod vantage;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;

use super::content::Assets;
use super::overlay;
use super::stage::SceneView;
use assets::cast::Library;
use base::console::{say, warn};
use base::input::UserInput;
use base::space::Pose;
use camera::{CUT_M, Camera};
pub use camera::{Carriage, Viewpoint};
pub use marks::add_ring;
pub use pictures::FrameSequence;
pub use playback::Playback;
use scene::Scene;
use scene::mesh::Mesh;
use stand_ins::{cast_at_hand, motion_at_hand};
use study::storage::{TrialOrigin, read_recording};
use trial::recording::RecordedEvent;

/// What the viewer asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    PlayOrPause,
    Seek(f64),
    /// By so many seconds, and pauses.
    Step(f64),
    /// To the next event or the one before, and pauses.
    Event {
        later: bool,
    },
    Speed {
        faster: bool,
    },
    View(Viewpoint),
    Overlay,
    /// Only the events that have all of these words count.
    Filter(String),
}

impl Request {
    pub fn for_key(key: char) -> Option<Self> {
        Some(match key.to_ascii_lowercase() {
            ' ' => Self::PlayOrPause,
            '0' => Self::Seek(0.0),
            ',' => Self::Step(-0.1),
            '.' => Self::Step(0.1),
            'j' => Self::Step(-5.0),
            'l' => Self::Step(5.0),
            'b' => Self::Event { later: false },
            'n' => Self::Event { later: true },
            '-' => Self::Speed { faster: false },
            '+' | '=' => Self::Speed { faster: true },
            '1' => Self::View(Viewpoint::Participant),
            '2' => Self::View(Viewpoint::Free),
            '3' => Self::View(Viewpoint::Top),
            'o' => Self::Overlay,
            _ => return None,
        })
    }
}

pub struct Replay {
    pub playback: Playback,
    pub camera: Camera,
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
    pub fn open(folder: &Path, scene_file: Option<&Path>, viewpoint: Viewpoint) -> Result<(Self, Assets)> {
        let origin = TrialOrigin::open(folder)?;
        let scene = origin.document(scene_file).and_then(|document| Scene::from_document(&document));
        let help = "If the data lacks its models or clips, name the scene's file that lies beside them with `--scene`";
        let mut scene = scene.with_context(|| format!("cannot stage the scene `{}`. {help}", origin.scene))?;
        origin.difference(&scene).inspect(|why| warn(why));
        let library = Library::open()?.with_copies(scene.lookup.copies.clone());
        let (recording, cast) = (read_recording(folder, &scene)?, cast_at_hand(&origin, &mut scene, &library));
        recording.gaps.iter().for_each(|gap| warn(format!("an earlier version recorded this trial: {gap}")));
        let mut assets = Assets::new(motion_at_hand(&origin, &scene, &library));
        assets.add(&library, &scene, cast.clone())?;

        let (track, start) = (&recording.track, scene.start());
        let path = track.path(marks::PATH_STEP_M);
        let walked = path.iter().map(|(_, spot)| *spot);
        let is_near = |spot: &Vec2| walked.clone().any(|walked| walked.distance(*spot) < Self::NEAR_M);
        let spots = scene.agents.iter().map(|agent| agent.position).filter(is_near).chain(walked.clone());
        let replay = Self {
            camera: Camera::new(viewpoint, start, spots),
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

    /// The events of the latest moment that had any, in a line.
    pub fn news(&self) -> String {
        let Some(latest) = self.events().rfind(|event| event.time_s() <= self.time_s + 1e-6) else {
            return String::new();
        };
        let events = self.events().filter(|event| event.tick == latest.tick).map(RecordedEvent::to_string);
        format!("{:.2} s: {}", latest.time_s(), events.take(3).collect::<Vec<_>>().join(", "))
    }

    pub fn obey(&mut self, request: Request) {
        match request {
            Request::PlayOrPause if self.is_playing => self.pause_at(self.time_s),
            Request::PlayOrPause => (self.is_playing, self.time_s) = (true, self.time_s % self.end_s().max(1e-9)),
            Request::Seek(time_s) => self.time_s = time_s.clamp(0.0, self.end_s()),
            Request::Step(by_s) => self.pause_at(self.time_s + by_s),
            Request::Event { later } => {
                let mut times_s = self.events().map(RecordedEvent::time_s);
                let time_s = match later {
                    true => times_s.find(|&time_s| time_s > self.time_s + 1e-6).unwrap_or(self.end_s()),
                    false => times_s.rfind(|&time_s| time_s < self.time_s - 1e-6).unwrap_or(0.0),
                };
                drop(times_s);
                self.pause_at(time_s);
            }
            Request::Speed { faster: true } => {
                self.speed = Self::SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(self.speed)
            }
            Request::Speed { faster: false } => {
                self.speed = Self::SPEEDS.into_iter().rfind(|&it| it < self.speed).unwrap_or(self.speed)
            }
            Request::View(viewpoint) => self.camera.choose(viewpoint),
            Request::Overlay => self.shows_overlay ^= true,
            Request::Filter(filter) => {
                let (words, events) = (filter.to_lowercase(), &self.playback.recording.events);
                let passes = |line: String| words.split_whitespace().all(|word| line.contains(word));
                self.listed =
                    (0..events.len()).filter(|&index| passes(events[index].to_string().to_lowercase())).collect();
                self.filter = filter;
            }
        }
    }

    fn pause_at(&mut self, time_s: f64) {
        (self.is_playing, self.time_s) = (false, time_s.clamp(0.0, self.end_s()));
        say(format!("Paused at {:.2} of {:.2} s. {}", self.time_s, self.end_s(), self.news()).trim_end());
    }

    fn participant(&self) -> UserInput {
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
        let (head, is_gripped) = (self.participant().head, input.hands.iter().any(|hand| hand.grip));
        self.shows_bar ^= !std::mem::replace(&mut self.was_gripped, is_gripped) && is_gripped;
        match in_headset {
            true if input.tracked => self.camera.walk(input, &head),
            true => {}
            false => _ = self.camera.fly(input, &head, dt_s as f32),
        }
    }

    /// Sound cannot be sped up or stood still.
    pub fn is_heard(&self) -> bool {
        self.is_playing && self.speed == 1.0
    }

    pub fn stage(&mut self, stage: &mut SceneView, in_headset: bool) {
        // A headset's viewer who stands in the participant's place would have that body in their face.
        let embodied = self.camera.viewpoint != Viewpoint::Participant || self.had_body && !in_headset;
        self.playback.stage(stage, self.time_s, embodied);
        stage.cut_m = (self.camera.viewpoint == Viewpoint::Top).then_some(CUT_M);
    }

    /// `eye` is in the scene.
    pub fn add_marks(&self, mesh: &mut Mesh, eye: &Pose) {
        let (user, is_own) = (self.participant(), self.camera.viewpoint == Viewpoint::Participant);
        if !is_own {
            marks::add_ring(mesh, &user);
        }
        if self.shows_overlay {
            overlay::add(mesh, &self.playback.snapshot, self.playback.share, self.camera.onlooker(eye));
            marks::add_path(mesh, &self.path, self.time_s);
            marks::add_gaze(mesh, &user, is_own);
        }
    }
}
