//! What a frame needs in a headset and in a window alike.

mod onlookers;

use anyhow::Result;

use super::director::{AppState, Fade};
use super::hearing::Hearing;
use super::loading::Loading;
use super::replay::Carriage;
use super::setting::Lobby;
use super::stage::{SceneView, View};
use super::{OperatorCommand, fence, overlay, placing, pointers};
use base::input::UserInput;
use base::preset::Preset;
use render::{Eye, Renderer};
use scene::mesh::Mesh;
use scene::scenery;
use study::session::TILE_RADIUS_M;
use trial::locomotion::marks;
use trial::locomotion::touch::Touches;

pub struct Show {
    pub director: AppState,
    stage: SceneView,
    pub renderer: Renderer,
    pub hearing: Hearing,
    /// Outside a study.
    pub quality: Preset,
    /// Until it has loaded, there is only the sky between scenes.
    lobby: Option<Loading<Lobby>>,
    curtain: Fade,
    /// Takes the room into a recording that is on stage.
    carriage: Carriage,
    /// False while the stage still shows what came before.
    is_staged: bool,
    /// How much of the view a blink or a wall leaves.
    clearness: f32,
    touches: Touches,
    onlookers: onlookers::Onlookers,
    pub time_s: f64,
    pub frames_per_s: f64,
}

impl Show {
    pub fn new(director: AppState, mut renderer: Renderer, hearing: Hearing, has_lobby: bool) -> Result<Self> {
        Ok(Self {
            director,
            stage: SceneView::new(&mut renderer),
            lobby: has_lobby.then(|| Loading::start(Lobby::load)),
            renderer,
            hearing,
            quality: Preset::default(),
            curtain: Fade::default(),
            carriage: Carriage::default(),
            is_staged: false,
            clearness: 1.0,
            touches: Touches::default(),
            onlookers: Default::default(),
            time_s: 0.0,
            frames_per_s: 0.0,
        })
    }

    /// `input` is in the play area's frame. Returns the strength of a pulse in each hand.
    pub fn advance(
        &mut self,
        dt_s: f64,
        input: &UserInput,
        missed_frames: u64,
        typed: &str,
    ) -> Result<[Option<f32>; 2]> {
        self.time_s += dt_s;
        self.frames_per_s += (1.0 / dt_s.max(1e-3) - self.frames_per_s) * (2.0 * dt_s).min(1.0);
        let director = &mut self.director;
        director.advance(self.time_s, input, missed_frames)?;
        self.renderer.preset = director.session().map_or(self.quality, |session| session.study.quality);
        let touch = director.panel.follow(self.time_s, director.page(), &director.input);
        let subtitle = director.captions();
        let overlaid = director.scene().0.filter(|_| director.shows_overlay && director.session().is_none());
        let (words, viewpoint) = (overlaid.and_then(|(it, _)| overlay::protagonist::words(it)), director.viewpoint());
        match (director.caption(), words) {
            (Some(it), _) => director.panel.caption(&it.heading, &it.text, &viewpoint, dt_s as f32),
            (_, Some(words)) => director.panel.note(&words, &viewpoint, dt_s as f32),
            _ => director.panel.subtitle(subtitle.as_deref(), &viewpoint, dt_s as f32),
        }
        let keys: Vec<_> = typed.chars().filter_map(|letter| director.panel.key(letter)).collect();
        touch.control.into_iter().chain(keys).try_for_each(|control| director.press(control))?;
        if typed.contains(['m', 'M']) {
            director.obey(OperatorCommand::ToggleMenu)?;
        }
        if let Some(egui_frame) = director.panel.repaint() {
            self.renderer.paint_panel(egui_frame);
        }
        let (head, hand) = (director.input.head.on_ground(), director.panel.pointing_hand());
        self.curtain.is_called = director.act().is_none() && self.lobby.as_ref().is_some_and(Loading::is_ready);
        self.is_staged =
            self.curtain.follow(director.act(), director.frame(), head, director.room.is_real, dt_s as f32);
        if self.is_staged
            && self.curtain.is_called
            && let Some(lobby) = Loading::take(&mut self.lobby)
        {
            self.stage.furnish_lobby(&mut self.renderer, lobby?);
        }
        let mut pulses = if self.is_staged { self.set_stage(dt_s as f32) } else { [None; 2] };
        let scene = self.director.scene().0.filter(|_| self.is_staged && self.director.is_heard());
        let ears = self.carriage.carry(&self.curtain.frame.pose(&self.director.input.head));
        let soundscape = scene.and_then(|(simulation, _)| self.stage.soundscape(simulation, ears));
        self.hearing.follow(soundscape, self.director.session_mut());
        self.stage.brightness = self.curtain.brightness() * self.clearness;
        self.onlookers.camera.take_if(|_| self.curtain.brightness() == 0.0);
        pulses[hand] = touch.buzz.or(pulses[hand]);
        Ok(pulses)
    }

    /// Returns the pulses of what the hands have touched on it.
    fn set_stage(&mut self, dt_s: f32) -> [Option<f32>; 2] {
        if let Some(assets) = self.director.arrivals.take() {
            self.stage.receive(&mut self.renderer, assets);
        }
        self.stage.upload_some(&mut self.renderer, dt_s);
        if self.stage.is_uploading() && self.director.scene().0.is_some() {
            self.curtain.keep_shut();
            return [None; 2];
        }
        self.stage.cut_m = None;
        let carriage = self.director.stage_recording(&mut self.stage);
        if std::mem::replace(&mut self.carriage, carriage.unwrap_or_default()) != Carriage::default()
            && carriage.is_none()
        {
            // The same scene may follow live, and must not keep the recording's bodies.
            self.stage.follow(None, 0.0, Default::default(), 0.0);
        }
        if carriage.is_some() {
            // Its viewer may stand at a wall, and must still see the panel.
            (self.stage.is_panel_on_top, self.clearness) = (true, 1.0);
            return [None; 2];
        }
        let director = &self.director;
        let ((scene, share), input) = (director.scene(), director.input.moved(&self.curtain.frame));
        self.stage.follow(scene, share, input.head.position, dt_s);
        let eye_height_m = director.session().and_then(|session| session.progress.eye_height_m);
        match director.steers() {
            Some(true) => self.stage.drop_user(),
            _ => self.stage.follow_user(&input, director.room.is_real || director.has_onlookers(), eye_height_m, dt_s),
        }
        let trial = director.trial();
        let must_be_read = director.panel.is_open() && director.session().is_none() || director.caption().is_some();
        self.stage.is_panel_on_top =
            trial.is_some_and(|trial| must_be_read || trial.locomotion.prompt(&trial.simulation).is_some());
        self.stage
            .instances
            .extend(trial.into_iter().flat_map(|trial| trial.locomotion.instances(&input, &trial.simulation, share)));
        self.clearness =
            trial.map_or(1.0, |trial| trial.locomotion.brightness(input.head.position, &trial.simulation, share));
        trial.map_or([None; 2], |trial| self.touches.follow(&input, &trial.locomotion, &trial.simulation))
    }

    /// The tile, the controllers and what they aim at.
    fn props(&self) -> Mesh {
        let director = &self.director;
        let (room, input) = (self.curtain.frame, director.input.moved(&self.curtain.frame));
        let mut props = Mesh::default();
        let awaits_check = director.awaits_room_check();
        // Between scenes it shows a recentring from before the program's start, which nothing else can.
        if let Some(area) = input.play_area.filter(|_| self.is_staged && director.act().is_none()) {
            fence::add_outline(&mut props, &area);
        }
        if awaits_check {
            fence::add_fence(&mut props, &room.place(&director.room.tile.inverse()), input.play_area.as_ref());
        } else if director.session().is_some_and(|session| session.shows_tile()) {
            scenery::add_tile(&mut props, &room, TILE_RADIUS_M - 0.05);
        }
        if let Some(trial) = director.trial().filter(|_| self.is_staged) {
            marks::add(&mut props, &input, &trial.locomotion, &trial.simulation);
            trial.placing.iter().for_each(|it| placing::add(&mut props, it, &input, director.room.is_real));
        }
        let lesson = director.caption().and_then(|caption| caption.lesson);
        for (side, hand) in input.hands.iter().enumerate().filter(|_| director.room.is_real) {
            let Some(aim) = &hand.aim else { continue };
            let controller = hand.controller().unwrap_or(*aim);
            scenery::add_controller(&mut props, &controller);
            lesson.into_iter().for_each(|lesson| pointers::add(&mut props, &controller, lesson, self.time_s));
            if let Some(length_m) = director.panel.laser_m().filter(|_| side == director.panel.pointing_hand()) {
                scenery::add_laser(&mut props, aim, length_m);
            }
        }
        props
    }

    /// `eyes` are in the play area's frame.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, eyes: &[Eye], targets: &[wgpu::TextureView]) {
        let (director, room) = (&self.director, self.curtain.frame);
        let eyes: Vec<_> = eyes
            .iter()
            .map(|eye| Eye {
                pose: self.carriage.carry(&room.pose(&director.room.tile.inverse().pose(&eye.pose))),
                ..*eye
            })
            .collect();
        let mut props = self.props();
        let carried = self.carriage.matrix();
        if self.carriage != Carriage::default() {
            props.vertices.iter_mut().for_each(|vertex| {
                vertex.position = carried.transform_point3(vertex.position);
                vertex.normal = carried.transform_vector3(vertex.normal).normalize_or_zero();
            });
        }
        if self.is_staged {
            director.mark_recording(&mut props, &eyes[0].pose);
        }
        // A participant who saw the beliefs would know the condition.
        if let ((Some((simulation, _)), share), true, None) =
            (director.scene(), director.shows_overlay, director.session())
        {
            overlay::add(&mut props, simulation, share, eyes[0].pose.position);
        }
        let panel = director.panel.matrix().map(|in_room| carried * room.matrix() * in_room);
        self.stage.draw(&mut self.renderer, encoder, View { eyes: &eyes, props: &props, panel }, targets);
    }
}
