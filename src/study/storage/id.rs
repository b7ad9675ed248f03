//! Participants' ids. Each names a folder, on any system that the data may be copied to.

use anyhow::{Result, bail};

use assets::source::is_device;

const SIMULATED_PREFIX: &str = "sim-";
const LONGEST: usize = 40;

/// The id of the simulated participant with this number, from 1.
pub fn simulated_id(number: usize) -> String {
    format!("{SIMULATED_PREFIX}{number:03}")
}

pub fn is_simulated(id: &str) -> bool {
    id.to_lowercase().starts_with(SIMULATED_PREFIX)
}

pub fn check(id: &str) -> Result<()> {
    let reason = if id.is_empty() || id.len() > LONGEST {
        format!("it must have 1 to {LONGEST} characters")
    } else if let Some(odd) = id.chars().find(|&c| !c.is_ascii_alphanumeric() && !"-_".contains(c)) {
        format!("an id names a folder, so {odd:?} cannot be part of it")
    } else if !id.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        "it must start with a letter or digit".into()
    } else if is_device(id) {
        "Windows reserves that name for a device".into()
    } else {
        return Ok(());
    };
    bail!("{id:?} cannot be a participant's id: {reason}. Use letters, digits, `-` and `_`, as in P01")
}
