//! Vertices and faces.

use std::collections::HashMap;

use foldhash::HashMapExt;
use glam::{Affine3A, Mat4, Vec2, Vec3};
use rayon::prelude::*;

use crate::anim::Pose;
use crate::asset::MeshId;
use crate::files::Spool;
use crate::formats::export::{Axes, Looks, Placing, Polygons, mesh_name};
use crate::formats::numerals::{push_float, push_integer};
use crate::formats::text_queue::TextQueue;
use crate::scene::Influence;
use crate::unique::UniqueNames;

/// The number that the next position, texture coordinate and normal get. They run through the whole file.
#[derive(Clone, Copy)]
struct Numbers {
    position: u32,
    uv: u32,
    normal: u32,
}

/// One instance, in its pose.
struct Object<'a> {
    polygons: &'a Polygons,
    /// For each vertex.
    placings: Vec<Placing>,
    /// Each different one once.
    normals: Vec<Vec3>,
    /// For each corner, one of `normals`.
    normal_corners: Vec<u32>,
}

/// An object for each instance. `materials` has the name of each look.
pub(super) fn write(
    file: &mut Spool,
    pose: &Pose,
    polygons: &HashMap<MeshId, Polygons>,
    looks: &Looks<'_>,
    materials: &[String],
) {
    let mut names = UniqueNames::default();
    let mut next = Numbers { position: 1, uv: 1, normal: 1 };
    for instance in pose.model().instances() {
        let object = Object::new(&polygons[&instance.mesh], pose.parts(instance).1);
        let material = |subset: u32| materials[looks.of_subsets[instance.mesh.index()][subset as usize]].as_str();
        TextQueue::fill(file, |text| {
            text.tail.extend(format!("o {}\n", names.claim(&word(&mesh_name(pose.model(), instance)))).bytes());
            object.write_vertices(text);
            object.write_faces(text, next, &material);
        });
        next.position += object.placings.len() as u32;
        next.uv += object.uvs().len() as u32;
        next.normal += object.normals.len() as u32;
    }
}

impl<'a> Object<'a> {
    fn new(polygons: &'a Polygons, palette: &[Affine3A]) -> Self {
        let placing = |vertex| Placing::new(Axes::WORLD.matrix() * blend(polygons.influences(vertex), palette));
        let placings: Vec<Placing> =
            (0..polygons.positions.len()).into_par_iter().with_min_len(4096).map(placing).collect();
        let mut known = foldhash::HashMap::with_capacity(placings.len());
        let mut normals = Vec::new();
        // Most corners of a vertex have one normal, which is then turned and looked up once.
        let mut latest = vec![(u32::MAX, 0); placings.len()];
        let number_of = |(&vertex, &normal): (&u32, &u32)| {
            let latest = &mut latest[vertex as usize];
            if latest.0 != normal {
                let rounded = (placings[vertex as usize].normal(polygons.normals[normal as usize]) * 1e5).round();
                let number = known.entry(rounded.to_array().map(|part| part as i32)).or_insert_with(|| {
                    normals.push(rounded / 1e5);
                    normals.len() as u32 - 1
                });
                *latest = (normal, *number);
            }
            latest.1
        };
        let normal_corners = polygons.faces.corners.iter().zip(&polygons.normal_corners).map(number_of).collect();
        Self { polygons, placings, normals, normal_corners }
    }

    fn uvs(&self) -> &[Vec2] {
        self.polygons.uv_sets.first().map_or(&[], Vec::as_slice)
    }

    fn write_vertices<'t>(&'t self, text: &mut TextQueue<'_, 't>) {
        let Polygons { positions, colors, .. } = self.polygons;
        text.lines(0..positions.len(), |text, vertex| {
            let Vec3 { x, y, z } = self.placings[vertex].position(positions[vertex]);
            match colors.get(vertex).map(|color| color.map(|channel| channel.clamp(0.0, 1.0))) {
                Some([red, green, blue, _]) => line(text, "v", &[x, y, z, red, green, blue]),
                None => line(text, "v", &[x, y, z]),
            }
        });
        text.lines(self.uvs().iter(), |text, uv| line(text, "vt", uv.as_ref()));
        text.lines(self.normals.iter(), |text, normal| line(text, "vn", normal.as_ref()));
    }

    fn write_faces<'t, 'm>(
        &'t self,
        text: &mut TextQueue<'_, 't>,
        first: Numbers,
        material: &'t (impl Fn(u32) -> &'m str + Sync),
    ) {
        let Polygons { faces, subsets, uv_sets, .. } = self.polygons;
        let mut end = 0;
        let numbered = faces.sizes.iter().enumerate().map(move |(face, &size)| {
            end += size as usize;
            (face, end - size as usize..end)
        });
        text.lines(numbered, move |text, (face, corners)| {
            let subset = subsets[face];
            if face == 0 || (subset != subsets[face - 1] && material(subset) != material(subsets[face - 1])) {
                text.extend(format!("usemtl {}\n", material(subset)).bytes());
            }
            text.push(b'f');
            for (&vertex, &normal) in faces.corners[corners.clone()].iter().zip(&self.normal_corners[corners]) {
                text.push(b' ');
                push_integer(text, first.position + vertex);
                text.push(b'/');
                if !uv_sets.is_empty() {
                    push_integer(text, first.uv + vertex);
                }
                text.push(b'/');
                push_integer(text, first.normal + normal);
            }
            text.push(b'\n');
        });
    }
}

fn blend(influences: &[Influence], palette: &[Affine3A]) -> Affine3A {
    let terms = influences.iter().map(|influence| Mat4::from(palette[influence.bone as usize]) * influence.weight);
    Affine3A::from_mat4(terms.sum())
}

/// The shortest digits that give each number back.
#[inline]
pub(super) fn line(text: &mut Vec<u8>, keyword: &str, values: &[f32]) {
    text.extend_from_slice(keyword.as_bytes());
    for value in values {
        text.push(b' ');
        push_float(text, value + 0.0);
        if text.ends_with(b".0") {
            text.truncate(text.len() - 2);
        }
    }
    text.push(b'\n');
}

/// A name that neither ends its line, continues it, nor begins a comment.
pub(super) fn word(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\'), "_")
}
