//! Paths that come from Windows, or have to work there.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

/// Windows takes such a name for a device, whatever follows a dot.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = |port| stem.strip_prefix(port).is_some_and(|rest| rest.len() == 1 && rest.parse::<u8>().is_ok());
    ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) || is_port("COM") || is_port("LPT")
}

fn why_windows_mistakes(name: &str) -> Option<String> {
    if is_device(name) {
        Some("reserves that name for a device".into())
    } else if name.ends_with([' ', '.']) {
        Some("drops a space or dot from the end of a name".into())
    } else {
        let odd = name.chars().find(|&c| c.is_control() || r#"<>:"|?*"#.contains(c))?;
        Some(format!("allows no {odd:?} in a name"))
    }
}

/// Windows does not always refuse such a path: it may write to a device, a hidden stream or another name.
pub fn check_writable(path: &Path) -> Result<()> {
    for component in path.components().filter(|_| cfg!(windows)) {
        if let Component::Normal(name) = component
            && let Some(why) = why_windows_mistakes(&name.to_string_lossy())
        {
            bail!("`{}` cannot be part of `{}`: Windows {why}. Choose another name", name.display(), path.display());
        }
    }
    Ok(())
}

/// A study that was written on Windows also runs, and is analysed, elsewhere.
pub fn with_slashes(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Document, Kind, Source};

    #[test]
    fn a_path_with_backslashes_is_found_or_explained() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("scenes")).unwrap();
        std::fs::write(folder.path().join("scenes/new.toml"), "").unwrap();
        let open = |reference: &str| Source::open(Kind::Scene, reference.as_ref(), folder.path());
        assert_eq!(open(r"scenes\new").unwrap().stem(), "new");
        assert!(open("scenes\new").unwrap_err().to_string().contains("single quotes"));
        for line in [r#"a = "C:\Users""#, r#"a = "scenes\hall""#] {
            let error = Document::parse(Source::inline(Kind::Study, "a.toml", line)).err().unwrap();
            assert!(error.to_string().contains("single quotes"), "{error}");
        }
    }

    #[test]
    fn names_that_windows_mistakes_are_told_from_their_neighbours() {
        for name in ["CON", "con.toml", "Nul .tar.gz", "com1", "LPT9.csv", "pilot ", "pilot.", "a:b", "data\"", "why?"]
        {
            assert!(why_windows_mistakes(name).is_some(), "{name}");
        }
        for name in ["control", "icon.toml", "com10", "com", "a.con", "Zoë's Studie (2)", "研究", ".holds"] {
            assert_eq!(why_windows_mistakes(name), None, "{name}");
        }
    }

    #[test]
    fn only_windows_refuses_them() {
        assert_eq!(check_writable(Path::new("data/aux/P01")).is_err(), cfg!(windows));
        check_writable(&std::env::temp_dir().join("../my data/.")).unwrap();
    }
}
