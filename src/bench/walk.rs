//! One walk, kept so that every model is judged on the very same one.
//! That is sound because beliefs move nobody unless a scene asks for responses.

use std::sync::Arc;

use glam::Vec2;

use super::stroller::{Habits, Stroller};
use base::clock::{TICK_HZ, TICK_S};
use base::seed;
use base::space::Placement;
use scene::{Goal, PolygonIndex, Scene};
use sim::intent::{Belief, IntentModel};
use sim::perception::{Percept, User};
use sim::{Simulation, Snapshot};
use trial::scripted::UserScript;

/// What the models perceive on one tick.
#[derive(Clone)]
pub struct Frame {
    pub user: User,
    /// The place and velocity of each who is there.
    pub agents: Vec<Option<(Placement, Vec2)>>,
}

impl Frame {
    pub fn of(snapshot: &Snapshot) -> Self {
        let agents = snapshot.agents.iter().enumerate().map(|(index, agent)| {
            (agent.is_present && snapshot.avatar != Some(index)).then_some((agent.place, agent.velocity))
        });
        Self { user: snapshot.user, agents: agents.collect() }
    }
}

#[derive(Clone)]
pub struct Walk {
    pub scene: Arc<Scene>,
    seed: u64,
    sight_blockers: PolygonIndex,
    /// From one step after the start.
    pub frames: Vec<Frame>,
    step_s: f32,
    /// Whom the user means in the end, and from which time on.
    pub target: Option<usize>,
    since_s: f32,
    /// When they reach the target.
    pub arrival_s: f32,
    /// Someone whom they have just talked to, and who is not wrong to think so.
    pub excused: Option<usize>,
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
    /// The target infers interaction at the arrival.
    pub is_held: bool,
    /// How often the target let go and took it up again.
    pub lapses: u32,
}

impl WalkScore {
    /// A target that is missed counts as the length of the trial.
    pub fn detection_s(&self) -> f32 {
        self.detected_s.unwrap_or(self.duration_s)
    }

    pub fn false_agents(&self) -> f32 {
        self.false_intervals_s.len() as f32
    }
}

struct WalkRecorder {
    simulation: Simulation,
    stroller: Stroller,
    frames: Vec<Frame>,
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
            self.frames.push(Frame::of(&self.simulation));
            if head.position.distance(self.stroller.goal(&self.simulation)) <= near_m {
                break;
            }
        }
    }

    fn finish(self, target: Option<usize>, since: usize) -> Walk {
        Walk { since_s: since as f32 * TICK_S, ..Walk::new(&self.simulation, self.frames, target) }
    }
}

impl Walk {
    /// With a frame for each tick. The user arrives on the last.
    pub fn new(snapshot: &Snapshot, frames: Vec<Frame>, target: Option<usize>) -> Self {
        Self {
            scene: snapshot.scene.clone(),
            seed: snapshot.seed,
            sight_blockers: snapshot.sight_blockers.clone(),
            arrival_s: frames.len() as f32 * TICK_S,
            frames,
            step_s: TICK_S,
            target,
            since_s: 0.0,
            excused: None,
        }
    }

    /// Keeps one frame in `every`, and of the agents those who come within `range_m`, so that it is quick to judge.
    pub fn thinned(mut self, every: usize, range_m: f32) -> Self {
        self.frames = self.frames.into_iter().skip(every - 1).step_by(every).collect();
        let comes_near = |index: usize| {
            let is_near = |frame: &Frame| {
                frame.agents[index]
                    .is_some_and(|(place, _)| place.position.distance(frame.user.place.position) <= range_m)
            };
            self.frames.iter().any(is_near)
        };
        let kept: Vec<_> =
            (0..self.agents()).filter(|&index| comes_near(index) || Some(index) == self.target).collect();
        for frame in &mut self.frames {
            frame.agents = kept.iter().map(|&index| frame.agents[index]).collect();
        }
        let [target, excused] =
            [self.target, self.excused].map(|old| kept.iter().position(|&index| Some(index) == old));
        Self { step_s: self.step_s * every as f32, target, excused, ..self }
    }

    /// A scripted walker can get wedged between two people, and then never arrives.
    pub fn was_given_up(&self) -> bool {
        self.frames.len() >= WalkRecorder::LONGEST_TICKS
    }

    pub fn agents(&self) -> usize {
        self.frames.first().map_or(0, |frame| frame.agents.len())
    }

    pub fn to_target(scene: &Scene, seed: u64, habits: Habits) -> Self {
        let mut recorder = WalkRecorder::new(scene.clone(), seed, habits);
        recorder.go(scene.target(), Vec2::ZERO, habits.gait.stops_at_m, WalkRecorder::LONGEST_TICKS);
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
        let ticks = if habits.gait.speed_mps > 0.0 { WalkRecorder::LONGEST_TICKS } else { 3 * TICK_HZ as usize };
        recorder.go(Some(0), Vec2::ZERO, if habits.gait.speed_mps > 0.0 { 3.0 } else { 0.0 }, ticks);
        let since = recorder.frames.len();
        recorder.go(Some(1), Vec2::ZERO, habits.gait.stops_at_m, 4 * TICK_HZ as usize);
        recorder.finish(Some(1), since)
    }

    /// Adds a Gaussian error to the gaze, which drifts with the time constant `lasting_s`.
    pub fn with_gaze_noise(mut self, deviation_deg: f32, lasting_s: f32) -> Self {
        let mut chance = seed::stream(self.seed, "gaze noise");
        let mut normal = || seed::normal(&mut chance);
        let (kept, mut error) = ((-TICK_S / lasting_s).exp(), normal());
        for Frame { user, .. } in &mut self.frames {
            error = error * kept + normal() * (1.0 - kept * kept).sqrt();
            user.place.heading_rad += error * deviation_deg.to_radians();
        }
        self
    }

    /// The metrics of the ATOM paper's section 5.2.1.
    pub fn judge(&self, model: &mut dyn IntentModel) -> WalkScore {
        let (agents, step_s) = (self.agents(), self.step_s);
        let (mut beliefs, mut percepts) = (vec![Belief::default(); agents], Vec::new());
        let (mut runs_s, mut longest_s) = (vec![0f32; agents], vec![0f32; agents]);
        let mut score = WalkScore::default();
        for (step, Frame { user, agents }) in self.frames.iter().enumerate() {
            percepts.clear();
            percepts.extend(agents.iter().map(|seen| {
                let (agent, agent_velocity) = seen.unwrap_or_default();
                Percept { user, agent, agent_velocity, is_present: seen.is_some(), obstacles: &self.sight_blockers }
            }));
            model.update(&percepts, step_s, &mut beliefs);
            let time_s = (step + 1) as f32 * step_s;
            if time_s <= self.since_s {
                continue;
            }
            score.duration_s = time_s - self.since_s;
            for (index, belief) in beliefs.iter().enumerate().filter(|(index, _)| Some(*index) != self.excused) {
                if Some(index) == self.target {
                    let now_s = belief.engaged.then_some(score.duration_s);
                    score.lapses +=
                        u32::from(belief.engaged && score.detected_s.is_some() && score.settled_s.is_none());
                    score.detected_s = score.detected_s.or(now_s);
                    score.settled_s = now_s.and(score.settled_s.or(now_s));
                    if time_s <= self.arrival_s + TICK_S / 2.0 {
                        score.is_held = belief.engaged;
                    }
                } else {
                    runs_s[index] = if belief.engaged { runs_s[index] + step_s } else { 0.0 };
                    longest_s[index] = longest_s[index].max(runs_s[index]);
                    score.false_s += step_s * f32::from(belief.engaged);
                    score.bystander_look_s += step_s * f32::from(belief.looks_at_user);
                }
            }
        }
        WalkScore { false_intervals_s: longest_s.into_iter().filter(|&longest_s| longest_s > 0.0).collect(), ..score }
    }
}
