//! What the commands share that fit a model to participants' data.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use analysis::{StoredSession, gather};
use base::console::warn;
use study::format::Status;

pub struct Sessions {
    pub kept: Vec<StoredSession>,
    /// Says which they are, starting with "from".
    pub origin: String,
}

impl Sessions {
    /// Leaves out those that were withdrawn, and simulated ones unless there are no others.
    pub fn under(folder: &Path) -> Result<Self> {
        let mut cautions = Vec::new();
        let mut kept = gather::sessions(&[folder.into()], &mut cautions)?;
        cautions.iter().for_each(warn);
        let all = kept.len();
        let is_simulated = kept.iter().all(|it| it.progress.header.simulated);
        kept.retain(|it| it.progress.status != Some(Status::Withdrawn) && it.progress.header.simulated == is_simulated);
        let simulated = if is_simulated { "simulated " } else { "" };
        let left_out = format!("{} withdrawn{}", all - kept.len(), if is_simulated { "" } else { " or simulated" });
        Ok(Self { origin: format!("from {} {simulated}sessions, leaving out {left_out}", kept.len()), kept })
    }
}

/// Only an earlier fit may be replaced.
pub fn check_out(path: &Path, is_a_fit: impl Fn() -> bool) -> Result<()> {
    let out = path.display();
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    ensure!(is_toml, "`{out}` is not a TOML file's name. End it in .toml");
    ensure!(!path.exists() || is_a_fit(), "`{out}` is there already, and is not a fit. Choose another name");
    Ok(())
}

pub fn write_fit(path: &Path, text: &str) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write `{}`. Choose another place", path.display()))
}
