//! The ground that a walker's middle may cross, as a navigation mesh. Shortest paths are Polyanya's
//! (Cui, Harabor and Grastien, *Compromise-free Pathfinding on a Navigation Mesh*).

use geo::buffer::{BufferStyle, LineJoin};
use geo::{BooleanOps, Buffer, MapCoords};
use glam::Vec2;

use super::outline::polygon as outline;
use crate::Polygon;

/// A connected part of the free ground.
struct Island {
    shore: Polygon,
    holes: Vec<Polygon>,
    mesh: polyanya::Mesh,
}

pub struct NavMesh {
    islands: Vec<Island>,
}

fn union(polygons: &[Polygon]) -> geo::MultiPolygon {
    let ring = |polygon: &Polygon| polygon.corners().iter().map(|corner| corner.as_dvec2().to_array()).collect();
    geo::unary_union(&polygons.iter().map(|polygon| geo::Polygon::new(ring(polygon), Vec::new())).collect::<Vec<_>>())
}

/// The pieces of `whole` that `gaps` leave.
pub fn difference(whole: &[Polygon], gaps: &[Polygon]) -> Vec<Polygon> {
    union(whole).difference(&union(gaps)).iter().map(|piece| outline(piece.exterior())).collect()
}

impl Island {
    fn new(shape: &geo::Polygon) -> Self {
        let single = shape.map_coords(|corner| geo::coord! { x: corner.x as f32, y: corner.y as f32 });
        let mut mesh = polyanya::Triangulation::from_geo_polygon(single).as_navmesh();
        // A point on the shore may round to either side of it.
        mesh.set_search_delta(0.01).set_search_steps(4);
        Self { shore: outline(shape.exterior()), holes: shape.interiors().iter().map(outline).collect(), mesh }
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        let outside = (!self.shore.contains(point)).then_some(&self.shore);
        let edge = outside.or_else(|| self.holes.iter().find(|hole| hole.contains(point)));
        edge.map_or(point, |edge| edge.nearest_on_outline(point))
    }
}

impl NavMesh {
    /// The mesh reaches this far past the outermost obstacle.
    const BORDER_M: f32 = 30.0;

    pub fn new(blocked: &[Polygon], clearance_m: f32) -> Self {
        let Some((low, high)) = blocked.iter().map(Polygon::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Self { islands: Vec::new() };
        };
        let [low, high] = [low - Self::BORDER_M, high + Self::BORDER_M].map(|corner| corner.as_dvec2().to_array());
        let rounded = BufferStyle::new(f64::from(clearance_m)).line_join(LineJoin::Round(0.7));
        let free = geo::Rect::new(low, high).to_polygon().difference(&union(blocked).buffer_with_style(rounded));
        Self { islands: free.iter().map(Island::new).collect() }
    }

    /// Which connected part of the ground someone here is on. Without obstacles there are no parts.
    pub fn island(&self, at: Vec2) -> Option<usize> {
        let gap_m = |index: &usize| self.islands[*index].nearest(at).distance(at);
        (0..self.islands.len()).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
    }

    /// Opposite corners of the ground that can be reached from here.
    pub fn reach(&self, from: Vec2) -> Option<(Vec2, Vec2)> {
        Some(self.islands[self.island(from)?].shore.bounds())
    }

    /// The spot nearest to `goal` that someone on this island can come to.
    pub fn nearest(&self, island: usize, goal: Vec2) -> Vec2 {
        let is_past_the_border = self.islands.iter().all(|island| !island.shore.is_near(goal, goal, 0.0));
        if is_past_the_border && self.island(goal) == Some(island) { goal } else { self.islands[island].nearest(goal) }
    }

    /// The corners of the shortest way, and last the reachable point that is nearest to `goal`.
    pub fn path(&self, from: Vec2, goal: Vec2) -> Option<Vec<Vec2>> {
        let island = &self.islands[self.island(from)?];
        let start = island.nearest(from);
        let on_mesh = |point: Vec2| island.mesh.get_closest_point(polyanya::Coords::on_mesh(point.to_array().into()));
        let path = island.mesh.path(on_mesh(start)?, on_mesh(island.nearest(goal))?)?;
        Some(path.path.iter().map(|corner| corner.to_array().into()).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use base::space::Placement;

    fn block(x: f32, z: f32, half: Vec2) -> Polygon {
        Polygon::rectangle(&Placement { position: Vec2::new(x, z), heading_rad: 0.0 }, half)
    }

    /// By Floyd and Warshall over all corners in plain view of each other, for a walker of no width.
    fn shortest_m(blocks: &[Polygon], from: Vec2, goal: Vec2) -> f32 {
        let corners = blocks.iter().flat_map(|block| {
            let (low, high) = block.bounds();
            block.corners().iter().map(move |corner| corner.move_towards(low.midpoint(high), -0.01))
        });
        let points: Vec<_> = [from, goal].into_iter().chain(corners).collect();
        let direct = |a: Vec2, b: Vec2| {
            if blocks.iter().any(|block| block.blocks(a, b, 0.0)) { f32::INFINITY } else { a.distance(b) }
        };
        let mut ways: Vec<Vec<_>> = points.iter().map(|&a| points.iter().map(|&b| direct(a, b)).collect()).collect();
        for via in 0..points.len() {
            let onward = ways[via].clone();
            for row in &mut ways {
                let first_m = row[via];
                row.iter_mut().zip(&onward).for_each(|(way, rest_m)| *way = way.min(first_m + rest_m));
            }
        }
        ways[0][1]
    }

    #[test]
    fn a_shut_goal_is_come_near_and_a_closed_room_is_ground_too() {
        let walls = [(0.0, 3.0), (0.0, -3.0), (3.0, 0.0), (-3.0, 0.0)]
            .map(|(x, z)| block(x, z, if x == 0.0 { Vec2::new(3.1, 0.1) } else { Vec2::new(0.1, 3.1) }));
        let mesh = NavMesh::new(&[&walls[..], &[block(0.0, 0.0, Vec2::ONE)]].concat(), 0.25);
        let to_room = mesh.path(Vec2::Y * -9.0, Vec2::X * 2.0).unwrap();
        assert!(to_room.last().unwrap().distance(Vec2::X * 3.35) < 0.05, "{to_room:?}");
        let in_room = mesh.path(Vec2::X * -2.0, Vec2::X * 2.0).unwrap();
        assert!(in_room.len() > 2 && in_room.iter().all(|corner| corner.abs().max_element() <= 2.0), "{in_room:?}");
    }

    proptest! {
        #![proptest_config(base::testing::cases(60))]

        #[test]
        fn a_path_is_as_short_as_a_visibility_graphs(
            shapes in prop::collection::vec((-4.0f32..4.0, -4.0f32..4.0, 0.0f32..3.0, 0.1f32..2.0), 1..9),
        ) {
            let blocks: Vec<_> = (shapes.into_iter())
                .map(|(x, z, heading_rad, long)| {
                    Polygon::rectangle(&Placement { position: Vec2::new(x, z), heading_rad }, Vec2::new(long, 0.2))
                })
                .collect();
            let (from, goal) = (Vec2::splat(-7.0), Vec2::new(7.0, 6.5));
            let path = [vec![from], NavMesh::new(&blocks, 0.003).path(from, goal).unwrap()].concat();
            let length_m: f32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            prop_assert!((length_m - shortest_m(&blocks, from, goal)).abs() < 0.05);
        }
    }
}
