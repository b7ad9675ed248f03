//! Whether a study that asks for eye tracking gets it.

use super::Session;
use crate::Gaze;
use crate::format::EyeTracker;

impl Session {
    pub fn wants_eyes(&self) -> bool {
        self.study.gaze == Gaze::Eyes
    }

    /// For the operator, who can still calibrate the tracker or stop.
    pub fn eye_warning(&self) -> Option<String> {
        let (_, launch) = self.progress.launches.last().filter(|_| self.wants_eyes())?;
        let last_trial = self.progress.trials.iter().rev().find_map(|trial| trial.end.as_ref());
        let why = match launch.equipment.eye_tracker {
            EyeTracker::NoHeadset => "there is no headset",
            EyeTracker::NoExtension => "the runtime lacks XR_EXT_eye_gaze_interaction",
            EyeTracker::Unsupported => "the runtime reports no eye tracker",
            EyeTracker::Supported => {
                last_trial.filter(|end| end.quality.eye_gaze_s < end.measures.duration_s / 2.0)?;
                "the tracker gave no valid samples for most of the last trial"
            }
        };
        Some(format!("the study asks for eye gaze, but {why}. The head's direction stands in, and the data says so"))
    }
}
