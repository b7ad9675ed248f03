//! Loads a demo's next stop while the present one plays.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::content::{DemoContent, PreparedStop};
use super::tour::Tour;
use crate::background::BackgroundTask;
use base::console;

pub struct Preloader {
    content: Arc<DemoContent>,
    loading: Option<BackgroundTask<PreparedStop>>,
    ready: Option<PreparedStop>,
    /// The stop that is loading or ready.
    stop: usize,
    /// The set of assets that is on the GPU.
    uploaded_set: Option<usize>,
}

impl Preloader {
    pub fn new(content: Arc<DemoContent>) -> Self {
        Self { content, loading: None, ready: None, stop: 0, uploaded_set: None }
    }

    /// A stop that fails to load is left out of the tour, as nobody is there to mend it.
    pub fn update(&mut self, tour: &mut Tour) -> Result<()> {
        match BackgroundTask::take(&mut self.loading) {
            Some(Ok(prepared)) => self.ready = Some(prepared),
            Some(Err(error)) if tour.skip_stop(self.stop) => {
                console::warn(format!("the demo goes on without stop {}: {error:#}", self.stop + 1));
            }
            Some(Err(error)) => return Err(error).context("no stop of the demo can be loaded"),
            None => {}
        }
        if let Some(next) = tour.next().stop()
            && self.loading.is_none()
            && !self.is_ready(next)
        {
            self.start(next);
        }
        Ok(())
    }

    fn start(&mut self, stop: usize) {
        let content = self.content.clone();
        let with_assets = self.uploaded_set != Some(content.asset_sets[stop]);
        let unwanted = self.ready.take();
        self.loading = Some(BackgroundTask::start(move || {
            // Freeing a stop's assets is too slow for the frame's thread.
            drop(unwanted);
            content.prepare(stop, with_assets)
        }));
        self.stop = stop;
    }

    pub fn is_ready(&self, stop: usize) -> bool {
        self.ready.is_some() && self.stop == stop
    }

    /// Hands over the stop that is ready. The caller has to upload its assets.
    pub fn take(&mut self) -> Option<PreparedStop> {
        let prepared = self.ready.take()?;
        self.uploaded_set = Some(self.content.asset_sets[self.stop]);
        Some(prepared)
    }
}
