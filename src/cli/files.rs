//! `check` and `new`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use app::characters;
use app::ui::panel::Panel;
use assets::cast::Library;
use assets::source::{Document, Kind, Source, check_writable, has_extension, is_reserved};
use base::console::{say, warn};
use scene::{Scene, map};
use sim::guide;
use sim::reach::unreachable;
use study::Study;
use study::room::RequiredWalks;
use trial::track::Track;

/// Find the mistakes in a study, a scene, a playlist or a user track, without running it
#[derive(Args)]
#[command(after_help = "Example:\n  copresence check my-study.toml")]
pub struct Check {
    /// A file, or a built-in's name
    file: PathBuf,
    /// Draw a scene from above, with all that blocks walking and sight
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let open = |kind| Source::open(kind, &self.file, Path::new(""));
        let only_scenes = || {
            ensure!(
                self.map.is_none(),
                "`{}` is not a scene, so it has no map. Give a scene, or leave out `--map`",
                self.file.display()
            );
            Ok(())
        };
        if has_extension(&self.file, "csv") {
            only_scenes()?;
            say(format!(
                "{} is a sound user track of {} s",
                self.file.display(),
                Track::read(&open(Kind::Table)?)?.end_s()
            ));
            return Ok(());
        }
        let source = open(Kind::Study).or_else(|_| open(Kind::Playlist)).or_else(|_| open(Kind::Scene));
        let document = Document::parse(source?)?;
        if is_playlist(&document) {
            only_scenes()?;
            return check_playlist(&document);
        }
        if is_study(&document) {
            only_scenes()?;
            return check_study(&Study::from_source(Source { kind: Kind::Study, ..document.source })?);
        }
        let (scene, library) = (Scene::from_document(&document)?, Library::open()?);
        // First, because the map is what explains a goal that cannot be reached.
        self.map.iter().try_for_each(|path| write_map(&scene, path))?;
        let cast = library.default_cast();
        scene.characters(&[]).try_for_each(|name| library.load(name).map(drop))?;
        scene.characters(&cast).try_for_each(|name| library.bytes(name).map(drop))?;
        check_casting([&scene], &cast, &library)?;
        scene.decode_pictures()?;
        super::voice::check(&scene, &document, &self.file)?;
        let shut: Vec<_> =
            unreachable(&scene).into_iter().map(|problem| document.explain(problem).to_string()).collect();
        ensure!(shut.is_empty(), shut.join("\nerror: "));
        guide::warnings::of(&scene).iter().for_each(warn);
        say(format!("{} is a sound scene with {} agents", self.file.display(), scene.agents.len()));
        Ok(())
    }
}

/// Tells of people who share a face. Twins of the built-in cast wear different clothes, so they get no warning.
fn check_casting<'a>(scenes: impl IntoIterator<Item = &'a Scene>, cast: &[String], library: &Library) -> Result<()> {
    let (scenes, built_in) = (Vec::from_iter(scenes), library.built_in());
    library.motion_for_study(scenes.iter().map(|scene| scene.motion_request()), None)?;
    let mut told = std::collections::BTreeSet::new();
    for scene in scenes {
        let Some(twins) = scene.twins(cast).filter(|twins| told.insert(twins.clone())) else { continue };
        let is_usual = scene.cast.is_empty() && cast == library.default_cast();
        if is_usual && scene.casting(cast, 0).iter().all(|name| built_in.contains(name)) {
            say(format!("note: {twins}"));
        } else {
            warn(twins);
        }
    }
    Ok(())
}

pub fn is_study(document: &Document) -> bool {
    let has = |key: &&str| document.table.contains_key(*key);
    ["step", "steps", "factor", "factors", "panel", "wording", "font", "gaze"].iter().any(has)
}

fn is_playlist(document: &Document) -> bool {
    let has = |key: &&str| document.table.contains_key(*key);
    ["stop", "stops", "invitation", "welcome", "farewell", "put_down_s", "idle_s"].iter().any(has)
}

/// It loads each stop, which also leaves their light in the cache.
fn check_playlist(document: &Document) -> Result<()> {
    let bill = super::demo::open(document, 0)?;
    bill.load_all()?;
    let (path, stops, minutes) =
        (document.source.path.display(), bill.playlist.stops.len(), bill.playlist.lasts_s() / 60.0);
    say(format!("{path} is a sound playlist, with {stops} stops and a tour of up to {minutes:.1} minutes"));
    Ok(())
}

fn write_map(scene: &Scene, path: &Path) -> Result<()> {
    ensure!(has_extension(path, "svg"), "`{}` is not an SVG's name. End it in .svg", path.display());
    let text = map::svg(scene)?;
    let write = || path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    write().with_context(|| format!("cannot write `{}`. Choose another place", path.display()))?;
    say(format!("Wrote {}", path.display()));
    Ok(())
}

fn check_study(study: &Study) -> Result<()> {
    Panel::for_study(study)?;
    let library = Library::open()?;
    let (cast, _) = characters(study, &library)?;
    check_casting(study.scenes().map(|(scene, _)| &**scene), &cast, &library)?;
    let named: std::collections::BTreeSet<_> =
        study.scenes().flat_map(|(scene, _)| scene.characters(&study.cast)).collect();
    named.into_iter().try_for_each(|name| library.load(name).map(drop))?;
    let mut shut = std::collections::BTreeSet::new();
    for (scene, _) in study.scenes() {
        scene.decode_pictures()?;
        shut.extend(guide::warnings::of(scene));
        shut.extend(
            unreachable(scene)
                .into_iter()
                .map(|it| format!("in the scene `{}`, at `{}`, {}: {}", scene.name, it.key, it.message, it.help)),
        );
    }
    super::voice::check_study(study)?;
    study.warnings.iter().chain(&shut).for_each(warn);
    let (trials, cycle, walk_m) = (study.plan(0).trials().count(), study.cycle(), RequiredWalks::of(study).reach_m());
    let balance =
        if cycle > 1 { format!(", and orders that balance over {cycle} participants") } else { String::new() };
    say(format!(
        "{} is a sound study, with {trials} trials a session, walks of up to {walk_m:.1} m{balance}",
        study.name
    ));
    Ok(())
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    Scene,
    Study,
    Playlist,
}

/// Write a commented scene, study or playlist to start from
#[derive(Args)]
#[command(after_help = "Example:\n  copresence new study my-study")]
pub struct New {
    #[arg(value_name = "KIND")]
    template: Template,
    /// The file's name; .toml is added
    name: PathBuf,
    /// Start from this built-in scene, study or playlist
    #[arg(long, value_name = "BUILT-IN")]
    from: Option<PathBuf>,
}

impl New {
    pub fn run(self) -> Result<()> {
        let (kind, template) = match self.template {
            Template::Scene => (Kind::Scene, include_str!("../../scenes/bundled/new-scene.toml")),
            Template::Study => (Kind::Study, include_str!("../../study/bundled/new-study.toml")),
            Template::Playlist => (Kind::Playlist, include_str!("../../playlists/bundled/new-playlist.toml")),
        };
        let path = if has_extension(&self.name, "toml") { self.name } else { self.name.with_added_extension("toml") };
        check_writable(&path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !(is_reserved(&stem) && kind.built_in().contains(&stem)),
            "`{stem}` is a built-in {}, and their data would mix. Choose another name",
            kind.noun()
        );
        let text = match &self.from {
            Some(reference) => Source::open(kind, reference, Path::new(""))?.text()?.into_owned(),
            None => template.replace("THIS-FILE.toml", &path.display().to_string().replace(char::is_control, " ")),
        };
        let write = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            File::create_new(&path)?.write_all(text.as_bytes())
        };
        write().with_context(|| format!("cannot write `{}`. Choose another name", path.display()))?;
        say(format!("Wrote {0}. Edit it, then run `copresence check {0}`", path.display()));
        Ok(())
    }
}
