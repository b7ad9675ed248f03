//! The table `[attention]`, and the keys by which an agent or a state asks for a way of looking.

use serde::Deserialize;

use crate::Span;
use crate::parameters::strategy;
use base::check::{Checked, check_range, require};

const MOST_AREAS: usize = 20;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum GazeMode {
    /// It has no senses: only the model of intent or a conversation turns its eyes.
    #[default]
    Intent,
    /// Looks straight ahead, and reacts to whom it sees.
    Stationary,
    /// As that, and idle-views when it stands.
    Autonomous,
    /// Waits, walks and crosses as the people in the survey's tables did.
    Street,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum GazePattern {
    Ahead,
    Idle,
    Search,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// False leaves every look at the user to the model of intent.
    pub heeds_user: bool,
    /// The agent that the overlay tells of, and that can be steered.
    pub protagonist: Option<String>,
    pub half_angle_deg: f32,
    pub vertical_half_angle_deg: f32,
    /// Each area's radius, and the odds of identifying in it.
    pub areas_m: Vec<f32>,
    pub odds: Vec<f32>,
    pub blind_half_angle_deg: f32,
    pub periphery_m: f32,
    pub hears_speech_m: f32,
    /// At a walk.
    pub hears_steps_m: f32,
    pub forget_s: f32,
    pub fixation_s: f32,
    /// After a fixation, mere novelty draws no other for this long.
    pub rest_s: f32,
    pub averted_s: f32,
    pub idle_after_s: f32,
    pub idle_look_s: Span,
    pub rushing_mps: f32,
    pub talk: strategy::Parameters,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            heeds_user: true,
            protagonist: None,
            half_angle_deg: 30.0,
            vertical_half_angle_deg: 15.0,
            areas_m: vec![3.0, 6.0, 9.0, 12.0],
            odds: vec![1.0, 0.75, 0.5, 0.25],
            blind_half_angle_deg: 75.0,
            periphery_m: 3.0,
            hears_speech_m: 4.0,
            hears_steps_m: 1.5,
            forget_s: 90.0,
            fixation_s: 1.5,
            rest_s: 1.5,
            averted_s: 2.5,
            idle_after_s: 2.0,
            idle_look_s: Span(1.5, 3.5),
            rushing_mps: 1.7,
            talk: strategy::Parameters::default(),
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        let (areas, odds) = (self.areas_m.len(), self.odds.len());
        require((1..=MOST_AREAS).contains(&areas), "areas_m", format!("there are {areas} areas"), "give 1 to 20")?;
        self.areas_m.iter().try_for_each(|&radius_m| check_range("areas_m", radius_m, 0.1..=1000.0))?;
        require(
            self.areas_m.is_sorted_by(|a, b| a < b),
            "areas_m",
            "these radii do not grow",
            "list the nearest first",
        )?;
        let help = "give `areas_m` and `odds` a number each for every area";
        require(areas == odds, "odds", format!("there are {odds} odds for {areas} areas"), help)?;
        self.odds.iter().try_for_each(|&odds| check_range("odds", odds, 0.0..=1.0))?;
        self.idle_look_s.check("idle_look_s", 600.0)?;
        self.talk.check().map_err(|problem| problem.under("talk"))?;
        [
            ("half_angle_deg", self.half_angle_deg, 1.0..=180.0),
            ("vertical_half_angle_deg", self.vertical_half_angle_deg, 0.0..=60.0),
            ("blind_half_angle_deg", self.blind_half_angle_deg, 0.0..=180.0),
            ("periphery_m", self.periphery_m, 0.0..=100.0),
            ("hears_speech_m", self.hears_speech_m, 0.0..=100.0),
            ("hears_steps_m", self.hears_steps_m, 0.0..=100.0),
            ("forget_s", self.forget_s, 1.0..=86_400.0),
            ("fixation_s", self.fixation_s, 0.1..=60.0),
            ("rest_s", self.rest_s, 0.0..=600.0),
            ("averted_s", self.averted_s, 0.1..=60.0),
            ("idle_after_s", self.idle_after_s, 0.0..=3600.0),
            ("rushing_mps", self.rushing_mps, 0.1..=100.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
