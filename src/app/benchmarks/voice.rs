//! `bench voice`: how often recorded questions get the right answer.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::answer_time;
use assets::source::{Kind, Source, Table as Rows};
use assets::voice::{Waveform, gain};
use audio::{Mixer, Soundscape, at_microphone_rate, read_speech};
use base::check::suggestion;
use bench::Table;
use recognition::models::ModelFolder;
use recognition::{Detection, Interpreter, Situation, SpeechDetector};
use scene::Scene;
use scene::repertoire::{Heard, Request};

pub(super) const RATE_HZ: usize = Waveform::MICROPHONE_HZ as usize;

/// Someone's speech, and what it should be taken for.
pub(super) struct Recording {
    file: String,
    speaker: String,
    pub exhibit: usize,
    pub expected: Request,
    /// At the level of every voice, and at the microphone's rate.
    pub samples: Vec<f32>,
}

pub struct VoiceBench {
    pub scene: Scene,
    /// How much softer than the speech the scene's background is.
    pub snr_db: f32,
    /// How many questions are also asked in real time.
    pub timed: usize,
}

impl VoiceBench {
    /// `mistake` is told of each recording that is taken for something else.
    pub fn run(self, list: &Path, mistake: impl Fn(String)) -> Result<Vec<Table>> {
        let recordings = self.read(list)?;
        let interpreter = Interpreter::open(&ModelFolder::in_home()?, [&self.scene])?;
        let interpreter =
            interpreter.with_context(|| format!("`{}` has no questions. Name another scene", self.scene.name))?;
        let mut outcomes = BTreeMap::<&str, Vec<[Request; 2]>>::new();
        let scene = Arc::new(self.scene.clone());
        for (recording, seed) in recordings.iter().zip(0..) {
            let mut samples = self.background(seed, 2 * RATE_HZ + recording.samples.len());
            mix_in(&mut samples[RATE_HZ..], &recording.samples);
            let situation =
                Situation { scene: scene.clone(), exhibit: Some(recording.exhibit), ..Situation::default() };
            let taken = taken_for(&samples, &situation, &interpreter)?;
            if taken != recording.expected {
                let text = interpreter.transcribe_recording(&samples, &situation)?;
                let [taken, expected] = [taken, recording.expected].map(|it| it.subject(&self.scene));
                mistake(format!("{}: \"{text}\" got {taken}, and not {expected}", recording.file));
            }
            for speaker in ["all", &recording.speaker].into_iter().filter(|speaker| !speaker.is_empty()) {
                outcomes.entry(speaker).or_default().push([recording.expected, taken]);
            }
        }
        let timing = (self.timed > 0).then(|| answer_time::measure(&self, &recordings, interpreter)).transpose()?;
        Ok([accuracy(&outcomes)].into_iter().chain(timing.into_iter().flatten()).collect())
    }

    fn read(&self, list: &Path) -> Result<Vec<Recording>> {
        let source = Source::open(Kind::Table, list, Path::new(""))?;
        let (table, scene) =
            (Rows::read_with_optional(&source, ["file", "exhibit", "expected", "speaker"], 1)?, &self.scene);
        let read = |row: &assets::source::Row<4>| {
            let [file, exhibit, expected, speaker] = row.cells.clone();
            let find = |noun: &str, id: &str, known: Vec<String>| {
                let found = known.iter().position(|it| it.eq_ignore_ascii_case(id));
                found.ok_or_else(|| {
                    table.error(row, format!("there is no {noun} `{id}` here: {}", suggestion(id, &known)))
                })
            };
            let exhibit = find("exhibit", &exhibit, scene.exhibits.iter().map(|it| it.id.clone()).collect())?;
            let requests = [scene.menu_at(Some(exhibit)), vec![Request::Show(exhibit), Request::Unknown]].concat();
            let expected = requests[find("question", &expected, requests.iter().map(|it| it.id(scene)).collect())?];
            let sound = read_speech(&list.with_file_name("").join(&file)).and_then(Waveform::at_speech_level);
            let samples = at_microphone_rate(&sound.map_err(|error| table.error(row, format!("{error:#}")))?);
            Ok(Recording { file, speaker, exhibit, expected, samples })
        };
        table.rows.iter().map(read).collect()
    }

    /// The scene's own, at the level that is asked for.
    pub(super) fn background(&self, seed: u64, length: usize) -> Vec<f32> {
        let (mut mixer, mut samples) = (Mixer::new(Waveform::MICROPHONE_HZ), Vec::new());
        // It takes a moment to rise.
        while samples.len() < length + RATE_HZ {
            mixer.set_soundscape(Soundscape {
                is_running: true,
                ambience: self.scene.ambience,
                seed,
                ..Soundscape::default()
            });
            samples.extend(mixer.block()[0]);
        }
        let samples = &samples[RATE_HZ..][..length];
        let amplitude = (samples.iter().map(|sample| sample * sample).sum::<f32>() / length as f32).sqrt();
        let scale = gain(Waveform::SPEECH_DB - self.snr_db) / amplitude.max(1e-6);
        samples.iter().map(|sample| sample * scale).collect()
    }
}

/// The guide does what it is asked last.
fn taken_for(samples: &[f32], situation: &Situation, interpreter: &Interpreter) -> Result<Request> {
    let (mut speech, mut taken) = (Vec::new(), Request::Unknown);
    for detection in SpeechDetector::default().push(samples, &[]) {
        match detection {
            Detection::Pauses(so_far) => speech = so_far,
            Detection::Ends => {
                if let Heard::Asks(request) = interpreter.interpret(&speech, situation, &|| true)? {
                    taken = request;
                }
            }
            Detection::Starts | Detection::GoesOn => {}
        }
    }
    Ok(taken)
}

pub(super) fn mix_in(samples: &mut [f32], added: &[f32]) {
    for (sample, added) in samples.iter_mut().zip(added) {
        *sample += added;
    }
}

/// Each outcome is what was expected, and what came of it.
fn accuracy(outcomes: &BTreeMap<&str, Vec<[Request; 2]>>) -> Table {
    let columns = &["count", "right_percent", "wrong_percent", "unanswered_percent"];
    let mut table = Table::new("answers", "What the recordings were taken for", &["speaker", "kind"], columns);
    let kind_of = |request: Request| match request {
        Request::Question(_) => "questions",
        Request::Unknown => "off_topic",
        _ => "requests",
    };
    for (speaker, outcomes) in outcomes {
        for kind in ["questions", "requests", "off_topic"] {
            let own = Vec::from_iter(outcomes.iter().filter(|[expected, _]| kind_of(*expected) == kind));
            let right = own.iter().filter(|[expected, taken]| taken == expected).count();
            let unanswered =
                own.iter().filter(|[expected, taken]| taken != expected && *taken == Request::Unknown).count();
            let percent = |count: usize| (!own.is_empty()).then(|| 100.0 * count as f64 / own.len() as f64);
            table.add(
                &[speaker, kind],
                [Some(own.len() as f64), percent(right), percent(own.len() - right - unanswered), percent(unanswered)],
            );
        }
    }
    table
}
