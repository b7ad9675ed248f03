//! The table `[[exhibit]]`: the things that a visitor comes to see.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::tables::dialogue::QuestionEntry;
use crate::values::check_place;
use crate::{GroundPoint, PlacedModel, Polygon, Scene, check_point, point};
use assets::voice::Commentary;
use base::check::{Checked, check_range, require};
use base::space::{Placement, at_height};

/// Something that a visitor comes to see.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exhibit {
    /// The exhibit's name in other keys and in the data.
    pub id: String,
    /// The exhibit's name in the guide's menu, and on the map that `check --map` draws. Without this key, they show its
    /// id.
    pub title: Option<String>,
    /// Other names by which a visitor may ask for the exhibit, without an article, as in `["cat", "bronze cat"]`.
    #[serde(default)]
    pub(crate) also_called: Vec<String>,
    /// Where the exhibit stands.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub position: Vec2,
    /// The direction that the exhibit's front faces, in degrees. Without this key it has no front, and counts as facing
    /// the user.
    #[schemars(range(min = -720, max = 720))]
    pub heading_deg: Option<f32>,
    /// The exhibit's 3D model, with its own plinth: the path of a `.glb` or `.gltf` file, or a built-in model such as
    /// `museum/amphora`. Without this key, the exhibit is a vase on a plinth.
    pub(crate) model: Option<String>,
    /// The path of a PNG, JPEG or WebP file that is the exhibit, in the place of a `model`. It stands on an easel, with
    /// its middle 1.5 m high or its lower edge 0.5 m high.
    pub(crate) picture: Option<String>,
    /// The width of the `picture`, in metres. Without this key, it is 1.
    #[schemars(range(min = 0.05, max = 20))]
    pub(crate) width_m: Option<f32>,
    /// For a large exhibit, the point on its edge that visitors and the guide go by. Without this key, they go by its
    /// `position`.
    pub(crate) anchor: Option<GroundPoint>,
    /// What the guide says about the exhibit, in up to 4,000 letters. The guide attends only to the exhibits that have
    /// a commentary, a clip or a question, or to all exhibits if none has.
    pub commentary: Option<String>,
    /// The path of your own recording of the commentary: a WAV, MP3 or Ogg Vorbis file of up to 10 minutes and 64 MB.
    /// Without this key, `copresence voice build` makes a clip from the text.
    pub(crate) clip: Option<PathBuf>,
    /// A question that the guide answers at this exhibit.
    #[serde(default, rename = "question")]
    pub(crate) questions: Vec<QuestionEntry>,
    #[serde(skip)]
    pub spoken: Option<Arc<Commentary>>,
    #[serde(skip)]
    pub placed: Option<PlacedModel>,
}

impl Exhibit {
    pub fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.unwrap_or(0.0).to_radians() }
    }

    pub fn is_narrated(&self) -> bool {
        self.commentary.is_some() || self.clip.is_some()
    }

    /// What a visitor may call it. The first is for the menu.
    pub fn names(&self) -> Vec<String> {
        let id = self.id.replace(['-', '_', '.'], " ");
        self.title.iter().cloned().chain([id]).chain(self.also_called.iter().cloned()).collect()
    }

    /// The spot that stands for it: its middle, or for a large one a point on its edge.
    pub fn anchor(&self) -> Vec2 {
        self.anchor.map_or(self.position, |GroundPoint(anchor)| anchor)
    }

    /// What to look and point at.
    pub fn focus(&self) -> Vec3 {
        if let Some(picture) = self.placed.as_ref().filter(|_| self.picture.is_some()) {
            return at_height(self.position, picture.elevation_m);
        }
        let top_m = self.placed.as_ref().map_or(1.5, |placed| placed.shape.bounds.1.y);
        at_height(self.anchor().midpoint(self.position), (0.82 * top_m).min(1.7))
    }

    /// The ground that it takes up.
    pub fn plinth(&self) -> Polygon {
        let hull = self.placed.as_ref().and_then(|placed| placed.footprints.first());
        hull.cloned().unwrap_or_else(|| Polygon::rectangle(&self.place(), Vec2::splat(0.25)))
    }

    pub(crate) fn check(&self, key: &str) -> Checked {
        check_place(key, self.position, self.heading_deg.unwrap_or(0.0))?;
        self.width_m.map_or(Ok(()), |width_m| check_range(format!("{key}.width_m"), width_m, 0.05..=20.0))?;
        let has_both = self.picture.is_some() && self.model.is_some();
        require(!has_both, format!("{key}.picture"), "this exhibit has a `model` too", "remove one")?;
        let has_stray_width = self.picture.is_none() && self.width_m.is_some();
        require(!has_stray_width, format!("{key}.width_m"), "only a `picture` takes `width_m`", "remove it")?;
        check_point(format!("{key}.anchor"), self.anchor())
    }
}

impl Scene {
    /// The exhibits that a tour takes in, by index: those with a commentary or a question, or all if none has one.
    pub fn toured_exhibits(&self) -> Vec<usize> {
        let is_narrated = |index: &usize| {
            self.exhibits[*index].is_narrated() || self.questions().iter().any(|it| it.exhibit == Some(*index))
        };
        let all = 0..self.exhibits.len();
        if all.clone().any(|index| is_narrated(&index)) { all.filter(is_narrated).collect() } else { all.collect() }
    }
}
