//! The lobby's gallery and menu, and the demo.

use std::process::Command;

use super::{Desktop, RETRY, holds_within};
use crate::support::{Lab, Running, eventually, run};

/// Of a chosen key, and of the invitation.
fn is_blue(desktop: &Desktop, lab: &Lab, [x, y]: [u32; 2]) -> bool {
    let [red, green, blue] = desktop.picture(lab).into_rgb8().get_pixel(x, y).0;
    red < 60 && (80..130).contains(&green) && blue > 160
}

/// Where a point of the panel's 1200 by 800 appears beside the operator window.
fn on_panel(x: f32, y: f32) -> [u32; 2] {
    [480.0 + 0.554 * (x - 600.0), 360.0 + 0.554 * (y - 287.5)].map(|pixel| pixel as u32)
}

#[test]
fn a_scene_is_chosen_by_its_picture_and_its_condition_is_switched() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    let _app = desktop.open(&lab, "--desktop");
    // Each lies beside its key's label.
    let [pedvr, atom, go_on] = [(235.0, 585.0), (575.0, 585.0), (1130.0, 745.0)].map(|(x, y)| on_panel(x, y));
    let click_until = |what: &str, [x, y]: [u32; 2], is_done: &dyn Fn() -> bool| {
        eventually(what, || {
            desktop.click(x, y);
            holds_within(10, is_done).then_some(())
        })
    };
    let [x, y] = on_panel(20.0, 400.0);
    let last_picture = on_panel(1020.0, 640.0);
    let is_paper = |[red, _, blue]: [u8; 3]| red < 35 && (25..50).contains(&blue);
    eventually("the gallery is up", || is_paper(desktop.picture(&lab).into_rgb8().get_pixel(x, y).0).then_some(()));
    desktop.save_shot("gallery");
    click_until("the scene opens", last_picture, &|| is_blue(&desktop, &lab, go_on));
    assert!(is_blue(&desktop, &lab, atom) && !is_blue(&desktop, &lab, pedvr));
    click_until("PedVR is chosen", pedvr, &|| is_blue(&desktop, &lab, pedvr));
    assert!(!is_blue(&desktop, &lab, atom));
    desktop.save_shot("conditions");
    desktop.switch_on("Return", || !is_blue(&desktop, &lab, go_on));
    desktop.switch_on("m", || is_blue(&desktop, &lab, pedvr));
}

#[test]
fn a_click_ends_the_attract_loop_and_it_returns_when_the_visitor_has_gone() {
    let lab = Lab::new();
    let desktop = Desktop::new();
    lab.write(
        "day.toml",
        "idle_s = 15
stop = [
  { scene = 'training-room', title = 'First', captions = ['Hello.', { teach = 'turn' }] },
  { scene = 'training-room', title = 'Second', for_s = 3600 },
]",
    );
    let mut app = desktop.open(&lab, "demo day.toml --desktop");
    let invites = || is_blue(&desktop, &lab, [640, 690]);
    app.says("attract loop");
    eventually("spectators are invited", || invites().then_some(()));
    desktop.save_shot("attract");
    app.until("Stop 1 of 2: First", RETRY, || desktop.click(640, 300));
    eventually("the invitation goes", || (!invites()).then_some(()));
    app.until("Stop 2 of 2: Second", RETRY / 5, || desktop.act("keydown q sleep 1 keyup q"));
    app.says("has gone");
    app.says("attract loop");
    eventually("spectators are invited again", || invites().then_some(()));
    assert!(!lab.path("data").exists());
}

#[test]
fn the_operator_starts_the_demo_which_fills_the_monitor_until_escape() {
    let lab = Lab::new();
    let desktop = Desktop::of_size("1400x800");
    let mut manager = Command::new("openbox");
    manager.args(["--startup", "echo managing"]).env("DISPLAY", &desktop.display).env("HOME", lab.path(""));
    let mut manager = Running::start(manager);
    manager.says("managing");
    let _app = desktop.open(&lab, "--desktop");
    let measures = |size: &str| {
        let asked = ["search", "--onlyvisible", "--name", "^Copresence$", "getwindowgeometry"];
        run(Command::new("xdotool").args(asked).env("DISPLAY", &desktop.display)).1.contains(size)
    };
    assert!(measures("1280x720"));
    eventually("the demo fills the monitor", || {
        desktop.act("search --onlyvisible --name ^Copresence$ mousemove --window %1 1020 258 sleep 0.6 click 1");
        holds_within(20, || measures("1400x800")).then_some(())
    });
    desktop.switch_on("Escape", || measures("1280x720"));
}
