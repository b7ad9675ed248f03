//! A scripted user's part in a scene's rules: they walk, look, touch and press as the rules ask.

use std::fmt::Display;

use glam::{Vec2, Vec3Swizzles, Vec4Swizzles};

use crate::Trial;
use crate::rules::sensing::{READABLE_DEG, obliqueness_deg, point_of};
use base::clock::TICK_HZ;
use base::input::UserInput;
use base::seed;
use base::space::{Pose, direction, heading, turn_towards};
use scene::experiment::{Gaze, Trigger};
use scene::stimulus::Mount;
use scene::target::Target;
use sim::Snapshot;

const REACTION_S: [f32; 2] = [0.3, 0.7];
/// With someone walking up to them, they wait to press until that person is this near.
const COMFORT_M: [f32; 2] = [0.6, 1.3];
const ARMS_LENGTH_M: f32 = 0.6;
/// How far they keep from a person or a sign that they go round.
const BERTH_M: [f32; 2] = [0.6, 0.95];
const OPERATORS_PAUSE_TICKS: u64 = 4 * TICK_HZ;

/// Their choices are by chance, so that a rehearsal shows no effect but one that was planted.
#[derive(Default)]
pub struct Responder {
    pub seed: u64,
    /// By how many standard deviations they are slower to react, and keep further off.
    pub shift: f32,
}

/// A number that was drawn evenly from 0 to 1, moved by this many of its standard deviations.
pub fn shifted(chance: f32, shift: f32) -> f32 {
    chance + shift / 12f32.sqrt()
}

/// The rules that wait for the user, each with the tick since when.
pub(super) fn waiting(trial: &Trial) -> impl Iterator<Item = (usize, &Trigger, u64)> {
    let rules = trial.simulation.scene.experiment.rules.iter().enumerate();
    rules.filter_map(|(index, rule)| {
        Some((index, &rule.trigger, trial.rules.armed_tick(index, trial.simulation.ticks)?))
    })
}

/// How far off the nearest is who walks straight at the user.
fn approaching_m(snapshot: &Snapshot) -> Option<f32> {
    let distances = snapshot.agents.iter().filter(|agent| agent.is_present).filter_map(|agent| {
        let to_user = snapshot.user.place.position - agent.place.position;
        (agent.velocity.length() > 0.03 && agent.velocity.angle_to(to_user).abs() < 0.15).then(|| to_user.length())
    });
    distances.reduce(f32::min)
}

impl Responder {
    /// Where the first rule that wants a walk leads, and how far from there to stop.
    pub fn destination(&self, trial: &Trial) -> Option<(Vec2, f32)> {
        let (now, input) = (&trial.simulation, &UserInput::standing(trial.simulation.user.place));
        let (goal, within_m) = waiting(trial).find_map(|(_, trigger, _)| match *trigger {
            Trigger::Near { thing, within_m } => Some((point_of(thing, input, now).xz(), 0.8 * within_m)),
            Trigger::Touches(thing) => Some((point_of(thing, input, now).xz(), 0.8 * ARMS_LENGTH_M)),
            Trigger::LooksAt { gaze: Gaze { thing: Target::Sign(sign), .. }, .. } => {
                Some((self.way_to_front(sign, input, now)?, 0.0))
            }
            Trigger::Enters(area) => {
                Some((super::approach::entrance(&now.scene.areas[area].polygon, now.user.place.position)?, 0.0))
            }
            _ => None,
        })?;
        Some(self.detour(goal, now).map_or((goal, within_m), |spot| (spot, 0.0)))
    }

    fn berth_m(&self) -> f32 {
        self.draw("berth", BERTH_M)
    }

    fn draw(&self, label: impl Display, [least, most]: [f32; 2]) -> f32 {
        // Any lower, and they would bump into people or press before they could have seen anything.
        (least + (most - least) * shifted(seed::unit(self.seed, label), self.shift)).max(0.6 * least)
    }

    /// The next spot on an arc round `middle`, towards the side that lies in the direction `to`.
    fn way_round(&self, middle: Vec2, to: Vec2, now: &Snapshot) -> Vec2 {
        middle + direction(turn_towards(heading(now.user.place.position - middle), heading(to), 0.5)) * self.berth_m()
    }

    /// Round someone who stands in the way to `goal`, if anyone does.
    fn detour(&self, goal: Vec2, now: &Snapshot) -> Option<Vec2> {
        let (from, way) = (now.user.place.position, goal - now.user.place.position);
        let is_in_the_way = |spot: &Vec2| {
            let share = (*spot - from).dot(way) / way.length_squared();
            let is_near_it = (from + way * share).distance(*spot) < 0.9 * self.berth_m();
            (0.0..1.0).contains(&share) && is_near_it && spot.distance(goal) > BERTH_M[1]
        };
        let spots = now.agents.iter().filter(|agent| agent.is_present).map(|agent| agent.place.position);
        let nearest = spots.filter(is_in_the_way).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        Some(self.way_round(nearest, goal - nearest, now))
    }

    /// The next spot on the way to where the sign can be read. None from there.
    fn way_to_front(&self, sign: usize, input: &UserInput, now: &Snapshot) -> Option<Vec2> {
        let matrix = now.sign_matrix(sign, &input.head);
        let middle = match now.scene.experiment.signs[sign].mount {
            Mount::Worn { agent, .. } => now.agents[agent].place.position,
            _ => matrix.w_axis.xz(),
        };
        let is_readable = obliqueness_deg(Target::Sign(sign), input, now) < 0.75 * READABLE_DEG;
        (!is_readable).then(|| self.way_round(middle, matrix.z_axis.xz(), now))
    }

    /// The rule that a simulated operator fires now. They take each once, in the scene's order.
    pub fn cue(trial: &Trial) -> Option<usize> {
        let ticks = trial.simulation.ticks;
        let mut unfired = waiting(trial).map(|(index, ..)| index).filter(|&index| trial.may_cue(index));
        (ticks > 0 && ticks.is_multiple_of(OPERATORS_PAUSE_TICKS)).then(|| unfired.next())?
    }

    pub fn act(&self, trial: &Trial, input: &mut UserInput) {
        let (now, mut is_looking) = (&trial.simulation, false);
        for (index, trigger, armed_tick) in waiting(trial) {
            let draw = |label: &str, span| self.draw(format!("{label} {index}"), span);
            match trigger {
                Trigger::Press(buttons) => {
                    let has_reacted = (now.ticks - armed_tick) as f32 >= draw("reaction", REACTION_S) * TICK_HZ as f32;
                    let is_ready = has_reacted
                        && approaching_m(now).is_none_or(|distance_m| distance_m < draw("comfort", COMFORT_M));
                    let chance = seed::unit(self.seed, format!("button {index}"));
                    let button = buttons[(chance * buttons.len() as f32) as usize % buttons.len()];
                    // They let go in between, in case it was down already.
                    if is_ready && now.ticks.is_multiple_of(2) {
                        button.push(&mut input.hands[button.hands().end - 1]);
                    }
                }
                Trigger::LooksAt { gaze, .. }
                    if obliqueness_deg(gaze.thing, input, now) < READABLE_DEG
                        && !std::mem::replace(&mut is_looking, true) =>
                {
                    let sight = point_of(gaze.thing, input, now) - input.head.position;
                    input.head =
                        Pose::facing(input.head.position, heading(sight.xz()), sight.y.atan2(sight.xz().length()));
                }
                Trigger::Touches(thing) => {
                    let position = point_of(*thing, input, now);
                    if position.xz().distance(input.head.position.xz()) < ARMS_LENGTH_M {
                        input.hands[1].aim = Some(Pose { position, ..input.head });
                    }
                }
                _ => {}
            }
        }
    }
}
