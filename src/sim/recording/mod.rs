//! A trial as its files have it. It poses a [`Simulation`] that is never ticked, so no model has a say in a replay.

mod agents;
pub mod cells;
mod conduct;
mod series;
mod sidekick;
mod speech;
#[cfg(test)]
mod tests;
mod things;

use std::fmt;

use anyhow::Result;

use super::Simulation;
use super::narration::Speaking;
use super::perception::User;
use super::track::Track;
use crate::clock::{TICK_S, seconds};
use crate::model::Thing;
use crate::scene::Scene;
use crate::source::{Source, Table};
use agents::Agents;
use cells::Cells;
use conduct::Deeds;
use series::Series;
use things::{Items, Vehicles};

/// A row of `events.csv`.
pub struct Happening {
    pub tick: u64,
    pub source: String,
    pub kind: String,
    pub subject: String,
}

impl Happening {
    pub fn time_s(&self) -> f64 {
        seconds(self.tick)
    }
}

impl fmt::Display for Happening {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(format!("{} {} {}", self.source, self.kind, self.subject).trim_end())
    }
}

pub struct Recording {
    pub track: Track,
    /// In order of time.
    pub events: Vec<Happening>,
    /// What the files do not tell.
    pub gaps: Vec<&'static str>,
    agents: Agents,
    deeds: Deeds,
    vehicles: Vehicles,
    items: Items,
    play: sidekick::Play,
    speech: Series<Option<Speaking>>,
}

fn read_events(source: &Source) -> Result<Vec<Happening>> {
    let mut events = Vec::new();
    Table::stream(source, ["time_s", "source", "kind", "subject"], 0, |table, row| {
        let mut cells = Cells::new(table, &row);
        let (tick, [source, kind, subject]) = (cells.tick()?, [(); 3].map(|()| cells.text().to_owned()));
        events.push(Happening { tick, source, kind, subject });
        Ok(())
    })?;
    events.sort_by_key(|event| event.tick);
    Ok(events)
}

impl Recording {
    /// `open` and `has` take the name of a file in the trial's folder.
    pub fn read(
        scene: &Scene,
        open: impl Fn(&'static str) -> Result<Source>,
        has: impl Fn(&'static str) -> bool,
    ) -> Result<Self> {
        let (track, events) = (Track::read(&open("user.csv")?)?, read_events(&open("events.csv")?)?);
        let optional = |name| has(name).then(|| open(name)).transpose();
        let vehicles = optional("vehicles.csv")?.map(|source| Vehicles::read(&source, scene)).transpose()?;
        let items = optional("items.csv")?.map(|source| Items::read(&source, scene)).transpose()?;
        let gaps = [
            (vehicles.is_none() && !scene.lanes.is_empty(), "it has no vehicles.csv, so the roads stay empty"),
            (
                items.is_none() && events.iter().any(|event| event.kind == "pick_up"),
                "it has no items.csv, so the items stay where they began",
            ),
        ];
        let agents = open("agents.csv")?;
        Ok(Self {
            gaps: gaps.into_iter().filter_map(|(holds, gap)| holds.then_some(gap)).collect(),
            agents: Agents::read(&agents, scene, &events)?,
            play: sidekick::Play::read(&agents, scene, &events)?,
            deeds: optional("acts.csv")?.map(|source| Deeds::read(&source, scene)).transpose()?.unwrap_or_default(),
            vehicles: vehicles.unwrap_or_default(),
            items: items.unwrap_or_default(),
            speech: speech::read(&events, scene),
            track,
            events,
        })
    }

    /// Makes the simulation look as the trial did at this tick, and at the one before.
    pub fn show(&self, tick: u64, simulation: &mut Simulation) {
        let before = tick.saturating_sub(1);
        (simulation.ticks, simulation.is_held) = (tick, false);
        self.agents.show(before, &mut simulation.previous);
        self.agents.show(tick, &mut simulation.latest);
        self.deeds.show(tick, &mut simulation.latest);
        let [from, place] = [before, tick].map(|tick| self.track.input(tick).gaze_on_ground());
        simulation.user = User { place, velocity: (place.position - from.position) / TICK_S };
        simulation.traffic.show(self.vehicles.at(tick));
        self.play.show(tick, simulation);
        simulation.narration.speaking = self.speech.latest(tick).copied().flatten();
    }

    pub fn items(&self, tick: u64, scene: &Scene) -> Vec<Thing> {
        self.items.at(tick, scene)
    }
}
