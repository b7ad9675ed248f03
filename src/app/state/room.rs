//! Where the start tile lies in the play area.

use glam::Vec2;

use base::console;
use base::input::{PlayArea, UserInput};
use base::locomotion::{AllowedLocomotion, LocomotionMethod};
use base::space::{Placement, Pose};
use study::room::{RequiredWalks, SPARE_M};
use study::session::Session;
use trial::locomotion::SMALLEST_ROOM_M;

/// The room's frame has its origin on the start tile. The play area's frame is the runtime's.
pub struct Room {
    /// In the play area's frame.
    pub tile: Placement,
    /// A window has no walls to walk into.
    pub is_physical: bool,
    size: Option<Vec2>,
    walks: RequiredWalks,
    recentred: bool,
}

impl Room {
    pub fn new(is_physical: bool) -> Self {
        let walks = RequiredWalks::default();
        Self {
            tile: if is_physical { walks.centred() } else { Placement::default() },
            is_physical,
            size: None,
            walks,
            recentred: false,
        }
    }

    /// A scene on its own is walked for real if that fits, and is else begun from the middle if it can be.
    pub fn walks_for(walks: RequiredWalks, locomotion: &AllowedLocomotion, size: Option<Vec2>) -> RequiredWalks {
        let fits = size.is_some_and(|size| walks.fit(&walks.tile_in(size), size));
        let mut walks = if fits || !locomotion.reaches_beyond_room() { walks } else { RequiredWalks::default() };
        walks.has_resets = locomotion.allows(LocomotionMethod::Reset);
        walks
    }

    /// Returns why the walks do not fit, if they do not.
    pub fn lay_out(&mut self, walks: RequiredWalks, size: Option<Vec2>) -> Option<String> {
        self.walks = walks;
        self.recentred = false;
        self.refit(size);
        if self.size.is_none() {
            self.warn();
        }
        self.size.and(self.caution())
    }

    pub fn refit(&mut self, size: Option<Vec2>) {
        self.size = size.filter(|_| self.is_physical);
        if self.is_physical && !self.recentred {
            self.tile = self.size.map_or(self.walks.centred(), |size| self.walks.tile_in(size));
        }
    }

    /// The play area has moved, so a tile that the operator has placed in it is no longer where they put it.
    pub fn move_to(&mut self, size: Option<Vec2>) {
        self.recentred = false;
        self.refit(size);
    }

    /// `head` is in the room's frame.
    pub fn recentre(&mut self, head: &Pose) {
        if self.is_physical {
            self.tile = self.tile.pose(head).on_ground();
            self.recentred = true;
        }
    }

    pub fn warn(&self) {
        if let Some(caution) = self.caution() {
            console::warn(caution);
        }
    }

    /// What the operator should know of the play area, for the walks that it was laid out for.
    pub fn caution(&self) -> Option<String> {
        self.caution_for_walks().or_else(|| self.caution_for_resets())
    }

    fn caution_for_resets(&self) -> Option<String> {
        match self.size {
            _ if !(self.is_physical && self.walks.has_resets) => None,
            None => Some("the runtime does not tell the play area's size, so nobody is stopped at its edge. Give `--play-area`".into()),
            Some(size) => (size.min_element() < SMALLEST_ROOM_M).then(|| {
                format!("resets need a play area of {SMALLEST_ROOM_M} m each way, and this is {:.1} x {:.1} m. Clear more room, or allow `teleport` instead", size.x, size.y)
            }),
        }
    }

    fn caution_for_walks(&self) -> Option<String> {
        let reach_m = Some(self.walks.reach_m()).filter(|&reach_m| self.is_physical && reach_m > 0.0)?;
        let Some(size) = self.size else {
            return Some(format!(
                "the runtime does not tell the play area's size. Keep {:.1} m clear ahead of the red tile, or give `--play-area`",
                reach_m + SPARE_M
            ));
        };
        (!self.walks.fit(&self.tile, size)).then(|| {
            format!("a walk of {reach_m:.1} m does not fit the play area of {:.1} x {:.1} m with {SPARE_M} m to spare. Clear more room, or start the target nearer", size.x, size.y)
        })
    }

    /// Takes `input` from the play area's frame into the room's.
    pub fn localise(&self, input: &UserInput) -> UserInput {
        UserInput { play_area: self.play_area(), ..input.moved(&self.tile.inverse()) }
    }

    /// In the room's frame.
    pub fn play_area(&self) -> Option<PlayArea> {
        Some(PlayArea { middle: self.tile.inverse(), size: self.size? })
    }

    pub fn log(&self, session: &mut Session, what: &str) {
        let at = self.tile.position;
        let size = self.size.map_or("unknown".into(), |size| format!("{:.2}x{:.2}", size.x, size.y));
        let detail = format!(
            "tile at {:.3} {:.3} heading {:.1} in a play area of {size}",
            at.x,
            at.y,
            self.tile.heading_rad.to_degrees()
        );
        if self.is_physical {
            session.log(if what == "recentre" { "operator" } else { "runtime" }, what, &detail);
        }
    }
}
