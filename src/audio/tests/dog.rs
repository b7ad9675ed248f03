//! The dog's four sounds.

use super::{amplitude, between, level_db, peak};
use crate::dog_voice;
use animation::dog::Emotion;

#[test]
fn each_sound_has_its_own_rhythm_and_pitch_and_ends_in_silence() {
    for (emotion, bursts, strongest_hz) in [
        (Emotion::Happy, 5, 400.0..1000.0),
        (Emotion::Surprised, 8, 800.0..2000.0),
        (Emotion::Confused, 3, 800.0..1250.0),
        (Emotion::Angry, 2, 70.0..480.0),
    ] {
        let voice = dog_voice(emotion);
        let levels_db = voice.levels_db(0.04);
        let loud_db = levels_db.iter().copied().fold(f32::MIN, f32::max);
        let mut is_loud = false;
        let mut count = 0;
        for level_db in &levels_db {
            let was_loud = is_loud;
            is_loud = *level_db > loud_db - if was_loud { 12.0 } else { 5.0 };
            count += u32::from(is_loud && !was_loud);
        }
        assert_eq!(count, bursts, "{emotion:?}");
        let at_s = levels_db.iter().position(|&it| it == loud_db).unwrap() as f32 * 0.04;
        let strength =
            |hz: &f32| amplitude(between(&voice.samples, voice.rate_hz, at_s, at_s + 0.04), *hz, voice.rate_hz);
        let hz = (3..160).map(|step| 25.0 * step as f32).max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap();
        assert!(strongest_hz.contains(&hz), "{emotion:?} at {hz} Hz");
        assert!((-32.0..-12.0).contains(&loud_db) && peak(&voice.samples) < 0.6, "{emotion:?} at {loud_db} dB");
        assert!(level_db(&voice.samples[voice.samples.len() - 500..]) < -70.0);
    }
}
