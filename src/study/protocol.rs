//! A study as a session kept it. It opens without the models, fonts and characters that the study once named.

use anyhow::Result;

use super::design::{Design, Factor};
use super::item::Item;
use super::{Step, Study, Wording};
use assets::source::{Document, Source};

pub struct Protocol {
    /// Empty if the study has none.
    pub title: String,
    pub steps: Vec<Step>,
    pub wording: Wording,
    design: Design,
}

impl Protocol {
    pub fn read(source: Source) -> Result<Self> {
        let document = Document::parse(source)?;
        let (file, design) = Study::read(&document.table).map_err(|problem| document.explain(problem))?;
        Ok(Self { title: file.title, steps: file.step, wording: file.wording, design })
    }

    pub fn factors(&self) -> &[Factor] {
        &self.design.factors
    }

    /// `number` counts from 1, as in the data.
    pub fn step(&self, number: usize) -> Option<&Step> {
        self.steps.get(number.checked_sub(1)?)
    }

    pub fn items(&self, step: usize) -> &[Item] {
        self.step(step).map_or(&[], |step| &step.items)
    }
}
