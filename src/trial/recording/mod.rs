//! A trial as its files have it. It fills in a [`Snapshot`], so no model has a say in a replay.

mod actions;
mod agents;
mod instances;
mod long_table;
mod series;
mod sidekick;
mod speech;
#[cfg(test)]
mod tests;
mod voice;

use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::track::Track;
use crate::event::{Event, EventParser, UserEvent};
use crate::files::VOICE_FILE;
use crate::files::cells::Cells;
use crate::files::columns::events::EVENT;
use crate::files::columns::{ACTS_FILE, AGENTS_FILE, EVENTS_FILE, ITEMS_FILE, TIME, USER_FILE, VEHICLES_FILE, joined};
use actions::Actions;
use agents::{AgentRows, Responses};
use assets::model::ModelInstance;
use assets::source::{Source, Table};
use base::clock::{TICK_S, seconds};
use instances::{Items, Vehicles};
pub use long_table::read_whole;
use long_table::{LongTable, Sizes, read_in_parts};
use scene::Scene;
use scene::repertoire::Request;
use series::Series;
use sim::Snapshot;
use sim::event::{AgentEvent, Event as Simulated};
use sim::narration::Speaking;
use sim::perception::User;
use sim::presented::Presented;
pub use voice::RecordedVoice;

/// Of the events that a crowd has in bulk, no more are kept. They are only listed, and change nothing that is shown.
const MOST_ROUTINE_EVENTS: usize = 1_000_000;

/// A row of `events.csv`.
pub struct RecordedEvent {
    pub tick: u64,
    /// None if it names something that the scene does not have.
    pub event: Option<Event>,
    text: String,
}

impl RecordedEvent {
    pub fn time_s(&self) -> f64 {
        seconds(self.tick)
    }

    fn is_routine(&self) -> bool {
        use AgentEvent::{Arrives, EntersState, Identifies, SetsOff};
        matches!(
            self.event,
            Some(Event::Simulation(Simulated::Agent(_, EntersState(_) | Arrives | SetsOff | Identifies(_))))
        )
    }
}

impl fmt::Display for RecordedEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub struct Recording {
    pub track: Track,
    /// In order of time.
    pub events: Vec<RecordedEvent>,
    /// What the replay lacks, in words for its viewer.
    pub gaps: Vec<&'static str>,
    pub voice: Option<RecordedVoice>,
    agents: LongTable<AgentRows>,
    responses: Responses,
    actions: Actions,
    vehicles: LongTable<Vehicles>,
    items: Items,
    dog_and_game: sidekick::DogAndGame,
    speech: Series<Option<Speaking>>,
    presented: Series<Presented>,
    requests: Series<(Request, u64)>,
}

fn presented(events: &[RecordedEvent], scene: &Scene) -> Series<Presented> {
    let (mut series, mut presented) = (Series::default(), Presented::new(scene));
    series.push(0, presented.clone());
    for recorded in events {
        if let Some(Event::Stimulus(stimulus)) = recorded.event {
            presented.add(stimulus, recorded.time_s() as f32);
            series.push(recorded.tick, presented.clone());
        }
    }
    series
}

pub fn read_events(source: &Source, scene: &Scene) -> Result<Vec<RecordedEvent>> {
    let (mut events, parser) = (Vec::new(), EventParser::new(scene));
    Table::stream(source, joined::<4>(&[&TIME, &EVENT]), 0, |table, row| {
        let mut cells = Cells::new(table, &row);
        let (tick, [source, kind, subject]) = (cells.tick()?, [(); 3].map(|()| cells.text()));
        let event = parser.parse(source, kind, subject, seconds(tick) as f32);
        events.push(RecordedEvent { tick, event, text: format!("{source} {kind} {subject}").trim_end().into() });
        Ok(())
    })?;
    events.sort_by_key(|event| event.tick);
    Ok(events)
}

impl Recording {
    /// From a trial's folder.
    pub fn read(folder: &Path, scene: &Scene) -> Result<Self> {
        Self::read_within(folder, scene, Sizes::USUAL)
    }

    fn read_within(folder: &Path, scene: &Scene, sizes: Sizes) -> Result<Self> {
        let (open, has) = (|name| read_whole(&folder.join(name)), |name| folder.join(name).exists());
        let (track, mut events, mut routine) = (Track::read(&open(USER_FILE)?)?, Vec::new(), 0);
        let keep = |part: Vec<RecordedEvent>| {
            events.extend(part.into_iter().filter(|event| {
                routine += usize::from(event.is_routine());
                routine <= MOST_ROUTINE_EVENTS || !event.is_routine()
            }));
        };
        read_in_parts(&folder.join(EVENTS_FILE), sizes, |source| read_events(source, scene), keep)?;
        let optional = |name| has(name).then(|| open(name)).transpose();
        let vehicles = || LongTable::open(&folder.join(VEHICLES_FILE), sizes, |source| Vehicles::read(source, scene));
        let vehicles = has(VEHICLES_FILE).then(vehicles).transpose()?;
        let items = optional(ITEMS_FILE)?.map(|source| Items::read(&source, scene)).transpose()?;
        let gaps = [
            (
                routine > MOST_ROUTINE_EVENTS,
                "only the first million of the agents' states, walks and identifications are listed",
            ),
            (
                vehicles.is_none() && !scene.lanes.is_empty(),
                "an earlier version recorded this trial: it has no vehicles.csv, so the roads stay empty",
            ),
            (
                items.is_none() && events.iter().any(|it| matches!(it.event, Some(Event::User(UserEvent::PicksUp(_))))),
                "an earlier version recorded this trial: it has no items.csv, so the items stay where they began",
            ),
        ];
        Ok(Self {
            gaps: gaps.into_iter().filter_map(|(holds, gap)| holds.then_some(gap)).collect(),
            agents: LongTable::open(&folder.join(AGENTS_FILE), sizes, |source| AgentRows::read(source, scene))?,
            responses: Responses::read(scene, &events),
            dog_and_game: sidekick::DogAndGame::read(scene, &events),
            actions: optional(ACTS_FILE)?.map(|source| Actions::read(&source, scene)).transpose()?.unwrap_or_default(),
            vehicles: vehicles.unwrap_or_default(),
            items: items.unwrap_or_default(),
            voice: has(VOICE_FILE)
                .then(|| RecordedVoice::read(&folder.join(VOICE_FILE), &open(USER_FILE)?))
                .transpose()?,
            speech: speech::read(&events, scene),
            presented: presented(&events, scene),
            requests: speech::requests(&events),
            track,
            events,
        })
    }

    /// Makes the snapshot look as the trial did at this tick, and at the one before.
    pub fn show(&self, tick: u64, snapshot: &mut Snapshot) {
        let before = tick.saturating_sub(1);
        snapshot.ticks = tick;
        snapshot.is_held = false;
        let rows = self.agents.round(tick, |source| AgentRows::read(source, &snapshot.scene));
        rows.show(before, &self.responses, &mut snapshot.previous_agents);
        rows.show(tick, &self.responses, &mut snapshot.agents);
        self.actions.show(tick, &mut snapshot.agents);
        let [from, place] = [before, tick].map(|tick| self.track.input(tick).gaze_on_ground());
        snapshot.user = User { place, velocity: (place.position - from.position) / TICK_S };
        snapshot.vehicles = self.vehicles.round(tick, |source| Vehicles::read(source, &snapshot.scene)).at(tick);
        self.dog_and_game.show(tick, &rows.dog, snapshot);
        snapshot.speaking = self.speech.latest(tick).copied().flatten();
        if let Some(presented) = self.presented.latest(tick) {
            snapshot.presented.clone_from(presented);
        }
    }

    /// The latest thing that the user had asked of the guide by this tick, and when.
    pub fn latest_request(&self, tick: u64) -> Option<(Request, u64)> {
        self.requests.latest(tick).copied()
    }

    pub fn items(&self, tick: u64, scene: &Scene) -> Vec<ModelInstance> {
        self.items.at(tick, scene)
    }
}
