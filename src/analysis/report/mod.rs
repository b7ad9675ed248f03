//! The report: one HTML file that needs nothing else. To add a section, write a function and list it in `SECTIONS`.

mod apa;
mod attrition;
mod blocks;
mod charts;
mod design;
mod methods;
mod orders;
mod other;
mod people;
mod recognition;
mod results;
mod sentences;
mod summary;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::counted;
use super::data::Dataset;
use super::figure::Drawing;
use super::findings::{Analysis, LEAST_PARTICIPANTS};

/// Gives None if it has nothing to say of this study.
type Section = fn(&mut Page) -> Option<Markup>;

const SECTIONS: &[(&str, Section)] = &[
    ("Design", design::conditions),
    ("Recognised intents", recognition::section),
    ("Main results", summary::section),
    ("Stops and gaps", attrition::section),
    ("Departures from the papers", design::departures),
    ("Procedure", design::procedure),
    ("Participants", people::participants),
    ("Exclusions and quality", people::quality),
    ("Balance of orders", orders::section),
    ("Ratings", results::ratings),
    ("Objective measures", results::measures),
    ("Paths", other::paths),
    ("Other answers", other::answers),
    ("Methods", methods::section),
];

pub struct Report {
    pub html: String,
    /// Each with its file's name.
    pub figures: Vec<(String, String)>,
}

struct Page<'a> {
    data: &'a Dataset,
    analyses: &'a [Analysis<'a>],
    figures: Vec<(String, String)>,
}

impl Report {
    pub fn new(data: &Dataset, analyses: &[Analysis]) -> Self {
        let mut page = Page { data, analyses, figures: Vec::new() };
        let sections: Vec<_> = SECTIONS.iter().filter_map(|(title, write)| Some((*title, write(&mut page)?))).collect();
        let html = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { @if data.is_rehearsal() { "Rehearsal: " } (data.title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (opening(data))
                    nav { @for (title, _) in &sections { a href={"#" (slug(title))} { (title) } " " } }
                    @for (title, content) in sections { section id=(slug(title)) { h2 { (title) } (content) } }
                }
            }
        };
        Self { html: printable(html), figures: page.figures }
    }
}

fn opening(data: &Dataset) -> Markup {
    let people = data.participants().len();
    let period = data.conduct.as_ref().and_then(|conduct| conduct.period);
    html! {
        @if data.is_rehearsal() {
            p.rehearsal {
                strong { "This is a rehearsal. Every participant is simulated." }
                " They answer by chance, so about one test of ratings in twenty comes out significant. "
                "Nothing here is evidence about people."
            }
        }
        h1 { (data.title) }
        p.byline {
            (counted(people, if data.is_rehearsal() { "simulated participant" } else { "participant" }))
            @if let Some([first, last]) = period.map(|ends| ends.map(|end| end.strftime("%-d %B %Y").to_string())) {
                " · " (first) @if last != first { " to " (last) }
            }
            " · analysed by Copresence " (env!("CARGO_PKG_VERSION"))
        }
        @if people < LEAST_PARTICIPANTS {
            p.caution {
                "With fewer than " (LEAST_PARTICIPANTS) " participants, this report describes the data and "
                "makes no claims."
            }
        }
        (attrition::headline(data).unwrap_or_default())
        @for caution in &data.cautions { p.caution { (with_code(caution)) "." } }
    }
}

impl Page<'_> {
    /// Also keeps it as a file, named after `name`.
    fn figure(&mut self, name: &str, title: &str, drawing: &Drawing, caption: Markup) -> Markup {
        let (number, svg) = (self.figures.len() + 1, drawing.svg(title, self.data.is_rehearsal()));
        self.figures.push((format!("{number:02}-{}.svg", slug(name)), printable(svg.clone())));
        html! { figure { (svg) figcaption { b { "Figure " (number) ". " } (caption) } } }
    }
}

/// Safe as a file's name on any system, and as an anchor.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(80).collect()
}

/// XML has no way to write control characters, and one would spoil a whole figure.
fn printable(markup: Markup) -> String {
    let is_illegal = |c: char| c.is_control() && !"\t\n\r".contains(c) || ('\u{fffe}'..='\u{ffff}').contains(&c);
    markup.0.replace(is_illegal, "\u{fffd}")
}

/// A message for the terminal, with what it has in backticks set as code.
fn with_code(message: &str) -> Markup {
    let parts = message.split('`').enumerate();
    html! { @for (index, part) in parts { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// As in "a, b and c".
fn listed<T: AsRef<str>>(names: &[T]) -> String {
    let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
