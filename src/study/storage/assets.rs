//! A study's copies of the models, characters and clips that its sessions ran: each once, named by its content.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::disk::write_whole;
use crate::format::AssetCopy;
use crate::portable::stand_in;
use assets::source::{Asset, Copies, read};
use base::hash::fingerprint;

/// No participant's id starts with `_`.
pub const STORE: &str = "_assets";
/// Among a session's files, which copy each name stood for.
const LIST: &str = "assets.json";

/// The copies that one session or simulation ran with.
#[derive(Clone, Default)]
pub struct AssetList(BTreeSet<AssetCopy>);

impl AssetList {
    /// Copies into the store of `folder` what it lacks.
    pub fn store<'a>(folder: &Path, assets: impl IntoIterator<Item = &'a Asset>) -> Result<Self> {
        let mut list = Self::default();
        for Asset { kind, scene, name, fingerprint: expected, extension, read, .. } in assets {
            let extension: String = extension.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
            let file = format!("{expected}.{}", if extension.is_empty() { "bin" } else { &extension });
            let path = folder.join(STORE).join(&file);
            if !path.is_file() {
                let bytes = read()?;
                ensure!(fingerprint(&bytes) == *expected, "`{name}` changed while it was read. Start again");
                fs::create_dir_all(folder.join(STORE)).and_then(|()| write_whole(&path, &bytes)).with_context(
                    || format!("cannot keep a copy of `{name}` as `{}`. Free some space", path.display()),
                )?;
            }
            let name = stand_in(name).unwrap_or_else(|| name.clone());
            list.0.insert(AssetCopy { scene: scene.clone(), kind: (*kind).into(), name, file });
        }
        Ok(list)
    }

    pub fn write(&self, files: &Path) -> Result<()> {
        let path = files.join(LIST);
        let text = serde_json::to_vec_pretty(&self.0)?;
        write_whole(&path, &text).with_context(|| format!("cannot write `{}`", path.display()))
    }

    /// The copies that are at hand for a scene, in a store above the session's `files`. Format 1 has none.
    pub fn copies(files: &Path, scene: &str) -> Result<Copies> {
        let path = files.join(LIST);
        if !path.exists() {
            return Ok(Copies::default());
        }
        let list: BTreeSet<AssetCopy> = serde_json::from_str(&encoding_rs::UTF_8.decode(&read(&path)?).0)
            .with_context(|| format!("cannot read `{}`. Restore it from a backup", path.display()))?;
        let find = |AssetCopy { kind, name, file, .. }: AssetCopy| {
            let file = Path::new(&file).file_name()?;
            let mut places = files.ancestors().map(|folder| folder.join(STORE).join(file));
            Some((kind.into(), name, places.find(|path| path.is_file())?))
        };
        Ok(list.into_iter().filter(|it| it.scene.is_empty() || it.scene == scene).filter_map(find).collect())
    }
}
