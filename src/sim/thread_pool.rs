//! Shares the work of a large crowd's tick among threads.

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// The agents in one job. Fewer are not worth waking a thread for.
pub const BATCH: usize = 250;

/// The threads that share a tick. They are its own, as rayon's common ones may be busy loading a scene for seconds.
#[derive(Default)]
pub struct ThreadPool(Option<rayon::ThreadPool>);

impl ThreadPool {
    pub fn new(threads: usize) -> Result<Self> {
        Ok(Self((threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose()?))
    }

    /// Returns the results in the order of the jobs. No job can change what another reads, so threads change nothing.
    pub fn run<J: Send, R: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J>,
        work: impl Fn(J) -> R + Send + Sync,
    ) -> Vec<R> {
        match &self.0 {
            Some(pool) if jobs.len() > 1 => {
                let jobs: Vec<_> = jobs.collect();
                pool.install(|| jobs.into_par_iter().map(work).collect())
            }
            _ => jobs.map(work).collect(),
        }
    }
}
