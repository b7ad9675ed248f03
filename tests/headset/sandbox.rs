//! Starts the running test again inside `tools/xr-sandbox`.

use std::env;
use std::path::Path;
use std::process::Command;

/// Set inside the sandbox.
const INSIDE: &str = "COPRESENCE_IN_SANDBOX";

/// Returns true inside the sandbox. Outside, it runs the test inside and returns false.
pub fn in_sandbox() -> bool {
    in_sandbox_with(None)
}

/// The test can read `folder` there too.
pub fn in_sandbox_with(folder: Option<&Path>) -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    let thread = std::thread::current();
    let test = thread.name().expect("the harness names a test's thread after it");
    let program = Path::new(env!("CARGO_BIN_EXE_copresence"));
    let shown =
        ["COPRESENCE_SHOTS", "COPRESENCE_HOME"].into_iter().filter_map(env::var_os).chain(folder.map(Into::into));
    let own_program = env::current_exe().unwrap();
    let built = [program.parent().unwrap(), own_program.parent().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR"))];
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/xr-sandbox"))
        .args(["run", "--"])
        .arg(&own_program)
        .args([test, "--exact", "--ignored", "--nocapture"])
        .env(INSIDE, "1")
        .env("XR_SANDBOX_VALIDATE", "1")
        .env("XR_SANDBOX_BIND", env::join_paths(shown.chain(built.map(Into::into))).unwrap())
        .env("TMPDIR", "/tmp")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    println!("{said}{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && has_passed_one(&said), "`{test}` did not pass in the sandbox");
    false
}

/// A harness that finds no test of the name ends well too.
fn has_passed_one(said: &str) -> bool {
    said.lines().any(|line| line.starts_with("test result: ok. 1 passed;"))
}

#[test]
fn a_name_that_matches_no_test_does_not_count_as_a_pass() {
    let output = Command::new(env::current_exe().unwrap()).args(["no_such_test", "--exact"]).output().unwrap();
    assert!(output.status.success() && !has_passed_one(&String::from_utf8_lossy(&output.stdout)));
}
