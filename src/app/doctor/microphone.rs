//! Whether the microphone hears someone who speaks, and how loudly.

use std::time::Duration;

use anyhow::Result;

use super::report::Finding;
use assets::voice::Waveform;
use audio::{Input, Microphone};
use base::console;
use recognition::{Detection, SpeechDetector};

const LISTENS: Duration = Duration::from_secs(4);
/// Of the loudest twentieth of the time, below full scale.
const GOOD_DB: std::ops::Range<f32> = -42.0..-6.0;
const DEAD_DB: f32 = -90.0;

pub fn check(input: &Input) -> Result<Finding> {
    let microphone = Microphone::open(input.clone());
    let device = microphone.wait()?;
    console::say("\nThe microphone is on for four seconds. Say a sentence.\n");
    std::thread::sleep(LISTENS);
    Ok(judge(&device, microphone.take()))
}

fn judge(device: &str, samples: Vec<f32>) -> Finding {
    let has_speech = SpeechDetector::default().push(&samples, &[]).contains(&Detection::Starts);
    let mut levels_db = Waveform { samples, rate_hz: Waveform::MICROPHONE_HZ }.levels_db(0.04);
    levels_db.sort_by(f32::total_cmp);
    let at = |share: usize| levels_db.get(levels_db.len() * share / 20).copied().unwrap_or(DEAD_DB);
    let (loud_db, noise_db) = (at(19), at(1));
    let level = format!("{device} reached {loud_db:.0} dB of full scale, over a noise of {noise_db:.0} dB");
    if loud_db <= DEAD_DB {
        Finding::Failed(format!(
            "{device} gives only silence. Unmute it, and let desktop apps use it in the system's privacy settings"
        ))
    } else if !has_speech {
        Finding::Warning(format!(
            "{level}, but heard no speech. Speak during the check, or choose another with `--microphone`"
        ))
    } else if GOOD_DB.contains(&loud_db) {
        Finding::Good(level)
    } else {
        Finding::Warning(format!("{level}. Set its volume in the system so that speech reaches about -20 dB"))
    }
}
