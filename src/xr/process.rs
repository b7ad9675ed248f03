//! What the process asks of the system: an end that gets past a runtime's exit handlers, and a display that stays on.

use std::io::Write;

/// Ends the process without the exit handlers of its libraries, in which SteamVR can hang.
pub fn end_process(code: u8) -> ! {
    let _ = std::io::stdout().flush();
    system::end(code)
}

#[cfg(windows)]
pub use system::keep_display_awake;
pub use system::on_console_close;

#[cfg(unix)]
mod system {
    unsafe extern "C" {
        safe fn _exit(code: std::ffi::c_int) -> !;
    }

    pub fn end(code: u8) -> ! {
        _exit(code.into())
    }

    /// A terminal that closes sends a signal, and does not end the process itself.
    pub fn on_console_close(_: fn()) {}
}

#[cfg(windows)]
mod system {
    use std::ffi::c_void;
    use std::sync::OnceLock;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentProcess() -> *mut c_void;
        fn TerminateProcess(process: *mut c_void, code: u32) -> i32;
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
        safe fn SetThreadExecutionState(flags: u32) -> u32;
    }

    /// For as long as the calling thread lives.
    pub fn keep_display_awake() {
        const ES_CONTINUOUS: u32 = 0x8000_0000;
        const ES_SYSTEM_REQUIRED: u32 = 1;
        const ES_DISPLAY_REQUIRED: u32 = 2;
        if SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED) == 0 {
            log::warn!("cannot keep the display awake");
        }
    }

    pub fn end(code: u8) -> ! {
        // SAFETY: the handle is this process's own.
        unsafe { TerminateProcess(GetCurrentProcess(), code.into()) };
        std::process::exit(code.into())
    }

    /// Windows ends a process as soon as its handler returns from the console's closing. This one never returns, which
    /// leaves 5 s for what `on_close` sets off.
    pub fn on_console_close(on_close: fn()) {
        const CTRL_CLOSE_EVENT: u32 = 2;
        static ON_CLOSE: OnceLock<fn()> = OnceLock::new();
        extern "system" fn handle(event: u32) -> i32 {
            if let (CTRL_CLOSE_EVENT, Some(on_close)) = (event, ON_CLOSE.get()) {
                on_close();
                std::thread::sleep(std::time::Duration::MAX);
            }
            0
        }
        ON_CLOSE.get_or_init(|| on_close);
        SetConsoleCtrlHandler(handle, 1);
    }
}
