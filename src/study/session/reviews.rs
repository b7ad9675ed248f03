//! The session's side of a review: a clip, then a question, for each of the dog's reactions.
//!
//! Whoever shows the clips asks for [`Session::rerun`], and calls [`Session::finish_clip`] at the end of each.

use std::ops::Range;
use std::sync::Arc;

use super::{Onward, Phase, Session};
use crate::entry::{Answer, Entry, TrialStart};
use crate::form::Form;
use crate::item::Draft;
use crate::page::{Control, Page};
use crate::plan::Activity;
use crate::review::{self, Review};
use scene::Scene;
use trial::{Measures, Recognition};

pub(super) enum Reviewing {
    Introduction,
    /// The form's index is the reaction's. `showing` tells one clip from the next, and from its repeat.
    Reaction {
        form: Form,
        showing: u64,
        is_watching: bool,
    },
}

/// The trial that is under review.
pub struct Rerun<'a> {
    pub start: &'a TrialStart,
    pub scene: &'a Arc<Scene>,
    pub cast: &'a [String],
    /// None during the introduction.
    pub clip: Option<Clip>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub showing: u64,
    pub span_s: Range<f64>,
    pub reaction_s: f64,
    /// False in a pause, and once the question is up.
    pub runs: bool,
}

impl Session {
    fn reviewed(&self) -> Option<(&TrialStart, &Measures, Review)> {
        let mut trials = self.progress.trials.iter().filter(|kept| kept.voided.is_none()).map(|kept| &kept.what);
        let trial = trials.rfind(|trial| trial.start.task + 1 == self.task)?;
        Some((&trial.start, &trial.end.as_ref()?.1, self.step().review?))
    }

    fn reactions(&self) -> Vec<&Recognition> {
        self.reviewed().map(|(_, measures, review)| review.reactions(measures)).unwrap_or_default()
    }

    fn first_unanswered(&self) -> Option<usize> {
        let is_answered = |reaction| self.progress.answers_to(self.task).any(|it| it.about.as_ref() == Some(reaction));
        self.reactions().into_iter().position(|reaction| !is_answered(reaction))
    }

    /// Someone who resumes has had the introduction before, but may have forgotten it.
    pub(super) fn enter_review(&mut self, introduced: bool) {
        match self.first_unanswered() {
            Some(index) if introduced => self.show_clip(Form { index, draft: Draft::Blank }),
            Some(_) => self.show(Phase::Review(Reviewing::Introduction)),
            None => self.leave_review(),
        }
    }

    pub(super) fn leave_review(&mut self) {
        self.write(Entry::Done { task: self.task, scores: Vec::new() });
        self.onward = Some(Onward::Task);
    }

    fn show_clip(&mut self, form: Form) {
        self.show(Phase::Review(Reviewing::Reaction { form, showing: self.serial, is_watching: true }));
    }

    pub fn rerun(&self) -> Option<Rerun<'_>> {
        let (Phase::Review(reviewing), (start, measures, review)) = (&self.phase, self.reviewed()?) else {
            return None;
        };
        let Activity::Trial { scene, .. } = &self.plan.tasks[start.task].activity else { return None };
        let clip = match reviewing {
            Reviewing::Introduction => None,
            Reviewing::Reaction { form, showing, is_watching } => {
                let reaction = *review.reactions(measures).get(form.index)?;
                let runs = *is_watching && !self.is_held() && self.input.focused;
                Some(Clip {
                    showing: *showing,
                    span_s: review.span_s(reaction, measures),
                    reaction_s: reaction.time_s,
                    runs,
                })
            }
        };
        Some(Rerun { start, scene, cast: &self.cast, clip })
    }

    pub fn finish_clip(&mut self) {
        if let Phase::Review(Reviewing::Reaction { is_watching: is_watching @ true, .. }) = &mut self.phase {
            (*is_watching, self.shown_s, self.serial) = (false, self.now_s, self.serial + 1);
        }
    }

    pub(super) fn review_page(&self, reviewing: &Reviewing) -> Option<Page> {
        let (wording, count) = (&self.study.wording, self.reactions().len());
        Some(match reviewing {
            Reviewing::Introduction => {
                Page { next: Some((wording.next.clone(), true)), ..Page::notice(self.serial, "", &wording.review) }
            }
            Reviewing::Reaction { is_watching: true, .. } => return None,
            Reviewing::Reaction { form, .. } => Page {
                corner: format!("{} / {count}", form.index + 1),
                question: Some((review::item(wording), form.draft.clone())),
                next: Some((wording.confirm.clone(), form.draft != Draft::Blank)),
                other: Some((wording.see_again.clone(), Control::Back)),
                ..Page::notice(self.serial, "", &wording.meant)
            },
        })
    }

    pub(super) fn describe_review(&self, reviewing: &Reviewing) -> String {
        let count = self.reactions().len();
        match reviewing {
            Reviewing::Introduction => format!("review of {count} reactions"),
            Reviewing::Reaction { form, is_watching: true, .. } => {
                format!("watching reaction {} of {count}", form.index + 1)
            }
            Reviewing::Reaction { form, .. } => format!("question on reaction {} of {count}", form.index + 1),
        }
    }

    pub(super) fn press_in_review(&mut self, control: Control) {
        let item = review::item(&self.study.wording);
        let form = match &mut self.phase {
            Phase::Review(Reviewing::Introduction) if control == Control::Next => return self.enter_review(true),
            Phase::Review(Reviewing::Reaction { form, is_watching: false, .. }) => form,
            _ => return,
        };
        form.edit(&item, control);
        let Form { index, draft } = form.clone();
        if control == Control::Back {
            self.show_clip(Form { index, draft });
        } else if control == Control::Next && item.accepts(&draft) {
            let task = &self.plan.tasks[self.task];
            self.write(Entry::Answered(Answer {
                task: self.task,
                setting: task.setting.clone(),
                attempt: self.progress.last_attempt(task.unit.clone()),
                rows: item.coded(&draft, false),
                item: item.id,
                item_type: item.kind,
                draft,
                shown_first: String::new(),
                response_s: self.now_s - self.shown_s,
                about: self.reactions().get(index).copied().cloned(),
            }));
            self.onward = Some(Onward::Reaction);
        }
    }
}
