//! How the tests in this report were made, for those that it has.

use maud::{Markup, html};

use super::ReportBuilder;
use crate::findings::{LEAST_PARTICIPANTS, Test};
use crate::stats::{PValueMethod, Statistic};

const TESTS: [(Test, &str, &str); 6] = [
    (
        Test::T,
        "One-sample t",
        "Against the scale’s midpoint. A comparison is stored so that its low end is the first condition named, \
         whichever was shown first. d is Cohen’s, with its interval from the noncentral t. Several pairs on one item \
         get Holm’s correction.",
    ),
    (
        Test::Friedman,
        "Friedman",
        "Over the participants who have every condition, corrected for ties. Its chi-squared approximation is rough \
         for ten participants or fewer. Kendall’s W runs from 0, for no agreement on the conditions’ ranks, to 1. Its \
         interval is Kent and Hainsworth’s symmetric range of the noncentral chi-squared, which is wider than it need \
         be for large effects.",
    ),
    (
        Test::Wilcoxon,
        "Wilcoxon’s signed ranks",
        "T is the smaller sum of ranks, and n counts the participants or values that went in. Zero differences are \
         then dropped, and ties share their mean rank. p is exact for up to 50 differences without ties or 13 with \
         them. Beyond that it is the normal approximation, corrected for ties but not for continuity. Holm’s \
         correction covers the pairs of one item in one scene. r is the rank-biserial correlation, from −1 to 1, with \
         an approximate score interval. A difference is the first condition less the second. It and the pseudomedian \
         are Hodges and Lehmann’s estimates, zeros included, so with many zeros they can be nil where the test is \
         significant.",
    ),
    (
        Test::Kruskal,
        "Kruskal–Wallis",
        "Corrected for ties. It assumes independent groups, so it leads only where each participant met one condition. \
         ε² is the share of the ranks’ variance that lies between the conditions, with an interval from the noncentral \
         chi-squared.",
    ),
    (
        Test::Dunn,
        "Dunn",
        "On the same ranks, corrected for ties, with Bonferroni’s correction over the pairs. r is the two groups’ \
         rank-biserial correlation, with an approximate score interval.",
    ),
    (Test::Shapiro, "Shapiro–Wilk", "For each condition, by Royston’s approximation."),
];

pub fn section(report: &mut ReportBuilder) -> Option<Markup> {
    let breakdowns = report.analyses.iter().flat_map(|analysis| &analysis.breakdowns);
    let tests =
        TESTS.iter().filter(|(test, ..)| breakdowns.clone().any(|breakdown| breakdown.of(*test).next().is_some()));
    let is_weighted =
        |it: Statistic| matches!(it.method, PValueMethod::WeightedNormal | PValueMethod::WeightedChiSquared);
    Some(html! {
        p {
            "All tests are two-sided, at α = .05. No claim is made from fewer than " (LEAST_PARTICIPANTS)
            " participants, or from fewer than " (LEAST_PARTICIPANTS) " differences that are not zero. A result that "
            "is not significant does not show that there is no effect. Confidence intervals are not corrected for several tests. A box plot’s "
            "whiskers reach the last values within 1.5 times the box’s length."
            @if breakdowns.clone().any(|breakdown| breakdown.factor.is_some()) { " Interactions between factors are not tested." }
        }
        p {
            "Nothing is filled in. A participant’s mean under a condition gives each scene the same weight, and needs "
            "a value in each. Within subjects, a repetition that one condition lacks is left out of the others too. "
            "Between groups, a mean needs every repetition, or four in five where no group’s gaps come later than "
            "another’s. A factor is averaged in the same way over the levels of the others, and a subscale needs all "
            "its items. Where a rating stopped a session, that item’s mean is over the ratings given until then."
        }
        @if breakdowns.clone().flat_map(|breakdown| &breakdown.findings).filter_map(|it| it.statistic).any(is_weighted) {
            p {
                "Where a result says “groups weighted equally”, the other between factors divide the participants "
                "into groups of unequal size, and each group has the same weight. Independent samples are then ranked "
                "within each group, as in van Elteren’s test. The difference is the mean of the groups’ own."
            }
        }
        table { @for (_, name, how) in tests { tr { th { (name) } td { (how) } } } }
        p.note {
            "The ATOM paper is Narang, Best and Manocha, "
            cite { "Inferring User Intent using Bayesian Theory of Mind in Shared Avatar-Agent Virtual Environments" }
            ". The PAVAL paper is Ye, Chen, Wang and Yang, "
            cite { "PAVAL: Position-Aware Virtual Agent Locomotion for Assisted Virtual Reality Navigation" }
            ". Beside this report, stats.csv has every test in full, figures/ has each figure, and codebook.csv "
            "explains the data files."
        }
    })
}
