//! Shows any moment of a recording.

use std::sync::Arc;

use crate::scene_view::SceneView;
use base::clock::TICK_HZ;
use base::input::UserInput;
use scene::Scene;
use scene::repertoire::Request;
use sim::Snapshot;
use trial::recording::Recording;

/// Bodies keep a stride and a gesture from one frame to the next, so after a leap they are run up for this long.
const RUN_UP_S: f64 = 4.0;
/// A request that gets no words is shown for this long.
const ASKED_TICKS: u64 = 2 * TICK_HZ;
const LONGEST_STEP_S: f64 = 1.0 / 30.0;

/// A recording, and the snapshot of the moment that was last shown.
pub struct Playback {
    pub recording: Recording,
    pub snapshot: Snapshot,
    pub cast: Vec<String>,
    /// How far the moment shown lies past the simulation's tick before.
    pub share: f32,
    /// The participant, as they are shown.
    pub user: UserInput,
    eye_height_m: Option<f64>,
    shown_s: Option<f64>,
}

impl Playback {
    pub fn new(
        recording: Recording,
        scene: Arc<Scene>,
        seed: u64,
        cast: Vec<String>,
        eye_height_m: Option<f64>,
    ) -> Self {
        let mut snapshot = sim::Simulation::new(scene, seed).into_snapshot();
        recording.show(0, &mut snapshot);
        Self { recording, snapshot, cast, share: 1.0, user: UserInput::default(), eye_height_m, shown_s: None }
    }

    /// `embodied` gives the participant their body.
    pub fn show(&mut self, scene_view: &mut SceneView, time_s: f64, embodied: bool) {
        let from_s = self.shown_s.filter(|&shown_s| (0.0..=RUN_UP_S).contains(&(time_s - shown_s)));
        let from_s = from_s.unwrap_or_else(|| {
            scene_view.clear();
            let from_s = (time_s - RUN_UP_S).max(0.0);
            self.step(scene_view, from_s, 0.0, embodied);
            from_s
        });
        let steps = ((time_s - from_s) / LONGEST_STEP_S - 1e-6).ceil().max(1.0);
        let step_s = (time_s - from_s) / steps;
        for step in 1..=steps as u32 {
            self.step(scene_view, from_s + f64::from(step) * step_s, step_s as f32, embodied);
        }
        let tick = (time_s * TICK_HZ as f64).round() as u64;
        scene_view.instances.extend(self.recording.items(tick, &self.snapshot.scene));
        self.shown_s = Some(time_s);
    }

    /// The scene's own, but an exchange with the guide is spelt out even without subtitles.
    pub fn captions(&self) -> Option<String> {
        let now = &self.snapshot;
        let exchange = self.recording.latest_request(now.ticks).and_then(|(request, tick)| {
            let guide = &now.agents[now.scene.guide_index()?];
            let answer = now.sentence().filter(|_| guide.actions.is_speaking(now.time_s(1.0)));
            let asked = if request == Request::Unknown {
                "(something without an answer)".into()
            } else {
                request.label(&now.scene)
            };
            let is_under_way = answer.is_some() || now.ticks - tick < ASKED_TICKS;
            is_under_way.then(|| format!("Visitor: {asked}\n{}", answer.unwrap_or_default()).trim_end().into())
        });
        exchange.or_else(|| now.captions())
    }

    fn step(&mut self, scene_view: &mut SceneView, time_s: f64, dt_s: f32, embodied: bool) {
        let ticks = time_s * TICK_HZ as f64;
        let tick = (ticks - 1e-6).ceil().max(0.0);
        self.share = (ticks + 1.0 - tick).min(1.0) as f32;
        self.recording.show(tick as u64, &mut self.snapshot);
        self.user = self.recording.track.at(time_s);
        let mut user = self.user;
        scene_view.update(Some((&self.snapshot, &self.cast)), self.share, user.head.position, dt_s);
        scene_view.users_head = Some(user.head);
        // A mouse aims from the eyes, where no hand is.
        for hand in &mut user.hands {
            hand.aim.take_if(|aim| aim.position.distance(user.head.position) < 0.01);
        }
        if embodied { scene_view.update_user(&user, true, self.eye_height_m, dt_s) } else { scene_view.drop_user() }
    }
}
