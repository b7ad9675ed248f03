//! Where built clips are found: among a session's copies, in the program, and in the folder `speech` beside a scene.
//!
//! A clip is named for a hash of what was requested, so a changed text never meets an old clip.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rust_embed::RustEmbed;
use serde::{Deserialize, Serialize};

use super::prose::{on_one_line, sentences_of};
use super::reading::as_read_aloud;
use super::script::{Script, Sentence, respell};
use super::{Clip, loudness, phonemes, speech_folder};
use crate::source::{Asset, AssetKind, Copies, Kind, Source};
use crate::voice::Waveform;
use base::hash::fingerprint;

#[derive(RustEmbed)]
#[folder = "../../assets/speech"]
struct BuiltIn;

const HASH_DIGITS: usize = 10;

/// All that Piper needs to make a clip.
#[derive(Clone, Debug)]
pub struct ClipRequest {
    /// Of the exhibit or the line. It begins the name of the clip.
    pub id: String,
    pub text: String,
    /// A name in Piper's collection, or the path of a model.
    pub voice: String,
    pub speaker: u32,
    pub pace: f32,
    /// Words, and what Piper is given in their place.
    pub pronounce: BTreeMap<String, String>,
    pub scene_file: PathBuf,
}

impl ClipRequest {
    pub(super) fn model_file(&self) -> Option<PathBuf> {
        self.voice.to_lowercase().ends_with(".onnx").then(|| self.scene_file.with_file_name("").join(&self.voice))
    }

    pub(super) fn voice_name(&self) -> &str {
        let name = self.voice.rsplit(['/', '\\']).next().unwrap_or_default();
        &name[..name.len() - self.model_file().map_or(0, |_| ".onnx".len())]
    }

    pub(super) fn spoken_sentences(&self) -> Vec<String> {
        let is_english = self.voice_name().starts_with("en_");
        let spoken = |sentence| as_read_aloud(&respell(sentence, &self.pronounce), is_english);
        sentences_of(&self.text).into_iter().map(spoken).collect()
    }

    /// Of the words alone, so that a recorded trial finds its clip however they are divided and read today.
    pub(super) fn hash(&self) -> String {
        let text = on_one_line(&self.text);
        let mut all = format!("{}\n{}\n{}\n{text}", self.voice_name(), self.speaker, self.pace);
        all.extend(Some(respell(&text, &self.pronounce)).filter(|spoken| *spoken != text));
        fingerprint(all.as_bytes())[..HASH_DIGITS].into()
    }
}

/// The file beside a clip. Piper's script gives the last two, and the others are for whoever opens it.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Timings {
    pub voice: String,
    pub sentences: Vec<String>,
    /// What Piper was given for them, if that is more than their respelling.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read_as: Vec<String>,
    pub ends_s: Vec<f32>,
    pub phonemes: Vec<(f32, String)>,
}

impl Timings {
    pub fn of(request: &ClipRequest, from_piper: &[u8]) -> Result<Self> {
        let sentences = sentences_of(&request.text).into_iter().map(String::from).collect();
        let mut timings = Self { voice: request.voice_name().into(), sentences, ..serde_json::from_slice(from_piper)? };
        if timings.is_misread(request) {
            timings.read_as = request.spoken_sentences();
        }
        timings.check()?;
        Ok(timings)
    }

    fn is_misread(&self, request: &ClipRequest) -> bool {
        let respelled = || self.sentences.iter().map(|sentence| respell(sentence, &request.pronounce)).collect();
        request.spoken_sentences() != if self.read_as.is_empty() { respelled() } else { self.read_as.clone() }
    }

    fn check(&self) -> Result<()> {
        let run_on = |times_s: Vec<f32>| {
            times_s.is_sorted() && times_s.iter().all(|time_s| (0.0..=Waveform::LONGEST_S).contains(time_s))
        };
        ensure!(!self.ends_s.is_empty() && self.ends_s.len() == self.sentences.len(), "a sentence has no end");
        let phonemes_s = self.phonemes.iter().map(|(time_s, _)| *time_s).collect();
        ensure!(run_on(self.ends_s.clone()) && run_on(phonemes_s), "its times are out of order");
        Ok(())
    }

    fn script(self, clip: &Clip) -> Result<Script> {
        self.check()?;
        // Not every voice tells its phonemes.
        let visemes = if self.phonemes.is_empty() {
            loudness::script(&*clip.recording()?, "").visemes
        } else {
            phonemes::visemes(&self.phonemes)
        };
        let sentences = self.sentences.into_iter().zip(self.ends_s).map(|(text, end_s)| Sentence { text, end_s });
        Ok(Script { sentences: sentences.collect(), visemes })
    }
}

pub(super) struct BuiltClip {
    pub script: Script,
    pub clip: Arc<Clip>,
    /// Piper was given other sentences than it would be now.
    pub is_misread: bool,
}

#[derive(Clone)]
enum Location {
    BuiltIn,
    Folder(PathBuf),
    Kept(Copies),
}

#[derive(Clone)]
struct Entry {
    id: String,
    hash: String,
    location: Location,
}

impl Entry {
    fn named(file: &str, location: Location) -> Option<Self> {
        let (id, hash) = file.strip_suffix(".ogg")?.rsplit_once('-')?;
        (hash.len() == HASH_DIGITS).then(|| Self { id: id.into(), hash: hash.into(), location })
    }

    fn name(&self, extension: &str) -> String {
        format!("{}-{}.{extension}", self.id, self.hash)
    }

    fn file(&self, extension: &str) -> PathBuf {
        match &self.location {
            Location::Folder(folder) => folder.join(self.name(extension)),
            Location::BuiltIn | Location::Kept(_) => self.name(extension).into(),
        }
    }

    fn read(&self, extension: &str) -> Result<Cow<'static, [u8]>> {
        match &self.location {
            Location::Folder(_) => Source::open(Kind::Clip, &self.file(extension), Path::new(""))
                .map(|it| it.bytes)
                .map_err(|_| anyhow!("it cannot be read")),
            Location::BuiltIn => BuiltIn::get(&self.name(extension)).map(|it| it.data).context("it is missing"),
            Location::Kept(copies) => {
                Ok(copies.read(AssetKind::Speech, &self.name(extension))?.context("it is missing")?.into())
            }
        }
    }
}

/// All the clips that one scene can find.
pub struct ClipStore {
    entries: Vec<Entry>,
    copies: Copies,
}

impl ClipStore {
    /// The built-in clips come before the scene's, so that no stray file changes what a built-in study says.
    pub fn beside(scene_file: &Path, copies: &Copies) -> Self {
        let is_timed = |entry: &Entry| copies.path(AssetKind::Speech, &entry.name("json")).is_some();
        let kept =
            copies.names(AssetKind::Speech).filter_map(|file| Entry::named(file, Location::Kept(copies.clone())));
        let built_in = BuiltIn::iter().filter_map(|file| Entry::named(&file, Location::BuiltIn));
        let entries = kept.filter(is_timed).chain(built_in).chain(Self::only(&speech_folder(scene_file)).entries);
        Self { entries: entries.collect(), copies: copies.clone() }
    }

    pub(super) fn only(folder: &Path) -> Self {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = files
            .filter_map(|file| Entry::named(file.file_name().to_str()?, Location::Folder(folder.into())))
            .collect();
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        Self { entries, copies: Copies::default() }
    }

    /// A session's copy of a user's own recording.
    pub(super) fn copy(&self, reference: &str) -> Result<Option<Vec<u8>>> {
        self.copies.read(AssetKind::Speech, reference)
    }

    fn find(&self, request: &ClipRequest) -> Option<&Entry> {
        let hash = request.hash();
        self.entries.iter().find(|entry| entry.hash == hash)
    }

    /// The clip and its timings, if it has been built.
    pub fn assets(&self, request: &ClipRequest) -> Result<Vec<Asset>> {
        let Some(entry) = self.find(request) else { return Ok(Vec::new()) };
        let asset = |extension: &'static str| {
            let (name, own) = (entry.name(extension), entry.clone());
            let asset = Asset::new(AssetKind::Speech, &name, extension, move || Ok(own.read(extension)?.into()))?;
            Ok(Asset { is_built_in: matches!(entry.location, Location::BuiltIn), ..asset })
        };
        ["ogg", "json"].into_iter().map(asset).collect()
    }

    pub(super) fn open(&self, request: &ClipRequest) -> Result<Option<BuiltClip>> {
        let Some(entry) = self.find(request) else { return Ok(None) };
        let read = || {
            let clip = Clip::new(&entry.name("ogg"), entry.read("ogg")?);
            let timings: Timings = serde_json::from_slice(&entry.read("json")?)?;
            anyhow::Ok(BuiltClip { is_misread: timings.is_misread(request), script: timings.script(&clip)?, clip })
        };
        let (timings, sound) = (entry.file("json"), entry.file("ogg"));
        let remedy = format!("Delete `{}`, and run `copresence voice build`", sound.display());
        read().map(Some).map_err(|why| anyhow!("`{}` does not time its clip: {why}. {remedy}", timings.display()))
    }

    pub(super) fn has_older_clip(&self, request: &ClipRequest) -> bool {
        self.entries.iter().any(|entry| entry.id == request.id)
    }
}

/// Returns the clip's path. The sound goes in last and whole, because its name is what says that a clip is there.
pub fn store(request: &ClipRequest, folder: &Path, timings: &Timings, sound: &[u8]) -> Result<PathBuf> {
    let entry = Entry { id: request.id.clone(), hash: request.hash(), location: Location::Folder(folder.into()) };
    let write = || {
        fs::create_dir_all(folder)?;
        fs::write(entry.file("json"), serde_json::to_vec(timings)?)?;
        fs::write(entry.file("part"), sound)?;
        fs::rename(entry.file("part"), entry.file("ogg"))
    };
    write().with_context(|| format!("cannot write in `{}`", folder.display()))?;
    Ok(entry.file("ogg"))
}
