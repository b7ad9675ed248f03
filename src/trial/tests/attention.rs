//! The patterns of gaze, and what interrupts them.

use glam::Vec3Swizzles;

use super::{Film, at};
use base::clock::{TICK_HZ, TICK_S};
use base::space::{heading, wrap};
use scene::target::Target;
use scene::testing::{scene, try_scene};
use sim::actions::Action;
use sim::attention::{Look, Mind, Reason, eyes};
use sim::{AgentState, Simulation};

fn eve(keys: &str) -> String {
    format!("agent = [{{ id = 'eve', position = [0, 0], {keys} }}]\n")
}

/// To the left, and down.
fn angles_deg(agent: &AgentState) -> [f32; 2] {
    let sight = agent.look.point - eyes(agent);
    [wrap(heading(sight.xz()) - agent.place.heading_rad), -sight.normalize().y.asin()].map(f32::to_degrees)
}

#[test]
fn an_autonomous_agent_looks_ahead_in_walking_and_idle_views_once_it_has_stood() {
    let film = Film::without_user(&eve("gaze = 'autonomous', goal = [0, 4]"), 1, 120);
    let stopped = film.frames.iter().rposition(|frame| frame[0].velocity.length() > 0.3).unwrap();
    let began = film.frames.iter().position(|frame| frame[0].look.reason == Reason::Idle).unwrap();
    assert!(((began - stopped) as f32 * TICK_S - 2.0).abs() < 0.03);
    let angles: Vec<_> = film.frames[began..].iter().map(|frame| angles_deg(&frame[0])).collect();
    assert!(angles.iter().all(|[left, down]| left.abs() < 30.01 && down.abs() < 15.01));
    assert!(angles.iter().any(|[left, _]| *left > 20.0) && angles.iter().any(|[left, _]| *left < -20.0));
    let still = Film::without_user(&eve("gaze = 'stationary'"), 1, 10);
    assert!(still.frames.iter().all(|frame| frame[0].look == Look::default()));
}

#[test]
fn a_search_takes_the_focus_line_to_each_edge_and_doubles_the_view_standing_or_walking() {
    for task in ["do = 'wait'", "do = 'go', to = [0, 40], speed = 0.5"] {
        let state = format!("state = [{{ id = 's', {task}, gaze = 'search' }}]\nuser.position = [50, 50]\n");
        let mut simulation = Simulation::new(scene(&(eve("gaze = 'autonomous', state = 's'") + &state)), 0);
        let turns = (0..10 * TICK_HZ)
            .map(|_| (simulation.tick(at(50.0, 50.0, 0.0)), simulation.component::<Mind>(0).unwrap().head_rad).1);
        let (right, left) = turns.fold((0f32, 0f32), |(low, high), turn| (low.min(turn), high.max(turn)));
        assert!([-right, left].iter().all(|edge| (28.0..=30.0).contains(&edge.to_degrees())), "{right} {left}");
        assert_eq!(simulation.agents[0].velocity.length() > 0.4, task.contains("go"));
    }
    let object =
        "object = [{ id = 'pot', position = [2.05, 1.43] }]\nstate = [{ id = 's', do = 'wait', gaze = 'search' }]";
    for (keys, finds) in [("gaze = 'stationary'", 0), ("gaze = 'stationary', state = 's'", 1)] {
        assert_eq!(Film::without_user(&(eve(keys) + object), 0, 5).times("eve identify pot").len(), finds);
    }
}

#[test]
fn a_fixation_interrupts_a_pattern_which_then_goes_on_where_it_was() {
    for pattern in ["search", "idle"] {
        let text = eve("gaze = 'autonomous', state = 's'")
            + &format!("state = [{{ id = 's', do = 'wait', gaze = '{pattern}' }}]\nuser.position = [0, 30]\n")
            + "attention = { odds = [0, 0, 0, 0], half_angle_deg = 60, idle_look_s = 5 }";
        let [alone, met] = [99.0, 2.0]
            .map(|comes_s| Film::of(&text, 3, 6, |time_s| at(0.0, if time_s > comes_s { 2.5 } else { 30.0 }, 0.0)));
        let (stares, others): (Vec<_>, Vec<_>) =
            met.frames.iter().map(|it| it[0].look).partition(|it| it.reason == Reason::Fixating);
        assert!(
            (stares.len() as f32 * TICK_S - 1.5).abs() < 0.03 && stares.iter().all(|look| look.target == Target::User)
        );
        assert!(others.iter().zip(&alone.frames).all(|(look, frame)| *look == frame[0].look), "{pattern}");
    }
}

#[test]
fn after_its_stare_an_agent_waves_at_the_liked_ignores_the_neutral_and_averts_from_the_disliked() {
    let meet = |keys: &str| {
        Film::of(&(eve(&format!("gaze = 'stationary', {keys}")) + "user.position = [0, 2.5]"), 0, 6, |_| {
            at(0.3, 2.5, 0.0)
        })
    };
    let [liked, neutral, disliked] = ["likes = ['user']", "likes = []", "dislikes = ['user']"].map(meet);
    assert!([&liked, &neutral, &disliked].iter().all(|film| film.agent(0, 1.0).look.target == Target::User));
    assert!(liked.agent(0, 2.5).actions.is_doing(Action::Wave, 2.5) && liked.agent(0, 2.5).belief.looks_at_user);
    assert!(neutral.agent(0, 2.5).look == Look::default() && neutral.agent(0, 2.5).actions.latest == [None; 3]);
    let [left_deg, down_deg] = angles_deg(&disliked.agent(0, 2.5));
    assert!(left_deg < -35.0 && down_deg > 10.0, "{left_deg} {down_deg}");
    assert_eq!((liked.times("eve wave user").len(), disliked.times("eve avert user").len()), (1, 1));
}

#[test]
fn a_wave_is_answered_once() {
    let pair = |feeling: &str| {
        format!(
            "attention.odds = [1, 1, 1, 1]\nagent = [{{ id = 'a', position = [0, 0], gaze = 'stationary', likes = ['b'] }},
            {{ id = 'b', position = [0, 5], heading_deg = 180, gaze = 'stationary', {feeling} = [] }}]"
        )
    };
    let film = Film::without_user(&pair("likes"), 0, 20);
    assert_eq!((film.times("a wave b").len(), film.times("b nod a").len()), (1, 1));
    let film = Film::without_user(&pair("likes").replace("likes = []", "likes = ['a']"), 0, 20);
    assert_eq!((film.times("a wave b").len(), film.times("b wave a").len()), (1, 1));
}

#[test]
fn a_steered_agent_goes_with_the_user_is_seen_in_their_place_and_idle_views_when_left_alone() {
    let text =
        "attention.protagonist = 'eve'\nagent = [{ id = 'eve', position = [0, 0], gaze = 'autonomous', goal = [9, 0] },
        { id = 'bob', position = [0, 5], heading_deg = 180, gaze = 'stationary' }]\nuser.position = [0, -1]";
    let mut simulation = Simulation::new(scene(text), 0);
    simulation.set_avatar(Some(0), simulation.user.place);
    (0..9 * TICK_HZ).for_each(|tick| _ = simulation.tick(at(0.0, (tick as f32 * TICK_S).min(3.0), 0.0)));
    let (eve, senses) = (simulation.agents[0], &simulation.component::<Mind>(1).unwrap().senses);
    assert!(eve.place.position == simulation.user.place.position && eve.look.reason == Reason::Idle, "{eve:?}");
    assert!(senses.last_identified == Some(Target::Agent(0)) && senses.memory.get(&Target::User).is_none());
}

#[test]
fn a_mistake_in_attention_is_named_with_its_line_and_remedy() {
    for (text, words) in [
        (eve("gaze = 'autonomus'"), "did you mean `autonomous`?"),
        (eve("gaze = 'stationary', likes = ['User']"), "did you mean `user`?"),
        (eve("likes = ['user']"), "add `gaze ="),
        (eve("gaze = 'stationary', likes = ['user'], dislikes = ['user']"), "is liked too"),
        (eve("strategy = 'monalisa'"), "did you mean `mona-lisa`?"),
        ("attention.protagonist = 'user'".into(), "cannot be steered"),
        ("attention.odds = [1, 0.5]".into(), "2 odds for 4 areas"),
        ("attention.areas_m = [3, 2, 9, 12]".into(), "nearest first"),
        ("attention.talk.submissive_contact_s = [2, 1]".into(), "out of range"),
        ("object = [{ id = 'user', position = [0, 1] }]".into(), "is taken"),
    ] {
        let message = try_scene(&text).unwrap_err().to_string();
        assert!(message.contains("test.toml:1:") && message.contains(words), "{message}");
    }
}
