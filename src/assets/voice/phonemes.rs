//! From the International Phonetic Alphabet to the mouth's shapes.

use animation::{Speech, Viseme};

/// Piper's sound runs 20 to 60 ms ahead of its labels.
const LEAD_S: f32 = 0.04;

const SHAPES: [(Viseme, &str); 15] = [
    (Viseme::Aa, "aɑɐæʌä"),
    (Viseme::E, "eɛəɜɘɤ"),
    (Viseme::Ih, "iɪɨᵻjɯ"),
    (Viseme::Oh, "oɔɒœɶɵɞö"),
    (Viseme::Ou, "uʊʉwyʏøɥʍü"),
    (Viseme::Pp, "pbmɓɱ"),
    (Viseme::Ff, "fvʋɸβ"),
    (Viseme::Th, "θð"),
    (Viseme::Dd, "tdɾʈɖɗ"),
    (Viseme::Kk, "kgɡŋxɣqcɟçχʁʀʔħʕ"),
    (Viseme::Ch, "ʃʒɕʑʂʐ"),
    (Viseme::Ss, "szʦ"),
    (Viseme::Nn, "nlɲɳɫɭʎɬɴ"),
    (Viseme::Rr, "rɹɻɽɚɝ"),
    (Viseme::Sil, "^$.,;:!?—…。，、！？"),
];

/// Piper times marks too. The time of a stress mark or an h goes to the sound that follows, and that of a length
/// mark, a space or an accent to the one before.
pub fn visemes(phonemes: &[(f32, String)]) -> Speech {
    let (mut visemes, mut early_s) = (Vec::<(f32, Viseme)>::new(), None);
    for (time_s, phoneme) in phonemes {
        let known = SHAPES.iter().find(|(_, letters)| phoneme.contains(|letter| letters.contains(letter)));
        let viseme = match known {
            Some(&(viseme, _)) => viseme,
            None if ["ˈ", "ˌ", "h", "ɦ"].contains(&phoneme.as_str()) => {
                early_s.get_or_insert(*time_s);
                continue;
            }
            // A letter of another script still moves the mouth.
            None => match phoneme.chars().find(|&letter| letter.is_alphanumeric() && !('ʰ'..='˿').contains(&letter)) {
                Some(letter) => [Viseme::E, Viseme::Nn, Viseme::Aa, Viseme::Dd][letter as usize % 4],
                None => continue,
            },
        };
        let start_s = (early_s.take().unwrap_or(*time_s) - LEAD_S).max(0.0);
        if visemes.last().is_none_or(|last| last.1 != viseme) {
            visemes.push((start_s, viseme));
        }
    }
    Speech(visemes)
}
