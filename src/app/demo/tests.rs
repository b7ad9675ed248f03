//! The playlist's reader, the tour and the camera, without drawing.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use proptest::prelude::*;

use super::camera::{FASTEST_DEG_PER_S, SpectatorCamera};
use super::simulated_visitors::SimulatedVisitors;
use super::tour::{Phase, Tour};
use super::{Lesson, Playlist};
use assets::source::{Document, Kind, Source};
use base::input::{PlayArea, UserInput};
use base::space::{Placement, Pose, wrap};
use scene::Polygon;
use scene::testing::scene;
use trial::Trial;

const STEP_S: f64 = 0.1;
const THREE_STOPS: &str = "
[[stop]]
scene = 'bundled/practice'
captions = ['Hello.', { teach = 'teleport' }]
[[stop]]
scene = 'training-room'
for_s = 12
captions = [{ teach = 'teleport' }, { at_s = 5, text = 'Later.' }]
[[stop]]
scene = 'crossing-flow'
for_s = 30";

fn playlist(text: &str) -> anyhow::Result<Playlist> {
    Playlist::from_document(&Document::parse(Source::inline(Kind::Playlist, "day.toml", text))?)
}

/// A stand at which every stop has loaded.
struct Stand {
    tour: Tour,
    time_s: f64,
}

impl Stand {
    fn new(in_headset: bool) -> Self {
        Self { tour: Tour::new(Arc::new(playlist(THREE_STOPS).unwrap()), in_headset), time_s: 0.0 }
    }

    /// Returns the phases that were entered.
    fn run(&mut self, seconds: f64, mut input: impl FnMut(f64) -> UserInput) -> Vec<Phase> {
        let step = |_| {
            self.time_s += STEP_S;
            self.tour.update(&input(self.time_s), STEP_S);
            let phase = self.tour.is_due().then(|| self.tour.next())?;
            self.tour.enter(phase);
            Some(phase)
        };
        (0..(seconds / STEP_S).round() as u32).filter_map(step).collect()
    }

    fn text(&self) -> String {
        self.tour.caption().map(|caption| caption.text).unwrap_or_default()
    }

    fn begin(&mut self) {
        self.run(1.0, unfocused);
        assert_eq!(self.run(3.0, worn), [Phase::Welcome]);
        assert_eq!(self.run(STEP_S, pulling), [Phase::Stop(0)]);
    }
}

fn lying(_: f64) -> UserInput {
    UserInput { head: Pose::facing(Vec3::Y * 0.8, 1.0, 0.0), ..worn(0.0) }
}

fn worn(time_s: f64) -> UserInput {
    let mut input =
        UserInput::standing(Placement { position: Vec2::X * 0.005 * time_s.sin() as f32, heading_rad: 0.0 });
    input.hands[0].aim = Some(input.head);
    input
}

fn pulling(time_s: f64) -> UserInput {
    let mut input = worn(time_s);
    input.hands[0].trigger = true;
    input
}

fn unfocused(time_s: f64) -> UserInput {
    UserInput { focused: false, ..lying(time_s) }
}

#[test]
fn a_visitor_who_touches_nothing_is_shown_every_stop() {
    let mut stand = Stand::new(true);
    assert_eq!(stand.run(35.0, lying), [Phase::Attract(1), Phase::Attract(2), Phase::Attract(1)]);
    let stops = [0, 1, 2].map(Phase::Stop);
    assert_eq!(stand.run(105.0, worn), [&[Phase::Welcome], &stops[..], &[Phase::Farewell, Phase::Stop(0)]].concat());
}

#[test]
fn the_tour_waits_through_a_short_break_and_starts_over_once_the_headset_is_put_down() {
    // Some runtimes tell that it is off, and under others it only lies still.
    for (put_down, after_s) in [(unfocused as fn(f64) -> UserInput, 4.5), (lying, 10.5)] {
        let mut stand = Stand::new(true);
        stand.begin();
        assert_eq!((stand.run(3.0, unfocused), stand.run(1.0, worn)), (vec![], vec![]));
        assert_eq!(stand.text(), "Hello.");
        assert_eq!(stand.run(after_s, put_down), [Phase::Idle, Phase::Attract(1)]);
        stand.begin();
    }
}

#[test]
fn a_bump_to_the_table_or_a_trigger_beside_it_is_no_visitor() {
    let mut stand = Stand::new(true);
    let bumped = |time_s: f64| {
        let mut input = UserInput { hands: pulling(time_s).hands, ..lying(time_s) };
        input.head.position.x = 0.02 * (time_s * 9.0).sin() as f32;
        input
    };
    assert!(stand.run(30.0, bumped).iter().all(|phase| !phase.has_visitor()));
    assert_eq!(Stand::new(false).run(1.0, bumped), [Phase::Welcome]);
}

#[test]
fn a_lesson_stays_until_it_is_learnt_and_is_not_taught_twice() {
    let mut stand = Stand::new(true);
    stand.begin();
    stand.run(10.0, worn);
    assert_eq!(stand.tour.caption().unwrap().lesson, Some(Lesson::Teleport));
    stand.tour.mark_learnt(Lesson::Teleport);
    assert!(stand.text().starts_with('✔'));
    assert_eq!((stand.run(3.0, worn), stand.text()), (vec![Phase::Stop(1)], String::new()));
    stand.run(4.0, worn);
    assert_eq!(stand.text(), "Later.");
    // The next visitor is taught afresh, unless they hold no controller.
    for (hands, entered) in [(worn(0.0).hands, vec![]), (Default::default(), vec![Phase::Stop(1)])] {
        stand.run(5.0, unfocused);
        stand.begin();
        assert_eq!(stand.run(10.0, |time_s| UserInput { hands, ..worn(time_s) }), entered);
    }
}

#[test]
fn the_edge_of_the_real_room_comes_before_any_caption() {
    let mut stand = Stand::new(true);
    stand.begin();
    let texts = [0.0, 0.9].map(|off_m| {
        let middle = Placement { position: Vec2::Y * off_m, heading_rad: 0.0 };
        stand.run(0.5, |time_s| UserInput {
            play_area: Some(PlayArea { middle, size: Vec2::splat(2.0) }),
            ..worn(time_s)
        });
        stand.text()
    });
    assert_eq!(texts, ["Hello.", &stand.tour.playlist.at_the_edge]);
}

#[test]
fn a_stop_that_cannot_be_loaded_is_left_out() {
    let mut stand = Stand::new(true);
    assert!(stand.tour.skip_stop(1));
    stand.begin();
    assert_eq!((stand.run(20.0, worn), &stand.tour.progress()[..]), (vec![Phase::Stop(2)], "2 of 2"));
    assert_eq!([0, 2].map(|stop| stand.tour.skip_stop(stop)), [true, false]);
}

#[test]
fn a_mistake_in_a_playlist_is_shown_at_its_line() {
    let stop = "[[stop]]\nscene = 'training-room'\n";
    for (text, words) in [
        ("title = 'Day'".into(), ["no stop", "day.toml:1"]),
        ("[[stop]]\nfor_s = 5\nscene = 'musuem'".into(), ["did you mean `museum`", "day.toml:3"]),
        (stop.into(), ["nothing ends this stop", "day.toml:2"]),
        (format!("{stop}for_s = nan"), ["out of range", "day.toml:3"]),
        (format!("{stop}for_s = 5\nset.intent = 'atomic'"), ["did you mean `atom`", "day.toml:4"]),
        (format!("{stop}captions = [\n'Hi',\n{{ teach = 'teleprot' }}]"), ["did you mean `teleport`", "day.toml:5"]),
        (format!("{stop}captions = [\n'Hi',\n'']"), ["empty", "day.toml:5"]),
        (format!("{stop}for_s = 9\ncaptions = [{{ at_s = 8, text = 'Hi' }}]"), ["raise `for_s` to 11", "day.toml:4"]),
        (format!("{stop}for_s = 9\nabout = '{}'", "a".repeat(161)), ["shorten it to 160", "day.toml:4"]),
        (format!("{stop}for_s = 9\n").repeat(51), ["the limit is 50", "day.toml:1"]),
    ] {
        let error = playlist(&text).err().unwrap().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn the_camera_keeps_in_front_of_a_wall_and_cuts_after_a_teleport() {
    let wall = [Polygon::rectangle(&Placement { position: Vec2::Y * -2.0, heading_rad: 0.0 }, Vec2::new(9.0, 0.1))];
    let head = |z| UserInput::standing(Placement { position: Vec2::Y * z, heading_rad: 0.0 }).head;
    let mut camera = SpectatorCamera::behind(&head(0.0), &wall);
    assert!((-1.9..-1.0).contains(&camera.pose().position.z));
    camera.follow(&head(8.0), &wall, 0.03);
    assert!((4.0..5.0).contains(&camera.pose().position.z));
}

proptest! {
    #![proptest_config(base::testing::cases(12))]

    #[test]
    fn every_simulated_visitor_is_welcomed_and_begins_at_the_first_stop(seed: u64) {
let mut stand = Stand::new(true);
let mut visitors = SimulatedVisitors::new(seed, 60.0);
        let phases = stand.run(900.0, |time_s| visitors.input(time_s));
        let welcomes: Vec<_> = phases.split(|&phase| phase == Phase::Welcome).skip(1).collect();
        prop_assert!(welcomes.len() == visitors.count && visitors.count > 3);
        prop_assert!(welcomes.iter().filter_map(|after| after.first()).all(|&first| first == Phase::Stop(0)));
    }

    #[test]
    fn a_stop_begins_where_the_visitor_stands_and_faces(x in -2f32..2.0, z in -2f32..2.0, heading_rad in -3.1f32..3.1) {
let scene = scene("user = { position = [3, -5], heading_deg = 70 }");
let feet = Placement { position: Vec2::new(x, z), heading_rad };
        let mut trial = Trial::new(scene.clone(), 0, Default::default());
        trial.locomotion.start_from(&scene, feet);
        let met = trial.tick(&UserInput::standing(feet).moved(&scene.start())).input.head.on_ground();
        prop_assert!(met.matrix().abs_diff_eq(scene.start().matrix(), 1e-4));
    }

    #[test]
    fn the_camera_is_steady_however_the_head_is_thrown_about(headings in prop::collection::vec(-3.2f32..3.2, 30)) {
        let head = |heading_rad| Pose::facing(Vec3::Y * 1.6, heading_rad, heading_rad / 3.0);
let mut camera = SpectatorCamera::behind(&head(0.0), &[]);
let mut turned_rad = 0.0;
        for heading_rad in headings.into_iter().flat_map(|heading_rad| [heading_rad; 10]) {
            let before = camera.pose();
            camera.follow(&head(heading_rad), &[], 1.0 / 30.0);
            let turn_rad = wrap(camera.pose().on_ground().heading_rad - before.on_ground().heading_rad).abs();
            prop_assert!(turn_rad.to_degrees() * 30.0 <= FASTEST_DEG_PER_S + 0.1);
            prop_assert!((camera.pose().forward().y - before.forward().y).abs() < 1e-4);
            turned_rad += turn_rad;
        }
        prop_assert!(turned_rad > 0.1);
    }
}

#[test]
fn the_built_in_tour_takes_about_five_minutes() {
    let playlist = Playlist::from_document(&Playlist::document(Playlist::BUILT_IN.as_ref()).unwrap()).unwrap();
    assert!((4.5..5.5).contains(&(playlist.lasts_s() / 60.0)), "{} s", playlist.lasts_s());
}
