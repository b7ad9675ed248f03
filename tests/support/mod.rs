//! What the tests of the whole program share.
#![allow(dead_code)] // each test file uses a part
#![expect(clippy::disallowed_methods, reason = "a wait has a deadline")]

pub mod speakers;
pub mod voice;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

pub type Row = BTreeMap<String, String>;

/// Far above what any step needs, even drawn in software on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(240);

/// A researcher's folder, with its own cast and no headset, desktop or speakers.
pub struct Lab {
    folder: tempfile::TempDir,
}

impl Lab {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    /// `line` is split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_copresence"));
        command.args(line.split_whitespace()).current_dir(self.folder.path()).env("COPRESENCE_HOME", self.path("home"));
        command.env("COPRESENCE_CACHE", env!("CARGO_TARGET_TMPDIR"));
        command.env("XR_RUNTIME_JSON", self.path("no-runtime.json")).env_remove("DISPLAY").stdin(Stdio::null());
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf")).env_remove("COPRESENCE_SOUND_DEVICE");
        command.env_remove("COPRESENCE_MICROPHONE");
        command
    }

    /// Returns what it printed, and what it warned of.
    pub fn succeeds(&self, line: &str) -> (String, String) {
        let (code, out, err) = run(&mut self.command(line));
        assert_eq!(code, Some(0), "`{line}` failed:\n{out}{err}");
        (out, err)
    }

    pub fn refuses(&self, line: &str, words: &[&str]) {
        refuses(&mut self.command(line), words);
    }

    pub fn rows(&self, relative: &str) -> Vec<Row> {
        rows(&self.read(relative))
    }
}

pub fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// A refusal is an error that holds all of `words`, and never a panic.
pub fn refuses(command: &mut Command, words: &[&str]) {
    let (code, _, err) = run(command);
    assert!(
        matches!(code, Some(1 | 2)) && words.iter().all(|word| err.contains(word)),
        "{command:?} gave {code:?}:\n{err}"
    );
}

/// Installs the Debian packages that are missing, which needs root.
pub fn install(packages: &[&str]) {
    let (code, out, err) = run(Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/need")).args(packages));
    assert_eq!(code, Some(0), "{out}{err}");
}

/// The words of a report that show before anything is unfolded.
pub fn unfolded(html: &str) -> String {
    let open = &html[html.find("<body>").unwrap()..html.find("<details").unwrap()];
    let words = open.split('<').filter_map(|part| Some(part.split_once('>')?.1)).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ")
}

pub fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The named cells of each row, joined by spaces.
pub fn columns(rows: &[Row], names: &[&str]) -> Vec<String> {
    rows.iter().map(|row| names.iter().map(|name| row[*name].as_str()).collect::<Vec<_>>().join(" ")).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("`{column}` in {row:?}"))
}

/// Every file under a folder, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let found = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    found
        .map(|entry| (entry.path().strip_prefix(folder).unwrap().into(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

/// A program that runs beside the test, and is killed if the test ends first.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
    /// Standard output and error so far.
    pub said: Vec<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, said: Vec::new() }
    }

    /// One whose output goes elsewhere.
    pub fn unheard(child: Child) -> Self {
        Self { child, lines: channel().1, said: Vec::new() }
    }

    /// The next line with `words` in it, if one comes in time.
    pub fn says_within(&mut self, words: &str, time: Duration) -> Option<String> {
        let deadline = Instant::now() + time;
        loop {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?;
            self.said.push(line.clone());
            if line.contains(words) {
                return Some(line);
            }
        }
    }

    pub fn says(&mut self, words: &str) -> String {
        self.says_within(words, PATIENCE).unwrap_or_else(|| panic!("never said `{words}`:\n{}", self.said.join("\n")))
    }

    /// Does `act` again and again until the program says `words`.
    pub fn until(&mut self, words: &str, every: Duration, mut act: impl FnMut()) -> String {
        let began = Instant::now();
        loop {
            act();
            if let Some(line) = self.says_within(words, every) {
                return line;
            }
            let alive = self.child.try_wait().unwrap().is_none();
            assert!(alive && began.elapsed() < PATIENCE, "never said `{words}`:\n{}", self.said.join("\n"));
        }
    }

    /// Waits for the end, and returns the exit code.
    pub fn ends(&mut self) -> Option<i32> {
        self.says_within("\0", PATIENCE);
        eventually("the program ends", || self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Copies a folder with all that it holds.
pub fn copy_folder(from: &Path, to: &Path) {
    for (path, bytes) in files(from) {
        let copy = to.join(path);
        std::fs::create_dir_all(copy.parent().unwrap()).and_then(|()| std::fs::write(copy, bytes)).unwrap();
    }
}
