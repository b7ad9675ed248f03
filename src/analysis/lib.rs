//! From answers to results: who counts, which tests follow from the design, and the report.

pub mod attrition;
mod compare;
pub mod conduct;
pub mod data;
pub mod departures;
pub mod export;
mod figure;
pub mod findings;
pub mod flags;
pub mod gather;
pub mod glossary;
pub mod inclusion;
mod layout;
mod means;
pub mod report;
pub mod stats;
pub mod table;
#[cfg(test)]
mod tests;

pub use layout::analyse;

/// As in "1 trial" and "2 trials".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
