//! `doctor`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::sound::{DeviceArgs, MicrophoneArgs};
use super::{HeadsetArgs, values};
use app::demo::Playlist;
use app::doctor::{SystemCheck, Workload};
use assets::source::{Document, Kind, Source};
use scene::Scene;
use study::{MicrophoneUse, Study};

/// Check the headset, its runtime, the GPU, the sound and the data folder, and say how to mend what fails
///
/// Wear the headset and hold both controllers while it runs. It exits with 1 if a check fails.
#[derive(Args)]
#[command(
    after_help = "Example:\n  copresence doctor my-study.toml\n  copresence doctor --report --data D:\\studies --sound-device index"
)]
pub struct Doctor {
    /// A study, playlist or scene. Its heaviest moment is timed, to tell whether it holds the headset's rate
    file: Option<PathBuf>,
    /// Also write copresence-report.txt, with all that a bug report needs and no participant's data
    #[arg(long)]
    report: bool,
    /// The data folder to check
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Fail unless eye tracking works
    #[arg(long)]
    eyes: bool,
    /// How long to wait for the headset to be worn and the controllers to be seen
    #[arg(long, value_name = "S", default_value_t = 20.0, value_parser = values::within(0.5, 600.0))]
    seconds: f64,
    #[command(flatten)]
    headset: HeadsetArgs,
    #[command(flatten)]
    sound: DeviceArgs,
    /// Open the microphone for four seconds, and show its level. A study that uses it does this too
    #[arg(long)]
    listen: bool,
    #[command(flatten)]
    microphone: MicrophoneArgs,
}

/// What is to be run.
#[derive(Default)]
struct Needs {
    workload: Option<Workload>,
    /// The scenes that ask for the microphone.
    listeners: Vec<Arc<Scene>>,
    cannot_do_without: bool,
}

fn needs(file: &Path, listens: bool) -> Result<Needs> {
    let document = Document::parse(Source::open_any(&[Kind::Study, Kind::Playlist, Kind::Scene], file)?)?;
    let (scenes, preset, listeners) = match Kind::of(&document.table) {
        Kind::Study => {
            let study = Study::from_source(Source { kind: Kind::Study, ..document.source })?;
            let scenes = Vec::from_iter(study.scenes().map(|(scene, _)| scene.clone()));
            let listeners = if study.microphone == MicrophoneUse::Off { Vec::new() } else { scenes.clone() };
            (scenes, Some(study.quality), listeners)
        }
        Kind::Playlist => {
            let stops = Playlist::from_document(&document)?.stops;
            let listeners = stops.iter().filter(|stop| stop.microphone).map(|stop| stop.scene.clone()).collect();
            (stops.into_iter().map(|stop| stop.scene).collect(), None, listeners)
        }
        _ => {
            let scene = Arc::new(Scene::from_document(&document)?);
            (vec![scene.clone()], None, Vec::from_iter(listens.then_some(scene)))
        }
    };
    let cannot_do_without = preset.is_some() && !listeners.is_empty();
    Ok(Needs { workload: Some(Workload { scenes, preset }), listeners, cannot_do_without })
}

impl Doctor {
    pub fn run(self) -> Result<()> {
        let listens = self.listen || self.microphone.is_given();
        let Needs { workload, listeners, cannot_do_without } =
            self.file.as_deref().map(|file| needs(file, listens)).transpose()?.unwrap_or_default();
        let check = SystemCheck {
            workload,
            microphone: (listens || cannot_do_without).then(|| self.microphone.input()),
            listeners,
            needs_models: cannot_do_without,
            writes_report: self.report,
            data: self.data,
            needs_eyes: self.eyes,
            wait_s: self.seconds,
            preferences: self.headset.preferences(),
            play_area: self.headset.play_area,
            sound: self.sound.output(),
        };
        check.run()
    }
}
