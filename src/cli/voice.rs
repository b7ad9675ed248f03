//! `voice` with `voice build`, and what the other commands say of missing clips.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;

use app::ui::panel::Panel;
use assets::cast::Library;
use assets::source::{Document, Kind, Source};
use assets::voice::{Build, BuildOutcome, ClipWarning};
use base::console::{say, warn};
use scene::Scene;
use study::Study;

#[derive(Subcommand)]
pub enum Command {
    /// Have Piper speak the commentaries, lines and answers that have no clip yet, into the folder `speech` beside the scene
    #[command(after_help = "Example:\n  copresence voice build my-museum.toml")]
    Build {
        /// A scene, or a study for all of its scenes under each condition
        scene: PathBuf,
        /// The Python that has Piper [default: one that is found]
        #[arg(long, value_name = "PROGRAM")]
        python: Option<PathBuf>,
        /// Keep all the clips in this folder instead, as for the built-in ones
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    Fetch(super::voice_ask::Fetch),
    Ask(super::voice_ask::Ask),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build { scene, python, out } => build(scene, python, out),
            Self::Fetch(command) => command.run(),
            Self::Ask(command) => command.run(),
        }
    }
}

fn build(file: PathBuf, python: Option<PathBuf>, out: Option<PathBuf>) -> Result<()> {
    let document = Document::parse(Source::open_any(&[Kind::Study, Kind::Scene], &file)?)?;
    let scenes = if Kind::of(&document.table) == Kind::Study {
        let study = Study::from_source(Source { kind: Kind::Study, ..document.source })?;
        study.scenes().map(|(scene, _)| scene.clone()).collect()
    } else {
        vec![Scene::from_document(&document)?.into()]
    };
    let commentaries = || scenes.iter().flat_map(|scene: &std::sync::Arc<Scene>| scene.commentaries());
    let help = "Give an [[exhibit]] a line such as commentary = \"This is a vase.\"";
    ensure!(commentaries().next().is_some(), "`{}` has nothing to say. {help}", file.display());
    let build = Build { python: python.as_deref(), home: &Library::home()?, out: out.as_deref() };
    let count = build.run(commentaries(), |made| match made {
        BuildOutcome::Download { voice } => say(format!("Downloading the voice {voice}")),
        BuildOutcome::Clip { path, length_s } => say(format!("Wrote {} ({length_s:.1} s)", path.display())),
        BuildOutcome::Receipt { clip } => say(format!("Noted the text of {clip}")),
    })?;
    say(format!("Made {count} new, and every commentary has its clip"));
    let doubts = scenes.iter().flat_map(|scene| scene.clip_warnings(&file));
    let older = doubts.filter(|(doubt, _)| *doubt == ClipWarning::OwnIsOlderThanText);
    older.map(|(_, it)| format!("{}: {}", it.message, it.help)).collect::<BTreeSet<_>>().into_iter().for_each(warn);
    Ok(())
}

/// For a scene that is to run all the same.
pub fn caution(scene: &Scene, file: &Path) {
    let doubts = scene.clip_warnings(file);
    if scene.speech.subtitles || scene.repertoire.is_some() {
        Panel::new(None, Default::default()).and_then(|panel| panel.check_scene(scene)).unwrap_or_else(warn);
    }
    if let Some((_, problem)) = doubts.iter().find(|(doubt, _)| *doubt != ClipWarning::OwnIsOlderThanScene) {
        warn(format!("{}: {}", problem.message, problem.help));
    }
}

/// Each scene may differ by condition, but its lines are its file's.
pub fn check_study(study: &Study) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (scene, _) in study.scenes() {
        let commentaries: Vec<_> = scene.commentaries().collect();
        if !seen.insert((&scene.name, format!("{commentaries:?}"))) {
            continue;
        }
        for document in study.documents[1..].iter().filter(|document| document.source.stem() == scene.name) {
            check(scene, document, &study.documents[0].source.path)?;
        }
    }
    Ok(())
}

/// A clip that is known to be older than its text is a mistake, and any other doubt a warning.
pub fn check(scene: &Scene, document: &Document, checked: &Path) -> Result<()> {
    scene.decode_clips()?;
    let mut mistakes = Vec::new();
    for (doubt, problem) in scene.clip_warnings(checked) {
        match doubt {
            ClipWarning::Stale | ClipWarning::OwnIsOlderThanText => {
                mistakes.push(document.explain(problem).to_string())
            }
            ClipWarning::NeverBuilt | ClipWarning::OwnIsOlderThanScene => warn(document.explain(problem)),
        }
    }
    ensure!(mistakes.is_empty(), mistakes.join("\nerror: "));
    Ok(())
}
