//! The `cast` commands, and characters as scenes and studies use them.

use std::net::TcpListener;

use crate::support::{Lab, columns, files};

const STICK_FIGURE: &[u8] = include_bytes!("../../src/assets/cast/tests/stick-figure.meshopt.glb");

#[test]
fn fetch_and_show_have_help_with_an_example() {
    for command in ["cast fetch", "cast show"] {
        let help = Lab::new().succeeds(&format!("{command} --help")).0;
        assert!(help.split("Example").nth(1).is_some_and(|rest| rest.contains(command)), "{help}");
    }
}

#[test]
fn a_fetch_from_a_server_that_hangs_up_says_what_to_do_and_leaves_nothing() {
    let (lab, listener) = (Lab::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let from = format!("--from http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    lab.refuses(&format!("cast fetch {from}"), &["/Export/Female_Adult_01.fbx", "4 tries", "run this again"]);
    lab.refuses(&format!("cast fetch Male_Adult_1 {from}"), &["did you mean `Male_Adult_"]);
    assert!(files(&lab.path("home")).is_empty());
    assert_eq!(lab.succeeds("cast fetch --list").0.lines().count(), 115);
}

#[test]
fn a_contact_sheet_shows_the_character_in_both_rows() {
    let lab = Lab::new();
    lab.write("guest.vrm", STICK_FIGURE);
    let warned = lab.succeeds("cast show guest.vrm -o sheets/guest.png").1;
    assert!(warned.contains("warning: `guest.vrm`: it has no eye bones"), "{warned}");
    let sheet = image::open(lab.path("sheets/guest.png")).unwrap().into_rgb8();
    let has_red = |y| (0..sheet.width()).map(|x| sheet.get_pixel(x, y)).any(|pixel| pixel[0] / 2 > pixel[2]);
    assert!(has_red(sheet.height() / 3) && has_red(sheet.height() * 5 / 6) && !has_red(0));
    lab.refuses("cast show ana -o ana.png", &["did you mean `anna`?"]);
    lab.refuses("cast show anna -o anna.jpg", &["End it in .png"]);
}

#[test]
fn twins_differ_in_their_clothes_and_not_their_skin() {
    let lab = Lab::new();
    let picture = |twin: &str| {
        let agent = |id: &str, z: i32, who: &str| {
            format!("[[agent]]\nid = '{id}'\nposition = [0, {z}]\nheading_deg = 180\ncharacter = '{who}'\n")
        };
        lab.write("scene.toml", agent("a", -9, twin) + &agent("b", 2, "anna"));
        lab.succeeds("screenshot scene.toml --size 100x200 --from 0,1,0 --towards 0,1,2 -o look.png");
        image::open(lab.path("look.png")).unwrap().into_rgb8()
    };
    let (first, second) = (picture("kenji"), picture("anna"));
    let change = |y| (0..3).map(|at| u32::from(first.get_pixel(50, y)[at].abs_diff(second.get_pixel(50, y)[at]))).sum();
    let [face, top, trousers]: [u32; 3] = [52, 82, 112].map(change);
    assert!(face == 0 && top > 30 && trousers > 15, "{face} {top} {trousers}");
}

#[test]
fn a_study_records_its_cast_and_does_not_start_without_it() {
    let lab = Lab::new();
    lab.write("guest.glb", STICK_FIGURE);
    lab.succeeds("cast import guest.glb");
    lab.succeeds("new study mine");
    lab.write("mine.toml", format!("cast = ['guest']\n{}", lab.read("mine.toml")));
    lab.succeeds("study rehearse mine.toml --participants 1 --data data");
    let mut tables = files(&lab.path("data")).into_iter().filter(|(path, _)| path.to_string_lossy().ends_with(".csv"));
    assert!(tables.any(|(_, bytes)| String::from_utf8_lossy(&bytes).contains("guest")));

    std::fs::remove_file(lab.path("home/cast/guest.glb")).unwrap();
    lab.refuses("study rehearse mine.toml --participants 2 --data data", &["there is no character `guest`"]);
}

#[test]
fn an_import_changes_no_scene_until_it_is_chosen_and_check_tells_of_a_cast_too_small() {
    let lab = Lab::new();
    let cast_of_atom = |data: &str| {
        lab.succeeds(&format!("study rehearse atom --participants 1 --data {data}"));
        columns(&lab.rows(&format!("{data}/atom/sim-001/session-1/trials.csv")), &["cast"]).join(" ")
    };
    let before = cast_of_atom("before");
    lab.refuses("cast use imported", &["cast fetch"]);
    lab.write("guest.glb", STICK_FIGURE);
    lab.succeeds("cast import guest.glb");
    assert_eq!(cast_of_atom("imported"), before);
    assert!(lab.succeeds("check standing-agents").0.contains("11 people and only 9 characters"));

    lab.succeeds("cast use imported");
    lab.write("later.glb", STICK_FIGURE);
    lab.succeeds("cast import later.glb");
    assert!(cast_of_atom("chosen").split(' ').all(|name| name == "guest"));
    assert!(lab.succeeds("check atom").1.contains("11 people and only 1 character "));

    lab.succeeds("cast use built-in");
    assert!(lab.succeeds("cast list").0.lines().all(|line| !line.contains("imported, in the default")));
    lab.write(
        "pair.toml",
        "cast = ['anna']\nagent = [{ id = 'a', position = [0, 2] }, { id = 'b', position = [1, 2] }]",
    );
    assert!(lab.succeeds("check pair.toml").1.contains("2 people and only 1 character"));
    lab.write("captured.toml", "motion = 'captured'");
    lab.refuses("check captured.toml", &["captured clips", "cast fetch"]);
    lab.write("home/cast/defaults.toml", "cast = 3");
    lab.refuses("check pair.toml", &["defaults.toml", "Delete it"]);
}
