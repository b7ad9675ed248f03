//! What is going on (the lobby, a scene, a session or a demo), and where in the play area.

mod fade;
mod lobby;
mod opening;
mod orders;
mod recall;
mod recorded;
mod room;
mod room_check;
mod sitting;
mod steering;
mod touring;

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use super::content::{Assets, LoadedContent};
use super::demo_run::Demo;
use super::loading::Loading;
use super::{OperatorCommand, Overview, Reloads, Replay};
use crate::ui::panel::Panel;
use base::clock::Ticker;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::space::Placement;
use fade::Act;
pub use fade::Fade;
use lobby::MenuState;
use room::Room;
use room_check::RoomCheck;
use scene::Polygon;
use sim::Snapshot;
use sitting::ActiveSession;
use study::Wording;
use study::entry::Equipment;
use study::page::Page;
use study::session::Session;
use trial::Trial;

enum Activity {
    Lobby,
    Scene { trial: Box<Trial>, cast: Vec<String> },
    Study(Box<ActiveSession>),
    Replay(Box<Replay>),
}

pub struct AppState {
    pub panel: Panel,
    pub room: Room,
    /// In the room's frame.
    pub input: UserInput,
    /// For the stage to take, before it shows the production that has just opened.
    pub arrivals: Option<Assets>,
    pub is_done: bool,
    /// A new scene or trial wants its user on the start tile.
    pub calls_to_tile: bool,
    /// A participant who waits in the lobby must not meet a condition early.
    pub offers_scenes: bool,
    pub shows_overlay: bool,
    /// For a scene on its own.
    pub locomotion: AllowedLocomotion,
    /// Whether there is a window for the operator.
    pub has_desk: bool,
    room_check: Option<RoomCheck>,
    /// Whether the head ever has been.
    has_tracked: bool,
    activity: Activity,
    /// It takes the activity from the lobby to its scenes and back.
    demo: Option<Box<Demo>>,
    fresh_starts: u32,
    /// Leaving a production returns to the lobby, rather than ending the program.
    has_lobby: bool,
    menu: MenuState,
    loading: Option<Loading<LoadedContent>>,
    /// A session that has been left, until its data is on disk.
    saving: Option<Loading<()>>,
    waiting: Option<LoadedContent>,
    reloads: Option<Reloads>,
    refusal: Option<anyhow::Error>,
    equipment: Equipment,
    ticker: Ticker,
    began_s: f64,
    time_s: f64,
}

impl AppState {
    pub fn new(opening: Option<LoadedContent>, equipment: Equipment, in_headset: bool) -> Result<Self> {
        Ok(Self {
            panel: Panel::new(None, Default::default())?,
            room: Room::new(in_headset),
            input: UserInput::default(),
            arrivals: None,
            is_done: false,
            calls_to_tile: false,
            offers_scenes: true,
            shows_overlay: false,
            locomotion: AllowedLocomotion::default(),
            has_desk: true,
            room_check: None,
            has_tracked: false,
            activity: Activity::Lobby,
            demo: None,
            fresh_starts: 0,
            has_lobby: opening.is_none(),
            menu: MenuState::Closed,
            loading: None,
            saving: None,
            waiting: opening,
            reloads: None,
            refusal: None,
            equipment,
            ticker: Ticker::default(),
            began_s: 0.0,
            time_s: 0.0,
        })
    }

    /// Runs the ticks that are due. `input` is in the play area's frame.
    pub fn advance(&mut self, time_s: f64, input: &UserInput, missed_frames: u64) -> Result<()> {
        let dt_s = time_s - std::mem::replace(&mut self.time_s, time_s);
        self.input = UserInput { play_area: self.room.play_area(), ..input.moved(&self.room.tile.inverse()) };
        self.follow_room_check(dt_s);
        if self.has_lobby
            && let Some(Err(error)) = Loading::take(&mut self.saving)
        {
            self.refusal = Some(error);
        }
        if self.room_check.is_none() {
            self.follow_tour(dt_s)?;
        }
        if self.menu == MenuState::Opening {
            self.began_s = time_s + 0.5;
        }
        let ticks = self.ticker.resample(time_s - self.began_s, self.input);
        match &mut self.activity {
            Activity::Lobby => {}
            Activity::Scene { .. } | Activity::Replay(_) if self.room_check.is_some() => {}
            Activity::Replay(replay) => {
                // It waits until the lights are up.
                replay.advance(if time_s < self.began_s - 1.0 { 0.0 } else { dt_s }, &self.input, self.room.is_real);
                // The sticks move the viewer, and so are not the panel's.
                self.input.hands.iter_mut().for_each(|hand| hand.stick = Vec2::ZERO);
            }
            Activity::Scene { trial, .. } => match &mut self.demo {
                Some(demo) => self.input = demo.play(trial, ticks.map(|(_, input)| input)).unwrap_or(self.input),
                None => self.play_scene(ticks.map(|(_, input)| input))?,
            },
            Activity::Study(sitting) => {
                self.calls_to_tile |= sitting.advance(ticks, missed_frames);
                sitting.review(&self.input.head, dt_s);
                if !self.has_lobby && sitting.has_said_goodbye() {
                    self.obey(OperatorCommand::Leave)?;
                }
            }
        }
        Ok(())
    }

    pub fn page(&self) -> Option<Page> {
        if let Some(page) = self.room_check_page() {
            return Some(page);
        }
        match &self.activity {
            Activity::Lobby => self.demo.is_none().then(|| self.lobby_page()),
            Activity::Scene { trial, .. } => {
                self.menu_page(&trial.simulation.scene).or_else(|| Page::prompt(trial, &Wording::default()))
            }
            Activity::Study(sitting) => sitting.session.page(),
            Activity::Replay(replay) => replay.page().filter(|_| self.room.is_real),
        }
    }

    /// Ends what is going on. A session is saved off the frame's thread.
    fn leave(&mut self, reason: &str) {
        (self.menu, self.demo) = (MenuState::Closed, None);
        if let Activity::Study(sitting) = std::mem::replace(&mut self.activity, Activity::Lobby) {
            let reason = reason.to_owned();
            self.saving = Some(Loading::start(move || sitting.finish(&reason)));
        }
    }

    /// After the last frame. Returns once all data is on disk.
    pub fn close(&mut self, reason: &str) -> Result<()> {
        self.leave(reason);
        self.saving.take().map_or(Ok(()), Loading::wait)
    }

    pub fn session(&self) -> Option<&Session> {
        if let Activity::Study(sitting) = &self.activity { Some(&sitting.session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Activity::Study(sitting) = &mut self.activity { Some(&mut sitting.session) } else { None }
    }

    pub fn replay(&self) -> Option<&Replay> {
        if let Activity::Replay(replay) = &self.activity { Some(replay) } else { None }
    }

    /// The simulation in view with its cast, and how far this frame lies past its latest tick.
    pub fn scene(&self) -> (Option<(&Snapshot, &[String])>, f32) {
        // Its walls would hide the fence.
        if self.room_check.is_some() {
            return (None, 0.0);
        }
        if let Some(playback) = self.playback() {
            return (Some((&playback.snapshot, &playback.cast)), playback.share);
        }
        let scene = match &self.activity {
            Activity::Lobby | Activity::Replay(_) => None,
            Activity::Scene { trial, cast } => Some((&*trial.simulation, &cast[..])),
            Activity::Study(sitting) => sitting.session.live().map(|live| (&*live.trial.simulation, &live.cast[..])),
        };
        (scene, self.ticker.share(self.time_s - self.began_s))
    }

    pub fn trial(&self) -> Option<&Trial> {
        match &self.activity {
            _ if self.room_check.is_some() => None,
            Activity::Lobby | Activity::Replay(_) => None,
            Activity::Scene { trial, .. } => Some(trial),
            Activity::Study(sitting) => sitting.session.live().map(|live| &live.trial),
        }
    }

    pub fn act(&self) -> Option<Act> {
        let (simulation, _) = self.scene().0?;
        Some((Arc::as_ptr(&simulation.scene).addr(), simulation.seed, self.fresh_starts + self.blinks()))
    }

    /// Where the room lies in the scene on this frame.
    pub fn frame(&self) -> Placement {
        let Some(trial) = self.trial() else { return Placement::default() };
        let start = trial.simulation.scene.start();
        trial.locomotion.drawn_shift(&self.input.moved(&start), self.scene().1).place(&start)
    }

    pub fn overview(&self, frames_per_s: f64) -> Overview<'_> {
        let mut alerts: Vec<_> = self.refusal.iter().map(|error| (format!("{error:#}"), true)).collect();
        if let Activity::Study(sitting) = &self.activity {
            alerts.extend(sitting.alerts());
            alerts.extend(self.room.caution().map(|caution| (caution, false)));
        }
        // The map is drawn from the scene's start, wherever the room has been carried.
        let start = self.trial().map(|trial| trial.simulation.scene.start()).unwrap_or_default();
        let input = self.input.moved(&start.inverse().place(&self.frame()));
        Overview {
            session: self.session(),
            demo: self.demo().map(Demo::state),
            snapshot: self.scene().0.map(|(snapshot, _)| snapshot),
            input,
            play_area: input.play_area.map(|area| Polygon::rectangle(&area.middle, area.size / 2.0)),
            may_recentre: self.room.is_real,
            room_alert: self.room_alert(),
            frames_per_s,
            loading: self.loading.is_some() || self.saving.is_some(),
            offers_scenes: self.offers_scenes,
            shows_overlay: self.shows_overlay,
            steers: self.steers(),
            obstacle: self.refusal.as_ref().and_then(anyhow::Error::downcast_ref),
            alerts,
        }
    }
}
