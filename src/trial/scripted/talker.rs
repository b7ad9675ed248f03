//! A scripted user speaks and asks when a rule waits for that.

use super::responder::waiting;
use crate::Trial;
use base::clock::TICK_HZ;
use scene::experiment::{Trigger, VOICE_EVENTS};
use scene::repertoire::Heard;

/// From when the rule is armed, over and over.
const STARTS_TICKS: u64 = TICK_HZ;
const ENDS_TICKS: u64 = 3 * TICK_HZ;
const EVERY_TICKS: u64 = 6 * TICK_HZ;

/// Call it before each tick.
pub fn talk(trial: &mut Trial) {
    let awaited = waiting(trial).find_map(|(_, trigger, armed_tick)| match trigger {
        Trigger::Event { kind, subject, .. }
            if VOICE_EVENTS.contains(&&kind[..]) || ["ask", "pick"].contains(&&kind[..]) =>
        {
            Some((!VOICE_EVENTS.contains(&&kind[..]), subject.clone(), armed_tick))
        }
        _ => None,
    });
    let Trial { asking, simulation, .. } = trial;
    match awaited.map(|(asks, subject, armed_tick)| (asks, subject, (simulation.ticks - armed_tick) % EVERY_TICKS)) {
        Some((true, subject, STARTS_TICKS)) => {
            let (scene, mut requests) = (&simulation.scene, simulation.scene.requests().into_iter());
            if let Some(request) =
                requests.find(|it| subject.as_ref().is_none_or(|subject| it.subject(scene) == *subject))
            {
                asking.pick(request);
            }
        }
        Some((false, _, STARTS_TICKS)) => asking.hear(Heard::VoiceStarts, simulation),
        Some((_, _, ENDS_TICKS)) => asking.fall_silent(simulation),
        None if simulation.ticks.is_multiple_of(ENDS_TICKS) => asking.fall_silent(simulation),
        _ => {}
    }
}
