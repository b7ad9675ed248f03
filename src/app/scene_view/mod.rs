//! The scene as it is drawn: scenery, and a body for each agent.

mod agent_view;
mod animation_lod;
mod dog_view;
mod game_view;
mod gpu_upload;
mod signs;
mod soundscape;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{Mat4, Vec3};

use crate::scene_assets::SignShapes;
use agent_view::AgentView;
use animation::{Avatar, HeldItem, MUG_HEIGHT_M, MUG_RADIUS_M, Rig};
use assets::cast::STATURES;
use assets::cast::clips::MotionSet;
use assets::model::{ModelInstance, StaticModel};
use base::clock::TICK_S;
use base::input::UserInput;
use base::space::Pose;
use dog_view::DogView;
use game_view::GameView;
use render::{CharacterModel, ContactShadow, DrawList, DrawMode, Eye, Person, Renderer, Scenery, Target};
use scene::mesh::Mesh;
use scene::stimulus::{Display, Mount};
use scene::{Scene, props, scenery};
use signs::ShownSign;
use sim::Snapshot;

/// Animates and draws snapshots of a simulation, and tells what can be heard in them.
pub struct SceneView {
    characters: BTreeMap<String, Arc<UploadedCharacter>>,
    uploads: VecDeque<gpu_upload::Upload>,
    sceneries: BTreeMap<String, Scenery>,
    lobby: Scenery,
    /// The scene and seed that the bodies belong to.
    shown: Option<(Arc<Scene>, u64)>,
    scenery: Option<String>,
    agents: Vec<AgentView>,
    motion: MotionSet,
    sign_shapes: SignShapes,
    signs: Vec<ShownSign>,
    sounds: Vec<Option<soundscape::PlayedSound>>,
    user: Option<UserBody>,
    dog: Option<DogView>,
    game: Option<GameView>,
    joints: Vec<Mat4>,
    /// On the simulation's clock.
    time_s: f32,
    /// The models that move, as they are to be drawn next.
    pub instances: Vec<ModelInstance>,
    /// From 0, black, to 1.
    pub brightness: f32,
    /// Plain grey is drawn in the place of the scene, and only its ambience is heard.
    pub is_veiled: bool,
    /// Where the user's head is, if the eyes that are drawn may be another's.
    pub users_head: Option<Pose>,
    /// The panel tells the user to stop, so no wall may hide it.
    pub is_panel_on_top: bool,
    /// What hangs before the user's eyes is left out.
    pub is_spectator_view: bool,
    /// The height at which roofs and trees are cut away, for eyes above it.
    pub cut_m: Option<f32>,
}

/// A character on the GPU.
pub struct UploadedCharacter {
    name: String,
    /// For each of its heights, its own first.
    rigs: [Rig; STATURES.len()],
    model: CharacterModel,
}

struct UserBody {
    character: Arc<UploadedCharacter>,
    avatar: Avatar,
    eyes: Vec3,
}

impl SceneView {
    /// A camera this near the user's eyes is those eyes, and must not be inside the avatar's head.
    const OWN_VIEW_M: f32 = 0.3;
    /// Where a pixel covers more, a phone or a roll in the hand is a speck.
    const HELD_PIXEL_M: f32 = 0.04;
    /// A longer step of the simulation's time is no frame.
    const JUMP_S: f32 = 2.0;

    /// Until the lobby is uploaded, it shows the sky alone between scenes.
    pub fn new(renderer: &mut Renderer) -> Self {
        Self {
            characters: BTreeMap::new(),
            uploads: VecDeque::new(),
            sceneries: BTreeMap::new(),
            lobby: renderer.upload_scenery(&scenery::SceneryData::default()),
            shown: None,
            scenery: None,
            agents: Vec::new(),
            motion: MotionSet::default(),
            sign_shapes: SignShapes::default(),
            signs: Vec::new(),
            sounds: Vec::new(),
            user: None,
            dog: None,
            game: None,
            joints: Vec::new(),
            time_s: 0.0,
            instances: Vec::new(),
            brightness: 1.0,
            is_veiled: false,
            users_head: None,
            is_panel_on_top: false,
            is_spectator_view: false,
            cut_m: None,
        }
    }

    /// Shows the simulation with this cast, `share` of a tick on, or else the lobby.
    /// Whoever looks at the user looks at `eyes`.
    pub fn update(&mut self, scene: Option<(&Snapshot, &[String])>, share: f32, eyes: Vec3, dt_s: f32) {
        let scene = scene.filter(|_| !self.is_uploading());
        let wanted = scene.map(|(snapshot, _)| (Arc::as_ptr(&snapshot.scene), snapshot.seed));
        let is_new = wanted != self.shown.as_ref().map(|(scene, seed)| (Arc::as_ptr(scene), *seed));
        if is_new {
            self.shown = scene.map(|(snapshot, _)| (snapshot.scene.clone(), snapshot.seed));
            self.scenery = scene.map(|(snapshot, _)| scenery::key(&snapshot.scene));
            self.user = None;
            self.game = None;
            if let Some(dog) = &mut self.dog {
                dog.body = None;
            }
            self.agents = scene.map_or(Vec::new(), |(snapshot, cast)| self.create_agents(snapshot, cast, eyes));
        }
        self.instances.clear();
        self.users_head = None;
        self.signs = scene.map_or(Vec::new(), |(snapshot, _)| ShownSign::all(snapshot, &self.sign_shapes));
        let Some((snapshot, _)) = scene else { return };
        let models = snapshot.scene.models.iter().enumerate();
        let switched = models.filter(|(index, it)| it.id.is_some() && snapshot.presented.shows(Display::Model(*index)));
        self.instances.extend(switched.map(|(_, model)| model.instance()));
        let passed_s = snapshot.time_s(share) - self.time_s;
        self.time_s = snapshot.time_s(share);
        let passed_s =
            if (-TICK_S..Self::JUMP_S).contains(&passed_s) && !is_new { passed_s.max(0.0) } else { f32::INFINITY };
        self.update_sounds(snapshot, is_new);
        // Whoever looks at a user who steers an agent looks at that.
        let eyes = snapshot.avatar.map_or(eyes, |avatar| self.agents[avatar].eyes());
        if let Some(dog) = &mut self.dog {
            dog.update(snapshot, share, eyes, dt_s);
        }
        self.game = GameView::update(self.game.take(), snapshot, share, dt_s);
        self.instances.extend(snapshot.vehicles.iter().map(|vehicle| vehicle.instance(share)));
        self.animate_agents(snapshot, share, eyes, [dt_s, passed_s]);
    }

    /// Gives the user a body, if the scene that is shown has one. `input` is in the scene's frame.
    pub fn update_user(&mut self, input: &UserInput, in_headset: bool, eye_height_m: Option<f64>, dt_s: f32) {
        let character = self.shown.as_ref().and_then(|(scene, _)| scene.user.avatar.character(in_headset));
        let Some(character) = character else { return };
        let character = &self.characters[character];
        let eyes = input.head.position;
        let embody = || UserBody { character: character.clone(), avatar: Avatar::new(&character.rigs[0], input), eyes };
        let user = self.user.get_or_insert_with(embody);
        user.eyes = eyes;
        user.avatar.follow(&character.rigs[0], input, eye_height_m.map(|height_m| height_m as f32), dt_s);
    }

    /// Shows the lobby, and forgets every body.
    pub fn clear(&mut self) {
        self.update(None, 0.0, Vec3::ZERO, 0.0);
    }

    pub fn drop_user(&mut self) {
        self.user = None;
    }

    pub fn draw(&mut self, renderer: &mut Renderer, view: FrameView, targets: &[Target]) {
        self.compose(renderer, view, &targets[0], |renderer, list| renderer.draw(list, targets));
    }

    /// Poses whoever can be seen in such a target, and hands the draw list to `draw`.
    pub fn compose(
        &mut self,
        renderer: &mut Renderer,
        view: FrameView,
        target: &Target,
        draw: impl FnOnce(&mut Renderer, &DrawList),
    ) {
        let scenery = self.scenery.as_ref().map_or(&self.lobby, |key| &self.sceneries[key]);
        let culler = renderer.culler(view.eyes, scenery, target);
        self.joints.clear();
        let mut contacts = Vec::new();
        let mut instances = self.instances.clone();
        let mug = self.shown.as_ref().and_then(|(scene, _)| scene.life.mug_shape.as_ref());
        let mut people = Vec::new();
        let mut props = Mesh { vertices: view.props.vertices.clone() };
        for (index, agent_view) in self.agents.iter_mut().enumerate().filter(|(_, view)| view.state.is_present) {
            let Some((person, visibility, agent_view)) = agent_view.pose(&culler, &mut self.joints) else {
                continue;
            };
            let (rig, body) = (agent_view.rig(), &agent_view.body);
            let skinning = &self.joints[person.first_joint as usize..];
            people.push(person);
            if visibility.is_in_view {
                contacts.extend(ContactShadow::under_person(rig, skinning));
            }
            let worn = |wearer, is_on_back| (wearer == index).then(|| rig.badge(is_on_back, skinning));
            for sign in self.signs.iter().filter(|sign| matches!(sign.mount, Mount::Worn { .. })) {
                if let Some(place) = sign.mount.matrix(None, worn) {
                    sign.add(place, &mut instances);
                }
            }
            let shows_hands = visibility.is_in_view && visibility.pixel_m < Self::HELD_PIXEL_M;
            for (held, frame) in body.held(rig, skinning) {
                match mug.filter(|_| held == HeldItem::Mug) {
                    Some(shape) => instances.push(ModelInstance { fill: body.mug_level(), ..mug_model(shape, frame) }),
                    None if shows_hands => props::add_held(&mut props, held, &frame, body.mug_level()),
                    None => {}
                }
            }
        }
        if let Some(dog) = &self.dog {
            dog.draw(&mut people, &mut self.joints, &mut contacts);
        }
        // Whoever looks down on the scene may be a giant, and would have the hearts between their eyes.
        let is_users = self.cut_m.is_none() && !self.is_spectator_view;
        let head = is_users.then(|| view.eyes[0].pose.lerp(&view.eyes[view.eyes.len() - 1].pose, 0.5));
        for sign in &self.signs {
            if let Some(place) = sign.mount.matrix(self.users_head.or(head).as_ref(), |_, _| None) {
                sign.add(place, &mut instances);
            }
        }
        if let Some(game) = &mut self.game {
            game.add(&mut props, head);
        }
        if let Some(user) = self.user.as_ref().filter(|user| user.avatar.is_shown()) {
            let UploadedCharacter { rigs: [rig, ..], model, .. } = &*user.character;
            let is_seen_whole = view.eyes.iter().all(|eye| eye.pose.position.distance(user.eyes) > Self::OWN_VIEW_M);
            for (mode, with_head) in [(DrawMode::OnlyBody, is_seen_whole), (DrawMode::OnlyShadow, true)] {
                people.push(Person { level: Some(0), mode, ..Person::new(model, self.joints.len()) });
                user.avatar.write_skinning(rig, with_head, &mut self.joints);
            }
            contacts.extend(ContactShadow::under_person(rig, &self.joints[self.joints.len() - rig.joint_count()..]));
        }
        let FrameView { eyes, panel, .. } = view;
        let brightness = self.brightness;
        let signals = self.shown.iter().flat_map(|(scene, _)| &scene.signals);
        let signals: Vec<_> = signals.map(|signal| (&signal.id[..], signal.aspect(self.time_s.into()))).collect();
        let list = DrawList {
            eyes,
            scenery,
            people: &people,
            joints: &self.joints,
            props: &props.vertices,
            instances: &instances,
            contacts: &contacts,
            signals: &signals,
            panel,
            is_panel_on_top: self.is_panel_on_top,
            cut_m: self.cut_m.filter(|cut_m| eyes.iter().all(|eye| eye.pose.position.y > cut_m + 0.2)),
            brightness,
            is_veiled: self.is_veiled,
        };
        draw(renderer, &list);
    }
}

/// What a frame adds to the scene, in the scene's frame.
pub struct FrameView<'a> {
    pub eyes: &'a [Eye],
    pub props: &'a Mesh,
    pub panel: Option<Mat4>,
}

/// A model in the place of the plain mug: as wide as the hand's grip, and with its rim where the lips go.
fn mug_model(shape: &Arc<StaticModel>, frame: Mat4) -> ModelInstance {
    let (low, high) = shape.bounds;
    let scale = 2.1 * MUG_RADIUS_M / (high.z - low.z).max(1e-3);
    let lowered = Mat4::from_translation(Vec3::Y * (0.55 * MUG_HEIGHT_M - high.y * scale));
    ModelInstance::new(shape, frame * lowered * Mat4::from_scale(Vec3::splat(scale)))
}
