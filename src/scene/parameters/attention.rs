//! The table `[attention]`, and the keys by which an agent or a state asks for a way of looking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Span;
use crate::parameters::strategy;
use base::check::{Checked, check_range, require};

const MOST_AREAS: usize = 20;

/// How an agent perceives and chooses what to look at.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GazeMode {
    /// The agent perceives nothing by itself. It looks only where the model of intent or a conversation makes it look.
    #[default]
    Intent,
    /// The agent looks straight ahead, stares at what it newly perceives, and reacts to the people whom it identifies.
    Stationary,
    /// The agent behaves as with `"stationary"`, and also looks around idly while it stands.
    Autonomous,
    /// The agent looks about as observed pedestrians did while they waited, walked and crossed a road.
    Street,
}

/// A pattern of looking.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum GazePattern {
    /// The agent looks straight ahead.
    Ahead,
    /// The agent looks slowly from one random point in its field of view to the next.
    Idle,
    /// The agent looks from one edge of its field of view to the other, whether it stands or walks.
    Search,
}

/// How agents perceive their surroundings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// With `false`, nothing but the model of intent makes an agent look at the user. Agents then do not perceive the
    /// user, a guide or an interviewer does not seek their eyes, and a look that would pass within 12° of their face is
    /// lowered. A study that sets `intent` turns this off in its scenes, unless it sets this key too.
    pub heeds_user: bool,
    /// The id of the agent whose perception `--overlay` shows, and whom you can steer in a window after pressing P. It
    /// needs `gaze = "autonomous"` and no `needs`.
    pub protagonist: Option<String>,
    /// How far an agent's field of view reaches to each side of where its head points, in degrees. The value is the
    /// paper's example.
    #[schemars(range(min = 1, max = 180))]
    pub half_angle_deg: f32,
    /// How far up and down an agent looks while it looks around idly, in degrees.
    #[schemars(range(min = 0, max = 60))]
    pub vertical_half_angle_deg: f32,
    /// The field of view is divided into areas by distance. These are the outer radii of 1 to 20 areas, in metres from
    /// 0.1 to 1,000, with the nearest first.
    pub areas_m: Vec<f32>,
    /// For each area in `areas_m`, the probability from 0 to 1 that an agent identifies someone or something in it.
    /// After a failure, the agent tries again only in a nearer area.
    pub odds: Vec<f32>,
    /// The half-angle of the blind cone straight behind an agent's head, in degrees. There, the agent notices only
    /// speech and steps. The survey gives 45 to 75.
    #[schemars(range(min = 0, max = 180))]
    pub blind_half_angle_deg: f32,
    /// How near a movement outside the field of view has to be to catch an agent's eye, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub periphery_m: f32,
    /// How far away an agent hears speech, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub hears_speech_m: f32,
    /// How far away an agent hears steps at a walking pace, in metres. Faster steps carry further.
    #[schemars(range(min = 0, max = 100))]
    pub hears_steps_m: f32,
    /// An agent forgets someone or something after this many seconds without seeing or hearing them.
    #[schemars(range(min = 1, max = 86_400))]
    pub forget_s: f32,
    /// How long an agent stares at what it newly perceives, in seconds.
    #[schemars(range(min = 0.1, max = 60))]
    pub fixation_s: f32,
    /// After a stare, something that is merely new draws no other stare for this many seconds.
    #[schemars(range(min = 0, max = 600))]
    pub rest_s: f32,
    /// How long an agent looks away from someone whom it dislikes, in seconds.
    #[schemars(range(min = 0.1, max = 60))]
    pub averted_s: f32,
    /// An agent with `gaze = "autonomous"` begins to look around idly after it has stood for this many seconds.
    #[schemars(range(min = 0, max = 3600))]
    pub idle_after_s: f32,
    /// How long each idle look lasts, in seconds up to 600. With `[least, most]`, a time is drawn for each look.
    pub idle_look_s: Span,
    /// Someone who is faster than this, in metres per second, and who would reach an agent within 1.5 s, is a threat
    /// that startles it.
    #[schemars(range(min = 0.1, max = 100))]
    pub rushing_mps: f32,
    /// How long eye contact and looking away last under each `strategy` in a conversation. Each key is a time from 0.1
    /// to 600 seconds, or `[least, most]` to draw a time for each look.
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
