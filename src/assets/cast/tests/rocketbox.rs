//! The same demands of Microsoft's avatars, which the repository does not hold.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{
    acting, avatar, built_in, clips, empty_library, faces, load_all, loading, looking, refusal, standing, walking,
};
use crate::cast::clips::MotionSet;
use crate::cast::{Character, Surface};

struct Imported {
    cast: Vec<(String, Character)>,
    default_cast: Vec<String>,
    said: Vec<String>,
    motion: MotionSet,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/rocketbox")
}

static IMPORTED: LazyLock<Imported> = LazyLock::new(|| {
    let (home, mut library) = empty_library();
    let mut said = Vec::new();
    let names = library.import(&folder(), &mut |line| said.push(line.into())).unwrap();
    // The talking clips are not among the files here, so a presenter's gestures stand in for them.
    let talk = home.path().join("f_gestic_talk_neutral_01.max.fbx");
    let clips = folder().join("library/Assets/Animations/all_animations_max_motextr_static");
    std::fs::copy(clips.join("f_gestic_presentation_right_01.max.fbx"), &talk).unwrap();
    library.import(&talk, &mut |_| {}).unwrap();
    library.use_imported().unwrap();
    let motion = library.motion_set(&library.clips()).unwrap();
    Imported { cast: load_all(&library, names), default_cast: library.default_cast(), said, motion }
});

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn every_avatar_is_imported_and_every_unused_clip_skipped() {
    let Imported { cast, default_cast, said, .. } = &*IMPORTED;
    loading::check_meshes(cast);
    for name in ["Female_Adult_02", "Female_Adult_02_facial", "Female_Adult_10", "rb_female_adult_10"] {
        let (_, character) = cast.iter().find(|(found, _)| found == name).expect(name);
        assert!(character.parts.iter().any(|part| part.material.surface == Surface::Hair && part.material.cutout));
    }
    assert!(cast.iter().any(|(name, _)| name == "Male_Child_01"));
    assert!(default_cast.iter().all(|name| !name.contains("Child") && !name.contains("facial")));
    for line in said.iter().filter(|line| line.starts_with("skipped")) {
        assert!(line.contains("animation clip") || line.contains("converted"), "{line}");
    }
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn draco_avatars_and_clips_are_refused_with_the_cause() {
    let (_home, library) = empty_library();
    for (file, cause) in [
        ("Female_Adult_02.draco.glb", "Draco"),
        ("f_walk_neutral_01.glb", "no skinned mesh"),
        ("f_wave_01.meshopt.glb", "no skinned mesh"),
    ] {
        let message = refusal(library.load(folder().join("gltf/converted").join(file).to_str().unwrap()));
        assert!(message.contains(file) && message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_stand_look_and_blink() {
    standing::check_posture(&IMPORTED.cast);
    looking::check_convergence(&IMPORTED.cast);
    looking::check_pupils(&IMPORTED.cast);
    looking::check_blinking(&IMPORTED.cast);
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_walk_at_every_speed() {
    walking::check_speeds(&IMPORTED.cast, &MotionSet::default());
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_turn_and_side_step() {
    walking::check_manoeuvres(&IMPORTED.cast, &MotionSet::default());
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_weave_through_a_crowd() {
    walking::check_weaving(&IMPORTED.cast, &MotionSet::default());
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_act() {
    acting::check_blending(&IMPORTED.cast, &MotionSet::default());
    acting::check_pointing(&IMPORTED.cast);
    acting::check_sitting(&IMPORTED.cast);
    acting::check_drinking(&IMPORTED.cast);
    acting::check_gaze_is_kept(&IMPORTED.cast, &MotionSet::default());
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_speak_and_show_feelings() {
    faces::check_faces(&IMPORTED.cast);
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn avatars_fit_the_user() {
    avatar::check_avatars(&IMPORTED.cast);
}

#[test]
#[ignore = "needs ../shared/rocketbox"]
fn captured_clips_keep_both_casts_planted_smooth_and_on_target() {
    let Imported { cast, said, motion, .. } = &*IMPORTED;
    assert_eq!(said.iter().filter(|line| line.starts_with("imported the motion clip")).count(), 11);
    for cast in [cast, built_in()] {
        walking::check_speeds(cast, motion);
        walking::check_manoeuvres(cast, motion);
        walking::check_weaving(cast, motion);
        acting::check_gaze_is_kept(cast, motion);
        clips::check_swing_and_wave(cast, motion);
        acting::check_blending(cast, motion);
    }
}
