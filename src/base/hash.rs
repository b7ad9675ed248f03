//! Fingerprints, which tell whether two things have the same content.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

/// A fingerprint for each thing that must not change during a study.
pub type Pins = BTreeMap<String, String>;

pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
