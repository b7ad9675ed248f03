//! `doctor` on a machine with no headset. tests/headset/doctor.rs has one.

use crate::support::{Lab, run};

fn finding<'a>(out: &'a str, check: &str) -> &'a str {
    out.lines().find_map(|line| line.strip_prefix(check)).unwrap_or_else(|| panic!("no `{check}` in:\n{out}")).trim()
}

#[test]
fn without_a_runtime_it_fails_with_a_remedy_checks_the_rest_and_keeps_a_log() {
    let lab = Lab::new();
    let (code, out, err) = run(&mut lab.command("doctor --data new/data"));
    assert!(code == Some(1) && err.contains("not ready"), "{out}{err}");
    let failure =
        ["Loader", "Runtime"].map(|check| finding(&out, check)).into_iter().find(|it| it.starts_with("FAILED"));
    assert!(failure.is_some_and(|failure| failure.contains("SteamVR")), "{out}");
    assert!(finding(&out, "Controllers").ends_with("not checked") && !finding(&out, "GPU").starts_with('-'), "{out}");
    assert!(finding(&out, "Data folder").starts_with("ok") && !lab.path("new").exists(), "{out}");
    let log = std::fs::read_to_string(finding(&out, "The log for bug reports is")).unwrap();
    assert!(log.contains(env!("CARGO_PKG_VERSION")) && log.contains("FAILED"), "{log}");
}

#[test]
fn a_data_folder_that_is_unwritable_or_synchronised_is_pointed_out() {
    let lab = Lab::new();
    lab.write("file", "");
    for (data, words) in [("file/data", "FAILED  cannot write to"), ("OneDrive/data", "seems to be synchronised")] {
        let (_, out, _) = run(&mut lab.command(&format!("doctor --data {data}")));
        assert!(finding(&out, "Data folder").contains(words), "{out}");
    }
}
