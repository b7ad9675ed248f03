//! A scripted user's part in a scene's rules: they walk, look, touch and press as the rules ask.

use glam::{Vec2, Vec3Swizzles};

use crate::Trial;
use crate::rules::sensing::point_of;
use base::clock::TICK_HZ;
use base::input::UserInput;
use base::seed;
use base::space::{Pose, heading};
use scene::experiment::Trigger;
use sim::Snapshot;

const REACTION_S: [f32; 2] = [0.3, 0.7];
/// With someone walking up to them, they wait to press until that person is this near.
const COMFORT_M: [f32; 2] = [0.6, 1.3];
const ARMS_LENGTH_M: f32 = 0.6;

/// Their choices are by chance alone, so that a rehearsal shows no effect.
pub struct Responder {
    pub seed: u64,
}

/// The rules that wait for the user, each with the tick since when.
fn waiting(trial: &Trial) -> impl Iterator<Item = (usize, &Trigger, u64)> {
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
    pub fn destination(trial: &Trial) -> Option<(Vec2, f32)> {
        let now = &trial.simulation;
        waiting(trial).find_map(|(_, trigger, _)| match *trigger {
            Trigger::Near { thing, within_m } => Some((point_of(thing, now).xz(), 0.8 * within_m)),
            Trigger::Touches(thing) => Some((point_of(thing, now).xz(), 0.8 * ARMS_LENGTH_M)),
            Trigger::Enters(area) => {
                Some((super::approach::entrance(&now.scene.areas[area].polygon, now.user.place.position)?, 0.0))
            }
            _ => None,
        })
    }

    pub fn act(&self, trial: &Trial, input: &mut UserInput) {
        let (now, mut is_looking) = (&trial.simulation, false);
        for (index, trigger, armed_tick) in waiting(trial) {
            let draw = |label: &str, [least, most]: [f32; 2]| {
                least + (most - least) * seed::unit(self.seed, format!("{label} {index}"))
            };
            match trigger {
                Trigger::Press(buttons) => {
                    let has_reacted = (now.ticks - armed_tick) as f32 >= draw("reaction", REACTION_S) * TICK_HZ as f32;
                    let is_ready = has_reacted
                        && approaching_m(now).is_none_or(|distance_m| distance_m < draw("comfort", COMFORT_M));
                    let button = buttons[draw("button", [0.0, buttons.len() as f32]) as usize % buttons.len()];
                    let hand = &mut input.hands[button.hands().end - 1];
                    // They let go in between, in case it was down already.
                    *if button.is_a_trigger() { &mut hand.trigger } else { &mut hand.grip } |=
                        is_ready && now.ticks.is_multiple_of(2);
                }
                Trigger::LooksAt { gaze, .. } if !std::mem::replace(&mut is_looking, true) => {
                    let sight = point_of(gaze.thing, now) - input.head.position;
                    input.head =
                        Pose::facing(input.head.position, heading(sight.xz()), sight.y.atan2(sight.xz().length()));
                }
                Trigger::Touches(thing) => {
                    let position = point_of(*thing, now);
                    if position.xz().distance(input.head.position.xz()) < ARMS_LENGTH_M {
                        input.hands[1].aim = Some(Pose { position, ..input.head });
                    }
                }
                _ => {}
            }
        }
    }
}
