//! One breakdown of tests, as a heading, a table and sentences.

use maud::{Markup, html};

use super::charts;
use super::sentences::{described, sentence};
use crate::apa::{amount, range};
use crate::data::Variable;
use crate::findings::{Breakdown, Finding, Scope, Test, TestDesign};
use crate::words::and_list;
use crate::words::plural;

/// The tests that suit the breakdown's design, with the pairs after their omnibus test.
pub fn suitable_tests(breakdown: &Breakdown) -> Vec<&Finding> {
    let is_suitable = |it: &&Finding| it.test != Test::Shapiro && !breakdown.is_for_comparison(it);
    let mut findings: Vec<_> = breakdown.findings.iter().filter(is_suitable).collect();
    if breakdown.design == TestDesign::Midpoint {
        findings.sort_by_key(|it| breakdown.samples.iter().position(|sample| sample.condition == it.conditions[0]));
    }
    findings
}

/// Whether it follows up, or stands beside, another test of its breakdown.
pub fn is_follow_up(breakdown: &Breakdown, finding: &Finding) -> bool {
    let is_covered = || breakdown.of(Test::Friedman).any(|it| it.conditions.contains(&finding.conditions[0]));
    let beside_t = || breakdown.of(Test::T).any(|it| it.conditions == finding.conditions);
    finding.test == Test::Dunn || finding.test == Test::Wilcoxon && (beside_t() || is_covered())
}

pub fn sentences(variable: &Variable, breakdown: &Breakdown, findings: &[&Finding]) -> Markup {
    html! {
        @for finding in findings { p.second[is_follow_up(breakdown, finding)] { (sentence(variable, breakdown, finding)) } }
        @if breakdown.design == TestDesign::Described {
            @for sample in &breakdown.samples {
                p {
                    @if !sample.condition.is_empty() { (sample.condition) ": " } (described(sample))
                    ", of " (plural(sample.values.len(), "participant")) ". There is nothing to test it against."
                }
            }
        }
    }
}

/// What was left out of the means, if anything.
pub fn coverage(breakdown: &Breakdown) -> Markup {
    let coverage = &breakdown.coverage;
    let omitted = Vec::from_iter(&breakdown.coverage.omitted);
    let of = breakdown.factor.as_ref().map_or("condition".into(), |factor| format!("level of {factor}"));
    let mut notes = Vec::new();
    if breakdown.samples.is_empty() {
        notes.push(format!("No test: the data has no scenes, levels and repetitions that are whole under every {of}."));
    } else {
        if !omitted.is_empty() {
            let taken = if coverage.taken().is_empty() { "the rest".into() } else { and_list(&coverage.taken()) };
            notes.push(format!("This holds for {taken} only: too few have {} under every {of}.", and_list(&omitted)));
        }
        if coverage.incomplete > 0 {
            let people = plural(coverage.incomplete, "participant");
            notes.push(format!(
                "A scene, level or repetition is missing for {people}, who cannot count under every {of}."
            ));
        }
        if coverage.unmatched > 0 {
            let values = plural(coverage.unmatched, "value");
            notes.push(format!("Left out as the same repetition is missing under another {of}: {values}."));
        }
    }
    html! { @if !notes.is_empty() { p.note { (notes.join(" ")) } } }
}

pub fn heading(breakdown: &Breakdown) -> String {
    match (breakdown.scope, &breakdown.factor) {
        (Scope::Participant, None) => "One mean for each participant".into(),
        (Scope::Participant, Some(factor)) => format!("The factor {factor}, averaged over the others"),
        (Scope::Scene, _) => format!("In {}", charts::scene_name(&breakdown.scene)),
        (Scope::Pooled, _) => "All answers pooled".into(),
    }
}

pub fn descriptives(breakdown: &Breakdown) -> Markup {
    html! {
        table.numbers hidden[breakdown.samples.is_empty()] {
            tr {
                th { "Condition" }
                @for symbol in ["n", "M", "SD"] { th { i { (symbol) } } }
                th { "95% CI" } th { i { "Mdn" } } th { "Quartiles" }
            }
            @for sample in &breakdown.samples {
                @let summary = sample.summary;
                tr {
                    td { (sample.condition) } td { (sample.values.len()) } td { (amount(summary.mean)) }
                    td { (summary.sd.map(amount).unwrap_or_default()) }
                    td { (summary.interval.map(range).unwrap_or_default()) }
                    td { (amount(summary.median())) } td { (range([summary.quartiles[0], summary.quartiles[2]])) }
                }
            }
        }
    }
}
