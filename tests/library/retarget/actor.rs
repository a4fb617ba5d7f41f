//! Writes a rig as a .x file, with a clip that is worked out for that very rig. It is what a retargeted clip must equal.

use std::fmt::Write;

use glam::{Affine3A, EulerRot, Mat4, Quat, Vec3};
use xplay::Asset;

use super::rigs::{PLACES, Style};

pub const TICKS: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    /// Every joint turns, high above the floor, while the body travels 2 m.
    Leap,
    /// The left foot stays where it is, while the body turns and crouches above it.
    Pivot,
    /// The right foot swings back, just above the floor.
    Kick,
    /// The hands roll over by 120 degrees.
    Roll,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub style: Style,
    /// From metres, y up and facing -z.
    pub space: Affine3A,
    /// The matrix of a frame above all bones. It does not move them.
    pub armature: Option<Affine3A>,
    /// Degrees by which the arms hang below a T pose when the skin is bound.
    pub arm_drop: f32,
    /// Chooses the bones' axes. With 0 they are those of the body.
    pub axes: u64,
    /// The frames hold this moment of the clip instead of the bind pose.
    pub rest_tick: Option<u32>,
    /// Changes the proportions.
    pub build: fn(Vec3) -> Vec3,
    pub has_mesh: bool,
    pub clip: Move,
}

struct Bone {
    name: String,
    parent: Option<usize>,
    segment: &'static str,
    /// 1 on the left, and -1 on the right.
    side: f32,
    in_t_pose: Affine3A,
    has_vertices: bool,
}

impl Actor {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            space: Affine3A::IDENTITY,
            armature: None,
            arm_drop: 0.0,
            axes: 0,
            rest_tick: None,
            build: |place| place,
            has_mesh: true,
            clip: Move::Leap,
        }
    }

    fn place(&self, name: &str, side: f32) -> Vec3 {
        if let Some((one, other)) = name.split_once('~') {
            return self.place(one, side).midpoint(self.place(other, side));
        }
        let [x, y, z] = PLACES.iter().find(|place| place.0 == name).unwrap().1;
        (self.build)(Vec3::new(x * side, y, z))
    }

    fn bones(&self) -> Vec<Bone> {
        let mut random = fastrand::Rng::with_seed(self.axes);
        let mut bones: Vec<Bone> = Vec::new();
        for line in self.style.bones.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            for (text, side) in self.style.sides.into_iter().zip([1.0, -1.0]).take(1 + usize::from(line.contains('%')))
            {
                let [x, y, z] = [(); 3].map(|()| if self.axes == 0 { 0.0 } else { random.f32() * 6.0 });
                let axes = Quat::from_euler(EulerRot::XYZ, x, y, z);
                bones.push(Bone {
                    name: words[0].replace('%', text),
                    parent: bones.iter().position(|bone| bone.name == words[1].replace('%', text)),
                    segment: words[3],
                    side,
                    in_t_pose: Affine3A::from_rotation_translation(axes, self.place(words[2], side)),
                    has_vertices: words.len() == 4,
                });
            }
        }
        bones
    }

    /// Degrees about x, y and z at the joint of a segment. `None` is the bind pose.
    fn degrees(&self, segment: &str, side: f32, tick: Option<u32>) -> Vec3 {
        let Some(tick) = tick else {
            return if segment == "Arm" { Vec3::Z * -self.arm_drop * side } else { Vec3::ZERO };
        };
        let share = tick as f32 / TICKS as f32;
        let wave = (share * 6.0 + side).sin();
        Vec3::from(match (self.clip, segment) {
            (Move::Leap, "Pelvis") => [15.0 * share, 200.0 * share, 8.0],
            (Move::Leap, "Chest") => [-20.0 * share, 25.0 - 50.0 * share, 10.0],
            (Move::Leap, "Head") => [20.0, 60.0 * share, -10.0],
            (Move::Leap, "Arm") => [50.0 * wave, 30.0 * side, -70.0 * side * share],
            (Move::Leap, "Forearm") => [0.0, side * (50.0 + 40.0 * wave), 0.0],
            (Move::Leap, "Hand") => [0.0, 0.0, 35.0 * wave],
            (Move::Leap, "Index") => [0.0, 0.0, -70.0 * side * share],
            (Move::Leap, "Thigh") => [20.0 + 30.0 * wave, 20.0 * wave, 10.0 * side],
            (Move::Leap, "Shin") => [-45.0 - 35.0 * wave, 0.0, 0.0],
            (Move::Leap, "Foot") => [-20.0 * wave, 15.0, 0.0],
            (Move::Pivot, "Pelvis") => [0.0, 70.0 * share, 0.0],
            (Move::Pivot, "Thigh") => [(40.0 - 30.0 * side) * share + 10.0, 0.0, 0.0],
            (Move::Pivot, "Shin") => [(40.0 * side - 70.0) * share - 20.0, 0.0, 0.0],
            (Move::Kick, "Shin") if side < 0.0 => [-70.0 * share, 0.0, 0.0],
            (Move::Kick, "Foot") if side < 0.0 => [35.0 * share, 0.0, 0.0],
            (Move::Roll, "Hand") => [120.0 * share, 0.0, 0.0],
            _ => [0.0; 3],
        })
    }

    /// How a segment has moved from the T pose, before the whole body is placed.
    fn bend(&self, segment: &str, side: f32, tick: Option<u32>) -> Affine3A {
        let (parent, joint) = match segment {
            "Pelvis" => ("Still", "hips"),
            "Chest" => ("Pelvis", "waist"),
            "Head" => ("Chest", "head"),
            "Arm" => ("Chest", "shoulder"),
            "Forearm" => ("Arm", "elbow"),
            "Hand" => ("Forearm", "wrist"),
            "Index" => ("Hand", "index"),
            "Thigh" => ("Pelvis", "hip"),
            "Shin" => ("Thigh", "knee"),
            "Foot" => ("Shin", "ankle"),
            _ => return Affine3A::IDENTITY,
        };
        let [x, y, z] = self.degrees(segment, side, tick).to_array().map(f32::to_radians);
        let (above, joint) = (self.bend(parent, side, tick), self.place(joint, side));
        if segment == "Foot" && self.clip == Move::Pivot {
            return Affine3A::from_translation(above.transform_point3(joint) - joint);
        }
        let turn = Quat::from_euler(EulerRot::ZYX, z, y, x);
        above * Affine3A::from_rotation_translation(turn, joint - turn * joint)
    }

    fn motion(&self, bone: &Bone, tick: Option<u32>) -> Affine3A {
        let travel = match (self.clip, tick) {
            _ if bone.segment == "Still" => Vec3::ZERO,
            (Move::Leap, Some(tick)) => Vec3::new(0.0, 0.4, -2.0 * tick as f32 / TICKS as f32),
            (Move::Pivot, _) => -Vec3::from(self.bend("Foot", 1.0, tick).translation),
            _ => Vec3::ZERO,
        };
        self.space * Affine3A::from_translation(travel) * self.bend(bone.segment, bone.side, tick)
    }

    /// Bones have the scale of the armature.
    fn world(&self, bone: &Bone, tick: Option<u32>) -> Affine3A {
        let size = self.armature.map_or(1.0, |armature| armature.x_axis.length()) / self.space.x_axis.length();
        self.motion(bone, tick) * bone.in_t_pose * Affine3A::from_scale(Vec3::splat(size))
    }

    fn local(&self, bones: &[Bone], bone: &Bone, tick: Option<u32>) -> String {
        let parent = bone.parent.map(|parent| self.world(&bones[parent], tick)).or(self.armature);
        numbers(parent.unwrap_or_default().inverse() * self.world(bone, tick))
    }

    fn frames(&self, bones: &[Bone], parent: Option<usize>, text: &mut String) {
        for (index, bone) in bones.iter().enumerate().filter(|(_, bone)| bone.parent == parent) {
            let matrix = self.local(bones, bone, self.rest_tick);
            writeln!(text, "Frame {} {{ FrameTransformMatrix {{ {matrix};; }}", bone.name).unwrap();
            self.frames(bones, Some(index), text);
            *text += "}\n";
        }
    }

    /// Each bone has two triangles about its joint. A foot's lie on the floor, and a stiff limb's reach to its end.
    fn mesh(&self, bones: &[Bone]) -> String {
        let (mut points, mut skins) = (Vec::new(), String::new());
        for bone in bones.iter().filter(|bone| bone.has_vertices) {
            let joint = Vec3::from(bone.in_t_pose.translation);
            let size = if joint == self.place("head", 1.0) { 0.1 } else { 0.03 };
            let far = match (self.style.name, bone.segment) {
                ("blocks", "Arm") => self.place("wrist", bone.side),
                ("blocks", "Thigh") => self.place("ankle", bone.side),
                (_, "Foot") => joint.with_y(size) - Vec3::Z * 0.04,
                _ => joint,
            };
            let first = points.len();
            let corners = Vec3::AXES.map(|axis| [joint + axis * size, far - axis * size]);
            points.extend(corners.as_flattened().iter().map(|point| self.motion(bone, None).transform_point3(*point)));
            let vertices: Vec<String> = (first..points.len()).map(|vertex| vertex.to_string()).collect();
            let (vertices, offset) = (vertices.join(","), numbers(self.world(bone, None).inverse()));
            writeln!(skins, "SkinWeights {{ \"{}\"; 6; {vertices}; 1,1,1,1,1,1; {offset};; }}", bone.name).unwrap();
        }
        let positions: String = points.iter().map(|point| format!("{};{};{};,", point.x, point.y, point.z)).collect();
        let faces: String = (0..points.len()).step_by(3).map(|at| format!("3;{at},{},{};,", at + 1, at + 2)).collect();
        format!(
            "Mesh {{ {}; {positions} {}; {faces} XSkinMeshHeader {{ 1; 3; 1; }}\n{skins}}}\n",
            points.len(),
            points.len() / 3
        )
    }

    /// The clip is called `mixamo.com`.
    pub fn text(&self) -> String {
        let bones = self.bones();
        let mut text = String::new();
        self.frames(&bones, None, &mut text);
        if let Some(armature) = self.armature {
            text = format!("Frame Armature {{ FrameTransformMatrix {{ {};; }}\n{text}}}\n", numbers(armature));
        }
        if self.has_mesh {
            text += &self.mesh(&bones);
        }
        text += "AnimTicksPerSecond { 10; } AnimationSet mixamo.com {\n";
        for bone in &bones {
            let keys: String =
                (0..=TICKS).map(|at| format!("{at};16;{};;,", self.local(&bones, bone, Some(at)))).collect();
            writeln!(text, "Animation {{ {{ {} }} AnimationKey {{ 4; {}; {keys} }} }}", bone.name, TICKS + 1).unwrap();
        }
        format!("xof 0303txt 0032\n{text}}}\n")
    }

    pub fn asset(&self) -> Asset {
        Asset::from_bytes(self.text().as_bytes()).unwrap()
    }
}

fn numbers(matrix: Affine3A) -> String {
    Mat4::from(matrix).to_cols_array().map(|value| format!("{value:.6}")).join(",")
}
