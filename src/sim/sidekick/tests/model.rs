//! The paper's equations, its worked example, and each case of agency and appraisal.

use glam::{Vec2, vec2};
use proptest::prelude::*;

use crate::sidekick::dogmate::{Action, Desire, DogMate, Entity, Intent};
use crate::sidekick::predictor::{Predictor, Sensation};
use animation::dog::Emotion;
use scene::parameters::dogmate::{Affordance, Parameters};

fn sensations(values: &[f32], k: f32, least_error: f32) -> Vec<Sensation> {
    let mut predictor = Predictor::default();
    values.iter().filter_map(|&value| predictor.sense(value, k, least_error)).collect()
}

#[test]
fn the_worked_example_makes_the_enemy_twice_as_relevant_as_the_door() {
    let relevance = |values: [f32; 6]| sensations(&values, 0.5, 10.0)[0].relevance();
    assert_eq!(relevance([700.0, 700.0, 700.0, 700.0, 700.0, 750.0]), 5.0);
    assert_eq!(relevance([400.0, 400.0, 400.0, 400.0, 400.0, 300.0]), 10.0);
    // The paper's text expects 650 of the door, where its sum takes 700.
    assert_eq!(relevance([900.0, 850.0, 800.0, 750.0, 700.0, 750.0]), 10.0);
}

#[test]
fn a_prediction_and_its_margin_follow_equations_1_to_5() {
    // Velocities of 1, 2, 4 and 8 have accelerations of 1, 2 and 4.
    let [first, second, third] = sensations(&[0.0, 1.0, 3.0, 7.0, 15.0, 30.0, 50.0, 70.0], 0.25, 0.1)[..] else {
        panic!()
    };
    let near = |a: f32, b: f32| (a - b).abs() < 1e-4;
    assert!(near(first.expected, 15.0 + 8.0 + 7.0 / 3.0) && first.expected_error == 0.1);
    assert!(near(second.expected, 30.0 + 15.0 + 13.0 / 3.0) && near(second.expected_error, 0.25 * 14.0 / 3.0));
    assert!(first.is_salient() && !second.is_salient());
    assert!(near(third.expected_error, 0.25 * 2.0 / 3.0 + 0.75 * second.expected_error));
}

#[test]
fn each_case_of_appraisal_has_its_emotion() {
    use Emotion::*;
    for (desire, sensed, expected, emotion) in [
        (Desire::Desired(0.0), 4.0, 4.5, Happy),
        (Desire::Desired(0.0), 4.5, 4.0, Confused),
        (Desire::Desired(0.0), 5.5, 6.0, Surprised),
        (Desire::Desired(0.0), 6.0, 5.5, Angry),
        (Desire::Undesired(0.0), 6.0, 5.5, Happy),
        (Desire::Undesired(0.0), 5.5, 6.0, Confused),
        (Desire::Undesired(0.0), 4.5, 4.0, Surprised),
        (Desire::Undesired(0.0), 4.0, 4.5, Angry),
        (Desire::Desired(9.0), 6.0, 5.0, Happy),
        (Desire::Undesired(9.0), 6.0, 5.0, Angry),
    ] {
        let distance = Sensation { before: 5.0, sensed, expected, expected_error: 0.1 };
        assert_eq!(desire.appraise(&distance), emotion, "{desire:?} {distance:?}");
    }
}

fn entity(position: Vec2, affordance: Affordance) -> Entity {
    let is_intentional = matches!(affordance, Affordance::Attack | Affordance::Talk);
    Entity { position, is_intentional, affordance, desire: Desire::Desired(0.0) }
}

/// The user and one entity 8 m ahead keep their first velocities for a while, in metres a cycle, and then take their second.
fn change(user: [f32; 2], other: [f32; 2], believed: Entity) -> Vec<Action> {
    let mut model = DogMate::new(Parameters::default(), 1);
    let mut at = |[user_m, other_m]: [f32; 2]| {
        model.actions(Vec2::Y * user_m, &[Some(Entity { position: Vec2::Y * (8.0 + other_m), ..believed })])
    };
    for cycle in -9..=0 {
        assert_eq!(at([user[0], other[0]].map(|step_m| step_m * cycle as f32)), []);
    }
    at([user[1], other[1]])
}

fn intents(user: [f32; 2], other: [f32; 2], affordance: Affordance) -> Vec<Intent> {
    change(user, other, entity(Vec2::ZERO, affordance)).iter().map(|action| action.intent).collect()
}

#[test]
fn each_case_of_agency_names_who_moved() {
    use Intent::*;
    let (still, up, down) = ([0.0, 0.0], [0.0, 0.3], [0.0, -0.3]);
    for (user, enemy, expected) in [
        (up, still, &[Attack][..]),
        (down, still, &[Flee]),
        (still, down, &[Threaten]),
        (still, up, &[Withdraw]),
        (up, down, &[Attack, Threaten]),
        (down, up, &[Flee, Withdraw]),
        // Whoever goes on as before is not the cause, however fast.
        ([0.3, 0.3], down, &[Threaten]),
        (up, [-0.3, -0.3], &[Attack]),
        // The distance holds.
        (up, up, &[]),
    ] {
        assert_eq!(intents(user, enemy, Affordance::Attack), expected, "{user:?} {enemy:?}");
    }
}

#[test]
fn the_affordance_turns_a_movement_into_an_intent() {
    for (affordance, closer, away) in [
        (Affordance::Open, Intent::Open, Intent::Avoid),
        (Affordance::Talk, Intent::Talk, Intent::Leave),
        (Affordance::View, Intent::View, Intent::Leave),
    ] {
        assert_eq!([0.3, -0.3].map(|step_m| intents([0.0, step_m], [0.0; 2], affordance)), [[closer], [away]]);
    }
    assert_eq!(intents([0.0; 2], [0.0, -0.3], Affordance::Talk), []);
}

#[test]
fn what_is_out_of_range_or_was_out_of_sense_raises_nothing() {
    let mut model = DogMate::new(Parameters::default(), 2);
    let [near, far] = [5.0, 50.0].map(|away_m| Some(entity(vec2(0.0, away_m), Affordance::Open)));
    (0..9).for_each(|_| drop(model.actions(Vec2::ZERO, &[near, far])));
    model.actions(Vec2::ZERO, &[None, far]);
    assert_eq!(model.actions(Vec2::Y, &[near, far]), []);
}

proptest! {
    #![proptest_config(base::testing::cases(100))]

    #[test]
    fn a_steady_acceleration_is_predicted_exactly(start in -9.0f32..9.0, speed in -1.0f32..1.0, rise in -0.2f32..0.2) {
        let values: Vec<_> = (0..12).map(|step| start + (speed + rise * step as f32) * step as f32).collect();
        let sensations = sensations(&values, 0.5, 1e-3);
        prop_assert!(sensations.len() == 7 && sensations.iter().all(|it| !it.is_salient()));
    }

    #[test]
    fn relevance_does_not_depend_on_the_unit(values in prop::collection::vec(0.0f32..9.0, 8..20)) {
        let in_feet: Vec<_> = values.iter().map(|value| value * 3.28).collect();
        for (a, b) in sensations(&values, 0.5, 0.1).iter().zip(sensations(&in_feet, 0.5, 0.328)) {
            prop_assert!((a.relevance() - b.relevance()).abs() < 1e-2);
        }
    }
}
