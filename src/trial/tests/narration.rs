//! The clips here are missing, so each sentence lasts 0.4 s and 65 ms for each of its letters and its end.

use super::{Film, at};
use base::space::Placement;

const SENTENCE_S: f32 = 0.4 + 0.065 * 50.0;

fn hall(method: &str) -> String {
    let text = ["A", "B", "C"].map(|first| format!("{first}{}.", "a".repeat(47))).join(" ");
    format!(
        "guide = {{ position = [1.2, -1], method = '{method}' }}
        exhibit = [
            {{ id = 'vase', position = [0, 2], heading_deg = 180, commentary = '{text}' }},
            {{ id = 'urn', position = [7, 2], heading_deg = 180, commentary = '{text}' }},
        ]"
    )
}

/// Faces +Z, and walks along x between these times and places.
fn walk(stops: &[(f32, f32)]) -> impl Fn(f32) -> Placement {
    move |time_s| {
        let leg = stops.windows(2).find(|leg| time_s < leg[1].0);
        let x = leg.map_or(stops[stops.len() - 1].1, |leg| {
            leg[0].1 + (leg[1].1 - leg[0].1) * (time_s - leg[0].0) / (leg[1].0 - leg[0].0)
        });
        at(x, 0.3, 0.0)
    }
}

fn words(film: &Film) -> Vec<(f32, &str)> {
    let said = film.events.iter().filter(|(_, event)| event.contains(" speech_") || event.contains(" sentence"));
    said.map(|(time_s, event)| (*time_s, event.trim_start_matches("guide "))).collect()
}

const AWAY_AND_BACK: &[(f32, f32)] =
    &[(0.0, 0.0), (4.0, 0.0), (8.0, -5.0), (13.0, -5.0), (17.0, 0.0), (26.0, 0.0), (30.0, -5.0), (34.0, 0.0)];

#[test]
fn the_guide_breaks_off_at_a_sentences_end_goes_on_from_there_and_says_nothing_twice() {
    let film = Film::of(&hall("paval"), 0, 40, walk(AWAY_AND_BACK));
    let (times_s, kinds): (Vec<_>, Vec<_>) =
        words(&film).into_iter().map(|(time_s, it)| (time_s, it.trim_end_matches(" vase"))).unzip();
    assert_eq!(
        kinds,
        ["speech_start", "sentence", "sentence", "speech_break", "speech_resume", "sentence", "speech_end"]
    );
    // A second for the object of interest to hold, and the wait.
    assert!((times_s[0] - 2.5).abs() < 0.05 && (17.0..19.5).contains(&times_s[4]), "{times_s:?}");
    assert!(
        (times_s[3] - times_s[0] - 2.0 * SENTENCE_S).abs() < 0.03
            && (times_s[6] - times_s[4] - SENTENCE_S).abs() < 0.03
    );
}

#[test]
fn the_same_walk_hears_the_same_words_at_the_same_times_under_every_method_and_in_every_trial() {
    let films =
        ["paval", "frt", "fru", "stand", "paval"].map(|method| Film::of(&hall(method), 0, 23, walk(AWAY_AND_BACK)));
    assert!(films.iter().all(|film| words(film) == words(&films[0])) && words(&films[0]).len() == 7);
    assert!(films[0].agent(0, 4.0).place.position.distance(films[2].agent(0, 4.0).place.position) > 0.1);
}

#[test]
fn someone_who_walks_past_is_not_spoken_to_and_the_next_exhibit_waits_its_turn() {
    assert_eq!(words(&Film::of(&hall("paval"), 0, 10, walk(&[(0.0, -5.0), (10.0, 4.0)]))), []);
    let film = Film::of(&hall("paval"), 0, 9, walk(&[(0.0, 0.0), (2.6, 0.0), (2.61, 7.0)]));
    let said = words(&film);
    assert_eq!(
        said.iter().map(|it| it.1).collect::<Vec<_>>(),
        ["speech_start vase", "sentence vase", "speech_break vase", "speech_start urn"]
    );
    assert!((0.5..1.0).contains(&(said[3].0 - said[2].0)), "{said:?}");
}

#[test]
fn the_guide_points_once_as_it_stands_and_its_gaze_goes_between_user_and_exhibit() {
    let film = Film::of(&hall("paval"), 0, 14, walk(&[(0.0, 0.0)]));
    let points: Vec<_> = film.events.iter().filter(|(_, event)| event == "guide point vase").map(|it| it.0).collect();
    assert!(points.len() == 1 && film.agent(0, points[0] + 0.8).velocity.length() < 0.1, "{points:?}");
    let said = words(&film);
    let looks = |time_s: f32| film.agent(0, time_s).belief.looks_at_user;
    assert!(
        looks(said[0].0 + 0.05)
            && !looks(said[0].0 + 0.8) // it walks on, with its back to the user
            && !looks(points[0] + 0.5)
            && !looks(said[2].0 + 0.5)
            && looks(said[3].0 - 0.1)
            && looks(said[3].0 + 0.4)
    );
    let at_user = (0..100).filter(|step| looks(said[0].0 + *step as f32 * 0.03 * SENTENCE_S)).count();
    assert!((55..85).contains(&at_user), "{at_user}%");
}
