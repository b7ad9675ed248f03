//! Keeps on disk what is slow to make from a scene's files. It can be deleted at any time.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use directories::ProjectDirs;

use base::hash::fingerprint;

/// Past this, the oldest files go.
const LIMIT_BYTES: u64 = 2 << 30;

pub fn folder() -> Option<PathBuf> {
    let given = env::var_os("COPRESENCE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    // A folder of its own, as a full cache is trimmed.
    Some(given.or_else(|| Some(ProjectDirs::from("", "", "copresence")?.cache_dir().into()))?.join("made"))
}

/// What `make` gave the last time. `kind` names the recipe with its version, and `source` all that goes into it.
pub fn keep(kind: &str, source: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    match folder() {
        Some(folder) => keep_in(&folder, &format!("{kind}-{source}"), LIMIT_BYTES, make),
        None => make(),
    }
}

fn keep_in(folder: &Path, name: &str, limit_bytes: u64, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    if let Some(kept) = read(&folder.join(name)) {
        return Ok(kept);
    }
    let made = make()?;
    if let Err(error) = write(folder, name, &made).and_then(|()| trim(folder, limit_bytes)) {
        log::warn!("cannot keep `{name}` in `{}`: {error}", folder.display());
    }
    Ok(made)
}

/// A file ends in its own fingerprint, so that one damaged by a power cut is made again.
fn read(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let checksum = bytes.split_off(bytes.len().checked_sub(fingerprint(&[]).len())?);
    (checksum == fingerprint(&bytes).as_bytes()).then_some(bytes)
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.write_all(fingerprint(bytes).as_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}

fn trim(folder: &Path, limit_bytes: u64) -> std::io::Result<()> {
    let metadata = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(metadata).collect();
    files.sort();
    let mut newer_bytes = 0;
    for (_, bytes, path) in files.into_iter().rev() {
        newer_bytes += bytes;
        if newer_bytes > limit_bytes {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thing_is_made_once_and_again_only_if_its_file_is_damaged_or_cannot_be_written() {
        let folder = tempfile::tempdir().unwrap();
        let get = |folder: &Path, byte| keep_in(folder, "a", 1000, || Ok(vec![byte; 100])).unwrap()[0];
        assert_eq!([get(folder.path(), 1), get(folder.path(), 2)], [1, 1]);
        let file = folder.path().join("a");
        for (byte, damage) in (3..).zip([vec![], vec![1; 60], vec![0; 124]]) {
            fs::write(&file, damage).unwrap();
            assert_eq!([get(folder.path(), byte), get(folder.path(), 9)], [byte; 2]);
        }
        assert_eq!([get(&file, 7), get(&file, 8)], [7, 8]);
    }

    #[test]
    fn a_full_cache_lets_its_oldest_file_go() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in (0..).zip(["c", "a", "b"]) {
            keep_in(folder.path(), name, 300, || Ok(vec![0; 100])).unwrap();
            let file = fs::File::options().write(true).open(folder.path().join(name)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000 + age)).unwrap();
        }
        assert_eq!(["c", "a", "b"].map(|name| folder.path().join(name).exists()), [false, true, true]);
    }
}
