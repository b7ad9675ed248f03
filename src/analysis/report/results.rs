//! The ratings and the objective measures, each with its figures and tests.

use maud::{Markup, html};

use super::breakdowns::{coverage, descriptives, heading, is_follow_up, sentences, suitable_tests};
use super::{ReportBuilder, charts, slug};
use crate::apa::amount;
use crate::data::{Dataset, Observation, Role, Variable};
use crate::findings::{Analysis, Breakdown, Finding, Scope, Test, TestDesign};
use crate::words::and_list;
use study::session::OPEN_ENDED_S;

impl<'a> ReportBuilder<'a> {
    pub fn rated(&self) -> Vec<&'a Analysis<'a>> {
        let is_rated = |it: &&Analysis| it.variable.role != Role::Measure && !it.variable.is_demographic;
        self.analyses.iter().filter(is_rated).collect()
    }

    /// Those that vary, and those that do not.
    pub fn measured(&self) -> (Vec<&'a Analysis<'a>>, Vec<&'a Analysis<'a>>) {
        let varies = |it: &&Analysis| it.variable.values().any(|value| Some(value) != it.variable.values().next());
        self.analyses.iter().filter(|it| it.variable.role == Role::Measure).partition(varies)
    }
}

pub fn anchor(variable: &Variable) -> String {
    // Names in other scripts have no slug.
    format!("{}-{:04x}", slug(&variable.name), base::seed::derive(0, &variable.name) as u16)
}

pub fn ratings(report: &mut ReportBuilder) -> Option<Markup> {
    let analyses = Some(report.rated()).filter(|analyses| !analyses.is_empty())?;
    Some(html! {
        @for analysis in analyses {
            @let variable = analysis.variable;
            article id=(anchor(variable)) {
                h3 { (variable.name) }
                @if !variable.text.is_empty() { p.question { (variable.text) } }
                p.note { (charts::key(variable).unwrap_or_default()) (gaps(report.data, variable)) }
                div.figures { (charts::bars(report, analysis).unwrap_or_default()) (charts::boxes(report, analysis)) }
                @for breakdown in analysis.breakdowns.iter().filter(|breakdown| breakdown.scope != Scope::Pooled) {
                    h4 { (heading(breakdown)) }
                    (coverage(breakdown))
                    @if breakdown.scope == Scope::Participant { (descriptives(breakdown)) }
                    @let shown: Vec<_> = suitable_tests(breakdown).into_iter().filter(|it| !is_scenes_pair(breakdown, it)).collect();
                    (sentences(variable, breakdown, &shown))
                }
                (folded(analysis, "Pairs of conditions in each scene", html! {}, is_scenes_pair))
                (further_tests(analysis))
            }
        }
    })
}

pub fn measures(report: &mut ReportBuilder) -> Option<Markup> {
    let (varying, constant) = Some(report.measured()).filter(|(one, other)| one.len() + other.len() > 0)?;
    let constant: Vec<_> = (constant.iter().map(|it| it.variable))
        .map(|it| format!("{} ({})", it.name, amount(it.values().next().unwrap_or_default())))
        .collect();
    Some(html! {
        p.note {
            "The program measured these in each trial. Training, and attempts that were broken off or run again, "
            "are left out. The tests take one mean for each participant and condition."
            @if report.data.is_rehearsal() {
                " Simulated participants follow a script, so their values may not vary at all. They leave an "
                "open-ended trial after " (OPEN_ENDED_S) " s."
            }
        }
        @if !constant.is_empty() { p { "The same in every trial: " (and_list(&constant)) "." } }
        @for analysis in varying {
            @let (variable, lead) = (analysis.variable, &analysis.breakdowns[0]);
            article id=(anchor(variable)) {
                h3 { (variable.text) " " code { (variable.name) } }
                div.figures {
                    (charts::boxes(report, analysis))
                    div {
                        p.note { (gaps(report.data, variable)) }
                        (coverage(lead))
                        (descriptives(lead))
                        (sentences(variable, lead, &suitable_tests(lead)))
                        @if analysis.breakdowns.len() > 1 {
                            details {
                                summary { "Each " @if analysis.breakdowns[1].factor.is_some() { "factor and " } "scene" }
                                @for breakdown in &analysis.breakdowns[1..] {
                                    h4 { (heading(breakdown)) }
                                    (coverage(breakdown))
                                    (sentences(variable, breakdown, &suitable_tests(breakdown)))
                                }
                            }
                        }
                        (further_tests(analysis))
                    }
                }
            }
        }
    })
}

/// By condition, how many values are missing and how many ended a session.
fn gaps(data: &Dataset, variable: &Variable) -> String {
    let tally = |opening: &str, is_counted: fn(&Observation) -> bool| {
        let affected = variable.observations.iter().filter(|it| is_counted(it));
        let share = |condition: &str| {
            let own = variable.observations.iter().filter(|it| it.condition == condition);
            let under = if condition.is_empty() { String::new() } else { format!(" under {condition}") };
            format!("{} of {}{under}", own.clone().filter(|it| is_counted(it)).count(), own.count())
        };
        let shares: Vec<_> = data.sorted(affected.map(|it| it.condition.as_str())).into_iter().map(share).collect();
        if shares.is_empty() { String::new() } else { format!(" {opening}: {}.", and_list(&shares)) }
    };
    tally("Without a value", |it| it.value.is_none()) + &tally("Ratings that ended a session", |it| it.is_stop)
}

fn is_scenes_pair(breakdown: &Breakdown, finding: &Finding) -> bool {
    let is_suitable = breakdown.design != TestDesign::Midpoint && !breakdown.is_for_comparison(finding);
    breakdown.scope == Scope::Scene && is_suitable && is_follow_up(breakdown, finding)
}

fn further_tests(analysis: &Analysis) -> Markup {
    let normality = html! { p.note { "The tests by ranks do not assume it." } };
    let groups = html! {
        p.assumes { "These are the PAVAL paper’s tests, for comparison only: the same people met several conditions." }
    };
    let pooled = html! {
        p.assumes {
            "These are the ATOM paper’s tests, for comparison only: they take each of a participant’s answers for "
            "another person’s, and so may overstate the evidence."
        }
    };
    html! {
        (folded(analysis, "All answers pooled, treating repeats as independent", pooled, |breakdown, _| {
            breakdown.scope == Scope::Pooled
        }))
        (folded(analysis, "Normality, by Shapiro–Wilk", normality, |_, it| it.test == Test::Shapiro))
        (folded(analysis, "Kruskal–Wallis and Dunn, assuming independent groups", groups, |breakdown, it| {
            breakdown.scope != Scope::Pooled && breakdown.is_for_comparison(it)
        }))
    }
}

/// The wanted findings of all breakdowns, behind a title that opens them.
fn folded(analysis: &Analysis, title: &str, opening: Markup, wanted: fn(&Breakdown, &Finding) -> bool) -> Markup {
    let breakdowns = analysis
        .breakdowns
        .iter()
        .map(|breakdown| (breakdown, breakdown.findings.iter().filter(|it| wanted(breakdown, it)).collect()));
    let breakdowns: Vec<(_, Vec<_>)> = breakdowns.filter(|(_, findings): &(_, Vec<_>)| !findings.is_empty()).collect();
    html! {
        @if !breakdowns.is_empty() {
            details {
                summary { (title) }
                (opening)
                @for (breakdown, findings) in breakdowns {
                    h4 { (heading(breakdown)) }
                    (sentences(analysis.variable, breakdown, &findings))
                }
            }
        }
    }
}
