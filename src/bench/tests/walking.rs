//! Crowds move as measured ones do, and everyone gets where they are going.

use glam::{Vec2, vec2};

use crate::walking::{GAPS, JAMS, REAL_CORRIDOR, corridor, gap, jam, layouts};
use trial::testing::Film;

/// Not one that the model was calibrated on.
const SEED: u64 = 101;

#[test]
fn the_speed_in_a_corridor_is_the_real_one_at_each_density() {
    for (people_per_m2, real_mps) in REAL_CORRIDOR {
        let [density, speed_mps] = corridor(layouts::corridor(people_per_m2, SEED), SEED);
        assert!((speed_mps - real_mps).abs() < 0.15, "{speed_mps} m/s at {people_per_m2}");
        assert!((density / people_per_m2 - 1.0).abs() < 0.2, "{density} in the place of {people_per_m2}");
    }
}

#[test]
fn the_flow_through_a_gap_is_a_real_one() {
    for (width_m, _) in [GAPS[0], GAPS[3]] {
        let flow = gap(layouts::gap(width_m, (50.0 * width_m) as usize, SEED), width_m, SEED).unwrap();
        assert!((1.8..2.8).contains(&flow), "{flow} through {width_m} m");
    }
}

#[test]
fn jams_clear_and_nobody_walks_through_anyone() {
    for (name, layout) in JAMS {
        let jam = jam(layout(SEED), SEED);
        assert!(jam.got_there == 1.0 && jam.overlap_m < 0.05, "{name}: {jam:?}");
    }
}

fn walker_behind(standers: &[Vec2], goal: Vec2) -> Film {
    let stander = |(index, at): (usize, &Vec2)| format!(", {{ id = 's{index}', position = [{}, {}] }}", at.x, at.y);
    let others: String = standers.iter().enumerate().map(stander).collect();
    Film::without_user(
        &format!("agent = [{{ id = 'a', position = [0, 0], goal = [{}, {}] }}{others}]", goal.x, goal.y),
        0,
        25,
    )
}

#[test]
fn a_free_goal_is_reached_behind_one_person_or_a_row() {
    for (count, apart_m, behind_m) in
        [(1, 0.0, 0.6), (1, 0.0, 1.0), (3, 0.55, 0.7), (5, 0.7, 1.0), (9, 0.6, 0.7), (9, 0.95, 1.5)]
    {
        let row: Vec<_> = (0..count).map(|index| vec2((index - count / 2) as f32 * apart_m, 4.0)).collect();
        let goal = Vec2::Y * (4.0 + behind_m);
        let film = walker_behind(&row, goal);
        let [arrived_s] = film.times("a arrive")[..] else { panic!("{count} people: {:?}", film.events) };
        assert!(film.agent(0, arrived_s).place.position.distance(goal) < 0.15, "{count} people, {apart_m} m apart");
    }
}

#[test]
fn whoever_cannot_reach_their_goal_stops_short_and_does_not_arrive() {
    let goal = Vec2::Y * 4.0;
    let film = walker_behind(&[goal, goal - Vec2::Y * 0.55, goal + Vec2::X * 0.55, goal - Vec2::X * 0.55], goal);
    assert!(film.times("a arrive").is_empty() && film.times("a stop_short").len() == 1, "{:?}", film.events);
}
