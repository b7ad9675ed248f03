//! Who goes first where walkers meet in a crowd. ORCA alone has each wait for the other, and so clogs a doorway.

use glam::Vec2;

use crate::grid::Grid;
use crate::walker::Walker;
use base::clock::TICK_HZ;

/// The cosines between two walkers' directions above which they are of one flow, and below which they are opposed.
const ONE_FLOW: f32 = 0.3;
const OPPOSED: f32 = -0.3;
/// A claim lasts this long after its walker was last blocked, and at most this long in all.
const CLAIM_TICKS: u64 = 5 * TICK_HZ / 2;
const LONGEST_CLAIM_TICKS: u64 = 12 * TICK_HZ;
/// A claim holds this far round its walker, and clears a lane of this half-width.
const CLAIMED_M: f32 = 2.5;
const LANE_M: f32 = 1.2;
/// Back, and aside.
const YIELDING_MPS: Vec2 = Vec2::new(0.5, 0.7);

/// Where someone is going. The vectors are of length 1.
#[derive(Clone, Copy)]
pub struct Course {
    /// To the next corner of their path.
    pub way: Vec2,
    /// To their goal, whatever lies between.
    pub bound_for: Vec2,
    pub is_crowded: bool,
}

impl Course {
    /// In a crowded flow, whoever is nearer to where two ways meet goes first. This says whether that is the other,
    /// who is at `offset`. None if the two are to share the avoiding.
    pub fn follows(&self, theirs: &Self, offset: Vec2) -> Option<bool> {
        let is_one_flow = self.bound_for.dot(theirs.bound_for) > ONE_FLOW;
        // The goals settle it for two who come along a wall from either side.
        let onward = self.way + theirs.way + 0.3 * (self.bound_for + theirs.bound_for);
        (is_one_flow && (self.is_crowded || theirs.is_crowded)).then(|| offset.dot(onward) > 0.0)
    }
}

/// A walker's part where two flows block each other.
#[derive(Clone, Copy, Default)]
pub struct RightOfWay {
    claim: Option<Claim>,
    /// The velocity with which it makes room for someone.
    pub yielding: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct Claim {
    began_tick: u64,
    blocked_tick: u64,
}

/// None while it stands, or makes room.
fn pressing_towards(walker: &Walker) -> Option<Vec2> {
    walker.course.filter(|_| walker.right_of_way.yielding.is_none()).map(|course| course.bound_for)
}

fn opposes(way: Vec2, other: &Walker) -> bool {
    other.course.is_some_and(|theirs| theirs.bound_for.dot(way) < OPPOSED)
}

/// Whoever has stood face to face with someone for a while claims the way. Returns the claimants, the oldest first.
fn renew_claims(walkers: &mut [&mut Walker], grid: &Grid, tick: u64) -> Vec<(u64, usize)> {
    let mut claims = Vec::new();
    for index in 0..walkers.len() {
        let me = &*walkers[index];
        let is_faced = |way: Vec2| grid.within(me.place.position + way * 0.4, 0.6).any(|it| opposes(way, walkers[it]));
        let is_blocked = me.is_impatient && pressing_towards(me).is_some_and(is_faced);
        let RightOfWay { claim, yielding } = &mut walkers[index].right_of_way;
        if is_blocked {
            *claim = Some(Claim { began_tick: claim.map_or(tick, |it| it.began_tick), blocked_tick: tick });
        }
        claim.take_if(|it| tick - it.blocked_tick > CLAIM_TICKS || tick - it.began_tick > LONGEST_CLAIM_TICKS);
        claims.extend(claim.map(|it| (it.began_tick, index)));
        *yielding = None;
    }
    claims.sort_unstable();
    claims
}

/// The oldest claim wins. It also holds for those nearby who go the same way, and those who come the other way step
/// back and aside.
pub fn settle(walkers: &mut [&mut Walker], grid: &Grid, tick: u64) {
    let claims = renew_claims(walkers, grid, tick);
    let mut is_settled = vec![false; walkers.len()];
    for (_, first) in claims {
        let (from, Some(way)) = (walkers[first].place.position, pressing_towards(walkers[first])) else { continue };
        for index in grid.within(from, CLAIMED_M) {
            let offset = walkers[index].place.position - from;
            if !opposes(way, walkers[index]) {
                is_settled[index] = true;
            } else if !is_settled[index] && offset.dot(way) > -0.2 {
                is_settled[index] = true;
                let aside_m = way.perp_dot(offset);
                let urge = (1.0 - aside_m.abs() / LANE_M).max(0.0).sqrt();
                let velocity = way.rotate(YIELDING_MPS * Vec2::new(1.0, aside_m.signum())) * urge;
                walkers[index].right_of_way = RightOfWay { claim: None, yielding: Some(velocity) };
            }
        }
    }
}
