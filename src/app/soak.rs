//! A demo played by simulated visitors, off screen and faster than real time, to see whether its memory grows.

use std::time::Duration;

use anyhow::{Context, Result};

use super::director::AppState;
use super::hearing::Hearing;
use super::show::Show;
use super::{DemoContent, LoadedContent};
use crate::demo::stranger::Strangers;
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

pub fn soak(bill: DemoContent, locomotion: &AllowedLocomotion, minutes: f64) -> Result<()> {
    let (gpu, mut strangers) = (Gpu::open()?, Strangers::new(bill.seed, bill.playlist.lasts_s()));
    let mut director = AppState::new(Some(LoadedContent::demo(bill)?), Default::default(), true)?;
    director.locomotion.clone_from(locomotion);
    let renderer = Renderer::new(&gpu, COLOR, 1, SIZE[1]);
    let mut show = Show::new(director, renderer, Hearing::new(Output::Muted), true)?;
    let target = gpu.device.create_texture(&texture_descriptor(SIZE, 1, COLOR, wgpu::TextureUsages::RENDER_ATTACHMENT));
    let (target, mut used_mb) = (target.create_view(&Default::default()), Vec::new());
    for frame in 0..(minutes * 60.0 / FRAME_S) as u64 {
        show.director.open_what_is_ready(show.time_s, || None)?;
        // Time runs fast here, and must not run away from the loader.
        while show.director.waits_for_a_stop()? {
            std::thread::sleep(Duration::from_millis(10));
        }
        let input = strangers.input(show.time_s);
        show.advance(FRAME_S, &input, 0, "")?;
        if frame % DRAWN_EVERY == 0 {
            let mut encoder = gpu.encoder();
            show.draw(&mut encoder, &[Eye::flat(input.head, SIZE)], std::slice::from_ref(&target));
            gpu.queue.submit([encoder.finish()]);
            show.draw_for_onlookers(&target);
        }
        if frame % MEASURED_EVERY == 0 {
            // What has been let go of is freed only once the GPU is through with it.
            gpu.queue.submit([]);
            gpu.wait();
            let used = memory_stats::memory_stats().context("this system does not tell how much memory is in use")?;
            used_mb.push(used.physical_mem as f64 / 1e6);
        }
    }
    drop(show);
    let mut table = Table::new("memory", "\nResident memory", &["minutes"], &["least_mb", "mean_mb", "most_mb"]);
    let samples = used_mb.len().div_ceil(PERIODS);
    for (period, used_mb) in used_mb.chunks(samples).enumerate() {
        let minute = |sample: usize| (period * samples + sample) as f64 * MEASURED_EVERY as f64 * FRAME_S / 60.0;
        let [least, most] = [f64::min, f64::max].map(|pick| used_mb.iter().copied().reduce(pick));
        let mean = used_mb.iter().sum::<f64>() / used_mb.len() as f64;
        table.add(&[&format!("{:.1} to {:.1}", minute(0), minute(used_mb.len()))], [least, Some(mean), most]);
    }
    say(format!("{}Simulated visitors: {}. Drawn on {}.", table.text(), strangers.count, gpu.name()));
    Ok(())
}
