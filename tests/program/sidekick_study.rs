//! The study `sidekick`, from a rehearsal to its report.

use crate::support::{Lab, columns, number};

#[test]
fn each_recognition_is_answered_once_and_the_report_counts_the_matches() {
    let lab = Lab::new();
    lab.succeeds("study rehearse sidekick --participants 2 --data data");
    let session = "data/sidekick/sim-002/session-1";
    let answers: Vec<_> =
        lab.rows(&format!("{session}/answers.csv")).into_iter().filter(|row| row["item"] == "meant").collect();
    let events = lab.rows(&format!("{session}/trial-01-attempt-1/events.csv"));
    let events: Vec<_> = events.iter().filter(|row| row["source"] == "sidekick" && row["kind"] == "intent").collect();
    assert!(events.len() > 5 && events.len() == answers.len());
    for ((event, answer), about) in
        events.iter().zip(&answers).zip(columns(&answers, &["recognised", "recognised_target"]))
    {
        assert!(event["subject"].starts_with(&about) && number(event, "time_s") == number(answer, "reaction_s"));
        let meant = ["attack", "flee", "open", "avoid", "none"][number(answer, "value") as usize - 1];
        assert_eq!(answer["matches"] == "1", answer["recognised"] == meant);
    }

    lab.succeeds("study analyze data --out report");
    let marks = columns(&lab.rows("report/answers.csv"), &["matches"]);
    let [misses, matches] = ["0", "1"].map(|mark| marks.iter().filter(|it| *it == mark).count());
    let total = format!("<td>Total</td><td>{}</td><td>{matches}</td>", misses + matches);
    assert!(matches > 0 && misses > matches && lab.read("report/report.html").contains(&total), "{total}");
    assert!(lab.read("report/codebook.csv").contains("5 = None of these"));
}
