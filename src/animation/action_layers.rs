//! Lays a person's actions over their standing and walking, the later over the earlier.
//!
//! Each layer is a function of the simulation's time, so the frame rate does not change an action.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec3Swizzles};

use super::action::{Action, ActiveAction, TimedAction};
use super::arm::ArmPose;
use super::bone::{Bone, Side};
use super::clip::ClipFrame;
use super::clip_player::Clips;
use super::cue::Cue;
use super::face::Face;
use super::held::HeldItem;
use super::performance::{Performance, PerformedFrame};
use super::pose::Pose;
use super::posture::PostureOffset;
use super::random::hash_to_unit;
use super::rig::Rig;
use super::seat::{self, SeatState};
use super::speech::{Speech, Viseme};
use super::{Motion, eating, gesture, stance};
use base::space::{Placement, heading, wrap};

const WAVE_FOLD_RAD: f32 = 55f32.to_radians();
/// An action that is replaced fades only once the next has come on.
const HAND_OVER_S: f32 = 0.6;

/// An action, with what was decided for it before it began.
struct ActionLayer {
    timed: TimedAction,
    seed: u64,
    pointing: Side,
    /// It came about in the scene, and is not in its file.
    is_spontaneous: bool,
}

/// What a body is not to add of its own accord.
#[derive(Clone, Copy, Default)]
pub struct SwitchedOff {
    /// While it listens.
    pub nods: bool,
    /// Of the hands, while it talks or listens.
    pub gestures: bool,
    pub blinks: bool,
}

/// A clip that is being played.
pub struct Played {
    pub frame: PerformedFrame,
    pub weight: f32,
    pub is_whole_body: bool,
}

/// All of one person's actions: past, under way and still to come.
#[derive(Default)]
pub struct ActionLayers {
    pub time_s: f32,
    pub seat: SeatState,
    /// Whoever is to drink carries the mug throughout, as it cannot come from nowhere.
    pub has_mug: bool,
    /// How far the arm has yet to rise with a mug that it was just given, from 1 to 0.
    pub taking_mug: f32,
    /// Those that the simulation has had them begin, from this mug.
    pub simulated_sips: u8,
    pub switched_off: SwitchedOff,
    /// What an [`Action::Clip`] refers to.
    pub performances: Vec<Arc<Performance>>,
    layers: Vec<ActionLayer>,
}

impl ActionLayers {
    pub fn new(home: Placement) -> ActionLayers {
        ActionLayers { seat: SeatState::new(home), ..ActionLayers::default() }
    }

    pub fn cue(&mut self, cue: Cue) {
        let Cue::Perform { mut timed, seed, is_scripted } = cue else { return self.break_off_talk() };
        if let Action::Talk(speech) = &mut timed.action {
            speech.get_or_insert_with(|| Speech::babble(timed.for_s, seed));
        }
        if is_scripted {
            self.seat.add(&timed);
            self.has_mug |= timed.action == Action::Drink;
        }
        let now_s = self.time_s;
        let is_over = |timed: &TimedAction| timed.at_s < now_s && timed.active(now_s, 0).is_none();
        self.layers.retain(|layer| !(layer.is_spontaneous && is_over(&layer.timed)));
        // A clip, or an expression by a rule, ends the one before it. Whoever talks no longer listens.
        for ActionLayer { timed: earlier, .. } in self.layers.iter_mut().filter(|layer| layer.is_spontaneous) {
            if let (Action::Clip { .. }, Action::Clip { .. })
            | (Action::Express(_), Action::Express(_))
            | (Action::Listen, Action::Talk(_)) = (&earlier.action, &timed.action)
            {
                earlier.for_s = earlier.for_s.min(timed.at_s + HAND_OVER_S - earlier.at_s);
            }
        }
        self.layers.push(ActionLayer { timed, seed, pointing: Side::Right, is_spontaneous: !is_scripted });
    }

    fn break_off_talk(&mut self) {
        for ActionLayer { timed, .. } in self.layers.iter_mut().filter(|layer| layer.is_spontaneous) {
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
        self.layers.retain(|layer| !layer.is_spontaneous || layer.timed.at_s < time_s + 0.1);
        self.time_s = time_s;
    }

    /// A point keeps the arm that it began with, however the person then turns.
    pub fn choose_arms(&mut self, motion: &Motion) {
        for layer in self.layers.iter_mut().filter(|layer| !self.has_mug && layer.timed.at_s >= self.time_s) {
            if let Action::Point(target) = layer.timed.action {
                let bearing_rad = wrap(heading(target.xz() - motion.position) - motion.heading_rad);
                layer.pointing = if bearing_rad > 0.15 { Side::Left } else { Side::Right };
            }
        }
    }

    pub fn active_actions(&self) -> impl Iterator<Item = ActiveAction<'_>> {
        self.layers.iter().filter_map(|layer| layer.timed.active(self.time_s, layer.seed))
    }

    pub fn is_conversing(&self) -> bool {
        self.active_actions().any(|active| matches!(active.timed.action, Action::Talk(_) | Action::Listen))
    }

    /// Of all the actions of one kind together.
    pub fn weight_of(&self, action: &Action) -> f32 {
        self.active_actions().filter(|active| active.timed.action == *action).map(|active| active.weight).sum()
    }

    /// From 0 to 1 while no action needs an arm.
    pub fn idleness(&self) -> f32 {
        let busy = self.active_actions().filter(|active| active.timed.action.needs_an_arm());
        busy.map(|active| 1.0 - active.weight).product()
    }

    /// From 1 for a full mug to 0.
    pub fn mug_level(&self) -> f32 {
        let is_sip = |layer: &&ActionLayer| layer.timed.action == Action::Drink && layer.timed.at_s < self.time_s;
        let scripted = self.layers.iter().filter(|layer| !layer.is_spontaneous).filter(is_sip);
        let sips = scripted.fold(self.simulated_sips, |sips, _| eating::after_a_sip(sips));
        let sipping = self.active_actions().filter(|active| active.timed.action == Action::Drink).last();
        let drunk = f32::from(sips) - sipping.map_or(0.0, |active| 1.0 - eating::swallowed(active));
        (1.0 - drunk / f32::from(eating::SIPS_A_MUG)).clamp(0.0, 1.0)
    }

    fn play(&self, active: ActiveAction, rig: &Rig, place: &Placement) -> Option<Played> {
        let Action::Clip { index, is_whole_body } = active.timed.action else { return None };
        let frame = self.performances.get(index)?.sample(rig, place, active.since_s, active.timed.for_s);
        Some(Played { frame, weight: active.weight, is_whole_body })
    }

    /// For someone at `place`, the later over the earlier.
    pub fn played(&self, rig: &Rig, place: &Placement) -> Vec<Played> {
        if self.performances.is_empty() {
            return Vec::new();
        }
        self.active_actions().filter_map(|active| self.play(active, rig, place)).collect()
    }

    /// `pelvis` is where the gait has it.
    pub fn posture(&self, rig: &Rig, clips: &Clips, pelvis: Vec3) -> PostureOffset {
        let mut posture = self.seat.posture(self.time_s, rig, pelvis);
        for active in self.active_actions() {
            // A captured listener nods too.
            let is_still = self.switched_off.nods && active.timed.action == Action::Listen;
            if let Some(frame) = captured(clips, active).filter(|_| active.timed.action != Action::Wave && !is_still) {
                frame.turn_chest(active.weight, &mut posture);
                frame.tip_head(active.weight, &mut posture);
                continue;
            }
            match active.timed.action {
                Action::Talk(_) => gesture::stress_with_head(active, &mut posture),
                Action::Listen => gesture::attend(active, !is_still, &mut posture),
                Action::Nod => gesture::nod(active, &mut posture),
                Action::Drink => eating::tip_head(active, &mut posture),
                Action::Gesture(gesture) => gesture.add_posture(active, &mut posture),
                _ => {}
            }
        }
        posture
    }

    pub fn face(&self, rig: &Rig) -> Face {
        let mut face = Face::AT_REST;
        let mut actions: Vec<_> = self.active_actions().collect();
        actions.sort_by(|one, other| one.timed.at_s.total_cmp(&other.timed.at_s));
        for active in &actions {
            if let Action::Express(expression) = active.timed.action {
                face.show(rig, expression, active.weight);
            }
        }
        for active in actions {
            if matches!(active.timed.action, Action::Talk(_) | Action::Eat | Action::Drink) {
                face.make_way_for_speech(active.weight);
            }
            match &active.timed.action {
                Action::Talk(Some(speech)) => {
                    speech.shape(active.since_s, active.timed.for_s, &mut face);
                    gesture::stress_with_brows(active, &mut face);
                }
                Action::Gesture(gesture) => gesture.add_face(active, &mut face),
                Action::Eat => eating::chew(active, &mut face),
                Action::Drink => eating::sip(active, &mut face),
                _ => {}
            }
        }
        face
    }

    /// The trunk, head and legs of `pose` must be set. `level` faces the chest's way, upright.
    pub fn arm(&self, pose: &Pose, clips: &Clips, side: Side, level: Quat, mut arm: ArmPose) -> ArmPose {
        let seated = self.seat.seated(self.time_s);
        if seated > 0.0 {
            arm = arm.lerp(seat::hand_on_thigh(pose, side, level), seated);
        }
        let holds_mug = self.has_mug && side == HeldItem::Mug.hand();
        if holds_mug {
            arm = eating::hold_mug(pose, level).lerp(arm, super::math::ease(0.0, 1.0, self.taking_mug));
        }
        for layer in &self.layers {
            let Some(active) = layer.timed.active(self.time_s, layer.seed) else { continue };
            let wanted = match active.timed.action {
                Action::Drink if holds_mug => eating::drink(pose, active, level),
                _ if holds_mug => continue,
                Action::Talk(_) | Action::Listen if self.switched_off.gestures => continue,
                Action::Talk(_) => gesture::talk(pose, active, side, level, arm),
                Action::Listen if !self.has_mug => stance::fold_hands(pose, side, level).lerp(arm, seated),
                Action::Wave if side == Side::Right => gesture::wave(pose, active, level),
                Action::Point(target) if side == layer.pointing => gesture::point(pose, side, level, target, arm),
                Action::Eat if side == HeldItem::Roll.hand() => eating::eat(pose, active, level),
                Action::Gesture(gesture) if let Some(wanted) = gesture.arm(pose, active, side, level) => wanted,
                Action::Clip { .. } if let Some(played) = self.play(active, pose.rig, &Placement::default()) => {
                    played.frame.arm(pose.rig, side, pose.rotation(Bone::Spine2))
                }
                _ => continue,
            };
            // Talk and listening were captured standing: seated, those hands would hang through the lap.
            let standing = if active.timed.action == Action::Wave { 1.0 } else { 1.0 - seated };
            let with_clip = |frame: ClipFrame| wanted.lerp(frame.arm(pose.rig, side, level), standing);
            let frame = captured(clips, active);
            arm = arm.lerp(frame.map_or(wanted, with_clip), active.weight);
            // The captured waves are high, and an arm that stayed long on its way up would look stiff.
            if frame.is_some() && active.timed.action == Action::Wave {
                arm.elbow_rad += WAVE_FOLD_RAD * 4.0 * active.weight * (1.0 - active.weight);
            }
        }
        arm
    }
}

/// The action's clip at this moment, if it has one.
fn captured(clips: &Clips, active: ActiveAction) -> Option<ClipFrame> {
    let clip = match active.timed.action {
        Action::Wave => return Some(clips.wave.as_ref()?.sample(active.since_s)),
        Action::Listen => clips.listen.as_ref()?,
        Action::Talk(_) => clips.talks.get((hash_to_unit(active.seed, 4) * clips.talks.len() as f32) as usize)?,
        _ => return None,
    };
    Some(clip.sample(active.since_s + hash_to_unit(active.seed, 5) * clip.length_s()))
}
