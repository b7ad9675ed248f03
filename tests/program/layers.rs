//! The compiler keeps each crate to what its manifest lists. These tests keep the manifests to the layers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml::Table;

const DEVICES: [&str; 9] = ["alsa", "ash", "egui", "egui-wgpu", "egui-winit", "openxr", "wgpu", "winit", "x11rb"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn manifest(folder: &Path) -> Table {
    std::fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap()
}

/// Our own crates with their folders, in the order in which the workspace lists them.
fn layers() -> Vec<(String, PathBuf)> {
    let manifest = manifest(root());
    let listed = manifest["workspace"]["dependencies"].as_table().unwrap();
    listed.iter().filter_map(|(name, it)| Some((name.clone(), root().join(it.get("path")?.as_str()?)))).collect()
}

/// For the program and for the tests, on any system.
fn dependencies(folder: &Path) -> Table {
    let manifest = manifest(folder);
    let targets = manifest.get("target").and_then(|it| it.as_table()).into_iter().flat_map(Table::values);
    let holders = targets.filter_map(|it| it.as_table()).chain([&manifest]);
    let lists = holders.flat_map(|it| ["dependencies", "dev-dependencies"].map(|key| it.get(key)?.as_table().cloned()));
    lists.flatten().flatten().collect()
}

#[test]
fn a_crate_uses_only_those_before_it_and_none_before_render_uses_a_device() {
    let layers = layers();
    let render = layers.iter().position(|(name, _)| name == "render").unwrap();
    assert_eq!(layers.len() + 1, std::fs::read_dir(root().join("src")).unwrap().count());
    for (index, (name, folder)) in layers.iter().enumerate() {
        for (used, how) in dependencies(folder) {
            assert!(layers[index..].iter().all(|(later, _)| *later != used), "{name} uses {used}");
            let is_device = DEVICES.contains(&used.as_str()) || used == "rodio" && how.get("features").is_some();
            assert!(index >= render || !is_device, "{name} uses {used}");
        }
    }
}

/// Which of a crate's other folders the files in `folder` import from.
fn imported_folders(folder: &Path) -> BTreeSet<String> {
    let mut imported = BTreeSet::new();
    for (path, bytes) in crate::support::files(folder) {
        if path.iter().any(|part| part == "tests" || part == "tests.rs") {
            continue;
        }
        let text = String::from_utf8_lossy(&bytes);
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let depth = path.iter().count() + usize::from(!path.ends_with("mod.rs"));
        for start in ["use crate::".to_owned(), format!("use {}", "super::".repeat(depth))] {
            let paths = code.split(&start).skip(1).filter_map(|rest| rest.split([':', ';']).next());
            imported.extend(paths.flat_map(|it| it.split(['{', '}', ',', ' '])).map(String::from));
        }
    }
    imported.retain(|name| !name.is_empty() && !folder.ends_with(name) && folder.with_file_name(name).is_dir());
    imported
}

#[test]
fn no_folders_inside_a_crate_import_each_other_in_a_circle() {
    let mut imports_seen = 0;
    for (name, folder) in layers() {
        let folders = std::fs::read_dir(folder).unwrap().flatten().filter(|entry| entry.path().is_dir());
        let mut left: BTreeMap<_, _> =
            folders.map(|it| (it.file_name().into_string().unwrap(), imported_folders(&it.path()))).collect();
        left.remove("tests");
        imports_seen += left.values().map(BTreeSet::len).sum::<usize>();
        while let Some(free) = left.keys().find(|it| left[*it].iter().all(|used| !left.contains_key(used))).cloned() {
            left.remove(&free);
        }
        assert!(left.is_empty(), "in {name}: {left:?}");
    }
    assert!(imports_seen > 10);
}
