//! Asks recorded questions in real time, while the program's frames run, and times the answers.

use std::f32::consts::PI;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Optics;
use super::background_load::BackgroundLoad;
use super::voice::{RATE_HZ, Recording, VoiceBench, mix_in};
use crate::app::App;
use crate::content::{Listening, LoadedContent};
use crate::state::{AppState, StateOptions};
use animation::Viseme;
use assets::voice::Waveform;
use audio::{Input, Output};
use base::input::UserInput;
use base::space::{Placement, direction, heading};
use bench::Table;
use recognition::Interpreter;
use render::{Gpu, Renderer};
use scene::Scene;
use scene::repertoire::Request;
use sim::actions::Action;
use xr::Stereo;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 90);
/// An Index's.
const EYE_PX: [u32; 2] = [2016, 2240];
const FROM_EXHIBIT_M: f32 = 1.8;
/// Before the first question, and after each.
const FIRST_WAIT_S: usize = 6;
const WAIT_S: usize = 3;

/// The visitor stands before the exhibit, with the guide at hand.
fn staged(scene: &Scene, exhibit: usize) -> Scene {
    let (mut scene, exhibit) = (scene.clone(), &scene.exhibits[exhibit]);
    let front = direction(exhibit.place().heading_rad);
    scene.user.position = exhibit.anchor() + front * FROM_EXHIBIT_M;
    scene.user.heading_deg = heading(-front).to_degrees();
    if let Some(guide) = scene.guide_index() {
        scene.agents[guide].position = scene.user.position + front.perp();
    }
    scene
}

/// Returns the file's length, and when each question ends in it.
fn write_questions(bench: &VoiceBench, questions: &[&Recording], path: &Path) -> Result<(f64, Vec<f64>)> {
    let (mut speech, mut ends_s) = (vec![0.0; FIRST_WAIT_S * RATE_HZ], Vec::new());
    for question in questions {
        let levels_db = Waveform { samples: question.samples.clone(), rate_hz: RATE_HZ as u32 }.levels_db(0.01);
        let heard = levels_db.iter().rposition(|level_db| *level_db > Waveform::SPEECH_DB - 20.0).unwrap_or(0);
        ends_s.push(speech.len() as f64 / RATE_HZ as f64 + 0.01 * (heard + 1) as f64);
        speech.extend(question.samples.iter().chain(&[0.0; WAIT_S * RATE_HZ]));
    }
    let mut samples = bench.background(0, speech.len());
    mix_in(&mut samples, &speech);
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels: 1, sample_rate: RATE_HZ as u32, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::create(path, spec)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok((samples.len() as f64 / RATE_HZ as f64, ends_s))
}

/// How long it is until the guide's line makes its first sound, if it has one. The time of its start tells it apart.
fn guides_line(app: &App) -> Option<(f32, f64)> {
    let trial = app.state.trial()?;
    let (now, scene) = (&trial.simulation, &trial.simulation.scene);
    let timed = now.agents[now.guide?.agent].actions.latest[0]?;
    let Action::Talk(Some(line)) = timed.action else { return None };
    let (sounds_s, _) = scene.utterances[line].spoken.script.visemes.0.iter().find(|(_, it)| *it != Viseme::Sil)?;
    Some((timed.at_s, f64::from(timed.at_s + sounds_s) - trial.time_s()))
}

pub(super) fn measure(bench: &VoiceBench, recordings: &[Recording], interpreter: Interpreter) -> Result<[Table; 2]> {
    let questions = recordings.iter().filter(|it| matches!(it.expected, Request::Question(_)));
    let exhibit = questions.clone().next().context("no recording is a question. Add one, or give `--timed 0`")?.exhibit;
    let questions = Vec::from_iter(questions.filter(|it| it.exhibit == exhibit).take(bench.timed));
    let file = tempfile::Builder::new().suffix(".wav").tempfile()?;
    let (length_s, ends_s) = write_questions(bench, &questions, file.path())?;
    let (scene, gpu, optics) = (staged(&bench.scene, exhibit), Gpu::open()?, Optics::typical(EYE_PX, Stereo::PerEye));
    let background = BackgroundLoad::start(&scene)?;
    let content =
        LoadedContent { listening: Listening::Ready(Some(Arc::new(interpreter))), ..LoadedContent::scene(scene, 0)? };
    let options = StateOptions { microphone: Input::File(file.path().into()), ..StateOptions::off_screen() };
    let mut renderer = Renderer::new(&gpu, optics.format, 1, EYE_PX[1]);
    renderer.probes.is_dry = gpu.is_software();
    let (mut app, targets) =
        (App::new(AppState::new(Some(content), options)?, renderer, Output::Muted, false), optics.targets(&gpu));

    let (mut due, mut opened) = (Instant::now(), None::<Instant>);
    let (mut latest, mut delays_s, mut frames_ms) = (due, vec![None; ends_s.len()], [Vec::new(), Vec::new()]);
    let mut line_began_s = None;
    // Ahead is -z in a play area.
    let input = UserInput::standing(Placement { heading_rad: PI, ..Placement::default() });
    while opened.is_none_or(|opened| opened.elapsed().as_secs_f64() < length_s) {
        let dt = std::mem::replace(&mut latest, Instant::now()).elapsed();
        app.state.open_ready_content(app.time_s(), || None)?;
        app.advance(dt.as_secs_f64(), &input, 0, "")?;
        background.play(app.presenter.soundscape(&app.state));
        app.draw(&optics.eyes(&input.head), &targets);
        gpu.wait();
        opened = opened.or(app.state.microphone_hears_speech.map(|_| latest));
        let time_s = opened.map_or(0.0, |opened| (latest - opened).as_secs_f64());
        if let Some(question) = ends_s.iter().rposition(|end_s| *end_s < time_s) {
            frames_ms[usize::from(delays_s[question].is_none())].push(1e3 * due.elapsed().as_secs_f64());
            if let Some((began_s, in_s)) = guides_line(&app).filter(|(began_s, _)| Some(*began_s) != line_began_s) {
                line_began_s = Some(began_s);
                delays_s[question].get_or_insert(time_s + in_s - ends_s[question]);
            }
        }
        due = (due + FRAME).max(Instant::now());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    background.finish()?;
    Ok(tables(delays_s, frames_ms))
}

fn median_and_most(mut values: Vec<f64>) -> [Option<f64>; 2] {
    values.sort_by(f64::total_cmp);
    [values.get(values.len() / 2).copied(), values.last().copied()]
}

fn tables(delays_s: Vec<Option<f64>>, frames_ms: [Vec<f64>; 2]) -> [Table; 2] {
    let title = "From a question's last sound to the answer's first";
    let mut delays = Table::new("delay", title, &["answers"], &["asked", "answered", "median_s", "longest_s"]);
    let answered = Vec::from_iter(delays_s.iter().flatten().copied());
    let counts = [delays_s.len(), answered.len()].map(|count| Some(count as f64));
    delays.add(&["all"], [counts, median_and_most(answered)].concat());
    let title = "From when a frame at 90 Hz was due until it was done";
    let mut frames = Table::new("frames", title, &["while"], &["count", "late", "median_ms", "longest_ms"]);
    for (name, times_ms) in ["otherwise", "recognising"].into_iter().zip(frames_ms) {
        let late = times_ms.iter().filter(|time_ms| **time_ms > 1e3 * FRAME.as_secs_f64()).count();
        frames
            .add(&[name], [[times_ms.len(), late].map(|count| Some(count as f64)), median_and_most(times_ms)].concat());
    }
    [delays, frames]
}
