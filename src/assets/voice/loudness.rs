//! Times a recording that has no phonemes: the louder it is the wider the mouth, and sentences end in pauses.

use super::prose::sentences_of;
use super::script::{Script, Sentence};
use crate::voice::Waveform;
use animation::{Speech, Viseme};

const FRAME_S: f32 = 0.04;
/// From each level up, in decibels over the speech's mean, the mouth has this shape. Below the last it is shut.
const OPENINGS: [(f32, Viseme); 4] = [(1.5, Viseme::Aa), (-3.0, Viseme::E), (-9.0, Viseme::Kk), (-18.0, Viseme::Nn)];
/// A shorter silence is a consonant. With no text to go by, only a longer one is taken for a sentence's end.
const SHORTEST_PAUSE_S: f32 = 0.19;
const SURE_PAUSE_S: f32 = 0.4;
/// A pause counts as this much shorter for each second that it lies from where the text puts it.
const LOSS_PER_S: f32 = 0.12;

struct Pause {
    middle_s: f32,
    length_s: f32,
}

fn shapes(recording: &Waveform) -> Vec<Viseme> {
    let levels_db = recording.levels_db(FRAME_S);
    // In a noisy recording the quietest twentieth is the noise, and no speech.
    let mut sorted = levels_db.clone();
    sorted.sort_by(f32::total_cmp);
    let noise_db = (sorted[sorted.len() / 20] - Waveform::SPEECH_DB + 4.0).min(-6.0);
    let shape = |level_db: f32| {
        let over_db = level_db - Waveform::SPEECH_DB;
        OPENINGS.iter().find(|(least_db, _)| over_db >= least_db.max(noise_db)).map_or(Viseme::Sil, |opening| opening.1)
    };
    levels_db.into_iter().map(shape).collect()
}

pub fn script(recording: &Waveform, text: &str) -> Script {
    let (mut visemes, mut frames) = (Vec::new(), 0);
    for run in shapes(recording).chunk_by(PartialEq::eq) {
        visemes.push((frames as f32 * FRAME_S, run[0]));
        frames += run.len();
    }
    let silences = visemes.windows(2).skip(1).filter(|pair| pair[0].1 == Viseme::Sil);
    let pauses =
        silences.map(|pair| Pause { middle_s: pair[0].0.midpoint(pair[1].0), length_s: pair[1].0 - pair[0].0 });
    let pauses: Vec<_> = pauses.filter(|pause| pause.length_s >= SHORTEST_PAUSE_S).collect();
    let mut sentences = if text.is_empty() {
        let sure = pauses.iter().filter(|pause| pause.length_s >= SURE_PAUSE_S).map(|pause| pause.middle_s);
        sure.chain([0.0]).map(|end_s| Sentence { text: String::new(), end_s }).collect()
    } else {
        let sounds = || visemes.iter().filter(|(_, viseme)| *viseme != Viseme::Sil).map(|(time_s, _)| *time_s);
        align(text, &pauses, sounds().next().unwrap_or(0.0), sounds().next_back().unwrap_or(0.0))
    };
    if let Some(last) = sentences.last_mut() {
        last.end_s = recording.length_s();
    }
    Script { sentences, visemes: Speech(visemes) }
}

/// Ends each sentence in a long pause near where its share of the letters would. One with no such pause runs on.
fn align(text: &str, pauses: &[Pause], mut from_s: f32, to_s: f32) -> Vec<Sentence> {
    let (mut sentences, mut said) = (Vec::new(), String::new());
    let parts = sentences_of(text);
    for (index, part) in parts.iter().enumerate() {
        said = format!("{said} {part}").trim().into();
        let letters = said.chars().count() as f32;
        let letters_left = parts[index + 1..].iter().map(|part| part.chars().count()).sum::<usize>() as f32;
        let expected_s = from_s + (to_s - from_s) * letters / (letters + letters_left);
        let merit = |pause: &&Pause| pause.length_s.min(1.0) - LOSS_PER_S * (pause.middle_s - expected_s).abs();
        let later = pauses.iter().filter(|pause| pause.middle_s > from_s && merit(pause) > 0.0);
        let end_s = later.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|pause| pause.middle_s);
        if let Some(end_s) = if letters_left == 0.0 { Some(to_s) } else { end_s } {
            sentences.push(Sentence { text: std::mem::take(&mut said), end_s });
            from_s = end_s;
        }
    }
    sentences
}
