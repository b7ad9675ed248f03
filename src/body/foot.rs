//! A foot that rolls from heel to toe over a fixed footprint.

use glam::{Vec2, Vec3};

use super::curve::{DEG, soft_max};
use crate::space::{at_height, direction};

/// Past this the toes bend no further, and the foot tips onto their ends.
pub const TOE_BEND_RAD: f32 = 36.0 * DEG;

/// A foot from the side, standing flat: x runs forwards from below the ankle, y up from the ground.
pub struct Sole {
    pub ankle: Vec2,
    pub heel: Vec2,
    pub ball: Vec2,
    pub tip: Vec2,
}

impl Sole {
    /// `ball` and `shoe` are in the foot's space: from below the ankle, with +Z along the foot.
    pub fn measure(ankle_height_m: f32, ball: Option<Vec3>, shoe: impl Iterator<Item = Vec3>) -> Sole {
        let (mut heel_m, mut tip_m) = (-0.03_f32, ball.map_or(0.1, |ball| ball.z + 0.02));
        // Higher up there may be a trouser leg, which never meets the ground.
        for point in shoe.filter(|point| point.y < 0.04) {
            heel_m = heel_m.min(point.z);
            tip_m = tip_m.max(point.z);
        }
        let tip = Vec2::new(tip_m.min(0.35), 0.0);
        Sole {
            ankle: Vec2::new(0.0, ankle_height_m),
            heel: Vec2::new(heel_m.max(-0.15), 0.0),
            ball: ball.map_or(tip, |ball| Vec2::new(ball.z, ball.y)),
            tip,
        }
    }
}

/// Where a foot would stand flat.
#[derive(Clone, Copy)]
pub struct Print {
    /// Below the ankle.
    pub position: Vec2,
    pub yaw_rad: f32,
}

impl Print {
    pub fn lerp(self, to: Print, share: f32) -> Print {
        Print {
            position: self.position.lerp(to.position, share),
            yaw_rad: self.yaw_rad + (to.yaw_rad - self.yaw_rad) * share,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Foot {
    pub print: Print,
    /// Positive on the ball with the heel up, negative on the heel.
    pub pitch_rad: f32,
    /// How far the toes may bend back to stay flat.
    pub toe_bend_rad: f32,
    /// From the ground to the foot's lowest point.
    pub lift_m: f32,
}

impl Foot {
    pub fn planted(print: Print, pitch_rad: f32) -> Foot {
        Foot { print, pitch_rad, toe_bend_rad: TOE_BEND_RAD, lift_m: 0.0 }
    }

    pub fn toe_pitch_rad(&self) -> f32 {
        self.pitch_rad - self.pitch_rad.clamp(0.0, self.toe_bend_rad)
    }

    /// The ankle in the world. Whichever of the heel, ball and tip bears the foot stays still.
    pub fn ankle(&self, sole: &Sole) -> Vec3 {
        let pitch = Vec2::from_angle(-self.pitch_rad);
        let ball = sole.tip + Vec2::from_angle(-self.toe_pitch_rad().max(0.0)).rotate(sole.ball - sole.tip);
        let on_ball = ball + pitch.rotate(sole.ankle - sole.ball);
        let on_heel = sole.heel + pitch.rotate(sole.ankle - sole.heel);
        let along_m = if self.pitch_rad > 0.0 { on_ball.x } else { on_heel.x };
        // In the air the change from ball to heel is rounded off, or it would jolt the knee.
        let height_m = soft_max(on_ball.y, on_heel.y, 2.5 * self.lift_m) + self.lift_m;
        at_height(self.print.position + direction(self.print.yaw_rad) * along_m, height_m)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foot_rolls_about_its_heel_then_its_ball() {
        let shoe = [Vec3::new(0.0, 0.0, -0.06), Vec3::new(0.0, 0.01, 0.2)];
        let sole = Sole::measure(0.09, Some(Vec3::new(0.0, 0.02, 0.13)), shoe.into_iter());
        let print = Print { position: Vec2::ZERO, yaw_rad: 0.0 };
        for (pitch_rad, pivot) in [(-0.3, sole.heel), (0.0, sole.heel), (0.5, sole.ball)] {
            let ankle = Foot::planted(print, pitch_rad).ankle(&sole);
            let radius_m = Vec2::new(ankle.z, ankle.y).distance(pivot);
            assert!((radius_m - sole.ankle.distance(pivot)).abs() < 1e-5);
        }
    }
}
