//! The program as a process: how it starts, logs, fails and ends.

mod gpu_watch;
pub mod launch;
pub mod log_file;
pub mod shutdown;
pub mod watchdog;

pub use gpu_watch::GpuWatch;
