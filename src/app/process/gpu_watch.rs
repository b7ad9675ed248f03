//! Takes the GPU's failures, at which wgpu would otherwise panic.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};

use super::log_file;
use render::Gpu;

const LOST: &str = "the GPU was lost, as when its driver restarts or runs out of memory. \
                    Restart SteamVR and Copresence; a study can then be resumed";
const FULL: &str = "the GPU has run out of memory. Close other programs or lower `--render-scale`; \
                    a study can then be resumed";
const REFUSED: &str = "the GPU refused to draw. Update its driver; a study can then be resumed. \
                       If it happens again, please report it, with the log that `copresence doctor` names";

/// Holds the first failure. Those after it only follow from it.
#[derive(Clone, Default)]
pub struct GpuWatch(Arc<OnceLock<&'static str>>);

impl GpuWatch {
    pub fn over(gpu: &Gpu) -> Self {
        let wgpu::AdapterInfo { name, driver, driver_info, .. } = gpu.adapter.get_info();
        log::info!("the GPU is {name}, with the driver {driver} {driver_info}");
        let [watch, of_loss, of_errors] = std::array::repeat(Self::default());
        gpu.device.set_device_lost_callback(move |reason, detail| {
            if reason != wgpu::DeviceLostReason::Destroyed {
                of_loss.note(LOST, &detail);
            }
        });
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let failure = if matches!(error, wgpu::Error::OutOfMemory { .. }) { FULL } else { REFUSED };
            of_errors.note(failure, &error.to_string());
        }));
        watch
    }

    fn note(&self, failure: &'static str, detail: &str) {
        if self.0.set(failure).is_ok() {
            log::error!("the GPU failed: {detail}");
            log_file::hide_panics();
        }
    }

    pub fn check(&self) -> Result<()> {
        let Some(failure) = self.0.get() else { return Ok(()) };
        bail!(*failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_of_wgpus_is_told_and_is_no_panic() {
        let gpu = Gpu::open().unwrap();
        let watch = GpuWatch::over(&gpu);
        assert!(watch.check().is_ok());
        let empty = render::texture_descriptor([0, 0], 1, render::COLOR, wgpu::TextureUsages::COPY_DST);
        drop(gpu.device.create_texture(&empty));
        assert_eq!(watch.check().unwrap_err().to_string(), REFUSED);
    }
}
