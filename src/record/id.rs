//! Participants' ids. Each names a folder, on any system that the data may be copied to.

use anyhow::{Result, bail};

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
    let upper = id.to_uppercase();
    let is_port = |port| upper.strip_prefix(port).is_some_and(|rest| rest.len() == 1 && rest.parse::<u8>().is_ok());
    let reason = if id.is_empty() || id.len() > LONGEST {
        format!("it must have 1 to {LONGEST} characters")
    } else if let Some(odd) = id.chars().find(|&c| !c.is_ascii_alphanumeric() && !"-_".contains(c)) {
        format!("an id names a folder, so {odd:?} cannot be part of it")
    } else if !id.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        "it must start with a letter or digit".into()
    } else if ["CON", "PRN", "AUX", "NUL"].contains(&upper.as_str()) || is_port("COM") || is_port("LPT") {
        "Windows reserves that name for a device".into()
    } else {
        return Ok(());
    };
    bail!("{id:?} cannot be a participant's id: {reason}. Use letters, digits, `-` and `_`, as in P01")
}
