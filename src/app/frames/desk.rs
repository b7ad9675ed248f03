//! The window round the picture: the desk, its hints and its orders.

use anyhow::Result;

use super::App;
use crate::OperatorCommand;
use crate::desktop::Walker;
use crate::ui::timeline;

impl App {
    /// The spectator's view is drawn in the headset's time.
    const ONLOOKERS_LINES: f32 = 720.0;

    pub(super) fn present_window(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if self.show.director.has_onlookers() {
            let [width, height] = screen.picture_size.map(|side| side as f32);
            let most = if self.headset.is_some() { Self::ONLOOKERS_LINES / height } else { 1.0 };
            let scale = most.min(self.settings.preferences.render_scale).min(1.0);
            self.show.draw_for_onlookers(&screen.picture([width, height].map(|side| ((side * scale) as u32).max(16))));
        }
        screen.set_billboard(self.show.director.billboard());
        let (mut orders, mut overview) = (Vec::new(), self.show.director.overview(self.show.frames_per_s));
        overview.alerts.extend(self.show.hearing.notice().map(|notice| (notice, false)));
        // What stops the work has to be seen, but a participant at the window must not see the desk.
        let grave = overview.alerts.iter().find(|(_, grave)| *grave).map(|(text, _)| text.as_str());
        let is_participants = self.headset.is_none() && overview.session.is_some();
        screen.shows_desk |= (grave.is_some() || overview.room_alert.is_some()) && !is_participants;
        let steering_hint = format!("{}    P: steer the protagonist", Walker::HINT);
        let hint = match (is_participants, self.headset.is_some()) {
            (true, _) => grave.unwrap_or(""),
            (_, true) => "",
            _ if self.show.director.has_onlookers() => "",
            _ if overview.steers.is_some() => &steering_hint,
            _ => Walker::HINT,
        };
        self.controls = match self.show.director.replay() {
            Some(replay) => {
                let (mut requests, hint) = (Vec::new(), if hint.is_empty() { "" } else { timeline::HINT });
                let controls = screen.present(hint, true, |ui| timeline::show(ui, replay, &mut requests));
                orders.extend(requests.into_iter().map(OperatorCommand::Replay));
                controls
            }
            None => screen.present(hint, false, |ui| {
                let recentres = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::F2));
                orders.extend((recentres && overview.may_recentre).then_some(OperatorCommand::Recentre));
                self.desk.show(ui, &overview, &mut orders);
            }),
        };
        self.last_mirrored_s = self.show.time_s;
        orders.into_iter().try_for_each(|order| self.show.director.obey(order))
    }
}
