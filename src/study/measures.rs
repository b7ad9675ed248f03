//! The measures of every trial. An entry here is a column of `trials.csv`, a line of the codebook and a tested
//! variable.

use crate::columns::{Column, Row, column, number_cell};
use crate::format::Measures;

/// A number that is taken of each trial.
pub struct Measure {
    pub column: Column,
    pub subject: Subject,
    /// None where the trial has no such value.
    pub value: fn(&Measures) -> Option<f64>,
}

/// Whom a measure is about, which decides the trials in which it is tested.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Participant,
    Agents,
    /// All agents but the target.
    Bystanders,
}

pub const DURATION: Measure = Measure {
    column: column("duration_s", "Duration of the trial, without pauses (s)"),
    subject: Subject::Participant,
    value: |measures| Some(measures.duration_s),
};

pub const MEASURES: &[Measure] = &[
    DURATION,
    Measure {
        column: column("path_length_m", "Distance that the participant walked (m)"),
        subject: Subject::Participant,
        value: |measures| Some(measures.path_length_m),
    },
    Measure {
        column: column("nearest_approach_m", "Nearest approach to any agent (m)"),
        subject: Subject::Agents,
        value: |measures| measures.nearest_approach_m,
    },
    Measure {
        column: column("nearest_bystander_m", "Nearest approach to a bystander, who is any agent but the target (m)"),
        subject: Subject::Bystanders,
        value: |measures| measures.nearest_bystander_m,
    },
    Measure {
        column: column("looked_at_s", "Time in which anyone looked at the participant (s)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.looked_at_s),
    },
    Measure {
        column: column("bystanders_looked", "Number of bystanders who looked at the participant"),
        subject: Subject::Bystanders,
        value: |measures| Some(measures.bystanders_looked as f64),
    },
    Measure {
        column: column("bystander_look_s", "Time that bystanders looked, added over all of them (s)"),
        subject: Subject::Bystanders,
        value: |measures| Some(measures.bystander_look_s),
    },
    Measure {
        column: column("false_inferences", "Number of bystanders who wrongly inferred that they were meant"),
        subject: Subject::Bystanders,
        value: |measures| Some(measures.false_inferences as f64),
    },
    Measure {
        column: column("false_inference_s", "Time that bystanders wrongly inferred it, added over all of them (s)"),
        subject: Subject::Bystanders,
        value: |measures| Some(measures.false_inference_s),
    },
    Measure {
        column: column(
            "target_detected_s",
            "Time until the target inferred that it was meant, in trials where it did (s)",
        ),
        subject: Subject::Agents,
        value: |measures| measures.target_detected_s,
    },
    Measure {
        column: column("target_look_s", "Time that the target looked at the participant (s)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.target_look_s),
    },
];

pub fn cells(list: &[Measure], measures: &Measures) -> Row {
    list.iter().map(|measure| (measure.column, number_cell((measure.value)(measures)))).collect()
}
