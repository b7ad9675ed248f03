//! Gaze in a street: waiting, walking and crossing.

use crate::gaze::Street;
use base::clock::{TICK_HZ, TICK_S};
use scene::target::Target;
use scene::testing::{built_in_scene, scene};
use sim::attention::Reason;
use sim::attention::passing::TABLE_II;
use sim::attention::waiting::TABLE_I;
use trial::testing::Film;

#[test]
fn walkers_in_the_street_keep_the_shares_and_durations_of_table_ii() {
    // A companion's words would cut looks short.
    let mut scene = built_in_scene("street");
    scene.agents.iter_mut().for_each(|agent| agent.with = None);
    let street = Street::watch(&scene.into(), 0, 240 * TICK_HZ);
    let ticks: u64 = street.passing.iter().map(|tally| tally.ticks).sum();
    for (row, tally) in TABLE_II.iter().zip(street.passing) {
        let (share, mean_s) = (tally.ticks as f32 / ticks as f32, tally.mean_s().unwrap() as f32);
        assert!(
            (share - row.share).abs() < 0.03 && (mean_s / row.mean_s - 1.0).abs() < 0.15,
            "{}: {share} {mean_s}",
            row.name
        );
    }
}

#[test]
fn someone_who_waits_keeps_the_odds_and_durations_of_table_i() {
    let ring = |noun: &str, side: f32, nearest_m: f32| {
        let spots = [nearest_m, 2.5, 5.0, 10.0]
            .map(|far_m| format!("{{ id = '{noun}{far_m}', position = [{}, {}] }}", side * 0.6 * far_m, 0.8 * far_m));
        spots.join(",")
    };
    let text = format!(
        "user.position = [0, -99]\nobject = [{}]\nagent = [{{ id = 'eve', position = [0, 0], gaze = 'street' }}, {}]",
        ring("thing", 1.0, 0.9),
        ring("person", -1.0, 1.0)
    );
    let street = Street::watch(&scene(&text), 0, 2400 * TICK_HZ);
    for (row, (tally, in_mind)) in TABLE_I.iter().zip(street.waiting).filter(|(row, _)| row.name != "intimate-persons")
    {
        let (share, mean_s) = (tally.ticks as f32 / in_mind as f32, tally.mean_s().unwrap() as f32);
        let error = (row.on_target * (1.0 - row.on_target) / (in_mind as f32 * TICK_S / row.mean_s)).sqrt();
        assert!(
            (share - row.on_target).abs() <= 3.0 * error && (mean_s / row.mean_s - 1.0).abs() < 0.2,
            "{}: {share} {mean_s}",
            row.name
        );
    }
}

#[test]
fn someone_who_crosses_monitors_signal_and_traffic_until_across() {
    let text = "agent = [{ id = 'eve', position = [0, -4.5], gaze = 'street', state = 'wait' }]
        signal = [{ id = 'walk', first_s = 10, on_s = 9, off_s = 9 }]
        object = [{ id = 'light', kind = 'signal', position = [2, 4], height_m = 2.4 }]
        state = [{ id = 'wait', do = 'wait', until = 'walk', next = 'go' }, { id = 'go', do = 'go', to = [0, 30] }]
        area = [{ id = 'road', surface = 'road', polygon = [[-30, -3.5], [30, -3.5], [30, 3.5], [-30, 3.5]] },
        { id = 'zebra', surface = 'crossing', polygon = [[-2, -3.5], [2, -3.5], [2, 3.5], [-2, 3.5]] }]";
    let film = Film::without_user(text, 0, 25);
    let seen = |from_z: f32, to_z: f32| {
        let there =
            film.frames[1..].iter().map(|frame| frame[0]).filter(|it| (from_z..to_z).contains(&it.place.position.y));
        there
            .map(|agent| (agent.look.target, agent.look.reason == Reason::Crossing))
            .collect::<std::collections::BTreeSet<_>>()
    };
    let crossing = |targets: &[Target]| targets.iter().map(|&target| (target, true)).collect();
    assert_eq!(seen(-4.6, -4.49), crossing(&[Target::Object(0), Target::Road, Target::Destination]));
    assert_eq!(seen(-3.5, 3.4), crossing(&[Target::Object(0), Target::Road, Target::Destination, Target::Ground]));
    assert!(seen(3.6, 99.0).iter().all(|(_, is_crossing)| !is_crossing) && !seen(3.6, 99.0).is_empty());
    let sides: Vec<_> =
        film.frames.iter().filter(|it| it[0].look.target == Target::Road).map(|it| it[0].look.point.x).collect();
    assert!(sides.iter().any(|&x| x > 3.0) && sides.iter().any(|&x| x < -3.0));
}
