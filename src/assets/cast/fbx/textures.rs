//! Finds an FBX file's textures. The paths in it are those of the artist's machine, so only the
//! file's stem counts.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::DynamicImage;

use crate::source::has_extension;

/// Rocketbox's layout comes first.
const FOLDERS: [&str; 5] = ["../Textures", "../textures", ".", "Textures", "textures"];
/// Lossless before lossy.
const EXTENSIONS: [&str; 4] = ["tga", "png", "jpg", "jpeg"];

pub struct TextureFiles {
    files: Vec<PathBuf>,
}

impl TextureFiles {
    pub fn around(folder: &Path) -> TextureFiles {
        let entries = FOLDERS.iter().flat_map(|relative| fs::read_dir(folder.join(relative))).flatten().flatten();
        TextureFiles { files: entries.map(|entry| entry.path()).collect() }
    }

    /// An error is worded as the start of a warning.
    pub fn decode(&self, texture: &ufbx::Texture) -> Result<DynamicImage> {
        let path = if texture.filename.is_empty() { &texture.absolute_filename } else { &texture.filename };
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let unreadable = || format!("`{name}` is not a readable TGA, PNG or JPEG image");
        if !texture.content.is_empty() {
            return decode(&texture.content).with_context(unreadable);
        }
        let stem = Path::new(name).file_stem();
        let same_stem = |file: &Path| file.file_stem().zip(stem).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
        let with = |extension| self.files.iter().find(|file| has_extension(file, extension) && same_stem(file));
        let file = (EXTENSIONS.into_iter().find_map(with))
            .with_context(|| format!("`{name}` is neither in ../Textures nor beside the FBX file"))?;
        fs::read(file).ok().and_then(|bytes| decode(&bytes)).with_context(unreadable)
    }
}

fn decode(bytes: &[u8]) -> Option<DynamicImage> {
    // TGA alone has no signature.
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    image::load_from_memory_with_format(bytes, format.unwrap_or(image::ImageFormat::Tga)).ok()
}
