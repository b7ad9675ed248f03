//! Guests and their needs.

use std::collections::BTreeMap;

use super::{Film, at};
use crate::{Ending, Trial};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use scene::testing::{built_in_scene, try_scene};
use sim::attention::Reason;
use sim::life::{Guest, Phase};

const CAFE: &str = "life.counters = [{ position = [6, 0], heading_deg = 90 }]
    life.seats = [{ position = [0, -5] }]
    life.meetings = [{ position = [0, 0.7] }, { position = [-6, 0.7] }]\n";

fn guest(id: &str, position: &str, keys: &str) -> String {
    format!("[[agent]]\nid = '{id}'\nposition = [{position}]\ngaze = 'autonomous'\n{keys}\n")
}

#[test]
fn ten_minutes_of_the_beer_garden_leave_nobody_stuck_or_sharing_a_seat() {
    let mut trial = Trial::new(built_in_scene("beer-garden").into(), 0, Ending::default());
    let mut counts = BTreeMap::<_, u32>::new();
    let mut milestones: Vec<_> = trial.simulation.agents.iter().map(|agent| (agent.place.position, 0)).collect();
    // The user stands in the middle aisle, in everyone's way.
    for tick in 0..600 * TICK_HZ {
        for event in trial.tick(&UserInput::standing(at(0.7, -1.0, 90.0))).events {
            *counts.entry((event.source(&trial.simulation.scene).to_owned(), event.kind())).or_default() += 1;
        }
        let (simulation, agents) = (&trial.simulation, &trial.simulation.agents);
        for (index, (agent, (mark, marked))) in agents.iter().zip(&mut milestones).enumerate() {
            let guest = simulation.component::<Guest>(index);
            let is_under_way = guest.map_or(!agent.arrived, |guest| guest.phase != Phase::There);
            if !is_under_way || agent.is_responding || agent.place.position.distance(*mark) > 1.0 {
                *mark = agent.place.position;
                *marked = tick;
            }
            assert!(
                tick - *marked < 12 * TICK_HZ,
                "{} is stuck at {mark} at {tick}",
                simulation.scene.agents[index].id
            );
            let mut neighbours =
                agents[..index].iter().filter(|other| other.actions.is_seated && agent.actions.is_seated);
            let hips = |agent| sim::attention::eyes(agent);
            assert!(neighbours.all(|other| hips(other).distance(hips(agent)) > 0.45), "a seat is shared at {tick}");
        }
    }
    for id in trial.simulation.scene.agents.iter().filter(|agent| agent.needs.is_some()).map(|guest| &guest.id) {
        let count = |kind| counts.get(&(id.clone(), kind)).copied().unwrap_or(0);
        assert!(count("choose") >= 3 && count("drink") >= 8 && count("eat") >= 1 && count("sit") >= 1, "{id}");
    }
}

#[test]
fn hunger_leads_to_the_counter_and_a_seat_and_thirst_to_the_counter() {
    let film = Film::without_user(&format!("{CAFE}{}", guest("eve", "3, 3", "needs.hunger = 0.9")), 0, 50);
    let times = ["choose counter", "choose seat", "sit", "eat"].map(|event| film.times(&format!("eve {event}"))[0]);
    assert!(times.is_sorted(), "{times:?}");
    let hips = sim::attention::eyes(&film.agent(0, times[3]));
    assert!(hips.x.abs() < 0.01 && (hips.z + 5.0).abs() < 0.01, "{hips}");
    let film = Film::without_user(&format!("{CAFE}{}", guest("eve", "3, 3", "needs.thirst = 0.9")), 0, 50);
    assert!(
        !film.agent(0, 1.0).actions.has_mug && film.times("eve drink").len() > 2 && film.times("eve eat").is_empty()
    );
}

#[test]
fn a_lonely_guest_joins_a_friend_rather_than_a_foe_and_they_speak_by_turns() {
    for (feelings, friend) in [("likes = ['ann']\ndislikes = ['bob']", 0), ("likes = ['bob']\ndislikes = ['ann']", 1)] {
        let others = guest("ann", "0, 0", "needs = {}") + &guest("bob", "-6, 0", "needs = {}");
        let film = Film::without_user(
            &format!("{CAFE}{others}{}", guest("eve", "-3, 6", &format!("needs.sociability = 1\n{feelings}"))),
            0,
            20,
        );
        assert!(film.agent(2, 19.0).place.position.distance(film.agent(friend, 19.0).place.position) < 1.6);
        let speakers = |(tick, frame): (usize, &Vec<sim::AgentState>)| {
            [friend, 2].map(|it| frame[it].actions.is_speaking(tick as f32 * TICK_S + 0.01))
        };
        let heard: Vec<_> = film.frames.iter().enumerate().map(speakers).collect();
        assert!(heard.contains(&[true, false]) && heard.contains(&[false, true]) && !heard.contains(&[true, true]));
    }
}

#[test]
fn a_guest_who_is_rushed_at_starts_and_steps_aside_or_from_a_seat_protests() {
    let approach = |position: &str, keys: &str, speed_mps: f32, to_z: f32| {
        let text =
            format!("user.position = [0, 6]\n{CAFE}{}", guest("eve", position, &format!("needs = {{}}\n{keys}")));
        Film::of(&text, 0, 6, |time_s| at(0.0, (to_z + 4.5 - speed_mps * time_s).max(to_z), 180.0))
    };
    let rushed = approach("0, 0", "", 2.6, 1.0);
    let at_s = rushed.times("eve choose step_aside")[0];
    assert!(
        rushed.agent(0, at_s + 0.1).look.reason == Reason::Startled
            && rushed.agent(0, at_s + 1.2).place.position.x.abs() > 0.6
    );
    assert!(approach("0, 0", "", 1.3, 1.0).times("eve startle user").is_empty());
    assert_eq!(approach("0, -4.35", "", 2.6, -3.5).times("eve choose protest").len(), 1);
    assert_eq!(approach("0, -4.35", "likes = ['user']", 2.6, -3.5).times("eve choose laugh").len(), 1);
}

#[test]
fn a_guest_makes_room_for_a_user_in_its_place_and_comes_back() {
    let text = format!("user.position = [3, 0]\n{CAFE}{}", guest("eve", "0, 0", "needs = {}"));
    let film = Film::of(&text, 0, 16, |time_s| at((3.0 - time_s).max(0.1) + (time_s - 10.0).max(0.0), 0.0, 180.0));
    let (aside, back) = (film.agent(0, 9.0), film.agent(0, 16.0));
    assert!(aside.arrived && aside.place.position.length() > 0.3 && back.place.position.length() < 0.2, "{aside:?}");
}

#[test]
fn a_mistake_in_life_is_named_with_its_line_and_remedy() {
    let eve = "agent = [{ id = 'eve', position = [0, 1], gaze = 'autonomous', needs = {} }]";
    let wall = "\nobstacle = [{ polygon = [[-1, 3], [1, 3], [1, 4], [-1, 4]] }]";
    for (text, words) in [
        (eve.into(), "nowhere to go"),
        (eve.replace("{} }", "{ thirst = 2 } }"), "from 0 to 1"),
        (eve.replace("gaze = 'autonomous'", "goal = 'user'"), "decides for itself"),
        (eve.replace("gaze = 'autonomous', ", ""), "no senses"),
        (format!("life.seats = [{{ position = [0, 2.6] }}]{wall}"), "has to stand at [0.00, 3.25]"),
        ("life.seats = [{ position = [0, 2] }, { position = [0.2, 2] }]".into(), "within 0.45 m"),
        ("life.mug = 'beer-garden/mugs'".into(), "did you mean `beer-garden/mug`"),
    ] {
        let message = try_scene(&text).unwrap_err().to_string();
        assert!(message.contains("test.toml:1:") && message.contains(words), "{message}");
    }
}
