//! Idle gaze at a bus stop: Table I of Das and Hasan, *Eye Gaze Behavior of Virtual Agent in Gaming Environment*.
//!
//! A row's percentage is the odds of looking at a target of that row once it has come to mind. Otherwise the eyes
//! avoid it for as long.

use glam::Vec2;

use super::look::{Look, Reason};
use scene::target::Target;

use super::sights::Visible;
use super::view::{Aim, Dwell, View};
use base::seed::{Stream, draw};

/// Hall's zones, by their outer radius.
const ZONES_M: [f32; 5] = [0.45, 1.2, 3.6, 7.6, 60.0];
const AHEAD_RAD: f32 = 85f32.to_radians();
/// Durations lie within this share of their mean.
const SPREAD: f32 = 0.4;

pub struct Row {
    pub name: &'static str,
    zone: usize,
    is_person: bool,
    /// The time that the observed people had such a target in mind.
    out_of_s: f32,
    pub on_target: f32,
    pub mean_s: f32,
}

const fn row(name: &'static str, zone: usize, is_person: bool, [out_of_s, on_target, mean_s]: [f32; 3]) -> Row {
    Row { name, zone, is_person, out_of_s, on_target, mean_s }
}

pub const TABLE_I: [Row; 10] = [
    row("intimate-objects", 0, false, [84.11, 1.0, 6.0]),
    row("personal-objects", 1, false, [10.26, 1.0, 5.13]),
    row("social-objects", 2, false, [22.56, 0.64, 4.8]),
    row("public-objects", 3, false, [1.33, 1.0, 1.33]),
    row("extra-objects", 4, false, [8.66, 0.68, 5.9]),
    // Never looked at, so the table has no duration. This is the next zone's.
    row("intimate-persons", 0, true, [6.43, 0.0, 2.43]),
    row("personal-persons", 1, true, [61.16, 0.12, 2.43]),
    // Printed as 22.60.
    row("social-persons", 2, true, [96.68, 0.47, 2.26]),
    row("public-persons", 3, true, [29.46, 0.23, 2.3]),
    row("extra-persons", 4, true, [35.56, 0.25, 3.0]),
];

#[derive(Default)]
pub struct WaitingGaze {
    dwell: Option<Dwell>,
    /// The row that it has in mind, and how many it has had.
    pub thought: (Option<usize>, u32),
    last: Option<Target>,
}

impl WaitingGaze {
    pub fn look(&mut self, view: &View, chance: &mut Stream) -> Option<Look> {
        self.dwell.as_mut().and_then(|dwell| dwell.hold(view, Reason::Waiting)).or_else(|| {
            self.dwell = self.choose(view, chance);
            view.look(self.dwell?.aim, Reason::Waiting)
        })
    }

    fn choose(&mut self, view: &View, chance: &mut Stream) -> Option<Dwell> {
        // What one has within a forearm is one's own things, and they are always there.
        let own = Visible::still(Target::Ground, view.towards(Vec2::new(0.3 * (chance() - 0.5), 0.95)));
        let stretch = 1.0 + SPREAD * (2.0 * chance() - 1.0);
        let candidates = |row: &Row| -> Vec<Visible> {
            let keeps_in_view = view.keeps_in_view(AHEAD_RAD, row.mean_s * (1.0 + SPREAD));
            let fits = |visible: &&Visible| {
                let zone = ZONES_M.iter().position(|&radius_m| view.distance_m(visible.point) < radius_m);
                (zone, visible.target.is_person()) == (Some(row.zone), row.is_person)
                    && (visible.target != Target::User || view.scene.attention.heeds_user)
                    && keeps_in_view(visible)
            };
            let all = view.others().filter(fits).copied().chain((row.zone == 0 && !row.is_person).then_some(own));
            all.filter(|visible| Some(visible.target) != self.last).collect()
        };
        let index = draw(TABLE_I.iter().map(|row| row.out_of_s / row.mean_s).enumerate(), chance)?;
        let candidates = candidates(&TABLE_I[index]);
        // What is not there leaves its time to nothing in particular, or a lonely agent would only study its feet.
        if candidates.is_empty() {
            self.thought.0 = None;
            self.last = None;
            let angles_rad = Vec2::new(1.4 * (chance() - 0.5), 0.15 * chance());
            return Some(Dwell {
                aim: Aim::Bearing(Target::Elsewhere, angles_rad),
                left_s: TABLE_I[index].mean_s * stretch,
            });
        }
        // Whoever waits for a bus watches what comes down the road.
        let appeal = |visible: Visible| (visible, if matches!(visible.target, Target::Vehicle(_)) { 5.0 } else { 1.0 });
        let (visible, row) = (draw(candidates.into_iter().map(appeal), chance)?, &TABLE_I[index]);
        let aim = match visible.target {
            Target::Ground => Aim::Spot(Target::Ground, visible.point),
            target if chance() < row.on_target => Aim::At(target),
            _ => view.away_from(visible.point, Vec2::new(0.5 + 0.5 * chance(), 0.3 * chance())),
        };
        self.thought = (Some(index), self.thought.1 + 1);
        self.last = Some(visible.target);
        Some(Dwell { aim, left_s: row.mean_s * stretch })
    }
}
