//! How the guide behaves under each method.

use std::f32::consts::TAU;

use glam::Vec2;
use proptest::prelude::*;

use super::{VASE, Visit, looking};
use crate::scripted::UserScript;
use crate::scripted::visitor::Visitor;
use base::space::{Placement, direction, wrap};
use base::testing::cases;
use scene::parameters::guide_model::Side;
use scene::testing::try_scene;

const LEFT: &str = "position = [-2, 3]";
/// Along the left of a user who looks at the vase from +z.
const WALL: &str = "[[obstacle]]\npolygon = [[-1.1, -6], [-0.9, -6], [-0.9, 1.5], [-1.1, 1.5]]\n";

fn before_the_vase(_: f32) -> Placement {
    looking([0.0, 2.0], [0.0, 0.0])
}

fn circling(time_s: f32) -> Placement {
    looking(direction(time_s * 0.25) * 2.0, [0.0, 0.0])
}

/// Sways by 10 cm each way, and looks about by 80°.
fn restless(place: Placement) -> impl Fn(f32) -> Placement {
    move |time_s| Placement {
        position: place.position + Vec2::new((time_s * 1.3).sin(), (time_s * 2.1).sin()) * 0.1,
        heading_rad: place.heading_rad + (time_s * 0.8).sin() * 1.4,
    }
}

fn assert_near(found: Placement, [x, z, heading_deg]: [f32; 3]) {
    let off_deg = wrap(found.heading_rad - heading_deg.to_radians()).abs().to_degrees();
    assert!(found.position.distance(Vec2::new(x, z)) < 0.15 && off_deg < 1.0, "{found:?}");
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn after_6_s_the_guide_stands_as_the_paper_predicts(
        distance_m in 0.8f32..2.95, bearing_rad in 0.0..TAU, guide_rad in 0.0..TAU, away_m in 0.9f32..2.5,
        solver in prop::sample::select(&["exact", "annealing"][..]),
    ) {
        let user = looking(direction(bearing_rad) * distance_m, [0.0, 0.0]);
        let start = user.position + direction(guide_rad) * away_m;
        prop_assume!(start.length() > 0.7);
        let mut visit = Visit::new(&format!("position = {start}\npaval.solver = '{solver}'"), VASE);
        visit.play(6.0, |_| user);
        let (_, off_m, off_deg) = visit.against_the_paper();
        prop_assert!(off_m < 0.4 && off_deg < 10.0 && visit.state().has_arrived, "{off_m} m, {off_deg}°");
        prop_assert!(visit.trial.measures().guide.unwrap().nearest_m > 0.75);
    }
}

#[test]
fn an_exhibit_counts_after_a_second_within_3_m_and_not_through_a_wall() {
    let mut visit = Visit::new(LEFT, &format!("{VASE}{WALL}"));
    visit.play(2.0, |_| looking([0.0, 3.1], [0.0, 0.0]));
    visit.play(2.0, |_| looking([-2.0, 0.0], [0.0, 0.0]));
    visit.play(0.9, before_the_vase);
    visit.play(0.1, |_| looking([0.0, 3.1], [0.0, 0.0]));
    visit.play(6.0, before_the_vase);
    visit.play(2.0, |_| looking([0.0, 5.0], [0.0, 0.0]));
    let about_it: Vec<_> = visit.events.iter().filter(|(_, event)| event.ends_with("vase")).collect();
    let kinds: Vec<_> = about_it.iter().map(|(_, event)| event.as_str()).collect();
    assert_eq!(kinds, ["guide interest_start vase", "guide in_place vase", "guide interest_end vase"]);
    assert!((about_it[0].0 - 6.0).abs() < 0.05 && (about_it[2].0 - 12.0).abs() < 0.05, "{about_it:?}");
}

#[test]
fn of_two_exhibits_the_one_faced_wins_but_not_at_a_glance() {
    let mut visit = Visit::new(LEFT, &format!("{VASE}[[exhibit]]\nid = 'urn'\nposition = [1.5, 2]"));
    let at_the_urn = |_| looking([0.0, 2.0], [1.5, 2.0]);
    visit.play(2.0, before_the_vase);
    visit.play(0.9, at_the_urn);
    assert_eq!(visit.state().interest, Some(0));
    visit.play(0.2, at_the_urn);
    assert_eq!(visit.state().interest, Some(1));
}

#[test]
fn beside_a_wall_it_takes_the_free_side() {
    for method in ["paval", "frt"] {
        for (rest, side) in [(VASE.to_owned(), Side::Left), (format!("{VASE}{WALL}"), Side::Right)] {
            let mut visit = Visit::new(&format!("{LEFT}\nmethod = '{method}'"), &rest);
            visit.play(7.0, before_the_vase);
            let (found, off_m, _) = visit.against_the_paper();
            assert!(found == side && off_m < 0.4, "{method}: {found:?}, {off_m} m");
        }
    }
}

#[test]
fn in_a_niche_it_still_comes_and_keeps_out_of_the_way() {
    let other = "[[obstacle]]\npolygon = [[1.1, -6], [0.9, -6], [0.9, 1.5], [1.1, 1.5]]\n";
    let mut visit = Visit::new("position = [-3, 5]", &format!("{VASE}{WALL}{other}"));
    visit.play(8.0, before_the_vase);
    assert!(visit.state().is_in_place && !visit.stands_in_the_way() && visit.guide().position.length() < 2.6);
}

#[test]
fn a_user_who_sways_and_looks_about_does_not_move_it() {
    for (method, distance_m) in [("paval", 1.0), ("paval", 2.0), ("paval", 2.95), ("paval", 8.0), ("frt", 2.0)] {
        let user = looking([0.0, distance_m], [0.0, 0.0]);
        let mut visit = Visit::new(&format!("{LEFT}\nmethod = '{method}'"), VASE);
        visit.play(8.0, |_| user);
        assert_eq!(visit.play(20.0, restless(user)), 0.0, "{method} at {distance_m} m");
    }
}

#[test]
fn on_a_circuit_paval_never_stops_in_the_way_but_frt_does() {
    for (method, expected) in [("paval", false), ("frt", true)] {
        let mut visit = Visit::new(&format!("{LEFT}\nmethod = '{method}'"), VASE);
        visit.play(5.0, before_the_vase);
        let mut was_in_the_way = false;
        for tick in 0..2300 {
            visit.tick(circling(tick as f32 / 90.0));
            was_in_the_way |= visit.stands_in_the_way();
        }
        assert_eq!(was_in_the_way, expected, "{method}");
        assert_eq!(visit.trial.measures().guide.unwrap().hides_s > 0.0, expected, "{method}");
    }
}

#[test]
fn frt_keeps_to_the_exhibits_own_frame() {
    let mut visit = Visit::new("position = [2, 3]\nmethod = 'frt'", &format!("{VASE}heading_deg = 90"));
    visit.play(6.0, |_| looking([2.5, 0.0], [0.0, 0.0]));
    assert_near(visit.guide(), [0.79, 1.18, 149.0]);
    assert_eq!(visit.play(6.0, |_| looking([-1.0, -2.0], [0.0, 0.0])), 0.0);
}

#[test]
fn fru_keeps_its_side_of_the_users_view_with_no_exhibit() {
    let mut visit = Visit::new("position = [2, 3]\nmethod = 'fru'", "");
    visit.play(5.0, before_the_vase);
    assert_near(visit.guide(), [1.28, 0.80, -58.0]);
    visit.play(8.0, |_| looking([0.0, 2.0], [0.0, 9.0]));
    assert_near(visit.guide(), [-1.28, 3.2, 122.0]);
}

#[test]
fn with_no_exhibit_near_it_accompanies_the_user() {
    for method in ["paval", "frt"] {
        let mut visit = Visit::new(&format!("position = [-2, 9]\nmethod = '{method}'"), VASE);
        for tick in 0..1800 {
            let user = looking([0.0, 9.0 + (tick as f32 / 90.0).min(15.0)], [0.0, 99.0]);
            visit.tick(user);
            assert!((0.9..3.0).contains(&visit.guide().position.distance(user.position)), "{method}, tick {tick}");
        }
        assert!(visit.state().is_in_place && visit.guide().faces(Vec2::new(0.0, 24.0), 10.0));
    }
}

#[test]
fn a_guide_who_is_shut_in_gives_up_once_and_one_who_stands_stays() {
    let pen =
        "[[obstacle]]\npolygon = [[4,-1],[4.2,-1],[4.2,1],[4,1]]\n[[obstacle]]\npolygon = [[4,1],[7,0],[7,0.2],[4,1.2]]
        [[obstacle]]\npolygon = [[4,-1],[7,0.1],[7,-0.1],[4,-1.2]]";
    let mut visit = Visit::new("position = [5, 0]", &format!("{VASE}{pen}"));
    visit.play(12.0, before_the_vase);
    assert!(visit.events.iter().filter(|(_, event)| event.starts_with("guide set_off")).count() <= 2);
    assert_eq!(Visit::new("position = [5, 0]\nmethod = 'stand'", VASE).play(4.0, before_the_vase), 0.0);
}

#[test]
fn the_visitor_looks_at_each_exhibit_and_walks_round_it() {
    let mut visit =
        Visit::new(LEFT, &format!("{VASE}{WALL}[[exhibit]]\nid = 'urn'\nposition = [-6, 0]\nheading_deg = 90"));
    let (mut visitor, mut bearings) = (Visitor::new(&visit.trial.simulation.scene, 1.0), [Vec::new(), Vec::new()]);
    while !visitor.has_seen_all() {
        let user = visitor.step(&visit.trial.simulation);
        visit.tick(user);
        for (exhibit, bearings) in visit.trial.simulation.scene.exhibits.iter().zip(&mut bearings) {
            let looks = user.faces(exhibit.position, 3.0) && user.position.distance(exhibit.position) < 2.4;
            bearings.extend(looks.then_some(user.forward()));
        }
        assert!(visit.trial.time_s() < 90.0 && !visit.stands_in_the_way());
    }
    assert!(bearings.iter().all(|seen| seen.len() > 12 * 90 && seen[0].dot(seen[seen.len() - 1]) < 0.9));
    assert_eq!(visit.trial.measures().guide.unwrap().exhibits_visited, 2);
}

#[test]
fn a_mistake_in_the_guides_keys_is_explained() {
    for (keys, words) in [
        ("method = 'pavel'", "did you mean `paval`?"),
        ("paval.sigma_m = 0", "from 0.05 to 10"),
        ("interest.range = 2", "did you mean `range_m`?"),
        ("fit = 'nowhere.toml'", "there is no fit file `nowhere.toml`"),
    ] {
        let message = try_scene(&format!("[guide]\n{LEFT}\n{keys}")).unwrap_err().to_string();
        assert!(message.contains("test.toml:3:") && message.contains(words), "{message}");
    }
}
