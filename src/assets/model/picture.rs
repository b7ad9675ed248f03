//! A texture's image, kept as the file has it until something draws it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use anyhow::{Result, anyhow};
use glam::Vec4;
use image::RgbaImage;

use crate::source::glb::decode_image;
use base::hash::fingerprint;

pub struct TextureImage {
    pub fingerprint: String,
    number: usize,
    bytes: Vec<u8>,
    decoded: OnceLock<Result<(RgbaImage, Vec4), String>>,
}

impl TextureImage {
    /// Models that hold the same image share one copy of it.
    pub(super) fn shared(bytes: &[u8], number: usize) -> Arc<Self> {
        static KNOWN: Mutex<BTreeMap<String, Weak<TextureImage>>> = Mutex::new(BTreeMap::new());
        let fingerprint = fingerprint(bytes);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entry(fingerprint.clone()).or_default();
        entry.upgrade().unwrap_or_else(|| {
            let picture = Arc::new(Self { fingerprint, number, bytes: bytes.into(), decoded: OnceLock::new() });
            *entry = Arc::downgrade(&picture);
            picture
        })
    }

    pub(super) fn decode(&self) -> Result<()> {
        let decode = || {
            let pixels = decode_image(&self.bytes, self.number).map_err(|error| error.to_string())?.into_rgba8();
            let mean = mean_color(&pixels);
            Ok((pixels, mean))
        };
        self.decoded.get_or_init(decode).as_ref().map(drop).map_err(|message| anyhow!("{message}"))
    }

    pub fn pixels(&self) -> Option<&RgbaImage> {
        Some(&self.decoded.get()?.as_ref().ok()?.0)
    }

    /// The linear colour of what is opaque, and the share that is.
    pub(super) fn mean(&self) -> Option<Vec4> {
        Some(self.decoded.get()?.as_ref().ok()?.1)
    }
}

fn mean_color(image: &RgbaImage) -> Vec4 {
    let (mut sum, mut count) = (Vec4::ZERO, 0.0);
    // A prime step does not fall in with a pattern.
    for pixel in image.pixels().step_by(61) {
        let color = Vec4::from(pixel.0.map(f32::from)) / 255.0;
        sum += (color.truncate().powf(2.2) * color.w).extend(color.w);
        count += 1.0;
    }
    (sum.truncate() / sum.w.max(1e-3)).extend(sum.w / count)
}
