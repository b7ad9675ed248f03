//! What spectators read over their view of a demo, large enough for the far side of a stand.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontFamily, FontId, Painter, Pos2, Rect, Rgba, Vec2, vec2};

use crate::overlay::{beliefs, protagonist};
use scene::Scene;
use scene::mesh::Paint;

/// Sizes are for a picture of this many points, and grow with it.
const SIZE: Vec2 = vec2(1280.0, 720.0);
const MARGIN: f32 = 24.0;
const PAD: Vec2 = vec2(16.0, 10.0);
const PAPER: Color32 = Color32::from_rgba_premultiplied(14, 17, 23, 215);
const INVITING: Color32 = Color32::from_rgb(24, 106, 200);
const FAINT: Color32 = Color32::from_rgb(205, 212, 224);
const LEGEND_WIDTH: f32 = 300.0;

/// The text and legend over the spectator view.
#[derive(Default)]
pub struct SpectatorText {
    pub title: String,
    pub about: String,
    pub corner: String,
    /// What the visitor reads, or the invitation to be one.
    pub caption: String,
    pub invites: bool,
    pub legend: Vec<LegendEntry>,
}

/// A mark of the overlay, and what it means.
pub struct LegendEntry {
    paint: Paint,
    shape: Shape,
    words: &'static str,
}

#[derive(Clone, Copy)]
enum Shape {
    Ring,
    /// With how full it is.
    Gauge(f32),
    Line,
}

impl LegendEntry {
    pub fn for_scene(scene: &Scene) -> Vec<Self> {
        let is_peopled = !scene.agents.is_empty();
        let entries = [
            (true, beliefs::CONE, Shape::Ring, "The visitor"),
            (sim::intent::gaze_cone(scene).is_some(), beliefs::CONE, Shape::Line, "Where they look"),
            (is_peopled, beliefs::BELIEF, Shape::Gauge(0.45), "Belief: “they want to talk”"),
            (is_peopled, beliefs::ENGAGED, Shape::Gauge(0.95), "Convinced of it"),
            (is_peopled, beliefs::ENGAGED, Shape::Line, "Looks at the visitor"),
            (is_peopled, beliefs::LOOK, Shape::Line, "Looks at something else"),
            (scene.protagonist().is_some(), protagonist::AREAS, Shape::Line, "One person's field of view"),
        ];
        entries
            .into_iter()
            .filter(|(is_shown, ..)| *is_shown)
            .map(|(_, paint, shape, words)| Self { paint, shape, words })
            .collect()
    }
}

fn color(Paint(_, [red, green, blue]): Paint) -> Color32 {
    Rgba::from_rgb(red, green, blue).into()
}

struct CardPainter<'a> {
    painter: &'a Painter,
    scale: f32,
}

impl CardPainter<'_> {
    /// Paragraphs, each with its size and colour, on a card of their own.
    fn card(&self, at: Pos2, anchor: Align2, width: f32, paper: Color32, paragraphs: &[(&str, f32, Color32)]) {
        let set = |&(text, size, color): &(&str, f32, Color32)| {
            let job = LayoutJob::simple(
                text.into(),
                FontId::new(size * self.scale, SpectatorText::font()),
                color,
                width * self.scale,
            );
            let halign = if anchor.x() == Align::Center { Align::Center } else { Align::Min };
            self.painter.layout_job(LayoutJob { halign, ..job })
        };
        let galleys: Vec<_> = paragraphs.iter().filter(|(text, ..)| !text.is_empty()).map(set).collect();
        let size = galleys.iter().fold(Vec2::ZERO, |size, it| vec2(size.x.max(it.size().x), size.y + it.size().y));
        if galleys.is_empty() {
            return;
        }
        let card = anchor.anchor_size(at, size + 2.0 * PAD * self.scale);
        self.painter.rect_filled(card, 12.0 * self.scale, paper);
        let mut at =
            card.min + PAD * self.scale + vec2(if anchor.x() == Align::Center { size.x / 2.0 } else { 0.0 }, 0.0);
        for galley in galleys {
            self.painter.galley(at, galley.clone(), Color32::WHITE);
            at.y += galley.size().y;
        }
    }

    fn legend(&self, at: Pos2, entries: &[LegendEntry]) {
        let row = 24.0 * self.scale;
        let scale = self.scale;
        let size = vec2(LEGEND_WIDTH * scale, row * entries.len() as f32 + 2.0 * PAD.y * scale);
        let card = Align2::LEFT_BOTTOM.anchor_size(at, size);
        self.painter.rect_filled(card, 12.0 * scale, PAPER);
        for (index, entry) in entries.iter().enumerate() {
            let left = card.min + PAD * scale + vec2(0.0, row * (index as f32 + 0.5));
            let mark =
                |share: f32, height: f32| Align2::LEFT_CENTER.anchor_size(left, vec2(36.0 * share, height) * scale);
            let painter = self.painter;
            let color = color(entry.paint);
            match entry.shape {
                Shape::Ring => painter.circle_stroke(mark(1.0, 0.0).center(), 7.0 * scale, (3.0 * scale, color)),
                Shape::Line => painter.rect_filled(mark(1.0, 3.0), 0.0, color),
                Shape::Gauge(share) => {
                    painter.rect_filled(mark(1.0, 10.0), 0.0, Color32::from_gray(75));
                    painter.rect_filled(mark(share, 10.0), 0.0, color)
                }
            };
            let font = FontId::new(15.0 * scale, SpectatorText::font());
            self.painter.text(left + vec2(46.0 * scale, 0.0), Align2::LEFT_CENTER, entry.words, font, Color32::WHITE);
        }
    }
}

impl SpectatorText {
    pub fn font() -> FontFamily {
        FontFamily::Name("spectator".into())
    }

    pub fn paint(&self, painter: &Painter, picture: Rect) {
        // In steps, or a window that is dragged larger would fill the font's texture with sizes.
        let scale = ((picture.size() / SIZE).min_elem() * 8.0).floor().max(2.0) / 8.0;
        let cards = CardPainter { painter, scale };
        let room = picture.shrink(MARGIN * scale);
        let heading = [(&self.title[..], 36.0, Color32::WHITE), (&self.about, 21.0, FAINT)];
        cards.card(room.left_top(), Align2::LEFT_TOP, 940.0, PAPER, &heading);
        cards.card(room.right_top(), Align2::RIGHT_TOP, 200.0, PAPER, &[(&self.corner, 21.0, FAINT)]);
        if !self.legend.is_empty() {
            cards.legend(room.left_bottom(), &self.legend);
        }
        let (size, paper) = if self.invites { (32.0, INVITING) } else { (23.0, PAPER) };
        cards.card(room.center_bottom(), Align2::CENTER_BOTTOM, 570.0, paper, &[(&self.caption, size, Color32::WHITE)]);
    }
}
