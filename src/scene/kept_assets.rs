//! The models and clips that a scene runs with, for a session to keep.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::Scene;
use assets::model::StaticModel;
use assets::source::{Asset, AssetKind};
use assets::voice::{ClipStore, VoiceSource};

impl Scene {
    pub fn assets(&self) -> Result<Vec<Asset>> {
        let mut assets = Vec::new();
        for (reference, shape) in self.shapes().map(|shape| (&shape.reference, shape)).collect::<BTreeMap<_, _>>() {
            let (own, lookup) = (reference.clone(), self.lookup.clone());
            assets.push(Asset {
                kind: AssetKind::Model,
                scene: String::new(),
                name: reference.clone(),
                fingerprint: shape.fingerprint.clone(),
                extension: "glb".into(),
                is_built_in: shape.files.is_empty(),
                read: Box::new(move || StaticModel::glb(&own, &lookup)),
            });
        }
        let store = ClipStore::beside(&self.path, &self.lookup.copies);
        for commentary in self.commentaries() {
            if let VoiceSource::Piper { request, .. } = &commentary.origin {
                assets.extend(store.assets(request)?);
            }
        }
        for exhibit in &self.exhibits {
            let clip = exhibit.spoken.as_ref().and_then(|spoken| spoken.clip.clone());
            let Some((reference, clip)) = exhibit.clip.as_ref().zip(clip) else { continue };
            let extension = Path::new(&clip.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
            assets.push(Asset::new(AssetKind::Speech, &reference.to_string_lossy(), &extension, move || {
                Ok(clip.bytes())
            })?);
        }
        Ok(assets.into_iter().map(|asset| Asset { scene: self.name.clone(), ..asset }).collect())
    }
}
