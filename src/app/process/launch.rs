//! What a start by double click needs: a place for the data, and messages that outlast the console.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result};

/// Only Explorer and Steam count, so that no dialog ever holds up a script, whatever console it has.
static BY_CLICK: LazyLock<bool> = LazyLock::new(|| {
    system::parent_name().is_some_and(|name| ["explorer.exe", "steam.exe"].contains(&name.to_lowercase().as_str()))
});

static FIRST_PANIC: OnceLock<String> = OnceLock::new();

/// The command line. A double click also moves the program to a folder that it can write to.
pub fn arguments() -> Result<Vec<OsString>> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if *BY_CLICK && arguments.len() == 1 {
        let home = directories::UserDirs::new().context("this account has no home folder")?;
        let folder = working_folder(&std::env::current_dir()?, home.home_dir());
        let enter = || std::fs::create_dir_all(&folder).and_then(|()| std::env::set_current_dir(&folder));
        let help = "Start Copresence from a terminal, in a folder that you can write to";
        enter().with_context(|| format!("cannot use `{}`. {help}", folder.display()))?;
        arguments.extend(["--data".into(), folder.join("data").into()]);
    }
    Ok(arguments)
}

/// A click starts in the program's folder, which may be read-only, temporary, or replaced by the next version.
/// Documents is no better: OneDrive would upload participants' data from there.
fn working_folder(start: &Path, home: &Path) -> PathBuf {
    if start.join("data").is_dir() { start.into() } else { home.join("Copresence") }
}

/// Notes the first panic of any thread, for `keep_on_screen`.
pub fn remember_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let _ = FIRST_PANIC.set(panic.to_string());
        report(panic);
    }));
}

/// After a double click, shows what was printed in a dialog and waits, as the console closes with the program.
pub fn keep_on_screen(message: &str) {
    if *BY_CLICK {
        let cause = FIRST_PANIC.get().map(|panic| format!("\n\nIt {panic}")).unwrap_or_default();
        let log = super::log_file::path().ok().filter(|path| path.is_file());
        let log = log.map(|path| format!(" The log is {}", path.display())).unwrap_or_default();
        system::show_dialog(&format!("{message}{cause}\n\nCtrl+C copies this message.{log}"));
    }
}

#[cfg(windows)]
mod system {
    use winsafe::prelude::*;
    use winsafe::{HPROCESSLIST, HWND, co};

    pub fn parent_name() -> Option<String> {
        let mut snapshot = HPROCESSLIST::CreateToolhelp32Snapshot(co::TH32CS::SNAPPROCESS, None).ok()?;
        let listed = snapshot.iter_processes().map_while(Result::ok);
        let processes: Vec<_> = listed.map(|it| (it.th32ProcessID, it.th32ParentProcessID, it.szExeFile())).collect();
        let find = |wanted| processes.iter().find(|(id, ..)| *id == wanted);
        let (_, parent, _) = find(std::process::id())?;
        find(*parent).map(|(.., name)| name.clone())
    }

    pub fn show_dialog(text: &str) {
        let _ = HWND::NULL.MessageBox(text, "Copresence", co::MB::ICONERROR | co::MB::SETFOREGROUND);
    }
}

#[cfg(not(windows))]
mod system {
    pub fn parent_name() -> Option<String> {
        None
    }

    pub fn show_dialog(_: &str) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_works_in_the_home_folder_unless_data_lies_where_it_starts() {
        let start = tempfile::tempdir().unwrap();
        let home = Path::new("home");
        assert_eq!(working_folder(start.path(), home), home.join("Copresence"));
        std::fs::create_dir(start.path().join("data")).unwrap();
        assert_eq!(working_folder(start.path(), home), start.path());
    }
}
