//! Goes through a stop's captions.

use super::Lesson;
use super::playlist::Line;

/// Between two captions, so that the second is seen to be new.
const GAP_S: f64 = 0.4;
/// A lesson stays up for this long once it is learnt.
const LEARNT_S: f64 = 1.5;

#[derive(Default)]
pub struct CaptionSequence {
    next: usize,
    due_s: f64,
    /// The caption that is up, and until when.
    shown: Option<(usize, f64)>,
}

impl CaptionSequence {
    /// `time_s` counts from the stop's start. What `is_needless` is not taught.
    pub fn update(&mut self, lines: &[Line], time_s: f64, is_needless: impl Fn(Lesson) -> bool) {
        let is_done = |line: &Line| line.teach.is_some_and(&is_needless);
        if let Some((index, until_s)) = &mut self.shown {
            if is_done(&lines[*index]) {
                *until_s = until_s.min(time_s + LEARNT_S);
            }
            if time_s >= *until_s {
                self.shown = None;
                self.due_s = time_s + GAP_S;
            }
            return;
        }
        self.next += lines[self.next..].iter().take_while(|line| is_done(line)).count();
        if let Some(line) = lines.get(self.next).filter(|line| time_s >= line.at_s.max(self.due_s)) {
            self.shown = Some((self.next, time_s + line.lasts_s() - GAP_S));
            self.next += 1;
        }
    }

    pub fn shown<'a>(&self, lines: &'a [Line]) -> Option<&'a Line> {
        self.shown.map(|(index, _)| &lines[index])
    }

    pub fn is_through(&self, lines: &[Line]) -> bool {
        self.shown.is_none() && self.next == lines.len()
    }
}
