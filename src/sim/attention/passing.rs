//! Idle gaze along a shopping street: Table II of Das and Hasan's survey.

use glam::{Vec2, Vec3Swizzles};

use super::look::{Look, Reason};
use scene::target::Target;

use super::sights::Visible;
use super::view::{Aim, Dwell, View};
use base::clock::TICK_S;
use base::seed::{Stream, draw};
use base::space::at_height;
use scene::{Agent, ObjectKind, Scene, Surface};

const AHEAD_RAD: f32 = 65f32.to_radians();
const PEOPLE_M: f32 = 40.0;
const SHOPS_M: f32 = 12.0;
const CARS_M: f32 = 70.0;
/// A row that is this far behind its share has e times its odds. It falls no more than twice as far behind.
const OWED_S: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    SameGender,
    OppositeGender,
    Shops,
    Cars,
    Ground,
    /// The table's "camera".
    User,
    OtherSide,
    Unknown,
}

pub struct Row {
    pub name: &'static str,
    pub sight: Sight,
    /// Of the time.
    pub share: f32,
    pub mean_s: f32,
    range_s: [f32; 2],
}

const fn row(name: &'static str, sight: Sight, [share, mean_s, least_s, most_s]: [f32; 4]) -> Row {
    Row { name, sight, share, mean_s, range_s: [least_s, most_s] }
}

/// The table has no durations for the last three.
pub const TABLE_II: [Row; 8] = [
    row("same-gender", Sight::SameGender, [0.03, 0.64, 0.24, 1.24]),
    row("opposite-gender", Sight::OppositeGender, [0.05, 0.72, 0.29, 1.15]),
    row("shops", Sight::Shops, [0.13, 0.74, 0.14, 1.34]),
    row("cars", Sight::Cars, [0.09, 0.93, 0.1, 1.8]),
    row("ground", Sight::Ground, [0.25, 1.5, 0.5, 2.5]),
    row("user", Sight::User, [0.07, 0.8, 0.4, 1.2]),
    row("other-side", Sight::OtherSide, [0.16, 0.8, 0.4, 1.2]),
    row("unknown", Sight::Unknown, [0.22, 0.8, 0.4, 1.2]),
];

impl Row {
    /// Within the table's least and most, and with its mean. Two draws together make the extremes rare.
    fn duration_s(&self, chance: &mut Stream) -> f32 {
        let [least_s, most_s] = self.range_s;
        let skew = (most_s - self.mean_s) / (self.mean_s - least_s);
        least_s + (most_s - least_s) * chance().powf(skew).midpoint(chance().powf(skew))
    }
}

impl Sight {
    /// Whether a look at `target` counts in this row. Someone of no stated gender counts in either.
    pub fn covers(self, target: Target, agent: &Agent, scene: &Scene) -> bool {
        match (self, target) {
            (Self::SameGender | Self::OppositeGender, Target::Agent(other)) => {
                let genders = agent.gender.zip(scene.agents[other].gender);
                genders.is_none_or(|(mine, theirs)| (mine == theirs) == (self == Self::SameGender))
            }
            (Self::Shops, _) => target.is(ObjectKind::Shop, scene),
            (Self::User, Target::User) => scene.attention.heeds_user,
            (Self::Cars, Target::Vehicle(_)) | (Self::Ground, Target::Ground) => true,
            (Self::OtherSide, Target::OtherSide) | (Self::Unknown, Target::Elsewhere) => true,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct WalkingGaze {
    dwell: Option<(usize, Dwell)>,
    /// For each row. Without it, what is often out of sight would never come to its share.
    owed_s: [f32; TABLE_II.len()],
}

impl WalkingGaze {
    pub fn look(&mut self, agent: &Agent, view: &View, chance: &mut Stream) -> Option<Look> {
        let look = self.dwell.as_mut().and_then(|(_, dwell)| dwell.hold(view, Reason::Passing)).or_else(|| {
            self.dwell = self.choose(agent, view, chance);
            view.look(self.dwell?.1.aim, Reason::Passing)
        });
        for (index, (owed_s, row)) in self.owed_s.iter_mut().zip(&TABLE_II).enumerate() {
            let paid = f32::from(self.dwell.is_some_and(|(current, _)| current == index));
            *owed_s = (*owed_s + (row.share - paid) * TICK_S).clamp(-4.0 * OWED_S, 2.0 * OWED_S);
        }
        look
    }

    fn choose(&self, agent: &Agent, view: &View, chance: &mut Stream) -> Option<(usize, Dwell)> {
        // Twice the same would be one look of twice the length.
        let fresh = TABLE_II.iter().enumerate().filter(|(index, _)| self.dwell.is_none_or(|(last, _)| last != *index));
        let offer = |(index, row): (usize, &Row)| {
            let dwell = Dwell { aim: aim(row, agent, view, chance)?, left_s: row.duration_s(chance) };
            Some(((index, dwell), row.share / row.mean_s * (self.owed_s[index] / OWED_S).exp()))
        };
        let offers: Vec<_> = fresh.filter_map(offer).collect();
        draw(offers.into_iter(), chance)
    }
}

/// No bearing here is above the horizon: the observed people hardly looked up.
fn aim(row: &Row, agent: &Agent, view: &View, chance: &mut Stream) -> Option<Aim> {
    let mut bearing = |target, [right_deg, left_deg]: [f32; 2], [high_deg, low_deg]: [f32; 2]| {
        let angles_deg = Vec2::new(right_deg, high_deg)
            + Vec2::new(left_deg - right_deg, low_deg - high_deg) * Vec2::new(chance(), chance());
        Some(Aim::Bearing(target, angles_deg.map(f32::to_radians)))
    };
    let range_m = match row.sight {
        Sight::Ground => return bearing(Target::Ground, [-8.0, 8.0], [18.0, 32.0]),
        Sight::Unknown => return bearing(Target::Elsewhere, [-14.0, 14.0], [0.0, 8.0]),
        Sight::OtherSide => {
            let side = roadward(view).unwrap_or(1.0);
            return bearing(Target::OtherSide, [18.0 * side, 42.0 * side], [0.0, 3.0]);
        }
        Sight::Shops => SHOPS_M,
        Sight::Cars => CARS_M,
        Sight::SameGender | Sight::OppositeGender | Sight::User => PEOPLE_M,
    };
    let keeps_in_view = view.keeps_in_view(AHEAD_RAD, row.mean_s);
    let fits = |visible: &&Visible| {
        row.sight.covers(visible.target, agent, view.scene)
            && view.distance_m(visible.point) < range_m
            && keeps_in_view(visible)
    };
    let nearness = |visible: &Visible| (Aim::At(visible.target), (1.0 + view.distance_m(visible.point)).powi(-2));
    match row.sight {
        Sight::Shops | Sight::Cars => draw(view.things().filter(fits).map(nearness), chance),
        _ => draw(view.people().filter(fits).map(nearness), chance),
    }
}

/// 1 if the nearest road is on the left, and -1 if it is on the right.
fn roadward(view: &View) -> Option<f32> {
    let kerbs = view.scene.surfaces(Surface::Road).map(|road| at_height(road.nearest_on_outline(view.eyes.xz()), 0.0));
    kerbs.min_by_key(|&kerb| view.distance_m(kerb).to_bits()).map(|kerb| view.bearing_rad(kerb).signum())
}
