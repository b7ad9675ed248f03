//! A look counts only while the eyes can make it.

use super::{Film, at};
use crate::{Ending, Trial};
use base::input::UserInput;
use base::space::{Placement, direction};
use scene::target::Target;
use scene::testing::scene;

const ALL_ROUND: &str = "intent = 'pedvr'\npedvr.sight_half_angle_deg = 180\n";
const TALK: &str = "agent = [{ id = 'a', position = [0, 2], heading_deg = 180, strategy = 'mona-lisa' }]
    conversation = [{ id = 'c', between = ['a', 'user'], lines = [{ by = 'a', for_s = 20 }] }]\n";

#[test]
fn a_look_ends_where_the_eyes_do_and_the_head_does_not_swing_at_the_edge() {
    let text = format!("{ALL_ROUND}agent = [{{ id = 'a', position = [0, 0] }}]");
    // Once round her, at 36 degrees a second.
    let user = |time_s: f32| Placement { position: direction((36.0 * time_s).to_radians()), heading_rad: 0.0 };
    let film = Film::of(&text, 0, 10, user);
    let degrees = |event| Vec::from_iter(film.times(event).iter().map(|time_s| (time_s * 3.6).round() * 10.0));
    assert_eq!((degrees("a look_start user"), degrees("a look_end user")), (vec![0.0, 260.0], vec![100.0]));
    let targets = [110.0, 180.0, 250.0].map(|bearing_deg| film.agent(0, bearing_deg / 36.0).look.target);
    assert_eq!(targets, [Target::Elsewhere, Target::Nothing, Target::Nothing]);
    assert!(film.agent(0, 5.0).belief.engaged);
}

#[test]
fn a_wall_ends_a_look_and_a_table_does_not() {
    let looks = ["2", "0.8"].map(|height_m| {
        let between =
            format!("obstacle = [{{ polygon = [[-1, 1], [1, 1], [1, 1.2], [-1, 1.2]], height_m = {height_m} }}]");
        Film::of(&format!("{TALK}{between}"), 0, 1, |_| at(0.0, 0.0, 0.0)).agent(0, 1.0).belief.looks_at_user
    });
    assert_eq!(looks, [false, true]);
}

#[test]
fn a_guide_who_speaks_with_its_back_to_the_user_does_not_look_at_them() {
    let looked_at_s = [180, 0].map(|heading_deg| {
        let mut trial = Trial::new(
            scene(&format!(
                "speech = {{ voice = 'none', wait_s = 0.5 }}
                guide = {{ position = [1, 2], heading_deg = {heading_deg}, method = 'stand' }}
                exhibit = [{{ id = 'vase', position = [0, 2], commentary = 'This is an old vase, and it once held oil.' }}]"
            )),
            0,
            Ending::default(),
        );
        let spoke = (0..360).filter(|_| {
            trial.tick(&UserInput::standing(Placement::default()));
            trial.simulation.speaking.is_some()
        });
        assert!(spoke.count() > 90);
        trial.measures().looked_at_s
    });
    assert!(looked_at_s[0] > 1.0 && looked_at_s[1] == 0.0, "{looked_at_s:?}");
}

#[test]
fn nobody_looks_at_the_user_through_a_bus() {
    let lane = "lane = [{ id = 'l', path = [[-60, 4], [60, 4]], bus = { model = 'vehicles/bus', halt = [0, 4], wait_s = 5, every_s = 90 } }]";
    let film = Film::of(&format!("{}{lane}", TALK.replace("[0, 2]", "[0, 8]").replace("20", "60")), 0, 30, |_| {
        at(0.0, 0.0, 0.0)
    });
    let halted_s = film.times("traffic bus_arrive l")[0];
    assert!(!film.agent(0, halted_s).belief.looks_at_user && film.agent(0, 30.0).belief.looks_at_user);
}
