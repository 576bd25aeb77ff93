//! The joints, and where they rest. None is turned at rest, so all share the model's axes.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::shape::turn;

/// The middle of the skull, about which everything on the head is modelled.
pub const HEAD_CENTRE: Vec3 = vec3(0.0, 0.96, 0.0);
pub const SHOULDER: Vec3 = vec3(0.102, 0.708, -0.005);
/// Distances down the arm from the shoulder.
pub const ELBOW: f32 = 0.14;
pub const WRIST: f32 = 0.272;
pub const KNEE: Vec3 = vec3(0.07, 0.275, 0.0);
pub const ANKLE: Vec3 = vec3(0.07, 0.085, 0.0);

/// The left arm's own axes at rest: +Y runs to the fingers, +Z is the thumb's side, and the palm faces +X.
pub fn arm_axes() -> Quat {
    turn(0.0, 0.0, -120.0)
}

/// Places what was modelled in the left arm's axes, `distance` down the arm.
pub fn on_arm(distance: f32) -> Affine3A {
    Affine3A::from_rotation_translation(arm_axes(), SHOULDER) * Affine3A::from_translation(Vec3::Y * distance)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The scale that takes the left side to this one.
    pub fn mirror(self) -> Vec3 {
        vec3(if self == Self::Left { 1.0 } else { -1.0 }, 1.0, 1.0)
    }

    pub fn arm(self) -> [Joint; 3] {
        match self {
            Self::Left => [Joint::LeftUpperArm, Joint::LeftLowerArm, Joint::LeftHand],
            Self::Right => [Joint::RightUpperArm, Joint::RightLowerArm, Joint::RightHand],
        }
    }

    pub fn leg(self) -> [Joint; 3] {
        match self {
            Self::Left => [Joint::LeftUpperLeg, Joint::LeftLowerLeg, Joint::LeftFoot],
            Self::Right => [Joint::RightUpperLeg, Joint::RightLowerLeg, Joint::RightFoot],
        }
    }
}

macro_rules! joints {
    ($($joint:ident $(on $parent:ident)? at $place:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Joint { $($joint),* }

        impl Joint {
            /// Parents come before their children.
            pub const ALL: &[Self] = &[$(Self::$joint),*];

            pub fn parent(self) -> Option<Self> {
                match self { $(Self::$joint => None$(.or(Some(Self::$parent)))?),* }
            }

            pub fn rest(self) -> Vec3 {
                match self { $(Self::$joint => $place),* }
            }
        }
    };
}

joints! {
    Hips at vec3(0.0, 0.48, 0.0);
    Spine on Hips at vec3(0.0, 0.54, 0.0);
    Chest on Spine at vec3(0.0, 0.63, 0.0);
    Neck on Chest at vec3(0.0, 0.76, 0.0);
    Head on Neck at vec3(0.0, 0.83, 0.0);
    Cowlick on Head at HEAD_CENTRE + vec3(0.0, 0.22, 0.0);
    Ponytail on Head at HEAD_CENTRE + super::hair::on_ponytail(0.0);
    PonytailMiddle on Ponytail at HEAD_CENTRE + super::hair::on_ponytail(0.4);
    PonytailTip on PonytailMiddle at HEAD_CENTRE + super::hair::on_ponytail(0.7);
    Scarf on Chest at super::scarf::KNOT;
    ScarfTip on Scarf at super::scarf::KNOT + vec3(-0.07, -0.04, -0.11);
    LeftUpperArm on Chest at SHOULDER;
    LeftLowerArm on LeftUpperArm at on_arm(ELBOW).translation.into();
    LeftHand on LeftLowerArm at on_arm(WRIST).translation.into();
    RightUpperArm on Chest at Self::LeftUpperArm.across();
    RightLowerArm on RightUpperArm at Self::LeftLowerArm.across();
    RightHand on RightLowerArm at Self::LeftHand.across();
    RightFingers on RightHand at on_arm(WRIST + super::hands::KNUCKLES).transform_point3(Vec3::ZERO) * Side::Right.mirror();
    LeftUpperLeg on Hips at KNEE.with_y(0.45);
    LeftLowerLeg on LeftUpperLeg at KNEE;
    LeftFoot on LeftLowerLeg at ANKLE;
    RightUpperLeg on Hips at Self::LeftUpperLeg.across();
    RightLowerLeg on RightUpperLeg at Self::LeftLowerLeg.across();
    RightFoot on RightLowerLeg at Self::LeftFoot.across();
}

impl Joint {
    /// Where the joint rests, from its parent.
    pub fn offset(self) -> Vec3 {
        self.rest() - self.parent().map_or(Vec3::ZERO, Self::rest)
    }

    fn across(self) -> Vec3 {
        self.rest() * Side::Right.mirror()
    }
}

impl From<Joint> for u8 {
    fn from(joint: Joint) -> Self {
        joint as Self
    }
}
