//! Scene files: their schema, their checks and loading, and the geometry of a loaded scene.

mod casting;
mod commentaries;
mod conditions;
mod drawing;
pub mod experiment;
mod file;
mod geometry;
mod ground_plan;
mod kept_assets;
mod load;
pub mod parameters;
pub mod repertoire;
pub mod scenery;
pub mod stimulus;
mod tables;
pub mod target;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod values;

use std::path::{Path, PathBuf};

use serde::Deserialize;

use assets::cast::clips::{MotionRequest, MotionSource};
use assets::light::Lighting;
use assets::source::{BUILT_IN, Kind, Lookup};
use base::space::Placement;
use parameters::intent::IntentKind;
use parameters::{atom, attention, joint, pedvr, response, walking};
use tables::conversation::{Conversation, Utterance};
use tables::dialogue::{Dialogue, QuestionEntry};
use tables::life::Life;
use tables::object::Object;
use tables::speech::Speech;

pub use casting::{character_labels, resolve_character};
pub use conditions::{Condition, Switch};
pub use drawing::{map, mesh, props};
pub use file::json_schema;
pub use geometry::navmesh;
pub use geometry::polygon::Polygon;
pub use geometry::polygon_index::PolygonIndex;
pub use load::{MOST_AGENTS, read_fit};
pub use tables::agent::{Agent, Goal, Habit};
pub use tables::ambience::Ambience;
pub use tables::area::{Area, Surface};
pub use tables::conversation::Line;
pub use tables::exhibit::Exhibit;
pub use tables::feelings::{Feeling, Gender};
pub use tables::game::Game;
pub use tables::guide::Guide;
pub use tables::item::Item;
pub use tables::lane::{FAR_OFF_M, Junction, Lane, VehicleModel};
pub use tables::life::Seat;
pub use tables::model::PlacedModel;
pub use tables::object::ObjectKind;
pub use tables::obstacle::Obstacle;
pub use tables::place::Place;
pub use tables::sidekick::{Sidekick, SidekickTarget, TargetSpot};
pub use tables::signal::Signal;
pub use tables::state::{State, StateLinks, Subject, Task};
pub use tables::user::{Avatar, User};
pub use values::{GroundPoint, OneOrMore, Span, check_point, plain, point};

/// A scene that is ready to run: checked, with its models and clips open and its references looked up.
///
/// `load` makes one from a file, whose keys `file` describes. Deserializing one gives only its tables as they are
/// written, which is enough to draw a map when its models are gone.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "file::SceneFile")]
pub struct Scene {
    /// The file's stem.
    pub name: String,
    /// As shown in messages. A built-in scene has a bare file name.
    pub path: PathBuf,
    /// Where its models and clips are looked for.
    pub lookup: Lookup,
    pub title: String,
    pub place: Place,
    pub ambience: Ambience,
    pub speech: Speech,
    pub lighting: Lighting,
    pub models: Vec<PlacedModel>,
    /// The characters to draw agents from; empty leaves it to the study or the library.
    pub cast: Vec<String>,
    /// None leaves it to the library.
    pub motion: Option<MotionSource>,
    pub intent: IntentKind,
    pub atom: atom::Parameters,
    pub pedvr: pedvr::Parameters,
    pub joint: joint::Parameters,
    pub walking: walking::Parameters,
    /// Agents who infer interaction stop and greet, as well as look.
    pub respond: bool,
    pub response: response::Parameters,
    pub attention: attention::Parameters,
    pub life: Life,
    pub objects: Vec<Object>,
    pub conversations: Vec<Conversation>,
    /// Each line of the conversations, of the guests and of the guide's answers, in each voice that says it.
    pub utterances: Vec<Utterance>,
    pub user: User,
    /// Those of the file, then the guide, then the members of the crowds.
    pub agents: Vec<Agent>,
    pub obstacles: Vec<Obstacle>,
    pub exhibits: Vec<Exhibit>,
    pub items: Vec<Item>,
    pub areas: Vec<Area>,
    pub signals: Vec<Signal>,
    pub lanes: Vec<Lane>,
    pub states: Vec<State>,
    pub wait_seed: u64,
    /// For each state.
    pub links: Vec<StateLinks>,
    /// Its settings. Its body is among the agents.
    pub guide: Option<Guide>,
    pub dialogue: Dialogue,
    /// As they are written. Loading moves them into the repertoire.
    pub general_questions: Vec<QuestionEntry>,
    /// None if the guide takes no questions.
    pub repertoire: Option<repertoire::Repertoire>,
    pub sidekick: Option<Sidekick>,
    pub game: Option<Game>,
    pub experiment: experiment::Experiment,
}

impl Scene {
    /// Its file's whole path, or nothing for a built-in.
    pub fn own_file(&self) -> String {
        let has_built_in_name =
            self.path.parent() == Some(Path::new("")) && Kind::Scene.built_in().contains(&self.name);
        // A trial's copy of a built-in scene has that name too, and no file of it.
        if has_built_in_name && (self.lookup.folder == Path::new(BUILT_IN) || !self.path.is_file()) {
            return String::new();
        }
        std::path::absolute(&self.path).map(|path| path.to_string_lossy().into()).unwrap_or_default()
    }

    pub fn motion_request(&self) -> MotionRequest<'_> {
        MotionRequest { scene: &self.name, motion: self.motion }
    }

    pub fn start(&self) -> Placement {
        Placement { position: self.user.position, heading_rad: self.user.heading_deg.to_radians() }
    }

    /// The index of the agent whom the user is to approach.
    pub fn target(&self) -> Option<usize> {
        self.agents.iter().position(|agent| Some(&agent.id) == self.user.target.as_ref())
    }
}
