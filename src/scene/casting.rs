//! Who plays which agent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Scene;
use assets::source::with_slashes;
use base::seed;

/// Makes a character that is given as a file relative to `folder`; names stay as they are.
pub fn resolve_character(character: &mut String, folder: &Path) {
    let extension = Path::new(character).extension().unwrap_or_default();
    if ["glb", "gltf", "vrm"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        *character = folder.join(with_slashes(character.as_ref())).to_string_lossy().into();
    }
}

/// Every character that may appear in these scenes, with the name that the data gives it. That of a file has no folder.
pub fn character_labels<'a>(
    scenes: impl Iterator<Item = &'a Scene> + Clone,
    default_cast: &'a [String],
) -> BTreeMap<String, String> {
    // A replay looks for the participant's own body under its plain name.
    let avatars = scenes.clone().filter_map(|scene| scene.user.avatar.character(true));
    let mut labels = BTreeMap::new();
    for name in avatars.chain(scenes.flat_map(|scene| scene.characters(default_cast)).map(String::as_str)) {
        if !labels.contains_key(name) {
            let file = Path::new(name).file_name().unwrap_or_default().to_string_lossy().into_owned();
            let mut choices = [file.clone()].into_iter().chain((2..).map(|number| format!("{number}-{file}")));
            let label = choices.find(|label| !labels.values().any(|taken| taken == label));
            labels.insert(name.to_owned(), label.unwrap_or(file));
        }
    }
    labels
}

impl Scene {
    /// A character for each agent. Nobody plays twice before everybody has played once.
    pub fn casting(&self, default_cast: &[String], seed: u64) -> Vec<String> {
        let cast = if self.cast.is_empty() { default_cast } else { &self.cast };
        let is_named = |name: &String| self.agents.iter().any(|agent| agent.character.as_ref() == Some(name));
        let mut queue: Vec<_> =
            seed::shuffled(seed, "cast", cast.len()).into_iter().map(|index| &cast[index]).collect();
        queue.sort_by_key(|name| is_named(name));
        let mut seen = BTreeSet::new();
        queue.retain(|name| seen.insert(*name));
        let mut queue = queue.into_iter().cycle();
        let pick = |agent: &super::Agent| agent.character.as_ref().or_else(|| queue.next()).cloned();
        self.agents.iter().map(pick).map(Option::unwrap_or_default).collect()
    }

    /// Says so if some people share a face. That is the same for every seed.
    pub fn twins(&self, default_cast: &[String]) -> Option<String> {
        let (people, faces) = (self.agents.len(), BTreeSet::from_iter(self.casting(default_cast, 0)).len());
        (faces < people).then(|| {
            format!(
                "the scene `{}` has {people} people and only {faces} {} to play them, so some have the same face. \
                 To avoid that, name {people} characters in `cast`, and give no two agents the same one",
                self.name,
                if faces == 1 { "character" } else { "characters" },
            )
        })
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
        assert_eq!(scene.twins(&cast), None);
        assert!(scene.twins(&cast[1..]).unwrap().contains("7 people and only 6 characters"));
    }

    #[test]
    fn a_name_that_is_listed_twice_plays_no_sooner_again() {
        let (scene, cast) = (built_in_scene("crossing-flow"), "a a a b c d e f g".split(' ').map(String::from));
        let cast: Vec<_> = cast.collect();
        assert!((0..10).all(|seed| BTreeSet::from_iter(scene.casting(&cast, seed)).len() == 7));
    }
}
