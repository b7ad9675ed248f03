//! What is going on (the lobby, a scene, a session, a replay or a demo), and where in the play area.
//!
//! [`AppState`] holds the parts, each in a file of its own, and none of them uses it. This file has the order in which
//! they run in a frame. `commands` hands each command to its part, and `queries` reads from several at once.

mod activity;
mod clock;
mod commands;
mod free_scene;
mod loader;
mod lobby;
mod queries;
mod review;
mod room;
mod room_check;
mod scene_menu;
mod session;
mod steering;
mod voice;

use anyhow::Result;
use glam::Vec2;

use crate::background::BackgroundTask;
use crate::content::{ContentKind, Listening, LoadedContent};
use crate::demo::ActiveDemo;
use crate::scene_assets::SceneAssets;
use crate::ui::OperatorCommand;
use crate::ui::panel::Panel;
use activity::Activity;
use audio::Input;
use base::console;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::space::Placement;
use clock::TickClock;
use free_scene::FreeScene;
use loader::ContentLoader;
use lobby::Lobby;
pub use queries::{SceneKey, VisibleScene};
use room::Room;
use room_check::RoomCheck;
use scene_menu::SceneMenu;
use session::ActiveSession;
use study::entry::Equipment;
use study::storage::StartRefusal;
use trial::Outcome;

/// Content other than a session waits this long for its first tick, so that its start is not lost to uploading.
const START_WAIT_S: f64 = 2.0;
/// A replay begins this much sooner, once the picture has faded in.
const REPLAY_LEAD_S: f64 = 1.0;
/// The wait after a scene's first menu, and at each stop of a demo.
const MENU_WAIT_S: f64 = 0.5;
const STOP_WAIT_S: f64 = 0.8;

/// What a run of the program is started with.
pub struct StateOptions {
    pub in_headset: bool,
    pub has_operator_window: bool,
    pub shows_overlay: bool,
    /// Outside a study, which has its own.
    pub locomotion: AllowedLocomotion,
    /// For a session's records.
    pub equipment: Equipment,
    pub microphone: Input,
}

impl StateOptions {
    /// As if in a headset.
    pub fn off_screen() -> Self {
        Self {
            in_headset: true,
            has_operator_window: true,
            shows_overlay: false,
            locomotion: AllowedLocomotion::default(),
            equipment: Equipment::default(),
            microphone: Input::default(),
        }
    }
}

/// All that is going on. It draws nothing and plays no sound.
pub struct AppState {
    pub panel: Panel,
    pub room: Room,
    /// In the room's frame.
    pub input: UserInput,
    /// For the presenter to upload, before it shows the content that has just opened.
    pub new_assets: Option<SceneAssets>,
    /// The program is to end.
    pub is_done: bool,
    /// A new scene or trial wants its user on the start tile.
    pub wants_user_on_tile: bool,
    /// From the presenter: the scene whose picture has been uploaded and has faded in.
    pub scene_in_full: Option<SceneKey>,
    /// From the display: how long it is until this frame is shown.
    pub shown_in_s: f64,
    pub microphone: Input,
    pub listening: Listening,
    /// None while the microphone is off.
    pub microphone_hears_speech: Option<bool>,
    activity: Activity,
    lobby: Lobby,
    loader: ContentLoader,
    room_check: RoomCheck,
    clock: TickClock,
    /// A session that has been left, until its data is on disk.
    saving: Option<BackgroundTask<()>>,
    /// Why the latest load or save failed, for the operator.
    error: Option<anyhow::Error>,
    shows_overlay: bool,
    locomotion: AllowedLocomotion,
    equipment: Equipment,
}

impl AppState {
    /// Without `initial` content, the lobby opens, and all content returns to it.
    pub fn new(initial: Option<LoadedContent>, options: StateOptions) -> Result<Self> {
        Ok(Self {
            panel: Panel::new(None, Default::default())?,
            room: Room::new(options.in_headset),
            input: UserInput::default(),
            new_assets: None,
            is_done: false,
            wants_user_on_tile: false,
            scene_in_full: None,
            shown_in_s: 0.0,
            microphone: options.microphone,
            listening: Listening::Off,
            microphone_hears_speech: None,
            activity: Activity::Lobby,
            lobby: Lobby { is_home: initial.is_none(), offers_scenes: true },
            loader: ContentLoader::new(initial),
            room_check: RoomCheck::new(options.has_operator_window),
            clock: TickClock::default(),
            saving: None,
            error: None,
            shows_overlay: options.shows_overlay,
            locomotion: options.locomotion,
            equipment: options.equipment,
        })
    }

    /// Runs the ticks that are due. `input` is in the play area's frame.
    pub fn advance(&mut self, time_s: f64, input: &UserInput, missed_frames: u64) -> Result<()> {
        let dt_s = self.clock.advance_to(time_s);
        self.input = UserInput { follows_missed_frame: missed_frames > 0, ..self.room.localise(input) };
        // Before the ticks, which must not see the play area jump.
        self.update_room_check(dt_s);
        if self.lobby.is_home
            && let Some(Err(error)) = BackgroundTask::take(&mut self.saving)
        {
            self.error = Some(error);
        }
        // Before the ticks, in which a scripted visitor takes the place of the real input.
        if !self.room_check.is_pending() {
            self.update_tour(dt_s)?;
        }
        self.tick(dt_s, missed_frames)
    }

    fn update_room_check(&mut self, dt_s: f64) {
        if self.room_check.update(&self.input, dt_s) {
            self.confirm_room();
        }
        if let Activity::Study(study) = &mut self.activity {
            study.session.await_room_check(self.room_check.is_pending());
        }
    }

    fn update_tour(&mut self, dt_s: f64) -> Result<()> {
        let Activity::Demo(demo) = &mut self.activity else { return Ok(()) };
        // In the play area's frame, where no new tile is taken for a move.
        demo.tour.update(&self.input.moved(&self.room.tile), dt_s);
        demo.tour.is_heard = self.microphone_hears_speech.is_some();
        demo.preload()?;
        if demo.may_move_on() {
            if let Some(assets) = demo.move_on(&self.locomotion, self.input.head.on_ground()) {
                self.new_assets = Some(assets);
            }
            self.clock.restart_at(self.clock.now_s() + STOP_WAIT_S);
        }
        Ok(())
    }

    fn tick(&mut self, dt_s: f64, missed_frames: u64) -> Result<()> {
        if matches!(&self.activity, Activity::Scene(scene) if scene.menu == SceneMenu::BeforeStart) {
            self.clock.postpone(MENU_WAIT_S);
        }
        let ticks = self.clock.ticks(self.input);
        let is_picture_ready = self.scene_in_full == self.scene_key();
        match &mut self.activity {
            Activity::Lobby => {}
            // A session pauses itself for a room check, and keeps saving.
            Activity::Study(study) => {
                study.session.report_picture(is_picture_ready);
                study.align_clocks(self.clock.frame_s(), self.shown_in_s);
                self.wants_user_on_tile |= study.advance(ticks, missed_frames);
                study.update_review(&self.input.head, dt_s);
                if !self.lobby.is_home && study.has_said_goodbye() {
                    self.execute(OperatorCommand::Leave)?;
                }
            }
            _ if self.room_check.is_pending() => {}
            Activity::Scene(scene) => match scene.tick(ticks.map(|(_, input)| input)) {
                None => {}
                Some(_) if !self.lobby.is_home => self.execute(OperatorCommand::StartOver)?,
                Some(Outcome::Choice) => self.execute(OperatorCommand::ToggleMenu)?,
                Some(_) => self.execute(OperatorCommand::Leave)?,
            },
            Activity::Demo(demo) => {
                if let Some(scripted) = demo.tick(ticks.map(|(_, input)| input)) {
                    self.input = scripted;
                }
            }
            Activity::Replay(replay) => {
                let dt_s = if self.clock.starts_after(REPLAY_LEAD_S) { 0.0 } else { dt_s };
                replay.advance(dt_s, &self.input, self.room.is_physical);
                // The sticks move the viewer, and so are not the panel's.
                for hand in &mut self.input.hands {
                    hand.stick = Vec2::ZERO;
                }
            }
        }
        Ok(())
    }

    /// Opens content that has been loaded. Call it only when the play area can be known.
    pub fn open_ready_content(&mut self, time_s: f64, play_area: impl FnOnce() -> Option<Vec2>) -> Result<()> {
        // A demo that opened early has yet to learn it, and may only while nobody would see the room move.
        if self.room.play_area().is_none() && self.demo().is_some_and(|demo| !demo.has_visitor()) {
            self.room.refit(play_area());
        } else if let Some(reloaded) = self.loader.take_reloaded() {
            let shift = self.trial().map(|trial| trial.locomotion.shift);
            self.error = reloaded.and_then(|content| self.open(content, time_s, play_area())).err();
            // Whoever edits a scene wants to see the change from where they stand.
            self.wants_user_on_tile = false;
            if let (Activity::Scene(scene), Some(shift)) = (&mut self.activity, shift) {
                scene.trial.locomotion.shift = shift;
            }
        } else if let Some(loaded) = self.loader.take_ready() {
            match loaded.and_then(|content| self.open(content, time_s, play_area())) {
                Err(error) if self.lobby.is_home => self.error = Some(error),
                other => other?,
            }
        }
        Ok(())
    }

    /// A demo has spectators to attract, and does not wait for the headset to wake.
    pub fn open_demo_early(&mut self, time_s: f64) -> Result<()> {
        match self.loader.take_initial_demo() {
            Some(demo) => self.open(demo, time_s, None),
            None => Ok(()),
        }
    }

    fn open(&mut self, content: LoadedContent, time_s: f64, play_area: Option<Vec2>) -> Result<()> {
        let LoadedContent { kind, cast, assets, mut walks, panel, watcher, listening } = content;
        if let Some(watcher) = watcher {
            self.loader.watch(watcher);
        }
        if matches!(kind, ContentKind::Scene(_)) {
            walks = Room::walks_for(walks, &self.locomotion, play_area);
        }
        let head = self.room.tile.pose(&self.input.head);
        let cramped = self.room.lay_out(walks, play_area);
        self.input.head = self.room.tile.inverse().pose(&head);

        self.activity = match kind {
            ContentKind::Scene(trial) => {
                if let Some(why) = cramped {
                    console::warn(why);
                }
                let menu = if self.lobby.is_home { SceneMenu::BeforeStart } else { SceneMenu::Closed };
                let mut scene = FreeScene::new(trial, &cast, menu);
                scene.place_user(&self.locomotion, self.scene_start());
                Activity::Scene(scene)
            }
            ContentKind::Replay(replay) => Activity::Replay(replay),
            ContentKind::Demo(demo) => {
                self.shows_overlay = false;
                Activity::Demo(Box::new(ActiveDemo::new(demo, self.room.is_physical)))
            }
            ContentKind::Study { claim, ignore_play_area, streams } => {
                if !ignore_play_area && let Some(why) = cramped {
                    return Err(StartRefusal::RoomTooSmall(why).into());
                }
                let mut study = ActiveSession::new(claim.begin(self.equipment.clone(), cast), streams);
                self.room.log(&mut study.session, "play_area");
                if let Some(why) = cramped {
                    study.session.log("operator", "ignore_play_area", &why);
                }
                Activity::Study(Box::new(study))
            }
        };
        self.panel = panel;
        self.listening = listening;
        self.new_assets = Some(assets);
        self.wants_user_on_tile = self.demo().is_none();
        self.clock.restart_at(time_s + if self.session().is_some() { 0.0 } else { START_WAIT_S });
        Ok(())
    }

    /// Whoever chose a scene in the lobby begins it where they stand, unless they have to walk all of it.
    fn scene_start(&self) -> Option<Placement> {
        let stays = self.lobby.is_home && self.room.is_physical && self.locomotion.reaches_beyond_room();
        stays.then(|| self.input.head.on_ground())
    }

    /// Whether a demo's next stop is due, and has yet to load.
    pub fn is_waiting_for_stop(&mut self) -> Result<bool> {
        let Activity::Demo(demo) = &mut self.activity else { return Ok(false) };
        demo.preload()?;
        Ok(demo.is_late())
    }

    /// Ends what is going on. A session is saved off the frame's thread.
    fn leave(&mut self, reason: &str) {
        self.listening = Listening::Off;
        if let Activity::Study(study) = std::mem::replace(&mut self.activity, Activity::Lobby) {
            let reason = reason.to_owned();
            self.saving = Some(BackgroundTask::start(move || study.finish(&reason)));
        }
    }

    /// After the last frame. Returns once all data is on disk.
    pub fn close(&mut self, reason: &str) -> Result<()> {
        self.leave(reason);
        self.saving.take().map_or(Ok(()), BackgroundTask::wait)
    }
}
