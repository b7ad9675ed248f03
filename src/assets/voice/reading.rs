//! Rewrites what Piper would read wrongly aloud: sums of money, years, units and abbreviations.

use std::sync::LazyLock;

use regex_lite::Regex;

/// What may stand before a year.
const DATED: &str = r"\b((?i:in|from|since|until|till|by|about|around|circa|of|to|and|or|between|before|after|year|born|died|the|early|late|AD)|January|February|March|April|May|June|July|August|September|October|November|December) ";
const NUMBER: &str = r"\d+(?:,\d{3})*(?:\.\d+)?";

/// The sign, one of it, and several.
const CURRENCIES: [[&str; 3]; 4] =
    [[r"(?:US)?\$", "dollar", "dollars"], ["£", "pound", "pounds"], ["€", "euro", "euros"], ["¥", "yen", "yen"]];
const UNITS: [[&str; 2]; 9] = [
    ["mm", "millimetre"],
    ["cm", "centimetre"],
    ["km", "kilometre"],
    ["m", "metre"],
    ["kg", "kilogram"],
    ["g", "gram"],
    ["lb", "pound"],
    ["ml", "millilitre"],
    ["l", "litre"],
];
/// After any other name, a Roman numeral is a ruler's.
const NUMBERED: &str = "War|Room|Hall|Gallery|Part|Volume|Book|Chapter|Act|Phase|Type|Class|Table|Figure";
const ORDINALS: [(u8, &str, &str); 15] = [
    (2, "II", "Second"),
    (3, "III", "Third"),
    (4, "IV", "Fourth"),
    (6, "VI", "Sixth"),
    (7, "VII", "Seventh"),
    (8, "VIII", "Eighth"),
    (9, "IX", "Ninth"),
    (11, "XI", "Eleventh"),
    (12, "XII", "Twelfth"),
    (13, "XIII", "Thirteenth"),
    (14, "XIV", "Fourteenth"),
    (15, "XV", "Fifteenth"),
    (16, "XVI", "Sixteenth"),
    (17, "XVII", "Seventeenth"),
    (18, "XVIII", "Eighteenth"),
];

type Rewrites = Vec<(Regex, String)>;

fn rewrite(pattern: impl AsRef<str>, said: impl Into<String>) -> (Regex, String) {
    (Regex::new(pattern.as_ref()).expect("the pattern is sound"), said.into())
}

static ANY_LANGUAGE: LazyLock<Rewrites> = LazyLock::new(|| {
    // Piper runs the words on both sides of these dots together.
    vec![rewrite(r"^[-*•] ?(\D)", "$1"), rewrite(r"(\S) ?(?:\.{3,}|…) ?([^\s.?!'\x22”’»)])", "$1, $2")]
});

/// In the order in which they apply.
static ENGLISH: LazyLock<Rewrites> = LazyLock::new(|| {
    let mut all = vec![
        rewrite(r"\b[Cc]a?\. ?(\d)", "circa $1"),
        rewrite(r"\b[Nn]o\. ?(\d)", "number $1"),
        rewrite(r"\b[Ff]ig\. ?(\d)", "figure $1"),
        rewrite(r"\bapprox\.", "approximately"),
        rewrite(r"\be\.g\.", "for example"),
        rewrite(r"\bi\.e\.", "that is"),
        rewrite(r"\bvs\.", "versus"),
        rewrite(r"\bSt\. ([A-Z])", "Saint $1"),
        rewrite(r"\bMt\. ", "Mount "),
        rewrite(r"(\d) ?°C\b", "$1 degrees Celsius"),
        rewrite(r"\b(1[1-9]\d\d)[-–](\d{4}|\d\d)\b", "$1 to $2"),
        rewrite(r"(\d)–(\d)", "$1 to $2"),
    ];
    for [sign, one, several] in CURRENCIES {
        all.push(rewrite(format!(r"{sign}({NUMBER}) (thousand|million|billion)"), format!("$1 $2 {several}")));
        all.push(rewrite(format!(r"{sign}(\d+(?:,\d{{3}})*)\.00\b"), format!("$1 {several}")));
        all.push(rewrite(format!(r"{sign}(\d+(?:,\d{{3}})*)\.(?:0(\d)|(\d\d))\b"), format!("$1 {several} $2$3")));
        all.push(rewrite(format!("{sign}({NUMBER})"), format!("$1 {several}")));
        all.push(rewrite(format!(r"(^|[ (])1 {several}\b"), format!("${{1}}1 {one}")));
    }
    for [sign, unit] in UNITS {
        all.push(rewrite(format!(r"(^|[ (])1 ?{sign}([ ,.;)]|$)"), format!("${{1}}1 {unit}$2")));
        all.push(rewrite(format!(r"\b({NUMBER}) ?{sign}([ ,.;)]|$)"), format!("$1 {unit}s$2")));
    }
    all.push(rewrite(r"\bWorld War I\b", "World War One"));
    for (number, numeral, ordinal) in ORDINALS {
        all.push(rewrite(format!(r"\b({NUMBERED}) {numeral}\b"), format!("$1 {number}")));
        all.push(rewrite(format!(r"\b([A-Z][a-z]+) {numeral}\b"), format!("$1 the {ordinal}")));
    }
    // Piper reads any other year as a count, with its thousand and its hundreds.
    for (digits, said) in [("00", "hundred"), (r"0(\d)", "oh $3"), (r"(\d\d)", "$3")] {
        all.push(rewrite(format!(r"{DATED}(1[1-9]){digits}(?<end>s?\b)"), format!("$1 $2 {said}${{end}}")));
        all.push(rewrite(
            format!(r"(^|[ (])(1[1-9]){digits}(?<end> (?:BC|BCE|AD|CE|to)\b|\))"),
            format!("$1$2 {said}${{end}}"),
        ));
    }
    all
});

/// What Piper is given for one sentence. Its voices of other languages keep their own reading of numbers.
pub(super) fn as_read_aloud(sentence: &str, is_english: bool) -> String {
    let rewrites = ANY_LANGUAGE.iter().chain(ENGLISH.iter().filter(|_| is_english));
    // Most sentences have nothing to rewrite, and a scene may have thousands.
    let is_plain = !sentence.contains(|letter: char| letter.is_numeric() || "…-*•IVX".contains(letter))
        && !sentence.trim_end_matches('.').contains('.');
    rewrites
        .filter(|_| !is_plain)
        .fold(sentence.into(), |text, (pattern, said)| pattern.replace_all(&text, said).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_years_units_and_dots_are_given_as_a_reader_says_them() {
        for (written, said) in [
            ("It cost $1,200.", "It cost 1,200 dollars."),
            ("Pay £5.50, €1 or $2.5 million.", "Pay 5 pounds 50, 1 euro or 2.5 million dollars."),
            ("It dates from c. 1850 or later.", "It dates from circa 18 50 or later."),
            ("In 1905, and in the 1800s.", "In 19 oh 5, and in the 18 hundreds."),
            ("Henry VIII (1491–1547) had 1234 cups.", "Henry the Eighth (14 91 to 15 47) had 1234 cups."),
            ("It is 1 m or 2.5 cm, e.g. no. 4.", "It is 1 metre or 2.5 centimetres, for example number 4."),
            ("It was there... and then it was gone...", "It was there, and then it was gone..."),
            ("- Made in 2005, I think.", "Made in 2005, I think."),
        ] {
            assert_eq!(as_read_aloud(written, true), said);
        }
        assert_eq!(as_read_aloud("Um 1850… oder 3 m.", false), "Um 1850, oder 3 m.");
    }
}
