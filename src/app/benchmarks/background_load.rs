//! The threads that share the cores with a session's frames: one writes the trial's files, and one mixes its sound.

use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::{JoinHandle, sleep, spawn};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use audio::{Mixer, Soundscape};
use scene::Scene;
use trial::Sample;
use trial::files::TrialFiles;

const RATE_HZ: u32 = 48_000;
const BUFFER: Duration = Duration::from_millis(10);
/// As often as a session's recorder does.
const SYNC_EVERY_S: f64 = 0.25;

pub struct BackgroundLoad {
    samples: Sender<(f64, Sample)>,
    sounds: Sender<Soundscape>,
    writer: JoinHandle<Result<()>>,
}

impl BackgroundLoad {
    /// The files go into a temporary folder, and the sound nowhere.
    pub fn start(scene: &Scene) -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder for the trial's files")?;
        let mut files = TrialFiles::new(folder.path(), scene.agents.iter().map(|agent| agent.id.clone()).collect());
        let (samples, to_write) = channel::<(f64, Sample)>();
        let (sounds, to_mix) = channel();
        let writer = spawn(move || {
            let _folder = folder;
            let mut synced_s = 0.0;
            for (time_s, sample) in to_write {
                files.add(time_s, &sample);
                if time_s - synced_s >= SYNC_EVERY_S {
                    files.sync()?;
                    synced_s = time_s;
                }
            }
            Ok(())
        });
        // On its own clock, as a sound device is.
        spawn(move || {
            let mut mixer = Mixer::new(RATE_HZ);
            let mut owed = 0.0;
            loop {
                match to_mix.try_recv() {
                    Ok(soundscape) => mixer.set_soundscape(soundscape),
                    Err(TryRecvError::Disconnected) => return,
                    Err(TryRecvError::Empty) => {
                        owed += BUFFER.as_secs_f64() * f64::from(RATE_HZ);
                        while owed > 0.0 {
                            owed -= std::hint::black_box(mixer.block())[0].len() as f64;
                        }
                        sleep(BUFFER);
                    }
                }
            }
        });
        Ok(Self { samples, sounds, writer })
    }

    /// A failure is told by `finish`.
    pub fn record(&self, time_s: f64, sample: Sample) {
        _ = self.samples.send((time_s, sample));
    }

    pub fn play(&self, soundscape: Option<Soundscape>) {
        _ = self.sounds.send(soundscape.unwrap_or_default());
    }

    pub fn finish(self) -> Result<()> {
        drop(self.samples);
        self.writer.join().map_err(|_| anyhow!("the thread that saves has stopped"))?
    }
}
