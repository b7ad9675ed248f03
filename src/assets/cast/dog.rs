//! The sidekick's model, which tools/dog makes.

use anyhow::Result;

use super::{Part, detail, glb};
use animation::dog::DogRig;

/// As a [`super::Character`], but on four legs.
pub struct DogModel {
    pub rig: DogRig,
    pub parts: Vec<Part>,
    pub images: Vec<image::RgbaImage>,
    /// There is one dog, and it is always near, so it has only its full mesh.
    pub levels: [detail::Level; 1],
}

impl DogModel {
    pub fn load() -> Result<Self> {
        let (parts, images, joints) = glb::load_non_human(include_bytes!("../../../assets/sidekick/dog.glb"))?;
        let full = detail::Level { error_m: 0.0, indices: parts.iter().map(|part| part.indices.clone()).collect() };
        Ok(Self { rig: DogRig::new(&joints)?, parts, images, levels: [full] })
    }
}
