//! One block of tests, as a heading, a table and sentences.

use maud::{Markup, html};

use super::apa::{amount, range};
use super::sentences::{described, sentence};
use super::{charts, listed};
use crate::counted;
use crate::data::Variable;
use crate::findings::{Block, Finding, Layout, Scope, Test};

/// The tests that suit the block's design, with the pairs after their omnibus test.
pub fn fitting(block: &Block) -> Vec<&Finding> {
    let is_fitting = |it: &&Finding| it.test != Test::Shapiro && !block.is_for_comparison(it);
    let mut findings: Vec<_> = block.findings.iter().filter(is_fitting).collect();
    if block.layout == Layout::Midpoint {
        findings.sort_by_key(|it| block.samples.iter().position(|sample| sample.condition == it.conditions[0]));
    }
    findings
}

/// Whether it follows up, or stands beside, another test of its block.
pub fn is_second(block: &Block, finding: &Finding) -> bool {
    let is_covered = || block.of(Test::Friedman).any(|it| it.conditions.contains(&finding.conditions[0]));
    let beside_t = || block.of(Test::T).any(|it| it.conditions == finding.conditions);
    finding.test == Test::Dunn || finding.test == Test::Wilcoxon && (beside_t() || is_covered())
}

pub fn sentences(variable: &Variable, block: &Block, findings: &[&Finding]) -> Markup {
    html! {
        @for finding in findings { p.second[is_second(block, finding)] { (sentence(variable, block, finding)) } }
        @if block.layout == Layout::Described {
            @for sample in &block.samples {
                p {
                    @if !sample.condition.is_empty() { (sample.condition) ": " } (described(sample))
                    ", of " (counted(sample.values.len(), "participant")) ". There is nothing to test it against."
                }
            }
        }
    }
}

/// What was left out of the means, if anything.
pub fn coverage(block: &Block) -> Markup {
    let (coverage, omitted) = (&block.coverage, Vec::from_iter(&block.coverage.omitted));
    let of = block.factor.as_ref().map_or("condition".into(), |factor| format!("level of {factor}"));
    let mut notes = Vec::new();
    if block.samples.is_empty() {
        notes.push(format!("No test: the data has no scenes, levels and repetitions that are whole under every {of}."));
    } else {
        if !omitted.is_empty() {
            let taken = if coverage.taken().is_empty() { "the rest".into() } else { listed(&coverage.taken()) };
            notes.push(format!("This holds for {taken} only: too few have {} under every {of}.", listed(&omitted)));
        }
        if coverage.incomplete > 0 {
            let people = counted(coverage.incomplete, "participant");
            notes.push(format!(
                "A scene, level or repetition is missing for {people}, who cannot count under every {of}."
            ));
        }
        if coverage.unmatched > 0 {
            let values = counted(coverage.unmatched, "value");
            notes.push(format!("Left out as the same repetition is missing under another {of}: {values}."));
        }
    }
    html! { @if !notes.is_empty() { p.note { (notes.join(" ")) } } }
}

pub fn heading(block: &Block) -> String {
    match (block.scope, &block.factor) {
        (Scope::Participant, None) => "One mean for each participant".into(),
        (Scope::Participant, Some(factor)) => format!("The factor {factor}, averaged over the others"),
        (Scope::Scene, _) => format!("In {}", charts::scene_name(&block.scene)),
        (Scope::Pooled, _) => "All answers pooled".into(),
    }
}

pub fn descriptives(block: &Block) -> Markup {
    html! {
        table.numbers hidden[block.samples.is_empty()] {
            tr {
                th { "Condition" }
                @for symbol in ["n", "M", "SD"] { th { i { (symbol) } } }
                th { "95% CI" } th { i { "Mdn" } } th { "Quartiles" }
            }
            @for sample in &block.samples {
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
