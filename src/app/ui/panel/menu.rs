//! The lobby's gallery, a scene's conditions, and the guide's questions.

use egui::{Align, Rect, pos2, vec2};

use super::layout::{Button, FOOT, Layout, MARGIN, SMALLEST, Target, area};
use crate::typesetter::{PANEL, Typesetter};
use crate::ui::gallery::GALLERY;
use scene::Switch;
use study::page::{Control, Menu, Page};

const RIGHT: f32 = PANEL.x - MARGIN;
const GAP: f32 = 12.0;
const COLUMNS: usize = 4;
const ROW: f32 = 62.0;
const NAMES: f32 = 190.0;

/// Returns the paper that it needs.
pub fn add(layout: &mut Layout, typesetter: &Typesetter, page: &Page, menu: &Menu, sheet: usize) -> Rect {
    let top = match menu {
        Menu::Gallery => {
            add_gallery(layout, typesetter);
            4.0
        }
        Menu::Conditions { switches, keys } => add_conditions(layout, typesetter, switches, keys) - 84.0,
        Menu::Questions(labels) => add_questions(layout, typesetter, page, labels, sheet) - 84.0,
    };
    for (text, [left, right], side, size) in
        [(&page.title, [MARGIN, 520.0], Align::Min, 40.0), (&page.text, [520.0, RIGHT], Align::Max, SMALLEST)]
    {
        layout.label(typesetter, text, area(left, top + 8.0, right, top + 80.0), [side, Align::Center], size);
    }
    area(4.0, top, PANEL.x - 4.0, PANEL.y - 4.0)
}

fn add_gallery(layout: &mut Layout, typesetter: &Typesetter) {
    let room = area(MARGIN, 92.0, RIGHT, PANEL.y - 30.0);
    let pitch = (room.size() + vec2(GAP, GAP)) / vec2(COLUMNS as f32, GALLERY.len().div_ceil(COLUMNS) as f32);
    for (index, entry) in GALLERY.iter().enumerate() {
        let corner = room.min + pitch * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
        let (picture, label) = rect.split_top_bottom_at_y(rect.top() + rect.width() * 5.0 / 8.0);
        layout.buttons.push(Button {
            rect,
            target: Target::Control(Control::Pick(index)),
            chosen: false,
            enabled: true,
        });
        layout.pictures.push((picture, entry));
        layout.label(typesetter, entry.label, label, [Align::Center; 2], SMALLEST);
    }
}

/// They lie along the panel's foot, in two columns. Returns their top.
fn add_questions(layout: &mut Layout, typesetter: &Typesetter, page: &Page, labels: &[String], sheet: usize) -> f32 {
    const ROWS: usize = 4;
    const HEIGHT: f32 = 76.0;
    let (pitch, sheets) = (vec2((RIGHT - MARGIN + GAP) / 2.0, HEIGHT + GAP), labels.len().div_ceil(2 * ROWS));
    let (top, sheet) = (FOOT - ROWS as f32 * pitch.y, sheet.min(sheets.saturating_sub(1)));
    for (place, (index, label)) in labels.iter().enumerate().skip(sheet * 2 * ROWS).take(2 * ROWS).enumerate() {
        let corner = pos2(MARGIN, top) + pitch * vec2((place / ROWS) as f32, (place % ROWS) as f32);
        let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
        layout.label(typesetter, label, rect.shrink2(vec2(14.0, 0.0)), [Align::Min, Align::Center], SMALLEST);
        layout.buttons.push(Button {
            rect,
            target: Target::Control(Control::Pick(index)),
            chosen: false,
            enabled: true,
        });
    }
    layout.sheets = sheets;
    layout.add_foot(typesetter, page, sheet, true);
    top
}

/// They lie along the panel's foot, so that the people are seen to change. Returns their top.
fn add_conditions(
    layout: &mut Layout,
    typesetter: &Typesetter,
    switches: &[Switch],
    keys: &[(&str, Control, bool)],
) -> f32 {
    let foot = PANEL.y - 24.0 - ROW;
    let top = foot - GAP - switches.len() as f32 * (ROW + GAP);
    let mut picks = (0..).map(Control::Pick);
    for (row, switch) in switches.iter().enumerate() {
        let name = Rect::from_min_size(pos2(MARGIN, top + row as f32 * (ROW + GAP)), vec2(NAMES - MARGIN, ROW));
        layout.label(typesetter, switch.name, name, [Align::Min, Align::Center], SMALLEST);
        let choices = switch.choices.iter().zip(&mut picks);
        let choices: Vec<_> = choices.map(|(&(label, it), pick)| (label, pick, Some(it) == switch.chosen)).collect();
        add_row(layout, typesetter, pos2(NAMES, name.top()), &choices);
    }
    add_row(layout, typesetter, pos2(MARGIN, foot), keys);
    top
}

/// Each key is as wide as its label, with an equal share of what is left.
fn add_row(layout: &mut Layout, typesetter: &Typesetter, mut corner: egui::Pos2, keys: &[(&str, Control, bool)]) {
    let width = |label| typesetter.width(label, SMALLEST);
    let spare = RIGHT - corner.x + GAP - keys.iter().map(|(label, ..)| width(label) + GAP).sum::<f32>();
    for &(label, control, chosen) in keys {
        let rect = Rect::from_min_size(corner, vec2(width(label) + spare / keys.len() as f32, ROW));
        layout.label(typesetter, label, rect, [Align::Center; 2], SMALLEST);
        layout.buttons.push(Button { rect, target: Target::Control(control), chosen, enabled: true });
        corner.x = rect.right() + GAP;
    }
}
