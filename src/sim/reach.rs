//! Whether everyone in a scene can get to where they are sent.

use std::collections::BTreeSet;

use glam::Vec2;

use base::check::Problem;
use base::seed;
use scene::navmesh::NavMesh;
use scene::{Goal, Polygon, Scene, Subject, Task};

/// A goal by a wall or behind a counter is reached from this near.
const NEAR_ENOUGH_M: f32 = 1.0;
const VIEWING_M: f32 = 3.0;

struct Reachability<'a> {
    scene: &'a Scene,
    mesh: NavMesh,
    screens: Vec<Polygon>,
    problems: Vec<Problem>,
}

/// A problem for each key whose goal is walled off.
pub fn unreachable(scene: &Scene) -> Vec<Problem> {
    let mesh = NavMesh::new(&scene.footprints(), scene.walking.radius_m);
    let mut survey = Reachability { scene, mesh, screens: scene.sight_blockers(), problems: Vec::new() };
    let Some(users) = survey.mesh.island(scene.user.position) else { return Vec::new() };
    let mut followed = BTreeSet::new();
    for (index, agent) in scene.agents.iter().enumerate() {
        let (Some(island), who) = (survey.mesh.island(agent.position), format!("`{}`", agent.id)) else { continue };
        let key = format!("agent.{index}.goal");
        match agent.goal {
            Goal::Point(goal) => survey.expect(island, &[goal], NEAR_ENOUGH_M, key, &who),
            Goal::User => survey.expect(island, &[scene.user.position], NEAR_ENOUGH_M, key, &who),
            Goal::Stand if agent.stays() && scene.target() == Some(index) => {
                survey.expect(users, &[agent.position], NEAR_ENOUGH_M, "user.target".into(), "the user");
            }
            Goal::Stand => {}
        }
        for (key, spot) in scene.life.standing_room().filter(|_| agent.needs.is_some()) {
            survey.expect(island, &[spot], 0.3, format!("life.{key}"), &who);
        }
        let first = agent.state.as_ref().and_then(|id| scene.find_state("", id).ok());
        let mut waiting: Vec<_> = first.map(|state| (state, island)).into_iter().collect();
        while let Some((state, island)) = waiting.pop() {
            if followed.insert((state, island)) {
                let island = survey.follow(state, island, &who);
                waiting.extend(scene.links[state].next.iter().map(|&(next, _)| (next, island)));
            }
        }
    }
    for (index, exhibit) in scene.exhibits.iter().enumerate() {
        survey.expect(users, &[exhibit.anchor()], VIEWING_M, format!("exhibit.{index}.position"), "the user");
    }
    if let Some(game) = &scene.game {
        survey.expect(users, &[game.doorstep()], NEAR_ENOUGH_M / 4.0, "game.door".into(), "the user");
    }
    survey.problems
}

impl Reachability<'_> {
    /// Any one of `goals` will do.
    fn expect(&mut self, island: usize, goals: &[Vec2], within_m: f32, key: String, who: &str) {
        let is_reached = |&goal: &Vec2| {
            let spot = self.mesh.nearest(island, goal);
            let is_hidden = self.screens.iter().any(|wall| wall.blocks(spot, goal, 0.0) && !wall.contains(goal));
            spot.distance(goal) <= within_m && !is_hidden
        };
        if !goals.is_empty() && !goals.iter().any(is_reached) && self.problems.iter().all(|known| known.key != key) {
            let width_m = 2.0 * self.scene.walking.radius_m;
            let help = format!(
                "open a way over {width_m} m wide, or move one of the two. `check --map FILE.svg` shows the walls"
            );
            self.problems.push(Problem::new(key, format!("{who} cannot get there"), help));
        }
    }

    /// Returns the island on which the state ends.
    fn follow(&mut self, index: usize, island: usize, who: &str) -> usize {
        let (scene, state) = (self.scene, &self.scene.states[index]);
        let spots = match scene.links[index].subject {
            Some(Subject::Point(point)) => vec![point],
            Some(Subject::Area(area)) => {
                scene.areas[area].polygon.spots(&mut seed::stream(0, "reach")).take(30).collect()
            }
            _ => Vec::new(),
        };
        for (number, waypoint) in state.waypoints.iter().enumerate() {
            self.expect(island, &[waypoint.0], NEAR_ENOUGH_M, format!("state.{index}.waypoints.{number}"), who);
        }
        match state.task {
            Task::Go | Task::Seek | Task::Wander => {
                self.expect(island, &spots, NEAR_ENOUGH_M, format!("state.{index}.to"), who)
            }
            Task::Leave => return spots.first().and_then(|&spot| self.mesh.island(spot)).unwrap_or(island),
            _ => {}
        }
        island
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use assets::source::Kind;
    use scene::testing::{built_in_scene, scene};

    /// A yard round [0, 10] whose door is `door_m` wide.
    fn keys(door_m: f32, rest: &str) -> Vec<String> {
        let ring = format!(
            "[[{door_m},7],[3,7],[3,13],[-3,13],[-3,7],[0,7],[0,7.1],[-2.9,7.1],[-2.9,12.9],[2.9,12.9],[2.9,7.1],[{door_m},7.1]]"
        );
        let problems = unreachable(&scene(&format!("obstacle = [{{ polygon = {ring} }}]\n{rest}")));
        problems.into_iter().map(|problem| problem.key).collect()
    }

    #[test]
    fn each_kind_of_goal_is_flagged_until_the_door_is_wide_enough() {
        let anna = |keys: &str| format!("agent = [{{ id = 'anna', {keys} }}]");
        let states = |second: &str| {
            let first = "{ id = 'a', do = 'wait', for_s = 1, next = 'b' }";
            format!("{}\nstate = [{first}, {{ id = 'b', {second} }}]", anna("position = [1, 1], state = 'a'"))
        };
        let yard = "area = [{ id = 'yard', polygon = [[-2,8],[2,8],[2,12],[-2,12]] }]";
        for (text, key) in [
            (anna("position = [1, 1], goal = [-2, 7.2]"), "agent.0.goal"),
            (anna("position = [0, 10], goal = [0, 200]"), "agent.0.goal"),
            (anna("position = [0, 10], goal = 'user'"), "agent.0.goal"),
            (anna("position = [0, 10]") + "\nuser.target = 'anna'", "user.target"),
            ("exhibit = [{ id = 'vase', position = [-1, 9] }]".into(), "exhibit.0.position"),
            (states("do = 'go', to = 'yard'") + "\n" + yard, "state.1.to"),
            (states("do = 'path', waypoints = [[0, 3], [0, 10]]"), "state.1.waypoints.1"),
        ] {
            assert_eq!(keys(0.4, &text), [key], "{text}");
            assert!(keys(0.7, &text).is_empty(), "{text}");
        }
    }

    #[test]
    fn someone_who_comes_back_elsewhere_goes_on_from_there() {
        let text = "agent = [{ id = 'anna', position = [1, 1], state = 'a' }]
            state = [{ id = 'a', do = 'leave', to = [0, 9], for_s = 1, next = 'b' }, { id = 'b', do = 'go', to = [0, 11] }]";
        assert!(keys(0.1, text).is_empty());
    }

    #[test]
    fn the_built_in_scenes_have_no_goal_out_of_reach() {
        for name in Kind::Scene.built_in() {
            let problems = unreachable(&built_in_scene(&name));
            assert!(problems.is_empty(), "{name}: {problems:?}");
        }
    }
}
