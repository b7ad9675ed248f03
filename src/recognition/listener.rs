//! Detects and interprets speech on two threads, so that no frame waits for either.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::{Detection, Interpreter, Situation, SpeechDetector};
use scene::repertoire::Heard;

/// More cores gain little, and the frames and the runtime need theirs.
const MOST_THREADS: usize = 3;

enum Message {
    Sound { captured: Vec<f32>, played: Vec<f32>, situation: Situation },
    Interpreted { number: u64, heard: Heard },
    Closes,
}

/// Dropping it ends its threads, and forgets all that it has heard.
pub struct Listener {
    inbox: Sender<Message>,
    heard: Receiver<Heard>,
}

impl Listener {
    /// Without an interpreter, it only tells when the user speaks.
    pub fn start(interpreter: Option<Arc<Interpreter>>) -> Self {
        let ((inbox, messages), (outbox, heard)) = (channel(), channel());
        let results = inbox.clone();
        std::thread::spawn(move || {
            let worker = interpreter.and_then(|interpreter| Worker::new(interpreter, results));
            follow(messages, worker, |heard| _ = outbox.send(heard));
        });
        Self { inbox, heard }
    }

    /// On each frame. It returns what has been heard since the last.
    pub fn listen(&self, captured: Vec<f32>, played: Vec<f32>, situation: Situation) -> Vec<Heard> {
        _ = self.inbox.send(Message::Sound { captured, played, situation });
        self.heard.try_iter().collect()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.inbox.send(Message::Closes);
    }
}

struct Worker {
    interpreter: Arc<Interpreter>,
    pool: rayon::ThreadPool,
    results: Sender<Message>,
    /// The number of the one job whose result is still wanted.
    wanted: Arc<AtomicU64>,
}

impl Worker {
    fn new(interpreter: Arc<Interpreter>, results: Sender<Message>) -> Option<Self> {
        let threads = (std::thread::available_parallelism().map_or(1, usize::from) / 2).clamp(1, MOST_THREADS);
        let lower = |_| drop(set_current_thread_priority(ThreadPriority::Min));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).start_handler(lower).build();
        let pool = pool.inspect_err(|error| log::warn!("speech cannot be recognised: {error}")).ok()?;
        Some(Self { interpreter, pool, results, wanted: Arc::default() })
    }

    fn cancel(&self) -> u64 {
        self.wanted.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn begin(&self, samples: Vec<f32>, situation: Situation) {
        let (number, wanted) = (self.cancel(), self.wanted.clone());
        let (interpreter, results) = (self.interpreter.clone(), self.results.clone());
        self.pool.spawn(move || {
            let heard = interpreter.interpret(&samples, &situation, &|| wanted.load(Ordering::Relaxed) == number);
            let heard = heard.inspect_err(|error| log::warn!("speech was not recognised: {error:#}"));
            _ = results.send(Message::Interpreted { number, heard: heard.unwrap_or(Heard::Noise) });
        });
    }
}

fn follow(messages: Receiver<Message>, worker: Option<Worker>, tell: impl Fn(Heard)) {
    let mut detector = SpeechDetector::default();
    // A result that comes before the speech has ended waits, as the user may go on.
    let (mut is_speaking, mut result) = (false, None);
    for message in messages {
        match message {
            Message::Sound { captured, played, situation } => {
                for detection in detector.push(&captured, &played) {
                    match (detection, &worker) {
                        (Detection::Starts, _) => {
                            is_speaking = true;
                            tell(Heard::VoiceStarts);
                        }
                        (Detection::Pauses(samples), Some(worker)) if situation.is_for_guide => {
                            result = None;
                            worker.begin(samples, situation.clone());
                        }
                        (Detection::Pauses(_), _) => result = result.or(Some(Heard::Noise)),
                        (Detection::GoesOn, _) => {
                            result = None;
                            worker.as_ref().map(Worker::cancel);
                        }
                        (Detection::Ends, _) => {
                            is_speaking = false;
                            tell(Heard::VoiceEnds);
                        }
                    }
                }
            }
            Message::Interpreted { number, heard } => {
                if worker.as_ref().is_some_and(|worker| worker.wanted.load(Ordering::Relaxed) == number) {
                    result = Some(heard);
                }
            }
            Message::Closes => break,
        }
        if !is_speaking && let Some(heard) = result.take() {
            tell(heard);
        }
    }
}
