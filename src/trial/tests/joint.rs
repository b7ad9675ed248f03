//! What sets the joint model apart. `bench` holds it to its targets.

use proptest::prelude::*;

use super::{Film, at};
use base::testing::cases;

/// They all face the origin.
fn people(intent: &str, places: &[(f32, f32)]) -> String {
    let agent = |(index, (x, z)): (usize, &(f32, f32))| {
        format!(
            "[[agent]]\nid = 'a{index}'\nposition = [{x:.3}, {z:.3}]\nheading_deg = {:.1}\n",
            (-x).atan2(-z).to_degrees()
        )
    };
    format!("intent = '{intent}'\n{}", places.iter().enumerate().map(agent).collect::<String>())
}

fn ever_engaged(film: &Film) -> Vec<usize> {
    (0..film.frames[0].len()).filter(|&index| film.frames.iter().any(|frame| frame[index].belief.engaged)).collect()
}

#[test]
fn a_look_at_one_explains_the_neighbours_away() {
    let row = [(-1.0, 3.0), (0.0, 3.0), (1.0, 3.0)];
    let [atom, joint] = ["atom", "joint"].map(|intent| Film::of(&people(intent, &row), 0, 3, |_| at(0.0, 0.0, 0.0)));
    assert_eq!((ever_engaged(&atom), ever_engaged(&joint)), (vec![0, 1, 2], vec![1]));
}

#[test]
fn a_glance_in_passing_is_no_approach() {
    let glancing = |time_s| at(0.0, time_s, if (1.0..1.6).contains(&time_s) { 30.0 } else { 0.0 });
    assert_eq!(ever_engaged(&Film::of(&people("joint", &[(1.6, 4.0)]), 0, 6, glancing)), [0; 0]);
}

#[test]
fn a_slow_staring_approach_is_recognised_where_atom_reads_avoidance() {
    let slow = |intent| Film::of(&people(intent, &[(0.0, 3.5)]), 0, 7, |time_s| at(0.0, 0.3 * time_s, 0.0));
    assert!(!slow("atom").agent(0, 7.0).belief.engaged);
    assert!(slow("joint").frames[135..].iter().all(|frame| frame[0].belief.engaged));
}

#[test]
fn a_slow_straight_walk_picks_one_from_a_row_while_it_is_still_far() {
    let row = [(-0.7, 6.0), (0.0, 6.0), (0.7, 6.0)];
    let film = Film::of(&people("joint", &row), 0, 5, |time_s| at(0.0, 0.4 * time_s, 0.0));
    assert_eq!(ever_engaged(&film), [1]);
}

#[test]
fn a_slow_straight_walk_past_someone_is_no_approach() {
    let film = Film::of(&people("joint", &[(1.0, 4.0)]), 0, 12, |time_s| at(0.0, 0.4 * time_s, 0.0));
    assert_eq!(ever_engaged(&film), [0; 0]);
}

#[test]
fn an_earlier_walk_in_another_direction_does_not_delay_an_approach() {
    let row = people("joint", &[(-0.7, 6.0), (0.0, 6.0), (0.7, 6.0)]);
    let delay_s = |before_mps: f32| {
        let walk = |time_s: f32| match time_s {
            ..10.0 => at((time_s - 10.0) * before_mps, 0.0, 90.0),
            _ => at(0.0, 0.4 * (time_s - 12.0).max(0.0), 0.0),
        };
        Film::of(&row, 0, 22, walk).times("a1 engage user")[0] - 12.0
    };
    let [fresh_s, later_s] = [0.0, 0.4].map(delay_s);
    assert!(later_s < fresh_s + 1.0, "{later_s} against {fresh_s}");
}

#[test]
fn someone_out_of_sight_explains_a_bystander_away_but_believes_nothing_until_they_see_the_user() {
    let engaged = |places: &[_]| Film::of(&people("joint", places), 0, 5, |time_s| at(0.0, time_s, 0.0));
    assert_eq!(ever_engaged(&engaged(&[(0.3, 5.5)])), [0]);
    let film = engaged(&[(0.3, 5.5), (0.0, 9.0)]);
    assert_eq!(ever_engaged(&film), [1]);
    assert_eq!(film.agent(1, 3.9).belief.p_interact, 0.0);
    assert!((4.0..4.5).contains(&film.times("a1 engage user")[0]));
}

#[test]
fn a_standing_user_reaches_someone_far_by_a_long_look_and_not_by_a_short_one() {
    let looking =
        |for_s: f32| move |time_s| at(0.0, 0.0, if (1.0..1.0 + for_s).contains(&time_s) { 0.0 } else { 60.0 });
    let engaged = |for_s| ever_engaged(&Film::of(&people("joint", &[(0.0, 4.5)]), 0, 8, looking(for_s)));
    assert_eq!([engaged(1.0), engaged(5.0)], [vec![], vec![0]]);
}

#[test]
fn someone_far_lets_go_when_the_user_walks_off_after_a_long_look() {
    let leaving = |time_s: f32| at(0.4 * (time_s - 30.0).max(0.0), 0.0, if time_s < 30.0 { 0.0 } else { 90.0 });
    let film = Film::of(&people("joint", &[(0.0, 4.2)]), 0, 34, leaving);
    assert!((30.0..33.0).contains(&film.times("a0 disengage user")[0]));
}

#[test]
fn a_long_conversation_does_not_delay_the_next() {
    let turning = |time_s| at(0.0, 0.0, if time_s < 30.0 { 0.0 } else { 45.0 });
    let film = Film::of(&people("joint", &[(0.0, 2.0), (1.5, 1.5)]), 0, 32, turning);
    assert!((30.0..31.5).contains(&film.times("a1 engage user")[0]) && film.times("a0 disengage user").len() == 1);
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn beliefs_are_one_distribution_whatever_the_user_does(
        places in prop::collection::vec((-4.0f32..4.0, -4.0f32..4.0), 1..12),
        (speed, turning) in (0.0f32..3.0, -300.0f32..300.0),
    ) {
        let film = Film::of(&people("joint", &places), 0, 4, |s| at(s.sin() * speed, s * speed - 2.0, s * turning));
        for frame in &film.frames {
            let beliefs = || frame.iter().map(|agent| agent.belief);
            prop_assert!(beliefs().all(|it| it.p_interact >= 0.0) && beliefs().map(|it| it.p_interact).sum::<f32>() < 1.0001);
            prop_assert!(beliefs().filter(|it| it.engaged).count() <= 1);
        }
    }
}
