//! Frames against the display's clock, which is checked against the computer's.

use std::ops::Range;

/// No headset is faster or slower, and a runtime that is starting up can report nonsense.
const PERIODS_NS: Range<i64> = 2_000_000..100_000_000;
/// A runtime predicts further ahead when frames are slow, but its clock gains no more than this on top.
const MOST_GAIN_S: f64 = 1.0;
/// A clock that has run evenly for this long since a leap is taken to have been set anew.
const SETTLING_S: f64 = 2.0;

#[derive(Default)]
pub struct FramePacer {
    /// The latest frame whose time was valid.
    last_valid: Option<ClockSample>,
    /// The first frame of an even run since a leap.
    leap: Option<ClockSample>,
    /// The latest display time that has been counted. None after a gap.
    counted_ns: Option<i64>,
    /// When the frame before came.
    wall_s: f64,
    /// The display's own period.
    period_ns: Option<i64>,
}

#[derive(Clone, Copy)]
struct ClockSample {
    display_ns: i64,
    wall_s: f64,
}

impl ClockSample {
    /// The display's time at `wall_s`, if the two clocks keep in step.
    fn expected_ns(&self, wall_s: f64) -> i64 {
        self.display_ns.saturating_add(((wall_s - self.wall_s) * 1e9) as i64)
    }
}

/// When one frame is shown.
pub struct FrameTiming {
    /// Whether the runtime's time can be believed. If not, `display_ns` is our own estimate.
    pub is_valid: bool,
    pub display_ns: i64,
    /// Since the frame before; none after a gap, or around a time that is not valid.
    pub since_s: Option<f64>,
    /// Periods that had no new frame.
    pub missed: u64,
}

impl FramePacer {
    /// `wall_s` is the time at which the runtime told these.
    pub fn frame(&mut self, display_ns: i64, period_ns: i64, wall_s: f64) -> FrameTiming {
        if !self.is_plausible(ClockSample { display_ns, wall_s }) {
            self.counted_ns = None;
            let display_ns = self.last_valid.map_or(display_ns, |last_valid| last_valid.expected_ns(wall_s));
            return FrameTiming { is_valid: false, display_ns, since_s: None, missed: 0 };
        }
        // A runtime that halves its rate reports a multiple, and those frames are missed too. Any other period
        // means that the display's rate has been changed.
        let is_multiple = |own_ns: i64| {
            let ratio = period_ns as f64 / own_ns as f64;
            ratio > 1.5 && (ratio - ratio.round()).abs() < 0.1
        };
        if PERIODS_NS.contains(&period_ns) && !self.period_ns.is_some_and(is_multiple) {
            self.period_ns = Some(period_ns);
        }
        let since_ns = self.counted_ns.map(|counted_ns| (display_ns - counted_ns).max(0) as f64);
        self.counted_ns = self.counted_ns.max(Some(display_ns));
        let periods = since_ns.zip(self.period_ns).map_or(0.0, |(since_ns, period_ns)| since_ns / period_ns as f64);
        let missed = (periods.round() as u64).saturating_sub(1);
        FrameTiming { is_valid: true, display_ns, since_s: since_ns.map(|since_ns| since_ns / 1e9), missed }
    }

    /// SteamVR 2.14 tells a time of about -1.8e16 ns for a run of frames (ValveSoftware/openvr 1917).
    fn is_plausible(&mut self, now: ClockSample) -> bool {
        let leeway_s = MOST_GAIN_S + now.wall_s - std::mem::replace(&mut self.wall_s, now.wall_s);
        let follows = |then: &ClockSample| {
            let passed_s = (now.display_ns as f64 - then.display_ns as f64) / 1e9;
            (passed_s - (now.wall_s - then.wall_s)).abs() <= leeway_s
        };
        let leap = self.leap.take().filter(follows).unwrap_or(now);
        if now.display_ns <= 0 {
            return false;
        }
        let is_valid = self.last_valid.as_ref().is_none_or(follows) || now.wall_s - leap.wall_s >= SETTLING_S;
        // A clock that stands still must fall behind.
        let stands_still = self.last_valid.is_some_and(|last_valid| last_valid.display_ns == now.display_ns);
        if !is_valid {
            self.leap = Some(leap);
        } else if !stands_still {
            self.last_valid = Some(now);
        }
        is_valid
    }

    /// The session has a gap, in which no frame is missed.
    pub fn pause(&mut self) {
        self.counted_ns = None;
    }

    pub fn rate_hz(&self) -> Option<f64> {
        self.period_ns.map(|period_ns| 1e9 / period_ns as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START_NS: i64 = 500_000_000_000;
    const PERIOD_NS: i64 = 10_000_000;

    /// Each frame is the rate at which it came, and the rate that the runtime told.
    fn missed(frames: &[[f64; 2]]) -> Vec<u64> {
        let mut pacer = FramePacer::default();
        let mut now_ns = 0;
        let frame = |[came_hz, told_hz]: &[f64; 2]| {
            now_ns += (1e9 / came_hz) as i64;
            pacer.frame(now_ns, (1e9 / told_hz) as i64, now_ns as f64 / 1e9).missed
        };
        frames.iter().map(frame).collect()
    }

    /// Ten seconds at 100 Hz, in which `told` changes the time of each frame by its number.
    fn timings(told: impl Fn(i64, i64) -> i64) -> Vec<FrameTiming> {
        let mut pacer = FramePacer::default();
        let frame = |number| pacer.frame(told(number, START_NS + number * PERIOD_NS), PERIOD_NS, number as f64 / 100.0);
        (0..1000).map(frame).collect()
    }

    fn lasted_s(timings: &[FrameTiming]) -> f64 {
        timings.iter().map(|timing| timing.since_s.unwrap_or(0.01)).sum()
    }

    #[test]
    fn f38_late_frames_and_a_halved_rate_are_missed_but_a_new_display_rate_is_not() {
        assert_eq!(missed(&[[90.0; 2], [90.0; 2], [30.0, 90.0], [45.0; 2], [45.0; 2], [90.0; 2]]), [0, 0, 2, 1, 1, 0]);
        assert_eq!(missed(&[[144.0; 2], [144.0; 2], [90.0; 2], [90.0; 2], [45.0; 2], [120.0; 2]]), [0, 0, 0, 0, 1, 0]);
        assert_eq!(missed(&[[90.0, 1e6], [90.0, 1e-7], [90.0; 2], [0.2, 90.0]]), [0, 0, 0, 449]);
    }

    #[test]
    fn f49_a_run_of_wild_times_moves_no_clock_and_misses_no_frame() {
        for wild_ns in [-17_855_724_683_963_200, 0, 1, START_NS + 60_000_000_000, i64::MIN, i64::MAX] {
            for run in [100..101, 100..250, 100..900] {
                let timings = timings(|number, true_ns| if run.contains(&number) { wild_ns } else { true_ns });
                assert!((lasted_s(&timings) - 10.0).abs() < 1e-6, "{wild_ns} in {run:?}");
                for (number, timing) in (0..).zip(timings) {
                    assert_eq!((timing.is_valid, timing.missed), (!run.contains(&number), 0), "{wild_ns} at {number}");
                    assert!(timing.display_ns.abs_diff(START_NS + number * PERIOD_NS) < 1000);
                }
            }
        }
    }

    #[test]
    fn f49_a_clock_that_is_set_anew_is_followed_without_its_leap() {
        for leap_ns in [-400_000_000_000, 3_600_000_000_000] {
            let timings = timings(|number, true_ns| if number < 100 { true_ns } else { true_ns + leap_ns });
            assert!((lasted_s(&timings) - 10.0).abs() < 1e-6 && timings.iter().all(|timing| timing.missed == 0));
            assert_eq!(
                [99, 100, 290, 310, 999].map(|number| timings[number].is_valid),
                [true, false, false, true, true]
            );
        }
    }

    #[test]
    fn f49_a_step_back_is_not_counted_twice() {
        let timings = timings(|number, true_ns| if number == 100 { true_ns - 500_000_000 } else { true_ns });
        assert!((lasted_s(&timings) - 10.0).abs() < 1e-6);
    }
}
