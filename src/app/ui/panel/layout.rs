//! Where a page's text and buttons go on the panel.

use egui::epaint::RectShape;
use egui::{Align, Color32, CornerRadius, Painter, Pos2, Rect, pos2, vec2};

use super::{menu, replay_bar, widgets};
use crate::typesetter::{LINE_SPACING, Line, PANEL, Typesetter};
use crate::ui::gallery::GalleryEntry;
use study::page::{Control, Page};

pub const MARGIN: f32 = 40.0;
/// At the default size and distance this is 1.4 degrees, or 15 pixels of a first Vive.
pub const SMALLEST: f32 = 28.0;
pub const FOOT: f32 = 690.0;
const SIZES: [f32; 4] = [40.0, 36.0, 32.0, SMALLEST];

const PAPER: Color32 = Color32::from_rgb(24, 29, 38);
const INK: Color32 = Color32::from_rgb(238, 240, 244);
const FAINT: Color32 = Color32::from_rgb(128, 136, 150);
const HEADING: Color32 = Color32::from_rgb(255, 200, 80);
const KEY: Color32 = Color32::from_rgb(56, 65, 82);
const CHOSEN: Color32 = Color32::from_rgb(24, 106, 200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Control(Control),
    /// A track with this many points.
    Slider(usize),
    Sheet(usize),
    Shift,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub rect: Rect,
    pub target: Target,
    pub chosen: bool,
    pub enabled: bool,
}

/// The part of a page that the session knows nothing of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageView {
    /// What does not fit goes on further sheets.
    pub sheet: usize,
    pub shift: bool,
}

#[derive(Default)]
pub struct Layout {
    pub buttons: Vec<Button>,
    pub sheets: usize,
    /// Labels that do not fit even at the smallest size.
    pub cramped: Vec<String>,
    paper: Option<Rect>,
    pub(super) pictures: Vec<(Rect, &'static GalleryEntry)>,
    pub(super) marks: Vec<(Rect, Color32)>,
    pub(super) words: Vec<TextRun>,
}

/// Text in one direction, size and colour.
pub struct TextRun {
    /// The middle of its left edge.
    pub at: Pos2,
    pub text: String,
    pub size: f32,
    pub color: Color32,
}

impl Button {
    pub fn control_at(&self, x: f32) -> Option<Control> {
        match self.target {
            Target::Control(control) => Some(control),
            Target::Slider(points) => {
                let share = (x - self.rect.left() - widgets::KNOB / 2.0) / (self.rect.width() - widgets::KNOB);
                Some(Control::Pick((share.clamp(0.0, 1.0) * (points - 1) as f32).round() as usize))
            }
            Target::Sheet(_) | Target::Shift => None,
        }
    }
}

pub fn area(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// The largest size up to `largest` at which the text fits, or else the smallest.
pub fn fit(typesetter: &Typesetter, text: &str, room: egui::Vec2, largest: f32) -> (Vec<Line>, f32, bool) {
    let mut fitted = Default::default();
    for size in SIZES.into_iter().filter(|&size| size <= largest) {
        let lines = typesetter.lines(text, size, room.x);
        let fits = lines.len() as f32 * size * LINE_SPACING <= room.y + 1.0;
        fitted = (lines, size, fits);
        if fits {
            break;
        }
    }
    fitted
}

impl Layout {
    pub fn new(typesetter: &Typesetter, page: &Page, view: PageView) -> Self {
        let mut layout = Self { sheets: 1, ..Self::default() };
        if let Some(bar) = &page.bar {
            layout.paper = Some(replay_bar::add(&mut layout, typesetter, page, bar));
            return layout;
        }
        if let Some(it) = &page.menu {
            layout.paper = Some(menu::add(&mut layout, typesetter, page, it, view.sheet));
            return layout;
        }
        if page.is_notice() {
            layout.add_notice(typesetter, page);
            return layout;
        }
        layout.paper = Some(Rect::from_min_size(Pos2::ZERO, PANEL).shrink(4.0));
        layout.label(typesetter, &page.title, area(MARGIN, 24.0, 1000.0, 84.0), [Align::Min, Align::Center], 40.0);
        layout.label(
            typesetter,
            &page.corner,
            area(1000.0, 24.0, PANEL.x - MARGIN, 84.0),
            [Align::Max, Align::Center],
            SMALLEST,
        );
        let rule = area(MARGIN, 88.0, PANEL.x - MARGIN, 91.0);
        if !page.title.is_empty() {
            layout.marks.push((rule, CHOSEN));
        }

        let bottom = page.question.as_ref().map_or(FOOT, |(item, _)| widgets::top(item)) - 10.0;
        let room = area(MARGIN, 104.0, PANEL.x - MARGIN, bottom);
        let (mut lines, mut size, fits) = fit(typesetter, &page.text, room.size(), 40.0);
        if !fits {
            (lines, size, _) = fit(typesetter, &page.text, vec2(room.width(), f32::MAX), 32.0);
        }
        let sheets: Vec<_> = lines.chunks(((room.height() + 1.0) / (size * LINE_SPACING)) as usize).collect();
        let last_text = sheets.len().saturating_sub(1);
        layout.set(sheets.get(view.sheet.min(last_text)).copied().unwrap_or_default(), size, room, [Align::Min; 2]);
        layout.sheets = last_text + page.question.as_ref().map_or(1, |(item, _)| widgets::sheets(typesetter, item));
        if let (Some((item, draft)), Some(sheet)) = (&page.question, view.sheet.checked_sub(last_text)) {
            widgets::add(&mut layout, typesetter, item, draft, PageView { sheet, ..view });
        }
        layout.add_foot(typesetter, page, view.sheet, view.sheet >= last_text);
        layout
    }

    /// Low on the panel, so that it covers nobody who stands ahead.
    fn add_notice(&mut self, typesetter: &Typesetter, page: &Page) {
        let text = format!("{}\n{}", page.title, page.text);
        let (lines, size, fits) = fit(typesetter, &text, vec2(1040.0, 680.0), 36.0);
        if !fits {
            self.cramped.push(page.text.clone());
        }
        let (width, height) =
            (lines.iter().map(|line| line.width).fold(0.0, f32::max), lines.len() as f32 * size * LINE_SPACING);
        let room = Rect::from_min_size(
            pos2((PANEL.x - width) / 2.0, (PANEL.y - MARGIN - height).min(560.0)),
            vec2(width, height),
        );
        self.paper = Some(room.expand2(vec2(44.0, 24.0)));
        self.set(&lines, size, room, [Align::Center, Align::Min]);
    }

    /// Its first line is in the panel's middle.
    pub fn subtitle(typesetter: &Typesetter, text: &str) -> Self {
        const SIZE: f32 = 44.0;
        let width = PANEL.x - 2.0 * MARGIN;
        let room_below = PANEL.y / 2.0;
        let mut sizes = [SIZE, 36.0, SMALLEST].into_iter().map(|size| (typesetter.lines(text, size, width), size));
        let fitting = sizes.find(|(lines, size)| lines.len() as f32 * size * LINE_SPACING <= room_below);
        let is_cramped = fitting.is_none();
        let (lines, size) = fitting.unwrap_or_else(|| (typesetter.lines(text, SMALLEST, width), SMALLEST));
        let used =
            vec2(lines.iter().map(|line| line.width).fold(0.0, f32::max), lines.len() as f32 * size * LINE_SPACING);
        let room = Rect::from_min_size(pos2((PANEL.x - used.x) / 2.0, (PANEL.y - SIZE * LINE_SPACING) / 2.0), used);
        let mut layout = Self { paper: Some(room.expand2(vec2(28.0, 12.0))), ..Self::default() };
        if is_cramped {
            layout.cramped.push(text.into());
        }
        layout.set(&lines, size, room, [Align::Center, Align::Min]);
        layout
    }

    /// A subtitle under a heading.
    pub fn caption(typesetter: &Typesetter, heading: &str, text: &str) -> Self {
        const SIZE: f32 = 38.0;
        let mut layout = Self::subtitle(typesetter, text);
        let paper = layout.paper.unwrap_or(Rect::ZERO);
        let width = typesetter.width(heading, SIZE);
        let room = Rect::from_center_size(paper.center_top() - vec2(0.0, SIZE / 2.0), vec2(width, SIZE * LINE_SPACING));
        let first_word = layout.words.len();
        layout.set(&typesetter.lines(heading, SIZE, f32::MAX), SIZE, room, [Align::Center; 2]);
        for word in &mut layout.words[first_word..] {
            word.color = HEADING;
        }
        layout.paper = Some(paper.union(room.expand2(vec2(28.0, 14.0))));
        layout
    }

    /// The way on opens only once all of the text has been in view.
    pub(super) fn add_foot(&mut self, typesetter: &Typesetter, page: &Page, sheet: usize, all_read: bool) {
        let slot = |left, right| area(left, FOOT, right, PANEL.y - 26.0);
        if let Some((label, control)) = &page.other {
            self.button(typesetter, slot(MARGIN, 360.0), label, Target::Control(*control));
        }
        if let Some((label, enabled)) = &page.next {
            let first_word = self.words.len();
            let next = self.button(typesetter, slot(840.0, PANEL.x - MARGIN), label, Target::Control(Control::Next));
            next.enabled = *enabled && all_read;
            next.chosen = *enabled && all_read;
            if !next.enabled {
                for word in &mut self.words[first_word..] {
                    word.color = FAINT;
                }
            }
        }
        if sheet > 0 {
            self.button(typesetter, slot(400.0, 520.0), "▲", Target::Sheet(sheet - 1));
        }
        if self.sheets > 1 {
            self.label(
                typesetter,
                &format!("{} / {}", sheet + 1, self.sheets),
                slot(520.0, 680.0),
                [Align::Center; 2],
                SMALLEST,
            );
        }
        if sheet + 1 < self.sheets {
            self.button(typesetter, slot(680.0, 800.0), "▼", Target::Sheet(sheet + 1)).chosen = !all_read;
        }
    }

    fn set(&mut self, lines: &[Line], size: f32, room: Rect, [across, down]: [Align; 2]) {
        let mut y = room.top() + (room.height() - lines.len() as f32 * size * LINE_SPACING) * down.to_factor();
        for line in lines {
            let across =
                if line.right_to_left && down == Align::Min && across == Align::Min { Align::Max } else { across };
            let mut x = room.left() + (room.width() - line.width) * across.to_factor();
            for (run, width) in &line.runs {
                self.words.push(TextRun {
                    at: pos2(x, y + size * LINE_SPACING / 2.0),
                    text: run.clone(),
                    size,
                    color: INK,
                });
                x += width;
            }
            y += size * LINE_SPACING;
        }
    }

    pub(super) fn label(&mut self, typesetter: &Typesetter, text: &str, room: Rect, align: [Align; 2], largest: f32) {
        let (lines, size, fits) = fit(typesetter, text, room.size(), largest);
        if !fits {
            self.cramped.push(text.into());
        }
        self.set(&lines, size, room, align);
    }

    pub(super) fn button(&mut self, typesetter: &Typesetter, rect: Rect, text: &str, target: Target) -> &mut Button {
        self.label(typesetter, text, rect.shrink2(vec2(6.0, 0.0)), [Align::Center; 2], 36.0);
        self.buttons.push_mut(Button { rect, target, chosen: false, enabled: true })
    }

    /// The gaps between buttons count as the nearest button.
    pub fn button_at(&self, point: Pos2) -> Option<usize> {
        let distances = self.buttons.iter().map(|button| button.rect.distance_to_pos(point)).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(index, distance)| distance <= 14.0 && self.buttons[index].enabled).map(|(index, _)| index)
    }

    pub fn paint(&self, painter: &Painter, focus: Option<usize>) {
        if let Some(paper) = self.paper {
            painter.rect_filled(paper, 24.0, PAPER);
        }
        for button in &self.buttons {
            painter.rect_filled(
                button.rect,
                12.0,
                if button.chosen { CHOSEN } else { PAPER.lerp_to_gamma(KEY, if button.enabled { 1.0 } else { 0.4 }) },
            );
        }
        for &(rect, entry) in &self.pictures {
            let shape = RectShape::filled(rect, CornerRadius { nw: 12, ne: 12, sw: 0, se: 0 }, Color32::WHITE);
            painter.add(shape.with_texture(entry.texture(painter.ctx()), area(0.0, 0.0, 1.0, 1.0)));
        }
        if let Some(button) = focus.and_then(|index| self.buttons.get(index)) {
            painter.rect_stroke(button.rect, 12.0, (5.0, INK), egui::StrokeKind::Middle);
        }
        for &(rect, color) in &self.marks {
            painter.rect_filled(rect, 12.0, color);
        }
        for TextRun { at, text, size, color } in &self.words {
            painter.text(*at, egui::Align2::LEFT_CENTER, text, egui::FontId::proportional(*size), *color);
        }
    }
}
