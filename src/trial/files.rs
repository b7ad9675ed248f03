//! The CSV files of a trial's folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::Sample;
use base::input::{Hand, UserInput};
use base::locomotion::LocomotionMethod;
use base::space::{Placement, Pose};
use scene::Sidekick;
use scene::target::Target;
use sim::AgentState;

/// A CSV file that only grows. What a full disk refuses waits in memory.
struct Sheet {
    path: PathBuf,
    pending: Vec<u8>,
    /// Of a file that is made only once it has a row.
    header: Vec<u8>,
}

impl Sheet {
    fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        self.pending.append(&mut self.header);
        self.pending.extend(csv_line(cells));
    }

    fn sync(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        while !self.pending.is_empty() {
            match file.write(&self.pending)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => drop(self.pending.drain(..written)),
            }
        }
        file.sync_data()
    }
}

pub struct TrialFiles {
    sheets: [Sheet; Self::NAMES.len()],
    agent_ids: Vec<String>,
}

/// Rounded first, so that no cell reads `-0.0000`.
fn fixed(value: impl Into<f64>, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}", (value.into() * scale).round() / scale + 0.0)
}

fn flag(holds: bool) -> String {
    u8::from(holds).to_string()
}

fn ground_cells(place: Placement) -> [String; 3] {
    let heading_deg = (f64::from(place.heading_rad).to_degrees() * 100.0).round() / 100.0;
    [fixed(place.position.x, 4), fixed(place.position.y, 4), fixed(180.0 - (180.0 - heading_deg).rem_euclid(360.0), 2)]
}

fn pose_cells(Pose { position, rotation }: Pose) -> Vec<String> {
    position
        .to_array()
        .map(|value| fixed(value, 4))
        .into_iter()
        .chain(rotation.to_array().map(|value| fixed(value, 5)))
        .collect()
}

fn palm_cells(hand: &Hand) -> impl Iterator<Item = String> {
    [flag(hand.is_tracked())].into_iter().chain(hand.palm.map_or(vec![String::new(); 7], pose_cells))
}

fn gaze_cells(input: &UserInput) -> [String; 4] {
    let [.., heading] = ground_cells(input.gaze_on_ground());
    let pitch_deg = input.gaze().forward().y.clamp(-1.0, 1.0).asin().to_degrees();
    let source = if input.eyes.is_some() { "eyes" } else { "head" };
    [heading, fixed(pitch_deg, 2), source.into(), flag(input.tracked)]
}

const BEARING: [&str; 8] =
    ["gaze_kind", "gaze_reason", "gaze_x", "gaze_y", "gaze_z", "seated", "has_mug", "feet_ahead_m"];

fn bearing_cells(&AgentState { look, actions, setback_m, .. }: &AgentState) -> impl Iterator<Item = String> {
    let point =
        look.point.to_array().map(|value| if look.target == Target::Nothing { String::new() } else { fixed(value, 2) });
    [look.target.kind().into(), look.reason.name().into()]
        .into_iter()
        .chain(point)
        .chain([actions.is_seated, actions.has_mug].map(flag))
        .chain([fixed(setback_m, 4)])
}

impl TrialFiles {
    pub const NAMES: [&str; 6] = ["user.csv", "agents.csv", "events.csv", "vehicles.csv", "items.csv", "acts.csv"];
    /// So many of them are always there.
    const USUAL: usize = 3;

    pub fn new(folder: &Path, agent_ids: Vec<String>) -> Self {
        let hand =
            |side| ["x", "y", "z", "qx", "qy", "qz", "qw", "trigger"].map(|part| format!("{side}_{part}")).join(",");
        let gaze = "gaze_heading_deg,gaze_pitch_deg,gaze_source,gaze_valid";
        let headers = [
            format!(
                "time_s,x,z,heading_deg,y,qx,qy,qz,qw,{},{},tracked,focused,paused,{gaze}",
                hand("left"),
                hand("right")
            ),
            "time_s,agent,x,z,heading_deg,gaze_target,p_interact,engaged,speed_mps".into(),
            "time_s,source,kind,subject".into(),
            "time_s,vehicle,model,x,z,heading_deg,speed_mps,driven_m".into(),
            "time_s,item,x,y,z,qx,qy,qz,qw".into(),
            "time_s,agent,act,for_s,line".into(),
        ];
        let palm = |side| ["x", "y", "z", "qx", "qy", "qz", "qw"].map(|part| format!("{side}_palm_{part}")).join(",");
        let palms = format!("left_tracked,{},right_tracked,{}", palm("left"), palm("right"));
        let added = [
            &format!(",moved_by,room_x,room_z,room_heading_deg,left_grip,right_grip,reach_m,{palms}")[..],
            &format!(",{}", BEARING.join(",")),
            "",
            "",
            "",
            ",cause",
        ];
        let sheet = |index: usize| {
            let mut header = format!("{},session_s{}\n", headers[index], added[index]).into();
            let pending = if index < Self::USUAL { std::mem::take(&mut header) } else { Vec::new() };
            Sheet { path: folder.join(Self::NAMES[index]), pending, header }
        };
        Self { sheets: std::array::from_fn(sheet), agent_ids }
    }

    pub fn add(&mut self, session_s: f64, sample: &Sample) {
        let Sample { scene, time_s, input, in_room, paused, agents, vehicles, dog, items, acts, events } = sample;
        let timed = |cells: Vec<String>| [fixed(*time_s, 4)].into_iter().chain(cells).chain([fixed(session_s, 4)]);
        let [user_sheet, agent_sheet, event_sheet, vehicle_sheet, item_sheet, act_sheet] = &mut self.sheets;
        let mut cells = ground_cells(input.head.on_ground()).to_vec();
        cells.push(fixed(input.head.position.y, 4));
        cells.extend(pose_cells(input.head).into_iter().skip(3));
        for hand in &input.hands {
            cells.extend(hand.aim.map_or(vec![String::new(); 7], pose_cells));
            cells.push(flag(hand.trigger));
        }
        cells.extend([input.tracked, input.focused, *paused].map(flag));
        cells.extend(gaze_cells(input));
        let moved_by = input.moved_by.map_or("", LocomotionMethod::name).into();
        let [left, right] = input.hands;
        let grasp = [flag(left.grip), flag(right.grip), right.reach_m.to_string()];
        let palms = input.hands.iter().flat_map(palm_cells);
        user_sheet.add(timed(cells).chain([moved_by]).chain(ground_cells(*in_room)).chain(grasp).chain(palms));
        for (id, agent) in self.agent_ids.iter().zip(agents).filter(|(_, agent)| agent.is_present) {
            let ([x, z, heading], belief) = (ground_cells(agent.place), agent.belief);
            let target = agent.look.target.id(scene).into();
            let p_interact = ((f64::from(belief.p_interact) * 1e4).round() / 1e4).to_string();
            agent_sheet.add(
                timed(vec![
                    id.clone(),
                    x,
                    z,
                    heading,
                    target,
                    p_interact,
                    flag(belief.engaged),
                    fixed(agent.velocity.length(), 3),
                ])
                .chain(bearing_cells(agent)),
            );
        }
        for act in acts {
            act_sheet.add([
                fixed(act.timed.at_s, 4),
                self.agent_ids[act.agent].clone(),
                act.name().into(),
                fixed(act.timed.for_s, 3),
                act.utterance().map_or("", |utterance| &scene.utterances[utterance].id).into(),
                fixed(session_s - (time_s - f64::from(act.timed.at_s)), 4),
                act.cause.name().into(),
            ]);
        }
        if let Some(dog) = dog {
            let [x, z, heading] = ground_cells(dog.place);
            let target = if dog.looks_at_user { "user" } else { "" }.into();
            let speed = fixed(dog.velocity.length(), 3);
            agent_sheet.add(
                timed(vec![Sidekick::ID.into(), x, z, heading, target, "0".into(), flag(false), speed])
                    .chain(BEARING.map(|_| String::new())),
            );
        }
        for vehicle in vehicles {
            let names = [vehicle.number.to_string(), text_cell(&vehicle.make.shape.name)];
            let motion = [fixed(vehicle.speed_mps, 3), fixed(vehicle.front_m, 3)];
            vehicle_sheet.add(timed([&names[..], &ground_cells(vehicle.place), &motion].concat()));
        }
        for (id, pose) in items {
            item_sheet.add(timed([vec![id.clone()], pose_cells(*pose)].concat()));
        }
        for event in events {
            event_sheet.add(timed(vec![
                event.source(scene).into(),
                event.kind().into(),
                text_cell(&event.subject(scene)),
            ]));
        }
    }

    /// Returns once all rows so far are on disk.
    pub fn sync(&mut self) -> Result<()> {
        self.sheets
            .iter_mut()
            .try_for_each(|sheet| sheet.sync().with_context(|| format!("cannot write `{}`", sheet.path.display())))
    }
}

pub fn csv_line(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any record");
    writer.into_inner().expect("memory takes any record")
}

/// An apostrophe keeps a spreadsheet from running someone's words as a formula.
pub fn text_cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn f22_a_row_of_gaze_tells_its_source_and_validity() {
        let eyes = Some(glam::Quat::from_rotation_y(0.5) * glam::Quat::from_rotation_x(-0.1));
        assert_eq!(gaze_cells(&UserInput { eyes, ..UserInput::default() }), ["28.65", "-5.73", "eyes", "1"]);
        assert_eq!(gaze_cells(&UserInput { tracked: false, ..UserInput::default() }), ["0.00", "0.00", "head", "0"]);
    }
}
