//! The log for bug reports: the equipment, what the runtime did, libraries' warnings and panics.
//!
//! It is meant to be sent to strangers, so nothing that a participant gives is written to it, nor is the console copied.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use crate::cast::Library;

/// A full log takes the place of the one before, so there is twice this at most.
const MOST_BYTES: u64 = 1 << 20;
const LONGEST_ENTRY: usize = 1 << 14;

static HUSHES_PANICS: AtomicBool = AtomicBool::new(false);

pub fn path() -> Result<PathBuf> {
    Ok(Library::home()?.join("copresence.log"))
}

/// The file is not touched before there is something to write.
pub fn open() {
    let Ok(path) = path() else { return };
    env_logger::Builder::new()
        .parse_env(env_logger::Env::new().filter_or("COPRESENCE_LOG", "warn,egui_wgpu=error,copresence=info"))
        .format(|out, record| writeln!(out, "{} {}: {}", record.level(), record.target(), record.args()))
        .target(env_logger::Target::Pipe(Box::new(Book { path, last: Vec::new() })))
        .init();
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("thread `{}` {panic}", std::thread::current().name().unwrap_or("unnamed"));
        if !HUSHES_PANICS.load(Ordering::Relaxed) {
            print(panic);
        }
    }));
}

/// Keeps panics off the terminal, where they only follow from a failure that the operator is told of.
pub fn hush_panics() {
    HUSHES_PANICS.store(true, Ordering::Relaxed);
}

/// Takes one entry a write. It holds no file open, as several programs may share it.
struct Book {
    path: PathBuf,
    /// Empty until the first entry.
    last: Vec<u8>,
}

impl Book {
    #[expect(clippy::disallowed_methods, reason = "a report needs the time of day")]
    fn append(&self, entry: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(&entry[..entry.len().min(LONGEST_ENTRY)]);
        let line = format!("{:.3} [{}] {}\n", jiff::Timestamp::now(), std::process::id(), text.trim_end());
        if fs::metadata(&self.path).is_ok_and(|file| file.len() + line.len() as u64 > MOST_BYTES) {
            fs::rename(&self.path, self.path.with_extension("old.log"))?;
        }
        fs::OpenOptions::new().append(true).create(true).open(&self.path)?.write_all(line.as_bytes())
    }
}

impl Write for Book {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        if self.last.is_empty() {
            use std::env::consts::{ARCH, OS};
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            self.append(format!("Copresence {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION")).as_bytes())?;
        }
        // A warning that comes with every frame would push all else out.
        if self.last != entry {
            self.last = entry.into();
            self.append(entry)?;
        }
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_the_latest_entries_once_each_within_its_bound() {
        let home = tempfile::tempdir().unwrap();
        let mut book = Book { path: home.path().join("new/copresence.log"), last: Vec::new() };
        for entry in (0..400).flat_map(|number| [number; 3]) {
            book.write_all(format!("entry {entry} {}\n", "é".repeat(entry * 50)).as_bytes()).unwrap();
        }
        let files: Vec<_> = fs::read_dir(home.path().join("new")).unwrap().flatten().collect();
        assert_eq!(files.len(), 2);
        assert!(files.iter().all(|file| file.metadata().unwrap().len() <= MOST_BYTES));
        let kept = [book.path.with_extension("old.log"), book.path].map(|file| fs::read_to_string(file).unwrap());
        assert!((350..400).all(|number| kept.concat().matches(&format!("entry {number} ")).count() == 1));
    }
}
