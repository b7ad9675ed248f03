//! The tests, the descriptive figures and the means behind them, as CSV.

use super::number;
use crate::data::{Dataset, VERSUS, Variable};
use crate::findings::{Analysis, Breakdown, Finding, Sample, Scope, Shortfall, TestDesign};
use study::columns::{CONDITION, Column, ITEM, PARTICIPANT, Row, SIMULATED, column, flag_cell};
use study::csv_file::CsvFile;
use study::storage::analysis_folder::{DESCRIPTIVES, MEANS, STATS};
use trial::files::text_cell;

fn lowercase(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

const SCENES: Column =
    column("scene", "The scene, or all for participants' means over several, or pooled for every value by itself");
const SOURCE: Column = column("source", "What the item is: answer, score or measure");
const SCOPE: Column = column(
    "scope",
    "What stands for a participant: the mean of their means in the scenes (participant), the mean in one \
         scene (scene), or each value by itself (pooled)",
);
const FACTOR: Column =
    column("factor", "Set where the conditions are this factor's levels, averaged over the other factors");
const AVERAGED_OVER: Column = column(
    "averaged_over",
    "The scenes, and the levels of other factors, that every mean in this row takes with equal weights",
);
const INCOMPLETE: Column = column(
    "incomplete",
    "How many participants have values under a condition, but lack a scene, level or repetition, and so \
         have no mean",
);

/// Puts what the cells are about before and after them.
fn with_context(is_rehearsal: bool, variable: &Variable, breakdown: &Breakdown, cells: Row) -> Row {
    let lead = vec![(ITEM, text_cell(&variable.name)), (SCENES, text_cell(&breakdown.scene))];
    let context = vec![
        (SOURCE, variable.role.name()),
        (SCOPE, lowercase(breakdown.scope)),
        (FACTOR, text_cell(breakdown.factor.as_deref().unwrap_or_default())),
        (SIMULATED, flag_cell(is_rehearsal)),
        (AVERAGED_OVER, text_cell(&breakdown.coverage.taken().join("; "))),
        (INCOMPLETE, breakdown.coverage.incomplete.to_string()),
    ];
    [lead, cells, context].into_iter().flatten().collect()
}

fn breakdowns<'a>(analyses: &'a [Analysis]) -> impl Iterator<Item = (&'a Variable, &'a Breakdown)> {
    analyses.iter().flat_map(|analysis| analysis.breakdowns.iter().map(|breakdown| (analysis.variable, breakdown)))
}

fn note(breakdown: &Breakdown, finding: &Finding) -> &'static str {
    match finding.reportable() {
        Err(Shortfall::Participants) => "too few participants",
        Err(Shortfall::Variation) => "not defined for these values",
        Err(Shortfall::Differences) => "too few differences",
        Ok(_) if breakdown.scope == Scope::Pooled => "treats repeats as independent",
        Ok(_) if breakdown.is_for_comparison(finding) => "assumes independent groups",
        Ok(_) => "",
    }
}

const TEST: Column = column("test", "t, shapiro, friedman, wilcoxon, kruskal or dunn");
const CONDITIONS: Column = column(
    "conditions",
    "The conditions tested, joined by vs; a difference is the first less the second, or the value less \
         the midpoint",
);
const TESTED_COUNT: Column = column(
    "n",
    "The number of values; for friedman and a pairwise wilcoxon, of participants who have all its \
         conditions; zeros count",
);
const STATISTIC: Column = column(
    "statistic",
    "t; Shapiro and Wilk's W; Friedman's chi-squared; the smaller sum of signed ranks; Kruskal and \
         Wallis's H; or Dunn's z",
);
const DF: Column = column("df", "Degrees of freedom");
const P: Column = column("p", "Two-sided, before any correction");
const P_ADJUSTED: Column =
    column("p_adjusted", "Corrected over the item's pairs in this scene: by Bonferroni for dunn, else by Holm");
const EFFECT_SIZE: Column = column(
    "effect_size",
    "Cohen's d for t; Kendall's W for friedman; epsilon squared for kruskal; the rank-biserial \
         correlation for wilcoxon and dunn",
);
const EFFECT_LOW: Column = column(
    "effect_low",
    "The lower end of the 95% confidence interval of the effect size: by the noncentral t for d, by the \
         noncentral chi-squared for W and epsilon squared, and a score interval for the correlation",
);
const EFFECT_HIGH: Column = column("effect_high", "Its upper end");
const ESTIMATE: Column = column(
    "estimate",
    "The difference in the item's unit: the mean for t, else Hodges and Lehmann's estimate, or the mean \
         of the groups' own where they are weighted",
);
const ESTIMATE_LOW: Column =
    column("ci_low", "The lower end of its 95% confidence interval, which is not corrected for several tests");
const ESTIMATE_HIGH: Column = column("ci_high", "Its upper end");
const MIDPOINT: Column = column("midpoint", "What a single condition or a comparison was tested against");
const ZEROS: Column = column(
    "zeros",
    "How many of n show no difference, from the midpoint or between conditions; only wilcoxon drops them",
);
const METHOD: Column = column("method", "How p was found: exactly, or by which approximation");
const NOTE: Column = column("note", "Why the row supports no claim, or what it wrongly assumes");

pub fn stats(data: &Dataset, analyses: &[Analysis]) -> CsvFile {
    let is_rehearsal = data.is_rehearsal();
    let row = |variable: &Variable, breakdown: &Breakdown, finding: &Finding| {
        let result = finding.statistic;
        let effect_interval = result.and_then(|it| it.effect_interval);
        let interval = result.and_then(|it| it.interval);
        let cells = vec![
            (TEST, lowercase(finding.test)),
            (CONDITIONS, text_cell(&finding.conditions.join(VERSUS))),
            (TESTED_COUNT, finding.n.to_string()),
            (STATISTIC, number(result.map(|it| it.value))),
            (DF, number(result.and_then(|it| it.df))),
            (P, number(result.map(|it| it.p))),
            (P_ADJUSTED, number(finding.p_adjusted)),
            (EFFECT_SIZE, number(result.and_then(|it| it.effect))),
            (EFFECT_LOW, number(effect_interval.map(|[low, _]| low))),
            (EFFECT_HIGH, number(effect_interval.map(|[_, high]| high))),
            (ESTIMATE, number(result.and_then(|it| it.estimate))),
            (ESTIMATE_LOW, number(interval.map(|[low, _]| low))),
            (ESTIMATE_HIGH, number(interval.map(|[_, high]| high))),
            (MIDPOINT, number(variable.midpoint.filter(|_| breakdown.design == TestDesign::Midpoint))),
            (ZEROS, finding.zeros.map(|zeros| zeros.to_string()).unwrap_or_default()),
            (METHOD, result.map_or("", |it| it.method.name()).into()),
            (NOTE, note(breakdown, finding).into()),
        ];
        with_context(is_rehearsal, variable, breakdown, cells)
    };
    let rows = breakdowns(analyses)
        .flat_map(|(variable, breakdown)| breakdown.findings.iter().map(move |it| row(variable, breakdown, it)));
    CsvFile::of(STATS, row(&Variable::default(), &Breakdown::default(), &Finding::default()), rows)
}

const VALUE_COUNT: Column = column("n", "The number of values");
const MEAN: Column = column(
    "mean",
    "Their mean; for a factor, each group of the other between factors weighs the same, also in the \
         columns that follow",
);
const SD: Column = column("sd", "Their standard deviation, with n - 1");
const MEAN_LOW: Column = column("ci_low", "The lower end of the mean's 95% confidence interval, by t");
const MEAN_HIGH: Column = column("ci_high", "Its upper end");
const MIN: Column = column("min", "The least value");
const Q1: Column = column("q1", "The first quartile, linear between ranks");
const MEDIAN: Column = column("median", "The median");
const Q3: Column = column("q3", "The third quartile");
const MAX: Column = column("max", "The greatest value");

pub fn descriptives(data: &Dataset, analyses: &[Analysis]) -> CsvFile {
    let is_rehearsal = data.is_rehearsal();
    let row = |variable: &Variable, breakdown: &Breakdown, sample: &Sample| {
        let summary = sample.summary;
        let [first, median, third] = summary.quartiles;
        let cells = vec![
            (CONDITION, text_cell(&sample.condition)),
            (VALUE_COUNT, sample.values.len().to_string()),
            (MEAN, number(summary.mean)),
            (SD, number(summary.sd)),
            (MEAN_LOW, number(summary.interval.map(|[low, _]| low))),
            (MEAN_HIGH, number(summary.interval.map(|[_, high]| high))),
            (MIN, number(summary.min)),
            (Q1, number(first)),
            (MEDIAN, number(median)),
            (Q3, number(third)),
            (MAX, number(summary.max)),
        ];
        with_context(is_rehearsal, variable, breakdown, cells)
    };
    let rows = breakdowns(analyses)
        .flat_map(|(variable, breakdown)| breakdown.samples.iter().map(move |it| row(variable, breakdown, it)));
    CsvFile::of(DESCRIPTIVES, row(&Variable::default(), &Breakdown::default(), &Sample::default()), rows)
}

/// A row for each participant, as JASP and SPSS want repeated measures.
pub fn means(data: &Dataset, analyses: &[Analysis]) -> CsvFile {
    let meaning = "The participant's mean of this item under this condition, over the scenes in descriptives.csv's \
                   averaged_over; empty if they lack one";
    let samples =
        analyses.iter().flat_map(|it| it.breakdowns[0].samples.iter().map(|sample| (&it.variable.name, sample)));
    let mut columns = vec![(PARTICIPANT.name.into(), PARTICIPANT.meaning.into())];
    for (name, sample) in samples.clone() {
        columns.push((format!("{name}: {}", sample.condition).trim_end_matches(": ").into(), meaning.into()));
    }
    let mut file = CsvFile::new(MEANS, columns);
    for participant in data.participants().into_iter().map(String::from) {
        let means = samples.clone().map(|(_, sample)| number(sample.value_of(&participant)));
        file.add([text_cell(&participant)].into_iter().chain(means));
    }
    file
}
