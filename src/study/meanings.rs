//! One id means one thing throughout a study, because its answers are averaged.

use std::collections::BTreeMap;

use super::item::{Draft, Item};
use super::step::Step;
use base::check::{Checked, require};

/// Equal for two subscales whose scores may be averaged.
pub fn of_subscale(items: &[Item], name: &str) -> String {
    let own = items.iter().filter(|item| item.subscale.as_deref() == Some(name));
    let mut meanings: Vec<_> = own.map(Item::meaning).collect();
    meanings.sort();
    meanings.concat()
}

pub fn check(steps: &[Step]) -> Checked {
    let mut firsts = BTreeMap::new();
    let mut define = |key: &'static str, name: &str, meaning: String, [step, item]: [usize; 2], help: &str| {
        let (known, first) = firsts.entry((key, name.to_lowercase())).or_insert((meaning.clone(), step + 1));
        let message = format!("`{name}` means something else in step {first}");
        require(*known == meaning, format!("step.{step}.item.{item}.{key}"), message, help)
    };
    for (step, Step { items, .. }) in steps.iter().enumerate() {
        for (index, item) in items.iter().enumerate() {
            let help =
                "give this question an id of its own. To ask one again, repeat its type, text, scale and anchors";
            for id in item.coded(&Draft::Blank, false).into_iter().map(|row| row.item).chain([item.id.clone()]) {
                define("id", &id, item.meaning(), [step, index], help)?;
            }
        }
        for (index, name) in items.iter().enumerate().filter_map(|(index, it)| Some((index, it.subscale.as_ref()?))) {
            let help = "give this subscale a name of its own, or the same questions in both steps";
            define("subscale", name, of_subscale(items, name), [step, index], help)?;
        }
    }
    Ok(())
}
