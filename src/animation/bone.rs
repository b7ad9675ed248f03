//! The human bones that we animate, and what Mixamo and Rocketbox call them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        match self {
            Side::Left => 1.0,
            Side::Right => -1.0,
        }
    }

    pub fn other(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }
}

/// Fingers count from the thumb, and their segments from the knuckle.
pub const FINGERS: usize = 5;
pub const SEGMENTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bone {
    Hips,
    Spine,
    Spine1,
    Spine2,
    Neck,
    Head,
    Jaw,
    UpperLip,
    LowerLip,
    Eye(Side),
    UpperLid(Side),
    LowerLid(Side),
    Clavicle(Side),
    UpperArm(Side),
    Forearm(Side),
    Hand(Side),
    Thigh(Side),
    Calf(Side),
    Foot(Side),
    Toes(Side),
    UpperLipSide(Side),
    LowerLipSide(Side),
    MouthCorner(Side),
    Cheek(Side),
    InnerBrow(Side),
    OuterBrow(Side),
    Finger(Side, usize, usize),
}

const TRUNK: [Bone; 6] = [Bone::Hips, Bone::Spine, Bone::Spine1, Bone::Spine2, Bone::Neck, Bone::Head];
const LIMBS: [fn(Side) -> Bone; 8] =
    [Bone::Clavicle, Bone::UpperArm, Bone::Forearm, Bone::Hand, Bone::Thigh, Bone::Calf, Bone::Foot, Bone::Toes];
const MOUTH: [Bone; 3] = [Bone::Jaw, Bone::UpperLip, Bone::LowerLip];
const FEATURES: [fn(Side) -> Bone; 9] = [
    Bone::Eye,
    Bone::UpperLid,
    Bone::LowerLid,
    Bone::UpperLipSide,
    Bone::LowerLipSide,
    Bone::MouthCorner,
    Bone::Cheek,
    Bone::InnerBrow,
    Bone::OuterBrow,
];
const SMALL_PER_SIDE: usize = FEATURES.len() + FINGERS * SEGMENTS;

impl Bone {
    /// The trunk and limbs come first. They alone move someone who is far off.
    pub const LARGE: usize = TRUNK.len() + 2 * LIMBS.len();
    pub const COUNT: usize = Self::LARGE + MOUTH.len() + 2 * SMALL_PER_SIDE;

    /// Every bone in the order of [`Bone::index`], parents first.
    pub fn all() -> impl Iterator<Item = Bone> {
        let limbs = Side::BOTH.into_iter().flat_map(|side| LIMBS.map(|bone| bone(side)));
        let small = |side| {
            let fingers = (0..FINGERS * SEGMENTS).map(move |n| Bone::Finger(side, n / SEGMENTS, n % SEGMENTS));
            FEATURES.into_iter().map(move |bone| bone(side)).chain(fingers)
        };
        TRUNK.into_iter().chain(limbs).chain(MOUTH).chain(Side::BOTH.into_iter().flat_map(small))
    }

    /// This bone's place in the skinning palette.
    #[inline]
    pub fn index(self) -> usize {
        let limb = |side: Side, offset| TRUNK.len() + side as usize * LIMBS.len() + offset;
        let small = |side: Side, offset| Self::LARGE + MOUTH.len() + side as usize * SMALL_PER_SIDE + offset;
        match self {
            Bone::Hips => 0,
            Bone::Spine => 1,
            Bone::Spine1 => 2,
            Bone::Spine2 => 3,
            Bone::Neck => 4,
            Bone::Head => 5,
            Bone::Clavicle(side) => limb(side, 0),
            Bone::UpperArm(side) => limb(side, 1),
            Bone::Forearm(side) => limb(side, 2),
            Bone::Hand(side) => limb(side, 3),
            Bone::Thigh(side) => limb(side, 4),
            Bone::Calf(side) => limb(side, 5),
            Bone::Foot(side) => limb(side, 6),
            Bone::Toes(side) => limb(side, 7),
            Bone::Jaw => Self::LARGE,
            Bone::UpperLip => Self::LARGE + 1,
            Bone::LowerLip => Self::LARGE + 2,
            Bone::Eye(side) => small(side, 0),
            Bone::UpperLid(side) => small(side, 1),
            Bone::LowerLid(side) => small(side, 2),
            Bone::UpperLipSide(side) => small(side, 3),
            Bone::LowerLipSide(side) => small(side, 4),
            Bone::MouthCorner(side) => small(side, 5),
            Bone::Cheek(side) => small(side, 6),
            Bone::InnerBrow(side) => small(side, 7),
            Bone::OuterBrow(side) => small(side, 8),
            Bone::Finger(side, finger, segment) => small(side, FEATURES.len() + finger * SEGMENTS + segment),
        }
    }

    /// Itself, or the large bone that carries it.
    pub fn large(self) -> Bone {
        if self.index() < Self::LARGE { self } else { self.parent().large() }
    }

    /// The bone that carries this one, whatever a file says: Rocketbox hangs thighs from the spine.
    #[inline]
    pub fn parent(self) -> Bone {
        match self {
            Bone::Hips | Bone::Spine | Bone::Thigh(_) => Bone::Hips,
            Bone::Spine1 => Bone::Spine,
            Bone::Spine2 => Bone::Spine1,
            Bone::Neck | Bone::Clavicle(_) => Bone::Spine2,
            Bone::Head => Bone::Neck,
            Bone::Eye(_) => Bone::Head,
            Bone::UpperLid(_) | Bone::LowerLid(_) => Bone::Head,
            Bone::Jaw | Bone::UpperLip | Bone::UpperLipSide(_) | Bone::MouthCorner(_) => Bone::Head,
            Bone::Cheek(_) | Bone::InnerBrow(_) | Bone::OuterBrow(_) => Bone::Head,
            Bone::LowerLip | Bone::LowerLipSide(_) => Bone::Jaw,
            Bone::UpperArm(side) => Bone::Clavicle(side),
            Bone::Forearm(side) => Bone::UpperArm(side),
            Bone::Hand(side) => Bone::Forearm(side),
            Bone::Calf(side) => Bone::Thigh(side),
            Bone::Foot(side) => Bone::Calf(side),
            Bone::Toes(side) => Bone::Foot(side),
            Bone::Finger(side, _, 0) => Bone::Hand(side),
            Bone::Finger(side, finger, segment) => Bone::Finger(side, finger, segment - 1),
        }
    }

    pub fn is_of_head(self) -> bool {
        self == Bone::Head || (self != Bone::Hips && self.parent().is_of_head())
    }

    pub fn is_required(self) -> bool {
        use Bone::*;
        matches!(self, Hips | Spine | Head | UpperArm(_) | Forearm(_) | Hand(_) | Thigh(_) | Calf(_) | Foot(_))
    }

    /// Mixamo's name and Rocketbox's, without their prefixes.
    pub fn names(self) -> [String; 2] {
        let trunk = |mixamo: &str, rocketbox: &str| [mixamo.to_owned(), rocketbox.to_owned()];
        let paired = |side, mixamo: &str, rocketbox: &str| match side {
            Side::Left => [format!("Left{mixamo}"), format!("L{rocketbox}")],
            Side::Right => [format!("Right{mixamo}"), format!("R{rocketbox}")],
        };
        match self {
            Bone::Hips => trunk("Hips", "Pelvis"),
            Bone::Spine => trunk("Spine", "Spine"),
            Bone::Spine1 => trunk("Spine1", "Spine1"),
            Bone::Spine2 => trunk("Spine2", "Spine2"),
            Bone::Neck => trunk("Neck", "Neck"),
            Bone::Head => trunk("Head", "Head"),
            Bone::Jaw => trunk("Jaw", "MJaw"),
            Bone::UpperLip => trunk("UpperLip", "MUpperLip"),
            Bone::LowerLip => trunk("LowerLip", "MBottomLip"),
            Bone::UpperLipSide(side) => paired(side, "UpperLip", "Upperlip"),
            Bone::LowerLipSide(side) => paired(side, "LowerLip", "MouthBottom"),
            Bone::MouthCorner(side) => paired(side, "MouthCorner", "MouthCorner"),
            Bone::Cheek(side) => paired(side, "Cheek", "Cheek"),
            Bone::InnerBrow(side) => paired(side, "InnerBrow", "InnerEyebrow"),
            Bone::OuterBrow(side) => paired(side, "OuterBrow", "OuterEyebrow"),
            Bone::Eye(side) => paired(side, "Eye", "Eye"),
            Bone::UpperLid(side) => paired(side, "Eyelid", "EyeBlinkTop"),
            Bone::LowerLid(side) => paired(side, "LowerEyelid", "EyeBlinkBottom"),
            Bone::Clavicle(side) => paired(side, "Shoulder", " Clavicle"),
            Bone::UpperArm(side) => paired(side, "Arm", " UpperArm"),
            Bone::Forearm(side) => paired(side, "ForeArm", " Forearm"),
            Bone::Hand(side) => paired(side, "Hand", " Hand"),
            Bone::Thigh(side) => paired(side, "UpLeg", " Thigh"),
            Bone::Calf(side) => paired(side, "Leg", " Calf"),
            Bone::Foot(side) => paired(side, "Foot", " Foot"),
            Bone::Toes(side) => paired(side, "ToeBase", " Toe0"),
            Bone::Finger(side, finger, segment) => {
                let digit = ["Thumb", "Index", "Middle", "Ring", "Pinky"][finger];
                let suffix = ["", "1", "2"][segment];
                paired(side, &format!("Hand{digit}{}", segment + 1), &format!(" Finger{finger}{suffix}"))
            }
        }
    }
}

/// A joint's name without its prefix, separators or letter case, which exporters change freely.
pub fn plain_name(name: &str) -> String {
    let unqualified = name.rsplit([':', '|']).next().unwrap_or(name);
    let mut plain = unqualified.to_ascii_lowercase();
    plain.retain(|letter| letter.is_ascii_alphanumeric());
    let rest = ["mixamorig", "bip"].iter().find_map(|prefix| plain.strip_prefix(prefix));
    match rest {
        Some(rest) => rest.trim_start_matches(|letter: char| letter.is_ascii_digit()).to_owned(),
        None => plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_are_listed_in_palette_order_with_parents_first() {
        assert!(Bone::all().map(Bone::index).eq(0..Bone::COUNT));
        assert!(Bone::all().all(|bone| bone.parent().index() <= bone.index()));
    }

    #[test]
    fn prefixes_and_separators_do_not_matter() {
        let [mixamo, rocketbox] = Bone::Finger(Side::Left, 1, 2).names().map(|name| plain_name(&name));
        for name in ["LeftHandIndex3", "mixamorig:LeftHandIndex3", "mixamorig7LeftHandIndex3"] {
            assert_eq!(plain_name(name), mixamo);
        }
        for name in ["Bip01 L Finger12", "Bip02 L Finger12", "Bip01_L_Finger12"] {
            assert_eq!(plain_name(name), rocketbox);
        }
    }
}
