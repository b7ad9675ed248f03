//! What the thumbs ask for, on sticks and trackpads alike.

use glam::Vec2;

use base::input::Hand;
use base::locomotion::{AllowedLocomotion, LocomotionMethod};

const PUSHED: f32 = 0.5;
const AT_REST: f32 = 0.25;
/// A stick that is let go springs past its middle, and that is no push.
const SETTLING_TICKS: u32 = 5;

pub enum StickCommand {
    Turn { to_the_left: bool },
    Release { hand: usize },
}

#[derive(Default)]
pub struct StickInput {
    /// For how long each has rested. So a push that was meant for the panel, and is still held, does nothing.
    rested_ticks: [u32; 2],
    /// The hand that aims a teleport.
    pub aiming: Option<usize>,
    /// The stick that moves the user smoothly, from 0 to 1 long.
    pub gliding: Option<Vec2>,
}

impl StickInput {
    pub fn follow(&mut self, hands: &[Hand; 2], allowed: &AllowedLocomotion) -> Option<StickCommand> {
        let (teleports, snaps) =
            (allowed.allows(LocomotionMethod::Teleport), allowed.allows(LocomotionMethod::SnapTurn));
        let (mut gesture, mut gliding) = (None, None);
        for (side, Hand { stick, aim, .. }) in hands.iter().enumerate() {
            let (rests, is_ready) = (stick.length() < AT_REST, self.rested_ticks[side] >= SETTLING_TICKS);
            if rests {
                self.rested_ticks[side] = self.rested_ticks[side].saturating_add(1);
            }
            if self.aiming == Some(side) {
                // A controller that is lost has not been let go.
                self.aiming.take_if(|_| rests || aim.is_none());
                gesture = (rests && aim.is_some()).then_some(StickCommand::Release { hand: side }).or(gesture);
            } else if rests {
                continue;
            } else if !is_ready {
                self.rested_ticks[side] = 0;
            } else if allowed.allows(LocomotionMethod::Smooth) && (side == 0 || !teleports && !snaps) {
                gliding = Some(stick.normalize() * ((stick.length() - AT_REST) / (0.9 - AT_REST)).min(1.0));
            } else if stick.length() > PUSHED {
                self.rested_ticks[side] = 0;
                if stick.y > stick.x.abs() && teleports {
                    self.aiming = Some(side);
                } else if stick.x.abs() >= stick.y.abs() && snaps {
                    gesture = Some(StickCommand::Turn { to_the_left: stick.x < 0.0 });
                }
            }
        }
        self.gliding = gliding;
        gesture
    }
}
