//! The spots where a guest can be, each for one at a time.

use glam::Vec2;

use super::network::SpotKind;
use base::space::Placement;
use scene::{Scene, Seat};

/// Seats this near to each other are at one table.
const TABLE_M: f32 = 1.3;

#[derive(Clone, Copy)]
pub struct Spot {
    pub kind: SpotKind,
    /// Where to walk to, and the way to face there.
    pub place: Placement,
    pub seat: Option<Seat>,
    /// Those in one circle talk to each other. It goes by the number of one of its spots.
    pub circle: usize,
    /// The agent who is there, or on the way.
    pub holder: Option<usize>,
}

pub fn spots(scene: &Scene) -> Vec<Spot> {
    let (life, mut spots) = (&scene.life, Vec::<Spot>::new());
    for (circle, seat) in life.seats.iter().enumerate() {
        let is_near = |spot: &&Spot| spot.seat.is_some_and(|it| it.position.distance(seat.position) < TABLE_M);
        let joined: Vec<_> = spots.iter().filter(is_near).map(|spot| spot.circle).collect();
        spots.iter_mut().filter(|spot| joined.contains(&spot.circle)).for_each(|spot| spot.circle = circle);
        spots.push(Spot { kind: SpotKind::Seat, place: seat.approach(), seat: Some(*seat), circle, holder: None });
    }
    for meeting in &life.meetings {
        let circle = spots.len();
        spots.extend(meeting.stances().map(|place| Spot {
            kind: SpotKind::Stance,
            place,
            seat: None,
            circle,
            holder: None,
        }));
    }
    for counter in &life.counters {
        spots.push(Spot {
            kind: SpotKind::Counter,
            place: counter.place(),
            seat: None,
            circle: spots.len(),
            holder: None,
        });
    }
    spots
}

impl Spot {
    /// Whether someone who stands there is in its way.
    pub fn is_blocked_from(&self, position: Vec2) -> bool {
        let middle = self.seat.map_or(self.place.position, |seat| seat.position);
        [self.place.position, middle].iter().any(|point| point.distance(position) < 0.7)
    }
}
