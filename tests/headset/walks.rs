//! The `atom` study from its start to its report, with the head moved as real people moved theirs.
//!
//! The walks are people's ways up to a virtual receptionist, recorded in a Quest Pro. The answers are scripted.
//! The driver draws a frame or two of each scene, and else skips its triangles, so that frames keep up with a walk.

use std::path::Path;
use std::time::{Duration, Instant};

use glam::{Quat, Vec2, Vec3};

use crate::faults::Faults;
use crate::support::{Lab, PATIENCE, Row, columns, number, rows};
use crate::{EYES_M, Participant, in_sandbox_with};

const PARTICIPANTS: usize = 3;
/// The practice, and two pairs.
const TRIALS: usize = 5;

/// On the ground, from the start tile, whose arrow points along +z.
#[derive(Clone, Copy)]
struct Step {
    time_s: f32,
    position: Vec2,
    heading_rad: f32,
}

impl Step {
    fn read(row: &Row) -> Self {
        let [time_s, x, z, heading_deg] = ["time_s", "x", "z", "heading_deg"].map(|name| number(row, name) as f32);
        Self { time_s, position: Vec2::new(x, z), heading_rad: heading_deg.to_radians() }
    }

    fn degrees_from(&self, other: &Self) -> f32 {
        Vec2::from_angle(self.heading_rad).angle_to(Vec2::from_angle(other.heading_rad)).abs().to_degrees()
    }
}

struct Walk {
    id: String,
    steps: Vec<Step>,
}

impl Walk {
    /// From when the walker set off until they arrived, moved onto the tile and turned to end straight ahead.
    fn read(folder: &Path, entry: &Row) -> Self {
        let track = std::fs::read_to_string(folder.join(&entry["set"]).join(&entry["id"]).join("track.csv")).unwrap();
        let [from_s, to_s] = ["walk_from_s", "walk_to_s"].map(|name| number(entry, name) as f32);
        let mut steps: Vec<_> = rows(&track).iter().map(Step::read).collect();
        steps.retain(|step| (from_s..=to_s).contains(&step.time_s));
        let (first, way) = (steps[0], steps[steps.len() - 1].position - steps[0].position);
        let turn_rad = way.x.atan2(way.y);
        for step in &mut steps {
            step.time_s -= first.time_s;
            step.position = Vec2::from_angle(turn_rad).rotate(step.position - first.position);
            step.heading_rad -= turn_rad;
        }
        Self { id: entry["id"].clone(), steps }
    }

    /// One for each walker who began facing their way, as a trial needs, and who keeps within the room.
    fn all(folder: &Path) -> Vec<Self> {
        let index = rows(&std::fs::read_to_string(folder.join("index.csv")).expect("the walks are in ../shared"));
        let entries = index.iter().filter(|entry| entry["set"] == "reception");
        let mut walks: Vec<_> = entries.map(|entry| (&entry["walker"], Self::read(folder, entry))).collect();
        walks.retain(|(_, Self { steps, .. })| {
            steps[0].heading_rad.cos() > 0.8 && (1.5..3.0).contains(&steps[steps.len() - 1].position.y)
        });
        walks.dedup_by_key(|(walker, _)| *walker);
        walks.into_iter().map(|(_, walk)| walk).collect()
    }

    fn at(&self, time_s: f32) -> Step {
        self.steps[self.steps.partition_point(|step| step.time_s <= time_s).max(1) - 1]
    }

    /// Ten degrees count as much as five centimetres.
    fn nearest(&self, head: &Step) -> Step {
        let cost = |step: &Step| step.position.distance(head.position) + 0.005 * step.degrees_from(head);
        *self.steps.iter().min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap()
    }

    /// The mean distance of a recorded head from this walk, in metres and in degrees.
    fn misfit(&self, track: &[Step]) -> Vec2 {
        let misfit = |head: &Step| {
            let step = self.nearest(head);
            Vec2::new(step.position.distance(head.position), step.degrees_from(head))
        };
        track.iter().map(misfit).sum::<Vec2>() / track.len() as f32
    }
}

impl Participant {
    fn take(&mut self, step: Step) {
        let position = Vec3::new(-step.position.x, EYES_M, -step.position.y);
        self.place(Self::HEAD, position, Quat::from_rotation_y(step.heading_rad));
    }

    /// From the tile until the trial ends.
    fn follow(&mut self, lab: &Lab, faults: &Faults, walk: &Walk, until: &str) {
        self.find_tile(lab);
        self.take(walk.steps[0]);
        self.app.says("ready for");
        faults.await_more("frame", 10);
        faults.mend("draws_nothing");
        faults.await_more("frame", 1);
        faults.set("draws_nothing");
        faults.await_more("frame", 10);
        self.hold_trigger_until("running");
        let (began, mut time_s, mut before) = (Instant::now(), 0.0, Instant::now());
        while self.app.says_within(until, Duration::from_millis(5)).is_none() {
            assert!(began.elapsed() < PATIENCE, "{}", self.app.said.join("\n"));
            // A stall of this test must not make the head jump.
            time_s += std::mem::replace(&mut before, Instant::now()).elapsed().as_secs_f32().min(0.05);
            self.take(walk.at(time_s));
        }
        // The panel hangs before the head, wherever the walk has left it, so clicks are aimed from there.
        self.tile = (self.head.0.with_y(0.0), self.head.1);
    }

    fn take_part(lab: &Lab, id: &str, walks: &[Walk], first_point: usize) {
        let faults = &Faults::new(lab, &["draws_nothing", "unvalidated"]);
        let mut participant = Self::arrive(lab, &format!("study run atom --participant {id} --play-area 4x4"), false);
        participant.app.says("calibration");
        participant.go_on(0.0, "instructions");
        participant.go_on(0.0, "to the tile");
        participant.follow(lab, faults, &walks[0], "instructions");
        participant.go_on(0.0, "to the tile");
        for (pair, after) in walks[1..].chunks(2).zip(["to the tile", "finished"]) {
            participant.follow(lab, faults, &pair[0], "to the tile");
            participant.follow(lab, faults, &pair[1], "question comfort");
            for (index, next) in ["question look", "question respond", "question affect", after].into_iter().enumerate()
            {
                let point = (first_point + index) % 5 + 2;
                participant.keep_on(next, |participant| {
                    participant.click(1, 0.0, [40.0 + (point as f32 - 0.5) * 160.0, 445.0]);
                    participant.click(1, 0.0, [1000.0, 730.0]);
                });
            }
        }
        participant.leave(0);
    }
}

/// The head in a trial's `user.csv` has to have gone the way of this walk, and not of any other.
fn assert_followed(track: &[Step], walk: &Walk, all: &[Walk]) {
    let (misfit, last) = (walk.misfit(track), track[track.len() - 1]);
    assert!(misfit.x < 0.02 && misfit.y < 2.0, "{} is missed by {misfit}", walk.id);
    assert!(last.position.length() > 0.5, "{} got only to {}", walk.id, last.position);
    let others = all.iter().filter(|other| other.id != walk.id);
    let next_m = others.map(|other| other.misfit(track).x).fold(f32::MAX, f32::min);
    assert!(next_m > misfit.x, "{} is missed by {misfit}, and another by {next_m}", walk.id);
    println!(
        "{}: {:.2} m in {:.2} s (the walker took {:.2} s), off by {:.1} mm and {:.2} degrees; the next best by {:.0} mm",
        walk.id,
        last.position.y,
        last.time_s,
        walk.nearest(&last).time_s,
        1e3 * misfit.x,
        misfit.y,
        1e3 * next_m
    );
}

#[test]
#[ignore = "needs root, `tools/xr-sandbox setup`, and the recorded walks in ../shared/real/walks"]
fn the_atom_study_runs_on_recorded_human_walks_and_is_analysed() {
    // The sandbox is shown the walks, but not the way there from the repository.
    let shown = std::env::var_os("XR_SANDBOX_BIND").unwrap_or_default();
    let folder = std::env::split_paths(&shown).find(|path| path.ends_with("walks")).unwrap_or_else(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/real/walks");
        folder.canonicalize().expect("the walks are in ../shared/real/walks")
    });
    if !in_sandbox_with(Some(&folder)) {
        return;
    }
    let (lab, walks) = (Lab::new(), Walk::all(&folder));
    let mut trials = Vec::new();
    for (index, own) in walks[..PARTICIPANTS * TRIALS].chunks(TRIALS).enumerate() {
        let (id, session) = (format!("P{index}"), format!("data/atom/P{index}/session-1"));
        Participant::take_part(&lab, &id, own, index);
        assert_eq!(columns(&lab.rows(&format!("{session}/session.csv")), &["status"]), ["finished"]);
        assert_eq!(lab.rows(&format!("{session}/answers.csv")).len(), 8);
        let rows = lab.rows(&format!("{session}/trials.csv"));
        assert_eq!(columns(&rows, &["outcome", "paused_s"]), ["proximity 0"; TRIALS]);
        for (row, walk) in rows.iter().zip(own) {
            let track = lab.rows(&format!("{session}/{}/user.csv", row["folder"]));
            assert_followed(&track.iter().map(Step::read).collect::<Vec<_>>(), walk, &walks);
        }
        trials.extend(rows.into_iter().filter(|row| row["valid"] == "1"));
    }

    let mean = |condition: &str, column: &str| {
        let own = trials.iter().filter(|row| row["condition"] == condition);
        assert_eq!(own.clone().count(), 2 * PARTICIPANTS);
        own.map(|row| number(row, column)).sum::<f64>() / (2 * PARTICIPANTS) as f64
    };
    for column in ["bystanders_looked", "bystander_look_s", "false_inferences", "duration_s", "missed_frames"] {
        println!("{column}: {:.2} under atom, {:.2} under pedvr", mean("atom", column), mean("pedvr", column));
    }
    assert!(mean("pedvr", "bystander_look_s") > mean("atom", "bystander_look_s"));

    let (said, _) = lab.succeeds("study analyze data/atom --out report");
    println!("{said}");
    let report = lab.read("report/report.html");
    for words in ["3 participants", "In which simulation did the agents respond to you more?", "bystanders who looked"]
    {
        assert!(report.contains(words), "the report lacks `{words}`");
    }
    let analysed = lab.rows("report/trials.csv");
    let looks = |rows: &[Row]| columns(rows, &["participant", "scene", "condition", "bystander_look_s"]);
    assert_eq!(looks(&analysed), looks(&trials));
}
