//! An ALSA device that writes to a pipe, which is read at the pace of real speakers.

use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Lab;

const RATE_HZ: f64 = 48_000.0;

pub struct Speakers {
    reader: JoinHandle<Vec<u8>>,
    pipe: PathBuf,
}

impl Speakers {
    /// It is called `pipe`, and is the default.
    pub fn plug_in(lab: &Lab) -> Self {
        // While its folder is gone, ALSA cannot make a file in the pipe's place.
        let pipe = lab.path("speakers/pipe");
        std::fs::create_dir(lab.path("plug")).unwrap();
        assert!(Command::new("mkfifo").arg(lab.path("plug/pipe")).status().unwrap().success());
        std::fs::rename(lab.path("plug"), lab.path("speakers")).unwrap();
        let file = format!("type file slave.pcm {{ type null }} file \"{}\" format raw", pipe.display());
        let device = format!("type plug slave {{ pcm {{ {file} }} format S16_LE rate {RATE_HZ} channels 2 }}");
        let named = |name, pcm, text| format!("pcm.{name} {{ {pcm} hint {{ show on description \"{text}\" }} }}");
        let pcms = [named("pipe", &device, "Test pipe"), named("bare", &file, "Test device")];
        lab.write("alsa.conf", format!("{}\npcm.default {{ {device} }}", pcms.join("\n")));
        let path = pipe.clone();
        let reader = std::thread::spawn(move || {
            let (mut pipe, mut bytes, began) = (std::fs::File::open(&path).unwrap(), Vec::new(), Instant::now());
            while path.exists() && (&mut pipe).take(2048).read_to_end(&mut bytes).unwrap() > 0 {
                std::thread::sleep(
                    Duration::from_secs_f64(bytes.len() as f64 / 4.0 / RATE_HZ).saturating_sub(began.elapsed()),
                );
            }
            bytes
        });
        Self { reader, pipe }
    }

    /// Only while it plays, and as `bare`, which converts nothing: ALSA's converter aborts if the pipe breaks.
    pub fn unplug(self) {
        std::fs::remove_dir_all(self.pipe.parent().unwrap()).unwrap();
        self.reader.join().unwrap();
    }

    /// Left and right, once the program has ended.
    pub fn heard(self) -> [Vec<f32>; 2] {
        super::eventually("the device is closed", || self.reader.is_finished().then_some(()));
        let bytes = self.reader.join().unwrap();
        let sample = |frame: &[u8], at: usize| f32::from(i16::from_le_bytes([frame[at], frame[at + 1]])) / 32_768.0;
        [0, 2].map(|at| bytes.chunks_exact(4).map(|frame| sample(frame, at)).collect())
    }
}

pub fn level_db(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}
