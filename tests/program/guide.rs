//! The guide's commands, as a script would run them.

use crate::support::{Lab, columns, number, rows};

const SCENE: &str =
    "user.position = [0, 2]\nexhibit = [{ id = 'vase', position = [0, 0] }]\n[guide]\nposition = [-2, 2]\n";
const STANDING: &str = "time_s,x,z,heading_deg\n0,0,2,180\n6,0,2,180\n";
const PLACEMENTS: &str = include_str!("../fixtures/simulated-placements.csv");
/// A fit in which the left spot is 2 m to the side at any distance.
pub const WIDE: &str = "[paval]
left = { x = [0, 0, -2], z = [0, 0, 0], theta = [0, 0, 0, 0, 0, 1] }
right = { x = [0, 0, 2], z = [0, 0, 0], theta = [0, 0, 0, 0, 0, -1] }";

fn assert_ends_at(lab: &Lab, folder: &str, [x, z]: [f64; 2]) {
    let last = lab.rows(&format!("{folder}/agents.csv")).pop().unwrap();
    assert!((number(&last, "x") - x).hypot(number(&last, "z") - z) < 0.1, "{last:?}");
}

#[test]
fn the_flag_and_a_fit_decide_where_the_guide_stands() {
    let lab = Lab::new();
    lab.write("vase.toml", SCENE);
    lab.write("fitted.toml", format!("{SCENE}fit = 'wide.toml'"));
    lab.write("wide.toml", WIDE);
    lab.write("far.csv", STANDING.replace(",2,", ",2.9,"));
    for (flags, method, spot) in [
        ("vase.toml", "paval", [-1.29, 1.36]),
        ("vase.toml --guide FRT", "frt", [-1.18, 0.79]),
        ("vase.toml --guide fru", "fru", [-1.18, 1.69]),
        ("fitted.toml", "paval", [-2.0, 0.0]),
    ] {
        lab.succeeds(&format!("simulate {flags} --user far.csv --out out"));
        assert_ends_at(&lab, "out", spot);
        assert_eq!(columns(&lab.rows("out/trial.csv"), &["guide", "exhibits_visited"]), [format!("{method} 1")]);
    }
    assert!(lab.succeeds("simulate training-room --guide fru --out out").1.contains("has no [guide]"));
    lab.write("wide.toml", WIDE.replace("-2]", "nan]"));
    lab.refuses("check fitted.toml", &["fitted.toml:5", "wide.toml:2", "out of range"]);
}

/// The expected values are statsmodels 0.15's `RLM` with `TukeyBiweight`; for Θ, on the rows that kept a weight in x and z.
#[test]
fn the_fit_agrees_with_statsmodels() {
    let expected = [
        (
            "left",
            [
                0.06694, -0.37828, -0.76751, -0.14493, 1.26921, -1.1175, 0.58438, -0.06835, 0.27283, 0.41295, 0.04883,
                0.94731,
            ],
        ),
        (
            "right",
            [
                -0.17354, 0.82643, 0.34412, -0.18224, 1.42843, -1.22631, -0.03166, 0.08106, -0.10522, -0.55529,
                0.47022, -0.59165,
            ],
        ),
    ];
    let lab = Lab::new();
    lab.write("saved.csv", format!("\u{feff}{}", PLACEMENTS.replace(',', ";").replace('.', ",").replace('\n', "\r\n")));
    assert!(lab.succeeds("study fit saved.csv -o fit.toml").1.contains("frt has no placements"));
    let fit: toml::Table = lab.read("fit.toml").parse().unwrap();
    for (side, expected) in expected {
        let found = ["x", "z", "theta"].map(|key| fit["paval"][side][key].as_array().unwrap().clone()).concat();
        let mut pairs = found.iter().map(|value| value.as_float().unwrap()).zip(expected);
        assert!(found.len() == 12 && pairs.all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
    }
}

#[test]
fn the_fit_refuses_what_it_cannot_use_and_overwrites_only_a_fit() {
    let lab = Lab::new();
    lab.write("good.csv", PLACEMENTS);
    lab.write("vase.toml", SCENE);
    lab.refuses("study fit good.csv -o vase.toml", &["is not a fit"]);
    lab.refuses("study fit . -o fit.toml", &["holds no participants"]);
    for (row, words) in [
        ("2,1,1,-60,paval", "too few placements"),
        ("2,130,80,-60,", "bad.csv:2: give"),
        ("2,1,1,-60,frx", "bad.csv:2: unknown method"),
    ] {
        lab.write("bad.csv", format!("distance_m,x,z,heading_deg,method\n{row}"));
        lab.refuses("study fit bad.csv -o fit.toml", &[words]);
    }
    (0..2).for_each(|_| drop(lab.succeeds("study fit good.csv -o fit.toml")));
}

#[test]
fn rehearsed_placements_give_a_fit_that_a_study_uses_pins_and_keeps() {
    let lab = Lab::new();
    lab.succeeds("study rehearse paval-placement --participants 3 --data data");
    lab.succeeds("study withdraw paval-placement --participant sim-003");
    let said = lab.succeeds("study fit data/paval-placement -o lab/ours.toml").0;
    assert!(said.contains("44 placements from 2 simulated sessions, leaving out 1"), "{said}");
    let trial = lab.rows("data/paval-placement/sim-001/session-1/trials.csv").pop().unwrap();
    assert!(trial["placed_for"] == "fru" && (number(&trial, "placed_z") + 1.2).abs() < 0.6, "{trial:?}");

    // The fit's path starts from the study, although the scene is built in.
    let set = "set = { guide.fit = 'ours.toml', guide.method = 'paval' }";
    lab.write(
        "lab/mine.toml",
        format!("[[step]]\ntype = 'trials'\nscenes = ['bundled/statue']\nend.after_s = 8\n{set}"),
    );
    lab.succeeds("study rehearse lab/mine.toml --participants 1 --data data");
    assert_eq!(lab.read("data/mine/sim-001/session-1/files/fit/ours.toml"), lab.read("lab/ours.toml"));
    lab.write("lab/ours.toml", WIDE);
    lab.refuses("study rehearse lab/mine.toml --participants 2 --data data", &["fit ours was"]);
}

#[test]
fn paval_is_rehearsed_to_its_end() {
    let lab = Lab::new();
    lab.succeeds("study rehearse paval --participants 1 --data data");
    let [answers, trials] =
        ["answers", "trials"].map(|view| lab.rows(&format!("data/paval/sim-001/session-1/{view}.csv")));
    let items = columns(&answers, &["item"]);
    assert_eq!(items[3..30], ["static_position", "static_orientation", "dynamic_position"].repeat(9));
    assert!(
        items[30..] == ["comment"] && answers[3..30].iter().all(|row| (0.0..=10.0).contains(&number(row, "value")))
    );
    for trial in &trials[1..] {
        assert!(trial["guide"] == trial["condition"] && number(trial, "exhibits_visited") > 0.0, "{trial:?}");
        assert!((number(trial, "duration_s") - 30.0).abs() < 0.1, "{trial:?}");
    }
}

#[test]
fn bench_guide_reports_each_method_and_check_warns_of_a_blocked_spot() {
    let lab = Lab::new();
    lab.write("vase.toml", SCENE);
    let metrics = columns(&rows(&lab.succeeds("bench guide vase.toml --seeds 1 --csv").0), &["metric"]);
    for method in ["frt", "fru", "paval"] {
        let wanted = ["hides_pct", "out_of_view_pct", "walked_m", "nearest_m"];
        assert!(wanted.iter().all(|figure| metrics.contains(&format!("guide.vase.{method}.{figure}"))), "{metrics:?}");
    }
    lab.refuses("bench guide training-room", &["has no tour"]);
    lab.write("tight.toml", format!("{SCENE}[[obstacle]]\npolygon = [[1, -1], [2, -1], [2, 2], [1, 2]]"));
    assert!(lab.succeeds("check tight.toml").1.contains("spot to the right of `vase` is inside an obstacle"));
}
