//! One scene from above, with a panel for each condition.

use glam::Vec2;
use maud::{Markup, html};

use super::{COLOURS, Drawing, INK, LETTER, MUTED, RULE, clipped, label, line, px, round_step};
use crate::path_map::{PathMap, Trail};
use crate::words::plural;

const PANEL: f64 = 330.0;
const TALLEST: f64 = 400.0;
const GAP: f64 = 18.0;
const HEADING: f64 = 20.0;
const COLUMNS: usize = 3;
const WALK: &str = COLOURS[0];
const AGENT: &str = COLOURS[1];
const OBSTACLE: &str = "#c9ced4";

/// What all panels show: +z is up the page, so that seen from above +x is to the left.
struct View {
    centre: Vec2,
    size: [f64; 2],
    px_per_m: f64,
}

impl View {
    fn around(maps: &[&PathMap]) -> Self {
        let trails = maps.iter().flat_map(|map| map.walks.iter().chain(&map.agents));
        let points = trails.flat_map(|trail| trail.points.iter().map(|(point, _)| point));

        let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
        let extent = ((high - low) * 1.1 + 2.0).as_dvec2();
        let px_per_m = (PANEL / extent.x).min(TALLEST / extent.y);
        Self { centre: low.midpoint(high), size: [PANEL, (extent.y * px_per_m).max(160.0)], px_per_m }
    }

    fn place(&self, point: Vec2) -> [String; 2] {
        let offset = (self.centre - point).as_dvec2() * self.px_per_m;
        [px(self.size[0] / 2.0 + offset.x), px(self.size[1] / 2.0 + offset.y)]
    }

    fn outline(&self, points: impl Iterator<Item = (Vec2, bool)>) -> String {
        points
            .map(|(point, joined)| format!("{}{}", if joined { 'L' } else { 'M' }, self.place(point).join(" ")))
            .collect()
    }

    fn trails(&self, trails: &[Trail], colour: &str) -> Markup {
        let opacity = (2.0 / (trails.len() as f64).sqrt()).clamp(0.35, 0.9);
        html! {
            g stroke=(colour) fill="none" stroke-width="1.4" stroke-linejoin="round" {
                @for trail in trails {
                    path d=(self.outline(trail.points.iter().copied())) opacity={(format!("{opacity:.2}"))} {}
                }
                @for trail in trails {
                    @let ends = [0, trail.points.len() - 1];
                    @let [[x, y], [end_x, end_y]] = ends.map(|at| self.place(trail.points[at].0));
                    circle cx=(x) cy=(y) r="3" fill="white" {}
                    circle cx=(end_x) cy=(end_y) r="2.4" fill=(colour) stroke="none" {}
                }
            }
        }
    }

    fn panel(&self, map: &PathMap) -> Markup {
        let [width, height] = self.size;
        let share = if map.walks.len() < map.trials { format!("{} of ", map.walks.len()) } else { String::new() };
        let bar_m = round_step(40.0 / self.px_per_m);
        html! {
            (label([0.0, 8.0], "start", INK, &clipped(&map.condition, (width / LETTER) as usize - 16)))
            (label([width, 8.0], "end", MUTED, &(share + &plural(map.trials, "trial"))))
            svg y=(HEADING) width=(px(width)) height=(px(height)) {
                rect width="100%" height="100%" fill="#fafbfc" stroke=(RULE) {}
                @for corners in &map.obstacles {
                    @let points = corners.iter().enumerate().map(|(index, &corner)| (corner, index > 0));
                    path d={(self.outline(points)) "z"} fill=(OBSTACLE) {}
                }
                @for [x, y] in map.exhibits.iter().map(|&point| self.place(point)) {
                    path d={"M" (x) " " (y) "m-3-3h6v6h-6z"} fill=(INK) {}
                }
                (self.trails(&map.agents, AGENT))
                (self.trails(&map.walks, WALK))
            }
            (line([0.0, HEADING + height + 10.0], [bar_m * self.px_per_m, HEADING + height + 10.0], INK, 2.0))
            (label([bar_m * self.px_per_m + 6.0, HEADING + height + 10.0], "start", MUTED, &format!("{bar_m} m")))
        }
    }
}

/// At least one of the maps has a walk.
pub fn draw(maps: &[&PathMap]) -> Drawing {
    let view = View::around(maps);
    let columns = if maps.len() == 4 { 2 } else { maps.len().min(COLUMNS) };
    let pitch = [PANEL + GAP, HEADING + view.size[1] + 28.0];
    let key_y = pitch[1] * maps.len().div_ceil(columns) as f64 + 4.0;
    let body = html! {
        @for (index, map) in maps.iter().enumerate() {
            @let [x, y] = [pitch[0] * (index % columns) as f64, pitch[1] * (index / columns) as f64];
            g transform={"translate(" (px(x)) " " (px(y)) ")"} { (view.panel(map)) }
        }
        @for (x, colour, who) in [(0.0, WALK, "Participants"), (130.0, AGENT, "Agents")] {
            (line([x + 4.0, key_y], [x + 30.0, key_y], colour, 1.4))
            circle cx=(x + 4.0) cy=(px(key_y)) r="3" fill="white" stroke=(colour) stroke-width="1.4" {}
            circle cx=(x + 30.0) cy=(px(key_y)) r="2.9" fill=(colour) {}
            (label([x + 40.0, key_y], "start", INK, who))
        }
        @if maps.iter().any(|map| !map.exhibits.is_empty()) {
            rect x="236" y=(px(key_y - 3.0)) width="6" height="6" {}
            (label([250.0, key_y], "start", INK, "Exhibits"))
        }
    };
    Drawing { size: [pitch[0] * columns as f64 - GAP, key_y + 12.0], body }
}
