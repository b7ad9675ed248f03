//! A page of keys, from a file's JSON Schema.

use serde_json::Value;

use super::{anchor, any_of, table};

/// Panics at a key or a value that has no description.
pub fn page(noun: &str, schema: &Value) -> String {
    let mut text = format!(
        "# The keys of a {noun}\n\n\
         This page lists every key of a {noun}'s file. `copresence new {noun} NAME` writes a file to start from, and \
         `copresence check NAME.toml` finds its mistakes.\n\n\
         Each section below describes one table of the file, which is a group of keys under a heading in square \
         brackets. The required keys come first. A table with single brackets in \
         its heading occurs once. A table with double brackets can occur many times, once for each entry. A small \
         table can also stand on one line, as in `key = {{ a = 1, b = 2 }}`. Write text \
         in quotes, and a list in square brackets. You may leave out any key that is not required. It then has its \
         default, or does what its meaning says.\n"
    );
    text += &sections("Top level", "", &description("the file", schema), schema);
    text
}

/// The section of the table at `path`, and those of the tables in it.
fn sections(heading: &str, path: &str, introduction: &str, schema: &Value) -> String {
    let required: Vec<_> = list(&schema["required"]).iter().filter_map(Value::as_str).collect();
    let mut keys: Vec<_> = schema["properties"].as_object().unwrap().iter().collect();
    keys.sort_by_key(|(name, key)| {
        (required.iter().position(|it| it == name).unwrap_or(usize::MAX), inner_table(key).is_some(), *name)
    });
    let (mut rows, mut value_tables, mut inner_sections) = (Vec::new(), String::new(), String::new());
    for (name, key) in keys {
        let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
        let (mut value, mut meaning) = (capitalised(&value_in_words(key)), description(&path, key));
        if let Some(inner) = inner_table(key) {
            let heading = if key["type"] == "array" { format!("`[[{path}]]`") } else { format!("`[{path}]`") };
            inner_sections += &sections(&heading, &path, &meaning, inner);
            value += &format!(": see [{heading}](#{})", anchor(&heading));
            meaning = first_sentence(&meaning);
        }
        let default = if required.contains(&name.as_str()) { "Required".into() } else { default(key) };
        rows.push(vec![format!("`{name}`"), value, default, meaning]);
        let values: Vec<_> =
            named_values(key).into_iter().map(|it| vec![value_in_words(it), description(&path, it)]).collect();
        if !values.is_empty() {
            value_tables += &format!("\n{}", table(&[&format!("Value of `{name}`"), "Meaning"], &values));
        }
    }
    let keys = table(&["Key", "Value", "Default", "Meaning"], &rows);
    format!("\n## {heading}\n\n{introduction}\n\n{keys}{value_tables}{inner_sections}")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn alternatives(schema: &Value) -> &[Value] {
    list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

/// The schemas of a value's alternatives, and of a list's entries.
fn parts(schema: &Value) -> impl Iterator<Item = &Value> {
    let items = &schema["items"];
    alternatives(schema).iter().chain(list(items)).chain(items.is_object().then_some(items))
}

fn inner_table(schema: &Value) -> Option<&Value> {
    if schema["properties"].is_object() { Some(schema) } else { parts(schema).find_map(inner_table) }
}

/// The fixed words that a key can take, and patterns such as `FILE.csv`.
fn named_values(schema: &Value) -> Vec<&Value> {
    if schema.get("const").or(schema.get("pattern")).is_some() {
        return vec![schema];
    }
    parts(schema).flat_map(named_values).collect()
}

fn description(path: &str, schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    assert!(text.ends_with('.'), "`{path}` or one of its values needs a doc comment in whole sentences");
    text.into()
}

fn first_sentence(text: &str) -> String {
    let ends_sentence = |&(at, _): &(usize, &str)| !text[at + 2..].starts_with(char::is_numeric);
    text.match_indices(". ").find(ends_sentence).map_or(text, |(at, _)| &text[..=at]).into()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn value_in_words(schema: &Value) -> String {
    if let Some(word) = schema.get("const") {
        return format!("`{word}`");
    }
    if let Some(words) = schema["enum"].as_array() {
        return any_of(&words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>());
    }
    if let Some(form) = schema["title"].as_str() {
        return if schema["type"] == "string" { format!("`\"{form}\"`") } else { format!("`{form}`") };
    }
    match (schema["type"].as_str(), alternatives(schema)) {
        (Some("string"), []) => "text".into(),
        (Some("boolean"), _) => "`true` or `false`".into(),
        (Some("number"), _) => format!("a number{}", range(schema)),
        (Some("integer"), _) => format!("a whole number{}", range(schema)),
        (Some("object"), _) => "a table".into(),
        (Some("array"), _) => format!("a list of {}", plural(&schema["items"])),
        (_, many) if many.len() > 5 => "one of the values below".into(),
        (_, few) => {
            let words: Vec<_> = few.iter().map(value_in_words).collect();
            any_of(&words.iter().flat_map(|words| words.split(" or ")).map(String::from).collect::<Vec<_>>())
        }
    }
}

fn plural(schema: &Value) -> String {
    if schema.get("title").is_none() && schema.get("const").is_none() {
        match schema["type"].as_str() {
            Some("string") => return "texts".into(),
            Some("number" | "integer") => return "numbers".into(),
            Some("object") => return "tables".into(),
            Some("array") => return format!("lists of {}", plural(&schema["items"])),
            _ => return any_of(&alternatives(schema).iter().map(plural).collect::<Vec<_>>()),
        }
    }
    value_in_words(schema)
}

fn range(schema: &Value) -> String {
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        (Some(least), None) => format!(" (at least {least})"),
        (None, Some(most)) => format!(" up to {most}"),
        (None, None) => String::new(),
    }
}

/// Empty where the default is nothing, or a table whose section has the same defaults.
fn default(key: &Value) -> String {
    let is_told_below = |(name, value): (&String, &Value)| key["properties"][name]["default"] == *value;
    match &key["default"] {
        Value::Null => String::new(),
        Value::String(text) if text.is_empty() => String::new(),
        Value::Array(values) if values.is_empty() => String::new(),
        Value::Object(table) if table.iter().all(is_told_below) => String::new(),
        value => format!("`{}`", as_toml(value)),
    }
}

fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(values) => format!("[{}]", values.iter().map(as_toml).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let pairs: Vec<_> = table.iter().map(|(name, value)| format!("{name} = {}", as_toml(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        _ => value.to_string(),
    }
}

#[test]
#[should_panic(expected = "`user.speed` or one of its values needs a doc comment")]
fn a_key_without_a_description_is_refused() {
    let user = serde_json::json!({ "type": "object", "description": "The user.", "properties": { "speed": { "type": "number" } } });
    page("scene", &serde_json::json!({ "description": "A scene.", "properties": { "user": user } }));
}

#[test]
fn every_value_in_a_scene_or_playlist_has_its_own_description() {
    // schemars puts the values that have no doc comment together under `enum`.
    for kind in [crate::schema::FileKind::Scene, crate::schema::FileKind::Playlist] {
        assert!(!kind.schema_text().contains("\"enum\":"), "a value in a {} has no doc comment", kind.kind().noun());
    }
}
