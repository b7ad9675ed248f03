//! Turns frames at any rate into ticks at a fixed 90 Hz.

use std::ops::Range;

use crate::input::{Hand, UserInput};

pub const TICK_HZ: u64 = 90;
pub const TICK_S: f32 = 1.0 / TICK_HZ as f32;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICK_HZ as f64
}

/// To the four decimals of a trial's files, so that a recording gives the same reaction times again.
pub fn as_recorded(time_s: f64) -> f32 {
    ((time_s * 1e4).round() / 1e4) as f32
}

/// Counts the ticks that fall due as frames go by. Tick 0 is at time 0.
#[derive(Default)]
pub struct Ticker {
    next: u64,
    last_frame: Option<(f64, UserInput)>,
    /// Above 90 Hz some frames have no tick, and the next one has to tell of what they brought.
    untold: Option<(f64, UserInput)>,
    /// The hands that the latest tick had.
    told_hands: [Hand; 2],
}

impl Ticker {
    /// Catching up on a longer stall would itself stall the next frame.
    const LONGEST_CATCH_UP: u64 = 2 * TICK_HZ;

    pub fn due(&mut self, frame_s: f64) -> Range<u64> {
        // The slack keeps a frame that lands on a tick from missing it by a rounding error.
        let end = ((frame_s * TICK_HZ as f64 + 1e-6) as u64 + 1).max(self.next);
        let start = self.next.max(end.saturating_sub(Self::LONGEST_CATCH_UP));
        self.next = end;
        start..end
    }

    /// The time of each tick now due, with the input at that moment between two frames.
    pub fn resample(&mut self, frame_s: f64, input: UserInput) -> impl Iterator<Item = (f64, UserInput)> + use<> {
        let (before_s, before) = self.last_frame.replace((frame_s, input)).unwrap_or((frame_s, input));
        let due = self.due(frame_s);
        let input = self.with_untold(frame_s, input);
        if due.is_empty() {
            self.untold = Some((frame_s, input));
        } else {
            self.told_hands = input.hands;
        }
        due.map(move |tick| {
            let share = (seconds(tick) - before_s) / (frame_s - before_s).max(1e-9);
            let mut blend = before.lerp(&input, share.clamp(0.0, 1.0) as f32);
            blend.shown_in_s = as_recorded((frame_s - seconds(tick)).max(0.0));
            for hand in &mut blend.hands {
                hand.pressed_ago_s = as_recorded(f64::from(hand.pressed_ago_s - blend.shown_in_s));
            }
            (seconds(tick), blend)
        })
    }

    /// Adds a missed frame that no tick has told of, and a press that ended before any could.
    fn with_untold(&mut self, frame_s: f64, mut input: UserInput) -> UserInput {
        let Some((untold_s, untold)) = self.untold.take() else { return input };
        input.follows_missed_frame |= untold.follows_missed_frame;
        for ((hand, then), told) in input.hands.iter_mut().zip(untold.hands).zip(&self.told_hands) {
            if input.focused && then.new_press(told).is_some() && hand.new_press(told).is_none() {
                let pressed_ago_s = then.pressed_ago_s + (frame_s - untold_s) as f32;
                *hand = Hand { trigger: then.trigger, grip: then.grip, stick: then.stick, pressed_ago_s, ..*hand };
            }
        }
        input
    }

    /// How far a frame lies past the latest tick, from 0 to 1.
    pub fn share(&self, frame_s: f64) -> f32 {
        (frame_s * TICK_HZ as f64 + 1.0 - self.next as f64).clamp(0.0, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::space::Placement;

    #[test]
    fn f16_one_walk_gives_the_same_ticks_at_any_frame_rate() {
        for fps in [45, 80, 90, 120, 144] {
            let mut ticker = Ticker::default();
            let ticks: Vec<_> = (0..=2 * fps)
                .flat_map(|frame| {
                    let time_s = f64::from(frame) / f64::from(fps);
                    let position = Vec2::new(0.0, 1.3 * time_s as f32);
                    ticker.resample(time_s, UserInput::standing(Placement { position, heading_rad: 0.0 }))
                })
                .collect();
            assert_eq!(ticks.len(), 181, "at {fps} fps");
            for (tick, (time_s, input)) in ticks.into_iter().enumerate() {
                assert_eq!(time_s, tick as f64 / 90.0);
                assert!((input.head.position.z - 1.3 * time_s as f32).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn a_press_that_only_a_frame_without_a_tick_saw_reaches_the_ticks_with_its_time() {
        let mut ticker = Ticker::default();
        let mut pressed = UserInput::default();
        pressed.hands[0] = Hand { trigger: true, pressed_ago_s: 0.002, ..Hand::default() };
        let frames = [(0.0, UserInput::default()), (0.007, pressed), (0.1, UserInput::default())];
        let ticks = Vec::from_iter(frames.into_iter().flat_map(|(frame_s, input)| ticker.resample(frame_s, input)));
        let (time_s, first) = ticks.into_iter().find(|(_, input)| input.trigger()).unwrap();
        assert!((time_s - f64::from(first.hands[0].pressed_ago_s) - 0.005).abs() < 2e-4);
        assert!(ticker.resample(0.2, UserInput::default()).all(|(_, input)| !input.trigger()));
    }

    #[test]
    fn a_long_stall_is_skipped_and_time_never_runs_back() {
        let mut ticker = Ticker::default();
        assert_eq!(ticker.due(0.0), 0..1);
        assert_eq!(ticker.due(60.0), 5221..5401);
        assert!(ticker.due(59.0).is_empty());
    }
}
