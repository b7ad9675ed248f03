//! The top level of a study file, and the checks that need no other file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::design::{Design, Factor};
use crate::page::PanelSettings;
use crate::questionnaire_file::Questionnaire;
use crate::step::{Step, StepKind, visit_count};
use crate::wording::Wording;
use crate::{AnalysisPlan, language};
use assets::source::{Document, Source, decode};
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
    /// The languages of the study, as in `["en", "de"]`. Each participant has one. Any text can then be written once for
    /// each, as in `text = { en = "Hello", de = "Hallo" }`. The program's own words exist in English and German. The
    /// report uses the first language.
    #[schemars(skip_serializing_if = "Vec::is_empty", length(max = 20))]
    pub languages: Vec<String>,
    /// With `true`, a session offers markers and the movements of the head over the Lab Streaming Layer. Anyone on your
    /// local network can then receive them.
    pub lsl: bool,
    /// Whether the study uses the microphone. It is open only during trials, and the participant sees a sign while it
    /// is. A study that uses it does not start without it, and waits if it is lost.
    #[schemars(extend("default" = "off"))]
    pub microphone: MicrophoneUse,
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
    /// The primary outcomes, their factors, and the rule for trimming reaction times.
    pub analysis: AnalysisPlan,
    /// The one of `languages` that the rest is in.
    #[serde(skip)]
    pub language: String,
    /// Which texts lack it.
    #[serde(skip)]
    pub untranslated: Vec<String>,
    /// Those that its steps ask, each once.
    #[serde(skip)]
    pub questionnaires: Vec<(Document, Questionnaire)>,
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

/// Whether a study uses the microphone.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum MicrophoneUse {
    /// No microphone is opened. A guide takes questions from its menu.
    #[default]
    Off,
    /// Agents hear the participant. The data has the times of speech and the matched questions, but no sound and no
    /// words.
    Listen,
    /// The same, and each trial also keeps the participant's voice in `voice.wav`. Say so in your consent form.
    Record,
}

impl StudyFile {
    const MOST_STEPS: usize = 500;

    /// Checks the file and fills in its defaults. Its factors move into the design. It is read in `language` if it has
    /// that, and else in its first. `table` is that of `document`, perhaps with other paths.
    pub fn read(
        document: &Document,
        table: &toml::Table,
        language: &str,
        open_questionnaire: impl Fn(&Path) -> Result<Source>,
    ) -> Result<(Self, Design)> {
        let (mut file, design) = Self::of(table, language).map_err(|problem| document.explain(problem))?;
        for (index, step) in file.step.iter_mut().enumerate() {
            let explain = |problem: Problem| document.explain(problem.under(format!("step.{index}")));
            let mut places = Vec::new();
            for (number, path) in step.questionnaires().iter().enumerate() {
                let refuse = |message, help| explain(Problem::new(format!("questionnaire.{number}"), message, help));
                let source = open_questionnaire(path)
                    .map_err(|error| refuse(format!("{error:#}"), "a path starts from the study file's folder"))?;
                let name = source.stem();
                let place = file.questionnaires.iter().position(|(it, _)| it.source.stem().eq_ignore_ascii_case(&name));
                if place.is_some_and(|place| file.questionnaires[place].0.source.bytes != source.bytes) {
                    return Err(refuse(format!("two questionnaires are called `{name}`"), "rename one of the files"));
                }
                places.push(place.unwrap_or(file.questionnaires.len()));
                if place.is_none() {
                    let own = Document::parse(source)?;
                    let questionnaire = Questionnaire::read(&own, &file.language, &file.wording)?;
                    // One that lists no languages is taken to be in the study's first.
                    let is_first =
                        file.languages.first() == Some(&file.language) && !own.table.contains_key("languages");
                    let lacking = questionnaire.untranslated.iter().filter(|_| !is_first);
                    file.untranslated.extend(lacking.map(|it| format!("the questionnaire `{name}` is {it}")));
                    file.questionnaires.push((own, questionnaire));
                }
            }
            let asked: Vec<_> = places.into_iter().map(|place| &file.questionnaires[place].1).collect();
            step.add_questionnaires(&asked).map_err(explain)?;
        }
        Ok((file, design))
    }

    fn of(table: &toml::Table, language: &str) -> Checked<(Self, Design)> {
        let listed = table.get("languages").map(|list| ("languages".to_owned(), list.clone()));
        let Self { languages, .. } = decode(listed.into_iter().collect())?;
        let language = languages.iter().find(|it| *it == language).or(languages.first()).cloned().unwrap_or_default();
        let (table, untranslated) = language::picked(table, &languages, &language)?;
        let mut file = Self { language, untranslated: Vec::from_iter(untranslated), ..decode(table.clone())? };
        file.panel.check().map_err(|problem| problem.under("panel"))?;
        let design = Design::new(std::mem::take(&mut file.factor))?;
        require(
            !file.step.is_empty(),
            "step",
            "this study has no steps",
            "add a [[step]]; `new study` writes an example",
        )?;
        check_range("step", file.step.len(), 1..=Self::MOST_STEPS)?;
        for (index, step) in file.step.iter_mut().enumerate() {
            let completed = step.complete(&table["step"][index], &design, &file.wording, &file.language);
            completed.map_err(|problem| problem.under(format!("step.{index}")))?;
        }
        check_visits(&file.step)?;
        Ok((file, design))
    }
}

/// Whether each visit makes a session.
pub(crate) fn check_visits(steps: &[Step]) -> Checked {
    const MOST_TRIALS: usize = 2000;
    for visit in 1..=visit_count(steps) {
        let own = steps.iter().enumerate().filter(|(_, step)| step.is_in(visit));
        require(own.clone().count() > 0, "step", format!("visit {visit} has no steps"), "number the visits 1, 2, 3")?;
        let (mut trials, mut has_begun) = (0, false);
        for (index, step) in own {
            let key = format!("step.{index}");
            trials += step.trial_count();
            let help = format!("the limit is {MOST_TRIALS}: use fewer conditions or repetitions");
            require(trials <= MOST_TRIALS, &key, format!("a session would have {trials} trials"), help)?;
            let help = "nothing may be recorded before consent: ask once, after instructions at most";
            require(step.kind != StepKind::Consent || !has_begun, key, "consent comes too late", help)?;
            has_begun |= step.kind != StepKind::Instructions;
        }
    }
    Ok(())
}
