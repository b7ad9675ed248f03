//! Checks a scene's guide, and reads its fit.

use std::path::Path;

use crate::parameters::guide_model::GuideModel;
use crate::{Agent, Guide};
use assets::source::{Document, Kind, Source, decode};
use base::check::{Checked, Problem, check_range};

impl Guide {
    /// Checks its keys, reads its fit from beside the scene, and returns it as an agent.
    pub(super) fn complete(&mut self, folder: &Path) -> Checked<Agent> {
        check_range("speed", self.speed, 0.1..=5.0)?;
        for (table, checked) in [
            ("interest", self.interest.check()),
            ("paval", self.paval.check()),
            ("annealing", self.annealing.check()),
            ("fru", self.fru.check()),
            ("company", self.company.check()),
            ("moving", self.moving.check()),
        ] {
            checked.map_err(|problem| problem.under(table))?;
        }
        if let Some(path) = &self.fit {
            let help = "name a file that `copresence study fit` wrote, by its path from this file's folder";
            let (model, source) =
                read_fit(path, folder).map_err(|error| Problem::new("fit", format!("{error:#}"), help))?;
            self.model = model;
            self.fit_source = Some(source);
        }
        let standing = Agent::standing(Self::ID.into(), self.position, self.heading_deg);
        Ok(Agent { character: self.character.clone(), speed: self.speed, gives_way: self.gives_way, ..standing })
    }
}

/// Reads a file of the guide's coefficients.
pub fn read_fit(path: &Path, folder: &Path) -> anyhow::Result<(GuideModel, Source)> {
    let document = Document::parse(Source::open(Kind::Fit, path, folder)?)?;
    let model: GuideModel = decode(document.table.clone()).map_err(|problem| document.explain(problem))?;
    model.check().map_err(|problem| document.explain(problem))?;
    Ok((model, document.source))
}
