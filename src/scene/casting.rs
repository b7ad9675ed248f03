//! Who plays which agent.

use std::path::Path;

use super::Scene;
use crate::seed;
use crate::source::with_slashes;

/// Makes a character that is given as a file relative to `folder`; names stay as they are.
pub fn resolve_character(character: &mut String, folder: &Path) {
    let extension = Path::new(character).extension().unwrap_or_default();
    if ["glb", "gltf", "vrm"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        *character = folder.join(with_slashes(character.as_ref())).to_string_lossy().into();
    }
}

impl Scene {
    /// A character for each agent. Nobody plays twice before everybody has played once.
    pub fn casting(&self, default_cast: &[String], seed: u64) -> Vec<String> {
        let cast = if self.cast.is_empty() { default_cast } else { &self.cast };
        let is_named = |name: &String| self.agents.iter().any(|agent| agent.character.as_ref() == Some(name));
        let mut queue: Vec<_> =
            seed::shuffled(seed, "cast", cast.len()).into_iter().map(|index| &cast[index]).collect();
        queue.sort_by_key(|name| is_named(name));
        let mut queue = queue.into_iter().cycle();
        let pick = |agent: &super::Agent| agent.character.as_ref().or_else(|| queue.next()).cloned();
        self.agents.iter().map(pick).map(Option::unwrap_or_default).collect()
    }

    /// Every character that `casting` may pick.
    pub fn characters<'a>(&'a self, default_cast: &'a [String]) -> impl Iterator<Item = &'a String> {
        let cast = if self.cast.is_empty() { default_cast } else { &self.cast };
        cast.iter().chain(self.agents.iter().filter_map(|agent| agent.character.as_ref()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::testing::built_in_scene;

    #[test]
    fn a_large_enough_cast_shows_no_twins() {
        let cast: Vec<_> = (0..7).map(|number| number.to_string()).collect();
        let mut scene = built_in_scene("crossing-flow");
        scene.agents[3].character = Some("5".into());
        let castings: BTreeSet<_> = (0..10).map(|seed| scene.casting(&cast, seed)).collect();
        assert!(castings.len() > 5);
        for casting in castings {
            assert_eq!(casting[3], "5");
            assert_eq!(casting.iter().collect::<BTreeSet<_>>().len(), 7);
        }
    }
}
