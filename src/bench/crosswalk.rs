//! `crosswalk` with any number of people.

use anyhow::{Result, ensure};
use glam::Vec2;
use toml::{Table, Value};

use assets::source::{BUILT_IN, Document, Kind, Source};
use base::space::heading;
use scene::{MOST_AGENTS, Scene};

/// Of the scene as it is.
const OWN_PEOPLE: usize = 48;
/// More would not be over the road by the time that the cars have green.
const MOST_ADDED_CROSSERS: usize = 120;
const STROLLERS_A_SQUARE_METRE: f32 = 0.4;
/// From the road's middle to either side of a pavement's free strip.
const PAVEMENT_M: [f32; 2] = [7.8, 13.2];
/// From the centre to where strollers turn back, and at most to the other end of their beat.
const BEAT_M: [f32; 2] = [23.0, 115.0];
const TURNING_M: f32 = 6.0;
/// The scene's roads and buildings end at the first, and its model goes on to the second.
const ENDS_M: [i64; 2] = [32, 128];
const CORNERS: [(&str, Vec2); 4] =
    [("ne", Vec2::ONE), ("nw", Vec2::new(-1.0, 1.0)), ("sw", Vec2::NEG_ONE), ("se", Vec2::new(1.0, -1.0))];

/// Its own 48 come first. Some more use the crossing, and the rest stroll along the eight pavements, as far out as
/// their number needs. All those added look about them as people in a street do.
pub fn crosswalk_with(agents: usize) -> Result<Scene> {
    ensure!((1..=MOST_AGENTS).contains(&agents), "`crosswalk` holds 1 to {MOST_AGENTS} people, not {agents}");
    let mut document = Document::parse(Source::open(Kind::Scene, "crosswalk".as_ref(), BUILT_IN.as_ref())?)?;
    if agents > OWN_PEOPLE {
        for key in ["area", "obstacle"] {
            lengthen_streets(&mut document.table[key]);
        }
        let crossers = ((agents - OWN_PEOPLE) / 3).min(MOST_ADDED_CROSSERS);
        let text = crossing(crossers) + &strolling(agents - OWN_PEOPLE - crossers);
        for (key, added) in text.parse::<Table>()? {
            if let (Value::Array(entries), Value::Array(added)) = (&mut document.table[&key], added) {
                entries.extend(added);
            }
        }
    }
    let mut scene = Scene::from_document(&document)?;
    scene.agents.truncate(agents);
    Ok(scene)
}

fn lengthen_streets(value: &mut Value) {
    match value {
        Value::Integer(metres) if metres.abs() == ENDS_M[0] => *metres = metres.signum() * ENDS_M[1],
        Value::Array(entries) => entries.iter_mut().for_each(lengthen_streets),
        Value::Table(entry) => entry.get_mut("polygon").into_iter().for_each(lengthen_streets),
        _ => {}
    }
}

/// The size of one of `parts` that differ by one at most.
fn share(whole: usize, part: usize, parts: usize) -> usize {
    (whole + part) / parts
}

fn crowd(id: &str, count: usize, area: &str, way: Vec2, state: &str) -> String {
    let heading_deg = heading(way).to_degrees();
    format!(
        "[[crowd]]\nid = '{id}'\ncount = {count}\narea = '{area}'\nheading_deg = {heading_deg}\nstate = '{state}'
        speed = [1.05, 1.45]\ngaze = 'street'\n"
    )
}

/// Half are on the road when the scene begins, and half are on their way to the kerb.
fn crossing(count: usize) -> String {
    let corner = |(index, (name, way)): (usize, (&str, Vec2))| {
        let diagonal = if way.x == way.y { "lane-ne" } else { "lane-nw" };
        let [over, back] = [0, 4].map(|first| share(count, first + index, 8));
        crowd(&format!("over-{name}"), over, diagonal, way, &format!("to-{name}"))
            + &crowd(&format!("late-{name}"), back, &format!("shops-{name}"), -way, &format!("back-{name}"))
    };
    CORNERS.into_iter().enumerate().map(corner).collect()
}

fn strolling(count: usize) -> String {
    let ([inner_m, outer_m], [near_m, farthest_m]) = (PAVEMENT_M, BEAT_M);
    let length_m = count as f32 / STROLLERS_A_SQUARE_METRE / (8.0 * (outer_m - inner_m));
    let far_m = (near_m + length_m.max(5.0 * TURNING_M)).min(farthest_m);
    let pavements =
        CORNERS.into_iter().flat_map(|(name, way)| [("x", Vec2::X), ("z", Vec2::Y)].map(|axis| (name, way, axis)));
    let mut text = String::new();
    for (index, (corner, way, (axis, along))) in pavements.enumerate() {
        let (id, outward, across) = (format!("{corner}-{axis}"), way * along, way * (1.0 - along));
        let area = |id: &str, from_m: f32, to_m: f32| {
            let corners = [(from_m, inner_m), (to_m, inner_m), (to_m, outer_m), (from_m, outer_m)];
            let polygon = corners.map(|(out_m, off_m)| (outward * out_m + across * off_m).to_array());
            format!("[[area]]\nid = '{id}'\npolygon = {polygon:?}\n")
        };
        text += &area(&id, near_m, far_m);
        let ends = [("out", "in", far_m - TURNING_M, outward), ("in", "out", near_m, -outward)];
        for (end, (to, next, from_m, way)) in ends.into_iter().enumerate() {
            let name = format!("{id}-{to}");
            text += &area(&name, from_m, from_m + TURNING_M);
            text += &format!("[[state]]\nid = '{name}'\ndo = 'go'\nto = '{name}'\nnext = '{id}-{next}'\n");
            text += &crowd(&name, share(count, 2 * index + end, 16), &id, way, &name);
        }
    }
    text
}
