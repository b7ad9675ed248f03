//! The microphone, in a window. A sound file or an ALSA pipe stands in for it.

use std::io::Write;
use std::time::Instant;

use super::*;
use crate::support::voice::{best_match, envelope, question_envelope, write_question};
use crate::support::{files, run};

const TALK: &str = "agent = [{ id = 'a', position = [0, 1.3], heading_deg = 180 }]
conversation = [{ id = 'c', between = ['a', 'user'], lines = [{ by = 'user', for_s = 600 }] }]";
const TRIAL: &str = "data/walk/P1/session-1/trial-01-attempt-1";

fn start(lab: &Lab, desktop: &Desktop, microphone: &str, flags: &str) -> Running {
    lab.write("talk.toml", TALK);
    lab.write(
        "walk.toml",
        format!("microphone = '{microphone}'\n[[step]]\ntype = 'trials'\nscenes = ['talk.toml']\nend.after_s = 600"),
    );
    let mut app = desktop.open(lab, &format!("study run walk.toml --participant P1 --desktop {flags}"));
    app.says("ready for");
    app.until("running", RETRY, || desktop.act("key space"));
    app
}

fn times_s(lab: &Lab, kind: &str) -> Vec<f64> {
    let text = std::fs::read_to_string(lab.path(&format!("{TRIAL}/events.csv"))).unwrap_or_default();
    let events = crate::support::rows(&text[..text.rfind('\n').map_or(0, |end| end + 1)]);
    events.iter().filter(|row| row["kind"] == kind).map(|row| number(row, "time_s")).collect()
}

fn shows_the_sign(lab: &Lab, desktop: &Desktop) -> bool {
    let is_red = |pixel: &&image::Rgb<u8>| pixel[0] > 150 && pixel[1] < 110 && pixel[2] < 110;
    desktop.picture(lab).crop_imm(700, 100, 200, 160).into_rgb8().pixels().filter(is_red).count() > 20
}

#[test]
fn a_recorded_voice_is_on_the_trials_clock_survives_a_kill_is_replayed_and_is_erased() {
    let (lab, desktop) = (Lab::new(), Desktop::new());
    write_question(&lab, "voice.wav", (2..200).step_by(5));
    let mut app = start(&lab, &desktop, "record", "--microphone-file voice.wav");
    eventually("the sign is shown", || shows_the_sign(&lab, &desktop).then_some(()));
    desktop.save_shot("microphone");
    eventually("they have spoken twice", || (times_s(&lab, "voice_end").len() >= 2).then_some(()));
    app.child.kill().unwrap();
    app.ends();

    let reader = hound::WavReader::open(lab.path(&format!("{TRIAL}/voice.wav"))).unwrap();
    let samples = Vec::from_iter(reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_768.0));
    let last_row = lab.read(&format!("{TRIAL}/user.csv")).lines().nth_back(1).unwrap().to_owned();
    let lost_s = last_row.split(',').next().unwrap().parse::<f64>().unwrap() - samples.len() as f64 / 16_000.0;
    assert!(lost_s < 1.0, "{lost_s} s");
    // Its start is noticed a few tenths of a second and a frame or two after it.
    let noticed_s = times_s(&lab, "voice_start")[1];
    let from = ((noticed_s - 2.2).max(0.0) * 50.0) as usize;
    let (likeness, at) = best_match(&envelope(&samples, 16_000)[from..], &question_envelope());
    let late_s = (noticed_s - (from + at) as f64 / 50.0).rem_euclid(5.0);
    assert!(likeness > 0.9 && (0.1..2.2).contains(&late_s), "{likeness}, {late_s} s");

    let speakers = Speakers::plug_in(&lab);
    let mut replay = desktop.open(&lab, &format!("replay {TRIAL} --desktop"));
    replay.says("Paused at");
    drop(replay);
    let [left, _] = speakers.heard();
    assert!(level_db(&left) > -45.0 && best_match(&envelope(&left, 48_000), &question_envelope()[..40]).0 > 0.8);

    lab.succeeds("study erase walk --participant P1 --confirm P1");
    assert!(files(&lab.path("data")).keys().all(|path| !path.ends_with("voice.wav")));
}

#[test]
fn a_study_that_only_listens_keeps_no_sound_and_one_that_does_not_ask_opens_no_microphone() {
    for (microphone, is_open) in [("listen", true), ("off", false)] {
        let (lab, desktop) = (Lab::new(), Desktop::new());
        write_question(&lab, "voice.wav", (2..200).step_by(4));
        let _app = start(&lab, &desktop, microphone, "--microphone-file voice.wav");
        eventually("the trial is under way", || times_s(&lab, if is_open { "voice_end" } else { "turn" }).pop());
        assert_eq!(shows_the_sign(&lab, &desktop), is_open);
        assert_eq!(lab.read(&format!("{SESSION}/log.csv")).contains("microphone_on"), is_open);
        assert!(files(&lab.path("data")).keys().all(|path| path.extension().is_none_or(|it| it != "wav")));
    }
}

/// An ALSA device called `lips`, which gives a WAV file's samples in real time for as long as it is read.
fn plug_in_microphone(lab: &Lab, file: &str) {
    let (pipe, reader) = (lab.path("lips"), hound::WavReader::open(lab.path(file)).unwrap());
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let rate_hz = reader.spec().sample_rate;
    let source =
        format!("type file slave.pcm {{ type null }} file \"/dev/null\" infile \"{}\" format raw", pipe.display());
    let device = format!("type plug slave {{ pcm {{ {source} }} format S16_LE rate {rate_hz} channels 1 }}");
    lab.write("alsa.conf", format!("pcm.lips {{ {device} hint {{ show on description \"Test microphone\" }} }}"));
    let bytes = Vec::from_iter(reader.into_samples::<i16>().flat_map(|sample| sample.unwrap().to_le_bytes()));
    // Open for reading too, so that it outlasts the program's first look at the device.
    let mut pipe = std::fs::File::options().read(true).write(true).open(pipe).unwrap();
    std::thread::spawn(move || {
        #[expect(clippy::disallowed_methods, reason = "it stands in for a device")]
        let began = Instant::now();
        for (index, part) in bytes.chunks(16_384).enumerate() {
            pipe.write_all(part).unwrap();
            std::thread::sleep(
                Duration::from_secs_f64((index * 8192) as f64 / f64::from(rate_hz)).saturating_sub(began.elapsed()),
            );
        }
    });
}

#[test]
fn doctor_shows_the_level_of_a_device_when_it_is_asked_to() {
    let lab = Lab::new();
    let line = |flags: &str| {
        let (_, out, _) = run(&mut lab.command(&format!("doctor {flags}")));
        out.lines().find(|line| line.starts_with("Microphone")).unwrap_or(&out).to_owned()
    };
    assert!(line("").contains("`--listen` opens it") && line("--listen").contains("FAILED"));
    write_question(&lab, "voice.wav", (0..60).step_by(3));
    plug_in_microphone(&lab, "voice.wav");
    let found = line("--microphone lips");
    assert!(
        found.contains("Test microphone (lips)") && found.contains("dB of full scale") && !found.contains("no speech"),
        "{found}"
    );
}
