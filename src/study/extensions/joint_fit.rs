//! A lab's own parameters of the joint model.

use super::Extension;
use assets::source::{Kind, Source};
use base::hash::fingerprint;
use scene::Scene;

pub(crate) const FILE_KEY: &str = "joint.fit";

pub(super) struct JointFit;

impl Extension for JointFit {
    fn file_key(&self) -> Option<(&'static str, Kind)> {
        Some((FILE_KEY, Kind::Fit))
    }

    fn file<'a>(&self, scene: &'a Scene) -> Option<(&'a Source, String)> {
        let file = scene.joint.fit_file.as_ref()?;
        Some((&file.source, fingerprint(file.keys.to_string().as_bytes())))
    }
}
