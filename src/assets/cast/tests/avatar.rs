//! The user's own body, driven by made-up tracking.

use glam::{Mat4, Vec3, Vec3Swizzles, vec3};

use super::actor::{Span, TICK_S, skin, vertices, vertices_of};
use super::{Cast, built_in};
use crate::cast::Character;
use animation::{Avatar, Bone, Side};
use base::input::UserInput;
use base::space::Pose;

struct Wearer<'a> {
    character: &'a Character,
    avatar: Avatar,
    input: UserInput,
    calibrated_m: Option<f32>,
}

impl<'a> Wearer<'a> {
    fn new(character: &'a Character, eye_height_m: f32) -> Self {
        let input = UserInput { head: Pose::facing(vec3(3.0, eye_height_m, -2.0), 0.0, 0.0), ..UserInput::default() };
        Wearer { character, avatar: Avatar::new(&character.rig, &input), input, calibrated_m: Some(eye_height_m) }
    }

    fn go(&mut self, seconds: f32, velocity: Vec3) {
        for _ in 0..(seconds / TICK_S).round() as u32 {
            self.input.head.position += velocity * TICK_S;
            self.avatar.follow(&self.character.rig, &self.input, self.calibrated_m, TICK_S);
        }
    }

    fn skinning(&self, with_head: bool) -> Vec<Mat4> {
        let mut skinning = Vec::new();
        self.avatar.write_skinning(&self.character.rig, with_head, &mut skinning);
        skinning
    }

    fn joint(&self, bone: Bone) -> Vec3 {
        self.skinning(true)[bone.index()].transform_point3(self.character.rig.bind_position(bone))
    }

    /// The skin as the user's own eyes get it.
    fn points(&self) -> Vec<Vec3> {
        let skinning = self.skinning(false);
        vertices(self.character).step_by(5).map(|vertex| skin(&skinning, vertex)).collect()
    }
}

pub fn check_avatars(cast: &Cast) {
    for (name, character) in cast {
        let (mut eyes_m, mut hands_m, mut nearest_m) = (Span::EMPTY, Span::EMPTY, Span::EMPTY);
        let shoes = vertices_of(character, &Side::BOTH.map(|side| [Bone::Foot(side), Bone::Toes(side)]).concat());
        for eye_height_m in [1.35, 1.9] {
            let mut wearer = Wearer::new(character, eye_height_m);
            // Standing, walking, backing off, side-stepping, crouching and rising.
            for velocity in [Vec3::ZERO, Vec3::Z * 1.3, -Vec3::Z, Vec3::X * 0.6, Vec3::Y * -0.4, Vec3::Y * 0.4] {
                for part in 0..4 {
                    wearer.go(0.3, velocity);
                    let head = wearer.input.head;
                    if velocity.xz().length() == 0.0 && velocity.y <= 0.0 && part > 0 {
                        eyes_m.see((wearer.joint(Bone::Eye(Side::Left)).y - head.position.y).abs());
                    }
                    for offset in wearer.points().iter().map(|&point| point - head.position) {
                        nearest_m.see(offset.length());
                        let is_clear =
                            offset.length() > 0.3 || offset.angle_between(head.forward()).to_degrees() > 55.0;
                        assert!(is_clear, "{name} is in the user's view at {offset}");
                    }
                    let skinning = wearer.skinning(false);
                    let lowest_m = shoes.iter().map(|vertex| skin(&skinning, vertex).y).fold(f32::INFINITY, f32::min);
                    assert!((-0.025..0.03).contains(&lowest_m), "{name}'s soles are at {lowest_m} m, going {velocity}");
                }
            }
            for side in Side::BOTH {
                let offset = vec3(0.15 * side.sign(), -0.2, 0.24) * eye_height_m;
                let aim = Pose::facing(wearer.input.head.position + offset, 0.2, 0.3);
                wearer.input.hands[side as usize].aim = Some(aim);
                wearer.go(1.0, Vec3::ZERO);
                hands_m.see(wearer.joint(Bone::Finger(side, 2, 0)).distance(aim.position - aim.forward() * 0.1));
            }
            assert!(wearer.joint(Bone::Foot(Side::Left)).xz().distance(wearer.input.head.position.xz()) < 0.4);
        }
        let [eyes_mm, hands_mm, nearest_mm] = [eyes_m.high, hands_m.high, nearest_m.low].map(|m| m * 1e3);
        println!(
            "{name}: avatar's eyes {eyes_mm:.0} mm off, knuckles {hands_mm:.0} mm, nearest skin {nearest_mm:.0} mm"
        );
        assert!(eyes_mm < 30.0 && hands_mm < 60.0 && nearest_mm > 70.0, "{name}");
    }
}

#[test]
fn the_avatar_fits_the_user_holds_the_controllers_and_keeps_out_of_view() {
    check_avatars(built_in());
}

#[test]
fn f52_the_avatars_fist_closes_round_the_grip_pose_wherever_the_runtime_puts_the_aim() {
    for side in Side::BOTH {
        let mut wearer = Wearer::new(&built_in()[0].1, 1.7);
        // As for a handshake: the handle upright, and the wrist behind it.
        let palm = Pose::facing(wearer.input.head.position + vec3(0.2 * side.sign(), -0.4, 0.4), 0.0, 1.57);
        for (tip, pitch_rad) in [(vec3(0.0, 0.02, 0.1), 0.0), (vec3(0.0, 0.15, 0.0), 1.4)] {
            let hand = &mut wearer.input.hands[side as usize];
            (hand.palm, hand.aim) = (Some(palm), Some(Pose::facing(palm.position + tip, 0.0, pitch_rad)));
            wearer.go(1.0, Vec3::ZERO);
            let [index, middle, little] = [1, 2, 4].map(|finger| wearer.joint(Bone::Finger(side, finger, 0)));
            assert!(middle.distance(palm.position) < 0.06, "{}", middle - palm.position);
            assert!((index - little).angle_between(Vec3::Y).to_degrees() < 30.0, "{}", index - little);
            assert!(wearer.joint(Bone::Hand(side)).z < palm.position.z - 0.04);
        }
    }
}

#[test]
fn without_a_calibration_the_avatar_grows_to_the_head_and_takes_a_dip_for_a_crouch() {
    let mut wearer = Wearer { calibrated_m: None, ..Wearer::new(&built_in()[0].1, 1.0) };
    let thigh_m =
        |wearer: &Wearer| wearer.joint(Bone::Thigh(Side::Left)).distance(wearer.joint(Bone::Calf(Side::Left)));
    wearer.go(1.0, Vec3::Y * 0.8);
    wearer.go(3.0, Vec3::ZERO);
    assert!((wearer.joint(Bone::Eye(Side::Left)).y - 1.8).abs() < 0.02);
    let standing_m = thigh_m(&wearer);
    wearer.go(1.0, Vec3::Y * -0.5);
    assert!(thigh_m(&wearer) > 0.98 * standing_m);
}

#[test]
fn the_avatar_goes_while_the_head_is_lost_or_on_the_floor() {
    let mut wearer = Wearer::new(&built_in()[0].1, 1.6);
    for (height_m, is_shown) in [(f32::NAN, false), (0.3, false), (1.6, true)] {
        wearer.input.head.position.y = height_m;
        wearer.go(0.1, Vec3::ZERO);
        assert_eq!(wearer.avatar.is_shown(), is_shown);
    }
    assert!(wearer.skinning(false).iter().all(|matrix| matrix.is_finite()));
}
