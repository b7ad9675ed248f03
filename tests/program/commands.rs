//! The commands that need no window, as a script uses them.

use crate::support::{Lab, columns, files, number, refuses, rows};

const SCENE: &str = r#"
[user]
position = [0, -6]
heading_deg = 0
target = "anna"

[[agent]]
id = "anna"
position = [0, 6]
heading_deg = 180
goal = "user"

[[obstacle]]
polygon = [[2, 0], [3, 0], [3, 1], [2, 1]]

[[exhibit]]
id = "vase"
position = [-4, 0]

[guide]
position = [-2, -2]
"#;

#[test]
fn simulate_gives_the_same_bytes_at_any_frame_rate() {
    let lab = Lab::new();
    let [slow, vive, index] = [45, 90, 144].map(|fps| {
        lab.succeeds(&format!("simulate crossing-flow --seed 7 --fps {fps} --out {fps}"));
        files(&lab.path(&fps.to_string()))
    });
    assert!(vive.len() == 7 && slow == vive && index == vive);
    lab.succeeds("simulate crossing-flow --seed 7 --intent pedvr --out 90");
    assert!(files(&lab.path("90")) != vive);
}

#[test]
fn simulate_plays_a_users_own_scene_to_talking_distance() {
    let lab = Lab::new();
    lab.write("own.toml", format!("\u{feff}{}", SCENE.replace('\n', "\r\n")));
    lab.succeeds("simulate own.toml --out out");
    let (user, agents) = (lab.rows("out/user.csv").pop().unwrap(), lab.rows("out/agents.csv"));
    let anna: Vec<_> = agents.iter().filter(|row| row["agent"] == "anna").collect();
    let last = anna[anna.len() - 1];
    assert!((0.95..=1.0).contains(&(number(last, "z") - number(&user, "z"))));
    assert!(last["gaze_target"] == "user" && last["engaged"] == "1" && number(last, "p_interact") > 0.98);
    assert!(anna.len() as f64 >= 30.0 * number(&user, "time_s") && agents.iter().any(|row| row["agent"] == "guide"));
    assert!(
        columns(&lab.rows("out/events.csv"), &["source", "kind", "subject"]).contains(&"anna look_start user".into())
    );
}

#[test]
fn a_track_as_excel_saves_it_meets_atoms_check_value() {
    let lab = Lab::new();
    lab.write("face.toml", "agent = [{ id = 'a', position = [0, 3], heading_deg = 180 }]");
    lab.write("track.csv", "\u{feff}My track;;;\r\nTime_s;X;Z;Heading_deg\r\n0;0;0;0\r\n;;;\r\n1,5;0;0;0\r\n");
    lab.succeeds("simulate face --user track.csv --out out");
    let events = lab.rows("out/events.csv");
    assert_eq!(
        columns(&events, &["time_s", "kind"]),
        ["0.0000 start", "0.4667 engage", "0.4667 look_start", "1.5000 end"]
    );
    lab.refuses("simulate face --user out/user.csv --out out", &["would be overwritten"]);
}

#[test]
fn f05_files_are_the_same_in_a_german_locale() {
    let lab = Lab::new();
    let [german, plain] = ["de_DE.UTF-8", "C"].map(|locale| {
        for line in ["simulate standing-agents --out", "study rehearse atom --participants 1 --data"] {
            assert!(lab.command(&format!("{line} {locale}")).env("LC_ALL", locale).output().unwrap().status.success());
        }
        let mut written = files(&lab.path(locale));
        written.retain(|path, _| {
            path.ends_with("user.csv") || path.ends_with("agents.csv") || path.ends_with("trial.csv")
        });
        (
            written,
            columns(
                &lab.rows(&format!("{locale}/atom/sim-001/session-1/trials.csv")),
                &["duration_s", "path_length_m"],
            ),
        )
    });
    assert!(german.0.len() == 13 && german == plain && german.1[0].contains('.'));
}

#[test]
fn f07_an_unwritable_data_folder_is_refused_before_the_session() {
    let lab = Lab::new();
    lab.write("taken", "a file");
    lab.refuses("study run atom --participant P01 --data taken/data", &["cannot write to the data folder", "taken"]);
}

#[test]
#[cfg_attr(windows, ignore = "Windows always has a desktop, so the lobby would open")]
fn with_no_headset_or_window_the_bare_command_rehearses() {
    let lab = Lab::new();
    let (code, out, _) = crate::support::run(lab.command("").env("TMPDIR", lab.path("")));
    assert!(code == Some(0) && out.contains("No headset") && out.contains("No window"), "{out}");
    let folder = out.trim().rsplit(" is in ").next().unwrap();
    assert_eq!(columns(&lab.rows(&format!("{folder}/sim-002/session-1/answers.csv")), &["simulated"]), ["1"; 8]);
}

#[test]
fn what_is_missing_or_misspelt_gets_a_clear_error() {
    let lab = Lab::new();
    lab.write("typo.toml", SCENE.replace("goal", "gaol"));
    lab.write("cast.toml", format!("cast = ['nobody']\n{SCENE}"));
    lab.refuses("study run atom --participant P01", &["cannot use a headset", "SteamVR", "--desktop"]);
    lab.refuses("run standing-agents --xr", &["cannot use a headset"]);
    if cfg!(unix) {
        lab.refuses("run standing-agents --desktop", &["no desktop"]);
    }
    refuses(
        lab.command("screenshot standing-agents -o x.png")
            .env("VK_DRIVER_FILES", "none")
            .env("VK_ICD_FILENAMES", "none"),
        &["needs a GPU"],
    );
    lab.refuses(
        "simulate standing-agent --out out",
        &["no scene file `standing-agent`", "did you mean `standing-agents`?"],
    );
    lab.refuses("simulate typo.toml --out out", &["typo.toml:11:1", "did you mean `goal`?"]);
    lab.refuses("simulate standing-agents --user none.csv --out out", &["none.csv"]);
    lab.refuses("study rehearse none.toml --participants 1 --data data", &["no study file `none.toml`"]);
    lab.refuses("screenshot standing-agents --size 0x9 -o x.png", &["1280x720"]);
    lab.refuses("check cast.toml", &["nobody"]);
    lab.refuses("cast import none.fbx", &["none.fbx"]);
    assert!(!lab.path("out").exists() && !lab.path("data/atom/P01").exists());
}

#[test]
fn every_command_has_help_with_an_example() {
    let lab = Lab::new();
    let studies = ["run", "rehearse", "plan", "withdraw", "erase", "rebuild"].map(|command| format!("study {command}"));
    for command in studies.iter().map(String::as_str).chain([
        "",
        "run",
        "simulate",
        "replay",
        "screenshot",
        "check",
        "new",
        "schema",
        "completions",
        "cast list",
        "cast import",
    ]) {
        let help = lab.succeeds(&format!("{command} --help")).0;
        assert!(
            help.split("Example").nth(1).is_some_and(|example| example.contains(&format!("copresence {command}"))),
            "{help}"
        );
    }
}

#[test]
fn a_screenshot_shows_a_person_at_life_size() {
    let lab = Lab::new();
    let picture = |agents: &str| {
        lab.write("scene.toml", agents);
        lab.succeeds("screenshot scene.toml --size 200x300 --from 0,1,0 --towards 0,1,3 -o look.png");
        image::open(lab.path("look.png")).unwrap().into_rgb8()
    };
    let (empty, peopled) =
        (picture(""), picture("agent = [{ id = 'a', position = [0, 3], heading_deg = 180, character = 'daniel' }]"));
    // The soft shadow round the feet is no part of them.
    let differs = |x, y| empty.get_pixel(x, y).0.iter().zip(peopled.get_pixel(x, y).0).any(|(a, b)| a.abs_diff(b) > 20);
    let rows: Vec<_> = (0..300).filter(|&y| (90..110).any(|x| differs(x, y))).collect();
    let height_m = |row: u32| 1.0 + (150.0 - row as f32) / 150.0 * 30f32.to_radians().tan() * 3.0;
    let (top_m, bottom_m) = (height_m(rows[0]), height_m(rows[rows.len() - 1]));
    assert!((1.7..1.95).contains(&top_m) && (-0.1..0.03).contains(&bottom_m), "from {bottom_m} to {top_m} m");
}

#[test]
fn a_new_two_factor_study_on_a_changed_scene_is_rehearsed_in_its_planned_orders() {
    let lab = Lab::new();
    lab.succeeds("new scene street");
    lab.succeeds("new study mine");
    lab.refuses("new study mine", &["mine.toml"]);
    lab.write("mine.toml", lab.read("mine.toml").replace("crossing-flow-room", "street.toml"));
    assert!(lab.succeeds("check mine.toml").0.contains("4 trials a session"));
    let (plan, warning) = lab.succeeds("study plan mine.toml --participants 3");
    assert!(warning.contains("unbalanced") && lab.succeeds("study plan mine.toml --participants 8").1.is_empty());
    lab.succeeds("study rehearse mine.toml --participants 2 --data data");
    let before = files(&lab.path("data/mine/sim-001"));
    lab.succeeds("study rehearse mine.toml --participants 3 --data data");
    assert!(files(&lab.path("data/mine/sim-001")) == before);
    for (number, planned) in (1..).zip(rows(&plan).chunks(4)) {
        let view = |name: &str| lab.rows(&format!("data/mine/sim-00{number}/session-1/{name}.csv"));
        assert_eq!(
            columns(&view("trials")[1..], &["trial", "scene", "condition"]),
            columns(planned, &["trial", "scene", "condition"])
        );
        assert_eq!(columns(&view("scores"), &["condition"]), columns(planned, &["condition"]));
        assert_eq!(view("answers").len(), 3 + 4 * 2 + 2);
    }
    lab.write("street.toml", lab.read("street.toml").replace("[0, 8]", "[0, 7]"));
    lab.refuses("study rehearse mine.toml --participants 4 --data data", &["scene street was", "--accept-changes"]);
    lab.refuses(
        "simulate street --out data/mine/sim-001/session-1/trial-01-attempt-1",
        &["holds a participant's trial"],
    );
    lab.refuses("study erase mine --participant sim-002 --confirm sim-003", &["Nothing was deleted"]);
    lab.succeeds("study erase mine --participant sim-002 --confirm sim-002");
    lab.succeeds("study withdraw mine.toml --participant sim-003");
    assert_eq!(
        lab.succeeds("study rebuild mine").0,
        "sim-001 session 1: order 1, finished\nsim-003 session 1: order 3, withdrawn\n"
    );
}

#[test]
fn a_printed_plan_reads_back_as_an_order_file() {
    let lab = Lab::new();
    lab.succeeds("new study mine --from atom");
    let plan = lab.succeeds("study plan mine --participants 5 --seed 3").0;
    lab.write("mine.toml", lab.read("mine.toml").replace("\"random\"", "\"orders.csv\""));
    lab.write("orders.csv", format!("Orders;\r\n{}", plan.replace(',', ";").to_uppercase().replace('\n', "\r\n")));
    assert_eq!(lab.succeeds("study plan mine --participants 5").0, plan);
    lab.write("orders.csv", plan.replacen("pedvr", "atom", 1));
    lab.refuses("check mine", &["orders.csv:2:", "two conditions"]);
}

#[test]
fn an_order_file_is_never_confounded_with_the_groups_unawares() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "factor = [
        { name = 'intent', level = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }] },
        { name = 'start', between = true, level = [{ name = 'far' }, { name = 'near', set.user.position = [0, 2] }] },
    ]
    step = [{ type = 'trials', scenes = ['training-room'], order = 'o.csv' }]",
    );
    let firsts = |orders: &[&str]| {
        let line = |(index, name)| format!("{},{},training-room,{name}\n", index / 2, index % 2);
        let lines: String = orders.iter().flat_map(|order| order.split(' ')).enumerate().map(line).collect();
        lab.write("o.csv", format!("participant,trial,scene,condition\n{lines}"));
        let (plan, warning) = lab.succeeds("study plan s --participants 4");
        (columns(&rows(&plan), &["condition"]).into_iter().step_by(2).collect::<Vec<_>>().join(" "), warning)
    };
    let (dealt, warning) = firsts(&["atom pedvr", "pedvr atom"]);
    let mut dealt: Vec<_> = dealt.split(' ').collect();
    dealt.sort();
    assert_eq!((dealt, &warning[..]), (vec!["atom+far", "atom+near", "pedvr+far", "pedvr+near"], ""));
    let named = ["atom+near pedvr+near", "pedvr+near atom+near", "atom+far pedvr+far", "pedvr+far atom+far"];
    assert_eq!(firsts(&named), ("atom+near pedvr+near atom+far pedvr+far".into(), String::new()));
    assert!(firsts(&named[1..3]).1.contains("each place equally often"));
    assert!(firsts(&["atom pedvr", "atom atom"]).1.contains("number 2 has other trials"));
}

#[test]
fn benchmarks_print_tables_or_metrics_and_draw_figure_5() {
    let lab = Lab::new();
    let (table, _) = lab.succeeds("bench intent --seeds 1");
    assert!(["paper-atom", "pedvr-look-30", "atom-cone-60", "joint", "crosswalk"].iter().all(|it| table.contains(it)));
    for (name, metric) in [
        ("intent", "steady.crosswalk.joint.detected_s"),
        ("noise", "overall.gaze.mean_s"),
        ("flow --seconds 5", "flow.3.walked_m"),
    ] {
        let metrics = rows(&lab.succeeds(&format!("bench {name} --seed 3 --seeds 1 --csv")).0);
        assert!(metrics.iter().all(|row| number(row, "value").is_finite()));
        assert!(metrics.iter().any(|row| row["metric"] == metric && number(row, "value") > 0.0), "{name}");
    }
    assert!(lab.read("bench-noise.svg").contains("Motion only"));
    lab.refuses("bench noise -o figure.png", &["End it in .svg"]);
}

#[test]
fn bench_crowd_gives_its_tick_and_writes_its_crowd() {
    let lab = Lab::new();
    let metrics = rows(&lab.succeeds("bench crowd --agents 70 --threads 2 --seconds 1 --export crowd.json --csv").0);
    assert!(metrics.iter().any(|row| row["metric"] == "tick_ms" && number(row, "value") > 0.0));
    assert_eq!(lab.read("crowd.json").matches("goals").count(), 70);
    lab.refuses("bench crowd --crosswalk --agents 2001", &["1 to 2000"]);
}

#[test]
fn a_scene_file_may_be_2_mb_and_no_more() {
    let lab = Lab::new();
    lab.write("large.toml", "#".repeat(2 << 20));
    lab.succeeds("check large.toml");
    lab.write("large.toml", "#".repeat((2 << 20) + 1));
    lab.refuses("check large.toml", &["large.toml", "over the limit of 2 MB"]);
}

#[test]
fn someone_who_has_left_has_no_rows_and_a_greeting_is_an_event() {
    let lab = Lab::new();
    let states = "state = [{ id = 'stay', do = 'wait', for_s = 1, next = 'gone' }, { id = 'gone', do = 'leave' }]";
    lab.write("own.toml", format!("{states}\n{SCENE}\n[[agent]]\nid = 'bo'\nposition = [5, 5]\nstate = 'stay'"));
    lab.succeeds("simulate own.toml --intent joint --respond --seconds 10 --out out");
    let last_seen = lab.rows("out/agents.csv").into_iter().rfind(|row| row["agent"] == "bo").unwrap();
    assert!((0.95..1.02).contains(&number(&last_seen, "time_s")));
    let events = columns(&lab.rows("out/events.csv"), &["source", "kind", "subject"]);
    for event in ["bo state gone", "bo leave ", "anna engage user", "anna respond_start user", "anna greet user"] {
        assert!(events.contains(&event.into()), "{event} in {events:?}");
    }
}

#[test]
fn f42_atom_joint_runs_on_the_head_where_there_are_no_eyes_and_says_so() {
    let lab = Lab::new();
    lab.succeeds("new study eyes --from atom-joint");
    lab.write("eyes.toml", format!("gaze = 'eyes'\n{}", lab.read("eyes.toml")));
    lab.succeeds("study rehearse eyes.toml --participants 1 --data data");
    let session = |file: &str| lab.rows(&format!("data/eyes/sim-001/session-1/{file}.csv"));
    let pairs: std::collections::BTreeSet<_> = columns(&session("answers"), &["condition"]).into_iter().collect();
    assert_eq!(Vec::from_iter(pairs), ["atom vs pedvr", "joint vs atom", "joint vs pedvr"]);
    assert_eq!(columns(&session("trials"), &["eye_gaze_s"]), ["0"; 13]);
    assert_eq!(columns(&session("session"), &["eye_tracker"]), ["no_headset"]);
    let track = session("trial-01-attempt-1/user");
    assert!(track.iter().all(|row| row["gaze_source"] == "head" && row["gaze_heading_deg"] == row["heading_deg"]));
}

const TWO_AGENTS: &str = "agent = [{ id = 'a', position = [0, 3] }, { id = 'b', position = [1, 3] }]";

#[test]
fn a_users_file_goes_before_the_built_in_of_its_name() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("bundled")).unwrap();
    for name in ["interview", "crosswalk", "sidekick", "bundled/practice"] {
        lab.write(&format!("{name}.toml"), TWO_AGENTS);
        assert!(lab.succeeds(&format!("check {name}")).0.contains("scene with 2 agents"), "{name}");
    }
    lab.succeeds("simulate crosswalk --seconds 0 --out out");
    assert!(lab.rows("out/trial.csv")[0]["scene_file"].ends_with("crosswalk.toml"));

    let step = "[[step]]\ntype = 'trials'\nscenes = ['crosswalk']\nend.after_s = 1\n";
    lab.write("atom.toml", format!("{step}repetitions = 3"));
    assert_eq!(rows(&lab.succeeds("study plan atom --participants 1").0).len(), 3);
    lab.write("tour.toml", "stop = [{ scene = 'crosswalk', for_s = 6 }]");
    assert!(lab.succeeds("check tour").0.contains("1 stops"));
    lab.write("listed.toml", format!("{step}order = 'bundled/paval-orders.csv'"));
    lab.write("bundled/paval-orders.csv", "mine");
    lab.refuses("check listed", &["paval-orders.csv: there is no column"]);
}

#[test]
fn a_mistake_in_a_users_namesake_is_told_and_not_passed_over() {
    let lab = Lab::new();
    for (text, words) in [("title = 'no end", "not valid TOML"), ("gaze = 'street'", "unknown key `gaze`")] {
        lab.write("training-room.toml", text);
        lab.refuses("simulate training-room --out out", &["training-room.toml:1:", words]);
    }
}

#[test]
fn a_file_of_another_kind_is_not_the_scene_or_study_of_its_name() {
    let lab = Lab::new();
    lab.succeeds("new playlist training-room");
    lab.succeeds("new study crossing-flow-room");
    assert!(lab.succeeds("check crossing-flow-room").0.contains("sound study, with 4 trials"));
    lab.succeeds("simulate crossing-flow-room --seconds 0 --out out");
    assert_eq!(lab.rows("out/trial.csv")[0]["scene_file"], "");
    lab.succeeds("new scene atom");
    assert_eq!(rows(&lab.succeeds("study plan atom --participants 1").0).len(), 4);
}

#[test]
fn built_in_files_and_stored_sessions_never_take_a_users_namesake() {
    let lab = Lab::new();
    for name in ["lobby", "interview", "training-room", "standing-agents-room", "crossing-flow-room"] {
        lab.write(&format!("{name}.toml"), "not even TOML");
    }
    lab.succeeds("check gaze-strategies");
    // The tour opens its scenes, the lobby first, before it looks for a headset.
    lab.refuses("demo --xr", &["cannot use a headset"]);
    // This opens `interview` as the program opens its own lobby, by `Scene::built_in`.
    lab.succeeds("bench gaze --seconds 1");
    lab.succeeds("study rehearse atom --participants 1 --data data");
    lab.write("atom.toml", "not even TOML");
    let trial = "data/atom/sim-001/session-1/trial-02-attempt-1";
    lab.succeeds(&format!("simulate {trial} --out again"));
    assert_eq!(lab.rows("again/agents.csv")[0]["agent"], lab.rows(&format!("{trial}/agents.csv"))[0]["agent"]);
    lab.succeeds("study analyze data --out analysis");
}

#[test]
fn a_copy_of_a_built_in_under_its_own_name_passes_check() {
    // `sidekick` is a study and a scene, and `paval` names a file of orders.
    let copies =
        [("study", "sidekick"), ("scene", "sidekick"), ("study", "atom"), ("study", "paval"), ("playlist", "tour")];
    for (kind, name) in copies {
        let lab = Lab::new();
        lab.succeeds(&format!("new {kind} {name} --from {name}"));
        let said = lab.succeeds(&format!("check {name}")).0;
        assert!(said.contains(&format!("is a sound {kind}")), "{said}");
    }
}

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_flags() {
    let lab = Lab::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = lab.succeeds(&format!("completions {shell}")).0;
        assert!(["copresence", "rehearse", "accept-changes"].iter().all(|word| script.contains(word)), "{shell}");
    }
    lab.refuses("completions cmd", &["powershell"]);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_subcommand_and_a_flags_values() {
    let lab = Lab::new();
    lab.write("complete.bash", lab.succeeds("completions bash").0);
    for (before, begun, expected) in [("study", "reh", "rehearse"), ("run --intent", "j", "joint")] {
        let (count, last) = (before.split(' ').count() + 1, before.rsplit(' ').next().unwrap());
        let script = format!(
            "source complete.bash; COMP_WORDS=(copresence {before} {begun}); COMP_CWORD={count}; \
             _copresence copresence {begun} {last}; echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = std::process::Command::new("bash");
        assert_eq!(crate::support::run(bash.args(["-c", &script]).current_dir(lab.path(""))).1.trim(), expected);
    }
}
