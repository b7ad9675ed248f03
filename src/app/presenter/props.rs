//! What is drawn of the user's own room: the play area, the tile, the controllers and what they aim at.

use super::fade::Fade;
use crate::demo::arrows;
use crate::overlay::{placement, play_area};
use crate::state::AppState;
use base::input::UserInput;
use scene::mesh::Mesh;
use scene::scenery;
use study::session::TILE_RADIUS_M;
use trial::locomotion::marks;

/// In the frame of the scene that `fade` shows.
pub fn build(state: &AppState, fade: &Fade) -> Mesh {
    let input = state.input.moved(&fade.room);
    let mut props = Mesh::default();
    // Between scenes it shows a recentring from before the program's start, which nothing else can.
    if let Some(area) = &input.play_area
        && fade.is_current
        && state.scene().is_none()
    {
        play_area::add_outline(&mut props, area);
    }
    if state.awaits_room_check() {
        play_area::add_fence(&mut props, &fade.room.place(&state.room.tile.inverse()), input.play_area.as_ref());
    } else if state.session().is_some_and(|session| session.shows_tile()) {
        scenery::add_tile(&mut props, &fade.room, TILE_RADIUS_M - 0.05);
    }
    if let Some(trial) = state.trial()
        && fade.is_current
    {
        marks::add(&mut props, &input, &trial.locomotion, &trial.simulation);
        if let Some(task) = &trial.placing {
            placement::add(&mut props, task, &input, state.in_headset());
        }
    }
    if state.in_headset() {
        add_controllers(&mut props, state, &input);
    }
    props
}

fn add_controllers(props: &mut Mesh, state: &AppState, input: &UserInput) {
    let lesson = state.demo_caption().and_then(|caption| caption.lesson);
    for (side, hand) in input.hands.iter().enumerate() {
        let Some(aim) = &hand.aim else { continue };
        let controller = hand.controller().unwrap_or(*aim);
        scenery::add_controller(props, &controller);
        if let Some(lesson) = lesson {
            arrows::add(props, &controller, lesson, state.time_s());
        }
        if let Some(length_m) = state.panel.laser_m()
            && side == state.panel.pointing_hand()
        {
            scenery::add_laser(props, aim, length_m);
        }
    }
}
