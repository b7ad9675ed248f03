//! Brings a file, or a folder of them, into the library.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::library::is_gltf;
use super::{Library, clips, fbx, glb};
use crate::source::{has_extension, read};

pub fn run(library: &Library, path: &Path, progress: &mut dyn FnMut(&str)) -> Result<Vec<String>> {
    if path.is_dir() {
        return folder(library, path, progress);
    }
    ensure!(path.exists(), "there is no file or folder `{}`. Check its name", path.display());
    if let Some(name) = clips::wanted_name(path) {
        let clip = clips::convert(path).with_context(|| format!("cannot import `{}`", path.display()))?;
        store_clip(library, name, &clip, progress)?;
        return Ok(Vec::new());
    }
    let converted = convert(library, path, &[]).with_context(|| format!("cannot import `{}`", path.display()))?;
    Ok(vec![converted.store(library, progress)?])
}

fn folder(library: &Library, folder: &Path, progress: &mut dyn FnMut(&str)) -> Result<Vec<String>> {
    // Leaves out `.git`, and the `._` files that macOS puts in archives.
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let (mut names, mut has_clips) = (Vec::new(), false);
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if let Some(name) = clips::wanted_name(entry.path()) => match clips::convert(entry.path()) {
                Ok(clip) => {
                    store_clip(library, name, &clip, progress)?;
                    has_clips = true;
                }
                Err(error) => progress(&format!("skipped `{}`: {error:#}", entry.path().display())),
            },
            Ok(entry) if entry.file_type().is_file() && is_model(entry.path()) => {
                match convert(library, entry.path(), &names) {
                    // A disk that refuses one character will refuse the rest, so that ends the import.
                    Ok(converted) => names.push(converted.store(library, progress)?),
                    Err(error) => progress(&format!("skipped `{}`: {error:#}", entry.path().display())),
                }
            }
            Ok(_) => {}
            Err(error) => progress(&format!("skipped: {error}")),
        }
    }
    ensure!(
        has_clips || !names.is_empty(),
        "there is no character to import in `{}`. Give a folder with FBX, glTF or VRM avatars in it, such as Rocketbox's \
         `Assets/Avatars`",
        folder.display()
    );
    Ok(names)
}

fn store_clip(library: &Library, name: &str, clip: &[u8], progress: &mut dyn FnMut(&str)) -> Result<()> {
    library.write(&library.clip_file(name), clip)?;
    progress(&format!("imported the motion clip {name}"));
    Ok(())
}

fn is_model(path: &Path) -> bool {
    has_extension(path, "fbx") || is_gltf(path)
}

/// A character that is known to load.
struct Converted {
    name: String,
    glb: Vec<u8>,
    warnings: Vec<String>,
}

fn convert(library: &Library, path: &Path, taken: &[String]) -> Result<Converted> {
    ensure!(is_model(path), "it is not an .fbx, .glb, .gltf or .vrm file. Give one of those, or a folder of them");
    let name = path.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches('.').to_owned();
    ensure!(!library.built_in().contains(&name), "a built-in character is called `{name}`. Rename the file");
    ensure!(!taken.contains(&name), "another file here is called `{name}` too. Rename one of them");
    let mut warnings = Vec::new();
    let mut glb = read(path)?;
    if has_extension(path, "fbx") {
        glb = fbx::read(&glb, path.parent().unwrap_or(path), &mut warnings)?.to_glb()?;
    }
    let glb = glb::self_contained(glb, path)?;
    warnings.extend(glb::load(&glb)?.warnings);
    Ok(Converted { name, glb, warnings })
}

impl Converted {
    fn store(self, library: &Library, progress: &mut dyn FnMut(&str)) -> Result<String> {
        library.store(&self.name, &self.glb)?;
        progress(&format!("imported {}", self.name));
        for warning in &self.warnings {
            progress(&format!("  {warning}"));
        }
        Ok(self.name)
    }
}
