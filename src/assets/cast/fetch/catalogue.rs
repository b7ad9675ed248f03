//! What Microsoft's repository holds, and where.

use anyhow::{Result, bail};

use crate::cast::clips::wanted_names;
use crate::mirror::{Checksum, RemoteFile};
use base::check::suggestion;

pub const MICROSOFT: &str = "https://raw.githubusercontent.com/microsoft/Microsoft-Rocketbox/{commit}";
/// The ids in `AVATARS` were read from this commit's tree.
const AVATAR_COMMIT: &str = "871aff6cae5a09f478f5c88f65a5a71636aabf46";
/// The clips and `_facial` files came later. No id is certain here, so none is checked.
const LATER_COMMIT: &str = "0943055db6ec570bcef9f2c8b41c9e5467c808f9";
/// Each avatar's folder, then an indented line for each file: its id and its path in that folder.
const AVATARS: &str = include_str!("../../../../assets/rocketbox-ids.txt");
/// Each folder of clips, then an indented line for each.
const CLIPS: &str = include_str!("../../../../assets/rocketbox-clips.txt");

/// Six women and six men, in everyday and office clothes.
pub const DEFAULT_AVATARS: [&str; 12] = [
    "Female_Adult_01",
    "Male_Adult_01",
    "Female_Adult_02",
    "Male_Adult_04",
    "Female_Adult_03",
    "Male_Adult_09",
    "Female_Adult_10",
    "Male_Adult_12",
    "Female_Adult_05",
    "Male_Adult_14",
    "Business_Female_01",
    "Business_Male_02",
];

pub fn unchecked(path: &str) -> RemoteFile {
    RemoteFile { commit: LATER_COMMIT, path: path.into(), checksum: None }
}

/// What is imported under one name.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub fbx: RemoteFile,
    /// The same person with blend shapes.
    pub facial: Option<RemoteFile>,
    pub textures: Vec<RemoteFile>,
    pub is_clip: bool,
}

fn avatars() -> Vec<Item> {
    let mut folders: Vec<(&str, Vec<RemoteFile>)> = Vec::new();
    for line in AVATARS.lines().filter(|line| !line.starts_with('#')) {
        match (line.trim_start().split_once(' '), folders.last_mut()) {
            (Some((id, file)), Some((folder, files))) => files.push(RemoteFile {
                commit: AVATAR_COMMIT,
                path: format!("Assets/Avatars/{folder}/{file}"),
                checksum: Some(Checksum::GitBlob(id)),
            }),
            _ => folders.push((line, Vec::new())),
        }
    }
    let item = |(_, mut files): (_, Vec<RemoteFile>)| {
        let fbx = files.remove(0);
        let facial = Some(unchecked(&fbx.path.replace(".fbx", "_facial.fbx")));
        Item { name: fbx.file_name().trim_end_matches(".fbx").into(), fbx, facial, textures: files, is_clip: false }
    };
    folders.into_iter().map(item).collect()
}

fn all_clips() -> Vec<Item> {
    let (mut folder, mut clips) = ("", Vec::<Item>::new());
    for line in CLIPS.lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix("  ") {
            None => folder = line,
            Some(name) => {
                let fbx = unchecked(&format!("Assets/Animations/{folder}/{name}.max.fbx"));
                clips.push(Item { name: name.into(), fbx, facial: None, textures: Vec::new(), is_clip: true });
            }
        }
    }
    clips
}

/// An avatar or a clip. Letter case does not matter. `NAME_facial` is an avatar under a second name.
pub fn item(name: &str) -> Result<Item> {
    let (all, lowercase) = ([avatars(), all_clips()].concat(), name.to_lowercase());
    let base = lowercase.strip_suffix("_facial");
    let Some(item) = all.iter().find(|item| item.name.eq_ignore_ascii_case(base.unwrap_or(name))).cloned() else {
        let names: Vec<_> = all.iter().map(|item| &item.name).collect();
        bail!(
            "Rocketbox has no avatar or clip `{name}`: {}. `cast fetch --list` names them all",
            suggestion(name, &names)
        )
    };
    Ok(match item.facial.clone().filter(|_| base.is_some()) {
        Some(fbx) => Item { name: format!("{}_facial", item.name), fbx, facial: None, ..item },
        None => item,
    })
}

/// Those that people move by of their own accord.
pub fn clips() -> impl Iterator<Item = Item> {
    all_clips().into_iter().filter(|clip| wanted_names().any(|name| name == clip.name))
}

/// The avatars', and then the clips'.
pub fn all_names() -> Vec<String> {
    avatars().into_iter().chain(all_clips()).map(|item| item.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_avatar_has_a_mesh_and_textures_with_ids() {
        assert_eq!(avatars().len(), 115);
        for Item { name, fbx, textures, .. } in avatars() {
            assert!(fbx.path.ends_with(&format!("/Export/{name}.fbx")) && textures.len() >= 2, "{name}");
            assert!(
                textures
                    .iter()
                    .chain([&fbx])
                    .all(|file| matches!(file.checksum, Some(Checksum::GitBlob(id)) if id.len() == 40))
            );
        }
        assert!(DEFAULT_AVATARS.iter().all(|name| item(name).is_ok_and(|item| item.name == *name)));
    }

    #[test]
    fn a_facial_file_is_unchecked_but_its_textures_are_not() {
        let Item { name, fbx, textures, .. } = item("male_child_01_Facial").unwrap();
        assert_eq!((name.as_str(), fbx.commit, fbx.checksum), ("Male_Child_01_facial", LATER_COMMIT, None));
        assert!(textures.iter().all(|file| file.commit == AVATAR_COMMIT && file.checksum.is_some()));
    }
}
