//! `cast list` and `cast import`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use crate::cast::Library;
use crate::console::say;

#[derive(Subcommand)]
pub enum Command {
    /// Name the built-in and imported characters
    #[command(after_help = "Example:\n  copresence cast list")]
    List,
    /// Convert Microsoft Rocketbox avatars from FBX. Scenes then use them
    #[command(
        after_help = "Example:\n  copresence cast import Microsoft-Rocketbox/Assets/Avatars/Adults/Female_Adult_01"
    )]
    Import {
        /// An FBX file, or a folder to search for them
        path: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let library = Library::open()?;
        match self {
            Self::List => {
                let default = library.default_cast();
                for (origin, names) in [("built in", library.built_in()), ("imported", library.imported())] {
                    names.iter().for_each(|name| {
                        say(format!(
                            "{name:<28}{origin}{}",
                            if default.contains(name) { ", in the default cast" } else { "" }
                        ))
                    });
                }
            }
            Self::Import { path } => {
                let names = library.import(&path, &mut |line| say(line))?;
                say(format!(
                    "Imported {}. The default cast is now: {}",
                    names.len(),
                    library.default_cast().join(", ")
                ));
            }
        }
        Ok(())
    }
}
