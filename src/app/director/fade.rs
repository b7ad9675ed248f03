//! The fade out of a scene. The stage keeps its last picture for a moment, so no change need be known ahead.

use base::space::Placement;

/// Tells one showing from the next: the scene's address, the seed, and how often it was started over.
pub type Act = (usize, u64, u32);

#[derive(Default)]
pub struct Fade {
    /// None for the lobby.
    act: Option<Act>,
    /// It is to close even if the act stays.
    pub is_called: bool,
    /// From 0, black, to 1.
    open: f32,
    /// The room's place in the scene on stage, and the head's.
    pub frame: Placement,
    head: Placement,
}

impl Fade {
    const CLOSING_S: f32 = 0.2;
    const OPENING_S: f32 = 0.3;
    /// From the lobby's middle nearly to its walls.
    const LOBBY_M: f32 = 4.0;

    /// Returns whether the stage may show `act`, in which the room lies at `frame`.
    pub fn follow(&mut self, act: Option<Act>, frame: Placement, head: Placement, is_real: bool, dt_s: f32) -> bool {
        let has_left_lobby = act.is_none() && self.frame.point(head.position).length() > Self::LOBBY_M;
        let is_due = act != self.act || self.is_called || has_left_lobby;
        if is_due {
            self.open = (self.open - dt_s / Self::CLOSING_S).max(0.0);
            if self.open > 0.0 {
                // A window's user has been put back on the tile, and must not see that.
                self.frame = if is_real { self.frame } else { self.head.place(&head.inverse()) };
                return false;
            }
        } else {
            self.open = (self.open + dt_s / Self::OPENING_S).min(1.0);
        }
        // The lobby comes to the user, who may have ended a trial far from the tile.
        let frame = match act {
            Some(_) => frame,
            None if is_due => head.inverse(),
            None => self.frame,
        };
        (self.act, self.frame, self.head) = (act, frame, frame.place(&head));
        true
    }

    /// For as long as the stage is being set.
    pub fn keep_shut(&mut self) {
        self.open = 0.0;
    }

    pub fn brightness(&self) -> f32 {
        self.open * self.open
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn the_lobby_opens_round_the_user_and_follows_one_who_leaves_it() {
        let mut curtain = Fade::default();
        let mut stand = |act, z: f32| {
            let head = Placement { position: Vec2::new(1.0, z), heading_rad: 2.0 };
            (0..90).for_each(|_| _ = curtain.follow(act, Placement::default(), head, true, 1.0 / 90.0));
            assert_eq!(curtain.brightness(), 1.0);
            curtain.frame.point(head.position).length().round()
        };
        assert_eq!(
            [stand(Some((1, 0, 0)), 11.0), stand(None, 11.0), stand(None, 8.0), stand(None, 5.0)],
            [11.0, 0.0, 3.0, 0.0]
        );
    }

    #[test]
    fn a_scene_fades_out_where_it_was_before_the_next_fades_in() {
        for fps in [45, 90, 144] {
            let (mut curtain, far) = (Fade::default(), Placement { position: Vec2::X * 9.0, heading_rad: 1.0 });
            let mut show = |act, frame| {
                let is_on = curtain.follow(act, frame, Placement::default(), true, 1.0 / fps as f32);
                (is_on, curtain.brightness(), curtain.frame)
            };
            assert_eq!((0..fps).map(|_| show(Some((1, 0, 0)), far)).last(), Some((true, 1.0, far)));
            let frames: Vec<_> = (0..fps).map(|_| show(None, Placement::default())).collect();
            let (out, back) = frames.split_at(frames.iter().position(|(is_on, ..)| *is_on).unwrap());
            assert!((out.len() as f32 / fps as f32 - 0.2).abs() < 0.03);
            assert!(out.iter().all(|(.., frame)| *frame == far) && out.is_sorted_by(|a, b| a.1 > b.1));
            assert_eq!((back[0].1, back[back.len() - 1]), (0.0, (true, 1.0, Placement::default())));
        }
    }
}
