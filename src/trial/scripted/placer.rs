//! A simulated participant who places the guide: as the scene's model would, with some scatter.

use glam::{Quat, Vec2, Vec3};

use super::UserScript;
use crate::Trial;
use crate::placement::{PlacementMethod, PlacementTask};
use base::input::{Hand, UserInput};
use base::seed;
use base::space::{Placement, Pose, at_height, wrap};
use scene::Scene;
use scene::parameters::guide_model::{Offset, Side};
use sim::Snapshot;

const SCATTER_M: f32 = 0.15;
const SCATTER_DEG: f32 = 6.0;
const HAND_HEIGHT_M: f32 = 1.1;

pub struct Placer {
    user: Placement,
    wanted: Placement,
    ticks: u32,
}

impl Placer {
    pub fn new(placing: &PlacementTask, scene: &Scene, seed: u64) -> Self {
        let (user, mut chance) = (scene.start(), seed::stream(seed, "placement"));
        let (model, side) =
            (scene.guide.as_ref().map(|it| it.model).unwrap_or_default(), Side::BOTH[usize::from(chance() < 0.5)]);
        let [x, z, turn] = [SCATTER_M, SCATTER_M, SCATTER_DEG].map(|scatter| scatter * seed::normal(&mut chance));
        let scattered = |it: Offset| Offset { x: it.x + x, z: it.z + z, heading_deg: it.heading_deg + turn };
        let offset = match placing.purpose {
            PlacementMethod::Paval => {
                let (curves, distance_m) = (model.paval[side], user.position.distance(placing.exhibit.anchor()));
                let spot = curves.position(distance_m);
                let heading_deg = curves.orientation_rad(spot + Vec2::new(x, z)).to_degrees();
                Offset { x: spot.x, z: spot.y, heading_deg }
            }
            PlacementMethod::Frt => model.frt[side],
            PlacementMethod::Fru => model.fru[side],
        };
        Self { user, wanted: scattered(offset).within(&placing.purpose.frame(&placing.exhibit, user)), ticks: 0 }
    }
}

impl UserScript for Placer {
    fn step(&mut self, _: &Snapshot) -> Placement {
        self.user
    }

    /// It points at the floor and pulls, turns the guide, and then confirms.
    fn input(&mut self, trial: &Trial) -> Option<UserInput> {
        let placing = trial.placing.as_ref()?;
        self.ticks += 1;
        let off_rad = wrap(placing.spot.heading_rad - self.wanted.heading_rad);
        let (target, trigger, push) = match self.ticks {
            0..90 => (at_height(self.wanted.position, 0.0), (30..60).contains(&self.ticks), 0.0),
            _ if off_rad.abs() > 0.01 => (at_height(self.wanted.position, 0.0), false, off_rad.signum()),
            _ => (at_height(placing.exhibit.anchor(), HAND_HEIGHT_M), true, 0.0),
        };
        let position = at_height(self.user.position, HAND_HEIGHT_M);
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, (target - position).normalize_or(Vec3::NEG_Y));
        let hand = Hand { aim: Some(Pose { position, rotation }), trigger, stick: Vec2::X * push, ..Hand::default() };
        Some(UserInput { hands: [Hand::default(), hand], ..UserInput::standing(self.user) })
    }
}
