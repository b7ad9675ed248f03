//! A participant places the guide.

use glam::{Quat, Vec2, Vec3};

use super::{VASE, looking};
use crate::placement::{GuideSpot, PlacementMethod};
use crate::{Ending, Outcome, Trial};
use base::input::{Hand, UserInput};
use base::space::Pose;
use scene::testing::scene;

const ON_THE_VASE: [f32; 3] = [0.0, 1.2, 0.0];

/// The vase faces +z, and the user stands 2 m to its +x side.
fn trial(purpose: PlacementMethod) -> Trial {
    let scene = scene(&format!("user.position = [2, 0]\nguide.position = [-1.5, 0]\n{VASE}heading_deg = 0"));
    Trial::new(scene, 0, Ending { placement: Some(purpose), ..Ending::default() })
}

/// With the left hand.
fn point(trial: &mut Trial, seconds: f32, target: [f32; 3], trigger: bool, stick_x: f32) {
    let position = Vec3::new(1.8, 1.1, 0.2);
    let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, (Vec3::from(target) - position).normalize());
    let hand = Hand { aim: Some(Pose { position, rotation }), trigger, stick: Vec2::X * stick_x, ..Hand::default() };
    let input = UserInput { hands: [hand, Hand::default()], ..UserInput::standing(looking([2.0, 0.0], [0.0, 0.0])) };
    for _ in 0..(seconds * 90.0) as u32 {
        if trial.outcome.is_none() {
            trial.tick(&input);
        }
    }
}

#[test]
fn a_placement_is_kept_in_the_frame_of_its_method() {
    for (purpose, expected) in [
        (PlacementMethod::Paval, [-1.3, 0.5, 0.0]),
        (PlacementMethod::Frt, [0.5, 1.3, 90.0]),
        (PlacementMethod::Fru, [-1.3, -1.5, 0.0]),
    ] {
        let mut trial = trial(purpose);
        // Roughly, and then by less than a walker would bother with.
        for spot in [[0.45, 0.0, 1.25], [0.5, 0.0, 1.3]] {
            point(&mut trial, 3.0, spot, false, 0.2);
            point(&mut trial, 0.2, spot, true, 0.0);
        }
        point(&mut trial, 1.5, ON_THE_VASE, false, -1.0);
        point(&mut trial, 1.1, ON_THE_VASE, true, 0.0);
        let GuideSpot { method, distance_m, x, z, heading_deg } = trial.measures().placed.unwrap();
        assert!(method == purpose && distance_m == 2.0 && trial.outcome == Some(Outcome::Placement));
        assert!(
            Vec3::new(x, z, heading_deg / 10.0).abs_diff_eq(Vec3::from(expected) / Vec3::new(1.0, 1.0, 10.0), 0.01)
        );
    }
}

#[test]
fn nothing_is_placed_or_confirmed_by_accident() {
    let mut trial = trial(PlacementMethod::Paval);
    // The pull that starts the trial, and a confirmation with the guide still at its start.
    point(&mut trial, 1.0, [1.0, 0.0, 1.0], true, 0.0);
    point(&mut trial, 0.1, ON_THE_VASE, false, 0.0);
    point(&mut trial, 2.0, ON_THE_VASE, true, 0.0);
    assert_eq!(trial.simulation.agents[0].place.position, Vec2::new(-1.5, 0.0));
    // A sweep over the exhibit while carrying, a hold that is cut short, and one on the sky.
    point(&mut trial, 0.1, [1.0, 0.0, 1.0], false, 0.0);
    point(&mut trial, 0.5, [1.0, 0.0, 1.0], true, 0.0);
    point(&mut trial, 4.0, ON_THE_VASE, true, 0.0);
    for (seconds, target) in [(0.8, ON_THE_VASE), (3.0, [0.0, 5.0, 3.0])] {
        point(&mut trial, 0.1, target, false, 0.0);
        point(&mut trial, seconds, target, true, 0.0);
    }
    assert_eq!((trial.outcome, trial.measures().placed), (None, None));
}
