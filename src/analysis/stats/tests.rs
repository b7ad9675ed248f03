//! Properties of the tests. Their agreement with SciPy is checked in tests/program/analysis.rs.

use proptest::prelude::*;

use super::shift::PairSums;
use super::*;

fn ratings(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec((-9..=9).prop_map(|thirds| f64::from(thirds) / 3.0), sizes)
}

fn near(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-9
}

#[test]
fn means_that_are_equal_on_paper_are_tied() {
    assert_eq!(difference(0.1 + 0.2, 0.3), 0.0);
    let thirds = [7.0 / 3.0 - 2.0, 1.0 / 3.0, 5.0 - 16.0 / 3.0, 2.0];
    assert_eq!(ranks::Ranks::new(&thirds.map(f64::abs)).of, [2.0, 2.0, 2.0, 4.0]);
    assert!(one_sample_t(&[0.1 + 0.2, 0.3, 0.3], 0.0).is_none());
}

#[test]
fn a_few_differences_among_many_zeros_are_tested_exactly() {
    let result = signed_rank(&[&[1.0; 4][..], &[0.0; 26]].concat()).unwrap();
    assert_eq!((result.p, result.method, result.estimate), (0.125, PValueMethod::ExactWithTies, Some(0.0)));
}

#[test]
fn the_interval_of_r_for_signs_alone_is_wilsons() {
    // 81 of 263 and 0 of 20, from Newcombe, *Two-sided confidence intervals for the single proportion*.
    for (positive, n, expected) in [(81, 263, ["0.2553", "0.3662"]), (0, 20, ["0.0000", "0.1611"])] {
        let signs: Vec<_> = (0..n).map(|index| if index < positive { 1.0 } else { -1.0 }).collect();
        let ends = signed_rank(&signs).unwrap().effect_interval.unwrap();
        assert_eq!(ends.map(|r| format!("{:.4}", r.midpoint(1.0))), expected);
    }
}

#[test]
fn the_intervals_of_effects_cover_the_true_ones() {
    let mut chance = base::seed::stream(0, "coverage");
    for shift in [0.0, 0.5, 1.0] {
        let mut effects = |people: usize| {
            let mut rating = |index| f64::from((3.0 * (chance() + chance()) + shift * index as f32).round());
            let rows: Vec<Vec<_>> = (0..people).map(|_| (0..3).map(&mut rating).collect()).collect();
            let columns: Vec<Vec<_>> = (0..3).map(|index| rows.iter().map(|row| row[index]).collect()).collect();
            let groups = RankedGroups::new(&columns);
            let differences = Vec::from_iter(rows.iter().map(|it| it[2] - it[0]));
            [signed_rank(&differences), groups.dunn(2, 0), friedman(&rows), groups.kruskal_wallis()].map(Option::unwrap)
        };
        let truths = effects(3000).map(|it| if shift == 0.0 { 0.0 } else { it.effect.unwrap() });
        let studies: Vec<_> = (0..300).map(|_| effects(12).map(|it| it.effect_interval.unwrap())).collect();
        for (test, truth) in truths.iter().enumerate() {
            let covered = studies.iter().filter(|ends| (ends[test][0]..=ends[test][1]).contains(truth)).count();
            assert!(covered >= 273, "test {test} at a shift of {shift}: {covered} of 300");
        }
    }
}

proptest! {
    #![proptest_config(base::testing::cases(64))]

    #[test]
    fn counted_sums_are_the_listed_ones(one in ratings(1..12), other in ratings(1..12)) {
        let averages = one.iter().enumerate().flat_map(|(i, a)| one[i..].iter().map(move |b| (a + b) / 2.0));
        let differences = one.iter().flat_map(|a| other.iter().map(move |b| a - b));
        let cases: [(_, Vec<_>); 2] =
            [(PairSums::averages(&one), averages.collect()), (PairSums::differences(&one, &other), differences.collect())];
        for (sums, listed) in cases {
            let listed = sorted(&listed);
            prop_assert!(near(sums.median(), Summary::of(&listed).unwrap().median()));
            for (index, &sum) in listed.iter().enumerate() {
                prop_assert!(near(sums.interval(index + 1).unwrap()[0], sum));
            }
        }
    }

    #[test]
    fn mirrored_answers_mirror_the_results(values in ratings(0..70)) {
        let mirrored: Vec<_> = values.iter().map(|value| -value).collect();
        for test in [signed_rank, |values: &[f64]| one_sample_t(values, 0.0)] {
            prop_assert_eq!(test(&values).is_some(), test(&mirrored).is_some());
            if let Some((one, other)) = test(&values).zip(test(&mirrored)) {
                prop_assert!((0.0..=1.0).contains(&one.p) && near(one.p, other.p));
                prop_assert!(near(one.effect.unwrap(), -other.effect.unwrap()));
                prop_assert!(one.interval.is_none_or(|[low, high]| (low..=high).contains(&one.estimate.unwrap())));
            }
        }
    }

    #[test]
    fn for_two_groups_dunn_is_kruskal_wallis(one in ratings(1..20), other in ratings(1..20)) {
        let values = [one, other];
        let groups = RankedGroups::new(&values);
        prop_assert_eq!(groups.kruskal_wallis().is_some(), groups.dunn(0, 1).is_some());
        if let Some((omnibus, pair)) = groups.kruskal_wallis().zip(groups.dunn(0, 1)) {
            prop_assert!(near(omnibus.value, pair.value.powi(2)) && (omnibus.p - pair.p).abs() < 1e-7);
            for result in [omnibus, pair] {
                let [low, high] = result.effect_interval.unwrap();
                let effect = result.effect.unwrap();
                prop_assert!(low < high && (low - 1e-9..=high + 1e-9).contains(&effect));
                prop_assert_eq!(low > 0.0 || high < 0.0, result.p < ALPHA);
            }
        }
    }

    #[test]
    fn holm_lies_between_no_correction_and_bonferroni(ps in prop::collection::vec(0.0..1.0, 0..8)) {
        for ((p, holm), bonferroni) in ps.iter().zip(adjust::holm(&ps)).zip(adjust::bonferroni(&ps)) {
            prop_assert!((*p..=bonferroni).contains(&holm));
        }
    }
}
