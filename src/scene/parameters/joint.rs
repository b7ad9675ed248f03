//! The table `[joint]`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use assets::source::Source;
use base::check::{Checked, check_range};

/// The file that `fit` names.
#[derive(Clone, Debug)]
pub struct FitFile {
    pub source: Source,
    /// Its table `[joint]`.
    pub keys: toml::Table,
}

/// The parameters of the joint model.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// The path of a file of your own parameters, which `copresence bench fit` writes. A key that you also write
    /// in this table wins over the file.
    pub fit: Option<PathBuf>,
    #[serde(skip)]
    pub fit_file: Option<FitFile>,
    /// How far an agent sees the user, in metres. Nobody further away or behind an obstacle counts. The value is the
    /// same as under `[atom]`.
    #[schemars(range(min = 0))]
    pub sight_range_m: f32,
    /// How far to each side an agent sees the user, in degrees. The value is the same as under `[atom]`.
    #[schemars(range(min = 0, max = 180))]
    pub sight_half_angle_deg: f32,
    /// An engaged agent looks at the user only if they are within this angle of straight ahead, in degrees. The value
    /// is the same as under `[atom]`.
    #[schemars(range(min = 0, max = 180))]
    pub response_half_angle_deg: f32,
    /// An agent who sees the user is engaged once its probability reaches this value. At most one agent is engaged at a
    /// time. The value is the same as under `[atom]`.
    #[schemars(range(min = 0, max = 1))]
    pub threshold: f32,
    /// An agent disengages when its probability stays below this value for `hold_s` seconds. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub release: f32,
    /// How long an agent's probability has to stay below `release` before it disengages, in seconds. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 60))]
    pub hold_s: f32,
    /// How often, per second, the model expects a user to start wanting to interact with someone. The value is fitted.
    #[schemars(range(min = 0.0001, max = 10))]
    pub take_up_hz: f32,
    /// How often, per second, the model expects a user to stop wanting to interact with someone. The value is fitted.
    #[schemars(range(min = 0.0001, max = 10))]
    pub give_up_hz: f32,
    /// The odds with which a person who comes into view is the one meant, against nobody being meant. They also
    /// start as likely as the likeliest other person. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub newcomer_odds: f32,
    /// The time constant with which the user's gaze is smoothed against the sway of each step, in seconds. The value is
    /// fitted.
    #[schemars(range(min = 0.001, max = 10))]
    pub gaze_smoothing_s: f32,
    /// The error at which a gaze fits a person half as well, in degrees. The value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub gaze_spread_deg: f32,
    /// The likelihood that is added to every gaze, so that a glance elsewhere does not rule a person out. The value is
    /// fitted.
    #[schemars(range(min = 0.001, max = 1))]
    pub glancing: f32,
    /// How well a gaze along the user's own course fits any intent at all. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub looking_ahead: f32,
    /// How well any gaze fits the case that the user means nobody. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub idle_gaze: f32,
    /// How many independent observations of gaze the model counts in a second while the user walks. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 100))]
    pub gaze_weight_hz: f32,
    /// How many independent observations of gaze the model counts in a second while the user stands. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 100))]
    pub standing_gaze_weight_hz: f32,
    /// The time constant with which the user's course is smoothed against the sway of each step, in seconds. The value
    /// is fitted.
    #[schemars(range(min = 0.001, max = 10))]
    pub course_smoothing_s: f32,
    /// The error at which a course fits a person half as well, in degrees. An allowance for sway is added, which is
    /// wider for a slow walk. The value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub course_spread_deg: f32,
    /// The likelihood that is added to every course, so that a course which leads elsewhere does not rule a person out.
    /// The value is fitted.
    #[schemars(range(min = 0.001, max = 1))]
    pub straying: f32,
    /// How well a course that goes round someone fits the people behind them. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub giving_way: f32,
    /// How well a curved course fits a person whom the user keeps their eyes on. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub curving: f32,
    /// The standard deviation of a curved course around the person whom the user means, in degrees. The value is
    /// fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub curve_deg: f32,
    /// The time constant of a second, slower smoothing of the gaze, in seconds. This slower gaze decides whether a
    /// curved course counts. It also replaces the quicker gaze where it fits better. The value is fitted.
    #[schemars(range(min = 0.001, max = 10))]
    pub stare_s: f32,
    /// How well any course fits the case that the user means nobody. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub idle_course: f32,
    /// How many independent observations of the course the model counts in a second, at 1 m/s. The value is fitted.
    #[schemars(range(min = 0, max = 100))]
    pub course_weight_hz: f32,
    /// A brisk walk says more than a slow one. The weight of the course is multiplied by the speed in metres per second,
    /// raised to this power. The value is fitted.
    #[schemars(range(min = 0, max = 3))]
    pub course_speed_power: f32,
    /// For a person who comes towards the user, this share of their speed is added to that speed. The value is fitted.
    #[schemars(range(min = 0, max = 2))]
    pub oncoming_share: f32,
    /// A standing user's gaze counts for less while it sweeps past someone. It counts half when the quick and the slow
    /// gaze are this far apart, in degrees. The value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub steady_deg: f32,
    /// How far beside a person the gaze of a walking user still counts as on them, in metres. Its angle at that person's
    /// distance is added to `gaze_spread_deg`. The value is fitted.
    #[schemars(range(min = 0, max = 2))]
    pub walking_gaze_width_m: f32,
    /// Beyond this distance, a person is less likely to be meant the further away they are, in metres. The value is fitted.
    #[schemars(range(min = 0.1, max = 100))]
    pub near_m: f32,
    /// How many independent observations of the distance the model counts in a second while the user walks. The value is fitted.
    #[schemars(range(min = 0, max = 100))]
    pub distance_weight_hz: f32,
    /// How many independent observations of the distance the model counts in a second while the user stands. The value is fitted.
    #[schemars(range(min = 0, max = 100))]
    pub standing_distance_weight_hz: f32,
    /// A person who comes towards the user counts as being as near as they will be after this time, in seconds. The value is fitted.
    #[schemars(range(min = 0, max = 10))]
    pub foresight_s: f32,
    /// A leg of a walk lasts until the user stands or turns. Its mean course and mean gaze tell where a straight walk
    /// leads. This is the time constant with which its earlier parts fade, in seconds. The value is fitted.
    #[schemars(range(min = 0.1, max = 60))]
    pub straight_memory_s: f32,
    /// How fast a leg is forgotten while the user stands or turns, per second. The value is fitted.
    #[schemars(range(min = 0, max = 100))]
    pub straight_forgetting_hz: f32,
    /// How far the course strays from the leg's mean course in a straight walk, as a standard deviation in degrees. The
    /// value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub straight_deg: f32,
    /// How long a user has to walk straight before it counts in full, in seconds. The value is fitted.
    #[schemars(range(min = 0.01, max = 60))]
    pub straight_s: f32,
    /// The log-odds that a person gains in a second if the mean course of a straight walk leads to them. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 100))]
    pub straight_course_weight_hz: f32,
    /// The log-odds that a person gains in a second if the mean gaze of a straight walk lies on them. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 100))]
    pub straight_gaze_weight_hz: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            fit: None,
            fit_file: None,
            sight_range_m: 5.0,
            sight_half_angle_deg: 60.0,
            response_half_angle_deg: 30.0,
            threshold: 0.8,
            release: 0.0638,
            hold_s: 0.137,
            take_up_hz: 0.372,
            give_up_hz: 0.204,
            newcomer_odds: 0.122,
            gaze_smoothing_s: 0.13,
            gaze_spread_deg: 4.18,
            glancing: 0.033,
            looking_ahead: 0.0181,
            idle_gaze: 0.0411,
            gaze_weight_hz: 0.747,
            standing_gaze_weight_hz: 12.8,
            course_smoothing_s: 1.55,
            course_spread_deg: 0.733,
            straying: 0.705,
            giving_way: 0.178,
            curving: 0.591,
            curve_deg: 86.4,
            stare_s: 0.246,
            idle_course: 0.35,
            course_weight_hz: 50.0,
            course_speed_power: 1.46,
            oncoming_share: 0.523,
            steady_deg: 0.552,
            walking_gaze_width_m: 0.451,
            near_m: 3.31,
            distance_weight_hz: 84.3,
            standing_distance_weight_hz: 60.0,
            foresight_s: 3.26,
            straight_memory_s: 18.2,
            straight_deg: 1.63,
            straight_s: 0.474,
            straight_course_weight_hz: 25.9,
            straight_gaze_weight_hz: 2.39,
            straight_forgetting_hz: 1.97,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("sight_range_m", self.sight_range_m, 0.0..=f32::INFINITY),
            ("sight_half_angle_deg", self.sight_half_angle_deg, 0.0..=180.0),
            ("response_half_angle_deg", self.response_half_angle_deg, 0.0..=180.0),
            ("threshold", self.threshold, 0.0..=1.0),
            ("release", self.release, 0.0..=1.0),
            ("hold_s", self.hold_s, 0.0..=60.0),
            ("take_up_hz", self.take_up_hz, 0.0001..=10.0),
            ("give_up_hz", self.give_up_hz, 0.0001..=10.0),
            ("newcomer_odds", self.newcomer_odds, 0.0..=1.0),
            ("gaze_smoothing_s", self.gaze_smoothing_s, 0.001..=10.0),
            ("gaze_spread_deg", self.gaze_spread_deg, 0.5..=90.0),
            ("glancing", self.glancing, 0.001..=1.0),
            ("looking_ahead", self.looking_ahead, 0.0..=1.0),
            ("idle_gaze", self.idle_gaze, 0.0..=1.0),
            ("gaze_weight_hz", self.gaze_weight_hz, 0.0..=100.0),
            ("standing_gaze_weight_hz", self.standing_gaze_weight_hz, 0.0..=100.0),
            ("course_smoothing_s", self.course_smoothing_s, 0.001..=10.0),
            ("course_spread_deg", self.course_spread_deg, 0.5..=90.0),
            ("straying", self.straying, 0.001..=1.0),
            ("giving_way", self.giving_way, 0.0..=1.0),
            ("curving", self.curving, 0.0..=1.0),
            ("curve_deg", self.curve_deg, 0.5..=90.0),
            ("stare_s", self.stare_s, 0.001..=10.0),
            ("idle_course", self.idle_course, 0.0..=1.0),
            ("course_weight_hz", self.course_weight_hz, 0.0..=100.0),
            ("course_speed_power", self.course_speed_power, 0.0..=3.0),
            ("oncoming_share", self.oncoming_share, 0.0..=2.0),
            ("steady_deg", self.steady_deg, 0.5..=90.0),
            ("walking_gaze_width_m", self.walking_gaze_width_m, 0.0..=2.0),
            ("near_m", self.near_m, 0.1..=100.0),
            ("distance_weight_hz", self.distance_weight_hz, 0.0..=100.0),
            ("standing_distance_weight_hz", self.standing_distance_weight_hz, 0.0..=100.0),
            ("foresight_s", self.foresight_s, 0.0..=10.0),
            ("straight_memory_s", self.straight_memory_s, 0.1..=60.0),
            ("straight_deg", self.straight_deg, 0.5..=90.0),
            ("straight_s", self.straight_s, 0.01..=60.0),
            ("straight_course_weight_hz", self.straight_course_weight_hz, 0.0..=100.0),
            ("straight_gaze_weight_hz", self.straight_gaze_weight_hz, 0.0..=100.0),
            ("straight_forgetting_hz", self.straight_forgetting_hz, 0.0..=100.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
