//! A demo under way: its tour, and the trial of the stop that it is at.

use std::sync::Arc;

use anyhow::Result;

use super::Lesson;
use super::content::{DemoContent, PreparedStop};
use super::preloader::Preloader;
use super::tour::{Phase, Tour};
use crate::scene_assets::SceneAssets;
use crate::ui::spectator_text::{LegendEntry, SpectatorText};
use base::console;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::space::Placement;
use study::Wording;
use trial::Trial;
use trial::scripted::ScriptedUser;

pub struct ActiveDemo {
    pub tour: Tour,
    /// How many phases it has entered.
    pub phase_count: u32,
    preloader: Preloader,
    /// With its cast. None in the lobby.
    trial: Option<(Box<Trial>, Vec<String>)>,
    /// In the attract loop.
    scripted_visitor: Option<ScriptedUser>,
}

impl ActiveDemo {
    pub fn new(content: Arc<DemoContent>, in_headset: bool) -> Self {
        Self {
            tour: Tour::new(content.playlist.clone(), in_headset),
            phase_count: 0,
            preloader: Preloader::new(content),
            trial: None,
            scripted_visitor: None,
        }
    }

    /// The stop's trial and its cast. None in the lobby.
    pub fn trial(&self) -> Option<(&Trial, &[String])> {
        let (trial, cast) = self.trial.as_ref()?;
        Some((trial, cast))
    }

    pub fn trial_mut(&mut self) -> Option<&mut Trial> {
        Some(&mut self.trial.as_mut()?.0)
    }

    pub fn has_visitor(&self) -> bool {
        self.tour.phase.has_visitor()
    }

    pub fn preload(&mut self) -> Result<()> {
        self.preloader.update(&mut self.tour)
    }

    /// The next phase is due, and its stop is still loading.
    pub fn is_late(&self) -> bool {
        self.tour.is_due() && self.tour.next().stop().is_some_and(|next| !self.preloader.is_ready(next))
    }

    pub fn may_move_on(&self) -> bool {
        self.tour.is_due() && !self.is_late()
    }

    /// Enters the next phase, and returns the assets that it needs uploaded. `feet` are the visitor's, in the room.
    pub fn move_on(&mut self, locomotion: &AllowedLocomotion, feet: Placement) -> Option<SceneAssets> {
        let phase = self.tour.next();
        let prepared = phase.stop().and_then(|_| self.preloader.take());
        let was_attracting = self.scripted_visitor.is_some();
        self.tour.enter(phase);
        self.phase_count += 1;
        let scripted_stop = self.tour.stop().filter(|_| !phase.has_visitor());
        self.scripted_visitor = scripted_stop.map(|stop| ScriptedUser::new(&stop.scene, self.phase_count.into()));
        if !(was_attracting && self.scripted_visitor.is_some()) {
            console::say(self.status());
        }

        self.trial = None;
        let PreparedStop { mut trial, cast, assets } = prepared?;
        trial.locomotion.allowed.clone_from(locomotion);
        self.trial = Some((trial, cast));
        self.start_from(feet);
        assets
    }

    /// Has a real visitor begin the stop from where they stand in the room.
    pub fn start_from(&mut self, feet: Placement) {
        if self.has_visitor()
            && let Some((trial, _)) = &mut self.trial
        {
            trial.locomotion.start_from(&trial.simulation.scene, feet);
        }
    }

    /// `inputs` are in the room's frame, as is the scripted visitor whom it returns if there is one.
    pub fn tick(&mut self, inputs: impl Iterator<Item = UserInput>) -> Option<UserInput> {
        let (trial, _) = self.trial.as_mut()?;
        let start = trial.simulation.scene.start();
        for input in inputs {
            let input = match &mut self.scripted_visitor {
                Some(visitor) => UserInput::standing(visitor.step(&trial.simulation)),
                None => input.moved(&start),
            };
            for lesson in trial.tick(&input).events.iter().filter_map(Lesson::shown_by) {
                self.tour.mark_learnt(lesson);
            }
        }
        if trial.outcome.is_some() {
            self.tour.cut_short();
        }
        self.scripted_visitor.as_ref().map(|visitor| UserInput::standing(start.inverse().place(&visitor.place)))
    }

    /// What it is at, for the terminal and the operator window.
    pub fn status(&self) -> String {
        match (self.tour.phase, self.tour.stop()) {
            (Phase::Attract(_), _) => "The attract loop runs, with a simulated visitor".into(),
            (_, Some(stop)) => format!("Stop {}: {}", self.tour.progress(), stop.title),
            (Phase::Welcome, _) => "A visitor has come".into(),
            (Phase::Farewell, _) => "The tour is over".into(),
            _ => "The visitor has gone".into(),
        }
    }

    pub fn spectator_text(&self) -> SpectatorText {
        let tour = &self.tour;
        let stop = tour.stop();
        let caption = if self.has_visitor() {
            let subtitle = || self.trial()?.0.simulation.captions();
            tour.caption().map(|caption| caption.text).or_else(subtitle).unwrap_or_default()
        } else {
            tour.invitation().into()
        };
        SpectatorText {
            title: stop.map_or(&tour.playlist.title, |stop| &stop.title).clone(),
            about: stop.map(|stop| stop.about.clone()).unwrap_or_default(),
            corner: if matches!(tour.phase, Phase::Attract(_)) { "Simulated visitor".into() } else { tour.progress() },
            caption,
            invites: !self.has_visitor(),
            legend: stop.map(|stop| LegendEntry::for_scene(&stop.scene)).unwrap_or_default(),
        }
    }

    pub fn paused_spectator_text(&self) -> SpectatorText {
        let title = self.tour.playlist.title.clone();
        SpectatorText { title, caption: Wording::default().paused, ..SpectatorText::default() }
    }
}
