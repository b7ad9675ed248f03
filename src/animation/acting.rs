//! Lays a person's actions over their standing and walking, the later over the earlier.
//!
//! Each layer is a function of the simulation's time, so the frame rate does not change an action.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::action::{Action, Ongoing, TimedAction};
use super::arm::ArmPose;
use super::bone::Side;
use super::clip::Frame;
use super::cue::Cue;
use super::face::Face;
use super::manner::draw;
use super::playback::Clips;
use super::pose::Pose;
use super::rig::Rig;
use super::seat::{self, Sittings};
use super::speech::{Speech, Viseme};
use super::{Motion, gesture, meal};
use base::space::{Placement, heading, wrap};

const WAVE_FOLD_RAD: f32 = 55f32.to_radians();

/// What is added to the way that the gait and the gaze carry the trunk and the head.
#[derive(Clone, Copy, Default)]
pub struct Bearing {
    /// Of the pelvis, in the world.
    pub shift: Vec3,
    pub hip_pitch_rad: f32,
    /// Of the chest.
    pub twist_rad: f32,
    pub lean_rad: f32,
    pub roll_rad: f32,
    /// Of the head.
    pub nod_rad: f32,
    pub tilt_rad: f32,
}

/// An action, with what was decided for it before it began.
struct Part {
    timed: TimedAction,
    seed: u64,
    pointing: Side,
    /// It came about in the scene, and is not in its file.
    is_spontaneous: bool,
}

#[derive(Default)]
pub struct Acting {
    pub time_s: f32,
    pub sittings: Sittings,
    /// Whoever is to drink carries the mug throughout, as it cannot come from nowhere.
    pub has_mug: bool,
    /// How far the arm has yet to rise with a mug that it was just given, from 1 to 0.
    pub taking_mug: f32,
    parts: Vec<Part>,
}

impl Acting {
    pub fn new(home: Placement) -> Acting {
        Acting { sittings: Sittings::new(home), ..Acting::default() }
    }

    pub fn take(&mut self, cue: Cue) {
        let Cue::Perform { mut timed, seed, is_scripted } = cue else { return self.break_off_talk() };
        if let Action::Talk(speech) = &mut timed.action {
            speech.get_or_insert_with(|| Speech::babble(timed.for_s, seed));
        }
        if is_scripted {
            self.sittings.add(&timed);
            self.has_mug |= timed.action == Action::Drink;
        }
        let now_s = self.time_s;
        let is_over = |timed: &TimedAction| timed.at_s < now_s && timed.ongoing(now_s, 0).is_none();
        self.parts.retain(|part| !(part.is_spontaneous && is_over(&part.timed)));
        self.parts.push(Part { timed, seed, pointing: Side::Right, is_spontaneous: !is_scripted });
    }

    fn break_off_talk(&mut self) {
        for Part { timed, .. } in self.parts.iter_mut().filter(|part| part.is_spontaneous) {
            let (Action::Talk(Some(Speech(visemes))), since_s) = (&mut timed.action, self.time_s - timed.at_s) else {
                continue;
            };
            visemes.retain(|(start_s, _)| *start_s < since_s);
            visemes.push((since_s, Viseme::Sil));
            // Any sooner, and a gesture that has just begun would be undone with a jerk.
            timed.for_s = timed.for_s.min(since_s + gesture::CHANGE_S);
        }
    }

    /// When a scene starts over, what came about in it must not come again.
    pub fn set_time(&mut self, time_s: f32) {
        self.parts.retain(|part| !part.is_spontaneous || part.timed.at_s < time_s + 0.1);
        self.time_s = time_s;
    }

    /// A point keeps the arm that it began with, however the person then turns.
    pub fn choose_arms(&mut self, motion: &Motion) {
        for part in self.parts.iter_mut().filter(|part| !self.has_mug && part.timed.at_s >= self.time_s) {
            if let Action::Point(target) = part.timed.action {
                let bearing_rad = wrap(heading(target.xz() - motion.position) - motion.heading_rad);
                part.pointing = if bearing_rad > 0.15 { Side::Left } else { Side::Right };
            }
        }
    }

    pub fn all_ongoing(&self) -> impl Iterator<Item = Ongoing<'_>> {
        self.parts.iter().filter_map(|part| part.timed.ongoing(self.time_s, part.seed))
    }

    pub fn is_conversing(&self) -> bool {
        self.all_ongoing().any(|ongoing| matches!(ongoing.timed.action, Action::Talk(_) | Action::Listen))
    }

    /// `pelvis` is where the gait has it.
    pub fn bearing(&self, rig: &Rig, clips: &Clips, pelvis: Vec3) -> Bearing {
        let mut bearing = self.sittings.bearing(self.time_s, rig, pelvis);
        for ongoing in self.all_ongoing() {
            if let Some(frame) = captured(clips, ongoing).filter(|_| ongoing.timed.action != Action::Wave) {
                frame.turn_chest(ongoing.weight, &mut bearing);
                frame.tip_head(ongoing.weight, &mut bearing);
                continue;
            }
            match ongoing.timed.action {
                Action::Talk(_) => gesture::stress_with_head(ongoing, &mut bearing),
                Action::Listen => gesture::attend(ongoing, &mut bearing),
                Action::Nod => gesture::nod(ongoing, &mut bearing),
                Action::Drink => meal::tip_head(ongoing, &mut bearing),
                _ => {}
            }
        }
        bearing
    }

    pub fn face(&self) -> Face {
        let mut face = Face::default();
        for ongoing in self.all_ongoing() {
            match &ongoing.timed.action {
                Action::Talk(Some(speech)) => {
                    speech.shape(ongoing.since_s, ongoing.timed.for_s, &mut face);
                    gesture::stress_with_brows(ongoing, &mut face);
                }
                Action::Express(expression) => face.pull(expression.muscles(), ongoing.weight),
                Action::Eat => meal::chew(ongoing, &mut face),
                Action::Drink => meal::sip(ongoing, &mut face),
                _ => {}
            }
        }
        face
    }

    /// The trunk, head and legs of `pose` must be set. `level` faces the chest's way, upright.
    pub fn arm(&self, pose: &Pose, clips: &Clips, side: Side, level: Quat, mut arm: ArmPose) -> ArmPose {
        let seated = self.sittings.seated(self.time_s);
        if seated > 0.0 {
            arm = arm.lerp(seat::hand_on_thigh(pose, side, level), seated);
        }
        let holds_mug = self.has_mug && side == meal::MUG_HAND;
        if holds_mug {
            arm = meal::hold_mug(pose, level).lerp(arm, super::curve::ease(0.0, 1.0, self.taking_mug));
        }
        for part in &self.parts {
            let Some(ongoing) = part.timed.ongoing(self.time_s, part.seed) else { continue };
            let wanted = match ongoing.timed.action {
                Action::Drink if holds_mug => meal::drink(pose, ongoing, level),
                _ if holds_mug => continue,
                Action::Talk(_) => gesture::talk(pose, ongoing, side, level, arm),
                Action::Listen if !self.has_mug => gesture::fold_hands(pose, side, level).lerp(arm, seated),
                Action::Wave if side == Side::Right => gesture::wave(pose, ongoing, level),
                Action::Point(target) if side == part.pointing => gesture::point(pose, side, level, target, arm),
                Action::Eat if side == meal::FOOD_HAND => meal::eat(pose, ongoing, level),
                _ => continue,
            };
            // Talk and listening were captured standing: seated, those hands would hang through the lap.
            let standing = if ongoing.timed.action == Action::Wave { 1.0 } else { 1.0 - seated };
            let with_clip = |frame: Frame| wanted.lerp(frame.arm(pose.rig, side, level), standing);
            let frame = captured(clips, ongoing);
            arm = arm.lerp(frame.map_or(wanted, with_clip), ongoing.weight);
            // The captured waves are high, and an arm that stayed long on its way up would look stiff.
            if frame.is_some() && ongoing.timed.action == Action::Wave {
                arm.elbow_rad += WAVE_FOLD_RAD * 4.0 * ongoing.weight * (1.0 - ongoing.weight);
            }
        }
        arm
    }
}

/// The action's clip at this moment, if it has one.
fn captured(clips: &Clips, ongoing: Ongoing) -> Option<Frame> {
    let clip = match ongoing.timed.action {
        Action::Wave => return Some(clips.wave.as_ref()?.sample(ongoing.since_s)),
        Action::Listen => clips.listen.as_ref()?,
        Action::Talk(_) => clips.talks.get((draw(ongoing.seed, 4) * clips.talks.len() as f32) as usize)?,
        _ => return None,
    };
    Some(clip.sample(ongoing.since_s + draw(ongoing.seed, 5) * clip.length_s()))
}
