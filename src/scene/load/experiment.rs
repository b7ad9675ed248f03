//! Reads a scene's rules and measures, with the values that its variables have.

use serde::Deserialize;

use super::variables::fill_table;
use crate::Scene;
use crate::tables::measure::MeasureEntry;
use crate::tables::rule::RuleEntry;
use crate::tables::state::find_id;
use crate::target::Target;
use assets::source::decode;
use base::check::{Checked, Problem, check_name, require};

const MOST_ENTRIES: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    rule: Vec<RuleEntry>,
    measure: Vec<MeasureEntry>,
}

fn check_ids(noun: &str, ids: &[&str]) -> Checked {
    let help = format!("the limit is {MOST_ENTRIES}: remove some");
    require(ids.len() <= MOST_ENTRIES, noun, format!("the scene has {} {noun}s", ids.len()), help)?;
    for (index, id) in ids.iter().enumerate() {
        let key = format!("{noun}.{index}.id");
        check_name(&key, id)?;
        let is_new = !ids[..index].iter().any(|other| other.eq_ignore_ascii_case(id));
        require(is_new, key, format!("the id `{id}` is taken"), format!("give each {noun} its own"))?;
    }
    Ok(())
}

impl Scene {
    /// Once all the agents are there.
    pub(super) fn link_experiment(&mut self) -> Checked {
        let mut table = self.experiment.written.clone();
        fill_table(&mut table, &self.experiment.variables)?;
        let Written { rule, measure } = decode(table)?;
        check_ids("rule", &Vec::from_iter(rule.iter().map(|it| it.id.as_str())))?;
        check_ids("measure", &Vec::from_iter(measure.iter().map(|it| it.id.as_str())))?;
        self.experiment.rules = self.link_rules(&rule)?;
        self.experiment.measures = self.link_measures(&measure)?;
        Ok(())
    }

    /// The same scene for one trial, in which these variables have these values.
    pub fn with_drawn(&self, values: &[(String, f64)]) -> Checked<Self> {
        let mut scene = self.clone();
        for (name, value) in values {
            let known: Vec<_> = self.experiment.variables.keys().collect();
            let variable = scene.experiment.variables.get_mut(name);
            *variable.ok_or_else(|| Problem::unknown(name, "variable", name, &known))? = (*value).into();
            let help = "only rules and measures can use a drawn value: make this a factor";
            require(
                !self.experiment.used_elsewhere.contains(name),
                name,
                format!("`{name}` is used outside the rules"),
                help,
            )?;
        }
        scene.link_experiment()?;
        Ok(scene)
    }

    /// An agent, an object or an exhibit.
    pub(super) fn find_thing(&self, key: &str, id: &str) -> Checked<Target> {
        let things = (0..self.agents.len()).map(Target::Agent).chain((0..self.objects.len()).map(Target::Object));
        let things: Vec<_> = things.chain((0..self.exhibits.len()).map(Target::Exhibit)).collect();
        Ok(things[find_id(key, "agent, object or exhibit", id, things.iter().map(|thing| thing.id(self)))?])
    }

    pub(super) fn find_area(&self, key: &str, id: &str) -> Checked<usize> {
        find_id(key, "area", id, self.areas.iter().map(|area| area.id.as_str()))
    }
}
