//! Copresence: virtual people who notice you. docs/architecture.md is the map of these modules.

mod analysis;
mod app;
mod audio;
mod bench;
mod body;
mod cache;
mod cast;
mod cli;
mod clock;
mod closing;
mod console;
mod demo;
mod desktop;
mod doctor;
mod errands;
mod input;
mod keeper;
mod launch;
mod light;
mod logbook;
mod model;
mod preset;
#[expect(clippy::disallowed_methods, reason = "it stamps and paces what it saves")]
mod record;
mod render;
mod roam;
mod scene;
mod seed;
mod sim;
mod source;
mod space;
mod study;
#[cfg(test)]
mod testing;
mod ui;
mod voice;
mod xr;

use clap::Parser;

/// As Rust's own runtime ends a panic.
const CRASHED: u8 = 101;

fn main() {
    launch::remember_panics();
    logbook::open();
    let code = std::panic::catch_unwind(run).unwrap_or_else(|_| {
        launch::keep_on_screen("Copresence has crashed. All that was confirmed is saved.");
        CRASHED
    });
    errands::finish();
    xr::end_process(code)
}

fn run() -> u8 {
    let outcome = launch::arguments().and_then(|arguments| cli::Cli::try_parse_from(arguments)?.run());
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
