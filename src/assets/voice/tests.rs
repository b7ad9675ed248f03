use std::f32::consts::TAU;

use proptest::prelude::*;

use super::*;
use crate::voice::Waveform;
use animation::Speech;
use animation::Viseme::*;
use base::testing::cases;

/// 16-bit, with the sound in the last channel alone.
fn wav(rate_hz: u32, channels: u16, for_s: f32, amplitude: impl Fn(f32) -> f32) -> Vec<u8> {
    let mut data = Vec::new();
    for time_s in (0..(for_s * rate_hz as f32) as u32).map(|index| index as f32 / rate_hz as f32) {
        data.extend(vec![0; 2 * (usize::from(channels) - 1)]);
        data.extend(((32_767.0 * amplitude(time_s) * (TAU * 220.0 * time_s).sin()) as i16).to_le_bytes());
    }
    let (size, frame, channels) = (data.len() as u32, 2 * u32::from(channels), u32::from(channels));
    let format = [16, 1 | channels << 16, rate_hz, rate_hz * frame, frame | 16 << 16].map(u32::to_le_bytes).concat();
    [&b"RIFF"[..], &(36 + size).to_le_bytes(), b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &data].concat()
}

fn two_tones(time_s: f32) -> f32 {
    if matches!(time_s, 0.2..0.8 | 1.4..2.2) { 0.02 } else { 0.0 }
}

#[test]
fn a_respelling_takes_whole_words_and_the_longest_entry() {
    let spellings = [("Jahn", "Yahn"), ("Jahn Hall", "the hall"), ("Yahn", "no"), ("壺", "つぼ"), ("", "x")];
    let spellings = spellings.map(|(word, said)| (word.into(), said.into())).into();
    let spoken = script::respell("Jahn's Jahnite, McJahn, Jahn Hall. 古壺だ", &spellings);
    assert_eq!(spoken, "Yahn's Jahnite, McJahn, the hall. 古つぼだ");
}

#[test]
fn stress_goes_to_the_next_sound_and_length_to_the_one_before() {
    let phonemes: Vec<_> = "^mˈuːv hˈɪm.$".chars().zip(1..).map(|(it, n)| (n as f32, it.to_string())).collect();
    let Speech(visemes) = phonemes::visemes(&phonemes);
    let labelled: Vec<_> = visemes.iter().map(|&(time_s, viseme)| ((time_s + 0.04).round() as u32, viseme)).collect();
    assert_eq!(labelled, [(1, Sil), (2, Pp), (3, Ou), (6, Ff), (8, Ih), (11, Pp), (12, Sil)]);
}

#[test]
fn wav_mp3_and_ogg_give_the_same_level_pause_and_mouth() {
    let files = [
        wav(8000, 1, 2.4, two_tones),
        wav(48_000, 2, 2.4, two_tones),
        include_bytes!("../../../tests/fixtures/speech/two-tones.mp3").to_vec(),
        include_bytes!("../../../tests/fixtures/speech/two-tones.ogg").to_vec(),
    ];
    for (index, file) in files.into_iter().enumerate() {
        let recording = Waveform::decode(file).unwrap();
        let Script { sentences, visemes } = loudness::script(&recording, "A first one. And then the second.");
        assert!((recording.levels_db(0.2)[2] - Waveform::SPEECH_DB).abs() < 1.0, "{index}");
        assert_eq!(
            sentences.iter().map(|it| &it.text[..]).collect::<Vec<_>>(),
            ["A first one.", "And then the second."]
        );
        assert!(
            (sentences[0].end_s - 1.1).abs() < 0.06 && (sentences[1].end_s - 2.4).abs() < 0.06,
            "{index}: {sentences:?}"
        );
        assert_eq!(
            [0.1, 0.3, 0.7, 0.9, 1.3, 1.5, 2.3].map(|time_s| visemes.at(time_s) == Sil),
            [true, false, false, true, true, false, true]
        );
    }
}

#[test]
fn a_louder_sound_opens_the_mouth_wider_and_with_no_pause_the_sentences_run_on() {
    let swell = |time_s: f32| if time_s < 0.3 { 0.0 } else { 0.5 * 10f32.powf(time_s - 2.0) };
    let script = loudness::script(&Waveform::decode(wav(8000, 1, 2.0, swell)).unwrap(), "One. Two.");
    assert_eq!([0.1, 0.9, 1.3, 1.58, 1.95].map(|time_s| script.visemes.at(time_s)), [Sil, Nn, Kk, E, Aa]);
    assert_eq!(script.sentences.iter().map(|it| (&it.text[..], it.end_s)).collect::<Vec<_>>(), [("One. Two.", 2.0)]);
}

#[test]
fn what_is_no_speech_is_refused_with_a_remedy() {
    let refusal = |file: Vec<u8>| Waveform::decode(file).err().unwrap().to_string();
    assert!(refusal(b"commentary".to_vec()).contains("WAV, MP3 or Ogg") && refusal(Vec::new()).contains("WAV"));
    assert!(refusal(wav(8000, 1, 1.0, |_| 0.0)).contains("silent"));
    assert!(refusal(wav(100, 1, 1.0, |_| 0.5)).contains("100 samples a second"));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_text_is_split_without_loss_and_timed_in_order(text in "[aB3 .!?\"»。壺é…\n]{0,40}x") {
        let (text, letters) = (tidy(&text), |text: &str| text.replace(|it: char| !it.is_alphanumeric(), ""));
        let script = Script::estimated(&text);
        prop_assert_eq!(script.sentences.iter().map(|it| letters(&it.text)).collect::<String>(), letters(&text));
        prop_assert!(script.sentences.is_sorted_by(|a, b| a.end_s < b.end_s) && script.visemes.0.is_sorted_by_key(|it| it.0));
    }

    #[test]
    fn a_damaged_file_never_panics(at in 0usize..64, byte: u8, length in 0usize..900) {
        let mut file = wav(8000, 2, 0.05, |_| 0.5);
        file[at] = byte;
        file.truncate(length);
        if let Ok(recording) = Waveform::decode(file) {
            prop_assert!(loudness::script(&recording, "One. Two.").length_s() > 0.0);
        }
    }
}

#[test]
#[ignore = "needs ../shared/faults"]
fn two_mp3_files_that_were_joined_are_played_whole() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/faults/speech/joined.mp3");
    let length_s = Waveform::decode(std::fs::read(path).unwrap()).unwrap().length_s();
    assert!((9.9..10.3).contains(&length_s), "{length_s} s");
}
