//! A session with the runtime, and its frames.

use std::time::Duration;

use anyhow::{Context, Result};
use glam::Vec2;
use openxr as xr;

use super::controllers::Controllers;
use super::eyes::Eyes;
use super::lifecycle::Lifecycle;
use super::pacing::Pacing;
use super::swapchain::Swapchains;
use super::{Runtime, STEREO, Stereo, pose, valid_pose};
use crate::input::UserInput;
use crate::render::{Eye, Gpu};
use crate::study::entry::EyeTracker;

#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub render_scale: f32,
    pub stereo: Option<Stereo>,
    /// For a sensor that takes a worn headset to be off.
    pub ignores_wear_sensor: bool,
}

/// Fields drop in order: the swapchains before their session, and that before the GPU and instance.
pub struct Headset {
    swapchains: Swapchains,
    controllers: Controllers,
    eyes: Option<Eyes>,
    stage: xr::Space,
    head: xr::Space,
    stream: xr::FrameStream<xr::Vulkan>,
    waiter: xr::FrameWaiter,
    session: xr::Session<xr::Vulkan>,
    pub runtime: Runtime,
    pub stereo: Stereo,
    blend: xr::EnvironmentBlendMode,
    ignores_wear_sensor: bool,
    lifecycle: Lifecycle,
    pacing: Pacing,
    last: UserInput,
    /// Frames in a row whose time or pose the runtime has refused.
    refusals: u32,
}

/// A frame that has begun. It has to be ended with [`Headset::present`].
#[must_use]
pub struct Frame {
    time: xr::Time,
    views: Option<[xr::View; 2]>,
    /// In the play area's frame.
    pub input: UserInput,
    /// Since the frame before, by the display's clock; none after a gap in the session.
    pub since_s: Option<f64>,
    pub missed: u64,
    pub space_changed: bool,
}

impl Headset {
    const IDLE: Duration = Duration::from_millis(20);
    /// Some seconds' worth.
    const MOST_REFUSALS: u32 = 500;

    pub fn start(mut runtime: Runtime, preferences: Preferences) -> Result<Self> {
        let stereo = Stereo::choose(preferences.stereo, &runtime.name, runtime.gpu.device.features())?;
        let (session, waiter, stream) = runtime.create_session()?;
        let space = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        // A tracker that cannot be set up must not cost the session.
        let eyes = (runtime.eye_tracker == EyeTracker::Supported).then(|| Eyes::new(&session));
        let eyes = eyes.and_then(|eyes| eyes.inspect_err(|_| runtime.eye_tracker = EyeTracker::Unsupported).ok());
        let size = runtime.eye_size(preferences.render_scale)?;
        Ok(Self {
            swapchains: Swapchains::new(&session, &runtime.gpu, size, stereo)
                .context("cannot make the headset's images. Lower SteamVR's resolution, or `--render-scale`")?,
            controllers: Controllers::new(&session, eyes.as_ref().map(|eyes| &eyes.set))
                .context("cannot set up the controllers")?,
            eyes,
            stage: space(xr::ReferenceSpaceType::STAGE)
                .context("the runtime knows no play area. Run its room setup")?,
            head: space(xr::ReferenceSpaceType::VIEW)?,
            blend: runtime.blend_mode()?,
            stream,
            waiter,
            session,
            runtime,
            stereo,
            ignores_wear_sensor: preferences.ignores_wear_sensor,
            lifecycle: Lifecycle::new(),
            pacing: Pacing::default(),
            last: UserInput { focused: false, ..UserInput::default() },
            refusals: 0,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.runtime.gpu
    }

    /// The format and size of what [`Headset::present`] hands out to draw on.
    pub fn target(&self) -> (wgpu::TextureFormat, [u32; 2]) {
        (self.swapchains.format, self.swapchains.size)
    }

    pub fn describe(&self) -> String {
        let (Runtime { headset, name, .. }, [width, height]) = (&self.runtime, self.swapchains.size);
        format!("{headset} on {name}, {width}x{height} an eye, {}", self.stereo.describe())
    }

    /// Known from the first frame on.
    pub fn rate_hz(&self) -> Option<f64> {
        self.pacing.rate_hz()
    }

    /// Width and depth, if the runtime knows them.
    pub fn play_area(&self) -> Option<Vec2> {
        let bounds = self.session.reference_space_bounds_rect(xr::ReferenceSpaceType::STAGE).ok()??;
        Some(Vec2::new(bounds.width, bounds.height)).filter(|size| size.min_element() > 0.0)
    }

    /// The runtime has asked the program to close.
    pub fn is_exiting(&self) -> bool {
        self.lifecycle.is_exiting()
    }

    /// The runtime wants no more frames, and waits for [`Headset::stop`].
    pub fn is_stopping(&self) -> bool {
        self.lifecycle.is_stopping()
    }

    /// After this the runtime may kill the program, or may start the session again.
    pub fn stop(&mut self) -> Result<()> {
        Ok(self.lifecycle.stop(&self.session)?)
    }

    /// Waits for the next frame. None, after a short wait, while the session is not running.
    pub fn begin_frame(&mut self, with_eyes: bool) -> Result<Option<Frame>> {
        self.lifecycle.follow(&self.session)?;
        if !self.lifecycle.is_running() {
            self.pacing.rest();
            std::thread::sleep(Self::IDLE);
            return Ok(None);
        }
        let state = self.waiter.wait()?;
        self.stream.begin()?;
        let time = state.predicted_display_time;
        let (input, views) = match self.sense(time, with_eyes) {
            Ok(sensed) => sensed,
            Err(error) => self.forgive(error).map(|()| (UserInput { tracked: false, ..self.last }, None))?,
        };
        let (since_s, missed) = self.pacing.frame(time.as_nanos(), state.predicted_display_period.as_nanos());
        // A runtime slows down a program that nobody sees, and nobody misses those frames.
        let is_seen = std::mem::replace(&mut self.last, input).focused && input.focused;
        Ok(Some(Frame {
            time,
            views: views.filter(|_| state.should_render),
            input,
            since_s,
            missed: if is_seen { missed } else { 0 },
            space_changed: self.lifecycle.take_space_change(time),
        }))
    }

    fn sense(&mut self, time: xr::Time, with_eyes: bool) -> xr::Result<(UserInput, Option<[xr::View; 2]>)> {
        let (flags, views) = self.session.locate_views(STEREO, time, &self.stage)?;
        let located = flags.contains(xr::ViewStateFlags::ORIENTATION_VALID | xr::ViewStateFlags::POSITION_VALID);
        let location = self.head.locate(&self.stage, time)?;
        let head = valid_pose(location).unwrap_or(self.last.head);
        let tracked = location.location_flags.contains(xr::SpaceLocationFlags::POSITION_TRACKED);
        let eyes = self.eyes.as_ref().filter(|_| with_eyes);
        self.controllers.sync(&self.session, eyes.map(|eyes| &eyes.set))?;
        let eyes = eyes.and_then(|eyes| eyes.read(&self.head, time));
        let hands = self.controllers.read(&self.session, &self.stage, time)?;
        let focused = self.lifecycle.is_focused() && (self.lifecycle.is_worn() || self.ignores_wear_sensor);
        // A controller that is put down on its trigger must not answer a question.
        let (eyes, hands) = if focused { (eyes, hands) } else { Default::default() };
        let input = UserInput { head, eyes, hands, tracked, focused, ..UserInput::default() };
        Ok((input, views.try_into().ok().filter(|_| located)))
    }

    /// A runtime may refuse the time or pose that it gave itself, as after a long stall. That costs only the frame.
    fn forgive(&mut self, error: xr::sys::Result) -> xr::Result<()> {
        let passes = matches!(error, xr::sys::Result::ERROR_TIME_INVALID | xr::sys::Result::ERROR_POSE_INVALID);
        log::warn!("a frame failed with {error:?}");
        self.refusals += 1;
        if passes && self.refusals < Self::MOST_REFUSALS { Ok(()) } else { Err(error) }
    }

    /// Ends the frame. If there is anything to show, `draw` gets the eyes, and a target for each pass.
    pub fn present(
        &mut self,
        frame: Frame,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, [Eye; 2], &[wgpu::TextureView]),
    ) -> Result<()> {
        let ended = match frame.views {
            None => self.stream.end(frame.time, self.blend, &[]),
            Some(views) => {
                let eyes = views.map(|xr::View { pose: at, fov }| Eye {
                    pose: pose(at),
                    edges: [fov.angle_left, fov.angle_right, fov.angle_down, fov.angle_up].map(f32::tan),
                });
                self.swapchains.draw(|encoder, targets| draw(encoder, eyes, targets))?;
                let views = [0, 1].map(|eye| {
                    xr::CompositionLayerProjectionView::new()
                        .pose(views[eye].pose)
                        .fov(views[eye].fov)
                        .sub_image(self.swapchains.eye(eye))
                });
                let layer = xr::CompositionLayerProjection::new().space(&self.stage).views(&views);
                self.stream.end(frame.time, self.blend, &[&layer]).inspect(|()| self.refusals = 0)
            }
        };
        Ok(ended.or_else(|error| self.forgive(error))?)
    }

    pub fn buzz(&self, hand: usize, strength: f32) {
        self.controllers.buzz(&self.session, hand, strength);
    }

    /// The controller's kind, as in `htc/vive_controller`.
    pub fn controller(&self, hand: usize) -> Option<String> {
        self.controllers.profile(&self.session, hand)
    }

    /// Leaves the session as the runtime expects, which keeps it fit for the next launch. A runtime that never lets go
    /// keeps this waiting, so it belongs under `closing::supervise`.
    pub fn close(&mut self) {
        let mut leave = || -> Result<()> {
            if self.lifecycle.is_running() {
                self.session.request_exit()?;
            }
            while self.lifecycle.is_running() {
                if let Some(frame) = self.begin_frame(false)? {
                    self.stream.end(frame.time, self.blend, &[])?;
                }
            }
            self.stop()
        };
        if let Err(error) = leave() {
            log::warn!("the session did not end in order: {error:#}");
        }
    }
}
