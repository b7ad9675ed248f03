//! Scene files and their geometry.

mod actions;
mod ambience;
mod areas;
mod casting;
mod changes;
mod check;
mod conditions;
mod course;
mod courtyard;
mod crowds;
mod exhibit;
mod feelings;
mod game;
mod guide;
mod item;
mod kept_assets;
mod lanes;
mod life;
pub mod map;
pub mod mesh;
mod models;
pub mod navmesh;
mod objects;
pub mod outline;
pub mod parameters;
mod people;
mod polygon;
pub mod props;
pub mod scenery;
mod sidekick;
mod speech;
mod states;
mod talk;
pub mod target;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Vec2;
use serde::Deserialize;

use crate::parameters::intent::IntentKind;
pub use ambience::Ambience;
pub use areas::{Area, Signal, Surface};
use assets::cast::clips::{MotionRequest, MotionSource};
use assets::light::Lighting;
use assets::source::{BUILT_IN, Document, Kind, Lookup, Source, decode};
use base::check::Checked;
use base::space::Placement;
pub use casting::{character_labels, resolve_character};
pub use check::{MOST_AGENTS, check_point};
pub use conditions::{Condition, Switch};
pub use exhibit::Exhibit;
pub use feelings::{Feeling, Gender};
pub use game::Game;
pub use guide::{Guide, read_fit};
pub use item::Item;
pub use lanes::{FAR_OFF_M, Junction, Lane, VehicleModel};
pub use life::Seat;
pub use models::PlacedModel;
pub use objects::ObjectKind;
use parameters::{atom, attention, joint, pedvr, response, walking};
pub use people::{Agent, Avatar, Goal, User};
pub use polygon::{Corner, Polygon};
pub use sidekick::{Sidekick, SidekickTarget, TargetSpot};
pub use states::{Span, State, StateLinks, Subject, Task};
pub use talk::Line;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    /// The file's stem.
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub lookup: Lookup,
    pub title: String,
    pub place: Place,
    pub ambience: Ambience,
    pub speech: speech::Speech,
    pub lighting: Lighting,
    #[serde(rename = "model")]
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
    pub life: life::Life,
    #[serde(rename = "object")]
    pub objects: Vec<objects::Object>,
    #[serde(rename = "conversation")]
    pub conversations: Vec<talk::Conversation>,
    #[serde(skip)]
    pub utterances: Vec<talk::Utterance>,
    pub user: User,
    #[serde(rename = "agent")]
    pub agents: Vec<Agent>,
    #[serde(rename = "obstacle")]
    pub obstacles: Vec<Obstacle>,
    #[serde(rename = "exhibit")]
    pub exhibits: Vec<Exhibit>,
    #[serde(rename = "item")]
    pub items: Vec<Item>,
    #[serde(rename = "area")]
    pub areas: Vec<Area>,
    #[serde(rename = "signal")]
    pub signals: Vec<Signal>,
    #[serde(rename = "lane")]
    pub lanes: Vec<Lane>,
    #[serde(rename = "state")]
    pub states: Vec<State>,
    /// For each state.
    #[serde(skip)]
    pub links: Vec<StateLinks>,
    /// These two join `agents` once they are checked. The guide stays here too.
    #[serde(rename = "crowd")]
    crowds: Vec<crowds::Crowd>,
    pub guide: Option<Guide>,
    pub sidekick: Option<Sidekick>,
    pub game: Option<Game>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    #[default]
    Open,
    Courtyard,
    /// No ground but what the models bring.
    Bare,
}

/// Reads `[x, z]`, and refuses a third number rather than take a height for `z`.
pub fn point<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    match Vec::<f32>::deserialize(deserializer)?[..] {
        [x, z] => Ok(Vec2::new(x, z)),
        _ => Err(serde::de::Error::custom("a ground position is two numbers, [x, z]")),
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    pub polygon: Polygon,
    #[serde(default = "wall_height")]
    pub height_m: f32,
    /// False where a model stands in its place.
    #[serde(default = "yes")]
    pub drawn: bool,
}

fn yes() -> bool {
    true
}

/// Obstacles block sight, so by default they are drawn above eye level.
fn wall_height() -> f32 {
    2.0
}

impl Scene {
    pub fn open(reference: &Path) -> Result<Self> {
        Self::from_document(&Document::parse(Source::open(Kind::Scene, reference, Path::new(""))?)?)
    }

    /// Whatever files of that name there are.
    pub fn built_in(name: &str) -> Result<Self> {
        Self::from_document(&Document::parse(Source::open(Kind::Scene, name.as_ref(), BUILT_IN.as_ref())?)?)
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        Self::changed(document, &[]).map_err(|problem| document.explain(problem))
    }

    /// The scene with a study's `set` tables laid over it, in turn.
    pub fn changed(document: &Document, changes: &[&toml::Table]) -> Checked<Self> {
        let mut table = document.table.clone();
        for change in changes {
            changes::apply(&mut table, change)?;
        }
        let mut scene: Self = decode(table)?;
        let lookup = Lookup { folder: document.source.folder().into(), copies: document.copies.clone() };
        scene.lookup = lookup.clone();
        scene.open_models(&lookup)?;
        scene.open_items(&lookup)?;
        scene.check()?;
        scene.open_lanes(&lookup)?;
        (scene.name, scene.path) = (document.source.stem(), document.source.path.clone());
        scene.open_commentaries()?;
        if let Some(guide) = &mut scene.guide {
            scene.agents.push(guide.complete(document.source.folder()).map_err(|problem| problem.under("guide"))?);
        }
        for (index, crowd) in std::mem::take(&mut scene.crowds).iter().enumerate() {
            crowd.join(&mut scene).map_err(|problem| problem.under(format!("crowd.{index}")))?;
        }
        let link = |(index, state)| scene.link(state).map_err(|problem| problem.under(format!("state.{index}")));
        scene.links = scene.states.iter().enumerate().map(link).collect::<Checked<_>>()?;
        scene.check_feelings()?;
        scene.open_life(&lookup)?;
        scene.open_talk()?;
        scene.game.iter().try_for_each(|game| game.check(&scene)).map_err(|problem| problem.under("game"))?;
        scene.link_sidekick().map_err(|problem| problem.under("sidekick"))?;
        let named = scene.agents.iter_mut().filter_map(|agent| agent.character.as_mut());
        let own = if let Avatar::Shown(character) = &mut scene.user.avatar { Some(character) } else { None };
        for character in scene.cast.iter_mut().chain(named).chain(own) {
            resolve_character(character, document.source.folder());
        }
        Ok(scene)
    }

    /// Lays a `set` table over a scene's document for good.
    pub fn change(document: &mut Document, change: &toml::Table) -> Result<()> {
        changes::apply(&mut document.table, change).map_err(|problem| document.explain(problem))
    }

    /// Its file's whole path, or nothing for a built-in.
    pub fn own_file(&self) -> String {
        let is_built_in = self.path.parent() == Some(Path::new("")) && Kind::Scene.built_in().contains(&self.name);
        let path = std::path::absolute(&self.path).ok().filter(|_| !is_built_in);
        path.map(|path| path.to_string_lossy().into()).unwrap_or_default()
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

    /// Where each agent who sits stands, with its chair behind it.
    pub fn seats(&self) -> Vec<Placement> {
        let chairs = self.life.seats.iter().filter(|seat| seat.drawn).map(Seat::place);
        let chairs = chairs.map(|hips| Placement { position: hips.point(Vec2::Y * animation::SETBACK_M), ..hips });
        self.agents.iter().filter(|agent| agent.sits()).map(Agent::place).chain(chairs).collect()
    }

    /// All that cannot be walked through.
    pub fn footprints(&self) -> Vec<Polygon> {
        let obstacles = self.obstacles.iter().map(|obstacle| obstacle.polygon.clone());
        let models = self.models.iter().flat_map(|model| model.footprints.iter().cloned());
        let chair = |feet: Placement| {
            let middle = Placement { position: feet.point(Vec2::NEG_Y * animation::SETBACK_M), ..feet };
            Polygon::rectangle(&middle, Vec2::splat(0.22))
        };
        let chairs = self.seats().into_iter().map(chair);
        obstacles.chain(self.exhibits.iter().map(Exhibit::plinth)).chain(models).chain(chairs).collect()
    }

    /// All that cannot be seen past: the obstacles, and what the models have at eye height.
    pub fn sight_blockers(&self) -> Vec<Polygon> {
        let obstacles = self.obstacles.iter().map(|obstacle| obstacle.polygon.clone());
        obstacles.chain(self.models.iter().flat_map(|model| model.screens.iter().cloned())).collect()
    }

    /// Those of them that come between two pairs of eyes. An obstacle may be as low as a table.
    pub fn walls_at_eye_height(&self) -> Vec<Polygon> {
        let obstacles = self.obstacles.iter().filter(|obstacle| obstacle.height_m > base::input::DEFAULT_EYE_HEIGHT_M);
        let models = self.models.iter().flat_map(|model| &model.screens);
        obstacles.map(|obstacle| &obstacle.polygon).chain(models).cloned().collect()
    }

    /// Opposite corners of the courtyard, if the scene lies in one.
    pub fn square(&self) -> Option<(Vec2, Vec2)> {
        (self.place == Place::Courtyard).then(|| courtyard::extent(self.bounds()))
    }

    pub fn surfaces(&self, surface: Surface) -> impl Iterator<Item = &Polygon> {
        self.areas.iter().filter(move |area| area.surface == Some(surface)).map(|area| &area.polygon)
    }

    /// Opposite corners of the ground that the scene uses.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let footprints = self.footprints();
        let outlines = footprints.iter().chain(self.areas.iter().map(|area| &area.polygon));
        let waypoints = self.states.iter().flat_map(|state| &state.waypoints).map(|corner| corner.0);
        let spots = self
            .links
            .iter()
            .filter_map(|links| if let Some(Subject::Point(spot)) = links.subject { Some(spot) } else { None });
        let corners = outlines.flat_map(|polygon| polygon.corners().iter().copied()).chain(waypoints).chain(spots);
        let corners = corners.chain(self.life.standing_room().map(|(_, spot)| spot));
        let people = self.agents.iter().flat_map(|agent| match agent.goal {
            Goal::Point(goal) => [agent.position, goal],
            Goal::Stand | Goal::User => [agent.position; 2],
        });
        let start = (self.user.position, self.user.position);
        corners.chain(people).fold(start, |(low, high), point| (low.min(point), high.max(point)))
    }
}
