//! The main results, on one screen.

use maud::{Markup, html};

use super::apa::amount;
use super::blocks::{coverage, fitting, heading, is_second, sentences};
use super::results::anchor;
use super::{Page, charts, listed};
use crate::conduct::Judgement;
use crate::findings::{Analysis, Finding, Layout, Sample, Scope, Test};

/// The first tests of each block that leads, and those after them that found something. Where gaps leave too little
/// for a test over all scenes, the single scenes follow.
fn headlines(analysis: &Analysis) -> Markup {
    let (lead, factors) = (&analysis.blocks[0], analysis.blocks.iter().filter(|block| block.factor.is_some()));
    let has_gaps = lead.coverage.incomplete > 0 || !lead.coverage.omitted.is_empty();
    let is_untested = has_gaps && fitting(lead).iter().all(|finding| finding.claim().is_err());
    let scenes = analysis.blocks.iter().filter(|block| block.scope == Scope::Scene && is_untested);
    html! {
        @for block in factors.chain([lead]).chain(scenes) {
            @if block.scope == Scope::Scene { p.note { (heading(block)) ":" } }
            @let has_t = |it: &Finding| block.of(Test::T).any(|t| t.conditions == it.conditions && t.claim().is_ok());
            @let is_shown = |it: &&Finding| !is_second(block, it) || it.is_significant() && !has_t(it);
            @let findings: Vec<_> = fitting(block).into_iter().filter(is_shown).collect();
            (sentences(analysis.variable, block, &findings))
            (coverage(block))
        }
    }
}

/// For conditions that are compared. The other sentences give their own.
fn means(analysis: &Analysis) -> String {
    let lead = &analysis.blocks[0];
    let is_even = lead.samples.iter().all(|sample| sample.values.len() == lead.samples[0].values.len());
    let size =
        |sample: &Sample| if is_even { String::new() } else { format!(" (n\u{a0}=\u{a0}{})", sample.values.len()) };
    let means = lead.samples.iter().map(|it| format!("{} under {}{}", amount(it.summary.mean), it.condition, size(it)));
    match lead.layout {
        Layout::Within | Layout::Between => format!(" The means are {}.", listed(&means.collect::<Vec<_>>())),
        Layout::Midpoint | Layout::Described => String::new(),
    }
}

pub fn section(page: &mut Page) -> Option<Markup> {
    let recognition = page.analyses.iter().filter(|it| it.variable.name == Judgement::MEASURE);
    let asked = recognition.chain(page.rated()).collect();
    let analyses = [asked, page.measured().0].into_iter().find(|analyses| !analyses.is_empty())?;
    Some(html! {
        p.note {
            "Each test here takes one mean for each participant and condition. Significant results are in bold, "
            "with no correction for the number of items."
        }
        table.summary {
            @for analysis in analyses {
                @let variable = analysis.variable;
                tr {
                    th { a href={"#" (anchor(variable))} { (variable.name) } p.note { (variable.text) } }
                    td {
                        p.note { (charts::key(variable).unwrap_or_default()) (means(analysis)) }
                        (headlines(analysis))
                    }
                }
            }
        }
    })
}
