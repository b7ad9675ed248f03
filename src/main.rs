//! Copresence: virtual people who notice you. docs/architecture.md is the map of the crates.

fn main() {
    cli::main()
}
