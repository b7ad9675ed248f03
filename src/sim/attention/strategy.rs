//! Gaze in conversation, as timed automata over speaking and listening: Kipp and Gebhard's strategies, as section
//! III.D of Das and Hasan's survey gives them.

use glam::{Vec2, Vec3};

use super::look::{Look, Reason};
use super::view::{Aim, View};
use base::clock::TICK_S;
use base::seed::Stream;
use scene::Span;
use scene::parameters::strategy::GazeStrategy;
use scene::target::Target;

/// Far enough beside a face that nobody takes it for eye contact.
const BESIDE_RAD: f32 = 16f32.to_radians();

/// An agent's part in a conversation, on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConversationRole {
    pub partner: Target,
    pub is_speaking: bool,
}

#[derive(Default)]
pub struct ConversationGaze {
    role: Option<ConversationRole>,
    /// From the partner, to the left and down. None in contact.
    averted_rad: Option<Vec2>,
    left_s: f32,
    /// Where the eyes stay with the Mona Lisa effect off.
    spot: Option<Vec3>,
}

impl ConversationGaze {
    pub fn look(
        &mut self,
        strategy: GazeStrategy,
        role: ConversationRole,
        view: &View,
        chance: &mut Stream,
    ) -> Option<Look> {
        let reason = if role.is_speaking { Reason::Speaking } else { Reason::Listening };
        let (partner, before) = (view.find(role.partner)?, self.role.replace(role));
        let (bearing_rad, is_new) = (view.bearing_rad(partner.point), before != Some(role));
        if strategy == GazeStrategy::MonaLisaOff {
            self.spot.take_if(|_| before.is_none_or(|before| before.partner != role.partner));
            let beside = || view.towards(Vec2::new((bearing_rad + BESIDE_RAD).clamp(-1.0, 1.0), 0.03));
            return view.look(Aim::Spot(Target::Elsewhere, *self.spot.get_or_insert_with(beside)), reason);
        }
        self.left_s -= TICK_S;
        match view.scene.attention.talk.timings(strategy, role.is_speaking) {
            None => self.averted_rad = None,
            // Each turn begins with contact.
            Some([contact_s, _]) if is_new || self.left_s <= 0.0 && self.averted_rad.is_some() => {
                self.averted_rad = None;
                self.left_s = contact_s.at(chance());
            }
            Some([_, averted_s]) if self.left_s <= 0.0 => {
                self.averted_rad = Some(aversion_rad(strategy, chance));
                self.left_s = averted_s.at(chance());
            }
            Some(_) => {}
        }
        let averted = |by_rad: Vec2| Vec2::new((bearing_rad + by_rad.x).clamp(-1.5, 1.5), by_rad.y);
        view.look(
            self.averted_rad.map_or(Aim::At(role.partner), |by| Aim::Bearing(Target::Elsewhere, averted(by))),
            reason,
        )
    }
}

/// The submissive look down, and the dominant past the other with a level head.
fn aversion_rad(strategy: GazeStrategy, chance: &mut Stream) -> Vec2 {
    let (aside_deg, down_deg) = match strategy {
        GazeStrategy::Submissive => (Span(10.0, 28.0), Span(22.0, 36.0)),
        GazeStrategy::Dominant => (Span(20.0, 40.0), Span(-4.0, 3.0)),
        _ => (Span(16.0, 30.0), Span(0.0, 20.0)),
    };
    Vec2::new(aside_deg.at(chance()).copysign(chance() - 0.5), down_deg.at(chance())).map(f32::to_radians)
}
