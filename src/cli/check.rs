//! `check`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use analysis::words::{and_list, plural};
use app::characters;
use app::ui::panel::Panel;
use assets::cast::Library;
use assets::source::{Document, Kind, Source, has_extension};
use base::console::{say, warn};
use scene::{Scene, map};
use sim::guide;
use sim::reach::unreachable;
use study::allocator::Allocator;
use study::room::RequiredWalks;
use study::{Questionnaire, Study};
use trial::track::Track;

/// Find the mistakes in a study, a scene, a playlist, a questionnaire or a user track, without running it
#[derive(Args)]
#[command(after_help = "Example:\n  copresence check my-study.toml")]
pub struct Check {
    /// A file, or a built-in's name. Your own file goes before a built-in of the same name
    file: PathBuf,
    /// Draw a scene from above, with all that blocks walking and sight
    #[arg(long, value_name = "FILE.svg")]
    map: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        if has_extension(&self.file, "csv") {
            self.refuse_map()?;
            let track = Track::read(&Source::open(Kind::Table, &self.file, Path::new(""))?)?;
            say(format!("{} is a sound user track of {} s", self.file.display(), track.end_s()));
            return Ok(());
        }
        let document = Document::parse(Source::open_any(
            &[Kind::Study, Kind::Playlist, Kind::Questionnaire, Kind::Scene],
            &self.file,
        )?)?;
        match Kind::of(&document.table) {
            Kind::Playlist => {
                self.refuse_map()?;
                check_playlist(&document)
            }
            Kind::Study => {
                self.refuse_map()?;
                check_study(&Study::from_source(Source { kind: Kind::Study, ..document.source })?)
            }
            Kind::Questionnaire => {
                self.refuse_map()?;
                let versions = Questionnaire::read_all(&document)?;
                versions
                    .iter()
                    .filter_map(|version| version.untranslated.as_ref())
                    .chain(&versions[0].doubt)
                    .for_each(warn);
                say(format!(
                    "{} is a sound questionnaire with {}",
                    self.file.display(),
                    plural(versions[0].items.len(), "item")
                ));
                Ok(())
            }
            _ => self.check_scene(&document),
        }
    }

    fn refuse_map(&self) -> Result<()> {
        ensure!(
            self.map.is_none(),
            "`{}` is not a scene, so it has no map. Give a scene, or leave out `--map`",
            self.file.display()
        );
        Ok(())
    }

    fn check_scene(&self, document: &Document) -> Result<()> {
        let (scene, library) = (Scene::from_document(document)?, Library::open()?);
        scene.check_rules_can_fire(None).map_err(|problem| document.explain(problem))?;
        // First, because the map is what explains a goal that cannot be reached.
        if let Some(path) = &self.map {
            write_map(&scene, path)?;
        }
        let cast = library.default_cast();
        for name in scene.characters(&[]) {
            library.load(name)?;
        }
        for name in scene.characters(&cast) {
            library.bytes(name)?;
        }
        check_casting([&scene], &cast, &library)?;
        scene.decode_pictures()?;
        if scene.repertoire.is_some() {
            Panel::new(None, Default::default())?.check_scene(&scene).unwrap_or_else(warn);
        }
        super::voice::check(&scene, document, &self.file)?;
        let walled_off: Vec<_> =
            unreachable(&scene).into_iter().map(|problem| document.explain(problem).to_string()).collect();
        ensure!(walled_off.is_empty(), walled_off.join("\nerror: "));
        guide::warnings::of(&scene).iter().for_each(warn);
        say(format!("{} is a sound scene with {} agents", self.file.display(), scene.agents.len()));
        Ok(())
    }
}

/// Tells of people who share a face. Twins of the built-in cast wear different clothes, so they get no warning.
fn check_casting<'a>(scenes: impl IntoIterator<Item = &'a Scene>, cast: &[String], library: &Library) -> Result<()> {
    let (scenes, built_in) = (Vec::from_iter(scenes), library.built_in());
    library.motion_for_study(scenes.iter().map(|scene| scene.motion_request()), None)?;
    let mut told = BTreeSet::new();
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

/// It loads each stop, which also leaves their light in the cache.
fn check_playlist(document: &Document) -> Result<()> {
    let demo = super::demo::open(document, 0)?;
    demo.load_all()?;
    let (path, stops, minutes) =
        (document.source.path.display(), demo.playlist.stops.len(), demo.playlist.lasts_s() / 60.0);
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
    let named: BTreeSet<_> = study.scenes().flat_map(|(scene, _)| scene.characters(&study.cast)).collect();
    for name in named {
        library.load(name)?;
    }
    let mut warnings = BTreeSet::new();
    for (scene, _) in study.scenes() {
        scene.decode_pictures()?;
        warnings.extend(guide::warnings::of(scene));
        warnings.extend(
            unreachable(scene)
                .into_iter()
                .map(|it| format!("in the scene `{}`, at `{}`, {}: {}", scene.name, it.key, it.message, it.help)),
        );
    }
    super::voice::check_study(study)?;
    study.warnings.iter().chain(&warnings).for_each(warn);
    let (cycle, walk_m, mut allocator) = (study.cycle(), RequiredWalks::of(study).reach_m(), Allocator::new(study));
    let mut trials_at = |visit| {
        allocator.visit = visit;
        plural(allocator.unnumbered_plan(0).trials().count(), "trial")
    };
    let trials = match study.visit_count() {
        1 => format!("{} a session", trials_at(1)),
        visits => and_list(&Vec::from_iter((1..=visits).map(|visit| format!("{} at visit {visit}", trials_at(visit))))),
    };
    let balance =
        if cycle > 1 { format!(", and orders that balance over {cycle} participants") } else { String::new() };
    say(format!("{} is a sound study, with {trials}, walks of up to {walk_m:.1} m{balance}", study.name));
    Ok(())
}
