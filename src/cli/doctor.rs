//! `doctor`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::sound::DeviceArgs;
use super::{HeadsetArgs, values};
use app::doctor::SystemCheck;

/// Check the headset, its runtime, the GPU, the sound and the data folder, and say how to mend what fails
///
/// Wear the headset and hold both controllers while it runs. It exits with 1 if a check fails.
#[derive(Args)]
#[command(after_help = "Example:\n  copresence doctor --data D:\\studies --sound-device index")]
pub struct Doctor {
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
}

impl Doctor {
    pub fn run(self) -> Result<()> {
        let Self { data, eyes, seconds, headset, sound } = self;
        let preferences = headset.preferences();
        let play_area = headset.play_area;
        SystemCheck { data, needs_eyes: eyes, wait_s: seconds, preferences, play_area, sound: sound.output() }.run()
    }
}
