//! How often the dog recognised what a participant meant: Table 2 of the DogMate paper.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Page;
use super::apa::{amount, equals, interval};
use crate::conduct::Judgement;
use crate::counted;
use crate::findings::LEAST_PARTICIPANTS;
use crate::stats::Summary;
use sim::sidekick::dogmate::Intent;
use study::review::OPTIONS;

/// The paper's rows, each with its samples and matches.
const ROWS: [(&str, &[Intent], [u32; 2]); 4] = [
    ("Opens the door", &[Intent::Open], [17, 13]),
    ("Attacks an enemy", &[Intent::Attack], [25, 17]),
    ("Avoids either", &[Intent::Flee, Intent::Avoid], [12, 3]),
    ("Total", &OPTIONS, [54, 33]),
];
/// For `OPTIONS`.
const NAMES: [&str; 4] = ["Attack", "Flee", "Open the door", "Avoid the door"];

pub fn section(page: &mut Page) -> Option<Markup> {
    let all = &page.data.conduct.as_ref().filter(|conduct| !conduct.judgements.is_empty())?.judgements;
    let conditions = page.data.sorted(all.iter().map(|it| it.setting.condition.as_str()));
    Some(html! {
        p {
            "A sample is one reaction of the dog’s, which the participant saw again after playing. It is a match if "
            "they chose, among five options, the intent that the dog had recognised. Chance would match one in five."
        }
        @for &condition in &conditions {
            @let own: Vec<_> = all.iter().filter(|it| it.setting.condition == condition).collect();
            @if conditions.len() > 1 { h3 { (condition) } }
            div.figures { (matches(&own)) (confusions(&own)) }
            (by_participant(&own))
        }
        p.note {
            "The paper’s figures are Table 2 of Doirado and Martinho, "
            cite { "DogMate: Intent Recognition through Anticipation" }
            ", from 9 people who played another game, on a screen. The tables pool all samples, so whoever had more "
            "reactions weighs more. Intents to which the dog did not react are not sampled."
        }
    })
}

fn matches(judgements: &[&Judgement]) -> Markup {
    html! {
        div {
            h4 { "Recognised intents against the participant’s own" }
            table.numbers {
                tr { th { "The dog recognised" } th { "Samples" } th { "Matches" } th { "%" } th { "In the paper" } }
                @for (name, intents, [samples, matches]) in ROWS {
                    @let own = || judgements.iter().copied().filter(|it| intents.contains(&it.recognised));
                    tr {
                        td { (name) }
                        td { (own().count()) }
                        td { (own().filter(|it| it.is_match()).count()) }
                        td { (Judgement::percent_matched(own()).map_or("–".into(), amount)) }
                        td.note { (matches) " of " (samples) ", " (amount(100.0 * f64::from(matches) / f64::from(samples))) "%" }
                    }
                }
            }
        }
    }
}

fn confusions(judgements: &[&Judgement]) -> Markup {
    html! {
        div {
            h4 { "What the participant had meant" }
            table.numbers {
                tr { th { "The dog recognised" } @for name in NAMES { th { (name) } } th { "None" } }
                @for (name, recognised) in NAMES.into_iter().zip(OPTIONS) {
                    tr {
                        td { (name) }
                        @for meant in OPTIONS.map(Some).into_iter().chain([None]) {
                            @let count = judgements.iter().filter(|it| (it.recognised, it.meant) == (recognised, meant)).count();
                            td { @if meant == Some(recognised) { b { (count) } } @else { (count) } }
                        }
                    }
                }
            }
        }
    }
}

/// One person's samples are not independent, so the interval goes by people.
fn by_participant(judgements: &[&Judgement]) -> Markup {
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    judgements.iter().for_each(|&it| people.entry(&it.participant).or_default().push(it));
    let shares: Vec<_> = people.into_values().filter_map(Judgement::percent_matched).collect();
    html! {
        @if let Some(summary) = Summary::of(&shares) {
            @let ends = summary.interval.filter(|_| shares.len() >= LEAST_PARTICIPANTS);
            p {
                "Over " (counted(shares.len(), "participant")) " with a sample, the share of matches was "
                (equals("M", amount(summary.mean))) "%" (interval(ends.map(|ends| ends.map(|end| end.clamp(0.0, 100.0))))) "."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_samples_give_its_table() {
        let sampled = [(Intent::Open, 17, 13), (Intent::Attack, 25, 17), (Intent::Flee, 7, 1), (Intent::Avoid, 5, 2)];
        let judgements = sampled.into_iter().flat_map(|(recognised, samples, matches)| {
            // Fleeing is no match for avoiding the door, though the two share a row.
            let wrong = Some(Intent::Flee).filter(|&wrong| wrong != recognised);
            let meant = (0..samples).map(move |sample| if sample < matches { Some(recognised) } else { wrong });
            meant.map(move |meant| Judgement {
                participant: "P".into(),
                setting: Default::default(),
                recognised,
                meant,
            })
        });
        let judgements: Vec<_> = judgements.collect();
        let table = matches(&Vec::from_iter(&judgements)).0.replace("</td><td>", " ");
        for row in ["door 17 13 76.47<", "enemy 25 17 68.00<", "either 12 3 25.00<", "Total 54 33 61.11<"] {
            assert!(table.contains(row), "{row} in {table}");
        }
    }
}
