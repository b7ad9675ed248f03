//! What sessions tell of a study beyond its answers.

use std::collections::BTreeMap;

use glam::Vec2;
use jiff::Timestamp;

use sim::sidekick::dogmate::Intent;
use study::Protocol;
use study::entry::TrialSetup;

/// All of this is about the sessions that count.
#[derive(Default)]
pub struct Conduct {
    /// As the first of them ran it. None if no copy of the study can be read.
    pub protocol: Option<std::rc::Rc<Protocol>>,
    /// The start of the first session and of the last.
    pub period: Option<[Timestamp; 2]>,
    /// For such things as the group, station and headset, how many sessions had each.
    pub tallies: Vec<(&'static str, BTreeMap<String, usize>)>,
    /// Each session's valid trials, in the order in which they ran.
    pub trials: Vec<Vec<TrialSetup>>,
    /// By step, the most trials that a session began.
    pub trial_counts: BTreeMap<usize, usize>,
    pub maps: Vec<Map>,
    pub judgements: Vec<Judgement>,
}

/// What a participant said of one of the dog's reactions.
pub struct Judgement {
    pub participant: String,
    pub setting: TrialSetup,
    pub recognised: Intent,
    /// None for none of the options.
    pub meant: Option<Intent>,
}

impl Judgement {
    /// What a game's share of matches is called.
    pub const MEASURE: &str = "intents_recognised";
    pub fn is_match(&self) -> bool {
        self.meant == Some(self.recognised)
    }

    /// From 0 to 100, or none of no judgements.
    pub fn percent_matched<'a>(judgements: impl IntoIterator<Item = &'a Self>) -> Option<f64> {
        let (all, matches) =
            judgements.into_iter().fold((0u32, 0), |(all, matches), it| (all + 1, matches + u32::from(it.is_match())));
        (all > 0).then(|| 100.0 * f64::from(matches) / f64::from(all))
    }
}

impl Conduct {
    /// The levels and scenes, as the study lists them.
    pub fn names(&self) -> Vec<String> {
        let Some(protocol) = &self.protocol else { return Vec::new() };
        let levels = protocol.factors().iter().flat_map(|factor| &factor.levels).map(|level| level.name.clone());
        levels.chain(protocol.steps.iter().flat_map(|step| step.scene_names())).collect()
    }
}

/// A scene from above, under one condition.
#[derive(Default)]
pub struct Map {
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
