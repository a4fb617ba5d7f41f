//! Vertices and faces.

use std::collections::HashMap;
use std::fmt::{self, Write};

use glam::{Affine3A, Mat4, Vec3};
use rayon::prelude::*;

use crate::anim::Pose;
use crate::asset::MeshId;
use crate::formats::export::{Axes, Looks, Placing, Polygons, mesh_name};
use crate::formats::numerals::{self, in_parts};
use crate::scene::Influence;
use crate::unique::UniqueNames;

/// The number that the next position, texture coordinate and normal get. They run through the whole file.
#[derive(Clone, Copy)]
struct Numbers {
    position: usize,
    uv: usize,
    normal: usize,
}

/// An object for each instance. `materials` has the name of each look.
pub(super) fn write(
    text: &mut String,
    pose: &Pose,
    polygons: &HashMap<MeshId, Polygons>,
    looks: &Looks<'_>,
    materials: &[String],
) -> fmt::Result {
    let mut names = UniqueNames::default();
    let mut next = Numbers { position: 1, uv: 1, normal: 1 };
    for instance in pose.model().instances() {
        let polygons = &polygons[&instance.mesh];
        let (_, palette) = pose.parts(instance);
        let placing = |vertex| Placing::new(Axes::WORLD.matrix() * blend(polygons.influences(vertex), palette));
        let placings: Vec<Placing> =
            (0..polygons.positions.len()).into_par_iter().with_min_len(4096).map(placing).collect();
        writeln!(text, "o {}", names.claim(&word(&mesh_name(pose.model(), instance))))?;
        let first = next;
        write_vertices(text, polygons, &placings, &mut next);
        let normals = write_normals(text, polygons, &placings, &mut next);
        let look_of = |face: usize| looks.of_subsets[instance.mesh.index()][polygons.subsets[face] as usize];
        let faces = polygons.faces.sizes.iter().enumerate();
        let mut next_corner = 0;
        let faces = faces.map(move |(face, &size)| {
            next_corner += size as usize;
            (face, next_corner - size as usize..next_corner)
        });
        lines(text, faces, |text, (face, corners)| {
            if face == 0 || look_of(face) != look_of(face - 1) {
                text.extend(["usemtl ", &materials[look_of(face)], "\n"]);
            }
            text.push('f');
            for (&vertex, &normal) in polygons.faces.corners[corners.clone()].iter().zip(&normals[corners]) {
                index(text, ' ', first.position + vertex as usize);
                if polygons.uv_sets.is_empty() {
                    text.push('/');
                } else {
                    index(text, '/', first.uv + vertex as usize);
                }
                index(text, '/', normal);
            }
            text.push('\n');
        });
    }
    Ok(())
}

fn lines<T>(text: &mut String, items: impl Iterator<Item = T> + Clone + Send, write: impl Fn(&mut String, T) + Sync) {
    const USUAL_LINE: usize = 64;
    let write_part = |part: std::iter::Take<_>| {
        let mut text = String::with_capacity(USUAL_LINE * part.size_hint().0);
        for item in part {
            write(&mut text, item);
        }
        text
    };
    in_parts(items, write_part, |part| text.push_str(&part));
}

#[inline]
fn index(text: &mut String, before: char, number: usize) {
    text.push(before);
    text.push_str(itoa::Buffer::new().format(number));
}

fn blend(influences: &[Influence], palette: &[Affine3A]) -> Affine3A {
    let terms = influences.iter().map(|influence| Mat4::from(palette[influence.bone as usize]) * influence.weight);
    Affine3A::from_mat4(terms.sum())
}

fn write_vertices(text: &mut String, polygons: &Polygons, placings: &[Placing], next: &mut Numbers) {
    lines(text, 0..polygons.positions.len(), |text, vertex| {
        let Vec3 { x, y, z } = placings[vertex].position(polygons.positions[vertex]);
        match polygons.colors.get(vertex).map(|color| color.map(|channel| channel.clamp(0.0, 1.0))) {
            Some([red, green, blue, _]) => line(text, "v", &[x, y, z, red, green, blue]),
            None => line(text, "v", &[x, y, z]),
        }
    });
    next.position += polygons.positions.len();
    if let Some(uvs) = polygons.uv_sets.first() {
        lines(text, uvs.iter(), |text, uv| line(text, "vt", uv.as_ref()));
        next.uv += uvs.len();
    }
}

/// Writes each different normal once, and returns the number of each corner's.
fn write_normals(text: &mut String, polygons: &Polygons, placings: &[Placing], next: &mut Numbers) -> Vec<usize> {
    let mut known = HashMap::with_capacity(placings.len());
    let mut different = Vec::new();
    // Most corners of a vertex have one normal, which is then turned and looked up once.
    let mut latest = vec![(Vec3::NAN, 0); placings.len()];
    let number_of = |(&vertex, &normal): (&u32, &Vec3)| {
        let latest = &mut latest[vertex as usize];
        if latest.0 != normal {
            let rounded = (placings[vertex as usize].normal(normal) * 1e5).round();
            let number = known.entry(rounded.to_array().map(|part| part as i32)).or_insert_with(|| {
                different.push(rounded / 1e5);
                next.normal + different.len() - 1
            });
            *latest = (normal, *number);
        }
        latest.1
    };
    let numbers = polygons.faces.corners.iter().zip(&polygons.normals).map(number_of).collect();
    lines(text, different.iter(), |text, normal| line(text, "vn", normal.as_ref()));
    next.normal += different.len();
    numbers
}

/// The shortest digits that give each number back.
fn line(text: &mut String, keyword: &str, values: &[f32]) {
    text.push_str(keyword);
    for value in values {
        text.push(' ');
        numerals::float(value + 0.0, |digits| text.push_str(digits.strip_suffix(".0").unwrap_or(digits)));
    }
    text.push('\n');
}

pub(super) fn numbers(text: &mut String, keyword: &str, values: &[f32]) -> fmt::Result {
    line(text, keyword, values);
    Ok(())
}

/// A name that neither ends its line, continues it, nor begins a comment.
pub(super) fn word(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\'), "_")
}
