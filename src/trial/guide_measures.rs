//! What a trial measures of its guide. docs/reference/data.md defines each measure.

use std::collections::BTreeSet;

use crate::event::{Event, GuideEvent};
use base::clock::seconds;
use sim::Snapshot;
use sim::guide::GuideState;
use sim::guide::floor::off_sight_line;

/// Half of what a Vive shows.
const IN_VIEW_DEG: f32 = 55.0;
/// Half the width of the part of an exhibit that must not be hidden: a plinth's.
const EXHIBIT_M: f32 = 0.25;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GuideMeasures {
    pub method: String,
    pub exhibits_visited: usize,
    /// The time with an object of interest, of which the next two are parts.
    pub at_exhibits_s: f64,
    pub hides_s: f64,
    pub out_of_view_s: f64,
    pub walked_m: f64,
    pub nearest_m: f64,
}

#[derive(Default)]
pub struct GuideTotals {
    /// At the tick before.
    was: GuideState,
    visited: BTreeSet<usize>,
    at_exhibit_ticks: u64,
    hiding_ticks: u64,
    out_of_view_ticks: u64,
    walked_m: f64,
    nearest_m: Option<f32>,
}

/// Whether the guide's body covers any of the middle of the object of interest.
pub fn hides_exhibit(snapshot: &Snapshot) -> bool {
    let Some((guide, interest)) = snapshot.guide.and_then(|guide| Some((guide, guide.interest?))) else {
        return false;
    };
    let (position, anchor) = (snapshot.agents[guide.agent].place.position, snapshot.scene.exhibits[interest].anchor());
    let (off_m, share) = off_sight_line(position, snapshot.user.place.position, anchor);
    (0.0..=1.0).contains(&share) && off_m < snapshot.scene.walking.radius_m + share * EXHIBIT_M
}

impl GuideTotals {
    /// Takes the latest tick, and reports what changed in it.
    pub fn add(&mut self, snapshot: &Snapshot, events: &mut Vec<Event>) {
        let Some(now) = snapshot.guide else { return };
        let (was, user) = (std::mem::replace(&mut self.was, now), snapshot.user.place);
        let position = snapshot.agents[now.agent].place.position;
        self.walked_m += f64::from(position.distance(snapshot.previous_agents[now.agent].place.position));
        self.nearest_m = Some(position.distance(user.position).min(self.nearest_m.unwrap_or(f32::INFINITY)));
        if now.interest.is_some() {
            self.at_exhibit_ticks += 1;
            self.hiding_ticks += u64::from(hides_exhibit(snapshot));
            self.out_of_view_ticks += u64::from(!user.faces(position, IN_VIEW_DEG));
        }
        let is_new = was.interest != now.interest;
        let has_just_arrived = now.has_arrived && (is_new || !was.has_arrived);
        self.visited.extend(now.interest.filter(|_| has_just_arrived));
        for (happened, what, exhibit) in [
            (is_new, GuideEvent::InterestEnds, was.interest),
            (is_new, GuideEvent::InterestStarts, now.interest),
            (has_just_arrived, GuideEvent::TakesItsPlace, now.interest),
        ] {
            events.extend(exhibit.filter(|_| happened).map(|exhibit| Event::Guide { exhibit, what }));
        }
    }

    pub fn measures(&self, snapshot: &Snapshot) -> Option<GuideMeasures> {
        Some(GuideMeasures {
            method: snapshot.scene.guide.as_ref()?.method.name(),
            exhibits_visited: self.visited.len(),
            at_exhibits_s: seconds(self.at_exhibit_ticks),
            hides_s: seconds(self.hiding_ticks),
            out_of_view_s: seconds(self.out_of_view_ticks),
            walked_m: self.walked_m,
            nearest_m: f64::from(self.nearest_m?),
        })
    }
}
