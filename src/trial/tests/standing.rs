//! People are where the scene's file puts them.

use glam::Vec2;
use proptest::prelude::*;

use super::{Film, at};
use base::space::Placement;
use base::testing::cases;
use scene::testing::scene;
use sim::Simulation;

/// From 6 s on, the user walks up to the spot [0, 3] and round it, 0.35 m off.
fn circling(time_s: f32) -> Placement {
    let round_rad = (time_s - 9.0).max(0.0) * 2.0;
    let radius_m = (3.0 - (time_s - 6.0).max(0.0)).max(0.35);
    at(radius_m * round_rad.sin(), 3.0 - radius_m * round_rad.cos(), 0.0)
}

/// How far the first agent gets from where it was when the user set off.
fn strayed_m(text: &str) -> f32 {
    let film = Film::of(text, 0, 13, circling);
    let spot = film.agent(0, 6.0).place.position;
    assert!(spot.distance(Vec2::Y * 3.0) < 0.3, "{spot}: {text}");
    film.way(0).skip(540).map(|position| position.distance(spot)).fold(0.0, f32::max)
}

#[test]
fn whoever_stands_stays_put_unless_told_to_give_way() {
    let standing = "agent = [{ id = 'a', position = [0, 3], heading_deg = 180, KEY }]";
    let in_state = |position: &str, state: &str| {
        format!("agent = [{{ id = 'a', position = {position}, state = 's', KEY }}]\nstate = [{{ id = 's', {state} }}]")
    };
    for text in [
        standing.into(),
        format!("respond = true\nintent = 'pedvr'\n{standing}"),
        format!(
            "{standing}\nconversation = [{{ id = 'c', between = ['a', 'user'], lines = [{{ by = 'a', for_s = 20 }}] }}]"
        ),
        "agent = [{ id = 'a', position = [3, 3], goal = [0, 3], KEY }]".into(),
        "agent = [{ id = 'a', position = [0, 3], goal = [9, 3], speed = 0, KEY }]".into(),
        in_state("[0, 3]", "do = 'wait', to = 'user'"),
        in_state("[0, 3]", "do = 'wait', for_s = 1"),
        in_state("[3, 3]", "do = 'go', to = [0, 3]"),
        in_state("[3, 3]", "do = 'path', waypoints = [[2, 3], [0, 3]]"),
        "guide = { position = [0, 3], method = 'stand', KEY }".into(),
        "area = [{ id = 'y', polygon = [[0, 3], [0.1, 3], [0.1, 3.1]] }]
        crowd = [{ id = 'c', count = 1, area = 'y', KEY }]"
            .into(),
    ] {
        assert_eq!(strayed_m(&text.replace(", KEY", "")), 0.0, "{text}");
        assert!(strayed_m(&text.replace("KEY", "gives_way = true")) > 0.1, "{text}");
    }
}

#[test]
fn neither_a_wall_nor_a_neighbour_nor_a_walker_moves_one_who_stands() {
    let text = "obstacle = [{ polygon = [[-3, -1], [-0.1, -1], [-0.1, 1], [-3, 1]] }]
        agent = [{ id = 'a', position = [0, 0] }, { id = 'b', position = [0.35, 0] },
            { id = 'c', position = [0.3, 4], goal = [0.3, -4] }]";
    let film = Film::without_user(text, 0, 14);
    assert!(film.way(0).all(|at| at == Vec2::ZERO) && film.way(1).all(|at| at == Vec2::X * 0.35));
    assert!(film.way(2).all(|at| at.distance(Vec2::X * 0.35) > 0.47));
    assert!(film.agent(2, 14.0).place.position.distance(Vec2::new(0.3, -4.0)) < 0.005);
}

#[test]
fn a_walker_finds_the_way_round_any_row_or_ring_of_people_who_stand() {
    let row = |count: i16, apart_m: f32| (-count..=count).map(|it| Vec2::X * f32::from(it) * apart_m).collect();
    let cup = (-5..=5i16).map(|it| Vec2::from_angle(f32::from(it) * 0.4).rotate(Vec2::Y * -1.7) + Vec2::Y).collect();
    for spots in [row(2, 0.6), row(5, 0.7), row(8, 0.9), row(4, 1.05), cup] {
        let spots: Vec<Vec2> = spots;
        let others = spots.iter().enumerate().map(|(id, at)| format!("{{ id = 'p{id}', position = {at} }}"));
        let others = others.collect::<Vec<_>>().join(", ");
        for seed in 0..3 {
            let text =
                format!("agent = [{{ id = 'a', position = [0.1, 4], heading_deg = 180, goal = [0, -5] }}, {others}]");
            let film = Film::without_user(&text, seed, 30);
            let end = film.agent(0, 30.0).place.position;
            assert!(end.distance(Vec2::Y * -5.0) < 0.01, "{end} on seed {seed} among {spots:?}");
            assert!(film.way(0).all(|at| spots.iter().all(|spot| spot.distance(at) > 0.45)));
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn one_who_is_told_to_stop_at_a_distance_stops_there(
        told_m in prop_oneof![0.1f32..0.6, 0.6f32..2.0],
        speed in 0.4f32..2.0,
        acceleration in prop_oneof![Just(3.0), 0.5f32..10.0],
    ) {
        let walking = format!("walking = {{ talking_distance_m = {told_m}, acceleration_mps2 = {acceleration} }}");
        let agent = |keys: &str| format!("{{ id = 'a', position = [0, 3.5], heading_deg = 180, speed = {speed}, {keys} }}");
        let go = |to: &str| format!("state = [{{ id = 's', do = 'go', to = {to}, next = 'w' }}, {{ id = 'w', do = 'wait' }}]");
        let responding = format!("respond = true\nintent = 'pedvr'\nresponse = {{ distance_m = {told_m}, pace = 1 }}");
        for (agents, rest, user_x) in [
            (agent("goal = 'user'"), String::new(), 0.0),
            (agent("goal = 'user', gives_way = true"), String::new(), 0.0),
            (agent(&format!("goal = [0, {told_m}]")), String::new(), 0.0),
            (agent("state = 's'"), go("'user'"), 0.0),
            (agent("state = 's'"), go(&format!("[0, {told_m}]")), 0.0),
            (agent("state = 's'") + ", { id = 'b', position = [0, 0] }", go("'b'"), 50.0),
            (agent("goal = [0, -9]"), responding, 0.0),
        ] {
            let text = format!("{walking}\nagent = [{agents}]\n{rest}");
            let film = Film::of(&text, 0, 14, |_| at(user_x, 0.0, 0.0));
            let nearest_m = film.way(0).map(Vec2::length).fold(f32::MAX, f32::min);
            let last_m = film.agent(0, 14.0).place.position.length();
            prop_assert!((nearest_m - told_m).abs() < 0.01 && (last_m - told_m).abs() < 0.01, "{nearest_m} {last_m} {text}");
        }
    }
}

#[test]
fn one_who_has_come_up_to_a_swaying_user_stays_and_follows_one_who_backs_away() {
    let text =
        "walking.talking_distance_m = 0.3\nagent = [{ id = 'a', position = [0, 3], heading_deg = 180, goal = 'user' }]";
    let user = |time_s: f32| at(0.03 * (5.0 * time_s).sin(), -0.1 * (time_s - 10.0).clamp(0.0, 8.0), 0.0);
    let film = Film::of(text, 0, 20, user);
    assert_eq!(film.agent(0, 5.0).place.position, film.agent(0, 10.0).place.position);
    assert!(film.agent(0, 20.0).place.position.distance(user(20.0).position) < 0.46);
}

#[test]
fn one_who_sits_is_on_the_seat_and_walkers_go_round_it() {
    let text = "agent = [{ id = 'a', position = [0, 2], heading_deg = 180, actions = [
        { at_s = 0, do = 'sit' }, { at_s = 8, do = 'stand' }, { at_s = 11, do = 'sit' }] },
        { id = 'b', position = [-3, 2.6], heading_deg = 90, goal = [3, 2.6] }]";
    let film = Film::of(text, 0, 14, |_| at(0.0, 1.7, 0.0));
    for (time_s, z, is_seated) in [(0.0, 2.4, true), (7.9, 2.4, true), (10.0, 2.0, false), (13.0, 2.4, true)] {
        let sitter = film.agent(0, time_s);
        assert!(sitter.place.position.distance(Vec2::Y * z) < 1e-4, "{sitter:?} at {time_s} s");
        assert!(sitter.actions.is_seated == is_seated && sitter.feet().position.distance(Vec2::Y * 2.0) < 1e-4);
    }
    assert!((film.times("a rise")[0] - 8.0).abs() < 0.01 && (film.times("a sit")[0] - 11.0).abs() < 0.01);
    assert!(film.way(1).all(|at| at.distance(Vec2::Y * 2.4) > 0.41) && film.agent(1, 14.0).arrived);
}

#[test]
fn gestures_leave_the_simulation_as_it_is() {
    let actions = "actions = [{ at_s = 0, do = 'talk' }, { at_s = 1, do = 'wave' }, { at_s = 2, do = 'nod' }]";
    let [plain, acted] = ["", actions].map(|actions| {
        let mut simulation = Simulation::new(
            scene(&format!("[[agent]]\nid = 'anna'\nposition = [0, 2]\nheading_deg = 180\n{actions}")),
            0,
        );
        let mut user = simulation.scene.start();
        let mut tick = |_| {
            user.position.y += 0.01;
            simulation.tick(user);
            simulation.agents[0]
        };
        (0..300).map(&mut tick).collect::<Vec<_>>()
    });
    assert_eq!(plain, acted);
}
