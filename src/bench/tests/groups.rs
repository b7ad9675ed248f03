//! Pairs and small groups.

use glam::Vec2;

use scene::target::Target;
use scene::testing::built_in_scene;
use trial::testing::Film;

const TRIO: &str = "agent = [{ id = 'a', position = [0, 0], goal = [0, 40] },
    { id = 'b', position = [0.8, -0.6], with = 'a' }, { id = 'c', position = [-0.3, -1], with = 'a' }]\n";

/// From the leader to each companion.
fn offsets(film: &Film, time_s: f32) -> [Vec2; 2] {
    [1, 2].map(|index| film.agent(index, time_s).place.position - film.agent(0, time_s).place.position)
}

#[test]
fn a_group_walks_abreast_files_through_a_gap_and_arrives_together() {
    let wall = "obstacle = [{ polygon = [[-9, 15], [-0.45, 15], [-0.45, 17], [-9, 17]] },
        { polygon = [[0.45, 15], [9, 15], [9, 17], [0.45, 17]] }]";
    let film = Film::without_user(&format!("{TRIO}{wall}"), 0, 45);
    for time_s in [7.0, 26.0] {
        let offsets = offsets(&film, time_s);
        assert!(
            offsets.iter().all(|it| it.y.abs() < 0.35 && (0.5..0.9).contains(&it.x.abs())),
            "{offsets:?} at {time_s}"
        );
    }
    let crossing_s = [0, 1, 2].map(|index| film.way(index).position(|at| at.y > 16.0).unwrap() as f32 / 90.0);
    assert!(crossing_s[1..].iter().all(|time_s| (0.3..3.0).contains(&(time_s - crossing_s[0]))), "{crossing_s:?}");
    assert!((0..450).flat_map(|tenth| offsets(&film, tenth as f32 / 10.0)).all(|it| it.length() < 2.8));
    assert!(film.agent(0, 45.0).place.position.distance(Vec2::Y * 40.0) < 0.1 && film.agent(2, 45.0).arrived);
}

#[test]
fn those_of_a_group_turn_to_each_other_as_they_talk() {
    let film = Film::without_user(TRIO, 0, 30);
    for index in 0..3 {
        let looks = film.frames.iter().filter(|frame| matches!(frame[index].look.target, Target::Agent(_))).count();
        assert!((0.08..0.8).contains(&(looks as f32 / film.frames.len() as f32)), "{index} for {looks} ticks");
    }
}

#[test]
fn about_half_of_the_people_in_the_streets_come_in_groups() {
    for scene in ["crosswalk", "street"].map(built_in_scene) {
        let members: usize = scene.groups().values().map(|companions| 1 + companions.len()).sum();
        assert!((0.4..0.6).contains(&(members as f32 / scene.agents.len() as f32)), "{members} in {}", scene.name);
    }
}
