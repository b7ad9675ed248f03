//! What a session's journal holds. These types are the stored format: add to them, never change them.

use std::ops::Range;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::item::{Coded, Draft, ItemKind};
use base::hash::Pins;
use base::input::EyeTracker;
use trial::{Measures, Outcome, Recognition};

pub const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Record {
    /// Seconds on the session's one clock.
    pub session_s: f64,
    #[serde(flatten)]
    pub entry: Entry,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Entry {
    Started {
        header: Header,
        run: Run,
    },
    Resumed {
        run: Run,
    },
    Calibrated {
        eye_height_m: f64,
    },
    TrialStarted(TrialStart),
    TrialEnded {
        task: usize,
        outcome: Outcome,
        measures: Measures,
        quality: Quality,
    },
    Answered(Answer),
    /// A page was left or a questionnaire confirmed.
    Done {
        task: usize,
        scores: Vec<Score>,
    },
    /// These tasks are to be done again; what they gave so far is void.
    Restarted {
        tasks: Range<usize>,
        reason: String,
    },
    Logged {
        source: String,
        what: String,
        detail: String,
    },
    Ended {
        status: Status,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Header {
    pub format: u32,
    pub study: String,
    pub participant: String,
    pub session: u32,
    pub simulated: bool,
    pub slot: usize,
    pub order: usize,
    pub group: String,
    pub seed: u64,
    /// A line for each task, in this participant's order.
    pub outline: Vec<String>,
}

/// One start of the program.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Run {
    /// The moment of this record's `session_s`.
    pub utc: Timestamp,
    pub program: String,
    pub equipment: Equipment,
    pub pins: Pins,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Equipment {
    pub runtime: String,
    pub headset: String,
    pub gpu: String,
    /// What stands for gaze without an eye tracker.
    pub gaze_source: String,
    #[serde(default)]
    pub eye_tracker: EyeTracker,
    /// How the pictures were drawn, if there were any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality: Option<base::preset::Preset>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub render_scale: Option<f32>,
    /// Of the picture that a headset is given for each eye. SteamVR's own settings change it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eye_px: Option<[u32; 2]>,
}

/// Where in the design a trial or answer belongs. docs/data.md defines each.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct TrialSetup {
    pub step: usize,
    pub trial: usize,
    pub scene: String,
    pub condition: String,
    pub position: usize,
    pub repetition: u32,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct TrialStart {
    pub task: usize,
    pub setting: TrialSetup,
    pub attempt: u32,
    pub seed: u64,
    /// Empty for a trial that was skipped before it began.
    pub folder: String,
    pub agents: Vec<String>,
    pub cast: Vec<String>,
    /// In format 1, which kept no models or clips, where the scene's file lay beside them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub scene_file: String,
    /// The name of the guide's fit among the session's files.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fit: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Variables,
}

/// The further columns of an order file, each with its cell.
pub type Variables = Vec<(String, String)>;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Quality {
    pub missed_frames: u64,
    pub lost_tracking_s: f64,
    pub lost_focus_s: f64,
    pub paused_s: f64,
    pub eye_gaze_s: f64,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Answer {
    pub task: usize,
    pub setting: TrialSetup,
    pub attempt: u32,
    pub item: String,
    pub item_type: ItemKind,
    pub draft: Draft,
    pub rows: Vec<Coded>,
    pub shown_first: String,
    pub response_s: f64,
    /// In a review, the dog's reaction that it is to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Recognition>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Score {
    pub subscale: String,
    pub items: usize,
    pub answered: usize,
    pub sum: f64,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Finished,
    Withdrawn,
    /// By an answer at or over its item's `stop_at`.
    Stopped,
    /// Never stored: without consent there is no journal.
    Declined,
}

impl Status {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
