//! What the beer garden paper's sample shows of its protagonist: the field of view, the focus line, and some words.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::lines::{add_line, add_track};
use base::space::{at_height, direction};
use scene::mesh::{Finish, Mesh, Paint};
use sim::Snapshot;
use sim::attention::{Reason, eyes};

const FOCUS: Paint = Paint(Finish::Glow, [1.0, 0.05, 0.03]);
pub const AREAS: Paint = Paint(Finish::Glow, [0.9, 0.02, 0.02]);
const IDENTIFIED: Paint = Paint(Finish::Glow, [0.05, 0.8, 0.1]);
const PERCEIVED: Paint = Paint(Finish::Glow, [0.15, 0.15, 0.15]);

pub fn add(mesh: &mut Mesh, snapshot: &Snapshot, viewer: Vec3) {
    let Some(awareness) = &snapshot.protagonist else { return };
    let agent = &snapshot.agents[awareness.agent];
    let model = &snapshot.scene.attention;
    let from = eyes(agent);
    let focus_rad = agent.place.heading_rad + awareness.head_rad;
    let edge =
        |share: f32, radius_m| from.xz() + direction(focus_rad + share * model.half_angle_deg.to_radians()) * radius_m;
    for &radius_m in &model.areas_m {
        add_track(mesh, &(-8..=8).map(|step| edge(step as f32 / 8.0, radius_m)).collect::<Vec<_>>(), AREAS);
    }
    let range_m = model.areas_m.last().copied().unwrap_or(0.0);
    add_track(mesh, &[edge(-1.0, range_m), from.xz(), edge(1.0, range_m)], AREAS);
    add_line(mesh, from, at_height(edge(0.0, range_m), from.y), viewer, FOCUS);
    for noticed in &awareness.noticed {
        let Some(middle) = noticed.eyes else { continue };
        let ring: Vec<_> = (0..=16).map(|step| middle.xz() + direction(step as f32 * TAU / 16.0) * 0.4).collect();
        add_track(mesh, &ring, if noticed.is_identified { IDENTIFIED } else { PERCEIVED });
    }
}

/// A name in brackets is perceived, but not identified.
pub fn words(snapshot: &Snapshot) -> Option<String> {
    let scene = &*snapshot.scene;
    let awareness = snapshot.protagonist.as_ref()?;
    let index = awareness.agent;
    let agent = &snapshot.agents[awareness.agent];
    let behaviour = if snapshot.avatar.is_some() { "user-controlled" } else { "autonomous" };
    let looking = match agent.look.reason {
        Reason::Ahead => "looking ahead".into(),
        Reason::Idle => "idle-viewing".into(),
        Reason::Search => "searching".into(),
        Reason::Intent => "looking at the user".into(),
        reason => format!("{} {}", reason.name(), agent.look.target.id(scene)),
    };
    let moving = if agent.velocity.length() > 0.3 { "moving" } else { "standing" };
    let mut lines = vec![format!("{}: {behaviour}", scene.agents[index].id), format!("{moving}, {}", looking.trim())];
    for area in 0..scene.attention.areas_m.len() {
        let there = awareness.noticed.iter().filter(|noticed| noticed.area == area);
        let names = there.map(|noticed| {
            if noticed.is_identified {
                noticed.person.id(scene).into()
            } else {
                format!("({})", noticed.person.id(scene))
            }
        });
        let names = names.collect::<Vec<String>>().join(", ");
        lines.push(format!("area {}: {}", area + 1, if names.is_empty() { "–" } else { &names }));
    }
    lines.push(format!("last identified: {}", awareness.last_identified.map_or("nobody", |it| it.id(scene))));
    Some(lines.join("\n"))
}
