//! The real OpenXR path, on Monado with its remote driver standing in for a participant.
//!
//! Each test starts itself again inside `tools/xr-sandbox`. With `COPRESENCE_SHOTS` set to a
//! folder, the compositor's picture of each step is saved there.
#![cfg(target_os = "linux")]
#![expect(clippy::disallowed_methods, reason = "the participant walks in real time")]

mod demo;
mod doctor;
mod faults;
mod hands;
mod lsl;
mod mishaps;
mod paval;
mod pictures;
mod questions;
mod replay;
mod review;
mod roaming;
mod room;
mod rules;
mod sandbox;
mod sidekick;
#[path = "../support/mod.rs"]
mod support;
mod walks;

use std::env;
use std::f32::consts::PI;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use glam::{Quat, Vec3};
use sandbox::{in_sandbox, in_sandbox_with};
use support::{Lab, Running, columns, number};

const EYES_M: f32 = 1.7;
const SESSION: &str = "data/atom/P01/session-1";

/// A participant in Monado's stage space, where forwards is -Z.
struct Participant {
    socket: TcpStream,
    packet: [u8; 376],
    app: Running,
    /// The start tile, and the turn about +Y that faces along it.
    tile: (Vec3, Quat),
    /// Where the head is, in Monado's space.
    head: (Vec3, Quat),
    /// The program's id for them.
    id: String,
    /// Grows whenever a pull goes unseen, because frames drawn in software can be slow.
    slowness: f32,
}

impl Participant {
    const HEAD: usize = 104;
    const HANDS: [usize; 2] = [136, 256];

    fn arrive(lab: &Lab, line: &str, with_mirror: bool) -> Self {
        Self::arrive_by(lab, line, with_mirror, Running::start)
    }

    fn arrive_by(lab: &Lab, line: &str, with_mirror: bool, start: impl FnOnce(Command) -> Running) -> Self {
        let mut socket = TcpStream::connect("127.0.0.1:4242").unwrap();
        socket.set_nodelay(true).unwrap();
        let mut packet = [0; 376];
        (0..2).for_each(|_| socket.read_exact(&mut packet).unwrap());
        packet[..8].copy_from_slice(b"mndrmt3\0");
        let scale = if env::var_os("COPRESENCE_SHOTS").is_some() { 0.4 } else { 0.1 };
        let mut command = lab.command(&format!("{line} --render-scale {scale}"));
        let inherited = ["XR_RUNTIME_JSON", "COPRESENCE_HOME"].into_iter().chain(with_mirror.then_some("DISPLAY"));
        command.envs(inherited.filter_map(|name| Some((name, env::var_os(name)?))));
        faults::Faults::apply(lab, &mut command);
        let head = (Vec3::Y * EYES_M, Quat::IDENTITY);
        // Before the program starts, which would else see the head jump.
        Self::write_values(&mut packet, Self::HEAD, &[&head.1.to_array()[..], &head.0.to_array()].concat());
        socket.write_all(&packet).unwrap();
        let mut participant = Self {
            socket,
            packet,
            head,
            id: line.split(' ').skip_while(|word| *word != "--participant").nth(1).unwrap_or_default().into(),
            app: start(command),
            tile: (Vec3::ZERO, Quat::IDENTITY),
            slowness: scale * 10.0,
        };
        participant.stand(0.0);
        participant
    }

    fn write_values(packet: &mut [u8], offset: usize, values: &[f32]) {
        let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        packet[offset..offset + bytes.len()].copy_from_slice(&bytes);
    }

    fn put(&mut self, offset: usize, values: &[f32]) {
        Self::write_values(&mut self.packet, offset, values);
        self.socket.write_all(&self.packet).unwrap();
    }

    /// At once, and in Monado's space.
    fn put_pose(&mut self, offset: usize, position: Vec3, turn: Quat) {
        if offset == Self::HEAD {
            self.head = (position, turn);
        }
        self.put(offset, &[&turn.to_array()[..], &position.to_array()].concat());
    }

    /// `position` and `turn` are from the start tile. The head takes its time, as a jump would halt the program.
    fn place(&mut self, offset: usize, position: Vec3, turn: Quat) {
        let (position, turn) = (self.tile.0 + self.tile.1 * position, self.tile.1 * turn);
        let (from, facing) = self.head;
        let steps = (from.distance(position) / 0.02).max(facing.angle_between(turn).to_degrees() / 2.0).ceil();
        for step in (1..steps as u32).filter(|_| offset == Self::HEAD) {
            let share = step as f32 / steps;
            self.put_pose(offset, from.lerp(position, share), facing.slerp(turn, share));
            std::thread::sleep(Duration::from_millis(12));
        }
        self.put_pose(offset, position, turn);
    }

    fn stand(&mut self, ahead_m: f32) {
        self.place(Self::HEAD, Vec3::new(0.0, EYES_M, -ahead_m), Quat::IDENTITY);
        for (hand, x) in Self::HANDS.into_iter().zip([-0.25, 0.25]) {
            self.place(hand, Vec3::new(x, 0.9, -ahead_m - 0.1), Quat::from_rotation_x(-1.2));
        }
    }

    /// Reads where the program has put the tile, as a participant would see it.
    fn find_tile(&mut self, lab: &Lab) {
        let log = support::eventually("the log is there", || {
            std::fs::read_to_string(lab.path(&format!("data/atom/{}/session-1/log.csv", self.id)))
                .ok()
                .filter(|log| log.contains("tile at"))
        });
        let words: Vec<_> = log.rsplit("tile at ").next().unwrap().split(' ').collect();
        let [x, z, heading_deg] = [0, 1, 3].map(|index| words[index].parse::<f32>().unwrap());
        self.tile = (Vec3::new(x, 0.0, z), Quat::from_rotation_y(heading_deg.to_radians() + PI));
    }

    fn pause(&self, seconds: f32) {
        std::thread::sleep(Duration::from_secs_f32(seconds * self.slowness));
    }

    fn trigger(&mut self, hand: usize, travel: f32) {
        self.put(Self::HANDS[hand] + 72, &[travel]);
    }

    fn pull(&mut self, hand: usize) {
        for travel in [1.0, 0.0] {
            self.pause(0.4);
            self.trigger(hand, travel);
        }
    }

    /// Points at a spot of the panel, in points of its 1200 by 800, as docs/reference/study-keys.md places it.
    fn click(&mut self, hand: usize, ahead_m: f32, [x, y]: [f32; 2]) {
        let spot = Vec3::new((x - 600.0) / 750.0, EYES_M - 0.15 - (y - 400.0) / 750.0, -ahead_m - 1.5);
        let from = Vec3::new([-0.2, 0.2][hand], 1.3, -ahead_m - 0.35);
        self.place(Self::HANDS[hand], from, Quat::from_rotation_arc(Vec3::NEG_Z, (spot - from).normalize()));
        self.pull(hand);
    }

    /// Nothing tells the remote driver that a frame has seen a pull, so one may have to be repeated.
    fn keep_on(&mut self, until: &str, mut act: impl FnMut(&mut Self)) -> String {
        let began = Instant::now();
        loop {
            act(self);
            if let Some(line) = self.app.says_within(until, Duration::from_secs_f32(6.0 * self.slowness)) {
                return line;
            }
            self.slowness = (self.slowness * 1.5).min(6.0);
            assert!(began.elapsed() < support::PATIENCE, "never said `{until}`:\n{}", self.app.said.join("\n"));
        }
    }

    fn go_on(&mut self, ahead_m: f32, until: &str) {
        self.keep_on(until, |participant| participant.click(1, ahead_m, [1000.0, 730.0]));
    }

    fn go_on_by_stick(&mut self) {
        for push in [1.0, 0.0] {
            self.pause(0.4);
            self.put(Self::HANDS[1] + 84, &[push, 0.0]);
        }
        self.pull(1);
    }

    /// From the tile towards the target. Returns the trial as announced, and how far the walk went.
    fn do_trial(&mut self, until: &str) -> (String, f32) {
        self.stand(0.0);
        self.app.says("ready for");
        self.look("ready");
        // The walk begins as soon as the pull is seen, or the target would arrive first.
        let trial = self.keep_on("running", |participant| {
            participant.trigger(0, 0.0);
            participant.pause(0.4);
            participant.trigger(0, 1.0);
        });
        self.trigger(0, 0.0);
        let (began, mut ahead_m) = (Instant::now(), 0.0);
        while self.app.says_within(until, Duration::from_millis(10)).is_none() {
            assert!(began.elapsed() < support::PATIENCE, "{}", self.app.said.join("\n"));
            ahead_m = began.elapsed().as_secs_f32().min(1.5);
            self.stand(ahead_m);
            if (4.0..4.05).contains(&began.elapsed().as_secs_f32()) {
                self.shoot("walk");
            }
        }
        (trial.split(": ").nth(1).unwrap().into(), ahead_m)
    }

    fn look(&self, name: &str) {
        if env::var_os("COPRESENCE_SHOTS").is_some() {
            self.pause(0.5);
            self.shoot(name);
        }
    }

    fn shoot(&self, name: &str) {
        if let Ok(folder) = env::var("COPRESENCE_SHOTS") {
            let file = format!("{folder}/{:02}-{name}.png", self.app.said.len());
            assert!(Command::new("xr-screenshot").arg(file).status().unwrap().success());
        }
    }

    /// As Ctrl-C does.
    fn interrupt(&self) {
        assert!(
            Command::new("bash")
                .args(["-c", "kill -INT $0", &self.app.child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    fn leave(mut self, code: i32) -> String {
        let (ended, said) = (self.app.ends(), self.app.said.join("\n"));
        assert_eq!(ended, Some(code), "{said}");
        // A window can be resized between the asking of its size and the making of its images, whatever a program does.
        let lines = said.lines().filter(|line| !line.contains("VUID-VkSwapchainCreateInfoKHR-pNext-07781"));
        let complaints =
            ["Validation Error", "Validation Warning", "VALID_ERROR", "VALID_WARNING", "refuses the bindings"];
        for line in lines {
            assert!(!complaints.iter().any(|complaint| line.contains(complaint)), "{said}");
        }
        said
    }

    /// A silent layer proves nothing unless it is loaded.
    fn assert_validated(&self) {
        let libraries = std::fs::read_to_string(format!("/proc/{}/maps", self.app.child.id())).unwrap();
        assert!(
            libraries.contains("libVkLayer_khronos_validation") && libraries.contains("libXrApiLayer_core_validation")
        );
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_answers_the_atom_study_with_a_controller() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    let mut participant = Participant::arrive(&lab, "study run atom --participant P01 --play-area 3.8x3.8", false);
    participant.app.says("calibration");
    participant.assert_validated();
    participant.look("calibration");
    participant.go_on(0.0, "instructions");
    participant.go_on(0.0, "to the tile");
    participant.look("tile");
    participant.find_tile(&lab);
    let (_, ahead_m) = participant.do_trial("instructions");
    participant.stand(ahead_m);
    participant.keep_on("to the tile", Participant::go_on_by_stick);

    let (mut trials, mut aimed) = (Vec::new(), Vec::new());
    for (points, after) in [([1, 7, 4, 2], "to the tile"), ([6, 3, 5, 7], "finished")] {
        let (first, _) = participant.do_trial("to the tile");
        let (second, ahead_m) = participant.do_trial("question comfort");
        let (scene, shown_first) = first.split_once(", ").unwrap();
        let items = ["comfort", "look", "respond", "affect"];
        for (index, (item, point)) in items.into_iter().zip(points).enumerate() {
            participant.keep_on(items.get(index + 1).unwrap_or(&after), |participant| {
                participant.click(index % 2, ahead_m, [40.0 + (point as f32 - 0.5) * 160.0, 445.0]);
                participant.look(item);
                participant.click(index % 2, ahead_m, [1000.0, 730.0]);
            });
            let value = if shown_first == "atom" { point } else { 8 - point };
            aimed.push(format!("P01 {scene} atom vs pedvr {item} {value} {point} {shown_first}"));
            // The next page is up, so this answer has to be on disk.
            let answers = lab.rows(&format!("{SESSION}/answers.csv"));
            assert_eq!(
                columns(&answers, &["participant", "scene", "condition", "item", "value", "raw_value", "shown_first"]),
                aimed
            );
        }
        trials.extend([first, second].map(|trial| trial.replace(',', "")));
    }
    let said = participant.leave(0);
    let log = lab.read("home/copresence.log");
    assert!(log.contains("Monado") && ["P01", "comfort", "pedvr"].iter().all(|word| !log.contains(word)), "{log}");

    let plan = support::rows(&lab.succeeds("study plan atom --participants 1").0);
    assert_eq!(columns(&plan, &["scene", "condition"]), trials);
    let rows = lab.rows(&format!("{SESSION}/trials.csv"));
    assert_eq!(columns(&rows[1..], &["scene", "condition"]), trials);
    assert!(rows.iter().all(|row| row["outcome"] == "proximity"), "{rows:?}");
    for row in &rows {
        let track = lab.rows(&format!("{SESSION}/{}/user.csv", row["folder"]));
        let end = ["x", "y", "z"].map(|column| number(&track[track.len() - 1], column) as f32);
        assert!(Vec3::from(end).abs_diff_eq(Vec3::new(0.0, EYES_M, 1.5), 0.01), "{end:?}");
    }
    let looks = |condition: &str| -> f64 {
        rows.iter().filter(|row| row["condition"] == condition).map(|row| number(row, "bystander_look_s")).sum()
    };
    assert!(looks("pedvr") > 2.0 * looks("atom"), "{rows:?}");
    let session = &lab.rows(&format!("{SESSION}/session.csv"))[0];
    assert!(session["status"] == "finished" && session["runtime"].contains("Monado"), "{session:?}");
    assert!((number(session, "eye_height_m") - f64::from(EYES_M)).abs() < 0.01);
    assert!(said.contains(&format!("{}x{}", session["eye_width_px"], session["eye_height_px"])), "{session:?}: {said}");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_small_room_is_refused_unless_overridden_and_ctrl_c_leaves_a_session_to_resume() {
    if !in_sandbox() {
        return;
    }
    let (lab, start) = (Lab::new(), "study run atom --participant P01 --play-area 2.5x2");
    let said = Participant::arrive(&lab, start, true).leave(1);
    assert!(
        said.contains("does not fit the play area of 2.5 x 2.0 m") && said.contains("--ignore-play-area"),
        "{said}"
    );
    assert!(!lab.path("data/atom/P01").exists());

    for (flags, page) in [("--ignore-play-area", "instructions"), ("--ignore-play-area --resume", "to the tile")] {
        let mut participant = Participant::arrive(&lab, &format!("{start} {flags}"), true);
        participant.app.says("/10]");
        participant.assert_validated();
        participant.go_on(0.0, page);
        participant.look("mirror");
        participant.interrupt();
        let said = participant.leave(0);
        assert!(said.contains("can resume") && !said.contains("no mirror"), "{said}");
    }
    let kinds = columns(&lab.rows(&format!("{SESSION}/log.csv")), &["kind"]).join(" ");
    assert_eq!(kinds, "start play_area ignore_play_area interrupt resume play_area ignore_play_area interrupt");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f42_without_an_eye_tracker_a_study_runs_on_the_head_and_says_so() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", "gaze = 'eyes'\n[[step]]\ntype = 'training'\nscenes = ['training-room']\nend.after_s = 1");
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 3.8x3.8", false);
    participant.app.says("asks for eye gaze, but the runtime");
    participant.find_tile(&lab);
    participant.do_trial("finished");
    participant.leave(0);
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/trials.csv")), &["gaze_source", "eye_gaze_s"]), ["head 0"]);
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/session.csv")), &["eye_tracker"]), ["unsupported"]);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn the_museum_is_drawn_for_both_eyes_without_a_complaint() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", "[[step]]\ntype = 'training'\nscenes = ['museum']\nend.after_s = 2");
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 4x4", false);
    participant.find_tile(&lab);
    participant.assert_validated();
    participant.do_trial("finished");
    participant.leave(0);
}
