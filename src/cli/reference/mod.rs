//! The generated pages of docs/reference, and the tests that keep them up to date.

mod commands;
mod keys;

use std::path::Path;

use clap::ValueEnum;

use crate::schema::FileKind;

const BLESS: &str = "COPRESENCE_BLESS";

/// Compares a page with what it should be, or rewrites it.
fn check_page(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(name);
    let remedy = format!("{BLESS}=1 cargo test reference");
    let text = format!("<!-- Made from the program's source. Edit that, and run `{remedy}`. -->\n\n{text}");
    if std::env::var_os(BLESS).is_some_and(|value| value == "1") {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, &text).unwrap();
    }
    // Git may have given the file Windows's line ends.
    let stored = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(stored == text, "docs/reference/{name} is out of date. Run `{remedy}`");
}

fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let mut text = format!("| {} |\n{}|\n", header.join(" | "), "|---".repeat(header.len()));
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

/// As in "a, b or c".
fn any_of(choices: &[String]) -> String {
    match choices {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn the_pages_of_keys_are_up_to_date() {
    for kind in FileKind::value_variants() {
        let noun = kind.kind().noun();
        check_page(&format!("{noun}-keys.md"), &keys::page(noun, &kind.schema()));
    }
}

#[test]
fn the_page_of_commands_is_up_to_date() {
    check_page("commands.md", &commands::page());
}
