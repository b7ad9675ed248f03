//! The guide's questions, as an author writes, checks and tries them.

use crate::support::voice::{install_models, models, write_question};
use crate::support::{Lab, columns, files, rows};

const HALL: &str = "speech.voice = 'none'
guide.position = [1.2, 0]
question = [{ id = 'name', ask = 'Who are you?', answer = 'A guide.' }]
[[exhibit]]
id = 'vase'
position = [0, 2]
[[exhibit.question]]
id = 'age'
ask = ['How old is it?']
answer = 'Very.'
";

#[test]
fn a_mistake_in_a_question_is_told_with_its_place() {
    let lab = Lab::new();
    for (from, to, words) in [
        ("id = 'age'", "id = 'NAME'", ["the id `NAME` is taken", "hall.toml:8:"]),
        ("id = 'age'", "id = 'none'", ["the id `none` is taken", "hall.toml:8:"]),
        ("How old is it?", "who are you", ["is a wording of `name` too", "hall.toml:9:"]),
        ("['How old is it?']", "['?']", ["a wording has no words", "hall.toml:9:"]),
        ("'Very.'", "''", ["this line has no words", "hall.toml:10:"]),
        ("guide.position = [1.2, 0]", "", ["nobody can answer this", "hall.toml:3:"]),
        ("speech.voice = 'none'", "dialogue.language = 'fr'", ["no `no_answer` of its own in `fr`", "hall.toml:1:"]),
    ] {
        lab.write("hall.toml", HALL.replace(from, to));
        lab.refuses("check hall.toml", &words);
    }
    lab.write("hall.toml", HALL.replace("speech.voice = 'none'", ""));
    assert!(lab.succeeds("check hall.toml").1.contains("the line `vase.age` has no clip"));
}

#[test]
fn each_narrated_exhibit_of_the_museum_has_three_or_four_answers_with_clips_and_paval_has_none() {
    let lab = Lab::new();
    lab.succeeds("new scene mine --from museum");
    let museum: toml::Table = lab.read("mine.toml").parse().unwrap();
    for exhibit in museum["exhibit"].as_array().unwrap().iter().filter(|it| it.get("commentary").is_some()) {
        assert!((3..=4).contains(&exhibit["question"].as_array().unwrap().len()), "{}", exhibit["id"]);
    }
    assert!(lab.succeeds("voice build mine.toml --python ./absent").0.contains("Made 0 new"));
    lab.succeeds("new study tours --from paval");
    let study: toml::Table = lab.read("tours.toml").parse().unwrap();
    let tours = study["step"].as_array().unwrap().iter().find(|step| step["type"].as_str() == Some("trials")).unwrap();
    assert_eq!(tours["set"]["dialogue"]["questions"].as_bool(), Some(false));
}

#[test]
fn without_its_models_or_its_microphone_a_study_does_not_start_but_can_be_rehearsed() {
    let lab = Lab::new();
    let rules = "rule = [
        { id = 'spoke', when.event = 'user voice_end' },
        { id = 'asked', when = { after = 'spoke', event = 'user ask vase/age' }, then = [{ do = 'end', in_s = 1 }] },
    ]\n";
    lab.write("hall.toml", format!("{rules}{HALL}"));
    let study =
        |keys: &str| lab.write("tour.toml", format!("{keys}\n[[step]]\ntype = 'trials'\nscenes = ['hall.toml']"));
    study("");
    lab.refuses("check tour.toml", &["the rule `spoke` of `hall` waits for speech", "microphone = \"listen\""]);
    study("microphone = 'listen'");
    lab.refuses("study run tour.toml --participant P1 --desktop", &["whisper-base is not installed", "voice fetch"]);
    lab.refuses(
        "study run public-speaking --participant P1 --desktop",
        &["has to hear its participants", "microphone"],
    );
    lab.refuses("voice ask hall.toml --text hello", &["not installed", "voice fetch"]);
    lab.refuses("voice ask hall.toml --exhibit vaes --text hello", &["did you mean `vase`"]);
    lab.refuses("voice ask gym --text hello", &["has no questions"]);
    assert!(!lab.path("data").exists());

    lab.succeeds("study rehearse tour.toml --participants 1 --data data");
    let (events, _) = files(&lab.path("data")).into_iter().find(|(path, _)| path.ends_with("events.csv")).unwrap();
    let trial = format!("data/{}", events.parent().unwrap().display());
    lab.succeeds(&format!("simulate {trial} --out again"));
    let [first, again] = [&trial[..], "again"].map(|folder| {
        let mut events = columns(&lab.rows(&format!("{folder}/events.csv")), &["time_s", "kind", "subject"]);
        events.retain(|event| ["voice", "ask", "say", "fire"].iter().any(|word| event.contains(word)));
        events
    });
    assert!(first == again && first.iter().any(|event| event.ends_with("say vase.age")), "{first:?} {again:?}");
}

#[test]
fn a_folder_with_the_wrong_files_installs_nothing() {
    let lab = Lab::new();
    lab.refuses("voice fetch --from nowhere", &["there is no folder `nowhere`"]);
    lab.write("stick/whisper-base/tokenizer.json", vec![b' '; 2_480_466]);
    lab.refuses("voice fetch --from stick", &["`stick` lacks the whole tokenizer.json of whisper-base"]);
    assert!(!lab.path("home/models").exists());
}

#[test]
#[ignore = "downloads the models"]
fn an_author_tries_wordings_and_recordings_in_english_and_german() {
    let lab = Lab::new();
    models("--multilingual");
    install_models(&lab, "--multilingual");
    let ask = |line: &str, text: &str| {
        let (_, out, err) = crate::support::run(lab.command(&format!("voice ask {line} --text")).arg(text));
        out.lines().next().unwrap_or(&err).to_owned()
    };
    for (text, id) in [
        ("what period is this from", "age"),
        ("How big are the moai?", "size"),
        ("Could you take me to the Chinese horse?", "show horse"),
        ("Sorry, what was that?", "again"),
        ("Please stop.", "stop"),
        ("I think it will rain tomorrow.", "none"),
        ("", "none"),
    ] {
        assert_eq!(ask("museum --exhibit cat", text), id, "{text}");
    }
    let german = HALL.replace("Who are you?", "Wer sind Sie?").replace("How old is it?", "Wie alt ist die Vase?");
    lab.write("halle.toml", format!("dialogue.language = 'de'\n{german}"));
    for (text, id) in
        [("Aus welcher Zeit stammt diese Vase?", "age"), ("Wie heißen Sie?", "name"), ("Morgen regnet es.", "none")]
    {
        assert_eq!(ask("halle.toml --exhibit vase", text), id, "{text}");
    }

    write_question(&lab, "question.wav", [1]);
    let (out, _) = lab.succeeds("voice ask museum --exhibit cat --audio question.wav");
    assert!(out.starts_with("age\nHeard: Can you tell me how ancient"), "{out}");
    // Two bursts of noise, of which Whisper makes one of the wordings that it is given as a hint.
    lab.write("cough.ogg", include_bytes!("../fixtures/speech/cough.ogg"));
    assert!(lab.succeeds("voice ask museum --exhibit cat --audio cough.ogg").0.starts_with("none\nHeard: no words"));
    lab.write("list.csv", "\u{feff}File;Exhibit;Expected\r\nquestion.wav;cat;age\r\nquestion.wav;cat;bastet\r\n");
    let figures = columns(&rows(&lab.succeeds("bench voice list.csv --timed 0 --csv").0), &["metric", "value"]);
    assert_eq!(
        figures[1..3],
        ["answers.all.questions.right_percent 50.0000", "answers.all.questions.wrong_percent 50.0000"]
    );

    lab.write("home/models/whisper-base/model.safetensors", "cut short");
    lab.refuses("voice ask museum --audio question.wav", &["model.safetensors` is damaged", "voice fetch"]);
}
