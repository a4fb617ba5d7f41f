//! Puts vertex colours into materials and textures, for an engine that draws none.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::colors::{add_texture, give_texture, is_grey, to_pixel};
use crate::asset::{MaterialId, Mesh};
use crate::diagnostic::{Budget, Result};
use crate::engines::rule::Draft;
use crate::images::ImageFile;
use crate::images::bake::Pixel;

/// The side of a palette for which the cells are made as large as they can be.
const USUAL_SIDE: u32 = 1024;
/// The pixels along the cell of one triangle.
const CELL_SIDES: [u32; 2] = [2, 16];

/// Greys on a mesh with UVs are an exporter's default, or shading for a texture that the game gives.
pub(super) fn are_chosen(mesh: &Mesh) -> bool {
    let colors = mesh.shown_colors();
    !colors.is_empty() && (mesh.uv_sets.is_empty() || colors.into_iter().any(|color| !is_grey(to_pixel(color))))
}

/// Each slot gets a material with the mean colour of its vertices. Where they differ and it has no texture, it gets a
/// palette instead. Returns how many meshes have lost colours that way.
pub(super) fn move_into_materials(draft: &mut Draft<'_>) -> Result<usize> {
    let name = draft.image_name("colors");
    let Draft { asset, options, .. } = draft;
    let mut averaged = 0;
    for mesh in asset.meshes.iter_mut().filter(|mesh| !mesh.colors.is_empty()).map(Arc::make_mut) {
        let colors = if are_chosen(mesh) { mesh.shown_colors() } else { Vec::new() };
        mesh.colors.clear();
        if colors.is_empty() {
            continue;
        }
        mesh.triangulate();
        let corner_colors: Vec<Pixel> = mesh.faces.corners.iter().map(|&own| to_pixel(colors[own as usize])).collect();
        let corner_slots = mesh.corner_slots();
        let Some(list) = &mut mesh.materials else { continue };
        let mut of_slots = vec![Vec::new(); list.slots.len()];
        for (&slot, &color) in corner_slots.iter().zip(&corner_colors) {
            of_slots[slot as usize].push(color);
        }
        let mut is_painted = vec![false; list.slots.len()];
        let mut is_averaged = false;
        let mut painted = Vec::new();
        for ((slot, colors), is_painted) in list.slots.iter_mut().zip(of_slots).zip(&mut is_painted) {
            let (Some(id), Some(first)) = (slot, colors.first()) else { continue };
            let mut material = asset.materials[id.index()].clone();
            material.diffuse = mean(&colors);
            material.guessed_diffuse = None;
            *id = MaterialId::new(asset.materials.len());
            let varies = colors.iter().any(|color| color != first);
            is_averaged |= varies && material.surface.color_map.is_some();
            *is_painted = varies && material.surface.color_map.is_none();
            if *is_painted {
                painted.push(*id);
            }
            asset.materials.push(material);
        }
        averaged += usize::from(is_averaged);
        if !painted.is_empty() {
            let is_painted = |corner: usize| is_painted[corner_slots[corner] as usize];
            let palette = paint(mesh, corner_colors.as_chunks().0, is_painted, &options.budget)?;
            let texture = add_texture(&mut asset.textures, name.clone(), palette);
            for id in painted {
                give_texture(&mut asset.materials[id.index()], texture);
            }
        }
    }
    Ok(averaged)
}

fn to_vector(pixel: Pixel) -> Vec4 {
    Vec4::from(pixel.map(f32::from)) / 255.0
}

fn mean(colors: &[Pixel]) -> [f32; 4] {
    let sum: glam::DVec4 = colors.iter().map(|&color| to_vector(color).as_dvec4()).sum();
    (sum / colors.len() as f64).as_vec4().into()
}

/// Gives each different triangle a square cell with its colours in three corners, and the UVs that lead there.
fn paint(
    mesh: &mut Mesh,
    triangles: &[[Pixel; 3]],
    is_painted: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<ImageFile> {
    let mut cells: Vec<[Pixel; 3]> = Vec::new();
    let mut numbers: HashMap<[Pixel; 3], u32> = HashMap::new();
    for (_, &colors) in triangles.iter().enumerate().filter(|(triangle, _)| is_painted(3 * triangle)) {
        numbers.entry(colors).or_insert_with(|| {
            cells.push(colors);
            cells.len() as u32 - 1
        });
    }
    let across = ((cells.len() as f64).sqrt().ceil() as u32).next_power_of_two();
    let cell_side = (USUAL_SIDE / across).clamp(CELL_SIDES[0], CELL_SIDES[1]);
    let side = across * cell_side;
    budget.spend_on_image([side; 2])?;

    let pixel_of = |corner: usize| {
        if !is_painted(corner) {
            return None;
        }
        let colors = triangles[corner / 3];
        let cell = numbers[&colors];
        let is_plain = colors == [colors[0]; 3];
        let last = cell_side - 1;
        let [right, down] = if is_plain { [cell_side / 2; 2] } else { [[0, 0], [last, 0], [0, last]][corner % 3] };
        Some([cell % across * cell_side + right, cell / across * cell_side + down])
    };
    let corners = mesh.separate_vertices(pixel_of, budget)?;
    mesh.uv_sets.resize(1, vec![Vec2::ZERO; corners.len()]);
    for (uv, corner) in mesh.uv_sets[0].iter_mut().zip(corners) {
        if let Some(pixel) = pixel_of(corner) {
            *uv = (Vec2::from(pixel.map(|place| place as f32)) + 0.5) / side as f32;
        }
    }
    ImageFile::painted([side; 2], |[column, row]| {
        let cell = (row / cell_side * across + column / cell_side) as usize;
        let [first, second, third] = cells[cell.min(cells.len() - 1)].map(to_vector);
        let [right, down] = [column, row].map(|place| (place % cell_side) as f32 / (cell_side - 1) as f32);
        to_pixel((first + (second - first) * right + (third - first) * down).into())
    })
}
