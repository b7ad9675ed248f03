//! `cast` and its subcommands.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};

use super::scenes::PngFile;
use app::contact_sheet;
use assets::cast::Library;
use assets::cast::clips::MotionSource;
use assets::cast::fetch::{Fetch, MICROSOFT, all_names};
use assets::mirror::Mirror;
use base::console::say;

#[derive(Subcommand)]
pub enum Command {
    /// Name the built-in and imported characters, and the imported motion clips
    #[command(after_help = "Example:\n  copresence cast list")]
    List,
    /// Download Microsoft Rocketbox avatars and motion clips, and import them
    #[command(
        after_help = "Examples:\n  copresence cast fetch\n  copresence cast fetch Female_Adult_04 Male_Child_01 f_idle_cough_01"
    )]
    Fetch {
        /// The avatars, each about 70 MB to download, and the clips [default: six women and six men]
        names: Vec<String>,
        /// A mirror: the address under which the repository's Assets folder lies
        #[arg(long, value_name = "URL", default_value = MICROSOFT)]
        from: String,
        /// Download even what is installed already
        #[arg(long)]
        again: bool,
        /// Only name the avatars and clips that there are
        #[arg(long, exclusive = true)]
        list: bool,
    },
    /// Add Microsoft Rocketbox avatars, your own people, or motion clips, for the scenes that name them
    #[command(
        after_help = "Example:\n  copresence cast import Microsoft-Rocketbox/Assets/Avatars/Adults/Female_Adult_01"
    )]
    Import {
        /// An FBX, glTF or VRM file, or a folder to search for them
        path: PathBuf,
    },
    /// Choose who plays, and how they move, in every scene and study that does not say
    #[command(after_help = "Example:\n  copresence cast use imported")]
    Use {
        /// Which characters and motion become the default
        people: People,
    },
    /// Draw a character from every side, walking, close up, with each expression and at each level of detail
    #[command(after_help = "Example:\n  copresence cast show anna -o anna.png")]
    Show {
        /// A name from `cast list`, or a glTF file
        name: String,
        #[command(flatten)]
        out: PngFile,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum People {
    /// The adults and the motion clips that are imported at this moment
    Imported,
    /// The built-in adults and the built-in motion
    BuiltIn,
}

const HOW_TO_USE: &str = "Name characters in a scene's or study's `cast`, or run `copresence cast use imported` to \
                          have them play wherever nobody is named";

impl Command {
    pub fn run(self) -> Result<()> {
        let mut library = Library::open()?;
        match self {
            Self::List => {
                let default = library.default_cast();
                for (origin, names) in [("built in", library.built_in()), ("imported", library.imported())] {
                    for name in names {
                        let note = if default.contains(&name) { ", in the default cast" } else { "" };
                        say(format!("{name:<28}{origin}{note}"));
                    }
                }
                for name in library.imported_clips() {
                    say(format!("{name:<27} motion clip"));
                }
            }
            Self::Fetch { list: true, .. } => all_names().iter().for_each(say),
            Self::Fetch { names, from, again, .. } => {
                let mirror = Mirror::new(&from)?;
                Fetch { library: &library, mirror, again, report: &mut |line| say(line) }.run(&names)?;
                say(HOW_TO_USE);
            }
            Self::Import { path } => {
                let names = library.import(&path, &mut |line| say(line))?;
                match names.len() {
                    0 => say("Play a clip with an action such as `{ at_s = 1, do = \"clip\", clip = \"NAME\" }`"),
                    count => say(format!("Imported {count}. {HOW_TO_USE}")),
                }
            }
            Self::Use { people } => {
                match people {
                    People::Imported => library.use_imported()?,
                    People::BuiltIn => library.use_built_in()?,
                }
                let cast = library.default_cast();
                say(format!("The default cast is now these {}: {}", cast.len(), cast.join(", ")));
                say(match library.default_motion() {
                    MotionSource::BuiltIn => "They move by the built-in motion",
                    MotionSource::Captured => "They move by the imported clips",
                });
            }
            Self::Show { name, out } => out.write(|| contact_sheet(&library.load(&name)?))?,
        }
        Ok(())
    }
}
