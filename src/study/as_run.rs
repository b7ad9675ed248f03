//! What a study changed in the scene of a trial that has been run.

use anyhow::Result;

use super::Study;
use super::entry::TrialSetup;
use super::step::StepKind;
use assets::source::Document;
use base::check::Problem;

impl Study {
    /// The `set` tables in their turn, from the study's file alone: its scenes may be long gone.
    pub fn changes_in(document: &Document, setting: &TrialSetup) -> Result<Vec<toml::Table>> {
        let (file, design) = Self::read(&document.table).map_err(|problem| document.explain(problem))?;
        let lacks = |key, what: String| {
            let help = "put back the study's file as it was run, from a backup";
            document.explain(Problem::new(key, format!("the trial ran with {what}, which is not here"), help))
        };
        let step = setting.step.checked_sub(1).and_then(|index| file.step.get(index));
        let step = step.ok_or_else(|| lacks("step", format!("step {}", setting.step)))?;
        let mut changes = vec![design.reserve(&step.set), step.set.clone()];
        if step.kind != StepKind::Training {
            let condition = (0..design.condition_count()).find(|&it| design.name(it) == setting.condition);
            let condition = condition.ok_or_else(|| lacks("factor", format!("`{}`", setting.condition)))?;
            changes.extend(design.changes(condition).map(|(_, table)| table.clone()));
        }
        Ok(changes)
    }
}
