//! Vertices and faces.

use std::collections::HashMap;
use std::fmt::{self, Write};

use glam::{Affine3A, Mat4, Vec3};

use crate::anim::Pose;
use crate::asset::MeshId;
use crate::formats::export::{Axes, Looks, Placing, Polygons, mesh_name};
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
        let placings: Vec<Placing> = (0..polygons.positions.len()).map(placing).collect();
        writeln!(text, "o {}", names.claim(&word(&mesh_name(pose.model(), instance))))?;
        let first = next;
        write_vertices(text, polygons, &placings, &mut next)?;
        let normals = write_normals(text, polygons, &placings, &mut next)?;

        let mut normals = normals.iter();
        let mut latest_look = None;
        for (face, &subset) in polygons.faces.iter().zip(&polygons.subsets) {
            let look = looks.of_subsets[instance.mesh.index()][subset as usize];
            if latest_look.replace(look) != Some(look) {
                writeln!(text, "usemtl {}", materials[look])?;
            }
            text.push('f');
            for (vertex, normal) in face.iter().map(|&vertex| vertex as usize).zip(&mut normals) {
                if polygons.uv_sets.is_empty() {
                    write!(text, " {}//{normal}", first.position + vertex)?;
                } else {
                    write!(text, " {}/{}/{normal}", first.position + vertex, first.uv + vertex)?;
                }
            }
            text.push('\n');
        }
    }
    Ok(())
}

fn blend(influences: &[Influence], palette: &[Affine3A]) -> Affine3A {
    let terms = influences.iter().map(|influence| Mat4::from(palette[influence.bone as usize]) * influence.weight);
    Affine3A::from_mat4(terms.sum())
}

fn write_vertices(text: &mut String, polygons: &Polygons, placings: &[Placing], next: &mut Numbers) -> fmt::Result {
    for (vertex, (&position, placing)) in polygons.positions.iter().zip(placings).enumerate() {
        let Vec3 { x, y, z } = placing.position(position);
        match polygons.colors.get(vertex).map(|color| color.map(|channel| channel.clamp(0.0, 1.0))) {
            Some([red, green, blue, _]) => numbers(text, "v", &[x, y, z, red, green, blue])?,
            None => numbers(text, "v", &[x, y, z])?,
        }
    }
    next.position += polygons.positions.len();
    for uv in polygons.uv_sets.iter().take(1).flatten() {
        numbers(text, "vt", &uv.to_array())?;
        next.uv += 1;
    }
    Ok(())
}

/// Writes each different normal once, and returns the number of each corner's.
fn write_normals(
    text: &mut String,
    polygons: &Polygons,
    placings: &[Placing],
    next: &mut Numbers,
) -> Result<Vec<usize>, fmt::Error> {
    let mut known = HashMap::new();
    let write = |(&vertex, &normal): (&u32, &Vec3)| {
        let rounded = (placings[vertex as usize].normal(normal) * 1e5).round();
        let number = *known.entry(rounded.to_array().map(|part| part as i32)).or_insert(next.normal);
        if number == next.normal {
            numbers(text, "vn", &(rounded / 1e5).to_array())?;
            next.normal += 1;
        }
        Ok(number)
    };
    polygons.faces.corners.iter().zip(&polygons.normals).map(write).collect()
}

/// A line of the shortest digits that give each number back.
pub(super) fn numbers(text: &mut String, keyword: &str, values: &[f32]) -> fmt::Result {
    text.push_str(keyword);
    for value in values {
        write!(text, " {}", value + 0.0)?;
    }
    writeln!(text)
}

/// A name that neither ends its line, continues it, nor begins a comment.
pub(super) fn word(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\'), "_")
}
