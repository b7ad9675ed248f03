//! The session's side of the panel: the page to show, and what a press does.

use super::{AfterSave, Phase, Session};
use crate::extensions::EXTENSIONS;
use crate::format::{Answer, JournalEntry, Status};
use crate::item::{Draft, Item};
use crate::page::{Control, Page};
use crate::plan::TaskKind;
use crate::step::StepKind;

/// A second pull this soon after a page appears was meant for the page before.
const SETTLING_S: f64 = 0.3;
/// Outside this range the headset is on a table, or the floor is set wrongly.
const EYE_HEIGHTS_M: std::ops::Range<f32> = 0.5..2.5;

pub(super) fn stops(item: &Item, answer: &Answer) -> bool {
    let value = answer.rows.first().and_then(|row| row.value);
    item.stop_at.zip(value).is_some_and(|(stop_at, value)| value >= stop_at)
}

impl Session {
    pub fn page(&self) -> Option<Page> {
        let step = self.step();
        let wording = &self.study.wording;
        let notice = |title: &str, text: &str| Page::notice(self.serial, title, text);
        Some(match &self.phase {
            Phase::Over(Status::Finished) => notice("", &wording.finished),
            Phase::Over(Status::Declined) => notice("", &wording.declined),
            Phase::Over(Status::Withdrawn | Status::Stopped) => notice("", &wording.stopped),
            _ if self.is_held() => Page::notice(u64::MAX, "", &wording.paused),
            Phase::Running(active) => return Page::prompt(&active.trial, wording),
            Phase::Gap { .. } => return None,
            Phase::Feedback { active, .. } => notice("", self.feedback(active)),
            Phase::Review(review) => return self.review_page(review),
            Phase::Ready { on_tile: false, .. } => notice("", &wording.go_to_tile),
            Phase::Ready { on_tile: true, .. } if step.starts_by_itself() => notice("", &wording.start),
            Phase::Ready { on_tile: true, .. } => {
                let title = match (step.kind, self.plan.tasks[self.task].setup.position) {
                    (StepKind::Pairs, 1) => &wording.first_trial,
                    (StepKind::Pairs, _) => &wording.second_trial,
                    _ => &step.title,
                };
                let hint = EXTENSIONS.iter().find_map(|extension| extension.start_hint(step, wording));
                let way_out = hint.unwrap_or(if step.end.choice { &wording.hold_to_end } else { "" });
                let lines = [step.text.trim(), way_out, &wording.start];
                notice(title, &lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
            }
            Phase::Page => {
                let consent = step.kind == StepKind::Consent;
                let left_s = self.wait_left_s().ceil() as u64;
                let (title, text) =
                    if self.is_at_a_break() { ("", &wording.rest) } else { (&step.title[..], &step.text) };
                Page {
                    corner: if left_s > 0 { format!("{}:{:02}", left_s / 60, left_s % 60) } else { String::new() },
                    next: Some((if consent { &wording.agree } else { &wording.next }.clone(), self.may_go_on())),
                    other: consent.then(|| (wording.decline.clone(), Control::Decline)),
                    ..notice(title, text)
                }
            }
            Phase::Question(question) => {
                let item = &step.items[question.index];
                let label = match question.draft {
                    Draft::Blank if item.optional => &wording.leave_blank,
                    _ if question.index + 1 == step.items.len() => &wording.confirm,
                    _ => &wording.next,
                };
                // The title and text of a step with trials belong to its start tile.
                let (title, lead) =
                    if step.scenes.is_empty() { (step.title.as_str(), step.text.trim()) } else { ("", "") };
                Page {
                    corner: format!("{} / {}", question.index + 1, step.items.len()),
                    question: Some((item.clone(), question.draft.clone())),
                    next: Some((label.clone(), self.may_go_on())),
                    other: (question.index > 0).then(|| (wording.back.clone(), Control::Back)),
                    ..notice(title, format!("{lead}\n{}", item.text).trim())
                }
            }
        })
    }

    /// Between two blocks of trials.
    pub(super) fn is_at_a_break(&self) -> bool {
        matches!(self.plan.tasks[self.task].activity, TaskKind::Break)
    }

    fn wait_left_s(&self) -> f64 {
        (if self.is_at_a_break() { self.step().break_s } else { self.step().seconds }) - (self.now_s - self.shown_s)
    }

    fn may_go_on(&self) -> bool {
        let step = self.step();
        match &self.phase {
            Phase::Question(question) => step.items[question.index].accepts(&question.draft),
            Phase::Page if step.kind == StepKind::Calibration => {
                self.input.tracked && EYE_HEIGHTS_M.contains(&self.input.head.position.y)
            }
            Phase::Page => self.wait_left_s() <= 0.0,
            _ => false,
        }
    }

    pub fn press(&mut self, control: Control) {
        if self.after_save.is_some() || self.is_held() || self.now_s - self.shown_s < SETTLING_S {
            return;
        }
        let study = self.study.clone();
        let may_go_on = self.may_go_on();
        let step = &study.steps[self.plan.tasks[self.task].step];
        match (&mut self.phase, control) {
            (Phase::Running(active), _) => control.press_in(&mut active.trial),
            (Phase::Review(_), _) => self.press_in_review(control),
            (Phase::Page, Control::Decline) if step.kind == StepKind::Consent => {
                self.show(Phase::Over(Status::Declined))
            }
            (Phase::Page, Control::Next) if may_go_on => self.leave_page(step.kind),
            (Phase::Question(question), Control::Next) if may_go_on => {
                let index = question.index;
                let draft = question.draft.clone();
                self.answer(&step.items, index, draft);
            }
            (Phase::Question(question), Control::Back) if question.index > 0 => {
                let index = question.index - 1;
                self.enter_item(index);
            }
            (Phase::Question(question), Control::Pick(_) | Control::Type(_) | Control::Erase) => {
                question.edit(&step.items[question.index], control)
            }
            _ => {}
        }
    }

    fn leave_page(&mut self, kind: StepKind) {
        self.has_just_resumed = false;
        match kind {
            StepKind::Calibration => {
                self.write(JournalEntry::Calibrated { eye_height_m: f64::from(self.input.head.position.y) })
            }
            StepKind::Consent => self.log("participant", "consent", ""),
            _ => {}
        }
        self.write(JournalEntry::Done { task: self.task, scores: Vec::new() });
        self.after_save = Some(AfterSave::NextTask);
    }

    fn answer(&mut self, items: &[Item], index: usize, draft: Draft) {
        let task = &self.plan.tasks[self.task];
        let item = &items[index];
        let TaskKind::Questions { shown_first, swapped } = &task.activity else { return };
        let answer = Answer {
            task: self.task,
            setup: task.setup.clone(),
            attempt: self.progress.last_attempt(task.repeated_with.clone()).max(1),
            item: item.id.clone(),
            item_type: item.kind.into(),
            rows: item.coded(&draft, *swapped),
            draft: draft.into(),
            shown_first: shown_first.clone(),
            response_s: self.now_s - self.shown_s,
            about: None,
        };
        let stop = stops(item, &answer);
        // Passing an answer again after going back does not change it, nor its response time.
        if !self
            .progress
            .answers_to(self.task)
            .any(|earlier| earlier.item == answer.item && earlier.rows == answer.rows)
        {
            self.write(JournalEntry::Answered(answer));
        }
        if stop {
            self.end(Status::Stopped);
        } else if index + 1 < items.len() {
            self.after_save = Some(AfterSave::Item(index + 1));
        } else {
            let scores = self.step().score(&self.progress.answers_to(self.task).collect::<Vec<_>>());
            self.write(JournalEntry::Done { task: self.task, scores });
            self.after_save = Some(AfterSave::NextTask);
        }
    }
}
