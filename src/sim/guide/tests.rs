//! The paper's equations, against check values and a search by brute force.

use glam::Vec2;
use proptest::prelude::*;

use crate::guide::eq8::Objective;
use crate::guide::{annealing, interest};
use base::seed;
use base::space::{Placement, heading};
use base::testing::cases;
use scene::Polygon;
use scene::parameters::guide_model::{self, GuideModel, Side};
use scene::testing::scene;

const VASE: &str = "[[exhibit]]\nid = 'vase'\nposition = [0, 0]\n";

/// At `position`, looking at `target`.
fn looking(position: impl Into<Vec2>, target: impl Into<Vec2>) -> Placement {
    let position = position.into();
    Placement { position, heading_rad: heading(target.into() - position) }
}

#[test]
fn the_curves_give_the_check_values() {
    let table = [
        (1.0, [[-1.0232, 0.0287, 68.05], [1.0911, -0.0204, -69.53]]),
        (2.0, [[-1.2058, 0.8597, 59.49], [1.3338, 0.8760, -59.48]]),
        (3.0, [[-1.2940, 1.4003, 50.60], [1.3557, 1.4612, -42.50]]),
    ];
    for (distance_m, rows) in table {
        for (side, [x, z, theta_deg]) in Side::BOTH.into_iter().zip(rows) {
            let curves = GuideModel::default().paval[side];
            let position = curves.position(distance_m);
            assert!(position.abs_diff_eq(Vec2::new(x, z), 1e-4), "{position}");
            assert!((curves.orientation_rad(position).to_degrees() - theta_deg).abs() < 0.01);
        }
    }
}

#[test]
fn the_frames_x_is_to_the_users_right() {
    let user = looking([3.0, 1.0], [1.0, 2.0]);
    let right = base::input::UserInput::standing(user).head.rotation * glam::Vec3::X;
    let frame = guide_model::frame(Vec2::new(1.0, 2.0), user);
    assert!((frame.point(Vec2::X) - frame.position).abs_diff_eq(Vec2::new(right.x, right.z), 1e-5));
}

#[test]
fn feasibility_is_eq_4() {
    let score = |front: &str, user| {
        interest::feasibility(
            &Default::default(),
            user,
            &scene(&format!("user.position = [0, 9]\n{VASE}{front}")).exhibits[0],
            2.0,
        )
    };
    // 0.25 exp(-2) = 0.033834.
    assert!((score("heading_deg = 0", looking([0.0, 2.0], [0.0, 0.0])) - 0.783_834).abs() < 1e-5);
    assert!((score("heading_deg = 0", looking([2.0, 0.0], [0.0, 0.0])) - 0.408_834).abs() < 1e-5);
    assert!((score("heading_deg = 0", looking([0.0, -2.0], [0.0, 0.0])) - 0.033_834).abs() < 1e-5);
    assert!((score("", looking([0.0, -2.0], [0.0, 0.0])) - 0.783_834).abs() < 1e-5);
}

#[test]
fn the_maximum_is_the_midpoint_or_else_by_the_prediction() {
    let maximum = |x: f32| {
        Objective { predicted: Vec2::X * x, previous: Vec2::ZERO, sigma_m: 1.0, is_free: &|_| true }.maximum().unwrap()
    };
    assert_eq!(maximum(1.9), Vec2::X * 0.95);
    // u = 1.5 tanh(1.5 u) at u = 1.46324.
    assert!(maximum(3.0).abs_diff_eq(Vec2::X * 2.963_24, 1e-4), "{}", maximum(3.0));
    assert!(maximum(40.0).abs_diff_eq(Vec2::X * 40.0, 1e-4));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_exact_solver_is_never_worse_than_the_annealer_or_a_grid(
        previous in (-3.0f32..3.0, -3.0f32..3.0),
        blocks in prop::collection::vec((-1.2f32..1.2, -1.2f32..1.2, 0.0f32..3.0, 0.1f32..1.0), 0..3),
        seed in 0u64..1000,
    ) {
        let block = |(x, z, heading_rad, long)| {
            Polygon::rectangle(&Placement { position: Vec2::new(x, z), heading_rad }, Vec2::new(long, 0.2))
        };
        let blocks: Vec<_> = blocks.into_iter().map(block).collect();
        let is_free = |point| !blocks.iter().any(|block| block.touches(point, 0.35));
        let objective = Objective { predicted: Vec2::ZERO, previous: previous.into(), sigma_m: 1.0, is_free: &is_free };
        let exact = objective.maximum().unwrap();
        prop_assert!(objective.allows(exact));
        let annealed = annealing::search(&Default::default(), &objective, &mut seed::stream(seed, "test"));
        let grid = (-20..=20).flat_map(|x| (-20..=20).map(move |z| Vec2::new(x as f32, z as f32) * 0.11));
        for rival in grid.filter(|&point| objective.allows(point)).chain(annealed) {
            prop_assert!(objective.value(exact) >= objective.value(rival) - 1e-4, "{exact} against {rival}");
        }
    }
}
