//! One body, rigged in the manner of several programs.
//!
//! A line is a bone, its parent, its place, and the segment of the body that moves it. A bone with `%` stands for a left
//! and a right one, `a~b` is halfway between two places, and a last `-` means that it has no vertices.

#[derive(Clone, Copy)]
pub struct Style {
    pub name: &'static str,
    pub sides: [&'static str; 2],
    pub bones: &'static str,
}

pub const MIXAMO: Style = Style {
    name: "Mixamo",
    sides: ["Left", "Right"],
    bones: "mixamorig:Hips . hips Pelvis
        mixamorig:Spine mixamorig:Hips waist Chest
        mixamorig:Spine1 mixamorig:Spine waist~chest Chest
        mixamorig:Spine2 mixamorig:Spine1 chest Chest
        mixamorig:Neck mixamorig:Spine2 neck Chest
        mixamorig:Head mixamorig:Neck head Head
        mixamorig:HeadTop_End mixamorig:Head crown Head -
        mixamorig:%Shoulder mixamorig:Spine2 collar Chest
        mixamorig:%Arm mixamorig:%Shoulder shoulder Arm
        mixamorig:%ForeArm mixamorig:%Arm elbow Forearm
        mixamorig:%Hand mixamorig:%ForeArm wrist Hand
        mixamorig:%HandThumb1 mixamorig:%Hand thumb Hand
        mixamorig:%HandThumb2 mixamorig:%HandThumb1 thumb2 Hand
        mixamorig:%HandIndex1 mixamorig:%Hand index Index
        mixamorig:%HandIndex2 mixamorig:%HandIndex1 index2 Index
        mixamorig:%UpLeg mixamorig:Hips hip Thigh
        mixamorig:%Leg mixamorig:%UpLeg knee Shin
        mixamorig:%Foot mixamorig:%Leg ankle Foot
        mixamorig:%ToeBase mixamorig:%Foot toe Foot
        mixamorig:%Toe_End mixamorig:%ToeBase tiptoe Foot -",
};

/// Its thighs hang on the spine, its clavicles on the neck, and its twist bones beside the limbs.
pub const BIPED: Style = Style {
    name: "Biped",
    sides: ["L", "R"],
    bones: "Bip01 . hips Pelvis -
        Bip01_Footsteps Bip01 floor Pelvis -
        Bip01_Pelvis Bip01 hips Pelvis
        Bip01_Spine Bip01_Pelvis waist Chest
        Bip01_Spine1 Bip01_Spine chest Chest
        Bip01_Neck Bip01_Spine1 neck Chest
        Bip01_Head Bip01_Neck head Head
        Bip01_Ponytail1 Bip01_Head crown Head
        Bip01_%_Clavicle Bip01_Neck collar Chest
        Bip01_%_UpperArm Bip01_%_Clavicle shoulder Arm -
        Bip01_%UpArmTwist Bip01_%_Clavicle shoulder Arm
        Bip01_%_Forearm Bip01_%_UpperArm elbow Forearm -
        Bip01_%_ForeTwist Bip01_%_UpperArm elbow Forearm
        Bip01_%_Hand Bip01_%_Forearm wrist Hand
        Bip01_%_Finger0 Bip01_%_Hand thumb Hand
        Bip01_%_Finger01 Bip01_%_Finger0 thumb2 Hand
        Bip01_%_Finger1 Bip01_%_Hand index Index
        Bip01_%_Finger11 Bip01_%_Finger1 index2 Index
        Bip01_%_Thigh Bip01_Spine hip Thigh
        Bip01_%_Calf Bip01_%_Thigh knee Shin
        Bip01_%_Foot Bip01_%_Calf ankle Foot
        Bip01_%_Toe0 Bip01_%_Foot toe Foot",
};

pub const UNREAL: Style = Style {
    name: "Unreal",
    sides: ["l", "r"],
    bones: "root . floor Still -
        pelvis root hips Pelvis
        spine_01 pelvis waist Chest
        spine_02 spine_01 waist~chest Chest
        spine_03 spine_02 chest Chest
        spine_04 spine_03 chest~neck Chest
        neck_01 spine_04 neck Chest
        neck_02 neck_01 neck~head Chest
        head neck_02 head Head
        clavicle_% spine_04 collar Chest
        upperarm_% clavicle_% shoulder Arm
        upperarm_twist_01_% upperarm_% shoulder~elbow Arm
        lowerarm_% upperarm_% elbow Forearm
        lowerarm_twist_01_% lowerarm_% elbow~wrist Forearm
        hand_% lowerarm_% wrist Hand
        weapon_% hand_% wrist~index Hand
        thumb_01_% hand_% thumb Hand
        thumb_02_% thumb_01_% thumb2 Hand
        index_metacarpal_% hand_% wrist~index Hand
        index_01_% index_metacarpal_% index Index
        index_02_% index_01_% index2 Index
        thigh_% pelvis hip Thigh
        thigh_twist_01_% thigh_% hip~knee Thigh
        calf_% thigh_% knee Shin
        foot_% calf_% ankle Foot
        ball_% foot_% toe Foot
        ik_foot_root root floor Still -
        ik_foot_% ik_foot_root ankle Still -
        ik_hand_% root wrist Still -",
};

/// Only the bones that deform, as they are exported: each limb hangs on the root, and is made of halves.
pub const RIGIFY: Style = Style {
    name: "Rigify",
    sides: ["L", "R"],
    bones: "root . floor Still -
        DEF-spine root hips Pelvis
        DEF-spine.001 DEF-spine waist Chest
        DEF-spine.002 DEF-spine.001 waist~chest Chest
        DEF-spine.003 DEF-spine.002 chest Chest
        DEF-spine.004 DEF-spine.003 neck Chest
        DEF-spine.005 DEF-spine.004 neck~head Chest
        DEF-spine.006 DEF-spine.005 head Head
        DEF-shoulder.% root collar Chest
        DEF-upper_arm.% root shoulder Arm
        DEF-upper_arm.%.001 DEF-upper_arm.% shoulder~elbow Arm
        DEF-forearm.% DEF-upper_arm.%.001 elbow Forearm
        DEF-forearm.%.001 DEF-forearm.% elbow~wrist Forearm
        DEF-hand.% DEF-forearm.%.001 wrist Hand
        DEF-palm.01.% DEF-hand.% wrist~index Hand
        DEF-thumb.01.% DEF-palm.01.% thumb Hand
        DEF-thumb.02.% DEF-thumb.01.% thumb2 Hand
        DEF-f_index.01.% DEF-palm.01.% index Index
        DEF-f_index.02.% DEF-f_index.01.% index2 Index
        DEF-thigh.% root hip Thigh
        DEF-thigh.%.001 DEF-thigh.% hip~knee Thigh
        DEF-shin.% DEF-thigh.%.001 knee Shin
        DEF-shin.%.001 DEF-shin.% knee~ankle Shin
        DEF-foot.% DEF-shin.%.001 ankle Foot
        DEF-toe.% DEF-foot.% toe Foot",
};

/// The upper and lower body are siblings, and a second pair of legs carries the skin.
pub const MMD: Style = Style {
    name: "MMD",
    sides: ["左", "右"],
    bones: "全ての親 . floor Still -
        センター 全ての親 floor~hips Pelvis -
        上半身 センター waist Chest
        上半身2 上半身 chest Chest
        首 上半身2 neck Chest
        頭 首 head Head
        %髪1 頭 ear Head
        %髪2 %髪1 ear~plait Head
        %髪3 %髪2 plait Head
        %肩P 上半身2 collar Chest -
        %肩 %肩P collar Chest
        %肩C %肩 shoulder Chest -
        %腕 %肩C shoulder Arm
        %腕捩 %腕 shoulder~elbow Arm
        %ひじ %腕捩 elbow Forearm
        %手捩 %ひじ elbow~wrist Forearm
        %手首 %手捩 wrist Hand
        %親指１ %手首 thumb Hand
        %親指２ %親指１ thumb2 Hand
        %人指１ %手首 index Index
        %人指２ %人指１ index2 Index
        下半身 センター waist Pelvis
        %足 下半身 hip Thigh -
        %ひざ %足 knee Shin -
        %足首 %ひざ ankle Foot -
        %つま先 %足首 tiptoe Foot -
        %足D 下半身 hip Thigh
        %ひざD %足D knee Shin
        %足首D %ひざD ankle Foot
        %足先EX %足首D toe Foot
        %足ＩＫ 全ての親 ankle Still -
        %つま先ＩＫ %足ＩＫ tiptoe Still -",
};

/// With a skirt and plaits that might be taken for limbs.
pub const NAMELESS: Style = Style {
    name: "nameless",
    sides: ["1", "2"],
    bones: "Bone1 . hips Pelvis
        Bone2 Bone1 waist Chest
        Bone3 Bone2 chest Chest
        Bone4 Bone3 neck Chest
        Bone5 Bone4 head Head
        Bone%20 Bone5 ear Head
        Bone%21 Bone%20 ear~plait Head
        Bone%22 Bone%21 plait Head
        Bone%01 Bone3 collar Chest
        Bone%02 Bone%01 shoulder Arm
        Bone%03 Bone%02 elbow Forearm
        Bone%04 Bone%03 wrist Hand
        Bone%05 Bone%04 index Index
        Bone%06 Bone%05 index2 Index
        Bone%07 Bone%04 thumb Hand
        Bone%08 Bone%07 thumb2 Hand
        Bone%09 Bone1 belt Pelvis
        Bone%10 Bone%09 belt~hem Pelvis
        Bone%11 Bone%10 hem Pelvis
        Bone%12 Bone1 hip Thigh
        Bone%13 Bone%12 knee Shin
        Bone%14 Bone%13 ankle Foot
        Bone%15 Bone%14 toe Foot",
};

pub const STYLES: [Style; 6] = [MIXAMO, BIPED, UNREAL, RIGIFY, MMD, NAMELESS];

/// A block figure, whose limbs are one bone each.
pub const BLOCKS: Style = Style {
    name: "blocks",
    sides: ["Left", "Right"],
    bones: "Body . hips Pelvis
        Head Body head Head
        Arm_% Body shoulder Arm
        Leg_% Body hip Thigh",
};

/// No humanoid, although its forelegs and antlers stand as a person's limbs do.
pub const DEER: Style = Style {
    name: "deer",
    sides: ["1", "2"],
    bones: "Bone1 . rump Pelvis
        Bone2 Bone1 hips Pelvis
        Bone3 Bone2 neck Head
        Bone%01 Bone3 shoulder Head
        Bone%02 Bone%01 elbow Head
        Bone%03 Bone%02 wrist Head
        Bone%04 Bone2 hip Thigh
        Bone%05 Bone%04 knee Shin
        Bone%06 Bone%05 ankle Foot
        Bone%07 Bone1 haunch Pelvis
        Bone%08 Bone%07 haunch~hoof Pelvis
        Bone%09 Bone%08 hoof Pelvis",
};

/// In metres, on the left of a body that stands in a T pose and faces -z.
pub const PLACES: &[(&str, [f32; 3])] = &[
    ("floor", [0.0, 0.0, 0.0]),
    ("hips", [0.0, 0.95, 0.0]),
    ("waist", [0.0, 1.05, 0.0]),
    ("chest", [0.0, 1.3, 0.0]),
    ("neck", [0.0, 1.5, 0.0]),
    ("head", [0.0, 1.6, 0.0]),
    ("crown", [0.0, 1.8, 0.0]),
    ("ear", [0.1, 1.7, 0.05]),
    ("plait", [0.2, 1.3, 0.15]),
    ("collar", [0.05, 1.45, 0.0]),
    ("shoulder", [0.18, 1.45, 0.0]),
    ("elbow", [0.46, 1.45, 0.0]),
    ("wrist", [0.72, 1.45, 0.0]),
    ("thumb", [0.75, 1.44, -0.03]),
    ("thumb2", [0.78, 1.43, -0.06]),
    ("index", [0.81, 1.45, -0.02]),
    ("index2", [0.85, 1.45, -0.02]),
    ("belt", [0.16, 0.98, 0.05]),
    ("hem", [0.28, 0.45, 0.1]),
    ("hip", [0.1, 0.92, 0.0]),
    ("knee", [0.1, 0.5, -0.02]),
    ("ankle", [0.1, 0.08, 0.0]),
    ("toe", [0.1, 0.03, -0.13]),
    ("tiptoe", [0.1, 0.03, -0.2]),
    ("rump", [0.0, 0.95, 1.0]),
    ("haunch", [0.1, 0.92, 1.0]),
    ("hoof", [0.1, 0.08, 1.0]),
];
