use glam::{Vec2, Vec3, vec3};

use crate::cast::DogModel;
use animation::dog::pose::Pose;
use animation::dog::rig::{HEAD, HIPS, JAW, LIP, Leg, TAIL};
use animation::dog::{Dog, DogMotion, DogRig, Emotion};
use base::space::Placement;

fn rig() -> DogRig {
    DogModel::load().unwrap().rig
}

/// Calls `each` after every frame of a run at this speed and rate of turning.
fn run(rig: &DogRig, [speed_mps, turn_rps, fps]: [f32; 3], mut each: impl FnMut(&Dog, f32)) {
    let (mut dog, mut motion) = (Dog::new(rig, Placement::default()), DogMotion::default());
    for frame in 0..(5.0 * fps) as u32 {
        motion.place.heading_rad += turn_rps / fps;
        motion.velocity = motion.place.forward() * speed_mps.min(4.5 * frame as f32 / fps);
        motion.place.position += motion.velocity / fps;
        dog.advance(rig, &motion, 1.0 / fps);
        each(&dog, frame as f32 / fps);
    }
}

#[test]
fn a_paw_that_is_down_holds_the_ground_and_no_leg_comes_off() {
    let rig = rig();
    for run_at in [[0.3, 0.0, 90.0], [0.8, 0.5, 144.0], [1.3, 0.0, 90.0], [3.0, -1.0, 45.0], [0.0, 2.2, 90.0]] {
        let (mut before, mut steps) = ([None::<Vec3>; 4], 0);
        run(&rig, run_at, |dog, _| {
            let (mut skinning, pose) = (Vec::new(), Pose::solve(&rig, dog));
            dog.write_skinning(&rig, &mut skinning);
            for ((leg, paw), before) in Leg::ALL.into_iter().zip(&dog.gait.paws).zip(&mut before) {
                let [root, _, cannon, foot] = leg.bones();
                let toes = skinning[foot].transform_point3(rig.bind[foot]);
                assert!(toes.distance(skinning[cannon].transform_point3(rig.bind[foot])) < 1e-3);
                assert!(pose.at[root].distance(rig.bind[root]) < 0.11, "{run_at:?}");
                let now = paw.swing_share().is_none().then_some(toes);
                assert!(now.zip(*before).is_none_or(|(now, before)| now.distance(before) < 1e-4), "{run_at:?}");
                assert!(now.is_none_or(|now| (now.y - rig.bind[foot].y).abs() < 1e-4));
                steps += u32::from(std::mem::replace(before, now).is_some() && now.is_none());
            }
        });
        assert!((28..72).contains(&steps), "{steps} steps at {run_at:?}");
    }
}

#[test]
fn a_walk_has_two_or_three_paws_down_and_a_trot_moves_diagonal_pairs() {
    let (rig, mut apart) = (rig(), 0);
    let down = |dog: &Dog| dog.gait.paws.map(|paw| paw.swing_share().is_none());
    run(&rig, [0.6, 0.0, 90.0], |dog, time_s| {
        assert!(time_s < 1.5 || (2..=3).contains(&down(dog).into_iter().filter(|&it| it).count()));
        apart += u32::from(down(dog)[0] != down(dog)[3]);
    });
    assert!(apart > 150);
    run(&rig, [1.6, 0.0, 90.0], |dog, time_s| {
        let [left_hind, left_fore, right_hind, right_fore] = down(dog);
        assert!(time_s < 3.0 || left_hind == right_fore && right_hind == left_fore && !(left_hind && left_fore));
    });
}

fn after(rig: &DogRig, motion: DogMotion, for_s: f32) -> Dog {
    let mut dog = Dog::new(rig, motion.place);
    (0..(for_s * 30.0) as u32).for_each(|_| dog.advance(rig, &motion, 1.0 / 30.0));
    dog
}

#[test]
fn left_alone_it_sits_and_its_head_points_at_what_it_attends_to() {
    let (rig, point) = (rig(), vec3(2.0, 1.6, 1.5));
    let hips_m = |for_s| Pose::solve(&rig, &after(&rig, DogMotion::default(), for_s)).at[HIPS].y;
    assert!(hips_m(2.0) > 0.42 && hips_m(4.0) < 0.2);
    let pose = Pose::solve(&rig, &after(&rig, DogMotion { look_at: Some(point), ..DogMotion::default() }, 1.5));
    let off_rad = (pose.at[LIP] - pose.at[JAW]).angle_between(point - pose.at[HEAD]);
    assert!(off_rad.to_degrees() < 15.0, "{off_rad}");
}

#[test]
fn the_four_expressions_are_as_the_paper_describes_them() {
    let rig = rig();
    let shown = |emotion: Option<Emotion>| {
        let motion = DogMotion { feeling: emotion.map(|it| (it, 0.0)), ..DogMotion::default() };
        let tips: Vec<_> = (0..10)
            .map(|frame| Pose::solve(&rig, &after(&rig, motion, 1.0 + frame as f32 / 30.0)).at[TAIL.end - 1])
            .collect();
        let wag_m = tips.iter().map(|tip| tip.x.abs()).fold(0.0, f32::max);
        (Pose::solve(&rig, &after(&rig, motion, 1.0)).at, tips[0], wag_m)
    };
    let (calm, calm_tip, calm_wag_m) = shown(None);
    let (happy, tip, _) = shown(Some(Emotion::Happy));
    assert!(tip.y > calm_tip.y + 0.1 && happy[LIP].y > happy[HEAD].y + 0.08, "tail up, and muzzle to the sky");
    assert!(shown(Some(Emotion::Surprised)).2 > 2.0 * calm_wag_m, "a wide wag");
    let (confused, tip, _) = shown(Some(Emotion::Confused));
    assert!(confused[HEAD].y < calm[HEAD].y - 0.12 && tip.y < 0.25 && tip.z > -0.3, "head low, tail between the legs");
    let (angry, _, wag_m) = shown(Some(Emotion::Angry));
    assert!(angry[HEAD].y < calm[HEAD].y - 0.12 && angry[HIPS].y > 0.4 && wag_m < 0.01, "low in front, tail stiff");
}

#[test]
fn a_jump_or_a_frame_of_no_length_leaves_it_whole() {
    let (rig, mut skinning) = (rig(), Vec::new());
    let mut dog = Dog::new(&rig, Placement::default());
    let far = DogMotion { place: Placement { position: Vec2::splat(40.0), heading_rad: 2.0 }, ..DogMotion::default() };
    [0.01, 0.0, 9.0].into_iter().for_each(|dt_s| dog.advance(&rig, &far, dt_s));
    dog.write_skinning(&rig, &mut skinning);
    let joints = skinning.iter().zip(rig.bind).map(|(matrix, joint)| matrix.transform_point3(joint));
    assert!(joints.into_iter().all(|joint| joint.distance(vec3(40.0, 0.3, 40.0)) < 0.8));
}
