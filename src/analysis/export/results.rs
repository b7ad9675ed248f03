//! The tests, the descriptive figures and the means behind them, as CSV.

use super::{Sheet, number};
use crate::data::{Dataset, VERSUS};
use crate::findings::{Analysis, Block, Finding, Layout, Scope, Shortfall};
use trial::files::text_cell;

fn columns(names: &str) -> Vec<String> {
    names.split(',').map(String::from).collect()
}

fn lowercase(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn ends(interval: Option<[f64; 2]>) -> [String; 2] {
    interval.map(|ends| ends.map(number)).unwrap_or_default()
}

const CONTEXT: &str = "source,scope,factor,simulated,averaged_over,incomplete";

fn context(is_rehearsal: bool, analysis: &Analysis, block: &Block) -> [String; 6] {
    let factor = text_cell(block.factor.as_deref().unwrap_or_default());
    let (taken, incomplete) = (text_cell(&block.coverage.taken().join("; ")), block.coverage.incomplete.to_string());
    let simulated = u8::from(is_rehearsal).to_string();
    [analysis.variable.role.name(), lowercase(block.scope), factor, simulated, taken, incomplete]
}

fn note(block: &Block, finding: &Finding) -> &'static str {
    match finding.claim() {
        Err(Shortfall::Participants) => "too few participants",
        Err(Shortfall::Variation) => "not defined for these values",
        Err(Shortfall::Differences) => "too few differences",
        Ok(_) if block.scope == Scope::Pooled => "treats repeats as independent",
        Ok(_) if block.is_for_comparison(finding) => "assumes independent groups",
        Ok(_) => "",
    }
}

fn blocks<'a>(analyses: &'a [Analysis]) -> impl Iterator<Item = (&'a Analysis<'a>, &'a Block)> {
    analyses.iter().flat_map(|analysis| analysis.blocks.iter().map(move |block| (analysis, block)))
}

pub fn stats(data: &Dataset, analyses: &[Analysis]) -> Sheet {
    let fixed = "item,scene,test,conditions,n,statistic,df,p,p_adjusted,effect_size";
    let added = "effect_low,effect_high,estimate,ci_low,ci_high,midpoint,zeros,method,note";
    let (mut sheet, is_rehearsal) =
        (Sheet::new("stats.csv", columns(&[fixed, added, CONTEXT].join(","))), data.is_rehearsal());
    for (analysis, block) in blocks(analyses) {
        for finding in &block.findings {
            let result = finding.statistic;
            let mut cells = vec![
                text_cell(&analysis.variable.name),
                text_cell(&block.scene),
                lowercase(finding.test),
                text_cell(&finding.conditions.join(VERSUS)),
                finding.n.to_string(),
                number(result.map(|it| it.value)),
                number(result.and_then(|it| it.df)),
                number(result.map(|it| it.p)),
                number(finding.p_adjusted),
                number(result.and_then(|it| it.effect)),
            ];
            cells.extend(ends(result.and_then(|it| it.effect_interval)));
            cells.push(number(result.and_then(|it| it.estimate)));
            cells.extend(ends(result.and_then(|it| it.interval)));
            cells.extend([
                number(analysis.variable.midpoint.filter(|_| block.layout == Layout::Midpoint)),
                finding.zeros.map(|zeros| zeros.to_string()).unwrap_or_default(),
                result.map_or("", |it| it.form.name()).into(),
                note(block, finding).into(),
            ]);
            sheet.add(cells.into_iter().chain(context(is_rehearsal, analysis, block)));
        }
    }
    sheet
}

pub fn descriptives(data: &Dataset, analyses: &[Analysis]) -> Sheet {
    let names = format!("item,scene,condition,n,mean,sd,ci_low,ci_high,min,q1,median,q3,max,{CONTEXT}");
    let (mut sheet, is_rehearsal) = (Sheet::new("descriptives.csv", columns(&names)), data.is_rehearsal());
    for (analysis, block) in blocks(analyses) {
        for sample in &block.samples {
            let summary = sample.summary;
            let mut cells = [&analysis.variable.name, &block.scene, &sample.condition].map(|it| text_cell(it)).to_vec();
            cells.extend([sample.values.len().to_string(), number(summary.mean), number(summary.sd)]);
            cells.extend(ends(summary.interval));
            cells.extend([summary.min].into_iter().chain(summary.quartiles).chain([summary.max]).map(number));
            sheet.add(cells.into_iter().chain(context(is_rehearsal, analysis, block)));
        }
    }
    sheet
}

/// A row for each participant, as JASP and SPSS want repeated measures.
pub fn means(data: &Dataset, analyses: &[Analysis]) -> Sheet {
    let samples = analyses.iter().flat_map(|it| it.blocks[0].samples.iter().map(|sample| (&it.variable.name, sample)));
    let names =
        samples.clone().map(|(name, sample)| format!("{name}: {}", sample.condition).trim_end_matches(": ").into());
    let mut sheet = Sheet::new("means.csv", ["participant".into()].into_iter().chain(names).collect());
    for participant in data.participants().into_iter().map(String::from) {
        let means = samples.clone().map(|(_, sample)| number(sample.value_of(&participant)));
        sheet.add([text_cell(&participant)].into_iter().chain(means));
    }
    sheet
}
