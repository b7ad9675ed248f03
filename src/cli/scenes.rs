//! `run` and `screenshot`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use glam::Vec3;

use super::{DisplayArgs, LocomotionArgs, values};
use app::{LoadedContent, SceneWatcher, ScreenshotOptions, Settings, screenshot};
use assets::source::{Document, Kind, Source};
use base::console::{say, warn};
use scene::Scene;
use scene::parameters::intent::IntentKind;
use scene::parameters::method::GuideMethod;

#[derive(Args)]
pub struct SceneArgs {
    /// A scene file, or a built-in scene such as standing-agents or crossing-flow
    pub scene: PathBuf,
    /// The model of intent [default: the scene's, which is atom unless it says otherwise]
    #[arg(long, value_name = "MODEL", ignore_case = true)]
    intent: Option<IntentKind>,
    /// How the guide chooses where to stand [default: the scene's, which is paval unless it says otherwise]
    #[arg(long, value_name = "METHOD", ignore_case = true)]
    guide: Option<GuideMethod>,
    /// Agents who infer interaction also stop and greet, as with the scene's `respond = true`
    #[arg(long)]
    respond: bool,
    /// Show what the guide says, as with `subtitles = true` under the scene's [speech]
    #[arg(long)]
    subtitles: bool,
    /// Decides the cast and each agent's habits [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
}

impl SceneArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn document(&self) -> Result<Document> {
        Document::parse(Source::open(Kind::Scene, &self.scene, Path::new(""))?)
    }

    pub fn open(&self) -> Result<Scene> {
        self.change(&mut self.document()?)
    }

    /// Writes the flags into the document, which then holds the scene as it is run.
    pub fn change(&self, document: &mut Document) -> Result<Scene> {
        let has_guide = document.table.contains_key("guide");
        let changes = [
            ("intent", self.intent.map(|model| format!("{model:?}").to_lowercase().into())),
            ("guide.method", self.guide.filter(|_| has_guide).map(|method| method.name().into())),
            ("respond", self.respond.then_some(true.into())),
            ("speech.subtitles", self.subtitles.then_some(true.into())),
        ];
        Scene::change(document, &changes.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect())?;
        let scene = Scene::from_document(document)?;
        super::voice::caution(&scene, &self.scene);
        if self.guide.is_some() && !has_guide {
            warn(format!("`--guide` does nothing, as `{}` has no [guide]", scene.name));
        }
        Ok(scene)
    }
}

/// Walk about in one scene. Holding the trigger for a second starts it over, and saving its file reloads it
#[derive(Args)]
#[command(after_help = "Example:\n  copresence run standing-agents --desktop --intent pedvr")]
pub struct Run {
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    display: DisplayArgs,
    #[command(flatten)]
    movement: LocomotionArgs,
    /// Open the microphone, so that you can speak to the guide or an interviewer. Nothing of it is stored
    #[arg(long)]
    listen: bool,
    /// Show each agent's belief, and your gaze cone
    #[arg(long)]
    overlay: bool,
    /// Close after this long
    #[arg(long, value_name = "S", value_parser = values::within(0.0, 86_400.0))]
    seconds: Option<f64>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let (scene, listens) = (self.scene, self.listen || self.display.microphone.is_given());
        let content = SceneWatcher::watch(move || {
            let content = LoadedContent::scene(scene.open()?, scene.seed())?.with_walks();
            Ok(if listens { content.listening() } else { content })
        })?;
        let settings = Settings {
            seconds: self.seconds,
            overlay: self.overlay,
            locomotion: self.movement.locomotion,
            ..self.display.settings()
        };
        self.display.open()?.run(Some(content), settings)
    }
}

/// Draw a scene off screen, as a scripted user sees it
#[derive(Args)]
#[command(after_help = "Example:\n  copresence screenshot crossing-flow --at 4 -o crossing.png")]
pub struct Screenshot {
    #[command(flatten)]
    scene: SceneArgs,
    /// Seconds into the scene
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = values::within(0.0, 3600.0))]
    at: f64,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: [u32; 2],
    /// Put the camera here, rather than at the user's eyes
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    from: Option<Vec3>,
    /// Aim the camera at this point
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    towards: Option<Vec3>,
    /// Show each agent's belief, and the user's gaze cone
    #[arg(long)]
    overlay: bool,
    #[command(flatten)]
    out: PngFile,
}

impl Screenshot {
    pub fn run(self) -> Result<()> {
        let Self { scene, at, size, from, towards, overlay, out } = self;
        out.write(|| {
            screenshot(scene.open()?, &ScreenshotOptions { seed: scene.seed(), at_s: at, size, from, towards, overlay })
        })
    }
}

#[derive(Args)]
pub struct PngFile {
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    out: PathBuf,
}

impl PngFile {
    /// Checks the name before it spends time on `draw`.
    pub fn write(self, draw: impl FnOnce() -> Result<image::RgbImage>) -> Result<()> {
        let out = self.out;
        ensure!(
            out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
            "`{}` is not a PNG's name. End it in .png",
            out.display()
        );
        let picture = draw()?;
        let save = || -> Result<()> {
            out.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            Ok(picture.save(&out)?)
        };
        save().with_context(|| format!("cannot write `{}`. Choose another place", out.display()))?;
        say(format!("Wrote {}", out.display()));
        Ok(())
    }
}
