//! Ways to write that a kill or a power cut cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// A reader, or a kill, finds the old file or the new one and never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let fresh = path.with_added_extension("new");
    let write = || {
        let mut file = File::create(&fresh)?;
        file.write_all(bytes).and_then(|()| file.sync_data())?;
        drop(file);
        fs::rename(&fresh, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&fresh)))
}

/// Makes a new name outlast a power cut. Windows cannot open a folder, and NTFS logs names itself.
pub fn sync_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Windows refuses while a file inside is open, as a virus scanner has every new file for a moment.
pub fn rename_folder(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 0..40 {
        match fs::rename(from, to) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                std::thread::sleep(Duration::from_millis(50))
            }
            done => return done,
        }
    }
    fs::rename(from, to)
}
