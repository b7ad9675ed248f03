//! TOML files, with errors that point at the line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};

use super::{BACKSLASH_HELP, Copies, Source};
use base::check::{Checked, Problem, require};

/// Refuses a key that is known but has no meaning for `noun`.
pub fn check_keys(table: &toml::Value, noun: &str, allowed: &[&str]) -> Checked {
    let mut keys = table.as_table().into_iter().flat_map(toml::Table::keys);
    keys.try_for_each(|key| {
        let help = format!("remove it, or change the type. The keys here are {}", allowed.join(", "));
        require(allowed.contains(&key.as_str()), key, format!("{noun} has no `{key}`"), help)
    })
}

/// Reads a table into its type, and words a failure for the user.
pub fn decode<T: DeserializeOwned>(table: toml::Table) -> Checked<T> {
    serde_path_to_error::deserialize(toml::Value::Table(table)).map_err(|error| {
        let steps = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            Segment::Enum { .. } | Segment::Unknown => None,
        });
        let key = steps.collect::<Vec<_>>().join(".");
        let message = error.inner().message();
        let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
        match quoted.split_first() {
            Some((given, known)) if message.starts_with("unknown field") => Problem::unknown(key, "key", given, known),
            Some((given, known)) if message.starts_with("unknown variant") => {
                Problem::unknown(key, "value", given, known)
            }
            Some((name, _)) if message.starts_with("missing field") => {
                Problem::new(key, format!("the key `{name}` is missing"), format!("add a line `{name} = ...`"))
            }
            _ => {
                let plain = [
                    ("f32", "a number"),
                    ("f64", "a number"),
                    ("u32", "a whole number from 0"),
                    ("u64", "a whole number from 0"),
                    ("usize", "a whole number from 0"),
                    ("i32", "a whole number"),
                    ("a sequence", "a list in [ ]"),
                ]
                .iter()
                .fold(message.to_owned(), |text, (term, words)| {
                    text.replace(&format!("expected {term}"), &format!("expected {words}"))
                });
                Problem::new(key, plain, "text goes in quotes; numbers, true and false go without")
            }
        }
    })
}

/// A parsed TOML file, which can point at the line of a key.
pub struct Document {
    pub source: Source,
    pub table: toml::Table,
    /// Of a scene that a session has run.
    pub copies: Copies,
    text: String,
}

impl Document {
    pub fn parse(source: Source) -> Result<Self> {
        let text = source.text()?.into_owned();
        let parsed = text.parse::<toml::Table>();
        let mut document = Self { source, table: toml::Table::new(), copies: Copies::default(), text };
        document.table = parsed.map_err(|error| {
            let help = "this is not valid TOML: look for a missing quote, comma or bracket, a decimal comma, or a key given twice";
            let is_escape = ["escape", "unicode"].iter().any(|word| error.message().contains(word));
            document.report(error.span(), error.message(), if is_escape { BACKSLASH_HELP } else { help })
        })?;
        Ok(document)
    }

    pub fn explain(&self, problem: Problem) -> anyhow::Error {
        self.report(self.span(&problem.key), &problem.message, &problem.help)
    }

    /// The place of `key`, or of as much of it as the file spells out.
    fn span(&self, key: &str) -> Option<Range<usize>> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let (mut value, mut span) = (&root, None);
        for step in key.split('.') {
            let found = match value {
                DeValue::Table(table) => {
                    table.iter().find(|(name, _)| name.get_ref() == step).map(|(name, value)| (name.span(), value))
                }
                DeValue::Array(items) => {
                    step.parse().ok().and_then(|index: usize| items.get(index)).map(|item| (item.span(), item))
                }
                _ => None,
            };
            let Some((place, inner)) = found else { break };
            value = inner.get_ref();
            span = Some(place);
        }
        span
    }

    fn report(&self, span: Option<Range<usize>>, message: &str, help: &str) -> anyhow::Error {
        let snippet = Snippet::source(&self.text)
            .path(self.source.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(span.unwrap_or(0..0)));
        let report = Level::ERROR.primary_title(message).element(snippet).element(Level::HELP.message(help));
        let text = Renderer::plain().render(&[report]).to_string();
        anyhow!("{}", text.trim_start_matches("error: "))
    }
}
