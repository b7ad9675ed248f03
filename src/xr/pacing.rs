//! Frames against the display's clock.

/// No headset is faster, and a runtime that is starting up can report nonsense.
const SHORTEST_PERIOD_NS: i64 = 2_000_000;

#[derive(Default)]
pub struct Pacing {
    last_ns: Option<i64>,
    /// The display's own period.
    period_ns: Option<i64>,
}

impl Pacing {
    /// Returns the seconds since the frame before, if there was one, and how many periods had no new frame.
    pub fn frame(&mut self, display_ns: i64, period_ns: i64) -> (Option<f64>, u64) {
        // A runtime that halves its rate reports a multiple, and those frames are missed too. Any other period
        // means that the display's rate has been changed.
        let is_multiple = |own_ns: i64| {
            let ratio = period_ns as f64 / own_ns as f64;
            ratio > 1.5 && (ratio - ratio.round()).abs() < 0.1
        };
        if period_ns > SHORTEST_PERIOD_NS && !self.period_ns.is_some_and(is_multiple) {
            self.period_ns = Some(period_ns);
        }
        let since_ns = self.last_ns.replace(display_ns).map(|last_ns| (display_ns - last_ns).max(0) as f64);
        let periods = since_ns.zip(self.period_ns).map_or(0.0, |(since_ns, period_ns)| since_ns / period_ns as f64);
        (since_ns.map(|since_ns| since_ns / 1e9), (periods.round() as u64).saturating_sub(1))
    }

    /// The session has a gap, in which no frame is missed.
    pub fn rest(&mut self) {
        self.last_ns = None;
    }

    pub fn rate_hz(&self) -> Option<f64> {
        self.period_ns.map(|period_ns| 1e9 / period_ns as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame is the rate at which it came, and the rate that the runtime told.
    fn missed(frames: &[[f64; 2]]) -> Vec<u64> {
        let (mut pacing, mut now_ns) = (Pacing::default(), 0);
        let frame = |[came_hz, told_hz]: &[f64; 2]| {
            now_ns += (1e9 / came_hz) as i64;
            pacing.frame(now_ns, (1e9 / told_hz) as i64).1
        };
        frames.iter().map(frame).collect()
    }

    #[test]
    fn f38_late_frames_and_a_halved_rate_are_missed_but_a_new_display_rate_is_not() {
        assert_eq!(missed(&[[90.0; 2], [90.0; 2], [30.0, 90.0], [45.0; 2], [45.0; 2], [90.0; 2]]), [0, 0, 2, 1, 1, 0]);
        assert_eq!(missed(&[[144.0; 2], [144.0; 2], [90.0; 2], [90.0; 2], [45.0; 2], [120.0; 2]]), [0, 0, 0, 0, 1, 0]);
        assert_eq!(missed(&[[90.0, 1e6], [90.0, 1e6], [90.0; 2]]), [0, 0, 0]);
    }
}
