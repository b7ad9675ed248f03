//! A demo under way: its tour, joined to the loader and the terminal.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::content::Assets;
use super::loading::Loading;
use crate::demo::{Lesson, Phase, Playlist, Tour};
use crate::ui::panel::Panel;
use assets::cast::Library;
use assets::source::Document;
use base::check::Problem;
use base::console;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use scene::scenery;
use trial::scripted::ScriptedUser;
use trial::{Ending, Trial};

/// A playlist that has been checked, with who plays at each stop.
pub struct DemoContent {
    pub playlist: Arc<Playlist>,
    pub seed: u64,
    castings: Vec<Vec<String>>,
    /// For each stop, the first that needs the same on stage.
    sets: Vec<usize>,
}

/// A stop that is ready to open.
pub struct Prepared {
    pub trial: Box<Trial>,
    pub cast: Vec<String>,
    /// None if the stage has them.
    pub assets: Option<Assets>,
}

pub struct Demo {
    pub tour: Tour,
    bill: Arc<DemoContent>,
    loading: Option<Loading<Prepared>>,
    ready: Option<Prepared>,
    /// The stop that is loading or ready.
    coming: usize,
    staged_set: Option<usize>,
    /// In the attract loop.
    script: Option<ScriptedUser>,
}

impl DemoContent {
    /// Refuses now what would otherwise go wrong with a visitor in the headset.
    pub fn new(document: &Document, seed: u64) -> Result<Self> {
        let (playlist, library) = (Playlist::from_document(document)?, Library::open()?);
        let (panel, cast) = (Panel::new(None, Default::default())?, library.default_cast());
        for (key, text) in playlist.texts() {
            panel.check_caption(key, text).map_err(|problem| document.explain(problem))?;
        }
        let (mut castings, mut needs) = (Vec::new(), Vec::new());
        for (index, scene) in playlist.stops.iter().map(|stop| &stop.scene).enumerate() {
            let casting = scene.casting(&cast, seed);
            let mut names: Vec<_> =
                casting.iter().map(String::as_str).chain(scene.user.avatar.character(true)).collect();
            names.sort_unstable();
            names.dedup();
            let checked = names.iter().try_for_each(|name| library.bytes(name).map(drop));
            let checked = checked.and_then(|()| panel.check_subtitles(scene));
            checked.map_err(|error| document.explain(Problem::from_error(format!("stop.{index}.scene"), &error)))?;
            let shapes: Vec<_> = scene.shapes().map(|shape| &shape.fingerprint).collect();
            let (has_dog, motion) = (scene.sidekick.is_some(), scene.motion);
            needs.push(format!("{} {names:?} {shapes:?} {has_dog} {motion:?}", scenery::key(scene)));
            castings.push(casting);
        }
        let sets = needs.iter().map(|own| needs.iter().take_while(|other| *other != own).count()).collect();
        Ok(Self { playlist: Arc::new(playlist), seed, castings, sets })
    }

    pub fn load_all(&self) -> Result<()> {
        (0..self.sets.len()).try_for_each(|stop| self.prepare(stop, self.sets[stop] == stop).map(drop))
    }

    fn prepare(&self, stop: usize, with_assets: bool) -> Result<Prepared> {
        let (scene, cast) = (&self.playlist.stops[stop].scene, self.castings[stop].clone());
        let load = || -> Result<_> {
            let library = Library::open()?;
            let mut assets = Assets::new(library.motion_for(scene.motion_request())?);
            assets.add(&library, scene, cast.clone()).map(|()| assets)
        };
        let assets = with_assets.then(load).transpose()?;
        scene.decode_clips()?;
        let trial = Trial::new(scene.clone(), self.seed, Ending { game: true, ..Ending::default() });
        Ok(Prepared { trial: Box::new(trial), cast, assets })
    }
}

impl Demo {
    pub fn new(bill: Arc<DemoContent>, in_headset: bool) -> Self {
        Self {
            tour: Tour::new(bill.playlist.clone(), in_headset),
            bill,
            loading: None,
            ready: None,
            coming: 0,
            staged_set: None,
            script: None,
        }
    }

    /// Has the next stop loaded while this one plays. One that fails is left out, as nobody is there to mend it.
    pub fn preload(&mut self) -> Result<()> {
        match Loading::take(&mut self.loading) {
            Some(Ok(prepared)) => self.ready = Some(prepared),
            Some(Err(error)) if self.tour.give_up(self.coming) => {
                console::warn(format!("the demo goes on without stop {}: {error:#}", self.coming + 1));
            }
            Some(Err(error)) => return Err(error).context("no stop of the demo can be loaded"),
            None => {}
        }
        let Some(next) = self.tour.next().stop().filter(|_| self.loading.is_none()) else { return Ok(()) };
        if self.ready.is_none() || next != self.coming {
            let (bill, with_assets) = (self.bill.clone(), self.staged_set != Some(self.bill.sets[next]));
            let unwanted = self.ready.take();
            self.loading = Some(Loading::start(move || (drop(unwanted), bill.prepare(next, with_assets)).1));
            self.coming = next;
        }
        Ok(())
    }

    /// The next phase is due, and its stop is still loading.
    pub fn is_late(&self) -> bool {
        self.tour.is_due() && self.tour.next().stop().is_some_and(|next| self.ready.is_none() || next != self.coming)
    }

    /// Enters the next phase if it can, and then returns its stop, or none for the lobby.
    pub fn move_on(&mut self, locomotion: &AllowedLocomotion) -> Option<Option<Prepared>> {
        if !self.tour.is_due() || self.is_late() {
            return None;
        }
        let phase = self.tour.next();
        let mut prepared = phase.stop().and_then(|_| self.ready.take());
        self.staged_set = phase.stop().map(|stop| self.bill.sets[stop]).or(self.staged_set);
        prepared.iter_mut().for_each(|it| it.trial.locomotion.allowed.clone_from(locomotion));
        let was_attracting = self.script.is_some();
        self.tour.enter(phase);
        let scene = self.tour.stop().map(|stop| &stop.scene).filter(|_| !phase.has_visitor());
        self.script = scene.map(|scene| ScriptedUser::new(scene, None));
        if !(was_attracting && self.script.is_some()) {
            console::say(self.state());
        }
        Some(prepared)
    }

    pub fn state(&self) -> String {
        match (self.tour.phase, self.tour.stop()) {
            (Phase::Attract(_), _) => "The attract loop runs, with a simulated visitor".into(),
            (_, Some(stop)) => format!("Stop {}: {}", self.tour.progress(), stop.title),
            (Phase::Welcome, _) => "A visitor has come".into(),
            (Phase::Farewell, _) => "The tour is over".into(),
            _ => "The visitor has gone".into(),
        }
    }

    /// `ticks` are in the room's frame, as is the simulated visitor whom it returns if there is one.
    pub fn play(&mut self, trial: &mut Trial, ticks: impl Iterator<Item = UserInput>) -> Option<UserInput> {
        let start = trial.simulation.scene.start();
        for input in ticks {
            let scripted = self.script.as_mut().map(|script| UserInput::standing(script.step(&trial.simulation)));
            let events = trial.tick(&scripted.unwrap_or(input.moved(&start))).events;
            events.iter().filter_map(Lesson::shown_by).for_each(|lesson| self.tour.note(lesson));
        }
        if trial.outcome.is_some() {
            self.tour.cut_short();
        }
        self.script.as_ref().map(|script| UserInput::standing(start.inverse().place(&script.place)))
    }
}
