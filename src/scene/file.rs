//! A scene as its file has it: what serde reads, and what the JSON Schema describes.
//!
//! The doc comments of these types, and of those in `tables` and `parameters`, are the schema's descriptions. Users
//! read them in their editor and in docs/reference/scene-keys.md, so remarks about the Rust go in `//` comments.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use crate::parameters::intent::IntentKind;
use crate::parameters::{atom, attention, joint, pedvr, response, walking};
use crate::tables::conversation::Conversation;
use crate::tables::crowd::Crowd;
use crate::tables::dialogue::{Dialogue, QuestionEntry};
use crate::tables::life::Life;
use crate::tables::measure::MeasureEntry;
use crate::tables::object::Object;
use crate::tables::rule::RuleEntry;
use crate::tables::sign::SignEntry;
use crate::tables::speech::Speech;
use crate::{
    Agent, Ambience, Area, Exhibit, Game, Guide, Item, Lane, Obstacle, Place, PlacedModel, Scene, Sidekick, Signal,
    State, User,
};
use assets::cast::clips::MotionSource;
use assets::light::Lighting;

pub fn json_schema() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<SceneFile>()
}

/// A scene says where the user is, who else is there, and how they behave. The keys of the top level stand above the
/// first table of the file. A position is `[x, z]` in metres, and x and z lie within 1,000 m of the origin. A heading
/// is in degrees: 0 faces +z, and 90 faces +x. When you face +z, +x is to your left. An id has up to 64 letters,
/// digits, `-`, `_` and `.`, and starts with a letter or digit. A path starts from the folder of the scene's file, and
/// the file may have up to 2 MB.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Copresence scene")]
pub(crate) struct SceneFile {
    /// A short description of the scene.
    pub title: String,
    /// The ground and the surroundings that the program draws.
    pub place: Place,
    /// The sound of the place: its background, its floor and its echo. With any value but `"none"`, you also hear the
    /// agents' footsteps, the voices of `talk` actions and the vehicles. Levels are root mean square levels in decibels
    /// below full scale. An echo is given as the time in which it falls by 60 dB.
    pub ambience: Ambience,
    /// The voice and the subtitles of all spoken text. Run `copresence voice build` to make the sound clips after you
    /// change a text or a voice.
    pub speech: Speech,
    /// The sky, the sun and the brightness of the picture. Lamps are the point and spot lights in the scene's models.
    pub lighting: Lighting,
    /// A 3D model that stands in the scene, such as a room or a piece of furniture. A scene may have up to 2,000
    /// models, with 3 million triangles and 20,000 corners of footprints in all.
    #[serde(rename = "model")]
    pub models: Vec<PlacedModel>,
    /// The characters who play the agents that have no `character` of their own. Each is a name from
    /// `copresence cast list`, or the path of a `.glb`, `.gltf` or `.vrm` file. The seed decides who plays whom, and
    /// nobody plays twice before everybody has played once. Without this key, the study's `cast` plays, or else the
    /// default cast.
    pub cast: Vec<String>,
    /// How people's chests, arms and hands are animated. Without this key they have the built-in motion, unless you
    /// chose otherwise with `copresence cast use`.
    pub motion: Option<MotionSource>,
    /// The model by which agents infer whether the user wants to interact with them. An agent who concludes so is
    /// called engaged. The flag `--intent` overrides this key.
    pub intent: IntentKind,
    /// The parameters of ATOM, the model of Narang, Best and Manocha, which applies with `intent = "atom"`. Each agent
    /// holds a belief, the probability that the user wants to interact with it, and updates it from the user's gaze and
    /// motion. Angles are half-angles, measured to each side.
    pub atom: atom::Parameters,
    /// The parameters of PedVR, the baseline of the ATOM paper, which applies with `intent = "pedvr"`. Its thresholds
    /// are unpublished, so all these values are ours. Angles are half-angles, measured to each side.
    pub pedvr: pedvr::Parameters,
    /// The parameters of our joint model, which applies with `intent = "joint"`. It keeps one probability for each
    /// person in view and one for nobody, and these add up to 1. The user's course is the direction in which they walk.
    /// A fitted value was fitted to real walks and to scripted ones.
    pub joint: joint::Parameters,
    /// How agents walk and avoid each other and the user. They take the shortest way, and avoid collisions by ORCA, the
    /// method of van den Berg, Guy, Lin and Manocha.
    pub walking: walking::Parameters,
    /// With `true`, an engaged agent does more than look: it slows down, turns to the user, stops and greets them. The
    /// table `[response]` has the details. The flag `--respond` turns this on.
    pub respond: bool,
    /// How an engaged agent stops and greets the user, if the scene has `respond = true`. This works under every model
    /// of intent. The ATOM paper has no such response, so all these values are ours.
    pub response: response::Parameters,
    /// How agents perceive their surroundings and choose what to look at, if their `gaze` is not `"intent"`. The model
    /// is that of Wißner, Bee, Kienberger and André, with additions from the survey of Das and Hasan. All values are
    /// ours, except `half_angle_deg` and `blind_half_angle_deg`.
    pub attention: attention::Parameters,
    /// Where guests eat, drink and talk, and what they say. A guest is an agent with `needs`. Each spot is for one
    /// guest, from the moment that the guest sets off for it.
    pub life: Life,
    /// Something for agents to look at. It is not drawn, so a model has to show it. Exhibits count as objects too. A
    /// scene may have up to 1,000 objects.
    #[serde(rename = "object")]
    pub objects: Vec<Object>,
    /// A scripted conversation between two agents, or between an agent and the user. An agent can be in only one
    /// conversation, and an agent with `needs` in none.
    #[serde(rename = "conversation")]
    pub conversations: Vec<Conversation>,
    /// Where the user starts, and whom they are to approach.
    pub user: User,
    /// A virtual person. A scene may have up to 2,000 agents, counting the members of every crowd.
    #[serde(rename = "agent")]
    pub agents: Vec<Agent>,
    /// A wall or another block. It blocks walking, and agents do not notice what is behind it. Obstacles and areas may
    /// have up to 2,000 corners in all, where each exhibit counts as four.
    #[serde(rename = "obstacle")]
    pub obstacles: Vec<Obstacle>,
    /// Something that a visitor comes to see, and that the guide can explain. It blocks walking over its whole outline,
    /// but it does not block sight.
    #[serde(rename = "exhibit")]
    pub exhibits: Vec<Exhibit>,
    /// A small thing that the user can pick up and carry. Agents take no notice of it. A scene may have up to 200
    /// items.
    #[serde(rename = "item")]
    pub items: Vec<Item>,
    /// A named piece of ground. A crowd starts in an area, and a state can send agents to one. An area can also be a
    /// road or a crossing.
    #[serde(rename = "area")]
    pub areas: Vec<Area>,
    /// A signal, such as a traffic light or a bell, that goes on and off over and over. States and lanes can wait for
    /// it. A scene may have up to 1,000 signals.
    #[serde(rename = "signal")]
    pub signals: Vec<Signal>,
    /// A lane that vehicles drive along. The seed decides which vehicles come, and when. A scene may have up to 16
    /// lanes.
    #[serde(rename = "lane")]
    pub lanes: Vec<Lane>,
    /// A task for agents, with rules for when it ends and which state comes next. All agents share the scene's states,
    /// and each is in one state at a time. If a state has several endings, the first to happen counts. The seed decides
    /// every random draw. A scene may have up to 1,000 states.
    #[serde(rename = "state")]
    pub states: Vec<State>,
    /// A number other than 0 decides how long the states last whose `for_s` is a range, in the place of the seed. A study
    /// sets it anew for each trial, so that nobody can learn a wait. Only the two trials of a pair share their waits.
    pub wait_seed: u64,
    /// Many agents at once, who start apart from each other in an area. Their starting places and speeds are the same
    /// for every seed.
    #[serde(rename = "crowd")]
    pub crowds: Vec<Crowd>,
    /// An agent who goes with the user, and takes a spot beside the exhibit that they attend to. Its id in
    /// the data is `guide`. The methods are those of the PAVAL paper by Ye, Chen, Wang and Yang.
    pub guide: Option<Guide>,
    /// A general question, which the guide answers wherever it is asked. A scene may have up to 1,000 questions,
    /// counting those of its exhibits.
    #[serde(rename = "question")]
    pub questions: Vec<QuestionEntry>,
    /// How the guide takes questions. This applies to a scene that has at least one question.
    pub dialogue: Dialogue,
    /// A dog that goes with the user, recognises their intent from how they move, and shows what it thinks of that. An
    /// empty `[sidekick]` table is enough to add it. Its id in the data is `sidekick`.
    pub sidekick: Option<Sidekick>,
    /// A game in which the user has to open a door while guards give chase. The user has six hearts. Tagging a guard
    /// costs one, being caught costs two, and with none left the game is lost.
    pub game: Option<Game>,
    // `load` takes the next four out before the rest is read, so they are here for the schema and for suggestions.
    /// Values with names, as in `variables = { face = "neutral", wait_s = 1.5 }`. Wherever the scene has `"{face}"`, that
    /// value is put in. A study changes them with `set = { variables.face = "angry" }`, a `list` or `draw`. Each is a column
    /// of `trials.csv`. A scene may have up to 200 variables.
    #[schemars(
        with = "std::collections::BTreeMap<String, VariableValue>",
        skip_serializing_if = "toml::Table::is_empty"
    )]
    #[serde(rename = "variables")]
    _variables: toml::Table,
    /// A text or a picture that stands in the scene, is worn by an agent, or is held in the user's view. It is equally
    /// bright in any light, and blocks neither walking nor an agent's sight. A scene may have up to 1,000 signs.
    #[serde(rename = "sign")]
    _signs: Vec<SignEntry>,
    /// Something that happens in a trial, at a time or when the user does something. A scene may have up to 1,000 rules.
    #[serde(rename = "rule")]
    _rules: Vec<RuleEntry>,
    /// Something to measure in each trial. It is a column of `trials.csv`, and is analysed like the built-in measures. If a
    /// rule that it depends on never fired, it is empty. A scene may have up to 1,000 measures.
    #[serde(rename = "measure")]
    _measures: Vec<MeasureEntry>,
}

struct VariableValue;

impl JsonSchema for VariableValue {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "VariableValue".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> Schema {
        let types = ["string", "number", "boolean", "array"].map(|name| schemars::json_schema!({ "type": name }));
        schemars::json_schema!({ "anyOf": types })
    }
}

/// The tables as they are written: nothing is checked, no file is opened, and no crowd has joined the agents.
impl From<SceneFile> for Scene {
    fn from(file: SceneFile) -> Self {
        Self {
            title: file.title,
            place: file.place,
            ambience: file.ambience,
            speech: file.speech,
            lighting: file.lighting,
            models: file.models,
            cast: file.cast,
            motion: file.motion,
            intent: file.intent,
            atom: file.atom,
            pedvr: file.pedvr,
            joint: file.joint,
            walking: file.walking,
            respond: file.respond,
            response: file.response,
            attention: file.attention,
            life: file.life,
            objects: file.objects,
            conversations: file.conversations,
            user: file.user,
            agents: file.agents,
            obstacles: file.obstacles,
            exhibits: file.exhibits,
            items: file.items,
            areas: file.areas,
            signals: file.signals,
            lanes: file.lanes,
            states: file.states,
            wait_seed: file.wait_seed,
            guide: file.guide,
            general_questions: file.questions,
            dialogue: file.dialogue,
            sidekick: file.sidekick,
            game: file.game,
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::testing::try_scene;
    use assets::source::{Document, Kind, Source};

    /// It has every table once.
    const SCENE: &str = r#"
        agent = [
            { id = "a", position = [0, 3], actions = [{ at_s = 0, do = "nod" }] },
            { id = "b", position = [2, 3], gaze = "autonomous", needs = {} },
        ]
        area = [{ id = "yard", polygon = [[5, 5], [9, 5], [9, 9]] }]
        conversation = [{ id = "chat", between = ["a", "user"], lines = [{ by = "user", for_s = 1 }] }]
        crowd = [{ id = "c", count = 1, area = "yard" }]
        exhibit = [{ id = "e", position = [-3, 0] }]
        game = { door = { position = [0, -5] } }
        guide = { position = [1, 0] }
        item = [{ model = "beer-garden/mug", position = [1, 1] }]
        lane = [{ id = "l", path = [[-60, 20], [60, 20]], bus = { model = "vehicles/van", halt = [0, 20], wait_s = 1, every_s = 60 } }]
        life = { counters = [{ position = [4, 0] }], seats = [{ position = [4, -3] }], meetings = [{ position = [-4, 4] }] }
        measure = [{ id = "m", type = "dwell", on = "a" }]
        rule = [{ id = "r", when = { at_s = 1 } }]
        model = [{ file = "beer-garden/mug", solid = false }]
        object = [{ id = "o", position = [3, 3] }]
        obstacle = [{ polygon = [[-9, -9], [-8, -9], [-8, -8]] }]
        sidekick = {}
        sign = [{ id = "t", text = "T", position = [0, 9] }]
        signal = [{ id = "s", on_s = 1, off_s = 86400 }]
        state = [{ id = "wait", do = "wait", to = "user" }]
    "#;

    /// Each key under `schema` that has a range, as a `set` table names it, with its least and its most.
    fn ranges(root: &Value, schema: &Value, key: &str) -> Vec<(String, f64, Option<f64>)> {
        if let Some(reference) = schema["$ref"].as_str() {
            return ranges(root, root.pointer(&reference[1..]).unwrap(), key);
        }
        if let Some(least) = schema["minimum"].as_f64() {
            return vec![(key.into(), least, schema["maximum"].as_f64())];
        }
        let mut inner = Vec::new();
        for (name, value) in schema["properties"].as_object().into_iter().flatten() {
            inner.push((value, format!("{key}.{name}")));
        }
        if schema["items"]["$ref"].is_string() {
            inner.push((&schema["items"], format!("{key}.{}", if key == ".agent" { "all" } else { "1" })));
        }
        let wrapped = schema["allOf"].get(0).or(schema["anyOf"].get(0).filter(|first| first["$ref"].is_string()));
        inner.extend(wrapped.map(|value| (value, key.into())));
        inner.iter().flat_map(|(value, key)| ranges(root, value, key)).collect()
    }

    #[test]
    fn every_range_in_the_schema_is_the_one_that_is_checked() {
        // The models stay open, so that each try is quick.
        let _scene = try_scene(SCENE).unwrap();
        let document = Document::parse(Source::inline(Kind::Scene, "test.toml", SCENE)).unwrap();
        let root = json_schema().to_value();
        let mut ranges = ranges(&root, &root, "");
        // A speaker has no limit but its type's, and a crowd's is that of all the agents.
        ranges.retain(|(key, ..)| ![".speech.speaker", ".wait_seed", ".crowd.1.count"].contains(&key.as_str()));
        assert!(ranges.len() > 150, "{}", ranges.len());
        for (key, least, most) in ranges {
            let key = key[1..].replace("all.actions", "a.actions").replace("all.needs", "b.needs");
            let outside = most.map_or(-1.0, |most| most.floor() + 1.0);
            let change = format!("{key} = {outside}").parse().unwrap();
            let help = Scene::changed(&document, &[&change]).err().unwrap_or_else(|| panic!("{key}")).help;
            assert_eq!(help, format!("give a number from {least} to {}", most.unwrap_or(f64::INFINITY)), "{key}");
        }
    }
}
