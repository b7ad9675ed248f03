//! Keeps the monitor on and the screen saver off. Nobody touches the mouse while a participant is in the headset.

/// It holds until the program ends.
#[cfg(windows)]
pub fn keep_display_awake() {
    xr::keep_display_awake();
}

/// It holds until the program ends.
#[cfg(not(windows))]
pub fn keep_display_awake() {
    std::thread::spawn(|| {
        if let Err(error) = reset_screen_saver_for_good() {
            log::warn!("cannot keep the display awake: {error}");
        }
    });
}

#[cfg(not(windows))]
fn reset_screen_saver_for_good() -> anyhow::Result<()> {
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    /// No desktop blanks its screen in under a minute, whatever the server's own timeout says.
    const EVERY_S: f32 = 20.0;
    let (server, _) = x11rb::rust_connection::RustConnection::connect(None)?;
    loop {
        server.force_screen_saver(ScreenSaver::RESET)?;
        let timeout_s = f32::from(server.get_screen_saver()?.reply()?.timeout);
        let wait_s = if timeout_s > 0.0 { EVERY_S.min(timeout_s / 3.0) } else { EVERY_S };
        std::thread::sleep(std::time::Duration::from_secs_f32(wait_s));
    }
}
