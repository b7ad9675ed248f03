//! The manual's examples, commands and links.
//!
//! A comment on the line above a fenced block says what the block is:
//!
//! - `<!-- example: KIND -->` is above a whole `scene`, `study`, `playlist`, `questionnaire` or `bone map`.
//! - `<!-- file: NAME -->` is above what the tutorial's reader puts into a file, below its first line.
//! - `<!-- needs a person -->` is above a command of the tutorial that is not run.
//!
//! In the tutorial, a `text` block is what the command before it prints, with `...` for lines left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{Lab, columns, files, run};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A fenced block.
struct Block {
    /// The comment above it, without its marks.
    comment: Option<String>,
    language: String,
    text: String,
}

struct Page {
    /// From the repository's root.
    path: PathBuf,
    /// The lines outside fenced blocks.
    prose: String,
    blocks: Vec<Block>,
}

impl Page {
    fn open(path: &Path) -> Self {
        Self::parse(path, &std::fs::read_to_string(repository().join(path)).unwrap())
    }

    fn parse(path: &Path, text: &str) -> Self {
        let mut page = Self { path: path.into(), prose: String::new(), blocks: Vec::new() };
        let mut comment = None;
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(language) = line.trim_start().strip_prefix("```") {
                let inside: Vec<_> = lines.by_ref().take_while(|line| line.trim() != "```").collect();
                page.blocks.push(Block { comment: comment.take(), language: language.into(), text: inside.join("\n") });
            } else {
                comment = line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->")).map(String::from);
                page.prose.push_str(line);
                page.prose.push('\n');
            }
        }
        page
    }

    fn all() -> Vec<Self> {
        let docs = walkdir::WalkDir::new(repository().join("docs")).sort_by_file_name();
        let mut paths = vec![PathBuf::from("README.md"), PathBuf::from("CHANGELOG.md")];
        paths.extend(docs.into_iter().map(|entry| entry.unwrap().path().strip_prefix(repository()).unwrap().into()));
        paths.iter().filter(|path| is_markdown(path)).map(|path| Self::open(path)).collect()
    }

    /// What stands between backticks.
    fn inline_code(&self) -> impl Iterator<Item = &str> {
        self.prose.split('`').skip(1).step_by(2)
    }

    /// The arguments of each call of the program that stands on a line of its own. Lines of usage are no calls.
    fn commands(&self) -> Vec<String> {
        let blocks = self.blocks.iter().filter(|block| ["sh", "text"].contains(&block.language.as_str()));
        let fenced = blocks.flat_map(|block| block.text.lines());
        let indented = self.prose.lines().filter(|line| line.starts_with("    "));
        fenced.chain(indented).filter_map(arguments).filter(|line| !line.contains(['[', '<'])).collect()
    }

    /// The targets of links and pictures, apart from those on the web.
    fn links(&self) -> impl Iterator<Item = &str> {
        let targets = self.prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        targets.filter(|target| !target.starts_with("https://"))
    }

    /// As GitHub makes them from the headings.
    fn anchors(&self) -> BTreeSet<String> {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        headings.map(anchor).collect()
    }
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

/// What a shell would pass to the program, if this line calls it.
fn arguments(line: &str) -> Option<String> {
    // What stands in quotes is one word.
    let joined = line.split('"').enumerate().map(|(at, part)| part.replace(' ', if at % 2 == 1 { "_" } else { " " }));
    let line = String::from_iter(joined);
    let mut words = line.split_whitespace().take_while(|word| !["#", "|", ">"].contains(word));
    words.find(|word| ["copresence", "./copresence", ".\\copresence"].contains(word))?;
    Some(words.collect::<Vec<_>>().join(" "))
}

/// The command's help, or why the argument parser refuses it. The parser checks every word before a `--help`, and
/// then runs nothing.
fn help_for(lab: &Lab, arguments: &str) -> Result<String, String> {
    let (code, help, error) = run(&mut lab.command(&format!("{arguments} --help")));
    if code == Some(0) { Ok(help) } else { Err(error) }
}

/// Why a whole command line would be refused, if it would. With `--help` the parser does not look for missing
/// arguments, so those are found from the line of usage.
fn refusal(lab: &Lab, arguments: &str) -> Option<String> {
    let help = match help_for(lab, arguments) {
        Ok(help) => help,
        Err(error) => return Some(error),
    };
    if arguments == "--version" {
        return None;
    }
    let usage = help.lines().find_map(|line| line.strip_prefix("Usage: ")).expect(arguments);
    let mut given = Vec::new();
    let mut plain_words = 0;
    let mut words = arguments.split_whitespace();
    while let Some(word) = words.next() {
        if !word.starts_with('-') {
            plain_words += 1;
            continue;
        }
        // Such as ["-o", "--out", "<DIR>"].
        let declarations = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let declaration = declarations
            .map(|line| line.split("  ").next().unwrap().split([' ', ',']).collect::<Vec<_>>())
            .find(|parts| parts.contains(&word))
            .unwrap_or_default();
        if declaration.iter().any(|part| part.starts_with('<')) {
            words.next();
        }
        given.extend(declaration);
    }
    let mut needed = usage.split_whitespace().skip(1).filter(|part| !part.starts_with('['));
    while let Some(part) = needed.next() {
        if part.starts_with("--") && given.contains(&part) {
            needed.next();
        } else if part.starts_with("--") || plain_words == 0 {
            return Some(format!("{part} is missing"));
        } else {
            plain_words -= 1;
        }
    }
    None
}

#[test]
fn every_command_is_one_that_the_program_accepts() {
    let lab = Lab::new();
    let mut whole_lines = BTreeSet::new();
    // A sentence may name a command without its arguments.
    let mut in_sentences = BTreeSet::new();
    for page in Page::all() {
        whole_lines.extend(page.commands());
        in_sentences.extend(page.inline_code().filter_map(arguments));
    }
    assert!(whole_lines.len() > 60, "only {whole_lines:?}");
    let mut faults = Vec::new();
    for command in &whole_lines {
        faults.extend(refusal(&lab, command).map(|why| format!("`copresence {command}`: {why}")));
    }
    for command in in_sentences.difference(&whole_lines) {
        faults.extend(help_for(&lab, command).err().map(|why| format!("`copresence {command}`: {why}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_command_would_be_noticed() {
    let lab = Lab::new();
    for wrong in ["studdy plan", "run gym --fast", "run gym --intent pavel", "run --seed 1", "study plan atom", "cast"]
    {
        assert!(refusal(&lab, wrong).is_some(), "{wrong}");
    }
}

/// A built-in character whose bones have the names that a bone map gives them.
fn character_for(bone_map: &str) -> Vec<u8> {
    let bytes = std::fs::read(repository().join("assets/cast/anna.glb")).unwrap();
    let mut glb = gltf::Glb::from_slice(&bytes).unwrap();
    let mut json = String::from_utf8(glb.json.to_vec()).unwrap();
    for (usual, own) in toml::from_str::<BTreeMap<String, String>>(bone_map).unwrap() {
        json = json.replace(&format!("\"{usual}\""), &format!("\"{own}\""));
    }
    glb.json = json.into_bytes().into();
    glb.to_vec().unwrap()
}

/// Why `check` does not take this example for what its comment says that it is.
fn fault_of_example(lab: &Lab, block: &Block) -> Option<String> {
    let Some(mut kind) = block.comment.as_deref().and_then(|comment| comment.strip_prefix("example: ")) else {
        return Some("it needs a comment above it, such as <!-- example: scene -->".into());
    };
    if kind == "bone map" {
        lab.write("mapped.glb", character_for(&block.text));
        lab.write("mapped.bones.toml", &block.text);
        lab.write("example.toml", "agent = [{ id = 'a', position = [0, 2], character = 'mapped.glb' }]");
        kind = "scene";
    } else {
        lab.write("example.toml", &block.text);
    }
    let (code, out, error) = run(&mut lab.command("check example.toml"));
    let is_sound = code == Some(0) && out.contains(&format!("is a sound {kind}"));
    (!is_sound).then(|| out + &error)
}

#[test]
fn every_toml_example_passes_check() {
    let lab = Lab::new();
    // The reader's own files, which examples name.
    for (name, stand_in) in
        [("my-room.glb", "tests/fixtures/blender-room/room.glb"), ("guest.glb", "assets/cast/mei.glb")]
    {
        std::fs::copy(repository().join(stand_in), lab.path(name)).unwrap();
    }
    let mut faults = Vec::new();
    let mut examples = 0;
    for page in Page::all() {
        for block in page.blocks.iter().filter(|block| block.language == "toml") {
            // The tutorial's own test checks its files.
            if page.path == Path::new(TUTORIAL) && block.comment.as_ref().is_some_and(|it| it.starts_with("file: ")) {
                continue;
            }
            examples += 1;
            faults.extend(
                fault_of_example(&lab, block).map(|why| format!("{}:\n{}\n{why}", page.path.display(), block.text)),
            );
        }
    }
    assert!(examples > 20, "only {examples} examples were found");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

const TUTORIAL: &str = "docs/tutorial.md";

fn assert_printed(printed: &str, shown: &str) {
    let printed = printed.replace('\\', "/");
    let printed = printed.trim_end();
    match shown.split_once("\n...\n") {
        Some((first, last)) => assert!(printed.starts_with(first) && printed.ends_with(last), "{printed}"),
        None => assert_eq!(printed, shown),
    }
}

#[test]
fn the_tutorial_works_word_for_word() {
    let (lab, tutorial) = (Lab::new(), Page::open(Path::new(TUTORIAL)));
    let mut printed = String::new();
    for block in &tutorial.blocks {
        match (block.language.as_str(), block.comment.as_deref()) {
            ("sh", Some("needs a person")) => printed.clear(),
            ("sh", None) => {
                let (out, warnings) = lab.succeeds(&arguments(&block.text).unwrap());
                assert_eq!(warnings, "", "{}", block.text);
                printed = out;
            }
            ("text", None) => assert_printed(&printed, &block.text),
            ("toml", Some(comment)) => {
                let name = comment.strip_prefix("file: ").unwrap();
                let template = lab.read(name);
                let first_line = template.lines().next().unwrap();
                assert!(first_line.starts_with("#:schema "), "{first_line}");
                lab.write(name, format!("{first_line}\n{}\n", block.text));
            }
            _ => panic!("the test cannot follow this block:\n{}", block.text),
        }
    }

    let written = files(&lab.path(""));
    let is_file = |code: &&str| [".toml", ".svg", ".csv", ".html"].iter().any(|ending| code.ends_with(ending));
    for name in tutorial.inline_code().filter(is_file) {
        assert!(written.keys().any(|path| path.ends_with(name)), "nothing wrote {name}");
    }

    let report = lab.read("rehearsal-report/report.html");
    for heading in ["Primary results", "Exploratory: measures", "Number of bystanders who looked at the participant"] {
        assert!(report.contains(heading), "{heading}");
    }
    let looks = columns(&lab.rows("rehearsal-report/trials.csv"), &["condition", "bystanders_looked"]);
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(looks)), ["discreet 0", "staring 2"]);
    assert_eq!(lab.rows("rehearsal-report/means.csv").len(), 12);
}

#[test]
fn every_link_resolves_and_every_page_and_picture_is_linked() {
    let mut faults = Vec::new();
    let mut linked = BTreeSet::new();
    for page in Page::all() {
        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let Ok(found) = repository().join(&target).canonicalize() else {
                faults.push(format!("{}: there is no file {link}", page.path.display()));
                continue;
            };
            if !anchor.is_empty() && !Page::open(&found).anchors().contains(anchor) {
                faults.push(format!("{}: there is no heading {link}", page.path.display()));
            }
            linked.insert(found);
        }
    }
    for entry in walkdir::WalkDir::new(repository().join("docs")) {
        let path = entry.unwrap().path().canonicalize().unwrap();
        if path.is_file() && !linked.contains(&path) {
            faults.push(format!("no page links to {}", path.display()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
