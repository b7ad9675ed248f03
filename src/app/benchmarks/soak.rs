//! A demo played by simulated visitors, off screen and faster than real time, to see whether its memory grows.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::app::App;
use crate::content::LoadedContent;
use crate::demo::{DemoContent, SimulatedVisitors};
use crate::state::{AppState, StateOptions};
use audio::Output;
use base::console::say;
use base::locomotion::AllowedLocomotion;
use bench::Table;
use render::{COLOR, Eye, Gpu, Renderer, texture_descriptor};

/// The agents tick at their usual rate.
const FRAME_S: f64 = 1.0 / 30.0;
/// In frames.
const MEASURED_EVERY: u64 = 150;
const DRAWN_EVERY: u64 = 900;
const SIZE: [u32; 2] = [320, 180];
const PERIODS: usize = 6;

pub fn soak_test(demo: DemoContent, locomotion: &AllowedLocomotion, minutes: f64) -> Result<()> {
    let gpu = Gpu::open()?;
    let mut visitors = SimulatedVisitors::new(demo.seed, demo.playlist.lasts_s());
    let options = StateOptions { locomotion: locomotion.clone(), ..StateOptions::off_screen() };
    let state = AppState::new(Some(LoadedContent::demo(demo)?), options)?;
    let renderer = Renderer::new(&gpu, COLOR, 1, SIZE[1]);
    let mut app = App::new(state, renderer, Output::Muted, true);
    let target = gpu.device.create_texture(&texture_descriptor(SIZE, 1, COLOR, wgpu::TextureUsages::RENDER_ATTACHMENT));
    let target = target.create_view(&Default::default());
    let mut used_mb = Vec::new();
    for frame in 0..(minutes * 60.0 / FRAME_S) as u64 {
        app.state.open_ready_content(app.time_s(), || None)?;
        // Time runs fast here, and must not run away from the loader.
        while app.state.is_waiting_for_stop()? {
            std::thread::sleep(Duration::from_millis(10));
        }
        let input = visitors.input(app.time_s());
        app.advance(FRAME_S, &input, 0, "")?;
        if frame % DRAWN_EVERY == 0 {
            app.draw(&[Eye::flat(input.head, SIZE)], &[target.clone().into()]);
            app.draw_spectator_view(&target);
        }
        if frame % MEASURED_EVERY == 0 {
            // What has been let go of is freed only once the GPU is through with it.
            gpu.queue.submit([]);
            gpu.wait();
            let used = memory_stats::memory_stats().context("this system does not tell how much memory is in use")?;
            used_mb.push(used.physical_mem as f64 / 1e6);
        }
    }
    drop(app);
    let mut table = Table::new("memory", "\nResident memory", &["minutes"], &["least_mb", "mean_mb", "most_mb"]);
    let samples = used_mb.len().div_ceil(PERIODS);
    for (period, used_mb) in used_mb.chunks(samples).enumerate() {
        let minute = |sample: usize| (period * samples + sample) as f64 * MEASURED_EVERY as f64 * FRAME_S / 60.0;
        let [least, most] = [f64::min, f64::max].map(|pick| used_mb.iter().copied().reduce(pick));
        let mean = used_mb.iter().sum::<f64>() / used_mb.len() as f64;
        table.add(&[&format!("{:.1} to {:.1}", minute(0), minute(used_mb.len()))], [least, Some(mean), most]);
    }
    say(format!("{}Simulated visitors: {}. Drawn on {}.", table.text(), visitors.count, gpu.name()));
    Ok(())
}
