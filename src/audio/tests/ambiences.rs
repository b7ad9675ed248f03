use glam::vec3;

use super::super::reverb::Reverb;
use super::*;
use animation::Footfall;
use scene::Ambience::{self, *};

const PLACES: [Ambience; 7] = [Room, Hall, Factory, Gym, Garden, Street, City];

fn place(ambience: Ambience) -> Soundscape {
    Soundscape { ambience, ..running() }
}

#[test]
fn each_place_has_a_soft_wide_background_of_the_same_level_at_both_rates() {
    for ambience in PLACES {
        let levels_db = RATES_HZ.map(|rate_hz| {
            let ears = listen(rate_hz, 1.6, |_| place(ambience));
            let [left, right] = [0, 1].map(|ear| between(&ears[ear], rate_hz, 0.6, 1.6));
            assert!(correlation(left, right, 0).abs() < 0.6, "{ambience:?}");
            level_db(left)
        });
        assert!((-56.0..-35.0).contains(&levels_db[0]), "{ambience:?}: {levels_db:?}");
        assert!((levels_db[0] - levels_db[1]).abs() < 2.0, "{ambience:?}: {levels_db:?}");
    }
    for ambience in [None, Quiet] {
        assert_eq!(peak(&listen(48_000, 0.2, |_| place(ambience))[0]), 0.0);
    }
}

#[test]
fn a_background_follows_its_seed() {
    let [one, same, other] =
        [1, 1, 2].map(|seed| listen(16_000, 1.0, |_| Soundscape { seed, ..place(Garden) })[0].clone());
    assert!(one == same && correlation(&one, &other, 0).abs() < 0.2);
}

#[test]
fn a_pause_is_silent_and_the_place_comes_back() {
    let [left, _] =
        listen(16_000, 1.6, |time_s| Soundscape { is_running: !(0.6..1.0).contains(&time_s), ..place(Factory) });
    assert_eq!(peak(between(&left, 16_000, 0.72, 1.0)), 0.0);
    assert!(level_db(between(&left, 16_000, 0.4, 0.6)) > -50.0 && level_db(between(&left, 16_000, 1.4, 1.6)) > -50.0);
}

#[test]
fn sound_ends_with_its_place_and_when_the_frames_freeze() {
    let [left, _] = listen(16_000, 1.0, |time_s| place(if time_s < 0.6 { City } else { Quiet }));
    assert!(peak(between(&left, 16_000, 0.5, 0.6)) > 0.005 && peak(between(&left, 16_000, 0.72, 1.0)) == 0.0);
    let mut mixer = Mixer::new(16_000);
    mixer.set_soundscape(place(City));
    let left: Vec<_> = (0..160).flat_map(|_| mixer.block()[0]).collect();
    assert!(peak(between(&left, 16_000, 0.8, 1.0)) > 0.005 && peak(between(&left, 16_000, 1.1, 1.28)) == 0.0);
}

/// What one footfall on the left, at 0.1 s, adds to a place.
fn footstep(ambience: Ambience, speed_mps: f32) -> [Vec<f32>; 2] {
    let mut footfall = Some(Footfall { position: vec3(1.5, -1.6, 0.0), speed_mps });
    let mut ears = listen(48_000, 0.4, |time_s| Soundscape {
        footfalls: footfall.take_if(|_| time_s > 0.1).into_iter().collect(),
        ..place(ambience)
    });
    for (ear, background) in ears.iter_mut().zip(listen(48_000, 0.4, |_| place(ambience))) {
        for (sample, background) in ear.iter_mut().zip(background) {
            *sample -= background;
        }
    }
    ears
}

#[test]
fn a_footstep_comes_at_its_footfall_from_its_side_and_sounds_of_its_floor() {
    let [left, right] = footstep(Quiet, 1.2);
    assert!(peak(between(&left, 48_000, 0.0, 0.1)) == 0.0 && peak(between(&left, 48_000, 0.1, 0.13)) > 0.02);
    assert!(level_db(&left) > level_db(&right) + 2.0);
    assert!(level_db(&footstep(Quiet, 0.2)[0]) < level_db(&left) - 6.0);
    assert_eq!(peak(&footstep(None, 1.2)[0]), 0.0);
    let [carpet, wood, stone, gravel] = [Room, Gym, Hall, Garden].map(|ambience| {
        let [left, _] = footstep(ambience, 1.2);
        level_db(&left.windows(2).map(|two| two[1] - two[0]).collect::<Vec<_>>()) - level_db(&left)
    });
    assert!(carpet.max(wood) + 5.0 < stone && stone < gravel, "brightness: {carpet} {wood} {stone} {gravel}");
}

#[test]
fn a_hall_rings_for_its_time_and_a_garden_does_not() {
    let echo = |ambience| {
        let mut reverb = Reverb::new(24_000.0);
        reverb.enter(ambience);
        let burst = &tone(500.0, 1.0, 24_000).samples[..BLOCK];
        let block = |index| {
            let mut out = [[0.0; BLOCK]; 2];
            reverb.add(&if index == 0 { burst.try_into().unwrap() } else { [0.0; BLOCK] }, &mut out);
            out[0]
        };
        (0..190).flat_map(block).collect::<Vec<_>>()
    };
    for (ambience, decay_s) in [(Hall, 1.5), (Room, 0.45)] {
        let echo = echo(ambience);
        let fall_db = level_db(between(&echo, 24_000, 0.1, 0.4)) - level_db(between(&echo, 24_000, 0.6, 0.9));
        assert!((0.5 * 60.0 / fall_db / decay_s - 1.0).abs() < 0.2, "{ambience:?}: {fall_db} dB in 0.5 s");
    }
    assert_eq!(peak(&echo(Garden)), 0.0);
}

#[test]
fn a_passing_car_crosses_from_left_to_right_and_is_louder_than_one_that_idles() {
    let drive = |speed_mps: f32, is_heavy| {
        listen(24_000, 1.5, |time_s| {
            let position = vec3(speed_mps * (0.75 - time_s), 0.0, 3.0);
            let source = SoundSource::Engine { speed_mps, is_heavy };
            Soundscape { emitters: vec![Emitter { id: 3, position, source }], ..place(Quiet) }
        })
    };
    let levels_db = |ears: &[Vec<f32>; 2], from_s: f32| {
        ears.each_ref().map(|ear| level_db(between(ear, 24_000, from_s, from_s + 0.3)))
    };
    let passing = drive(12.0, false);
    let [coming, abreast, going] = [0.1, 0.6, 1.15].map(|from_s| levels_db(&passing, from_s));
    assert!(coming[0] > coming[1] + 3.0 && going[1] > going[0] + 3.0 && abreast[0] > coming[0] + 3.0);
    let [idling, bus] = [false, true].map(|is_heavy| levels_db(&drive(0.0, is_heavy), 0.6)[0]);
    assert!(
        (-45.0..-33.0).contains(&idling) && bus > idling + 4.0 && abreast[0] > idling + 8.0,
        "{idling} {bus} {abreast:?}"
    );
    assert!(peak(&passing[0]) < 0.5);
}
