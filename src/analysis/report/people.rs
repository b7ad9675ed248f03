//! Who took part, who is left out, and whose data may be poor.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::apa::equals;
use super::sentences::described;
use super::{Page, listed, other};
use crate::counted;
use crate::inclusion::{Reason, SessionSummary};
use study::entry::Status;

pub fn participants(page: &mut Page) -> Option<Markup> {
    let data = page.data;
    let (people, sessions) = (data.participants().len(), data.included().count());
    let tallies = data.conduct.as_ref().map_or(&[][..], |conduct| &conduct.tallies);
    Some(html! {
        p {
            "The data holds " (counted(data.roll.len(), "session")) ". The analysis takes " (sessions) ", from "
            (counted(people, if data.is_rehearsal() { "simulated participant" } else { "participant" })) "."
        }
        table {
            @for variable in data.variables.iter().filter(|variable| variable.is_demographic) {
                @let analysis = page.analyses.iter().find(|analysis| analysis.variable.name == variable.name);
                tr {
                    th { (variable.name) p.note { (variable.text) } }
                    td {
                        @for sample in analysis.into_iter().flat_map(|analysis| &analysis.blocks[0].samples) {
                            div {
                                @if !sample.condition.is_empty() { (sample.condition) ": " } (described(sample))
                                ", from " (sample.summary.min) " to " (sample.summary.max) ", "
                                (equals("n", sample.values.len().to_string()))
                            }
                        }
                        @if !variable.is_numeric() { (other::tally(data, variable)) }
                    }
                }
            }
            @for (name, tally) in tallies {
                @let counts: Vec<_> = tally.iter().map(|(value, count)| format!("{value} ({count})")).collect();
                tr { th { (name) } td { (listed(&counts)) } }
            }
        }
    })
}

fn who(sitting: &SessionSummary) -> String {
    let session = if sitting.session > 1 { format!(" (session {})", sitting.session) } else { String::new() };
    format!("{}{session}", sitting.participant)
}

pub fn quality(page: &mut Page) -> Option<Markup> {
    let (mut left_out, mut flagged) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for sitting in &page.data.roll {
        let stopped = (sitting.status == Some(Status::Stopped)).then_some("was stopped by an answer");
        let unfinished = stopped.or(sitting.is_unfinished().then_some("did not finish"));
        let flags: Vec<_> = unfinished.into_iter().chain(sitting.flags.iter().map(String::as_str)).collect();
        match sitting.left_out {
            Some(reason) => left_out.entry(reason).or_default().push(who(sitting)),
            None => flagged.extend((!flags.is_empty()).then(|| (who(sitting), flags.join("; ")))),
        }
    }
    Some(html! {
        @if left_out.is_empty() {
            p { "No session is left out." }
        } @else {
            table {
                tr { th { "Left out" } th { "Sessions" } th { "Who" } }
                @for (reason, people) in left_out {
                    tr { td { (reason.words()) } td { (people.len()) } td { @if reason != Reason::Withdrawn { (people.join(", ")) } } }
                }
            }
        }
        @if !flagged.is_empty() {
            table {
                tr { th { "Counted, but flagged" } th { "Why" } }
                @for (who, flags) in &flagged { tr { td { (who) } td { (flags) } } }
            }
        }
        @if page.data.conduct.is_some() {
            p.note {
                @if flagged.is_empty() { "No session is flagged. " }
                "A session is flagged for skipped or repeated trials, missed frames, lost tracking or sound, pauses, "
                "restarts, hasty or unvarying ratings, and the operator’s notes. A flag excludes nobody."
            }
        }
    })
}
