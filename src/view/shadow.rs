//! A soft shadow under a model: dark where the model touches the floor, and wide and faint where it is far above.

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::Visible;
use super::floor::Floor;
use super::shapes::{SHADOW_SIDE, ShadowMap, ShapeVertex};
use crate::anim::Pose;
use crate::scene::{Blend, InstanceId, Material};

/// Empty cells around the model, into which the shadow spreads.
const MARGIN: usize = 13;

/// One part of the shadow. It fades out at `height`, a share of the model's radius, and is blurred twice over `blur`
/// cells to each side.
struct Penumbra {
    height: f32,
    blur: usize,
    darkness: f32,
}

const CONTACT: Penumbra = Penumbra { height: 0.16, blur: 2, darkness: 0.75 };
const AMBIENT: Penumbra = Penumbra { height: 2.5, blur: 4, darkness: 0.55 };

#[derive(Clone, Default)]
pub(super) struct Caster {
    /// The world's points at the centres of the first and last cells of the first row, and then of the last row.
    corners: [Vec3; 4],
    /// What it was made from, so that a model at rest costs nothing.
    made_from: Option<(Floor, Visible, Vec<Affine3A>)>,
}

impl Caster {
    pub fn update(&mut self, map: &mut ShadowMap, pose: &Pose, visible: &Visible, floor: &Floor) {
        let matrices = pose.with_props().flat_map(|pose| &pose.palette).copied().collect();
        let from = Some((*floor, visible.clone(), matrices));
        if self.made_from == from {
            return;
        }
        self.made_from = from;

        let footprint = (floor.max - floor.min).xz();
        let inner = (SHADOW_SIDE - 2 * MARGIN - 1) as f32;
        let cell = footprint.max_element().max(floor.radius) / inner;
        map.size = (footprint / cell).to_array().map(|cells| cells.ceil().min(inner) as usize + 2 * MARGIN + 1);
        let first = floor.min.xz() - MARGIN as f32 * cell;
        let span = Vec2::from(map.size.map(|cells| (cells - 1) as f32)) * cell;
        self.corners = CORNERS.map(|corner| floor.point(first + corner * span));

        let to_cells = Affine3A::from_scale(Vec3::new(cell, floor.radius, cell).recip())
            * Affine3A::from_translation(-Vec3::new(first.x, floor.min.y, first.y))
            * Affine3A::from_quat(floor.to_world.inverse());
        let heights = Heights::of(pose, visible, to_cells, map.size);
        let [contact, ambient] = [CONTACT, AMBIENT].map(|penumbra| heights.shade(&penumbra));
        map.darkness.clear();
        map.darkness.extend(contact.iter().zip(ambient).map(|(a, b)| (255.0 * (a + b - a * b)).round() as u8));
    }

    /// `None` if nothing casts a shadow.
    pub fn triangles(&self, map: &ShadowMap) -> Option<[ShapeVertex; 6]> {
        let span = Vec2::from(map.size.map(|cells| (cells - 1) as f32));
        let vertex = |corner: usize| ShapeVertex {
            position: self.corners[corner],
            color: [0, 0, 0, 255],
            uv: (0.5 + CORNERS[corner] * span) / SHADOW_SIDE as f32,
        };
        map.darkness.iter().any(|&darkness| darkness > 0).then(|| [0, 1, 2, 2, 1, 3].map(vertex))
    }
}

fn blocks_light(material: &Material) -> bool {
    match material.blend {
        Blend::Opaque | Blend::Masked { .. } => true,
        Blend::Additive => false,
        Blend::ByAlpha => material.diffuse[3] >= 0.5,
    }
}

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

/// For each cell, the height of the lowest surface above it.
struct Heights {
    lowest: Vec<f32>,
    size: [usize; 2],
}

impl Heights {
    fn of(pose: &Pose, visible: &Visible, to_cells: Affine3A, size: [usize; 2]) -> Self {
        let mut heights = Self { lowest: vec![f32::INFINITY; size[0] * size[1]], size };
        let mut points = Vec::new();
        for (number, pose) in pose.with_props().enumerate() {
            for (id, instance) in pose.model().instances().iter().enumerate() {
                pose.positions(instance, &mut points);
                for point in &mut points {
                    *point = to_cells.transform_point3a(*point);
                }
                let mesh = pose.parts(instance).0;
                for (index, subset) in mesh.subsets.iter().enumerate() {
                    let is_hidden = number == 0 && !visible.shows(InstanceId::new(id), index);
                    if is_hidden || !blocks_light(&pose.model().materials()[subset.material.index()]) {
                        continue;
                    }
                    for &[a, b, c] in &mesh.triangles[subset.triangles()] {
                        heights.add(points[a as usize], points[b as usize], points[c as usize]);
                    }
                }
            }
        }
        heights
    }

    /// Keeps off the margin, so that the shadow ends softly even for a pose that the extent missed.
    fn lower(&mut self, point: Vec3A) {
        let (x, z) = ((point.x + 0.5) as usize, (point.z + 0.5) as usize);
        let inside = |at: usize, cells: usize| at >= MARGIN && at < cells - MARGIN;
        if inside(x, self.size[0]) && inside(z, self.size[1]) {
            let lowest = &mut self.lowest[z * self.size[0] + x];
            *lowest = lowest.min(point.y);
        }
    }

    /// Walks the edges, since a wall covers no cell's centre, and then fills what lies between them.
    fn add(&mut self, a: Vec3A, b: Vec3A, c: Vec3A) {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        self.lower(if a.y == min.y {
            a
        } else if b.y == min.y {
            b
        } else {
            c
        });
        if (max - min).xz().max_element() < 1.0 {
            return;
        }
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let steps = ((to - from).xz().abs().max_element() as usize).min(SHADOW_SIDE) + 1;
            for step in 0..steps {
                self.lower(from.lerp(to, step as f32 / steps as f32));
            }
        }
        let (ab, ac) = (b - a, c - a);
        let area = ab.xz().perp_dot(ac.xz());
        if area.abs() < 1.0 {
            return;
        }
        for z in min.z.ceil() as usize..=(max.z as usize).min(self.size[1]) {
            for x in min.x.ceil() as usize..=(max.x as usize).min(self.size[0]) {
                let to_cell = Vec2::new(x as f32, z as f32) - a.xz();
                let (of_b, of_c) = (to_cell.perp_dot(ac.xz()) / area, ab.xz().perp_dot(to_cell) / area);
                if of_b >= 0.0 && of_c >= 0.0 && of_b + of_c <= 1.0 {
                    self.lower(a + ab * of_b + ac * of_c);
                }
            }
        }
    }

    fn shade(&self, penumbra: &Penumbra) -> Vec<f32> {
        let darkness = |height: &f32| penumbra.darkness * (1.0 - height / penumbra.height).clamp(0.0, 1.0).powi(2);
        let mut cells: Vec<f32> = self.lowest.iter().map(darkness).collect();
        for width in [self.size, self.size].concat() {
            cells = blurred_and_transposed(&cells, width, penumbra.blur);
        }
        cells
    }
}

/// Each cell becomes the mean of its row's cells within `reach`, and rows become columns.
fn blurred_and_transposed(cells: &[f32], width: usize, reach: usize) -> Vec<f32> {
    let height = cells.len() / width;
    let share = 1.0 / (2 * reach + 1) as f32;
    let mut blurred = vec![0.0; cells.len()];
    for (y, row) in cells.chunks(width).enumerate() {
        let mut sum: f32 = row[..2 * reach].iter().sum();
        for x in reach..width - reach {
            sum += row[x + reach];
            blurred[x * height + y] = sum * share;
            sum -= row[x - reach];
        }
    }
    blurred
}
