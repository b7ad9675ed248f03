//! The fit, on simulated placements. tests/program/guide.rs checks it against statsmodels.

use glam::Vec2;

use crate::placement::bisquare::regress;
use crate::placement::fit::Fit;
use crate::placement::{GuideSpot, PlacementMethod};
use assets::source::decode;
use base::seed::{self, normal};
use scene::parameters::guide_model::{Curves, GuideModel, Side, Sides};

/// Unlike the paper's, and unlike each other.
const KNOWN: Sides<Curves> = Sides {
    left: Curves { x: [0.1, -0.6, -0.4], z: [-0.1, 1.0, -0.7], theta: [0.1, -0.05, 0.02, -0.4, -0.3, 0.7] },
    right: Curves { x: [-0.05, 0.2, 1.3], z: [0.05, 0.4, -0.5], theta: [-0.05, 0.1, -0.05, -0.3, 0.4, -0.8] },
};

/// Every tenth is an outlier, anywhere behind the exhibit on its side and facing any way.
fn placements(sides: &[Side], each: usize, seed: u64) -> Vec<GuideSpot> {
    let mut chance = seed::stream(seed, "placements");
    let mut place = |(side, index): (Side, usize)| {
        let (curves, distance_m) = (KNOWN[side], 1.0 + (index / 10 % 5) as f32 / 2.0);
        let mut spot = curves.position(distance_m) + Vec2::new(normal(&mut chance), normal(&mut chance)) * 0.2;
        let mut heading_deg = curves.orientation_rad(spot).to_degrees() + 3.0 * normal(&mut chance);
        if index % 10 == 0 {
            spot = Vec2::new(spot.x.signum() * 4.0 * chance(), -1.0 - 3.0 * chance());
            heading_deg = 360.0 * chance();
        }
        GuideSpot { method: PlacementMethod::Paval, distance_m, x: spot.x, z: spot.y, heading_deg }
    };
    sides.iter().flat_map(|&side| (0..each).map(move |index| (side, index))).map(&mut place).collect()
}

#[test]
fn known_coefficients_are_recovered_despite_a_tenth_of_outliers() {
    let fitted = Fit::of(&placements(&Side::BOTH, 5000, 0)).unwrap().model.paval;
    for side in Side::BOTH {
        let flat = |Curves { x, z, theta }: Curves| [&x[..], &z, &theta].concat();
        let mut pairs = flat(fitted[side]).into_iter().zip(flat(KNOWN[side]));
        assert!(pairs.all(|(found, known)| (found - known).abs() < 0.08), "{:?}", fitted[side]);
    }
}

#[test]
fn with_the_papers_360_placements_the_curves_are_within_15_cm_and_3_degrees() {
    for seed in 0..20 {
        let fitted = Fit::of(&placements(&Side::BOTH, 180, seed)).unwrap().model.paval;
        for (side, distance_m) in Side::BOTH.into_iter().flat_map(|side| [1.0, 2.0, 3.0].map(|d| (side, d))) {
            let spot = KNOWN[side].position(distance_m);
            let off_rad = fitted[side].orientation_rad(spot) - KNOWN[side].orientation_rad(spot);
            let off_m = fitted[side].position(distance_m).distance(spot);
            assert!(off_m < 0.15 && off_rad.abs().to_degrees() < 3.0, "seed {seed}: {off_m} m, {off_rad} rad");
        }
    }
}

#[test]
fn an_exact_line_survives_an_outlier_and_one_point_gives_none() {
    let mut rows: Vec<_> = (0..10).map(f64::from).map(|x| ([x, 1.0], 2.0 * x + 3.0)).collect();
    rows[4].1 = 90.0;
    let fit = regress(&rows).unwrap();
    assert!((fit.coefficients[0] - 2.0).abs() < 1e-9 && (fit.coefficients[1] - 3.0).abs() < 1e-9);
    assert_eq!(fit.weights.iter().filter(|&&weight| weight == 0.0).count(), 1);
    assert!(regress(&[([1.0, 1.0], 2.0); 9]).is_none() && regress::<2>(&[]).is_none());
}

#[test]
fn a_side_that_nobody_chose_mirrors_the_other_and_the_file_reads_back() {
    let mut chosen = placements(&[Side::Left], 100, 0);
    let fixed = |x, heading_deg| GuideSpot { method: PlacementMethod::Frt, distance_m: 2.0, x, z: 0.5, heading_deg };
    chosen.extend([fixed(1.0, 170.0), fixed(2.0, -150.0)]);
    let fit = Fit::of(&chosen).unwrap();
    let GuideModel { paval, frt, fru } = decode(fit.text().parse().unwrap()).unwrap();
    let (spot, flip) = (Vec2::new(1.2, 0.7), Vec2::new(-1.0, 1.0));
    assert!(paval.right.position(1.5).abs_diff_eq(fit.model.paval.left.position(1.5) * flip, 1e-4));
    assert!((paval.right.orientation_rad(spot) + fit.model.paval.left.orientation_rad(spot * flip)).abs() < 1e-4);
    assert_eq!([frt.right.x, frt.right.heading_deg, frt.left.x, frt.left.heading_deg], [1.5, -170.0, -1.5, 170.0]);
    assert!(fru == GuideModel::default().fru && fit.warnings.len() == 3, "{:?}", fit.warnings);
    assert!(Fit::of(&chosen[..20]).is_err(), "two distances do not give a parabola");
}
