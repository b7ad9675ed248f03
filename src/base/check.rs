//! Checks of the values that users write, and what is said of one that fails.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Something wrong at a key, such as `agent.2.speed`.
#[derive(Debug)]
pub struct Problem {
    pub key: String,
    pub message: String,
    pub help: String,
}

pub type Checked<T = ()> = Result<T, Problem>;

impl Problem {
    pub fn new(key: impl Display, message: impl Display, help: impl Display) -> Self {
        Self { key: key.to_string(), message: message.to_string(), help: help.to_string() }
    }

    pub fn unknown(key: impl Display, noun: &str, given: &str, known: &[impl AsRef<str>]) -> Self {
        Self::new(key, format!("unknown {noun} `{given}`"), suggestion(given, known))
    }

    /// From an error that ends in its remedy.
    pub fn from_error(key: impl Display, error: &anyhow::Error) -> Self {
        let text = format!("{error:#}");
        let (message, help) = text.split_once(". ").unwrap_or((&text, "check the file"));
        Self::new(key, message, help)
    }

    /// The same problem, seen from the table that holds `parent`.
    pub fn under(self, parent: impl Display) -> Self {
        Self { key: format!("{parent}.{}", self.key), ..self }
    }
}

pub fn require(holds: bool, key: impl Display, message: impl Display, help: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(Problem::new(key, message, help)) }
}

pub fn check_range<T: PartialOrd + Display>(key: impl Display, value: T, range: RangeInclusive<T>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let help = format!("give a number from {} to {}", range.start(), range.end());
    Err(Problem::new(key, format!("{value} is out of range"), help))
}

/// Names go into CSV cells and are joined into conditions, so they are kept plain.
pub fn check_name(key: impl Display, name: &str) -> Checked {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && name.chars().count() <= 64;
    require(
        plain,
        key,
        format!("`{name}` cannot be used as a name"),
        "use up to 64 letters, digits, `-`, `_` and `.`, starting with a letter or digit",
    )
}

/// The nearest of `known`, if any is near, and the list to choose from.
pub fn suggestion(given: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
    if known.is_empty() {
        return "there are none to choose from here".into();
    }
    let list = known[..known.len().min(24)].join(", ");
    let likeness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(best) if likeness(best) > 0.75 => format!("did you mean `{best}`? The choices are {list}"),
        _ => format!("the choices are {list}"),
    }
}
