//! `simulate`: a trial's files, with no GPU.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::scenes::SceneArgs;
use super::values;
use assets::cast::Library;
use assets::source::{Asset, Document, Kind, Source, check_writable};
use base::clock::{TICK_HZ, Ticker, seconds};
use base::console::say;
use base::input::UserInput;
use scene::{Scene, character_labels};
use study::storage::{JOURNAL, TrialOrigin, extension_cells, measure_cells, own_cells};
use trial::event::Event;
use trial::files::text_cell;
use trial::files::{TrialFiles, csv_line};
use trial::recording::read_events;
use trial::scripted::{Gait, ScriptedUser, talk};
use trial::track::{LONGEST_S, Track};
use trial::{Ending, Trial};

/// Play a scene with a scripted or recorded user, and write the trial's files
///
/// A recorded trial's folder in the place of the scene plays its walk again, with its scene, condition and seed.
#[derive(Args)]
#[command(after_help = "Example:\n  copresence simulate standing-agents --intent pedvr --out pedvr-run\n  \
    copresence simulate data/atom/P01/session-1/trial-03-attempt-1 --intent joint --out what-if")]
pub struct Simulate {
    #[command(flatten)]
    scene: SceneArgs,
    /// A walk with the columns time_s,x,z,heading_deg, such as a trial's user.csv
    #[arg(long, value_name = "TRACK.csv")]
    user: Option<PathBuf>,
    /// How long to run [default: to the track's or the game's end, else until the user has come up to the target, else 60]
    #[arg(long, value_name = "S", value_parser = values::within(0.0, LONGEST_S))]
    seconds: Option<f64>,
    /// The frame rate that drives the 90 Hz ticks; it changes no result
    #[arg(long, value_name = "N", default_value_t = 90.0, value_parser = values::within(1.0, 1000.0))]
    fps: f64,
    /// The folder for user.csv, agents.csv, events.csv and trial.csv
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// What a scene has from a session's copies, and a replay of its simulation could find nowhere else.
fn borrowed(scene: &Scene) -> Result<Vec<Asset>> {
    let copies = &scene.lookup.copies;
    if copies.is_empty() {
        return Ok(Vec::new());
    }
    let (library, mut assets) = (Library::open()?.with_copies(copies.clone()), scene.assets()?);
    let labels = character_labels([scene].into_iter(), &[]);
    assets.extend(labels.iter().filter_map(|(name, label)| library.asset(name, label).ok()));
    assets.retain(|asset| !asset.is_built_in);
    Ok(assets)
}

impl Simulate {
    /// The scene before the flags, with the trial that it and the seed are taken from.
    fn stage(&self) -> Result<(Document, Option<TrialOrigin>)> {
        let named = &self.scene.scene;
        if named.is_dir() && Source::open(Kind::Scene, named, Path::new("")).is_err() {
            let origin = TrialOrigin::open(named)?;
            let stage = || {
                let document = origin.document(None)?;
                origin.difference(&Scene::from_document(&document)?).map_or(Ok(document), |why| bail!(why))
            };
            let help = "To use other models or clips, give the scene's file, and the trial's user.csv as `--user`";
            let document = stage().with_context(|| format!("cannot stage `{}`. {help}", origin.scene))?;
            return Ok((document, Some(origin)));
        }
        let mut document = self.scene.document()?;
        let origin = self.recorded()?.filter(|origin| origin.scene.eq_ignore_ascii_case(&document.source.stem()));
        origin.iter().try_for_each(|origin| origin.apply_changes(&mut document))?;
        Ok((document, origin))
    }

    /// The trial whose own walk `--user` is.
    fn recorded(&self) -> Result<Option<TrialOrigin>> {
        let track = self.user.as_ref().filter(|path| path.ends_with(TrialFiles::NAMES[0]));
        track.and_then(|path| path.parent()).map_or(Ok(None), TrialOrigin::find)
    }

    fn track(&self, origin: Option<&TrialOrigin>) -> Result<Option<Source>> {
        match (&self.user, self.recorded()?.as_ref().or(origin.filter(|_| self.user.is_none()))) {
            (_, Some(origin)) => origin.sheet(TrialFiles::NAMES[0]).map(Some),
            (Some(path), None) => Source::open(Kind::Table, path, Path::new("")).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// When the operator fired rules and the user spoke, if the walk is that of the trial which is staged.
    fn recorded_cues(&self, origin: Option<&TrialOrigin>, scene: &Scene) -> Result<Vec<(u64, Event)>> {
        let is_own_walk = self.user.is_none() || self.recorded()?.is_some();
        let has_cues = is_own_walk && (scene.experiment.operator_rules().next().is_some() || scene.listens());
        let Some(origin) = origin.filter(|_| has_cues) else { return Ok(Vec::new()) };
        let events = read_events(&origin.sheet(TrialFiles::NAMES[2])?, scene)?.into_iter();
        let events = events.filter_map(|it| Some((it.tick, it.event?)));
        Ok(events.filter(|(_, event)| matches!(event, Event::Rule(_) | Event::User(_))).collect())
    }

    pub fn run(self) -> Result<()> {
        let (mut document, origin) = self.stage()?;
        let (scene, source) = (Arc::new(self.scene.change(&mut document)?), self.track(origin.as_ref())?);
        let track = source.as_ref().map(Track::read).transpose()?;
        let seed = self.scene.seed.or(origin.as_ref().map(|origin| origin.seed)).unwrap_or(0);
        let cues = self.recorded_cues(origin.as_ref(), &scene)?;
        if let Some(origin) = origin {
            say(format!("Recorded trial: {}. Seed {seed}.", origin.caption));
            if origin.is_from_another_program()? {
                say(
                    "Another build recorded it, so compare a what-if with a simulation that has no flags, and not with the recording.",
                );
            }
        }
        let ending = match self.seconds.or(track.as_ref().map(Track::end_s)) {
            Some(after_s) => Ending { after_s: Some(after_s), ..Ending::default() },
            None if scene.game.is_some() => Ending { game: true, ..Ending::default() },
            None => Ending { after_s: Some(60.0), ..Ending::at_target() },
        };
        self.clear_folder(source.as_ref().map(|source| &*source.path))?;
        TrialOrigin::keep(&self.out, &mut document, &scene, &borrowed(&scene)?)?;
        let mut files = TrialFiles::new(&self.out, scene.agents.iter().map(|agent| agent.id.clone()).collect());
        let mut trial = Trial::new(scene.clone(), seed, ending);
        let mut script = ScriptedUser::for_trial(&trial, Gait::real(seed), seed);
        let mut ticker = Ticker::default();
        for tick in (0u64..).flat_map(|frame| ticker.due(frame as f64 / self.fps)) {
            let input = match &track {
                Some(track) => track.input(tick),
                None if tick == 0 => UserInput::standing(script.place),
                None => script.input(&trial),
            };
            let scripted = ScriptedUser::cue(&trial).filter(|_| track.is_none()).map(Event::Rule);
            for event in cues.iter().filter(|(due, _)| *due == tick).map(|(_, event)| *event).chain(scripted) {
                match event {
                    Event::Rule(rule) => trial.cue(rule),
                    Event::User(event) => trial.asking.reenact(event),
                    _ => {}
                }
            }
            if track.is_none() {
                talk(&mut trial);
            }
            files.add(seconds(tick), &trial.tick(&input));
            if let Some(paused) = track.as_ref().and_then(|track| track.pause_after(tick)) {
                files.add(seconds(tick), &trial.pause(&paused));
            }
            if trial.outcome.is_some() || tick.is_multiple_of(10 * TICK_HZ) {
                files.sync()?;
            }
            if trial.outcome.is_some() {
                break;
            }
        }
        self.summarise(&trial)
    }

    /// An earlier simulation is replaced. A participant's recording never is.
    fn clear_folder(&self, track: Option<&Path>) -> Result<()> {
        let (out, remedy) = (self.out.display(), "Choose another folder for `--out`");
        check_writable(&self.out)?;
        fs::create_dir_all(&self.out).with_context(|| format!("cannot make `{out}`. {remedy}"))?;
        let folder = dunce::canonicalize(&self.out)?;
        let files = TrialFiles::NAMES.map(|name| folder.join(name));
        ensure!(!folder.join(JOURNAL).exists(), "`{out}` holds a participant's session. {remedy}");
        let in_session = folder.parent().is_some_and(|parent| parent.join(JOURNAL).exists());
        ensure!(!(in_session && files[0].exists()), "`{out}` holds a participant's trial. {remedy}");
        let track = track.and_then(|track| dunce::canonicalize(track).ok());
        ensure!(
            track.is_none_or(|track| !files.contains(&track)),
            "the track in `{out}` would be overwritten. {remedy}"
        );
        let mut earlier = files.iter().filter(|file| file.exists());
        earlier.try_for_each(|file| {
            fs::remove_file(file).with_context(|| format!("cannot replace `{}`. {remedy}", file.display()))
        })
    }

    fn summarise(&self, trial: &Trial) -> Result<()> {
        let (scene, measures) = (&trial.simulation.scene, trial.measures());
        let mut cells = vec![
            ("scene", text_cell(&scene.name)),
            ("intent", format!("{:?}", scene.intent).to_lowercase()),
            ("seed", trial.simulation.seed.to_string()),
            ("simulated", "1".into()),
            ("outcome", trial.outcome.map(|outcome| outcome.name()).unwrap_or_default()),
        ];
        cells.extend([measure_cells(&measures), extension_cells(&measures)].concat());
        cells.push(("scene_file", if scene.lookup.copies.is_empty() { scene.own_file() } else { String::new() }));
        let (mut names, mut values): (Vec<_>, Vec<_>) =
            cells.into_iter().map(|(name, value)| (name.to_owned(), value)).unzip();
        for (mut name, value) in own_cells(scene, &measures) {
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "list_");
            }
            names.push(name);
            values.push(value);
        }
        let path = self.out.join(TrialOrigin::SUMMARY);
        fs::write(&path, [csv_line(names), csv_line(values)].concat())
            .with_context(|| format!("cannot write `{}`", path.display()))?;
        let bystanders = if measures.bystanders_looked == 1 { "bystander" } else { "bystanders" };
        let (duration_s, looked, look_s) = (measures.duration_s, measures.bystanders_looked, measures.bystander_look_s);
        if let Some(guide) = &measures.guide {
            let (method, exhibits, walked_m) = (&guide.method, guide.exhibits_visited, guide.walked_m);
            say(format!("Under {method} the guide walked {walked_m:.1} m, and came to {exhibits} exhibits."));
        }
        say(format!(
            "Simulated {duration_s:.2} s, in which {looked} {bystanders} looked at the user, for {look_s:.2} s in all. Wrote {}",
            self.out.display()
        ));
        Ok(())
    }
}
