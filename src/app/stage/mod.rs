//! The scene as it is drawn: scenery, and a body for each agent.

mod agent_view;
mod game;
mod gpu_upload;
mod pace;
mod sidekick;
mod sounds;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{Mat4, Vec3};

use agent_view::AgentView;
use animation::{Avatar, Held, Rig};
use animation::{MUG_HEIGHT_M, MUG_RADIUS_M};
use assets::cast::clips::MotionSet;
use assets::model::ModelInstance;
use assets::model::StaticModel;
use base::clock::TICK_S;
use base::input::UserInput;
use render::{CharacterModel, ContactShadow, DrawList, DrawMode, Eye, Person, Renderer, Scenery};
use scene::mesh::Mesh;
use scene::{Scene, props, scenery};
use sim::Snapshot;

pub struct SceneView {
    actors: BTreeMap<String, Arc<Actor>>,
    uploads: VecDeque<gpu_upload::Upload>,
    sceneries: BTreeMap<String, Scenery>,
    lobby: Scenery,
    /// The scene and seed that the bodies belong to.
    showing: Option<(Arc<Scene>, u64)>,
    scenery: Option<String>,
    players: Vec<AgentView>,
    motion: MotionSet,
    user: Option<OwnBody>,
    kennel: Option<sidekick::Kennel>,
    board: Option<game::Board>,
    joints: Vec<Mat4>,
    /// On the simulation's clock.
    time_s: f32,
    /// The models that move, as they are to be drawn next.
    pub instances: Vec<ModelInstance>,
    /// From 0, black, to 1.
    pub brightness: f32,
    /// The panel tells the user to stop, so no wall may hide it.
    pub is_panel_on_top: bool,
    /// What hangs before the user's eyes is left out.
    pub is_seen_by_onlookers: bool,
    /// The height at which roofs and trees are cut away, for eyes above it.
    pub cut_m: Option<f32>,
}

/// A character on the GPU.
pub struct Actor {
    name: String,
    rig: Rig,
    model: CharacterModel,
}

struct OwnBody {
    actor: Arc<Actor>,
    avatar: Avatar,
    eyes: Vec3,
}

impl SceneView {
    /// A camera this near the user's eyes is those eyes, and must not be inside the avatar's head.
    const OWN_VIEW_M: f32 = 0.3;
    /// A longer step of the simulation's time is no frame.
    const JUMP_S: f32 = 2.0;

    /// Until the lobby is furnished, it shows the sky alone between scenes.
    pub fn new(renderer: &mut Renderer) -> Self {
        Self {
            actors: BTreeMap::new(),
            uploads: VecDeque::new(),
            sceneries: BTreeMap::new(),
            lobby: renderer.upload_scenery(&scenery::SceneryData::default()),
            showing: None,
            scenery: None,
            players: Vec::new(),
            motion: MotionSet::default(),
            user: None,
            kennel: None,
            board: None,
            joints: Vec::new(),
            time_s: 0.0,
            instances: Vec::new(),
            brightness: 1.0,
            is_panel_on_top: false,
            is_seen_by_onlookers: false,
            cut_m: None,
        }
    }

    /// Shows the simulation with this cast, `share` of a tick on, or else the lobby.
    /// Whoever looks at the user looks at `eyes`.
    pub fn follow(&mut self, scene: Option<(&Snapshot, &[String])>, share: f32, eyes: Vec3, dt_s: f32) {
        let scene = scene.filter(|_| !self.is_uploading());
        let wanted = scene.map(|(snapshot, _)| (Arc::as_ptr(&snapshot.scene), snapshot.seed));
        let is_new = wanted != self.showing.as_ref().map(|(scene, seed)| (Arc::as_ptr(scene), *seed));
        if is_new {
            self.showing = scene.map(|(snapshot, _)| (snapshot.scene.clone(), snapshot.seed));
            self.scenery = scene.map(|(snapshot, _)| scenery::key(&snapshot.scene));
            self.user = None;
            self.board = None;
            self.kennel.iter_mut().for_each(|kennel| kennel.body = None);
            self.players = scene.map_or(Vec::new(), |(snapshot, cast)| self.players(snapshot, cast, eyes));
        }
        self.instances.clear();
        let Some((snapshot, _)) = scene else { return };
        let passed_s = snapshot.time_s(share) - std::mem::replace(&mut self.time_s, snapshot.time_s(share));
        let passed_s =
            if (-TICK_S..Self::JUMP_S).contains(&passed_s) && !is_new { passed_s.max(0.0) } else { f32::INFINITY };
        // Whoever looks at a user who steers an agent looks at that.
        let eyes = snapshot.avatar.map_or(eyes, |avatar| self.players[avatar].eyes());
        self.kennel.iter_mut().for_each(|kennel| kennel.follow(snapshot, share, eyes, dt_s));
        self.board = game::Board::follow(self.board.take(), snapshot, share, dt_s);
        self.instances.extend(snapshot.vehicles.iter().map(|vehicle| vehicle.instance(share)));
        self.move_players(snapshot, share, eyes, [dt_s, passed_s]);
    }

    /// Gives the user a body, if the scene that is followed has one. `input` is in the scene's frame.
    pub fn follow_user(&mut self, input: &UserInput, in_headset: bool, eye_height_m: Option<f64>, dt_s: f32) {
        let character = self.showing.as_ref().and_then(|(scene, _)| scene.user.avatar.character(in_headset));
        let Some(character) = character else { return };
        let (actor, eyes) = (&self.actors[character], input.head.position);
        let embody = || OwnBody { actor: actor.clone(), avatar: Avatar::new(&actor.rig, input), eyes };
        let user = self.user.get_or_insert_with(embody);
        user.eyes = eyes;
        user.avatar.follow(&actor.rig, input, eye_height_m.map(|height_m| height_m as f32), dt_s);
    }

    pub fn drop_user(&mut self) {
        self.user = None;
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut wgpu::CommandEncoder,
        view: View,
        targets: &[wgpu::TextureView],
    ) {
        self.compose(renderer, view, &targets[0], |renderer, picture| renderer.draw(encoder, picture, targets));
    }

    /// Poses whoever can be seen in such a target, and hands the picture to `draw`.
    pub fn compose(
        &mut self,
        renderer: &mut Renderer,
        view: View,
        target: &wgpu::TextureView,
        draw: impl FnOnce(&mut Renderer, &DrawList),
    ) {
        let scenery = self.scenery.as_ref().map_or(&self.lobby, |key| &self.sceneries[key]);
        let culler = renderer.culler(view.eyes, scenery, target);
        self.joints.clear();
        let (mut contacts, mut instances) = (Vec::new(), self.instances.clone());
        let mug = self.showing.as_ref().and_then(|(scene, _)| scene.life.mug_shape.as_ref());
        let (mut people, mut props) = (Vec::new(), Mesh { vertices: view.props.vertices.clone() });
        for player in self.players.iter_mut().filter(|player| player.agent.is_present) {
            let Some((person, AgentView { actor, body, .. })) = player.pose(&culler, &mut self.joints) else {
                continue;
            };
            let (rig, skinning) = (&actor.rig, &self.joints[person.first_joint as usize..]);
            people.push(person);
            contacts.extend(ContactShadow::under_person(rig, skinning));
            for (held, frame) in body.held(rig, skinning) {
                match mug.filter(|_| held == Held::Mug) {
                    Some(shape) => instances.push(mug_model(shape, frame)),
                    None => props::add_held(&mut props, held, &frame),
                }
            }
        }
        self.kennel.iter().for_each(|kennel| kennel.draw(&mut people, &mut self.joints, &mut contacts));
        // Whoever looks down on the scene may be a giant, and would have the hearts between their eyes.
        let is_users = self.cut_m.is_none() && !self.is_seen_by_onlookers;
        let head = is_users.then(|| view.eyes[0].pose.lerp(&view.eyes[view.eyes.len() - 1].pose, 0.5));
        self.board.iter_mut().for_each(|board| board.add(&mut props, head));
        if let Some(user) = self.user.as_ref().filter(|user| user.avatar.is_shown()) {
            let Actor { rig, model, .. } = &*user.actor;
            let is_seen_whole = view.eyes.iter().all(|eye| eye.pose.position.distance(user.eyes) > Self::OWN_VIEW_M);
            for (mode, with_head) in [(DrawMode::OnlyBody, is_seen_whole), (DrawMode::OnlyShadow, true)] {
                people.push(Person { level: Some(0), mode, ..Person::new(model, self.joints.len()) });
                user.avatar.write_skinning(rig, with_head, &mut self.joints);
            }
            contacts.extend(ContactShadow::under_person(rig, &self.joints[self.joints.len() - rig.joint_count()..]));
        }
        let (View { eyes, panel, .. }, brightness) = (view, self.brightness);
        let signals = self.showing.iter().flat_map(|(scene, _)| &scene.signals);
        let signals: Vec<_> = signals.map(|signal| (&signal.id[..], signal.aspect(self.time_s.into()))).collect();
        let picture = DrawList {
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
        };
        draw(renderer, &picture);
    }
}

/// What a frame adds to the stage, in the scene's frame.
pub struct View<'a> {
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
