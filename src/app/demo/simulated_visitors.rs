//! Simulated visitors at an event, who come one after another, stand anyhow, and do not all stay to the end.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use base::input::{Hand, UserInput};
use base::seed::{self, Stream};
use base::space::{Placement, Pose, at_height};

/// They try each control once in this time.
const ROUND_S: f64 = 9.0;

pub struct SimulatedVisitors {
    /// Who have come so far.
    pub count: usize,
    random: Stream,
    tour_s: f64,
    place: Placement,
    eyes_m: f32,
    /// When the present or next one comes and goes.
    stay_s: [f64; 2],
    is_worn: bool,
}

impl SimulatedVisitors {
    pub fn new(seed: u64, tour_s: f64) -> Self {
        let random = seed::stream(seed, "strangers");
        Self { count: 0, random, tour_s, place: Placement::default(), eyes_m: 1.6, stay_s: [0.0; 2], is_worn: false }
    }

    /// In the play area's frame.
    pub fn input(&mut self, time_s: f64) -> UserInput {
        if time_s >= self.stay_s[1] {
            let [x, z, heading, height, wait, patience] = std::array::from_fn(|_| (self.random)());
            self.place = Placement { position: Vec2::new(x, z) - 0.5, heading_rad: heading * TAU };
            let comes_s = time_s + 10.0 + 100.0 * f64::from(wait).powi(2);
            let stays_s = (self.tour_s + 10.0) * f64::from(0.2 + 2.0 * patience).min(1.0);
            self.stay_s = [comes_s, comes_s + stays_s];
            self.eyes_m = 1.3 + 0.5 * height;
        }
        let was_worn = std::mem::replace(&mut self.is_worn, time_s >= self.stay_s[0]);
        self.count += usize::from(self.is_worn && !was_worn);
        if !self.is_worn {
            return UserInput { focused: false, head: Pose::facing(Vec3::Y * 0.8, 0.0, 0.0), ..UserInput::default() };
        }
        let since_s = time_s - self.stay_s[0];
        let wave = |period_s: f64| (time_s / period_s).fract() as f32 * TAU;
        let sway = Vec2::new(wave(3.1).sin(), wave(4.3).cos()) * 0.03;
        let heading_rad = self.place.heading_rad + 0.6 * wave(11.0).sin();
        let head = Pose::facing(at_height(self.place.point(sway), self.eyes_m), heading_rad, -0.05);
        let hand = |left_m: f32| {
            let position = at_height(self.place.point(Vec2::new(left_m, 0.35)), self.eyes_m - 0.45);
            Hand { aim: Some(Pose::facing(position, heading_rad, -0.35)), ..Hand::default() }
        };
        let mut right = hand(-0.2);
        match since_s % ROUND_S {
            3.0..3.3 => right.trigger = true,
            5.0..5.3 => right.stick = if since_s % (2.0 * ROUND_S) < ROUND_S { Vec2::X } else { Vec2::NEG_X },
            7.0..8.0 => right.stick = Vec2::Y,
            _ => {}
        }
        UserInput { head, hands: [hand(0.2), right], ..UserInput::default() }
    }
}
