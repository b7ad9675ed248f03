//! The playlist's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use toml::{Table, Value};

use super::Lesson;
use assets::source::{Document, Kind, Source, decode};
use base::check::{Checked, Problem, check_range, require};
use scene::Scene;

const MOST_STOPS: usize = 50;
const MOST_CAPTIONS: usize = 50;
const LONGEST_S: f64 = 3600.0;
/// As much as is read without effort while something else is going on.
const LONGEST_TEXT: usize = 160;
const LONGEST_TITLE: usize = 40;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Playlist {
    pub title: String,
    /// These three have a default for the headset and another for a window.
    pub invitation: Option<String>,
    pub welcome: Option<String>,
    pub farewell: Option<String>,
    pub at_the_edge: String,
    pub put_down_s: f64,
    pub idle_s: Option<f64>,
    #[serde(rename = "stop")]
    pub stops: Vec<Stop>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    #[serde(rename = "scene")]
    file: PathBuf,
    #[serde(default)]
    pub title: String,
    /// For onlookers.
    #[serde(default)]
    pub about: String,
    /// Without it, the stop ends with its last caption.
    pub for_s: Option<f64>,
    #[serde(default)]
    set: Table,
    #[serde(default)]
    pub captions: Vec<Line>,
    #[serde(skip)]
    pub scene: Arc<Scene>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    pub text: String,
    /// It comes no sooner than this.
    pub at_s: f64,
    pub teach: Option<Lesson>,
}

impl Default for Playlist {
    fn default() -> Self {
        Self {
            title: "Copresence".into(),
            invitation: None,
            welcome: None,
            farewell: None,
            at_the_edge: "Careful: the real room ends here. Step back, and use your thumb to move.".into(),
            put_down_s: 4.0,
            idle_s: None,
            stops: Vec::new(),
        }
    }
}

impl Line {
    /// A lesson waits this long for someone who does not get it.
    const LESSON_S: f64 = 14.0;

    /// At the pace of a slow reader, who has to find the text first.
    pub fn lasts_s(&self) -> f64 {
        if self.teach.is_some() { Self::LESSON_S } else { 2.0 + self.text.chars().count() as f64 / 14.0 }
    }

    fn check(&self) -> Checked {
        let help = "give it `text`, or `teach` for a control";
        require(self.teach.is_some() || !self.text.trim().is_empty(), "text", "this caption is empty", help)?;
        check_range("at_s", self.at_s, 0.0..=LONGEST_S)
    }
}

impl Stop {
    /// The longest that it takes.
    pub fn lasts_s(&self) -> f64 {
        let after = |time_s: f64, line: &Line| time_s.max(line.at_s) + line.lasts_s();
        self.for_s.unwrap_or_else(|| self.captions.iter().fold(0.0, after))
    }

    /// There is somebody to watch.
    pub fn is_peopled(&self) -> bool {
        !self.scene.agents.is_empty() || self.scene.sidekick.is_some()
    }

    fn check(&self) -> Checked {
        let help = "add `for_s = 30`, or some captions";
        require(self.for_s.is_some() || !self.captions.is_empty(), "scene", "nothing ends this stop", help)?;
        check_range("for_s", self.for_s.unwrap_or(1.0), 1.0..=LONGEST_S)?;
        let (message, help) =
            (format!("there are {} captions", self.captions.len()), format!("the limit is {MOST_CAPTIONS}"));
        require(self.captions.len() <= MOST_CAPTIONS, "captions", message, help)?;
        let mut read_by_s = 0f64;
        for (index, line) in self.captions.iter().enumerate() {
            line.check().map_err(|problem| problem.under(format!("captions.{index}")))?;
            // A lesson may be over at once.
            read_by_s = read_by_s.max(line.at_s) + if line.teach.is_some() { 0.0 } else { line.lasts_s() };
            let help = format!("raise `for_s` to {}, or say less", read_by_s.ceil());
            let fits = self.for_s.is_none_or(|for_s| read_by_s <= for_s);
            require(fits, format!("captions.{index}"), "the stop ends before this caption has been read", help)?;
        }
        Ok(())
    }

    fn open(&mut self, key: &str, playlist: &Document) -> Result<()> {
        let at = |problem: Problem| playlist.explain(problem.under(key));
        let source = Source::open(Kind::Scene, &self.file, playlist.source.folder());
        let document = Document::parse(source.map_err(|error| at(Problem::from_error("scene", &error)))?)?;
        let scene =
            Scene::changed(&document, &[&self.set]).map_err(|problem| match Scene::from_document(&document) {
                Ok(_) => at(problem.under("set")),
                Err(in_the_scene) => in_the_scene,
            })?;
        if self.title.trim().is_empty() {
            let title = if scene.title.is_empty() { &scene.name } else { &scene.title };
            self.title = title.chars().take(LONGEST_TITLE).collect();
        }
        self.scene = Arc::new(scene);
        Ok(())
    }
}

/// A caption may be written as its text alone.
fn with_captions_as_tables(mut table: Table) -> Table {
    let stops = table.get_mut("stop").and_then(Value::as_array_mut).into_iter().flatten();
    for caption in stops.filter_map(|stop| stop.get_mut("captions")?.as_array_mut()).flatten().filter(|it| it.is_str())
    {
        *caption = Value::Table(Table::from_iter([("text".into(), caption.clone())]));
    }
    table
}

impl Playlist {
    pub const BUILT_IN: &str = "tour";

    pub fn document(reference: &Path) -> Result<Document> {
        Document::parse(Source::open(Kind::Playlist, reference, Path::new(""))?)
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        let read = decode(with_captions_as_tables(document.table.clone()));
        let mut playlist = read.and_then(|it: Self| it.check().map(|()| it)).map_err(|it| document.explain(it))?;
        for (index, stop) in playlist.stops.iter_mut().enumerate() {
            stop.open(&format!("stop.{index}"), document)?;
        }
        Ok(playlist)
    }

    fn check(&self) -> Checked {
        require(!self.stops.is_empty(), "stop", "the playlist has no stop", "add [[stop]] with a `scene` and `for_s`")?;
        let (message, help) = (format!("there are {} stops", self.stops.len()), format!("the limit is {MOST_STOPS}"));
        require(self.stops.len() <= MOST_STOPS, "stop", message, help)?;
        check_range("put_down_s", self.put_down_s, 0.0..=LONGEST_S)?;
        check_range("idle_s", self.idle_s.unwrap_or(LONGEST_S), 2.0..=LONGEST_S)?;
        for (index, stop) in self.stops.iter().enumerate() {
            stop.check().map_err(|problem| problem.under(format!("stop.{index}")))?;
        }
        self.texts().try_for_each(|(key, text)| {
            let (count, most) =
                (text.chars().count(), if key.ends_with("title") { LONGEST_TITLE } else { LONGEST_TEXT });
            require(count <= most, key, format!("this has {count} characters"), format!("shorten it to {most}"))
        })
    }

    /// Each with its key.
    pub fn texts(&self) -> impl Iterator<Item = (String, &String)> {
        let given = [("invitation", &self.invitation), ("welcome", &self.welcome), ("farewell", &self.farewell)];
        let given = given.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?)));
        let own = given.chain([("title", &self.title), ("at_the_edge", &self.at_the_edge)]);
        let stops = self.stops.iter().enumerate().flat_map(|(index, stop)| {
            let captions = stop.captions.iter().enumerate().map(|(at, line)| (format!("captions.{at}"), &line.text));
            let texts = captions.chain([("title".into(), &stop.title), ("about".into(), &stop.about)]);
            texts.map(move |(key, text)| (format!("stop.{index}.{key}"), text))
        });
        own.map(|(key, text)| (key.into(), text)).chain(stops)
    }

    pub fn lasts_s(&self) -> f64 {
        self.stops.iter().map(Stop::lasts_s).sum()
    }
}
