//! The page of commands, from clap's definitions.

use clap::{Arg, Command, CommandFactory};

use super::{anchor, any_of, table};
use crate::Cli;

pub fn page() -> String {
    let mut program = Cli::command();
    program.build();
    let commands = with_subcommands(&program, "copresence");
    let rows: Vec<_> = commands[1..]
        .iter()
        .map(|(name, command)| vec![format!("[`{name}`](#{})", anchor(name)), sentence(command.get_about())])
        .collect();
    let mut text = format!(
        "# Commands\n\n\
         This page lists every command with its arguments and flags. Add `--help` to a command to see the same in the \
         terminal. In a line of usage, you replace a word in capitals by your own value, and you may leave out what \
         is in square brackets. A value `S` is in seconds.\n\n{}",
        table(&["Command", "What it does"], &rows)
    );
    for (name, command) in commands {
        text += &section(&name, command);
    }
    text
}

/// A command and all those under it, each with its full name.
fn with_subcommands<'a>(command: &'a Command, name: &str) -> Vec<(String, &'a Command)> {
    let mut commands = vec![(name.to_owned(), command)];
    for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help" && !inner.is_hide_set()) {
        commands.extend(with_subcommands(inner, &format!("{name} {}", inner.get_name())));
    }
    commands
}

fn section(name: &str, command: &Command) -> String {
    let mut text = format!("\n## `{name}`\n\n{}\n", sentence(command.get_long_about().or(command.get_about())));
    for alias in command.get_all_aliases() {
        text += &format!("\nYou can also write `{alias}`.\n");
    }
    let usage = command.clone().render_usage().to_string().replace("Usage:", "");
    text += &format!("\n```text\n{}\n```\n", usage.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
    let mut arguments: Vec<_> =
        command.get_arguments().filter(|it| it.get_id() != "help" && !it.is_hide_set()).collect();
    arguments.sort_by_key(|argument| !argument.is_positional());
    if !arguments.is_empty() {
        let rows: Vec<_> = arguments.into_iter().map(row).collect();
        text += &format!("\n{}", table(&["Argument or flag", "Default", "Meaning"], &rows));
    }
    if let Some(examples) = command.get_after_help() {
        let examples = examples.to_string();
        let (label, lines) = examples.split_once('\n').unwrap_or_default();
        text +=
            &format!("\n{label}\n\n```text\n{}\n```\n", lines.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
    }
    text
}

fn row(argument: &Arg) -> Vec<String> {
    let short = argument.get_short().map(|letter| format!("`-{letter}`, ")).unwrap_or_default();
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    // A default that depends on something else is worded at the end of the help.
    let (help, worded_default) = help.split_once(" [default: ").unwrap_or((&help, ""));
    let takes_value = argument.get_action().takes_values();
    let defaults = argument.get_default_values().iter().map(|value| format!("`{}`", value.display()));
    let default = if argument.is_required_set() {
        "Required".into()
    } else if worded_default.is_empty() && takes_value {
        defaults.collect::<Vec<_>>().join(" ")
    } else {
        worded_default.trim_end_matches(']').into()
    };
    let mut meaning = sentence(Some(help));
    let values = if takes_value { argument.get_possible_values() } else { Vec::new() };
    if !values.is_empty() {
        let names: Vec<_> = values.iter().map(|value| format!("`{}`", value.get_name())).collect();
        meaning += &format!(" Give {}.", any_of(&names));
    }
    for value in values.iter().filter(|value| value.get_help().is_some()) {
        meaning += &format!("<br>`{}`: {}", value.get_name(), sentence(value.get_help()));
    }
    vec![format!("{short}`{argument}`"), default, meaning.trim().into()]
}

/// clap drops the full stop from the end of a help's first paragraph.
fn sentence(help: Option<impl ToString>) -> String {
    let help = help.map(|help| help.to_string()).unwrap_or_default();
    let paragraphs = help.split("\n\n").filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| format!("{}.", paragraph.trim_end_matches('.'))).collect::<Vec<_>>().join("\n\n")
}
