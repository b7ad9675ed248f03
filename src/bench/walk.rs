//! One scripted walk, kept so that every model is judged on the very same one.
//! That is sound because beliefs move nobody unless a scene asks for responses.

use std::sync::Arc;

use glam::Vec2;

use super::stroller::{Habits, Stroller};
use base::clock::{TICK_HZ, TICK_S};
use base::seed;
use scene::{Goal, Polygon, Scene};
use sim::intent::{Belief, IntentModel};
use sim::perception::User;
use sim::{AgentState, Simulation};
use trial::Ending;
use trial::scripted::UserScript;

#[derive(Clone)]
pub struct Walk {
    pub scene: Arc<Scene>,
    seed: u64,
    sight_blockers: Vec<Polygon>,
    /// From tick 1.
    pub frames: Vec<(User, Vec<AgentState>)>,
    /// Whom the user means in the end, and from which frame on.
    pub target: Option<usize>,
    pub since: usize,
}

#[derive(Clone, Debug, Default)]
pub struct WalkScore {
    /// For each bystander with a false inference, its longest.
    pub false_intervals_s: Vec<f32>,
    pub false_s: f32,
    pub bystander_look_s: f32,
    /// These three count from when the user came to mean the target.
    pub detected_s: Option<f32>,
    pub settled_s: Option<f32>,
    pub duration_s: f32,
}

impl WalkScore {
    /// A target that is missed counts as the length of the trial.
    pub fn detection_s(&self) -> f32 {
        self.detected_s.unwrap_or(self.duration_s)
    }
}

struct WalkRecorder {
    simulation: Simulation,
    stroller: Stroller,
    frames: Vec<(User, Vec<AgentState>)>,
}

impl WalkRecorder {
    const LONGEST_TICKS: usize = 60 * TICK_HZ as usize;

    fn new(scene: Scene, seed: u64, habits: Habits) -> Self {
        let stroller = Stroller::new(scene.start(), habits, seed);
        Self { simulation: Simulation::new(Arc::new(scene), seed), stroller, frames: Vec::new() }
    }

    /// Heads for the target, or else for `spot`, until within `near_m` or for `ticks`.
    fn go(&mut self, target: Option<usize>, spot: Vec2, near_m: f32, ticks: usize) {
        self.stroller.target = target;
        self.stroller.spot = spot;
        for _ in 0..ticks {
            let head = self.stroller.step(&self.simulation);
            self.simulation.tick(head);
            self.frames.push((self.simulation.user, self.simulation.agents.to_vec()));
            if head.position.distance(self.stroller.goal(&self.simulation)) <= near_m {
                break;
            }
        }
    }

    fn finish(self, target: Option<usize>, since: usize) -> Walk {
        let sim::Snapshot { scene, seed, sight_blockers, .. } = self.simulation.into_snapshot();
        Walk { scene, seed, sight_blockers, frames: self.frames, target, since }
    }
}

impl Walk {
    pub fn to_target(scene: &Scene, seed: u64, habits: Habits) -> Self {
        let mut recorder = WalkRecorder::new(scene.clone(), seed, habits);
        recorder.go(scene.target(), Vec2::ZERO, Ending::TALKING_DISTANCE_M, WalkRecorder::LONGEST_TICKS);
        recorder.finish(scene.target(), 0)
    }

    /// The user means nobody, and walks to just beyond where the target starts, who passes by like anyone else.
    pub fn through(scene: &Scene, seed: u64, habits: Habits) -> Self {
        let (mut scene, start, target) = (scene.clone(), scene.start(), scene.target());
        let beyond = target.map_or(start.point(Vec2::Y * 12.0), |index| {
            scene.agents[index].position.move_towards(start.position, -2.0)
        });
        for agent in scene.agents.iter_mut().filter(|agent| agent.goal == Goal::User) {
            agent.goal = Goal::Point(start.point(Vec2::Y * -4.0));
        }
        let mut recorder = WalkRecorder::new(scene, seed, habits);
        recorder.go(None, beyond, 1.0, WalkRecorder::LONGEST_TICKS);
        recorder.finish(None, 0)
    }

    /// The user means the first agent until 3 m from it, or for 3 s if they stand, and then the second.
    /// They give it their mind: the change is not hidden by a glance, pause or detour.
    pub fn changing_target(scene: &Scene, seed: u64, habits: Habits) -> Self {
        let intent = Habits { glances_hz: 0.0, pauses_hz: 0.0, detours_hz: 0.0, ..habits };
        let mut recorder = WalkRecorder::new(scene.clone(), seed, intent);
        let ticks = if habits.speed_mps > 0.0 { WalkRecorder::LONGEST_TICKS } else { 3 * TICK_HZ as usize };
        recorder.go(Some(0), Vec2::ZERO, if habits.speed_mps > 0.0 { 3.0 } else { 0.0 }, ticks);
        let since = recorder.frames.len();
        recorder.go(Some(1), Vec2::ZERO, Ending::TALKING_DISTANCE_M, 4 * TICK_HZ as usize);
        recorder.finish(Some(1), since)
    }

    /// Adds a Gaussian error to the gaze, which drifts with the time constant `lasting_s`.
    pub fn with_gaze_noise(mut self, deviation_deg: f32, lasting_s: f32) -> Self {
        let mut chance = seed::stream(self.seed, "gaze noise");
        let mut normal = || seed::normal(&mut chance);
        let (kept, mut error) = ((-TICK_S / lasting_s).exp(), normal());
        for (user, _) in &mut self.frames {
            error = error * kept + normal() * (1.0 - kept * kept).sqrt();
            user.place.heading_rad += error * deviation_deg.to_radians();
        }
        self
    }

    /// The metrics of the ATOM paper's section 5.2.1.
    pub fn judge(&self, model: &mut dyn IntentModel) -> WalkScore {
        let agents = self.scene.agents.len();
        let mut beliefs = vec![Belief::default(); agents];
        let (mut run_ticks, mut longest_ticks) = (vec![0u32; agents], vec![0u32; agents]);
        let (mut false_ticks, mut look_ticks, mut verdict) = (0u32, 0u32, WalkScore::default());
        for (frame, (user, states)) in self.frames.iter().enumerate() {
            let percepts: Vec<_> = states.iter().map(|agent| agent.percept(user, &self.sight_blockers)).collect();
            model.update(&percepts, TICK_S, &mut beliefs);
            let Some(ticks) = frame.checked_sub(self.since) else { continue };
            verdict.duration_s = (ticks + 1) as f32 * TICK_S;
            for (index, belief) in beliefs.iter().enumerate() {
                if Some(index) == self.target {
                    let now_s = belief.engaged.then_some(verdict.duration_s);
                    verdict.detected_s = verdict.detected_s.or(now_s);
                    verdict.settled_s = now_s.and(verdict.settled_s.or(now_s));
                } else {
                    run_ticks[index] = if belief.engaged { run_ticks[index] + 1 } else { 0 };
                    longest_ticks[index] = longest_ticks[index].max(run_ticks[index]);
                    false_ticks += u32::from(belief.engaged);
                    look_ticks += u32::from(belief.looks_at_user);
                }
            }
        }
        let seconds = |ticks: u32| ticks as f32 * TICK_S;
        let false_intervals_s = longest_ticks.into_iter().filter(|&ticks| ticks > 0).map(seconds).collect();
        WalkScore { false_intervals_s, false_s: seconds(false_ticks), bystander_look_s: seconds(look_ticks), ..verdict }
    }
}
