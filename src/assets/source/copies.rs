//! Kept copies of models, characters and clips, which stand in for the files that a scene names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::read;
use base::hash::fingerprint;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AssetKind {
    Model,
    Character,
    Motion,
    /// A clip of speech, or its timings.
    Speech,
}

/// Something that a scene runs with, and the way to its bytes.
pub struct Asset {
    pub kind: AssetKind,
    /// Empty if its name means the same in every scene.
    pub scene: String,
    pub name: String,
    pub fingerprint: String,
    pub extension: String,
    pub is_built_in: bool,
    pub read: Box<dyn Fn() -> Result<Vec<u8>>>,
}

impl Asset {
    /// `read` is called now for the fingerprint, and again if a copy has to be made.
    pub fn new(
        kind: AssetKind,
        name: &str,
        extension: &str,
        read: impl Fn() -> Result<Vec<u8>> + 'static,
    ) -> Result<Self> {
        Ok(Self {
            kind,
            scene: String::new(),
            name: name.into(),
            fingerprint: fingerprint(&read()?),
            extension: extension.into(),
            is_built_in: false,
            read: Box::new(read),
        })
    }
}

/// Each file is named by its fingerprint.
#[derive(Clone, Debug, Default)]
pub struct Copies(Arc<BTreeMap<(AssetKind, String), PathBuf>>);

impl FromIterator<(AssetKind, String, PathBuf)> for Copies {
    fn from_iter<I: IntoIterator<Item = (AssetKind, String, PathBuf)>>(copies: I) -> Self {
        Self(Arc::new(copies.into_iter().map(|(kind, name, path)| ((kind, name), path)).collect()))
    }
}

impl Copies {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self, kind: AssetKind) -> impl Iterator<Item = &str> {
        self.0.keys().filter(move |(other, _)| *other == kind).map(|(_, name)| name.as_str())
    }

    pub fn path(&self, kind: AssetKind, name: &str) -> Option<&Path> {
        self.0.get(&(kind, name.into())).map(PathBuf::as_path)
    }

    /// None if there is no copy of that name.
    pub fn read(&self, kind: AssetKind, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.path(kind, name) else { return Ok(None) };
        let bytes = read(path)?;
        ensure!(
            path.file_stem().is_some_and(|stem| *stem == *fingerprint(&bytes)),
            "`{}`, the kept copy of `{name}`, is damaged. Restore it from a backup",
            path.display()
        );
        Ok(Some(bytes))
    }
}

/// Where a scene's models are looked for: among its copies, among the built-in ones, and from its folder.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    pub folder: PathBuf,
    pub copies: Copies,
}
