//! Finds where the user's speech begins and ends, in the microphone's samples.

use std::collections::VecDeque;

use crate::RATE_HZ;
use crate::echo::EchoCanceller;
use crate::whisper::Whisper;
use scene::repertoire::SPEECH_ENDS_AFTER_S;

/// The length that earshot takes, which is 16 ms.
const FRAME: usize = 256;
/// Speech begins once the first number of the last frames, of which the second is the count, have a voice in them.
const ONSET: [usize; 2] = [11, 16];
/// Of what came before the onset was certain.
const LEAD_IN: usize = 6 * RATE_HZ / 10;
/// Recognition begins after this many silent frames, in the hope that the speech is over.
const PAUSE_FRAMES: usize = 14;
const END_FRAMES: usize = (SPEECH_ENDS_AFTER_S * RATE_HZ as f32) as usize / FRAME;
/// A voice is this much louder than the quietest frame of the last few seconds, and no softer than a whisper.
const OVER_NOISE_DB: f32 = 8.0;
const NOISE_FRAMES: usize = 250;
const SOFTEST_DB: f32 = -55.0;

#[derive(Debug, PartialEq)]
pub enum Detection {
    Starts,
    /// The speech so far, which may be all of it.
    Pauses(Vec<f32>),
    GoesOn,
    /// Nothing has been added since the latest pause.
    Ends,
}

#[derive(Default)]
pub struct SpeechDetector {
    echo: EchoCanceller,
    voice: Box<earshot::Detector>,
    /// Short of a frame.
    unjudged: Vec<f32>,
    samples: VecDeque<f32>,
    levels_db: VecDeque<f32>,
    recent_frames: VecDeque<bool>,
    /// During speech, the frames since its last sound.
    silent_frames: Option<usize>,
}

impl SpeechDetector {
    /// `played` is what the speakers were given over about the same time.
    pub fn push(&mut self, captured: &[f32], played: &[f32]) -> Vec<Detection> {
        let mut samples = std::mem::take(&mut self.unjudged);
        samples.extend(self.echo.clean(captured, played).into_iter().map(|sample| sample.clamp(-1.0, 1.0)));
        let (frames, rest) = samples.as_chunks::<FRAME>();
        self.unjudged = rest.into();
        frames.iter().filter_map(|frame| self.judge(frame)).collect()
    }

    /// Each stretch of speech in a whole recording.
    pub fn utterances(samples: &[f32]) -> Vec<Vec<f32>> {
        let silence = [0.0; RATE_HZ];
        let detections = Self::default().push(&[&silence[..RATE_HZ / 2], samples, &silence].concat(), &[]);
        let (mut utterances, mut latest) = (Vec::new(), Vec::new());
        for detection in detections {
            match detection {
                Detection::Pauses(so_far) => latest = so_far,
                Detection::Ends => utterances.push(std::mem::take(&mut latest)),
                Detection::Starts | Detection::GoesOn => {}
            }
        }
        utterances
    }

    fn is_voiced(&mut self, frame: &[f32]) -> bool {
        let level_db = 10.0 * (frame.iter().map(|sample| sample * sample).sum::<f32>() / FRAME as f32 + 1e-12).log10();
        keep_latest(&mut self.levels_db, [level_db], NOISE_FRAMES);
        let noise_db = self.levels_db.iter().copied().fold(f32::MAX, f32::min);
        self.voice.predict_f32(frame) > 0.5 && level_db > SOFTEST_DB.max(noise_db + OVER_NOISE_DB)
    }

    fn judge(&mut self, frame: &[f32]) -> Option<Detection> {
        let is_voiced = self.is_voiced(frame);
        keep_latest(&mut self.recent_frames, [is_voiced], ONSET[1]);
        let most = if self.silent_frames.is_some() { Whisper::LONGEST_S * RATE_HZ } else { LEAD_IN };
        keep_latest(&mut self.samples, frame.iter().copied(), most);
        let voiced = |latest: usize| self.recent_frames.iter().rev().take(latest).filter(|it| **it).count();
        let (silent_frames, detection) = match self.silent_frames {
            None if voiced(ONSET[1]) >= ONSET[0] => (Some(0), Some(Detection::Starts)),
            None => (None, None),
            Some(..PAUSE_FRAMES) if is_voiced => (Some(0), None),
            // A click does not carry it on.
            Some(_) if voiced(3) == 3 => (Some(0), Some(Detection::GoesOn)),
            Some(frames) if frames + 1 == PAUSE_FRAMES => {
                (Some(PAUSE_FRAMES), Some(Detection::Pauses(self.samples.iter().copied().collect())))
            }
            Some(END_FRAMES..) => (None, Some(Detection::Ends)),
            Some(frames) => (Some(frames + 1), None),
        };
        self.silent_frames = silent_frames;
        detection
    }
}

fn keep_latest<T>(kept: &mut VecDeque<T>, new: impl IntoIterator<Item = T>, most: usize) {
    kept.extend(new);
    kept.drain(..kept.len().saturating_sub(most));
}
