//! Links a Windows program so that it behaves as the Linux one does. A `.cargo/config.toml` would not reach
//! `cargo install --git`.

use std::env;

/// Linux's. Windows gives the main thread 1 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    } else if target.ends_with("windows-gnu") {
        println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
    }
}
