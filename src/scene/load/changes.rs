//! Lays a condition's `set` table over a scene.

use toml::{Table, Value};

use base::check::{Checked, Problem};

/// Tables merge and other values replace. In a list such as `agent`, a key picks entries:
/// by id, by number from 1, or `all`.
pub fn apply(scene: &mut Table, changes: &Table) -> Checked {
    for (key, change) in changes {
        // A quoted "atom.range_m" means the same as the bare atom.range_m.
        if let Some((outer, inner)) = key.split_once('.') {
            let nested = Table::from_iter([(inner.to_owned(), change.clone())]);
            apply(scene, &Table::from_iter([(outer.to_owned(), Value::Table(nested))]))?;
            continue;
        }
        match (scene.get_mut(key), change) {
            (Some(Value::Table(table)), Value::Table(changes)) => apply(table, changes)?,
            (Some(Value::Array(entries)), Value::Table(changes)) => apply_to_list(key, entries, changes)?,
            (_, Value::Table(changes)) => {
                let mut table = Table::new();
                apply(&mut table, changes)?;
                scene.insert(key.clone(), Value::Table(table));
            }
            _ => {
                scene.insert(key.clone(), change.clone());
            }
        }
    }
    Ok(())
}

fn apply_to_list(noun: &str, entries: &mut [Value], changes: &Table) -> Checked {
    let mut picks = Table::new();
    apply(&mut picks, changes)?;
    let name = |(index, entry): (usize, &Value)| {
        entry.get("id").and_then(Value::as_str).map_or((index + 1).to_string(), String::from)
    };
    let names: Vec<_> = entries.iter().enumerate().map(name).chain(["all".into()]).collect();
    // What is said of one entry wins over what is said of all.
    for (pick, change) in
        picks.iter().filter(|(pick, _)| *pick == "all").chain(picks.iter().filter(|(pick, _)| *pick != "all"))
    {
        let numbered = pick.parse::<usize>().ok().and_then(|number| names[..entries.len()].get(number.checked_sub(1)?));
        let pick = numbered.filter(|_| !names.contains(pick)).unwrap_or(pick);
        let Some(change) = change.as_table().filter(|_| names.contains(pick)) else {
            let mut problem = Problem::unknown(noun, noun, pick, &names);
            problem.help += &format!(". Write {noun}.NAME.KEY = VALUE");
            return Err(problem);
        };
        let picked = entries.iter_mut().zip(&names).filter(|(_, name)| pick == "all" || pick == *name);
        for table in picked.filter_map(|(entry, _)| entry.as_table_mut()) {
            apply(table, change)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENE: &str = "agent = [{id = 'a', speed = 1}, {id = 'b'}]\nobstacle = [{}]\natom = {x = 1, y = 2}";

    fn changed(changes: &str) -> Checked<Table> {
        let mut scene = SCENE.parse().unwrap();
        apply(&mut scene, &changes.parse().unwrap()).map(|()| scene)
    }

    #[test]
    fn a_change_reaches_any_key_and_leaves_the_rest() {
        let changes = "agent.1.speed = 4\nagent.all.speed = 2\n'agent.b.goal' = [1, 2]\nobstacle.1.height_m = 3\natom.y = 5\n'pedvr.z' = 7";
        let expected = "agent = [{id = 'a', speed = 4}, {id = 'b', speed = 2, goal = [1, 2]}]
            obstacle = [{height_m = 3}]\natom = {x = 1, y = 5}\npedvr = {z = 7}";
        assert_eq!(changed(changes).unwrap(), expected.parse().unwrap());
    }

    #[test]
    fn a_change_to_nobody_is_refused() {
        assert_eq!(changed("agent.c.speed = 2").unwrap_err().message, "unknown agent `c`");
    }
}
