//! Takes the folders of this computer out of what a session keeps, as they often hold a person's name.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use assets::source::Source;
use base::hash::fingerprint;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// What stands for a full path: the file's name, in a made-up folder that keeps namesakes apart. None for other text.
pub fn stand_in(text: &str) -> Option<String> {
    let after_drive = text.strip_prefix(|c: char| c.is_ascii_alphabetic()).and_then(|rest| rest.strip_prefix(':'));
    let name = text.rsplit(SEPARATORS).next()?;
    let has_extension =
        name.rsplit_once('.').is_some_and(|(_, end)| !end.is_empty() && end.chars().all(char::is_alphanumeric));
    let is_file = || has_extension || Path::new(text).with_added_extension("toml").is_file();
    (after_drive.unwrap_or(text).starts_with(SEPARATORS) && !text.contains('\n') && is_file())
        .then(|| format!("elsewhere-{}/{name}", &fingerprint(text.as_bytes())[..6]))
}

/// A TOML file with a stand-in for each full path, and every other byte as it was.
pub fn without_full_paths(source: &Source) -> Result<Vec<u8>> {
    let mut text = source.text()?.into_owned();
    let mut changes = Vec::new();
    DeTable::parse(&text)?.get_ref().values().for_each(|value| find_paths(value, &mut changes));
    if changes.is_empty() {
        return Ok(source.bytes.to_vec());
    }
    changes.sort_by_key(|(span, _)| span.start);
    for (span, path) in changes.into_iter().rev() {
        text.replace_range(span, &toml::Value::from(path).to_string());
    }
    Ok(text.into_bytes())
}

fn find_paths(value: &Spanned<DeValue>, changes: &mut Vec<(Range<usize>, String)>) {
    match value.get_ref() {
        DeValue::String(text) => changes.extend(stand_in(text).map(|path| (value.span(), path))),
        DeValue::Array(items) => items.iter().for_each(|item| find_paths(item, changes)),
        DeValue::Table(table) => table.values().for_each(|item| find_paths(item, changes)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assets::source::Kind;

    #[test]
    fn full_paths_of_any_system_lose_their_folders() {
        let paths = ["/home/ann/a.glb", r"C:\Users\ann\a.glb", "c:/Users/ann/a.glb", r"\\lab\ann\a.glb"];
        let kept: std::collections::BTreeSet<_> = paths.iter().filter_map(|path| stand_in(path)).collect();
        assert_eq!(kept.len(), paths.len());
        assert!(kept.iter().all(|path| path.ends_with("/a.glb") && !path.contains("ann")), "{kept:?}");
    }

    #[test]
    fn other_text_and_comments_stay() {
        let rest = "# Mine\r\nwords = ['/ skips a question.', 'A: yes/no', 'models/a.glb', '../a.glb']\r\n";
        let text = format!("{rest}[[model]]\r\nfile = 'C:\\Users\\ann\\a.glb' # here\r\n");
        let kept = without_full_paths(&Source::inline(Kind::Scene, "a.toml", &text)).unwrap();
        let path = stand_in(r"C:\Users\ann\a.glb").unwrap();
        assert_eq!(String::from_utf8(kept).unwrap(), format!("{rest}[[model]]\r\nfile = \"{path}\" # here\r\n"));
    }
}
