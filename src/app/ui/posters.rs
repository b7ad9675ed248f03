//! The scenes that the lobby offers, with the pictures that `tools/lobby-pictures` takes of them.

use egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};

pub struct Poster {
    pub scene: &'static str,
    pub label: &'static str,
    jpeg: &'static [u8],
}

macro_rules! poster {
    ($scene:literal, $label:literal) => {
        Poster { scene: $scene, label: $label, jpeg: include_bytes!(concat!("../../../assets/lobby/", $scene, ".jpg")) }
    };
}

pub const POSTERS: [Poster; 12] = [
    poster!("standing-agents", "Standing agents"),
    poster!("crossing-flow", "Crossing flow"),
    poster!("antipodal-circle", "Antipodal circle"),
    poster!("crosswalk", "Crosswalk"),
    poster!("museum", "Museum"),
    poster!("gym", "Gym"),
    poster!("factory", "Factory"),
    poster!("sidekick", "The dog"),
    poster!("beer-garden", "Beer garden"),
    poster!("street", "High street"),
    poster!("interview", "Interview"),
    poster!("training-room", "One person"),
];

impl Poster {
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
