//! What `check` says of the guide's spots. None of it stops a scene from running.

use glam::Vec2;

use super::frt;
use scene::parameters::guide_model::Side;
use scene::parameters::method::GuideMethod;
use scene::{Exhibit, Guide, Polygon, Scene};

/// Of a visitor in front of the exhibit. The nearest and the furthest are those of the paper's data.
const DISTANCES_M: [f32; 3] = [1.0, 2.0, 3.0];

/// The spots on one side, each with the method and visitor that it is for.
fn spots(guide: &Guide, exhibit: &Exhibit, side: Side, walls: &[Polygon]) -> Vec<(Vec2, String)> {
    let frame = frt::frame(exhibit);
    let has_room = |&distance_m: &f32| !walls.iter().any(|wall| wall.contains(frame.point(Vec2::Y * distance_m)));
    let predicted = DISTANCES_M.into_iter().filter(has_room).map(|distance_m| {
        let spot = frame.point(guide.model.paval[side].position(distance_m));
        (spot, format!("under paval, for a visitor {distance_m} m before it"))
    });
    predicted.chain([(guide.model.frt[side].within(&frame).position, "under frt".into())]).collect()
}

pub fn of(scene: &Scene) -> Vec<String> {
    let Some(guide) = scene.guide.as_ref().filter(|guide| guide.method != GuideMethod::Stand) else {
        return Vec::new();
    };
    let (walls, mut warnings) = (scene.footprints(), Vec::new());
    for exhibit in scene.toured_exhibits().into_iter().map(|index| &scene.exhibits[index]) {
        let own = exhibit.plinth();
        // For a near visitor the spots lie level with the anchor, and so on the edge of a wide exhibit.
        let is_on_edge = |spot: Vec2| own.nearest_on_outline(spot).distance(spot) < 0.2;
        for side in Side::BOTH {
            let is_inside = |&(spot, _): &(Vec2, String)| {
                walls.iter().any(|wall| wall.contains(spot) && !(wall.corners() == own.corners() && is_on_edge(spot)))
            };
            warnings.extend(spots(guide, exhibit, side, &walls).into_iter().find(is_inside).map(|(spot, when)| {
                format!(
                    "in `{}`, the guide's spot to the {} of `{}` is inside an obstacle or an exhibit, at [{:.2}, {:.2}] \
                     {when}. The guide will take the other side or the nearest free spot; to keep both sides, make room there",
                    scene.name,
                    side.name(),
                    exhibit.id,
                    spot.x,
                    spot.y
                )
            }));
        }
    }
    warnings
}
