//! The program's start and end.

use clap::Parser;

use app::{launch, log_file};
use base::{console, write_queue};

/// As Rust's own runtime ends a panic.
const CRASHED: u8 = 101;

pub fn main() {
    launch::remember_panics();
    log_file::open();
    let code = std::panic::catch_unwind(run).unwrap_or_else(|_| {
        launch::keep_on_screen("Copresence has crashed. All that was confirmed is saved.");
        CRASHED
    });
    write_queue::finish();
    xr::end_process(code)
}

fn run() -> u8 {
    let outcome = launch::arguments().and_then(|arguments| crate::Cli::try_parse_from(arguments)?.run());
    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => 0,
        // Also `--help`, and a file that was dropped on the program.
        Err(Ok(usage)) => {
            launch::keep_on_screen(&usage.to_string());
            usage.exit()
        }
        Err(Err(error)) => {
            console::fail(format!("{error:#}"));
            launch::keep_on_screen(&format!("error: {error:#}"));
            1
        }
    }
}
