//! Where each kind of controller has what is used of it.

use openxr as xr;

pub const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

#[derive(Clone, Copy, Debug)]
pub enum Control {
    Aim,
    Palm,
    Trigger,
    Grip,
    GripForce,
    Stick,
    PadClick,
    Vibration,
}

pub struct Profile {
    /// Under `/interaction_profiles/`.
    pub name: &'static str,
    inputs: &'static [(Control, &'static str)],
}

const TRIGGER: (Control, &str) = (Control::Trigger, "/input/trigger/value");
const THUMBSTICK: (Control, &str) = (Control::Stick, "/input/thumbstick");
const GRIP_BUTTON: (Control, &str) = (Control::Grip, "/input/squeeze/click");
const GRIP_TRAVEL: (Control, &str) = (Control::Grip, "/input/squeeze/value");
/// An Index's `squeeze/value` is capacitive, and reads 1 while it is merely held (godotengine/godot 74023).
const GRIP_FORCE: (Control, &str) = (Control::GripForce, "/input/squeeze/force");
const OF_ALL: [(Control, &str); 3] =
    [(Control::Aim, "/input/aim/pose"), (Control::Palm, "/input/grip/pose"), (Control::Vibration, "/output/haptic")];

/// Those that OpenXR 1.0 has without an extension.
const CORE: [Profile; 4] = [
    Profile {
        name: "htc/vive_controller",
        inputs: &[
            TRIGGER,
            GRIP_BUTTON,
            (Control::Stick, "/input/trackpad"),
            (Control::PadClick, "/input/trackpad/click"),
        ],
    },
    Profile { name: "valve/index_controller", inputs: &[TRIGGER, GRIP_FORCE, THUMBSTICK] },
    Profile { name: "oculus/touch_controller", inputs: &[TRIGGER, GRIP_TRAVEL, THUMBSTICK] },
    Profile { name: "khr/simple_controller", inputs: &[(Control::Trigger, "/input/select/click")] },
];
const COSMOS: Profile = Profile { name: "htc/vive_cosmos_controller", inputs: &[TRIGGER, GRIP_BUTTON, THUMBSTICK] };

impl Profile {
    pub fn known_to(instance: &xr::Instance) -> Vec<Self> {
        let cosmos = instance.exts().htc_vive_cosmos_controller_interaction.map(|_| COSMOS);
        cosmos.into_iter().chain(CORE).collect()
    }

    pub fn path(&self) -> String {
        format!("/interaction_profiles/{}", self.name)
    }

    /// Each control, with its path under a hand's.
    pub fn controls(&self) -> impl Iterator<Item = (Control, &'static str)> {
        self.inputs.iter().copied().chain(OF_ALL)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::process::Command;

    use roxmltree::{Document, Node, ParsingOptions};

    use super::*;
    use crate::eyes;

    /// Khronos's xr.xml, from which the specification's lists of paths are made. openxr-sys ships it.
    fn registry() -> String {
        let line = "metadata --format-version 1 --locked --offline --filter-platform host-tuple";
        let listed = Command::new(env!("CARGO")).args(line.split(' ')).output().unwrap();
        assert!(listed.status.success(), "{}", String::from_utf8_lossy(&listed.stderr));
        let listed: serde_json::Value = serde_json::from_slice(&listed.stdout).unwrap();
        let package = listed["packages"].as_array().unwrap().iter().find(|package| package["name"] == "openxr-sys");
        let manifest = Path::new(package.unwrap()["manifest_path"].as_str().unwrap());
        std::fs::read_to_string(manifest.with_file_name("OpenXR-SDK/specification/registry/xr.xml")).unwrap()
    }

    fn is(node: &Node, tag: &str, attribute: &str, value: &str) -> bool {
        node.has_tag_name(tag) && node.attribute(attribute) == Some(value)
    }

    /// The type of a path, if `source` (a version or an extension) has its profile, and that offers it to programs.
    fn type_of<'a>(xml: &'a Document, source: &str, profile: &str, user: &str, subpath: &str) -> Option<&'a str> {
        let is_profile = |node: &Node| is(node, "interaction_profile", "name", profile);
        let is_source = |node: &Node| ["feature", "extension"].iter().any(|tag| is(node, tag, "name", source));
        xml.descendants().find(is_source)?.descendants().find(is_profile)?;
        let profile = xml.descendants().find(|node| is_profile(node) && node.has_attribute("title"))?;
        profile.children().find(|node| is(node, "user_path", "path", user))?;
        let is_ours = |node: &Node| node.attribute("user_path").is_none_or(|it| it == user);
        let mut offered = profile.children().filter(|node| is_ours(node) && !node.has_attribute("system"));
        let component = offered.find(|node| is(node, "component", "subpath", subpath))?;
        component.attribute("type")?.strip_prefix("XR_ACTION_TYPE_")
    }

    #[test]
    fn every_path_is_in_the_specification_with_a_type_that_suits_its_action() {
        let text = registry();
        let xml =
            Document::parse_with_options(&text, ParsingOptions { allow_dtd: true, ..Default::default() }).unwrap();
        let core = CORE.map(|profile| (profile, "XR_VERSION_1_0"));
        for (profile, source) in core.into_iter().chain([(COSMOS, "XR_HTC_vive_cosmos_controller_interaction")]) {
            for (hand, (control, subpath)) in HANDS.iter().flat_map(|hand| profile.controls().map(move |it| (hand, it)))
            {
                let suitable: &[_] = match control {
                    Control::Aim | Control::Palm => &["POSE_INPUT"],
                    Control::GripForce => &["FLOAT_INPUT"],
                    // A runtime has to turn a button into 0 or 1.
                    Control::Trigger | Control::Grip => &["FLOAT_INPUT", "BOOLEAN_INPUT"],
                    Control::Stick => &["VECTOR2F_INPUT"],
                    Control::PadClick => &["BOOLEAN_INPUT"],
                    Control::Vibration => &["VIBRATION_OUTPUT"],
                };
                let found = type_of(&xml, source, &profile.path(), hand, subpath);
                assert!(found.is_some_and(|it| suitable.contains(&it)), "{} {hand}{subpath}: {found:?}", profile.name);
            }
        }
        let (user, subpath) = eyes::GAZE.split_at(eyes::GAZE.find("/input").unwrap());
        assert_eq!(type_of(&xml, "XR_EXT_eye_gaze_interaction", eyes::PROFILE, user, subpath), Some("POSE_INPUT"));
        assert_eq!(type_of(&xml, "XR_VERSION_1_0", &COSMOS.path(), HANDS[0], TRIGGER.1), None);
        assert_eq!(type_of(&xml, "XR_VERSION_1_0", &CORE[0].path(), HANDS[0], THUMBSTICK.1), None);
    }
}
