//! The scenes that the lobby offers, with the pictures that `tools/lobby-pictures` takes of them.

use egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};

pub struct GalleryEntry {
    pub scene: &'static str,
    pub label: &'static str,
    jpeg: &'static [u8],
}

macro_rules! entry {
    ($scene:literal, $label:literal) => {
        GalleryEntry {
            scene: $scene,
            label: $label,
            jpeg: include_bytes!(concat!("../../../assets/lobby/", $scene, ".jpg")),
        }
    };
}

pub const GALLERY: [GalleryEntry; 12] = [
    entry!("standing-agents", "Standing agents"),
    entry!("crossing-flow", "Crossing flow"),
    entry!("antipodal-circle", "Antipodal circle"),
    entry!("crosswalk", "Crosswalk"),
    entry!("museum", "Museum"),
    entry!("gym", "Gym"),
    entry!("factory", "Factory"),
    entry!("sidekick", "The dog"),
    entry!("beer-garden", "Beer garden"),
    entry!("street", "High street"),
    entry!("interview", "Interview"),
    entry!("training-room", "One person"),
];

impl GalleryEntry {
    /// It is decoded at its first use, and lasts as long as `context`.
    pub fn texture(&self, context: &Context) -> TextureId {
        let id = Id::unique(self.scene);
        if let Some(texture) = context.data(|data| data.get_temp::<TextureHandle>(id)) {
            return texture.id();
        }
        let pixels = image::load_from_memory(self.jpeg).expect("the built-in pictures are sound").into_rgb8();
        let image = ColorImage::from_rgb([pixels.width(), pixels.height()].map(|side| side as usize), &pixels);
        let texture = context.load_texture(self.scene, image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture.id()
    }
}
