//! An append-only file of numbered JSON lines.
//!
//! A kill or a full disk can leave part of a line. Nothing is cut off to mend that: the next
//! record starts a new line, and the numbers prove that no whole record is missing.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::sync_parent;
use crate::format::NumberedLine;

/// The open end of such a file.
pub struct JsonLines<T> {
    path: PathBuf,
    count: u64,
    /// The file may end in the middle of a line.
    torn: bool,
    holds: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> JsonLines<T> {
    /// A file that is not there yet has no records.
    pub fn open(path: &Path) -> Result<(Self, Vec<T>)> {
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.with_context(|| format!("cannot read `{}`", path.display()))?,
        };
        let mut records = Vec::new();
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        for (index, line) in text.lines().enumerate() {
            let place = || format!("{}:{}", path.display(), index + 1);
            let Ok(whole) = serde_json::from_str::<NumberedLine<serde_json::Value>>(line) else { continue };
            let expected = records.len() as u64 + 1;
            if whole.n > expected {
                bail!(
                    "{}: record {expected} is missing or damaged before this line. Restore the file from a backup",
                    place()
                );
            }
            // A write that seemed to fail is made again, so a number may come twice.
            if whole.n == expected {
                let help = "this record cannot be read. If a later Copresence wrote it, use that version";
                records.push(serde_json::from_value(whole.record).with_context(|| format!("{}: {help}", place()))?);
            }
        }
        let torn = bytes.last().is_some_and(|&last| last != b'\n');
        Ok((Self { path: path.into(), count: records.len() as u64, torn, holds: PhantomData }, records))
    }

    /// Returns once the record is on disk. After an error, call it again with the same record.
    pub fn append(&mut self, record: &T) -> Result<()> {
        let line = serde_json::to_string(&NumberedLine { n: self.count + 1, record })?;
        let text = format!("{}{line}\n", if self.torn { "\n" } else { "" });
        let mut write = || {
            let mut file = OpenOptions::new().append(true).create(true).open(&self.path)?;
            let before = file.metadata()?.len();
            let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
            self.torn = written.is_err() && (self.torn || file.metadata().map_or(true, |now| now.len() > before));
            written?;
            if before == 0 { sync_parent(&self.path) } else { Ok(()) }
        };
        write().with_context(|| format!("cannot write `{}`", self.path.display()))?;
        self.count += 1;
        Ok(())
    }
}
