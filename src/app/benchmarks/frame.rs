//! `bench frame`: a trial in stereo with no headset, recorded and heard as in a session, and timed stage by stage.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use glam::Vec3;
use image::RgbImage;

use super::background_load::BackgroundLoad;
use super::figures::{self, FrameFigures, LoadFigures};
use super::gpu_timer::GpuTimer;
use crate::background::with_spare_cores;
use crate::scene_assets::SceneAssets;
use crate::scene_view::{FrameView, SceneView};
use assets::cast::Library;
use base::clock::{Ticker, seconds};
use base::input::UserInput;
use base::preset::Preset;
use base::space::Pose;
use bench::Table;
use render::{COLOR, Eye, Gpu, Renderer, read_layer, texture_descriptor};
use scene::Scene;
use scene::mesh::Mesh;
use trial::scripted::ScriptedUser;
use trial::{Ending, Trial};
use xr::Stereo;

/// About an Index's, for the left eye: the tangents to the left, right, bottom and top.
const LEFT_EDGES: [f32; 4] = [-1.39, 1.13, -1.4, 1.4];
const BETWEEN_EYES_M: f32 = 0.064;
/// Frames that are not counted, while buffers grow and the driver settles.
const WARM_UP_FRAMES: u64 = 10;

/// The headset and the stretch of time that `bench frame` simulates.
pub struct FrameBench {
    pub size: [u32; 2],
    pub hz: f64,
    /// The scene's time at the first frame.
    pub at_s: f64,
    pub seconds: f64,
    pub preset: Preset,
    pub stereo: Stereo,
    pub seed: u64,
}

pub struct Results {
    pub gpu: String,
    /// Its times say nothing of a graphics card's, so there are none.
    pub is_software: bool,
    pub tables: Vec<Table>,
    /// Both eyes of the last frame, side by side.
    pub picture: RgbImage,
}

fn eyes(head: &Pose) -> [Eye; 2] {
    let [left, right, bottom, top] = LEFT_EDGES;
    [(-0.5, LEFT_EDGES), (0.5, [-right, -left, bottom, top])].map(|(side, edges)| {
        let position = head.position + head.rotation * Vec3::X * side * BETWEEN_EYES_M;
        Eye { pose: Pose { position, ..*head }, edges }
    })
}

/// Milliseconds since the last call.
fn lap(since: &mut Instant) -> f64 {
    1e3 * std::mem::replace(since, Instant::now()).elapsed().as_secs_f64()
}

impl FrameBench {
    /// `open` reads the scene, which counts towards its loading.
    pub fn run(&self, open: impl FnOnce() -> Result<Scene> + Send) -> Result<Results> {
        let gpu = Gpu::open_with(Gpu::STEREO_FEATURES | Gpu::TIMING_FEATURES)?;
        let has_multiview = gpu.device.features().contains(Gpu::STEREO_FEATURES);
        let layers = self.stereo.layers();
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        ensure!(layers == 1 || has_multiview, "`{}` cannot draw both eyes at once. Add `--stereo per-eye`", gpu.name());
        let plan = texture_descriptor(self.size, layers, COLOR, usage | wgpu::TextureUsages::COPY_SRC);
        let targets: Vec<_> =
            (0..2 / layers).map(|_| gpu.device.create_texture(&plan).create_view(&Default::default())).collect();
        let mut renderer = Renderer::new(&gpu, COLOR, layers, self.size[1]);
        let timer = GpuTimer::new(&gpu);
        renderer.preset = self.preset;
        renderer.timestamps = timer.as_ref().map(GpuTimer::queries);
        let mut scene_view = SceneView::new(&mut renderer);

        let mut load = LoadFigures::default();
        let mut since = Instant::now();
        let (mut trial, cast, assets) = with_spare_cores(|| self.load(open))?;
        load.loader_s = lap(&mut since) / 1e3;
        scene_view.receive(&mut renderer, assets);
        while scene_view.is_uploading() {
            since = Instant::now();
            scene_view.upload_some(&mut renderer, (1.0 / self.hz) as f32);
            gpu.queue.submit([]);
            if !gpu.is_software() {
                load.upload_ms.push(lap(&mut since));
            }
            gpu.wait();
        }
        let frames =
            self.play(&mut trial, &cast, (&mut scene_view, &mut renderer), &targets, timer.as_ref(), &mut load)?;

        let mut picture = RgbImage::new(2 * self.size[0], self.size[1]);
        for eye in 0..2 {
            let seen = read_layer(&gpu, targets[(eye / layers) as usize].texture(), eye % layers)?;
            image::imageops::replace(&mut picture, &seen, (eye * self.size[0]).into(), 0);
        }
        let gpu_bytes = gpu.device.generate_allocator_report().map(|report| report.total_allocated_bytes);
        let tables = figures::tables(&frames, &load, self.hz, gpu_bytes);
        Ok(Results { gpu: gpu.name(), is_software: gpu.is_software(), tables, picture })
    }

    fn load(&self, open: impl FnOnce() -> Result<Scene>) -> Result<(Trial, Vec<String>, SceneAssets)> {
        let library = Library::open()?;
        let mut scene = open()?;
        for agent in scene.agents.iter_mut().step_by(10) {
            agent.talk(self.at_s as f32, self.seconds as f32 + 1.0);
        }
        let cast = scene.casting(&library.default_cast(), self.seed);
        let mut assets = SceneAssets::new(library.motion_for(scene.motion_request())?);
        assets.add(&library, &scene, cast.clone())?;
        Ok((Trial::new(Arc::new(scene), self.seed, Ending::default()), cast, assets))
    }

    /// Time moves on by one frame for each, however long the GPU takes.
    fn play(
        &self,
        trial: &mut Trial,
        cast: &[String],
        (scene_view, renderer): (&mut SceneView, &mut Renderer),
        targets: &[wgpu::TextureView],
        timer: Option<&GpuTimer>,
        load: &mut LoadFigures,
    ) -> Result<Vec<FrameFigures>> {
        let gpu = renderer.gpu.clone();
        let dt_s = 1.0 / self.hz;
        let mut user = ScriptedUser::new(&trial.simulation.scene, trial.simulation.seed);
        let mut ticker = Ticker::default();
        for _ in ticker.due(self.at_s) {
            trial.tick(&UserInput::standing(user.step(&trial.simulation)));
        }
        let background = BackgroundLoad::start(&trial.simulation.scene)?;
        let mut frames = Vec::new();
        let count = WARM_UP_FRAMES + (self.seconds * self.hz).ceil() as u64;
        for number in 0..count {
            // Software takes seconds over a frame, and on the cores that are being timed.
            let is_drawn = !gpu.is_software() || number + 1 == count;
            let time_s = self.at_s + number as f64 * dt_s;
            let began = Instant::now();
            let mut frame = FrameFigures::default();
            let mut since = began;
            for tick in ticker.due(time_s) {
                let input = UserInput::standing(user.step(&trial.simulation));
                background.record(seconds(tick), trial.tick(&input));
            }
            frame.ticks_ms = lap(&mut since);
            let input = UserInput::standing(user.place);
            scene_view.update(Some((&trial.simulation, cast)), ticker.share(time_s), input.head.position, dt_s as f32);
            scene_view.update_user(&input, true, None, dt_s as f32);
            frame.bodies_ms = lap(&mut since);
            background.play(scene_view.soundscape(&trial.simulation, input.head));
            frame.sound_ms = lap(&mut since);
            let view = FrameView { eyes: &eyes(&input.head), props: &Mesh::default(), panel: None };
            scene_view.compose(renderer, view, &targets[0], |renderer, list| {
                frame.posing_ms = lap(&mut since);
                let mut encoder = gpu.encoder();
                renderer.draw(&mut encoder, list, targets);
                if let Some(timer) = timer {
                    timer.resolve(&mut encoder);
                }
                gpu.queue.submit(Some(encoder.finish()).filter(|_| is_drawn));
                frame.drawing_ms = lap(&mut since);
            });
            gpu.wait();
            let gpu_ms = timer.map(|timer| timer.read(&gpu)).transpose()?;
            frame.gpu_ms = gpu_ms.filter(|_| !gpu.is_software());
            frame.stats = renderer.stats;
            load.note(number, &frame);
            if number >= WARM_UP_FRAMES {
                frames.push(frame);
            }
            std::thread::sleep(Duration::from_secs_f64(dt_s).saturating_sub(began.elapsed()));
        }
        background.finish()?;
        Ok(frames)
    }
}
