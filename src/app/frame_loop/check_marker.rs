//! Carries a check of the play area that is still due over to the next start, as SteamVR stays recentred.

use std::fs;
use std::path::PathBuf;

use assets::cast::Library;
use base::write_queue::FILES;

/// A file that is there for as long as the check is due.
#[derive(Default)]
pub struct RoomCheckMarker {
    file: Option<PathBuf>,
    pub is_due: bool,
}

impl RoomCheckMarker {
    pub fn read() -> Self {
        let file = Library::home().ok().map(|home| home.join("play-area-unchecked"));
        Self { is_due: file.as_ref().is_some_and(|file| file.exists()), file }
    }

    pub fn update(&mut self, is_due: bool) {
        if std::mem::replace(&mut self.is_due, is_due) == is_due {
            return;
        }
        let Some(file) = self.file.clone() else { return };
        FILES.add(move || {
            let written = if is_due {
                file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, ""))
            } else {
                fs::remove_file(&file)
            };
            if let Err(error) = written {
                log::warn!("cannot note whether the play area is checked: {error}");
            }
        });
    }
}
