//! Letting go of what may hang as it goes, as SteamVR is known to.

use std::sync::mpsc::channel;
use std::time::Duration;

/// With the end of the process, this keeps within 3 s.
pub const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(2500);

/// Drops what may hang as it goes, and waits only so long.
pub fn drop_with_timeout(value: impl Send + 'static) {
    let (sender, gone) = channel::<()>();
    std::thread::spawn(move || drop((value, sender)));
    let _ = gone.recv_timeout(SHUTDOWN_TIMEOUT);
}
