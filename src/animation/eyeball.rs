//! Finds where an eyeball turns and which way it points, from its mesh. Bones do not tell:
//! Rocketbox's are up to 5 mm off centre, and its eyes are bound 6 to 11 degrees apart from straight.

use glam::{Mat3, Quat, Vec3};

use super::math::DEG;

const RADIUS_M: std::ops::Range<f32> = 0.006..0.04;
/// As a share of the radius. An eye with a modelled cornea is less round, and its bone is trusted.
const MOST_OUT_OF_ROUND: f32 = 0.02;
/// The middle of a cap's vertices is at least this share of the radius from the centre.
const LEAST_CAP_OFFSET: f32 = 0.3;
const MOST_ASKEW_RAD: f32 = 15.0 * DEG;
/// A vertex this near a cap's axis is its pole, which the pupil is painted round.
const POLE_RAD: f32 = 3.0 * DEG;

pub struct Eyeball {
    pub centre: Vec3,
    /// Turns the pupil to +Z from where it is in the bind pose.
    pub unbind: Quat,
}

impl Eyeball {
    pub fn measure(joint: Vec3, points: &[Vec3]) -> Eyeball {
        Self::fit(points).unwrap_or(Eyeball { centre: joint, unbind: Quat::IDENTITY })
    }

    /// The least-squares sphere, if the points lie on one.
    fn fit(points: &[Vec3]) -> Option<Eyeball> {
        let count = points.len() as f32;
        let middle = points.iter().sum::<Vec3>() / count;
        let mut spread = Mat3::ZERO;
        let mut skew = Vec3::ZERO;
        for offset in points.iter().map(|&point| point - middle) {
            spread += Mat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z);
            skew += offset * offset.length_squared();
        }
        let centre = middle + spread.try_inverse()? * skew / 2.0;
        let radii_m = || points.iter().map(|point| point.distance(centre));
        let radius_m = radii_m().sum::<f32>() / count;
        let error_m = radii_m().map(|other_m| (other_m - radius_m).abs()).sum::<f32>() / count;
        if !(RADIUS_M.contains(&radius_m) && error_m < MOST_OUT_OF_ROUND * radius_m) {
            return None;
        }
        let axis = middle - centre;
        if axis.length() < LEAST_CAP_OFFSET * radius_m || axis.angle_between(Vec3::Z) > MOST_ASKEW_RAD {
            return Some(Eyeball { centre, unbind: Quat::IDENTITY });
        }
        let spokes = points.iter().map(|&point| (point - centre).normalize_or_zero());
        let pole = spokes.max_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)));
        let pupil = pole.filter(|pole| pole.angle_between(axis) < POLE_RAD).unwrap_or(axis.normalize());
        Some(Eyeball { centre, unbind: Quat::from_rotation_arc(pupil, Vec3::Z) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JOINT: Vec3 = Vec3::new(0.03, 1.6, 0.08);

    #[test]
    fn a_cap_gives_its_own_centre_and_axis() {
        let centre = JOINT + Vec3::Y * 0.005;
        let askew = Quat::from_rotation_y(6.0 * DEG);
        let spoke = |n: u8| {
            Quat::from_rotation_z(f32::from(n % 12) * 30.0 * DEG)
                * Quat::from_rotation_x(f32::from(n / 12) * 15.0 * DEG)
        };
        let points: Vec<_> = (11..84).map(|n| centre + askew * spoke(n) * Vec3::Z * 0.015).collect();
        let eyeball = Eyeball::measure(JOINT, &points);
        assert!(eyeball.centre.distance(centre) < 1e-4);
        assert!((eyeball.unbind * askew * Vec3::Z).abs_diff_eq(Vec3::Z, 1e-3));
    }

    #[test]
    fn the_bone_is_trusted_where_there_is_no_ball() {
        for points in [&[][..], &[Vec3::ONE], &[Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]] {
            let eyeball = Eyeball::measure(JOINT, points);
            assert_eq!((eyeball.centre, eyeball.unbind), (JOINT, Quat::IDENTITY));
        }
    }
}
