//! The files that users write: finding them, and explaining what is wrong with them.

mod copies;
mod document;
pub mod glb;
mod paths;
mod table;

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base::check::suggestion;
use rust_embed::RustEmbed;

pub use copies::{Asset, AssetKind, Copies, Lookup};
pub use document::{Document, check_keys, decode};
pub use paths::{check_writable, is_device, with_slashes};
pub use table::{Row, Table};

#[derive(RustEmbed)]
#[folder = "../../scenes"]
struct Scenes;

#[derive(RustEmbed)]
#[folder = "../../study"]
struct Studies;

#[derive(RustEmbed)]
#[folder = "../../playlists"]
struct Playlists;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Scene,
    Study,
    Playlist,
    Table,
    Font,
    /// The guide's coefficients.
    Fit,
    /// A recording of speech, or its timings.
    Clip,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Study => "study",
            Self::Playlist => "playlist",
            Self::Table => "table",
            Self::Font => "font",
            Self::Fit => "fit",
            Self::Clip => "clip",
        }
    }

    fn limit_mb(self) -> u64 {
        match self {
            Self::Scene | Self::Study | Self::Playlist | Self::Fit => 2,
            Self::Table => 256,
            Self::Font | Self::Clip => 64,
        }
    }

    pub fn built_in(self) -> Vec<String> {
        let files: Vec<_> = match self {
            Self::Scene => Scenes::iter().collect(),
            Self::Study => Studies::iter().collect(),
            Self::Playlist => Playlists::iter().collect(),
            Self::Table | Self::Font | Self::Fit | Self::Clip => Vec::new(),
        };
        let stems = files.iter().filter_map(|file| file.strip_suffix(".toml"));
        let mut names: Vec<_> = stems.filter(|stem| !stem.contains('/')).map(String::from).collect();
        names.sort();
        names
    }

    /// A built-in file, with its name.
    fn embedded(self, name: &str) -> Option<(String, Cow<'static, [u8]>)> {
        let file = name.to_lowercase() + if self == Self::Table { "" } else { ".toml" };
        match self {
            Self::Scene => Scenes::get(&file),
            Self::Study => Studies::get(&file),
            Self::Playlist => Playlists::get(&file),
            Self::Table if file.ends_with(".csv") => Studies::get(&file),
            Self::Table | Self::Font | Self::Fit | Self::Clip => None,
        }
        .map(|embedded| (file, embedded.data))
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "there is no file `{}`. Check its name and folder", path.display());
    std::fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))
}

#[derive(Clone, Debug)]
pub struct Source {
    pub kind: Kind,
    /// As shown in messages. A built-in file has a bare name.
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

/// The built-ins whose names have never been free for users' files.
pub fn is_reserved(name: &str) -> bool {
    const SCENES: [&str; 4] = ["antipodal-circle", "crossing-flow", "crosswalk", "standing-agents"];
    const OTHERS: [&str; 5] = ["atom", "atom-joint", "crossing-flow-room", "standing-agents-room", "training-room"];
    let name = name.to_lowercase();
    SCENES.contains(&&name[..]) || OTHERS.contains(&&name[..]) || name.starts_with("bundled/")
}

const BACKSLASH_HELP: &str = "between double quotes a backslash is special: write a path with `/`, or in single quotes";

/// The folder of a built-in file, so that what it names is built in too.
pub const BUILT_IN: &str = "(built-in)";

impl Source {
    /// `reference` is a built-in's name, or a path from `folder` with or without `.toml`. A user's file goes before
    /// a built-in of its name, so that a new built-in changes nobody's study.
    pub fn open(kind: Kind, reference: &Path, folder: &Path) -> Result<Self> {
        let name = reference.to_string_lossy();
        let given = folder.join(reference);
        let is_users = !is_reserved(&name) && given.with_added_extension("toml").is_file();
        if let Some((file, bytes)) = kind.embedded(&name).filter(|_| !is_users) {
            return Ok(Self { kind, path: file.into(), bytes });
        }
        let (noun, built_in) = (kind.noun(), kind.built_in());
        let spellings = [given.clone(), with_slashes(&given)].map(|it| [it.clone(), it.with_added_extension("toml")]);
        let Some(path) = spellings.into_iter().flatten().find(|path| path.is_file()) else {
            let help = if name.contains(char::is_control) {
                format!("Note that {BACKSLASH_HELP}")
            } else if built_in.is_empty() {
                "Check the file's name and folder".into()
            } else {
                format!("Give a file's path or a built-in {noun}: {}", suggestion(&name, &built_in))
            };
            bail!("there is no {noun} file `{}`. {help}", given.display());
        };
        let limit = kind.limit_mb() << 20;
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read the {noun} `{}`", path.display()))?;
        ensure!(
            bytes.len() as u64 <= limit,
            "`{}` is over the limit of {} MB for a {noun}. Check that it is the right file",
            path.display(),
            kind.limit_mb()
        );
        Ok(Self { kind, path, bytes: bytes.into() })
    }

    /// The name that the data uses for this file.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Where the paths inside this file start from.
    pub fn folder(&self) -> &Path {
        match self.bytes {
            Cow::Borrowed(_) => Path::new(BUILT_IN),
            Cow::Owned(_) => self.path.parent().unwrap_or(Path::new("")),
        }
    }

    pub fn text(&self) -> Result<Cow<'_, str>> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        if malformed {
            let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
            bail!("{}:{line}: this is not UTF-8 text. Save the file again as UTF-8", self.path.display());
        }
        Ok(text)
    }

    /// Text that comes from no file.
    pub fn inline(kind: Kind, path: &str, text: &str) -> Self {
        Self { kind, path: path.into(), bytes: text.as_bytes().to_vec().into() }
    }
}
