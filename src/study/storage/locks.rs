//! Keeps two programs that share a data folder from taking the same id or order.

use std::fs::{self, File, TryLockError};

use anyhow::{Context, Result};

use super::folder::StudyFolder;
use super::id;
use base::seed;

/// Keeps other programs off an id or a slot. The system lets go of it if the program dies.
pub struct FileLock {
    _file: File,
}

impl StudyFolder {
    /// None if another program has it.
    pub(super) fn try_lock(&self, name: &str) -> Result<Option<FileLock>> {
        let path = self.path.join(".holds").join(name);
        let context = || format!("cannot lock `{}`", path.display());
        fs::create_dir_all(self.path.join(".holds")).with_context(context)?;
        let file = File::options().write(true).create(true).truncate(false).open(&path).with_context(context)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(FileLock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).with_context(context),
        }
    }

    /// The file is named by a hash, so that an id is not left behind by someone who declines.
    pub(super) fn lock_id(&self, participant: &str) -> Result<FileLock> {
        id::check(participant)?;
        self.try_lock(&format!("id-{:08x}", seed::derive(0, participant.to_lowercase()) as u32))?.with_context(|| {
            format!("`{participant}` is in a session right now, in another Copresence. Close that, or use another id")
        })
    }
}
