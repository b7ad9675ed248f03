//! Rocketbox's captured motion clips.

/// The clips that people move by, as paths in Microsoft's repository.
#[allow(dead_code)]
pub const WANTED: &[&str] = &[
    "Assets/Animations/all_animations_max_motextr_static/f_idle_breathe_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_wave_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_gestic_listen_accept_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_gestic_presentation_right_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_slow_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_fast_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_idle_breathe_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_wave_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_gestic_listen_accept_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_gestic_presentation_right_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_slow_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_fast_01.max.fbx",
];
