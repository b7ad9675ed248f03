//! Items, and the models that they stand on.

use glam::{Quat, Vec2, Vec3};

use super::Visitor;
use base::space::Pose;
use scene::testing::try_scene;

const TABLE: &str = "item = [{ model = 'beer-garden/mug', position = [0, 1], elevation_m = 0.76, heading_deg = 30 }]
obstacle = [
    { polygon = [[-1, 0.8], [1, 0.8], [1, 1.6], [-1, 1.6]], height_m = 0.76 },
    { polygon = [[2, -1], [3, -1], [3, 1], [2, 1]] },
]";
const MUG: Vec3 = Vec3::new(0.0, 0.76, 1.0);
const AT_THE_MUG: Vec3 = Vec3::new(0.0, 0.86, 0.92);

impl Visitor {
    fn reach(&mut self, position: Vec3, pitch_rad: f32) {
        self.input.hands[1].aim = Some(Pose::facing(position, 0.0, pitch_rad));
        self.wait(2);
    }

    fn close(&mut self, trigger: bool, grip: bool, ticks: usize) {
        (self.input.hands[1].trigger, self.input.hands[1].grip) = (trigger, grip);
        self.wait(ticks);
    }

    /// Its base, and its way up.
    fn mug(&self) -> (Vec3, Vec3) {
        let input = &self.samples[self.samples.len() - 1].input;
        let matrix = self.trial.locomotion.instances(input, &self.trial.simulation, 1.0)[0].matrix;
        (matrix.transform_point3(Vec3::ZERO), matrix.transform_vector3(Vec3::Y))
    }
}

#[test]
fn a_mug_follows_the_hand_and_settles_upright_on_what_is_below() {
    for (moved, rests) in [
        (Vec3::new(0.5, 0.4, 0.2), Vec3::new(0.5, 0.76, 1.2)),
        (Vec3::new(0.5, -0.1, 0.2), Vec3::new(0.5, 0.76, 1.2)),
        (Vec3::new(0.5, 0.4, -1.0), Vec3::new(0.5, 0.0, 0.0)),
        (Vec3::new(2.5, 0.4, -1.0), MUG),
    ] {
        let mut visitor = Visitor::new(TABLE, "none");
        visitor.reach(AT_THE_MUG, 0.0);
        visitor.close(false, true, 2);
        visitor.reach(AT_THE_MUG + moved, 0.0);
        assert!(visitor.mug().0.distance(MUG + moved) < 1e-4);
        visitor.reach(AT_THE_MUG + moved, 0.6);
        assert!((visitor.mug().1.angle_between(Vec3::Y) - 0.6).abs() < 1e-3);
        visitor.close(false, false, 90);
        let (base, up) = visitor.mug();
        assert!(base.distance(rests) < 0.04 && (base.y - rests.y).abs() < 2e-3 && up.y > 0.9999, "{base} {up}");
        assert_eq!(visitor.events(), ["pick_up item-1", "put_down item-1"]);
    }
}

#[test]
fn a_trigger_that_holds_a_mug_ends_no_trial_and_one_that_misses_it_does() {
    let mut visitor = Visitor::new(TABLE, "none");
    visitor.reach(AT_THE_MUG, 0.0);
    for (trigger, grip) in [(true, false), (false, true), (true, true), (true, false), (false, false)] {
        visitor.close(trigger, grip, 200);
        assert_eq!(visitor.trial.outcome, None);
    }
    visitor.reach(AT_THE_MUG + Vec3::Y * 0.3, 0.0);
    visitor.close(true, false, 90);
    assert!(visitor.trial.outcome.is_some() && visitor.events().len() == 2);
}

#[test]
fn a_mug_comes_along_on_a_teleport() {
    let mut visitor = Visitor::new(TABLE, "teleport");
    visitor.input.hands[0] =
        base::input::Hand { aim: Some(Pose::facing(AT_THE_MUG, 0.0, 0.0)), grip: true, ..Default::default() };
    visitor.teleport(10.0);
    let jump = visitor.seen().position;
    assert!(jump.y > 4.0 && visitor.mug().0.distance(MUG + Vec3::Z * jump.y) < 1e-3);
}

#[test]
fn a_mouse_drags_a_mug_from_afar_and_never_into_the_table() {
    let mut visitor = Visitor::new(TABLE, "none");
    let eyes = visitor.input.head.position;
    let point_at = |visitor: &mut Visitor, spot: Vec3| {
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, (spot - eyes).normalize());
        (visitor.input.hands[1].aim, visitor.input.hands[1].reach_m) = (Some(Pose { position: eyes, rotation }), 2.0);
        visitor.close(true, false, 5);
    };
    point_at(&mut visitor, MUG + Vec3::Y * 0.1);
    point_at(&mut visitor, Vec3::new(0.2, 0.7, 0.95));
    let (base, up) = visitor.mug();
    assert!(
        Vec2::new(base.x, base.z).distance(Vec2::new(0.2, 0.9)) < 0.1 && (base.y - 0.76).abs() < 2e-3 && up.y > 0.9999,
        "{base}"
    );
}

#[test]
fn in_the_beer_garden_a_mug_goes_back_onto_its_table_and_a_model_fades_the_view() {
    let garden = "place = 'bare'\nmodel = [{ file = 'beer-garden/garden' }]";
    let first = scene::testing::built_in_scene("beer-garden").items[0].pose().position;
    let item =
        format!("item = [{{ model = 'beer-garden/mug', position = [{}, {}], elevation_m = 1.3 }}]", first.x, first.z);
    let start = scene::testing::built_in_scene("beer-garden").user.position;
    let mut visitor = Visitor::new(&format!("{garden}\n{item}\nuser.position = {start}"), "none");
    visitor.reach(first.with_y(1.4) - Vec3::new(start.x, 0.0, start.y), 0.0);
    visitor.close(true, false, 2);
    visitor.close(false, false, 90);
    assert!(visitor.mug().0.distance(first) < 0.01, "{}", visitor.mug().0);
    assert_eq!([first + Vec3::Y * 0.5, first + Vec3::Y * 0.03].map(|head| visitor.brightness(head)), [1.0, 0.0]);
}

#[test]
fn a_bad_item_is_explained() {
    for (item, words) in [
        ("model = 'beer-garden/mugs'", "did you mean `beer-garden/mug`"),
        ("model = 'vehicles/van'", "place it as a [[model]]"),
        ("model = 'beer-garden/mug', elevation_m = -1", "out of range"),
    ] {
        let error = try_scene(&format!("\nitem = [{{ {item}, position = [0, 1] }}]")).unwrap_err().to_string();
        assert!(error.contains("test.toml:2") && error.contains(words), "{error}");
    }
}
