//! Small pieces of the report's and the terminal's sentences.

use clap::ValueEnum;

/// As in "1 trial" and "2 trials".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in "a, b and c".
pub fn and_list<T: AsRef<str>>(names: &[T]) -> String {
    let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// What a flag's value does, in the words of `--help`.
pub fn value_help<T: ValueEnum>(name: &str) -> Option<String> {
    Some(T::from_str(name, true).ok()?.to_possible_value()?.get_help()?.to_string())
}
