//! The results of the tests on one variable.

use std::collections::BTreeSet;

use super::data::Variable;
use super::stats::{ALPHA, Statistic, Summary};

/// With fewer, not even the exact signed-rank test can reach p < .05.
pub const LEAST_PARTICIPANTS: usize = 6;

/// All tests of one variable.
pub struct Analysis<'a> {
    pub variable: &'a Variable,
    /// The one that leads comes first.
    pub breakdowns: Vec<Breakdown>,
}

/// What stands for a participant under a condition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scope {
    /// The mean of their means in the scenes.
    #[default]
    Participant,
    /// The mean of their values in one scene.
    Scene,
    /// Each of their values, as if another person had given it.
    Pooled,
}

/// What the conditions are tested against.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TestDesign {
    Midpoint,
    Within,
    Between,
    /// There is nothing to test against.
    #[default]
    Described,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Test {
    #[default]
    T,
    Shapiro,
    Friedman,
    Wilcoxon,
    Kruskal,
    Dunn,
}

/// One way to sum up a variable by condition, such as over all scenes or in one, with its tests.
#[derive(Default)]
pub struct Breakdown {
    pub scope: Scope,
    /// Its one scene, or `all` or `pooled`.
    pub scene: String,
    /// Set where the conditions are one factor's levels, averaged over the other factors.
    pub factor: Option<String>,
    pub design: TestDesign,
    pub samples: Vec<Sample>,
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
}

/// What a breakdown's means are taken over, and what had to be left out of them.
#[derive(Default)]
pub struct Coverage {
    /// Scenes, and the levels of other within factors.
    pub parts: BTreeSet<String>,
    /// The levels of other between factors.
    pub groups: BTreeSet<String>,
    /// Parts and groups that some condition lacks.
    pub omitted: BTreeSet<String>,
    /// How many participants have values under a condition, but too few for a mean.
    pub incomplete: usize,
    /// How many values are left out, as another condition lacks their repetition.
    pub unmatched: usize,
    /// The single values behind the means would weigh some scenes more than others.
    pub is_uneven: bool,
}

impl Coverage {
    pub fn join(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.groups.extend(other.groups);
        self.omitted.extend(other.omitted);
        self.incomplete = self.incomplete.max(other.incomplete);
        self.unmatched += other.unmatched;
        self.is_uneven |= other.is_uneven;
    }

    pub fn taken(&self) -> Vec<&str> {
        self.parts.iter().chain(&self.groups).map(String::as_str).collect()
    }
}

impl Breakdown {
    /// Whether the finding is only there to set beside a paper's, as it assumes an independence that the data lacks.
    pub fn is_for_comparison(&self, finding: &Finding) -> bool {
        self.scope == Scope::Pooled
            || self.design == TestDesign::Within && matches!(finding.test, Test::Kruskal | Test::Dunn)
    }

    pub fn of(&self, test: Test) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.test == test)
    }
}

/// The values under one condition.
#[derive(Default)]
pub struct Sample {
    pub condition: String,
    /// All who met the condition, whether they have a value or not.
    pub asked: BTreeSet<String>,
    /// Sorted, with one for each of `values`.
    pub participants: Vec<String>,
    /// Each one's levels of the between factors that are averaged over.
    pub groups: Vec<String>,
    pub values: Vec<f64>,
    /// The single values behind `values`, each with its participant.
    pub answers: Vec<(String, f64)>,
    pub summary: Summary,
}

impl Sample {
    pub fn value_of(&self, participant: &String) -> Option<f64> {
        self.participants.binary_search(participant).ok().map(|index| self.values[index])
    }

    pub fn people(&self) -> usize {
        self.participants.chunk_by(PartialEq::eq).count()
    }
}

/// One test of some conditions.
#[derive(Default)]
pub struct Finding {
    pub test: Test,
    pub conditions: Vec<String>,
    /// How many values, pairs or rows went in.
    pub n: usize,
    /// How many participants gave them; of groups, the smallest.
    pub people: usize,
    /// How many of `n` show no difference. A signed-rank test drops them.
    pub zeros: Option<usize>,
    pub statistic: Option<Statistic>,
    pub p_adjusted: Option<f64>,
}

/// Why a test supports no claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortfall {
    Participants,
    Variation,
    Differences,
}

impl Finding {
    /// The result, if the data is enough to support a claim.
    pub fn reportable(&self) -> Result<&Statistic, Shortfall> {
        match &self.statistic {
            _ if self.people < LEAST_PARTICIPANTS => Err(Shortfall::Participants),
            None => Err(Shortfall::Variation),
            _ if self.n - self.zeros.unwrap_or(0) < LEAST_PARTICIPANTS => Err(Shortfall::Differences),
            Some(statistic) => Ok(statistic),
        }
    }

    pub fn is_significant(&self) -> bool {
        self.reportable().is_ok_and(|statistic| self.p_adjusted.unwrap_or(statistic.p) < ALPHA)
    }
}
