//! The top level of a study file, and the checks that need no other file.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::design::{Design, Factor};
use crate::page::PanelSettings;
use crate::step::{Step, StepKind};
use crate::wording::Wording;
use assets::source::decode;
use base::check::{Checked, Problem, check_range, require};
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;

/// A study: its conditions, and the steps that each participant goes through. The name of the file names the data
/// folder of the study, and paths in the file start from its folder. The file may have up to 2 MB, and a session up to
/// 2,000 trials.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Copresence study", extend("required" = ["step"]))]
pub(crate) struct StudyFile {
    /// The title of the study. Only the operator sees it. The default is the name of the file.
    #[schemars(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// A whole number that decides the random sequence of orders and groups, and which character plays which agent. The
    /// option `--seed` overrides it.
    pub seed: u64,
    /// A .ttf, .otf or .ttc file that is used before the built-in font. The built-in font covers Latin, Greek,
    /// Cyrillic, Hebrew and Arabic, among others, so you need this only for other scripts.
    #[schemars(skip_serializing_if = "Option::is_none")]
    pub font: Option<PathBuf>,
    /// The characters that play the agents in scenes that name no characters of their own. Without this key, the
    /// default cast is used.
    #[schemars(skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<String>,
    /// What the agents take as the direction of the participant's gaze.
    #[schemars(extend("default" = "head"))]
    pub gaze: Gaze,
    /// The picture quality of every trial: `"high"`, `"medium"` or `"low"`. It is the same for all conditions and
    /// participants.
    pub quality: Preset,
    /// The ways of getting around that are allowed besides real walking. List any of `"teleport"`, `"snap-turn"`
    /// (turning in steps of 30 degrees), `"smooth"` (moving with the stick, at up to 1.4 m/s) and `"reset"` (turning
    /// round at the edge of the room). By default none is allowed. Explain the controls in your instructions, because
    /// the program does not.
    #[schemars(extend("default" = []))]
    pub locomotion: AllowedLocomotion,
    /// The size and position of the panel that shows instructions and questions.
    pub panel: PanelSettings,
    /// Replaces the program's own words to the participant, for example to translate them: `next = "Weiter"`.
    pub wording: Wording,
    /// The factors (independent variables) of the study. The levels of all factors are crossed to give the conditions,
    /// which have names such as `atom+near`. There may be up to 128 conditions. Participants never see the name of a
    /// condition.
    pub factor: Vec<Factor>,
    /// The steps of a session, which run from top to bottom. A study has 1 to 500 steps.
    #[schemars(length(min = 1, max = 500))]
    pub step: Vec<Step>,
}

/// What the agents take as the direction of the participant's gaze.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Gaze {
    /// The agents use the direction in which the head faces.
    #[default]
    Head,
    /// The agents use the eye tracker of the headset whenever it gives a valid sample. At other times, such as during a
    /// blink, they use the direction of the head. The operator is warned if there is no eye tracker.
    Eyes,
}

impl StudyFile {
    const MOST_STEPS: usize = 500;
    const MOST_TRIALS: usize = 2000;

    /// Checks the file and fills in its defaults. Its factors move into the design.
    pub fn read(table: &toml::Table) -> Checked<(Self, Design)> {
        let mut file: Self = decode(table.clone())?;
        file.panel.check().map_err(|problem| problem.under("panel"))?;
        let design = Design::new(std::mem::take(&mut file.factor))?;
        require(
            !file.step.is_empty(),
            "step",
            "this study has no steps",
            "add a [[step]]; `new study` writes an example",
        )?;
        check_range("step", file.step.len(), 1..=Self::MOST_STEPS)?;
        let mut trials = 0;
        for (index, step) in file.step.iter_mut().enumerate() {
            let key = format!("step.{index}");
            step.complete(&table["step"][index], &design, &file.wording).map_err(|problem| problem.under(&key))?;
            trials += step.trial_count();
            require(
                trials <= Self::MOST_TRIALS,
                key,
                format!("a session would have {trials} trials"),
                format!("the limit is {}: use fewer conditions or repetitions", Self::MOST_TRIALS),
            )?;
        }
        let first = file.step.iter().position(|step| step.kind != StepKind::Instructions);
        let late = |&index: &usize| file.step[index].kind == StepKind::Consent && Some(index) != first;
        if let Some(index) = (0..file.step.len()).find(late) {
            let help = "nothing may be recorded before consent: ask once, after instructions at most";
            return Err(Problem::new(format!("step.{index}"), "consent comes too late", help));
        }
        Ok((file, design))
    }
}
