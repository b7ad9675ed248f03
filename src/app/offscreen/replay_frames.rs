//! A replay as numbered pictures.

use anyhow::Result;
use glam::Vec3;

use super::Offscreen;
use crate::replay::Replay;
use crate::scene_assets::SceneAssets;
use base::input::UserInput;
use scene::mesh::Mesh;

/// How a replay's pictures are taken.
pub struct FrameSequence {
    pub size: [u32; 2],
    /// Where the camera stands and what it looks at, if not as the viewpoint has it.
    pub from: Option<Vec3>,
    pub towards: Option<Vec3>,
}

impl FrameSequence {
    /// Hands `keep` a picture of each of these moments.
    pub fn render(
        &self,
        (mut replay, assets): (Replay, SceneAssets),
        times_s: impl Iterator<Item = f64>,
        mut keep: impl FnMut(image::RgbImage) -> Result<()>,
    ) -> Result<()> {
        let mut offscreen = Offscreen::new(assets, self.size)?;
        offscreen.scene_view.is_panel_on_top = true;
        for time_s in times_s {
            replay.time_s = time_s;
            replay.show(&mut offscreen.scene_view, false);
            let participant = replay.participant().head;
            // With nobody to steer it, the free camera keeps behind the participant.
            replay.camera.choose(replay.camera.viewpoint);
            let mut camera = replay.camera.fly(&UserInput::default(), &participant, 0.0);
            if self.from.is_some() {
                camera = camera.aimed(self.from, self.towards.or(Some(participant.position)));
            }
            let mut props = Mesh::default();
            replay.add_marks(&mut props, &camera);
            keep(offscreen.picture(camera, &props, replay.playback.captions().as_deref())?)?;
        }
        Ok(())
    }
}
