//! `completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use base::console::say;

/// Print a script with which your shell completes commands and flags when you press Tab
#[derive(Args)]
#[command(
    after_help = "Examples:\n  copresence completions bash > ~/.local/share/bash-completion/completions/copresence\n  \
    copresence completions powershell | Out-String | Invoke-Expression"
)]
pub struct Completions {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // Into memory first, because the generator panics if it meets a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "copresence", &mut script);
        say(String::from_utf8(script)?.trim_end());
        Ok(())
    }
}
