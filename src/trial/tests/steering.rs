//! Each steering behaviour, by what sets it apart from the others.

use glam::Vec2;

use super::Film;

/// Anna starts at the origin in `state`, and Bo walks from `from` to `to` at 1 m/s.
fn film(state: &str, [from, to]: [[f32; 2]; 2], seconds: u64) -> Film {
    let agents = format!(
        "agent = [{{ id = 'anna', position = [0, 0], speed = 1.5, state = 'it' }},
            {{ id = 'bo', position = {from:?}, goal = {to:?}, speed = 1 }}]"
    );
    let yard = "area = [{ id = 'yard', polygon = [[-4, -4], [4, -4], [4, 4], [-4, 4]] }]";
    let states = format!("state = [{{ id = 'it', {state} }}, {{ id = 'done', do = 'wait' }}]");
    Film::without_user(&[&agents, yard, &states].join("\n"), 0, seconds)
}

const FAR_OFF: [[f32; 2]; 2] = [[30.0, 0.0]; 2];

#[test]
fn seek_runs_on_at_full_speed_where_arrival_slows() {
    let [seek, arrive] = ["seek", "arrive"].map(|task| {
        let film = film(&format!("do = '{task}', to = [0, 6], next = 'done'"), FAR_OFF, 8);
        film.agent(0, film.times("anna state done")[0])
    });
    assert!(seek.velocity.y > 1.4 && seek.place.position.y > 5.4, "{seek:?}");
    assert!(arrive.velocity.y < 0.7 && arrive.place.position.y > 5.85, "{arrive:?}");
}

#[test]
fn pursuit_cuts_the_corner_that_seek_goes_round() {
    let caught_s = |task| {
        film(&format!("do = '{task}', to = 'bo', next = 'done'"), [[0.0, 7.0], [40.0, 7.0]], 15)
            .times("anna state done")[0]
    };
    assert!(caught_s("pursue") < caught_s("seek") - 0.3, "{} {}", caught_s("pursue"), caught_s("seek"));
}

#[test]
fn flight_is_from_where_someone_is_and_evasion_from_where_they_will_be() {
    let [flee, evade] = ["flee", "evade"].map(|task| {
        let film =
            film(&format!("do = '{task}', from = 'bo', beyond_m = 9, next = 'done'"), [[-1.0, 4.0], [20.0, 4.0]], 9);
        let end = &film.frames[film.frames.len() - 1];
        assert!(end[0].velocity == Vec2::ZERO && end[0].place.position.distance(end[1].place.position) > 9.0);
        film.agent(0, 0.8).velocity
    });
    assert!(flee.y < -1.0 && evade.y < -1.0 && flee.x > 0.0 && evade.x < 0.0, "{flee} {evade}");
}

#[test]
fn a_path_is_kept_to_and_can_loop() {
    let film = film("do = 'path', waypoints = [[0, 0], [0, 5], [5, 5], [5, 0], [0, 0]], next = 'it'", FAR_OFF, 30);
    assert!(film.way(0).all(|at| ((at - 2.5).abs().max_element() - 2.5).abs() < 0.5));
    assert_eq!(film.times("anna state it").len(), 2);
}

#[test]
fn a_wanderer_roams_its_area_without_sharp_turns() {
    let film = film("do = 'wander', to = 'yard', speed = 1", FAR_OFF, 120);
    let cells: std::collections::BTreeSet<_> = film.way(0).map(|at| (at / 2.0).floor().as_ivec2().to_array()).collect();
    assert!(film.way(0).all(|at| at.abs().max_element() < 4.3) && cells.len() >= 12, "{cells:?}");
    let moving = film.frames.iter().filter(|frame| frame[0].velocity.length() > 0.7).count();
    assert!(moving * 10 > film.frames.len() * 9, "{moving}");
}

#[test]
fn a_follower_keeps_behind_its_leader_and_stops_with_them() {
    let film = film("do = 'follow', to = 'bo'", [[2.0, 3.0], [14.0, 3.0]], 18);
    let behind = film.agent(1, 10.0).place.position - film.agent(0, 10.0).place.position;
    assert!((0.9..1.7).contains(&behind.x) && behind.y.abs() < 0.2, "{behind}");
    let end = film.agent(0, 18.0);
    assert!(
        end.velocity == Vec2::ZERO && (0.7..1.3).contains(&end.place.position.distance(Vec2::new(14.0, 3.0))),
        "{end:?}"
    );
}
