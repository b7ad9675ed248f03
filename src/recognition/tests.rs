//! The built-in clips stand in for the guide's voice and, in another voice, for a visitor's.

use rand::{RngExt, SeedableRng};

use crate::echo::is_quoted;
use crate::models::{self, HUGGING_FACE, ModelFolder, Origin};
use crate::sentence_encoder::{SentenceEncoder, similarity};
use crate::whisper::Whisper;
use crate::{Detection, RATE_HZ, SpeechDetector};
use assets::voice::{Waveform, gain};
use scene::testing::built_in_scene;

fn resampled(sound: &Waveform) -> Vec<f32> {
    let at = |index: usize| index as f64 * f64::from(sound.rate_hz) / RATE_HZ as f64;
    let between = |at: f64| {
        let pair = sound.samples.get(at as usize..at as usize + 2)?;
        Some(pair[0] + (pair[1] - pair[0]) * at.fract() as f32)
    };
    (0..).map_while(|index| between(at(index))).collect()
}

fn commentary(exhibit: usize) -> Vec<f32> {
    let museum = built_in_scene("museum");
    resampled(&museum.exhibits[exhibit].spoken.as_ref().unwrap().clip.as_ref().unwrap().recording().unwrap())
}

/// "Can you tell me how ancient this figure is?"
fn question() -> Vec<f32> {
    resampled(&Waveform::decode(include_bytes!("../../tests/fixtures/speech/question.ogg").into()).unwrap())
}

fn noise(length: usize, level_db: f32, seed: u64) -> Vec<f32> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    (0..length).map(|_| gain(level_db) * rng.random_range(-1.7..1.7)).collect()
}

fn mix(samples: &mut [f32], at_s: f32, added: &[f32], level_db: f32) {
    for (sample, added) in samples[(at_s * RATE_HZ as f32) as usize..].iter_mut().zip(added) {
        *sample += gain(level_db) * added;
    }
}

/// When speech starts and ends, fed as by frames at 90 Hz.
fn spans_s(captured: &[f32], played: &[f32]) -> Vec<f32> {
    let (mut detector, mut times_s) = (SpeechDetector::default(), Vec::new());
    for (frame, captured) in captured.chunks(178).enumerate() {
        let played = played.get(frame * 178..(frame + 1) * 178).unwrap_or(&[0.0; 178]);
        let detections = detector.push(captured, played);
        let edges = detections.iter().filter(|it| matches!(it, Detection::Starts | Detection::Ends));
        times_s.extend(edges.map(|_| ((frame + 1) * 178) as f32 / RATE_HZ as f32));
    }
    times_s
}

#[test]
fn speech_is_found_soon_after_it_starts_and_ends_and_noise_and_clicks_are_not() {
    let question = question();
    for (voice_db, noise_db) in [(0.0, -70.0), (0.0, -42.0), (-15.0, -60.0), (10.0, -50.0)] {
        let mut samples = noise(8 * RATE_HZ, noise_db, 1);
        mix(&mut samples, 1.0, &noise(300, -12.0, 2), 0.0);
        mix(&mut samples, 3.0, &question, voice_db);
        let (found_s, end_s) = (spans_s(&samples, &[]), 3.0 + question.len() as f32 / RATE_HZ as f32);
        assert!(
            found_s.len() == 2 && (3.1..3.6).contains(&found_s[0]) && (0.2..0.85).contains(&(found_s[1] - end_s)),
            "{voice_db} over {noise_db} dB: {found_s:?} {end_s}"
        );
    }
}

/// The speakers are heard late, and once more from a wall.
fn with_echo(played: &[f32], echo_db: f32, delay_s: f32) -> Vec<f32> {
    let mut captured = noise(played.len() + 2 * RATE_HZ, -62.0, 3);
    mix(&mut captured, delay_s, played, echo_db);
    mix(&mut captured, delay_s + 0.013, played, echo_db - 9.0);
    captured
}

#[test]
fn the_guides_own_voice_is_no_speech_and_a_visitor_who_talks_over_it_is() {
    for (exhibit, echo_db, delay_s) in [(0, -20.0, 0.04), (1, -10.0, 0.08), (3, 0.0, 0.15), (4, -80.0, 0.05)] {
        let played = commentary(exhibit);
        let mut captured = with_echo(&played, echo_db, delay_s);
        assert_eq!(spans_s(&captured, &[]).is_empty(), echo_db < -40.0, "without the canceller, at {echo_db} dB");
        assert_eq!(spans_s(&captured, &played), [0.0f32; 0], "at {echo_db} dB");
        mix(&mut captured, 8.0, &question(), 6.0);
        let found_s = spans_s(&captured, &played);
        assert!(found_s.first().is_some_and(|start_s| (8.1..9.0).contains(start_s)), "at {echo_db} dB: {found_s:?}");
    }
}

#[test]
fn a_transcript_of_the_guides_words_is_told_from_a_question_about_them() {
    let said = ["In ancient Egypt, cats were sacred to the goddess Bastet, who watched over homes.".to_owned()];
    for (text, is_an_echo) in [
        ("cats were sacred to the goddess Bastard", true),
        ("Homes.", true),
        ("Who was the goddess Bastet?", false),
        ("Stop!", false),
    ] {
        assert_eq!(is_quoted(text, &said), is_an_echo, "{text}");
    }
    assert!(!is_quoted("Homes.", &[]));
}

fn fetched(model: &models::Model) -> models::ModelFiles {
    let folder = ModelFolder(std::env::current_exe().unwrap().with_file_name("models"));
    folder.fetch(model, &Origin::new(HUGGING_FACE).unwrap()).unwrap();
    folder.read(model).unwrap()
}

#[test]
#[ignore = "downloads a model"]
fn sentences_have_the_vectors_that_onnx_runtime_gives_them() {
    let encoder = SentenceEncoder::new(&fetched(&models::ENGLISH)).unwrap();
    let vectors = encoder.encode(&["When was the Tang dynasty?", "How old is it?", "Café, naïve 12½!"]).unwrap();
    let found =
        [vectors[1][1], vectors[1][3], similarity(&vectors[0], &vectors[1]), similarity(&vectors[2], &vectors[1])];
    for (found, reference) in found.into_iter().zip([0.080_005, 0.066_505, 0.211_573, 0.209_821]) {
        assert!((found - reference).abs() < 1e-4, "{found} is not {reference}");
    }
}

#[test]
#[ignore = "downloads a model"]
fn whisper_writes_down_a_question_and_a_whole_commentary() {
    let whisper = Whisper::new(&fetched(&models::WHISPER_TINY)).unwrap();
    let words =
        |samples: &[f32]| crate::echo::words(&whisper.transcribe(samples, "en", "", &|| true).unwrap()).join(" ");
    assert!(words(&question()).ends_with("you tell me how ancient this figure is"));
    let text = words(&commentary(0));
    assert!(
        text.starts_with("this mask is in the style of ancient egypt") && text.ends_with("head of a royal mummy"),
        "{text}"
    );
    assert_eq!(whisper.transcribe(&question(), "en", "", &|| false).unwrap(), "");
}
