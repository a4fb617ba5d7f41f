//! One material for a whole mesh, with all its textures side by side in one image.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::colors::{add_texture, give_texture, shown_color};
use super::{called, meshes_of, used_materials};
use crate::asset::{Asset, Blend, Material, MaterialId, MaterialList, Mesh, TextureId};
use crate::diagnostic::{Budget, Error, Result, listed};
use crate::engines::rule::{Draft, File, Rule, of_first};
use crate::images::bake::Pixel;
use crate::images::{Image, ImageFile};

const LONGEST_SIDE: f32 = 4096.0;
/// The pixels around a tile that go on with its picture, so that filtering takes none of its neighbour's.
const MARGIN: f32 = 4.0;

/// It comes after the rule that puts colours into textures.
pub(in crate::engines) struct OneMaterial;

impl Rule for OneMaterial {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| used_materials(mesh).len() > 1), |mesh| {
            format!("draws one material of a mesh, and {} has {}", called(mesh), used_materials(mesh).len())
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        for index in 0..draft.asset.meshes.len() {
            let used = used_materials(&draft.asset.meshes[index]);
            let is_textured = |id: &&MaterialId| draft.asset.materials[id.index()].surface.color_map.is_some();
            let Some(&main) = used.iter().find(is_textured).or(used.first()) else { continue };
            let main = share_one_texture(draft, index, &used, main)?;
            let mesh = Arc::make_mut(&mut draft.asset.meshes[index]);
            mesh.materials = Some(MaterialList::new(vec![0; mesh.faces.sizes.len()], [main]));
        }
        draft.asset.keep_materials(&draft.asset.listed_materials());
        Ok(())
    }
}

/// What a material shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Paint {
    Picture { texture: TextureId, is_solid: bool },
    Color(Pixel),
}

impl Paint {
    fn of(asset: &Asset, material: &Material) -> Self {
        match material.surface.color_map.filter(|id| asset.textures[id.index()].file.is_some()) {
            Some(texture) => Self::Picture { texture, is_solid: material.surface.blend == Blend::Opaque },
            None => Self::Color(shown_color(material)),
        }
    }
}

/// Returns the material that can stand for all of `used`. Without any image the UVs stay, since the game has one.
fn share_one_texture(draft: &mut Draft<'_>, mesh: usize, used: &[MaterialId], main: MaterialId) -> Result<MaterialId> {
    let asset = &*draft.asset;
    let paint = |id: &MaterialId| Paint::of(asset, &asset.materials[id.index()]);
    let has_picture = used.iter().any(|id| matches!(paint(id), Paint::Picture { .. }));
    if !has_picture || used.iter().all(|id| paint(id) == paint(&main)) {
        return Ok(main);
    }
    let textures = used.iter().filter_map(|id| asset.materials[id.index()].surface.color_map);
    let missing: Vec<_> = textures.map(|id| &asset.textures[id.index()]).filter(|own| own.file.is_none()).collect();
    let (count, names) = (missing.len(), listed(missing.iter().map(|texture| texture.name()), 10));

    let mut changed = Mesh::clone(&asset.meshes[mesh]);
    let atlas = make_atlas(asset, &mut changed, &draft.options.budget)?;
    draft.lose(count, || format!("takes one texture; the missing {names} are plain colours in it"));
    let name = draft.image_name("atlas");
    let asset = &mut *draft.asset;
    asset.meshes[mesh] = Arc::new(changed);
    let mut material = Material::white(asset.materials[main.index()].label.clone());
    give_texture(&mut material, add_texture(&mut asset.textures, name, atlas));
    asset.materials.push(material);
    Ok(MaterialId::new(asset.materials.len() - 1))
}

/// The part of a picture that faces use, with as many repeats as they need.
struct Tile<'a> {
    paint: Paint,
    image: Option<&'a Image>,
    least_uv: Vec2,
    most_uv: Vec2,
    /// In whole pixels of the atlas, without the margin.
    size: Vec2,
    corner: Vec2,
}

impl<'a> Tile<'a> {
    fn new(asset: &'a Asset, paint: Paint, budget: &Budget) -> Result<Self> {
        let file = match paint {
            Paint::Picture { texture, .. } => asset.textures[texture.index()].file.as_ref(),
            Paint::Color(_) => None,
        };
        let image = file.map(|file| budget.spend_on_image(file.size()).and_then(|()| file.pixels())).transpose()?;
        Ok(Self { paint, image, least_uv: Vec2::MAX, most_uv: Vec2::MIN, size: Vec2::ONE, corner: Vec2::ZERO })
    }

    fn pixels(&self) -> Vec2 {
        self.image.map_or(Vec2::ONE, |image| Vec2::new(image.width() as f32, image.height() as f32))
    }

    /// Widens it to whole pixels of its picture.
    fn measure(&mut self) {
        let pixels = self.pixels();
        let first = (self.least_uv * pixels).floor();
        let size = ((self.most_uv * pixels).ceil() - first).max(Vec2::ONE);
        self.least_uv = first / pixels;
        self.most_uv = (first + size) / pixels;
        if pixels != Vec2::ONE {
            self.size = size.min(Vec2::splat(LONGEST_SIDE / 2.0));
        }
    }

    /// In pixels of the atlas.
    fn place_of(&self, uv: Vec2) -> Vec2 {
        let share = (uv - self.least_uv) / (self.most_uv - self.least_uv);
        self.corner + if share.is_finite() { share * self.size } else { Vec2::ZERO }
    }

    fn pixel_at(&self, place: Vec2) -> Pixel {
        let (image, is_solid) = match (self.paint, self.image) {
            (Paint::Picture { is_solid, .. }, Some(image)) => (image, is_solid),
            (Paint::Color(color), _) => return color,
            _ => return [u8::MAX; 4],
        };
        let share = (place + 0.5 - self.corner) / self.size;
        let uv = (self.least_uv + share * (self.most_uv - self.least_uv)).rem_euclid(Vec2::ONE);
        let own = (uv * self.pixels()).min(self.pixels() - 1.0);
        let [red, green, blue, alpha] = image.pixels()[own.y as usize * image.width() as usize + own.x as usize];
        [red, green, blue, if is_solid { u8::MAX } else { alpha }]
    }
}

/// Also changes the mesh's UVs to suit.
fn make_atlas(asset: &Asset, mesh: &mut Mesh, budget: &Budget) -> Result<ImageFile> {
    let mut tiles: Vec<Tile<'_>> = Vec::new();
    let mut numbers = HashMap::new();
    // The tile of each corner, and the whole repeats that its face can do without.
    let mut corners: Vec<(usize, Vec2)> = Vec::with_capacity(mesh.faces.corners.len());
    let slots = mesh.materials.iter().flat_map(|list| list.face_slots.iter().map(|&slot| list.slots[slot as usize]));
    for (face, id) in mesh.faces.iter().zip(slots) {
        let paint = id.map_or(Paint::Color([u8::MAX; 4]), |id| Paint::of(asset, &asset.materials[id.index()]));
        let number = *numbers.entry(paint).or_insert(tiles.len());
        if number == tiles.len() {
            tiles.push(Tile::new(asset, paint, budget)?);
        }
        let uvs = face.iter().map(|&vertex| mesh.uv_sets[0][vertex as usize]);
        let (least, most) = (uvs.clone().fold(Vec2::MAX, Vec2::min), uvs.fold(Vec2::MIN, Vec2::max));
        let shift = ((least + most) / 2.0).floor();
        let tile = &mut tiles[number];
        tile.least_uv = tile.least_uv.min(least - shift);
        tile.most_uv = tile.most_uv.max(most - shift);
        corners.extend(std::iter::repeat_n((number, shift), face.len()));
    }
    tiles.iter_mut().for_each(Tile::measure);
    let size = arrange(&mut tiles)?;
    let [width, height] = whole(size);
    budget.spend_on_image([width, height])?;

    let firsts =
        mesh.separate_vertices(|corner| (corners[corner].0, corners[corner].1.to_array().map(f32::to_bits)), budget)?;
    for (uv, corner) in mesh.uv_sets[0].iter_mut().zip(firsts) {
        let (tile, shift) = corners[corner];
        *uv = tiles[tile].place_of(*uv - shift) / size;
    }
    let mut pixels = vec![[0, 0, 0, u8::MAX]; (width * height) as usize];
    for tile in &tiles {
        let ([left, top], [right, bottom]) = (whole(tile.corner - MARGIN), whole(tile.corner + tile.size + MARGIN));
        for row in top..bottom {
            for column in left..right {
                pixels[(row * width + column) as usize] = tile.pixel_at(Vec2::new(column as f32, row as f32));
            }
        }
    }
    ImageFile::painted([width, height], |[column, row]| pixels[(row * width + column) as usize])
}

fn whole(pixels: Vec2) -> [u32; 2] {
    pixels.to_array().map(|count| count as u32)
}

/// Places the tiles in the smallest image that takes them, after halving them as often as it takes.
fn arrange(tiles: &mut [Tile<'_>]) -> Result<Vec2> {
    loop {
        let mut widths = (4..).map(|power| 2.0_f32.powi(power)).take_while(|&width| width <= LONGEST_SIDE);
        if let Some(size) = widths.find_map(|width| in_rows(tiles, width)) {
            return Ok(size);
        }
        if tiles.iter().all(|tile| tile.size == Vec2::ONE) {
            return Err(Error::limit(format!("{LONGEST_SIDE}x{LONGEST_SIDE}"), "pixels for a mesh's one texture"));
        }
        for tile in &mut *tiles {
            tile.size = (tile.size / 2.0).ceil();
        }
    }
}

/// `None` if the image would be taller than it is wide.
fn in_rows(tiles: &mut [Tile<'_>], width: f32) -> Option<Vec2> {
    let mut tallest_first: Vec<&mut Tile<'_>> = tiles.iter_mut().collect();
    tallest_first.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let mut next = Vec2::ZERO;
    let mut bottom = 0.0_f32;
    for tile in tallest_first {
        let size = tile.size + 2.0 * MARGIN;
        if next.x + size.x > width {
            next = Vec2::new(0.0, bottom);
        }
        tile.corner = next + MARGIN;
        bottom = bottom.max(next.y + size.y);
        next.x += size.x;
        if next.x.max(bottom) > width {
            return None;
        }
    }
    Some(Vec2::new(width, (bottom as u32).next_power_of_two() as f32))
}
