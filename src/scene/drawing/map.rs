//! A scene from above, as its walkers meet it.

use anyhow::Result;
use glam::Vec2;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Goal, Scene, Surface};
use base::space::Placement;

const LONGER_SIDE_PX: f32 = 1000.0;
const MARGIN_PX: u32 = 60;
/// A crowd's names would cover each other.
const MOST_NAMES: usize = 30;
const WALL: RGBColor = RGBColor(50, 50, 55);
const LOW: RGBColor = RGBColor(170, 165, 160);
const AGENT: RGBColor = RGBColor(0, 114, 178);
const USER: RGBColor = RGBColor(213, 94, 0);
const EXHIBIT: RGBColor = RGBColor(230, 159, 0);
const AREA: RGBColor = RGBColor(0, 158, 115);

/// X runs to the right and Z down the page, which is how they lie when seen from above.
pub fn svg(scene: &Scene) -> Result<String> {
    let (low, high) = scene.bounds();
    let (low, high) = (low - 2.0, high + 2.0);
    let size = ((high - low) * LONGER_SIDE_PX / (high - low).max_element()).as_uvec2();
    let mut text = String::new();
    let page_px = ((size.x + MARGIN_PX + 20).max(760), size.y + 2 * MARGIN_PX);
    let page = SVGBackend::with_string(&mut text, page_px).into_drawing_area();
    page.fill(&WHITE)?;
    let key = [
        (WALL, "blocks sight"),
        (LOW, "blocks walking"),
        (EXHIBIT, "exhibit"),
        (AREA, "area"),
        (AGENT, "agent"),
        (USER, "user"),
    ];
    for (x, (color, meaning)) in (60..).step_by(120).zip(key) {
        page.draw(&Rectangle::new([(x, 22), (x + 12, 34)], color.filled()))?;
        page.draw(&Text::new(meaning, (x + 17, 23), ("sans-serif", 15)))?;
    }
    let mut builder = ChartBuilder::on(&page);
    builder.margin_top(MARGIN_PX).margin_right(page_px.0 - size.x - MARGIN_PX);
    let mut chart = builder
        .x_label_area_size(MARGIN_PX)
        .y_label_area_size(MARGIN_PX)
        .build_cartesian_2d(low.x..high.x, high.y..low.y)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(("sans-serif", 15))
        .x_desc("x (m)")
        .y_desc("z (m)")
        .draw()?;

    let ground = chart.plotting_area();
    let points = |corners: &[Vec2]| corners.iter().map(|corner| (corner.x, corner.y)).collect::<Vec<_>>();
    let fill =
        |outline: &crate::Polygon, color: RGBAColor| ground.draw(&Polygon::new(points(outline.corners()), color));
    let name = |text: &str, at: Vec2| {
        let style = TextStyle::from(("sans-serif", 15)).pos(Pos::new(HPos::Center, VPos::Bottom));
        ground.draw(&(EmptyElement::at((at.x, at.y)) + Text::new(text.to_owned(), (0, -9), style)))
    };
    for area in &scene.areas {
        fill(&area.polygon, if area.surface == Some(Surface::Road) { BLACK.mix(0.12) } else { AREA.mix(0.2) })?;
    }
    for outline in scene.footprints() {
        fill(&outline, LOW.into())?;
    }
    for outline in scene.sight_blockers() {
        fill(&outline, WALL.into())?;
    }
    for exhibit in &scene.exhibits {
        fill(&exhibit.plinth(), EXHIBIT.into())?;
        ground.draw(&Cross::new(<(f32, f32)>::from(exhibit.anchor()), 4, BLACK))?;
        name(exhibit.title.as_ref().unwrap_or(&exhibit.id), exhibit.anchor())?;
    }
    let person = |place: Placement, color: RGBColor| {
        let arrow = [(0.0, 0.4), (-0.25, -0.25), (0.0, -0.1), (0.25, -0.25)].map(|corner| place.point(corner.into()));
        ground.draw(&Polygon::new(points(&arrow), color))
    };
    for agent in &scene.agents {
        if let Goal::Point(goal) = agent.goal {
            ground.draw(&PathElement::new(points(&[agent.position, goal]), AGENT.mix(0.4)))?;
            ground.draw(&Circle::new(<(f32, f32)>::from(goal), 4, AGENT))?;
        }
        person(agent.place(), AGENT)?;
        if scene.agents.len() <= MOST_NAMES {
            name(&agent.id, agent.position)?;
        }
    }
    person(scene.start(), USER)?;
    page.present()?;
    drop((chart, page));
    Ok(text)
}
