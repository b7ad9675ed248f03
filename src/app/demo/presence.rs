//! Whether anybody is there. Not every runtime tells when a headset is put down, but no worn one lies still.

use base::input::UserInput;
use base::space::Pose;

/// A head that is held still sways by more than this, and tracking jitters by less.
const SWAY: (f32, f32) = (0.004, 0.6);
/// More than a bump to the table.
const LIFT: (f32, f32) = (0.08, 12.0);

pub struct Presence {
    pub is_there: bool,
    in_headset: bool,
    put_down_s: f64,
    idle_s: f64,
    /// As of the last movement.
    rested: Option<UserInput>,
    still_s: f64,
    away_s: f64,
}

fn differs(one: &Pose, other: &Pose, (by_m, by_deg): (f32, f32)) -> bool {
    let turn = (one.rotation.inverse() * other.rotation).xyz().length() * 2.0;
    one.position.distance(other.position) > by_m || turn > by_deg.to_radians()
}

impl Presence {
    pub fn new(in_headset: bool, put_down_s: f64, idle_s: Option<f64>) -> Self {
        // At a window, one can watch for a long time without touching anything.
        let idle_s = idle_s.unwrap_or(if in_headset { 10.0 } else { 60.0 });
        Self { is_there: false, in_headset, put_down_s, idle_s, rested: None, still_s: 0.0, away_s: 0.0 }
    }

    pub fn update(&mut self, input: &UserInput, dt_s: f64) {
        self.away_s = if input.focused { 0.0 } else { self.away_s + dt_s };
        self.still_s += dt_s;
        let has_moved = input.tracked && {
            let rested = self.rested.get_or_insert(*input);
            let aims = rested.hands[1].aim.zip(input.hands[1].aim).filter(|_| self.is_there);
            let uses_mouse = input.trigger() || aims.is_some_and(|(then, now)| differs(&then, &now, SWAY));
            differs(&rested.head, &input.head, if self.is_there { SWAY } else { LIFT })
                || uses_mouse && !self.in_headset
        };
        if has_moved && input.focused {
            self.rested = Some(*input);
            self.still_s = 0.0;
            self.is_there = true;
        }
        if self.is_there && (self.away_s > self.put_down_s || self.still_s > self.idle_s) {
            self.rested = None;
            self.is_there = false;
        }
    }
}
