//! Benchmarks of the models. They count simulated seconds, so a seed gives the same figures on any run.
//! Those that tell a cost are handed a clock.

pub mod counterflow;
mod crosswalk;
pub mod crowd;
pub mod figure;
pub mod fit;
pub mod flow;
pub mod gaze;
pub mod guide;
pub mod intent;
mod layouts;
pub mod noise;
mod paper;
pub mod recorded;
pub mod sidekick;
mod stroller;
mod table;
#[cfg(test)]
mod tests;
pub mod walk;
pub mod walking;

pub use crosswalk::crosswalk_with;
pub use table::Table;

fn mean(values: impl IntoIterator<Item = f32>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0u32), |(sum, count), value| (sum + f64::from(value), count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
