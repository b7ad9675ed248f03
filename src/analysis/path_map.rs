//! Where participants and agents walked, for the report to draw.

use glam::Vec2;

/// A scene from above, under one condition.
#[derive(Default)]
pub struct PathMap {
    pub scene: String,
    pub condition: String,
    pub obstacles: Vec<Vec<Vec2>>,
    pub exhibits: Vec<Vec2>,
    /// Of what ran here, as `departures::of` gives them.
    pub departures: Vec<(usize, String)>,
    /// How many there were. `walks` may hold fewer.
    pub trials: usize,
    pub walks: Vec<Trail>,
    pub agents: Vec<Trail>,
    /// `agents` are those of the first walk only.
    pub shows_one_crowd: bool,
}

/// A path over the ground, in a memory that does not grow with its length.
pub struct Trail {
    /// Each with whether it was walked to, rather than jumped to. The last is always the latest.
    pub points: Vec<(Vec2, bool)>,
    spacing_m: f32,
}

impl Default for Trail {
    fn default() -> Self {
        Self { points: Vec::new(), spacing_m: 0.1 }
    }
}

impl Trail {
    const MOST_POINTS: usize = 300;
    /// Nobody walks this far from one row to the next.
    const JUMP_M: f32 = 0.5;

    pub fn extend(&mut self, point: Vec2) {
        self.push(point, self.points.last().is_some_and(|(last, _)| last.distance(point) < Self::JUMP_M));
        while self.points.len() > Self::MOST_POINTS {
            self.spacing_m *= 2.0;
            std::mem::take(&mut self.points).into_iter().for_each(|(point, walked)| self.push(point, walked));
        }
    }

    fn push(&mut self, point: Vec2, walked: bool) {
        match &mut self.points[..] {
            [.., (before, _), last] if before.distance(last.0) < self.spacing_m => *last = (point, walked && last.1),
            _ => self.points.push((point, walked)),
        }
    }
}
