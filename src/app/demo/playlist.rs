//! The playlist's file. The doc comments of its keys are the descriptions in its JSON Schema, which users read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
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

/// A playlist is the tour that `copresence demo` gives: a list of scenes, each with its captions. The keys of the top
/// level stand above the first table of the file. A title may have up to 40 characters, and any other text up to 160.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Copresence playlist", extend("required" = ["stop"]))]
pub struct Playlist {
    /// The title over the welcome and the farewell.
    pub title: String,
    /// The words on the desktop while nobody wears the headset. Without this key, the demo has its own words in
    /// English.
    pub invitation: Option<String>,
    /// The words that a visitor reads before the first stop. Without this key, the demo has its own words in English.
    pub welcome: Option<String>,
    /// The words that a visitor reads after the last stop. Without this key, the demo has its own words in English.
    pub farewell: Option<String>,
    /// The words that a visitor reads within 25 cm of the edge of the play area.
    pub at_the_edge: String,
    /// The visitor counts as gone once the headset has reported for this many seconds that nobody wears it. The next
    /// visitor then starts at the welcome.
    #[schemars(range(min = 0, max = 3600))]
    pub put_down_s: f64,
    /// The visitor also counts as gone once the headset has lain still, or the window has had no input, for this many
    /// seconds. Without this key, it is 10 in a headset and 60 in a window.
    #[schemars(range(min = 2, max = 3600))]
    pub idle_s: Option<f64>,
    /// One scene of the tour. The stops are played in the order in which you list them. A playlist has 1 to 50 stops.
    #[serde(rename = "stop")]
    pub stops: Vec<Stop>,
}

/// One scene of the tour.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    /// The name of a built-in scene, or the path of a scene's file from the playlist's folder.
    #[serde(rename = "scene")]
    file: PathBuf,
    /// The title of the stop. Without this key, it is the scene's title.
    #[serde(default)]
    pub title: String,
    /// A line that tells onlookers at the desktop what the stop shows.
    #[serde(default)]
    pub about: String,
    /// How long the stop lasts, in seconds. Without this key, it ends with its last caption. A game that is over also
    /// ends its stop.
    #[schemars(range(min = 1, max = 3600))]
    pub for_s: Option<f64>,
    /// With `true`, the microphone is open at this stop while a visitor is there, so that they can speak to its agents.
    /// Nothing of it is stored. If the guide needs models that are not installed, it stays closed.
    #[serde(default)]
    pub microphone: bool,
    /// Changes to any keys of the scene, as in `set = { intent = "joint", respond = true }`. In lists such as `agent`,
    /// pick an entry by its id or by its number counted from 1, or pick every entry with `all`.
    #[serde(default)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    set: Table,
    /// What the visitor reads at this stop. Up to 50 captions are shown in turn, each for as long as it takes to read.
    /// A caption that has only a `text` can be written as that text alone. A caption hides the scene's subtitles while
    /// it is shown.
    #[serde(default)]
    #[schemars(schema_with = "captions_schema")]
    pub captions: Vec<Line>,
    #[serde(skip)]
    pub scene: Arc<Scene>,
}

/// One caption.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    /// The words of the caption, in up to 160 characters. With `teach`, they replace the lesson's own words.
    pub text: String,
    /// The caption comes no sooner than this many seconds into the stop.
    #[schemars(range(min = 0, max = 3600))]
    pub at_s: f64,
    /// A control to teach. The caption stays until the visitor has used the control, or for 14 s. It is left out for a
    /// visitor who has used the control already.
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

fn captions_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "array", "items": { "anyOf": [{ "type": "string" }, generator.subschema_for::<Line>()] } })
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

    pub fn json_schema() -> Schema {
        SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>()
    }

    pub fn document(reference: &Path) -> Result<Document> {
        Document::parse(Source::open(Kind::Playlist, reference, Path::new(""))?)
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        let table = with_captions_as_tables(document.table.clone());
        let mut playlist: Self = decode(table).map_err(|problem| document.explain(problem))?;
        playlist.check().map_err(|problem| document.explain(problem))?;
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
