//! Crossing a road, after Chopra and Badler's *Where to Look?* as Das and Hasan give it: an intention list of the
//! destination and the ground, and monitoring of the signal and the traffic until across.

use glam::{Vec2, Vec3Swizzles};

use super::look::{Look, Reason};
use super::sights::Visible;
use super::view::{Aim, Dwell, View};
use base::clock::TICK_S;
use base::seed::Stream;
use base::space::at_height;
use scene::target::Target;
use scene::{ObjectKind, Surface};

/// Someone who faces a crossing from this near is about to use it.
const KERB_M: f32 = 2.0;
const SIGNAL_M: f32 = 25.0;
const TRAFFIC_M: f32 = 50.0;
/// How long the signal and the traffic go unchecked, standing and walking.
const TRUSTED_S: [[f32; 2]; 2] = [[2.0, 4.0], [4.0, 2.0]];
const ALONG_ROAD_RAD: f32 = 75f32.to_radians();

pub fn is_crossing(view: &View) -> bool {
    let (here, ahead) = (view.place.position, || view.place.point(Vec2::Y * KERB_M));
    let mut near =
        view.scene.surfaces(Surface::Crossing).filter(|crossing| crossing.is_near(here, here, 1.01 * KERB_M));
    near.any(|crossing| crossing.contains(here) || crossing.contains(ahead()))
}

#[derive(Default)]
pub struct CrossingGaze {
    dwell: Option<Dwell>,
    /// How far the signal and the traffic have been checked: 1 just now, and 0 when they are due.
    certainty: [f32; 2],
    looked_left: bool,
    looked_down: bool,
}

impl CrossingGaze {
    pub fn look(&mut self, view: &View, destination: Option<Vec2>, chance: &mut Stream) -> Option<Look> {
        for (certainty, trusted_s) in self.certainty.iter_mut().zip(TRUSTED_S) {
            *certainty -= TICK_S / trusted_s[usize::from(view.is_walking())];
        }
        self.dwell.as_mut().and_then(|dwell| dwell.hold(view, Reason::Crossing)).or_else(|| {
            let aim = self.monitor(view).unwrap_or_else(|| self.intend(view, destination));
            self.dwell = Some(Dwell { aim, left_s: 0.7 + 0.6 * chance() });
            view.look(aim, Reason::Crossing)
        })
    }

    fn monitor(&mut self, view: &View) -> Option<Aim> {
        let nearest = |range_m: f32, half_angle_rad: f32, is_wanted: &dyn Fn(&Visible) -> bool| {
            let all = view.things().filter(|it| is_wanted(it) && view.distance_m(it.point) < range_m);
            let keeps_in_view = view.keeps_in_view(half_angle_rad, 1.0);
            let in_view = all.filter(|it| keeps_in_view(it));
            in_view.min_by_key(|it| view.distance_m(it.point).to_bits()).map(|it| Aim::At(it.target))
        };
        if self.certainty[1] <= 0.0 {
            (self.certainty[1], self.looked_left) = (1.0, !self.looked_left);
            let side = if self.looked_left { 1.0 } else { -1.0 };
            let comes = |it: &Visible| {
                matches!(it.target, Target::Vehicle(_))
                    && view.bearing_rad(it.point) * side > 0.0
                    && it.velocity.dot((view.eyes - it.point).xz()) >= 0.0
            };
            let along_road = Aim::Bearing(Target::Road, Vec2::new(side * ALONG_ROAD_RAD, 0.03));
            return nearest(TRAFFIC_M, 1.65, &comes).or(Some(along_road));
        }
        // The signal to go by is the one across the road, not the one at its elbow.
        let is_signal = |it: &Visible| it.target.is(ObjectKind::Signal, view.scene) && view.distance_m(it.point) > 3.0;
        let signal = nearest(SIGNAL_M, 0.9, &is_signal).filter(|_| self.certainty[0] <= 0.0)?;
        self.certainty[0] = 1.0;
        Some(signal)
    }

    fn intend(&mut self, view: &View, destination: Option<Vec2>) -> Aim {
        self.looked_down = view.is_walking() && !self.looked_down;
        let destination = destination.filter(|&point| view.is_walking() && view.place.faces(point, 60.0));
        match destination {
            _ if self.looked_down => Aim::Bearing(Target::Ground, Vec2::new(0.0, 0.55)),
            Some(point) => Aim::Spot(Target::Destination, at_height(point, 1.3)),
            None => Aim::Bearing(Target::Destination, Vec2::new(0.0, 0.05)),
        }
    }
}
