//! Whether a study that asks for eye tracking gets it.

use super::Session;
use crate::Gaze;
use base::input::EyeTracker;

impl Session {
    pub fn wants_eyes(&self) -> bool {
        self.study.gaze == Gaze::Eyes
    }

    /// For the operator, who can still calibrate the tracker or stop.
    pub fn eye_warning(&self) -> Option<String> {
        let (_, run) = self.progress.runs.last().filter(|_| self.wants_eyes())?;
        let last_trial = self.progress.trials.iter().rev().find_map(|kept| kept.what.end.as_ref());
        let why = match run.equipment.eye_tracker {
            EyeTracker::NoHeadset => "there is no headset",
            EyeTracker::NoExtension => "the runtime lacks XR_EXT_eye_gaze_interaction",
            EyeTracker::Unsupported => "the runtime reports no eye tracker",
            EyeTracker::Supported => {
                last_trial.filter(|(_, measures, quality)| quality.eye_gaze_s < measures.duration_s / 2.0)?;
                "the tracker gave no valid samples for most of the last trial"
            }
        };
        Some(format!("the study asks for eye gaze, but {why}. The head's direction stands in, and the data says so"))
    }
}
