//! Work that is done off the frame's thread, and leaves it a core.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow};

/// Work on a thread of its own, which the frames ask after.
pub struct BackgroundTask<T>(JoinHandle<Result<T>>);

/// A quarter of the cores, and at least one, stay free for the frames, the sound and the runtime's compositor.
pub fn with_spare_cores<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads((cores * 3 / 4).max(1)).build()?.install(work)
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self(std::thread::spawn(|| with_spare_cores(work)))
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    /// Empties the slot once its work is done, and never waits.
    pub fn take(slot: &mut Option<Self>) -> Option<Result<T>> {
        slot.take_if(|loading| loading.is_ready()).map(Self::wait)
    }

    pub fn wait(self) -> Result<T> {
        self.0.join().unwrap_or_else(|_| Err(anyhow!("loading has crashed")))
    }
}
