use super::*;
use animation::Viseme;

fn murmuring(viseme: Viseme, pitch_hz: f32) -> Soundscape {
    Soundscape {
        emitters: vec![Emitter { id: 1, position: Vec3::Z, source: SoundSource::Murmur { viseme, pitch_hz } }],
        ..running()
    }
}

#[test]
fn a_murmur_sounds_while_the_mouth_is_open_and_is_softer_than_speech() {
    let said = |time_s| match time_s {
        0.1..0.4 => Viseme::Aa,
        0.4..0.6 => Viseme::Pp,
        _ => Viseme::Sil,
    };
    let [left, _] = listen(48_000, 1.0, |time_s| murmuring(said(time_s), 115.0));
    let level = |from_s, to_s| level_db(between(&left, 48_000, from_s, to_s));
    assert!((-38.0..-28.0).contains(&level(0.2, 0.4)), "{}", level(0.2, 0.4));
    assert!(level(0.52, 0.6) < level(0.2, 0.4) - 10.0);
    assert!(level(0.0, 0.1) < -90.0 && level(0.85, 1.0) < -90.0);
}

#[test]
fn a_murmur_has_its_speakers_pitch_and_its_vowels_colour_at_both_rates() {
    for (rate_hz, pitch_hz) in [(44_100, 115.0), (48_000, 115.0), (44_100, 205.0), (48_000, 205.0)] {
        let [open, round] = [Viseme::Aa, Viseme::Ou].map(|viseme| {
            let [left, _] = listen(rate_hz, 0.3, |_| murmuring(viseme, pitch_hz));
            between(&left, rate_hz, 0.24, 0.29).to_vec()
        });
        let lags = rate_hz as usize / 400..rate_hz as usize / 70;
        let period =
            lags.max_by(|&a, &b| correlation(&open, &open, a).total_cmp(&correlation(&open, &open, b))).unwrap();
        assert!((rate_hz as f32 / period as f32 / pitch_hz).log2().abs() < 0.35, "{period}");
        let band = |samples: &[f32], from_hz: u32| -> f32 {
            (from_hz..from_hz + 300).step_by(20).map(|hz| amplitude(samples, hz as f32, rate_hz)).sum()
        };
        assert!(band(&open, 650) / band(&open, 200) > 3.0 * band(&round, 650) / band(&round, 200));
    }
}

#[test]
fn a_recording_stops_where_it_is_told_to_even_if_the_frames_do_not_say_so_again() {
    let recording = tone(500.0, 1.0, 22_050);
    let mut mixer = Mixer::new(48_000);
    let emitters = vec![Emitter {
        id: 0,
        position: Vec3::Z,
        source: SoundSource::Recording { recording, at_s: 0.1, until_s: 0.3 },
    }];
    mixer.set_soundscape(Soundscape { emitters, ..running() });
    let left: Vec<_> = (0..150).flat_map(|_| mixer.block()[0]).collect();
    assert!(peak(between(&left, 48_000, 0.15, 0.18)) > 0.09 && peak(between(&left, 48_000, 0.205, 0.4)) < 1e-5);
}

#[test]
fn many_loud_voices_at_the_ear_never_clip() {
    let loud = Arc::new(Waveform {
        samples: tone(300.0, 0.2, 22_050).samples.iter().map(|it| it * 10.0).collect(),
        rate_hz: 22_050,
    });
    let [left, _] = listen(48_000, 0.06, |time_s| {
        let one = playing(&loud, time_s, Vec3::X * 0.1).emitters.remove(0);
        Soundscape { emitters: (0..40).map(|id| Emitter { id, ..one.clone() }).collect(), ..running() }
    });
    assert!((0.9..1.0).contains(&peak(&left)));
}

#[test]
fn a_microphone_of_any_rate_is_heard_at_its_pitch_and_without_what_would_fold_down() {
    for rate_hz in [16_000, 22_050, 44_100, 48_000] {
        let heard = crate::at_microphone_rate(&tone(1000.0, 1.0, rate_hz));
        assert!((amplitude(&heard[2000..14_000], 1000.0, 16_000) - 0.1).abs() < 1e-3, "{rate_hz}");
    }
    assert!(level_db(&crate::at_microphone_rate(&tone(11_000.0, 1.0, 48_000))[2000..14_000]) < -80.0);
}
