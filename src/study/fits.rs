//! The guide's fits that a study uses.

use std::path::Path;

use toml::{Table, Value};

use super::Study;
use assets::source::Source;
use scene::Scene;
use scene::parameters::guide_model::GuideModel;

fn tables<'a>(table: &'a mut Table, key: &str) -> impl Iterator<Item = &'a mut Table> + use<'a> {
    table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_table_mut)
}

/// The study's table with each `guide.fit` that it sets made to start from `folder`, rather than from a scene's.
pub fn anchored(study: &Table, folder: &Path) -> Table {
    let anchor = |owner: &mut Table| {
        let Some(set) = owner.get_mut("set") else { return };
        let fit = match set.get("guide.fit") {
            Some(_) => set.get_mut("guide.fit"),
            None => set.get_mut("guide").and_then(|guide| guide.get_mut("fit")),
        };
        if let Some(Value::String(fit)) = fit
            && let Ok(path) = std::path::absolute(folder.join(&*fit))
        {
            *fit = path.to_string_lossy().into();
        }
    };
    let mut study = study.clone();
    tables(&mut study, "step").for_each(anchor);
    tables(&mut study, "factor").flat_map(|factor| tables(factor, "level")).for_each(anchor);
    study
}

impl Study {
    /// The name that `fits` gives this scene's, or else nothing.
    pub fn fit_of(&self, scene: &Scene) -> String {
        let Some(guide) = scene.guide.as_ref().filter(|guide| guide.fit_source.is_some()) else { return String::new() };
        self.fits().into_iter().find(|(.., model)| *model == guide.model).map(|(name, ..)| name).unwrap_or_default()
    }
    /// Each once, under a name of its own.
    pub fn fits(&self) -> Vec<(String, &Source, GuideModel)> {
        let mut fits: Vec<(String, &Source, GuideModel)> = Vec::new();
        for guide in self.scenes().filter_map(|(scene, _)| scene.guide.as_ref()) {
            let Some(source) = &guide.fit_source else { continue };
            let namesakes: Vec<_> = fits.iter().filter(|(_, other, _)| other.stem() == source.stem()).collect();
            if namesakes.iter().all(|(.., model)| *model != guide.model) {
                let number = if namesakes.is_empty() { String::new() } else { format!("-{}", namesakes.len() + 1) };
                fits.push((source.stem() + &number, source, guide.model));
            }
        }
        fits
    }
}
