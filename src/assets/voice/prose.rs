//! Divides written text into sentences, as a reader would.

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: &str = "Dr Mr Mrs Ms Prof St Mt Sr Gen Capt Rev vs cf approx ca bzw vgl ggf sog Hl";
/// Nor after one of these, or a single letter, if a number follows.
const BEFORE_A_NUMBER: &str = "no nr fig vol pp cat inv fl abb bd jan feb aug sept oct nov dec";
/// After an initial, one of these begins a sentence, and is no surname.
const OPENERS: &str = "The It Its This That These Those He She They We You His Her Their In On At But And There Then \
                       Today Many Most Some Der Die Das Er Sie Es Ein Eine Im";
/// German writes an ordinal with a full stop.
const AFTER_AN_ORDINAL: &str = "Jahrhundert Jahrhunderts Jahrtausend Jahrtausends Jh Dynastie Januar Februar März \
                                April Mai Juni Juli August September Oktober November Dezember";

fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|listed| listed == word)
}

/// One paragraph or entry of a list to a line. Any other new line, or a second space, changes nothing that is said.
pub fn tidy(text: &str) -> String {
    let mut paragraphs = vec![Vec::new()];
    for line in text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with("- ") || line.starts_with("* ") || line.starts_with('•') {
            paragraphs.push(Vec::new());
        }
        paragraphs.last_mut().expect("there is one from the start").extend(line.split_whitespace());
    }
    Vec::from_iter(paragraphs.iter().filter(|words| !words.is_empty()).map(|words| words.join(" "))).join("\n")
}

/// The words alone.
pub(super) fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// `text` is tidy. There is at least one.
pub(super) fn sentences_of(text: &str) -> Vec<&str> {
    let paragraphs = text.lines().filter(|paragraph| has_words(paragraph));
    let sentences: Vec<_> = paragraphs.flat_map(sentences_in_paragraph).collect();
    if sentences.is_empty() { vec![text] } else { sentences }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn sentences_in_paragraph(text: &str) -> Vec<&str> {
    let is_stop = |letter: char| ".!?…。！？؟।".contains(letter);
    let is_closing = |letter: char| is_stop(letter) || "\"'”“’»«)」』".contains(letter);
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (at, stop) in text.char_indices().filter(|&(_, letter)| is_stop(letter)) {
        let (Some(before), after) = (text.get(start..at), text[at..].trim_start_matches(is_closing)) else { continue };
        let goes_on = stop.is_ascii() && !after.starts_with(' ') || after.trim_start().starts_with(char::is_lowercase);
        if !(goes_on || stop == '.' && is_cut_short(before, after)) && has_words(before) && has_words(after) {
            let end = text.len() - after.len();
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences
}

/// Whether the full stop between these belongs to the word before it.
fn is_cut_short(before: &str, after: &str) -> bool {
    let word = before.rsplit([' ', '.', '(']).next().unwrap_or_default();
    let next = after.trim_start().split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    let is_a_letter = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    let is_an_ordinal = (1..=2).contains(&word.len()) && word.chars().all(|digit| digit.is_ascii_digit());
    lists(ABBREVIATIONS, word)
        || is_a_letter && !lists(OPENERS, next)
        || next.starts_with(char::is_numeric) && lists(BEFORE_A_NUMBER, &word.to_lowercase())
        || is_an_ordinal && lists(AFTER_AN_ORDINAL, next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_where_a_reader_would_end_them() {
        for divided in [
            "One.|Two!|Three?",
            "Dr. Jones paid 3.50 in c. the U.S. for J. S. Bach.|Odd",
            "She said \"Look.\"|Then... she left?!|Yes.",
            "... Well. !",
            "It dates from c. 1850 or later.|See no. 5 (ca. 1900) and Fig. 2.",
            "It was there... and then it was gone.",
            "It was cast in 300 B.C.|It is heavy, e.g. Athena's shield.|The answer is no.|Next.",
            "Sie stammt aus dem 19. Jahrhundert, z. B. vom 3. Mai.|Es waren 12.|Alle sind da.",
        ] {
            assert_eq!(sentences_of(&divided.replace('|', " ")).join("|"), divided);
        }
        assert_eq!(sentences_of("これは壺です。古いですね！"), ["これは壺です。", "古いですね！"]);
    }

    #[test]
    fn a_heading_and_the_entries_of_a_list_stand_alone_but_a_wrapped_line_does_not() {
        let text = tidy("The blue bowl\r\n \r\nPlease do not\r\n  touch it:\n- it is old\n- it is thin\n\n---\n");
        assert_eq!(sentences_of(&text), ["The blue bowl", "Please do not touch it:", "- it is old", "- it is thin"]);
    }
}
