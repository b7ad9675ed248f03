//! The scene from above, with what each agent believes, for the operator.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use glam::Vec2;

use crate::ui::Overview;
use base::space::Placement;
use scene::Surface;
use sim::Snapshot;

const USER: Color32 = Color32::from_rgb(90, 170, 255);
const LEGEND: &str = "Blue: the participant and their gaze cone. Green: the play area. Brown: the dog.\n\
    A bar is an agent's belief, and gold once it infers interaction. A gold agent looks at the participant.";

/// It takes places in the scene's frame. The start tile's arrow points up.
struct Map {
    painter: Painter,
    room_from_scene: Placement,
    /// In the room's frame.
    middle: Vec2,
    rect: Rect,
    points_per_m: f32,
}

impl Map {
    const ACROSS_M: f32 = 13.0;

    fn at(&self, point: Vec2) -> Pos2 {
        let offset = (self.room_from_scene.point(point) - self.middle) * self.points_per_m;
        self.rect.center() - egui::vec2(offset.x, offset.y)
    }

    fn outline(&self, corners: impl IntoIterator<Item = Vec2>, color: Color32) {
        let corners = corners.into_iter().map(|corner| self.at(corner)).collect();
        self.painter.add(Shape::closed_line(corners, Stroke::new(1.5, color)));
    }

    fn person(&self, place: Placement, color: Color32) {
        let at = self.at(place.position);
        let ahead = self.at(place.point(Vec2::Y * 0.5));
        self.painter.circle_filled(at, 0.22 * self.points_per_m, color);
        self.painter.line_segment([at, ahead], Stroke::new(1.5, color));
    }

    fn scene(&self, snapshot: &Snapshot) {
        let crossings = snapshot.scene.surfaces(Surface::Crossing).map(|crossing| (crossing, Color32::DARK_GRAY));
        for (polygon, color) in crossings.chain(snapshot.ground.walls.iter().map(|wall| (wall, Color32::GRAY))) {
            self.outline(polygon.corners().iter().copied(), color);
        }
        self.outline(snapshot.gaze_cone().into_iter().skip(1), USER.gamma_multiply(0.6));
        if let Some(dog) = snapshot.dog {
            self.person(dog.place, Color32::BROWN);
        }
        for agent in snapshot.agents.iter().filter(|agent| agent.is_present) {
            let gold_if = |holds, other| if holds { Color32::GOLD } else { other };
            self.person(agent.place, gold_if(agent.belief.looks_at_user, Color32::GRAY));
            let corner = self.at(agent.place.position) + egui::vec2(-9.0, -10.0);
            let bar = |share: f32| Rect::from_min_size(corner, egui::vec2(18.0 * share, 3.0));
            self.painter.rect_filled(bar(1.0), 0.0, Color32::from_gray(50));
            self.painter.rect_filled(bar(agent.belief.p_interact), 0.0, gold_if(agent.belief.engaged, Color32::WHITE));
        }
    }
}

pub fn show(ui: &mut egui::Ui, overview: &Overview) {
    let side = ui.available_width().min(260.0);
    let (response, painter) = ui.allocate_painter(egui::Vec2::splat(side), egui::Sense::hover());
    painter.rect_filled(response.rect, 4.0, Color32::from_gray(12));
    let start = overview.snapshot.map(|snapshot| snapshot.scene.start()).unwrap_or_default();
    // It stays still over a play area, and follows someone who walks further in a window.
    let user = overview.input.head.on_ground().position;
    let middle = (Vec2::Y * 3.0).clamp(user - 3.0, user + 4.0);
    let map = Map {
        painter,
        room_from_scene: start.inverse(),
        middle,
        rect: response.rect,
        points_per_m: side / Map::ACROSS_M,
    };
    if let Some(area) = &overview.play_area {
        map.outline(area.corners().iter().map(|&corner| start.point(corner)), Color32::from_rgb(70, 160, 110));
    }
    let tile = Rect::from_center_size(map.at(start.position), egui::Vec2::splat(0.6 * map.points_per_m));
    map.painter.rect_filled(tile, 0.0, Color32::DARK_RED);
    if let Some(snapshot) = overview.snapshot {
        map.scene(snapshot);
    }
    map.person(overview.input.moved(&start).gaze_on_ground(), USER);
    response.on_hover_text(LEGEND);
}
