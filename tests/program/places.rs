//! A room that Blender exported, and the reference pictures that guard the renderer.
//!
//! After a change that is meant to show, `COPRESENCE_BLESS=1 cargo test --test program places::` writes the references anew.

use std::path::{Path, PathBuf};

use crate::support::{Lab, number};
use image::RgbImage;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn flat() -> Lab {
    let lab = Lab::new();
    for name in ["flat.toml", "room.glb"] {
        std::fs::copy(fixture("blender-room").join(name), lab.path(name)).unwrap();
    }
    lab
}

fn shoot(lab: &Lab, what: &str) -> RgbImage {
    lab.succeeds(&format!("screenshot {what} --size 256x144 -o shot.png"));
    image::open(lab.path("shot.png")).unwrap().into_rgb8()
}

/// Drivers differ by a level or two everywhere, and by more along a few edges.
fn matches_reference(lab: &Lab, name: &str, what: &str) {
    let found = shoot(lab, what);
    let path = fixture(&format!("reference/{name}.png"));
    if std::env::var_os("COPRESENCE_BLESS").is_some() {
        found.save(&path).unwrap();
    }
    let expected = image::open(&path).unwrap().into_rgb8();
    let errors: Vec<_> = found.iter().zip(expected.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    let far_off = errors.iter().filter(|&&error| error > 20.0).count() as f32 / errors.len() as f32;
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    found.save(&kept).unwrap();
    assert!(
        mean < 1.5 && far_off < 0.005,
        "{} is off by {mean} levels, and {far_off} of it by over 20",
        kept.display()
    );
}

#[test]
fn a_room_from_blender_looks_like_its_reference() {
    matches_reference(&flat(), "blender-room", "flat.toml --at 7 --from -2.4,1.6,-1.2 --towards 1,0.9,0.3");
}

#[test]
fn the_museums_spots_and_materials_look_like_their_reference() {
    matches_reference(&Lab::new(), "museum", "museum");
}

#[test]
fn the_beer_gardens_leaves_and_sun_look_like_their_reference() {
    matches_reference(&Lab::new(), "beer-garden", "beer-garden");
}

#[test]
fn f29_f30_a_grey_card_is_encoded_once_inside_and_along_its_edge() {
    let lab = flat();
    let mut glb = gltf::Glb::from_reader(std::fs::File::open(lab.path("room.glb")).unwrap()).unwrap();
    let mut json: serde_json::Value = serde_json::from_slice(&glb.json).unwrap();
    // Everything glows, and is a black metal that mirrors nothing.
    for material in json["materials"].as_array_mut().unwrap() {
        let glow = if material["name"] == "Wood" { 0.5 } else { 0.0 };
        *material = serde_json::json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, "emissiveFactor": [glow, glow, glow] });
    }
    glb.json = serde_json::to_vec(&json).unwrap().into();
    lab.write("room.glb", glb.to_vec().unwrap());
    lab.write("card.toml", "user.position = [-2, 0]\nmodel = [{ file = 'room.glb' }]");
    let picture = shoot(&lab, "card.toml --from 0.2,1.3,0.6 --towards 0.1,0.75,1.1");
    let mut counts = [0; 256];
    for pixel in picture.pixels() {
        counts[usize::from(pixel.0[1])] += 1;
    }
    let near = |level: usize| counts[level - 2..=level + 2].iter().sum::<u32>();
    // In sRGB, 0.5 is 188, and a quarter, a half and three quarters of it are 99, 137 and 165.
    assert!(near(188) > 3000 && [99, 137, 165].into_iter().all(|level| near(level) > 5), "{counts:?}");
    assert_eq!(counts[30..].iter().sum::<u32>(), [99, 137, 165, 188].map(near).iter().sum::<u32>(), "{counts:?}");
}

#[test]
fn people_walk_round_the_furniture_and_through_the_door_of_a_room_from_blender() {
    let lab = flat();
    lab.succeeds("check flat.toml");
    lab.succeeds("simulate flat.toml --out trial");
    assert_eq!(lab.rows("trial/trial.csv")[0]["outcome"], "proximity");
    let agents = lab.rows("trial/agents.csv");
    let guest: Vec<_> = agents.into_iter().filter(|row| row["agent"] == "guest").collect();
    assert!(number(guest.last().unwrap(), "x") < -1.8);
    for row in guest.iter().chain(&lab.rows("trial/user.csv")) {
        let (x, z) = (number(row, "x"), number(row, "z"));
        let in_table = (-0.1..1.1).contains(&x) && z.abs() < 1.1;
        let in_wall = (2.9..3.3).contains(&x) && !(1.6..2.4).contains(&z);
        assert!(!in_table && !in_wall && (x - 5.0).hypot(z) > 0.35, "{row:?}");
    }
    // Each stays unseen behind the wall.
    lab.write("wall.csv", "time_s,x,z,heading_deg\n0,2.6,-2,90\n3,2.6,-2,90");
    let looks = |solid: bool| {
        let anna = "agent = [{ id = 'anna', position = [4, -2], heading_deg = -90 }]";
        lab.write(
            "wall.toml",
            format!("user.position = [2.6, -2]\n{anna}\nmodel = [{{ file = 'room.glb', solid = {solid} }}]"),
        );
        lab.succeeds(&format!("simulate wall.toml --user wall.csv --out {solid}"));
        lab.rows(&format!("{solid}/agents.csv")).iter().any(|row| row["engaged"] == "1")
    };
    assert!(!looks(true) && looks(false));
}

#[test]
fn check_names_the_line_of_a_goal_behind_a_shut_door_and_maps_it() {
    let lab = flat();
    let door = "[[obstacle]]\npolygon = [[3, 1], [3.2, 1], [3.2, 3], [3, 3]]";
    let vase = "[[exhibit]]\nid = 'vase'\ntitle = '<b>R&D</b>'\nposition = [-2, -2.4]";
    lab.write("shut.toml", format!("{}\n{door}\n{vase}", lab.read("flat.toml")));
    let words = ["shut.toml:5:1", "the user cannot get there", "shut.toml:19:1", "`guest` cannot get there"];
    lab.refuses("check shut.toml --map maps/shut.svg", &words);
    let map = lab.read("maps/shut.svg");
    assert!(map.contains("guest") && map.contains("&lt;b&gt;R&amp;D") && !map.contains("<b>"));
    lab.refuses("check flat.toml --map flat.png", &["End it in .svg"]);
    lab.refuses("check atom --map atom.svg", &["not a scene"]);
}

#[test]
fn a_study_notices_that_a_model_has_changed() {
    let lab = flat();
    lab.write("visit.toml", "[[step]]\ntype = 'trials'\nscenes = ['flat.toml']\nend.after_s = 1");
    lab.succeeds("study rehearse visit.toml --participants 1 --data data");
    let mut bytes = std::fs::read(lab.path("room.glb")).unwrap();
    let name = bytes.windows(5).position(|word| word == b"Brass").unwrap();
    bytes[name] = b'G';
    lab.write("room.glb", bytes);
    lab.refuses("study rehearse visit.toml --participants 2 --data data", &["model room.glb was"]);
}
