//! A review of the trial before: a clip, then a question, for each reaction that an extension finds in it.
//!
//! Whoever shows the clips asks for [`Session::rerun`], and calls [`Session::finish_clip`] at the end of each.

use std::ops::Range;
use std::sync::Arc;

use super::{AfterSave, Phase, Session};
use crate::extensions::{EXTENSIONS, Reaction};
use crate::format::{Answer, JournalEntry, TrialStart};
use crate::item::Draft;
use crate::page::{Control, Page};
use crate::plan::TaskKind;
use crate::progress::TrialAttempt;
use crate::questionnaire::OpenQuestion;
use scene::Scene;

pub(super) enum ReviewPhase {
    Introduction,
    /// The question's index is the reaction's. `showing` tells one clip from the next, and from its repeat.
    Reaction {
        question: OpenQuestion,
        showing: u64,
        is_watching: bool,
    },
}

/// The trial that is under review.
pub struct ReviewedTrial<'a> {
    pub start: &'a TrialStart,
    pub scene: &'a Arc<Scene>,
    pub cast: &'a [String],
    /// None during the introduction.
    pub clip: Option<Clip>,
}

/// The part of the trial that is to be shown again.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub showing: u64,
    pub span_s: Range<f64>,
    pub reaction_s: f64,
    /// False in a pause, and once the question is up.
    pub runs: bool,
}

impl Session {
    fn reviewed_trial(&self) -> Option<&TrialAttempt> {
        self.progress.trials.iter().rfind(|trial| trial.voided.is_none() && trial.start.task + 1 == self.task)
    }

    fn reactions(&self) -> Vec<Reaction<'_>> {
        let Some(end) = self.reviewed_trial().and_then(|trial| trial.end.as_ref()) else { return Vec::new() };
        EXTENSIONS.iter().flat_map(|extension| extension.reactions(self.step(), &end.measures)).collect()
    }

    fn first_unanswered(&self) -> Option<usize> {
        self.reactions().iter().position(|reaction| {
            self.progress.answers_to(self.task).all(|answer| answer.about.as_ref() != Some(reaction.recognition))
        })
    }

    /// Someone who resumes has had the introduction before, but may have forgotten it.
    pub(super) fn enter_review(&mut self, introduced: bool) {
        match self.first_unanswered() {
            Some(index) if introduced => self.show_clip(OpenQuestion { index, draft: Draft::Blank }),
            Some(_) => self.show(Phase::Review(ReviewPhase::Introduction)),
            None => self.leave_review(),
        }
    }

    pub(super) fn leave_review(&mut self) {
        self.write(JournalEntry::Done { task: self.task, scores: Vec::new() });
        self.after_save = Some(AfterSave::NextTask);
    }

    fn show_clip(&mut self, question: OpenQuestion) {
        self.show(Phase::Review(ReviewPhase::Reaction { question, showing: self.serial, is_watching: true }));
    }

    pub fn reviewed(&self) -> Option<ReviewedTrial<'_>> {
        let Phase::Review(review) = &self.phase else { return None };
        let start = &self.reviewed_trial()?.start;
        let TaskKind::Trial { scene, .. } = &self.plan.tasks[start.task].activity else { return None };
        let clip = match review {
            ReviewPhase::Introduction => None,
            ReviewPhase::Reaction { question, showing, is_watching } => {
                let Reaction { recognition, span_s } = self.reactions().into_iter().nth(question.index)?;
                let runs = *is_watching && !self.is_held() && self.input.focused;
                Some(Clip { showing: *showing, span_s, reaction_s: recognition.time_s, runs })
            }
        };
        Some(ReviewedTrial { start, scene, cast: &self.cast, clip })
    }

    pub fn finish_clip(&mut self) {
        if let Phase::Review(ReviewPhase::Reaction { is_watching: is_watching @ true, .. }) = &mut self.phase {
            *is_watching = false;
            self.shown_s = self.now_s;
            self.serial += 1;
        }
    }

    pub(super) fn review_page(&self, review: &ReviewPhase) -> Option<Page> {
        let wording = &self.study.wording;
        let item = self.step().review_item.as_ref()?;
        let count = self.reactions().len();
        Some(match review {
            ReviewPhase::Introduction => {
                Page { next: Some((wording.next.clone(), true)), ..Page::notice(self.serial, "", &wording.review) }
            }
            ReviewPhase::Reaction { is_watching: true, .. } => return None,
            ReviewPhase::Reaction { question, .. } => Page {
                corner: format!("{} / {count}", question.index + 1),
                question: Some((item.clone(), question.draft.clone())),
                next: Some((wording.confirm.clone(), question.draft != Draft::Blank)),
                other: Some((wording.see_again.clone(), Control::Back)),
                ..Page::notice(self.serial, "", &item.text)
            },
        })
    }

    pub(super) fn describe_review(&self, review: &ReviewPhase) -> String {
        let count = self.reactions().len();
        match review {
            ReviewPhase::Introduction => format!("review of {count} reactions"),
            ReviewPhase::Reaction { question, is_watching: true, .. } => {
                format!("watching reaction {} of {count}", question.index + 1)
            }
            ReviewPhase::Reaction { question, .. } => format!("question on reaction {} of {count}", question.index + 1),
        }
    }

    pub(super) fn press_in_review(&mut self, control: Control) {
        let Some(item) = self.step().review_item.clone() else { return };
        let question = match &mut self.phase {
            Phase::Review(ReviewPhase::Introduction) if control == Control::Next => return self.enter_review(true),
            Phase::Review(ReviewPhase::Reaction { question, is_watching: false, .. }) => question,
            _ => return,
        };
        question.edit(&item, control);
        let OpenQuestion { index, draft } = question.clone();
        if control == Control::Back {
            self.show_clip(OpenQuestion { index, draft });
        } else if control == Control::Next && item.accepts(&draft) {
            let task = &self.plan.tasks[self.task];
            self.write(JournalEntry::Answered(Answer {
                task: self.task,
                setup: task.setup.clone(),
                attempt: self.progress.last_attempt(task.repeated_with.clone()),
                rows: item.coded(&draft, false),
                item: item.id,
                item_type: item.kind.into(),
                draft: draft.into(),
                shown_first: String::new(),
                response_s: self.now_s - self.shown_s,
                about: self.reactions().get(index).map(|reaction| reaction.recognition.clone()),
            }));
            self.after_save = Some(AfterSave::NextReaction);
        }
    }
}
