//! Aim, palm, trigger, grip, stick and vibration of both hands.

use anyhow::{Result, ensure};
use glam::Vec2;
use openxr as xr;

use super::profiles::{Control, HANDS, Profile};
use super::{is_tracked, valid_pose};
use base::input::Hand;

pub struct Controllers {
    set: xr::ActionSet,
    trigger: xr::Action<f32>,
    grip: xr::Action<f32>,
    grip_force: xr::Action<f32>,
    stick: xr::Action<xr::Vector2f>,
    pad_click: xr::Action<bool>,
    vibration: xr::Action<xr::Haptic>,
    hands: Vec<Spaces>,
    latest: [Hand; 2],
}

/// Of one hand.
struct Spaces {
    path: xr::Path,
    aim: xr::Space,
    palm: xr::Space,
    /// When one of its buttons last went down.
    pressed_ns: i64,
}

/// Outside these times before a frame, a runtime's time for a press cannot be right.
const PRESSED_BEFORE_NS: std::ops::RangeInclusive<i64> = 0..=2_000_000_000;

/// A runtime that gives no usable time leaves only the moment at which the press was read.
fn press_time_ns(told_ns: i64, display_ns: i64, read_ns: i64) -> i64 {
    // A late frame reads presses that came after it was due.
    let frame_ns = display_ns.max(read_ns);
    if PRESSED_BEFORE_NS.contains(&frame_ns.saturating_sub(told_ns)) { told_ns } else { read_ns }
}

/// The gap between pull and release keeps a trembling finger from clicking twice.
fn is_pulled(was_pulled: bool, travel: f32) -> bool {
    travel > if was_pulled { 0.3 } else { 0.6 }
}

fn is_squeezed(was_squeezed: bool, force: f32) -> bool {
    force > if was_squeezed { 0.15 } else { 0.4 }
}

/// A thumb rests on a trackpad, so that counts only while pressed. A push lasts as long as the press, also if the
/// thumb rolls to the middle, or a teleport would go off early.
fn pad_as_stick(before: Vec2, thumb: Vec2, is_pressed: bool) -> Vec2 {
    if !is_pressed {
        Vec2::ZERO
    } else if thumb.length() <= 0.5 && before.length() > 0.5 {
        before
    } else {
        thumb
    }
}

impl Controllers {
    /// A session takes its sets of actions only once, so any `other` is attached here too.
    pub fn new(session: &xr::Session<xr::Vulkan>, other: Option<&xr::ActionSet>) -> Result<Self> {
        let instance = session.instance();
        let paths = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        let set = instance.create_action_set("main", "Main", 0)?;
        let aim = set.create_action::<xr::Posef>("aim", "Point", &paths)?;
        let palm = set.create_action::<xr::Posef>("palm", "Hand", &paths)?;
        let trigger = set.create_action("trigger", "Select", &paths)?;
        let grip = set.create_action("grip", "Pick up", &paths)?;
        let grip_force = set.create_action("grip_force", "Pick up by squeezing", &paths)?;
        let stick = set.create_action("stick", "Teleport, turn, or move the selection", &paths)?;
        let pad_click = set.create_action("pad_click", "Press the trackpad", &paths)?;
        let vibration = set.create_action("vibration", "Vibrate", &paths)?;
        let suggest = |profile: &Profile| {
            let mut bindings = Vec::new();
            for hand in HANDS {
                for (control, subpath) in profile.controls() {
                    let path = instance.string_to_path(&format!("{hand}{subpath}"))?;
                    bindings.push(match control {
                        Control::Aim => xr::Binding::new(&aim, path),
                        Control::Palm => xr::Binding::new(&palm, path),
                        Control::GripForce => xr::Binding::new(&grip_force, path),
                        Control::Trigger => xr::Binding::new(&trigger, path),
                        Control::Grip => xr::Binding::new(&grip, path),
                        Control::Stick => xr::Binding::new(&stick, path),
                        Control::PadClick => xr::Binding::new(&pad_click, path),
                        Control::Vibration => xr::Binding::new(&vibration, path),
                    });
                }
            }
            instance.suggest_interaction_profile_bindings(instance.string_to_path(&profile.path())?, &bindings)
        };
        // One profile that a runtime rejects must not cost the others.
        let mut profiles = Profile::known_to(instance);
        profiles.retain(|profile| {
            let Err(error) = suggest(profile) else { return true };
            let refusal = format!("the runtime refuses the bindings for {}: {error}", profile.name);
            log::warn!("{refusal}");
            base::console::warn(refusal);
            false
        });
        ensure!(!profiles.is_empty(), "the runtime takes none of their bindings");
        session.attach_action_sets(&[&set].into_iter().chain(other).collect::<Vec<_>>())?;
        let hands = paths.into_iter().map(|path| {
            let space = |action: &xr::Action<xr::Posef>| action.create_space(session, path, xr::Posef::IDENTITY);
            Ok(Spaces { path, aim: space(&aim)?, palm: space(&palm)?, pressed_ns: 0 })
        });
        Ok(Self {
            hands: hands.collect::<Result<_>>()?,
            set,
            trigger,
            grip,
            grip_force,
            stick,
            pad_click,
            vibration,
            latest: Default::default(),
        })
    }

    pub fn sync(&self, session: &xr::Session<xr::Vulkan>, other: Option<&xr::ActionSet>) -> xr::Result<()> {
        session.sync_actions(&[&self.set].into_iter().chain(other).map(Into::into).collect::<Vec<_>>())
    }

    /// `time` is when the frame will be shown.
    pub fn read(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        stage: &xr::Space,
        [time, now]: [xr::Time; 2],
    ) -> xr::Result<[Hand; 2]> {
        for (Spaces { path, aim, palm, pressed_ns }, hand) in self.hands.iter_mut().zip(&mut self.latest) {
            let (stick, click) = (self.stick.state(session, *path)?, self.pad_click.state(session, *path)?);
            let (trigger, grip) = (self.trigger.state(session, *path)?, self.grip.state(session, *path)?);
            let force = self.grip_force.state(session, *path)?;
            let thumb = Vec2::new(stick.current_state.x, stick.current_state.y);
            let aim = aim.locate(stage, time)?;
            let palm = palm.locate(stage, time)?;
            let before = *hand;
            *hand = Hand {
                aim: valid_pose(aim),
                palm: valid_pose(palm),
                is_inferred: valid_pose(aim).is_some() && !is_tracked(aim),
                trigger: is_pulled(before.trigger, trigger.current_state),
                grip: is_pulled(before.grip, grip.current_state) || is_squeezed(before.grip, force.current_state),
                stick: if click.is_active { pad_as_stick(before.stick, thumb, click.current_state) } else { thumb },
                ..Hand::default()
            };
            let changes = [
                trigger.last_change_time,
                if force.is_active { force.last_change_time } else { grip.last_change_time },
                if click.is_active { click.last_change_time } else { stick.last_change_time },
            ];
            if let Some(button) = hand.new_press(&before) {
                *pressed_ns = press_time_ns(changes[button].as_nanos(), time.as_nanos(), now.as_nanos());
            }
            hand.pressed_ago_s = (time.as_nanos().saturating_sub(*pressed_ns) as f64 / 1e9) as f32;
        }
        Ok(self.latest)
    }

    pub fn profile(&self, session: &xr::Session<xr::Vulkan>, hand: usize) -> Option<String> {
        let path =
            session.current_interaction_profile(self.hands[hand].path).ok().filter(|path| *path != xr::Path::NULL)?;
        Some(session.instance().path_to_string(path).ok()?.trim_start_matches("/interaction_profiles/").into())
    }

    pub fn vibrate(&self, session: &xr::Session<xr::Vulkan>, hand: usize, strength: f32) {
        let pulse = xr::HapticVibration::new().amplitude(strength).duration(xr::Duration::from_nanos(20_000_000));
        // A controller that cannot vibrate still works.
        let _ = self.vibration.apply_feedback(session, self.hands[hand].path, &pulse);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    #[test]
    fn a_trackpad_is_pushed_from_its_press_to_its_release() {
        let mut stick = Vec2::ZERO;
        let pushes =
            [(0.9, false), (0.8, true), (0.1, true), (0.7, true), (0.7, false), (0.1, true)].map(|(up, is_pressed)| {
                stick = super::pad_as_stick(stick, Vec2::Y * up, is_pressed);
                stick.y
            });
        assert_eq!(pushes, [0.0, 0.8, 0.8, 0.7, 0.0, 0.1]);
    }

    #[test]
    fn a_press_has_the_runtimes_time_unless_that_cannot_be_right() {
        let told_ns = [9_950_000_000, 0, 10_100_000_000, i64::MIN];
        let taken_ns = told_ns.map(|told_ns| super::press_time_ns(told_ns, 10_000_000_000, 9_970_000_000));
        assert_eq!(taken_ns, [9_950_000_000, 9_970_000_000, 9_970_000_000, 9_970_000_000]);
    }

    #[test]
    fn a_press_keeps_the_runtimes_time_when_the_frame_that_reads_it_is_late() {
        assert_eq!(super::press_time_ns(10_050_000_000, 10_000_000_000, 10_200_000_000), 10_050_000_000);
    }

    #[test]
    fn a_trembling_finger_pulls_once() {
        let mut pulled = false;
        let states = [0.0, 0.55, 0.65, 0.5, 0.7, 0.35, 0.1].map(|travel| {
            pulled = super::is_pulled(pulled, travel);
            pulled
        });
        assert_eq!(states, [false, false, true, true, true, true, false]);
    }
}
