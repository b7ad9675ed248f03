//! A frame for the headset.

use anyhow::{Context, Result};

use super::App;
use base::input::UserInput;
use render::Eye;
use study::session::Session;

const LOST: &str =
    "the headset's session has failed. Check its cables and restart SteamVR; a study can then be resumed";

impl App {
    const MIRROR_EVERY_S: f64 = 1.0 / 30.0;
    /// How long a runtime that wants to stop is kept waiting for the disk.
    const STOP_WITHIN_S: f64 = 1.0;

    /// Returns whether the mirror is due.
    pub(super) fn headset_frame(&mut self) -> Result<bool> {
        self.stop_once_saved()?;
        let with_eyes = self.show.director.session().is_some_and(Session::wants_eyes);
        let frame = self.headset.as_mut().map_or(Ok(None), |headset| headset.begin_frame(with_eyes)).context(LOST)?;
        let dt_s = self.wall_time_s();
        let dt_s = frame.as_ref().and_then(|frame| frame.since_s).unwrap_or(dt_s);
        let mirror_due = self.show.time_s + dt_s - self.last_mirrored_s >= Self::MIRROR_EVERY_S - 1e-3;
        let (Some(headset), show) = (&mut self.headset, &mut self.show) else { return Ok(false) };
        let Some(frame) = frame else {
            show.director.open_demo_early(show.time_s + dt_s)?;
            let last = show.director.input.moved(&show.director.room.tile);
            show.advance(
                dt_s,
                &UserInput { eyes: None, hands: Default::default(), tracked: false, focused: false, ..last },
                0,
                "",
            )?;
            return Ok(mirror_due);
        };
        let play_area = || self.settings.play_area.or_else(|| headset.play_area());
        if let Some(cause) = frame.space_change {
            show.director.follow_space_change(cause, play_area());
        }
        if frame.loses_time
            && let Some(session) = show.director.session_mut()
        {
            session.log("runtime", "display_time_lost", "");
        }
        show.director.open_what_is_ready(show.time_s + dt_s, play_area)?;
        for (hand, pulse) in show.advance(dt_s, &frame.input, frame.missed, "")?.into_iter().enumerate() {
            pulse.into_iter().for_each(|strength| headset.vibrate(hand, strength));
        }
        let is_mirrored = mirror_due && !show.director.has_onlookers();
        let draw = |encoder: &mut _, eyes: [Eye; 2], targets: &[wgpu::TextureView]| {
            show.draw(encoder, &eyes, targets);
            self.screen
                .iter_mut()
                .filter(|_| is_mirrored)
                .for_each(|screen| screen.mirror(encoder, targets[0].texture()));
        };
        headset.present(frame, draw).context(LOST)?;
        Ok(mirror_due)
    }

    /// SteamVR kills a program soon after its session has stopped, so the data goes first.
    fn stop_once_saved(&mut self) -> Result<()> {
        let Some(headset) = self.headset.as_mut().filter(|headset| headset.is_stopping()) else { return Ok(()) };
        let mut session = self.show.director.session_mut();
        let since_s = *self.stopping_since_s.get_or_insert_with(|| {
            session.iter_mut().for_each(|session| session.log("runtime", "headset_stop", ""));
            self.show.time_s
        });
        if session.is_none_or(|session| session.is_saved()) || self.show.time_s - since_s > Self::STOP_WITHIN_S {
            self.stopping_since_s = None;
            headset.stop().context(LOST)?;
        }
        Ok(())
    }
}
