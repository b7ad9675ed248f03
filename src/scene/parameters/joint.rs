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
    /// How far an agent sees the user, in metres. An agent who is further away or behind an obstacle believes nothing.
    /// The value is the same as under `[atom]`.
    #[schemars(range(min = 0))]
    pub sight_range_m: f32,
    /// How far away the user may pick someone to go to, in metres. Such a person can explain others away before they
    /// see the user. A value below `sight_range_m` counts as that.
    #[schemars(range(min = 0))]
    pub candidate_range_m: f32,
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
    /// How long an agent's probability has to stay below `release` before it disengages, in seconds.
    #[schemars(range(min = 0, max = 60))]
    pub hold_s: f32,
    /// How often, per second, the model expects a user to start wanting to interact with someone. The value is fitted.
    #[schemars(range(min = 0.0001, max = 10))]
    pub take_up_hz: f32,
    /// How often, per second, the model expects a user to stop wanting to interact with someone. The value is fitted.
    #[schemars(range(min = 0.0001, max = 10))]
    pub give_up_hz: f32,
    /// The odds with which a near person who comes into view is the one meant, against nobody being meant.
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
    /// How well a gaze along the user's own course fits any intent at all.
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
    /// How well a course that goes round someone fits the people behind them.
    #[schemars(range(min = 0, max = 1))]
    pub giving_way: f32,
    /// How well a curved course fits a person whom the user keeps their eyes on. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub curving: f32,
    /// The standard deviation of a curved course around the person whom the user means, in degrees.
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
    /// For a person who comes towards the user, their speed is multiplied by this and added to that speed. The value
    /// is fitted.
    #[schemars(range(min = 0, max = 10))]
    pub oncoming_weight: f32,
    /// A standing user's gaze counts for less while it sweeps past someone. It counts half when the quick and the slow
    /// gaze are this far apart, in degrees. The value is fitted.
    #[schemars(range(min = 0.1, max = 90))]
    pub steady_deg: f32,
    /// How far beside a person the gaze of a walking user still counts as on them, in metres. Its angle at that person's
    /// distance is added to `gaze_spread_deg`. The value is fitted.
    #[schemars(range(min = 0, max = 2))]
    pub walking_gaze_width_m: f32,
    /// A person is near up to this distance, and far from half a metre more, in metres. The value is fitted.
    #[schemars(range(min = 0.1, max = 100))]
    pub near_m: f32,
    /// A person who comes towards the user counts as being as near as they will be after this time, in seconds.
    #[schemars(range(min = 0, max = 60))]
    pub foresight_s: f32,
    /// The sideways speed that the sway of a walking head leaves in the smoothed course, in metres per second. It gives
    /// the allowance that is added to `course_spread_deg`. The value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub sway_mps: f32,
    /// The longer the user has looked at a far person in about the last 30 s, the more the evidence for that person counts.
    /// It counts half after this long, in seconds. The value is fitted.
    #[schemars(range(min = 0.01, max = 60))]
    pub half_dwell_s: f32,
    /// The error at which a gaze adds half as much to that time, in degrees. The value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub dwell_spread_deg: f32,
    /// How likely the user is to start meaning a far person whom they have looked at for long, beside a near person. The
    /// value is fitted.
    #[schemars(range(min = 0, max = 1))]
    pub far_take_up: f32,
    /// The log-odds that a far person loses in a second while the user walks and has not looked at them. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 1000))]
    pub far_doubt_hz: f32,
    /// The most log-odds that a far person gains in a second from the gaze of a user who walks at 1 m/s. The value is
    /// fitted.
    #[schemars(range(min = 0, max = 1000))]
    pub far_gaze_weight_hz: f32,
    /// That gain is multiplied by the user's speed in metres per second, raised to this power. The value is fitted.
    #[schemars(range(min = 0, max = 3))]
    pub far_speed_power: f32,
    /// The most log-odds that a far person gains in a second from a course that leads to them. The value is fitted.
    #[schemars(range(min = 0, max = 1000))]
    pub far_course_weight_hz: f32,
    /// The error at which a course fits a far person half as well, in degrees. The value is fitted.
    #[schemars(range(min = 0.5, max = 90))]
    pub far_course_spread_deg: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            fit: None,
            fit_file: None,
            sight_range_m: 5.0,
            candidate_range_m: 10.0,
            sight_half_angle_deg: 60.0,
            response_half_angle_deg: 30.0,
            threshold: 0.8,
            release: 0.14,
            hold_s: 0.1,
            take_up_hz: 0.532,
            give_up_hz: 0.0764,
            newcomer_odds: 0.1,
            gaze_smoothing_s: 0.0941,
            gaze_spread_deg: 3.73,
            glancing: 0.0551,
            looking_ahead: 0.1,
            idle_gaze: 0.0781,
            gaze_weight_hz: 0.9,
            standing_gaze_weight_hz: 32.0,
            course_smoothing_s: 2.58,
            course_spread_deg: 0.679,
            straying: 0.465,
            giving_way: 0.2,
            curving: 0.886,
            curve_deg: 90.0,
            stare_s: 0.308,
            idle_course: 0.396,
            course_weight_hz: 25.1,
            course_speed_power: 1.42,
            oncoming_weight: 2.0,
            steady_deg: 0.509,
            walking_gaze_width_m: 0.324,
            near_m: 3.25,
            foresight_s: 10.0,
            sway_mps: 0.0728,
            half_dwell_s: 0.61,
            dwell_spread_deg: 8.21,
            far_take_up: 0.536,
            far_doubt_hz: 256.0,
            far_gaze_weight_hz: 219.0,
            far_speed_power: 1.07,
            far_course_weight_hz: 93.9,
            far_course_spread_deg: 3.01,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("sight_range_m", self.sight_range_m, 0.0..=f32::INFINITY),
            ("candidate_range_m", self.candidate_range_m, 0.0..=f32::INFINITY),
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
            ("oncoming_weight", self.oncoming_weight, 0.0..=10.0),
            ("steady_deg", self.steady_deg, 0.1..=90.0),
            ("walking_gaze_width_m", self.walking_gaze_width_m, 0.0..=2.0),
            ("near_m", self.near_m, 0.1..=100.0),
            ("foresight_s", self.foresight_s, 0.0..=60.0),
            ("sway_mps", self.sway_mps, 0.0..=1.0),
            ("half_dwell_s", self.half_dwell_s, 0.01..=60.0),
            ("dwell_spread_deg", self.dwell_spread_deg, 0.5..=90.0),
            ("far_take_up", self.far_take_up, 0.0..=1.0),
            ("far_doubt_hz", self.far_doubt_hz, 0.0..=1000.0),
            ("far_gaze_weight_hz", self.far_gaze_weight_hz, 0.0..=1000.0),
            ("far_speed_power", self.far_speed_power, 0.0..=3.0),
            ("far_course_weight_hz", self.far_course_weight_hz, 0.0..=1000.0),
            ("far_course_spread_deg", self.far_course_spread_deg, 0.5..=90.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
