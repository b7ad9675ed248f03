use std::f32::consts::PI;

use glam::vec3;
use proptest::prelude::*;

use super::*;

fn levels_db(hz: f32, rate_hz: u32, soundscape: impl Fn(Soundscape) -> Soundscape, position: Vec3) -> [f32; 2] {
    let tone = tone(hz, 0.2, 22_050);
    let ears = listen(rate_hz, 0.1, |time_s| soundscape(playing(&tone, time_s, position)));
    ears.map(|ear| level_db(between(&ear, rate_hz, 0.04, 0.09)))
}

#[test]
fn f46_a_source_on_the_left_is_louder_on_the_left_and_fades_with_distance() {
    for (rate_hz, (hz, least_db)) in
        RATES_HZ.into_iter().flat_map(|rate| [(rate, (1000.0, 4.0)), (rate, (4000.0, 6.0))])
    {
        let [at_1_m, _] = levels_db(hz, rate_hz, |it| it, Vec3::X);
        for distance_m in [1.0, 2.0, 5.0] {
            let [left, right] = levels_db(hz, rate_hz, |it| it, Vec3::X * distance_m);
            let [far, near] = levels_db(hz, rate_hz, |it| it, Vec3::NEG_X * distance_m);
            assert!(left > right + least_db, "{hz} Hz at {distance_m} m: {left} and {right} dB");
            assert!((left - near).abs() < 0.05 && (right - far).abs() < 0.05);
            assert!((at_1_m - left - 20.0 * distance_m.log10()).abs() < 0.05);
        }
    }
}

#[test]
fn a_source_ahead_is_as_recorded_and_one_behind_is_duller() {
    let recorded_db = level_db(&tone(4000.0, 1.0, 22_050).samples);
    let [left, right] = levels_db(4000.0, 48_000, |it| it, Vec3::Z);
    assert!((left - recorded_db).abs() < 0.2 && (right - recorded_db).abs() < 0.2, "{left} {right}");
    assert!(levels_db(4000.0, 48_000, |it| it, Vec3::NEG_Z)[0] < left - 3.0);
    assert!(levels_db(200.0, 48_000, |it| it, Vec3::NEG_Z)[0] > left - 0.5);
}

#[test]
fn the_far_ear_hears_two_thirds_of_a_millisecond_later() {
    let mut samples = vec![0.0; 4800];
    samples[2400] = 0.5;
    let click = Arc::new(Waveform { samples, rate_hz: 48_000 });
    for rate_hz in RATES_HZ {
        let [left, right] = listen(rate_hz, 0.1, |time_s| playing(&click, time_s, Vec3::X));
        let lag =
            (0..100).max_by(|&a, &b| correlation(&left, &right, a).total_cmp(&correlation(&left, &right, b))).unwrap();
        assert!((lag as f32 / rate_hz as f32 - 0.66e-3).abs() < 0.04e-3, "{lag}");
    }
}

#[test]
fn f45_a_recording_keeps_its_pitch_and_length_at_any_rate() {
    for (rate_hz, recorded_hz) in [(44_100, 22_050), (48_000, 22_050), (44_100, 48_000), (48_000, 44_100)] {
        let tone = tone(3000.0, 0.4, recorded_hz);
        let [left, _] = listen(rate_hz, 0.5, |time_s| playing(&tone, time_s, Vec3::Z));
        let length_s = left.iter().rposition(|sample| sample.abs() > 0.02).unwrap() as f32 / rate_hz as f32;
        assert!((length_s - 0.4).abs() < 1e-3, "{length_s}");
        // With the one tone's amplitude and the whole's level both right, there is nothing else in it.
        let steady = between(&left, rate_hz, 0.05, 0.35);
        assert!((amplitude(steady, 3000.0, rate_hz) - 0.1).abs() < 1e-3);
        assert!((level_db(steady) + 23.01).abs() < 0.1);
        assert!(amplitude(steady, recorded_hz as f32 - 3000.0, rate_hz) < 1e-4 || recorded_hz > 22_050);
    }
}

#[test]
fn what_a_slow_device_cannot_play_is_left_out_rather_than_folded_down() {
    let tone = tone(12_000.0, 0.2, 48_000);
    let [left, _] = listen(16_000, 0.15, |time_s| playing(&tone, time_s, Vec3::Z));
    assert!(level_db(&left[800..]) < -70.0);
}

#[test]
fn nothing_clicks_at_a_snap_turn_a_leap_a_skip_a_stop_or_a_pause() {
    let tone = tone(210.0, 1.0, 22_050);
    let place = vec3(1.0, 0.0, 0.3);
    let changes: [&dyn Fn(f32) -> Soundscape; 5] = [
        &|time_s| Soundscape { listener: Pose::facing(Vec3::ZERO, PI, 0.0), ..playing(&tone, time_s, place) },
        &|time_s| playing(&tone, time_s, place * 20.0),
        &|time_s| playing(&tone, time_s + 0.3013, place),
        &|_| running(),
        &|_| Soundscape::default(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let at = |time_s| if time_s < 0.1 { playing(&tone, time_s, place) } else { change(time_s) };
        for ear in listen(48_000, 0.25, at) {
            // The tone itself bends by 0.0001, and a cut in it by up to 0.1.
            assert!(sharpest(&ear) < 5e-4, "change {index}: {}", sharpest(&ear));
        }
    }
}

#[test]
fn a_pose_that_is_not_a_number_leaves_no_trace() {
    let tone = tone(500.0, 1.0, 22_050);
    let [left, _] = listen(48_000, 0.4, |time_s| match time_s {
        0.05..0.1 => playing(&tone, time_s, Vec3::NAN),
        0.1..0.15 => Soundscape { listener: Pose::facing(Vec3::NAN, 0.0, 0.0), ..playing(&tone, time_s, Vec3::Z) },
        _ => playing(&tone, time_s, Vec3::Z),
    });
    assert!(left.iter().all(|sample| sample.is_finite()));
    assert!((level_db(between(&left, 48_000, 0.3, 0.4)) + 23.0).abs() < 0.3);
}

proptest! {
    #![proptest_config(base::testing::cases(16))]

    #[test]
    fn the_nearer_ear_is_the_louder_however_the_head_is_turned(
        heading_rad in -PI..PI, pitch_rad in -1.0f32..1.0, bearing_rad in 0.3f32..2.8, on_left: bool, away_m in 0.3f32..9.0,
    ) {
        let listener = Pose::facing(vec3(3.0, 1.6, -2.0), heading_rad, pitch_rad);
        let way = base::space::direction(heading_rad + if on_left { bearing_rad } else { -bearing_rad });
        let position = listener.position + vec3(way.x, 0.0, way.y) * away_m;
        let [left, right] = levels_db(1000.0, 48_000, |it| Soundscape { listener, ..it }, position);
        prop_assert!((left > right) == on_left && (left - right).abs() > 1.0);
    }
}

/// The figures are of the unchanged measurements, against straight ahead.
#[test]
fn each_ear_hears_a_source_as_the_dummy_head_did() {
    for (bearing_deg, hz, measured_db) in [
        (20.0, 3000.0, [0.8, -2.1]),
        (45.0, 4000.0, [6.2, -8.4]),
        (90.0, 3000.0, [2.5, -7.6]),
        (180.0, 4000.0, [-3.4, -3.4]),
    ] {
        let way = base::space::direction(f32::to_radians(bearing_deg));
        let heard_db = levels_db(hz, 48_000, |it| it, vec3(way.x, 0.0, way.y));
        for (heard_db, measured_db) in heard_db.into_iter().zip(measured_db) {
            assert!((heard_db + 23.0 - measured_db).abs() < 2.0, "{bearing_deg}: {heard_db}");
        }
    }
}

#[test]
fn a_source_ahead_keeps_its_level_on_a_device_of_any_rate() {
    for rate_hz in [8000, 11_025, 16_000, 22_050, 32_000, 47_999, 96_000, 192_000] {
        let [left, right] = levels_db(1000.0, rate_hz, |it| it, Vec3::Z);
        assert!((left + 23.0).abs() < 0.5 && (right + 23.0).abs() < 0.5, "{rate_hz}: {left} dB");
    }
}
