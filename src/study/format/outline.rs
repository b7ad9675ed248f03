//! The lines of a header's outline, one for each task. A participant's order is read back from them.

const TRIAL: &str = "trial: ";
const QUESTIONS: &str = "questions: ";

pub fn trial(scene: &str, condition: &str) -> String {
    format!("{TRIAL}{scene}, {condition}")
}

pub fn questions<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    format!("{QUESTIONS}{}", ids.collect::<Vec<_>>().join(", "))
}

pub fn review(id: &str) -> String {
    format!("{QUESTIONS}{id}, for each reaction")
}

pub fn is_trial(line: &str) -> bool {
    line.starts_with(TRIAL)
}

/// Other tasks are pages to read.
pub fn gives_data(line: &str) -> bool {
    is_trial(line) || line.starts_with(QUESTIONS)
}

/// None unless the task is a trial.
pub fn condition(line: &str) -> Option<&str> {
    Some(line.strip_prefix(TRIAL)?.rsplit_once(", ")?.1)
}
