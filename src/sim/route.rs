//! Shortest ways round obstacles. ORCA alone would leave a walker stuck behind a wall.

use glam::Vec2;

use crate::scene::Polygon;

pub struct Router {
    pub footprints: Vec<Polygon>,
    radius_m: f32,
    /// Points just off each outward corner, where shortest paths turn.
    turns: Vec<Vec2>,
    /// For each turn, the others in plain view.
    links: Vec<Vec<usize>>,
}

impl Router {
    pub fn new(footprints: Vec<Polygon>, radius_m: f32) -> Self {
        let offset_m = radius_m + 0.1;
        let mut turns = Vec::new();
        for polygon in &footprints {
            for ((before, corner), (_, after)) in polygon.edges().zip(polygon.edges().cycle().skip(1)) {
                let (inward, onward) = ((corner - before).normalize(), (after - corner).normalize());
                let bend_rad = inward.angle_to(onward);
                // A sharp corner is rounded by two turns, which stay nearer than one would.
                let count = if bend_rad > 1.8 { 2 } else { usize::from(bend_rad > 1e-3) };
                let each_rad = bend_rad / count as f32;
                turns.extend((0..count).map(|index| {
                    let outward = Vec2::from_angle(each_rad * (index as f32 + 0.5)).rotate(-inward.perp());
                    corner + outward * offset_m / (each_rad / 2.0).cos()
                }));
            }
        }
        turns.retain(|&turn| !footprints.iter().any(|polygon| polygon.contains(turn)));
        let mut links = vec![Vec::new(); turns.len()];
        for a in 0..turns.len() {
            for b in 0..a {
                if !footprints.iter().any(|polygon| polygon.blocks(turns[a], turns[b], radius_m * 0.9)) {
                    links[a].push(b);
                    links[b].push(a);
                }
            }
        }
        Self { footprints, radius_m, turns, links }
    }

    /// How near to a wall a path from `point` may run: no nearer than it is already.
    fn gap_at(&self, point: Vec2) -> f32 {
        let near = self.footprints.iter().filter(|polygon| polygon.is_near(point, point, self.radius_m));
        near.map(|polygon| polygon.nearest_on_outline(point).distance(point)).fold(self.radius_m, f32::min) * 0.9
    }

    fn is_clear(&self, from: Vec2, to: Vec2, gap_m: f32) -> bool {
        !self.footprints.iter().any(|polygon| polygon.blocks(from, to, gap_m))
    }

    /// The turns on the shortest way, the next one last. Empty if the way is straight or shut.
    fn turns_between(&self, from: Vec2, goal: Vec2) -> Vec<Vec2> {
        let (start, end) = (self.turns.len(), self.turns.len() + 1);
        let point = |node: usize| self.turns.get(node).copied().unwrap_or(if node == start { from } else { goal });
        let millimetres = |a: usize, b: usize| (point(a).distance(point(b)) * 1000.0) as u64;
        let (start_gap_m, goal_gap_m) = (self.gap_at(from), self.gap_at(goal));
        let onward = |&node: &usize| {
            let mut next = match self.links.get(node) {
                Some(links) => links.clone(),
                None => (0..start).filter(|&turn| self.is_clear(from, point(turn), start_gap_m)).collect(),
            };
            if node != start && self.is_clear(point(node), goal, goal_gap_m) {
                next.push(end);
            }
            next.into_iter().map(move |other| (other, millimetres(node, other)))
        };
        let found =
            pathfinding::directed::astar::astar(&start, onward, |&node| millimetres(node, end), |&node| node == end);
        let nodes = found.map(|(nodes, _)| nodes).unwrap_or_default();
        nodes.into_iter().rev().filter(|&node| node < start).map(point).collect()
    }
}

/// One walker's way to a goal that may move.
#[derive(Default)]
pub struct Route {
    turns: Vec<Vec2>,
    ticks_until_planning: u32,
}

impl Route {
    const PLAN_EVERY_TICKS: u32 = 45;

    /// The point to head for on this tick.
    pub fn next_point(&mut self, router: &Router, from: Vec2, goal: Vec2) -> Vec2 {
        let gap_m = router.gap_at(from);
        if router.is_clear(from, goal, gap_m.min(router.gap_at(goal))) {
            *self = Self::default();
            return goal;
        }
        if self.ticks_until_planning == 0 {
            self.turns = router.turns_between(from, goal);
            self.ticks_until_planning = Self::PLAN_EVERY_TICKS;
        }
        self.ticks_until_planning -= 1;
        if let [.., later, _] = self.turns[..]
            && router.is_clear(from, later, gap_m)
        {
            self.turns.pop();
        }
        self.turns.last().copied().unwrap_or(goal)
    }
}
