//! A session's `assets.json`, which is a sorted list of `AssetCopy`.

use serde::{Deserialize, Serialize};

/// Which file of the study's store a name stood for.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct AssetCopy {
    /// Empty if the name means the same in every scene.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub scene: String,
    pub kind: AssetKind,
    pub name: String,
    pub file: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AssetKind {
    Model,
    Character,
    Motion,
    Speech,
}
