//! A frame for a user at the window.

use std::time::Duration;

use anyhow::Result;

use super::App;
use crate::OperatorCommand;
use base::input::UserInput;
use render::Eye;

impl App {
    /// A window's frames count as missed against this rate.
    const WINDOW_HZ: f64 = 60.0;

    pub(super) fn window_frame(&mut self) -> Result<()> {
        // A hidden window has no monitor to wait for.
        std::thread::sleep(Duration::from_millis(4).saturating_sub(self.last_frame.elapsed()));
        let dt_s = self.wall_time_s();
        let (Some(screen), show) = (&mut self.screen, &mut self.show) else { return Ok(()) };
        let (time_s, had_session) = (show.time_s + dt_s, show.director.session().is_some());
        show.director.open_what_is_ready(time_s, || None)?;
        screen.shows_desk &= had_session || show.director.session().is_none();
        if std::mem::take(&mut show.director.calls_to_tile) {
            self.walker.return_to_tile();
        }
        let size = screen
            .picture_size
            .map(|side| ((side as f32 * self.settings.preferences.render_scale) as u32).clamp(16, 8192));
        // A participant's pace must not hang on a key that they may not know of.
        self.walker.may_run = show.director.session().is_none();
        self.walker.place.position = show.director.free_spot(self.walker.place.position);
        let (input, eye) = self.walker.step(&self.controls, !show.director.panel.is_open(), size, [time_s, dt_s]);
        // A trial must not run on unseen.
        let input = UserInput { focused: screen.is_seen(), ..input };
        show.advance(dt_s, &input, ((dt_s * Self::WINDOW_HZ).round() as u64).saturating_sub(1), &self.controls.typed)?;
        if let Some(steers) = show.director.steers().filter(|_| self.controls.typed.contains(['p', 'P'])) {
            show.director.obey(OperatorCommand::Steer(!steers))?;
        }
        if show.director.has_onlookers() {
            return Ok(());
        }
        let eye = Eye {
            pose: if show.director.steers() == Some(true) { show.director.viewpoint() } else { eye.pose },
            ..eye
        };
        let mut encoder = show.renderer.gpu.encoder();
        show.draw(&mut encoder, &[eye], &[screen.picture(size)]);
        show.renderer.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
