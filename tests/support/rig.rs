//! Seeded, lopsided models of any size: wavy strips on a tree of bones, with two clips.

use fastrand::Rng;
use glam::{EulerRot, Mat4, Quat, Vec3};

use super::document::Document;

/// Vertices across a strip.
const ACROSS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    pub meshes: usize,
    /// In each mesh; rounded down to whole rows.
    pub vertices: usize,
    /// Of each mesh.
    pub materials: usize,
    pub bones: usize,
    /// For each vertex, at most `bones`. With none, each mesh sits in a frame of its own under the first bone.
    pub weights: usize,
    /// In each channel of each bone.
    pub keys: usize,
    /// Quads, vertex colours, and normals that split vertices.
    pub ornate: bool,
}

impl Rig {
    pub const SMALL: Self =
        Self { meshes: 1, vertices: 24, materials: 1, bones: 3, weights: 2, keys: 3, ornate: false };

    pub fn random(random: &mut Rng) -> Self {
        let bones = random.usize(1..9);
        Self {
            meshes: random.usize(1..4),
            vertices: random.usize(8..120),
            materials: random.usize(1..4),
            bones,
            weights: random.usize(0..=bones),
            keys: random.usize(2..6),
            ornate: random.bool(),
        }
    }

    pub fn document(self, seed: u64) -> Document {
        let (random, mut out) = (&mut Rng::with_seed(seed), Document::default());
        let mut depth = 0;
        for bone in 0..self.bones {
            frame(&mut out, &format!("Bone{bone}"), random);
            for mesh in (0..self.meshes).filter(|_| bone == 0) {
                frame(&mut out, &format!("Holder{mesh}"), random);
                self.mesh(&mut out, mesh, random);
                out.close();
            }
            let stay = if bone + 1 == self.bones { 0 } else { random.usize(1..=(depth + 1).min(8)) };
            (stay..=depth).for_each(|_| _ = out.close());
            depth = stay;
        }
        out.open("AnimTicksPerSecond", "").ints([100]).close();
        self.clip(&mut out, "Parts", false, random);
        self.clip(&mut out, "Matrices", true, random);
        out
    }

    fn mesh(self, out: &mut Document, number: usize, random: &mut Rng) {
        let rows = self.vertices / ACROSS;
        let vertices = rows * ACROSS;
        let quads = (0..vertices - ACROSS).filter(|at| at % ACROSS < ACROSS - 1);
        let faces: Vec<Vec<usize>> = quads
            .map(|at| [at, at + ACROSS, at + ACROSS + 1, at + 1])
            .flat_map(|[a, b, c, d]| {
                if self.ornate && a % 2 == 0 { vec![vec![a, b, c, d]] } else { vec![vec![a, b, c], vec![a, c, d]] }
            })
            .collect();
        let write_faces = |out: &mut Document, shift: usize| {
            out.ints([faces.len()]);
            for (index, face) in faces.iter().enumerate() {
                out.ints([face.len()]).ints(face.iter().map(|corner| (corner + shift * index) % vertices));
            }
        };
        let position = |at: usize| [(at % ACROSS) as f32, 4.0 * (at / ACROSS) as f32 / rows as f32, 0.2 * random.f32()];
        out.open("Mesh", &format!("Strip{number}")).ints([vertices]).floats((0..vertices).flat_map(position));
        write_faces(out, 0);
        let normal = |_| (spread(random, 0.3) - Vec3::Z).normalize().to_array();
        out.open("MeshNormals", "").ints([vertices]).floats((0..vertices).flat_map(normal));
        write_faces(out, self.ornate.into());
        out.close()
            .open("MeshTextureCoords", "")
            .ints([vertices])
            .floats((0..2 * vertices).map(|_| random.f32()))
            .close();
        if self.ornate {
            out.open("MeshVertexColors", "").ints([vertices]);
            (0..vertices).for_each(|at| _ = out.ints([at]).floats([random.f32(), random.f32(), random.f32(), 1.0]));
            out.close();
        }
        let slots = (0..faces.len()).map(|face| face % self.materials);
        out.open("MeshMaterialList", "").ints([self.materials, faces.len()]).ints(slots);
        for slot in 0..self.materials {
            let color = [random.f32(), random.f32(), random.f32(), 1.0, 20.0, 0.5, 0.5, 0.5, 0.0, 0.0, 0.0];
            out.open("Material", &format!("Paint{number}_{slot}")).floats(color).close();
        }
        out.close();
        if self.weights > 0 {
            self.skin(out, vertices, random);
        }
        out.close();
    }

    fn skin(self, out: &mut Document, vertices: usize, random: &mut Rng) {
        let mut tables = vec![Vec::new(); self.bones];
        for vertex in 0..vertices {
            let shares: Vec<f32> = (0..self.weights).map(|_| 0.5 + random.f32()).collect();
            let (first, sum) = (vertex * self.bones / vertices, shares.iter().sum::<f32>());
            (first..).zip(shares).for_each(|(bone, share)| tables[bone % self.bones].push((vertex, share / sum)));
        }
        out.open("XSkinMeshHeader", "").ints([self.weights, 3 * self.weights, self.bones]).close();
        for (bone, table) in tables.iter().enumerate() {
            out.open("SkinWeights", "").string(&format!("Bone{bone}")).ints([table.len()]);
            out.ints(table.iter().map(|entry| entry.0))
                .floats(table.iter().map(|entry| entry.1).chain(matrix(random)))
                .close();
        }
    }

    /// Keys are 10 ticks apart.
    fn clip(self, out: &mut Document, name: &str, matrices: bool, random: &mut Rng) {
        out.open("AnimationSet", name);
        for bone in 0..self.bones {
            out.open("Animation", "").reference(&format!("Bone{bone}"));
            for &kind in if matrices { &[4][..] } else { &[0, 1, 2] } {
                let keys = if matrices { self.keys.min(3) } else { self.keys };
                out.open("AnimationKey", "").ints([kind, keys]);
                for key in 0..keys {
                    let (scale, turn, position) = parts(random);
                    let values = match kind {
                        0 => vec![turn.w, turn.x, turn.y, turn.z],
                        1 => scale.to_array().into(),
                        2 => position.to_array().into(),
                        _ => matrix(random).into(),
                    };
                    out.ints([10 * key, values.len()]).floats(values);
                }
                out.close();
            }
            out.close();
        }
        out.close();
    }
}

fn frame(out: &mut Document, name: &str, random: &mut Rng) {
    out.open("Frame", name).open("FrameTransformMatrix", "").floats(matrix(random)).close();
}

fn spread(random: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * reach
}

fn parts(random: &mut Rng) -> (Vec3, Quat, Vec3) {
    let angles = spread(random, 0.3);
    (spread(random, 0.15) + 1.0, Quat::from_euler(EulerRot::XYZ, angles.x, angles.y, angles.z), spread(random, 0.4))
}

fn matrix(random: &mut Rng) -> [f32; 16] {
    let (scale, rotation, position) = parts(random);
    Mat4::from_scale_rotation_translation(scale, rotation, position).to_cols_array()
}
