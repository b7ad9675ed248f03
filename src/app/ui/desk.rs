//! The operator's desk: starting a session, watching it, and stepping in.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{Button, Color32, RichText, Ui};

use super::map;
use crate::{OperatorCommand, Overview, SessionRequest};
use assets::source::Kind;
use study::session::{Command, Session};
use study::storage::{StartRefusal, Visit};

pub struct Desk {
    studies: Vec<String>,
    /// Looks for more of them, as no frame may wait for a disk.
    search: Option<JoinHandle<Vec<String>>>,
    study: String,
    data: String,
    participant: String,
    /// The last start, with the choices made so far to get past its obstacles.
    booking: Option<SessionRequest>,
    note: String,
    /// What the operator has asked for, and has yet to confirm.
    unconfirmed: Option<(&'static str, OperatorCommand)>,
    /// The task that was under way at the last frame.
    task: usize,
}

/// The built-in studies, and the files here or in `study/` that look like one.
fn studies_at_hand() -> Vec<String> {
    let entries = [".", "study"].into_iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten();
    let is_study = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "toml")
            && std::fs::read_to_string(path).is_ok_and(|text| text.contains("[[step]]"))
    };
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(is_study).map(|path| path.display().to_string()).collect();
    files.sort();
    [Kind::Study.built_in(), files].concat()
}

/// Windows copies a path with quotes round it.
fn path(typed: &str) -> PathBuf {
    typed.trim().trim_matches('"').into()
}

impl Desk {
    pub fn new(data: &Path) -> Self {
        let studies = studies_at_hand();
        let (study, data) =
            (studies[0].clone(), std::path::absolute(data).unwrap_or(data.into()).display().to_string());
        Self {
            studies,
            search: None,
            study,
            data,
            participant: String::new(),
            booking: None,
            note: String::new(),
            unconfirmed: None,
            task: 0,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, overview: &Overview, orders: &mut Vec<OperatorCommand>) {
        ui.spacing_mut().item_spacing.y = 6.0;
        // First, where a small window does not hide it.
        if let Some(alert) = &overview.room_alert {
            if ui.add(Button::new("The play area is right").min_size(egui::vec2(200.0, 32.0))).clicked() {
                orders.push(OperatorCommand::ConfirmRoom);
            }
            ui.label(RichText::new(alert).color(Color32::LIGHT_RED).monospace());
            ui.separator();
        }
        match overview.session {
            Some(session) => self.session(ui, session, overview, orders),
            None if overview.demo.is_some() => {
                ui.heading("Demo");
                ui.label(overview.demo.as_deref().unwrap_or_default());
                ui.horizontal(|ui| {
                    orders.extend(ui.button("Next stop").clicked().then_some(OperatorCommand::NextStop));
                    orders.extend(ui.button("Leave").clicked().then_some(OperatorCommand::Leave));
                });
                ui.label("F1 hides the desk, and fills the screen again");
            }
            None if overview.snapshot.is_some() => {
                ui.heading(overview.snapshot.map_or("", |snapshot| &snapshot.scene.name));
                ui.horizontal(|ui| {
                    orders.extend(ui.button("Start over").clicked().then_some(OperatorCommand::StartOver));
                    orders.extend(
                        ui.add_enabled(overview.may_recentre, Button::new("Recentre"))
                            .clicked()
                            .then_some(OperatorCommand::Recentre),
                    );
                    orders.extend(ui.button("Leave").clicked().then_some(OperatorCommand::Leave));
                });
                for switch in overview.snapshot.iter().flat_map(|snapshot| snapshot.scene.switches()) {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(switch.name);
                        for &(label, condition) in switch.choices {
                            let is_clicked = ui.radio(switch.chosen == Some(condition), label).clicked();
                            orders.extend(is_clicked.then_some(OperatorCommand::Switch(condition)));
                        }
                    });
                }
                let mut shown = overview.shows_overlay;
                if ui.checkbox(&mut shown, "Show beliefs in the scene").changed() {
                    orders.push(OperatorCommand::ShowOverlay(shown));
                }
                if let Some(mut steers) = overview.steers
                    && ui.checkbox(&mut steers, "Steer the protagonist (P)").changed()
                {
                    orders.push(OperatorCommand::Steer(steers));
                }
            }
            None => drop(ui.add_enabled_ui(!overview.loading, |ui| self.start(ui, overview, orders))),
        }
        for (text, color) in overview
            .alerts
            .iter()
            .map(|(text, grave)| (text, if *grave { Color32::LIGHT_RED } else { Color32::YELLOW }))
        {
            ui.label(RichText::new(text).color(color).monospace());
        }
        ui.separator();
        let (input, state) =
            (
                &overview.input,
                |good: bool, yes, no| if good { RichText::new(yes) } else { RichText::new(no).color(Color32::YELLOW) },
            );
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{:.0} frames/s", overview.frames_per_s));
            ui.label(state(input.tracked, "· tracked", "· NOT TRACKED"));
            ui.label(state(input.focused, "· in focus", "· NOT IN FOCUS"));
            ui.label(format!("· {} of 2 hands", input.hands.iter().filter(|hand| hand.is_tracked()).count()));
        });
        map::show(ui, overview);
    }

    fn start(&mut self, ui: &mut Ui, overview: &Overview, orders: &mut Vec<OperatorCommand>) {
        self.unconfirmed = None;
        if let Some(dropped) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.study = dropped.display().to_string();
        }
        ui.heading("Run a study");
        ui.label("Study: choose one, type its path, or drop its file here");
        let list = egui::ComboBox::from_id_salt("studies").selected_text("Choose").show_ui(ui, |ui| {
            self.studies.iter().for_each(|study| drop(ui.selectable_value(&mut self.study, study.clone(), study)));
        });
        if list.response.clicked() {
            self.search = Some(std::thread::spawn(studies_at_hand));
        }
        if let Some(Ok(studies)) = self.search.take_if(|search| search.is_finished()).map(JoinHandle::join) {
            self.studies = studies;
        }
        ui.text_edit_singleline(&mut self.study);
        ui.label("Data folder");
        ui.text_edit_singleline(&mut self.data);
        ui.label("Participant's id");
        let id = ui.text_edit_singleline(&mut self.participant);
        // Whoever is about to take part must not meet a condition early.
        orders.extend((id.changed() && overview.may_recentre).then_some(OperatorCommand::OfferScenes(false)));
        let entered = id.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let fresh = SessionRequest {
            study: path(&self.study),
            data: path(&self.data),
            participant: self.participant.trim().into(),
            ..SessionRequest::default()
        };
        let mut wanted = (ui.button("Start").clicked() || entered).then(|| fresh.clone());
        let is_current = |last: &&SessionRequest| {
            (&last.study, &last.data, &last.participant) == (&fresh.study, &fresh.data, &fresh.participant)
        };
        if let (Some(last), Some(obstacle)) = (self.booking.as_ref().filter(is_current), overview.obstacle) {
            let mut offer =
                |label: &str, booking| wanted = ui.button(label).clicked().then_some(booking).or(wanted.take());
            match obstacle {
                StartRefusal::Known { resumable, last: number, .. } => {
                    if *resumable {
                        offer(
                            &format!("Resume session {number}"),
                            SessionRequest { visit: Visit::Resume, ..last.clone() },
                        );
                    }
                    offer(
                        &format!("Start session {}", number + 1),
                        SessionRequest { visit: Visit::NewSession, ..last.clone() },
                    );
                }
                StartRefusal::Changed(_) => {
                    offer("Accept the changes and start", SessionRequest { accept_changes: true, ..last.clone() })
                }
                StartRefusal::Cramped(_) => offer(
                    "Start anyway, and watch their step",
                    SessionRequest { ignore_play_area: true, ..last.clone() },
                ),
            }
        }
        if let Some(booking) = wanted {
            orders.push(OperatorCommand::Begin(self.booking.insert(booking).clone()));
        }
        if overview.loading {
            ui.label("Loading…");
        }
        let mut offered = overview.offers_scenes;
        if ui
            .checkbox(&mut offered, "Offer the built-in scenes to try")
            .on_hover_text("Off before a study: it would show a condition early")
            .changed()
        {
            orders.push(OperatorCommand::OfferScenes(offered));
        }
        let demo = ui.button("Start the demo").on_hover_text("A tour that runs unattended. F1 brings the desk back");
        orders.extend(demo.clicked().then_some(OperatorCommand::BeginDemo));
    }

    fn session(&mut self, ui: &mut Ui, session: &Session, overview: &Overview, orders: &mut Vec<OperatorCommand>) {
        let (header, (task, line), tasks) = (&session.progress.header, session.describe(), session.plan.tasks.len());
        // A skip that is confirmed late would hit the next trial.
        let moved_on = std::mem::replace(&mut self.task, task) != task;
        self.unconfirmed.take_if(|(_, order)| moved_on && matches!(order, OperatorCommand::Session(Command::Skip)));
        ui.heading(&session.study.title);
        ui.label(format!("{}, session {}, order {}", header.participant, header.session, header.order));
        ui.add(egui::ProgressBar::new(task as f32 / tasks as f32).text(format!("{task} of {tasks} done")));
        // Two lines are kept free, so that the buttons below never move under the mouse.
        ui.add_sized([ui.available_width(), 40.0], egui::Label::new(RichText::new(line).strong()).wrap());
        ui.horizontal(|ui| {
            let hold = if session.allows(&Command::Continue) {
                ("Continue", Command::Continue)
            } else {
                ("Pause", Command::Pause)
            };
            for (label, command) in [hold, ("Repeat…", Command::Repeat), ("Skip…", Command::Skip)] {
                if ui
                    .add_enabled(session.allows(&command), Button::new(label).min_size(egui::vec2(64.0, 24.0)))
                    .clicked()
                {
                    match command {
                        Command::Repeat => {
                            self.unconfirmed = Some(("Repeat, and void its answers", OperatorCommand::Session(command)))
                        }
                        Command::Skip if session.rerun().is_some() => {
                            self.unconfirmed = Some(("Skip the rest of the review", OperatorCommand::Session(command)))
                        }
                        Command::Skip => {
                            self.unconfirmed =
                                Some(("Skip this trial and its questions", OperatorCommand::Session(command)))
                        }
                        _ => orders.push(OperatorCommand::Session(command)),
                    }
                }
            }
            let recentre =
                ui.add_enabled(overview.may_recentre, Button::new("Recentre").min_size(egui::vec2(64.0, 24.0)));
            orders.extend(
                recentre
                    .on_hover_text("Puts the start tile where the participant stands and faces")
                    .clicked()
                    .then_some(OperatorCommand::Recentre),
            );
        });
        ui.horizontal(|ui| {
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.note).hint_text("Note").char_limit(2000).desired_width(200.0),
            );
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if (ui.button("Add note").clicked() || entered) && !self.note.trim().is_empty() {
                orders.push(OperatorCommand::Session(Command::Note(std::mem::take(&mut self.note))));
            }
        });
        ui.horizontal(|ui| match self.unconfirmed.clone() {
            _ if session.status().is_some() => {
                orders.extend(ui.button("Close the session").clicked().then_some(OperatorCommand::Leave))
            }
            Some((label, order)) => {
                // Cancel comes first, where a double click would land.
                let (cancelled, confirmed) = (ui.button("Cancel").clicked(), ui.button(label).clicked());
                orders.extend(confirmed.then_some(order));
                self.unconfirmed.take_if(|_| cancelled || confirmed);
            }
            None => {
                let choices = [
                    ("Withdraw…", "Withdraw, and free the order", OperatorCommand::Session(Command::Withdraw)),
                    ("Stop…", "Stop, to resume later", OperatorCommand::Leave),
                ];
                for (label, confirmation, order) in choices {
                    self.unconfirmed =
                        ui.button(label).clicked().then_some((confirmation, order)).or(self.unconfirmed.take());
                }
            }
        });
    }
}
