//! The one place that decides what an agent looks at.

use glam::{Vec2, Vec3};

use super::crossing::{self, CrossingGaze};
use super::dog::DogGlance;
use super::look::{Look, Reason};
use super::passing::WalkingGaze;
use super::patterns::Patterns;
use super::senses::Senses;
use super::stimuli::{Observer, Stimuli};
use super::strategy::{ConversationGaze, ConversationRole};
use super::view::{Aim, View};
use super::waiting::WaitingGaze;
use crate::actions::ActionState;
use animation::MAX_LOOK_RAD;
use base::clock::TICK_S;
use base::seed::{self, Stream};
use scene::experiment::Sight;
use scene::parameters::attention::{GazeMode, GazePattern};
use scene::target::Target;
use scene::{Agent, Feeling, Habit};

/// A look that passes this near to someone's eyes is taken for a look at them.
const MISTAKEN_RAD: f32 = 12f32.to_radians();
/// Someone who thinks looks past the other, and up.
const THINKING_RAD: Vec2 = Vec2::new(0.45, -0.3);
const GIVEN_UP_RAD: f32 = 120f32.to_radians();

/// What the rest of the simulation would have an agent look at.
#[derive(Clone, Copy, Default)]
pub struct GazeRequests {
    /// By a rule of the scene.
    pub ordered: Option<Sight>,
    /// By the model of intent, or in responding.
    pub is_addressed: bool,
    /// A guard, in the game.
    pub chases_user: bool,
    /// The guide is in an exchange with the user.
    pub dialogue: Option<Reason>,
    pub narration: Option<Target>,
    pub role: Option<ConversationRole>,
    /// Its state's.
    pub pattern: Option<GazePattern>,
    pub destination: Option<Vec2>,
}

pub struct Mind {
    pub senses: Senses,
    pub stimuli: Stimuli,
    pub waiting: WaitingGaze,
    pub chance: Stream,
    /// To the left of the heading.
    pub head_rad: f32,
    patterns: Patterns,
    passing: WalkingGaze,
    crossing: CrossingGaze,
    automaton: ConversationGaze,
    dog: DogGlance,
    still_s: f32,
    /// On the latest tick, at anything at all.
    was_looking: bool,
}

impl Mind {
    pub fn new(agent: &Agent, seed: u64) -> Self {
        Self {
            senses: Senses::default(),
            stimuli: Stimuli::default(),
            waiting: WaitingGaze::default(),
            chance: seed::stream(seed, format!("{} gaze", agent.id)),
            head_rad: 0.0,
            patterns: Patterns::default(),
            passing: WalkingGaze::default(),
            crossing: CrossingGaze::default(),
            automaton: ConversationGaze::default(),
            dog: DogGlance::default(),
            still_s: 0.0,
            was_looking: false,
        }
    }

    pub fn attend(
        &mut self,
        agent: &Agent,
        view: &View,
        requests: &GazeRequests,
        actions: &mut ActionState,
        time_s: f32,
    ) -> Look {
        self.still_s = if view.is_walking() { 0.0 } else { self.still_s + TICK_S };
        if let Some(role) = requests.role {
            self.senses.know(role.partner, time_s);
        }
        let wanted = self.decide(agent, view, requests, actions, time_s).unwrap_or_default();
        let mut look = self.within_reach(wanted, view);
        self.was_looking = look.target != Target::Nothing;
        if !view.scene.attention.heeds_user && !matches!(look.reason, Reason::Intent | Reason::Ordered) {
            look = clear_of_user(look, view);
        }
        if view.is_hidden(look.target, look.point) {
            // The eyes stay on the spot, but they meet the wall.
            look.target = Target::Elsewhere;
        }
        let bearing_rad = if look.target == Target::Nothing { 0.0 } else { view.bearing_rad(look.point) };
        self.head_rad = look.turn().follow(self.head_rad, bearing_rad, TICK_S);
        look
    }

    /// What has gone further round than the eyes can is no longer looked at. They stay over that shoulder a little
    /// longer, so that the head does not swing to and fro for someone at the very edge.
    fn within_reach(&self, look: Look, view: &View) -> Look {
        let bearing_rad = if look.target == Target::Nothing { 0.0 } else { view.bearing_rad(look.point) };
        if bearing_rad.abs() <= MAX_LOOK_RAD {
            return look;
        }
        let is_straining = self.was_looking && bearing_rad.abs() < GIVEN_UP_RAD;
        view.over_shoulder(bearing_rad.signum(), look.reason).filter(|_| is_straining).unwrap_or_default()
    }

    /// The first source that wants the eyes has them. The others stand still meanwhile, and so resume.
    fn decide(
        &mut self,
        agent: &Agent,
        view: &View,
        requests: &GazeRequests,
        actions: &mut ActionState,
        time_s: f32,
    ) -> Option<Look> {
        let model = &view.scene.attention;
        let me = &mut Observer { model, agent, view, senses: &mut self.senses, actions, time_s };
        let role = requests.role.filter(|role| role.partner != Target::User || model.heeds_user);
        let narration = requests.narration.filter(|&target| target != Target::User || model.heeds_user);
        let is_users_partner = role.is_some_and(|role| role.partner == Target::User);
        let at = |target, reason| Some(Look { target, point: view.find(target)?.point, reason });

        match requests.ordered {
            Some(Sight::Ahead) => return None,
            Some(Sight::Thing(target)) => return at(target, Reason::Ordered),
            Some(Sight::Point(point)) => {
                return Some(Look { target: Target::Elsewhere, point, reason: Reason::Ordered });
            }
            None if agent.switch_off.contains(&Habit::Looks) => return None,
            None => {}
        }
        if let Some(look) = self.stimuli.compelled(me) {
            return Some(look);
        }
        match requests.dialogue.filter(|_| model.heeds_user) {
            Some(Reason::Thinking) => {
                let user_rad = view.bearing_rad(view.find(Target::User)?.point);
                let away = Vec2::new(user_rad - THINKING_RAD.x.copysign(user_rad), THINKING_RAD.y);
                return view.look(Aim::Bearing(Target::Elsewhere, away), Reason::Thinking);
            }
            Some(reason) => return at(Target::User, reason),
            None => {}
        }
        if let Some(target) = narration {
            return at(target, Reason::Narrating);
        }
        // A strategy is a study's condition, so the model of intent must not add contact to it.
        if requests.is_addressed && !is_users_partner && self.stimuli.greeted() != Some(Target::User) {
            let shuns = model.heeds_user && agent.feeling_for("user") == Feeling::Dislike;
            return if shuns { self.stimuli.avert(me, Target::User) } else { at(Target::User, Reason::Intent) };
        }
        if requests.chases_user && model.heeds_user {
            return view.look(Aim::At(Target::User), Reason::Fixating);
        }
        let fixates = matches!(agent.gaze, GazeMode::Stationary | GazeMode::Autonomous);
        if let Some(look) = fixates.then(|| self.stimuli.fixation(me)).flatten() {
            return Some(look);
        }
        let chance = &mut self.chance;
        if let Some(role) = role {
            return self.automaton.look(agent.strategy, role, view, chance);
        }
        if agent.gaze == GazeMode::Street && crossing::is_crossing(view) {
            return self.crossing.look(view, requests.destination, chance);
        }
        if let Some(look) = self.dog.look(view, time_s, chance) {
            return Some(look);
        }
        match (requests.pattern, agent.gaze) {
            (Some(GazePattern::Search), _) => self.patterns.search(model, view),
            (Some(GazePattern::Idle), _) => self.patterns.idle(model, view, chance),
            (None, GazeMode::Autonomous) if self.still_s > model.idle_after_s => {
                self.patterns.idle(model, view, chance)
            }
            // A moment's hold-up is not yet a wait.
            (None, GazeMode::Street) if self.still_s > 1.0 => self.waiting.look(view, chance),
            (None, GazeMode::Street) => self.passing.look(agent, view, chance),
            _ => None,
        }
    }
}

/// Lowers a look that would happen to fall on the user's face.
fn clear_of_user(look: Look, view: &View) -> Look {
    let sight = |point: Vec3| point - view.eyes;
    let user = view.find(Target::User).filter(|_| look.target != Target::Nothing);
    let is_mistakable = user.is_some_and(|user| sight(user.point).angle_between(sight(look.point)) < MISTAKEN_RAD);
    let lowered = Aim::Bearing(Target::Ground, Vec2::new(view.bearing_rad(look.point), 2.5 * MISTAKEN_RAD));
    if is_mistakable { view.look(lowered, look.reason).unwrap_or_default() } else { look }
}
