//! A replay's controls in the window: its events along a line of time.

use egui::{Align2, Button, Color32, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::{ReplayCommand, Viewpoint};
use scene::target::Target;
use sim::event::{AgentEvent, Event as Simulated};
use sim::sidekick::dogmate::Actor;
use trial::event::{Event, GuideEvent};
use trial::recording::RecordedEvent;

pub const HINT: &str = "Space: play    , . J L: step    B N: events    − +: speed    1 2 3: view    O: overlay    \
    W A S D, Q E, right button: camera";
const LANES: [(&str, Color32); 4] = [
    ("participant", Color32::from_rgb(90, 170, 255)),
    ("inferences", Color32::GOLD),
    ("looks", Color32::from_rgb(120, 220, 160)),
    ("all else", Color32::from_gray(190)),
];
const LANE: f32 = 13.0;
const LABELS: f32 = 76.0;
/// The pointer finds the events within this many points.
const REACH: f32 = 4.0;

/// What the controls show of a replay.
pub struct Timeline<'a> {
    /// Which trial this is.
    pub caption: &'a str,
    /// The latest events, in a line.
    pub news: String,
    pub time_s: f64,
    pub end_s: f64,
    pub speed: f64,
    pub is_playing: bool,
    pub viewpoint: Viewpoint,
    pub shows_overlay: bool,
    pub filter: &'a str,
    /// Those that pass the filter.
    pub events: Vec<&'a RecordedEvent>,
}

fn lane(recorded: &RecordedEvent) -> usize {
    match recorded.event {
        Some(Event::User(_) | Event::Simulation(Simulated::Turn { by: Target::User, .. })) => 0,
        Some(Event::Guide { what: GuideEvent::InterestStarts | GuideEvent::InterestEnds, .. }) => 1,
        Some(Event::Simulation(Simulated::Dog(reaction))) if reaction.intent.actor() == Actor::User => 1,
        Some(Event::Simulation(Simulated::Agent(_, AgentEvent::Engages | AgentEvent::Disengages))) => 1,
        Some(Event::Simulation(Simulated::Agent(_, AgentEvent::StartsLooking | AgentEvent::StopsLooking))) => 2,
        _ => 3,
    }
}

pub fn show(ui: &mut Ui, timeline: &Timeline, commands: &mut Vec<ReplayCommand>) {
    if !ui.ctx().egui_wants_keyboard_input() {
        let typed = |event: &egui::Event| if let egui::Event::Text(text) = event { text.chars().next() } else { None };
        ui.input(|input| commands.extend(input.events.iter().filter_map(typed).filter_map(ReplayCommand::for_key)));
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| buttons(ui, timeline, commands));
    lanes(ui, timeline, commands);
    ui.horizontal(|ui| {
        ui.weak(timeline.caption);
        ui.add(egui::Label::new(&timeline.news).truncate());
    });
}

fn buttons(ui: &mut Ui, timeline: &Timeline, commands: &mut Vec<ReplayCommand>) {
    let mut offer = |ui: &mut Ui, label: &str, is_on: bool, command| {
        // Without focus, or the space bar would press it as well.
        let button = Button::new(label)
            .selected(is_on)
            .sense(Sense::CLICK)
            .min_size(vec2(if label.chars().count() > 1 { 56.0 } else { 28.0 }, 22.0));
        if ui.add(button).clicked() {
            commands.push(command);
        }
    };
    offer(ui, "◀ Event", false, ReplayCommand::Event { later: false });
    offer(ui, if timeline.is_playing { "Pause" } else { "Play" }, false, ReplayCommand::PlayOrPause);
    offer(ui, "Event ▶", false, ReplayCommand::Event { later: true });
    ui.monospace(format!("{:7.2} / {:.2} s", timeline.time_s, timeline.end_s));
    offer(ui, "−", false, ReplayCommand::Speed { faster: false });
    ui.monospace(format!("{:>5}×", timeline.speed));
    offer(ui, "+", false, ReplayCommand::Speed { faster: true });
    ui.separator();
    for (label, viewpoint) in
        [("Participant", Viewpoint::Participant), ("Free", Viewpoint::Free), ("Top", Viewpoint::Top)]
    {
        offer(ui, label, timeline.viewpoint == viewpoint, ReplayCommand::View(viewpoint));
    }
    ui.separator();
    offer(ui, "Beliefs and gaze", timeline.shows_overlay, ReplayCommand::Overlay);
    ui.separator();
    let mut filter = timeline.filter.to_owned();
    if ui.add(egui::TextEdit::singleline(&mut filter).hint_text("Only events with…").desired_width(160.0)).changed() {
        commands.push(ReplayCommand::Filter(filter));
    }
}

fn lanes(ui: &mut Ui, timeline: &Timeline, commands: &mut Vec<ReplayCommand>) {
    let size = vec2(ui.available_width(), LANE * LANES.len() as f32);
    let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
    let track = Rect { min: response.rect.min + vec2(LABELS, 0.0), max: response.rect.max - vec2(REACH, 0.0) };
    let points_per_s = f64::from(track.width().max(1.0)) / timeline.end_s.max(1e-3);
    let x = |time_s: f64| track.left() + (time_s * points_per_s) as f32;
    let middle = |lane: usize| track.top() + LANE * (lane as f32 + 0.5);
    painter.rect_filled(track, 2.0, Color32::from_gray(12));
    for (lane, (name, color)) in LANES.into_iter().enumerate() {
        painter.text(
            pos2(track.left() - 8.0, middle(lane)),
            Align2::RIGHT_CENTER,
            name,
            FontId::proportional(11.0),
            color,
        );
    }
    let mut drawn = [f32::MIN; LANES.len()];
    for (lane, x) in timeline.events.iter().map(|event| (lane(event), x(event.time_s()).round())) {
        if std::mem::replace(&mut drawn[lane], x) != x {
            painter.rect_filled(
                Rect::from_center_size(pos2(x, middle(lane)), vec2(2.0, LANE - 3.0)),
                0.0,
                LANES[lane].1,
            );
        }
    }
    painter.vline(x(timeline.time_s), track.y_range(), Stroke::new(2.0, Color32::WHITE));
    let time_s = |pointer: egui::Pos2| f64::from(pointer.x - track.left()) / points_per_s;
    if let Some(pointer) = response.interact_pointer_pos() {
        commands.push(ReplayCommand::Seek(time_s(pointer)));
    }
    if let Some(pointer) = response.hover_pos() {
        let near = timeline.events.iter().filter(|event| (x(event.time_s()) - pointer.x).abs() <= REACH);
        let lines: Vec<_> = near.take(12).map(|event| format!("{:.2} s  {event}", event.time_s())).collect();
        if !lines.is_empty() {
            response.on_hover_text_at_pointer(lines.join("\n"));
        }
    }
}
