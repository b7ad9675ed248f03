//! The window under Xvfb, worked with xdotool. With `COPRESENCE_SHOTS` set to a folder, its
//! pictures are saved there.

mod demo;
mod experiment;
mod voice;

use std::process::Command;
use std::time::Duration;

use crate::support::speakers::{Speakers, level_db};
use crate::support::{Lab, Running, columns, eventually, number};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt};
use x11rb::rust_connection::RustConnection;

const STUDY: &str = "
factor = [{ name = 'intent', level = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }] }]
[[step]]
type = 'trials'
scenes = ['training-room']
end.area = [[-9, 1], [9, 1], [9, 90], [-9, 90]]
item = [{ id = 'ease', type = 'likert', text = 'At ease?' }, { id = 'why', type = 'text', text = 'Why?' }]
";
const SESSION: &str = "data/walk/P1/session-1";
/// A frame drawn in software can take a while, and nothing says that one has seen a key.
const RETRY: Duration = Duration::from_secs(5);

/// Asks up to `tries` times, each after a tenth of `RETRY`.
fn holds_within(tries: u32, holds: impl Fn() -> bool) -> bool {
    (0..tries).any(|_| {
        std::thread::sleep(RETRY / 10);
        holds()
    })
}

struct Desktop {
    display: String,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        Self::of_size("1280x720")
    }

    fn of_size(size: &str) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp", "-noreset"]);
        let mut server = Running::start(command);
        let number = eventually("Xvfb names its display", || server.says("").parse::<u32>().ok());
        Self { display: format!(":{number}"), _server: server }
    }

    fn open(&self, lab: &Lab, line: &str) -> Running {
        let mut command = lab.command(&format!(
            "{line} --render-scale {}",
            if std::env::var_os("COPRESENCE_SHOTS").is_some() { 1.0 } else { 0.15 }
        ));
        command.env("DISPLAY", &self.display);
        let app = Running::start(command);
        self.act("search --sync --onlyvisible --name Copresence windowfocus --sync");
        app
    }

    /// `type` takes the rest of the line.
    fn act(&self, line: &str) {
        let status = Command::new("timeout")
            .args(["120", "xdotool"])
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.unwrap().success(), "xdotool {line}");
    }

    fn click(&self, x: u32, y: u32) {
        self.act(&format!("mousemove {x} {y} sleep 0.6 click 1 sleep 0.6"));
    }

    fn picture(&self, lab: &Lab) -> image::DynamicImage {
        let file = lab.path("window.png");
        let mut import = Command::new("import");
        assert!(import.args(["-window", "root"]).arg(&file).env("DISPLAY", &self.display).status().unwrap().success());
        image::open(file).unwrap()
    }

    /// For a key that switches something on and off.
    fn switch_on(&self, key: &str, is_on: impl Fn() -> bool) {
        eventually(key, || {
            self.act(&format!("key {key}"));
            holds_within(40, &is_on).then_some(())
        });
    }

    fn save_shot(&self, name: &str) {
        if let Ok(folder) = std::env::var("COPRESENCE_SHOTS") {
            std::thread::sleep(RETRY);
            Command::new("import")
                .args(["-window", "root", &format!("{folder}/window-{name}.png")])
                .env("DISPLAY", &self.display)
                .status()
                .unwrap();
        }
    }
}

#[test]
fn a_scene_runs_in_a_window_when_there_is_no_headset() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    let mut app = desktop.open(&lab, "run crossing-flow --seconds 6");
    desktop.act("search --name Copresence windowsize 500 900");
    app.says("No headset");
    assert_eq!(app.ends(), Some(0), "{:?}", app.said);
}

#[test]
fn a_replay_is_scrubbed_stepped_and_seen_from_above() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.succeeds("simulate crossing-flow --seconds 10 --out walk");
    let mut app = desktop.open(&lab, "replay walk --desktop --speed 8");
    app.says("Paused at 10.00 of 10.00 s. 10.00 s: trial end time");
    let paused_s = |line: String| line.split(' ').nth(2).unwrap().parse::<f64>().unwrap();
    let scrubbed_s = paused_s(app.until("Paused at 5.", RETRY, || {
        desktop.click(680, 670);
        desktop.act("key period");
    }));
    desktop.act("type 3ob");
    let event_s = paused_s(app.says("Paused"));
    let times_s = lab.rows("walk/events.csv").into_iter().map(|row| number(&row, "time_s"));
    let last_s = times_s.filter(|&time_s| time_s < scrubbed_s).fold(0.0, f64::max);
    assert!(last_s > 0.0 && (event_s - last_s).abs() < 0.01, "{event_s} is not {last_s}");
    desktop.save_shot("replay");
    desktop.act("key space");
    app.says("Paused at 10.00");
}

#[test]
fn saving_a_scene_reloads_it_and_a_mistake_leaves_it_running() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    let wall =
        |height_m: &str| format!("obstacle = [{{ polygon = [[-9, 1], [9, 1], [0, 3]], height_m = {height_m} }}]");
    lab.write("wall.toml", wall("0.1"));
    let mut app = desktop.open(&lab, "run wall.toml --desktop");
    let sees_sky = |wanted: bool| {
        eventually("the picture changes", || {
            let mut import = Command::new("import");
            import
                .args(["-window", "root"])
                .arg(lab.path("seen.png"))
                .env("DISPLAY", &desktop.display)
                .status()
                .unwrap();
            let [red, _, blue] = image::open(lab.path("seen.png")).unwrap().into_rgb8().get_pixel(500, 200).0;
            (red.max(blue) > 40 && (blue > red) == wanted).then_some(())
        })
    };
    sees_sky(true);
    lab.write("wall.toml", wall("'tall'"));
    app.says("wall.toml:1:");
    lab.write("wall.toml", wall("9"));
    app.says("Reloaded");
    sees_sky(false);
}

#[test]
fn a_talker_is_heard_on_their_side_and_a_scene_runs_as_well_with_no_device() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    let talker = "[[agent]]\nid = 'a'\nposition = [1.5, 0]\nactions = [{ at_s = 0, do = 'talk', for_s = 600 }]";
    lab.write("silent.toml", talker);
    lab.write("talk.toml", format!("ambience = 'quiet'\n{talker}"));
    let warnings = |line: &str| {
        let mut app = desktop.open(&lab, &format!("run {line} --desktop --seconds 6"));
        assert_eq!(app.ends(), Some(0), "{:?}", app.said);
        app.said.iter().filter(|line| line.contains("sound") || line.contains("ALSA")).count()
    };
    assert_eq!([warnings("silent.toml"), warnings("talk.toml")], [0, 1]);
    let speakers = Speakers::plug_in(&lab);
    assert_eq!(warnings("talk.toml"), 0);
    let [left, right] = speakers.heard().map(|ear| level_db(&ear));
    assert!(left > -60.0 && left > right + 3.0, "{left} and {right} dB");
}

#[test]
fn an_agents_line_is_heard_from_its_side_in_a_scene_without_ambience() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write(
        "line.toml",
        "agent = [{ id = 'a', position = [-2, 0.5] }]
conversation = [{ id = 'c', between = ['a', 'user'], repeat = true, lines = [{ by = 'a', say = 'Good evening!' }] }]",
    );
    let speakers = Speakers::plug_in(&lab);
    assert_eq!(desktop.open(&lab, "run line.toml --desktop --seconds 10").ends(), Some(0));
    let [left, right] = speakers.heard().map(|ear| level_db(&ear));
    assert!(right > -50.0 && right > left + 3.0, "{left} and {right} dB");
}

#[test]
fn a_session_is_walked_and_answered_with_mouse_and_keys_and_survives_a_kill() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write("walk.toml", format!("quality = 'medium'\n{STUDY}"));
    let start = "study run walk.toml --participant P1 --desktop";
    lab.refuses(&format!("{start} --quality low"), &["a study fixes its quality", "quality = \"low\""]);
    let mut app = desktop.open(&lab, start);
    app.says("ready for trial 1");
    app.until("running", RETRY, || desktop.click(640, 200));
    desktop.act("keydown w");
    app.says("question ease");
    desktop.act("keyup w");
    // The sixth of seven points, as the default panel appears in a 1280 by 720 window.
    app.until("question why", RETRY, || {
        desktop.click(817, 447);
        desktop.save_shot("question");
        desktop.act("key Return");
    });
    drop(app);
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/answers.csv")), &["condition", "item", "value"]), ["atom ease 6"]);

    lab.refuses(start, &["has not finished session 1", "--resume", "--new-session"]);
    let mut app = desktop.open(&lab, &format!("{start} --resume"));
    app.says("question why");
    desktop.act("sleep 3 type =1+1,wasd");
    desktop.save_shot("text");
    app.until("trial 2", RETRY, || desktop.act("sleep 1 key Return"));
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/answers.csv")), &["value"]), ["6", "'=1+1,wasd"]);
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/session.csv")), &["quality"]), ["medium"]);
    let trial = &lab.rows(&format!("{SESSION}/trials.csv"))[0];
    assert!(trial["gaze_source"] == "desktop" && (number(trial, "path_length_m") - 1.0).abs() < 0.05, "{trial:?}");
}

#[test]
fn the_operator_starts_steers_and_withdraws_a_session_without_a_terminal() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write("walk.toml", STUDY);
    let mut app = desktop.open(&lab, "--desktop");
    let fill_in = |y, text: &str| {
        desktop.click(1100, y);
        desktop.act(&format!("key ctrl+a type {text}"));
    };
    desktop.save_shot("lobby");
    // A click and keys within one slow frame miss their field, and the study that it holds at first would start.
    let has_study = || desktop.picture(&lab).crop_imm(1014, 80, 14, 14).into_luma8().pixels().any(|it| it.0[0] > 120);
    app.until("ready for trial 1", 4 * RETRY, || {
        fill_in(86, "walk.toml");
        if holds_within(10, has_study) {
            fill_in(180, "P1\r");
        }
    });
    let logged = |kind: &str, act: &dyn Fn()| {
        let is_there = || {
            std::fs::read_to_string(lab.path(&format!("{SESSION}/log.csv")))
                .is_ok_and(|log| log.contains(&format!("operator,{kind}")))
        };
        eventually(kind, || {
            act();
            for _ in 0..100 {
                if is_there() {
                    return Some(());
                }
                std::thread::sleep(RETRY / 100);
            }
            None
        });
    };

    // The lobby's operator window can stay on the screen for a slow frame more.
    let shows_operator_window = || desktop.picture(&lab).into_rgb8().get_pixel(1270, 700).0 == [27; 3];
    eventually("the operator window is hidden", || (!shows_operator_window()).then_some(()));
    desktop.switch_on("F1", shows_operator_window);
    desktop.save_shot("session");
    logged("pause", &|| desktop.click(1000, 135));
    logged("continue", &|| desktop.click(1000, 135));
    let confirmed = |x, y| {
        desktop.click(x, y);
        desktop.click(1150, 188);
    };
    logged("skip", &|| confirmed(1145, 135));
    logged("repeat", &|| confirmed(1072, 135));
    logged("note,sneezed", &|| fill_in(164, "sneezed\r"));
    logged("withdraw", &|| confirmed(1000, 188));
    app.says("withdrawn");
    assert_eq!(columns(&lab.rows(&format!("{SESSION}/session.csv")), &["status"]), ["withdrawn"]);
}

#[test]
fn the_protagonist_is_steered_from_behind_and_let_go() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write(
        "yard.toml",
        "attention.protagonist = 'eve'
agent = [{ id = 'eve', position = [30, 0], heading_deg = -90, gaze = 'autonomous', character = 'amara' }]",
    );
    let _app = desktop.open(&lab, "run yard.toml --desktop --overlay");
    // Her top is the only yellow thing, and she stands far out of the user's view.
    let sees_her = || {
        let middle = desktop.picture(&lab).crop_imm(440, 400, 400, 300).into_rgb8();
        middle.pixels().filter(|image::Rgb([red, green, blue])| *red > 120 && *green > 95 && *blue < red / 2).count()
            > 2000
    };
    assert!(!sees_her());
    desktop.switch_on("p", sees_her);
    desktop.act("keydown w sleep 4 keyup w");
    desktop.save_shot("steering");
    assert!(sees_her());
    desktop.act("key p sleep 2 keydown d");
    eventually("she is left behind", || (!sees_her()).then_some(()));
}

#[test]
fn the_guide_is_placed_with_the_mouse_and_turned_with_a_key() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write("vase.toml", "exhibit = [{ id = 'vase', position = [0, 3] }]\nguide.position = [0, 5]");
    lab.write("walk.toml", "step = [{ type = 'trials', scenes = ['vase.toml'], end.placement = 'paval' }]");
    let mut app = desktop.open(&lab, "study run walk.toml --participant P1 --desktop");
    app.says("ready for trial 1");
    desktop.save_shot("placing-ready");
    app.until("running", RETRY, || desktop.click(640, 100));
    // The track grows with each frame, however slow, so that three growths are sure to have seen an act.
    let recorded =
        || std::fs::metadata(lab.path(&format!("{SESSION}/trial-01-attempt-1/user.csv"))).map_or(0, |it| it.len());
    for line in ["mousemove 900 680", "mousedown 1", "mouseup 1", "keydown e", "keyup e", "mousemove 640 480"] {
        desktop.act(line);
        for _ in 0..3 {
            let before = recorded();
            eventually("a frame is recorded", || (recorded() > before).then_some(()));
        }
    }
    desktop.save_shot("placing");
    desktop.act("mousedown 1");
    app.says("finished");
    let trial = &lab.rows(&format!("{SESSION}/trials.csv"))[0];
    let [distance_m, x, z] = ["placed_distance_m", "placed_x", "placed_z"].map(|column| number(trial, column));
    // The cursor is 260 pixels to the right of the horizon's middle and 320 below it, seen from 1.6 m.
    assert!(distance_m == 3.0 && (x - 1.3).abs() < 0.05 && z.abs() < 1.0, "{trial:?}");
    assert!(number(trial, "placed_heading_deg").abs() < 175.0, "{trial:?}");
}

#[test]
fn the_game_is_won_with_the_keys_and_the_dog_is_heard() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write("tag.toml", "sidekick = {}\ngame = { door = { position = [0, 5], heading_deg = 180 }, bolts = 1 }");
    lab.write("walk.toml", "step = [{ type = 'trials', scenes = ['tag.toml'], end.game = true }]");
    let speakers = Speakers::plug_in(&lab);
    let mut app = desktop.open(&lab, "study run walk.toml --participant P1 --desktop");
    app.says("ready for trial 1");
    app.until("running", RETRY, || desktop.click(640, 200));
    let recorded = |file: &str| {
        std::fs::read_to_string(lab.path(&format!("{SESSION}/trial-01-attempt-1/{file}"))).unwrap_or_default()
    };
    // The dog needs two seconds of a past before it expects anything.
    eventually("the dog has watched", || recorded("user.csv").contains("\n2.5000,").then_some(()));
    desktop.save_shot("sidekick");
    desktop.act("keydown w");
    app.says("finished");
    let events = recorded("events.csv");
    assert!(events.contains("sidekick,intent,open door happy") && events.contains("game,won"), "{events}");
    assert!(speakers.heard().iter().all(|ear| level_db(ear) > -60.0));
}

/// Puts a white square over the screen's top left corner.
fn cover(server: &RustConnection, side: u16) -> xproto::Window {
    let window = server.generate_id().unwrap();
    let root = server.setup().roots[0].root;
    let white = xproto::CreateWindowAux::new().background_pixel(0xFF_FFFF);
    server.create_window(0, window, root, 0, 0, side, side, 0, xproto::WindowClass::INPUT_OUTPUT, 0, &white).unwrap();
    server.map_window(window).unwrap().check().unwrap();
    window
}

#[test]
fn f53_the_screen_saver_stays_off_while_the_window_is_open() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    let (server, _) = RustConnection::connect(Some(&desktop.display)).unwrap();
    // Such a saver covers the screen with the desktop's background, and so hides a white patch.
    let blanking = xproto::Blanking::NOT_PREFERRED;
    let exposures = xproto::Exposures::ALLOWED;
    server.set_screen_saver(6, 0, blanking, exposures).unwrap().check().unwrap();
    let app = desktop.open(&lab, "run training-room --desktop");
    let root = server.setup().roots[0].root;
    cover(&server, 8);
    let is_saving = || {
        let corner = server.get_image(xproto::ImageFormat::Z_PIXMAP, root, 0, 0, 1, 1, !0).unwrap();
        corner.reply().unwrap().data[0] != 0xFF
    };
    eventually("the screen is on", || (!is_saving()).then_some(()));
    std::thread::sleep(Duration::from_secs(9));
    assert!(!is_saving());
    drop(app);
    eventually("the saver comes on", || is_saving().then_some(()));
}

#[test]
fn a_trial_waits_while_its_window_cannot_be_seen() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write("walk.toml", STUDY);
    let mut app = desktop.open(&lab, "study run walk.toml --participant P1 --desktop");
    app.until("running", RETRY, || desktop.click(640, 100));
    let await_event = |kind: &str| {
        let events = lab.path(&format!("{SESSION}/trial-01-attempt-1/events.csv"));
        eventually(kind, || std::fs::read_to_string(&events).ok().filter(|events| events.contains(kind)));
    };
    let (server, _) = RustConnection::connect(Some(&desktop.display)).unwrap();
    let cover = cover(&server, 1280);
    await_event("focus_lost");
    server.destroy_window(cover).unwrap().check().unwrap();
    await_event("focus_found");
}
