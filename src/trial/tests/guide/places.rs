//! The guide in the built-in places, at every exhibit that it introduces.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{VASE, Visit, looking};
use crate::scripted::UserScript;
use crate::scripted::visitor::Visitor;
use base::space::direction;
use scene::Scene;
use scene::testing::{built_in_scene, try_scene};
use sim::guide::floor::FreeFloor;
use sim::guide::interest::Interest;
use sim::guide::{frt, warnings};

fn places() -> impl Iterator<Item = Scene> {
    [("museum", 12), ("factory", 5), ("gym", 7)].into_iter().map(|(name, narrated)| {
        let scene = built_in_scene(name);
        assert_eq!(scene.toured_exhibits().len(), narrated, "{name}");
        scene
    })
}

#[test]
fn on_a_circuit_of_each_exhibit_the_object_of_interest_stays_the_same() {
    for scene in places() {
        let (walls, parameters) = (scene.footprints(), scene.guide.as_ref().unwrap().interest);
        for index in scene.toured_exhibits() {
            let (exhibit, mut interest) = (&scene.exhibits[index], Interest::new(&scene));
            let front_rad = exhibit.place().heading_rad;
            // Once round in 20 s, 1 m from its outline.
            let outline = exhibit.plinth();
            let at = |tick: i32| {
                let far = exhibit.position + direction(front_rad + TAU * tick.max(0) as f32 / 1800.0) * 20.0;
                outline.nearest_on_outline(far).move_towards(far, 1.0)
            };
            let is_there = |point: &Vec2| !walls.iter().any(|wall| wall.touches(*point, 0.2));
            let circuit: Vec<_> = (-100..1800).map(at).filter(is_there).collect();
            assert!(circuit.len() > 1200, "{} has no room round it", exhibit.id);
            for (tick, point) in circuit.into_iter().enumerate() {
                let found = interest.advance(&parameters, &scene, looking(point, exhibit.position));
                assert!(tick < 100 || found == Some(index), "{} is lost to {found:?} at {point}", exhibit.id);
            }
        }
    }
}

#[test]
fn at_each_exhibit_the_guide_is_as_predicted_after_6_s() {
    for scene in places() {
        assert_eq!(warnings::of(&scene), [""; 0]);
        let mut visit = Visit::of(scene.clone());
        for exhibit in scene.toured_exhibits().into_iter().map(|index| &scene.exhibits[index]) {
            let frame = frt::frame(exhibit);
            let from = |distance_m: f32| move |_| looking(frame.point(Vec2::Y * distance_m), frame.position);
            assert!(FreeFloor::new(&scene.footprints(), frame.position, 0.3).is_free(from(2.9)(0.0).position));
            // The guide has to come from the exhibit before.
            visit.play(12.0, from(2.0));
            for distance_m in [2.9, 2.0, 1.0] {
                visit.play(6.0, from(distance_m));
                let (_, off_m, off_deg) = visit.against_the_paper();
                // A wide exhibit reaches to where a near visitor's guide would be.
                let is_free_standing = distance_m > 1.0 || exhibit.anchor() == exhibit.position;
                let most_m = if is_free_standing { 0.4 } else { 0.8 };
                assert!(off_m < most_m && off_deg < 10.0, "{}, {distance_m} m: {off_m} m, {off_deg}°", exhibit.id);
            }
        }
    }
}

#[test]
fn on_a_tour_paval_comes_to_each_exhibit_and_never_stops_in_the_way() {
    for scene in places() {
        let (mut visitor, mut visit) = (Visitor::new(&scene, 1.0), Visit::of(scene.clone()));
        while !visitor.has_seen_all() {
            visit.tick(visitor.step(&visit.trial.simulation));
            assert!(!visit.stands_in_the_way(), "{} at {} s", scene.name, visit.trial.time_s());
        }
        let measures = visit.trial.measures().guide.unwrap();
        assert!(
            measures.exhibits_visited == scene.toured_exhibits().len() && measures.nearest_m > 0.45,
            "{measures:?}"
        );
    }
}

#[test]
fn a_spot_inside_an_obstacle_is_flagged_but_not_refused() {
    let flagged = |rest: &str| {
        warnings::of(&try_scene(&format!("user.position = [0, 9]\nguide.position = [1, 9]\n{VASE}{rest}")).unwrap())
    };
    let pillar = "\n[[obstacle]]\npolygon = [[1, 0.5], [2, 0.5], [2, 1], [1, 1]]";
    let [warning] = &flagged(pillar)[..] else { panic!("{:?}", flagged(pillar)) };
    assert!(warning.contains("right of `vase`") && warning.contains("[1.33, 0.88]"), "{warning}");
    assert!(flagged("").is_empty() && flagged(&format!("heading_deg = 180{pillar}")).is_empty());
}
