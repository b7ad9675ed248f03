//! The scene's guide.

use std::path::{Path, PathBuf};

use glam::Vec2;
use serde::Deserialize;

use super::{Agent, Scene, point};
use crate::parameters::guide_model::GuideModel;
use crate::parameters::method::GuideMethod;
use crate::parameters::{annealing, company, fru, interest, moving, paval};
use assets::source::{Document, Kind, Source, decode};
use base::check::{Checked, Problem, check_range};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    #[serde(deserialize_with = "point")]
    pub position: Vec2,
    #[serde(default)]
    pub heading_deg: f32,
    pub character: Option<String>,
    #[serde(default)]
    pub method: GuideMethod,
    #[serde(default = "brisk_speed")]
    pub speed: f32,
    gives_way: Option<bool>,
    /// A file that holds `model`, in the place of the paper's.
    fit: Option<PathBuf>,
    #[serde(skip)]
    pub fit_source: Option<Source>,
    #[serde(skip)]
    pub model: GuideModel,
    #[serde(default)]
    pub interest: interest::Parameters,
    #[serde(default)]
    pub paval: paval::Parameters,
    #[serde(default)]
    pub annealing: annealing::Parameters,
    #[serde(default)]
    pub fru: fru::Parameters,
    #[serde(default)]
    pub company: company::Parameters,
    #[serde(default)]
    pub moving: moving::Parameters,
}

/// It has to gain on a user who walks.
fn brisk_speed() -> f32 {
    1.4
}

impl Guide {
    const ID: &str = "guide";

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
            (self.model, self.fit_source) = (model, Some(source));
        }
        let standing = Agent::standing(Self::ID.into(), self.position, self.heading_deg);
        Ok(Agent { character: self.character.clone(), speed: self.speed, gives_way: self.gives_way, ..standing })
    }
}

pub fn read_fit(path: &Path, folder: &Path) -> anyhow::Result<(GuideModel, Source)> {
    let document = Document::parse(Source::open(Kind::Fit, path, folder)?)?;
    let model = decode(document.table.clone()).and_then(|model: GuideModel| model.check().map(|()| model));
    Ok((model.map_err(|problem| document.explain(problem))?, document.source))
}

impl Scene {
    /// The guide's index among the agents.
    pub fn guide_index(&self) -> Option<usize> {
        self.guide.as_ref().and(self.agents.iter().position(|agent| agent.id == Guide::ID))
    }

    /// The exhibits that a tour takes in, by index: those with a commentary, or all if none has one.
    pub fn sights(&self) -> Vec<usize> {
        let is_narrated = |index: &usize| self.exhibits[*index].is_narrated();
        let all = 0..self.exhibits.len();
        if all.clone().any(|index| is_narrated(&index)) { all.filter(is_narrated).collect() } else { all.collect() }
    }
}
