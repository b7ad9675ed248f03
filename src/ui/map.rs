//! The room from above, for the operator.

use egui::{Color32, Pos2, Stroke};
use glam::Vec2;

use crate::app::Overview;
use crate::space::Placement;

/// The start tile is low in the middle, and its arrow points up.
pub fn show(ui: &mut egui::Ui, overview: &Overview) {
    let (response, painter) =
        ui.allocate_painter(egui::Vec2::splat(ui.available_width().min(260.0)), egui::Sense::hover());
    let rect = response.rect;
    painter.rect_filled(rect, 4.0, Color32::from_gray(12));
    let room_from_scene = overview.simulation.map(|simulation| simulation.scene.start().inverse()).unwrap_or_default();
    let starts = overview.simulation.iter().flat_map(|simulation| &simulation.scene.agents);
    let reach_m = starts.map(|agent| room_from_scene.point(agent.position).length()).fold(8.0, f32::max);
    let scale = rect.height() * 0.7 / reach_m;
    let at =
        |room: Vec2| Pos2::new(rect.center().x - room.x * scale, rect.bottom() - rect.height() * 0.24 - room.y * scale);
    let outline = |corners: Vec<Vec2>, color| {
        painter.add(egui::Shape::closed_line(corners.into_iter().map(at).collect(), Stroke::new(1.5, color)))
    };
    let person = |place: Placement, color| {
        painter.circle_filled(at(place.position), (0.25 * scale).max(3.0), color);
        painter.line_segment([at(place.position), at(place.point(Vec2::Y * 0.6))], Stroke::new(1.5, color));
    };
    if let Some(area) = &overview.play_area {
        outline(area.corners().to_vec(), Color32::from_rgb(70, 160, 110));
    }
    painter.rect_filled(
        egui::Rect::from_center_size(at(Vec2::ZERO), egui::Vec2::splat(0.6 * scale)),
        0.0,
        Color32::DARK_RED,
    );
    if let Some(simulation) = overview.simulation {
        for footprint in simulation.scene.footprints() {
            outline(footprint.corners().iter().map(|&corner| room_from_scene.point(corner)).collect(), Color32::GRAY);
        }
        for agent in simulation.agents() {
            let heading_rad = agent.place.heading_rad + room_from_scene.heading_rad;
            let color = if agent.belief.looks_at_user { Color32::GOLD } else { Color32::GRAY };
            person(Placement { position: room_from_scene.point(agent.place.position), heading_rad }, color);
        }
    }
    person(overview.input.head.on_ground(), Color32::from_rgb(90, 170, 255));
    response.on_hover_text("Blue: the participant. Gold: looking at them. Green: the play area.");
}
